package extism

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/plugins"
	"github.com/toolcrib/toolcrib/sandbox"
)

// An export is a plugin's function, bound to a sandbox.
type export struct {
	plugin *Plugin
	module *module
	name   string
	setup  []step
}

// A step is a call that starts the runtime of a module's language.
type step struct {
	library string // empty for the main module
	name    string
	args    []uint64
}

// setupFor starts the libraries first. A command, whose export is _start, starts by itself.
func setupFor(m *module, name string) (steps []step) {
	for _, library := range m.Libraries() {
		steps = append(steps, setupOf(m, library)...)
	}
	if name == "_start" || name == "_initialize" {
		return steps
	}
	return append(steps, setupOf(m, "")...)
}

// setupOf follows the SDK.
func setupOf(m *module, library string) (steps []step) {
	add := func(name string, params ...sandbox.ValueType) bool {
		have, _, ok := m.Signature(name)
		if library != "" {
			have, _, ok = m.LibrarySignature(library, name)
		}
		if ok = ok && slices.Equal(have, params); ok {
			steps = append(steps, step{library, name, make([]uint64, len(params))})
		}
		return ok
	}
	reactor := add("_initialize")
	if haskell := add("hs_init", i32, i32); !reactor && !haskell {
		add("__wasm_call_ctors")
	}
	return steps
}

func (s step) take(run *sandbox.Run[*call]) ([]uint64, error) {
	if s.library != "" {
		return run.CallLibrary(s.library, s.name, s.args...)
	}
	return run.Call(s.name, s.args...)
}

// A call is all that the host keeps for one run of a plugin.
type call struct {
	plugins.Call
	plugin *Plugin
	run    *sandbox.Run[*call]

	memory               Memory
	input, output, fault region

	vars     map[string][]byte
	varBytes int64

	operations int
	status     int    // of the last response
	headers    []byte // of the last response, as JSON

	logged int
}

// Run implements plugins.Script.
func (e *export) Run(ctx context.Context, grants plugins.Call) (json.RawMessage, error) {
	p := e.plugin
	input, err := p.input.toPlugin(grants.Input)
	if err != nil {
		return nil, err
	}
	c := &call{Call: grants, plugin: p}
	limits := sandbox.Limits{Timeout: min(c.Timeout, p.timeout), MaxMemory: min(c.MaxMemory, p.maxMemory)}
	err = e.module.Run(ctx, limits, c, func(run *sandbox.Run[*call]) error {
		c.attach(run)
		stdout, stderr := lines{call: c, level: slog.LevelInfo}, lines{call: c, level: slog.LevelWarn}
		run.SetOutput(&stdout, &stderr)
		defer stderr.flush()
		defer stdout.flush()

		handle, err := c.memory.adopt(input)
		if err == nil {
			err = c.memory.pin(&c.input, handle, uint64(len(input)))
		}
		if err != nil {
			return err
		}
		return c.outcome(e.enter(run))
	})
	if err != nil {
		return nil, err
	}
	return p.output.fromPlugin(c.output.bytes, c.MaxOutput)
}

func (c *call) attach(run *sandbox.Run[*call]) { c.run, c.memory.account = run, run }

func (e *export) enter(run *sandbox.Run[*call]) (status int32, err error) {
	for _, step := range e.setup {
		if _, err := step.take(run); err != nil {
			if exit, ok := errors.AsType[*sandbox.ExitError](err); ok && exit.Code == 0 {
				return 0, failf("the plugin exited in %s, before %s was called", step.name, e.name)
			}
			return 0, err
		}
	}
	results, err := run.Call(e.name)
	if len(results) > 0 {
		status = int32(results[0])
	}
	return status, err
}

// maxMessage is how much of a plugin's error message is kept.
const maxMessage = 4 << 10

// outcome joins the three ways in which a plugin can fail: by a status, an exit code or a message.
func (c *call) outcome(status int32, err error) error {
	message := cut(c.fault.bytes, maxMessage)
	if exit, ok := errors.AsType[*sandbox.ExitError](err); ok {
		status, err = int32(exit.Code), nil
	}
	switch {
	case err != nil && message != "":
		return fmt.Errorf("%w, after the error: %s", err, message)
	case err != nil || status == 0 && message == "":
		return err
	case message == "":
		message = fmt.Sprintf("the plugin failed with status %d", status)
	}
	if c.run.GrowthRefused() {
		return fmt.Errorf("%w: %s", sandbox.ErrMemory, message)
	}
	return failf("%s", message)
}

// cut gives the start of a plugin's text, as valid UTF-8 of at most limit bytes.
func cut(text []byte, limit int) string {
	return strings.ToValidUTF8(string(text[:min(len(text), limit)]), "?")
}

func failf(format string, args ...any) *plugins.ScriptError {
	return &plugins.ScriptError{Class: "PluginError", Message: fmt.Sprintf(format, args...)}
}

func trapf(format string, args ...any) error {
	return &sandbox.TrapError{Reason: fmt.Sprintf(format, args...)}
}
