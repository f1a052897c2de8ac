package languagetest

import (
	"regexp"
	"slices"
)

// A vocabulary turns a fuzzer's bytes into edits that leave a script well formed.
// Changing the source's own bytes mostly gives syntax errors, which never reach the VM.
type vocabulary []struct {
	pattern *regexp.Regexp
	words   []string
}

// newVocabulary collects the members, operators and values of a corpus. It favours oddValues.
func newVocabulary(cases []Case, oddValues []string) vocabulary {
	value := regexp.MustCompile(`\b\d+(\.\d+)?\b|'[^'\\\n]*'|\b(true|false|null)\b|\[[\d, ]*\]`)
	v := vocabulary{
		{pattern: regexp.MustCompile(`\.[a-z]\w*`)},
		{pattern: regexp.MustCompile(` ([-+*/%&|^<>]|\*\*|<<|>>>?|[=!<>]=|&&|\|\||in) `)},
		{pattern: regexp.MustCompile(`\b[A-Z][a-z]\w*`)},
		{pattern: value},
	}
	for i, kind := range v {
		for _, c := range cases {
			kind.words = append(kind.words, kind.pattern.FindAllString(c.Source, -1)...)
		}
		slices.Sort(kind.words)
		v[i].words = slices.Compact(kind.words)
	}
	return append(v, vocabulary{{value, oddValues}, {value, oddValues}}...)
}

// vary replaces one word for each four bytes of edits, which choose its kind, its place and the new word.
func (v vocabulary) vary(source string, edits []byte) string {
	const size, most = 4, 16
	for edit := range slices.Chunk(edits[:min(len(edits)/size, most)*size], size) {
		kind := v[int(edit[0])%len(v)]
		if places := kind.pattern.FindAllStringIndex(source, 256); len(places) > 0 && len(kind.words) > 0 {
			at, word := places[int(edit[1])%len(places)], kind.words[(int(edit[2])<<8|int(edit[3]))%len(kind.words)]
			source = source[:at[0]] + word + source[at[1]:]
		}
	}
	return source
}
