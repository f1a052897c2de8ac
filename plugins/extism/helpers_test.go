package extism_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	sdk "github.com/extism/go-sdk"
	"go.uber.org/goleak"

	"github.com/toolcrib/toolcrib/plugins"
	"github.com/toolcrib/toolcrib/plugins/extism"
	"github.com/toolcrib/toolcrib/sandbox"
)

const mib = 1 << 20

var (
	// box and the hosts share their native code through scratch, so that each plugin compiles once.
	box     *sandbox.Sandbox
	scratch string

	text = extism.Options{Input: extism.Text, Output: extism.Text}
)

func TestMain(m *testing.M) {
	scratch = must(os.MkdirTemp("", "extism"))
	box = must(sandbox.New(context.Background(), sandbox.Options{CacheDir: scratch}))
	goleak.VerifyTestMain(m, goleak.Cleanup(func(status int) {
		if err := errors.Join(box.Close(context.Background()), os.RemoveAll(scratch)); err != nil {
			panic(err)
		}
		os.Exit(status)
	}))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func goTool(env []string, args ...string) string {
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), os.Stderr
	return strings.TrimSpace(string(must(cmd.Output())))
}

var sdkDir = sync.OnceValue(func() string { return goTool(nil, "list", "-m", "-f", "{{.Dir}}", "github.com/extism/go-sdk") })

// fromSDK names one of the plugins that the SDK's module holds, which real PDKs built.
func fromSDK(name string) sdk.Manifest { return file(filepath.Join(sdkDir(), "wasm", name+".wasm")) }

func file(path string) sdk.Manifest { return sdk.Manifest{Wasm: []sdk.Wasm{sdk.WasmFile{Path: path}}} }

var probeFile = sync.OnceValue(func() string {
	path := filepath.Join(scratch, "probe.wasm")
	goTool([]string{"GOOS=wasip1", "GOARCH=wasm"}, "build", "-buildmode=c-shared", "-buildvcs=false", "-o", path, "./testdata/probe")
	return path
})

var probe = sync.OnceValue(func() *extism.Plugin { return newPlugin(file(probeFile()), text) })

func newPlugin(manifest sdk.Manifest, opts extism.Options) *extism.Plugin {
	return must(extism.New(context.Background(), manifest, opts))
}

func quote(text string) json.RawMessage { return must(json.Marshal(text)) }

func patient(input string) plugins.Call {
	return plugins.Call{Input: quote(input), Timeout: time.Minute, MaxMemory: 64 * mib, MaxOutput: mib, MaxOperations: 10, MaxLog: 1000}
}

// An outcome is a call's output or its error.
type outcome struct {
	testing.TB
	output json.RawMessage
	err    error
}

func run(t testing.TB, p *extism.Plugin, method string, call plugins.Call) outcome {
	t.Helper()
	script, err := p.Bind(t.Context(), box, method)
	if err != nil {
		return outcome{t, nil, err}
	}
	output, err := script.Run(t.Context(), call)
	return outcome{t, output, err}
}

func (o outcome) gives(want string) {
	o.Helper()
	if o.err != nil || string(o.output) != want {
		o.Errorf("got %.200s, %v; want %s", o.output, o.err, want)
	}
}

func (o outcome) text() (text string) {
	o.Helper()
	if err := json.Unmarshal(o.output, &text); o.err != nil || err != nil {
		o.Fatalf("got %.200s, %v; want a string", o.output, o.err)
	}
	return text
}

func (o outcome) says(want string) {
	o.Helper()
	if got := o.text(); got != want {
		o.Errorf("got %.200q, want %q", got, want)
	}
}

func (o outcome) is(want error) {
	o.Helper()
	if !errors.Is(o.err, want) {
		o.Errorf("got %.200s, %v; want the error %v", o.output, o.err, want)
	}
}

func (o outcome) fails(want string) {
	o.Helper()
	if !strings.Contains(fmt.Sprint(o.err), want) {
		o.Errorf("got %.200s, %v; want an error that says %q", o.output, o.err, want)
	}
}
