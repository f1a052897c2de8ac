package tests

import (
	"encoding/json"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"testing"

	"github.com/toolcrib/toolcrib/host"
)

const small = "memoryLimitMb: 16"

func TestWorkloadsFitTheSmallestLimit(t *testing.T) {
	corpus, err := os.ReadFile("../testdata/corpus/workloads.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(corpus)) {
		var w struct {
			Name, Source string
			Input, Want  json.RawMessage
		}
		if err := json.Unmarshal([]byte(line), &w); err != nil {
			t.Fatal(err)
		}
		t.Run(w.Name, func(t *testing.T) {
			want := add(t, "return input").output(t, string(w.Want)) // spelled as scripts spell it
			add(t, w.Source, small).gives(t, string(w.Input), want)
		})
	}
}

func TestCyclicGarbageIsCollected(t *testing.T) {
	// Each pass leaves a cycle that holds over 1,000 bytes.
	add(t, `
let last;
for (let i = 0; i < 500000; i++) {
  const a = { data: new Array(125).fill(i) }, b = { a };
  last = a.b = b;
}
return last.a.b.a.data[124]`, small, "timeout: 1m").gives(t, "{}", "499999")
}

func TestBuiltInsNeedLittleBeyondTheirResult(t *testing.T) {
	const sines = "const sines = Array.from({ length: 1e5 }, (_, i) => Math.sin(i));"
	for name, source := range map[string]string{
		"fractions in JSON":    sines + "return JSON.parse(JSON.stringify(sines)).at(-1) === sines.at(-1)",
		"fractions joined":     sines + "return sines.join().endsWith(sines.at(-1))",
		"fractions as text":    sines + "return sines.sort().length === 1e5",
		"a cycle in JSON":      "const o = { text: 'x'.repeat(1e5) }; o.self = o; try { JSON.stringify(o) } catch (e) { return e instanceof TypeError }",
		"a deep cycle in JSON": "let o = { text: 'x'.repeat(1e5) }; o.self = o; for (let i = 0; i < 9; i++) o = [o]; try { JSON.stringify(o) } catch (e) { return e instanceof TypeError }",
		"an emptied array":     "const a = new Array(1e6).fill(0); a.length = 0; return 'x'.repeat(8e6).length > a.length",
		"long text as number":  "return isNaN('1.5 '.repeat(1e6)) && isNaN('a'.repeat(3e6))",
	} {
		t.Run(name, func(t *testing.T) { add(t, source, small).gives(t, "{}", "true") })
	}
}

func TestManyLargeIntegersFit(t *testing.T) {
	input := "[" + strings.Repeat("1234567890123456789,", 99_999) + "-9223372036854775809]"
	add(t, "return [input[0], input.at(-1)]", small).gives(t, input, "[1234567890123456789,-9223372036854775809]")
}

func TestMemoryHogsAreStopped(t *testing.T) {
	next := add(t, "return [1, 2].length", small)
	for name, hog := range map[string]string{
		"objects":    "for (let list; ; ) list = { list }",
		"array":      "for (const a = []; ; ) a.push(a.length)",
		"keys":       "for (let o = {}, i = 0; ; i++) o['k' + i] = i",
		"map":        "for (const m = new Map(); ; ) m.set(m.size, 0)",
		"one string": "'x'.repeat(2 ** 28).toUpperCase()",
		"doubling":   "let s = 'xy'; for (let i = 0; i < 26; i++) s += s; s.indexOf('z')",
		"json":       "let a = [1]; for (let i = 0; i < 40; i++) a = [a, a]; JSON.stringify(a)",
		"promises":   "for (let p = new Promise(() => {}); ; ) p.then(() => {})",
	} {
		t.Run(name, func(t *testing.T) {
			source := fmt.Sprintf("try { %s } catch { return 'caught' } finally { return 'finally' }", hog)
			message := add(t, source, small).fails(t, "{}", host.SandboxViolation)
			if !strings.Contains(message, "memory") {
				t.Errorf("the message does not name the limit: %s", message)
			}
			next.gives(t, "{}", "2")
		})
	}
}

func TestTheHostsWorkSharesTheLimit(t *testing.T) {
	// Each keeps input MiB, and has the host do work of several more while garbage grows the VM to its limit.
	for language, source := range map[string]string{
		"javascript": `const kept = new Uint8Array(input << 20), url = 'http://a/?' + 'é'.repeat(15000);
let n = 0;
for (let i = 0; i < 8; i++) { for (let j = 0; j < 99; j++) new Uint8Array(100000); n += new URL(url).search.length }
return kept.length && n`,
		"groovy": `def kept = 'x' * (input << 20), text = '- a\n' * 7500, n = 0
8.times { 99.times { ('y' * 100000).size() }; n += 12 * new groovy.yaml.YamlSlurper().parseText(text).size() + 1 }
kept ? n : 0`,
	} {
		t.Run(language, func(t *testing.T) {
			tool := addIn(t, language, source, small, "timeout: 1m")
			tool.gives(t, "6", "720008")
			if message := tool.fails(t, "12", host.SandboxViolation); !strings.Contains(message, "memory limit of 16 MiB") {
				t.Errorf("got %s", message)
			}
		})
	}
}

