package vm

// A date's one field is its time value. The rest of Date is in the library.

func installDate() {
	h := homeOf("intrinsics")
	h.method("newDate", 2, newDate)
	h.method("timeOf", 1, timeOf)
	h.method("setTime", 2, setTime)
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
