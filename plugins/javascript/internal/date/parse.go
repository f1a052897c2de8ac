package date

import (
	"strings"
	"time"

	"github.com/toolcrib/toolcrib/plugins/internal/timezone"
)

// Parse is Date.parse. Like V8 it reads the standard's format for as long as the
// text keeps to that, and the rest by the loose rules that browsers have always had.
// In a long text it asks now and then whether to give up.
func Parse(text string, local *time.Location, giveUp func() bool) (t int64, ok bool) {
	p := parser{scanner: scanner{rest: text}}
	p.next()
	if !p.standard() || !p.loose(giveUp) {
		return 0, false
	}
	midnight, isDate := p.midnight()
	sinceMidnight, isTime := p.sinceMidnight()
	if t = midnight + sinceMidnight; p.zone.sign == 0 {
		t = timezone.FromLocal(t, local)
	} else {
		t -= int64(p.zone.sign) * (int64(p.zone.hour)*60 + int64(p.zone.minute)) * minute
	}
	return t, isDate && isTime && max(t, -t) <= MaxTime
}

type parser struct {
	scanner
	date       numbers // up to three, in an order that is decided at the end
	clock      numbers // hour, minute, second and millisecond
	month      int     // from 1, if it was named
	halfDay    string  // "am", "pm" or neither
	isStandard bool
	sawNumber  bool
	zone       zone
}

type zone struct {
	sign         int // 0 for local time
	hour, minute int
	wantsMinute  bool
}

type numbers struct {
	values [4]int
	count  int
}

func (n *numbers) add(value, room int) bool {
	if n.count >= room {
		return false
	}
	n.values[n.count] = value
	n.count++
	return true
}

// standard reports false if the text cannot be a date at all.
func (p *parser) standard() bool {
	switch first := p.ahead; {
	case first.isSign() && scan(p.rest).hasDigits(6):
		p.next()
		year := first.sign() * p.next().value
		if year == 0 && first.text == "-" {
			return true // the standard has no year minus zero
		}
		p.date.add(year, 3)
	case first.hasDigits(4):
		p.date.add(p.next().value, 3)
	default:
		return true
	}
	p.sawNumber = true
	for _, most := range [...]int{12, 31} {
		if !p.skip("-") {
			break
		}
		n, ok := p.field(2, 1, most)
		if !ok {
			return true
		}
		p.date.add(n, 3)
	}
	if p.skip("T") || p.skip("t") {
		p.isStandard = true
		return p.standardClock() && p.standardZone() && p.ahead.kind == end
	}
	if p.ahead.kind == end { // a date alone is in UTC
		p.isStandard, p.zone.sign = true, 1
	}
	return true
}

func (p *parser) standardClock() bool {
	for _, most := range [...]int{24, 59, 59} {
		n, ok := p.field(2, 0, most)
		if p.clock.add(n, 4); !ok {
			return false
		}
		if p.clock.count < 3 && !p.skip(":") {
			return p.clock.count == 2
		}
	}
	return !p.skip(".") || p.milliseconds()
}

func (p *parser) milliseconds() bool {
	fraction := p.next()
	if fraction.kind != number {
		return false
	}
	n := leadingValue(fraction.text, 3)
	for range 3 - len(fraction.text) {
		n *= 10
	}
	p.clock.add(n, 4)
	p.clock.count = 4
	return true
}

func (p *parser) standardZone() (ok bool) {
	if p.ahead.isZ() {
		p.next()
		p.zone.sign = 1
		return true
	}
	if !p.ahead.isSign() {
		return true
	}
	p.zone.sign = p.next().sign()
	if n, ok := p.field(4, 0, 2359); ok {
		p.zone.hour, p.zone.minute = n/100, n%100
		return p.zone.minute < 60
	}
	if p.zone.hour, ok = p.field(2, 0, 23); !ok || !p.skip(":") {
		return false
	}
	p.zone.minute, ok = p.field(2, 0, 59)
	return ok
}

func (p *parser) loose(giveUp func() bool) bool {
	for count, ok := 1, true; ok && (count%(1<<15) != 0 || !giveUp()); count++ {
		switch t := p.next(); {
		case t.kind == end:
			return true
		case t.kind == number:
			p.sawNumber, ok = true, p.looseNumber(t.value)
		case t.kind == word:
			ok = p.looseWord(t.text)
		case t.isSign() && (p.zone == zone{sign: 1} || p.clock.count > 0):
			p.sawNumber, ok = true, p.looseZone(t.sign())
		case t.isSign() || t.text == ")":
			ok = !p.sawNumber
		}
	}
	return false
}

