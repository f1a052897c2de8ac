package vm

// An iterator's second register says what its first holds. With an integer it is
// an array, and that is the next index.
const (
	arrayEnded     Value = 1<<32 - 1
	scriptIterator       = undefined // the library's record of an iterator object
)

// isPlainArray holds for an array that is sure to iterate the built-in way.
//
//gowasm:inline
func isPlainArray(v Value) bool {
	return v.isObject() && (v.object().shape() == realm().arrayShape || v.object().shape() == realm().matchShape) &&
		v.object().kind() == kindArray && !vm.patched
}

func iterate(in *instruction) Value {
	source := register(in.B)
	if !mayBeIterable(source) {
		return notIterable(source)
	}
	signal := callLibrary("iterate", 1, source, undefined, undefined)
	setRegister(in.A+valueSize, scriptIterator)
	return signal
}

// mayBeIterable lets the usual mistake be reported in the source's own words.
func mayBeIterable(v Value) bool {
	if v.isNullish() {
		return false
	}
	holder, _, _ := toObject(v).lookup(realm().iterator)
	return holder != 0
}

func notIterable(v Value) Value { return throwAboutSubject("% is not iterable", v) }

// iterateNext runs a Next. The library answers with $redo(value, done).
func iterateNext(in *instruction) Value {
	iterator, state := register(in.B), register(in.B+valueSize)
	switch {
	case vm.redo && held().right == trueValue:
		return undefined
	case vm.redo:
		setRegister(in.A, held().left)
		return jumpIf(trueValue, true)
	case state.isInt(): // at a hole, which may be inherited
		signal := redoAfter("stepArray", iterator, countValue(uint32(state)), undefined)
		setRegister(in.B+valueSize, state+1)
		return signal
	}
	return redoAfter("stepIterator", iterator, undefined, undefined)
}

// spread adds what source iterates over to a dense array.
func spread(target Array, source Value) Value {
	if isPlainArray(source) && source.array().isSimple() {
		from := target.length()
		target.pushAll(source.array().at().elements.address(0), source.array().length())
		fillHoles(target.values()[from:])
		return undefined
	}
	if !mayBeIterable(source) {
		return notIterable(source)
	}
	return callLibrary("spread", 2, target.value(), source, undefined)
}

func fillHoles(values []Value) {
	for i, v := range values {
		if v == hole {
			values[i] = undefined
		}
	}
}
