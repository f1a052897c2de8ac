package vm

import (
	"math"

	"github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"
)

// A date's one field is its time value. The calendar is here, and the rest of Date
// is in the library.

func installDate() {
	h := homeOf("intrinsics")
	h.method("newDate", 2, newDate)
	h.method("timeOf", 1, timeOf)
	h.method("setTime", 2, setTime)
	h.method("makeTime", 7, makeTime)
	h.method("timeField", 2, timeField)
	h.method("isoText", 1, isoText)
}

// newDate is $newDate(time, prototype).
func newDate(c call) Value {
	date := newExotic(kindDate, rootShape(c.arg(1).object()), 1)
	date.setField(0, c.arg(0))
	return date.value()
}

// timeOf is $timeOf(value), which throws for what is not a date.
func timeOf(c call) Value {
	if v := c.arg(0); v.is(kindDate) {
		return v.object().field(0)
	}
	return throwType("this is not a Date object.")
}

// setTime is $setTime(date, time), which gives the time back.
func setTime(c call) Value {
	c.arg(0).object().setField(0, c.arg(1))
	return c.arg(1)
}

// The calendar is simplest in years that start in March, and eras of 400 of them.
const (
	daysInEra  = 146097
	daysTo1970 = 719468
	msInDay    = 24 * msInHour
	msInHour   = 60 * msInMinute
	msInMinute = 60 * 1000
)

func floorDivide(n, d int64) int64 {
	if n < 0 {
		n -= d - 1
	}
	return n / d
}

// makeTime is $makeTime(year, month, day, hour, minute, second, millisecond), for numbers.
func makeTime(c call) Value {
	year, month := c.number(0), c.number(1)
	if !(math.Abs(year) < 1e6 && math.Abs(month) < 1e7) {
		return nan
	}
	months := linear.Int64(year)*12 + linear.Int64(month) - 2
	era := floorDivide(months, 400*12)
	ofEra := uint32(months - era*400*12)
	years := ofEra / 12
	first := era*daysInEra + int64(years*365+years/4-years/100+(153*(ofEra%12)+2)/5) - daysTo1970
	days := float64(first) + math.Trunc(c.number(2)) - 1
	clock := float64(math.Trunc(c.number(3))*msInHour) + float64(math.Trunc(c.number(4))*msInMinute)
	clock = clock + float64(math.Trunc(c.number(5))*1000) + math.Trunc(c.number(6))
	return numberValue(float64(days*msInDay) + clock)
}

// timeField is $timeField(time, i), which gives what would be argument i of $makeTime.
func timeField(c call) Value {
	if c.arg(0).isNaN() {
		return nan
	}
	return intValue(calendarField(linear.Int64(c.number(0)), uint32(c.arg(1))))
}

func calendarField(time int64, i uint32) int32 {
	days := floorDivide(time, msInDay)
	switch clock := int32(time - days*msInDay); i {
	case 3:
		return clock / msInHour
	case 4:
		return clock / msInMinute % 60
	case 5:
		return clock / 1000 % 60
	case 6:
		return clock % 1000
	}
	era := floorDivide(days+daysTo1970, daysInEra)
	ofEra := uint32(days + daysTo1970 - era*daysInEra)
	years := (ofEra - ofEra/1460 + ofEra/36524 - ofEra/(daysInEra-1)) / 365
	ofYear := ofEra - years*365 - years/4 + years/100
	months := (5*ofYear + 2) / 153
	switch i {
	case 0:
		return int32(era*400) + int32(years+months/10)
	case 1:
		return int32((months + 2) % 12)
	}
	return int32(ofYear - (153*months+2)/5 + 1)
}

// isoText is $isoText(time), for a valid one.
func isoText(c call) Value {
	var b builder
	b.addISOTime(c.arg(0))
	return b.finish()
}

// addISOTime is for a builder that is never wide.
func (b *builder) addISOTime(time Value) {
	const widths, separators = "\x04\x02\x02\x02\x02\x02\x03", "--T::.Z"
	for i := range uint32(len(widths)) {
		n, width := calendarField(linear.Int64(time.number()), i), uint32(widths[i])
		switch {
		case i == 1:
			n++
		case n < 0:
			b.addByte('-')
			n, width = -n, 6
		case n > 9999:
			b.addByte('+')
			width = 6
		}
		for pad := decimalLength(false, uint64(n), 0); pad < width; pad++ {
			b.addByte('0')
		}
		b.addDecimal(false, uint64(n), 0)
		b.addByte(separators[i])
	}
}

// isPlainDate holds for a valid date whose toJSON is sure to give its ISO text.
func (o Object) isPlainDate() bool {
	if o.kind() != kindDate || vm.patched || o.shape().count() != 0 || o.prototype() == 0 || o.field(0).isNaN() {
		return false
	}
	_, a := o.prototype().own(realm().toJSON)
	return a&watched != 0
}
