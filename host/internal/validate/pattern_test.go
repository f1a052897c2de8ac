package validate

import (
	"math/rand/v2"
	"regexp/syntax"
	"strings"
	"testing"
)

func TestLookaheadPattern(t *testing.T) {
	check(t, `{"properties":{"name":{"pattern":"^(?!tmp_)\\w+$"}}}`, loose,
		`{"name":"a"}`, "", `{"name":"tmp_a"}`, `name must match the pattern /^(?!tmp_)\w+$/`)
}

func TestPatternsMeanWhatTheyDoInJavaScript(t *testing.T) {
	for _, c := range []struct{ pattern, matches, fails string }{
		{`^a$`, "a", "a\n"},
		{`^.$`, "😀", "\r"},
		{`^\s\S$`, "\u00a0x", "\ufeff\u2028"},
		{`^[^\S\n]$`, "\u3000", "\n"},
		{`^\d\w$`, "1_", "١é"},
		{`^\u00e9\u{1F600}\ud83d\ude00\x41\cJ\0$`, "é😀😀A\n\x00", "é"},
		{`^[\b][^][[]\]$`, "\b\n[]", "b\n[]"},
		{`a[]|b`, "b", "a"},
		{`^[\w-.]+[a-c-e][+-\d]$`, "a-.--", "ad,"},
		{`^[[:alpha:]]$`, "a]", "b"},
		{`^\p{Script=Greek}\p{Lu}\P{L}$`, "αÉ1", "aÉ1"},
		{`^(?<year>\d{4})a{,2}\-\/}$`, "2024a{,2}-/}", "2024aa-/}"},
		{`^(?i:ab)c$`, "Abc", "abC"},
		{`^\w{2,2000}$`, strings.Repeat("a", 2000), strings.Repeat("a", 2001)},
		{`^(?:(a|b){40}c){40}$`, strings.Repeat(strings.Repeat("ab", 20)+"c", 40), "abc"},
		{`^(?=.*\d)(?=.*[A-Z]).{8,}$`, "passW0rd", "password1"},
		{`(?<=\$)\d+(?<!0)\b`, "é $15", "$10 15"},
		{`^(?:(?!ab).)*$`, strings.Repeat("a", 5000), "aab"},
	} {
		p, err := compilePattern(c.pattern)
		if m := newMeter(0); err != nil || !p.match([]byte(c.matches), &m) || p.match([]byte(c.fails), &m) {
			t.Errorf("%s is wrong, or gave %v", c.pattern, err)
		}
	}
	for _, source := range []string{`(a)\1`, `(?<a>.)\k<a>`, `\A`, `a**`, `a{2,1}`, `{1}`, `[a`, `[z-a]`, `a)`, `\`, `(?s).`, `\p{Nope}`} {
		if _, err := compilePattern(source); err == nil {
			t.Errorf("%s compiled", source)
		}
	}
}

func TestBacktrackerAgreesWithRE2(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	pieces := strings.Fields(`a b é . [ab] [^a] \b \B ^ $ | ( ( ) ) (?i:A) * + ? *? {2} {0,2} {1,} ab`)
	compared := 0
	for range 6000 {
		var source string
		for range 1 + random.IntN(7) {
			source += pick(random, pieces...)
		}
		p, err := compilePattern(source)
		if err != nil {
			continue
		}
		text, marks, _ := translate(source, true)
		tree, err := syntax.Parse(text, syntax.Perl)
		if err != nil {
			t.Fatalf("%s: %v", source, err)
		}
		for range 10 {
			var subject []byte
			for range random.IntN(6) {
				subject = append(subject, pick(random, "a", "a", "b", "é", " ")...)
			}
			m := newMeter(0)
			if compared++; p.match(subject, &m) != (&pattern{tree: tree, marks: marks}).match(subject, &m) {
				t.Fatalf("%s on %q", source, subject)
			}
		}
	}
	if compared < 10_000 {
		t.Errorf("only %d comparisons", compared)
	}
}
