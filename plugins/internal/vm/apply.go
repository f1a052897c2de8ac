package vm

// The natives that call other functions.

func installFunctions() {
	h := homeOf("FunctionPrototype")
	h.method("call", 1, functionCall)
	h.method("apply", 2, functionApply)

	h = homeOf("intrinsics")
	h.method("apply", 3, func(c call) Value { return applyList(c.arg(0), c.arg(1), c.arg(2)) })
	h.method("construct", 3, construct)
	h.method("bind", 3, func(c call) Value { return bind(c.arg(0), c.arg(1), c.arg(2).array()).value() })
	h.method("isConstructor", 1, func(c call) Value { return boolValue(c.arg(0).isConstructor()) })
	h.method("argumentCount", 0, func(call) Value { return Value(argumentCount) })
	h.method("arguments", 2, newArguments)
	h.method("functionID", 1, functionID)
	h.method("variant", 4, newVariant)
}

func functionCall(c call) Value {
	return stageList(c.this(), c.arg(0), 0, c.address(1), max(c.count, 1)-1)
}

func functionApply(c call) Value {
	if c.arg(1).isNullish() {
		return stage(c.this(), c.arg(0))
	}
	return applyList(c.this(), c.arg(0), c.arg(1))
}

func applyList(f, this, list Value) Value {
	if arguments := plainArguments(list); arguments != 0 {
		list = arguments.value()
	}
	if !list.is(kindArray) || list.array().at().dense != list.array().length() || hasHoles(list.array()) {
		return callLibrary("applyArrayLike", 3, f, this, list)
	}
	return stageList(f, this, list.array(), 0, 0)
}

func hasHoles(a Array) bool {
	for _, v := range a.values() {
		if v == hole {
			return true
		}
	}
	return false
}

// construct is $construct(f, array, newTarget), for an array with no holes. A fourth
// argument is new.target's prototype, which the library has looked up.
func construct(c call) Value {
	prototype, given := c.arg(3), c.count > 3
	signal := asConstruction(stageList(c.arg(0), c.arg(2), c.arg(1).array(), 0, 0))
	if given && signal == staged {
		if held().prototype = prototype; !prototype.isObject() {
			held().prototype = defaultPrototype(c.arg(0))
		}
	}
	return signal
}

// defaultPrototype is for when new.target has none: a built-in constructor's own, or else undefined.
func defaultPrototype(f Value) Value {
	if f.is(kindClosure) && Closure(f).isBuiltIn() {
		if prototype, _ := f.object().own(realm().prototype); prototype.isObject() {
			return prototype
		}
	}
	return undefined
}

// newArguments is $arguments(array, callee), where strict code gives no callee.
func newArguments(c call) Value {
	values, r := c.arg(0).array().values(), realm()
	o := newExotic(kindArguments, r.objectShape, 0)
	o.repack(uint32(len(values)) + 3)
	for i, v := range values {
		o.addUnique(indexKey(uint32(i)), v, ordinary)
	}
	o.addUnique(r.length, Value(len(values)), hidden)
	if c.arg(1) == undefined {
		poison := intrinsic(named("restricted"))
		o.addUnique(named("callee"), newPair(poison, poison).value(), accessor)
	} else {
		o.addUnique(named("callee"), c.arg(1), hidden)
	}
	if iterate := intrinsic(named("arrayValues")); iterate != absent {
		o.addUnique(r.iterator, iterate, hidden)
	}
	return o.value()
}

// plainArguments lists those of an arguments object, or gives 0 if v is none, or has been
// given another length or other than plain elements.
//
//gowasm:noinline
func plainArguments(v Value) Array {
	if isGroovy || !v.is(kindArguments) {
		return 0
	}
	o := v.object()
	for i, e := range o.shape().entries() {
		if e.key == realm().length && o.slot(uint32(i)) == Value(i) {
			return arrayOf(o.at().slots.address(0), uint32(i))
		}
		if e.key != indexKey(uint32(i)) || e.attributes()&accessor != 0 {
			break
		}
	}
	return 0
}

// functionID is $functionID(f), or undefined for one that was not compiled.
func functionID(c call) Value {
	if !c.arg(0).is(kindClosure) {
		return undefined
	}
	return Value(Closure(c.arg(0)).at().id)
}
