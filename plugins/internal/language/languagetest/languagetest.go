// Package languagetest runs a language's tests in every build of the VM.
package languagetest

import (
	"context"
	"encoding/json"
	"iter"
	"log/slog"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/toolcrib/toolcrib/plugins"
	"github.com/toolcrib/toolcrib/plugins/internal/engine"
	"github.com/toolcrib/toolcrib/plugins/internal/engine/native"
	"github.com/toolcrib/toolcrib/plugins/internal/language"
	"github.com/toolcrib/toolcrib/sandbox"
)

// Builds are the ways to run the VM. Every script must give the same result in all.
type Builds []build

type build struct {
	name     string
	language plugins.Language
}

// NewBuilds makes a language in each build.
func NewBuilds(plain language.Definition) Builds {
	box, err := sandbox.New(context.Background(), sandbox.Options{})
	if err != nil {
		panic(err)
	}
	stressed, eager := plain, plain
	stressed.Runtime.Stress, eager.Runtime.Eager = true, true
	return Builds{
		{"wasm", language.New(plain, engine.Sandboxed(box))},
		{"wasm-warm", warmLanguage{language.New(eager, engine.Sandboxed(box))}},
		{"wasm-stress", language.New(stressed, engine.Sandboxed(box))},
		{"native", language.New(plain, &native.Backend{})},
		{"native-stress", language.New(stressed, &native.Backend{})},
	}
}

// sandboxed makes a language for one test alone.
func sandboxed(t testing.TB, d language.Definition) plugins.Language {
	box, err := sandbox.New(t.Context(), sandbox.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = box.Close(context.WithoutCancel(t.Context())) })
	return language.New(d, engine.Sandboxed(box))
}

// Shipped is the build that programs get.
func (builds Builds) Shipped() plugins.Language { return builds[0].language }

// All gives each build with its name.
func (builds Builds) All() iter.Seq2[string, plugins.Language] {
	return func(yield func(string, plugins.Language) bool) {
		for _, b := range builds {
			if !yield(b.name, b.language) {
				return
			}
		}
	}
}

// Run runs a subtest in each build.
func (builds Builds) Run(t *testing.T, test func(*testing.T, plugins.Language)) {
	for name, l := range builds.All() {
		t.Run(name, func(t *testing.T) { test(t, l) })
	}
}

// Call has generous limits, and logs to the test.
func Call(t testing.TB, input json.RawMessage) plugins.Call {
	return plugins.Call{
		Input: input, Timeout: time.Minute, MaxMemory: 64 << 20, MaxOutput: 16 << 20, MaxDepth: 10_000, MaxOperations: 1000,
		Log: func(_ slog.Level, text string) { t.Log(text) }, MaxLog: 64 << 10,
	}
}

// Evaluate compiles a script and runs it.
func Evaluate(t testing.TB, l plugins.Language, name, source string, call plugins.Call) (json.RawMessage, error) {
	script, err := l.Compile(name, source)
	if err != nil {
		return nil, err
	}
	return script.Run(t.Context(), call)
}

// ReadFile gives the text of a file.
func ReadFile(t testing.TB, path string) string {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// A Case is a script with what the language's reference implementation made of it.
type Case struct {
	Name, Kind, Source, Error string
	Input, Want               json.RawMessage
}

// ReadCases reads a file of JSON Lines.
func ReadCases(t testing.TB, path string) (cases []Case) {
	for line := range strings.Lines(ReadFile(t, path)) {
		var c Case
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			t.Fatal(err)
		}
		cases = append(cases, c)
	}
	return cases
}
