package tests

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/spec"
)

func groovy(t testing.TB, source string, settings ...string) tool {
	t.Helper()
	return addIn(t, "groovy", source, settings...)
}

const uncatchable = "try { %s } catch (Throwable t) { return 'caught' } finally { return 'finally' }"

func TestGroovyEndlessWorkTimesOut(t *testing.T) {
	next := groovy(t, "1 + 1")
	for name, work := range map[string]string{
		"loop":      "while (true) {}",
		"recursion": "def f; f = { n -> n ? f(n - 1) + f(n - 1) : 1 }; f(60)",
		"regex":     "('a' * 60 + 'b') ==~ /(a+)+\\1/",
		"library":   "(1..Integer.MAX_VALUE).sum()",
		"json":      "def a = []; 16.times { a = [a, a] }; while (true) new groovy.json.JsonSlurper().parseText(groovy.json.JsonOutput.toJson(a))",
		"collector": "def keep = (1..100000).collect { [:] }; while (true) new int[10000]",
		"service":   "def n = 3G ** 60000; while (true) (n * n).intdiv(n).toString()",
		"decimals":  "def n = 7.1 ** 9000; while (true) n / 3.7",
		"dates":     "java.time.LocalDate.of(1, 1, 1).upto(java.time.LocalDate.of(9999, 1, 1)) { it.format('EEEE') }",
	} {
		t.Run(name, func(t *testing.T) {
			tool := groovy(t, fmt.Sprintf(uncatchable, work), "timeout: 30ms", "memoryLimitMb: 256")
			next.gives(t, "{}", "2")
			start := time.Now()
			tool.fails(t, "{}", host.Timeout)
			if took := time.Since(start); took > patience {
				t.Errorf("took %v", took)
			}
			next.gives(t, "{}", "2")
		})
	}
}

func TestGroovyMemoryHogsAreStopped(t *testing.T) {
	next := groovy(t, "[1, 2].size()", small)
	for name, hog := range map[string]string{
		"maps":       "def list; while (true) list = [next: list]",
		"list":       "def a = []; while (true) a << a.size()",
		"keys":       "def m = [:]; for (int i = 0; ; i++) m['k' + i] = i",
		"set":        "def s = new HashSet(); while (true) s << s.size()",
		"array":      "new long[1 << 28]",
		"far index":  "[][1 << 28] = 1",
		"one string": "('x' * (1 << 28)).toUpperCase()",
		"builder":    "def b = new StringBuilder('xy'); 26.times { b.append(b.toString()) }; b.indexOf('z')",
		"json":       "def a = [1]; 40.times { a = [a, a] }; groovy.json.JsonOutput.toJson(a)",
	} {
		t.Run(name, func(t *testing.T) {
			failure := groovy(t, fmt.Sprintf(uncatchable, hog), small).fails(t, "{}", host.SandboxViolation)
			if !strings.Contains(failure, "memory") {
				t.Errorf("the message does not name the limit: %s", failure)
			}
			next.gives(t, "{}", "2")
		})
	}
}

func TestGroovyGarbageIsCollected(t *testing.T) {
	groovy(t, `
def keep = (1..8192).collect { 'x' * 1000 + it }, last
for (int i = 0; i < 50000; i++) {
  def a = [data: keep.take(125)], b = [a: a]
  last = a.b = b
}
last.a.b.a.data.size()`, small, "timeout: 1m").gives(t, "{}", "125")
}

func TestGroovyDeepRecursionCanBeCaught(t *testing.T) {
	for name, c := range map[string]struct{ declare, recurse string }{
		"method":   {"def f() { f() + 1 }", "f()"},
		"closure":  {"def f; f = { [1].collect(f) }", "f(1)"},
		"getter":   {"class A { def getX() { this.x } }", "new A().x"},
		"toString": {"class A { String toString() { \"$this\" } }", "new A().toString()"},
		"hashCode": {"def a = []; a << [a]", "a.hashCode()"},
	} {
		t.Run(name, func(t *testing.T) {
			groovy(t, fmt.Sprintf("%s\ntry { %s } catch (StackOverflowError e) { 'deep' }", c.declare, c.recurse), small).gives(t, "{}", `"deep"`)
		})
	}
}

