package limits

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"testing"
	"time"

	goredis "github.com/redis/go-redis/v9"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/host/otel"
	"github.com/toolcrib/toolcrib/host/redis"
	"github.com/toolcrib/toolcrib/spec"
)

var operationsLimits = []limit{
	{says: "| `Timeout` |", most: 500, slack: 1, refusal: "dependency_unavailable", try: onFakeTime(func(t *testing.T, n int) error {
		store, err := redis.New(redis.Options{Prefix: "p", Redis: goredis.UniversalOptions{
			Addrs: []string{loopback + ":1"},
			Dialer: func(context.Context, string, string) (net.Conn, error) {
				near, far := net.Pipe()
				go grantSlowly(t.Context(), far, n)
				return near, nil
			},
		}})
		must(t, err)
		defer time.Sleep(time.Second) // for the client's own goroutines to end
		defer store.Close()
		h := addFunc(t, newHost(t, host.Options{Limiter: store}), spec.Tool{Name: "t", RateLimit: spec.RateLimit{Concurrency: 1}}, echo)
		_, err = h.Call(t.Context(), host.Request{Tool: "t"})
		return err
	})},
	{says: "| `Lease` |", most: 10, testedBy: "TestADeadReplicaKeepsItsSlotsForTheLease"},
	{says: "A result over", most: mib, refusal: lost, try: func(t *testing.T, n int) error {
		var store lastValue
		tool := spec.Tool{Name: "t", Version: "1", Cache: spec.Cache{Enabled: true}}
		h := addFunc(t, newHost(t, host.Options{Cache: &store}), tool, func(context.Context, raw) (raw, error) { return raw(padded(`"_"`, n)), nil })
		_, err := h.Call(t.Context(), host.Request{Tool: "t"})
		must(t, err)
		return whole(len(store) >= n)
	}},
	{says: "Each text is cut at", of: "traced arguments", most: 16 * kib, refusal: lost, try: tracing("gen_ai.tool.call.arguments")},
	{says: "Each text is cut at", of: "a traced result", most: 16 * kib, refusal: lost, try: tracing("gen_ai.tool.call.result")},
}

var designLimits = []limit{
	{says: "These snapshots take at most", most: 16 * mib, testedBy: "TestSnapshotsAreBoundedTogether"},
}

// grantSlowly stands in for Redis, which cannot run on fake time. It grants the slots that
// a report asks for after n milliseconds, and knows no other command.
func grantSlowly(ctx context.Context, conn net.Conn, n int) {
	const wanted = 10 // its place in a report
	defer conn.Close()
	for commands := bufio.NewReader(conn); ; {
		var count, size int
		var words []string
		if _, err := fmt.Fscanf(commands, "*%d\r\n", &count); err != nil {
			return
		}
		for range count {
			_, _ = fmt.Fscanf(commands, "$%d\r\n", &size)
			word := make([]byte, size+len("\r\n"))
			_, _ = io.ReadFull(commands, word)
			words = append(words, string(word[:size]))
		}
		reply := "-ERR unknown command\r\n"
		if words[0] == "evalsha" {
			_, _ = sleeping(n)(ctx, nil)
			reply = "*3\r\n:" + words[wanted] + "\r\n:0\r\n:0\r\n"
		}
		_, _ = io.WriteString(conn, reply)
	}
}

// lastValue is a host.Cache that only shows what it was given.
type lastValue []byte

func (*lastValue) Get(context.Context, string) ([]byte, time.Duration, bool) { return nil, 0, false }
func (v *lastValue) Put(_ string, value []byte, _ time.Duration)             { *v = value }

// tracing tries a call whose input and output have n bytes, which an attribute of its span must hold.
func tracing(attribute string) func(*testing.T, int) error {
	return func(t *testing.T, n int) error {
		spans, text := tracetest.NewSpanRecorder(), padded(`{"a":"_"}`, n)
		tracer, err := otel.New(otel.Options{Content: true, TracerProvider: sdktrace.NewTracerProvider(sdktrace.WithSpanProcessor(spans))})
		must(t, err)
		h := addFunc(t, newHost(t, host.Options{Tracer: tracer}), spec.Tool{Name: "t"}, echo)
		_, err = h.Call(t.Context(), host.Request{Tool: "t", Input: raw(text)})
		must(t, err)
		for _, a := range spans.Ended()[0].Attributes() {
			if string(a.Key) == attribute {
				return whole(a.Value.AsString() == text)
			}
		}
		return fmt.Errorf("the span has no %s", attribute)
	}
}
