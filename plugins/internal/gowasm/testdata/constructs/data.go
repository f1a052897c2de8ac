package constructs

import (
	"unsafe"

	"github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"
	"github.com/toolcrib/toolcrib/plugins/internal/gowasm/testdata/constructs/tables"
)

type point struct {
	x int16
	y uint64
}

type shape struct {
	point
	tag   uint8
	_     uint8
	scale float32
	end   point
}

func (s *sum) point(p point) { s.add(uint64(p.x) + p.y*3) }

//gowasm:noinline
func flip(s shape) shape {
	s.point, s.end = s.end, s.point
	s.tag++
	return s
}

func structs(a, b uint64) uint64 {
	var s sum
	p := point{int16(a), b}
	p = point{int16(p.y), uint64(p.x)}
	one := shape{point: p, end: point{y: a}, scale: 2}
	two := flip(one)
	two.x++
	s.point(one.point)
	s.point(two.point)
	s.point(flip(two).end)
	s.flag(one == two)
	s.flag(one.point != two.end)
	s.flag(struct{}{} == struct{}{})
	s.add(uint64(unsafe.Sizeof(one) + unsafe.Offsetof(one.end)))
	switch p {
	case point{}, two.end:
		s.add(1)
	}
	return uint64(s)
}

//gowasm:noinline
func reversed(v [3]uint16) [3]uint16 {
	v[0], v[2] = v[2], v[0]
	return v
}

func arrays(a, b uint64) uint64 {
	var s sum
	v := [3]uint16{uint16(a), 2: uint16(b)}
	w := reversed(v)
	w[a%3]++
	s.flag(v == w)
	s.add(uint64(reversed(w)[b%3]))
	var grid [4][5]int8
	for i := range 20 {
		grid[i/5][i%5] = int8(a >> i)
	}
	row := grid[b&3]
	grid[b&3][1] = 7
	grid[0] = grid[3]
	s.add(uint64(row[1]) + uint64(grid[a&3][b%5]))
	for range 2 {
		var fresh [3]uint8
		fresh[a%3]++
		s.add(uint64(fresh[0]))
	}
	return uint64(s)
}

type ledger struct {
	count   uint32
	entries [200]uint16
	last    point
}

func largeValues(a, b uint64) uint64 {
	var s sum
	one := ledger{count: uint32(a), entries: [200]uint16{5: uint16(b), 199: 9}}
	two := one
	two.entries[a%200] += 3
	one, two = two, one
	two = ledger{count: uint32(two.entries[5]), last: point{1, uint64(two.count)}}
	s.add(uint64(one.entries[a%200]) + uint64(one.entries[199]) + uint64(two.count) + two.last.y)
	one = ledger{}
	s.add(uint64(one.entries[5]))
	return uint64(s)
}

type link struct {
	next  *link
	value uint64
}

//gowasm:noinline
func bump(p *int16) { *p += 3 }

func pointers(a, b uint64) uint64 {
	var s sum
	x, p, v := int16(a), point{1, b}, [4]int16{}
	bump(&x)
	bump(&p.x)
	bump(&v[b&3])
	q := &p
	*q = point{q.x + x, uint64(v[1])}
	s.point(p)
	tail := link{value: a}
	for l := (&link{&tail, b}); l != nil; l = l.next {
		s.add(l.value)
		s.flag(l == &tail)
	}
	pv := &v
	pv[2] = 5
	s.add(uint64(len(pv)) + uint64(v[2]))
	param := &b
	*param++
	return uint64(s) + b
}

//gowasm:noinline
func middle(v []uint32) []uint32 { return v[1 : len(v)-1] }

func slicing(a, b uint64) uint64 {
	var s sum
	var store [12]uint32
	all := store[:]
	for i := range all {
		all[i] = uint32(a >> i)
	}
	part := middle(all[a%3:])[: 4+b%3 : 8]
	s.add(uint64(copy(all[1:], part)))
	s.add(uint64(copy(part[:2], []uint32{uint32(b), 2, 3})))
	clear(all[9:11])
	for i, x := range all {
		s.add(uint64(x) + uint64(i))
	}
	var none []uint32
	s.flag(none == nil && len([]uint32(nil)) == 0)
	s.flag(nil != part)
	pair := [2]uint32(part)
	(*[2]uint32)(part)[1]++
	s.add(uint64(pair[1]) + uint64(part[1]) + uint64(len(none)))
	return uint64(s)
}

