package vm

// The natives that tie the library to the machine and the host.

func installRuntime() {
	h := homeOf("intrinsics")
	h.method("host", 1, callHost)
	h.method("unit", 1, func(c call) Value { return unitFunction(uint32(c.arg(0))).value() })
	h.method("deepen", 1, func(c call) Value { depthLeft += uint32(c.arg(0)); return undefined })
	h.method("redo", 2, redo)
	h.method("resume", 3, resumeCoroutine)
	h.method("suspended", 1, isSuspended)
	h.method("symbol", 1, func(c call) Value { return symbolFor(c.arg(0), 0) })
	h.method("registeredSymbol", 1, func(c call) Value { return symbolFor(c.arg(0), registered) })
	h.method("privateName", 1, func(c call) Value { return symbolFor(c.arg(0), privateName) })
	h.method("description", 1, symbolDescription)
	h.method("error", 1, func(c call) Value { return newError(c.arg(0).object()).value() })
	h.method("thrownAt", 1, thrownAt)
	h.method("describe", 1, describe)
	h.method("append", 2, appendElement)
}

func symbolFor(description Value, flags uint8) Value {
	if !description.isString() {
		description = 0
	}
	return newSymbol(description.string(), flags).value()
}

func symbolDescription(c call) Value {
	if description := Key(c.arg(0)).description(); description != 0 {
		return description.value()
	}
	return undefined
}

// thrownAt is $thrownAt(value), the trace of a value that is not an Error.
func thrownAt(c call) Value {
	if c.arg(0) != held().lastThrown || !held().thrownAt.isObject() {
		return undefined
	}
	return held().thrownAt
}

// describe is $describe(value), which shows any value for a message.
func describe(c call) Value {
	var b builder
	b.addDescription(c.arg(0))
	return b.finish()
}

// appendElement is $append(array, value), for the library's own dense arrays. No
// setter on a prototype sees it.
func appendElement(c call) Value {
	c.arg(0).array().push(c.arg(1))
	return undefined
}
