package datetext

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// A Moment is what there is to write.
type Moment struct {
	Local   time.Time // as if in UTC
	Offset  int       // in seconds
	Zone    string
	Letters string // of the fields that it has
}

// Missing is the letter of a field that a moment lacks.
type Missing byte

func (e Missing) Error() string { return string(rune(e)) }

// Format fails with Missing or Unsupported.
func (p Pattern) Format(m Moment) (string, error) {
	text, err := p.write(make([]byte, 0, 40), p.items, m)
	return string(text), err
}

func (p Pattern) write(text []byte, items []item, m Moment) ([]byte, error) {
	for _, it := range items {
		switch {
		case it.letter == 0:
			text = append(text, it.text...)
		case it.letter == '[':
			longer, err := p.write(text, it.section, m)
			if err == nil {
				text = longer
			} else if _, isMissing := err.(Missing); !isMissing { //nolint:errorlint // it is never wrapped
				return nil, err
			}
		case strings.IndexByte(m.Letters, it.letter) < 0:
			return nil, Missing(it.letter)
		case it.letter == 'z':
			short, err := abbreviation(m.Zone, m.Local.Unix()-int64(m.Offset))
			if err != nil {
				return nil, err
			}
			text = append(text, short...)
		default:
			text = append(text, p.field(it, m)...)
		}
	}
	return text, nil
}

func (p Pattern) field(it item, m Moment) string {
	switch {
	case it.isText():
		return p.names(it.letter, it.count >= 4)[value(it.letter, m.Local)-1]
	case it.letter == 'V':
		return m.Zone
	case it.letter == 'f':
		return strings.TrimSuffix(strings.TrimRight("."+padded(m.Local.Nanosecond(), 9), "0"), ".")
	case !it.isNumber():
		return p.offsetStyle(it).text(m.Offset)
	case it.letter == 'S' && p.dialect == Legacy:
		return padded(m.Local.Nanosecond()/1e6, it.count)
	case it.letter == 'S':
		return padded(m.Local.Nanosecond(), 9)[:it.count]
	case it.letter == 'u' && p.dialect == Legacy:
		return padded(value('E', m.Local), it.count)
	case it.count == 2 && strings.IndexByte("yuY", it.letter) >= 0:
		return padded(value(it.letter, m.Local)%100, 2)
	}
	return padded(value(it.letter, m.Local), it.count)
}

func padded(n, width int) string {
	digits := strconv.Itoa(n)
	return strings.Repeat("0", max(width-len(digits), 0)) + digits
}

func value(letter byte, t time.Time) int {
	switch letter {
	case 'y', 'u':
		return t.Year()
	case 'Y': // an American week counts where its Saturday does
		return t.AddDate(0, 0, int(time.Saturday-t.Weekday())).Year()
	case 'w':
		return (t.AddDate(0, 0, int(time.Saturday-t.Weekday())).YearDay() + 6) / 7
	case 'Q':
		return (int(t.Month()) + 2) / 3
	case 'M', 'L':
		return int(t.Month())
	case 'd':
		return t.Day()
	case 'D':
		return t.YearDay()
	case 'E':
		return (int(t.Weekday())+6)%7 + 1
	case 'a':
		return t.Hour()/12 + 1
	case 'H':
		return t.Hour()
	case 'k':
		return (t.Hour()+23)%24 + 1
	case 'K':
		return t.Hour() % 12
	case 'h':
		return (t.Hour()+11)%12 + 1
	case 'm':
		return t.Minute()
	case 's':
		return t.Second()
	}
	return 1 // the era
}

type offsetStyle struct {
	zero, separator string
	least, most     int // of hours, minutes and seconds
}

func (p Pattern) offsetStyle(it item) offsetStyle {
	switch {
	case it.letter == 'o':
		return offsetStyle{"Z", ":", 1, 3}
	case it.letter == 'R':
		return offsetStyle{"GMT", "", 2, 2}
	case it.letter == 'Z' && it.count == 5 && p.dialect != Legacy:
		return offsetStyle{"Z", ":", 2, 3}
	case it.letter == 'Z' || it.letter == 'z':
		return offsetStyle{"", "", 2, 2}
	}
	style := offsetStyle{"", "", min(it.count, 2), 2}
	if it.letter == 'X' {
		style.zero = "Z"
	}
	if it.count == 3 {
		style.separator = ":"
	}
	if it.count == 1 && p.dialect == Legacy {
		style.most = 1
	}
	return style
}

func (s offsetStyle) text(offset int) string {
	if offset == 0 && s.zero != "" {
		return s.zero
	}
	sign := '+'
	if offset < 0 {
		sign, offset = '-', -offset
	}
	text := fmt.Sprintf("%c%02d", sign, offset/3600)
	if s.most > 1 && (s.least > 1 || s.most > 2 || offset/60%60 != 0) {
		text += s.separator + padded(offset/60%60, 2)
	}
	if s.most > 2 && offset%60 != 0 {
		text += s.separator + padded(offset%60, 2)
	}
	return text
}
