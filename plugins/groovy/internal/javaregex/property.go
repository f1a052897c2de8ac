package javaregex

import (
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/rangetable"

	"github.com/toolcrib/toolcrib/plugins/internal/regex/charset"
)

// spans makes a set of the first and last character of each range.
func spans(bounds string) charset.Set {
	var ranges []charset.Range
	for all := []rune(bounds); len(all) > 0; all = all[2:] {
		ranges = append(ranges, charset.Range{Lo: all[0], Hi: all[1]})
	}
	return charset.Of(ranges...)
}

func chars(members string) charset.Set {
	var ranges []charset.Range
	for _, c := range members {
		ranges = append(ranges, charset.Range{Lo: c, Hi: c})
	}
	return charset.Of(ranges...)
}

var (
	asciiSpace    = spans("\t\r  ")
	verticalSpace = spans("\n\r\u0085\u0085\u2028\u2029")
)

var posixClasses = map[string]string{
	"ASCII": "\x00\x7f", "Alnum": "09AZaz", "Alpha": "AZaz", "Blank": "\t\t  ", "Cntrl": "\x00\x1f\x7f\x7f", "Digit": "09", "Graph": "!~",
	"Lower": "az", "Print": " ~", "Punct": "!/:@[`{~", "Space": "\t\r  ", "Upper": "AZ", "XDigit": "09AFaf",
}

// blocks are by their names in capitals, without spaces and underscores.
var blocks = map[string]string{
	"BASICLATIN": "\x00\x7f", "LATIN-1SUPPLEMENT": "\u0080\u00ff", "COMBININGDIACRITICALMARKS": "\u0300\u036f", "GREEK": "\u0370\u03ff",
	"CYRILLIC": "\u0400\u04ff", "HEBREW": "\u0590\u05ff", "ARABIC": "\u0600\u06ff", "THAI": "\u0e00\u0e7f",
	"HIRAGANA": "\u3040\u309f", "KATAKANA": "\u30a0\u30ff", "CJKUNIFIEDIDEOGRAPHS": "\u4e00\u9fff",
}

// aliases are Java's names for unions of Unicode's properties.
var aliases = map[string]string{
	"IsAlphabetic": "Alphabetic", "IsLetter": "L", "IsDigit": "Nd", "IsPunctuation": "P", "IsControl": "Cc", "IsIdeographic": "Ideographic",
	"IsUppercase": "Uppercase", "IsLowercase": "Lowercase", "IsWhite_Space": "White_Space", "IsWhiteSpace": "White_Space",
	"javaLetter": "L", "javaDigit": "Nd", "javaLetterOrDigit": "L Nd", "javaUpperCase": "Uppercase", "javaLowerCase": "Lowercase",
}

// assigned is what Unicode 13, which Java 17 follows, has.
var assigned = sync.OnceValue(func() charset.Set {
	var ranges []charset.Range
	rangetable.Visit(rangetable.Assigned("13.0.0"), func(c rune) {
		if last := len(ranges) - 1; last >= 0 && ranges[last].Hi == c-1 {
			ranges[last].Hi = c
		} else {
			ranges = append(ranges, charset.Range{Lo: c, Hi: c})
		}
	})
	return ranges
})

// unicodeSet is the union of values of a property. It is nil if one is unknown.
func unicodeSet(property, values string) (set charset.Set) {
	for value := range strings.FieldsSeq(values) {
		class, ok := charset.Property(property, value)
		if !ok {
			return nil
		}
		set = set.Union(class.Set)
	}
	if set = set.Intersect(assigned()); values == "C" || values == "Cn" {
		return set.Union(assigned().Complement())
	}
	return set
}

// namedSet reads what follows a backslash, if that stands for a set.
func (p *parser) namedSet() (set charset.Set, ok bool) {
	c := p.ahead(0)
	if !strings.ContainsRune("dDsSwWhHvVpP", c) {
		return nil, false
	}
	p.at++
	wide := p.has(unicodeClasses)
	switch name := c | 0x20; {
	case name == 'p':
		set = p.property(p.propertyName())
	case name == 'h':
		set = chars(" \t\u00a0\u1680\u180e\u202f\u205f\u3000").Union(spans("\u2000\u200a"))
	case name == 'v':
		set = verticalSpace
	case name == 'd' && wide:
		set = unicodeSet("", "Nd")
	case name == 'd':
		set = spans("09")
	case name == 's' && wide:
		set = unicodeSet("", "White_Space")
	case name == 's':
		set = asciiSpace
	case wide:
		set = unicodeWord()
	default:
		set = spans("09AZ__az")
	}
	if wide || c|0x20 == 'p' {
		p.spend(4 * len(assigned()))
	}
	if c < 'a' {
		set = set.Complement()
	}
	return set, true
}

func (p *parser) propertyName() string {
	if !p.accept('{') {
		return string(p.next())
	}
	start := p.at
	for ; p.ahead(0) != '}'; p.at++ {
		if p.ahead(0) == end {
			panic(SyntaxError("Unclosed character family"))
		}
	}
	p.at++
	return string(p.source[start : p.at-1])
}

func (p *parser) property(name string) (set charset.Set) {
	bare, isPrefixed := strings.CutPrefix(name, "Is")
	block, isBlock := strings.CutPrefix(name, "In")
	switch {
	case p.has(ignoreCase) && (name == "Lower" || name == "Upper"):
		return p.property("Alpha")
	case p.has(ignoreCase) && (bare == "Lu" || bare == "Ll" || bare == "Lt"):
		set = unicodeSet("", "Lu Ll Lt")
	case p.has(ignoreCase) && strings.HasSuffix(aliases[name], "case"):
		set = unicodeSet("", "Uppercase Lowercase Lt")
	case posixClasses[name] != "" && !p.has(unicodeClasses):
		set = spans(posixClasses[name])
	case aliases[name] != "":
		set = unicodeSet("", aliases[name])
	case isBlock && (!strings.Contains(block, "_") || !strings.ContainsAny(block, " -")):
		set = spans(blocks[strings.ToUpper(strings.NewReplacer(" ", "", "_", "").Replace(block))])
	case len(bare) <= 2 && unicode.Categories[bare] != nil:
		set = unicodeSet("", bare)
	case isPrefixed && unicode.Scripts[bare] != nil:
		set = unicodeSet("Script", bare)
	}
	if len(set) == 0 {
		panic(Unsupported(`\p{` + strings.ToValidUTF8(name[:min(len(name), 60)], "") + "} in a regular expression"))
	}
	return set
}
