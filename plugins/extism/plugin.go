package extism

import (
	"context"
	"fmt"
	"maps"
	"slices"

	sdk "github.com/extism/go-sdk"
	"golang.org/x/sync/semaphore"

	"github.com/toolcrib/toolcrib/plugins"
	"github.com/toolcrib/toolcrib/sandbox"
)

// Options holds what an Extism manifest has no field for. The zero value is ready to use.
type Options struct {
	// Input and Output say how a tool's JSON becomes the plugin's bytes, and back.
	Input, Output Encoding
	// Funcs are the program's own functions, for the plugin to import.
	Funcs []Func
}

// A Plugin is a bean for host.Options.Beans. It is safe for concurrent use, by
// any number of hosts, and needs no closing.
type Plugin struct {
	manifest
	input, output Encoding
	guest         sandbox.Guest[*call]

	compiling *semaphore.Weighted // guards modules, and a wait for it can be canceled
	modules   map[*sandbox.Sandbox]*module
}

type module = sandbox.Module[*call]

// Open is [New] for a file that needs no config.
func Open(ctx context.Context, path string) (*Plugin, error) {
	return New(ctx, sdk.Manifest{Wasm: []sdk.Wasm{sdk.WasmFile{Path: path}}}, Options{})
}

// New reads a plugin, which is checked and compiled when a tool first names it.
//
// Each of the manifest's Wasm must be a WasmData or a WasmFile, and match its Hash
// if it has one. The main module is the first that is named "main" or has no name,
// or else the last, and the others are libraries, which are imported by their Name.
//
// Config is what the plugin reads as such. Timeout and the fields of Memory can
// lower a call's limits, and do nothing unless they are above zero.
// AllowedHosts and AllowedPaths are refused: the network is granted to each tool,
// and files to none.
func New(ctx context.Context, manifest sdk.Manifest, opts Options) (*Plugin, error) {
	p := &Plugin{
		input: opts.Input, output: opts.Output,
		compiling: semaphore.NewWeighted(1), modules: map[*sandbox.Sandbox]*module{},
	}
	if p.input > Base64 || p.output > Base64 {
		return nil, fmt.Errorf("extism: there is no Encoding %d", max(p.input, p.output))
	}
	funcs, err := imports(opts.Funcs)
	if err == nil {
		p.manifest, err = readManifest(ctx, manifest)
	}
	if err != nil {
		return nil, fmt.Errorf("extism: %w", err)
	}
	p.guest = sandbox.Guest[*call]{Binary: p.binary, Libraries: p.libraries, Funcs: funcs, WASI: true}
	return p, nil
}

// Bind implements host.Plugin. The method is an export that takes nothing, and
// returns nothing or a status.
func (p *Plugin) Bind(ctx context.Context, box *sandbox.Sandbox, method string) (plugins.Script, error) {
	m, err := p.compile(ctx, box)
	if err != nil {
		return nil, err
	}
	params, results, ok := m.Signature(method)
	if !ok {
		return nil, fmt.Errorf("the plugin exports no function %q", method)
	}
	if len(params) > 0 || len(results) > 0 && !slices.Equal(results, []sandbox.ValueType{i32}) {
		return nil, fmt.Errorf("the plugin's export %q is no Extism function, which takes nothing and returns an i32 or nothing", method)
	}
	return &export{plugin: p, module: m, name: method, setup: setupFor(m, method)}, nil
}

// compile makes one module for each sandbox, which all the plugin's methods share.
func (p *Plugin) compile(ctx context.Context, box *sandbox.Sandbox) (*module, error) {
	if err := p.compiling.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer p.compiling.Release(1)
	maps.DeleteFunc(p.modules, func(_ *sandbox.Sandbox, m *module) bool { return m.Closed() })
	if m := p.modules[box]; m != nil {
		return m, nil
	}
	m, err := sandbox.Compile(ctx, box, p.guest)
	if err == nil {
		p.modules[box] = m
	}
	return m, err
}
