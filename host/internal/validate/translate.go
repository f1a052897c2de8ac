package validate

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// A mark is something that RE2 lacks. It is translated as a group named for its
// index, so that regexp/syntax can still parse the whole pattern.
type mark struct {
	look             bool // otherwise a counted repeat
	behind, negative bool
	min, max         int // max is -1 for none
}

// A translator rewrites an ECMA-262 pattern, read as with the u flag, in Go's
// syntax. Like a browser, it lets any punctuation be escaped.
type translator struct {
	rest        string
	out         []byte
	marks       []mark
	markRepeats bool
	atom        int   // where the last atom starts in out, or -1
	groups      []int // where the open groups start
}

func translate(source string, markRepeats bool) (string, []mark, error) {
	t := translator{rest: source, markRepeats: markRepeats, atom: -1}
	for t.rest != "" {
		if err := t.term(); err != nil {
			return "", nil, err
		}
	}
	return string(t.out), t.marks, nil
}

const (
	spaces    = `\t-\r \xa0\x{1680}\x{2000}-\x{200a}\x{2028}\x{2029}\x{202f}\x{205f}\x{3000}\x{feff}`
	notSpaces = `\x00-\x08\x0e-\x1f!-\x9f\xa1-\x{167f}\x{1681}-\x{1fff}\x{200b}-\x{2027}\x{202a}-\x{202e}` +
		`\x{2030}-\x{205e}\x{2060}-\x{2fff}\x{3001}-\x{fefe}\x{ff00}-\x{10ffff}`
	everyRune = `\x00-\x{10ffff}`
)

var (
	countedRepeat = regexp.MustCompile(`^\{(\d+)(,(\d*))?\}\??`)
	groupOpening  = regexp.MustCompile(`^\(\?(?:(<?)([=!])|:|P?<\w+>|(-?i[:)]))`)
	codeEscape    = regexp.MustCompile(`^(?:x([[:xdigit:]]{2})|u\{([[:xdigit:]]{1,6})\}|u([[:xdigit:]]{4})(?:\\u([dD][c-fC-F][[:xdigit:]]{2}))?)`)
	propertyName  = regexp.MustCompile(`^([pP])\{(?:(?:Script|sc|General_Category|gc)=)?(\w+)\}`)
)

func (t *translator) take(re *regexp.Regexp) []string {
	found := re.FindStringSubmatch(t.rest)
	if found != nil {
		t.rest = t.rest[len(found[0]):]
	}
	return found
}

func (t *translator) next() rune {
	r, size := utf8.DecodeRuneInString(t.rest)
	t.rest = t.rest[size:]
	return r
}

func (t *translator) mark(m mark) string {
	t.marks = append(t.marks, m)
	return "(?P<" + strconv.Itoa(len(t.marks)-1) + ">"
}

func literal(r rune) string { return `\x{` + strconv.FormatInt(int64(r), 16) + `}` }

