package languagetest

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"flag"
	"hash/crc32"
	"log/slog"
	"math/rand/v2"
	"reflect"
	"regexp"
	"strconv"
	"testing"
	"time"

	"github.com/toolcrib/toolcrib/internal/fuzzing"
	"github.com/toolcrib/toolcrib/internal/rawjson"
	"github.com/toolcrib/toolcrib/plugins"
	"github.com/toolcrib/toolcrib/sandbox"
)

// ready gives a build once its VM is compiled, which no case should be charged for.
func (builds Builds) ready(t testing.TB, name string) plugins.Language {
	for _, b := range builds {
		if b.name == name {
			if _, err := Evaluate(t, b.language, "ready", "return 1", Call(t, []byte("{}"))); err != nil {
				t.Fatal(err)
			}
			return b.language
		}
	}
	panic("no build is named " + name)
}

// FuzzCompile wants a script or an error with a place, for any source.
func (builds Builds) FuzzCompile(f *testing.F, cases []Case) {
	for _, c := range fuzzing.Seeds(cases) {
		f.Add(c.Source)
	}
	l := builds.ready(f, "wasm")
	f.Fuzz(func(t *testing.T, source string) {
		fuzzing.Watch(t, fuzzing.Linear(len(source)))
		MustCompileOrExplain(t, l, source)
	})
}

// MustCompileOrExplain gives the script, or nil after an error with a place.
func MustCompileOrExplain(t *testing.T, l plugins.Language, source string) plugins.Script {
	script, err := l.Compile("tool", source)
	if fault, ok := errors.AsType[*plugins.ScriptError](err); err != nil && (!ok || len(fault.Stack) != 1 || fault.Stack[0].Line < 1) {
		t.Fatalf("%v, for:\n%.2000s", err, source)
	}
	return script
}

// unrepeatable matches a source whose runs may differ by right.
var unrepeatable = regexp.MustCompile(`(?i)rand|shuffle|uuid|now|current|nanotime|timeorigin|timeout|interval|sleep|date\b(\(\s*\)|[^.(])|[^w] date\(`)

// FuzzRun runs any source, and variations on it.
func (builds Builds) FuzzRun(f *testing.F, cases []Case, oddValues []string) {
	for _, c := range fuzzing.Seeds(cases) {
		if len(c.Input) < 4096 {
			f.Add(c.Source, []byte(c.Input), binary.BigEndian.AppendUint32(nil, crc32.ChecksumIEEE([]byte(c.Source))))
		}
	}
	words, judge := newVocabulary(cases, oddValues), builds.newJudge(f)
	f.Fuzz(func(t *testing.T, source string, input, edits []byte) { judge(t, words.vary(source, edits), input) })
}

var (
	variations    = flag.Int("variations", 300, "how many scripts TestVariations runs")
	variationSeed = flag.Uint64("variationseed", 1, "the seed of TestVariations")
)

// TestVariations is FuzzRun with seeded edits in place of the fuzzer, which makes each case much quicker.
func (builds Builds) TestVariations(t *testing.T, cases []Case, oddValues []string) {
	words, judge := newVocabulary(cases, oddValues), builds.newJudge(t)
	random := rand.New(rand.NewPCG(*variationSeed, 0))
	for i := range *variations {
		c := cases[random.IntN(len(cases))]
		var edits []byte
		for range 1 + random.IntN(3) {
			edits = binary.BigEndian.AppendUint32(edits, random.Uint32())
		}
		t.Run(strconv.Itoa(i), func(t *testing.T) { judge(t, words.vary(c.Source, edits), c.Input) })
	}
}

