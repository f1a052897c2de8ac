package languagetest

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/toolcrib/toolcrib/plugins/internal/engine"
	"github.com/toolcrib/toolcrib/plugins/internal/language"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
	"github.com/toolcrib/toolcrib/sandbox"
)

// TestCorruption overwrites the real VM's memory whenever the source reads the clock, as
// a fault in the VM might. Such a run may end in any way, but it must end, harm
// nothing of the host's, and leave no trace for the next, which has to give want.
func TestCorruption(t *testing.T, d language.Definition, source, want string) {
	const memory, patience = 16 << 20, 2 * time.Second
	random, input, writes := rand.New(rand.NewPCG(1, 2)), make([]byte, 8), 0
	services := d.Services()
	services["now"] = func(r *engine.Run, _ wire.List) (wire.Value, error) {
		for range writes {
			for i := range input {
				input[i] = byte(random.Uint32() >> (24 + random.IntN(9)))
			}
			_, _ = r.Read(wire.Data, random.Uint32N(256<<10)&^3, uint32(len(input))) // this copies the input to any address
		}
		return wire.Number(0), nil
	}
	d.Services, d.Runtime.Eager = func() engine.Services { return services }, true
	script, err := sandboxed(t, d).Compile("tool", source)
	if err != nil {
		t.Fatal(err)
	}
	traps := 0
	for round := range 400 {
		call, started := Call(t, input), time.Now()
		copy(input, "{      }")
		if writes, call.MaxMemory, call.Log = round%2<<random.IntN(12), memory, nil; writes > 0 {
			call.Timeout = 10 * time.Millisecond
		}
		output, err := script.Run(t.Context(), call)
		if _, ok := errors.AsType[*sandbox.TrapError](err); ok {
			traps++
		}
		switch {
		case writes == 0 && (err != nil || string(output) != want):
			t.Fatalf("round %d: the next run gave %.200s, %v", round, output, err)
		case err != nil && strings.Contains(err.Error(), "panicked"), time.Since(started) > patience:
			t.Fatalf("round %d: got %v after %v", round, err, time.Since(started))
		}
	}
	if traps == 0 {
		t.Error("no run trapped, so the writes missed")
	}
}
