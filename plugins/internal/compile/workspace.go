package compile

import (
	"sync"

	bc "github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

// A workspace is the tables and lists that one compilation leaves for the next.
// For a small script, growing them is much of the work.
type workspace struct {
	facts
	visible map[string]*variable
	spare   []spareLists
}

type spareLists struct {
	code          []bc.Instruction
	places        []bc.Place
	labels        []labelState
	jumps         []int
	names, values pool
}

var workspaces = sync.Pool{New: func() any {
	return &workspace{
		facts: facts{
			functions: map[*tree.Function]*function{},
			classes:   map[*tree.Class]*class{},
			scopes:    map[tree.Node]*scope{},
			uses:      map[tree.Node]use{},
			homes:     map[*tree.Object]*variable{},
			folded:    map[tree.Expr]wire.Value{},
			assigning: map[tree.Node]period{},
		},
		visible: map[string]*variable{},
	}
}}

// maxSpare bounds the instructions of a unit whose workspace is kept, and of a function whose lists are.
const maxSpare = 1 << 12

func (w *workspace) release() {
	clear(w.functions)
	clear(w.classes)
	clear(w.scopes)
	clear(w.uses)
	clear(w.homes)
	clear(w.folded)
	clear(w.assigning)
	clear(w.visible)
	workspaces.Put(w)
}
