package host

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"time"

	"github.com/toolcrib/toolcrib/host/internal/egress"
	"github.com/toolcrib/toolcrib/host/internal/gofunc"
	"github.com/toolcrib/toolcrib/host/internal/scheduler"
	"github.com/toolcrib/toolcrib/host/internal/validate"
	"github.com/toolcrib/toolcrib/spec"
)

// A source is a tool as the program gave it.
type source struct {
	declared   *spec.Tool
	function   *gofunc.Func // for a tool from AddFunc
	refinement *spec.Tool   // an interface document that was added by itself
}

// A tool is ready to be called. Once registered, it never changes.
type tool struct {
	spec.Tool // joined, checked, and with its profiles bound
	source    source

	names     []string // all that resolve to it
	shownName string   // the one that a model is given

	schemas   schemas
	traits    traits // those that hold for every call
	undecided traits // those that questions decide
	questions []question

	ruling          ruling
	alwaysAsk, risk string // reasons for approval, or empty

	caching     *caching  // nil without a cache
	identity    *cacheKey // nil unless its results may go to Options.Cache
	persistence spec.PersistencePolicy
	sensitive   bool

	executor     executor
	queue        *scheduler.Tool     // shared with the tools that it replaced
	limit        *Limit              // nil if the queue has none
	net          *egress.Permissions // nil unless a guest may fetch
	sandboxed    bool
	memoryMB     int
	timeout      time.Duration // zero is none
	silent       bool          // its progress is dropped
	uncancelable bool          // once it has started
}

// A builder makes a tool from its source, and collects every problem on the way.
type builder struct {
	*tool
	host     *Host
	limits   *Limits
	problems []spec.Problem
}

func (b *builder) refuse(field spec.Field, format string, args ...any) {
	b.problems = append(b.problems, b.Problem(field, fmt.Sprintf(format, args...)))
}

// build makes a tool. It has the executor given or, if that is nil, the one that its source asks for.
func (h *Host) build(ctx context.Context, src source, given executor, budget *validate.Budget) (*tool, []spec.Problem) {
	b := builder{tool: &tool{Tool: *src.declared, source: src, executor: given}, host: h, limits: &h.opts.Limits}
	if src.refinement != nil {
		b.Tool = b.Join(*src.refinement)
	}
	if src.function != nil {
		b.inferInput()
	}
	if err := b.Check(); err != nil {
		if mistakes, ok := errors.AsType[*spec.Error](err); ok {
			return nil, append(b.problems, mistakes.Problems...)
		}
		b.refuse(spec.FieldName, "%v", err)
		return nil, b.problems
	}
	b.names = b.Names()
	if b.shownName = portableName(b.names[0]); !slices.Contains(b.names, b.shownName) {
		b.names = append(b.names, b.shownName)
	}
	b.sensitive = b.Safety == spec.Sensitive

	policies := b.bindProfiles()
	b.compileSchemas(budget)
	b.compileTraits()
	b.compileRules(policies)
	b.compileApproval()
	b.compileExecutor(ctx)
	b.applyExecutionProfile()
	b.applyPermissionProfile()
	b.applyDefaultLimits()
	b.compilePersistence()
	b.compileCaching()
	b.compileIdentity()
	return b.tool, b.problems
}

func (b *builder) applyDefaultLimits() {
	switch {
	case b.sandboxed:
		b.timeout = cmp.Or(b.timeout, min(b.limits.ScriptTimeout, b.limits.MaxTimeout))
		b.memoryMB = cmp.Or(b.memoryMB, min(b.limits.ScriptMemoryMB, b.limits.MemoryBudgetMB))
	case b.HTTP != nil:
		b.timeout = cmp.Or(b.timeout, min(b.limits.HTTPTimeout, b.limits.MaxTimeout))
	}
	if b.timeout > b.limits.MaxTimeout {
		b.refuse(b.timeoutField(), "a timeout of %v is more than the limit of %v (MaxTimeout)", b.timeout, b.limits.MaxTimeout)
	}
	if b.memoryMB > b.limits.MemoryBudgetMB {
		b.refuse("spec.script.memoryLimitMb", "is more than the %d MiB that all calls share (MemoryBudgetMB)", b.limits.MemoryBudgetMB)
	}
}

func (t *tool) timeoutField() spec.Field {
	switch {
	case t.Script != nil && t.Script.Timeout > 0:
		return "spec.script.timeout"
	case t.HTTP != nil && t.HTTP.Timeout > 0:
		return "spec.http.timeout"
	}
	return spec.FieldExecution
}

// concurrency is how many of the tool's calls may run at once, or zero for any number.
func (t *tool) concurrency() int {
	if t.Interface.ConcurrencySafe != "" && t.Trait(spec.IsConcurrencySafe) == spec.False {
		return 1
	}
	return t.RateLimit.Concurrency
}

const (
	// longestName is the least of the providers' limits: 64, but 63 in some Gemini versions.
	longestName = 63
	// longName leaves room for the prefixes that clients add, such as mcp__server__.
	longName = 48
)

var unportable = regexp.MustCompile(`^[^A-Za-z_]|[^A-Za-z0-9_-]`)

// portableName gives a name that every provider accepts. It depends on name
// alone, so it stays the same whatever other tools come and go.
func portableName(name string) string {
	if len(name) <= longestName && !unportable.MatchString(name) {
		return name
	}
	digest := sha256.Sum256([]byte(name))
	const suffix = len("_01234567")
	return fmt.Sprintf("%.*s_%x", longName-suffix, unportable.ReplaceAllString(name, "_"), digest[:4])
}
