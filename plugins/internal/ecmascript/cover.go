package ecmascript

import "github.com/toolcrib/toolcrib/plugins/internal/compile/tree"

// This file turns expressions into the patterns and parameters that they proved
// to be. A conversion never enters a default value or a computed key, and an
// inner assignment already has its pattern, so no node is converted twice.

const (
	badPattern    = "Invalid destructuring assignment target"
	badParams     = "Malformed arrow function parameter list"
	restNotLast   = "Rest element must be last element"
	restParamLast = "Rest parameter must be last formal parameter"
)

// A coverError is a fault in an object literal, such as {a = 1}, that is no
// fault if the literal becomes a pattern. The zero value is no error.
type coverError struct {
	pos     tree.Pos
	message string
}

func (c coverError) report() {
	if c.message != "" {
		fail(c.pos, c.message)
	}
}

func (p *parser) failUnlessPattern(pos tree.Pos, message string) {
	if p.cover.message == "" {
		p.cover = coverError{pos, message}
	}
}

// ruleOutPattern records what the tree does not: that the literal or assignment
// at pos is in parentheses, or that the spread at pos has a comma after it.
func (p *parser) ruleOutPattern(pos tree.Pos) {
	if p.notPattern == nil {
		p.notPattern = map[tree.Pos]bool{}
	}
	p.notPattern[pos] = true
}

func (p *parser) couldBePattern(e tree.Expr) bool {
	return (is[*tree.Array](e) || is[*tree.Object](e)) && !p.notPattern[e.Position()]
}

// toReference converts a variable or a property, and fails on anything else.
func (p *parser) toReference(e tree.Expr, start tree.Pos, problem string) tree.Target {
	target, ok := e.(tree.Target)
	if !ok {
		fail(start, problem)
	}
	if name, ok := e.(*tree.Name); ok {
		p.checkWritable(name)
	}
	return target
}

// toReferenceOrCall also takes a call in sloppy code, where the web needs its error to wait until it runs.
func (p *parser) toReferenceOrCall(e tree.Expr, start tree.Pos, problem string) tree.Target {
	if call, ok := e.(*tree.Call); ok && !p.fn.strict {
		return &tree.CallTarget{Pos: start, Call: call}
	}
	return p.toReference(e, start, problem)
}

// toTarget is toReference that also takes patterns.
func (p *parser) toTarget(e tree.Expr, start tree.Pos, problem string) tree.Target {
	if !p.couldBePattern(e) {
		return p.toReference(e, start, problem)
	}
	if array, ok := e.(*tree.Array); ok {
		pattern := &tree.ArrayPattern{Pos: array.Pos}
		pattern.Elements, pattern.Rest = p.toBindings(array.Elements, restNotLast)
		return pattern
	}
	return p.toObjectPattern(e.(*tree.Object))
}

func (p *parser) toBinding(e tree.Expr) tree.Binding {
	if assign, ok := e.(*tree.Assign); ok && assign.Op == tree.NoOp && !p.notPattern[assign.Pos] && !is[*tree.CallTarget](assign.Target) {
		return tree.Binding{Target: assign.Target, Value: assign.Value}
	}
	return tree.Binding{Target: p.toTarget(e, e.Position(), badPattern)}
}

// toBindings converts array elements or arguments.
func (p *parser) toBindings(list []tree.Expr, misplacedRest string) (bindings []tree.Binding, rest tree.Target) {
	start := p.bindings.begin()
	for _, e := range list {
		switch e := e.(type) {
		case nil:
			p.bindings.add(tree.Binding{})
		case *tree.Spread:
			if p.notPattern[e.Pos] {
				fail(e.Pos, misplacedRest)
			}
			rest = p.toTarget(e.Value, e.Value.Position(), badPattern)
		default:
			p.bindings.add(p.toBinding(e))
		}
	}
	return p.bindings.end(start), rest
}

func (p *parser) toObjectPattern(object *tree.Object) *tree.ObjectPattern {
	pattern := &tree.ObjectPattern{Pos: object.Pos, Properties: make([]tree.PatternProperty, 0, len(object.Properties))}
	for _, property := range object.Properties {
		switch property.Kind {
		case tree.PropertySpread:
			if p.notPattern[property.Pos] {
				fail(property.Pos, restNotLast)
			}
			pattern.Rest = p.toReference(property.Value, property.Pos, "`...` must be followed by an assignable reference in assignment contexts")
			continue
		case tree.PropertyPrototype:
			property.Key = p.newString(property.Pos, "__proto__")
		}
		pattern.Properties = append(pattern.Properties, tree.PatternProperty{Key: property.Key, Binding: p.toBinding(property.Value)})
	}
	return pattern
}

// toParams converts what stood in parentheses before an arrow.
func (p *parser) toParams(fn *tree.Function, list []tree.Expr) {
	fn.Params, fn.Rest = p.toBindings(list, restParamLast)
	checkDeclarable(&tree.ArrayPattern{Elements: fn.Params, Rest: fn.Rest})
}

// checkDeclarable fails if target, which is fit to be assigned, cannot be declared.
func checkDeclarable(target tree.Target) {
	switch target := target.(type) {
	case nil:
	case *tree.Name:
		if target.Parenthesized {
			fail(target.Pos, badParams)
		}
	case *tree.ArrayPattern:
		for _, element := range target.Elements {
			checkDeclarable(element.Target)
		}
		checkDeclarable(target.Rest)
	case *tree.ObjectPattern:
		for _, property := range target.Properties {
			checkDeclarable(property.Target)
		}
		checkDeclarable(target.Rest)
	default:
		fail(target.Position(), "Illegal property in declaration context")
	}
}