func (p *parser) looseNumber(n int) bool {
	fitsClock := (p.clock.count == 1 || p.clock.count == 2) && n < 60 || p.clock.count == 3 && n < 1000
	switch {
	case p.skip(":"):
		if p.skip(":") {
			return p.clock.add(n, 1) && p.clock.add(0, 2)
		}
		p.skip(".")
		return p.clock.add(n, 4)
	case p.skip(".") && fitsClock:
		return p.clock.add(n, 4) && p.milliseconds()
	case p.zone.wantsMinute && n < 60:
		p.zone.minute, p.zone.wantsMinute = n, false
		return true
	case fitsClock:
		p.clock.add(n, 4)
		p.clock.count = 4
		return p.ahead.kind == end || p.ahead.kind == space || p.ahead.isZ() || p.ahead.isSign()
	}
	p.skip("-")
	return p.date.add(n, 3)
}

// looseWord ignores unknown words, such as weekdays, but only before the first number.
func (p *parser) looseWord(text string) bool {
	lower := strings.ToLower(text[:min(len(text), 4)])
	if (lower == "am" || lower == "pm") && p.clock.count > 0 {
		p.halfDay = lower
		return true
	}
	for month := time.January; month <= time.December && len(lower) >= 3; month++ {
		if strings.EqualFold(month.String()[:3], lower[:3]) {
			p.month = int(month)
			p.skip("-")
			return true
		}
	}
	if hours, ok := hoursBehind(lower); ok && p.sawNumber {
		if p.zone = (zone{sign: -1, hour: hours}); hours == 0 {
			p.zone.sign = 1
		}
		return true
	}
	return !p.sawNumber && p.ahead.kind != number
}

func hoursBehind(zoneName string) (int, bool) {
	switch zoneName {
	case "z", "ut", "utc", "gmt":
		return 0, true
	case "edt":
		return 4, true
	case "est", "cdt":
		return 5, true
	case "cst", "mdt":
		return 6, true
	case "mst", "pdt":
		return 7, true
	case "pst":
		return 8, true
	}
	return 0, false
}

func (p *parser) looseZone(sign int) bool {
	var digits token
	if p.ahead.kind == number {
		digits = p.next()
	}
	p.zone = zone{sign: sign, hour: digits.value, wantsMinute: p.ahead.text == ":"}
	if !p.zone.wantsMinute && len(digits.text) > 2 {
		p.zone.hour, p.zone.minute = digits.value/100, digits.value%100
	}
	return p.zone.wantsMinute || digits.kind == number && len(digits.text) <= 4
}

func (p *parser) midnight() (t int64, ok bool) {
	if p.date.count == 0 {
		return 0, false
	}
	for p.date.add(1, 3) {
	}
	n := p.date.values
	var year, month, day int
	switch yearIsFirst := p.isStandard || n[0] < 1 || n[0] > 31; {
	case p.month == 0 && yearIsFirst:
		year, month, day = n[0], n[1], n[2]
	case p.month == 0:
		month, day, year = n[0], n[1], n[2]
	case yearIsFirst:
		year, month, day = n[0], p.month, n[1]
	default:
		day, month, year = n[0], p.month, n[1]
	}
	if !p.isStandard && year >= 0 && year < 100 {
		year = 1950 + (year+50)%100
	}
	ok = month >= 1 && month <= 12 && day >= 1 && day <= 31 && year < 1e6
	return time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC).UnixMilli(), ok
}

func (p *parser) sinceMidnight() (t int64, ok bool) {
	n := p.clock.values
	if p.halfDay != "" {
		if n[0] > 12 {
			return 0, false
		}
		if n[0] %= 12; p.halfDay == "pm" {
			n[0] += 12
		}
	}
	ok = n[0] < 24 && n[1] < 60 && n[2] < 60 && n[3] < 1000 || n == [4]int{24}
	return ((int64(n[0])*60+int64(n[1]))*60+int64(n[2]))*1000 + int64(n[3]), ok
}
