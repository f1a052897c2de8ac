package intl

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// DateTimeFormat is Intl.DateTimeFormat. As JSON it is its resolved options.
type DateTimeFormat struct {
	Locale                 string `json:"locale"`
	Calendar               string `json:"calendar"`
	NumberingSystem        string `json:"numberingSystem"`
	TimeZone               string `json:"timeZone,omitempty"`
	HourCycle              string `json:"hourCycle,omitempty"`
	Hour12                 *bool  `json:"hour12,omitempty"`
	Weekday                string `json:"weekday,omitempty"`
	Era                    string `json:"era,omitempty"`
	Year                   string `json:"year,omitempty"`
	Month                  string `json:"month,omitempty"`
	Day                    string `json:"day,omitempty"`
	Hour                   string `json:"hour,omitempty"`
	Minute                 string `json:"minute,omitempty"`
	Second                 string `json:"second,omitempty"`
	FractionalSecondDigits int    `json:"fractionalSecondDigits,omitempty"`
	TimeZoneName           string `json:"timeZoneName,omitempty"`
	DateStyle              string `json:"dateStyle,omitempty"`
	TimeStyle              string `json:"timeStyle,omitempty"`

	locale   *locale
	table    *dateTable
	location *time.Location
	pattern  pattern
}

// Defaults say what a format shows when its options name no fields.
type Defaults string

// There is one for the constructor, and one for each of Date's methods.
const (
	FormatDefaults Defaults = ""
	DateDefaults   Defaults = "date"
	TimeDefaults   Defaults = "time"
	BothDefaults   Defaults = "both"
)

// widthNames are the values of the options, by width.
var widthNames = [...]string{"", "numeric", "2-digit", "short", "long", "narrow"}

// fieldOptions has the name of each field's option, its type as a part, and its widths.
var fieldOptions = [fieldCount]struct {
	name        string
	least, most int
}{
	weekdayField:  {"weekday", shortWidth, narrowWidth},
	eraField:      {"era", shortWidth, narrowWidth},
	yearField:     {"year", numericWidth, twoDigitWidth},
	monthField:    {"month", numericWidth, narrowWidth},
	dayField:      {"day", numericWidth, twoDigitWidth},
	hourField:     {"hour", numericWidth, twoDigitWidth},
	minuteField:   {"minute", numericWidth, twoDigitWidth},
	secondField:   {"second", numericWidth, twoDigitWidth},
	fractionField: {name: "fractionalSecond"},
	zoneField:     {name: "timeZoneName"},
	halfDayField:  {name: "dayPeriod"},
}

// NewDateTimeFormat is the constructor.
func NewDateTimeFormat(request Request, defaults Defaults, local *time.Location) (*DateTimeFormat, error) {
	r := request.read()
	f := &DateTimeFormat{locale: r.locale, table: r.locale.dates.get(r.locale.tag, "dates"), location: local}
	f.Calendar = r.keyword("ca", "calendar", "gregory", "gregory")
	f.HourCycle = r.hourCycle(f.table.HourCycle)
	f.NumberingSystem = r.numberingSystem()
	f.Locale = r.tag
	if name, ok := lookUp(r.options, "timeZone"); !ok {
		f.TimeZone = canonicalZone(local.String())
	} else if f.TimeZone, f.location = findZone(name); f.location == nil {
		r.fail(rangeError("Invalid time zone specified: %.100s", name))
	}
	want := r.skeleton(f.HourCycle)
	r.choice("formatMatcher", "", "basic", "best fit")
	f.DateStyle = r.choice("dateStyle", "", "full", "long", "medium", "short")
	f.TimeStyle = r.choice("timeStyle", "", "full", "long", "medium", "short")
	if f.DateStyle != "" || f.TimeStyle != "" {
		r.fail(f.useStyles(want, defaults))
	} else {
		r.fail(f.useFields(defaults.complete(want, f.HourCycle)))
	}
	if !strings.Contains(string(f.pattern), "{h") {
		f.HourCycle = ""
	} else {
		f.Hour12 = new(isTwelveHour(f.HourCycle))
	}
	return f, r.err
}

func isTwelveHour(cycle string) bool { return cycle == "h11" || cycle == "h12" }

// hourCycle lets hour12 keep the locale's way of counting from 0 or from 1.
func (r *reader) hourCycle(usual string) string {
	r.choice("hourCycle", "", "h11", "h12", "h23", "h24")
	switch hour12, ok := lookUp(r.options, "hour12"); {
	case !ok:
		return r.keyword("hc", "hourCycle", usual, "h11", "h12", "h23", "h24")
	case hour12 == "true" == isTwelveHour(usual):
		return usual
	case hour12 == "true":
		return "h11"
	}
	return "h24"
}

func (r *reader) skeleton(hourCycle string) (want skeleton) {
	for field, option := range fieldOptions[:fractionField] {
		want[field] = uint8(slices.Index(widthNames[:], r.choice(option.name, "", widthNames[option.least:option.most+1]...)))
	}
	want[fractionField] = uint8(r.integer("fractionalSecondDigits", 0, 1, 3))
	if style, _ := lookUp(r.options, "timeZoneName"); style == "shortGeneric" || style == "longGeneric" {
		r.fail(unsupported("timeZoneName %q: use one of %s", style, strings.Join(zoneStyles[1:], ", ")))
	}
	want[zoneField] = uint8(slices.Index(zoneStyles[:], r.choice("timeZoneName", "", zoneStyles[1:]...)))
	if r.width("dayPeriod", "") != "" {
		r.fail(unsupported("option dayPeriod: use hour12 for AM and PM"))
	}
	return want.withCycle(hourCycle)
}

