package vm

import "github.com/toolcrib/toolcrib/plugins/internal/bytecode"

// An instruction remembers in its own K and X what it found, and may change its
// opcode to one that knows how to use that. A collection drops all such caches, so
// they keep nothing alive. Those that depend on a prototype or on the global object
// are also listed, and dropped when any such object changes its shape. So using one
// takes a single comparison.

const (
	opHalt            = bytecode.OpCount + iota // leave the dispatch loop
	opLoadValue                                 // LoadConstant of the value in K and X
	opGlobal                                    // GetGlobal from the address K
	opIntrinsic                                 // GetIntrinsic from the address K
	opInherited                                 // GetProp from the address K, for the shape X
	opInheritedMethod                           // likewise GetMethod
	opStringMethod                              // GetMethod from the address K, for a string
	opNumberMethod                              // likewise for a number
	opGetter                                    // GetProp through the accessor at the address K, for the shape X
	opSetter                                    // likewise SetProp
	opSetGlobal                                 // SetGlobal at the address K
	opSetNew                                    // SetProp that takes the shape X to the shape K
	opDefineNew                                 // likewise DefineProp
	opPrimitiveMethod                           // GetMethod from the address K, for a value of the GroovyKind X
	opGroovyGetter                              // GroovyGet through the method at the address K, for the shape X
	opGroovySetter                              // likewise GroovySet
	opLoadNumber                                // GroovyNumber of the value in K and X, for good
)

// A GetProp, GetMethod, GetLength or SetProp keeps its opcode when the property is
// an own one: it is at the offset K in the slots of objects with the shape X.
// NewObject keeps its shape in X, Closure its code, and GetPrivate and SetPrivate a
// guess at the slot in K. A GetLength whose K is 0 found the getter of typed arrays.

func dropCache(in *instruction) {
	op := in.Op
	switch op {
	case opLoadValue:
		op = bytecode.LoadConstant
	case opGlobal:
		op = bytecode.GetGlobal
	case opIntrinsic:
		op = bytecode.GetIntrinsic
	case opSetGlobal:
		op = bytecode.SetGlobal
	case opInherited, opGetter:
		op = bytecode.GetProp
	case opInheritedMethod, opStringMethod, opNumberMethod, opPrimitiveMethod:
		op = bytecode.GetMethod
	case opSetNew, opSetter:
		op = bytecode.SetProp
	case opDefineNew:
		op = bytecode.DefineProp
	case opGroovyGetter, opGroovySetter:
		op -= opGroovyGetter - bytecode.GroovyGet
	case bytecode.GroovyGet, bytecode.GroovySet, bytecode.GroovyCast, bytecode.GroovyJumpTruth:
	case bytecode.GetProp, bytecode.GetMethod, bytecode.GetLength, bytecode.SetProp, bytecode.NewObject, bytecode.Closure:
	default:
		return
	}
	in.Op, in.X = op, 0
}

func (c Code) dropCaches() {
	for pc, end := c.entry(), c.slot(0); pc < end; pc += instructionSize {
		dropCache(instructionAt(pc))
	}
}

func dropInheritedCaches() {
	for i := range vm.cacheCount {
		dropCache(instructionAt(realm().caches.words()[i]))
	}
	vm.cacheCount = 0
}

// forgetCaches is for the collector, which drops them as it meets them.
func forgetCaches() {
	vm.cacheCount, realm().caches = 0, 0
	clear(vm.names[:])
}

const firstCacheList, maxCacheList = 64, 1 << 14

// cacheInherited fills the running instruction's cache, and lists it.
func cacheInherited(op bytecode.Op, k uint32, shape Shape) {
	in, r := instructionAt(currentPC), realm()
	if in.Op < bytecode.OpCount {
		if r.caches == 0 {
			r.caches = newBytes(firstCacheList * 4)
		} else if old := r.caches; vm.cacheCount*4 == old.length() && vm.cacheCount < maxCacheList {
			r.caches = newBytes(old.length() * 2)
			copyBytes(r.caches.data(), old.data(), old.length())
		} else if vm.cacheCount == maxCacheList {
			dropInheritedCaches()
		}
		r.caches.words()[vm.cacheCount] = currentPC
		vm.cacheCount++
	}
	in.Op, in.K, in.X = op, int32(k), uint32(shape)
}

func cacheOwn(op bytecode.Op, shape Shape, i uint32) {
	in := instructionAt(currentPC)
	in.Op, in.K, in.X = op, int32(Vector(0).address(i)), uint32(shape)
}

