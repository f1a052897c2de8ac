package intl

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// A phraseTable's maps go by unit or type, and then by style.
type phraseTable struct {
	Relative map[string]map[string]relativePhrases `json:"relative"`
	Lists    map[string]map[string]listJoints      `json:"lists"`
}

type relativePhrases struct {
	Past   forms             `json:"past"`
	Future forms             `json:"future"`
	Named  map[string]string `json:"named"` // such as "yesterday", for -1
}

type listJoints struct {
	Pair   string `json:"pair"`
	Middle string `json:"middle"`
	End    string `json:"end"`
}

// RelativeTimeFormat is Intl.RelativeTimeFormat. As JSON it is its resolved options.
type RelativeTimeFormat struct {
	Locale          string `json:"locale"`
	Style           string `json:"style"`
	Numeric         string `json:"numeric"`
	NumberingSystem string `json:"numberingSystem"`

	number *NumberFormat
}

// NewRelativeTimeFormat is the constructor.
func NewRelativeTimeFormat(request Request) (*RelativeTimeFormat, error) {
	r := request.read()
	f := &RelativeTimeFormat{Style: r.width("style", "long"), Numeric: r.choice("numeric", "always", "always", "auto"), NumberingSystem: r.numberingSystem()}
	f.Locale, f.number = r.tag, (&reader{locale: r.locale}).numberFormat()
	f.number.mode = "halfEven"
	return f, r.err
}

// Format is formatToParts.
func (f *RelativeTimeFormat) Format(amount float64, unit string) (Parts, error) {
	l := f.number.locale
	phrases, ok := l.phrases.get(l.tag, "phrases").Relative[strings.TrimSuffix(unit, "s")][f.Style]
	v := Float(math.Abs(amount))
	if !v.isFinite() {
		return nil, rangeError("Value need to be finite number for Intl.RelativeTimeFormat.prototype.format()")
	}
	if !ok {
		return nil, rangeError("Invalid unit argument for format() '%.100s'", unit)
	}
	if hundredths := math.Round(amount * 100); f.Numeric == "auto" && math.Abs(hundredths) <= 200 && int(hundredths)%100 == 0 {
		if name, ok := phrases.Named[strconv.Itoa(int(hundredths)/100)]; ok {
			return Parts{{literal, name}}, nil
		}
	}
	tense := phrases.Future
	if math.Signbit(amount) {
		tense = phrases.Past
	}
	return Parts{}.fill(tense.pick(l, f.number.round(v.number), 0), literal, "", f.number.Format(v)), nil
}

// ListFormat is Intl.ListFormat. As JSON it is its resolved options.
type ListFormat struct {
	Locale string `json:"locale"`
	Type   string `json:"type"`
	Style  string `json:"style"`

	locale *locale
}

// NewListFormat is the constructor.
func NewListFormat(request Request) (*ListFormat, error) {
	r := request.read()
	return &ListFormat{r.tag, r.choice("type", "conjunction", "conjunction", "disjunction", "unit"), r.width("style", "long"), r.locale}, r.err
}

// Joints gives what goes between the items of a list, and what before the last of them.
func (f *ListFormat) Joints(count int, last string) (middle, end string) {
	joints := f.locale.phrases.get(f.locale.tag, "phrases").Lists[f.Type][f.Style]
	if end = joints.End; count == 2 {
		end = joints.Pair
	}
	if f.locale.language() == "es" { // Spanish avoids saying the same vowel twice
		if end == " y " && startsWithI().MatchString(last) {
			end = " e "
		} else if end == " o " && startsWithO().MatchString(last) {
			end = " u "
		}
	}
	return joints.Middle, end
}

var (
	startsWithI = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?i:i|hi($|[^ae]))`) })
	startsWithO = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?i:h?o|8|11($| ))`) })
)
