package mcp

import (
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"
)

func TestManualAgreesWithTheCode(t *testing.T) {
	read := func(path string) string { return strings.Join(strings.Fields(string(must(os.ReadFile(path)))), " ") }
	manual, examples := read("../../docs/mcp.md"), read("example_test.go")
	blocks := regexp.MustCompile("```go (.*?) ```").FindAllStringSubmatch(manual, -1)
	equal(t, len(blocks), 2)
	for _, block := range blocks {
		if !strings.Contains(examples, block[1]) {
			t.Errorf("no example runs this code: %s", block[1])
		}
	}
	for option := range reflect.TypeFor[Options]().Fields() {
		if option.Type.Kind() == reflect.Int || option.Type.Kind() == reflect.Int64 {
			contains(t, manual, "`"+option.Name+"`")
		}
	}
}
