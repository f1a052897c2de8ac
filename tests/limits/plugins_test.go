package limits

import (
	"context"
	"encoding/binary"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	sdk "github.com/extism/go-sdk"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/plugins/extism"
	"github.com/toolcrib/toolcrib/spec"
)

const page = 64 * kib

var pluginLimits = []limit{
	{says: "The main module, whose exports", of: "libraries", most: 16, refusal: "the limit is 17", try: func(t *testing.T, n int) error {
		var p plugin
		for name := range strings.FieldsSeq(numbered("library%d ", n)) {
			p.manifest.Wasm = append(p.manifest.Wasm, sdk.WasmData{Name: name, Data: guest{}.assemble()})
		}
		return p.run(t)
	}},
	{says: "Lower the tool's timeout", of: "Timeout", most: 300, spelt: "Timeout", slack: 1, refusal: "(300ms)", try: onFakeTime(func(t *testing.T, n int) error {
		return plugin{code: sleepFor(n), manifest: sdk.Manifest{Timeout: 300}}.run(t)
	})},
	{says: "Lower the tool's timeout", of: "MaxPages", most: 32, spelt: "MaxPages", slack: 1, refusal: "(2 MiB)", try: func(t *testing.T, n int) error {
		return plugin{code: growTo(n), manifest: sdk.Manifest{Memory: &sdk.ManifestMemory{MaxPages: 32}}}.run(t)
	}},
	{says: "Bound all vars together", of: "MaxVarBytes", most: 1000, spelt: "MaxVarBytes", refusal: "MaxVarBytes", try: func(t *testing.T, n int) error {
		code := block(1) + block(500) + invoke(varSet) + block(2) + block(n-503) + invoke(varSet)
		return plugin{code: code, manifest: sdk.Manifest{Memory: &sdk.ManifestMemory{MaxVarBytes: 1000}}}.run(t)
	}},
	{says: "Bound all vars together", of: "MaxHttpResponseBytes", most: 5000, spelt: "MaxHttpResponseBytes", refusal: "MaxHttpResponseBytes", try: func(t *testing.T, n int) error {
		return plugin{code: request, input: answering(t, n), manifest: sdk.Manifest{Memory: &sdk.ManifestMemory{MaxHttpResponseBytes: 5000}}}.run(t)
	}},
	{says: "They go to the call's log", most: 64 * kib, spelt: "MaxLog", slack: 1, refusal: lost, try: func(t *testing.T, n int) error {
		text := padded(`"_"`, n)
		result, err := plugin{code: invoke(inputOffset) + invoke(logInfo), input: text}.call(t)
		must(t, err)
		return whole(result.Logs[0].Text == text)
	}},
	{says: "Requests and tool calls count against", most: 1000, spelt: "MaxOperations", refusal: "MaxOperations", try: func(t *testing.T, n int) error {
		return plugin{code: request + times(n-1, callOther), input: answering(t, 0)}.run(t)
	}},
	{says: "The plugin sets an error", most: 4 * kib, refusal: lost, try: func(t *testing.T, n int) error {
		message := padded(`"_"`, n)
		return whole(strings.Contains(fmt.Sprint(plugin{code: invoke(inputOffset) + invoke(errorSet), input: message}.run(t)), message))
	}},

	{says: "It runs, sleeps or waits past", of: "running", most: 5 * second, spelt: "its timeout", slack: 1, refusal: "(5s)", try: onFakeTime(func(t *testing.T, n int) error {
		return plugin{code: times(n, invoke(tick)), isTimed: true}.run(t)
	})},
	{says: "It runs, sleeps or waits past", of: "sleeping", most: 5 * second, spelt: "its timeout", slack: 1, refusal: "(5s)", try: onFakeTime(func(t *testing.T, n int) error {
		return plugin{code: sleepFor(n), isTimed: true}.run(t)
	})},
	{says: "It runs, sleeps or waits past", of: "waiting", most: 5 * second, spelt: "its timeout", slack: 1, refusal: "(5s)", try: onFakeTime(func(t *testing.T, n int) error {
		return plugin{code: callOther, otherTakes: n, isTimed: true}.run(t)
	})},

	// The input takes a little of the last page.
	{says: "It runs out of memory", of: "memory", most: 64 * mib / page, spelt: "memory", slack: 1, refusal: "(64 MiB)", try: func(t *testing.T, n int) error {
		return plugin{code: growTo(n)}.run(t)
	}},
	{says: "One memory limit covers", most: 64 * mib, spelt: "One memory limit", slack: kib, refusal: "(64 MiB)", try: func(t *testing.T, n int) error {
		code := growTo(56*mib/page) + block(1) + block(2*mib) + invoke(varSet) + block(n-58*mib) + drop
		return plugin{code: code}.run(t)
	}},
	{says: "It runs out of memory", of: "stack", most: 8 * mib, slack: 16 * kib, refusal: "(8 MiB)", try: func(t *testing.T, n int) error {
		const frame = 8 * kib // of which the call itself takes about 80 bytes
		return plugin{locals: frame/8 - 8, code: countTo((n+frame-1)/frame) + then + invoke(itself) + end}.run(t)
	}},
	{says: "It runs out of memory", of: "table entries", most: 262_144, refusal: "sandbox_violation", try: func(t *testing.T, n int) error {
		return plugin{code: "\xd0\x70" + const32(n) + "\xfc\x0f\x00" + mustGrow}.run(t) // table.grow, with nulls
	}},
	{says: "It traps, or uses an address", most: 100, spelt: "in no block", refusal: "in no block", try: func(t *testing.T, n int) error {
		return plugin{code: block(100) + const64(n-1) + "\x7c" + invoke(loadByte) + drop}.run(t) // its nth byte
	}},
	{says: "It gives a WASI call over", of: "buffers", most: 4096, testedBy: "TestWASICallsOfUnboundedWorkAreRefused"},
	{says: "It gives a WASI call over", of: "a path", most: 64 * kib, testedBy: "TestWASICallsOfUnboundedWorkAreRefused"},
	{says: "Its output or a chunk is over", of: "output", most: mib, spelt: "MaxOutput", refusal: "MaxOutput", try: func(t *testing.T, n int) error {
		return plugin{code: invoke(inputOffset) + const64(n) + invoke(outputSet), input: padded(`"_"`, n), maxOutput: mib}.run(t)
	}},
	{says: "Its output or a chunk is over", of: "a chunk", most: mib, spelt: "MaxOutput", refusal: "MaxOutput", try: func(t *testing.T, n int) error {
		return plugin{code: invoke(inputOffset) + invoke(emit), input: padded(`"_"`, n), maxOutput: mib}.run(t)
	}},

	{says: "A plugin is refused at load", of: "size", most: 64 * mib, refusal: "the limit is 67108864", capMiB: 160, try: func(t *testing.T, n int) error {
		library := append(guest{}.assemble(), 0)
		size := n - len(guest{imports: pluginImports}.assemble())
		zeros := size - len(library) - 4 // a custom section, after four bytes of length
		library = slices.Grow(binary.AppendUvarint(library, uint64(zeros)), zeros)[:size]
		return plugin{manifest: sdk.Manifest{Wasm: []sdk.Wasm{sdk.WasmData{Name: "large", Data: library}}}}.run(t)
	}},
	{says: "tangled to compile quickly", spelt: "tangled", testedBy: "TestCodeThatWouldExhaustTheCompilerIsRefused"},
}

