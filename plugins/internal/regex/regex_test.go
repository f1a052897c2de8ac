package regex_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/plugins/internal/regex"
	"github.com/toolcrib/toolcrib/plugins/internal/regex/backtrack"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

func mustCompile(t testing.TB, source, flags string) *regex.Regexp {
	t.Helper()
	re, err := regex.Compile(source, flags)
	if err != nil {
		t.Fatal(err)
	}
	return re
}

// Each case is a pattern, flags, a text, and the groups joined by commas, with -
// for one that took no part. They cover what the random cases do not.
var matches = [][4]string{
	{`(?i:a)b`, "", "AB Ab", "Ab"},
	{`(?-i:a)b`, "i", "AB aB", "aB"},
	{`(?m:^b$)(?s-i:.)(?i:(c)\1)`, "", "a\nb\ncC", "b\ncC,c"},
	{`(?:(?<x>a)|(?<x>b))\k<x>`, "", "ab bb", "bb,-,b"},
	{`(?:(?:(?<x>a)|(?<x>b))\k<x>)+`, "", "aabb", "aabb,-,b"},
	{`\k<𝒜>(?<\u{1D49C}>a)\k<\uD835\uDC9C>`, "", "aa", "aa,a"},
	{`(z)((a+)?(b+)?(c))*`, "", "zaacbbbcac", "zaacbbbcac,z,ac,a,-,c"},
	{`(?<=(\d+)(\d+))$`, "", "1053", ",1,053"},
	{`(?<=\1(a))b`, "i", "ab Aab", "b,a"},
	{`\B(?=(\d{3})+(?!\d))`, "", "1234567", ",567"},
	{`a{2147483648}|(?:ab){1,99999999999}`, "", "aabab", "abab"},
	{`(?:a?){1000}b`, "", "aab", "aab"},
	{`\1\08\400\c[\c_]\cj\x4\u{2}]{`, "", "\x01\x008 0\\c\x1f\nx4uu]{", "\x01\x008 0\\c\x1f\nx4uu]{"},
	{`[\w-.]+`, "", "a-b.c", "a-b.c"},
	{`\s+`, "", "a\uFEFF\u00A0\u2028\u180E", "\uFEFF\u00A0\u2028"},

	{`[a-z]`, "i", "ſ\u212A", "no match"},
	{`[a-z]+`, "iu", "ſ\u212A", "ſ\u212A"},
	{`ß|ᾀ`, "i", "ẞᾈ", "no match"},
	{`ßᾀ`, "iu", "ẞᾈ", "ẞᾈ"},
	{`µǆ`, "i", "Μǅ", "Μǅ"},
	{`i`, "iu", "İı", "no match"},
	{`\P{Lu}`, "iu", "A", "A"},
	{`\P{Lu}`, "iv", "Aa", "no match"},
	{`[\w--k]`, "iv", "K\u212Ab", "b"},
	{`[\q{AB|c}&&\q{ab}]`, "iv", "c aB", "aB"},
	{`(?:a+?[^[^a]]){0,2}`, "v", "aabb", "aa"},
	{`[^]`, "v", "\n", "\n"},

	{`\p{Letter}\p{gc=Nd}\p{LC}\p{punct}\p{Cn}\p{C}`, "u", "字٣a!\u0378\u0378", "字٣a!\u0378\u0378"},
	{`\p{Script=Greek}+`, "u", "aβγд", "βγ"},
	{`\p{sc=Kana}+`, "u", "ラーメン", "ラ"},
	{`\p{scx=Kana}+`, "u", "ラーメン", "ラーメン"},
	{`\p{scx=Common}`, "u", "ー!", "!"},
	{`\p{Alpha}\p{space}\p{ID_Start}\p{Assigned}\p{ASCII}\p{Any}`, "u", "é b1~😀", "é b1~😀"},
	{`\p{Extended_Pictographic}\p{Emoji_Modifier}`, "u", "1👍🏽", "👍🏽"},
	{`\p{RGI_Emoji}`, "v", "1👨‍👩‍👧🇫🇷", "👨‍👩‍👧"},
	{`[\p{RGI_Emoji_Flag_Sequence}--\q{🇫🇷}]`, "v", "🇫🇷 🇯🇵", "🇯🇵"},
}

func TestMatches(t *testing.T) {
	for _, test := range matches {
		text := wire.String(test[2]).Units()
		groups := []string{"no match"}
		if captures := search(mustCompile(t, test[0], test[1]), text, 0); captures != nil {
			groups = nil
			for span := range slices.Chunk(captures, 2) {
				if span[0] < 0 {
					groups = append(groups, "-")
				} else {
					groups = append(groups, string(wire.FromUnits(text[span[0]:span[1]])))
				}
			}
		}
		if got := strings.Join(groups, ","); got != test[3] {
			t.Errorf("/%s/%s on %q: got %q, want %q", test[0], test[1], test[2], got, test[3])
		}
	}
}

func TestStart(t *testing.T) {
	text := wire.String("a😀").Units()
	if got := search(mustCompile(t, `.`, "uy"), text, 2); !slices.Equal(got, []int32{1, 3}) {
		t.Errorf("inside a pair: got %v", got)
	}
	if got := search(mustCompile(t, ``, "y"), text, 4); got != nil {
		t.Errorf("past the end: got %v", got)
	}
}

func TestGroupsAndFlags(t *testing.T) {
	re := mustCompile(t, `(?<a>.)(?:.)(.)|(?<a>.)`, "ysd")
	if re.Groups != 4 || !slices.Equal(re.Names, []string{"", "a", "", "a"}) || re.Flags != regex.Sticky|regex.DotAll|regex.HasIndices {
		t.Errorf("got %d groups named %q, flags %b", re.Groups, re.Names, re.Flags)
	}
	for _, flags := range []string{"x", "gg", "uv", "G"} {
		if _, err := regex.Compile("a", flags); !errors.Is(err, regex.ErrFlags) {
			t.Errorf("flags %q: got %v", flags, err)
		}
	}
}

