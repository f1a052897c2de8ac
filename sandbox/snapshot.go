package sandbox

import (
	"bytes"

	"github.com/toolcrib/toolcrib/sandbox/internal/wasm"
)

// A Snapshot is the whole state of an instance, from which runs of its module can start.
type Snapshot struct {
	program *program
	size    uint64
	extents []extent // in order; all between them is zero, and clearing is quicker than copying
	globals []uint64
}

type extent struct {
	offset int
	bytes  []byte
}

// Snapshot records the guest's state, between calls, for [Module.RunFrom]. Every run
// that starts from it sees what this run has done so far. It is nil if the module
// gives each run a new instance.
func (r *Run[S]) Snapshot() *Snapshot {
	if r.instance.program.snapshot == nil {
		return nil
	}
	return r.instance.takeSnapshot()
}

// Size is that of the guest's memory, in bytes. The snapshot itself takes no more.
func (s *Snapshot) Size() uint64 { return s.size }

func (in *instance) takeSnapshot() *Snapshot {
	const block = 4 << 10
	memory, zeros := in.memory.bytes, make([]byte, block)
	s := &Snapshot{program: in.program, size: uint64(len(memory))}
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
	if in.program.trimSnapshot {
		s.trim(in.program.MinMemory)
	}
	return s
}

// trim ends the snapshot with its last page that is not zero, or at the least size.
func (s *Snapshot) trim(least uint64) {
	s.size = least
	for _, e := range s.extents {
		s.size = max(s.size, uint64(e.offset+len(e.bytes)+wasm.PageSize-1)&^(wasm.PageSize-1))
	}
}

// restore writes every byte and every global.
func (in *instance) restore(s *Snapshot) {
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
