package main

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/spec"
)

func Example() {
	main()
	// Output: {"sum":5}
}

func TestReadmeShowsWhatWorks(t *testing.T) {
	block := func(language string) string {
		return regexp.MustCompile("(?s)```" + language + "\n(.*?)```").FindStringSubmatch(read(t, "../../README.md"))[1]
	}
	if !strings.HasSuffix(read(t, "main.go"), block("go")) {
		t.Error("the README's program is not this one")
	}
	if _, err := spec.Parse("README.md", []byte(block("yaml"))); err != nil {
		t.Error(err)
	}
}

func read(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
