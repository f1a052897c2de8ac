package vm

import (
	"math"

	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
)

// installGroovy makes Groovy's prototypes, and the natives that its library is built on.
func installGroovy() {
	r := realm()
	g := &r.groovy
	list := newArray(0)
	for k := range ofGString + 1 {
		if g.prototypes[k] = r.stringPrototype; k != ofString {
			g.prototypes[k] = newPlainObject()
		}
		list.push(g.prototypes[k].value())
	}
	r.intrinsics.add(named("kindPrototypes"), list.value(), ordinary)
	g.lazyMap, g.javaArray = heir("LazyMapPrototype", r.objectPrototype), heir("JavaArrayPrototype", r.objectPrototype)
	g.intRange, g.classes = heir("IntRangePrototype", r.objectPrototype), heir("ClassPrototype", 0)
	g.lazyMapShape, g.gstringShape = rootShape(g.lazyMap), rootShape(g.prototypes[ofGString])
	g.class, g.arity, g.asBoolean = named("class$"), named("arity"), named("asBoolean$0")
	g.element, g.isUntracked = named("element"), named("isUntracked")

	installGroovyOperators()
	installGroovyNumbers()
	installGroovyObjects()
	installGroovyMethods()
	installGroovyChanges()
}

// orLibrary leaves the call to the library's $name if the VM has no answer.
func (c call) orLibrary(v Value, name string) Value {
	if v == absent {
		return c.fallBack(name)
	}
	return v
}

//gowasm:noinline
func (c call) operate(op bytecode.Op) Value { return operate(op, c.arg(0), c.arg(1)) }

func installGroovyOperators() {
	h := homeOf("intrinsics")
	h.method("plus", 2, func(c call) Value { return c.operate(bytecode.GroovyAdd) })
	h.method("minus", 2, func(c call) Value { return c.operate(bytecode.GroovySub) })
	h.method("multiply", 2, func(c call) Value { return c.operate(bytecode.GroovyMul) })
	h.method("div", 2, func(c call) Value { return c.operate(bytecode.GroovyDiv) })
	h.method("operate", 3, func(c call) Value { return c.operate(bytecode.GroovyAdd + bytecode.Op(c.arg(2))) })
	h.method("negate", 1, func(c call) Value { return negate(c.arg(0)) })
	h.method("truth", 1, func(c call) Value { return c.orLibrary(truthOf(c.arg(0)), "truthSlowly") })
	h.method("equals", 2, func(c call) Value { return c.orLibrary(equality(c.arg(0), c.arg(1)), "equalsSlowly") })
	h.method("compare", 2, func(c call) Value { return c.orLibrary(orderOf(c.arg(0), c.arg(1)), "compareSlowly") })
	h.method("compareText", 2, func(c call) Value { return intValue(c.string(0).compare(c.string(1))) })
	h.method("same", 2, func(c call) Value { return sameValue(c.arg(0), c.arg(1)) })
	h.method("hash", 1, func(c call) Value { return hashOf(c.arg(0)) })
	h.method("getAt", 2, func(c call) Value { return getAt(c.arg(0), c.arg(1)) })
	h.method("getProperty", 2, func(c call) Value { return access{0, c.arg(0), c.arg(1).string()}.get() })
	h.method("setProperty", 3, func(c call) Value { return access{0, c.arg(0), c.arg(1).string()}.set(c.arg(2)) })
	h.method("gstring", 1, interpolate)
	h.method("gstringContent", 1, func(c call) Value { return c.arg(0).object().field(0) })
	h.method("show", 1, func(c call) Value {
		if s := groovyText(c.arg(0)); s != 0 {
			return s.value()
		}
		return c.fallBack("showSlowly")
	})
	h.method("joinFixed", 2, joinGroovy)
	h.method("writeJSON", 2, writeGroovyJSON)
}

// The natives for numbers trust the library to give them numbers.
func installGroovyNumbers() {
	h := homeOf("intrinsics")
	h.method("toKind", 2, func(c call) Value { return convertNumber(c.arg(0), groovyKind(c.arg(1))) })
	h.method("decimal", 2, func(c call) Value { return decimalValue(c.arg(0).unscaled(), c.arg(1).int()) })
	h.method("unscaled", 1, func(c call) Value { return c.arg(0).unscaled() })
	h.method("scale", 1, func(c call) Value { return intValue(c.arg(0).decimal().scale) })
	h.method("rescale", 3, func(c call) Value { return rescale(c.arg(0), c.arg(1).int(), c.arg(2).int()) })
	h.method("parseDecimal", 1, func(c call) Value { return parseDecimal(c.string(0)) })
	h.method("bitsOf", 1, func(c call) Value {
		if c.arg(0).isDouble() {
			return longValue(int64(math.Float64bits(plainDouble(c.arg(0).double()).double())))
		}
		return intValue(c.arg(0).int())
	})
}

