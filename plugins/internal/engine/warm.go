package engine

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
	"github.com/toolcrib/toolcrib/sandbox"
)

// A short run spends much of its time loading code. So a program that is run often
// gets a snapshot of its own, with the code that its runs have asked for. That is
// made from the runtime's snapshot and the numbers of the functions alone. The
// script does not run for it, and no call's data can be in it.

const (
	firstPatience    = 4 // runs that load code before the first warming; it doubles for each
	maxWarmFunctions = 2048
	maxWarmCode      = 256 << 10 // bytes, since every run copies them all
	maxWarmTotal     = 16 << 20  // bytes in the snapshots of one language
	maxWarmShare     = 8         // a snapshot may take this part of a run's memory
)

// needs are what a program's runs have loaded.
type needs struct {
	files     []uint32              // the lazy units
	functions []bytecode.FunctionID // in order
}

// A warmth is one program's snapshot, and what the next should hold.
type warmth struct {
	snapshot atomic.Pointer[sandbox.Snapshot]

	mu        sync.Mutex
	needs     needs
	codeSize  int
	isStale   bool // the snapshot lacks some of needs
	isWarming bool // one at a time, so that an older snapshot cannot replace a newer
	coldRuns  int  // since the last warming
	warmings  int
}

func (w *warmth) snapshotWithin(memory uint64) *sandbox.Snapshot {
	if s := w.snapshot.Load(); s != nil && s.Size() <= memory/maxWarmShare {
		return s
	}
	return nil
}

// learn notes what a run loaded. When a new snapshot is due, it returns what that
// should hold, and endWarming must follow.
func (w *warmth) learn(r *Run) *needs {
	if len(r.loaded) == 0 {
		return nil
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	// What a lazy file calls as it runs will not be needed once it has run ahead.
	if !w.learnFiles(r) {
		w.learnFunctions(r)
	}
	if w.isWarming || !w.isStale && w.snapshot.Load() != nil {
		return nil
	}
	if w.coldRuns++; w.coldRuns>>w.warmings < firstPatience && !r.runtime.Eager {
		return nil
	}
	w.isStale, w.isWarming, w.coldRuns = false, true, 0
	w.warmings++
	return &needs{slices.Clone(w.needs.files), slices.Clone(w.needs.functions)}
}

// endWarming lets a warming that failed, as when its call was cancelled, be tried again.
func (w *warmth) endWarming(failure error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.isStale, w.isWarming = w.isStale || failure != nil, false
}

func (w *warmth) learnFiles(r *Run) (found bool) {
	for _, id := range r.loaded {
		unit := id.Unit()
		if id.Index() != 0 || unit == bytecode.ScriptUnit || int(unit) > len(r.runtime.Library) || r.runtime.PerCall[unit] {
			continue
		}
		if found = true; !slices.Contains(w.needs.files, unit) {
			w.needs.files, w.isStale = append(w.needs.files, unit), true
		}
	}
	return found
}

func (w *warmth) learnFunctions(r *Run) {
	for _, id := range r.loaded {
		at, known := slices.BinarySearch(w.needs.functions, id)
		if known || len(w.needs.functions) == maxWarmFunctions {
			continue
		}
		if image, err := r.image(id); err == nil && w.codeSize+len(image) <= maxWarmCode {
			w.needs.functions, w.isStale = slices.Insert(w.needs.functions, at, id), true
			w.codeSize += len(image)
		}
	}
}

func (r *Run) serveNeededFiles(wire.List) (wire.Value, error) {
	if r.warming == nil {
		return wire.List{}, nil
	}
	return numbers(r.warming.files), nil
}

func (r *Run) serveNeededFunctions(wire.List) (wire.Value, error) {
	if r.warming == nil {
		return wire.List{}, nil
	}
	return numbers(r.warming.functions), nil
}

func numbers[T ~uint32](values []T) wire.List {
	list := make(wire.List, len(values))
	for i, v := range values {
		list[i] = wire.Number(v)
	}
	return list
}

// A warmSet bounds the memory that programs' snapshots take together.
type warmSet struct {
	mu    sync.Mutex
	sizes map[*warmth]uint64
	total uint64
}

// keep gives w a snapshot, and takes others' away at random to make room.
func (s *warmSet) keep(w *warmth, snapshot *sandbox.Snapshot) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.sizes == nil {
		s.sizes = map[*warmth]uint64{}
	}
	s.total += snapshot.Size() - s.sizes[w]
	s.sizes[w] = snapshot.Size()
	w.snapshot.Store(snapshot)
	for other, size := range s.sizes {
		if s.total <= maxWarmTotal {
			break
		}
		other.snapshot.Store(nil)
		delete(s.sizes, other)
		s.total -= size
	}
}
