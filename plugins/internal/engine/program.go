package engine

import (
	"context"
	"encoding/json"
	"sort"
	"sync"

	"github.com/toolcrib/toolcrib/internal/excerpt"
	"github.com/toolcrib/toolcrib/plugins"
	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
	"github.com/toolcrib/toolcrib/sandbox"
)

// A Program is a script that is ready to run. It is a plugins.Script.
type Program struct {
	engine       *Engine
	name, source string
	unit         *Unit
	warmth       *warmth

	indexing sync.Once
	lines    *tree.Lines
}

// Run runs the program from fresh state.
func (p *Program) Run(ctx context.Context, call plugins.Call) (json.RawMessage, error) {
	run := &Run{runtime: p.engine.runtime, program: p, call: call, ctx: ctx}
	defer run.endOperations()
	err := p.engine.backend.Run(ctx, sandbox.Limits{Timeout: call.Timeout, MaxMemory: call.MaxMemory}, run)
	if err != nil {
		return nil, err
	}
	return run.output, run.failure
}

// function gives nil for an id that is not the script's.
func (p *Program) function(id bytecode.FunctionID) *function {
	if p == nil || id.Unit() != bytecode.ScriptUnit || int(id.Index()) >= len(p.unit.functions) {
		return nil
	}
	return &p.unit.functions[id.Index()]
}

func (f *function) place(instruction uint32) bytecode.Place {
	next := sort.Search(len(f.places), func(i int) bool { return f.places[i].Instruction > instruction })
	if next == 0 {
		return bytecode.Place{Offset: f.start}
	}
	return f.places[next-1]
}

const maxFrames = 10

// frames reads a trace, which lists a function and an instruction for each frame.
func (p *Program) frames(trace wire.List) []plugins.Frame {
	var frames []plugins.Frame
	for i := 0; i+1 < min(len(trace), 2*maxFrames); i += 2 {
		f := p.function(bytecode.FunctionID(trace.Int(i)))
		if f == nil {
			continue
		}
		p.indexing.Do(func() { p.lines = tree.NewLines(p.source) })
		line, column := p.lines.Locate(tree.Pos(f.place(uint32(trace.Int(i + 1))).Offset))
		frames = append(frames, plugins.Frame{Function: f.name, Script: p.name, Line: line, Column: column})
	}
	return frames
}

// errorAt makes the error that ends a run at a trace.
func (p *Program) errorAt(trace wire.List, class, message string) *plugins.ScriptError {
	e := &plugins.ScriptError{Class: class, Message: message, Stack: p.frames(trace)}
	if len(e.Stack) > 0 {
		at := e.Stack[0]
		e.Excerpt = excerpt.Draw(p.lines.Text(at.Line), at.Line, at.Column)
	}
	return e
}

// place gives the place of a function's instruction, if the function is the script's.
func (p *Program) place(at wire.List) bytecode.Place {
	if f := p.function(bytecode.FunctionID(at.Int(0))); f != nil && len(at) > 1 {
		return f.place(uint32(at.Int(1)))
	}
	return bytecode.Place{}
}
