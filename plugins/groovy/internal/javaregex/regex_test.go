package javaregex_test

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/plugins/groovy/internal/javaregex"
	"github.com/toolcrib/toolcrib/plugins/internal/regex/backtrack"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

// What patterns match is tested in Groovy, against Java's own answers.

func TestAnySourceCompilesOrFailsCleanly(t *testing.T) {
	pieces := strings.Fields(`( ) [ ] { } (? (?< (?<= (?! (?> (?x) (?iu) \ \p \p{ \x \u \0 \Q \E \k< \1 \b \R \c && - ^ $ . * + ? | , # > : a 1 D83D 😀`)
	random := rand.New(rand.NewPCG(1, 2))
	compiled := 0
	for range 20_000 {
		var source strings.Builder
		for range random.IntN(8) {
			source.WriteString(pieces[random.IntN(len(pieces))])
		}
		re, err := javaregex.Compile(wire.String(source.String()), javaregex.Flags(random.IntN(16)), random.IntN(2) == 0)
		if err != nil {
			continue
		}
		compiled++
		text, captures := wire.String("a1 😀\r\n").Units(), make([]int32, 2*re.Groups)
		if backtrack.Search(re.Program, text, 0, false, captures, make([]uint32, 1024)) == backtrack.Matched && int(captures[1]) > len(text) {
			t.Errorf("%q matches past the end: %v", source.String(), captures)
		}
	}
	if compiled < 2000 {
		t.Errorf("only %d patterns compiled", compiled)
	}
}

func TestCostlyPatternsAreRefused(t *testing.T) {
	for _, source := range []string{
		strings.Repeat("(", 5000), strings.Repeat("[", 5000), strings.Repeat("a", 1<<17), strings.Repeat(`\b`, 20_000),
		strings.Repeat(`\p{L}`, 10_000), "(?iu)" + strings.Repeat("[\x00-\uffff]", 5000),
	} {
		_, err := javaregex.Compile(wire.String(source), 0, false)
		if _, ok := errors.AsType[javaregex.Unsupported](err); !ok {
			t.Errorf("%.20q: got %v, want a refusal", source, err)
		}
	}
}
