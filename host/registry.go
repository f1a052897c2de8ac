package host

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/toolcrib/toolcrib/host/internal/scheduler"
	"github.com/toolcrib/toolcrib/host/internal/search"
	"github.com/toolcrib/toolcrib/host/internal/validate"
	"github.com/toolcrib/toolcrib/spec"
)

// Add checks and compiles tools, and registers all of them or none. The error
// is a [*spec.Error] with every problem, up to [spec.MaxProblems].
// What the tools refer to must not change afterwards.
//
// A tool replaces the one of the same Name, unless that is a Go function. Calls
// under way finish with the old tool, and count against the new one's rateLimit.
// A lone interface document refines the tool that it names, from now on.
func (h *Host) Add(ctx context.Context, tools ...spec.Tool) error {
	return h.Replace(ctx, nil, tools...)
}

// Replace is [Host.Add] that also removes, in the same step, the manifests whose
// Names are in old and not among tools. It never removes a Go function. If it
// fails, nothing has changed.
func (h *Host) Replace(ctx context.Context, old []string, tools ...spec.Tool) error {
	sources := make([]source, len(tools))
	for i, declared := range tools {
		if declared.IsInterface() {
			sources[i].refinement = &declared
		} else {
			sources[i].declared = &declared
		}
	}
	return h.add(ctx, sources, old...)
}

// Remove unregisters the tools that have these names, and ignores other names.
// Calls under way finish.
func (h *Host) Remove(names ...string) {
	r := &h.registry
	r.changing.Lock()
	defer r.changing.Unlock()
	var gone []*tool
	for _, name := range names {
		if t := r.find(name); t != nil {
			gone = append(gone, t)
		}
	}
	if len(gone) > 0 {
		r.commit(nil, gone, h.scheduler)
	}
}

// Tools returns every tool, in order of name.
func (h *Host) Tools() []spec.Tool {
	var all []spec.Tool
	for _, t := range h.registry.all() {
		all = append(all, t.Tool)
	}
	return all
}

type registry struct {
	byName   sync.Map   // each name and alias to its *tool; calls read it without a lock
	changing sync.Mutex // held through a whole change, compiling included
	// changes counts those that are complete.
	changes  atomic.Uint64
	watchers watchers

	mu    sync.RWMutex
	tools map[string]*tool // by Name
	index search.Index
}

func (r *registry) find(name string) *tool {
	found, _ := r.byName.Load(name)
	t, _ := found.(*tool)
	return t
}

func (r *registry) all() []*tool {
	r.mu.RLock()
	all := slices.Collect(maps.Values(r.tools))
	r.mu.RUnlock()
	slices.SortFunc(all, func(a, b *tool) int { return strings.Compare(a.Name, b.Name) })
	return all
}

func (r *registry) search(query string, limit int, keep func(*tool) bool) []*tool {
	r.mu.RLock()
	defer r.mu.RUnlock()
	var found []*tool
	for _, name := range r.index.Search(query, limit, func(name string) bool { return keep(r.tools[name]) }) {
		found = append(found, r.tools[name])
	}
	return found
}

