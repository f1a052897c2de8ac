package vm

import (
	"math"

	"github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"
)

// Numbers to and from decimal text. The short numerals that most data has are done
// here, exactly; the host does the rest.

// maxNumberText is the length of the longest text that a number is written as.
const maxNumberText = 25

func numberString(v Value) String {
	if v <= 9 {
		return character('0' + uint32(v))
	}
	if v <= maxIndexKey {
		return decimalString(false, uint64(v), 0)
	}
	var b builder
	b.addNumber(v)
	return b.finish().string()
}

func (b *builder) addNumber(v Value) {
	f := v.number()
	magnitude := math.Abs(f)
	if isSafeInteger(f) {
		b.addDecimal(f < 0, uint64(linear.Int64(magnitude)), 0)
		return
	}
	// No two numerals of up to 15 digits are the same double, so one that gives
	// this double back is the shortest.
	if magnitude >= 1e-6 && magnitude < 1e9 {
		if scaled := math.RoundToEven(magnitude * 1e6); scaled/1e6 == magnitude {
			digits, places := uint64(linear.Int64(scaled)), uint32(6)
			for uint32(digits)&1 == 0 && digits%10 == 0 {
				digits, places = digits/10, places-1
			}
			b.addDecimal(f < 0, digits, places)
			return
		}
	}
	if digits, places := shortestDecimal(magnitude); digits != 0 {
		b.addDecimal(f < 0, digits, places)
		return
	}
	b.reserve(maxNumberText << b.shift)
	start := heapTop
	b.add(service("numberText", 1, v, undefined, undefined).string())
	discardFrom(start)
}

// shortestDecimal gives the digits of a fraction of moderate size, and how many are after
// the point. It gives 0 for any other number, and where it cannot be quite sure.
func shortestDecimal(f float64) (digits uint64, places uint32) {
	bits := math.Float64bits(f)
	if !(f >= 1e-5 && f < 1e15) || bits<<12 == 0 { // a power of two has a nearer neighbour below
		return 0, 0
	}
	for places = 2; f*powersOfTen[places] < 1e16; {
		places++
	}
	// With 17 digits before the point, f is exactly whole + rest. What is within reach of it reads back as f.
	scale := powersOfTen[places]
	whole, rest := uint64(linear.Int64(float64(f*scale))), productError(f, scale)
	reach := float64(powerOfTwo(int64(bits>>52)-1023-53) * scale)
	for unit := uint64(100); unit > 0; unit /= 10 {
		size, below := float64(int64(unit)), whole/unit
		beyond := float64(int64(whole-below*unit)) + rest
		steps := math.RoundToEven(beyond / size)
		distance := math.Abs(float64(steps*size) - beyond)
		if math.Abs(distance-reach) < 1e-6 || math.Abs(distance-float64(size/2)) < 1e-6 {
			break
		}
		if distance < reach {
			for digits = (below + uint64(linear.Int64(steps))) * unit; digits%10 == 0 && places > 0; places-- {
				digits /= 10
			}
			return digits, places
		}
	}
	return 0, 0
}

// addDecimal writes digits with the given number of them after a point.
func (b *builder) addDecimal(negative bool, digits uint64, places uint32) {
	if b.shift != 0 {
		b.add(decimalString(negative, digits, places))
		return
	}
	length := decimalLength(negative, digits, places)
	b.reserve(length)
	writeDecimal(b.at, b.at+length, digits, places)
	b.at += length
}

func decimalString(negative bool, digits uint64, places uint32) String {
	length := decimalLength(negative, digits, places)
	cell := allocate(stringCellSize + align(length))
	writeDecimal(cell+stringCellSize, cell+stringCellSize+length, digits, places)
	return placeString(cell, length, 0)
}

//gowasm:inline
func decimalLength(negative bool, digits uint64, places uint32) uint32 {
	length := uint32(1)
	for bound := uint64(10); digits >= bound && length < 20; bound *= 10 {
		length++
	}
	if places != 0 {
		length = max(length, places+1) + 1
	}
	if negative {
		length++
	}
	return length
}

