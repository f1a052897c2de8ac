package tree

import (
	"math/big"

	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

// Literals.
type (
	// Undefined is the undefined value. The identifier undefined is a [Name],
	// because it can be shadowed.
	Undefined struct{ Pos }

	// Null is the null literal.
	Null struct{ Pos }

	// Bool is true or false.
	Bool struct {
		Pos
		Value bool
	}

	// Number is a floating-point literal. It is never negative.
	Number struct {
		Pos
		Value float64
	}

	// BigInt is an integer literal of arbitrary size. It is never negative.
	BigInt struct {
		Pos
		Value *big.Int
	}

	// String is a string literal, or a property key that was written as a name.
	String struct {
		Pos
		Value string
	}

	// Regexp is a regular expression literal.
	Regexp struct {
		Pos
		Compiled wire.List // what the library makes a RegExp of
	}

	// Template joins Strings[0], Values[0], Strings[1] and so on, converting each
	// value to a string in turn. It has one more string than it has values.
	Template struct {
		Pos
		Strings []string
		Values  []Expr
	}

	// Array is an array literal. An element may be a [*Spread], or nil for a hole.
	Array struct {
		Pos
		Elements []Expr
	}

	// Object is an object literal.
	Object struct {
		Pos
		Properties []Property
	}

	// Spread is ...Value. It appears only among array elements and arguments.
	Spread struct {
		Pos
		Value Expr
	}
)

// Property is one entry of an [Object].
type Property struct {
	Pos
	Kind PropertyKind
	// Key is nil for PropertySpread and PropertyPrototype. A key that is not
	// computed is a *String, *Number or *BigInt; a computed key that is such a
	// literal means the same, so the two are not told apart.
	Key Expr
	// Value is a *Function for methods, getters and setters.
	Value Expr
}

// PropertyKind says what a [Property] does to its object.
type PropertyKind uint8

// The kinds of property.
const (
	PropertyValue     PropertyKind = iota // key: value, or the shorthand key
	PropertyMethod                        // key() {}
	PropertyGetter                        // get key() {}
	PropertySetter                        // set key(v) {}
	PropertySpread                        // ...value
	PropertyPrototype                     // __proto__: value
)

// Names and references.
type (
	// Name is a variable, where it is used or where it is declared.
	Name struct {
		Pos
		// Parenthesized marks an assignment target written as (name), which does
		// not give its name to an anonymous function.
		Parenthesized bool
		Name          string
	}

	// This is the receiver of the nearest function that is not an arrow.
	This struct{ Pos }

	// NewTarget is new.target.
	NewTarget struct{ Pos }

	// Super appears only as the Object of a [Member] or [Index], or as the
	// Callee of a [Call].
	Super struct{ Pos }

	// Member is Object.Name. Pos is at the name.
	Member struct {
		Pos
		Optional bool // ?. was written; see Chain
		Object   Expr
		Name     string
	}

	// Index is Object[Key]. Pos is at the bracket.
	Index struct {
		Pos
		Optional bool // ?. was written; see Chain
		Object   Expr
		Key      Expr
	}

	// PrivateMember is Object.#name. Pos is at the name.
	PrivateMember struct {
		Pos
		Optional bool // ?. was written; see Chain
		Object   Expr
		Name     string // with its #
	}

	// PrivateName is #name. It appears only as the Key of a [ClassMember] and as
	// the left operand of [In].
	PrivateName struct {
		Pos
		Name string // with its #
	}

	// Chain encloses a whole optional chain. When a link of Value that is marked
	// Optional finds null or undefined, the rest is skipped and the chain is
	// undefined. A Chain that is called, as in (a?.b)(), still passes its receiver.
	Chain struct {
		Pos
		Value Expr
	}
)

// Calls.
type (
	// Call is Callee(Args). An argument may be a [*Spread]. Pos is at the callee's
	// last name if it ends in one, and otherwise at the parenthesis.
	Call struct {
		Pos
		Optional bool // ?. was written; see Chain
		Callee   Expr
		Args     []Expr
	}

	// New is new Callee(Args). An argument may be a [*Spread].
	New struct {
		Pos
		Callee Expr
		Args   []Expr
	}

	// TaggedTemplate calls Tag with its strings, of which it has one more than it
	// has values, and then the values. Pos is at the opening backtick.
	TaggedTemplate struct {
		Pos
		Tag     Expr
		Strings []TemplateString
		Values  []Expr
	}
)

// TemplateString is one piece of text in a [TaggedTemplate].
type TemplateString struct {
	Raw, Cooked string
	Invalid     bool // it has a malformed escape, so its cooked value is undefined
}

// Operations.
type (
	// Unary applies a prefix operator.
	Unary struct {
		Pos
		Op    Op
		Value Expr
	}

	// Update is ++ or --. Its target is never a pattern.
	Update struct {
		Pos
		Op     Op // Increment or Decrement
		Prefix bool
		Target Target
	}

	// Binary evaluates both operands and applies Op. Pos is at the operator.
	Binary struct {
		Pos
		Op          Op
		Left, Right Expr
	}

	// Logical evaluates Right only if Left does not settle the result. Pos is at
	// the operator.
	Logical struct {
		Pos
		Op          Op // And, Or or Coalesce
		Left, Right Expr
	}

	// Assign is Target = Value or, if Op is not [NoOp], Target Op= Value, where Op
	// may be logical. Only a plain assignment may have a pattern as its target.
	// Pos is at the operator.
	Assign struct {
		Pos
		Op     Op
		Target Target
		Value  Expr
	}

	// Conditional is Test ? Then : Else.
	Conditional struct {
		Pos
		Test, Then, Else Expr
	}

	// Sequence evaluates two or more values and gives the last.
	Sequence struct {
		Pos
		Values []Expr
	}

	// Yield is yield Value, or yield* Value if Delegate is set. Value may be nil.
	Yield struct {
		Pos
		Delegate bool
		Value    Expr
	}

	// Await is await Value.
	Await struct {
		Pos
		Value Expr
	}
)

func (*Undefined) expr()      {}
func (*Null) expr()           {}
func (*Bool) expr()           {}
func (*Number) expr()         {}
func (*BigInt) expr()         {}
func (*String) expr()         {}
func (*Regexp) expr()         {}
func (*Template) expr()       {}
func (*Array) expr()          {}
func (*Object) expr()         {}
func (*Spread) expr()         {}
func (*Name) expr()           {}
func (*This) expr()           {}
func (*NewTarget) expr()      {}
func (*Super) expr()          {}
func (*Member) expr()         {}
func (*Index) expr()          {}
func (*PrivateMember) expr()  {}
func (*PrivateName) expr()    {}
func (*Chain) expr()          {}
func (*Call) expr()           {}
func (*New) expr()            {}
func (*TaggedTemplate) expr() {}
func (*Unary) expr()          {}
func (*Update) expr()         {}
func (*Binary) expr()         {}
func (*Logical) expr()        {}
func (*Assign) expr()         {}
func (*Conditional) expr()    {}
func (*Sequence) expr()       {}
func (*Yield) expr()          {}
func (*Await) expr()          {}
func (*Function) expr()       {}
func (*Class) expr()          {}
