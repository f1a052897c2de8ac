// Package toolcrib runs cases as an agent would: from a manifest, through the
// whole of Host.Call, with every limit on.
package toolcrib

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"

	"github.com/toolcrib/toolcrib/bench/engine"
	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/spec"
)

const manifest = `specification: anguscopilot-tool/1.0.0
info: { name: %s }
spec:
  implementation: script
  input: { type: %s }
  output: { type: %s }
  script: { language: %s, timeout: 30s, memoryLimitMb: %d, source: %s }
`

// New returns an engine whose scripts have memoryMB each. They share one Host,
// which lasts as long as the process.
func New(memoryMB int) engine.Engine {
	ctx := context.Background()
	open := sync.OnceValues(func() (*host.Host, error) { return host.New(ctx, host.Options{}) })
	return func(c engine.Case) (engine.Call, error) {
		h, err := open()
		if err != nil {
			return nil, err
		}
		source, err := json.Marshal(c.Source)
		if err != nil {
			return nil, err
		}
		tools, err := spec.Parse(c.Name+".yaml",
			fmt.Appendf(nil, manifest, c.Name, typeOf(c.Input), typeOf(c.Want), c.Language, memoryMB, source))
		if err != nil {
			return nil, err
		}
		if err := h.Add(ctx, tools...); err != nil {
			return nil, err
		}
		return func(input []byte) ([]byte, error) {
			result, err := h.Call(ctx, host.Request{Tool: c.Name, Input: input})
			return result.Output, err
		}, nil
	}
}

// typeOf gives the JSON Schema type of a value.
func typeOf(value json.RawMessage) string {
	switch value[0] {
	case '{':
		return "object"
	case '[':
		return "array"
	case '"':
		return "string"
	case 't', 'f':
		return "boolean"
	case 'n':
		return `"null"`
	}
	return "number"
}
