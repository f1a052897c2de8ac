package limits

import (
	"context"
	"encoding/binary"
	"errors"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	sdk "github.com/extism/go-sdk"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/host/mcp"
	"github.com/toolcrib/toolcrib/plugins/extism"
	"github.com/toolcrib/toolcrib/spec"
)

var pluginLimits = []limit{
	{says: "The main module, whose exports", of: "libraries", most: 16, refusal: "the limit is 17", try: func(t *testing.T, n int) error {
		modules := []sdk.Wasm{sdk.WasmData{Name: "main", Data: []byte(smallPlugin)}}
		for name := range strings.FieldsSeq(numbered("library%d ", n)) {
			modules = append(modules, sdk.WasmData{Name: name, Data: []byte(smallPlugin)})
		}
		return runPlugin(t, modules...)
	}},
	{says: "Bound all vars together", testedBy: "TestOneLimitCoversAllMemory TestAsABean"},
	{says: "The plugin sets an error", most: 4 * kib, testedBy: "TestOutputIsBounded"},
	{says: "It runs, sleeps or waits past its timeout", testedBy: "TestRunawaysAreStopped"},
	{says: "It runs out of memory", testedBy: "TestEachRunHasItsOwnMemoryLimit TestStackIsBounded TestLibrariesShareTheStackLimit TestTablesAreBounded"},
	{says: "It traps, or uses an address", testedBy: "TestKernelTakesAnyArgumentsInAnyOrder"},
	{says: "It gives a WASI call over", most: 4096, testedBy: "TestWASICallsOfUnboundedWorkAreRefused"},
	{says: "Its output or a chunk is over", testedBy: "TestOutputIsBounded"},
	{says: "A plugin is refused at load", of: "size", most: 64 * mib, refusal: "the limit is 67108864", capMiB: 160, try: func(t *testing.T, n int) error {
		custom := n - len(smallPlugin) - 5 // a section of zeros, after its id and four bytes of length
		module := binary.AppendUvarint([]byte(smallPlugin+"\x00"), uint64(custom))
		return runPlugin(t, sdk.WasmData{Data: slices.Grow(module, custom)[:n]})
	}},
	{says: "tangled to compile quickly", testedBy: "TestCodeThatWouldExhaustTheCompilerIsRefused"},
}

// smallPlugin exports f, which returns 0.
const smallPlugin = "\x00asm\x01\x00\x00\x00" + "\x01\x05\x01\x60\x00\x01\x7f" + "\x03\x02\x01\x00" + "\x07\x05\x01\x01f\x00\x00" + "\x0a\x06\x01\x04\x00\x41\x00\x0b"

func runPlugin(t *testing.T, modules ...sdk.Wasm) error {
	plugin, err := extism.New(t.Context(), sdk.Manifest{Wasm: modules}, extism.Options{})
	if err != nil {
		return err
	}
	h, err := host.New(t.Context(), host.Options{Beans: map[string]any{"plugin": plugin}, Limits: host.Limits{ScriptTimeout: patience}})
	must(t, err)
	defer h.Close(t.Context())
	if err = h.Add(t.Context(), spec.Tool{Name: "t", Bean: &spec.Bean{Name: "plugin", Method: "f"}}); err == nil {
		_, err = h.Call(t.Context(), host.Request{Tool: "t"})
	}
	return err
}

var mcpLimits = []limit{
	{says: "`MaxMessage`", most: 20 * mib, refusal: "20971520", capMiB: 200, try: func(t *testing.T, n int) error {
		const handshake = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"c","version":"1"}}}`
		server, err := mcp.NewServer(shared(), mcp.Options{})
		must(t, err)
		request := httptest.NewRequestWithContext(t.Context(), http.MethodPost, "http://"+loopback, strings.NewReader(handshake+repeat(" ", n-len(handshake))))
		request.RemoteAddr, request.Header = loopback+":1", http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}}
		response := httptest.NewRecorder()
		if server.ServeHTTP(response, request); response.Code != http.StatusOK {
			return errors.New(response.Body.String())
		}
		return nil
	}},
	{says: "`MaxMessage`", of: "on stdio", testedBy: "TestABadLineFailsOnlyItself"},
	{says: "`MaxSessions`", most: 1000, testedBy: "TestSessionsAreBounded"},
	{says: "`SessionTimeout`", testedBy: "TestIdleSessionsEnd"},
	{says: "`ScriptTimeout`", testedBy: "TestScriptsReachOnlyWhatTheModelCan TestAScriptOutOfTimeWithdrawsItsQuestion"},
	{says: "calls are paused", most: 1024, testedBy: "TestUnansweredQuestionsAreBounded"},
	{says: "takes no chunk for", most: 30, testedBy: "TestAChunkWaitsThirtySeconds"},
	{says: "updates behind", most: 256, testedBy: "TestProgressPastTheBacklogIsDropped"},
	{says: "for ten minutes", testedBy: "TestAQuestionLastsTenMinutes"},
	{says: "have one more second", testedBy: "TestTheEndOfInputCancelsCalls"},
	{says: "no answer in a minute", testedBy: "TestAServerCannotHangItsClient"},
}

var operationsLimits = []limit{
	{says: "| `Timeout` |", testedBy: "TestOutage"},
	{says: "| `Lease` |", testedBy: "TestSlotsLastAsLongAsTheirProcess"},
	{says: "A result over", most: mib, refusal: lost, try: func(t *testing.T, n int) error {
		var store lastValue
		h, err := host.New(t.Context(), host.Options{Cache: &store})
		must(t, err)
		defer h.Close(t.Context())
		tool := spec.Tool{Name: "t", Version: "1", Cache: spec.Cache{Enabled: true}}
		must(t, host.AddFunc(t.Context(), h, tool, func(context.Context, raw) (raw, error) { return raw(padded(`"_"`, n)), nil }))
		_, err = h.Call(t.Context(), host.Request{Tool: "t"})
		must(t, err)
		return whole(len(store) >= n)
	}},
	{says: "Each text is cut at", most: 16 * kib, testedBy: "TestContent"},
}

// lastValue is a host.Cache that only shows what it was given.
type lastValue []byte

func (*lastValue) Get(context.Context, string) ([]byte, time.Duration, bool) { return nil, 0, false }
func (v *lastValue) Put(_ string, value []byte, _ time.Duration)             { *v = value }
