package vm

import "github.com/toolcrib/toolcrib/plugins/internal/bytecode"

// Groovy's methods, properties and subscripts. A method is the property "name$count"
// of a prototype, for its count of arguments, and a field is the property "$name".

// callMethod stages a call of a method with the first count of the arguments.
//
//gowasm:noinline
func callMethod(target Value, name string, count uint32, a, b Value) Value {
	key := named(name)
	holder, f, _ := methodsOf(target).lookup(key)
	if holder == 0 {
		f = missingMethod(key)
	}
	stage(f, target)
	stageArgument(a)
	stageArgument(b)
	vm.call.count = count
	return staged
}

// methodsOf is where to start looking for a method. A map's own keys are none.
func methodsOf(v Value) Object {
	if v.isObject() && !v.isGroovyRecord() {
		return v.object()
	}
	return groovyPrototypeOf(v)
}

func missingMethod(key Key) Value {
	names := newArray(1)
	names.push(key.value())
	return bind(intrinsic(named("missingMethod")), absent, names).value()
}

// getGroovyMethod is getNamed for a GetMethod.
func getGroovyMethod(target Value, key Key) Value {
	holder, f, _ := methodsOf(target).lookup(key)
	if holder == 0 {
		variadic := variadicKey(String(key))
		if holder, f, _ = methodsOf(target).lookup(variadic); holder == 0 {
			return missingMethod(key)
		}
		key = variadic
	}
	i := holder.shape().find(key)
	switch at := holder.at().slots.address(i); {
	case target.isString():
		cacheInherited(opStringMethod, at, 0)
	case !target.isObject():
		cacheInherited(opPrimitiveMethod, at, Shape(target.groovyKind()))
	case holder == target.object():
		cacheOwn(bytecode.GetMethod, holder.shape(), i)
	default:
		cacheInherited(opInheritedMethod, at, target.object().shape())
	}
	return f
}

// variadicKey is "name$any" for "name$count", and any other key itself.
func variadicKey(key String) Key {
	end := key.length()
	for end > 0 && key.unit(end-1)-'0' <= 9 {
		end--
	}
	if end == 0 || end == key.length() || key.unit(end-1) != '$' {
		return Key(key)
	}
	return memberKey("", key.slice(0, end), "any")
}

// memberKey joins the parts of a member's name. After a verb, the name starts with a capital, unless its second letter is one.
//
//gowasm:noinline
func memberKey(prefix string, name String, suffix string) Key {
	var b builder
	b.addText(prefix)
	if name.length() > 0 && len(prefix) > 1 && name.unit(0)-'a' < 26 && (name.length() == 1 || name.unit(1)-'A' >= 26) {
		b.addUnit(name.unit(0) - 'a' + 'A')
		b.addPart(name, 1, name.length())
	} else {
		b.add(name)
	}
	b.addText(suffix)
	return Key(b.finish().string().intern())
}

// An access reads or writes a property. With an opcode, it is the running instruction's, and may cache.
type access struct {
	op     bytecode.Op
	target Value
	name   String
}

// through stages a call of the method that serves the access, or gives absent if there is none.
//
//gowasm:noinline
func (a access) through(method Key, v Value) Value {
	holder, f, _ := methodsOf(a.target).lookup(method)
	if holder == 0 {
		return absent
	}
	if a.op != 0 && a.target.isObject() && holder != a.target.object() {
		cacheInherited(a.op-bytecode.GroovyGet+opGroovyGetter, holder.at().slots.address(holder.shape().find(method)), a.target.object().shape())
	}
	return a.call(f, v)
}

// call passes the value, if there is one, and then the name.
func (a access) call(f, v Value) Value {
	if stage(f, a.target); v != absent {
		stageArgument(v)
	}
	return stageArgument(a.name.value())
}

// get tries a map's key, then a field, then a getter, and then the library.
func (a access) get() Value {
	if a.target.isGroovyRecord() {
		return a.slot(a.name.key(), null)
	}
	if v := a.through(named("readKey$"), absent); v != absent {
		return v
	}
	if a.target.isObject() {
		if v := a.slot(memberKey("$", a.name, ""), absent); v != absent {
			return v
		}
	}
	v := a.through(memberKey("get", a.name, "$0"), absent)
	if v == absent {
		v = a.through(memberKey("is", a.name, "$0"), absent)
	}
	if v == absent {
		v = a.through(named("readMissing$"), absent)
	}
	return v
}

func (a access) slot(key Key, missing Value) Value {
	o := a.target.object()
	i := o.shape().find(key)
	if i == notFound {
		return missing
	}
	if a.op != 0 {
		cacheOwn(a.op, o.shape(), i)
	}
	return o.slot(i)
}

