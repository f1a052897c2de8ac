package compile

import (
	"math"
	"slices"

	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

// A numbering counts distinct keys as they come. Most have so few that a map would not pay.
type numbering[K comparable] struct {
	keys  []K
	index map[K]int // nil while there are few
}

const maxUnindexed = 24

// number also reports whether the key is new.
func (n *numbering[K]) number(key K) (int, bool) {
	if n.index == nil {
		if i := slices.Index(n.keys, key); i >= 0 {
			return i, false
		}
	} else if i, ok := n.index[key]; ok {
		return i, false
	}
	return n.add(key), true
}

func (n *numbering[K]) add(key K) int {
	if n.keys = push(n.keys, key); len(n.keys) > maxUnindexed && n.index == nil {
		n.index = make(map[K]int, 2*maxUnindexed)
		for i, key := range n.keys {
			n.index[key] = i
		}
	} else if n.index != nil {
		n.index[key] = len(n.keys) - 1
	}
	return len(n.keys) - 1
}

// A pool is a list of constants in which equal strings and numbers appear once.
// No string holds the byte 0xFF, so it can mark the keys of other things.
type pool struct {
	list []wire.Value
	numbering[string]
}

func (p *pool) add(value wire.Value) int {
	same := func() wire.Value { return value }
	switch value := value.(type) {
	case wire.String:
		return p.intern(string(value), same)
	case wire.Number:
		b := math.Float64bits(float64(value))
		return p.intern(string([]byte{0xFF, byte(b), byte(b >> 8), byte(b >> 16), byte(b >> 24), byte(b >> 32), byte(b >> 40), byte(b >> 48), byte(b >> 56)}), same)
	}
	p.list = push(p.list, value)
	return p.numbering.add("\xFF\xFF") // which is never looked for
}

func (p *pool) intern(key string, value func() wire.Value) int {
	i, isNew := p.number(key)
	if isNew {
		p.list = push(p.list, value())
	}
	return i
}

func (p *pool) emptied() pool { return pool{p.list[:0], numbering[string]{keys: p.keys[:0]}} }
