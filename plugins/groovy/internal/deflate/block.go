package deflate

import (
	"math/bits"
	"slices"
)

// A symbol is one of an alphabet's, with the extra bits that follow it.
type symbol struct{ value, extra, extraBits int }

const endOfBlock = 256

// bucket finds the symbol for n, where each doubling of n has 1<<fineness of them.
func bucket(n, fineness int) symbol {
	extraBits := max(bits.Len(uint(n))-fineness-1, 0)
	return symbol{extraBits<<fineness + n>>extraBits, n & (1<<extraBits - 1), extraBits}
}

func (t token) symbols() (first, second symbol) {
	switch {
	case t.distance == 0:
		return symbol{value: t.length}, second
	case t.length == maxMatch:
		first.value = 28
	default:
		first = bucket(t.length-minMatch, 2)
	}
	first.value += endOfBlock + 1
	return first, bucket(t.distance-1, 1)
}

// runs spells the lengths of a code's words, with symbols for repeats.
func runs(lengths []int) (spelled []symbol) {
	for i, previous := 0, -1; i < len(lengths); {
		length, count, most := lengths[i], 1, 7
		switch length {
		case 0:
			most = 138
		case previous:
			most = 6
		}
		for count < most && i+count < len(lengths) && lengths[i+count] == length {
			count++
		}
		if i += count; length != 0 && length != previous {
			spelled, count = append(spelled, symbol{value: length}), count-1
		}
		switch previous = length; {
		case count < 3:
			spelled = append(spelled, slices.Repeat([]symbol{{value: length}}, count)...)
		case length != 0:
			spelled = append(spelled, symbol{16, count - 3, 2})
		case count <= 10:
			spelled = append(spelled, symbol{17, count - 3, 3})
		default:
			spelled = append(spelled, symbol{18, count - 11, 7})
		}
	}
	return spelled
}

type writer struct {
	bytes []byte
	size  int // in bits
}

func (w *writer) put(value, count int) {
	for i := range count {
		if w.size%8 == 0 {
			w.bytes = append(w.bytes, 0)
		}
		w.bytes[w.size/8] |= byte(value >> i & 1 << (w.size % 8))
		w.size++
	}
}

func (w *writer) putSymbol(c code, s symbol) {
	w.put(c.words[s.value], c.lengths[s.value])
	w.put(s.extra, s.extraBits)
}

// header describes the two codes of a block.
func (w *writer) header(literals, distances code) {
	order := []int{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}
	spelled, counts := append(runs(literals.lengths), runs(distances.lengths)...), make([]int, len(order))
	for _, s := range spelled {
		counts[s.value]++
	}
	c := bestCode(counts, 7)
	lengths := append(slices.Clone(c.lengths), make([]int, len(order))...)
	for len(order) > 4 && lengths[order[len(order)-1]] == 0 {
		order = order[:len(order)-1]
	}
	w.put(len(literals.lengths)-257, 5)
	w.put(len(distances.lengths)-1, 5)
	w.put(len(order)-4, 4)
	for _, value := range order {
		w.put(lengths[value], 3)
	}
	for _, s := range spelled {
		w.putSymbol(c, s)
	}
}

// block writes some data in the shortest of three ways: as it is, in the fixed codes, or in its own.
func (w *writer) block(tokens []token, data []byte, isLast bool) {
	tokens = append(tokens, token{length: endOfBlock})
	firsts, seconds, extraBits := make([]int, 286), make([]int, 30), 0
	for _, t := range tokens {
		first, second := t.symbols()
		firsts[first.value]++
		seconds[second.value] += min(t.distance, 1)
		extraBits += first.extraBits + second.extraBits
	}
	literals, distances, header := bestCode(firsts, 15), bestCode(seconds, 15), writer{}
	header.header(literals, distances)
	fixedLiterals, fixedDistances := fixedCodes()
	ownSize := (header.size + literals.cost(firsts) + distances.cost(seconds) + extraBits + 10) / 8
	fixedSize := (fixedLiterals.cost(firsts) + fixedDistances.cost(seconds) + extraBits + 10) / 8
	last := 0
	if isLast {
		last = 1
	}
	switch {
	case len(data)+4 <= min(ownSize, fixedSize) && len(data) < 1<<16:
		w.put(last, 3)
		w.bytes = append(w.bytes, byte(len(data)), byte(len(data)>>8), ^byte(len(data)), ^byte(len(data)>>8))
		w.bytes = append(w.bytes, data...)
		w.size = 8 * len(w.bytes)
		return
	case fixedSize <= ownSize:
		w.put(2|last, 3)
		literals, distances = fixedLiterals, fixedDistances
	default:
		w.put(4|last, 3)
		w.header(literals, distances)
	}
	for _, t := range tokens {
		first, second := t.symbols()
		if w.putSymbol(literals, first); t.distance > 0 {
			w.putSymbol(distances, second)
		}
	}
}