//gowasm:noinline
func word(i uint64) string {
	if i&1 == 0 {
		return "héllo, world"
	}
	return "a\x00b"[i&2:]
}

func texts(a, b uint64) uint64 {
	var s sum
	text := word(a)
	for i := 0; i < len(text); i++ {
		s.add(uint64(text[i]))
	}
	s.flag(text[1:] == "")
	s.add(uint64("0123456789abcdef"[b&15]))
	var buffer [4]byte
	s.add(uint64(copy(buffer[:], text)) + uint64(buffer[2]))
	return uint64(s)
}

type counter uint8

func (c counter) next() counter { return c + 100 }
func (c *counter) advance()     { *c = c.next() }
func (p point) total() uint64   { return p.y + uint64(p.x) }
func (p *point) shift(by int16) { p.x += by }

type handle struct {
	*point
	counter
}

func methods(a, b uint64) uint64 {
	c, sh := counter(a), shape{point: point{1, b}}
	c.advance()
	sh.shift(int16(a))
	h := handle{&sh.end, c}
	h.shift(5)
	h.advance()
	return uint64((&c).next()) + sh.total()<<8 + h.total()<<16 + uint64(h.next())<<32
}

//gowasm:noinline
func divide(a, b uint64) (quotient, rest uint64, ok bool) {
	if b == 0 {
		return
	}
	quotient, rest = a/b, a%b
	return rest, quotient, true
}

func forward(a, b uint64) (uint64, uint64, bool) { return divide(b, a) }

func weigh(x, y uint64, ok bool) uint64 {
	if !ok {
		return 1
	}
	return x*3 + y
}

func results(a, b uint64) uint64 {
	q, _, ok := divide(a, b)
	var x, y, _ = forward(a, b)
	q, z := q+1, q
	return weigh(forward(q, a)) + weigh(x+z, y, ok)
}

type operation struct {
	apply func(point) uint64
	edit  func(*point, int16)
}

var operations = [...]operation{
	{point.total, (*point).shift},
	{apply: func(p point) uint64 { return p.y * 2 }},
	{apply: again},
}

// cyclic refers to itself through again, so Go wants init to fill it.
var cyclic [20]func(point) uint64

func init() {
	cyclic = [...]func(point) uint64{1: point.total, 19: again}
	cyclic[0] = again
}

func again(p point) uint64 {
	if p.y == 0 {
		return cyclic[1](p)
	}
	return 1 + cyclic[p.y&1*19](point{p.x, p.y >> 9})
}

func twice(f func(counter) counter, c counter) counter { return f(f(c)) }

func functionValues(a, b uint64) uint64 {
	p, op := point{int16(a), b}, &operations[a%3]
	if op.edit != nil {
		op.edit(&p, 4)
	}
	f := counter.next
	if b&1 == 0 {
		f = func(c counter) counter { return c * 3 }
	}
	return op.apply(p) + uint64(twice(f, counter(a))) + uint64(twice(counter.next, 1))
}

type stack[T any] struct {
	items [4]T
	n     int
}

func (s *stack[T]) push(x T) { s.items[s.n] = x; s.n++ }
func (s *stack[T]) pop() T   { s.n--; return s.items[s.n] }

func width[T uint8 | uint16](x T) uint64 {
	if unsafe.Sizeof(T(0)) == 1 {
		return uint64(x) + 1
	}
	return uint64(x) << 4
}

func totalOf[T interface{ total() uint64 }](v []T) (n uint64) {
	for _, x := range v {
		n += x.total()
	}
	return n
}

func swapped[A, B any](a A, b B) (B, A) { return b, a }

func generics(a, b uint64) uint64 {
	var points stack[point]
	var bytes stack[uint8]
	points.push(point{2, a})
	bytes.push(uint8(b))
	c, p := swapped(points.pop(), bytes.pop())
	f := width[uint16]
	return width(c) + f(uint16(a)) + totalOf([]point{p, p}) + totalOf([]*shape{{point: p}})
}

