// Package interfaces puts one job behind each of Toolcrib's interfaces.
package interfaces

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http/httptest"
	"slices"
	"strings"

	sdk "github.com/extism/go-sdk"

	"github.com/toolcrib/toolcrib/bench/engine"
	"github.com/toolcrib/toolcrib/bench/engine/toolcrib"
	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/plugins/extism"
)

// A Way is one interface.
type Way struct {
	Name, Title string
	// Prepare gives a call that is safe for concurrent use. It may change the case into one that it can run.
	Prepare func(*engine.Case) (engine.Call, error)
}

// A Builder compiles the Go program in a folder of the repository, and gives its path.
type Builder func(folder string, flags []string, env ...string) (string, error)

// A Fixture is a Host and what its tools need.
type Fixture struct {
	host    toolcrib.Host
	server  *httptest.Server
	scratch string
	command string
	closers []func()
}

// Open builds the command and a plugin, and starts a server on the loopback. It keeps files in scratch.
func Open(scratch string, build Builder) (*Fixture, error) {
	command, err := build("cmd/toolcrib", nil)
	if err != nil {
		return nil, err
	}
	wasm, err := build("examples/plugin/words", []string{"-buildmode=c-shared"}, "GOOS=wasip1", "GOARCH=wasm")
	if err != nil {
		return nil, err
	}
	words, err := extism.New(context.Background(), sdk.Manifest{Wasm: []sdk.Wasm{sdk.WasmFile{Path: wasm}}}, extism.Options{})
	if err != nil {
		return nil, err
	}
	server := serveOrders()
	h, err := toolcrib.New(host.Options{
		Beans:    map[string]any{"counter": counter{}, "words": words},
		AllowNet: []string{server.Listener.Addr().String()},
		Secrets:  func(context.Context, host.SecretRequest) (string, error) { return "a-key-for-the-benchmark", nil },
	})
	if err != nil {
		server.Close()
		return nil, err
	}
	return &Fixture{host: h, server: server, scratch: scratch, command: command}, nil
}

func (f *Fixture) onClose(closer func()) { f.closers = append(f.closers, closer) }

// Close stops the clients, the servers and the Host.
func (f *Fixture) Close() error {
	for _, closer := range slices.Backward(f.closers) {
		closer()
	}
	defer f.server.Close()
	return f.host.Close(context.Background())
}

// Ways lists the interfaces.
func (f *Fixture) Ways() []Way {
	return []Way{
		{"call", "`Call`, JavaScript", f.script},
		{"schema", "`Call`, JavaScript, under a full schema with defaults", f.withSchema},
		{"groovy", "`Call`, Groovy", f.groovy},
		{"eval", "`Eval`", func(c *engine.Case) (engine.Call, error) { return f.host.Evaluate(*c) }},
		{"batch", fmt.Sprintf("A `Batch` of %d calls", batchSize), f.batch},
		{"cache", "A cache hit", f.cached},
		{"bean", "A bean", f.bean},
		{"go", "*Its Go code, with no host*", func(*engine.Case) (engine.Call, error) { return countJSON, nil }},
		{"http", "An HTTP tool that gets the orders", f.httpTool(toolcrib.Fields{})},
		{"secret", "The same, with a secret to attach and redact", f.httpTool(toolcrib.Fields{"credentialRef": "KEY"})},
		{"fetch", "The same, as a script's `fetch`", f.fetch},
		{"net-http", "*The same with `net/http`, and no host*", f.byHand},
		{"plugin", "An Extism plugin in Go, which ranks the words of a text", f.plugin},
		{"command", "`toolcrib run`, with its disk cache", f.run},
		{"mcp-stdio", "MCP over stdio, with the SDK's client", f.served(f.overPipes)},
		{"mcp-http", "MCP over HTTP, with the SDK's client", f.served(f.overHTTP)},
		{"mcp-client", "MCP over stdio, with a second host as the client", f.remote},
	}
}

func (f *Fixture) script(c *engine.Case) (engine.Call, error) { return f.host.Prepare(*c) }

func (f *Fixture) withSchema(c *engine.Case) (engine.Call, error) {
	if err := json.Unmarshal(lender().Schemas, &c.Schemas); err != nil {
		return nil, err
	}
	c.Schemas.Output = []byte(`{"type":"object","required":["units"],"properties":{"units":{"type":"integer","minimum":0}}}`)
	return f.script(c)
}

func (f *Fixture) groovy(c *engine.Case) (engine.Call, error) {
	c.Language, c.Source = "groovy", inGroovy
	return f.script(c)
}

const batchSize = 8

func (f *Fixture) batch(c *engine.Case) (engine.Call, error) {
	if _, err := f.script(c); err != nil {
		return nil, err
	}
	session, err := f.host.NewSession(host.SessionOptions{})
	return func(input []byte) (output []byte, err error) {
		requests := slices.Repeat([]host.Request{{Tool: c.Name, Input: input}}, batchSize)
		for _, result := range session.Batch(context.Background(), requests, host.BatchOptions{}) {
			if output = result.Output; result.Err != nil {
				return nil, result.Err
			}
		}
		return output, nil
	}, err
}

func (f *Fixture) cached(c *engine.Case) (engine.Call, error) {
	fields := toolcrib.Script(*c)
	fields["cache"] = toolcrib.Fields{"enabled": true, "ttl": "1h"}
	miss, err := f.host.PrepareAs(*c, fields)
	if err == nil {
		_, err = miss(c.Input)
	}
	return func(input []byte) ([]byte, error) {
		result, err := f.host.Call(context.Background(), host.Request{Tool: c.Name, Input: input})
		if err == nil && !result.Cached {
			return nil, errors.New("the call missed the cache")
		}
		return result.Output, err
	}, err
}

func (f *Fixture) bean(c *engine.Case) (engine.Call, error) { return f.method(c, "counter", "count") }

// plugin has a job of its own, with an input of the same size.
func (f *Fixture) plugin(c *engine.Case) (engine.Call, error) {
	const phrase = "Saw, plane, saw, vise, plane, saw. "
	c.Input = fmt.Appendf(nil, `{"text":%q,"limit":3}`, strings.Repeat(phrase, len(c.Input)/len(phrase)))
	c.Want = []byte(`["saw","plane","vise"]`)
	return f.method(c, "words", "top_words")
}

func (f *Fixture) method(c *engine.Case, bean, method string) (engine.Call, error) {
	return f.host.PrepareAs(*c, toolcrib.Fields{"implementation": "javaBean", "javaBean": toolcrib.Fields{"bean": bean, "method": method}})
}
