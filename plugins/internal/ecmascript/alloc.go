package ecmascript

import (
	"slices"

	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
)

// nodes allocates the commonest nodes and lists in batches.
type nodes struct {
	names     pool[tree.Name]
	strings   pool[tree.String]
	numbers   pool[tree.Number]
	members   pool[tree.Member]
	calls     pool[tree.Call]
	binaries  pool[tree.Binary]
	assigns   pool[tree.Assign]
	exprStmts pool[tree.ExprStmt]
	varDecls  pool[tree.VarDecl]

	exprs      lists[tree.Expr]
	stmts      lists[tree.Stmt]
	bindings   lists[tree.Binding]
	properties lists[tree.Property]
}

func (n *nodes) newName(pos tree.Pos, name string) *tree.Name {
	return n.names.new(tree.Name{Pos: pos, Name: name})
}

func (n *nodes) newString(pos tree.Pos, value string) *tree.String {
	return n.strings.new(tree.String{Pos: pos, Value: value})
}

// A pool hands out values from batches, which grow so that a short script pays
// for little that it does not use.
type pool[T any] struct {
	batch []T
	used  int
}

func (p *pool[T]) take(n int) []T {
	if p.used+n > len(p.batch) {
		p.batch, p.used = make([]T, max(n, min(len(p.batch)+len(p.batch)/4, 256), 8)), 0
	}
	p.used += n
	return p.batch[p.used-n : p.used : p.used]
}

func (p *pool[T]) new(value T) *T {
	slot := &p.take(1)[0]
	*slot = value
	return slot
}

// lists builds nested lists on one stack, and gives each its exact size when it ends.
type lists[T any] struct {
	pool  pool[T]
	stack []T
}

func (l *lists[T]) begin() int { return len(l.stack) }

func (l *lists[T]) add(value T) {
	if len(l.stack) == cap(l.stack) {
		l.stack = slices.Grow(l.stack, max(len(l.stack), 8))
	}
	l.stack = append(l.stack, value)
}

// end returns what was added since begin returned start.
func (l *lists[T]) end(start int) []T {
	if start == len(l.stack) {
		return nil
	}
	list := l.pool.take(len(l.stack) - start)
	copy(list, l.stack[start:])
	l.stack = l.stack[:start]
	return list
}
