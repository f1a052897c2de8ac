package validate

import "bytes"

// A meter bounds the work on one value, which a schema of a kilobyte can make
// exponential. Its unit is about a nanosecond, but it counts steps and not time,
// so a value gets the same answer on a busy machine.
type meter struct{ left int64 }

const (
	baseBudget    = 400_000_000
	budgetPerByte = 256
	// Many small values need more than their bytes give, for the library to apply a
	// few schemas to each. That stops well short of what the largest input is given.
	budgetPerValue = 5 * libraryCost
	mostForValues  = 3_000_000_000

	byteCost    = 2    // scanning a byte again
	stateCost   = 3    // RE2 advancing one state over one byte
	stepCost    = 40   // a step of the backtracker, or of a walk over the plan
	libraryCost = 1000 // the library applying one schema to one value, and the error that may make
)

func newMeter(size int) meter { return meter{baseBudget + budgetPerByte*int64(size)} }

// allowFor adds the budget for data's values, which its commas count well enough.
func (m *meter) allowFor(data []byte) {
	values := int64(bytes.Count(data, []byte(",")))
	m.left += max(min(budgetPerValue*values, mostForValues-newMeter(len(data)).left), 0)
}

// A limit is a panic that abandons the work, the library's part in it too. It says why.
type limit string

const tooCostly limit = "takes too much work to check against its schema; send a smaller or simpler one"

func (m *meter) spend(times, cost int) {
	if m.left -= int64(times) * int64(cost); m.left < 0 {
		panic(tooCostly)
	}
}

// stopAtLimit is deferred wherever a meter starts.
func stopAtLimit(stopped func(message string)) {
	switch why := recover().(type) {
	case nil:
	case limit:
		stopped(string(why))
	default:
		panic(why)
	}
}
