package vm

import (
	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"
)

// A Closure is a compiled function with the values and boxes that it captured.
type Closure uint32

type closureCell struct {
	header // the top three flags are its bytecode.Kind
	_      Shape
	_      Vector
	code   Code // 0 until it is loaded

	instanceShape Shape // of what it constructs, once that is known
	id            bytecode.FunctionID
}

const closureCellSize, functionKindShift = 24, 5

func (f Closure) at() *closureCell       { return linear.At[closureCell](uint32(f)) }
func (f Closure) object() Object         { return Object(f) }
func (f Closure) kind() bytecode.Kind    { return bytecode.Kind(f.at().flags >> functionKindShift) }
func (f Closure) capture(i uint32) Value { return load(uint32(f) + i*valueSize + closureCellSize) }

func (f Closure) code() Code {
	if f.at().code == 0 {
		f.at().code = loadCode(f.at().id)
	}
	return f.at().code
}

func newClosure(id bytecode.FunctionID, k bytecode.Kind, captures uint32, code Code) Closure {
	shape, flags := realm().functionShape, callable|unborn|uint8(k)<<functionKindShift
	if k >= bytecode.Plain {
		flags |= constructible
	} else if k != bytecode.Method {
		shape = rootShape(realm().functionPrototypes[k])
	}
	cell := allocate(closureCellSize + captures*valueSize)
	Closure(cell).at().id = id
	return Closure(placeObject(cell, kindClosure, flags, captures+1, shape, realm().noSlots, uint32(code)))
}

// makeClosure runs the Closure instruction at pc, and returns the next one's address.
func makeClosure(pc, fp uint32) uint32 {
	in := instructionAt(pc)
	code, id, count := Code(in.X), bytecode.FunctionID(in.K), uint32(in.B)
	if code == 0 {
		code = loadedCode(id)
		in.X = uint32(code)
	}
	f := newClosure(id, bytecode.Kind(in.C), count, code)
	for i := range count {
		place := i % bytecode.CapturesPerInstruction
		if place == 0 {
			pc += instructionSize
		}
		from := uint32(*linear.At[bytecode.Capture](pc + place*2 + 2))
		if from&1 == 0 {
			from += fp
		} else {
			from += uint32(calleeOf(fp)) + closureCellSize - 1
		}
		store(uint32(f)+i*valueSize+closureCellSize, load(from))
	}
	store(fp+uint32(in.A), f.object().value())
	return pc + instructionSize
}

// materialize gives a function its length, name and prototype. Most are only ever
// called, and so never pay for them.
func (o Object) materialize() {
	if o.has(unborn) {
		o.addFunctionProperties()
	}
}

// addFunctionProperties can be abandoned at any point, and run again.
//
//gowasm:noinline
func (o Object) addFunctionProperties() {
	r := realm()
	if o.kind() == kindNative {
		o.put(r.length, Value(o.at().word>>16), configurable)
		o.put(r.name, o.field(0), configurable)
	} else {
		f := Closure(o)
		o.put(r.length, Value(f.code().at().Length), configurable)
		o.put(r.name, f.code().name(), configurable)
		switch k := f.kind(); k {
		case bytecode.Method, bytecode.Async:
		case bytecode.Generator, bytecode.AsyncGenerator:
			o.put(r.prototype, newObject(rootShape(r.generatorPrototypes[k]), 0).value(), writable)
		default:
			prototype, a := newPlainObject(), watched
			prototype.add(r.constructor, o.value(), hidden)
			if k == bytecode.Plain {
				a |= writable
			}
			o.put(r.prototype, prototype.value(), a)
		}
	}
	o.at().flags &^= unborn
}

// nameFunction names f after a key. The prefix is "", "get " or "set ".
func nameFunction(f Object, prefix string, key Key) {
	var b builder
	b.addText(prefix)
	switch {
	case !key.isSymbol():
		b.add(key.value().string())
	case key.isPrivate():
		b.add(key.description())
	case key.description() != 0:
		b.addUnit('[')
		b.add(key.description())
		b.addUnit(']')
	}
	name := b.finish()
	if old, a := f.own(realm().name); old.isString() && a == configurable && name != thrown {
		f.put(realm().name, name, configurable)
	}
}

// instanceShape is the shape for constructing with the given new.target, or 0 if
// finding its prototype would run a script.
func instanceShape(newTarget Object) Shape {
	holder, v, a := newTarget.lookup(realm().prototype)
	if holder != 0 && v == absent || a&accessor != 0 {
		return 0
	}
	shape := shapeInheriting(v)
	// The dispatch loop takes a cached shape to mean that the code is loaded.
	if newTarget.kind() == kindClosure && holder == newTarget && a&watched != 0 && Closure(newTarget).at().code != 0 {
		Closure(newTarget).at().instanceShape = shape
	}
	return shape
}

func (f Closure) isBuiltIn() bool { return f.at().id.Unit() != bytecode.ScriptUnit }

func shapeInheriting(prototype Value) Shape {
	if !prototype.isObject() {
		return realm().objectShape
	}
	return rootShape(prototype.object())
}

// The fields of a bound function.
const (
	boundTarget = iota
	boundThis
	boundArguments
)
