package tree

import "github.com/toolcrib/toolcrib/plugins/internal/bytecode"

// Groovy's nodes. Its front end spells all else with those of JavaScript and with
// calls of its library.
type (
	// Intrinsic is the library's $Name.
	Intrinsic struct {
		Pos
		Name string
	}

	// GroovyNumber is a literal that fits 64 bits.
	GroovyNumber struct {
		Pos
		Kind  bytecode.GroovyKind
		Bits  uint64
		Scale uint16
	}

	// GroovyOperation is an instruction from GroovyAdd to GroovyKindOf, or GroovyGetAt.
	// Right is nil for those that have one operand.
	GroovyOperation struct {
		Pos
		Op          bytecode.Op
		Left, Right Expr
	}

	// GroovyComparison is true if Left and Right are in the Relation.
	GroovyComparison struct {
		Pos
		Relation    bytecode.Relation
		Left, Right Expr
	}

	// GroovyTruth is the truth of Value.
	GroovyTruth struct {
		Pos
		Value Expr
	}

	// GroovyCast converts Value to the named type, which all values of Kind have.
	GroovyCast struct {
		Pos
		Conversion bytecode.Conversion
		Type       string
		Kind       bytecode.GroovyKind
		Value      Expr
	}

	// GroovyGet is Object.Name.
	GroovyGet struct {
		Pos
		Object Expr
		Name   string
	}

	// GroovySet assigns Value to Object[Key] or, with no Key, to Object.Name, and gives it.
	GroovySet struct {
		Pos
		Object, Key Expr
		Name        string
		Value       Expr
	}
)

// A GroovyExpr is one of the nodes above.
type GroovyExpr interface {
	Expr
	// Operands are evaluated in order. Those that it lacks are nil.
	Operands() [3]Expr
}

// Operands implements [GroovyExpr].
func (*Intrinsic) Operands() [3]Expr { return [3]Expr{} }

// Operands implements [GroovyExpr].
func (*GroovyNumber) Operands() [3]Expr { return [3]Expr{} }

// Operands implements [GroovyExpr].
func (e *GroovyOperation) Operands() [3]Expr { return [3]Expr{e.Left, e.Right} }

// Operands implements [GroovyExpr].
func (e *GroovyComparison) Operands() [3]Expr { return [3]Expr{e.Left, e.Right} }

// Operands implements [GroovyExpr].
func (e *GroovyTruth) Operands() [3]Expr { return [3]Expr{e.Value} }

// Operands implements [GroovyExpr].
func (e *GroovyCast) Operands() [3]Expr { return [3]Expr{e.Value} }

// Operands implements [GroovyExpr].
func (e *GroovyGet) Operands() [3]Expr { return [3]Expr{e.Object} }

// Operands implements [GroovyExpr].
func (e *GroovySet) Operands() [3]Expr { return [3]Expr{e.Object, e.Key, e.Value} }

func (*Intrinsic) expr()        {}
func (*GroovyNumber) expr()     {}
func (*GroovyOperation) expr()  {}
func (*GroovyComparison) expr() {}
func (*GroovyTruth) expr()      {}
func (*GroovyCast) expr()       {}
func (*GroovyGet) expr()        {}
func (*GroovySet) expr()        {}
