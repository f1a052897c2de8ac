package ecmascript

import "github.com/toolcrib/toolcrib/plugins/internal/compile/tree"

// scopes finds redeclarations without ever walking a chain of scopes. Scopes are
// numbered as they open, so while scope s is open every number from s up belongs
// to s or to a scope inside it.
type scopes struct {
	scope    scope
	opened   scopeID
	table    map[nameKey]*nameState
	states   pool[nameState]
	shadowed []shadow // what to restore as the open scopes close
}

type scopeID int32

type scope struct {
	id         scopeID
	shadowed   int    // the length of scopes.shadowed when it opened
	catchParam string // a lone catch parameter, which a var may redeclare
}

type nameKey struct {
	function scopeID
	name     string
}

// A nameState is what one function has done with one name so far.
type nameState struct {
	lexical lexical // the innermost one that is in scope
	varIn   scopeID // the highest scope that held a var of this name
	isParam bool
	label   *labelSet // while a statement has this name as its label
	hoisted *hoisted
}

// A lexical is a let, const, class or function that belongs to a block.
type lexical struct {
	scope      scopeID // 0 if there is none
	repeatable bool    // a plain function in sloppy code
	hides      bool    // an enclosing block declares the name too
}

type shadow struct {
	state *nameState
	was   lexical
}

// hoisted lists, latest first, the functions in blocks that are so far also vars.
type hoisted struct {
	decl  *tree.FunctionDecl
	scope scopeID
	next  *hoisted
}

func (s *scopes) openScope() (outer scope) {
	s.opened++
	outer, s.scope = s.scope, scope{id: s.opened, shadowed: len(s.shadowed)}
	return outer
}

func (s *scopes) closeScope(outer scope) {
	for _, shadow := range s.shadowed[s.scope.shadowed:] {
		shadow.state.lexical = shadow.was
	}
	s.shadowed, s.scope = s.shadowed[:s.scope.shadowed], outer
}

func (p *parser) stateOf(name string) *nameState {
	key := nameKey{p.fn.scope, name}
	state := p.table[key]
	if state == nil {
		if p.table == nil {
			p.table = map[nameKey]*nameState{}
		}
		state = p.states.new(nameState{})
		p.table[key] = state
	}
	return state
}

func redeclared(pos tree.Pos, name string) {
	fail(pos, "Identifier "+quoted(name)+" has already been declared")
}

func (p *parser) declare(kind tree.DeclKind, target tree.Target) {
	tree.EachName(target, func(name *tree.Name) {
		switch {
		case kind == tree.Var:
			p.declareVar(name)
		case name.Name == "let":
			fail(name.Pos, "let is disallowed as a lexically bound name")
		default:
			p.declareLexical(name, false)
		}
	})
}

func (p *parser) declareVar(name *tree.Name) {
	state := p.stateOf(name.Name)
	if state.lexical.scope != 0 {
		redeclared(name.Pos, name.Name)
	}
	state.varIn = max(state.varIn, p.scope.id)
}

func (p *parser) declareLexical(name *tree.Name, repeatable bool) *nameState {
	state, here := p.stateOf(name.Name), p.scope.id
	if state.lexical.scope == here && state.lexical.repeatable && repeatable {
		return state
	}
	if state.lexical.scope == here || state.varIn >= here || name.Name == p.scope.catchParam {
		redeclared(name.Pos, name.Name)
	}
	p.shadowed = append(p.shadowed, shadow{state, state.lexical})
	state.lexical = lexical{scope: here, repeatable: repeatable, hides: state.lexical.scope != 0}
	// A function in an inner block is no var after all: that would clash with this.
	for ; state.hoisted != nil && state.hoisted.scope > here; state.hoisted = state.hoisted.next {
		state.hoisted.decl.AlsoVar = false
	}
	return state
}

func (p *parser) declareFunction(decl *tree.FunctionDecl) {
	fn := decl.Function
	if p.scope.id == p.fn.scope {
		p.declareVar(fn.Name)
		return
	}
	plain := !p.fn.strict && !fn.Async && !fn.Generator
	state := p.declareLexical(fn.Name, plain)
	if plain && !state.lexical.hides && !state.isParam && fn.Name.Name != "arguments" {
		decl.AlsoVar = true
		state.hoisted = &hoisted{decl, p.scope.id, state.hoisted}
	}
}

// declareParams returns a parameter that repeats an earlier one, if there is any.
func (p *parser) declareParams(fn *tree.Function) (repeated *tree.Name) {
	eachParamName(fn, func(name *tree.Name) {
		state := p.stateOf(name.Name)
		if state.isParam && repeated == nil {
			repeated = name
		}
		state.isParam, state.varIn = true, p.fn.scope
	})
	return repeated
}

func eachParamName(fn *tree.Function, visit func(*tree.Name)) {
	for _, param := range fn.Params {
		tree.EachName(param.Target, visit)
	}
	tree.EachName(fn.Rest, visit)
}
