package limits

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/spec"
)

var hostLimits = []limit{
	{says: "`ScriptTimeout`, `HTTPTimeout`", testedBy: "TestScriptsGetTheirLimitsAndGrants TestEndlessWorkTimesOut TestHTTPBadServers"},
	{says: "`MaxTimeout`", most: 86_400, spelt: "24 h", refusal: "MaxTimeout", try: func(t *testing.T, n int) error {
		tool := script(spec.JavaScript, "1")
		tool.Script.Timeout = time.Duration(n) * time.Second
		return run(t, tool, "{}")
	}},
	{says: "`ScriptMemoryMB`", most: 64, slack: 12, refusal: "memory limit of 64 MiB", try: running(spec.JavaScript, "new Uint8Array(%d << 20).length")},
	{says: "`MemoryBudgetMB`", most: 4096, testedBy: "TestScriptsShareTheMemoryBudget"},
	{says: "`MaxRunning`, `MaxWaiting`", of: "MaxRunning", most: 256, refusal: lost, try: func(t *testing.T, n int) error {
		load, _ := crowd(t, n)
		return whole(load.Running == n)
	}},
	{says: "`MaxRunning`, `MaxWaiting`", of: "MaxWaiting", most: 10_000, refusal: "MaxWaiting", try: func(t *testing.T, n int) error {
		_, err := crowd(t, 256+n)
		return err
	}},
	{says: "`MaxInput`, `MaxOutput`", of: "MaxInput", most: 16 * mib, refusal: "MaxInput", capMiB: 64, try: checking("{}", func(n int) string { return padded(`"_"`, n) })},
	{says: "`MaxInput`, `MaxOutput`", of: "MaxOutput", most: 16 * mib, refusal: "MaxOutput", try: running(spec.JavaScript, "'x'.repeat(%d - 2)")},
	{says: "`MaxInput`, `MaxOutput`", of: "a chunk", most: 16 * mib, refusal: "MaxOutput", try: func(t *testing.T, n int) error {
		tool := script(spec.JavaScript, "emit('x'.repeat(input - 2))")
		tool.Streaming = true
		return run(t, tool, strconv.Itoa(n))
	}},
	{says: "`MaxSource`", most: 2 * mib, refusal: "2 MiB", try: loading(spec.JavaScript, func(n int) string { return padded("1 //_", n) })},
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
	{says: "`ResultBytes`, `ResultTTL`", of: "ResultTTL", most: 3600, spelt: "1 h", slack: 1, refusal: "expired", try: func(t *testing.T, n int) (err error) {
		synctest.Test(t, func(t *testing.T) { err = readFirst(t, 1, time.Duration(n)*time.Second) })
		return err
	}},
	{says: "`CacheBytes`", most: 64 * mib, slack: mib, refusal: lost, capMiB: 420, try: func(t *testing.T, n int) error {
		h := newHost(t)
		tool := spec.Tool{Name: "t", Cache: spec.Cache{Enabled: true}, Interface: spec.Interface{MaxInlineChars: 2 * mib}}
		must(t, host.AddFunc(t.Context(), h, tool, func(context.Context, int) (raw, error) { return raw(padded(`"_"`, mib)), nil }))
		var last host.Result
		count := (n + mib - 1) / mib
		for i := range count + 1 {
			last, _ = h.Call(t.Context(), host.Request{Tool: "t", Input: raw(strconv.Itoa(i % count))})
		}
		return whole(last.Cached)
	}},
	{says: "loses its middle", most: 8 * kib, refusal: lost, try: func(t *testing.T, n int) error {
		h, message := newHost(t), repeat("x", n)
		must(t, host.AddFunc(t.Context(), h, spec.Tool{Name: "t"}, func(context.Context, raw) (raw, error) { return nil, errors.New(message) }))
		result, _ := h.Call(t.Context(), host.Request{Tool: "t"})
		return whole(result.Err.Message == message)
	}},
}

func newHost(t *testing.T) *host.Host {
	h, err := host.New(t.Context(), host.Options{})
	must(t, err)
	t.Cleanup(func() { must(t, h.Close(context.Background())) })
	return h
}

// readFirst makes results of 1 MiB each, waits, and reads from the first.
func readFirst(t *testing.T, results int, wait time.Duration) error {
	h, output := newHost(t), raw(padded(`"_"`, mib))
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

// crowd makes n calls at once, and gives the load that they make and their errors.
func crowd(t *testing.T, n int) (load host.Stats, err error) {
	synctest.Test(t, func(t *testing.T) {
		h, errs := newHost(t), make([]error, n)
		must(t, host.AddFunc(t.Context(), h, spec.Tool{Name: "t"}, func(_ context.Context, input raw) (raw, error) {
			time.Sleep(time.Second)
			return input, nil
		}))
		var callers sync.WaitGroup
		for i := range errs {
			callers.Go(func() { _, errs[i] = h.Call(t.Context(), host.Request{Tool: "t"}) })
		}
		synctest.Wait()
		load = h.Stats()
		callers.Wait()
		err = errors.Join(errs...)
	})
	return load, err
}