// set tries a map's key, then a setter, and then the library.
func (a access) set(v Value) Value {
	if a.target.isGroovyRecord() {
		a.slot(a.name.key(), absent)
		a.target.object().put(a.name.key(), v, ordinary)
		return undefined
	}
	result := a.through(named("writeKey$"), v)
	if result == absent {
		result = a.through(memberKey("set", a.name, "$1"), v)
	}
	if result == absent {
		result = a.through(named("writeMissing$"), v)
	}
	return result
}

// elementIndex counts a negative index from the end. It is past the end for any other value.
func elementIndex(index Value, length uint32) uint32 {
	switch {
	case !index.isInt():
		return notFound
	case index.int() < 0:
		return uint32(index) + length
	}
	return uint32(index)
}

//gowasm:noinline
func getAt(target, index Value) Value {
	switch {
	case target.is(kindArray):
		if i := elementIndex(index, target.array().length()); i < target.array().length() {
			return target.array().get(i)
		}
	case target.isString():
		if i := elementIndex(index, target.string().length()); i < target.string().length() {
			return character(target.string().unit(i)).value()
		}
	case index.fixedText() != 0 && target.isGroovyRecord():
		return access{0, target, 0}.slot(index.fixedText().key(), null)
	}
	return callMethod(target, "getAt$1", 1, index, undefined)
}

//gowasm:noinline
func putAt(target, index, v Value) Value {
	switch a := target.array(); {
	case target.is(kindArray):
		i, isList := elementIndex(index, a.length()), a.object().shape() == realm().arrayShape
		if i < a.length() && (isList || a.takes(v, a.get(i))) {
			a.set(i, v)
			return undefined
		}
		if i == a.length() && isList {
			a.push(v)
			return undefined
		}
	case index.fixedText() != 0 && target.isGroovyRecord():
		target.object().put(index.fixedText().key(), v, ordinary)
		return undefined
	}
	return callMethod(target, "putAt$2", 2, index, v)
}

// takes holds if a is a Java array, and v is sure to be of the same class as an element.
func (a Array) takes(v, element Value) bool {
	k := v.groovyKind()
	return k <= ofString && k == element.groovyKind() && a.object().prototype().prototype() == realm().groovy.javaArray
}

func (o Object) recordSize() uint32 {
	if s := o.shape(); s.has(unique) {
		return s.count() - s.at().table.at().removed
	}
	return o.shape().count()
}

// recordSlot finds the first argument among the keys of this.
func (c call) recordSlot() uint32 {
	if !c.arg(0).isString() {
		return notFound
	}
	return c.this().object().shape().find(c.arg(0).string().key())
}

func recordContains(c call) Value {
	if c.arg(0).isObject() {
		return c.fallBack("containsObjectKey")
	}
	return boolValue(c.recordSlot() != notFound)
}

func recordGet(c call) Value {
	if c.arg(0).isObject() {
		return c.fallBack("getObjectKey")
	}
	if i := c.recordSlot(); i != notFound {
		return c.this().object().slot(i)
	}
	return null
}

func recordPut(c call) Value {
	if !c.arg(0).isString() {
		return c.fallBack("putInTable")
	}
	old := recordGet(c)
	c.this().object().put(c.arg(0).string().key(), c.arg(1), ordinary)
	return old
}

func recordRemove(c call) Value {
	if c.arg(0).isObject() {
		return c.fallBack("removeObjectKey")
	}
	old := recordGet(c)
	if i := c.recordSlot(); i != notFound {
		c.this().object().remove(i)
		c.this().object().at().word++ // see recordRevision
	}
	return old
}

// keyAfter is $keyAfter(record, key), which with no key gives the first. It gives null
// after the last, and undefined if the key is gone.
func keyAfter(c call) Value {
	if !c.arg(0).isGroovyRecord() {
		return undefined
	}
	s, i := c.arg(0).object().shape(), uint32(0)
	if c.count == 1 {
		i = s.firstEntry()
	} else if i = s.find(c.arg(1).string().key()) + 1; i == 0 {
		return undefined
	}
	for ; i < s.count(); i++ {
		if key := s.entry(i).key; key != 0 {
			return key.value()
		}
	}
	return null
}

// firstEntry passes the gaps that removals left at the start. The first gap, which is in
// no bucket, remembers how many there are.
func (s Shape) firstEntry() uint32 {
	if s.count() == 0 || s.entry(0).key != 0 {
		return 0
	}
	i := s.entry(0).bits >> 8
	for i < s.count() && s.entry(i).key == 0 {
		i++
	}
	s.entry(0).bits = i << 8
	return i
}

// listRecord gives the keys or the values, in the order in which they were put.
func listRecord(o Object, keys bool) Value {
	list := newArray(o.recordSize())
	for i := range o.shape().count() {
		if key := o.shape().entry(i).key; key != 0 && keys {
			list.push(key.value())
		} else if key != 0 {
			list.push(o.slot(i))
		}
	}
	return list.value()
}
