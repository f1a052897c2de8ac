package gowasm

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"
)

// A survey records what the whole program, reachable or not, declares and does
// with its variables.
type survey struct {
	info      *types.Info
	decls     map[*types.Func]*ast.FuncDecl
	specs     map[*types.Var]*ast.ValueSpec
	inits     map[*types.Package][]ast.Stmt // the bodies of init functions, in order
	assigned  map[*types.Var]bool           // after their declaration, in whole or in part
	addressed map[*types.Var]bool
}

func surveyProgram(p *program) *survey {
	s := &survey{
		info:      p.info,
		decls:     map[*types.Func]*ast.FuncDecl{},
		specs:     map[*types.Var]*ast.ValueSpec{},
		inits:     map[*types.Package][]ast.Stmt{},
		assigned:  map[*types.Var]bool{},
		addressed: map[*types.Var]bool{},
	}
	for _, files := range p.files {
		for _, file := range files {
			for n := range ast.Preorder(file) {
				s.visit(n)
			}
		}
	}
	return s
}

func (s *survey) visit(n ast.Node) {
	switch n := n.(type) {
	case *ast.FuncDecl:
		fn := s.info.Defs[n.Name].(*types.Func)
		s.decls[fn] = n
		if n.Recv == nil && fn.Name() == "init" {
			s.inits[fn.Pkg()] = append(s.inits[fn.Pkg()], n.Body.List...)
		}
	case *ast.ValueSpec:
		for _, name := range n.Names {
			if v, ok := s.info.Defs[name].(*types.Var); ok {
				s.specs[v] = n
			}
		}
	case *ast.AssignStmt:
		for _, lhs := range n.Lhs {
			s.assigned[s.owner(lhs)] = true
		}
	case *ast.IncDecStmt:
		s.assigned[s.owner(n.X)] = true
	case *ast.RangeStmt:
		s.assigned[s.owner(n.Key)], s.assigned[s.owner(n.Value)] = true, true
	case *ast.UnaryExpr:
		if n.Op == token.AND {
			s.addressed[s.owner(n.X)] = true
		}
	case *ast.SliceExpr:
		if is[*types.Array](s.info.TypeOf(n.X)) {
			s.addressed[s.owner(n.X)] = true
		}
	case *ast.SelectorExpr:
		if sel := s.info.Selections[n]; sel != nil && sel.Kind() == types.MethodVal &&
			is[*types.Pointer](sel.Obj().(*types.Func).Signature().Recv().Type()) && !passesPointer(sel) {
			s.addressed[s.owner(n.X)] = true
		}
	}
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
