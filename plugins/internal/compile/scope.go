package compile

import (
	"slices"

	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

// facts are what the resolver learns about a tree.
type facts struct {
	functions map[*tree.Function]*function
	classes   map[*tree.Class]*class
	scopes    map[tree.Node]*scope // those that declare anything
	uses      map[tree.Node]use    // by Name or This; a global has none
	homes     map[*tree.Object]*variable
	folded    map[tree.Expr]wire.Value
	// assigning holds each expression or pattern that assigns any variable.
	assigning map[tree.Node]period

	isGroovyLibrary bool
}

// A moment counts the assignments that the resolver has passed. It walks the
// tree in the order in which the code runs.
type moment int32

// A period is the moments from start up to end.
type period struct{ start, end moment }

// A function is what is known of a tree.Function.
type function struct {
	*tree.Function
	depth int
	// host is the nearest function that is not an arrow, which may be this one.
	// It owns this, new.target and arguments.
	host                               *function
	this, newTarget, arguments, callee variable
	home                               *variable // the object whose prototype super reads
	class                              *class    // of a constructor or initializer
	fields                             []*member // to define on this, before all else
	params, body                       *scope

	inside        bool     // a pass is now somewhere within it
	inFields      bool     // the resolver is in fields
	loops         []moment // when each loop around the resolver began
	editsArgument bool     // it, or whatever it hands arguments to, may assign an element
	aliases       []alias
}

// An alias ties an element of a sloppy function's arguments to a parameter.
type alias struct {
	index    int
	get, set *tree.Function
}

// A scope is the variables that come into being together.
type scope struct {
	variables []*variable
	hoisted   []*tree.Function // declared in it
}

// A variableKind says how a variable starts, and whether it can change.
type variableKind uint8

const (
	letKind    variableKind = iota // unusable until initialized
	constKind                      // and then it refuses assignment
	varKind                        // starts as undefined
	calleeKind                     // a function expression's own name; sloppy code assigns it in vain
)

// A readiness says whether a variable has been given its first value.
type readiness uint8

const (
	unready readiness = iota
	perhapsReady
	ready
)

// A variable lives in a register of its owner. A closure copies it, unless it may
// get a value after the closure is made. Then it also has a box, which the owner
// keeps up to date; and if a closure assigns it, only the box can be trusted.
type variable struct {
	name    string
	owner   *function
	scope   *scope
	shadows *variable // the outer variable of the same name
	loops   int       // how many loops of the owner make it afresh

	constant wire.Value // the value of a const, if isConstant
	function *function  // its first value, if that is a function written in place
	startsAs *variable  // the parameter that a var of the same name copies

	writes []moment // in order, without its initialization

	kind          variableKind
	state         readiness // at the resolver's place
	isConstant    bool
	used          bool
	usedEarly     bool // by its owner, when it may have no value yet
	captured      bool
	capturedEarly bool // when it may have no value yet
	recursive     bool // used within its own function
	shared        bool // a closure assigns it

	register, box register
	firstCapture  moment
}

// boxed reports whether closures reach v through a box.
func (v *variable) boxed() bool {
	return v.boxedEarly() || v.shared || v.captured && len(v.writes) > 0 && v.writes[len(v.writes)-1] >= v.firstCapture
}

// boxedEarly reports whether a closure needs v's box before v has a value.
func (v *variable) boxedEarly() bool { return v.capturedEarly || v.recursive && len(v.writes) > 0 }

// boxedOnEntry reports whether a boxed v gets its box when its scope begins,
// rather than with its first value.
func (v *variable) boxedOnEntry() bool { return v.boxedEarly() || v.usedEarly || v.kind == varKind }

func (v *variable) writtenDuring(p period) bool {
	i, _ := slices.BinarySearch(v.writes, p.start)
	return i < len(v.writes) && v.writes[i] < p.end
}

// A use is one mention of a variable.
type use struct {
	*variable
	readiness   readiness
	initializes bool
}

// settled is a use of v at a place where it needs no check.
func settled(v *variable) use { return use{variable: v, readiness: ready} }

// A class is what is known of a tree.Class.
type class struct {
	scope
	self, prototype *variable
	privateNames    []*variable
	members         []member
	constructor     *function
	// initializer holds the function that defines the fields of a derived class.
	// A base class defines them at the start of its constructor.
	initializer             *variable
	instanceInit, classInit *function
	forwards                bool // its constructor hands its arguments to super
}

// A member is a class member, with the variables that carry its parts from the
// class definition to where the member is defined on an object.
type member struct {
	*tree.ClassMember
	key    *variable // a private name, or a field's computed key
	method *variable // a private method or accessor
}
