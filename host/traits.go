package host

import (
	"context"
	"log/slog"
	"slices"

	"github.com/toolcrib/toolcrib/spec"
)

// A Classifier decides a trait for one call, after validation and pre-hooks. If
// it fails or panics, the trait has its cautious value.
type Classifier func(context.Context, Invocation) (bool, error)

// traits is a set, with one bit for each of allTraits.
type traits uint8

const (
	enabled traits = 1 << iota
	readOnly
	concurrencySafe
	destructive
	openWorld
)

var allTraits = []spec.Trait{spec.IsEnabled, spec.IsReadOnly, spec.IsConcurrencySafe, spec.IsDestructive, spec.IsOpenWorld}

func bit(trait spec.Trait) traits { return 1 << slices.Index(allTraits, trait) }

func (ts traits) has(some traits) bool { return ts&some != 0 }

func (ts traits) list() []spec.Trait {
	return slices.DeleteFunc(slices.Clone(allTraits), func(trait spec.Trait) bool { return !ts.has(bit(trait)) })
}

// A question is a trait that is decided for each call.
type question struct {
	trait      spec.Trait
	classifier Classifier
}

func (b *builder) compileTraits() {
	for _, trait := range allTraits {
		flag := b.Trait(trait)
		name, dynamic := flag.Classifier()
		switch classifier := b.host.opts.Classifiers[name]; {
		case flag == spec.True:
			b.traits |= bit(trait)
		case dynamic && classifier == nil:
			b.refuse(spec.Field(trait), "names the classifier %q, which is not in Options.Classifiers", name)
		case dynamic:
			b.questions = append(b.questions, question{trait, classifier})
			b.undecided |= bit(trait)
		}
	}
}

func (c *call) classify(ctx context.Context) *Error {
	c.traits = c.tool.traits
	for _, q := range c.tool.questions {
		holds, err := guard(ctx, q.classifier, c.invocation())
		if err != nil {
			holds = q.trait.Cautious()
			c.logAttrs(ctx, slog.LevelWarn, "classifier failed", slog.String("trait", string(q.trait)), c.private("error", err.Error()))
		}
		if holds {
			c.traits |= bit(q.trait)
		}
	}
	if c.traits.has(destructive) { // which the derived defaults could not know
		if c.tool.Interface.ReadOnly == "" {
			c.traits &^= readOnly
		}
		if c.tool.Interface.ConcurrencySafe == "" {
			c.traits &^= concurrencySafe
		}
	}
	if !c.traits.has(enabled) {
		return blame(ctx, fail(PolicyBlocked, "%s is disabled", c.tool.shownName))
	}
	return nil
}
