package host

import (
	"context"
	"errors"

	"github.com/toolcrib/toolcrib/plugins"
	"github.com/toolcrib/toolcrib/plugins/groovy"
	"github.com/toolcrib/toolcrib/plugins/javascript"
	"github.com/toolcrib/toolcrib/sandbox"
	"github.com/toolcrib/toolcrib/spec"
)

// guests is a Host's sandbox, and the languages that run in it.
type guests struct {
	box       *sandbox.Sandbox
	languages map[spec.Language]plugins.Language
}

func newGuests(ctx context.Context, opts sandbox.Options) (*guests, error) {
	box, err := sandbox.New(ctx, opts)
	if err != nil {
		return nil, err
	}
	return &guests{box, languages(box)}, nil
}

func languages(box *sandbox.Sandbox) map[spec.Language]plugins.Language {
	return map[spec.Language]plugins.Language{spec.JavaScript: javascript.New(box), spec.Groovy: groovy.New(box)}
}

// close stops whatever still runs.
func (g *guests) close(ctx context.Context) error {
	var errs []error
	for _, language := range g.languages {
		errs = append(errs, language.Close(ctx))
	}
	return errors.Join(append(errs, g.box.Close(ctx))...)
}
