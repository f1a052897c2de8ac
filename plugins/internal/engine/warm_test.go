package engine_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"testing"

	"github.com/toolcrib/toolcrib/internal/fuzzing"
	"github.com/toolcrib/toolcrib/plugins"
	"github.com/toolcrib/toolcrib/plugins/internal/engine"
	"github.com/toolcrib/toolcrib/plugins/internal/language/languagetest"
	"github.com/toolcrib/toolcrib/plugins/javascript"
	"github.com/toolcrib/toolcrib/sandbox"
)

// leaver leaves its input wherever it can, and returns it with whatever it found there.
const leaver = `
const site = (strings => strings)` + "`a`" + `, homes = [globalThis, Object.prototype, Date, Date.prototype, Math, Reflect];
const found = homes.filter(home => home.left !== undefined).length + Symbol.for('a').description + site.length;
for (const home of homes) home.left = input;
console.log(found);
return [found, new Date(input).getTime()]`

func newLanguage(t *testing.T) plugins.Language {
	box, err := sandbox.New(t.Context(), sandbox.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = box.Close(context.WithoutCancel(t.Context())) })
	return javascript.New(box)
}

func newLeaver(t *testing.T, l plugins.Language) *engine.Program {
	script, err := l.Compile("leaver", leaver)
	if err != nil {
		t.Fatal(err)
	}
	return script.(*engine.Program)
}

func quietCall(t *testing.T, input int) plugins.Call {
	call := languagetest.Call(t, fmt.Append(nil, input))
	call.Log = func(slog.Level, string) {}
	return call
}

func runFresh(t *testing.T, p *engine.Program, input int) error {
	output, err := p.Run(t.Context(), quietCall(t, input))
	if want := fmt.Sprintf(`["0a1",%d]`, input); err == nil && string(output) != want {
		return fmt.Errorf("got %s, want %s", output, want)
	}
	return err
}

// expectLoads requires each of some runs to load files and functions, or not to.
func expectLoads(t *testing.T, p *engine.Program, runs int, wantFiles, wantFunctions bool) {
	t.Helper()
	for i := range runs {
		files, functions, err := p.Loads(t.Context(), quietCall(t, i))
		if err != nil || files > 0 != wantFiles || functions > 0 != wantFunctions {
			t.Fatalf("run %d loaded %d files and %d functions: %v", i, files, functions, err)
		}
	}
}

func TestWarming(t *testing.T) {
	const patience = engine.FirstPatience
	l := newLanguage(t)

	t.Run("files come first, and then functions", func(t *testing.T) {
		p := newLeaver(t, l)
		expectLoads(t, p, patience, true, true)
		expectLoads(t, p, 2*patience, false, true)
		expectLoads(t, p, 2, false, false)
		if err := runFresh(t, p, 7); err != nil {
			t.Error(err)
		}
	})

	t.Run("one that is cancelled is tried again", func(t *testing.T) {
		p := newLeaver(t, l)
		expectLoads(t, p, patience, true, true)
		expectLoads(t, p, 2*patience-1, false, true)
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		call := quietCall(t, 0)
		call.Log = func(slog.Level, string) { cancel() }
		_, _ = p.Run(ctx, call) // it may end before it notices
		expectLoads(t, p, 4*patience, false, true)
		expectLoads(t, p, 1, false, false)
	})

	t.Run("a run with little memory starts cold", func(t *testing.T) {
		p, call := newLeaver(t, l), quietCall(t, 0)
		expectLoads(t, p, patience, true, true)
		call.MaxMemory = 6 * p.WarmSize()
		if files, _, err := p.Loads(t.Context(), call); files == 0 || err != nil {
			t.Errorf("loaded %d files: %v", files, err)
		}
	})

	t.Run("calls at once stay fresh, up to Close", func(t *testing.T) {
		const callers, calls = 8, 20
		var halfway, ended sync.WaitGroup
		shared := newLeaver(t, l)
		for caller := range callers {
			halfway.Add(1)
			ended.Go(func() {
				reached := sync.OnceFunc(halfway.Done)
				defer reached()
				var err error
				for i, own := 0, shared; err == nil; i++ {
					if i == calls {
						reached()
					}
					if i%(patience+1) == 0 { // so that some warming is always due
						own = newLeaver(t, l)
					}
					err = errors.Join(runFresh(t, shared, caller*1000+i), runFresh(t, own, i))
				}
				if !errors.Is(err, sandbox.ErrClosed) {
					t.Error(err)
				}
			})
		}
		halfway.Wait()
		if err := l.Close(t.Context()); err != nil || shared.WarmSize() == 0 {
			t.Errorf("closing gave %v, with a snapshot of %d bytes", err, shared.WarmSize())
		}
		ended.Wait()
	})
}

func TestSnapshotsAreBoundedTogether(t *testing.T) {
	l := newLanguage(t)
	var programs []*engine.Program
	warm := func() uint64 {
		p := newLeaver(t, l)
		expectLoads(t, p, engine.FirstPatience, true, true)
		programs = append(programs, p)
		return p.WarmSize()
	}
	size := warm()
	room := int(16 << 20 / size)
	upTo := func(n int) func() error {
		return func() error {
			for len(programs) < n {
				warm()
			}
			var total uint64
			for _, p := range programs {
				total += p.WarmSize()
			}
			if kept := int(total / size); kept < n {
				return fmt.Errorf("only %d are kept", kept)
			}
			return nil
		}
	}
	fuzzing.BothSides(t, 0, upTo(room), upTo(room+1), fmt.Sprintf("only %d are kept", room))
	for i, p := range programs {
		if err := runFresh(t, p, i); err != nil {
			t.Fatal(err)
		}
	}
}
