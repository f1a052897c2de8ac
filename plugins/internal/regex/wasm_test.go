package regex_test

import (
	"context"
	"encoding/binary"
	"errors"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/toolcrib/toolcrib/plugins/internal/gowasm"
	"github.com/toolcrib/toolcrib/plugins/internal/regex"
	"github.com/toolcrib/toolcrib/plugins/internal/regex/backtrack"
	"github.com/toolcrib/toolcrib/plugins/internal/regex/testdata/guest"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
	"github.com/toolcrib/toolcrib/sandbox"
)

var guestModule = sync.OnceValues(func() (*sandbox.Module[struct{}], error) {
	code, err := gowasm.Generate("testdata/guest", gowasm.Options{})
	if err != nil {
		return nil, err
	}
	box, err := sandbox.New(context.Background(), sandbox.Options{})
	if err != nil {
		return nil, err
	}
	return sandbox.Compile(context.Background(), box, sandbox.Guest[struct{}]{Binary: code})
})

// A matcher is the WebAssembly build, metered by the sandbox as it is in the VM.
type matcher struct {
	*sandbox.Run[struct{}]
	t testing.TB
}

func withMatcher(t testing.TB, timeout time.Duration, use func(matcher)) {
	module, err := guestModule()
	if err == nil {
		err = module.Run(t.Context(), sandbox.Limits{Timeout: timeout}, struct{}{}, func(run *sandbox.Run[struct{}]) error {
			use(matcher{run, t})
			return nil
		})
	}
	if err != nil {
		t.Fatal(err)
	}
}

// copy moves data with binary.Encode or binary.Decode.
func (m matcher) copy(move func([]byte, binary.ByteOrder, any) (int, error), address uint32, data any) {
	memory, err := m.Memory(address, 1<<20)
	if err == nil {
		_, err = move(memory, binary.LittleEndian, data)
	}
	if err != nil {
		m.t.Fatal(err)
	}
}

func (m matcher) load(re *regex.Regexp, text []uint16, narrow bool) {
	m.copy(binary.Encode, guest.Program, re.Program)
	if narrow {
		m.copy(binary.Encode, guest.Text, latin1(text))
	} else {
		m.copy(binary.Encode, guest.Text, text)
	}
}

func bit(set bool) uint64 {
	if set {
		return 1
	}
	return 0
}

var errStackFull = errors.New("the matcher's stack is full")

func (m matcher) try(re *regex.Regexp, text []uint16, narrow bool, start uint32) ([]int32, error) {
	m.load(re, text, narrow)
	outcome, err := m.Call("search", bit(narrow), uint64(len(text)), uint64(start), bit(re.Flags&regex.Sticky != 0))
	if err != nil || backtrack.Outcome(outcome[0]) == backtrack.NoMatch {
		return nil, err
	}
	if backtrack.Outcome(outcome[0]) == backtrack.StackFull {
		return nil, errStackFull
	}
	captures := make([]int32, 2*re.Groups)
	m.copy(binary.Decode, guest.Captures, captures)
	return captures, nil
}

func (m matcher) search(re *regex.Regexp, text []uint16, narrow bool, start uint32) []int32 {
	captures, err := m.try(re, text, narrow, start)
	if err != nil {
		m.t.Fatal(err)
	}
	return captures
}

func TestWebAssemblyAgreesWithNode(t *testing.T) {
	withMatcher(t, time.Hour, func(m matcher) { compareWithNode(t, m.search) })
}

func TestEndlessBacktrackingTimesOut(t *testing.T) {
	re, text := mustCompile(t, `(a+)+b`, ""), wire.String(strings.Repeat("a", 100)).Units()
	withMatcher(t, 500*time.Millisecond, func(m matcher) {
		m.load(re, text, true)
		if _, err := m.Call("count", 1, uint64(len(text))); !errors.Is(err, sandbox.ErrTimeout) {
			t.Errorf("got %v, want a timeout", err)
		}
	})
}

func BenchmarkSearch(b *testing.B) {
	const (
		line  = "2026-03-05T10:32:00Z [info] POST /api/cloud/812 200 240ms"
		prose = `Write to "ann.lee@example.com" about the <b>naïve</b> cache timeout, on 2026-03-05. `
	)
	for _, test := range []struct {
		name, source, flags, text string
		matches                   uint64 // in each copy of the text
	}{
		{"split", `[\s.]+`, "", prose, 12},
		{"log", `^(\S+) \[(\w+)\] (GET|POST) (\/\S*) (\d{3}) (\d+)ms$`, "m", line + "\n", 1},
		{"literal", `timeout`, "", prose, 1},
		{"words", `\b(?:cache|queue|timeout)\b`, "i", prose, 2},
		{"email", `[\w.+-]+@[\w-]+(?:\.[\w-]+)+`, "", prose, 1},
		{"quoted", `"(?:[^"\\]|\\.)*"`, "", prose, 1},
		{"lazy", `<b>(.*?)</b>`, "", prose, 1},
		{"letters", `\p{L}+`, "u", prose, 14},
	} {
		const copies = 500
		re, text := mustCompile(b, test.source, test.flags), wire.String(strings.Repeat(test.text, copies)).Units()
		for _, width := range []string{"latin1", "utf16"} {
			b.Run(test.name+"/"+width, func(b *testing.B) {
				withMatcher(b, time.Hour, func(m matcher) {
					m.load(re, text, width == "latin1")
					b.SetBytes(int64(len(text)))
					for b.Loop() {
						if got, err := m.Call("count", bit(width == "latin1"), uint64(len(text))); err != nil || got[0] != copies*test.matches {
							b.Fatal(got, err)
						}
					}
					b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(copies*test.matches), "ns/match")
				})
			})
		}
	}
}
