package compile

import (
	"strings"

	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
)

// A resolver gathers the facts about a tree.
type resolver struct {
	*facts
	library bool
	fn      *function
	visible map[string]*variable
	now     moment
	readied []*variable // in the order in which they became ready
	// blockFunctions holds the var to which a block's function is copied.
	blockFunctions map[*tree.FunctionDecl]*variable
}

func (w *workspace) resolve(top *tree.Function, opts Options) {
	w.isGroovyLibrary = opts.Groovy
	r := &resolver{facts: &w.facts, library: opts.Library, visible: w.visible, blockFunctions: map[*tree.FunctionDecl]*variable{}}
	r.function(r.newFunction(top))
}

// hidden adds a variable that no name refers to.
func (r *resolver) hidden(s *scope, kind variableKind) *variable {
	v := &variable{kind: kind, owner: r.fn, scope: s, loops: len(r.fn.loops)}
	s.variables = append(s.variables, v)
	return v
}

// declare returns the variable of that name in s, which it adds if need be.
func (r *resolver) declare(s *scope, name string, kind variableKind) *variable {
	outer := r.visible[name]
	if outer != nil && outer.scope == s {
		return outer
	}
	v := r.hidden(s, kind)
	v.name, v.shadows, r.visible[name] = name, outer, v
	return v
}

func (r *resolver) declareAll(s *scope, t tree.Target, kind variableKind) {
	tree.EachName(t, func(n *tree.Name) { r.declare(s, n.Name, kind) })
}

// close ends the scope of a node.
func (r *resolver) close(node tree.Node, s *scope) {
	r.hide(s)
	if len(s.variables) > 0 {
		r.scopes[node] = s
	}
}

func (r *resolver) hide(s *scope) {
	for _, v := range s.variables {
		if v.name != "" {
			r.visible[v.name] = v.shadows
		}
	}
}

// declareLexical declares what stands directly in a list of statements.
func (r *resolver) declareLexical(s *scope, body []tree.Stmt) {
	intrinsics := r.library && r.fn.depth == 0 && s == r.fn.body
	declare := func(n *tree.Name, kind variableKind, mayBeIntrinsic bool) {
		if !intrinsics || !mayBeIntrinsic || !strings.HasPrefix(n.Name, "$") {
			r.declare(s, n.Name, kind)
		}
	}
	for _, stmt := range body {
		switch stmt := stmt.(type) {
		case *tree.VarDecl:
			if stmt.Kind == tree.Var {
				continue
			}
			for _, b := range stmt.Bindings {
				tree.EachName(b.Target, func(n *tree.Name) { declare(n, kindOf(stmt.Kind), stmt.Kind == tree.Const) })
			}
		case *tree.ClassDecl:
			declare(stmt.Class.Name, letKind, true)
		case *tree.FunctionDecl:
			declare(stmt.Function.Name, letKind, true)
			s.hoisted = append(s.hoisted, stmt.Function)
		}
	}
}

func kindOf(kind tree.DeclKind) variableKind {
	return [...]variableKind{tree.Var: varKind, tree.Let: letKind, tree.Const: constKind}[kind]
}

// declareVars declares the vars anywhere within a statement.
func (r *resolver) declareVars(stmt tree.Stmt) {
	declare := func(n *tree.Name) { r.declareVar(n.Name) }
	switch stmt := stmt.(type) {
	case *tree.VarDecl:
		if stmt.Kind == tree.Var {
			for _, b := range stmt.Bindings {
				tree.EachName(b.Target, declare)
			}
		}
	case *tree.FunctionDecl:
		if name := stmt.Function.Name.Name; stmt.AlsoVar {
			r.blockFunctions[stmt] = r.declareVar(name)
		}
	case *tree.Block:
		if stmt != nil {
			r.declareVarsIn(stmt.Body)
		}
	case *tree.If:
		r.declareVars(stmt.Then)
		r.declareVars(stmt.Else)
	case *tree.While:
		r.declareVars(stmt.Body)
	case *tree.DoWhile:
		r.declareVars(stmt.Body)
	case *tree.For:
		r.declareVars(stmt.Init)
		r.declareVars(stmt.Body)
	case *tree.ForEach:
		if stmt.Declares && stmt.Decl == tree.Var {
			tree.EachName(stmt.Target, declare)
		}
		r.declareVars(stmt.Body)
	case *tree.Switch:
		for _, c := range stmt.Cases {
			r.declareVarsIn(c.Body)
		}
	case *tree.Labeled:
		r.declareVars(stmt.Body)
	case *tree.Try:
		r.declareVars(stmt.Body)
		r.declareVars(stmt.Catch)
		r.declareVars(stmt.Finally)
	}
}

func (r *resolver) declareVarsIn(body []tree.Stmt) {
	for _, stmt := range body {
		r.declareVars(stmt)
	}
}

// declareVar declares a var, which starts as the parameter of its name if any.
func (r *resolver) declareVar(name string) *variable {
	fn := r.fn
	outer := r.lookup(name)
	if outer != nil && outer.scope == fn.body {
		return outer
	}
	v := r.declare(fn.body, name, varKind)
	if outer != nil && outer.scope == fn.params {
		v.startsAs, v.state = r.read(outer).variable, ready
	}
	return v
}

// lookup returns the variable that a name refers to here, or nil for a global.
func (r *resolver) lookup(name string) *variable {
	v, host := r.visible[name], r.fn.host
	if name == "arguments" && (v == nil || v.owner.depth < host.depth || v == &host.callee) {
		return &host.arguments
	}
	return v
}

// read notes that the current function needs v.
func (r *resolver) read(v *variable) use {
	v.used = true
	switch {
	case v.owner == r.fn:
		// A let that is certainly unready needs no value: its use always throws.
		v.usedEarly = v.usedEarly || v.state == perhapsReady || v.state == unready && v.kind == varKind
	case v.function != nil && v.function.inside:
		v.recursive = true
		return settled(v)
	case v.state != ready && v.kind != varKind:
		v.capturedEarly = true
	default:
		v.usedEarly = v.usedEarly || v.state != ready
		// In a loop that v outlives, an earlier assignment also comes later.
		at := r.now
		if loops := v.owner.loops; len(loops) > v.loops {
			at = loops[v.loops]
		}
		if !v.captured || at < v.firstCapture {
			v.captured, v.firstCapture = true, at
		}
	}
	return use{variable: v, readiness: v.state}
}

// write notes an assignment to v.
func (r *resolver) write(v *variable) use {
	u := settled(v)
	if v.kind != varKind || v.owner != r.fn {
		u = r.read(v)
	}
	if v.kind == letKind || v.kind == varKind {
		v.used, v.shared = true, v.shared || v.owner != r.fn
		v.writes = append(v.writes, r.now)
		r.now++
	}
	return u
}

// define notes that a declaration gives v a value.
func (r *resolver) define(v *variable) use {
	u := use{variable: v, readiness: ready, initializes: true}
	if v.kind == varKind || v.state == ready {
		u = r.write(v)
	}
	r.makeReady(v)
	return u
}

func (r *resolver) makeReady(v *variable) {
	if v.state != ready {
		v.state, r.readied = ready, append(r.readied, v)
	}
}

// doubt follows code that may not have run, or not to its end. It began when
// r.readied had the given length.
func (r *resolver) doubt(length int) {
	for _, v := range r.readied[length:] {
		v.state = perhapsReady
	}
	r.readied = r.readied[:length]
}

// noteWrites records when a node that began at start assigns variables.
func (r *resolver) noteWrites(node tree.Node, start moment) {
	if r.now > start {
		r.assigning[node] = period{start, r.now}
	}
}
