package intl

import (
	"iter"
	"strings"
)

// The fields of a date, and the letters for them, are those of Unicode's TR 35.
const (
	weekdayField = iota
	eraField
	yearField
	monthField
	dayField
	hourField
	minuteField
	secondField
	fractionField
	zoneField
	halfDayField
	oddCycleField // set for h11 and h24, which may change a pattern but are no part of it
	fieldCount

	fieldLetters = "EGyMdhmsSzak"
)

// A width is how often a field's letter is repeated. For the zone it counts zoneStyles.
const (
	numericWidth = 1 + iota
	twoDigitWidth
	shortWidth
	longWidth
	narrowWidth
)

// fieldOf also knows L and c, which are a month and a weekday that stand alone.
func fieldOf(letter byte) int {
	switch letter {
	case 'L':
		return monthField
	case 'c':
		return weekdayField
	}
	return strings.IndexByte(fieldLetters, letter)
}

// A skeleton is the width of each field that is wanted, or 0.
type skeleton [fieldCount]uint8

func (s skeleton) MarshalText() (text []byte, _ error) {
	for field, width := range s {
		text = append(text, strings.Repeat(fieldLetters[field:field+1], int(width))...)
	}
	return text, nil
}

func (s *skeleton) UnmarshalText(text []byte) error {
	for _, letter := range text {
		s[fieldOf(letter)]++
	}
	return nil
}

// distance is negative between skeletons that have other fields, or a month of another kind.
func (s skeleton) distance(t skeleton) (sum int) {
	if s[monthField] >= shortWidth != (t[monthField] >= shortWidth) {
		return -1
	}
	for field := range s {
		if s[field] == 0 != (t[field] == 0) && field != oddCycleField {
			return -1
		}
		sum += int(max(s[field], t[field]) - min(s[field], t[field]))
	}
	return sum
}

// A pattern is text with fields in braces, such as "{MMM} {d}, {y}".
type pattern string

// pieces gives each stretch of text and the field after it, which is empty at the end.
func (p pattern) pieces() iter.Seq2[string, string] {
	return func(yield func(text, field string) bool) {
		for rest := string(p); rest != ""; {
			var text, field string
			text, rest, _ = strings.Cut(rest, "{")
			field, rest, _ = strings.Cut(rest, "}")
			if !yield(text, field) {
				return
			}
		}
	}
}

// A model is the pattern for one skeleton. It serves for similar ones too.
type model struct {
	Fields  skeleton `json:"for"`
	Pattern pattern  `json:"use"`
}

// adapt changes the widths that are wanted differently. Minutes and seconds keep theirs.
func (m model) adapt(want skeleton) pattern {
	if m.Fields == want {
		return m.Pattern
	}
	var adapted strings.Builder
	for text, letters := range m.Pattern.pieces() {
		if adapted.WriteString(text); letters == "" {
			break
		}
		field := fieldOf(letters[0])
		isOtherKind := field == monthField && len(letters) >= shortWidth != (want[field] >= shortWidth)
		if want[field] != m.Fields[field] && field != minuteField && field != secondField && !isOtherKind {
			letters = strings.Repeat(letters[:1], int(want[field]))
		}
		adapted.WriteString("{" + letters + "}")
	}
	return pattern(adapted.String())
}

type dateTable struct {
	HourCycle    string                `json:"hourCycle"`
	OffsetPrefix string                `json:"offsetPrefix"`
	OffsetMinus  string                `json:"offsetMinus"`
	Words        map[string][][]string `json:"words"`  // by letter, and by width from short
	Glue         map[string]string     `json:"glue"`   // of a day, {0}, and a time, {1}
	Styles       map[string]pattern    `json:"styles"` // by "dateStyle,timeStyle,hourCycle"
	Models       []model               `json:"models"`
}

// nearest is empty if no model has the same fields.
func (t *dateTable) nearest(want skeleton) pattern {
	best, least := model{Fields: want}, -1
	for _, m := range t.Models {
		if d := m.Fields.distance(want); d >= 0 && (least < 0 || d < least) {
			best, least = m, d
		}
	}
	return best.adapt(want)
}

// patternFor is empty for fields that do not go together, such as a year and a weekday.
func (t *dateTable) patternFor(want skeleton) pattern {
	if whole := t.nearest(want); whole != "" {
		return whole
	}
	day, clock := want, want
	clear(day[hourField:])
	clear(clock[:hourField])
	dayPattern, clockPattern := t.nearest(day), t.nearest(clock)
	if clock == (skeleton{zoneField: clock[zoneField]}) && clock[zoneField] != 0 {
		clockPattern = pattern("{" + strings.Repeat("z", int(clock[zoneField])) + "}")
	}
	if dayPattern == "" || clockPattern == "" {
		return ""
	}
	style := "short"
	switch {
	case want[monthField] == longWidth && want[weekdayField] != 0:
		style = "full"
	case want[monthField] == longWidth:
		style = "long"
	case want[monthField] == shortWidth:
		style = "medium"
	}
	return pattern(strings.Replace(strings.Replace(t.Glue[style], "{0}", string(dayPattern), 1), "{1}", string(clockPattern), 1))
}
