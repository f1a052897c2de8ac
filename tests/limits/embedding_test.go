package limits

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/spec"
)

var hostLimits = []limit{
	{says: "`ScriptTimeout`, `HTTPTimeout`", of: "ScriptTimeout", most: 5 * second, spelt: "5 s", slack: 1, refusal: "timeout of 5s",
		try: waiting(spec.JavaScript, "await new Promise(wake => setTimeout(wake, %d))")},
	{says: "`ScriptTimeout`, `HTTPTimeout`", of: "HTTPTimeout", most: 30 * second, spelt: "30 s", slack: 1, refusal: "timeout of 30s", try: onFakeTime(func(t *testing.T, n int) error {
		return getInMemory(t, func(_ http.ResponseWriter, r *http.Request) { _, _ = sleeping(n)(r.Context(), nil) })
	})},
	{says: "| `MaxTimeout` |", most: 24 * 60 * minute, spelt: "24 h", refusal: "MaxTimeout", try: func(t *testing.T, n int) error {
		tool := script(spec.JavaScript, "1")
		tool.Script.Timeout = milliseconds(n)
		return run(t, tool, "{}")
	}},
	{says: "| `MaxTimeout` |", of: "MaxTimeout of an Eval", most: 24 * 60 * minute, spelt: "24 h", slack: 1, refusal: "timeout of 24h", try: onFakeTime(func(t *testing.T, n int) error {
		source := fmt.Sprintf("await new Promise(wake => setTimeout(wake, %d))", n)
		_, err := newHost(t, host.Options{}).Eval(t.Context(), host.EvalRequest{Script: spec.Script{Source: source, Timeout: 48 * time.Hour}})
		return err
	})},
	{says: "| `timeout_ms` |", most: 700, spelt: "timeout_ms", slack: 1, refusal: "timeout of 700ms", try: onFakeTime(func(t *testing.T, n int) error {
		h := newHost(t, host.Options{Policies: host.Policies{Execution: map[string]spec.ExecutionProfile{"brief": {Timeout: milliseconds(700)}}}})
		addFunc(t, h, spec.Tool{Name: "t", Interface: spec.Interface{ExecutionProfileRef: "brief"}}, sleeping(n))
		_, err := h.Call(t.Context(), host.Request{Tool: "t"})
		return err
	})},
	{says: "`ScriptMemoryMB`", most: 64, slack: 12, refusal: "memory limit of 64 MiB", try: running(spec.JavaScript, "new Uint8Array(%d << 20).length")},
	{says: "| `MemoryBudgetMB` |", most: 4096, refusal: lost, try: reserving(nil)},
	{says: "Scripts with tool grants get", most: 2048, spelt: "half", refusal: lost, try: reserving([]string{"other"})},
	{says: "may start together", of: "calls that start together", most: 2, spelt: "200 a second", refusal: lost, try: startingTogether(spec.RateLimit{QPS: 200})},
	{says: "may start together", of: "the rate from which they do", most: 200, isLeast: true, refusal: lost, try: func(t *testing.T, n int) error {
		return startingTogether(spec.RateLimit{QPS: float64(n)})(t, 2)
	}},
	{says: "`MaxRunning`, `MaxWaiting`", of: "MaxRunning", most: 256, refusal: lost, try: startingTogether(spec.RateLimit{})},
	{says: "`MaxRunning`, `MaxWaiting`", of: "MaxWaiting", most: 10_000, refusal: "MaxWaiting", try: onFakeTime(func(t *testing.T, n int) error {
		_, err := crowd(t, addFunc(t, newHost(t, host.Options{}), spec.Tool{Name: "t"}, sleeping(second)), slices.Repeat([]string{"t"}, 256+n))
		return err
	})},
	{says: "`MaxInput`, `MaxOutput`", of: "MaxInput", most: 16 * mib, refusal: "MaxInput", capMiB: 64, try: checking("{}", func(n int) string { return padded(`"_"`, n) })},
	{says: "`MaxInput`, `MaxOutput`", of: "MaxOutput", most: 16 * mib, refusal: "MaxOutput", try: running(spec.JavaScript, "'x'.repeat(%d - 2)")},
	{says: "`MaxInput`, `MaxOutput`", of: "a chunk", most: 16 * mib, refusal: "MaxOutput", try: func(t *testing.T, n int) error {
		tool := script(spec.JavaScript, "emit('x'.repeat(input - 2))")
		tool.Streaming = true
		return run(t, tool, strconv.Itoa(n))
	}},
	{says: "`MaxSource`", most: 2 * mib, refusal: "2 MiB", try: loading(spec.JavaScript, func(n int) string { return padded("1 //_", n) })},
	{says: "`MaxSource`", of: "MaxSource as an option", most: 2 * mib, refusal: "MaxSource", try: func(t *testing.T, n int) error {
		h, err := host.New(t.Context(), host.Options{Limits: host.Limits{MaxSource: n}})
		if err != nil {
			return err
		}
		return h.Close(t.Context())
	}},
	{says: "`MaxDepth`", of: "MaxDepth of input", most: 1000, refusal: "limit of 1000", try: checking("{}", func(n int) string { return nest("[", "", "]", n) })},
	{says: "`MaxDepth`", of: "MaxDepth of output", most: 1000, refusal: "1000", try: running(spec.JavaScript, "let a = 1; for (let i = 0; i < %d; i++) a = [a]; a")},
	{says: "`MaxLog`", most: 64 * kib, slack: 1, refusal: lost, try: func(t *testing.T, n int) error {
		result, err := call(t, script(spec.JavaScript, "console.log('x'.repeat(input))"), strconv.Itoa(n))
		must(t, err)
		return whole(result.Logs[0].Text == repeat("x", n))
	}},
	{says: "`MaxCallDepth`", most: 10_000, slack: 2, refusal: "MaxCallDepth", try: running(spec.JavaScript, "const f = n => n > 1 ? 1 + f(n - 1) : 1; f(%d)")},
	{says: "`MaxOperations`, `MaxNesting`", of: "MaxOperations", most: 1000, refusal: "MaxOperations", try: callingItself("for (let i = 0; i < input; i++) await tools.t(0)")},
	{says: "`MaxOperations`, `MaxNesting`", of: "MaxNesting", most: 8, refusal: "MaxNesting", try: callingItself("if (input > 0) await tools.t(input - 1)")},
	{says: "`MaxInlineChars`", most: 30_000, refusal: lost, try: func(t *testing.T, n int) error {
		result, err := call(t, script(spec.JavaScript, "'é'.repeat(input - 2)"), strconv.Itoa(n))
		must(t, err)
		return whole(result.Preview == nil)
	}},
	{says: "`ResultBytes`, `ResultTTL`", of: "ResultBytes", most: 64 * mib, slack: mib, refusal: "no result", capMiB: 200, try: func(t *testing.T, n int) error {
		return readFirst(t, (n+mib-1)/mib, 0)
	}},
	{says: "`ResultBytes`, `ResultTTL`", of: "ResultTTL", most: 60 * minute, spelt: "1 h", slack: 1, refusal: "expired", try: onFakeTime(func(t *testing.T, n int) error {
		return readFirst(t, 1, milliseconds(n))
	})},
	{says: "`CacheBytes`", most: 64 * mib, slack: mib, refusal: lost, capMiB: 420, try: func(t *testing.T, n int) error {
		h := newHost(t, host.Options{})
		tool := spec.Tool{Name: "t", Cache: spec.Cache{Enabled: true}, Interface: spec.Interface{MaxInlineChars: 2 * mib}}
		must(t, host.AddFunc(t.Context(), h, tool, func(context.Context, int) (raw, error) { return raw(padded(`"_"`, mib)), nil }))
		var last host.Result
		count := (n + mib - 1) / mib
		for i := range count + 1 {
			last, _ = h.Call(t.Context(), host.Request{Tool: "t", Input: raw(strconv.Itoa(i % count))})
		}
		return whole(last.Cached)
	}},
	{says: "is logged as a warning", most: 48, refusal: lost, try: func(t *testing.T, n int) error {
		var log strings.Builder
		addFunc(t, newHost(t, host.Options{Logger: slog.New(slog.NewTextHandler(&log, nil))}), spec.Tool{Name: repeat("x", n)}, echo)
		return whole(!strings.Contains(log.String(), "WARN"))
	}},
	{says: "Other limits are fixed", of: "a file", most: 4 * mib, refusal: "limit of 4 MiB", try: parsing(func(n int) string { return padded(jsonHead+`"_"}`, n) })},
	{says: "loses its middle", most: 8 * kib, refusal: lost, try: func(t *testing.T, n int) error {
		h, message := newHost(t, host.Options{}), repeat("x", n)
		must(t, host.AddFunc(t.Context(), h, spec.Tool{Name: "t"}, func(context.Context, raw) (raw, error) { return nil, errors.New(message) }))
		result, _ := h.Call(t.Context(), host.Request{Tool: "t"})
		return whole(result.Err.Message == message)
	}},
}

