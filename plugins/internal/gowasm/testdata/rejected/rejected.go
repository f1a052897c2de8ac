// Package rejected is valid Go that gowasm refuses. A comment gives the message for
// the position that follows it.
package rejected

import (
	"math"
	"os"
	"strconv"

	"github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"
)

type node struct {
	next *node
	id   uint32
}

func (n node) size() uint32 { return n.id }

var (
	computed = /* not constant */ linear.Pages()
	copied   = [2]uint32{1, 2}
	counter  uint32
	derived  = /* not constant */ counter + 1
	unused   = map[string]int{"never": len(os.Args)}
)

func init() {
	/* may change counter before main */ counter++
	unused["fine"]++
}

var (
	registry = []uint32{0}
	_        = register()
)

func register() bool {
	/* may change registry */ registry[0] = 1
	return true
}

//gowasm:export statements
func Statements(n uint32, text string) {
	/* defer is not supported */ defer Statements(n, text)
	/* goroutines and channels */ go Statements(n, text)
	for range /* range over string */ text {
	}
	if /* compared only with */ text == "a" {
		_ = /* cannot be concatenated */ text + text
	}
again:
	if n--; n > 0 {
		/* only jump forward */ goto again
	}
}

//gowasm:export values
func Values(n uint32, v []uint32) *node {
	_ = /* make is not supported */ make([]byte, n)
	_ = /* append is not supported */ append(v, n)
	_ = /* cap is not supported */ cap(v)
	_ = /* new is not supported */ new(node)
	var /* type map[int]int is not supported */ table map[int]int
	table[1]++
	_ = /* type any is not supported */ any(n)
	_ = /* converting uint32 to string */ string(n)
	_ = /* strconv.Itoa is not available */ strconv.Itoa(1)
	_ = os. /* os.Args is not available */ Args
	_ = func() uint32 { return /* may not capture n */ n }
	_ = /* method value */ node{}.size
	_ = /* own receiver type */ (*node).size
	_ = sum(1, 2)
	var large [200]uint8
	_ = /* too large to pass */ large == large
	var /* more than the stack holds */ huge [1 << 20]uint8
	huge[0]++
	_ = computed
	_ = copied[0] + registry[0] + derived
	return nil
}

/* variadic */
func sum(v ...int) int { return len(v) }

//gowasm:export escape
func Escape() *node {
	local := node{}
	/* cannot be returned */ return &local
}

//gowasm:export platform
func Platform(x, y float64) {
	_ = /* use linear.Int32 */ int32(x)
	_ = /* may fuse */ x*y + 1
	_ = /* may fuse */ 1 - -(x * y)
	product := x * y
	/* may fuse */ y += product
	x *= 2
	_ = /* may fuse */ x - y
	_ = float64(x*y) + math.Sqrt(x*y)
	_ = /* only for integers */ min(x, y)
	_ = /* cannot hold *node */ linear.At[node](0)
	_ = /* cannot hold int */ linear.Slice[[2]int](0, 1)
	/* linear.Reset is not available */ linear.Reset(1, 1)
}

/* unknown directive */ //gowasm:inlined
/* must directly precede a function */ //gowasm:inline
/* bad setting "stack=12" */ //gowasm:memory stack=12

/* takes 2 arguments */ //gowasm:import host
/* already exported */ //gowasm:export escape
func directives()      {}
