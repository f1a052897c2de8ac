package javascript

import (
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/plugins"
)

// logOf runs a script, and gives what it logged at any level but info after that level.
func logOf(t *testing.T, l plugins.Language, source string, maxLog int) string {
	var lines []string
	call := testCall(t, []byte("{}"))
	call.MaxLog = maxLog
	call.Log = func(level slog.Level, text string) {
		lines = append(lines, strings.TrimPrefix(fmt.Sprint(level, " ", text), "INFO "))
	}
	if _, err := evaluate(t, l, "script", source, call); err != nil {
		t.Fatalf("%s: %v", source, err)
	}
	return strings.Join(lines, "\n")
}

// TestConsole runs the cases in testdata/console.txt: each is a line of script, then what it logs.
func TestConsole(t *testing.T) {
	inEachBuild(t, func(t *testing.T, l plugins.Language) {
		for text := range strings.SplitSeq(strings.TrimSpace(readFile(t, "testdata/console.txt")), "\n\n") {
			source, want, _ := strings.Cut(text, "\n")
			if got := logOf(t, l, source, 64<<10); got != want {
				t.Errorf("%s\n got %s\nwant %s", source, got, want)
			}
		}
	})
}

func TestConsoleStopsWhenTheLogIsFull(t *testing.T) {
	const source = `let wide = 'x'.repeat(1e7);
		for (let i = 0; i < 40; i++) wide = { a: wide, b: wide, list: Array(1000).fill(wide) };
		console.dir(wide, { depth: null });
		console.log('%s', { toString() { throw new Error('formatted for no one') } })`
	if got := logOf(t, builds().Shipped(), source, 1000); len(got) < 900 || len(got) > 1000 {
		t.Errorf("logged %d bytes, want nearly 1000", len(got))
	}
}

func TestThrownValuesAreShown(t *testing.T) {
	_, err := evaluate(t, builds().Shipped(), "script", "throw { code: 7, at: [null] }", testCall(t, []byte("{}")))
	if thrown, ok := errors.AsType[*plugins.ScriptError](err); !ok || thrown.Message != "{ code: 7, at: [ null ] }" {
		t.Errorf("got %v", err)
	}
}

func TestUnhandledRejectionsAreLogged(t *testing.T) {
	const told, sleep = "WARN Unhandled promise rejection: ", "await new Promise(r => setTimeout(r));"
	inEachBuild(t, func(t *testing.T, l plugins.Language) {
		for source, want := range map[string]string{
			"Promise.reject('%d'); 1": told + "%d",
			"(async () => { await 0; throw 1 })().then(() => {}); " + sleep:                                        told + "1",
			"const p = Promise.reject(1); Promise.reject({ a: 2 }); p.catch(() => {}); 1":                          told + "{ a: 2 }",
			"const p = Promise.reject(1); " + sleep + "try { await p } catch {}":                                   "",
			"await Promise.allSettled(Array.from({ length: 300 }, Promise.reject, Promise)); Promise.reject(3); 1": told + "3",
			"await Promise.all([Promise.reject(1), Promise.reject(2)]).catch(() => {})":                            "",
			"for (let i = 0; i < 300; i++) Promise.reject(0); 1":                                                   strings.Repeat("\n"+told+"0", 100)[1:],
		} {
			if got := logOf(t, l, source, 64<<10); got != want {
				t.Errorf("%s\n got %s\nwant %s", source, got, want)
			}
		}
		var log string
		call := testCall(t, []byte("{}"))
		call.Log = func(_ slog.Level, text string) { log += text }
		_, err := evaluate(t, l, "script", "(async () => null.x)(); await 0; throw new Error('own')", call)
		if err == nil || !strings.Contains(log, "TypeError") || !strings.Contains(log, "script:1:") || strings.Contains(log, "own") {
			t.Errorf("got %v, and the log %q", err, log)
		}
	})
}