// newJudge wants any script to end as a script may, and never in a fault of the VM.
//
// The native build then has to agree. It has Go's bounds checks and guides the
// fuzzer, but no time limit, so it gets only what ended by itself in the sandbox.
// Some scripts also run with the collector under stress, or from a snapshot of their own.
func (builds Builds) newJudge(t testing.TB) func(t *testing.T, source string, input []byte) {
	shipped, native := builds.ready(t, "wasm"), builds.ready(t, "native")
	stressed, warm := builds.ready(t, "wasm-stress"), builds.ready(t, "wasm-warm")
	return func(t *testing.T, source string, input []byte) {
		fuzzing.Watch(t, 256<<20+fuzzing.Linear(len(source)))
		if rawjson.Check(input, rawjson.MaxDepth) != nil {
			input = []byte("{}")
		}
		const brief = 20 * time.Millisecond
		want, ok := outcome(t, shipped, source, input, brief)
		if !ok || unrepeatable.MatchString(source) {
			return
		}
		agree := func(name string, l plugins.Language, timeout time.Duration) {
			if got, ok := outcome(t, l, source, input, timeout); ok && got != want {
				t.Fatalf("%s gave %.500s\nand the sandbox %.500s\nfor:\n%s", name, got, want, source)
			}
		}
		agree("native", native, time.Second)
		switch len(source) % 8 { // these cost more
		case 0:
			agree("stress", stressed, brief)
		case 1:
			agree("warm", warm, brief)
		}
	}
}

// outcome gives a script's result or exception, unless it does not compile or meets a limit.
func outcome(t *testing.T, l plugins.Language, source string, input []byte, timeout time.Duration) (string, bool) {
	script := MustCompileOrExplain(t, l, source)
	if script == nil {
		return "", false
	}
	output, err := script.Run(t.Context(), plugins.Call{
		Input: input, Timeout: timeout, MaxMemory: 16 << 20, MaxOutput: 1 << 20, MaxDepth: 200, MaxOperations: 10,
		Log: func(slog.Level, string) {}, MaxLog: 4096,
		Emit: func(context.Context, json.RawMessage) error { return nil },
	})
	thrown, isThrown := errors.AsType[*plugins.ScriptError](err)
	_, isLimit := errors.AsType[*plugins.LimitError](err)
	_, isTrap := errors.AsType[*sandbox.TrapError](err)
	switch {
	case err == nil && json.Valid(output):
		return string(output), true
	case isThrown:
		return thrown.Error(), true
	case isTrap || !isLimit && !errors.Is(err, sandbox.ErrTimeout) && !errors.Is(err, sandbox.ErrMemory):
		t.Fatalf("got %.200q, %v, for:\n%s", output, err, source)
	}
	return "", false
}

// FuzzJSON compares the VM's reader and writer with encoding/json. The script echo
// returns its input. The script parse, if any, returns what its input, a string, holds.
func (builds Builds) FuzzJSON(f *testing.F, cases []Case, echo, parse string) {
	f.Add([]byte(` {"a": [1, -0.5e+3, 2147483648, 1E-7, true, null, {}], "7": "\t\"\\\/ \u00e9 é \ud83d\ude00 \ud83d 😀", "__proto__": [[]]} `))
	for _, c := range fuzzing.Seeds(cases) {
		if len(c.Want) < 1024 {
			f.Add([]byte(c.Want))
		}
	}
	var echoes, parsers []plugins.Script
	for _, l := range []plugins.Language{builds.ready(f, "wasm"), builds.ready(f, "native")} {
		for source, scripts := range map[string]*[]plugins.Script{echo: &echoes, parse: &parsers} {
			if script, err := l.Compile("json", source); err != nil {
				f.Fatal(err)
			} else if source != "" {
				*scripts = append(*scripts, script)
			}
		}
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		fuzzing.Watch(t, fuzzing.Linear(len(text)))
		text = bytes.ToValidUTF8(text, nil)
		var want any
		refusal := json.Unmarshal(text, &want)
		check := func(scripts []plugins.Script, input []byte) {
			for _, script := range scripts {
				var got any
				output, err := script.Run(t.Context(), Call(t, input))
				if thrown, ok := errors.AsType[*plugins.ScriptError](err); ok && (refusal != nil && thrown.Class == "SyntaxError" || thrown.Class == plugins.Unsupported) {
					continue
				}
				if err != nil || refusal != nil || json.Unmarshal(output, &got) != nil || !reflect.DeepEqual(got, want) {
					t.Fatalf("%q became %q, %v; encoding/json says %v", text, output, err, refusal)
				}
			}
		}
		// Left out is JSON past the host's limits, and numbers that encoding/json cannot hold.
		if valid := json.Valid(text); !valid {
			check(parsers, rawjson.Quote(nil, string(text)))
		} else if refusal == nil && rawjson.Check(text, 100) == nil {
			check(parsers, rawjson.Quote(nil, string(text)))
			check(echoes, text)
		}
	})
}
