package sandbox

import (
	"bytes"

	"github.com/toolcrib/toolcrib/sandbox/internal/wasm"
)

// A snapshot is the whole state of an instance.
type snapshot struct {
	size    uint64
	extents []extent // in order; all between them is zero, and clearing is quicker than copying
	globals []uint64
}

type extent struct {
	offset int
	bytes  []byte
}

func (in *instance) takeSnapshot() *snapshot {
	const block = 4 << 10
	memory, zeros := in.memory.bytes, make([]byte, block)
	s := &snapshot{size: uint64(len(memory))}
	for start := 0; start < len(memory); start += block {
		end := start
		for end < len(memory) && !bytes.Equal(memory[end:end+block], zeros) {
			end += block
		}
		if end > start {
			s.extents = append(s.extents, extent{start, bytes.Clone(memory[start:end])})
			start = end
		}
	}
	for _, global := range in.globals {
		s.globals = append(s.globals, global.Get())
	}
	return s
}

// trim ends the snapshot with its last page that is not zero, or at the least size.
func (s *snapshot) trim(least uint64) {
	s.size = least
	for _, e := range s.extents {
		s.size = max(s.size, uint64(e.offset+len(e.bytes)+wasm.PageSize-1)&^(wasm.PageSize-1))
	}
}

// restore writes every byte and every global.
func (in *instance) restore(s *snapshot) {
	memory, done := in.memory.bytes, 0
	for _, e := range s.extents {
		clear(memory[done:e.offset])
		done = e.offset + copy(memory[e.offset:], e.bytes)
	}
	clear(memory[done:])
	for i, value := range s.globals {
		in.globals[i].Set(value)
	}
}
