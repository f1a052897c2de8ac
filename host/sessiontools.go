package host

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"

	"github.com/toolcrib/toolcrib/host/internal/gofunc"
	"github.com/toolcrib/toolcrib/host/internal/scheduler"
	"github.com/toolcrib/toolcrib/spec"
)

// addOwnTools makes the tools through which a model searches and reads.
func (s *Session) addOwnTools() error {
	return cmp.Or(
		addOwnTool(s, s.opts.SearchTool, "Finds more tools and loads them, so that they can be called.", spec.False, s.searchTool),
		addOwnTool(s, s.opts.ReadTool, "Reads more of a result that was truncated.", spec.True, s.readTool),
	)
}

func addOwnTool[In, Out any](s *Session, name, description string, overlaps spec.Flag, fn func(context.Context, In) (Out, error)) error {
	if name == "" {
		return nil
	}
	if taken, _ := s.find(name); taken != nil {
		return fmt.Errorf("host: the session cannot offer %q, which is already the name of a tool", name)
	}
	function, err := gofunc.Of(fn)
	if err != nil {
		return err
	}
	t, problems := s.host.build(context.Background(), source{function: function, declared: &spec.Tool{
		Name:           name,
		Description:    description,
		Implementation: spec.ImplementationFunc,
		Interface:      spec.Interface{ReadOnly: spec.True, ConcurrencySafe: overlaps, OpenWorld: spec.False},
	}}, nil, nil)
	if len(problems) > 0 {
		return &spec.Error{Problems: problems}
	}
	t.persistence.Strategy = spec.Inline // or reading a result could give another to read
	t.queue = &scheduler.Tool{}
	s.own = append(s.own, t)
	return nil
}

type searchInput struct {
	Query string `json:"query" jsonschema:"Keywords for what the tool should do, or tool names separated by commas."`
	Limit int    `json:"limit,omitempty" jsonschema:"How many tools to load: 5 by default, and at most 20."`
}

type searchHit struct {
	Name        string          `json:"name"`
	Description string          `json:"description,omitempty"`
	Input       json.RawMessage `json:"input_schema,omitempty"`
}

func (s *Session) searchTool(_ context.Context, in searchInput) (map[string][]searchHit, error) {
	hits := []searchHit{}
	for _, l := range s.Search(in.Query, min(in.Limit, 20)) {
		hits = append(hits, searchHit{l.Name, l.Description, l.Input})
	}
	return map[string][]searchHit{"tools": hits}, nil
}

type readInput struct {
	Ref    string `json:"ref" jsonschema:"The ref of the truncated result."`
	Offset int    `json:"offset,omitempty" jsonschema:"The character to start at: 0, or the last page's next_offset."`
	Limit  int    `json:"limit,omitempty" jsonschema:"How many characters to read."`
}

func (s *Session) readTool(_ context.Context, in readInput) (Page, error) {
	return s.Read(in.Ref, in.Offset, min(in.Limit, s.host.opts.Limits.MaxInlineChars))
}
