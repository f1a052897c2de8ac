package host

import (
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"
)

func TestManualAgreesWithTheCode(t *testing.T) {
	read := func(path string) string {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return strings.Join(strings.Fields(string(text)), " ")
	}
	manual := read("../docs/embedding.md")
	examples := read("example_test.go") + read("redis/example_test.go") + read("otel/example_test.go")
	for _, block := range regexp.MustCompile("```go (.*?) ```").FindAllStringSubmatch(manual+read("../docs/operations.md"), -1) {
		if !strings.Contains(examples, block[1]) {
			t.Errorf("no example runs this code: %s", block[1])
		}
	}
	for limit := range reflect.TypeFor[Limits]().Fields() {
		if !strings.Contains(manual, "`"+limit.Name+"`") {
			t.Errorf("the manual leaves out %s", limit.Name)
		}
	}
}
