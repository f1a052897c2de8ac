// Package vmem keeps guest memory outside Go's heap, in address space that is
// reserved once. Growth then copies nothing, the collector neither sees the
// memory nor paces itself by it, and freeing gives it straight back to the system.
package vmem

import "fmt"

const (
	// Granule divides every size given to a Region, and is a multiple of any system's page size.
	Granule = 64 << 10
	// hugePage is the step in which all but the start of a Region is committed.
	hugePage = 2 << 20
)

// A Region is a reservation whose front part is usable. The zero Region is empty.
type Region struct {
	space     []byte
	committed int
}

// Reserve sets aside address space, which takes no memory.
func Reserve(size int) (Region, error) {
	if size == 0 {
		return Region{}, nil
	}
	space, err := reserve(size)
	if err != nil {
		return Region{}, fmt.Errorf("reserving %d bytes of address space: %w", size, err)
	}
	return Region{space: space}, nil
}

// Cap is the size reserved.
func (r *Region) Cap() int { return len(r.space) }

// Commit returns the first size bytes, which must not exceed Cap. Those not
// committed before, or trimmed since, are zero.
func (r *Region) Commit(size int) ([]byte, error) {
	if size > r.committed {
		end := size
		if size > hugePage {
			end = min((size+hugePage-1)&^(hugePage-1), len(r.space))
		}
		if err := commit(r.space[r.committed:end]); err != nil {
			return nil, fmt.Errorf("committing %d bytes: %w", size, err)
		}
		if end > hugePage {
			preferHugePages(r.space[max(r.committed, hugePage):end])
		}
		r.committed = end
	}
	return r.space[:size:size], nil
}

// Trim gives back the memory beyond size.
func (r *Region) Trim(size int) error {
	if size >= r.committed {
		return nil
	}
	if err := decommit(r.space[size:r.committed]); err != nil {
		return err
	}
	r.committed = size
	return nil
}

// Free gives back the memory and the address space.
func (r *Region) Free() {
	if r.space != nil {
		_ = release(r.space) // It fails only for a range that is not ours.
	}
	*r = Region{}
}