func loadConstant(in *instruction, code Code) Value {
	v := code.constant(uint32(in.C) + uint32(in.B)<<16)
	in.Op, in.K, in.X = opLoadValue, int32(v), v.tag()
	return v
}

// getNamed is get for a GetProp, GetMethod or GetLength.
func getNamed(op bytecode.Op, target Value, key Key) Value {
	o, cached := target.object(), opInherited
	switch {
	case target.isObject():
		s := o.shape()
		if i := s.findInline(key); i != notFound && s.entry(i).attributes()&accessor == 0 {
			cacheOwn(op, s, i)
			return o.slot(i)
		}
		if op == bytecode.GetMethod {
			cached = opInheritedMethod
		}
	case op == bytecode.GetMethod && target.isString():
		o, cached = realm().stringPrototype, opStringMethod
	case op == bytecode.GetMethod && target.isNumber() && !isGroovy:
		o, cached = realm().numberPrototype, opNumberMethod
	default:
		return get(target, key)
	}
	holder, v, a := o.lookup(key)
	if a&watched != 0 && op == bytecode.GetLength && o.kind() == kindTypedArray && !o.shape().has(unique) {
		cacheInherited(op, 0, o.shape())
	}
	if holder != 0 && v == absent || a&noElement != 0 || key == realm().length || a&accessor != 0 && op != bytecode.GetProp {
		return get(target, key)
	}
	if a&accessor != 0 {
		cached = opGetter
	}
	at := holder.addressOf(key)
	if !target.isObject() || o.keepsInheriting(holder, key) {
		cacheInherited(cached, at, o.shape())
	}
	if a&accessor != 0 {
		return callGetter(v.vector(), target)
	}
	return load(at)
}

// keepsInheriting holds if all objects with o's shape get a key from the same holder, or
// from none, until the caches are dropped.
func (o Object) keepsInheriting(holder Object, key Key) bool {
	switch s := o.shape(); {
	case holder == o || s.has(unique) && !s.has(inherited): // just born, or free to gain the key unnoticed
		return false
	case key.isNumeric(): // a typed array may have that shape
		return false
	case s.count() == 0: // an unborn function may have that shape
		return key != realm().name && key != realm().prototype
	}
	return true
}

// addressOf is that of the slot for a key that o has, or of undefined if o is 0.
func (o Object) addressOf(key Key) uint32 {
	if o == 0 {
		return undefinedAddress()
	}
	return o.at().slots.address(o.shape().find(key))
}

// setNamed is set for a SetProp.
func setNamed(target Value, key Key, v Value, r refusal) Value {
	if !target.isObject() {
		return set(target, key, v, r)
	}
	o := target.object()
	before := o.shape()
	if i := before.find(key); i != notFound && before.entry(i).attributes()&(writable|watched) == writable {
		cacheOwn(bytecode.SetProp, before, i)
		o.at().slots.set(i, v)
		return undefined
	}
	holder, old, a := o.lookup(key)
	if a&accessor != 0 && key != realm().length && o.keepsInheriting(holder, key) {
		cacheInherited(opSetter, holder.addressOf(key), before)
	}
	result := o.setFound(key, v, target, r, holder, old, a)
	if result == trueValue {
		cacheAddition(opSetNew, before, o.shape(), key)
	}
	return result
}

// cacheAddition may be abandoned after the property was added. Setting it once
// more does no harm.
func cacheAddition(op bytecode.Op, before, after Shape, key Key) {
	if !after.has(unique) && after.count() == before.count()+1 && after.last().key == key && key != realm().length && !key.isNumeric() {
		cacheInherited(op, uint32(after), before)
	}
}

// getGlobal reads from the global object or the intrinsics. It gives absent for
// a name that is not there.
func getGlobal(op bytecode.Op, o Object, key Key) Value {
	holder, v, a := o.lookup(key)
	if holder == 0 {
		return absent
	}
	if holder != o || a&accessor != 0 {
		return o.get(key, o.value())
	}
	cacheInherited(op, o.addressOf(key), 0)
	return v
}

func setGlobal(name Key, v Value, r refusal) Value {
	global := realm().global
	holder, old, a := global.lookup(name)
	if holder == 0 && r == refuseWithError {
		return notDefined(name)
	}
	if holder == global && a&(writable|watched) == writable {
		cacheInherited(opSetGlobal, global.addressOf(name), 0)
	}
	return global.setFound(name, v, global.value(), r, holder, old, a)
}
