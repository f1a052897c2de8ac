package tree

// Function is a function of any kind, or a whole script.
type Function struct {
	Pos
	Kind      FunctionKind
	Async     bool
	Generator bool
	Strict    bool
	// ChecksArity marks a Groovy closure, which throws unless its arguments fit.
	ChecksArity  bool
	Instantiates bool // called on a class, it makes its own this, as a Groovy constructor does
	// Awaits reports whether the function itself, leaving aside the functions
	// inside it, holds an await or a for await.
	Awaits bool
	// Source is the text that toString gives.
	Source Span
	// Name is the name after the word "function". It is nil for anonymous
	// functions, arrows, methods and scripts.
	Name *Name
	// Label, if set, names the function in stack traces and declares nothing.
	Label string
	// Params may repeat a name only if the function is sloppy and has simple
	// parameters; the last one wins.
	Params []Binding
	Rest   Target // or nil
	// Body has no directives. An arrow's expression body is a single *Return.
	Body []Stmt
}

// FunctionKind says how a function treats this, super and new.
type FunctionKind uint8

// The kinds of function.
const (
	Normal FunctionKind = iota
	Arrow
	Method
	Getter
	Setter
	Constructor        // of a class that extends nothing
	DerivedConstructor // of a class with an extends clause
)

// HasSimpleParams reports whether every parameter is a plain name, with no
// default, pattern or rest.
func (f *Function) HasSimpleParams() bool {
	for _, param := range f.Params {
		if _, plain := param.Target.(*Name); !plain || param.Value != nil {
			return false
		}
	}
	return f.Rest == nil
}

// Class is a class expression, or the value of a [ClassDecl]. All of it is
// strict code, including Extends and computed keys.
type Class struct {
	Pos
	Source      Span      // the text that toString gives
	Name        *Name     // nil if anonymous
	Extends     Expr      // or nil
	Constructor *Function // nil if the class has the default one
	Members     []ClassMember
}

// ClassMember is a member of a [Class] other than its constructor.
type ClassMember struct {
	Pos
	Kind   MemberKind
	Static bool
	// Key is as in a Property, or a *PrivateName, or nil for a static block.
	Key Expr
	// Value is a *Function for methods, getters and setters. For a static block
	// it is a *Function of kind Method with no parameters. For a field it is the
	// initial value or nil, and is evaluated as if in a method: it may use this,
	// super.name and new.target, and never uses arguments, yield or await.
	Value Expr
}

// MemberKind says what a [ClassMember] is.
type MemberKind uint8

// The kinds of class member.
const (
	MemberMethod MemberKind = iota
	MemberGetter
	MemberSetter
	MemberField
	MemberStaticBlock
)

// IsAnonymous reports whether e defines a function or class with no name of its
// own, which therefore takes the name of the variable or key it is given to.
func IsAnonymous(e Expr) bool {
	switch e := e.(type) {
	case *Function:
		return e.Name == nil
	case *Class:
		return e.Name == nil
	}
	return false
}
