package javascript

import (
	"context"
	"encoding/json"
	"log/slog"
	"sync"
	"testing"
	"time"

	"github.com/toolcrib/toolcrib/plugins"
	"github.com/toolcrib/toolcrib/plugins/internal/engine"
	"github.com/toolcrib/toolcrib/plugins/internal/engine/native"
	"github.com/toolcrib/toolcrib/sandbox"
)

// A build is one way to run the VM. Every script must give the same result in all.
type build struct {
	name     string
	language plugins.Language
}

var builds = sync.OnceValue(func() []build {
	box, err := sandbox.New(context.Background(), sandbox.Options{})
	if err != nil {
		panic(err)
	}
	stressed := newRuntime()
	stressed.Stress = true
	return []build{
		{"wasm", New(box)},
		{"wasm-stress", language{engine.New(stressed, engine.Sandboxed(box))}},
		{"native", language{engine.New(newRuntime(), &native.Backend{})}},
		{"native-stress", language{engine.New(stressed, &native.Backend{})}},
	}
})

func inEachBuild(t *testing.T, test func(*testing.T, plugins.Language)) {
	for _, b := range builds() {
		t.Run(b.name, func(t *testing.T) { test(t, b.language) })
	}
}

// testCall has generous limits, and logs to the test.
func testCall(t testing.TB, input json.RawMessage) plugins.Call {
	return plugins.Call{
		Input: input, Timeout: time.Minute, MaxMemory: 64 << 20, MaxOutput: 16 << 20, MaxDepth: 10_000, MaxOperations: 1000,
		Log: func(_ slog.Level, text string) { t.Log(text) }, MaxLog: 64 << 10,
	}
}

func evaluate(t testing.TB, l plugins.Language, name, source string, call plugins.Call) (json.RawMessage, error) {
	script, err := l.Compile(name, source)
	if err != nil {
		return nil, err
	}
	return script.Run(t.Context(), call)
}