func TestNothingOfOneGroovyCallReachesTheNext(t *testing.T) {
	tool := groovy(t, `
class Counter { static int calls }
def seen = [++Counter.calls, binding.hasVariable('secret')]
secret = input.secret
seen`)
	for range 3 {
		tool.gives(t, `{"secret":"hunter2"}`, "[1,false]")
	}
}

func TestGroovyRandomDiffersBetweenCalls(t *testing.T) {
	for _, source := range []string{"Math.random()", "new Random().nextLong()", "UUID.randomUUID()"} {
		random, seen := groovy(t, source), map[string]bool{}
		for range 100 {
			seen[random.output(t, "{}")] = true
		}
		if len(seen) != 100 {
			t.Errorf("100 calls of %s gave %d values", source, len(seen))
		}
	}
}

func TestGroovyClockIsTheHosts(t *testing.T) {
	for _, source := range []string{
		"System.currentTimeMillis()", "new Date().time", "java.time.Instant.now().toEpochMilli()", "java.time.ZonedDateTime.now().toInstant().toEpochMilli()",
	} {
		clock := groovy(t, source)
		before := time.Now().UnixMilli()
		now, err := strconv.ParseInt(clock.output(t, "{}"), 10, 64)
		if after := time.Now().UnixMilli(); err != nil || now < before || now > after {
			t.Errorf("%s gave %d between %d and %d (%v)", source, now, before, after, err)
		}
	}
}

func TestGroovyHasNoAmbientAuthority(t *testing.T) {
	for _, source := range []string{"new File('a').text", "'ls'.execute()", "Thread.start {}", "String.metaClass.x = 1", "evaluate('1')", "Runtime.runtime", "System.exit(0)", "System.getenv('HOME')"} {
		tools, err := spec.Parse("bad.yaml", []byte(manifest("groovy", "bad", "1\n"+source)))
		if err != nil {
			t.Fatal(err)
		}
		if err = shared().Add(t.Context(), tools...); err == nil || !strings.Contains(err.Error(), "not supported") || !strings.Contains(err.Error(), "bad:2:") {
			t.Errorf("loading %s gave %v", source, err)
		}
	}
	for _, source := range []string{"def s = System; s.getenv('HOME')", "System.getProperty('user.home')"} {
		failure := groovy(t, "\n"+fmt.Sprintf(uncatchable, source)).fails(t, "{}", host.ExecutionFailed)
		if !strings.Contains(failure, "not supported") || !strings.Contains(failure, ":2:") {
			t.Errorf("%s gave %s", source, failure)
		}
	}
}

func TestGroovyValuesCrossUnharmed(t *testing.T) {
	const values = `[9007199254740993,-1234567890123456789,19.90,"a\u0000b你😀"]`
	groovy(t, "input").gives(t, values, values)
}

func TestGroovyErrorsNameTheirPlace(t *testing.T) {
	failure := groovy(t, "def helper(n) {\n\n  throw new IllegalStateException('too far')\n}\n[1].collect { helper(it) }").fails(t, "{}", host.ExecutionFailed)
	if m := failure; !strings.Contains(m, "IllegalStateException: too far") || !strings.Contains(m, ":3:9") || strings.Contains(m, ".js") {
		t.Errorf("got %q", m)
	}
}

func TestGroovyClosuresSortAndCompare(t *testing.T) {
	groovy(t, "[[3, 1, 2].sort { a, b -> b <=> a }, ['a', 'A', 'b'].unique { it.toLowerCase() }]").gives(t, "{}", `[[3,2,1],["a","b"]]`)
}
