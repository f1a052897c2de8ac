package syntax

import "github.com/toolcrib/toolcrib/plugins/internal/compile/tree"

// Pos is a byte offset into the source.
type Pos = tree.Pos

// An Expr is one of the expressions below, and a Stmt one of the statements.
type (
	Expr interface{ Position() Pos }
	Stmt interface{ Position() Pos }
)

// A Script is a whole source.
type Script struct {
	Tokens  int // how many it has
	Package string
	Imports []Import
	Classes []*Class
	Methods []*Method
	Body    []Stmt

	// The names that occur anywhere: at all, as a method's, before an =, and as that of a class with a subclass.
	Words, Declared, Assigned, Extended map[string]bool
}

// An Import brings in Name as Alias. With Star, Name is a package or a class.
type Import struct {
	Pos
	Name, Alias  string
	Static, Star bool
}

// A Type is a name as written. A nil *Type is def.
type Type struct {
	Pos
	Name       string
	Args       []*Type // empty but not nil for <>
	Dimensions int
	IsWildcard bool // with its bound for a name, or else with none
}

// Modifiers are what stands before a declaration.
type Modifiers struct {
	Static, Final, Abstract, Transient bool
	Access                             string // public, protected, private or nothing
	Annotations                        []Annotation
	Present                            bool // there was at least one, or def or var

	words []string
}

// An Annotation has its arguments by name. A lone one is called value.
type Annotation struct {
	Pos
	Name string
	Args []Entry
}

// A Class is also an interface, a trait, an enum, a record or, with the keyword @, an annotation.
type Class struct {
	Pos
	Modifiers
	Keyword, Name string
	TypeParams    []TypeParam
	Extends       *Type
	Base          *Type // what follows extends, also in a trait, or the new of an anonymous class
	Implements    []*Type
	Permits       []*Type
	Components    []*Param // of a record
	Constants     []*Constant
	Fields        []*Declaration
	Methods       []*Method
	Constructors  []*Method
	Compact       *Method   // a record's constructor that lists no parameters
	Initializers  []*Method // blocks, which are nameless
	Classes       []*Class
}

// A TypeParam stands for its Bound, which may be nil.
type TypeParam struct {
	Name   string
	Bound  *Type
	Others []*Type // the bounds after an &
}

// A Constant is one of an enum's.
type Constant struct {
	Pos
	Name string
	Args []Expr
	Body *Class // or nil
}

// A Method is also a constructor. An abstract one has no Body.
type Method struct {
	Pos
	Modifiers
	TypeParams []TypeParam
	Returns    *Type
	Name       string
	Params     []*Param
	Throws     []*Type
	Body       *Block
}

// A Param is a parameter or, with its initial value for Default, a variable.
type Param struct {
	Pos
	Type            *Type
	Name            string
	Default         Expr
	Variadic, Final bool
	Annotations     []Annotation
}

// The statements. An expression is one too.
type (
	// Declaration declares Variables. With a Tuple, they take its elements.
	Declaration struct {
		Pos
		Modifiers
		Variables []*Param
		Tuple     Expr
	}
	// Block has a scope of its own.
	Block struct {
		Pos
		Body []Stmt
	}
	// If may have no Else.
	If struct {
		Pos
		Test       Expr
		Then, Else Stmt
	}
	// Loop is while, do and the for with three clauses, any of which may be missing.
	Loop struct {
		Pos
		Init      []Stmt
		Test      Expr
		Update    []Expr
		Body      Stmt
		TestsLast bool
	}
	// ForIn runs over Subject.
	ForIn struct {
		Pos
		Variable *Param
		Subject  Expr
		Body     Stmt
	}
	// Jump is break or continue.
	Jump struct {
		Pos
		Keyword, Label string
	}
	// Exit is return, throw or yield.
	Exit struct {
		Pos
		Keyword string
		Value   Expr
	}
	// Labeled names Body.
	Labeled struct {
		Pos
		Label string
		Body  Stmt
	}
	// Assert may have no Message.
	Assert struct {
		Pos
		Test, Message Expr
	}
	// Try may have any of its parts.
	Try struct {
		Pos
		Resources     []*Declaration
		Body, Finally *Block
		Catches       []Catch
	}
)

// A Catch with no Types catches Exception.
type Catch struct {
	Pos
	Types []*Type
	Name  string
	Body  *Block
}

// A Case with no Tests is the default.
type Case struct {
	Pos
	Tests []Expr
	Body  []Stmt
	Arrow bool
}

// An Entry is a key and its value. With a *Spread for the value, it has no key.
type Entry struct{ Key, Value Expr }

// The expressions.
type (
	// Keyword is null, true, false, this or super.
	Keyword struct {
		Pos
		Word string
	}
	// Number is a numeral as written, with a minus if one stands before it.
	Number struct {
		Pos
		Text string
	}
	// String is text in WTF-8.
	String struct {
		Pos
		Value string
	}
	// GString has one more string than it has values.
	GString struct {
		Pos
		Strings []string
		Values  []Expr
	}
	// List may hold a *Spread.
	List struct {
		Pos
		Elements []Expr
	}
	// Map is also the named arguments of a call.
	Map struct {
		Pos
		Entries []Entry
	}
	// Spread is *Value.
	Spread struct {
		Pos
		Value Expr
	}
	// Name is a variable, a property or a class.
	Name struct {
		Pos
		Name string
	}
	// Member is Object.Name, where Op is one of . ?. *. .@ .& and ::.
	Member struct {
		Pos
		Op           string
		TypeArgs     []*Type
		Object, Name Expr
	}
	// Index is Object[Key].
	Index struct {
		Pos
		Safe        bool
		Object, Key Expr
	}
	// Call calls a method, if Callee is a *Name or a *Member, and otherwise a value.
	Call struct {
		Pos
		Callee Expr
		Args   []Expr
	}
	// New makes an object, of an anonymous class if it has a Body.
	New struct {
		Pos
		Type *Type
		Args []Expr
		Body *Class
	}
	// NewArray has Sizes or Elements.
	NewArray struct {
		Pos
		Type     *Type
		Sizes    []Expr
		Elements *List
	}
	// Closure is also a lambda. An Implicit one has the parameter it.
	Closure struct {
		Pos
		Params   []*Param
		Implicit bool
		Body     *Block
	}
	// Unary is a prefix or postfix operator.
	Unary struct {
		Pos
		Op      string
		Postfix bool
		Value   Expr
	}
	// Binary is any infix operator that takes two values, but assignments.
	Binary struct {
		Pos
		Op          string
		Left, Right Expr
	}
	// Typed is "as", "instanceof", "!instanceof" or, for a cast, "()".
	Typed struct {
		Pos
		Op    string
		Value Expr
		Type  *Type
	}
	// Assign is Target Op= Value. A *List for the target takes Value apart.
	Assign struct {
		Pos
		Op            string
		Target, Value Expr
	}
	// Conditional is Test ? Then : Else.
	Conditional struct {
		Pos
		Test, Then, Else Expr
	}
	// Parenthesized keeps a name or a member from being called as a method.
	Parenthesized struct {
		Pos
		Value Expr
	}
	// Intrinsic calls the library's $Name. It has no spelling of its own.
	Intrinsic struct {
		Pos
		Name string
		Args []Expr
	}
	// Switch is a statement unless it Yields.
	Switch struct {
		Pos
		Value  Expr
		Cases  []Case
		Yields bool
	}
)
