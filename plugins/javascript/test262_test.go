package javascript

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/toolcrib/toolcrib/plugins/internal/ecmascript"
)

const knownFailuresPath = "testdata/test262.txt"

var update262 = flag.Bool("update262", false, "rewrite "+knownFailuresPath+" for the tests that run")

// Test262 runs the checkout of tc39/test262 that TEST262 names. Each directory is
// a subtest, so -run 'Test262/built-ins/Array$/from' runs one.
func Test262(t *testing.T) {
	root := os.Getenv("TEST262")
	if root == "" {
		t.Skip("TEST262 does not name a checkout of tc39/test262")
	}
	s := &suite{files: os.DirFS(root), harness: map[string]string{}, known: readKnownFailures(t), leftOut: map[string]int{}}
	includes, _ := fs.Glob(s.files, "harness/*.js") // the pattern is well formed
	for _, name := range includes {
		s.harness[path.Base(name)] = readFile(t, path.Join(root, name))
	}
	s.harness["fnGlobalObject.js"] = "function fnGlobalObject() { return globalThis }" // theirs calls Function
	for _, dir := range []string{"language", "built-ins", "annexB"} {
		t.Run(dir, func(t *testing.T) { s.runDirectory(t, dir) })
	}
	for _, reason := range slices.Sorted(maps.Keys(s.leftOut)) {
		t.Logf("out of scope: %5d %s", s.leftOut[reason], reason)
	}
	t.Logf("passed %d of %d in scope (%.2f%%)", s.passed, s.ran, 100*float64(s.passed)/float64(max(s.ran, 1)))
	if *update262 {
		s.known.write(t)
	}
}

type suite struct {
	files       fs.FS
	harness     map[string]string
	known       knownFailures
	leftOut     map[string]int // by reason
	ran, passed int
}

type verdict struct {
	leftOut string
	failure error
}

func (s *suite) runDirectory(t *testing.T, dir string) {
	entries, err := fs.ReadDir(s.files, "test/"+dir)
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		if entry.IsDir() {
			t.Run(entry.Name(), func(t *testing.T) { s.runDirectory(t, name) })
		} else if path.Ext(name) == ".js" && !strings.Contains(name, "_FIXTURE") {
			names = append(names, name)
		}
	}
	verdicts := make([]verdict, len(names))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, name := range names {
		group.Go(func() error {
			source, err := fs.ReadFile(s.files, "test/"+name)
			verdicts[i] = s.judge(t, newSuiteTest(name, string(source)))
			return err
		})
	}
	if err := group.Wait(); err != nil {
		t.Fatal(err)
	}
	for i, name := range names {
		s.record(t, name, verdicts[i])
	}
}

func (s *suite) record(t *testing.T, name string, v verdict) {
	if v.leftOut != "" {
		s.leftOut[v.leftOut]++
	} else if s.ran++; v.failure == nil {
		s.passed++
	}
	switch _, isKnown := s.known[name]; {
	case isKnown == (v.failure != nil):
	case *update262 && isKnown:
		delete(s.known, name)
	case *update262:
		s.known[name] = "Not yet explained"
	case isKnown:
		t.Errorf("%s no longer fails: take it from %s", name, knownFailuresPath)
	default:
		t.Errorf("%s: %.300v", name, v.failure)
	}
}

func (s *suite) judge(t *testing.T, test suiteTest) verdict {
	if reason := test.outOfScope(); reason != "" {
		return verdict{leftOut: reason}
	}
	if !test.has("onlyStrict") {
		if err := s.run(t, test, ""); err != nil {
			return failed(err)
		}
	}
	if !test.has("noStrict") && !test.has("raw") {
		if err := s.run(t, test, `"use strict";`); err != nil {
			return failed(fmt.Errorf("in strict mode: %w", err))
		}
	}
	return verdict{}
}

// failed leaves out the tests that reach a compiler of text by a way that
// exclusions cannot see, such as a function's constructor property.
func failed(err error) verdict {
	if strings.Contains(err.Error(), "a script cannot compile text") {
		return verdict{leftOut: "eval or the Function constructors, reached indirectly"}
	}
	return verdict{failure: err}
}

// suiteScript runs a test as the body of a plain function whose this is the global
// object, which is as near as a script comes to global code. Its result is written
// once the promise jobs have run, so it holds what an async test printed.
const suiteScript = `const $outcome = { __proto__: null };
globalThis.print = text => { $outcome.printed ??= text };
globalThis.$262 = { global: globalThis, detachArrayBuffer: buffer => void (buffer.detached || buffer.transfer()) };
try {
	(function () { %s
	}).call(globalThis);
} catch (error) {
	$outcome.thrown = error?.constructor?.name ?? typeof error;
	$outcome.message = error?.message;
}
return $outcome`

func (s *suite) run(t *testing.T, test suiteTest, directive string) error {
	if test.isUnparsable() {
		if _, err := ecmascript.ParseBody(directive + test.source); err == nil {
			return errors.New("parsed, but has an early error")
		}
		return nil
	}
	body := []string{directive}
	if !test.has("raw") {
		body = append(body, s.harness["assert.js"], s.harness["sta.js"])
	}
	if test.has("async") {
		body = append(body, s.harness["doneprintHandle.js"], "globalThis.$DONE = $DONE;")
	}
	for _, name := range test.list("includes") {
		body = append(body, s.harness[name])
	}
	call := testCall(t, []byte("{}"))
	call.Timeout = 20 * time.Second
	source := fmt.Sprintf(suiteScript, strings.Join(append(body, test.source), "\n"))
	output, err := evaluate(t, builds().Shipped(), path.Base(test.name), source, call)
	if err != nil {
		return err
	}
	var outcome struct{ Thrown, Message, Printed string }
	switch err := json.Unmarshal(output, &outcome); {
	case err != nil:
		return err
	case outcome.Thrown != test.negative("type"):
		return fmt.Errorf("threw %q: %s", outcome.Thrown, outcome.Message)
	case test.has("async") && outcome.Printed != "Test262:AsyncTestComplete":
		return fmt.Errorf("printed %q", outcome.Printed)
	}
	return nil
}

