// Package tree is the one syntax tree that every script language is lowered to
// and that the compiler turns into bytecode.
//
// A script is a [Function]. Its body is a list of [Stmt], which hold [Expr]
// values and, wherever something is bound or assigned, a [Target]. All nodes
// are used through pointers.
//
// A front end has already reported every early error: names are not
// redeclared, labels and private names exist, and break, continue, super,
// new.target, yield and await stand only where they may. It has not resolved
// names to their declarations; that is the compiler's work.
//
// Every string in the tree is WTF-8: UTF-8 that may also hold lone surrogates,
// three bytes each. A surrogate pair is always joined into one code point, so
// equal strings have equal bytes.
//
// # Depth
//
// Source nests at most [MaxNesting] levels. Chains that are flat in the source
// but deep in the tree do not count against that: the left operands of
// a+b+c, the objects and callees of a.b().c(), the values of a=b=c, and the
// else branches of an if or conditional ladder. Instead the whole tree is held
// to [MaxDepth], so a pass may recurse freely, but must not do work at each node
// that is proportional to the node's depth or height.
package tree

const (
	// MaxNesting is how deeply brackets, statements, functions and prefix
	// operators may nest in the source.
	MaxNesting = 1000

	// MaxDepth bounds the levels of nesting plus the links of chains along any
	// path from the root. A level of nesting adds only a few nodes to a path.
	MaxDepth = 20_000

	// MaxFunctions bounds the functions of a script, each of which takes far more
	// memory than its text. The compiler enforces it, and a parser may stop early.
	MaxFunctions = 1 << 16
)

// Pos is a byte offset into the source. Every node embeds the place at which
// an error in that node is reported, which is the node's first character
// unless its documentation says otherwise.
type Pos int32

// Position returns p. Embedding a Pos is what makes a struct a [Node].
func (p Pos) Position() Pos { return p }

// Span is the half-open range source[Start:End].
type Span struct{ Start, End Pos }

// Node is any node of the tree.
type Node interface{ Position() Pos }

// Expr is a node that has a value.
type Expr interface {
	Node
	expr()
}

// Stmt is a statement or a declaration.
type Stmt interface {
	Node
	stmt()
}

// Target is something that receives a value: a [*Name], [*ArrayPattern] or
// [*ObjectPattern] and, except in declarations and parameters, also a
// [*Member], [*Index] or [*PrivateMember].
type Target interface {
	Node
	target()
}
