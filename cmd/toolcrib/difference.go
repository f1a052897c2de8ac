package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"
)

// absent stands for a member or an item that only the other value has.
type absent struct{}

// difference describes the first place where two JSON values differ, or gives
// nothing. The order of members and the spelling of numbers do not count.
func difference(want, got json.RawMessage) string {
	var values [2]any
	for i, text := range []json.RawMessage{want, got} {
		decoder := json.NewDecoder(bytes.NewReader(text))
		decoder.UseNumber()
		if err := decoder.Decode(&values[i]); err != nil {
			return err.Error()
		}
	}
	return differenceAt("output", values[0], values[1])
}

func differenceAt(path string, want, got any) string {
	switch want := want.(type) {
	case map[string]any:
		if got, ok := got.(map[string]any); ok {
			names := maps.Clone(want)
			maps.Copy(names, got)
			for _, name := range slices.Sorted(maps.Keys(names)) {
				if d := differenceAt(path+"."+name, member(want, name), member(got, name)); d != "" {
					return d
				}
			}
			return ""
		}
	case []any:
		if got, ok := got.([]any); ok {
			for i := range max(len(want), len(got)) {
				if d := differenceAt(fmt.Sprintf("%s[%d]", path, i), item(want, i), item(got, i)); d != "" {
					return d
				}
			}
			return ""
		}
	case json.Number:
		if got, ok := got.(json.Number); ok && sameNumber(string(want), string(got)) {
			return ""
		}
	default:
		if want == got {
			return ""
		}
	}
	return fmt.Sprintf("%s: want %s, got %s", path, sketch(want), sketch(got))
}

func member(object map[string]any, name string) any {
	if value, ok := object[name]; ok {
		return value
	}
	return absent{}
}

func item(array []any, i int) any {
	if i < len(array) {
		return array[i]
	}
	return absent{}
}

// sameNumber gives each digit more than enough bits, so that no two ids round to one.
func sameNumber(a, b string) bool {
	precision := uint(64 + 4*max(len(a), len(b)))
	x, _, errX := big.ParseFloat(a, 10, precision, big.ToNearestEven)
	y, _, errY := big.ParseFloat(b, 10, precision, big.ToNearestEven)
	return a == b || errX == nil && errY == nil && x.Cmp(y) == 0
}

func sketch(value any) string {
	if value == (absent{}) {
		return "nothing"
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // it came from JSON
	return shorten(strings.TrimSpace(text.String()), 200)
}
