package services

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/unicode/rangetable"

	"github.com/toolcrib/toolcrib/plugins/internal/engine"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

// maxNormalized is in bytes of UTF-8. One character can become 18.
const maxNormalized = 6 << 20

var texts = engine.Services{
	// changeCase takes a text, and whether to make capitals of it.
	"changeCase": ofKnownText(func(r *engine.Run, text string, args wire.List) (string, error) {
		if err := r.Charge(12 * len(text)); err != nil {
			return "", err
		}
		if args.Bool(1) {
			return cases.Upper(language.Und).String(text), nil
		}
		return cases.Lower(language.Und).String(text), nil
	}),
	// foldCase gives what Java compares when it ignores case.
	"foldCase": ofKnownText(func(_ *engine.Run, text string, _ wire.List) (string, error) {
		return strings.Map(func(c rune) rune { return unicode.ToLower(unicode.ToUpper(c)) }, text), nil
	}),
	// normalize takes a text, and the ordinal of a Normalizer.Form.
	"normalize": ofKnownText(func(r *engine.Run, text string, args wire.List) (string, error) {
		form := [...]norm.Form{norm.NFD, norm.NFC, norm.NFKD, norm.NFKC}[args.Int(1)&3]
		var b strings.Builder
		var segments norm.Iter
		b.Grow(len(text))
		for segments.InitString(form, text); !segments.Done(); {
			segment := segments.Next()
			if b.Len()+len(segment) > maxNormalized {
				return "", refusal("a normalized text of more than 6 MiB")
			}
			if len(segment) > b.Cap()-b.Len() {
				if err := r.Charge(4 * b.Cap()); err != nil { // it doubles, and so does the reply
					return "", err
				}
				b.Grow(len(segment))
			}
			b.Write(segment)
		}
		result := b.String()
		if strings.Count(result, norm.GraphemeJoiner) != strings.Count(text, norm.GraphemeJoiner) {
			return "", refusal("more than 30 combining characters in a row")
		}
		return result, nil
	}),
	"characterCase": func(_ *engine.Run, args wire.List) (wire.Value, error) {
		c := rune(args.Int(0))
		other := unicode.ToLower(c)
		if args.Bool(1) {
			other = unicode.ToUpper(c)
		}
		if isNewerThanJava(c) || isNewerThanJava(other) {
			other = c
		}
		return wire.Number(other), nil
	},
	"characterDigit": func(_ *engine.Run, args wire.List) (wire.Value, error) {
		return wire.Number(digitValue(rune(args.Int(0)))), nil
	},
	"characterTraits": func(_ *engine.Run, args wire.List) (wire.Value, error) {
		return wire.Number(traitsOf(rune(args.Int(0)))), nil
	},
}

// isNewerThanJava holds for what Unicode had not assigned by version 13, which Java 17 follows.
func isNewerThanJava(c rune) bool {
	return c > unicode.MaxLatin1 && !unicode.Is(rangetable.Assigned("13.0.0"), c)
}

// ofKnownText makes a service of a conversion, and refuses texts on which Java's tables and Go's differ.
func ofKnownText(convert func(r *engine.Run, text string, args wire.List) (string, error)) engine.Service {
	isNewLetter := func(c rune) bool { return isNewerThanJava(c) && unicode.In(c, unicode.L, unicode.M) }
	return func(r *engine.Run, args wire.List) (wire.Value, error) {
		text := string(args.String(0))
		if !utf8.ValidString(text) {
			return reply(nil, refusal("converting a text that holds half of a surrogate pair"))
		}
		result, err := convert(r, text, args)
		if strings.ContainsFunc(text, isNewLetter) || strings.ContainsFunc(result, isNewLetter) {
			err = refusal("converting letters that are newer than Unicode 13")
		}
		return reply(wire.String(result), err)
	}
}

// digitValue is Java's Character.digit(c, 36), but for the letters of ASCII.
func digitValue(c rune) int {
	if letter := (c - 'Ａ') &^ 0x20; 0 <= letter && letter < 26 { // of full width, in either case
		return 10 + int(letter)
	}
	if !unicode.IsDigit(c) || isNewerThanJava(c) {
		return -1
	}
	zero := c
	for unicode.IsDigit(zero - 1) { // Unicode keeps digits in runs of ten
		zero--
	}
	return int(c-zero) % 10
}

// traitsOf gives the bits that character.js names.
func traitsOf(c rune) (traits int) {
	if isNewerThanJava(c) {
		return 0
	}
	upper, lower := unicode.In(c, unicode.Lu, unicode.Other_Uppercase), unicode.In(c, unicode.Ll, unicode.Other_Lowercase)
	alphabetic := unicode.In(c, unicode.L, unicode.Nl, unicode.Other_Alphabetic)
	for bit, holds := range []bool{unicode.IsLetter(c), unicode.IsDigit(c), upper, lower, alphabetic, unicode.Is(unicode.Z, c)} {
		if holds {
			traits |= 1 << bit
		}
	}
	return traits
}
