package gowasm

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

func (b *builder) statements(list []ast.Stmt) {
	for _, s := range list {
		b.statement(s)
	}
}

func (b *builder) statement(s ast.Stmt) {
	name := ""
	for labeled, ok := s.(*ast.LabeledStmt); ok; labeled, ok = s.(*ast.LabeledStmt) {
		name, s = labeled.Label.Name, labeled.Stmt
		b.land(b.gotoLabel(name))
	}
	if s != nil && !b.dead {
		b.try(func() { b.lowerStatement(s, name) })
	}
}

// lowerStatement lowers s, whose label is name.
func (b *builder) lowerStatement(s ast.Stmt, name string) {
	switch s := s.(type) {
	case *ast.EmptyStmt:
	case *ast.BlockStmt:
		b.statements(s.List)
	case *ast.ExprStmt:
		if call, ok := ast.Unparen(s.X).(*ast.CallExpr); ok {
			b.call(call, nil)
		} else {
			b.fail(s, "channels are not supported")
		}
	case *ast.DeclStmt:
		b.declaration(s.Decl.(*ast.GenDecl))
	case *ast.AssignStmt:
		if s.Tok == token.ASSIGN || s.Tok == token.DEFINE {
			b.assignment(s.Lhs, s.Rhs)
			return
		}
		operator, dst := s.Tok-token.ADD_ASSIGN+token.ADD, b.place(s.Lhs[0])
		b.update(s, dst, operator, b.rightOperand(operator, s.Rhs[0], dst.typ))
	case *ast.IncDecStmt:
		operator, dst := token.ADD, b.place(s.X)
		if s.Tok == token.DEC {
			operator = token.SUB
		}
		b.update(s, dst, operator, b.constant(s, one, dst.typ)[0])
	case *ast.IfStmt:
		b.ifStatement(s)
	case *ast.ForStmt:
		b.forStatement(s, name)
	case *ast.RangeStmt:
		b.rangeStatement(s, name)
	case *ast.SwitchStmt:
		b.switchStatement(s, name)
	case *ast.BranchStmt:
		b.branchStatement(s)
	case *ast.ReturnStmt:
		b.returnStatement(s)
	case *ast.DeferStmt:
		b.fail(s, "defer is not supported")
	case *ast.TypeSwitchStmt:
		b.fail(s, "interfaces are not supported")
	default:
		b.fail(s, "goroutines and channels are not supported")
	}
}

func (b *builder) declaration(decl *ast.GenDecl) {
	if decl.Tok != token.VAR {
		return
	}
	for _, spec := range decl.Specs {
		spec := spec.(*ast.ValueSpec)
		var names []ast.Expr
		for _, name := range spec.Names {
			if names = append(names, name); spec.Values == nil {
				b.declareZero(b.info.Defs[name].(*types.Var))
			}
		}
		if spec.Values != nil {
			b.assignment(names, spec.Values)
		}
	}
}

// A target is the left side of an assignment: a new variable, a place, or neither.
type target struct {
	declares *types.Var
	place    place
}

func (b *builder) target(e ast.Expr) target {
	if name, ok := ast.Unparen(e).(*ast.Ident); e == nil || ok && name.Name == "_" {
		return target{}
	} else if v, ok := b.info.Defs[name].(*types.Var); ok {
		return target{declares: v, place: place{typ: b.typeOfVar(v)}}
	}
	return target{place: b.place(e)}
}

func (t target) isBlank() bool { return t.place.typ == nil }

func (b *builder) assign(at ast.Node, dst target, src place) {
	if dst.declares != nil {
		b.declareFrom(dst.declares, src)
	} else if !dst.isBlank() {
		b.move(at, dst.place, src)
	}
}

func (b *builder) assignment(lhs, rhs []ast.Expr) {
	var targets []target
	for _, e := range lhs {
		targets = append(targets, b.target(e))
	}
	if len(lhs) == 1 && b.assignLiteral(targets[0], rhs[0]) {
		return
	}
	sources := b.operands(rhs, len(lhs), func(i int) types.Type {
		switch {
		case !targets[i].isBlank():
			return targets[i].place.typ
		case len(rhs) == len(lhs):
			return b.typeOf(rhs[i])
		}
		return types.Typ[types.Bool] // any supported type will do for a dropped result
	})
	if len(lhs) > 1 {
		for i := range targets {
			if p := &targets[i].place; p.addr != nil {
				p.addr = b.frozen(p.addr)
			}
			sources[i] = b.snapshot(lhs[i], sources[i])
		}
	}
	for i, dst := range targets {
		b.assign(lhs[i], dst, sources[i])
	}
}

// assignLiteral builds a large composite literal in place, if that is safe.
func (b *builder) assignLiteral(dst target, e ast.Expr) bool {
	lit, ok := ast.Unparen(e).(*ast.CompositeLit)
	switch {
	case !ok:
		return false
	case dst.declares != nil && b.needsMemory(dst.declares):
		b.initialize(b.declareStorage(dst.declares), lit)
	case b.isBulk(dst.place) && (len(lit.Elts) == 0 || b.static):
		b.initialize(dst.place, lit)
	default:
		return false
	}
	return true
}

// update lowers dst op= operand.
func (b *builder) update(at ast.Node, dst place, operator token.Token, operand *node) {
	if dst.addr != nil {
		dst.addr = b.simple(dst.addr)
	}
	b.write(at, dst, value{b.arithmetic(at, operator, dst.typ, b.read(at, dst)[0], operand)})
}

func (b *builder) ifStatement(s *ast.IfStmt) {
	otherwise, done := &label{}, &label{}
	b.statement(s.Init)
	b.test(s.Cond, false, otherwise)
	b.statements(s.Body.List)
	if s.Else != nil {
		b.jump(done)
	}
	b.land(otherwise)
	b.statement(s.Else)
	b.land(done)
}

// test is branch for a statement's condition. After an error in it, both ways stay
// reachable, so that their errors are reported too.
func (b *builder) test(cond ast.Expr, when bool, target *label) {
	if !b.try(func() { b.branch(cond, when, target) }) {
		b.dead = false
		b.jumpIf(get(&variable{typ: i32}), target)
	}
}

// A branchTarget is a statement that break, and perhaps continue, can name.
type branchTarget struct {
	name       string
	done, next *label
}

// within lowers body as the inside of a loop or switch.
func (b *builder) within(t branchTarget, body []ast.Stmt) {
	s := b.scope
	s.branches = append(s.branches, t)
	b.statements(body)
	s.branches = s.branches[:len(s.branches)-1]
}

func (b *builder) gotoLabel(name string) *label {
	if b.scope.gotos[name] == nil {
		b.scope.gotos[name] = &label{}
	}
	return b.scope.gotos[name]
}

func (b *builder) branchStatement(s *ast.BranchStmt) {
	switch s.Tok {
	case token.FALLTHROUGH: // the switch omits its jump
	case token.GOTO:
		if b.info.Uses[s.Label].Pos() < s.Pos() {
			b.fail(s, "goto may only jump forward: use a loop")
		}
		b.jump(b.gotoLabel(s.Label.Name))
	default:
		for _, t := range slices.Backward(b.scope.branches) {
			to := t.done
			if s.Tok == token.CONTINUE {
				to = t.next
			}
			if to != nil && (s.Label == nil || s.Label.Name == t.name) {
				b.jump(to)
				return
			}
		}
	}
}
