package groovy

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/toolcrib/toolcrib/plugins"
	"github.com/toolcrib/toolcrib/plugins/internal/language/languagetest"
)

const corpusPath = "../../testdata/corpus/groovy.jsonl"

var builds = sync.OnceValue(func() languagetest.Builds { return languagetest.NewBuilds(definition()) })

var stressAll = flag.Bool("stress", false, "run every case in every build, which takes minutes")

// isSpared holds for most cases in the slower builds: all but the one that programs get, and its native twin.
func isSpared(t *testing.T, index int) bool {
	oneIn := map[string]int{"wasm-warm": 5, "wasm-stress": 40, "native-stress": 40}[filepath.Base(t.Name())]
	return !*stressAll && oneIn > 0 && index%oneIn != oneIn/2
}

// TestCorpus lets only the cases in testdata/refused.txt be refused, and none be answered wrongly.
func TestCorpus(t *testing.T) {
	refusable := strings.Fields(languagetest.ReadFile(t, "testdata/refused.txt"))
	for i, c := range languagetest.ReadCases(t, corpusPath) {
		t.Run(c.Name, func(t *testing.T) {
			builds().Run(t, func(t *testing.T, l plugins.Language) {
				if !isSpared(t, i) {
					check(t, l, c, slices.Contains(refusable, c.Name))
				}
			})
		})
	}
}

// TestCases runs testdata/cases, which have the corpus's form and were answered by real Groovy too.
func TestCases(t *testing.T) {
	paths, _ := filepath.Glob("testdata/cases/*.jsonl") // the pattern is well formed
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".jsonl"), func(t *testing.T) {
			t.Parallel()
			builds().Run(t, func(t *testing.T, l plugins.Language) {
				for i, c := range languagetest.ReadCases(t, path) {
					if !isSpared(t, i) {
						check(t, l, c, c.Kind == "refused")
					}
				}
			})
		})
	}
}

func check(t *testing.T, l plugins.Language, c languagetest.Case, mayBeRefused bool) {
	t.Helper()
	if c.Input == nil {
		c.Input = []byte("null")
	}
	output, err := languagetest.Evaluate(t, l, c.Name, c.Source, languagetest.Call(t, c.Input))
	class := ""
	if thrown, ok := errors.AsType[*plugins.ScriptError](err); ok {
		class = strings.Replace(thrown.Class, "SyntaxError", "MultipleCompilationErrorsException", 1)
	}
	switch {
	case class == plugins.Unsupported && mayBeRefused:
		t.Log(err)
	case class == plugins.Unsupported:
		t.Errorf("%s is refused: %v", c.Name, err)
	case c.Error != "" && class != c.Error, c.Error == "" && !sameJSON(output, c.Want):
		t.Errorf("%s is wrong:\n got %s%s\nwant %s%s", c.Name, output, strings.TrimPrefix(fmt.Sprint(err), "<nil>"), c.Want, c.Error)
	}
}

// sameJSON compares tokens, so that the order of keys and the spelling of numbers count, and escapes do not.
func sameJSON(a, b []byte) bool {
	left, right := json.NewDecoder(bytes.NewReader(a)), json.NewDecoder(bytes.NewReader(b))
	left.UseNumber()
	right.UseNumber()
	for {
		x, xErr := left.Token()
		y, yErr := right.Token()
		if xErr != nil || yErr != nil || x != y {
			return xErr != nil && yErr != nil && json.Valid(a)
		}
	}
}

func benchmark(b *testing.B, c languagetest.Case) {
	script, err := builds().Shipped().Compile(c.Name, c.Source)
	if err != nil {
		b.Fatal(err)
	}
	call := languagetest.Call(b, c.Input)
	call.Log = nil
	if output, err := script.Run(b.Context(), call); err != nil || !sameJSON(output, c.Want) {
		b.Fatalf("got %.100s, %v", output, err)
	}
	for b.Loop() {
		if _, err := script.Run(b.Context(), call); err != nil {
			b.Fatal(err)
		}
	}
}

// TestDifferential compares with the lines that real Groovy gave for the same seed.
func TestDifferential(t *testing.T) {
	for _, name := range []string{"numbers", "times"} {
		t.Run(name, func(t *testing.T) { compareLines(t, "testdata/differential/"+name) })
	}
}

func compareLines(t *testing.T, path string) {
	want := strings.Split(strings.TrimSpace(strings.ReplaceAll(languagetest.ReadFile(t, path+".txt"), "\r", "")), "\n")
	call := languagetest.Call(t, fmt.Appendf(nil, `{"seed":1,"pairs":%d}`, len(want)))
	output, err := languagetest.Evaluate(t, builds().Shipped(), "differential", languagetest.ReadFile(t, path+".groovy"), call)
	var got []string
	if err != nil || json.Unmarshal(output, &got) != nil || len(got) != len(want) {
		t.Fatalf("got %.100s, %v", output, err)
	}
	for i := range want {
		if got[i] != want[i] {
			t.Errorf("line %d is wrong:\n got %s\nwant %s", i+1, got[i], want[i])
		}
	}
}
