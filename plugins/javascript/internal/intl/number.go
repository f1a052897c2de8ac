package intl

import (
	"cmp"
	"encoding/json"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/toolcrib/toolcrib/plugins/internal/decimal"
)

// A Value is a number to format.
type Value struct {
	number  decimal.Number
	special Part // for NaN and the infinities
}

// Float is the Value of a double.
func Float(f float64) Value {
	switch {
	case math.IsNaN(f):
		return Value{special: Part{"nan", "NaN"}}
	case math.IsInf(f, 0):
		return Value{decimal.Number{Negative: f < 0, Digits: "1"}, Part{"infinity", "∞"}}
	}
	return Value{number: decimal.Shortest(f)}
}

// maxDigits is how many take a few milliseconds to group.
const maxDigits = 20_000

// Decimal is the Value of a number with more digits than a double has.
func Decimal(n decimal.Number) (Value, error) {
	if max(n.Point, -n.Point) > maxDigits {
		return Value{}, unsupported("number of more than %d digits", maxDigits)
	}
	return Value{number: n}, nil
}

func (v Value) isFinite() bool { return v.special.Type == "" }

// In the templates of a numberTable, {0} is the number and ¤ the currency.
type numberTable struct {
	Decimal           string                      `json:"decimal"`
	Group             string                      `json:"group"`
	LeastGrouped      int                         `json:"leastGrouped"` // digits
	GroupSize         int                         `json:"groupSize"`    // of all but the last, which has three digits
	AccountsGroupSize int                         `json:"accountsGroupSize"`
	Minus             string                      `json:"minus"`
	Exponent          string                      `json:"exponent"`
	Percent           string                      `json:"percent"`
	CompactPercent    map[string]forms            `json:"compactPercent"`
	Currency          string                      `json:"currency"`
	Debt              string                      `json:"debt,omitempty"` // in accounts, if not with a minus
	Compact           map[string][]compactStep    `json:"compact"`
	Symbols           map[string]string           `json:"symbols"`
	NarrowSymbols     map[string]string           `json:"narrowSymbols"`
	CurrencyNames     map[string]forms            `json:"currencyNames"`
	Units             map[string]map[string]forms `json:"units"`
}

// A compactStep is a word such as "million", and the places that it stands for.
type compactStep struct {
	From  int   `json:"from"` // the least power of ten that it is used for
	Shift int   `json:"shift"`
	Forms forms `json:"forms"`
}

var currencyDigits lazy[map[string]int] // where they are not 2

// NumberFormat is Intl.NumberFormat. As JSON it is its resolved options.
type NumberFormat struct {
	Locale          string `json:"locale"`
	NumberingSystem string `json:"numberingSystem"`
	Style           string `json:"style"`
	Currency        string `json:"currency,omitempty"`
	CurrencyDisplay string `json:"currencyDisplay,omitempty"`
	CurrencySign    string `json:"currencySign,omitempty"`
	Unit            string `json:"unit,omitempty"`
	UnitDisplay     string `json:"unitDisplay,omitempty"`
	Digits
	UseGrouping         grouping     `json:"useGrouping"`
	Notation            string       `json:"notation"`
	CompactDisplay      string       `json:"compactDisplay,omitempty"`
	SignDisplay         string       `json:"signDisplay"`
	RoundingMode        decimal.Mode `json:"roundingMode"`
	RoundingIncrement   int          `json:"roundingIncrement"`
	TrailingZeroDisplay string       `json:"trailingZeroDisplay"`
	RoundingPriority    string       `json:"roundingPriority"`

	locale *locale
	table  *numberTable
	name   forms // of the unit or the currency, which goes around all the rest
}

type grouping string

const noGrouping grouping = "never"

func (g grouping) MarshalJSON() ([]byte, error) {
	if g == noGrouping {
		return json.Marshal(false)
	}
	return json.Marshal(string(g))
}

// NewNumberFormat is the constructor.
func NewNumberFormat(request Request) (*NumberFormat, error) {
	r := request.read()
	f := r.numberFormat()
	return f, r.err
}

