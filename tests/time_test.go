package tests

import (
	"context"
	"fmt"
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/toolcrib/toolcrib/host"
)

// patience is what a busy machine may add. BenchmarkLateness has the real figures.
const patience = 2 * time.Second

func TestEndlessWorkTimesOut(t *testing.T) {
	next := add(t, "return 1 + 1")
	next.gives(t, "{}", "2") // so that no case waits for the VM to compile
	for _, work := range endlessWork {
		t.Run(work.name, func(t *testing.T) {
			source := fmt.Sprintf("try { %s } catch { return 'caught' } finally { return 'finally' }", work.source)
			tool := add(t, source, "timeout: 30ms", "memoryLimitMb: 256")
			start := time.Now()
			tool.fails(t, "{}", host.Timeout)
			if took := time.Since(start); took > patience {
				t.Errorf("took %v", took)
			}
			next.gives(t, "{}", "2")
		})
	}
}

var endlessWork = []struct{ name, source string }{
	{"loop", "for (;;) {}"},
	{"recursion", "const f = n => n ? f(n - 1) + f(n - 1) : 1; f(60)"},
	{"regex", "/^(a+)+$/.test('a'.repeat(60) + 'b')"},
	{"built-in", "Array.prototype.lastIndexOf.call({ length: 2 ** 53 }, 1)"},
	{"native", "const a = new Array(2e5).fill('x'.repeat(1e5)); a.includes('x'.repeat(1e5 - 1) + 'y'); for (;;) a.indexOf('x'.repeat(1e5 - 1) + 'y')"},
	{"json", "let a = []; for (let i = 0; i < 16; i++) a = [a, a]; for (;;) JSON.parse(JSON.stringify(a))"},
	{"collector", "const keep = Array.from({ length: 1e5 }, () => ({})); for (;;) new Array(1e4).fill(0)"},
	{"service", "for (let n = 3n ** 60000n; ; ) `${n * n / n}`"},
	{"normalize", `for (const s = '\uFDFA'.repeat(1e6); ; ) s.normalize('NFKD')`},
	{"url", "for (const text = `http://${'@'.repeat(4000)}a`; ; ) new URL(text)"},
	{"division", "for (const n = 2n ** 1048575n - 1n, d = 3n ** 330000n; ; ) n / d"},
	{"jobs", "for (;;) await 0"},
	{"timer", "await new Promise(done => setTimeout(done, 60000))"},
}

// BenchmarkLateness reports how long after its deadline each kind of work ends.
func BenchmarkLateness(b *testing.B) {
	const timeout = 20 * time.Millisecond
	for _, work := range endlessWork {
		b.Run(work.name, func(b *testing.B) {
			tool := add(b, work.source, "timeout: "+timeout.String(), "memoryLimitMb: 256")
			tool.fails(b, "{}", host.Timeout)
			var worst time.Duration
			for b.Loop() {
				start := time.Now()
				tool.fails(b, "{}", host.Timeout)
				worst = max(worst, time.Since(start)-timeout)
			}
			b.ReportMetric(worst.Seconds()*1000, "worst-ms-late")
		})
	}
}

// Each of these would take minutes if a step cost as much as all the data.
func TestRepeatedStepsTakeLinearTime(t *testing.T) {
	for name, source := range map[string]string{
		"a key comes and goes":  "const o = {}; for (let i = 0; i < 2e5; i++) o[i] = 1; for (let i = 0; i < 5e5; i++) { o.x = 1; delete o.x }",
		"a sparse array is cut": "const a = []; for (let i = 1; i < 1e5; i++) a[i * 2000] = i; for (let i = 0; i < 2e5; i++) a.pop()",
		"a text is eaten":       `for (let s = 'ab '.repeat(1e6); s; ) s = s.replace(/^\w+ /, '')`,
	} {
		t.Run(name, func(t *testing.T) { add(t, source+"; return 1", "timeout: 20s").gives(t, "{}", "1") })
	}
}

func TestPromiseThatCannotSettleFails(t *testing.T) {
	add(t, "await new Promise(() => {})").fails(t, "{}", host.ExecutionFailed)
}

// spin keeps n scripts busy until the test ends.
func spin(t testing.TB, n int) {
	tool := add(t, "for (;;) {}", "timeout: 1h", "memoryLimitMb: 16")
	ctx, cancel := context.WithCancel(context.Background())
	var calls sync.WaitGroup
	for range n {
		calls.Go(func() {
			if result, _ := tool.call(ctx, "{}"); result.Err == nil || result.Err.Class != host.Canceled {
				t.Errorf("a spinning script ended with %v", result.Err)
			}
		})
	}
	t.Cleanup(func() {
		cancel()
		calls.Wait()
	})
	for shared().Stats().Running < n {
		time.Sleep(time.Millisecond)
	}
}

func TestHostStaysLiveWhileScriptsSpin(t *testing.T) {
	for _, cores := range []int{1, 2} {
		t.Run(fmt.Sprint(cores, " cores"), func(t *testing.T) {
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
			short := add(t, "return 'through'")
			spin(t, 64)
			for name, action := range map[string]func(){
				"runtime.GC":    runtime.GC,
				"a 10 ms sleep": func() { time.Sleep(10 * time.Millisecond) },
				"a short call":  func() { short.gives(t, "{}", `"through"`) },
			} {
				start := time.Now()
				if action(); time.Since(start) > patience {
					t.Errorf("%s took %v", name, time.Since(start))
				}
			}
		})
	}
}

func BenchmarkGCWith64Spinning(b *testing.B) {
	spin(b, 64)
	for b.Loop() {
		runtime.GC()
	}
}
