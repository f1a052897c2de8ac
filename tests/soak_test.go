package tests

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"
	"golang.org/x/sync/errgroup"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/internal/fuzzing"
	"github.com/toolcrib/toolcrib/spec"
)

var soakCalls = flag.Int("soak", 5000, "how many calls TestSoak makes")

const soakCallers = 256

// A chore is one kind of call. Each has a number of its own, n, which its outcome must show.
type chore struct {
	name     string
	share    int // of the calls
	language spec.Language
	source   string // or else it is a method of soakBean
	timeout  time.Duration

	want    string     // the output, or part of the message, with n in place of each N
	class   host.Class // of the failure, if it is to fail
	cancels bool       // the caller gives up at some point
}

const brief = 2 * time.Millisecond

var chores = []chore{
	{name: "add", share: 300, source: "return [input.n + 1 - 1]", want: "[N]"},
	{name: "fresh", share: 150, want: `[N,null,null]`,
		source: "const seen = [input.n, globalThis.left, [].left]; globalThis.left = Array.prototype.left = input.n; return seen"},
	{name: "library", share: 50, want: `"N"`,
		source: "await new Promise(done => setTimeout(done, 1)); return new URL(`http://a.test/?n=${BigInt(input.n)}`).searchParams.get('n')"},
	{name: "garbage", share: 5, want: "N",
		source: "let last; for (let i = 0; i < 40; i++) last = new Array(20000).fill(input.n); return last.pop()"},
	{name: "stream", share: 30, source: "emit(input.n); emit(input.n); return input.n", want: "N"},
	{name: "nested", share: 50, want: `[[N],N,"execution_failed"]`,
		source: "return Promise.all([tools.add(input), tools.Echo(input), tools.Panic(input).catch(e => e.class)])"},
	{name: "groovy", share: 150, language: spec.Groovy, source: `[n: input.n * 2.0 / 2 as int, text: "${input.n}"]`, want: `{"n":N,"text":"N"}`},
	{name: "Echo", share: 100, want: "N"},
	{name: "reloaded", share: 50, source: "return input.n", want: "N"},

	{name: "throw", share: 40, source: "throw new Error(`<${input.n}>`)", class: host.ExecutionFailed, want: "<N>"},
	{name: "groovyThrow", share: 20, language: spec.Groovy, source: `throw new IllegalStateException("<$input.n>")`, class: host.ExecutionFailed, want: "<N>"},
	{name: "Panic", share: 20, class: host.ExecutionFailed, want: "<N>"},
	{name: "recurse", share: 2, source: "const f = () => f() + 1; f()", class: host.ExecutionFailed, want: "call stack"},
	{name: "spin", share: 3, source: "for (;;);", timeout: brief, class: host.Timeout},
	{name: "groovySpin", share: 2, language: spec.Groovy, source: "while (true) {}", timeout: brief, class: host.Timeout},
	{name: "sleep", share: 10, source: "await new Promise(done => setTimeout(done, 1e6))", timeout: brief, class: host.Timeout},
	{name: "hog", share: 3, source: "for (const all = []; ; ) all.push(new ArrayBuffer(3e6))", class: host.SandboxViolation, want: "memory limit"},

	{name: "cancelSpin", share: 3, source: "for (;;);", cancels: true, class: host.Canceled},
	{name: "cancelNested", share: 5, source: "await tools.Block(input)", cancels: true, class: host.Canceled},
	{name: "Block", share: 5, cancels: true, class: host.Canceled},
	{name: "cancelRace", share: 20, source: "return input.n", cancels: true, want: "N"},
}

type soakBean struct{}

type numbered struct {
	N int `json:"n"`
}

func (soakBean) Echo(in numbered) int  { return in.N }
func (soakBean) Panic(in numbered) int { panic(fmt.Sprintf("<%d>", in.N)) }

func (soakBean) Block(ctx context.Context, _ numbered) error {
	<-ctx.Done()
	return ctx.Err()
}

func (c chore) tool() spec.Tool {
	if c.source == "" {
		return spec.Tool{Name: c.name, Bean: &spec.Bean{Name: "soak", Method: c.name}}
	}
	tool := spec.Tool{Name: c.name, Streaming: c.name == "stream"}
	tool.Script = &spec.Script{Language: cmp.Or(c.language, spec.JavaScript), Source: c.source, Timeout: cmp.Or(c.timeout, time.Minute), MemoryLimitMB: 16}
	if strings.Contains(c.source, "tools.") {
		tool.Permissions.Tools = []string{"add", "Echo", "Panic", "Block"}
	}
	return tool
}

