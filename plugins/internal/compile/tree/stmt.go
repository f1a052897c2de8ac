package tree

// DeclKind is the keyword of a [VarDecl].
type DeclKind uint8

// The kinds of variable.
const (
	Var   DeclKind = iota // belongs to the function, and starts as undefined
	Let                   // belongs to the block, and may not be used before its declaration
	Const                 // a Let that may not be assigned
)

// Declarations. Apart from a [Var], each stands directly in a function's body,
// a [Block], a [Case] or the head of a loop: a front end wraps a function that
// is the branch of an if in a Block, and drops the labels of a labelled one.
type (
	// VarDecl declares variables.
	VarDecl struct {
		Pos
		Kind     DeclKind
		Bindings []Binding
	}

	// FunctionDecl declares Function.Name, which has its value from the start of
	// the enclosing body or block. A body, or a block in sloppy code, may declare
	// the same function twice; the last one wins.
	FunctionDecl struct {
		Pos
		// AlsoVar marks a function in a block of sloppy code that also declares a
		// Var of its name in the enclosing function. When the statement is reached,
		// the block's variable is copied to that Var (ECMA-262 B.3.2).
		AlsoVar  bool
		Function *Function
	}

	// ClassDecl declares Class.Name as a [Let].
	ClassDecl struct {
		Pos
		Class *Class
	}
)

// Statements. An empty statement is left out of a list, and is an empty [Block]
// elsewhere.
type (
	// ExprStmt evaluates Value and drops the result.
	ExprStmt struct {
		Pos
		Value Expr
	}

	// Block is a list of statements with a scope of its own.
	Block struct {
		Pos
		Body []Stmt
	}

	// If runs Then or Else, which may be nil.
	If struct {
		Pos
		Test       Expr
		Then, Else Stmt
	}

	// While tests before each pass.
	While struct {
		Pos
		Test Expr
		Body Stmt
	}

	// DoWhile tests after each pass.
	DoWhile struct {
		Pos
		Body Stmt
		Test Expr
	}

	// For is the loop with three clauses, any of which may be nil.
	For struct {
		Pos
		Init         Stmt // a *VarDecl or *ExprStmt
		Test, Update Expr
		Body         Stmt
	}

	// ForEach is for-in, for-of or for-await-of. Pos is at Subject.
	ForEach struct {
		Pos
		Kind LoopKind
		// Declares says that Target is declared here, as a Decl. Otherwise it is
		// assigned.
		Declares bool
		Decl     DeclKind
		Target   Target
		Subject  Expr
		Body     Stmt
	}

	// Switch compares Value with each case by strict equality. The cases share
	// one scope, which Value is outside of.
	Switch struct {
		Pos
		Value Expr
		Cases []Case
	}

	// Labeled names Body for [Break] and, if Body is a loop or a Labeled loop, for
	// [Continue].
	Labeled struct {
		Pos
		Label string
		Body  Stmt
	}

	// Break leaves the statement with that label or, if Label is "", the nearest
	// loop or switch.
	Break struct {
		Pos
		Label string
	}

	// Continue starts the next pass of the loop with that label or, if Label is
	// "", of the nearest loop.
	Continue struct {
		Pos
		Label string
	}

	// Return leaves the function with Value, which may be nil.
	Return struct {
		Pos
		Value Expr
	}

	// Throw throws Value.
	Throw struct {
		Pos
		Value Expr
	}

	// Try has a Catch, a Finally or both.
	Try struct {
		Pos
		Body    *Block
		Param   Target // receives the exception, in a scope around Catch; may be nil
		Catch   *Block
		Finally *Block
	}
)

// LoopKind says what a [ForEach] runs over.
type LoopKind uint8

// The kinds of ForEach.
const (
	ForIn      LoopKind = iota // enumerable keys
	ForOf                      // an iterable's values
	ForAwaitOf                 // an async iterable's values
)

// Case is one clause of a [Switch].
type Case struct {
	Pos
	Test Expr // nil for default
	Body []Stmt
}

func (*VarDecl) stmt()      {}
func (*FunctionDecl) stmt() {}
func (*ClassDecl) stmt()    {}
func (*ExprStmt) stmt()     {}
func (*Block) stmt()        {}
func (*If) stmt()           {}
func (*While) stmt()        {}
func (*DoWhile) stmt()      {}
func (*For) stmt()          {}
func (*ForEach) stmt()      {}
func (*Switch) stmt()       {}
func (*Labeled) stmt()      {}
func (*Break) stmt()        {}
func (*Continue) stmt()     {}
func (*Return) stmt()       {}
func (*Throw) stmt()        {}
func (*Try) stmt()          {}