func TestErrors(t *testing.T) {
	for _, test := range [][3]string{
		{`*a`, "", "Nothing to repeat"},
		{`(a`, "g", "Unterminated group"},
		{`a)`, "", "Unmatched ')'"},
		{`[a`, "", "Unterminated character class"},
		{`[b-a]`, "", "Range out of order in character class"},
		{`a{2,1}`, "", "numbers out of order in {} quantifier"},
		{`a\`, "", `\ at end of pattern`},
		{`\-`, "u", "Invalid escape"},
		{`(?P<a>b)`, "", "Invalid group"},
		{`(?i)a`, "", "Invalid group: write a flag after the pattern, or around a part of it as in (?i:...)"},
		{`(?i-i:a)`, "", "Repeated flag in flag group"},
		{`(?-:a)`, "", "Invalid flag group"},
		{`(?<1>a)`, "", "Invalid capture group name"},
		{`(?<a>.)(?:b|(?<a>.))`, "", "Duplicate capture group name"},
		{`(?<a>b|(?<a>.))`, "", "Duplicate capture group name"},
		{`(?<a>.)\k<b>`, "", "Invalid named capture referenced"},
		{`\p{letter}`, "u", "Invalid property name"},
		{`\p{Other_Math}`, "u", "Invalid property name"},
		{`\p{RGI_Emoji}`, "u", "Invalid property name"},
		{`[^\q{ab}]`, "v", "Negated character class may contain strings"},
		{`[a--b&&c]`, "v", "Invalid set operation in character class"},
	} {
		want := fmt.Sprintf("Invalid regular expression: /%s/%s: %s", test[0], test[1], test[2])
		if _, err := regex.Compile(test[0], test[1]); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// These would fill the stack, or not finish, without the generator's shortcuts.
func TestLongTextsNeedLittleStack(t *testing.T) {
	text := []byte(`"` + strings.Repeat("a", 1<<20) + `"`)
	for source, want := range map[string]backtrack.Outcome{
		`"(?:[^"\\]|\\.)*"`: backtrack.Matched, `".*"`: backtrack.Matched, `"(?:.|\n)*?"`: backtrack.Matched,
		`(?:aa)+"`: backtrack.Matched, `\w+$`: backtrack.NoMatch, `(.*)b`: backtrack.NoMatch,
	} {
		if got := backtrack.Search(mustCompile(t, source, "").Program, text, 0, false, make([]int32, 4), make([]uint32, 16)); got != want {
			t.Errorf("%s: got outcome %d, want %d", source, got, want)
		}
	}
}

func TestLargePatternsCompile(t *testing.T) {
	var words []string
	for i := range 10_000 {
		words = append(words, fmt.Sprint("word", i))
	}
	re := mustCompile(t, `\b(?:`+strings.Join(words, "|")+`)\b`, "i")
	if got := search(re, []byte("a WORD9999"), 0); !slices.Equal(got, []int32{2, 10}) {
		t.Errorf("got %v", got)
	}
	mustCompile(t, strings.Repeat("(", 1000)+strings.Repeat(")*", 1000), "")
	mustCompile(t, strings.Repeat(`\p{L}`, 10_000), "u")
}

// hostile holds patterns, with their flags, that must be refused.
var hostile = map[string][2]string{
	"length":       {strings.Repeat("a", 1<<20), ""},
	"groups":       {strings.Repeat("(", 1001) + strings.Repeat(")", 1001), ""},
	"classes":      {strings.Repeat("[", 1001) + strings.Repeat("]", 1001), "v"},
	"nodes":        {strings.Repeat("a*", 2e4), ""},
	"branches":     {strings.Repeat("ab|", 2e4), ""},
	"program":      {"(?<=" + manyCharacters(3e4) + ")", ""},
	"folded text":  {strings.Repeat("σ", 1e5), "i"},
	"tables":       {strings.Repeat(`\P{L}`, 3000), "u"},
	"union":        {"[" + strings.Repeat(`\p{L}\p{M}`, 1000) + "]", "u"},
	"case closure": {strings.Repeat(`\p{Lu}`, 1000), "iu"},
	"operations":   {`[\p{L}` + strings.Repeat("--a", 1000) + "]", "v"},
	"strings":      {strings.Repeat(`\p{RGI_Emoji}`, 100), "v"},
	"shared names": {strings.Repeat("(?<a>)|", 5000) + strings.Repeat(`\k<a>`, 5000), ""},
}

func TestHostilePatternsAreRefused(t *testing.T) {
	for name, test := range hostile {
		_, err := regex.Compile(test[0], test[1])
		if err == nil || !strings.Contains(err.Error(), " too ") || len(err.Error()) > 320 {
			t.Errorf("%s: got %.400v", name, err)
		}
	}
}

func BenchmarkCompile(b *testing.B) {
	tests := map[string][2]string{
		"split": {`[\s.]+`, ""},
		"log":   {`^(\S+) \[(\w+)\] (GET|POST) (\/\S*) (\d{3}) (\d+)ms$`, ""},
	}
	maps.Copy(tests, hostile)
	for _, name := range slices.Sorted(maps.Keys(tests)) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_, _ = regex.Compile(tests[name][0], tests[name][1])
			}
		})
	}
}

func manyCharacters(n int) string {
	characters := make([]rune, n)
	for i := range characters {
		characters[i] = 0x4E00 + rune(i)
	}
	return string(characters)
}