func (r *reader) numberFormat() *NumberFormat {
	f := &NumberFormat{
		NumberingSystem: r.numberingSystem(),
		Style:           r.choice("style", "decimal", "decimal", "percent", "currency", "unit"),
		Notation:        r.choice("notation", "standard", "standard", "scientific", "engineering", "compact"),
		SignDisplay:     r.choice("signDisplay", "auto", "auto", "never", "always", "exceptZero", "negative"),
		locale:          r.locale,
		table:           r.locale.numbers.get(r.locale.tag, "numbers"),
	}
	f.Locale = r.tag
	f.readCurrency(r)
	f.readUnit(r)
	usualGrouping := "auto"
	if display := r.choice("compactDisplay", "short", "short", "long"); f.Notation == "compact" {
		f.CompactDisplay, usualGrouping = display, "min2"
	}
	f.UseGrouping = grouping(r.choice("useGrouping", usualGrouping, "auto", "always", "min2", string(noGrouping)))

	least, most := 0, 3
	switch f.Style {
	case "percent":
		most = 0
	case "currency":
		digits, ok := (*currencyDigits.get("common", "currency-digits"))[f.Currency]
		if !ok {
			digits = 2
		}
		least, most = digits, digits
	}
	f.Digits = r.digits(least, most, f.Notation == "compact")
	f.RoundingMode, f.RoundingIncrement, f.TrailingZeroDisplay, f.RoundingPriority = f.mode, f.increment, f.trailingZeros, f.priority
	return f
}

func (f *NumberFormat) readCurrency(r *reader) {
	code, ok := lookUp(r.options, "currency")
	if ok && (len(code) != 3 || strings.TrimFunc(code, isASCIILetter) != "") {
		r.fail(rangeError("Invalid currency code : %.100s", code))
	}
	display := r.choice("currencyDisplay", "symbol", "code", "symbol", "narrowSymbol", "name")
	sign := r.choice("currencySign", "standard", "standard", "accounting")
	if f.Style != "currency" {
		return
	}
	if !ok {
		r.fail(typeError("Currency code is required with currency style."))
	}
	if f.SignDisplay == "never" {
		sign = "standard"
	}
	f.Currency, f.CurrencyDisplay, f.CurrencySign = strings.ToUpper(code), display, sign
	if display == "name" {
		if f.name = f.table.CurrencyNames[f.Currency]; f.name == nil {
			r.fail(unsupported(`currencyDisplay "name" for %.3s: use "code" or "symbol"`, f.Currency))
		}
	}
	if sign == "accounting" && f.Notation == "compact" {
		r.fail(unsupported(`currencySign "accounting" in compact notation`))
	}
}

func (f *NumberFormat) readUnit(r *reader) {
	unit, ok := lookUp(r.options, "unit")
	display := r.width("unitDisplay", "short")
	switch names := f.table.Units[unit]; {
	case ok && names == nil:
		r.fail(unsupported("unit %.100q", unit))
	case f.Style == "unit" && !ok:
		r.fail(typeError("Unit is required with unit style."))
	case f.Style == "unit":
		f.Unit, f.UnitDisplay, f.name = unit, display, names[display]
	}
	if f.Notation == "compact" && (f.Style == "percent" || f.Unit == "percent") {
		f.name = f.table.CompactPercent[cmp.Or(f.UnitDisplay, "short")]
	}
}

// Format is formatToParts.
func (f *NumberFormat) Format(v Value) Parts {
	var n numeral
	var exponent int
	body := append(make(Parts, 0, 8), v.special)
	if v.isFinite() {
		if f.Style == "percent" {
			v.number = v.number.Shift(2)
		}
		n, exponent = f.scale(v.number)
		body, v.number = f.spell(body[:0], n, exponent), n.Number
	}

	template, wordType := f.affixes(n, exponent)
	parts := make(Parts, 0, len(body)+4)
	switch sign := f.sign(v.number); {
	case sign == "-" && f.CurrencySign == "accounting" && f.name == nil && f.table.Debt != "":
		template, wordType = f.table.Debt, literal
	case sign == "-":
		parts.add("minusSign", f.table.Minus)
	default:
		parts.add("plusSign", sign)
	}
	parts = parts.fill(template, wordType, f.symbol(), body)
	if f.name == nil {
		return parts
	}
	wordType = "unit"
	if f.Style == "currency" {
		wordType = "currency"
	}
	return Parts{}.fill(f.name.pick(f.locale, n, exponent), wordType, "", parts)
}

// scale rounds n in the format's notation.
func (f *NumberFormat) scale(n decimal.Number) (rounded numeral, exponent int) {
	exponent = f.exponent(n.Point - 1)
	rounded = f.round(n.Shift(-exponent))
	if carried := f.exponent(rounded.Point + exponent - 1); carried != exponent && !rounded.IsZero() { // 999,999 is 1M, not 1000K
		return f.round(rounded.Shift(exponent - carried)), carried
	}
	return rounded, exponent
}

