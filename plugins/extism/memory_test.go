package extism

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/toolcrib/toolcrib/sandbox"
)

type budget struct{ used, limit uint64 }

func (b *budget) Reserve(n uint64) error {
	if n > b.limit-b.used {
		return sandbox.ErrMemory
	}
	b.used += n
	return nil
}

func (b *budget) Unreserve(n uint64) { b.used -= n }

// Whatever a plugin does, what it has not freed is intact, its output survives,
// the account matches what is held, and only what cannot fit is refused.
func TestMemoryAgainstAModel(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	account := &budget{limit: 200_000}
	c := &call{memory: Memory{account: account}}
	m, live := &c.memory, map[uint64][]byte{}
	handles, output := []uint64{0}, []byte(nil)
	for step := range 20_000 {
		handle := handles[max(len(handles)-1-random.IntN(40), 0)]
		switch random.IntN(5) {
		case 0, 1:
			data := bytes.Repeat([]byte{byte(step)}, 1+random.IntN(1<<random.IntN(15)))
			if handle, err := m.Write(data); err == nil {
				handles, live[handle] = append(handles, handle), data
			} else if m.garbage > 0 || account.limit-account.used >= uint64(len(data))+entryCost {
				t.Fatalf("step %d: refused with room to spare", step)
			} else {
				handle = handles[random.IntN(len(handles))]
				m.Free(handle)
				delete(live, handle)
			}
		case 2, 3:
			m.Free(handle)
			m.Free(handle + 1)
			delete(live, handle)
		case 4:
			if data := live[handle]; data != nil {
				if output = data; m.pin(&c.output, handle, uint64(len(data))) != nil || m.pin(&c.output, handle, uint64(len(data))+1) == nil {
					t.Fatalf("step %d: the output's bounds are wrong", step)
				}
			}
		}
		got, _ := m.Read(handle)
		if want := live[handle]; m.length(handle) != uint64(len(want)) || want != nil && !bytes.Equal(got, want) {
			t.Fatalf("step %d: block %#x has changed", step, handle)
		}
		var held, garbage uint64
		for _, b := range m.blocks {
			held, garbage = held+b.cost(), garbage+b.garbage()
		}
		if held != account.used || held != m.size || garbage != m.garbage || !bytes.Equal(c.output.bytes, output) || output != nil && !slices.Contains(m.blocks, c.output.block) {
			t.Fatalf("step %d: %d bytes are held and %d counted, or the output is lost", step, held, account.used)
		}
	}
	if _ = reset(c, nil); account.used != 0 {
		t.Errorf("%d bytes are counted after a reset", account.used)
	}
}
