package languagetest

import (
	"context"
	"encoding/json"
	"time"

	"github.com/toolcrib/toolcrib/plugins"
)

// A warmLanguage's scripts start from snapshots of their own, as those that are run often do.
type warmLanguage struct{ plugins.Language }

func (l warmLanguage) Compile(name, source string) (plugins.Script, error) {
	script, err := l.Language.Compile(name, source)
	if err != nil {
		return nil, err
	}
	return warmScript{script}, nil
}

type warmScript struct{ plugins.Script }

// Run first has two brief runs with no effects: one shows the files that the script
// needs, and the next its functions.
func (s warmScript) Run(ctx context.Context, call plugins.Call) (json.RawMessage, error) {
	for range 2 {
		_, _ = s.Script.Run(ctx, plugins.Call{
			Input: call.Input, Timeout: 20 * time.Millisecond,
			MaxMemory: call.MaxMemory, MaxOutput: call.MaxOutput, MaxDepth: call.MaxDepth,
		})
	}
	return s.Script.Run(ctx, call)
}