// The functions that a plugin's code can invoke.
const (
	alloc = iota
	loadByte
	storeByte
	inputOffset
	outputSet
	errorSet
	varSet
	logInfo
	httpRequest
	emit
	callTool
	tick
	poll
	itself
)

const kernel, user = "extism:host/env", "extism:host/user"

var pluginImports = []function{
	alloc:       {kernel, "alloc", i64, i64},
	loadByte:    {kernel, "load_u8", i64, i32},
	storeByte:   {kernel, "store_u8", i64 + i32, ""},
	inputOffset: {kernel, "input_offset", "", i64},
	outputSet:   {kernel, "output_set", i64 + i64, ""},
	errorSet:    {kernel, "error_set", i64, ""},
	varSet:      {kernel, "var_set", i64 + i64, ""},
	logInfo:     {kernel, "log_info", i64, ""},
	httpRequest: {kernel, "http_request", i64 + i64, i64},
	emit:        {user, "toolcrib_emit", i64, ""},
	callTool:    {user, "toolcrib_call_tool", i64 + i64, i64},
	tick:        {user, "tick", "", ""}, // stands for a millisecond's work, which takes no fake time
	poll:        {"wasi_snapshot_preview1", "poll_oneoff", i32 + i32 + i32 + i32, i32},
}

var (
	// request sends the one that the input describes.
	request = invoke(inputOffset) + const64(0) + invoke(httpRequest) + drop
	// callOther writes the name "o", by way of the first local, and passes the input on to that tool.
	callOther = block(1) + "\x22\x00" + const32('o') + invoke(storeByte) + "\x20\x00" + invoke(inputOffset) + invoke(callTool) + drop
)

func block(size int) string   { return const64(size) + invoke(alloc) }
func growTo(pages int) string { return const32(pages-1) + memoryGrow + mustGrow }

// sleepFor fills in the timeout of a subscription that is otherwise zeros, and polls it.
func sleepFor(n int) string {
	return const32(24) + const64(int(milliseconds(n))) + "\x37\x03\x00" + const32(0) + const32(64) + const32(1) + const32(128) + invoke(poll) + drop
}

// answering describes a request whose response has n bytes.
func answering(t *testing.T, n int) string {
	return fmt.Sprintf(`{"url":%q}`, serve(t, func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(make([]byte, n)) }))
}

// A plugin is one call of a guest, as a tool that may stream, fetch and call another.
type plugin struct {
	code, input string
	locals      int // beside the first
	manifest    sdk.Manifest
	maxOutput   int
	otherTakes  int  // milliseconds
	isTimed     bool // it has the default timeout
}

func (p plugin) call(t *testing.T) (host.Result, error) {
	main := guest{pluginImports, 1 + p.locals, p.code}
	p.manifest.Wasm = append(p.manifest.Wasm, sdk.WasmData{Data: main.assemble()})
	bean, err := extism.New(t.Context(), p.manifest, extism.Options{Funcs: []extism.Func{{
		Name: "tick", Call: func(ctx context.Context, _ *extism.Memory, _ []uint64) error {
			_, err := sleeping(1)(ctx, nil)
			return err
		},
	}}})
	if err != nil {
		return host.Result{}, err
	}
	limits := host.Limits{MaxOutput: p.maxOutput}
	if !p.isTimed {
		limits.ScriptTimeout = patience
	}
	h := newHost(t, host.Options{Beans: map[string]any{"plugin": bean}, Limits: limits})
	addFunc(t, h, spec.Tool{Name: "o"}, sleeping(p.otherTakes))
	return callOn(t, h, spec.Tool{
		Name: "t", Bean: &spec.Bean{Name: "plugin", Method: "f"}, Streaming: true,
		Permissions: spec.Permissions{Net: []string{loopback}, Tools: []string{"o"}},
	}, p.input)
}

func (p plugin) run(t *testing.T) error {
	_, err := p.call(t)
	return err
}
