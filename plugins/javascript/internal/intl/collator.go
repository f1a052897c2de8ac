package intl

import (
	"bytes"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"
)

// Collator is Intl.Collator. As JSON it is its resolved options.
type Collator struct {
	Locale            string `json:"locale"`
	Usage             string `json:"usage"`
	Sensitivity       string `json:"sensitivity"`
	IgnorePunctuation bool   `json:"ignorePunctuation"`
	Collation         string `json:"collation"`
	Numeric           bool   `json:"numeric"`
	CaseFirst         string `json:"caseFirst"`

	language string
}

// NewCollator is the constructor.
func NewCollator(request Request) (*Collator, error) {
	r := request.read()
	c := &Collator{
		Usage:             r.choice("usage", "sort", "sort", "search"),
		Sensitivity:       r.choice("sensitivity", "variant", "base", "accent", "case", "variant"),
		IgnorePunctuation: r.choice("ignorePunctuation", "", "true", "false") == "true",
		Collation:         "default",
		language:          r.locale.language(),
	}
	if c.language == "zh" {
		c.Collation = r.keyword("co", "collation", "default", "default", "pinyin")
	} else {
		r.keyword("co", "collation", "", "default")
	}
	c.CaseFirst = r.keyword("kf", "caseFirst", "false", "upper", "lower", "false")
	c.Numeric = r.keyword("kn", "numeric", "", "true", "false") == "true"
	if r.locale != &locales[0] && c.language != "zh" { // as Node names their orders
		r.tag = strings.Replace(r.tag, r.locale.tag, c.language, 1)
	}
	if c.Locale = r.tag; c.Usage == "search" && c.language != "en" && c.language != "fr" {
		r.fail(unsupported(`usage "search" in %s`, r.locale.tag))
	}
	if c.language == "sv" {
		r.fail(unsupported("collation in %s", r.locale.tag))
	}
	return c, r.err
}

// SeesAccents holds if they make a difference.
func (c *Collator) SeesAccents() bool { return c.Sensitivity == "accent" || c.Sensitivity == "variant" }

// SeesCase holds if it makes a difference.
func (c *Collator) SeesCase() bool { return c.Sensitivity == "case" || c.Sensitivity == "variant" }

// OrdersLatin1Plainly holds if the letters up to U+00FF are in their usual order.
func (c *Collator) OrdersLatin1Plainly() bool { return c.language != "es" && c.language != "zh" }

// maxCollated is how many bytes of text take a few milliseconds.
const maxCollated = 16 << 10

// Compare gives -1, 0 or 1.
func (c *Collator) Compare(a, b string) (int, error) {
	if a == b {
		return 0, nil
	}
	if max(len(a), len(b)) > maxCollated {
		return 0, rangeError("The text is longer than the %d KiB that a collator takes", maxCollated>>10)
	}
	w := weighers.Get().(*weigher)
	defer weighers.Put(w)
	w.buffer.Reset()
	var keys [2]sortKey
	for i, text := range [...]string{a, b} {
		respelled, err := c.respell(text, w)
		if err != nil {
			return 0, err
		}
		keys[i] = w.key(respelled)
	}
	order := bytes.Compare(keys[0].letters, keys[1].letters)
	if order == 0 && c.SeesAccents() {
		order = bytes.Compare(keys[0].accents, keys[1].accents)
	}
	if order == 0 && c.SeesCase() {
		order = slices.Compare(c.caseWeights(keys[0]), c.caseWeights(keys[1]))
	}
	return order, nil
}

// A weigher makes keys in the root order of x/text.
type weigher struct {
	collator *collate.Collator
	buffer   collate.Buffer
}

var weighers = sync.Pool{New: func() any { return &weigher{collator: collate.New(language.Und)} }}

// A sortKey has the weights of the three levels.
type sortKey struct{ letters, accents, variants []byte }

// key takes apart what x/text gives: weights of two or three bytes, of two, and of
// one, with two zeros between the levels.
func (w *weigher) key(text string) sortKey {
	key := w.collator.KeyFromString(&w.buffer, text)
	letters := 0
	for key[letters]|key[letters+1] != 0 {
		letters += 2 + int(key[letters]>>7)
	}
	accents := letters + 2
	for key[accents]|key[accents+1] != 0 {
		accents += 2
	}
	return sortKey{key[:letters], key[letters+2 : accents], key[accents+2:]}
}

// withoutPunctuation is for strings.Map. Spaces and punctuation sort before the first
// symbol. They become a character with no weight, which still parts two numbers.
func (w *weigher) withoutPunctuation(r rune) rune {
	if !unicode.IsLetter(r) {
		if letters := w.key(string(r)).letters; len(letters) > 0 && bytes.Compare(letters, w.key("`").letters) < 0 {
			return 0
		}
	}
	return r
}

// upperWeights are the variant weights that TR 10 gives to capitals and full-size kana.
const upperWeights = "\x08\x09\x0A\x0B\x0C\x0E\x11\x12\x1C\x1D"

// plainAccent is the accent weight of what is not itself an accent.
const plainAccent = "\x00\x20"

// caseWeights is the variant weights, as the options on case change them.
func (c *Collator) caseWeights(k sortKey) []byte {
	if c.Sensitivity == "variant" && c.CaseFirst == "false" {
		return k.variants
	}
	weights := k.variants[:0]
	for i, weight := range k.variants {
		var later byte
		if strings.IndexByte(upperWeights, weight) >= 0 != (c.CaseFirst == "upper") {
			later = 0x80
		}
		if c.Sensitivity == "variant" {
			weights = append(weights, later|weight)
		} else if bytes.HasPrefix(k.accents[min(2*i, len(k.accents)):], []byte(plainAccent)) {
			weights = append(weights, later)
		}
	}
	return weights
}
