package vm

import (
	"math"

	"github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"
)

// A time counts milliseconds since 1970. Its fields go from the year to the millisecond.
const (
	yearField = iota
	monthField
	dayField
	hourField
	fieldCount   = 7
	weekdayField = 7
)

type timeFields [fieldCount]float64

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

func (f *timeFields) time() float64 {
	year, month := f[yearField], f[monthField]
	if !(math.Abs(year) <= 1e6 && math.Abs(month) <= 1e7) {
		return math.NaN()
	}
	months := linear.Int64(year)*12 + linear.Int64(month) - 2
	era := floorDivide(months, 400*12)
	ofEra := uint32(months - era*400*12)
	years := ofEra / 12
	first := era*daysInEra + int64(years*365+years/4-years/100+(153*(ofEra%12)+2)/5) - daysTo1970
	days := float64(first) + math.Trunc(f[dayField]) - 1
	clock := float64(math.Trunc(f[3])*msInHour) + float64(math.Trunc(f[4])*msInMinute)
	clock = clock + float64(math.Trunc(f[5])*1000) + math.Trunc(f[6])
	return float64(days*msInDay) + clock
}

//gowasm:noinline
func calendarField(time int64, i uint32) int32 {
	days := floorDivide(time, msInDay)
	switch clock := int32(time - days*msInDay); i {
	case weekdayField:
		return int32((days%7 + 11) % 7)
	case hourField:
		return clock / msInHour
	case hourField + 1:
		return clock / msInMinute % 60
	case hourField + 2:
		return clock / 1000 % 60
	case fieldCount - 1:
		return clock % 1000
	}
	era := floorDivide(days+daysTo1970, daysInEra)
	ofEra := uint32(days + daysTo1970 - era*daysInEra)
	years := (ofEra - ofEra/1460 + ofEra/36524 - ofEra/(daysInEra-1)) / 365
	ofYear := ofEra - years*365 - years/4 + years/100
	months := (5*ofYear + 2) / 153
	switch i {
	case yearField:
		return int32(era*400) + int32(years+months/10)
	case monthField:
		return int32((months + 2) % 12)
	}
	return int32(ofYear - (153*months+2)/5 + 1)
}

// addISOTime is for a builder that is never wide.
func (b *builder) addISOTime(time Value) {
	b.reserve(uint32(len(isoWidths)) * 4)
	for i := range uint32(fieldCount) {
		n, width := calendarField(linear.Int64(time.number()), i), uint32(isoWidths[i])
		switch {
		case i == monthField:
			n++
		case n < 0:
			b.addByte('-')
			n, width = -n, 6
		case n > 9999:
			b.addByte('+')
			width = 6
		}
		b.at += width
		for at, rest := b.at, uint32(n); width > 0; width-- {
			tens := rest * 0xCCCD >> 19 // dividing is slow
			if rest > 0xFFFF {
				tens = rest / 10
			}
			at--
			*linear.At[byte](at), rest = '0'+byte(rest-tens*10), tens
		}
		b.addByte(isoSeparators[i])
	}
}

const isoWidths, isoSeparators = "\x04\x02\x02\x02\x02\x02\x03", "--T::.Z"

// readISOTime reads the commonest texts: a day alone, or with a clock and any zone.
// It gives NaN for all others.
func readISOTime(s String) (time float64, isLocal bool) {
	const most = "\x00\x0c\x1f\x17\x3b\x3b\x00" // where there is a bound
	if s.isWide() {
		return math.NaN(), false
	}
	var f timeFields
	at, end, count := s.data(), s.data()+s.length(), 0
	for ; count == 0 || count < fieldCount && at < end && byteAt(at) == isoSeparators[count-1]; count++ {
		if count > 0 {
			at++
		}
		n := readDigits(at, end, uint32(isoWidths[count]))
		if n == notFound || most[count] != 0 && n > uint32(most[count]) || n == 0 && (count == monthField || count == dayField) {
			return math.NaN(), false
		}
		f[count], at = float64(n), at+uint32(isoWidths[count])
	}
	for count == fieldCount && readDigits(at, end, 1) != notFound {
		at++
	}
	f[monthField]--
	switch hours, minutes := readDigits(at+1, end, 2), readDigits(at+4, end, 2); {
	case count <= hourField+1:
		if count == hourField && at == end {
			return f.time(), false
		}
	case at == end || at == end-1 && byteAt(at) == 'Z':
		return f.time(), at == end
	case at+uint32(len("+00:00")) == end && hours < 24 && byteAt(at+3) == ':' && minutes < 60 && (byteAt(at) == '+' || byteAt(at) == '-'):
		const between = ',' // the two signs
		return f.time() + float64((int32(byteAt(at))-between)*int32(hours*60+minutes)*msInMinute), false
	}
	return math.NaN(), false
}

// readDigits gives notFound unless there are so many.
func readDigits(at, end, count uint32) (n uint32) {
	if at+count > end {
		return notFound
	}
	for stop := at + count; at < stop; at++ {
		digit := uint32(byteAt(at)) - '0'
		if n = n*10 + digit; digit > 9 {
			return notFound
		}
	}
	return n
}
