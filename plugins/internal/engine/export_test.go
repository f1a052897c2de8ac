package engine

import (
	"context"

	"github.com/toolcrib/toolcrib/plugins"
	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/sandbox"
)

const FirstPatience = firstPatience

// WarmSize is that of the program's own snapshot, or 0.
func (p *Program) WarmSize() uint64 {
	if s := p.warmth.snapshot.Load(); s != nil {
		return s.Size()
	}
	return 0
}

// Loads runs the program, and counts the lazy files and the other functions that it has to load.
func (p *Program) Loads(ctx context.Context, call plugins.Call) (files, functions int, err error) {
	run := &Run{runtime: p.engine.runtime, program: p, call: call, ctx: ctx}
	defer run.endOperations()
	err = p.engine.backend.Run(ctx, sandbox.Limits{Timeout: call.Timeout, MaxMemory: call.MaxMemory}, run)
	for _, id := range run.loaded {
		if id.Index() == 0 && id.Unit() != bytecode.ScriptUnit {
			files++
		}
	}
	return files, len(run.loaded) - files, err
}
