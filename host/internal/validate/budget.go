package validate

import "sync/atomic"

// A Budget bounds the work of compiling many schemas, in a meter's unit. Each has an
// allowance for its size, which ordinary schemas keep to. What they need beyond that
// they share, so whether all of them compile does not depend on their order.
type Budget struct{ drawn atomic.Int64 }

const (
	sharedBudget     = 2_000_000_000
	allowancePerByte = 1024

	overBudget = "takes more work to compile than the limit for the schemas that are added together; simplify it, or add fewer at once"
)

// lend gives a meter for one schema, and a function that settles the account and
// reports whether the schema kept within it.
func (b *Budget) lend(size int) (*meter, func() bool) {
	shared := max(sharedBudget-b.drawn.Load(), 0)
	m := &meter{shared + allowancePerByte*int64(size)}
	return m, func() bool { return m.left >= shared || b.drawn.Add(shared-m.left) <= sharedBudget }
}