func (h *Host) add(ctx context.Context, sources []source, old ...string) error {
	counter := h.busy.counter()
	defer h.busy.leave(counter)
	if !h.busy.enter(counter) {
		return ErrClosed
	}
	r := &h.registry
	r.changing.Lock()
	defer r.changing.Unlock()

	sources, problems := r.pair(sources)
	tools, found := make([]*tool, len(sources)), make([][]spec.Problem, len(sources))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	var count atomic.Int64 // of problems
	var budget validate.Budget
	for i, src := range sources {
		if count.Load() >= spec.MaxProblems {
			break
		}
		group.Go(func() error {
			if ctx.Err() == nil {
				tools[i], found[i] = h.build(ctx, src, nil, &budget)
				count.Add(int64(len(found[i])))
			}
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	tools = slices.DeleteFunc(tools, func(t *tool) bool { return t == nil })
	var gone []*tool
	for _, name := range old {
		if t := r.tools[name]; t != nil && t.source.function == nil {
			gone = append(gone, t)
		}
	}
	if problems = slices.Concat(problems, slices.Concat(found...), r.clashes(tools, gone)); len(problems) > 0 {
		if len(problems) >= spec.MaxProblems {
			problems = append(problems[:spec.MaxProblems], spec.Problem{Message: "there may be more problems than these"})
		}
		return &spec.Error{Problems: problems}
	}
	r.commit(tools, gone, h.scheduler)
	for _, t := range tools {
		if h.opts.Logger != nil && len(t.names[0]) > longName {
			h.opts.Logger.WarnContext(ctx, "tool name leaves little room for a client's prefix", "tool", t.Name, "shown", t.shownName)
		}
	}
	return nil
}

// pair joins each lone interface to its tool, be that new or registered.
func (r *registry) pair(given []source) (sources []source, problems []spec.Problem) {
	at := map[string]int{}
	for _, src := range given {
		t := src.declared
		if t == nil {
			continue
		}
		old := r.tools[t.Name]
		if i, twice := at[t.Name]; twice {
			problems = append(problems, t.Problem(spec.FieldName, "is also the name of "+describe(sources[i].declared)))
			continue
		}
		if old != nil && old.source.function != nil && src.function == nil {
			problems = append(problems, t.Problem(spec.FieldName, "is the name of a Go function; remove that first"))
			continue
		}
		if old != nil && !hasInterface(t) {
			src.refinement = old.source.refinement
		}
		at[t.Name], sources = len(sources), append(sources, src)
	}
	refined := map[string]bool{}
	for _, src := range given {
		lone := src.refinement
		if lone == nil {
			continue
		}
		i, isNew := at[lone.Name]
		old := r.tools[lone.Name]
		// A document may succeed a document, but not undo what the program wrote in Go.
		inGo := !isNew && old != nil && hasInterface(old.source.declared) && old.source.declared.Interface.ID == ""
		switch {
		case refined[lone.Name] || inGo || isNew && hasInterface(sources[i].declared):
			problems = append(problems, lone.Problem(spec.FieldToolID, "names a tool that another interface refines"))
		case isNew:
			sources[i].refinement = lone
		case old != nil:
			sources = append(sources, source{old.source.declared, old.source.function, lone})
		default:
			problems = append(problems, lone.Problem(spec.FieldToolID, fmt.Sprintf("there is no tool named %q; add its manifest or Go function first", lone.Name)))
		}
		refined[lone.Name] = true
	}
	return sources, problems
}

func hasInterface(t *spec.Tool) bool { return !reflect.ValueOf(&t.Interface).Elem().IsZero() }

func describe(t *spec.Tool) string {
	if at := t.Position(spec.FieldName); at.File != "" {
		return fmt.Sprintf("the tool %s at %s", t.Name, at)
	}
	return "the tool " + t.Name
}

// clashes finds the names that would resolve to two tools.
func (r *registry) clashes(tools, gone []*tool) (problems []spec.Problem) {
	replaced, owners := map[string]bool{}, map[string]*tool{}
	for _, t := range slices.Concat(tools, gone) {
		replaced[t.Name] = true
	}
	for _, t := range tools {
		for _, name := range t.names {
			owner := owners[name]
			if old := r.find(name); old != nil && !replaced[old.Name] {
				owner = old
			}
			if owners[name] = t; owner == nil {
				continue
			}
			written := name
			if name == t.shownName { // which may be a substitute that no field holds
				written = t.names[0]
			}
			problems = append(problems, t.NameProblem(written, fmt.Sprintf("%q is already a name of %s", name, describe(&owner.Tool))))
		}
	}
	return problems
}

// commit registers tools, and unregisters those of gone that they do not replace.
func (r *registry) commit(tools, gone []*tool, sched *scheduler.Scheduler) {
	defer r.watchers.notify()
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.tools == nil {
		r.tools = map[string]*tool{}
	}
	for _, t := range tools {
		old := r.tools[t.Name]
		if old != nil {
			t.queue = old.queue
		} else {
			t.queue = &scheduler.Tool{}
		}
		concurrency, qps := t.concurrency(), t.RateLimit.QPS
		sched.Limit(t.queue, concurrency, qps)
		if concurrency > 0 || qps > 0 {
			t.limit = &Limit{t.Name, concurrency, qps, scheduler.Burst(qps)}
		}
		for _, name := range t.names {
			r.byName.Store(name, t)
		}
		if old != nil { // last, so that no call finds a gap
			r.forgetNames(old)
		}
		r.tools[t.Name] = t
		r.index.Add(t.Name,
			search.Field{Text: strings.Join(t.Names(), " "), Weight: 3},
			search.Field{Text: t.Interface.SearchHint + " " + t.Title + " " + strings.Join(t.Tags, " "), Weight: 2},
			search.Field{Text: t.Description, Weight: 1})
	}
	for _, t := range gone {
		if r.tools[t.Name] == t {
			r.forgetNames(t)
			r.index.Remove(t.Name)
			delete(r.tools, t.Name)
		}
	}
	r.changes.Add(1)
}

func (r *registry) forgetNames(t *tool) {
	for _, name := range t.names {
		r.byName.CompareAndDelete(name, t)
	}
}
