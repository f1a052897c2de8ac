package redis_test

import (
	"strconv"
	"sync/atomic"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/spec"
)

func BenchmarkCall(b *testing.B) {
	var serial atomic.Int64
	same := func() raw { return raw(`1`) }
	for _, bench := range []struct {
		name       string
		tool       spec.Tool
		input      func() raw
		cacheBytes int
	}{
		{name: "unlimited", tool: spec.Tool{Name: "t"}, input: same},
		{name: "concurrency", tool: limited("t", 100, 0), input: same},
		{name: "qps", tool: limited("t", 0, 1e7), input: same},
		{name: "hit in memory", tool: cached("t"), input: same},
		{name: "hit in Redis", tool: cached("t"), input: same, cacheBytes: 1},
		{name: "miss", tool: cached("t"), input: func() raw { return strconv.AppendInt(nil, serial.Add(1), 10) }},
	} {
		for _, callers := range []int{1, 64} {
			b.Run(bench.name+"/callers="+strconv.Itoa(callers), func(b *testing.B) {
				d := deploy(b)
				d.host.Limits.CacheBytes = bench.cacheBytes
				callFrom(b, callers, bench.input, d.replica().with(bench.tool, echo))
			})
		}
	}
	b.Run("contended", func(b *testing.B) {
		d, tool := deploy(b), limited("t", 4, 0)
		callFrom(b, 64, same, d.replica().with(tool, echo), d.replica().with(tool, echo))
	})
}

func callFrom(b *testing.B, callers int, input func() raw, replicas ...*replica) {
	var group errgroup.Group
	var calls atomic.Int64
	b.ReportAllocs()
	b.ResetTimer()
	for i := range callers {
		group.Go(func() (err error) {
			for err == nil && calls.Add(1) <= int64(b.N) {
				_, err = replicas[i%len(replicas)].Call(b.Context(), host.Request{Tool: "t", Input: input()})
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		b.Fatal(err)
	}
}
