package vm

import (
	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"
)

// operands is an instruction as the dispatch loop holds it: two words, since every
// load costs a bounds check and taking a word apart does not.
type operands struct{ low, high uint64 }

func (o operands) op() bytecode.Op { return bytecode.Op(o.low) }
func (o operands) a() uint32       { return uint32(o.low) >> 16 }
func (o operands) b() uint32       { return uint32(uint16(o.low >> 32)) }
func (o operands) c() uint32       { return uint32(o.low >> 48) }
func (o operands) k() uint32       { return uint32(o.high) }
func (o operands) x() uint32       { return uint32(o.high >> 32) }

// interpret runs from currentPC until the outermost frame returns.
//
// Each case does only what is common: by itself, or through one of the functions in
// shortcut.go. When it runs off its end, step does the whole instruction the slow way.
func interpret() {
	pc, fp := currentPC, currentFP
	for {
		var in operands
		in.high = wordAt(pc + 8)
		in.low = wordAt(pc)
		var v Value
		switch in.op() {
		case bytecode.Move:
			v = load(fp + in.b())
			goto result
		case bytecode.LoadInt:
			v = Value(in.k())
			goto result
		case bytecode.LoadSpecial:
			v = special | Value(in.x())
			goto result
		case opLoadValue, opLoadNumber:
			v = Value(in.high)
			goto result
		case opGlobal, opIntrinsic:
			v = load(in.k())
			goto result
		case bytecode.CheckInitialized:
			if load(fp+in.a()) != uninitialized {
				goto next
			}
		case bytecode.NewBox:
			if box := heapTop; heapEnd-box >= 16 {
				heapTop = box + 16
				Vector(box).set(0, load(fp+in.b()))
				v = placeVector(box, 1).value()
				goto result
			}
		case bytecode.GetBox:
			if v = load(fp + in.b()).vector().get(0); v != uninitialized {
				goto result
			}
		case bytecode.SetBox:
			load(fp+in.a()).vector().set(0, load(fp+in.b()))
			goto next
		case bytecode.GetCapture:
			v = calleeOf(fp).capture(in.b())
			goto result
		case bytecode.GetCapturedBox:
			if v = calleeOf(fp).capture(in.b()).vector().get(0); v != uninitialized {
				goto result
			}
		case bytecode.SetCapturedBox:
			if at := calleeOf(fp).capture(in.a()).vector().address(0); load(at) != uninitialized {
				store(at, load(fp+in.b()))
				goto next
			}

		case bytecode.Add:
			x, y := load(fp+in.b()), load(fp+in.c())
			if bothInt(x, y) {
				v = wideValue(int64(x.int()) + int64(y.int()))
				goto result
			}
			if x.isDouble() && y.isDouble() {
				v = doubleValue(x.double() + y.double())
				goto result
			}
			if x.isNumber() && y.isNumber() {
				v = doubleValue(x.number() + y.number())
				goto result
			}
			currentFP, currentPC = fp, pc
			v = addText(x, y)
			goto called
		case bytecode.Sub:
			x, y := load(fp+in.b()), load(fp+in.c())
			if bothInt(x, y) {
				v = wideValue(int64(x.int()) - int64(y.int()))
				goto result
			}
			if x.isDouble() && y.isDouble() {
				v = doubleValue(x.double() - y.double())
				goto result
			}
			if x.isNumber() && y.isNumber() {
				v = doubleValue(x.number() - y.number())
				goto result
			}
		case bytecode.Mul:
			x, y := load(fp+in.b()), load(fp+in.c())
			if bothInt(x, y) {
				v = multiplyInts(x.int(), y.int())
				goto result
			}
			if x.isDouble() && y.isDouble() {
				v = doubleValue(x.double() * y.double())
				goto result
			}
			if x.isNumber() && y.isNumber() {
				v = doubleValue(x.number() * y.number())
				goto result
			}
		case bytecode.Div:
			if x, y := load(fp+in.b()), load(fp+in.c()); x.isNumber() && y.isNumber() {
				v = narrowed(x.number() / y.number())
				goto result
			}
		case bytecode.Mod:
			if x, y := load(fp+in.b()), load(fp+in.c()); x|y <= maxIndexKey && y != 0 {
				v = Value(uint32(x) % uint32(y))
				goto result
			} else if x.isNumber() && y.isNumber() {
				v = remainder(x.number(), y.number())
				goto result
			}
		case bytecode.Pow:
			if x, y := load(fp+in.b()), load(fp+in.c()); x.isDouble() && y == 2 {
				v = doubleValue(x.double() * x.double())
				goto result
			} else if x.isNumber() && y.isNumber() {
				v = power(x.number(), y.number())
				goto result
			}
		case bytecode.And:
			if x, y := load(fp+in.b()).forBits(), load(fp+in.c()).forBits(); bothInt(x, y) {
				v = x & y
				goto result
			}
		case bytecode.Or:
			if x, y := load(fp+in.b()).forBits(), load(fp+in.c()).forBits(); bothInt(x, y) {
				v = x | y
				goto result
			}
		case bytecode.Xor:
			if x, y := load(fp+in.b()).forBits(), load(fp+in.c()).forBits(); bothInt(x, y) {
				v = x ^ y
				goto result
			}
		case bytecode.Shl:
			if x, y := load(fp+in.b()).forBits(), load(fp+in.c()).forBits(); bothInt(x, y) {
				v = Value(uint32(x) << (uint32(y) & 31))
				goto result
			}
		case bytecode.Shr:
			if x, y := load(fp+in.b()).forBits(), load(fp+in.c()).forBits(); bothInt(x, y) {
				v = intValue(x.int() >> (uint32(y) & 31))
				goto result
			}
		case bytecode.Ushr:
			if x, y := load(fp+in.b()).forBits(), load(fp+in.c()).forBits(); bothInt(x, y) {
				v = countValue(uint32(x) >> (uint32(y) & 31))
				goto result
			}
		case bytecode.AddInt, bytecode.Increment:
			x := load(fp + in.b())
			if x.isInt() {
				v = wideValue(int64(x.int()) + int64(int32(in.k())))
				goto result
			}
			if x.isDouble() && in.k() != 0 {
				v = doubleValue(x.double() + float64(int32(in.k())))
				goto result
			}
		case bytecode.SubInt:
			x := load(fp + in.b())
			if x.isInt() {
				v = wideValue(int64(x.int()) - int64(int32(in.k())))
				goto result
			}
			if x.isDouble() {
				v = doubleValue(x.double() - float64(int32(in.k())))
				goto result
			}
		case bytecode.MulInt:
			x := load(fp + in.b())
			if x.isInt() {
				v = multiplyInts(x.int(), int32(in.k()))
				goto result
			}
			if x.isDouble() {
				v = doubleValue(x.double() * float64(int32(in.k())))
				goto result
			}
		case bytecode.DivInt:
			if x := load(fp + in.b()); x.isNumber() {
				v = narrowed(x.number() / float64(int32(in.k())))
				goto result
			}
		case bytecode.ModInt:
			if x := load(fp + in.b()); x <= maxIndexKey && int32(in.k()) > 0 {
				v = Value(uint32(x) % in.k())
				goto result
			} else if x.isNumber() {
				v = remainder(x.number(), float64(int32(in.k())))
				goto result
			}
		case bytecode.AndInt:
			if x := load(fp + in.b()).forBits(); x.isInt() {
				v = Value(uint32(x) & in.k())
				goto result
			}
		case bytecode.OrInt:
			if x := load(fp + in.b()).forBits(); x.isInt() {
				v = Value(uint32(x) | in.k())
				goto result
			}
		case bytecode.XorInt:
			if x := load(fp + in.b()).forBits(); x.isInt() {
				v = Value(uint32(x) ^ in.k())
				goto result
			}
		case bytecode.ShlInt:
			if x := load(fp + in.b()).forBits(); x.isInt() {
				v = Value(uint32(x) << (in.k() & 31))
				goto result
			}
		case bytecode.ShrInt:
			if x := load(fp + in.b()).forBits(); x.isInt() {
				v = intValue(x.int() >> (in.k() & 31))
				goto result
			}
		case bytecode.UshrInt:
			if x := load(fp + in.b()).forBits(); x.isInt() {
				v = countValue(uint32(x) >> (in.k() & 31))
				goto result
			}

		case bytecode.ToNumber:
			if v = load(fp + in.b()); v.isNumber() {
				goto result
			}
		case bytecode.ToString:
			if v = load(fp + in.b()); v.isString() {
				goto result
			} else if v.isNumber() {
				currentFP, currentPC = fp, pc
				v = numberString(v).value()
				goto called
			}
		case bytecode.Concat:
			currentFP, currentPC = fp, pc
			v = concatAll(fp+in.b(), in.c())
			goto called
		case bytecode.Negate:
			if x := load(fp + in.b()); x.isNumber() {
				v = narrowed(-x.number())
				goto result
			}
		case bytecode.BitNot:
			if x := load(fp + in.b()).forBits(); x.isInt() {
				v = Value(^uint32(x))
				goto result
			}
		case bytecode.ToKey:
			if v = load(fp + in.b()); !v.isObject() {
				goto result
			}
		case bytecode.Not:
			v = boolValue(!load(fp + in.b()).isTruthy())
			goto result
		case bytecode.Equal, bytecode.NotEqual:
			if v = quickEqual(load(fp+in.b()), load(fp+in.c())); v != absent {
				v ^= Value(in.op() - bytecode.Equal)
				goto result
			}

		case bytecode.Jump:
			goto jump
		case bytecode.JumpTrue:
			if load(fp + in.a()).isTruthy() {
				goto jump
			}
			goto next
		case bytecode.JumpFalse:
			if load(fp + in.a()).isTruthy() {
				goto next
			}
			goto jump
		case bytecode.JumpNullish:
			if load(fp + in.a()).isNullish() {
				goto jump
			}
			goto next
		case bytecode.JumpNotNullish:
			if load(fp + in.a()).isNullish() {
				goto next
			}
			goto jump
		case bytecode.JumpIs:
			if load(fp+in.a()) == special|Value(in.x()) {
				goto jump
			}
			goto next
		case bytecode.JumpIsNot:
			if load(fp+in.a()) == special|Value(in.x()) {
				goto next
			}
			goto jump
		case bytecode.JumpType:
			if typeOf(load(fp+in.a())) == bytecode.Type(in.x()) {
				goto jump
			}
			goto next
		case bytecode.JumpNotType:
			if typeOf(load(fp+in.a())) == bytecode.Type(in.x()) {
				goto next
			}
			goto jump
		case bytecode.JumpEqual, bytecode.JumpLooseEqual:
			x, y := load(fp+in.a()), load(fp+in.b())
			if v = quickEqual(x, y); v == trueValue {
				goto jump
			} else if v == falseValue && (in.op() == bytecode.JumpEqual || x.tag() == y.tag() && x.tag() != tagSpecial) {
				goto next
			}
		case bytecode.JumpNotEqual, bytecode.JumpNotLooseEqual:
			x, y := load(fp+in.a()), load(fp+in.b())
			if v = quickEqual(x, y); v == trueValue {
				goto next
			} else if v == falseValue && (in.op() == bytecode.JumpNotEqual || x.tag() == y.tag() && x.tag() != tagSpecial) {
				goto jump
			}
		case bytecode.JumpEqualInt:
			if load(fp + in.a()).equalsInt(in.x()) {
				goto jump
			}
			goto next
		case bytecode.JumpNotEqualInt:
			if load(fp + in.a()).equalsInt(in.x()) {
				goto next
			}
			goto jump
		case bytecode.JumpLess:
			x, y := load(fp+in.a()), load(fp+in.b())
			if bothInt(x, y) {
				if x.int() < y.int() {
					goto jump
				}
				goto next
			}
			if x.isNumber() && y.isNumber() {
				if p, q := x.number(), y.number(); p < q {
					goto jump
				} else if p >= q {
					goto next
				}
			} else if currentFP, currentPC = fp, pc; x.isString() && y.isString() {
				if x.string().compare(y.string()) < 0 {
					goto jump
				}
				goto next
			}
		case bytecode.JumpLessEqual:
			x, y := load(fp+in.a()), load(fp+in.b())
			if bothInt(x, y) {
				if x.int() <= y.int() {
					goto jump
				}
				goto next
			}
			if x.isNumber() && y.isNumber() {
				if p, q := x.number(), y.number(); p <= q {
					goto jump
				} else if p > q {
					goto next
				}
			} else if currentFP, currentPC = fp, pc; x.isString() && y.isString() {
				if x.string().compare(y.string()) <= 0 {
					goto jump
				}
				goto next
			}
		case bytecode.JumpLessInt:
			if x := load(fp + in.a()); x.isInt() {
				if x.int() < int32(in.x()) {
					goto jump
				}
				goto next
			} else if x.isDouble() {
				if p, q := x.double(), float64(int32(in.x())); p < q {
					goto jump
				} else if p >= q {
					goto next
				}
			}
		case bytecode.JumpLessEqualInt:
			if x := load(fp + in.a()); x.isInt() {
				if x.int() <= int32(in.x()) {
					goto jump
				}
				goto next
			} else if x.isDouble() {
				if p, q := x.double(), float64(int32(in.x())); p <= q {
					goto jump
				} else if p > q {
					goto next
				}
			}
		case bytecode.JumpGreaterInt:
			if x := load(fp + in.a()); x.isInt() {
				if x.int() > int32(in.x()) {
					goto jump
				}
				goto next
			} else if x.isDouble() {
				if p, q := x.double(), float64(int32(in.x())); p > q {
					goto jump
				} else if p <= q {
					goto next
				}
			}
		case bytecode.JumpGreaterEqualInt:
			if x := load(fp + in.a()); x.isInt() {
				if x.int() >= int32(in.x()) {
					goto jump
				}
				goto next
			} else if x.isDouble() {
				if p, q := x.double(), float64(int32(in.x())); p >= q {
					goto jump
				} else if p < q {
					goto next
				}
			}

		case bytecode.NewObject:
			capacity := max(in.k(), 2)
			if cell := heapTop; in.x() != 0 && heapEnd-cell >= objectSize(capacity) {
				heapTop = cell + objectSize(capacity)
				copyRegisters(cell+objectSize(0), fp+in.b(), in.k())
				v = placeOrdinary(cell, Shape(in.x()), capacity).value()
				goto result
			}
		case bytecode.NewArray:
			if cell, n := heapTop, in.c(); heapEnd-cell >= arraySize(n) {
				heapTop = cell + arraySize(n)
				copyRegisters(cell+arraySize(0), fp+in.b(), n)
				v = placeArray(cell, n, n).value()
				goto result
			}
		case bytecode.GetProp, bytecode.GroovyGet:
			if o := load(fp + in.b()); o.isObject() {
				if slots, shape := o.object().layout(); shape == in.x() {
					v = load(slots + in.k())
					goto result
				}
			}
		case opInherited:
			if o := load(fp + in.b()); o.isObject() && uint32(o.object().shape()) == in.x() {
				v = load(in.k())
				goto result
			}
		case bytecode.GetMethod:
			if o := load(fp + in.b()); o.isObject() {
				if slots, shape := o.object().layout(); shape == in.x() {
					storePair(fp+in.a(), load(slots+in.k()), o)
					goto next
				}
			}
		case opInheritedMethod:
			if o := load(fp + in.b()); o.isObject() && uint32(o.object().shape()) == in.x() {
				storePair(fp+in.a(), load(in.k()), o)
				goto next
			}
		case opStringMethod:
			if s := load(fp + in.b()); s.isString() {
				storePair(fp+in.a(), load(in.k()), s)
				goto next
			}
		case opNumberMethod:
			if n := load(fp + in.b()); n.isNumber() {
				storePair(fp+in.a(), load(in.k()), n)
				goto next
			}
		case opGetter:
			if o := load(fp + in.b()); o.isObject() && uint32(o.object().shape()) == in.x() {
				currentFP, currentPC = fp, pc
				v = callAccessor(load(in.k()).vector().get(0), o, 0, undefined)
				goto called
			}
		case opSetter:
			if o := load(fp + in.a()); o.isObject() && uint32(o.object().shape()) == in.x() {
				currentFP, currentPC = fp, pc
				v = callAccessor(load(in.k()).vector().get(1), o, 1, load(fp+in.b()))
				goto called
			}
		case opSetGlobal:
			store(in.k(), load(fp+in.a()))
			goto next
		case bytecode.GetLength:
			if o := load(fp + in.b()); o.isString() {
				v = Value(o.string().length())
				goto result
			} else if o.isObject() {
				c := o.array().at()
				if length := c.length; c.kind == kindArray {
					v = countValue(length)
					goto result
				}
				if uint32(c.shape) == in.x() {
					if in.k() != 0 {
						v = load(uint32(c.slots) + in.k())
						goto result
					} else if c.kind == kindTypedArray {
						v = Value(View(o).length())
						goto result
					}
				}
			}
		case bytecode.SetProp, bytecode.GroovySet:
			if o := load(fp + in.a()); o.isObject() {
				if slots, shape := o.object().layout(); shape == in.x() {
					store(slots+in.k(), load(fp+in.b()))
					goto next
				}
			}
		case opSetNew, opDefineNew:
			if o := load(fp + in.a()); o.isObject() {
				c := o.object().at()
				if slots := c.slots; uint32(c.shape) == in.x() {
					if count := Shape(in.k()).count(); count <= slots.length() {
						slots.set(count-1, load(fp+in.b()))
						c.shape = Shape(in.k())
						goto next
					}
				}
			}
		case bytecode.GetIndex:
			o, key := load(fp+in.b()), load(fp+in.c())
			if v = denseElement(o, key); v != hole {
				goto result
			}
			currentFP, currentPC = fp, pc
			if w := View(o); !isGroovy && o.is(kindTypedArray) && key < Value(w.length()) {
				v = w.get(uint32(key))
				goto result
			}
			v = getOwnIndex(o, key)
			goto called
		case bytecode.GetIndexInt:
			if v = denseElement(load(fp+in.b()), Value(in.k())); v != hole {
				goto result
			}
		case bytecode.SetIndex:
			if o, i := load(fp+in.a()), load(fp+in.b()); o.isObject() {
				c := o.array().at()
				if dense, elements := c.dense, c.elements; c.kind == kindArray && c.flags == 0 {
					if at := elements.address(uint32(i)); i < Value(dense) {
						if load(at) != hole || !vm.indexedPrototypes {
							store(at, load(fp+in.c()))
							goto next
						}
					} else if i == Value(dense) && dense < elements.length() && !vm.indexedPrototypes {
						store(at, load(fp+in.c()))
						c.dense, c.length = dense+1, max(c.length, dense+1)
						goto next
					}
				} else if w, x := View(o), load(fp+in.c()); !isGroovy && c.kind == kindTypedArray && x.isNumber() && i < Value(w.length()) && !w.elementType().isBig() {
					w.set(uint32(i), x)
					goto next
				} else {
					currentFP, currentPC = fp, pc
					if setOwnIndex(o.object(), i, x) {
						goto next
					}
				}
			}
		case bytecode.GetPrivate:
			if at := privateSlot(load(fp+in.b()), Key(load(fp+in.c())), in.k()); at != 0 {
				v = load(at)
				goto result
			}
		case bytecode.SetPrivate:
			if at := privateSlot(load(fp+in.a()), Key(load(fp+in.b())), in.k()); at != 0 {
				store(at, load(fp+in.c()))
				goto next
			}
		case bytecode.In:
			if o := load(fp + in.c()); o.isObject() {
				currentFP, currentPC = fp, pc
				v = hasKeyQuickly(o.object(), load(fp+in.b()))
				goto called
			}
		case bytecode.RequireObject:
			if !load(fp + in.a()).isNullish() {
				goto next
			}

		case bytecode.Iterate:
			if o := load(fp + in.b()); !isGroovy && isPlainArray(o) {
				storePair(fp+in.a(), o, 0)
				goto next
			}
		case bytecode.Next:
			at := fp + in.b()
			if i := load(at + valueSize); i.isInt() {
				c := load(at).array().at()
				if uint32(i) < c.dense {
					if v = c.elements.get(uint32(i)); v != hole {
						store(at+valueSize, i+1)
						store(fp+in.a(), v)
						goto jump
					}
				} else if uint32(i) >= c.length {
					store(at+valueSize, arrayEnded)
					v = undefined
					goto result
				}
			} else if currentFP, currentPC = fp, pc; !isGroovy && i == generatorIterator {
				v = Generator(load(at)).next(instructionAt(pc))
				goto called
			} else if !isGroovy && i == builtInIterator {
				if v = Iterator(load(at)).step(); v == absent {
					v = undefined
					goto result
				} else if v != hole {
					store(fp+in.a(), v)
					goto jump
				}
			}
		case bytecode.CloseIterator:
			if isGroovy || !needsClosing(load(fp+in.a()+valueSize)) {
				goto next
			}
		case bytecode.Yield:
			currentFP, currentPC = fp, pc
			v = Generator(load(fp + in.b())).yield(load(fp + in.c()))
			goto called

		case bytecode.Call, bytecode.CallMethod:
			window := fp + in.b()
			frame := linear.At[[6]Value](window)
			if from := in.high >> 16; from != 0 {
				x, y := load(fp+uint32(uint16(from))), load(fp+uint32(from)>>16)
				frame[5] = load(fp + uint32(from>>32))
				frame[4], frame[3] = y, x
			}
			if in.op() == bytecode.Call {
				v = load(fp + uint32(uint16(in.high)))
				frame[2], frame[1] = undefined, v
			} else {
				v = frame[1]
			}
			if !v.isObject() {
				break
			}
			c := v.object().at()
			word := c.word
			if k := c.kind; k == kindClosure && word != 0 {
				code := Code(word).at()
				if window+uint32(code.FrameSize) <= stackEnd && depthLeft != 0 {
					pushFrame(window, newLink(pc+instructionSize, in.b(), in.a()), in.c(), uint32(code.ParamsEnd))
					pc, fp = Code(word).entry(), window
					continue
				}
			} else if k == kindNative {
				currentFP, currentPC = fp, pc
				v = callNative(word, window, in.c())
				goto called
			}
		case bytecode.Closure:
			currentFP, currentPC = fp, pc
			if pc = makeClosure(pc, fp); attention == 0 {
				continue
			}
			currentPC, v = pc, entered
			goto called
		case bytecode.New:
			if v = load(fp + in.k()); v.isObject() {
				f, window := Closure(v), fp+in.b()
				shape, code := f.at().instanceShape, f.at().code
				if f.at().kind != kindClosure || shape == 0 || f.kind() == bytecode.DerivedConstructor {
					break
				}
				cell, capacity := heapTop, uint32(shape.at().extra)
				if heapEnd-cell >= objectSize(capacity) && window+code.frameSize() <= stackEnd && depthLeft != 0 {
					heapTop = cell + objectSize(capacity)
					held().newTarget = v
					storePair(window+bytecode.Callee, v, placeOrdinary(cell, shape, capacity).value())
					pushFrame(window, newLink(pc+instructionSize, in.b(), in.a())|constructing, in.c(), uint32(code.at().ParamsEnd))
					pc, fp = constructorEntry(f, code), window
					continue
				}
			}
		case bytecode.Return:
			back := *linkOf(fp)
			if v = load(fp + in.a()); back&constructing != 0 && !v.isObject() {
				v = load(fp + bytecode.This)
			}
			depthLeft++
			pc, fp = back.next(), fp-back.distance()
			store(fp+back.destination(), v)
			continue
		case bytecode.NewTarget:
			if v = undefined; *linkOf(fp)&constructing != 0 {
				v = held().newTarget
			}
			goto result
		case bytecode.CoerceThis:
			if load(fp + bytecode.This).isObject() {
				goto next
			}

		// Groovy's commonest cases. The others are in quickGroovy.
		case bytecode.GroovyAdd, bytecode.GroovyStep:
			if x, y := load(fp+in.b()), in.right(fp); isGroovy && bothInt(x, y) {
				v = intValue(x.int() + y.int())
				goto result
			}
		case bytecode.GroovySub:
			if x, y := load(fp+in.b()), in.right(fp); isGroovy && bothInt(x, y) {
				v = intValue(x.int() - y.int())
				goto result
			}
		case bytecode.GroovyMul:
			if x, y := load(fp+in.b()), in.right(fp); isGroovy && bothInt(x, y) {
				v = intValue(x.int() * y.int())
				goto result
			}
		case bytecode.GroovyAnd:
			if x, y := load(fp+in.b()), in.right(fp); isGroovy && bothInt(x, y) {
				v = x & y
				goto result
			}
		case bytecode.GroovyJumpCompare:
			if x, y := load(fp+in.a()), in.compared(fp); isGroovy && bothInt(x, y) {
				if bytecode.Relation(in.c())&outcome(x.int(), y.int()) != 0 {
					goto jump
				}
				goto next
			}
		case bytecode.GroovyJumpTruth:
			if v = load(fp + in.a()); isGroovy && (v.tag() <= tagSpecial || hasShape(v, in.x())) {
				if v.isTruthy() == (in.c() != 0) {
					goto jump
				}
				goto next
			}
		case bytecode.GroovyCast:
			if v = load(fp + in.b()); isGroovy && in.surelyPasses(v) {
				goto result
			}
		case bytecode.GroovyGetAt:
			if isGroovy {
				if v = denseElement(load(fp+in.b()), in.right(fp)); v != hole {
					goto result
				}
			}
		case bytecode.GroovyKindOf:
			if v = Value(ofInteger); isGroovy && load(fp+in.b()).isInt() {
				goto result
			}
		case bytecode.GroovyInstantiate:
			if isGroovy {
				if v = copyBlank(load(fp + bytecode.This)); v != absent {
					goto result
				}
			}
		case bytecode.GroovyArity:
			if isGroovy && argumentCount == in.b() {
				goto next
			}

		case opHalt:
			currentFP, currentPC = fp, pc
			return
		}
		currentFP, currentPC = fp, pc
		if isGroovy {
			if v = quickGroovy(in, fp); v == jumped {
				goto jump
			} else if v == proceeded {
				goto next
			} else if v != absent {
				goto called
			}
		}
		step()
		goto reload
	called:
		if attention == 0 && !v.isSignal() {
			goto result
		}
		if attention != 0 || v != entered {
			conclude(v, in.a())
		}
	reload:
		pc, fp = currentPC, currentFP
		continue
	jump:
		pc += in.k()
		continue
	result:
		store(fp+in.a(), v)
	next:
		pc += instructionSize
	}
}
