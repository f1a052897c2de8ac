package main

import (
	"context"
	"fmt"
	"io/fs"
	"runtime"
	"testing/fstest"

	"github.com/toolcrib/toolcrib/bench/engine"
	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/spec"
)

// loading times manifests from files in memory to a new Host, and a search among them.
func (b *bench) loading() error {
	b.table("Loading script tools", "Tools", "One core", "Two cores", "Heap kept", "A search")
	for _, count := range []int{100, 10_000} {
		files := catalogue(count)
		before := liveHeap()
		h, err := load(files)
		if err != nil {
			return err
		}
		heap := liveHeap() - before
		session, err := h.NewSession(host.SessionOptions{})
		if err != nil {
			return err
		}
		search := &entrant{turn: repeating(func([]byte) ([]byte, error) {
			return fmt.Append(nil, len(session.Search("find the invoice records of a region by id", 5))), nil
		}, engine.Case{Want: []byte("5")})}
		b.race(search)
		if err := h.Close(context.Background()); err != nil {
			return err
		}

		loader := repeating(func([]byte) ([]byte, error) {
			h, err := load(files)
			if err != nil {
				return nil, err
			}
			return []byte("null"), h.Close(context.Background())
		}, engine.Case{Want: []byte("null")})
		one, two := &entrant{turn: onCores(1, loader)}, &entrant{turn: onCores(2, loader)}
		brief := options{rounds: min(b.rounds, 3), turn: b.turn} // a call can take seconds
		brief.race(one, two)
		b.mustWork("loading", one, two, search)
		b.row(fmt.Sprint(count), formatTime(one.median()), formatTime(two.median()), threeDigits(heap/1e6)+" MB", formatTime(search.median()))
	}
	return nil
}

func load(files fs.FS) (*host.Host, error) {
	tools, err := spec.Load(files)
	if err != nil {
		return nil, err
	}
	h, err := host.New(context.Background(), host.Options{})
	if err != nil {
		return nil, err
	}
	return h, h.Add(context.Background(), tools...)
}

func liveHeap() float64 {
	var m runtime.MemStats
	runtime.GC()
	runtime.GC() // which empties sync.Pools
	runtime.ReadMemStats(&m)
	return float64(m.HeapAlloc)
}

// catalogue makes files that each have a deferred JavaScript tool, with a schema and a source of its own.
func catalogue(count int) fs.FS {
	verbs, nouns := []string{"get", "list", "update", "export", "find"}, []string{"order", "invoice", "customer", "ticket", "parcel", "report", "payment"}
	files := fstest.MapFS{}
	for i := range count {
		files[fmt.Sprint(i, ".yaml")] = &fstest.MapFile{Data: fmt.Appendf(nil, `specification: anguscopilot-tool/1.0.0
info:
  name: %[1]s_%[2]s_%[3]d
  description: Use this to %[1]s the %[2]s records of region %[4]d, by their id.
spec:
  implementation: script
  input:
    type: object
    required: [id]
    properties:
      id: { type: integer, minimum: 1 }
      field%[3]d: { type: string, default: none }
  output: { type: object }
  script:
    language: javascript
    source: |
      const words = input.field%[3]d.split(' ').map(word => word.toUpperCase())
      return { id: input.id + %[3]d, words }
---
schema_version: 0.2.0
interface_id: interface_%[3]d
tool_id: %[1]s_%[2]s_%[3]d
schema_visibility: deferred
`, verbs[i%len(verbs)], nouns[i%len(nouns)], i, i%100)}
	}
	return files
}
