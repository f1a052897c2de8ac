package limits

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
)

var repository = os.DirFS("../..")

func readPage(t *testing.T, name string) string {
	text, err := fs.ReadFile(repository, "docs/"+name)
	must(t, err)
	return strings.ReplaceAll(string(text), "\r", "")
}

var thousands = regexp.MustCompile(`(\d),(\d{3})`)

// states reports whether a line of the manual has the limit's words and its figure.
func (l limit) states(line string) bool {
	spellings := []string{fmt.Sprint(l.most)}
	for unit, size := range map[string]int{"KiB": kib, "MiB": mib, "million": 1e6} {
		if l.most%size == 0 {
			spellings = append(spellings, fmt.Sprint(l.most/size, " ", unit))
		}
	}
	if l.spelt != "" {
		spellings = []string{l.spelt}
	}
	plain := thousands.ReplaceAllString(thousands.ReplaceAllString(line, "$1$2"), "$1$2")
	return strings.Contains(line, l.says) && regexp.MustCompile(`\b(`+strings.Join(spellings, "|")+`)\b`).MatchString(plain)
}

// bound finds the usual ways in which prose states a limit.
var bound = regexp.MustCompile(`(?i)\b(at most|up to|more than|over|past) [\d,]+\s|\d [KM]iB`)

func TestTheTableAgreesWithTheManual(t *testing.T) {
	files, err := fs.ReadDir(repository, "docs")
	must(t, err)
	for _, file := range files {
		page := file.Name()
		if path.Ext(page) != ".md" || page == "performance.md" {
			continue
		}
		lines := strings.Split(readPage(t, page), "\n")
		for _, l := range pages[page] {
			if !slices.ContainsFunc(lines, l.states) {
				t.Errorf("%s has no line with %q and %d", page, l.says, l.most)
			}
			if (l.try == nil) == (l.testedBy == "") {
				t.Errorf("%q needs either try or testedBy", l.says)
			}
			if l.testedBy != "" && !strings.Contains(sourceOf(t, l.testedBy), "fuzzing.BothSides(") {
				t.Errorf("%q relies on %s, which does not call fuzzing.BothSides", l.says, l.testedBy)
			}
		}
		heading := ""
		for i, line := range lines {
			if strings.HasPrefix(line, "#") {
				heading = line
			}
			isRow := strings.HasPrefix(line, "| ") && !strings.HasPrefix(lines[min(i+1, len(lines)-1)], "|-")
			// The security page only repeats limits, and describes what has none.
			hasLimit := isRow && strings.Contains(heading, "Limits") || page != "security.md" && bound.MatchString(line)
			if hasLimit && !slices.ContainsFunc(pages[page], func(l limit) bool { return l.states(line) }) {
				t.Errorf("%s has a limit that the table lacks: %s", page, line)
			}
		}
	}
}

func TestTheSecurityPageNamesRealTests(t *testing.T) {
	names := regexp.MustCompile(`\b(Test|Fuzz)[A-Z]\w+`).FindAllString(readPage(t, "security.md"), -1)
	if names == nil {
		t.Error("it names no test")
	}
	for _, name := range names {
		sourceOf(t, name)
	}
}

// sourceOf gives the body of a test anywhere in the repository, and fails if there is none.
func sourceOf(t *testing.T, test string) string {
	t.Helper()
	source, err := testSource()
	must(t, err)
	_, rest, found := strings.Cut(source, "\nfunc "+test+"(")
	if !found {
		t.Errorf("%s does not exist", test)
	}
	body, _, _ := strings.Cut(rest, "\n}")
	return body
}

var testSource = sync.OnceValues(func() (string, error) {
	var all strings.Builder
	err := fs.WalkDir(repository, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && slices.Contains([]string{".git", "node_modules", "testdata"}, entry.Name()) {
			return fs.SkipDir
		}
		if err == nil && strings.HasSuffix(name, "_test.go") {
			var text []byte
			text, err = fs.ReadFile(repository, name)
			all.Write(text)
		}
		return err
	})
	return all.String(), err
})
