package vm

import (
	"math"

	"github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"
)

// A date's one field is its time value. A local time counts on the clocks of the call's zone.

// The variant of a getter or a setter is a field, with this flag for the local zone's.
const localVariant = 8

func installDate() {
	h := homeOf("intrinsics")
	h.method("newDate", 2, newDate)
	h.method("timeOf", 1, func(c call) Value { return timeOf(c.arg(0)) })
	h.method("getTime", 0, func(c call) Value { return timeOf(c.this()) })
	h.method("getDateField", 0, getDateField)
	h.method("setDateFields", 0, setDateFields)
	h.method("updateDate", 3, func(c call) Value {
		return updateDate(c.arg(0).object(), c.arg(1), uint32(c.arg(2)), c.address(3), c.count-3)
	})
	h.method("setTime", 2, func(c call) Value { return setTime(c.arg(0).object(), c.number(1)) })
	h.method("utcTime", 7, func(c call) Value { return clipTime(c.timeOfFields(0, c.count)) })
	h.method("localTime", 8, func(c call) Value { return clipTime(fromLocal(c.timeOfFields(1, uint32(c.arg(0))))) })
	h.method("parseTime", 1, parseTime)
	h.method("isoText", 0, isoText)
}

//gowasm:noinline
func clipTime(time float64) Value {
	if !(math.Abs(time) <= 8.64e15) {
		return nan
	}
	return wideValue(linear.Int64(time))
}

// newDate is $newDate(time, prototype).
func newDate(c call) Value {
	date := newExotic(kindDate, rootShape(c.arg(1).object()), 1)
	setTime(date, c.number(0))
	return date.value()
}

//gowasm:noinline
func timeOf(v Value) Value {
	if v.is(kindDate) {
		return v.object().field(0)
	}
	return throwType("this is not a Date object.")
}

func setTime(date Object, time float64) Value {
	date.setField(0, clipTime(time))
	return date.field(0)
}

func toLocal(time float64) float64   { return inZone("toLocalTime", time) }
func fromLocal(time float64) float64 { return inZone("fromLocalTime", time) }

//gowasm:noinline
func inZone(conversion string, time float64) float64 {
	if vm.isZoneUTC == 0 {
		vm.isZoneUTC = service("isZoneUTC", 0, undefined, undefined, undefined)
	}
	if vm.isZoneUTC == trueValue {
		return time
	}
	return service(conversion, 1, numberValue(time), undefined, undefined).number()
}

func getDateField(c call) Value {
	v := timeOf(c.this())
	if v == thrown || v.isNaN() {
		return v
	}
	time := v.number()
	if c.variant()&localVariant != 0 {
		time = toLocal(time)
	}
	return intValue(calendarField(linear.Int64(time), c.variant()&^localVariant))
}

// setDateFields leaves conversions to the library, as they must follow the reading of the time.
func setDateFields(c call) Value {
	time, first := timeOf(c.this()), c.variant()&^localVariant
	if time == thrown {
		return time
	}
	count := min(c.count, fieldCount-first)
	if first < hourField {
		count = min(c.count, hourField-first)
	}
	if count == 0 {
		return setTime(c.this().object(), math.NaN())
	}
	for i := range count {
		if !c.arg(i).isNumber() {
			return callLibrary("convertDateFields", 3, c.this(), Value(c.variant()), arrayOf(c.address(0), count).value())
		}
	}
	return updateDate(c.this().object(), time, c.variant(), c.address(0), count)
}

// updateDate sets a date to a time with some fields replaced by the count numbers at an address.
//
//gowasm:noinline
func updateDate(date Object, old Value, variant, values, count uint32) Value {
	time, first, isLocal := old.number(), variant&^localVariant, variant&localVariant != 0
	switch {
	case old.isNaN() && first != yearField:
		return old
	case old.isNaN():
		time = 0
	case isLocal:
		time = toLocal(time)
	}
	var f timeFields
	for i := range uint32(fieldCount) {
		if i-first < count {
			f[i] = load(values + (i-first)*valueSize).number()
		} else {
			f[i] = float64(calendarField(linear.Int64(time), i))
		}
	}
	if time = f.time(); isLocal {
		time = fromLocal(time)
	}
	return setTime(date, time)
}

// timeOfFields reads what Date and Date.UTC take, from the given argument on.
//
//gowasm:noinline
func (c call) timeOfFields(first, count uint32) float64 {
	f := timeFields{dayField: 1}
	for i := range min(max(count, 1), fieldCount) {
		f[i] = c.number(first + i)
	}
	if year := f[yearField]; year > -1 && year < 100 {
		f[yearField] = 1900 + math.Trunc(year)
	}
	return f.time()
}

func parseTime(c call) Value {
	s := c.string(0)
	time, isLocal := readISOTime(s)
	switch {
	case time != time:
		return service("parseDate", 1, s.value(), undefined, undefined)
	case isLocal:
		time = fromLocal(time)
	}
	return clipTime(time)
}

func isoText(c call) Value {
	time := timeOf(c.this())
	switch {
	case time == thrown:
		return time
	case time.isNaN():
		return throwRange("Invalid time value")
	}
	var b builder
	b.addISOTime(time)
	return b.finish()
}

// isPlainDate holds for a valid date that is sure to convert as the built-in methods have it.
//
//gowasm:noinline
func (o Object) isPlainDate() bool {
	if o.kind() != kindDate || vm.patched || o.shape().count() != 0 || o.prototype() == 0 || o.field(0).isNaN() {
		return false
	}
	return o.prototype().hasWatched(realm().toJSON)
}

// dateAsNumber gives the time of a plain date, and any other value as it is.
func dateAsNumber(v Value) Value {
	if !isGroovy && v.isObject() && v.object().isPlainDate() {
		return v.object().field(0)
	}
	return v
}
