package regex_test

import (
	"cmp"
	"encoding/json"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/plugins/internal/regex"
	"github.com/toolcrib/toolcrib/plugins/internal/regex/backtrack"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

// A searcher returns the captures of a match, or nil.
type searcher func(re *regex.Regexp, text []uint16, narrow bool, start uint32) []int32

func searchNatively(re *regex.Regexp, text []uint16, narrow bool, start uint32) []int32 {
	if narrow {
		return search(re, latin1(text), start)
	}
	return search(re, text, start)
}

// search starts with no stack and fills its scratch space with junk, so that
// every test also checks that neither matters.
func search[T backtrack.Unit](re *regex.Regexp, text []T, start uint32) []int32 {
	for size := 0; ; size += size/2 + 1 {
		captures := slices.Repeat([]int32{7}, 2*int(backtrack.Groups(re.Program)))
		switch backtrack.Search(re.Program, text, start, re.Flags&regex.Sticky != 0, captures, slices.Repeat([]uint32{1}, size)) {
		case backtrack.Matched:
			return captures
		case backtrack.NoMatch:
			return nil
		}
	}
}

// latin1 returns nil if text does not fit.
func latin1(text []uint16) []uint8 {
	narrow := make([]uint8, len(text))
	for i, unit := range text {
		if unit > 0xFF {
			return nil
		}
		narrow[i] = uint8(unit)
	}
	return narrow
}

// escaped is a JSON string that holds the body of a Go string literal.
type escaped string

func (e *escaped) UnmarshalText(text []byte) error {
	value, err := strconv.Unquote(`"` + string(text) + `"`)
	*e = escaped(value)
	return err
}

type nodeCase struct {
	Source  escaped
	Flags   string
	Invalid bool
	Runs    []struct {
		Text  escaped
		Start uint32
		Want  []int32
	}
}

// nodeCases reads what testdata/generate.mjs wrote.
func nodeCases(t testing.TB) (cases []nodeCase) {
	data, err := os.ReadFile(cmp.Or(os.Getenv("REGEX_CASES"), "testdata/node.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		var test nodeCase
		if err := json.Unmarshal([]byte(line), &test); err != nil {
			t.Fatal(err)
		}
		cases = append(cases, test)
	}
	return cases
}

func compareWithNode(t *testing.T, search searcher) {
	for _, test := range nodeCases(t) {
		re, err := regex.Compile(string(test.Source), test.Flags)
		if (err != nil) != test.Invalid {
			t.Errorf("%q %s: got error %v", test.Source, test.Flags, err)
			continue
		}
		for _, run := range test.Runs {
			text := wire.String(run.Text).Units()
			for _, narrow := range slices.Compact([]bool{false, latin1(text) != nil}) {
				if got := search(re, text, narrow, run.Start); !slices.Equal(got, run.Want) {
					t.Errorf("%q %s on %q from %d: got %v, want %v", test.Source, test.Flags, run.Text, run.Start, got, run.Want)
				}
			}
		}
	}
}

func TestAgreesWithNode(t *testing.T) { compareWithNode(t, searchNatively) }
