// Package deflate compresses to the very bytes that Java gives at its default level.
//
// Scripts put compressed bytes in their results, and compress/flate writes other ones.
// So this package makes the choices of zlib, which Java uses, at level 6.
package deflate

const (
	minMatch, maxMatch = 3, 258
	maxDistance        = 1<<15 - maxMatch - minMatch - 1
	farForShortest     = 4096 // past it, the shortest match is not worth its bits
	goodMatch          = 8    // after one, the search is cut to a quarter
	lazyMatch          = 16   // after one, there is no search
	niceMatch          = 128  // ends a search
	maxChain           = 128
	maxTokens          = 1<<14 - 1 // of a block
)

// A token is a match or, with no distance, the literal byte in length.
type token struct{ length, distance int }

type matcher struct {
	data     []byte
	latest   [1 << 15]int32 // by hash; 0 is none
	previous []int32        // by place
}

// insert records the three bytes at a place, and gives the last place that had their hash.
func (m *matcher) insert(at int) int {
	if at+minMatch > len(m.data) {
		return 0
	}
	hash := (int(m.data[at])<<10 ^ int(m.data[at+1])<<5 ^ int(m.data[at+2])) % len(m.latest)
	m.previous[at], m.latest[hash] = m.latest[hash], int32(at)
	return int(m.previous[at])
}

// search looks for a match that is longer than the one at the place before.
func (m *matcher) search(at, toBeat int) (best token) {
	from, chain := m.insert(at), maxChain
	if from == 0 || at-from > maxDistance || toBeat >= lazyMatch {
		return best
	}
	if toBeat >= goodMatch {
		chain /= 4
	}
	rest := m.data[at:min(at+maxMatch, len(m.data))]
	for ; chain > 0; chain-- {
		length := 0
		for length < len(rest) && rest[length] == m.data[from+length] {
			length++
		}
		if length > max(best.length, toBeat, minMatch-1) {
			if best = (token{length, at - from}); length >= min(niceMatch, len(rest)) {
				break
			}
		}
		if from = int(m.previous[from]); from <= max(at-maxDistance, 0) {
			break
		}
	}
	if best.length == minMatch && best.distance > farForShortest {
		return token{}
	}
	return best
}

// Compress gives a raw DEFLATE stream.
func Compress(data []byte) []byte {
	m, w := &matcher{data: data, previous: make([]int32, len(data))}, &writer{}
	var tokens []token
	start, at := 0, 0
	for match := m.search(0, 0); at < len(data); {
		// A match waits to see whether the next byte starts a longer one.
		if next := m.search(at+1, match.length); match.length == 0 || next.length > 0 {
			tokens, at, match = append(tokens, token{length: int(data[at])}), at+1, next
		} else {
			for i := 2; i < match.length; i++ {
				m.insert(at + i)
			}
			tokens, at = append(tokens, match), at+match.length
			match = m.search(at, 0)
		}
		if len(tokens) == maxTokens && (at < len(data) || tokens[maxTokens-1].distance > 0) {
			w.block(tokens, data[start:at], false)
			tokens, start = tokens[:0], at
		}
	}
	w.block(tokens, data[start:], true)
	return w.bytes
}
