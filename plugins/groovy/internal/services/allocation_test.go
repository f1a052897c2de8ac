package services

import (
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/internal/fuzzing"
	"github.com/toolcrib/toolcrib/plugins/groovy/internal/javaregex"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

// These two charges depend on what a text holds, so they meet more kinds of it here.

const slack = 128 << 10 // every request is charged for a little, and the count is coarse

func allocatedBy(work func()) int {
	before := fuzzing.Allocated()
	work()
	return int(fuzzing.Allocated() - before)
}

func TestYAMLIsChargedEnough(t *testing.T) {
	for _, start := range []string{"", "- [", "- {", "k: [[", "- [\"]\",\n"} {
		for _, unit := range []string{"- a\n", "1,", "1,\n", ":,", "[", "- ", "? ", "---\n", "a:\n", "[],", "a ", "\x01", `""`, "&a ", "a #\n", "a\n...\n"} {
			text := start + strings.Repeat(unit, 8000/len(unit)) + "]"
			if used, charged := allocatedBy(func() { _, _ = outlineYAML(text) }), yamlAllocation(text); used > charged+slack {
				t.Errorf("%.20q allocated %d bytes, and was charged %d", text, used, charged)
			}
		}
	}
}

func TestRegexesAreChargedEnough(t *testing.T) {
	const widest = 2 | 8 | 64 | 256 // any case, any line, and Unicode's classes
	for _, unit := range []string{"a", "a|", ".", "^", "$", `\Z`, `\R`, `\b`, `[\w\W]`, `[^\p{L}a]`, `\P{Lu}`} {
		for _, flags := range []javaregex.Flags{0, widest} {
			_, _ = javaregex.Compile(wire.String(unit), flags, false) // which builds its tables
			source := strings.Repeat(unit, 400)
			used := allocatedBy(func() { _, _ = javaregex.Compile(wire.String(source), flags, false) })
			if charged := javaregex.Allocation(source); used > charged+slack {
				t.Errorf("%s allocated %d bytes, and was charged %d", unit, used, charged)
			}
		}
	}
}
