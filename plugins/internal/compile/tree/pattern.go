package tree

// Binding is a target with the expression written after its "=", if any. In a
// declaration Value is the initial value. In a parameter list or a pattern it is
// the default, which replaces undefined.
type Binding struct {
	Target Target
	Value  Expr
}

// ArrayPattern takes an iterable apart.
type ArrayPattern struct {
	Pos
	Elements []Binding // a hole has a nil Target
	Rest     Target    // or nil
}

// ObjectPattern takes an object apart.
type ObjectPattern struct {
	Pos
	Properties []PatternProperty
	Rest       Target // or nil; never a pattern
}

// PatternProperty is one entry of an [ObjectPattern].
type PatternProperty struct {
	Key Expr // as in a Property
	Binding
}

// CallTarget is a call in the place of a target, which sloppy code may have. It
// makes the call and then throws.
type CallTarget struct {
	Pos
	Call *Call
}

func (*CallTarget) target()    {}
func (*Name) target()          {}
func (*Member) target()        {}
func (*Index) target()         {}
func (*PrivateMember) target() {}
func (*ArrayPattern) target()  {}
func (*ObjectPattern) target() {}

// EachName calls visit with every variable that t binds or assigns, in source order.
func EachName(t Target, visit func(*Name)) {
	switch t := t.(type) {
	case *Name:
		visit(t)
	case *ArrayPattern:
		for _, element := range t.Elements {
			EachName(element.Target, visit)
		}
		EachName(t.Rest, visit)
	case *ObjectPattern:
		for _, property := range t.Properties {
			EachName(property.Target, visit)
		}
		EachName(t.Rest, visit)
	}
}
