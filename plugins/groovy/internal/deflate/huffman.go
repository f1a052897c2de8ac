package deflate

import (
	"math/bits"
	"slices"
)

// A code has a word for each symbol, with its first bit lowest.
type code struct{ lengths, words []int }

func canonical(lengths []int) code {
	c, next := code{lengths, make([]int, len(lengths))}, uint16(0)
	for length := 1; length <= 15; length, next = length+1, next<<1 {
		for value := range lengths {
			if lengths[value] == length {
				c.words[value] = int(bits.Reverse16(next) >> (16 - length))
				next++
			}
		}
	}
	return c
}

func fixedCodes() (literals, distances code) {
	run := func(length, count int) []int { return slices.Repeat([]int{length}, count) }
	return canonical(slices.Concat(run(8, 144), run(9, 112), run(7, 24), run(8, 8))), canonical(run(5, 30))
}

func (c code) cost(counts []int) (total int) {
	for value := range min(len(counts), len(c.lengths)) {
		total += counts[value] * c.lengths[value]
	}
	return total
}

type node struct {
	value         int // -1 for a branch
	count, height int
	parent        *node
	length        int
}

// A nodeHeap is not container/heap's, because the order in which it gives up equal nodes shapes the code.
type nodeHeap []*node

func (n *node) isAtMost(other *node) bool {
	return n.count < other.count || n.count == other.count && n.height <= other.height
}

func (h nodeHeap) sink(at int) {
	for child := 2*at + 1; child < len(h); at, child = child, 2*child+1 {
		if child+1 < len(h) && h[child+1].isAtMost(h[child]) {
			child++
		}
		if h[at].isAtMost(h[child]) {
			return
		}
		h[at], h[child] = h[child], h[at]
	}
}

// grow builds a Huffman tree of two leaves or more, and lists its nodes but the root, the rarest first.
func grow(counts []int) (nodes []*node, last int) {
	var h nodeHeap
	last = -1
	for value, count := range counts {
		if count > 0 {
			h, last = append(h, &node{value: value, count: count}), value
		}
	}
	for len(h) < 2 {
		filler := &node{count: 1}
		if h = append(h, filler); last < 2 {
			last++
			filler.value = last
		}
	}
	for at := len(h)/2 - 1; at >= 0; at-- {
		h.sink(at)
	}
	for len(h) > 1 {
		a := h[0]
		h[0], h = h[len(h)-1], h[:len(h)-1]
		h.sink(0)
		b := h[0]
		h[0] = &node{value: -1, count: a.count + b.count, height: max(a.height, b.height) + 1}
		a.parent, b.parent, nodes = h[0], h[0], append(nodes, a, b)
		h.sink(0)
	}
	return nodes, last
}

// bestCode ends with the last symbol that has a word. No word is longer than the limit.
func bestCode(counts []int, limit int) code {
	nodes, last := grow(counts)
	lengths, byLength, excess := make([]int, last+1), make([]int, limit+1), 0
	for _, n := range slices.Backward(nodes) {
		if n.length = n.parent.length + 1; n.length > limit {
			n.length, excess = limit, excess+1
		}
		if n.value >= 0 {
			lengths[n.value] = n.length
			byLength[n.length]++
		}
	}
	if excess == 0 {
		return canonical(lengths)
	}
	for ; excess > 0; excess -= 2 { // a shorter word makes room for one that was too long
		shorter := limit - 1
		for byLength[shorter] == 0 {
			shorter--
		}
		byLength[shorter]--
		byLength[shorter+1] += 2
		byLength[limit]--
	}
	length := limit
	for _, n := range nodes {
		if n.value >= 0 {
			for byLength[length] == 0 {
				length--
			}
			lengths[n.value] = length
			byLength[length]--
		}
	}
	return canonical(lengths)
}