func (c chore) do(ctx context.Context, h *host.Host, n int) error {
	if c.cancels {
		var cancel context.CancelFunc
		ctx, cancel = context.WithCancel(ctx)
		defer cancel()
		defer time.AfterFunc(rand.N(brief), cancel).Stop()
	}
	number, chunks := strconv.Itoa(n), ""
	result, err := h.Call(ctx, host.Request{Tool: c.name, Input: json.RawMessage(`{"n":` + number + `}`), OnChunk: func(chunk json.RawMessage) error {
		chunks += string(chunk)
		return nil
	}})
	switch want := strings.ReplaceAll(c.want, "N", number); {
	case c.name == "stream" && chunks != number+number:
	case err == nil && c.class == "" && string(result.Output) == want,
		err != nil && result.Err.Class == c.class && strings.Contains(result.Err.Message, want),
		err != nil && result.Err.Class == host.Canceled && c.cancels:
		return nil
	}
	return fmt.Errorf("%s with %d gave %s after the chunks %q", c.name, n, result.Text(), chunks)
}

// reload replaces a tool under its callers. Its version shows that a later call never gets an earlier one.
func reload(ctx context.Context, h *host.Host, version int) error {
	marker := chore{name: "version", source: fmt.Sprint("return ", version), want: "N"}
	used := chore{name: "reloaded", source: fmt.Sprintf("return input.n + %d - %[1]d", version)}
	return errors.Join(h.Add(ctx, used.tool(), marker.tool()), marker.do(ctx, h, version))
}

// A level is what the process holds between two rounds of calls.
type level struct{ heapKiB, residentKiB, goroutines int }

func measure() level {
	debug.FreeOSMemory()
	return level{int(fuzzing.Live() >> 10), int(residentBytes() >> 10), runtime.NumGoroutine()}
}

func TestSoak(t *testing.T) {
	const rounds, callsPerReload = 10, 100
	others := goleak.IgnoreCurrent()
	var begun, ended atomic.Int64
	h, err := host.New(t.Context(), host.Options{Beans: map[string]any{"soak": soakBean{}}, OnEvent: func(_ context.Context, e host.Event) {
		switch e.Type {
		case host.EventPlanned:
			begun.Add(1)
		case host.EventSucceeded, host.EventFailed, host.EventCanceled, host.EventTimedOut:
			ended.Add(1)
		}
	}})
	if err != nil {
		t.Fatal(err)
	}
	var deck []chore
	var tools []spec.Tool
	for _, c := range chores {
		deck, tools = append(deck, slices.Repeat([]chore{c}, c.share)...), append(tools, c.tool())
	}
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(deck), reflect.Swapper(deck))
	if err := h.Add(t.Context(), tools...); err != nil {
		t.Fatal(err)
	}

	var levels []level
	var right atomic.Int64
	var reloading sync.Mutex
	perRound := *soakCalls / rounds
	for round := range rounds {
		callers, ctx := errgroup.WithContext(t.Context())
		var taken atomic.Int64
		started := time.Now()
		for range soakCallers {
			callers.Go(func() (err error) {
				for i := int(taken.Add(1)); i <= perRound && err == nil; i = int(taken.Add(1)) {
					n := round*perRound + i
					if err = deck[n%len(deck)].do(ctx, h, n); err == nil {
						right.Add(1)
					}
					if n%callsPerReload == 0 && reloading.TryLock() {
						err = errors.Join(err, reload(ctx, h, n))
						reloading.Unlock()
					}
				}
				return err
			})
		}
		if err := callers.Wait(); err != nil {
			t.Fatal(err)
		}
		levels = append(levels, measure())
		t.Logf("%d calls right, the last in %v: %+v", right.Load(), time.Since(started).Round(time.Millisecond), levels[round])
	}

	if int(right.Load()) != rounds*perRound || begun.Load() != ended.Load() || h.Stats() != (host.Stats{}) {
		t.Errorf("%d calls were right, %d began and %d ended, and the load is %+v", right.Load(), begun.Load(), ended.Load(), h.Stats())
	}
	if *soakCalls >= 100_000 { // in fewer, the pools of instances and of snapshots are still filling
		mustLevelOff(t, levels, "KiB of heap", 2<<10, func(l level) int { return l.heapKiB })
		mustLevelOff(t, levels, "KiB resident", 32<<10, func(l level) int { return l.residentKiB })
	}
	mustLevelOff(t, levels, "goroutines", 4, func(l level) int { return l.goroutines })
	if err := h.Close(t.Context()); err != nil {
		t.Error(err)
	}
	goleak.VerifyNone(t, others)
}

// mustLevelOff compares the lowest of the last three rounds with the highest of the first half.
// Pools swell and shrink with chance, but a leak raises the floor.
func mustLevelOff(t *testing.T, levels []level, what string, slack int, of func(level) int) {
	var values []int
	for _, l := range levels {
		values = append(values, of(l))
	}
	if slices.Min(values[len(values)-3:]) > slices.Max(values[:len(values)/2])+slack {
		t.Errorf("the %s did not level off: %v", what, values)
	}
}
