package datetext

import (
	"errors"
	"maps"
	"strconv"
	"strings"
	"unicode"
)

// Fields are what a text says, unchecked. Values has them by letter: y for any year, but
// c for two digits whose century is open, M for any month, S for the fraction in
// nanoseconds (in milliseconds if Legacy), and X for any offset.
type Fields struct {
	Values map[byte]int
	Zone   string
}

// ErrMismatch says that a text does not fit its pattern.
var ErrMismatch = errors.New("the text does not fit the pattern")

// Parse reads the start of a text, and says at which byte it ended or met ErrMismatch.
func (p Pattern) Parse(text string) (_ Fields, end int, _ error) {
	r := reader{Pattern: p, Fields: Fields{Values: map[byte]int{}}, rest: text}
	err := r.read(p.items)
	if err == nil && r.hasLongNumber {
		err = errLongNumber
	}
	return r.Fields, len(text) - len(r.rest), err
}

type reader struct {
	Pattern
	Fields
	rest string

	hasLongNumber bool // which matters only if the rest fits too: scripts try timestamps against all their patterns
}

const errLongNumber = Unsupported("parsing a date with a number of more than 9 digits")

func (r *reader) read(items []item) (err error) {
	for i, it := range items {
		if r.dialect == Legacy && it.letter != 0 {
			if err := r.skipBlanks(it, items[i+1:]); err != nil {
				return err
			}
		}
		switch {
		case it.letter == 0:
			err = r.expect(it.text)
		case it.letter == '[':
			err = r.optional(it.section)
		case strings.IndexByte("GYwQ", it.letter) >= 0, it.letter == 'u' && r.dialect == Legacy:
			err = Unsupported("parsing by the pattern letter " + string(it.letter))
		case it.isText():
			err = r.name(it)
		case it.isNumber() && r.dialect == Legacy:
			err = r.legacyNumber(it, items[i+1:])
		case it.isNumber():
			err = r.number(it, items[i+1:])
		case it.letter == 'f':
			err = r.fraction()
		case it.letter == 'V':
			err = r.region()
		case it.letter == 'z', it.letter == 'Z' && r.dialect == Legacy:
			err = r.zoneName(it)
		default:
			err = r.offset(r.offsetStyle(it))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) optional(items []item) error {
	before := *r
	before.Values = maps.Clone(r.Values)
	err := r.read(items)
	if errors.Is(err, ErrMismatch) {
		*r, err = before, nil
	}
	return err
}

func (r *reader) skip(text string, ignoresCase bool) bool {
	start := r.rest[:min(len(text), len(r.rest))]
	if start != text && (!ignoresCase || !strings.EqualFold(start, text)) {
		return false
	}
	r.rest = r.rest[len(text):]
	return true
}

func (r *reader) expect(text string) error {
	if !r.skip(text, r.ignoresCase) {
		return ErrMismatch
	}
	return nil
}

// skipBlanks does as SimpleDateFormat does before a number.
func (r *reader) skipBlanks(it item, following []item) error {
	rest := strings.TrimLeft(r.rest, " \t")
	if rest != r.rest && (!it.isNumber() || it.letter == 'y' || abuts(following)) {
		return Unsupported("parsing a date with extra blanks")
	}
	r.rest = rest
	return nil
}

func abuts(following []item) bool { return len(following) > 0 && following[0].isNumber() }

func (r *reader) set(letter byte, value int) error {
	switch letter {
	case 'u':
		letter = 'y'
	case 'L':
		letter = 'M'
	}
	if old, ok := r.Values[letter]; ok && old != value {
		return Unsupported("parsing a date that gives one field two values")
	}
	r.Values[letter] = value
	return nil
}

// name reads the longest that fits.
func (r *reader) name(it item) error {
	start, best, value := r.rest, r.rest, 0
	for _, isLong := range []bool{true, false} {
		for i, name := range r.names(it.letter, isLong) {
			if (r.dialect == Legacy || isLong == (it.count == 4)) && r.skip(name, r.dialect == Legacy || r.ignoresCase) && len(r.rest) < len(best) {
				best, value = r.rest, i+1
			}
			r.rest = start
		}
	}
	if r.rest = best; value > 0 {
		return r.set(it.letter, value)
	}
	if r.dialect == Legacy && !r.isAmerican() && it.letter != 'M' { // Java tries other forms too
		return Unsupported("parsing this name in the locale '" + r.locale + "'")
	}
	return ErrMismatch
}

func countDigits(text string) int { return len(text) - len(strings.TrimLeft(text, "0123456789")) }

// take reads a number of so many digits.
func (r *reader) take(letter byte, digits int, change func(int) int) error {
	if digits > 18 {
		return errLongNumber
	}
	r.hasLongNumber = r.hasLongNumber || digits > 9
	n, _ := strconv.Atoi(r.rest[:digits]) // no digits are 0
	r.rest = r.rest[digits:]
	if letter == 'S' && r.dialect != Legacy {
		for range 9 - digits {
			n *= 10
		}
	}
	if change != nil {
		n = change(n)
	}
	return r.set(letter, n)
}

// widths are the least and the most digits that DateTimeFormatter reads.
func (it item) widths() (least, most int) {
	switch {
	case it.letter == 'S':
		return it.count, it.count
	case it.letter == 'D' && it.count > 1:
		return it.count, 3
	case it.count == 2:
		return 2, 2
	}
	return it.count, 19
}

func (r *reader) number(it item, following []item) error {
	least, most := it.widths()
	isYear := it.letter == 'y' || it.letter == 'u'
	if len(r.rest) > 1 && most == 19 && (r.rest[0] == '-' || r.rest[0] == '+') {
		return Unsupported("parsing a date with a signed number")
	}
	digits, reserved := countDigits(r.rest), 0
	for ; abuts(following); following = following[1:] { // leave their digits to numbers of fixed width
		if width, widest := following[0].widths(); width == widest {
			reserved += width
		} else {
			break
		}
	}
	if digits < least {
		return ErrMismatch
	}
	switch digits = min(max(least, digits-reserved), most); {
	case isYear && least >= 4 && digits > least:
		return ErrMismatch
	case isYear && it.count == 2:
		return r.take('y', digits, func(n int) int { return 2000 + n })
	}
	return r.take(it.letter, digits, nil)
}

func (r *reader) legacyNumber(it item, following []item) error {
	text := r.rest
	if abuts(following) {
		if len(text) < it.count {
			return ErrMismatch
		}
		text = text[:it.count]
	}
	text, isNegative := strings.CutPrefix(text, "-")
	digits := countDigits(text)
	switch after := text[digits:]; {
	case digits == 0 && strings.HasPrefix(after, "NaN"), digits > 0 && isNegative && it.letter != 'M' && it.letter != 'd',
		digits > 0 && strings.HasPrefix(after, "E"), strings.IndexFunc(after, isOddNumeral) == 0:
		return Unsupported("parsing a date with this kind of number") // which DecimalFormat may read
	case digits == 0:
		return ErrMismatch
	case isNegative: // as when yyyyMMdd meets 2024-03-15
		r.rest = r.rest[1:]
		return r.take(it.letter, digits, func(n int) int { return -n })
	case it.letter == 'y' && it.count <= 2 && digits == 2:
		return r.take('c', digits, nil)
	}
	return r.take(it.letter, digits, nil)
}

func isOddNumeral(r rune) bool { return unicode.IsDigit(r) || r == '∞' }

func (r *reader) fraction() error {
	if !r.skip(".", false) {
		return nil
	}
	return r.take('S', min(countDigits(r.rest), 9), nil)
}

func (r *reader) region() error {
	id, _, _ := strings.Cut(r.rest, "]")
	if id, _, _ = strings.Cut(id, " "); Region(id) == nil {
		return Unsupported("parsing a zone that is not a region")
	}
	r.Zone, r.rest = id, r.rest[len(id):]
	return nil
}

// namedZones has the commonest names of zones. SimpleDateFormat reads one as an offset, and DateTimeFormatter as a region.
var namedZones = map[string]struct {
	hours  int
	region string
}{
	"CET": {1, "Europe/Paris"}, "CEST": {2, "Europe/Paris"}, "EET": {2, "Europe/Bucharest"}, "EEST": {3, "Europe/Bucharest"},
	"EST": {-5, "America/New_York"}, "EDT": {-4, "America/New_York"}, "CST": {-6, "America/Chicago"}, "CDT": {-5, "America/Chicago"},
	"MST": {-7, "America/Denver"}, "MDT": {-6, "America/Denver"}, "PST": {-8, "America/Los_Angeles"}, "PDT": {-7, "America/Los_Angeles"},
	"JST": {9, "Asia/Tokyo"},
}

func (r *reader) zoneName(it item) error {
	word, _, _ := strings.Cut(r.rest, " ")
	named, isNamed := namedZones[word]
	switch {
	case word == "UTC" || word == "GMT":
		if r.dialect != Legacy {
			return r.region()
		}
		fallthrough
	case r.dialect == Legacy && isNamed:
		r.Zone, r.rest = word, r.rest[len(word):]
		return r.set('X', named.hours*60*60)
	case isNamed && it.count < 4:
		r.Zone, r.rest = named.region, r.rest[len(word):]
		return nil
	case r.dialect == Legacy && strings.IndexAny(word, "+-") == 0:
		return r.offset(r.offsetStyle(it))
	}
	return Unsupported("parsing the name of a zone")
}

func (r *reader) offset(style offsetStyle) error {
	if style.zero != "" && r.skip(style.zero, r.ignoresCase) {
		return r.set('X', 0)
	}
	if style.zero == "" && style.least == 1 && strings.HasPrefix(r.rest, "+00") && countDigits(r.rest[1:]) > 2 {
		return Unsupported("parsing this offset by the pattern x")
	}
	if strings.IndexAny(r.rest, "+-") != 0 {
		return ErrMismatch
	}
	rest, seconds, parts := r.rest[1:], 0, 0
	for separator, weight := "", 3600; parts < style.most; separator, weight = style.separator, weight/60 {
		digits, ok := strings.CutPrefix(rest, separator)
		if !ok || countDigits(digits) < 2 {
			break
		}
		n := int(digits[0]-'0')*10 + int(digits[1]-'0')
		if seconds += n * weight; n > 59 || seconds > 18*3600 {
			return Unsupported("parsing an offset that is out of range")
		}
		rest, parts = digits[2:], parts+1
	}
	if parts < style.least {
		return ErrMismatch
	}
	if r.rest[0] == '-' {
		seconds = -seconds
	}
	r.rest = rest
	return r.set('X', seconds)
}
