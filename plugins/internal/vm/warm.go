package vm

import (
	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

// Before the host takes a snapshot, the VM shrinks what every run will copy, and does
// ahead what every run would do: it loads code and fills the caches in it.

// Warm gets a booted VM ready for one program, without running any of it.
//
//gowasm:export warm
func Warm() wire.Status {
	limitHeap(bootMemory)
	enter(intrinsicObject("runNeededFiles"), undefined)
	unloadAll()
	for _, id := range service("neededFunctions", 0, undefined, undefined, undefined).array().values() {
		preload(bytecode.FunctionID(id))
	}
	linkAll()
	return wire.Idle
}

// unloadAll lets go of all code but what every run starts with. No function may be running.
func unloadAll() {
	r := realm()
	*held() = heldValues{}
	r.code = newObject(r.bareShape, 0)
	r.code.repack(32)
	clearStack()
	vm.collector.unloading = true
	collect()
	vm.collector.unloading = false
	preload(Closure(r.start).at().id)
	if f := intrinsic(named("runJobs")); f != absent {
		preload(Closure(f).at().id)
	}
}

func clearStack() { linear.Fill(stackBase(), 0, stackEnd+stackSlack-stackBase()) }

// preload loads a function, decodes its constants, and drops their wire form.
func preload(id bytecode.FunctionID) {
	if loadedCode(id) != 0 {
		return
	}
	code := loadCode(id)
	if id.Index() == 0 {
		keepCode(code)
	}
	for i := range code.at().Constants {
		code.constant(i)
	}
	code.at().Size = code.slot(code.at().Constants) + code.at().Handlers*bytecode.HandlerSize - uint32(code)
}

func linkAll() {
	collect() // now, since it empties the caches
	for cell, end := heapStart(), heapTop; cell < end; cell += cellSize(cell) {
		switch headerAt(cell).kind {
		case kindClosure:
			Closure(cell).at().code = loadedCode(Closure(cell).at().id)
		case kindCode:
			Code(cell).link()
			Code(cell).guessReceivers()
		}
	}
	clearStack()
}

// link fills the caches whose content is certain.
func (c Code) link() {
	for currentPC = c.entry(); currentPC < c.slot(0); currentPC += instructionSize {
		switch in := instructionAt(currentPC); in.Op {
		case bytecode.LoadConstant:
			loadConstant(in, c)
		case bytecode.GetGlobal:
			linkGlobal(opGlobal, realm().global, c.key(in.C))
		case bytecode.GetIntrinsic:
			linkGlobal(opIntrinsic, realm().intrinsics, c.key(in.C))
		case bytecode.Closure:
			in.X = uint32(loadedCode(bytecode.FunctionID(in.K)))
		case bytecode.NewObject:
			s := literalShape(in, c)
			in.X = uint32(s)
			for i := uint32(0); s != 0 && i < s.count(); i++ {
				*likelyShape(s.entry(i).key) = s
			}
		}
	}
}

func linkGlobal(op bytecode.Op, o Object, key Key) {
	if v, a := o.own(key); v != absent && a&accessor == 0 {
		getGlobal(op, o, key)
	}
}

// likelyShape holds that of the latest literal with the key, or with one that hashes alike.
// The table borrows the stack, which is idle.
func likelyShape(key Key) *Shape { return linear.At[Shape](stackBase() + key.hash()%firstStack*4) }

// guessReceivers fills the caches of properties. A wrong guess costs what an empty cache does.
func (c Code) guessReceivers() {
	global, globalIn := undefined, uint16(0)
	for currentPC = c.entry(); currentPC < c.slot(0); currentPC += instructionSize {
		switch in := instructionAt(currentPC); in.Op {
		case opGlobal, opIntrinsic:
			global, globalIn = load(uint32(in.K)), in.A
			continue
		case bytecode.GetProp, bytecode.GetMethod, bytecode.SetProp:
			switch key := c.key(in.C); {
			case isGroovy && in.Op == bytecode.GetMethod:
			case in.Op != bytecode.SetProp && in.B == globalIn && global.isObject() && guessOwn(in, global.object().shape(), key):
			case in.Op == bytecode.GetMethod && guessBuiltIn(key):
			case *likelyShape(key) != 0:
				guessOwn(in, *likelyShape(key), key)
			}
		}
		global = undefined
	}
}

func guessOwn(in *instruction, s Shape, key Key) bool {
	i := s.find(key)
	if i == notFound || s.entry(i).attributes()&accessor != 0 {
		return false
	}
	cacheOwn(in.Op, s, i)
	return true
}

func guessBuiltIn(method Key) bool {
	r := realm()
	for _, s := range [...]Shape{0, r.arrayShape, rootShape(r.mapPrototype), rootShape(r.setPrototype), r.regexpShape} {
		op, prototype := opStringMethod, r.stringPrototype
		if s != 0 {
			op, prototype = opInheritedMethod, s.at().prototype
		}
		if i := prototype.shape().find(method); i != notFound && prototype.shape().entry(i).attributes()&accessor == 0 {
			cacheInherited(op, prototype.at().slots.address(i), s)
			return true
		}
	}
	return false
}
