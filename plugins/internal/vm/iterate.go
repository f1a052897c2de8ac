package vm

// The instructions that iterate. While the built-ins are pristine they step over
// arrays, strings, Maps, Sets and the iterators of those with no result objects.

// An iterator's second register says what its first holds. With an integer it is
// an array, and that is the next index.
const (
	arrayEnded        Value = 1<<32 - 1
	scriptIterator          = undefined  // the library's record of an iterator object
	builtInIterator         = null       // an Iterator
	generatorIterator       = falseValue // a Generator
)

// isPlainArray holds for an array that is sure to iterate the built-in way.
//
//gowasm:inline
func isPlainArray(v Value) bool {
	return v.isObject() && (v.object().shape() == realm().arrayShape || v.object().shape() == realm().matchShape) &&
		v.object().kind() == kindArray && !vm.patched
}

// inheritsPristine holds if o has a watched property from a prototype, as that was at boot.
//
//gowasm:inline
func (o Object) inheritsPristine(prototype Object, key Key) bool {
	s := o.shape()
	return s.at().prototype == prototype && !vm.patched && (s.count() == 0 || s.find(key) == notFound)
}

// noteIteratorChange is for a change to o that no watched property shows, but that
// would alter how its heirs are iterated or closed.
//
//gowasm:noinline
func (o Object) noteIteratorChange() {
	if isBooting() || !o.shape().has(inherited) {
		return
	}
	for f := range familyCount {
		for p := realm().iteratorShapes[f].at().prototype; p != 0; p = p.prototype() {
			vm.patched = vm.patched || p == o
		}
	}
}

// nativeIterator gives the iterator of a source, or 0 if a script could tell that
// its methods were not called.
//
//gowasm:noinline
func nativeIterator(source Value) Iterator {
	r, o := realm(), source.object()
	if source.isString() && !vm.patched {
		return newIterator(stringIterators, valuesPart, source)
	}
	if !source.isObject() {
		return 0
	}
	prototype := r.setPrototype
	switch o.kind() {
	case kindIterator:
		if it := Iterator(o); o.shape() == r.iteratorShapes[it.at().family] && !vm.patched || o.has(libraryOnly) {
			return it
		}
	case kindArray:
		if o.inheritsPristine(r.arrayPrototype, r.iterator) {
			return newIterator(arrayIterators, valuesPart, source)
		}
	case kindTypedArray:
		if holder, _, a := o.lookup(r.iterator); a&watched != 0 && holder.hasWatched(r.length) && !vm.patched && !View(o).isDetached() {
			return newIterator(arrayIterators, valuesPart, source)
		}
	case kindMap:
		prototype = r.mapPrototype
		fallthrough
	case kindSet:
		if o.inheritsPristine(prototype, r.iterator) {
			return collectionIterator(source)
		}
	}
	return 0
}

func iterate(in *instruction) Value {
	source := register(in.B)
	if it := nativeIterator(source); it != 0 {
		if source.is(kindArray) {
			setRegister(in.A+valueSize, 0)
			return source
		}
		setRegister(in.A+valueSize, builtInIterator)
		return it.value()
	}
	if source.is(kindGenerator) && Generator(source).isPristine() {
		setRegister(in.A+valueSize, generatorIterator)
		return source
	}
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
	var v Value
	switch {
	case vm.redo && held().right == trueValue:
		return undefined
	case vm.redo:
		v = held().left
	case state == generatorIterator:
		return Generator(iterator).next(in)
	case state == builtInIterator:
		switch v = Iterator(iterator).step(); v {
		case absent:
			return undefined
		case hole:
			Iterator(iterator).stepInLibrary(true)
			return stagedRedo
		}
	case state.isInt(): // at a hole, which may be inherited
		signal := redoAfter("stepArray", iterator, countValue(uint32(state)), undefined)
		setRegister(in.B+valueSize, state+1)
		return signal
	default:
		return redoAfter("stepIterator", iterator, undefined, undefined)
	}
	setRegister(in.A, v)
	return jumpIf(trueValue, true)
}

// needsClosing holds for the states of iterators that may have a return method.
func needsClosing(state Value) bool { return state == scriptIterator || state == generatorIterator }

func closeIterator(iterator, quietly Value) Value {
	if !iterator.is(kindGenerator) {
		return callLibrary("closeIterator", 2, iterator, quietly, undefined)
	}
	if Generator(iterator).has(finished) {
		return undefined
	}
	return callLibrary("callReturn", 2, iterator, quietly, undefined)
}

// gather makes an array of what source iterates over, or gives 0 if that takes a
// script. It leaves an iterator where it was: once nothing can fail, call exhaust.
func gather(source Value) Array {
	it := nativeIterator(source)
	if it == 0 {
		if source.is(kindArguments) && !vm.patched {
			if iterate, _ := source.object().own(realm().iterator); iterate == intrinsic(named("arrayValues")) {
				return plainArguments(source)
			}
		}
		return 0
	}
	c := it.at()
	var expected uint32
	switch {
	case source.is(kindArray) && source.array().isReadable():
		list := arrayOf(source.array().at().elements.address(0), source.array().length())
		fillHoles(list.values())
		return list
	case c.source.is(kindMap) || c.source.is(kindSet):
		expected = Dictionary(c.source).head().size
	case c.source.isString():
		expected = c.source.string().length()
	}
	ahead, list := newIterator(c.family, c.part, c.source), newArray(expected)
	ahead.at().serial, ahead.at().position = c.serial, c.position
	for v := ahead.step(); v != absent; v = ahead.step() {
		if v == hole {
			return 0
		}
		list.push(v)
	}
	return list
}

func exhaust(source Value) {
	if source.is(kindIterator) {
		Iterator(source).at().source = undefined
	}
}

// gatherAll is $gather(iterable), which gives undefined if that takes a script.
func gatherAll(c call) Value {
	list := gather(c.arg(0))
	if list == 0 {
		return undefined
	}
	exhaust(c.arg(0))
	return list.value()
}

// spread adds what source iterates over to a dense array.
func spread(target Array, source Value) Value {
	list := source.array()
	if !isPlainArray(source) || !list.isSimple() {
		list = gather(source)
	}
	switch {
	case list != 0:
		from := target.length()
		target.pushAll(list.at().elements.address(0), list.length())
		fillHoles(target.values()[from:])
		exhaust(source)
		return undefined
	case !mayBeIterable(source):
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