// A suiteTest is one file of test262.
type suiteTest struct{ name, source, header, code string }

func newSuiteTest(name, source string) suiteTest {
	header, code, _ := strings.Cut(source, "---*/")
	return suiteTest{name, source, strings.ReplaceAll(header, "\r", "\n"), code}
}

// field gives the text of a key in the header, with its indented lines.
func (s suiteTest) field(key string) string {
	_, rest, _ := strings.Cut(s.header, "\n"+key+":")
	text, rest, _ := strings.Cut(rest, "\n")
	return text + indented.FindString(rest)
}

var (
	indented = regexp.MustCompile(`^( .*\n)*`)
	listItem = regexp.MustCompile(`[\w$][\w.$/-]*`)
	comments = regexp.MustCompile(`(?m)^\s*//.*|^\s*/\*(?s:.*?)\*/`)
)

// negative gives the phase or the type of the error that the test expects, if any.
func (s suiteTest) negative(key string) string {
	_, rest, _ := strings.Cut(s.field("negative"), key+":")
	return listItem.FindString(rest)
}

func (s suiteTest) list(key string) []string { return listItem.FindAllString(s.field(key), -1) }
func (s suiteTest) has(flag string) bool     { return slices.Contains(s.list("flags"), flag) }
func (s suiteTest) isUnparsable() bool       { return s.negative("phase") == "parse" }

// exclusions are what is out of scope. A test is left out for a flag,
// feature or include that it names, for its path, or for what its code does.
var exclusions = []struct {
	reason, names string
	paths         []string
	word          string // which the code must hold, to spare most tests the pattern
	code          *regexp.Regexp
}{
	{reason: "modules", names: "module dynamic-import import.meta", paths: []string{"language/module-code/", "language/import/", "language/export/"}},
	{reason: "features after ES2025", names: `Temporal ShadowRealm decorators explicit-resource-management Array.fromAsync
		Error.isError Math.sumPrecise Iterator.prototype.join await-dictionary error-stack-accessor immutable-arraybuffer
		iterator-chunking iterator-includes iterator-sequencing joint-iteration json-parse-with-source legacy-regexp
		nonextensible-applies-to-private source-phase-imports uint8array-base64 upsert`},
	{reason: "Atomics and SharedArrayBuffer", names: "Atomics Atomics.pause SharedArrayBuffer"},
	{reason: "resizable buffers", names: "resizable-arraybuffer"},
	{reason: "FinalizationRegistry", names: "FinalizationRegistry"},
	{reason: "a second realm", names: "cross-realm", word: "createRealm", code: regexp.MustCompile(`\.createRealm`)},
	{reason: "one Unicode version", paths: []string{"property-escapes/generated/", "unicodeSets/generated/rgi-", "-unicode-15.1", "-unicode-16.", "-unicode-17."}},
	{reason: "eval", paths: []string{"/eval-code/"}, word: "eval", code: regexp.MustCompile(`\.evalScript\(|\beval\s*(\?\.)?\(|, ?eval\)\(|= eval;`)},
	{reason: "the Function constructors", names: "wellKnownIntrinsicObjects.js", word: "Function",
		code: regexp.MustCompile(`\b(Async)?(Generator)?Function(\.call|\.apply)?\s*\(|new Function\b|extends (Async)?(Generator)?Function\b`)},
	{reason: "with", paths: []string{"statements/with/"}, word: "with", code: regexp.MustCompile(`(?m)(^|[;{})])\s*with\s*\(`)},
}

func (s suiteTest) outOfScope() string {
	names := slices.Concat(s.list("flags"), s.list("features"), s.list("includes"))
	for _, e := range exclusions {
		isNamed := func(name string) bool {
			return strings.Contains(e.names, name) && slices.Contains(strings.Fields(e.names), name)
		}
		if slices.ContainsFunc(names, isNamed) ||
			slices.ContainsFunc(e.paths, func(part string) bool { return strings.Contains(s.name, part) }) ||
			e.code != nil && !s.isUnparsable() && strings.Contains(s.code, e.word) && e.code.MatchString(comments.ReplaceAllString(s.code, "")) {
			return e.reason
		}
	}
	return ""
}

// knownFailures gives the reason for each test that fails. In the file, a line that
// starts with # is the reason for the tests below it.
type knownFailures map[string]string

func readKnownFailures(t *testing.T) knownFailures {
	known, reason := knownFailures{}, ""
	for line := range strings.Lines(readFile(t, knownFailuresPath)) {
		line = strings.TrimSpace(line)
		if heading, ok := strings.CutPrefix(line, "# "); ok {
			reason = heading
		} else if line != "" {
			known[line] = reason
		}
	}
	return known
}

func (k knownFailures) write(t *testing.T) {
	byReason := map[string][]string{}
	for _, name := range slices.Sorted(maps.Keys(k)) {
		byReason[k[name]] = append(byReason[k[name]], name)
	}
	var groups []string
	for _, reason := range slices.Sorted(maps.Keys(byReason)) {
		groups = append(groups, fmt.Sprintf("# %s\n%s\n", reason, strings.Join(byReason[reason], "\n")))
	}
	if err := os.WriteFile(knownFailuresPath, []byte(strings.Join(groups, "\n")), 0o600); err != nil {
		t.Fatal(err)
	}
}
