package vm

// A promise's one field is the library's record of it.

func installPromises() {
	h := homeOf("intrinsics")
	h.method("promise", 2, newPromise)
	h.method("promiseRecord", 1, promiseRecord)
}

// newPromise is $promise(prototype, blank). It gives a copy of the blank record,
// whose first property is a new promise.
func newPromise(c call) Value {
	blank := c.arg(1).object()
	count := blank.shape().count()
	record := placeOrdinary(allocate(objectSize(count)), blank.shape(), count)
	promise := newExotic(kindPromise, rootShape(c.arg(0).object()), 1)
	copyRegisters(record.at().slots.address(0), blank.at().slots.address(0), count)
	record.at().slots.set(0, promise.value())
	promise.setField(0, record.value())
	return record.value()
}

// promiseRecord is $promiseRecord(value), which is undefined for anything but a promise.
func promiseRecord(c call) Value {
	if v := c.arg(0); v.is(kindPromise) {
		return v.object().field(0)
	}
	return undefined
}
