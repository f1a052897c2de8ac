package intl

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// A Request is the arguments of a constructor.
type Request struct {
	Locales []string
	Options []string // names and values in turn, each converted to its type and then to text
}

// A reader takes a request apart, and keeps the first error.
type reader struct {
	options  []string
	locale   *locale
	tag      string   // as resolvedOptions gives it
	keywords []string // of the tag's Unicode extension: keys and values in turn
	err      error
}

// read settles on the first locale. To try the next would be to answer differently from Node.
func (request Request) read() reader {
	r := reader{options: request.Options, locale: &locales[0], tag: locales[0].tag}
	for _, tag := range request.Locales {
		r.fail(checkTag(tag))
	}
	if first := slices.IndexFunc(request.Locales, namesLanguage); first >= 0 {
		base, keywords := cutExtension(request.Locales[first])
		if l, tag := findLocale(base); l == nil || len(keywords) > maxTagLength {
			r.fail(unsupportedLocale(request.Locales[first]))
		} else {
			r.locale, r.tag = l, tag
			r.readKeywords(keywords)
		}
	}
	r.choice("localeMatcher", "", "lookup", "best fit")
	return r
}

// namesLanguage is false for the tags that scripts write to get the default.
func namesLanguage(tag string) bool {
	return !strings.EqualFold(tag, "default") && !strings.EqualFold(tag, "und")
}

func (r *reader) readKeywords(text string) {
	for subtag := range strings.FieldsFuncSeq(text, func(c rune) bool { return c == '-' }) {
		switch last := len(r.keywords) - 1; {
		case slices.Contains([]string{"ca", "co", "hc", "kf", "kn", "nu"}, subtag):
			r.keywords = append(r.keywords, subtag, "true")
		case len(subtag) > 2 && last > 0 && r.keywords[last] == "true":
			r.keywords[last] = subtag
		default:
			r.fail(unsupported("locale extension -u-%s", text))
		}
	}
}

func (r *reader) fail(err error) { r.err = cmp.Or(r.err, err) }

func lookUp(pairs []string, name string) (string, bool) {
	for i := 0; i+1 < len(pairs); i += 2 {
		if pairs[i] == name {
			return pairs[i+1], true
		}
	}
	return "", false
}

func (r *reader) has(name string) bool {
	_, ok := lookUp(r.options, name)
	return ok
}

func (r *reader) choice(name, fallback string, allowed ...string) string {
	value, ok := lookUp(r.options, name)
	if ok && slices.Contains(allowed, value) {
		return value
	}
	if ok {
		r.fail(rangeError("Value %.100s out of range for Intl options property %s: use one of %s", value, name, strings.Join(allowed, ", ")))
	}
	return fallback
}

func (r *reader) integer(name string, fallback, least, most int) int {
	value, ok := lookUp(r.options, name)
	if !ok {
		return fallback
	}
	if f, _ := strconv.ParseFloat(value, 64); f >= float64(least) && f <= float64(most) {
		return int(f)
	}
	r.fail(rangeError("%s value is out of range.", name))
	return fallback
}

// keyword reads an option that the locale's tag may also set. Call it in the order of the keys.
func (r *reader) keyword(key, name, fallback string, supported ...string) string {
	inTag, isInTag := lookUp(r.keywords, key)
	value, ok := lookUp(r.options, name)
	if !ok && !isInTag {
		return fallback
	} else if !ok {
		value = inTag
	}
	if !slices.Contains(supported, value) {
		r.fail(unsupported("%s %.100q: use %s", name, value, strings.Join(supported, " or ")))
		return fallback
	}
	if value == inTag {
		if !strings.Contains(r.tag, "-u-") {
			r.tag += "-u"
		}
		r.tag += strings.TrimSuffix("-"+key+"-"+value, "-true")
	}
	return value
}

func (r *reader) numberingSystem() string { return r.keyword("nu", "numberingSystem", "latn", "latn") }

func (r *reader) width(name, fallback string) string {
	return r.choice(name, fallback, "long", "short", "narrow")
}

// CheckLocale is for what works alike in all the supported locales.
func CheckLocale(request Request) error { return request.read().err }
