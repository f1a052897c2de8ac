package tests

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/spec"
)

func TestAForgottenAwaitLosesNoWrite(t *testing.T) {
	var written atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/stall" {
			<-r.Context().Done()
		} else {
			written.Add(1)
		}
	}))
	defer server.Close()
	h, err := host.New(t.Context(), host.Options{AllowNet: []string{"127.0.0.1"}, Rules: []host.Rule{{Effect: host.Allow}}})
	if err != nil {
		t.Fatal(err)
	}
	defer h.Close(t.Context())
	save := func(_ context.Context, n int64) (int64, error) {
		if n < 0 {
			return 0, errors.New("the disk is full")
		}
		return written.Add(n), nil
	}
	read := func(ctx context.Context, _ int) (int, error) {
		<-ctx.Done()
		return 0, ctx.Err()
	}
	if err := errors.Join(
		host.AddFunc(t.Context(), h, spec.Tool{Name: "save", Safety: spec.Destructive}, save),
		host.AddFunc(t.Context(), h, spec.Tool{Name: "read"}, read),
	); err != nil {
		t.Fatal(err)
	}
	for source, want := range map[string]string{
		`[1, 2].forEach(async n => { await tools.save(n); await tools.save(n) })`: `6 "done"`,
		`fetch(input, { method: 'post' }).then(() => tools.save(2))`:              `3 "done"`,
		`tools.save(-1)`:                       "did not await failed after its result: execution_failed: the disk is full",
		`await tools.save(-1).catch(() => {})`: `0 "done"`,
		`tools.read(1); fetch(input + '/stall'); setInterval(() => {})`:              `0 "done"`,
		`fetch(input + '/stall', { method: 'PUT', signal: AbortSignal.timeout(1) })`: `0 "done"`,
	} {
		written.Store(0)
		if err := h.Add(t.Context(), spec.Tool{
			Name: "t", Safety: spec.Destructive, Permissions: spec.Permissions{Net: []string{"127.0.0.1"}, Tools: []string{"save", "read"}},
			Script: &spec.Script{Language: spec.JavaScript, Source: source + "\nreturn 'done'"},
		}); err != nil {
			t.Fatal(err)
		}
		result, _ := h.Call(t.Context(), host.Request{Tool: "t", Input: []byte(strconv.Quote(server.URL))})
		if got := fmt.Sprint(written.Load(), " ", result.Text()); !strings.Contains(got, want) {
			t.Errorf("%s gave %s, want %s", source, got, want)
		}
	}
}
