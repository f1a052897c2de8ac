package vm

import (
	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

const (
	bootMemory = 16 << 20
	bootDepth  = 100
	firstAtoms = 1024
	loaderUnit = 1
)

// Boot makes the built-in objects in zeroed memory, and runs the library's first
// unit. The host takes its snapshot afterwards.
//
//gowasm:export boot
func Boot() wire.Status {
	vm = state{}
	heapTop, depthLeft, argumentCount, attention = heapStart(), bootDepth, 0, 0
	limitHeap(bootMemory)
	instructionAt(haltAddress()).Op = opHalt
	store(undefinedAddress(), undefined)
	makeRealm()

	installReflection()
	installFunctions()
	installStrings()
	installRegExps()
	installRuntime()
	installViews()
	installBodies()
	installJSON()
	installArrays()
	installNumber()
	installMath()
	installBigInt()
	if isGroovy {
		installGroovy()
	} else {
		installCollections()
		installIterators()
		installGenerators()
		installPromises()
		installDate()
		installCollation()
	}

	enter(unitFunction(loaderUnit), undefined)
	realm().start, realm().wake = intrinsicObject("start"), intrinsicObject("wake")
	vm.patched = false
	unloadAll()
	linkAll()
	return wire.Idle
}

func isBooting() bool { return realm().start == 0 }

// Stress makes the VM abandon instructions and collect as often as it can.
//
//gowasm:export stress
func Stress() wire.Status {
	vm.heap.stress = true
	return wire.Idle
}

func unitFunction(unit uint32) Object {
	return newClosure(bytecode.NewFunctionID(unit, 0), bytecode.Method, 0, 0).object()
}

func makeRealm() {
	r := realm()
	r.noSlots, r.atoms, r.stack = newVector(0), newBytes(firstAtoms*4), newVector(firstStack)
	measureStack()
	r.empty = literal("").intern()
	r.bareShape = newShape(0, newTable(0), 0, 0)
	r.proxyShape = newShape(0, newTable(0), 0, 0)
	r.length, r.name, r.prototype = named("length"), named("name"), named("prototype")
	r.constructor, r.message, r.toJSON = named("constructor"), named("message"), named("toJSON")
	for t, name := range [...]string{"undefined", "object", "boolean", "number", "string", "symbol", "bigint", "function"} {
		r.typeNames[t] = String(named(name))
	}

	r.code, r.intrinsics = newObject(r.bareShape, 0), newObject(r.bareShape, 0)
	r.intrinsics.becomePrototype() // like the global object, so that its changes drop caches
	defineIntrinsic("intrinsics", r.intrinsics)
	r.objectPrototype = defineIntrinsic("ObjectPrototype", newObject(r.bareShape, 0))
	r.objectShape = rootShape(r.objectPrototype)
	r.global = intrinsicObject("globalThis")
	r.global.becomePrototype()
	r.iterator, r.hasInstance = wellKnown("iterator", "Symbol.iterator"), wellKnown("hasInstance", "Symbol.hasInstance")
	makePrototypes()
}

func wellKnown(name, description string) Key {
	key := newSymbol(literal(description), 0)
	intrinsicObject("symbols").add(named(name), key.value(), 0)
	return key
}

func makePrototypes() {
	r := realm()
	r.arrayShape = r.objectShape
	r.arrayPrototype = defineIntrinsic("ArrayPrototype", newArray(0).object())
	r.arrayPrototype.at().flags = sparse // so that no element is added to it unnoticed
	r.arrayShape = rootShape(r.arrayPrototype)
	r.stringPrototype = wrapperPrototype("StringPrototype", kindStringObject, r.empty.value())
	r.numberPrototype = wrapperPrototype("NumberPrototype", kindWrapper, 0)
	r.booleanPrototype = wrapperPrototype("BooleanPrototype", kindWrapper, falseValue)
	r.symbolPrototype, r.bigIntPrototype = intrinsicObject("SymbolPrototype"), intrinsicObject("BigIntPrototype")

	r.functionShape = r.objectShape
	home(r.intrinsics).method("FunctionPrototype", 0, func(call) Value { return undefined })
	function := intrinsicObject("FunctionPrototype")
	function.setField(0, r.empty.value())
	r.functionShape = newShape(function, rootShape(function).at().table, 0, 0)
	r.functionPrototypes = [...]Object{
		bytecode.Method:         function,
		bytecode.Async:          heir("AsyncFunctionPrototype", function),
		bytecode.Generator:      heir("GeneratorFunctionPrototype", function),
		bytecode.AsyncGenerator: heir("AsyncGeneratorFunctionPrototype", function),
	}
	r.generatorPrototypes[bytecode.Generator] = heir("GeneratorPrototype", intrinsicObject("IteratorPrototype"))
	r.generatorPrototypes[bytecode.AsyncGenerator] = intrinsicObject("AsyncGeneratorPrototype")

	plain, list := intrinsicObject("ErrorPrototype"), newArray(0)
	for k := range bytecode.ErrorKindCount {
		if r.errorPrototypes[k] = plain; k != bytecode.PlainError {
			r.errorPrototypes[k] = newObject(rootShape(plain), 0)
		}
		list.push(r.errorPrototypes[k].value())
	}
	r.intrinsics.add(named("errorPrototypes"), list.value(), ordinary)
	vm.indexedPrototypes = false
}

func wrapperPrototype(name string, k kind, v Value) Object {
	o := defineIntrinsic(name, newExotic(k, realm().objectShape, 1))
	o.setField(0, v)
	o.becomePrototype()
	return o
}

//gowasm:noinline
func heir(name string, prototype Object) Object {
	return defineIntrinsic(name, newObject(rootShape(prototype), 0))
}
