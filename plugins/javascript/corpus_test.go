package javascript

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"testing"

	"github.com/toolcrib/toolcrib/plugins"
	"github.com/toolcrib/toolcrib/plugins/internal/language/languagetest"
)

func readCorpus(t testing.TB, name string) []languagetest.Case {
	return languagetest.ReadCases(t, "../../testdata/corpus/"+name)
}

// The scripts of the corpus were written by a model. Their answers are from Node 20, through oracle.mjs.
func TestCorpus(t *testing.T) {
	for _, c := range slices.Concat(readCorpus(t, "workloads.jsonl"), readCorpus(t, "javascript.jsonl"), readCorpus(t, "javascript-idioms.jsonl")) {
		t.Run(c.Name, func(t *testing.T) {
			inEachBuild(t, func(t *testing.T, l plugins.Language) {
				output, err := evaluate(t, l, c.Name, c.Source, testCall(t, c.Input))
				thrown, _ := errors.AsType[*plugins.ScriptError](err)
				switch {
				case c.Error != "":
					if thrown == nil || thrown.Class != c.Error {
						t.Fatalf("got %s, %v; want a %s", output, err, c.Error)
					}
				case err != nil:
					t.Fatal(err)
				case !sameJSON(output, c.Want):
					t.Fatalf("\n got %s\nwant %s", output, c.Want)
				}
			})
		})
	}
}

// sameJSON compares tokens, so that the order of keys counts and escapes do not.
func sameJSON(a, b []byte) bool {
	left, right := json.NewDecoder(bytes.NewReader(a)), json.NewDecoder(bytes.NewReader(b))
	for {
		x, xErr := left.Token()
		y, yErr := right.Token()
		if xErr != nil || yErr != nil || x != y {
			return xErr != nil && yErr != nil && json.Valid(a)
		}
	}
}