func (s skeleton) withCycle(hourCycle string) skeleton {
	if s[hourField] != 0 && isTwelveHour(hourCycle) {
		s[halfDayField] = 1
	}
	if s[hourField] != 0 && (hourCycle == "h11" || hourCycle == "h24") {
		s[oddCycleField] = 1
	}
	return s
}

func (d Defaults) complete(want skeleton, hourCycle string) skeleton {
	hasDay := want[weekdayField]|want[yearField]|want[monthField]|want[dayField] != 0
	hasClock := want[hourField]|want[minuteField]|want[secondField]|want[fractionField] != 0
	if !hasDay && (d == DateDefaults || d != TimeDefaults && !hasClock) {
		want[yearField], want[monthField], want[dayField] = numericWidth, numericWidth, numericWidth
	}
	if !hasClock && (d == TimeDefaults || d == BothDefaults && !hasDay) {
		want[hourField], want[minuteField], want[secondField] = numericWidth, numericWidth, numericWidth
	}
	return want.withCycle(hourCycle)
}

func (f *DateTimeFormat) useStyles(want skeleton, defaults Defaults) error {
	switch {
	case want != skeleton{}:
		return typeError("Can't set options for single fields when dateStyle or timeStyle is used")
	case defaults == DateDefaults && f.TimeStyle != "":
		return typeError("Invalid option : timeStyle")
	case defaults == TimeDefaults && f.DateStyle != "":
		return typeError("Invalid option : dateStyle")
	}
	key := f.DateStyle + "," + f.TimeStyle + ","
	plainCycle := "h23"
	if isTwelveHour(f.HourCycle) {
		plainCycle = "h12"
	}
	f.pattern = cmp.Or(f.table.Styles[key+f.HourCycle], f.table.Styles[key+plainCycle], f.table.Styles[key])
	return nil
}

func (f *DateTimeFormat) useFields(want skeleton) error {
	if f.pattern = f.table.patternFor(want); f.pattern == "" {
		return unsupported("combination of date fields: leave out none between the largest and the smallest")
	}
	options := [...]*string{&f.Weekday, &f.Era, &f.Year, &f.Month, &f.Day, &f.Hour, &f.Minute, &f.Second}
	for _, letters := range f.pattern.pieces() {
		if letters != "" && fieldOf(letters[0]) < len(options) {
			*options[fieldOf(letters[0])] = widthNames[len(letters)]
		}
	}
	f.FractionalSecondDigits, f.TimeZoneName = int(want[fractionField]), zoneStyles[want[zoneField]]
	return nil
}

// Format is formatToParts.
func (f *DateTimeFormat) Format(t time.Time) (parts Parts, err error) {
	t, parts = t.In(f.location), make(Parts, 0, 16)
	for text, letters := range f.pattern.pieces() {
		if parts.add(literal, text); letters == "" {
			break
		}
		field := fieldOf(letters[0])
		if field != zoneField {
			text = f.fieldText(t, letters)
		} else if text, err = f.locale.zoneText(t, f.TimeZone, len(letters)); err != nil {
			return nil, err
		}
		parts.add(fieldOptions[field].name, text)
	}
	return parts, nil
}

// PlainSpaces is for the text of format. V8 keeps narrow spaces out of it, since
// programs parse it, but not out of the parts.
func PlainSpaces(text string) string { return strings.ReplaceAll(text, "\u202F", " ") }

func (f *DateTimeFormat) fieldText(t time.Time, letters string) string {
	word := func(index int) string { return f.table.Words[letters[:1]][max(len(letters)-shortWidth, 0)][index] }
	var n int
	switch fieldOf(letters[0]) {
	case weekdayField:
		return word(int(t.Weekday()))
	case eraField:
		return word(min(max(t.Year(), 0), 1))
	case halfDayField:
		return word(t.Hour() / 12)
	case fractionField:
		return strconv.Itoa(1e9 + t.Nanosecond())[1 : 1+len(letters)]
	case yearField:
		if n = max(t.Year(), 1-t.Year()); len(letters) == twoDigitWidth {
			n %= 100
		}
	case monthField:
		if n = int(t.Month()); len(letters) >= shortWidth {
			return word(n - 1)
		}
	case dayField:
		n = t.Day()
	case hourField:
		n = hourIn(f.HourCycle, t.Hour())
	case minuteField:
		n = t.Minute()
	case secondField:
		n = t.Second()
	}
	if n < 10 && len(letters) == twoDigitWidth {
		return "0" + strconv.Itoa(n)
	}
	return strconv.Itoa(n)
}

func hourIn(cycle string, hour int) int {
	switch cycle {
	case "h11":
		return hour % 12
	case "h12":
		return (hour+11)%12 + 1
	case "h24":
		return (hour+23)%24 + 1
	}
	return hour
}