func (f *NumberFormat) exponent(magnitude int) int {
	switch f.Notation {
	case "scientific":
		return magnitude
	case "engineering":
		return magnitude - (magnitude%3+3)%3
	case "compact":
		return f.lastStep(func(s compactStep) bool { return s.From <= magnitude }).Shift
	}
	return 0
}

// lastStep gives the last step that fits, or the zero one.
func (f *NumberFormat) lastStep(fits func(compactStep) bool) (last compactStep) {
	steps := f.table.Compact[f.CompactDisplay]
	if f.symbol() != "" {
		steps = f.table.Compact["currency"]
	}
	for _, step := range steps {
		if fits(step) {
			last = step
		}
	}
	return last
}

func (f *NumberFormat) spell(parts Parts, n numeral, exponent int) Parts {
	whole, least := n.whole, f.table.LeastGrouped
	switch {
	case f.UseGrouping == "always":
		least = 4
	case f.UseGrouping == "min2" || f.Notation == "compact":
		least = 5
	}
	if f.UseGrouping != noGrouping && len(whole) >= least {
		usual := f.table.GroupSize
		if f.CurrencySign == "accounting" && f.name == nil {
			usual = f.table.AccountsGroupSize
		}
		for size := (len(whole)-4)%usual + 1; len(whole) > 3; whole, size = whole[size:], usual {
			parts = append(parts, Part{"integer", whole[:size]}, Part{"group", f.table.Group})
		}
	}
	parts.add("integer", whole)
	if n.fraction != "" {
		parts = append(parts, Part{"decimal", f.table.Decimal}, Part{"fraction", n.fraction})
	}
	if f.Notation == "scientific" || f.Notation == "engineering" {
		if parts.add("exponentSeparator", f.table.Exponent); exponent < 0 {
			parts.add("exponentMinusSign", f.table.Minus)
		}
		parts.add("exponentInteger", strconv.Itoa(max(exponent, -exponent)))
	}
	return parts
}

// affixes gives the template that goes between the sign and the digits, and the type of its words.
func (f *NumberFormat) affixes(n numeral, exponent int) (template, wordType string) {
	switch {
	case f.Notation == "compact" && exponent != 0:
		forms := f.lastStep(func(s compactStep) bool { return s.Shift == exponent }).Forms
		if exact, ok := forms["1"]; ok && n.Number == decimal.Shortest(1) {
			return exact, "compact"
		}
		return forms.pick(f.locale, n, 0), "compact"
	case f.symbol() != "":
		return f.table.Currency, literal
	case f.Style == "percent" && f.name == nil:
		return f.table.Percent, "percentSign"
	}
	return "{0}", literal
}

func (f *NumberFormat) sign(n decimal.Number) string {
	switch display := f.SignDisplay; {
	case display == "never", n.IsZero() && (display == "exceptZero" || display == "negative"):
		return ""
	case n.Negative:
		return "-"
	case display == "always" || display == "exceptZero":
		return "+"
	}
	return ""
}

// symbol is empty unless there is a currency, and it is not shown by name.
func (f *NumberFormat) symbol() string {
	switch f.CurrencyDisplay {
	case "narrowSymbol":
		return cmp.Or(f.table.NarrowSymbols[f.Currency], f.table.Symbols[f.Currency], f.Currency)
	case "symbol":
		return cmp.Or(f.table.Symbols[f.Currency], f.Currency)
	case "code":
		return f.Currency
	}
	return ""
}

// fill adds a template, with the body for its {0} and the symbol for its ¤.
func (p Parts) fill(template, wordType, symbol string, body Parts) Parts {
	before, after, hasBody := strings.Cut(template, "{0}")
	p.addAffix(before, wordType, symbol)
	if !hasBody {
		return p
	}
	if last, _ := utf8.DecodeLastRuneInString(symbol); strings.HasSuffix(before, "¤") && body[0].Type == "integer" && !unicode.IsSymbol(last) {
		p.add(literal, "\u00A0")
	}
	for _, part := range body {
		p.add(part.Type, part.Value)
	}
	p.addAffix(after, wordType, symbol)
	return p
}

func (p *Parts) addAffix(text, wordType, symbol string) {
	text, rest, hasSymbol := strings.Cut(text, "¤")
	word := strings.TrimSpace(text)
	start := strings.Index(text, word)
	p.add(literal, text[:start])
	p.add(wordType, word)
	p.add(literal, text[start+len(word):])
	if hasSymbol {
		p.add("currency", symbol)
		p.addAffix(rest, wordType, "")
	}
}
