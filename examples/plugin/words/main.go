//go:build wasip1

// Words is an Extism plugin in plain Go. Build it with:
//
//	GOOS=wasip1 GOARCH=wasm go build -buildmode=c-shared -o words.wasm ./words
package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"
	"unicode"
)

// main never runs: the host calls exports.
func main() {}

//go:wasmexport top_words
func topWords() int32 {
	var request struct {
		Text  string
		Limit int
	}
	if err := json.Unmarshal(input(), &request); err != nil {
		return fail(err)
	}
	counts := map[string]int{}
	for word := range strings.FieldsFuncSeq(strings.ToLower(request.Text), func(r rune) bool { return !unicode.IsLetter(r) }) {
		counts[word]++
	}
	for word := range strings.FieldsSeq(config("ignore")) {
		delete(counts, word)
	}
	if len(counts) == 0 {
		return fail(errors.New("the text has no words"))
	}
	words := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	result, err := json.Marshal(words[:min(len(words), request.Limit)])
	if err != nil {
		return fail(err)
	}
	return output(result)
}
