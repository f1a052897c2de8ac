package intl

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
)

// PluralRules is Intl.PluralRules. As JSON it is its resolved options.
type PluralRules struct {
	Locale string `json:"locale"`
	Type   string `json:"type"`
	Digits
	Categories []string `json:"pluralCategories"`

	locale *locale
}

// NewPluralRules is the constructor.
func NewPluralRules(request Request) (*PluralRules, error) {
	r := request.read()
	p := &PluralRules{Locale: r.tag, Type: r.choice("type", "cardinal", "cardinal", "ordinal"), Digits: r.digits(0, 3, false), locale: r.locale}
	if slices.ContainsFunc(request.Locales, namesLanguage) {
		p.Locale = r.locale.language() // rules belong to a language
	}
	for _, category := range [...]string{"few", "many", "one", "two", "other"} {
		if slices.ContainsFunc([]string{"1", "2", "3", "5", "1000000"}, func(n string) bool { return p.category(numeral{whole: n}) == category }) {
			p.Categories = append(p.Categories, category)
		}
	}
	return p, r.err
}

// Select names the plural form that goes with a number.
func (p *PluralRules) Select(v Value) string {
	if !v.isFinite() {
		return "other"
	}
	return p.category(p.round(v.number))
}

func (p *PluralRules) category(n numeral) string {
	if p.Type == "ordinal" {
		return p.locale.matchPlural(plural.Ordinal, n)
	}
	return p.locale.plural(n, 0)
}

// plural takes a number that is written with an exponent.
func (l *locale) plural(n numeral, exponent int) string {
	// French, Spanish and Portuguese gained a form for millions after x/text's CLDR.
	if code := l.language(); code == "fr" || code == "es" || code == "pt" {
		isMillions := n.fraction == "" && strings.HasSuffix(strings.TrimLeft(n.whole, "0"), "000000")
		if exponent == 0 && isMillions || exponent < 0 || exponent > 5 {
			return "many"
		}
	}
	if exponent != 0 {
		n.Number = n.Shift(exponent)
		n.whole, n.fraction = n.Whole(), n.Fraction(len(n.fraction)-exponent)
	}
	return l.matchPlural(plural.Cardinal, n)
}

func (l *locale) matchPlural(rules *plural.Rules, n numeral) string {
	significant := strings.TrimRight(n.fraction, "0")
	form := rules.MatchPlural(l.languageTag(), operand(n.whole), len(n.fraction), len(significant), operand(n.fraction), operand(significant))
	return [...]string{plural.Other: "other", plural.Zero: "zero", plural.One: "one", plural.Two: "two", plural.Few: "few", plural.Many: "many"}[form]
}

func (l *locale) languageTag() language.Tag {
	l.parseOnce.Do(func() { l.parsed = language.Make(l.language()) })
	return l.parsed
}

// operand keeps what the rules can tell of some digits: the last six, and whether there are more.
func operand(digits string) int {
	if digits = strings.TrimLeft(digits, "0"); len(digits) > 6 {
		digits = "1" + digits[len(digits)-6:]
	}
	n, _ := strconv.Atoi("0" + digits)
	return n
}

// forms are the templates of a phrase by plural category. Most are left to "other".
type forms map[string]string

func (f forms) pick(l *locale, n numeral, exponent int) string {
	if len(f) > 1 && n.whole != "" {
		if template, ok := f[l.plural(n, exponent)]; ok {
			return template
		}
	}
	return f["other"]
}
