package regex_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/toolcrib/toolcrib/internal/fuzzing"
	"github.com/toolcrib/toolcrib/plugins/internal/regex"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
	"github.com/toolcrib/toolcrib/sandbox"
)

// FuzzRegex searches in the sandbox first, since nothing stops a native search.
// Both builds must then agree, on both widths of text.
func FuzzRegex(f *testing.F) {
	for _, test := range matches {
		f.Add(test[0], test[1], test[2])
	}
	for _, test := range fuzzing.Seeds(nodeCases(f)) {
		if len(test.Runs) > 0 {
			f.Add(string(test.Source), test.Flags, string(test.Runs[0].Text))
		}
	}
	withMatcher(f, time.Hour, func(matcher) {}) // so that no case waits for the module
	f.Fuzz(func(t *testing.T, source, flags, subject string) {
		fuzzing.Watch(t, 64<<20+fuzzing.Linear(len(source)))
		re, err := regex.Compile(source, flags)
		if err != nil {
			return
		}
		text := wire.String(subject[:min(len(subject), 1000)]).Units()
		var want []int32
		withMatcher(t, 10*time.Millisecond, func(m matcher) { want, err = m.try(re, text, false, 0) })
		if errors.Is(err, sandbox.ErrTimeout) || errors.Is(err, errStackFull) {
			return
		} else if err != nil {
			t.Fatal(err)
		}
		for span := range slices.Chunk(want, 2) {
			if span[0] > span[1] || int(span[1]) > len(text) || span[0] < 0 && span[1] >= 0 {
				t.Errorf("a group spans %v", span)
			}
		}
		for _, narrow := range slices.Compact([]bool{false, latin1(text) != nil}) {
			if got := searchNatively(re, text, narrow, 0); !slices.Equal(got, want) {
				t.Errorf("natively, with narrow = %v, the groups are %v, and in the sandbox %v", narrow, got, want)
			}
		}
	})
}