func (t *translator) term() (err error) {
	if t.rest[0] == '(' {
		return t.open()
	}
	if t.rest[0] == '{' {
		if repeat := t.take(countedRepeat); repeat != nil {
			return t.repeat(repeat)
		}
	}
	text, start := "", len(t.out)
	switch r := t.next(); r {
	case ')':
		if len(t.groups) == 0 {
			return errors.New("unexpected )")
		}
		text, start, t.groups = ")", t.groups[len(t.groups)-1], t.groups[:len(t.groups)-1]
	case '*', '+', '?', '|':
		text, start = string(r), -1
	case '^':
		text = `\A`
	case '$':
		text = `\z`
	case '.':
		text = `[^\n\r\x{2028}\x{2029}]`
	case '[':
		text, err = t.class()
	case '\\':
		if strings.HasPrefix(t.rest, "b") || strings.HasPrefix(t.rest, "B") {
			text = `\` + string(t.next())
		} else if text, err = t.escape(); err == nil {
			text = "[" + text + "]"
		}
	default:
		text = literal(r)
	}
	t.out, t.atom = append(t.out, text...), start
	return err
}

func (t *translator) open() error {
	text := "(?:"
	switch opening := t.take(groupOpening); {
	case opening == nil && strings.HasPrefix(t.rest, "(?"):
		return fmt.Errorf("the group %.4s is not supported", t.rest)
	case opening == nil:
		t.next()
	case opening[2] != "":
		text = t.mark(mark{look: true, behind: opening[1] != "", negative: opening[2] == "!"})
	case opening[3] != "":
		text = opening[0]
	}
	if !strings.HasSuffix(text, ")") {
		t.groups = append(t.groups, len(t.out))
	}
	t.out, t.atom = append(t.out, text...), -1
	return nil
}

func (t *translator) repeat(found []string) error {
	m := mark{max: -1}
	m.min, _ = strconv.Atoi(found[1]) // too large a count becomes the largest int
	text := "{" + strconv.Itoa(m.min)
	if found[2] == "" {
		m.max = m.min
	} else if text += ","; found[3] != "" {
		m.max, _ = strconv.Atoi(found[3])
		text += strconv.Itoa(m.max)
	}
	switch {
	case t.atom < 0:
		return errors.New("there is nothing to repeat")
	case m.max >= 0 && m.max < m.min:
		return errors.New("a repeat's counts are out of order")
	case t.markRepeats:
		t.out = append(slices.Insert(t.out, t.atom, []byte(t.mark(m))...), ')')
	default:
		t.out = append(t.out, text+"}"...)
	}
	t.atom = -1
	return nil
}

func (t *translator) class() (string, error) {
	var body strings.Builder
	var negated bool
	t.rest, negated = strings.CutPrefix(t.rest, "^")
	for ranged := true; !strings.HasPrefix(t.rest, "]"); { // ranged: a hyphen here cannot make a range
		if t.rest == "" {
			return "", errors.New("missing closing ]")
		}
		r, text := t.next(), ""
		switch {
		case r == '-' && !ranged && !strings.HasPrefix(t.rest, "]") && !isClassEscape(t.rest):
			body.WriteByte('-')
			continue
		case r == '\\':
			isClass := isClassEscape(`\` + t.rest[:min(1, len(t.rest))])
			var err error
			if text, err = t.escape(); err != nil {
				return "", err
			}
			ranged = isClass
		default:
			text, ranged = literal(r), false
		}
		ranged = ranged || strings.HasSuffix(body.String(), "-")
		body.WriteString(text)
	}
	if t.next(); body.Len() == 0 {
		body.WriteString(everyRune)
		negated = !negated
	}
	if negated {
		return "[^" + body.String() + "]", nil
	}
	return "[" + body.String() + "]", nil
}

func isClassEscape(text string) bool {
	return len(text) > 1 && text[0] == '\\' && strings.IndexByte("dDwWsSpP", text[1]) >= 0
}

// escape translates what follows a backslash, as it would stand inside a class.
func (t *translator) escape() (string, error) {
	if t.rest == "" {
		return "", errors.New("it ends in a backslash")
	}
	if name := t.take(propertyName); name != nil {
		return `\` + name[1] + "{" + name[2] + "}", nil
	}
	if code := t.take(codeEscape); code != nil {
		first, _ := strconv.ParseInt(code[1]+code[2]+code[3], 16, 32)
		second, _ := strconv.ParseInt(code[4], 16, 32)
		if pair := utf16.DecodeRune(rune(first), rune(second)); pair != utf8.RuneError {
			return literal(pair), nil
		} else if second != 0 {
			return "", errors.New("it holds half of a surrogate pair")
		}
		return literal(rune(first)), nil
	}
	isLetter := func(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' }
	switch r := t.next(); {
	case strings.ContainsRune("dDwWtnvfr", r):
		return `\` + string(r), nil
	case r == 's':
		return spaces, nil
	case r == 'S':
		return notSpaces, nil
	case r == 'b':
		return literal('\b'), nil
	case r == '0' && strings.IndexAny(t.rest, "0123456789") != 0:
		return literal(0), nil
	case r == 'c' && t.rest != "" && isLetter(rune(t.rest[0])):
		return literal(t.next() % 32), nil
	case r == 'k' || '0' <= r && r <= '9':
		return "", errors.New("back-references and octal escapes are not supported")
	case isLetter(r):
		return "", fmt.Errorf(`\%c is not an escape in ECMA-262`, r)
	default:
		return literal(r), nil
	}
}
