package vm

// A promise's one field is the library's record of it.

func installPromises() {
	h := homeOf("intrinsics")
	h.method("promise", 2, newPromise)
	h.method("promiseRecord", 1, promiseRecord)
}

// newPromise is $promise(prototype, record).
func newPromise(c call) Value {
	promise := newExotic(kindPromise, rootShape(c.arg(0).object()), 1)
	promise.setField(0, c.arg(1))
	return promise.value()
}

// promiseRecord is $promiseRecord(value), which is undefined for anything but a promise.
func promiseRecord(c call) Value {
	if v := c.arg(0); v.is(kindPromise) {
		return v.object().field(0)
	}
	return undefined
}
