package compile

import (
	"strings"

	bc "github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

// A key names a property: by a register if it has one, or else by a constant.
type key struct {
	name     string // never an array index
	register register
}

// keyName returns the name that an expression stands for, if it is a constant
// that an instruction can take as a key.
func (g *generator) keyName(e tree.Expr) (string, bool) {
	value, _ := g.constant(e)
	text, ok := value.(wire.String)
	return string(text), ok && (text == "" || strings.Trim(string(text), "0123456789") != "")
}

// key evaluates a property key, which must outlast the later node.
func (g *generator) key(e tree.Expr, later tree.Node) key {
	if name, ok := g.keyName(e); ok {
		return key{name: name}
	}
	return key{register: g.operand(e, later)}
}

// settledKey also converts the key, for when that must happen now and only once.
func (g *generator) settledKey(e tree.Expr, later tree.Node) key {
	return g.settledKeyOf(0, e, later)
}

// settledKeyOf leaves the key as it is if the object in a register, if any, is null or undefined.
func (g *generator) settledKeyOf(object register, e tree.Expr, later tree.Node) key {
	top := g.top
	k := g.key(e, later)
	if _, constant := g.constant(e); constant {
		return k
	}
	switch e.(type) {
	case *tree.Binary, *tree.Unary, *tree.Update, *tree.Template: // these are primitive
		return k
	}
	g.top = top
	dst := g.temp()
	g.at(e.Position())
	g.op(bc.ToKey, dst, k.register, object)
	return key{register: dst}
}

// keyRegister returns a register that holds k.
func (g *generator) keyRegister(k key) register {
	if k.register != 0 {
		return k.register
	}
	dst := g.temp()
	g.loadConstant(dst, wire.String(k.name))
	return dst
}

func (g *generator) get(dst, object register, k key) {
	switch {
	case k.register != 0:
		g.op(bc.GetIndex, dst, object, k.register)
	case k.name == "length":
		g.op(bc.GetLength, dst, object, 0)
	default:
		g.op(bc.GetProp, dst, object, g.name(k.name))
	}
}

// A reference is a variable or property whose parts have been evaluated.
type reference struct {
	kind     referenceKind
	pos      tree.Pos
	variable *tree.Name
	base     tree.Expr // the source of object
	object   register  // for super, the prototype of the home object
	receiver register
	key      key
	index    int32
}

type referenceKind uint8

const (
	nameReference referenceKind = iota
	propertyReference
	elementReference // a property whose key is the constant index
	privateReference
	superReference
)

// reference evaluates the parts of a Name, Member, Index or PrivateMember. They
// outlast the later node.
func (g *generator) reference(node, later tree.Node) reference {
	return g.referenceWith(node, later, false)
}

// reusableReference is a reference that will be both loaded and stored.
func (g *generator) reusableReference(node, later tree.Node) reference {
	ref := g.referenceWith(node, later, true)
	if ref.kind == superReference { // its key is converted after the prototype is read
		converted := g.temp()
		g.op(bc.ToKey, converted, ref.key.register, 0)
		ref.key.register = converted
	}
	return ref
}

func (g *generator) referenceWith(node, later tree.Node, reused bool) reference {
	ref := reference{kind: propertyReference, pos: node.Position()}
	base := func(object tree.Expr, optional bool, key tree.Node) {
		if isSuper(object) {
			ref.kind, ref.receiver = superReference, g.this(object)
			return
		}
		ref.object = g.operand(object, key, later)
		ref.base, ref.receiver = object, ref.object
		if optional {
			g.jumpOn(bc.JumpNullish, ref.object, g.chainEnd)
		}
	}
	switch e := node.(type) {
	case *tree.Name:
		ref.kind, ref.variable = nameReference, e
	case *tree.Member:
		base(e.Object, e.Optional, nil)
		ref.key.name = e.Name
	case *tree.Index:
		base(e.Object, e.Optional, e.Key)
		if ref.kind == superReference {
			ref.key = g.key(e.Key, later)
		} else if k, ok := g.smallInt(e.Key); ok && k >= 0 {
			ref.kind, ref.index = elementReference, k
		} else if reused {
			ref.key = g.settledKeyOf(ref.object, e.Key, later)
		} else {
			ref.key = g.key(e.Key, later)
		}
	case *tree.CallTarget:
		ref.object = g.operand(e.Call)
		g.at(ref.pos)
		g.throwError(bc.ReferenceError, "Invalid left-hand side in assignment")
	case *tree.PrivateMember:
		base(e.Object, e.Optional, nil)
		ref.kind, ref.key.register = privateReference, g.variableOperand(g.uses[e])
	}
	if ref.kind == superReference {
		ref.key.register, ref.object = g.keyRegister(ref.key), g.temp()
		g.read(ref.object, settled(g.fn.host.home))
		g.callIntrinsic(ref.object, "getPrototypeOf", ref.object)
	}
	return ref
}

// accessing is at, for an instruction that fails if the object of ref is missing.
func (g *generator) accessing(pos tree.Pos, ref reference) {
	if g.Library || ref.base == nil {
		g.at(pos)
		return
	}
	g.mark(bc.Place{Offset: uint32(pos), Subject: describe(ref.base), IsAccess: true})
}

func (g *generator) load(dst register, ref reference) {
	if ref.kind == nameReference {
		g.loadName(dst, ref.variable)
		return
	}
	g.accessing(ref.pos, ref)
	switch ref.kind {
	case propertyReference:
		g.get(dst, ref.object, ref.key)
	case elementReference:
		g.opInt(bc.GetIndexInt, dst, ref.object, ref.index)
	case privateReference:
		g.op(bc.GetPrivate, dst, ref.object, ref.key.register)
	case superReference:
		g.callIntrinsic(dst, "getSuper", ref.object, ref.key.register, ref.receiver)
	}
}

// store assigns to ref, at the position that the caller has set.
func (g *generator) store(ref reference, src register) {
	if ref.base != nil {
		g.accessing(g.pos, ref)
	}
	switch {
	case ref.kind == nameReference:
		g.storeName(ref.variable, src)
	case ref.kind == privateReference:
		g.op(bc.SetPrivate, ref.object, ref.key.register, src)
	case ref.kind == superReference:
		g.callIntrinsic(g.next(), pick(g.fn.Strict || g.inClass, "setSuperStrictly", "setSuper"), ref.object, ref.key.register, src, ref.receiver)
	case g.lacksStrictness():
		k := g.referenceKey(ref)
		g.callIntrinsic(g.next(), "setStrictly", ref.object, k, src)
	case ref.kind == elementReference || ref.key.register != 0:
		g.op(bc.SetIndex, ref.object, g.referenceKey(ref), src)
	default:
		g.op(bc.SetProp, ref.object, src, g.name(ref.key.name))
	}
}

func (g *generator) referenceKey(ref reference) register {
	if ref.kind != elementReference {
		return g.keyRegister(ref.key)
	}
	dst := g.temp()
	g.loadInt(dst, int(ref.index))
	return dst
}

func (g *generator) delete(dst register, expr tree.Expr) {
	switch e := expr.(type) {
	case *tree.Chain:
		g.chain(dst, wire.Bool(true), func() { g.delete(dst, e.Value) })
	case *tree.Member, *tree.Index:
		ref := g.reference(e, nil)
		g.at(ref.pos)
		if ref.kind == superReference {
			g.throwError(bc.ReferenceError, "Unsupported reference to 'super'")
		}
		if k := g.referenceKey(ref); g.lacksStrictness() {
			g.callIntrinsic(dst, "deleteStrictly", ref.object, k)
		} else {
			g.op(bc.Delete, dst, ref.object, k)
		}
	case *tree.Name:
		if _, declared := g.uses[e]; declared {
			g.loadSpecial(dst, bc.False)
			return
		}
		global := g.temp()
		g.op(bc.GetIntrinsic, global, 0, g.name("globalThis"))
		g.op(bc.Delete, dst, global, g.keyRegister(key{name: e.Name}))
	default:
		g.effect(e)
		g.loadSpecial(dst, bc.True)
	}
}