// writeDecimal fills a range from its end. Room to spare is for a minus.
func writeDecimal(start, at uint32, digits uint64, places uint32) {
	*linear.At[byte](start) = '-'
	for n := uint32(0); digits != 0 || n <= places; n++ {
		if n == places && n != 0 {
			at--
			*linear.At[byte](at) = '.'
		}
		tens := digits * 0xCCCCCCCD >> 35 // dividing is slow, and this is exact for 32 bits
		if digits>>32 != 0 {
			tens = digits / 10
		}
		at--
		*linear.At[byte](at), digits = '0'+byte(digits-tens*10), tens
	}
}

var powersOfTen = [...]float64{
	1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
	1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
}

// maxExactDigits is how many digits always fit a double exactly.
const maxExactDigits = 15

// maxScannedDigits is how many always fit an int64.
const maxScannedDigits = 18

// leadingZeros counts those of a numeral, on either side of its point.
func leadingZeros(at, end uint32) (count uint32) {
	for ; at < end && byteAt(at) <= '0'; at++ {
		if byteAt(at) == '0' {
			count++
		}
	}
	return count
}

// scanDecimal reads an optional minus, digits and an optional fraction from the
// bytes between two addresses, and returns where it stopped. The number is absent
// if it has no digits, or too many to be worked out exactly.
func scanDecimal(at, end uint32) (Value, uint32) {
	negative := at < end && byteAt(at) == '-'
	if negative {
		at++
	}
	var digits uint64
	start, point := at, uint32(0)
	for ; at < end; at++ {
		c := uint32(byteAt(at))
		if c-'0' <= 9 {
			digits = digits*10 + uint64(c-'0')
		} else if c == '.' && point == 0 {
			point = at + 1
		} else {
			break
		}
	}
	count := at - start
	if point == 0 && count-1 < 9 && !negative {
		return Value(digits), at
	}
	if point != 0 {
		count--
	} else {
		point = at
	}
	places := at - point
	if count-1 >= maxExactDigits && (count == 0 || places-1 >= uint32(len(powersOfTen)-1) || count > maxScannedDigits+leadingZeros(start, at)) {
		return absent, at
	}
	f := float64(int64(digits)) / powersOfTen[places]
	if digits > maxSafeInteger { // so they were rounded, and the quotient needs what they lost
		scale := powersOfTen[places]
		lost := (float64(int64(digits)-linear.Int64(float64(f*scale))) - productError(f, scale)) / scale
		if f+float64(lost*(1-1e-9)) != f+float64(lost*(1+1e-9)) {
			return absent, at
		}
		f += lost
	}
	if negative {
		f = -f
	}
	return narrowed(f), at
}

func stringToNumber(s String) Value {
	if s.length() == 0 {
		return 0
	}
	if !s.isWide() {
		end := s.data() + s.length()
		if v, stop := scanDecimal(s.data(), end); v != absent && stop == end {
			return v
		}
	}
	if trimmed := trim(s, true, true).string(); trimmed.length() < s.length() {
		return stringToNumber(trimmed)
	}
	if !hasNumeralForm(s) {
		return nan
	}
	return service("parseNumber", 1, s.value(), undefined, undefined)
}

// hasNumeralForm spares the host most texts that are no numeral of any radix.
func hasNumeralForm(s String) bool {
	for i := range s.length() {
		switch unit := s.unit(i); {
		case unit-'0' <= 9 || unit == '.':
		case unit == '+' || unit == '-':
			if i > 0 && s.unit(i-1)|0x20 != 'e' {
				return false
			}
		case unit == 'I':
			return i <= 1 && s.length() == i+uint32(len("Infinity"))
		case i == 0 || unit|0x20-'a' > 5 && (i > 1 || unit|0x20 != 'o' && unit|0x20 != 'x'):
			return false
		}
	}
	return true
}
