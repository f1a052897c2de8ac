package services

import (
	"github.com/toolcrib/toolcrib/plugins/groovy/internal/template"
	"github.com/toolcrib/toolcrib/plugins/internal/engine"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

var templates = engine.Services{
	// splitTemplate gives a template's key, its texts and its pieces of code.
	"splitTemplate": engine.Charged(64<<10, 256, func(_ *engine.Run, args wire.List) (wire.Value, error) {
		t, err := template.Split(string(args.String(0)))
		if err != nil {
			return reply(nil, refusal(err.Error()))
		}
		return wire.List{wire.String(t.Key()), listOf(t.Texts), listOf(t.Code)}, nil
	}),
}

func listOf(texts []string) wire.List {
	list := make(wire.List, len(texts))
	for i, text := range texts {
		list[i] = wire.String(text)
	}
	return list
}