func installGroovyObjects() {
	h := homeOf("intrinsics")
	h.method("kind", 1, func(c call) Value { return Value(c.arg(0).groovyKind()) })
	h.method("classOf", 1, func(c call) Value { return classOf(c.arg(0)) })
	h.method("isInstance", 2, func(c call) Value { return c.orLibrary(isInstance(c.arg(0), c.arg(1)), "isInstanceSlowly") })
	h.method("isText", 1, func(c call) Value { return boolValue(c.arg(0).isString() || c.arg(0).is(kindGString)) })
	h.method("cast", 3, func(c call) Value { return cast(c.arg(0), groovyKind(c.arg(1)), c.arg(2), bytecode.ByAssignment) })
	h.method("new", 1, newInstance)
	h.method("copyBlank", 1, func(c call) Value { return instantiate(c.arg(0)) })
	h.method("method", 2, func(c call) Value {
		if holder, f, _ := methodsOf(c.arg(0)).lookup(c.key(1)); holder != 0 {
			return f
		}
		return undefined
	})
	h.method("keyAfter", 2, keyAfter)
	h.method("arity", 1, closureArity)
	h.method("cloneClosure", 1, cloneClosure)
	h.method("morph", 2, func(c call) Value {
		o, shape := c.arg(0).object(), rootShape(c.arg(1).object())
		o.at().shape, o.at().slots = shape, realm().noSlots
		return c.arg(0)
	})

	h = homeOf("ObjectPrototype")
	h.method("get$1", 1, recordGet)
	h.method("put$2", 2, recordPut)
	h.method("remove$1", 1, recordRemove)
	h.method("containsKey$1", 1, recordContains)
	h.method("size$0", 0, func(c call) Value { return Value(c.this().object().recordSize()) })
	h.method("keys$", 0, func(c call) Value { return listRecord(c.this().object(), true) })
	h.method("values$", 0, func(c call) Value { return listRecord(c.this().object(), false) })
}

// installGroovyMethods makes the usual cases of methods that inner loops call.
func installGroovyMethods() {
	h := homeOf("intrinsics")
	h.method("charAt", 1, func(c call) Value {
		if s, i := c.this(), c.arg(0); s.isString() && i < Value(s.string().length()) {
			return narrowValue(ofCharacter, int32(s.string().unit(uint32(i))))
		}
		return c.fallBack("charAtSlowly")
	})
	h.method("plainDigits", 1, func(c call) Value { return plainDigits(c.arg(0).fixedText()) })
	h.method("minimum", 2, func(c call) Value {
		if x, y := c.arg(0), c.arg(1); bothInt(x, y) {
			return intValue(min(x.int(), y.int()))
		}
		return c.fallBack("minimumSlowly")
	})
	h.method("maximum", 2, func(c call) Value {
		if x, y := c.arg(0), c.arg(1); bothInt(x, y) {
			return intValue(max(x.int(), y.int()))
		}
		return c.fallBack("maximumSlowly")
	})
}

// plainDigits reads up to nine digits, and gives 0 for any other text or for none.
func plainDigits(s String) Value {
	if s == 0 || s.length() > 9 {
		return 0
	}
	var n uint32
	data, shift := s.data(), s.shift()
	for i := range s.length() {
		digit := unitAt(data, shift, i) - '0'
		if digit > 9 {
			return 0
		}
		n = n*10 + digit
	}
	return Value(n)
}

// closureArity is $arity(closure): its property arity, or else its count of parameters.
func closureArity(c call) Value {
	f := c.arg(0).object()
	if v, _ := f.own(realm().groovy.arity); v != absent {
		return v
	}
	if f.kind() != kindClosure {
		return 1
	}
	return Value(Closure(f).code().at().Length)
}

// cloneClosure is $cloneClosure(closure), which copies the captures and no properties.
func cloneClosure(c call) Value {
	f := Closure(c.arg(0))
	captures := uint32(f.at().extra) - 1
	clone := newClosure(f.at().id, f.kind(), captures, f.at().code)
	copyValues(uint32(clone)+closureCellSize, uint32(f)+closureCellSize, captures)
	return clone.object().value()
}
