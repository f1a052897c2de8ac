package compile

import (
	"slices"
	"strings"

	bc "github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

// run pushes the elements up to the first spread, or as many as make a batch.
func (g *generator) run(elements []tree.Expr) (first register, count int) {
	first = g.next()
	for _, e := range elements {
		if isSpread(e) || g.batchIsFull(count) {
			break
		}
		if count++; e == nil {
			g.loadSpecial(g.temp(), bc.Hole)
		} else if count == 1 && len(elements) == 1 {
			first = g.operand(e)
		} else {
			g.push(e)
		}
	}
	return first, count
}

func isSpread(e tree.Expr) bool {
	_, ok := e.(*tree.Spread)
	return ok
}

func (g *generator) array(dst register, elements []tree.Expr) {
	top := g.top
	first, count := g.run(elements)
	g.top = top
	array := dst
	if count < len(elements) {
		array = g.scratch(dst)
	}
	g.op(bc.NewArray, array, first, uint16(count))
	for elements = elements[count:]; len(elements) > 0; elements = elements[count:] {
		top := g.top
		if spread, ok := elements[0].(*tree.Spread); ok {
			count = 1
			iterable := g.operand(spread.Value)
			g.about(spread.Value.Position(), describe(spread.Value))
			g.op(bc.Spread, array, iterable, 0)
		} else {
			first, count = g.run(elements)
			g.op(bc.Append, array, first, uint16(count))
		}
		g.top = top
	}
	g.move(dst, array)
	g.top = top
}

func (g *generator) object(dst register, e *tree.Object) {
	home := g.homes[e]
	var names []string
	if home == nil { // otherwise its methods need the object to exist first
		names = g.leadingNames(e.Properties)
	}
	top, first := g.top, g.next()
	for i, name := range names {
		if value := e.Properties[i].Value; len(names) == 1 && !tree.IsAnonymous(value) {
			first = g.operand(value)
		} else if g.batchIsFull(i) {
			names = names[:i]
			break
		} else {
			g.named(g.next(), value, name)
			g.temp()
		}
	}
	g.top = top
	object := dst
	if len(names) < len(e.Properties) {
		object = g.scratch(dst)
	}
	if len(names) == 0 {
		g.op(bc.NewObject, object, 0, 0)
	} else {
		g.emit(bc.Instruction{Op: bc.NewObject, A: object, B: first, C: g.keyList(names), K: int32(len(names))})
	}
	if home != nil {
		home.register = object
	}
	for _, p := range e.Properties[len(names):] {
		g.property(object, p)
	}
	g.move(dst, object)
}

// leadingNames returns the keys of the first properties, for as long as they are
// plain and distinct.
func (g *generator) leadingNames(properties []tree.Property) (names []string) {
	for _, p := range properties {
		name, ok := g.keyName(p.Key)
		if !ok || p.Kind != tree.PropertyValue && p.Kind != tree.PropertyMethod || g.batchIsFull(len(names)) || slices.Contains(names, name) {
			break
		}
		names = append(names, name)
	}
	return names
}

// keyList returns the number of a constant that lists the names.
func (g *generator) keyList(names []string) uint16 {
	return g.near(g.names.intern(strings.Join(names, "\xFF")+"\xFF", func() wire.Value {
		list := make(wire.List, len(names))
		for i, name := range names {
			list[i] = wire.String(name)
		}
		return list
	}))
}

func (g *generator) property(object register, p tree.Property) {
	top := g.top
	switch p.Kind {
	case tree.PropertySpread, tree.PropertyPrototype:
		value := g.operand(p.Value)
		g.at(p.Pos)
		g.callIntrinsic(g.next(), pick(p.Kind == tree.PropertySpread, "copyProperties", "setLiteralPrototype"), object, value)
	case tree.PropertyGetter:
		g.define(object, g.settledKey(p.Key, nil), p.Value, bc.DefineGetter, bc.Enumerable|bc.Configurable)
	case tree.PropertySetter:
		g.define(object, g.settledKey(p.Key, nil), p.Value, bc.DefineSetter, bc.Enumerable|bc.Configurable)
	default:
		g.define(object, g.settledKey(p.Key, p.Value), p.Value, bc.DefineValue, bc.Ordinary)
	}
	g.top = top
}

// namePrefixes start the names of functions, by how they are defined.
var namePrefixes = [...]string{bc.DefineValue: "", bc.DefineGetter: "get ", bc.DefineSetter: "set "}

// define gives an object an own property. An anonymous function is named after
// the key: by k.name if it has one, which a private name has beside its register.
func (g *generator) define(object register, k key, value tree.Expr, how bc.Definition, attributes bc.Attributes) {
	var src register
	switch class, isClass := value.(*tree.Class); {
	case !tree.IsAnonymous(value):
		src = g.operand(value)
	case k.register == 0 || k.name != "":
		src = g.temp()
		g.named(src, value, namePrefixes[how]+k.name)
	case isClass: // its static members may read or replace its name
		src = g.temp()
		g.class(src, class, k)
	default:
		src, how = g.push(value), how|bc.NameByKey
	}
	g.defineFrom(object, k, src, how, attributes)
}

func (g *generator) defineFrom(object register, k key, src register, how bc.Definition, attributes bc.Attributes) {
	if k.register == 0 && how == bc.DefineValue && attributes == bc.Ordinary {
		g.op(bc.DefineProp, object, src, g.name(k.name))
	} else {
		g.emit(bc.Instruction{Op: bc.DefineIndex, A: object, B: g.keyRegister(k), C: src, K: int32(how), X: uint32(attributes)})
	}
}

func (g *generator) template(dst register, e *tree.Template) {
	if len(e.Values) == 1 && e.Strings[0] == "" && e.Strings[1] == "" {
		g.stringInto(dst, e.Values[0])
		return
	}
	first := g.next()
	count := func() uint16 { return (g.top - first) / step }
	for i, text := range e.Strings {
		if text != "" {
			g.loadConstant(g.temp(), wire.String(text))
		}
		if i == len(e.Values) {
			break
		}
		if count() > 1 && g.batchIsFull(int(count())) {
			g.op(bc.Concat, first, first, count())
			g.top = first + step
		}
		g.stringInto(g.next(), e.Values[i])
		g.temp()
	}
	g.at(e.Pos)
	g.op(bc.Concat, dst, first, count())
}

func (g *generator) stringInto(dst register, e tree.Expr) {
	top := g.top
	value := g.operand(e)
	g.at(e.Position())
	g.op(bc.ToString, dst, value, 0)
	g.top = top
}