// readFirst makes results of 1 MiB each, waits, and reads from the first.
func readFirst(t *testing.T, results int, wait time.Duration) error {
	h, output := newHost(t, host.Options{}), raw(padded(`"_"`, mib))
	must(t, host.AddFunc(t.Context(), h, spec.Tool{Name: "t"}, func(context.Context, raw) (raw, error) { return output, nil }))
	session, err := h.NewSession(host.SessionOptions{})
	must(t, err)
	var first string
	for range results {
		result, err := session.Call(t.Context(), host.Request{Tool: "t"})
		must(t, err)
		first = cmp.Or(first, result.Preview.Ref)
	}
	time.Sleep(wait)
	_, err = session.Read(first, 0, 0)
	return err
}

func callingItself(source string) func(*testing.T, int) error {
	return func(t *testing.T, n int) error {
		tool := script(spec.JavaScript, source)
		tool.Permissions.Tools = []string{tool.Name}
		return run(t, tool, fmt.Sprint(n))
	}
}

// crowd calls tools at once, on fake time, and gives the load that they make and their errors.
func crowd(t *testing.T, h *host.Host, tools []string) (host.Stats, error) {
	errs := make([]error, len(tools))
	var callers sync.WaitGroup
	for i, tool := range tools {
		callers.Go(func() { _, errs[i] = h.Call(t.Context(), host.Request{Tool: tool}) })
	}
	synctest.Wait()
	load := h.Stats()
	callers.Wait()
	return load, errors.Join(errs...)
}

// startingTogether tries n calls of a tool, of which none may wait.
func startingTogether(limit spec.RateLimit) func(*testing.T, int) error {
	return onFakeTime(func(t *testing.T, n int) error {
		h := addFunc(t, newHost(t, host.Options{}), spec.Tool{Name: "t", RateLimit: limit}, sleeping(second))
		load, err := crowd(t, h, slices.Repeat([]string{"t"}, n))
		must(t, err)
		return whole(load.Running == n)
	})
}

// reserving tries scripts whose memory limits come to n MiB, of which none may wait.
func reserving(grants []string) func(*testing.T, int) error {
	return onFakeTime(func(t *testing.T, n int) error {
		h, names := newHost(t, host.Options{}), []string{"a", "b", "c", "d", "e"}
		for i, name := range names {
			tool := script(spec.JavaScript, "await new Promise(wake => setTimeout(wake, 1000))")
			tool.Name, tool.Permissions.Tools, tool.Script.MemoryLimitMB = name, grants, (n+i)/len(names)
			must(t, h.Add(t.Context(), tool))
		}
		load, err := crowd(t, h, names)
		must(t, err)
		return whole(load.MemoryMB == n)
	})
}
