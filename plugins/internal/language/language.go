// Package language makes a plugins.Language of the parts in which the script
// languages differ: a front end, a library and its services.
package language

import (
	"context"
	"errors"
	"sync"

	"github.com/toolcrib/toolcrib/internal/excerpt"
	"github.com/toolcrib/toolcrib/plugins"
	"github.com/toolcrib/toolcrib/plugins/internal/compile"
	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
	"github.com/toolcrib/toolcrib/plugins/internal/engine"
)

// A Definition describes a language. None of its functions is called before the
// first script is compiled, so a language that is not used costs nothing.
type Definition struct {
	// Parse makes the tree of a script. Its error is a [*tree.Error].
	Parse    func(source string) (*tree.Function, error)
	Library  func() *Library
	Services func() engine.Services
	// Runtime holds the settings of the VM. Its library and services are filled in.
	Runtime engine.Runtime
}

// New returns the language, whose scripts run on the given backend.
func New(d Definition, backend engine.Backend) plugins.Language {
	l := &language{parse: d.Parse, engine: engine.New(&d.Runtime, backend)}
	l.prepare = sync.OnceFunc(func() {
		library := d.Library()
		d.Runtime.Library, d.Runtime.Services = library.units, d.Services()
		d.Runtime.Services["library"] = library.serve
		d.Runtime.PerCall = library.perCall
		l.engine.Prepare()
	})
	return l
}

type language struct {
	parse   func(string) (*tree.Function, error)
	prepare func()
	engine  *engine.Engine
}

func (l *language) Compile(name, source string) (plugins.Script, error) {
	l.prepare()
	top, err := l.parse(source)
	if err != nil {
		return nil, sourceError(name, source, err)
	}
	unit, err := compile.Compile(top, compile.Options{})
	if err != nil {
		return nil, sourceError(name, source, err)
	}
	return l.engine.Load(name, source, unit), nil
}

func (l *language) Close(ctx context.Context) error { return l.engine.Close(ctx) }

func sourceError(name, source string, err error) error {
	fault, ok := errors.AsType[*tree.Error](err)
	if !ok {
		return err
	}
	class := "SyntaxError"
	if fault.Unsupported {
		class = plugins.Unsupported
	}
	lines := tree.NewLines(source)
	line, column := lines.Locate(fault.Pos)
	return &plugins.ScriptError{
		Class: class, Message: fault.Message,
		Stack:   []plugins.Frame{{Script: name, Line: line, Column: column}},
		Excerpt: excerpt.Draw(lines.Text(line), line, column),
	}
}
