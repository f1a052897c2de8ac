package gowasm

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/types/typeutil"
)

// A survey records what the whole program, reachable or not, declares and does
// with its variables.
type survey struct {
	info      *types.Info
	decls     map[*types.Func]*ast.FuncDecl
	specs     map[*types.Var]*ast.ValueSpec
	assigned  map[*types.Var]bool // after their declaration, in whole or in part
	addressed map[*types.Var]bool

	// What changes package-level variables before main: the plain assignments of init
	// functions, which the generator can repeat, and other code, which it cannot.
	initAssigns map[*types.Var][]ast.Stmt
	startup     map[*types.Var]ast.Node
	runsEarly   map[*ast.FuncDecl]bool
}

func surveyProgram(p *program) *survey {
	s := &survey{
		info:        p.info,
		decls:       map[*types.Func]*ast.FuncDecl{},
		specs:       map[*types.Var]*ast.ValueSpec{},
		assigned:    map[*types.Var]bool{},
		addressed:   map[*types.Var]bool{},
		initAssigns: map[*types.Var][]ast.Stmt{},
		startup:     map[*types.Var]ast.Node{},
		runsEarly:   map[*ast.FuncDecl]bool{},
	}
	for _, file := range p.files {
		for n := range ast.Preorder(file) {
			s.visit(n)
		}
	}
	for _, file := range p.files {
		for _, decl := range file.Decls {
			s.visitStartup(decl)
		}
	}
	return s
}

func (s *survey) visit(n ast.Node) {
	switch n := n.(type) {
	case *ast.FuncDecl:
		s.decls[s.info.Defs[n.Name].(*types.Func)] = n
	case *ast.ValueSpec:
		for _, name := range n.Names {
			if v, ok := s.info.Defs[name].(*types.Var); ok {
				s.specs[v] = n
			}
		}
	}
	for _, e := range assignedBy(n) {
		s.assigned[s.owner(e)] = true
	}
	s.addressed[s.owner(s.addressedBy(n))] = true
}

func assignedBy(n ast.Node) []ast.Expr {
	switch n := n.(type) {
	case *ast.AssignStmt:
		return n.Lhs
	case *ast.IncDecStmt:
		return []ast.Expr{n.X}
	case *ast.RangeStmt:
		return []ast.Expr{n.Key, n.Value}
	}
	return nil
}

// addressedBy returns the operand whose address n takes, or nil.
func (s *survey) addressedBy(n ast.Node) ast.Expr {
	switch n := n.(type) {
	case *ast.UnaryExpr:
		if n.Op == token.AND {
			return n.X
		}
	case *ast.SliceExpr:
		if is[*types.Array](s.info.TypeOf(n.X)) {
			return n.X
		}
	case *ast.SelectorExpr:
		if sel := s.info.Selections[n]; sel != nil && sel.Kind() == types.MethodVal &&
			is[*types.Pointer](sel.Obj().(*types.Func).Signature().Recv().Type()) && !passesPointer(sel) {
			return n.X
		}
	}
	return nil
}

func (s *survey) visitStartup(decl ast.Decl) {
	fn, ok := decl.(*ast.FuncDecl)
	if !ok {
		s.visitEarly(decl)
	} else if fn.Recv == nil && fn.Name.Name == "init" {
		for _, stmt := range fn.Body.List {
			if a, ok := stmt.(*ast.AssignStmt); ok && a.Tok == token.ASSIGN && len(a.Lhs) == 1 && s.owner(a.Lhs[0]) != nil {
				v := s.owner(a.Lhs[0])
				s.initAssigns[v] = append(s.initAssigns[v], a)
				s.visitEarly(a.Rhs[0])
			} else {
				s.visitEarly(stmt)
			}
		}
	}
}

// visitEarly notes what code that runs before main assigns, following its direct calls.
func (s *survey) visitEarly(code ast.Node) {
	ast.Inspect(code, func(n ast.Node) bool {
		for _, e := range assignedBy(n) {
			if v := s.origin(e); s.startup[v] == nil {
				s.startup[v] = n
			}
		}
		if call, ok := n.(*ast.CallExpr); ok {
			if lit, ok := ast.Unparen(call.Fun).(*ast.FuncLit); ok {
				s.visitEarly(lit.Body)
			} else if decl := s.decls[typeutil.StaticCallee(s.info, call)]; decl != nil && !s.runsEarly[decl] {
				s.runsEarly[decl] = true
				s.visitEarly(decl)
			}
			for _, operand := range append([]ast.Expr{call.Fun}, call.Args...) {
				if v := s.origin(s.addressedBy(ast.Unparen(operand))); s.startup[v] == nil {
					s.startup[v] = n
				}
			}
		}
		_, isLiteral := n.(*ast.FuncLit)
		return !isLiteral
	})
}

// origin returns the variable through which e is reached, or nil.
func (s *survey) origin(e ast.Expr) *types.Var {
	if v := s.owner(e); v != nil {
		return v
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.SelectorExpr:
		return s.origin(e.X)
	case *ast.IndexExpr:
		return s.origin(e.X)
	case *ast.StarExpr:
		return s.origin(e.X)
	}
	return nil
}

// owner returns the variable whose own storage holds e, or nil.
func (s *survey) owner(e ast.Expr) *types.Var {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		v, _ := s.info.Uses[e].(*types.Var)
		return v
	case *ast.SelectorExpr:
		if sel := s.info.Selections[e]; sel == nil {
			return s.owner(e.Sel)
		} else if !sel.Indirect() {
			return s.owner(e.X)
		}
	case *ast.IndexExpr:
		if t := s.info.TypeOf(e.X); is[*types.Array](t) || is[*types.Interface](t) { // or a type parameter
			return s.owner(e.X)
		}
	}
	return nil
}

// passesPointer reports whether the path to a method's receiver follows a pointer.
func passesPointer(sel *types.Selection) bool {
	t := sel.Recv()
	for _, i := range sel.Index()[:len(sel.Index())-1] {
		fields, ok := t.Underlying().(*types.Struct)
		if !ok {
			break
		}
		t = fields.Field(i).Type()
	}
	return is[*types.Pointer](t)
}

// changes reports whether v can change after its declaration.
func (s *survey) changes(v *types.Var) bool { return s.assigned[v] || s.addressed[v] }

// parseDirective splits a //gowasm: comment into its name and arguments.
func parseDirective(c *ast.Comment) (name string, args []string, ok bool) {
	rest, ok := strings.CutPrefix(c.Text, "//gowasm:")
	if fields := strings.Fields(rest); ok && len(fields) > 0 {
		return fields[0], fields[1:], true
	}
	return "", nil, false
}