func TestEverydayWorkOfTheHostFits(t *testing.T) {
	for source, want := range map[string]string{
		`new groovy.yaml.YamlSlurper().parseText('- name: widget one\n  price: 12.5\n  tags: [a, b]\n' * 2700).size()`: "2700",
		`new String(('é' * 1000000).getBytes('UTF-8'), 'UTF-8').size()`:                                                "1000000",
		`('é' * 1000000).bytes.encodeBase64().toString().size()`:                                                       "2666668",
		`('é' * 1000000).bytes.encodeHex().toString().size()`:                                                          "4000000",
		`URLEncoder.encode('é ' * 300000, 'UTF-8').size()`:                                                             "2100000",
		`('aé' * 900000).toUpperCase().size()`:                                                                         "1800000",
	} {
		addIn(t, "groovy", source, "timeout: 1m").gives(t, "{}", want)
	}
}

func TestEachCallHasItsOwnLimit(t *testing.T) {
	const rows = "const rows = []; for (let i = 0; i < input; i++) rows.push(String(i).padEnd(1 << 16, '.')); return rows.length"
	tight, roomy := add(t, rows, small), add(t, rows, "memoryLimitMb: 256")
	roomy.gives(t, "3000", "3000") // about 190 MiB
	tight.fails(t, "1024", host.SandboxViolation)

	var beside sync.WaitGroup
	beside.Go(func() {
		if result, err := roomy.call(t.Context(), "1024"); string(result.Output) != "1024" {
			t.Errorf("a call beside one that ran out gave %s, %v", result.Output, err)
		}
	})
	tight.fails(t, "1024", host.SandboxViolation)
	beside.Wait()
	tight.gives(t, "100", "100")
}

func TestDeepRecursionCanBeCaught(t *testing.T) {
	for name, recurse := range map[string]string{
		"function":  "const f = () => f() + 1; f()",
		"getter":    "({ get x() { return this.x } }).x",
		"callback":  "const f = () => [1].map(f); f()",
		"valueOf":   "const o = { valueOf() { return o + 1 } }; o + 1",
		"toJSON":    "JSON.stringify({ toJSON() { return JSON.stringify(this) } })",
		"proxy":     "const p = new Proxy({}, { get: () => p.x }); p.x",
		"generator": "function* g() { yield* g() } [...g()]",
	} {
		t.Run(name, func(t *testing.T) {
			add(t, fmt.Sprintf("try { %s } catch (e) { return e.name }", recurse), small).gives(t, "{}", `"RangeError"`)
		})
	}
	depth := add(t, "const f = n => n > 1 ? f(n - 1) + 1 : 1; try { return f(input) } catch (e) { return e.name }", small)
	depth.gives(t, "10000", "10000")
	depth.gives(t, "10001", `"RangeError"`)
}

func TestResourcesLevelOff(t *testing.T) {
	succeed := add(t, "return new Array(input).fill(0).length")
	throw := add(t, "setTimeout(() => {}, 1000); throw new Error('no')")
	late := add(t, "for (;;) {}", "timeout: 1ms")
	mix := func(calls int) (goroutines int, resident uint64) {
		for i := range calls {
			switch {
			case i%50 == 0:
				late.fails(t, "{}", host.Timeout)
			case i%3 == 0:
				throw.fails(t, "{}", host.ExecutionFailed)
			default:
				succeed.gives(t, "20000", "20000")
			}
		}
		debug.FreeOSMemory()
		return runtime.NumGoroutine(), residentBytes()
	}
	goroutinesBefore, before := mix(1000)
	goroutines, after := mix(9000)
	if goroutines > goroutinesBefore+2 || after > before+8<<20 {
		t.Errorf("goroutines went from %d to %d, and memory from %d to %d", goroutinesBefore, goroutines, before, after)
	}
}

// residentBytes counts the sandbox's memory too where the system tells it, and
// otherwise only Go's.
func residentBytes() uint64 {
	var size, resident uint64
	statm, _ := os.ReadFile("/proc/self/statm")
	if _, err := fmt.Sscan(string(statm), &size, &resident); err == nil {
		return resident * uint64(os.Getpagesize())
	}
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.HeapInuse
}