func assignment(a, b uint64) uint64 {
	v, i := [3]uint64{a, b}, 0
	i, v[i] = 2, 7
	v[0], v[i] = v[i], v[0]
	a, b = b, a+b
	old := a
	a++
	next := uint32(a) + 1
	a = 0
	_, _ = old, v
	return v[0] + v[1]*3 + v[2]*5 + old*7 + b*11 + uint64(next) + a
}

var clock uint64

func tick() uint64 { clock = clock*3 + 1; return clock }
func now() uint64  { return clock }

func evaluationOrder(a, b uint64) uint64 {
	var s sum
	clock = a
	s.add(now() - tick()*2 + now()*5)
	s.point(point{int16(tick()), tick()})
	var v [4]uint64
	v[tick()&3] += tick()
	before := clock
	tick()
	s.add(before + v[b&3])
	return uint64(s)
}

var (
	cursor     = point{-3, 9}
	escaping   = uint16(7)
	viaPointer = &escaping
	ratio      = 2.5
	boxed      = box(-4)
	digits     = [256]uint8{'0': 1, '9': 10, 255: 3}
	nested     = [][]int8{{-1, 2}, nil, {3: 4}}
	greeting   = "hello"
	links      = []*link{{value: 4}, {&link{value: 6}, 5}}
	untouched  point
	spacious   [20000]uint8
)

func packageVariables(a, b uint64) uint64 {
	var s sum
	cursor.x += int16(a)
	*viaPointer += uint16(b)
	tables.Counter++
	spacious[a%20000]++
	s.point(cursor)
	s.point(untouched)
	s.float(ratio)
	s.add(uint64(escaping) + boxed + uint64(tables.Counter) + uint64(spacious[b%20000]))
	s.add(uint64(digits[uint8(a)]))
	below := int32(a&1) - 1
	s.add(uint64(digits[below+1]) + uint64(digits[below+49]) + uint64(greeting[below+1]))
	for _, row := range nested {
		for _, x := range row {
			s.add(uint64(x))
		}
	}
	s.add(links[b&1].value + links[1].next.value)
	op := tables.Op(a % 3)
	s.add(uint64(op.Width()) + uint64(len(tables.Infos[op].Name)))
	return uint64(s)
}

type record struct {
	kind  uint8
	live  bool
	size  int32
	value float64
	tail  [3]int16
}

func linearMemory(a, b uint64) uint64 {
	var s sum
	at := linear.HeapBase() + uint32(a&7)
	linear.Fill(at, byte(b), 128)
	r := linear.At[record](at + 8)
	r.kind, r.live, r.size, r.value = uint8(a), b&1 == 0, int32(b), 1.5
	r.tail[a%3] = int16(b)
	r.size -= int32(r.kind)
	s.flag(r.live)
	s.add(uint64(r.size))
	s.add(uint64(r.tail[1]))
	s.add(uint64(uint32(r.tail[1])))
	s.add(uint64(*linear.At[int8](at + 12)))
	linear.CopyString(at+40, word(b))
	linear.Copy(at+3, at, 60)
	for _, x := range linear.Slice[uint16](at, 40) {
		s.add(uint64(x))
	}

	// A store may change the address that was just read from memory.
	slot := linear.At[uint32](at + 96)
	*slot = at
	first := *linear.At[uint8](*slot + 1)
	*slot = at + 20
	s.add(uint64(first) + uint64(*linear.At[uint8](*slot + 1))<<8)

	pages := linear.Pages()
	s.flag(linear.HeapBase()%8 == 0)
	s.flag(linear.Grow(1 << 16))
	if pages < 4 && linear.Grow(1) {
		s.add(uint64(linear.Pages() - pages))
	}
	// Checking ahead must not look past the end of memory.
	last := linear.Pages()*linear.PageSize - 1 - uint32(a&1)*8
	s.add(uint64(*linear.At[uint8](last)))
	if a&1 != 0 {
		s.add(*linear.At[uint64](last + 1))
	}
	return uint64(s)
}

//gowasm:export trap
func Trap(how uint32) uint32 {
	var missing func() uint32
	switch how {
	case 0:
		panic(tables.ErrUnknown)
	case 1:
		return missing()
	case 2:
		return *linear.At[uint32](linear.Pages()*linear.PageSize - 2)
	}
	var frame [64]uint32
	frame[how&63] = how
	return Trap(how+1) + frame[0]
}
