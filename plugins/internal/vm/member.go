package vm

import "github.com/toolcrib/toolcrib/plugins/internal/bytecode"

// The instructions that make objects and that take a computed key.

func objectLiteral(in *instruction, code Code) Value {
	count, values := uint32(in.K), currentFP+uint32(in.B)
	if in.X = uint32(literalShape(in, code)); in.X != 0 {
		o := newObject(Shape(in.X), max(count, 2))
		copyValues(o.at().slots.address(0), values, count)
		return o.value()
	}
	o := newObject(realm().objectShape, count)
	for i := range count {
		o.add(literalKey(in, code, i), load(values+i*valueSize), ordinary)
	}
	return o.value()
}

// literalShape is 0 if the objects of a NewObject cannot share a shape.
func literalShape(in *instruction, code Code) Shape {
	s := realm().objectShape
	for i := uint32(0); i < uint32(in.K) && s != 0; i++ {
		s = s.extended(literalKey(in, code, i), ordinary)
	}
	return s
}

func literalKey(in *instruction, code Code, i uint32) Key {
	return code.constant(uint32(in.C)).array().get(i).string().key()
}

// keyed runs a GetIndex, SetIndex, DefineIndex, Delete or In.
func keyed(in *instruction, target, name Value, r refusal) Value {
	target, name = redone(target, name)
	op := in.Op
	switch {
	case op == bytecode.In && !target.isObject():
		return cannotSearch(name, target)
	case name.isObject() && target.isNullish():
		name = literal("[object]").value()
	case name.isObject():
		return redoAfter("coerceRight", target, name, Value(hintString))
	}
	key := primitiveKey(name)
	switch op {
	case bytecode.GetIndex:
		return get(target, key)
	case bytecode.SetIndex:
		return set(target, key, register(in.C), r)
	case bytecode.DefineIndex:
		return defineMember(target.object(), key, register(in.C), attributes(in.X), bytecode.Definition(in.K))
	case bytecode.In:
		return target.object().hasProperty(key)
	}
	if target.isNullish() {
		return throwTypeAbout("Cannot delete the property '%' of %", name, target)
	}
	return toObject(target).delete(key, r)
}

func cannotSearch(name, target Value) Value {
	return throwTypeAbout("Cannot use 'in' operator to search for '%' in %", name, target)
}

func defineNamed(o Object, key Key, v Value) Value {
	before := o.shape()
	result := defineMember(o, key, v, ordinary, bytecode.DefineValue)
	if result == trueValue {
		cacheAddition(opDefineNew, before, o.shape(), key)
	}
	return result
}

// defineMember defines what a literal or a class declares.
func defineMember(o Object, key Key, v Value, a attributes, how bytecode.Definition) Value {
	side := how &^ bytecode.NameByKey
	if how&bytecode.NameByKey != 0 {
		nameFunction(v.object(), accessorPrefix(side), key)
	}
	old, oldAttributes := o.own(key)
	isPair := side != bytecode.DefineValue && oldAttributes&accessor != 0
	switch {
	case key.isPrivate():
		if old != absent && (!isPair || old.vector().get(uint32(side)-1) != undefined) {
			return throwTypeAbout("Cannot initialize % twice on the same object", key.description().value(), undefined)
		}
	case old != absent && oldAttributes&configurable == 0:
		return throwTypeAbout("Cannot redefine property: %", key.value(), undefined)
	case o.kind() == kindProxy || o.isElementKey(key) || old == absent && (!o.isExtensible() || o.kind() == kindArray && o.has(fixedLength)):
		return callLibrary("createDataProperty", 3, o.value(), key.value(), v)
	}
	if side != bytecode.DefineValue {
		pair := newPair(undefined, undefined)
		if isPair {
			copyValues(pair.address(0), old.vector().address(0), 2)
		}
		pair.set(uint32(side)-1, v)
		v, a = pair.value(), a&^writable|accessor
	}
	o.define(key, v, a)
	return trueValue
}

func accessorPrefix(side bytecode.Definition) string {
	switch side {
	case bytecode.DefineGetter:
		return "get "
	case bytecode.DefineSetter:
		return "set "
	}
	return ""
}

func instanceOf(v, class Value) Value {
	if !class.isObject() {
		return throwType("Right-hand side of 'instanceof' is not an object")
	}
	holder, _, _ := class.object().lookup(realm().hasInstance)
	if holder == realm().functionPrototypes[bytecode.Method] && class.is(kindClosure) {
		if prototype, a := class.object().own(realm().prototype); prototype.isObject() && a&accessor == 0 {
			if result := inheritsFrom(v, prototype.object()); result != absent {
				return result
			}
		}
	}
	return callLibrary("instanceOf", 2, v, class, undefined)
}

// inheritsFrom gives absent if it meets a proxy.
func inheritsFrom(v Value, prototype Object) Value {
	if !v.isObject() {
		return falseValue
	}
	for o := v.object(); o.kind() != kindProxy; {
		if o = o.prototype(); o == prototype || o == 0 {
			return boolValue(o != 0)
		}
	}
	return absent
}
