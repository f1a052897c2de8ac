package lower

import (
	"github.com/toolcrib/toolcrib/plugins/groovy/internal/syntax"
	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
)

// null.each {} gives an object that stands in for null, and is == to it. Only a script
// that may keep the value of such a call pays for that in its tests for null.
type loopValues struct {
	kept      map[syntax.Expr]bool
	nullTests []*tree.Binary
}

func (v *loopValues) note(call *syntax.Call, name string) {
	if name == "each" || name == "eachWithIndex" {
		v.kept[call] = true
		if len(call.Args) == 1 {
			v.drop(call.Args[0])
		}
	}
}

// drop notes that the value of some code that has been lowered is not used.
func (v *loopValues) drop(node syntax.Expr) {
	switch e := node.(type) {
	case *syntax.Call:
		delete(v.kept, e)
	case *syntax.Closure:
		v.drop(e.Body)
	case *syntax.Block:
		if len(e.Body) > 0 {
			v.drop(e.Body[len(e.Body)-1])
		}
	case *syntax.If:
		v.drop(e.Then)
		v.drop(e.Else)
	}
}

func (l *lowerer) finishNullTests() {
	if len(l.loopValues.kept) > 0 {
		for _, test := range l.loopValues.nullTests {
			test.Left = l.at(test).call("plainNull", test.Left)
		}
	}
}
