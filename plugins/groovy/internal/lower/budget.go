package lower

import "github.com/toolcrib/toolcrib/plugins/groovy/internal/syntax"

// A budget counts the work that could grow faster than the source, for a script and its templates together.
type budget struct{ inherited, searched int }

const (
	maxInherited = 1_000_000  // the classes, methods and parameters that the checks of classes look at
	maxSearched  = 20_000_000 // the places in which names are looked for

	bytesPerCharge = 32 // so that long names count for more
)

func (l *lowerer) charge(count int) {
	if l.budget.inherited += 1 + count; l.budget.inherited > maxInherited {
		syntax.Refuse(l.pos, "Inheriting this many members")
	}
}

func (l *lowerer) chargeSearch(places int) {
	if l.budget.searched += places; l.budget.searched > maxSearched {
		syntax.Refuse(l.pos, "Looking for this many names among so many classes and imports")
	}
}
