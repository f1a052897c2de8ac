package intl

import (
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/language"
)

type locale struct {
	tag       string
	numbers   lazy[numberTable]
	dates     lazy[dateTable]
	phrases   lazy[phraseTable]
	zoneNames lazy[[]zoneName]

	parseOnce sync.Once
	parsed    language.Tag
}

// locales starts with the default. A bare language stands for the first that has it.
var locales = [...]locale{
	{tag: "en-US"}, {tag: "en-GB"}, {tag: "en-AU"}, {tag: "en-CA"}, {tag: "en-IN"}, {tag: "de-DE"}, {tag: "fr-FR"},
	{tag: "es-ES"}, {tag: "pt-BR"}, {tag: "sv-SE"}, {tag: "ja-JP"}, {tag: "zh-CN"},
}

func (l *locale) language() string { return l.tag[:2] }

// findLocale takes a tag without extensions, and also gives its usual spelling.
func findLocale(tag string) (*locale, string) {
	for i := range locales {
		l := &locales[i]
		if strings.EqualFold(tag, l.tag) || strings.EqualFold(tag, l.language()) {
			return l, l.tag[:len(tag)]
		}
		for _, simplified := range [...]string{"zh-Hans", "zh-Hans-CN"} {
			if l.tag == "zh-CN" && strings.EqualFold(tag, simplified) {
				return l, simplified
			}
		}
	}
	return nil, ""
}

// cutExtension splits a tag at its Unicode extension.
func cutExtension(tag string) (base, keywords string) {
	for _, mark := range [...]string{"-u-", "-U-"} {
		if base, keywords, ok := strings.Cut(tag, mark); ok {
			return base, strings.ToLower(keywords)
		}
	}
	return tag, ""
}

// checkTag catches the usual mistakes, such as en_US and an empty tag.
func checkTag(tag string) error {
	first, _, _ := strings.Cut(tag, "-")
	isValid := len(first) >= 2 && len(first) != 4 && !strings.ContainsAny(first, "0123456789")
	for subtag := range strings.SplitSeq(tag, "-") {
		isValid = isValid && subtag != "" && len(subtag) <= 8 && !strings.ContainsFunc(subtag, func(r rune) bool {
			return !isASCIILetter(r) && (r < '0' || r > '9')
		})
	}
	if !isValid {
		return rangeError("Incorrect locale information provided")
	}
	return nil
}

func isASCIILetter(r rune) bool { return r|0x20 >= 'a' && r|0x20 <= 'z' }

// Supported is supportedLocalesOf.
func Supported(request Request) (supported []string, _ error) {
	for _, tag := range request.Locales {
		if err := checkTag(tag); err != nil {
			return nil, err
		}
		base, keywords := cutExtension(tag)
		l, name := findLocale(base)
		if keywords != "" {
			name += "-u-" + keywords
		}
		if l != nil && len(tag) <= maxTagLength && len(supported) < maxTags && !slices.Contains(supported, name) {
			supported = append(supported, name)
		}
	}
	return supported, Request{Options: request.Options}.read().err
}

const maxTagLength, maxTags = 100, 100

func unsupportedLocale(tag string) error {
	var tags []string
	for i := range locales {
		tags = append(tags, locales[i].tag)
	}
	return unsupported("locale %.100q: use one of %s", tag, strings.Join(tags, ", "))
}
