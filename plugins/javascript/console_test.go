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
