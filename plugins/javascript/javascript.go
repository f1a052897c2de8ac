// Package javascript runs JavaScript in the sandbox.
//
// A script is the body of an async function whose parameter is input. Package
// syntax parses it, the shared compiler makes bytecode of it, and the VM runs that
// with the library in this package.
package javascript

import (
	"context"
	"errors"

	"github.com/toolcrib/toolcrib/plugins"
	"github.com/toolcrib/toolcrib/plugins/internal/compile"
	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
	"github.com/toolcrib/toolcrib/plugins/internal/engine"
	"github.com/toolcrib/toolcrib/plugins/javascript/internal/services"
	"github.com/toolcrib/toolcrib/plugins/javascript/internal/syntax"
	"github.com/toolcrib/toolcrib/sandbox"
)

// New returns the language, whose scripts run in box. It is cheap: the VM is
// prepared in the background when the first script is compiled.
func New(box *sandbox.Sandbox) plugins.Language {
	return language{engine.New(newRuntime(), engine.Sandboxed(box))}
}

func newRuntime() *engine.Runtime {
	runtime := &engine.Runtime{Services: services.All()}
	runtime.Services["library"] = serveLibrary
	for _, file := range library() {
		runtime.Library = append(runtime.Library, file.compile)
	}
	return runtime
}

type language struct{ engine *engine.Engine }

func (l language) Compile(name, source string) (plugins.Script, error) {
	l.engine.Prepare()
	top, err := syntax.Parse(source)
	if err != nil {
		return nil, syntaxError(name, source, err)
	}
	unit, err := compile.Compile(top, compile.Options{})
	if err != nil {
		return nil, syntaxError(name, source, err)
	}
	return l.engine.Load(name, source, unit), nil
}

func (l language) Close(ctx context.Context) error { return l.engine.Close(ctx) }

func syntaxError(name, source string, err error) error {
	fault, ok := errors.AsType[*tree.Error](err)
	if !ok {
		return err
	}
	line, column := tree.NewLines(source).Locate(fault.Pos)
	return &plugins.ScriptError{Class: "SyntaxError", Message: fault.Message, Stack: []plugins.Frame{{Script: name, Line: line, Column: column}}}
}
