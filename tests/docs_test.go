package tests

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"
)

var repository = os.DirFS("..")

// files gives the text of each file that matches one of the patterns, by its path.
func files(t *testing.T, patterns ...string) map[string]string {
	texts := map[string]string{}
	for _, pattern := range patterns {
		names, _ := fs.Glob(repository, pattern)
		if names == nil {
			t.Fatalf("no file matches %s", pattern)
		}
		for _, name := range names {
			text, err := fs.ReadFile(repository, name)
			if err != nil {
				t.Fatal(err)
			}
			texts[name] = string(text)
		}
	}
	return texts
}

func manual(t *testing.T) map[string]string { return files(t, "README.md", "docs/*.md") }

func TestManualShowsOnlyCodeThatRuns(t *testing.T) {
	unwrap := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	var examples string
	for _, text := range files(t, "*/example_test.go", "*/*/example_test.go", "examples/*/main.go") {
		examples += unwrap(text)
	}
	for page, text := range manual(t) {
		for _, block := range regexp.MustCompile("```go (.*?) ```").FindAllStringSubmatch(unwrap(text), -1) {
			if !strings.Contains(examples, block[1]) {
				t.Errorf("%s: no example runs this code: %s", page, block[1])
			}
		}
	}
}

func TestManualIsLinked(t *testing.T) {
	pages := manual(t)
	code, link := regexp.MustCompile("(?s)```.*?```|`[^`\n]*`"), regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	for page, text := range pages {
		if page != "README.md" && !strings.Contains(pages["README.md"], "("+page+")") {
			t.Errorf("the README does not lead to %s", page)
		}
		for _, parts := range link.FindAllStringSubmatch(code.ReplaceAllString(text, ""), -1) {
			target, anchor := page, parts[2]
			if parts[1] != "" {
				target = path.Join(path.Dir(page), parts[1])
			}
			if _, err := fs.Stat(repository, target); err != nil || anchor != "" && !hasHeading(pages[target], anchor) {
				t.Errorf("%s: the link %s leads nowhere", page, parts[0][1:])
			}
		}
	}
}

func hasHeading(text, anchor string) bool {
	punctuation := regexp.MustCompile(`[^\w -]`)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(text, -1) {
		if strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-") == anchor {
			return true
		}
	}
	return false
}
