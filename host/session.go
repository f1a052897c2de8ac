package host

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/toolcrib/toolcrib/spec"
)

// SessionOptions configure a [Session].
type SessionOptions struct {
	// Tenant, if set, is given to every call, whatever its Request says.
	Tenant string
	// Rules apply beside the host's, to the session's calls and those that they make.
	Rules []Rule
	// Approve is asked about those calls, unless the Host has an approver of its own.
	Approve func(context.Context, Approval) (bool, error)
	// Visibility, if set, overrides a tool's schema_visibility whenever it returns
	// a value. It must be quick, and must not call the Host.
	Visibility func(*spec.Tool) spec.Visibility

	// SearchTool and ReadTool, if set, are the names under which the model can
	// call [Session.Search] and [Session.Read].
	SearchTool, ReadTool string
}

// A Session is one model's view of a Host's tools. It follows them as they
// change, is safe for concurrent use, and needs no closing.
type Session struct {
	host      *Host
	opts      SessionOptions
	rulesText []byte
	own       []*tool  // the search and read tools
	found     sync.Map // the Name of each deferred tool that a search has loaded
	watchers  watchers
}

// NewSession starts a session, in which no deferred tool is loaded yet.
func (h *Host) NewSession(opts SessionOptions) (*Session, error) {
	if err := checkRules("SessionOptions.Rules", opts.Rules); err != nil {
		return nil, fmt.Errorf("host: %w", err)
	}
	s := &Session{host: h, opts: opts}
	if len(opts.Rules) > 0 {
		s.rulesText = encode(opts.Rules)
	}
	if err := s.addOwnTools(); err != nil {
		return nil, err
	}
	return s, nil
}

// A Listing is a tool as a model is shown it. Package provider puts listings in
// the form of each model API.
type Listing struct {
	// Name has at most 63 letters, digits, _ and -. A tool whose own name is not
	// like that gets a stable substitute, which resolves as an alias does.
	Name        string
	Description string
	// Visibility is Loaded, NativeRef, or Deferred until a search has found the tool.
	Visibility spec.Visibility
	// Input is the schema of a Loaded tool, and otherwise nil.
	Input json.RawMessage
	// Spec is the whole tool. A NativeRef tool is known by its Interface.ExternalMappings.
	Spec *spec.Tool
}

// Tools lists what the model may know of, in order of name. It leaves out tools
// that are internal, disabled, or denied whatever their input.
func (s *Session) Tools() []Listing {
	var all []Listing
	for _, t := range slices.Concat(s.own, s.host.registry.all()) {
		if s.offers(t) {
			all = append(all, s.list(t))
		}
	}
	slices.SortFunc(all, func(a, b Listing) int { return strings.Compare(a.Name, b.Name) })
	return all
}

// Lookup finds the tool that a name or alias stands for, if the model may know of it.
func (s *Session) Lookup(name string) (Listing, bool) {
	if t, _ := s.find(name); t != nil && s.offers(t) {
		return s.list(t), true
	}
	return Listing{}, false
}

// Search finds up to limit tools, best first, and loads the deferred ones among
// them. Zero is 5. The query is either keywords, which are sought in names,
// search hints, titles, tags and descriptions, or names separated by commas.
// Only its first 4,000 characters count.
func (s *Session) Search(query string, limit int) []Listing {
	if limit <= 0 {
		limit = 5
	}
	query = fmt.Sprintf("%.4000s", query)
	var tools []*tool
	for name := range strings.SplitSeq(query, ",") {
		if t := s.host.registry.find(strings.TrimSpace(name)); t != nil && s.offers(t) && !slices.Contains(tools, t) && len(tools) < limit {
			tools = append(tools, t)
		}
	}
	if len(tools) == 0 {
		tools = s.host.registry.search(query, limit, s.offers)
	}
	found := make([]Listing, len(tools))
	loaded := false
	for i, t := range tools {
		loaded = loaded || s.visibility(t) == spec.Deferred
		s.found.Store(t.Name, true)
		found[i] = s.list(t)
	}
	if loaded {
		s.watchers.notify()
	}
	return found
}

// Call runs a tool for the model. It is [Host.Call], except that an internal
// tool is unknown, and a deferred one must have been found first.
func (s *Session) Call(ctx context.Context, req Request) (Result, error) {
	return s.begin(ctx, req).run(ctx)
}

func (s *Session) begin(ctx context.Context, req Request) *call {
	req.Tenant = cmp.Or(s.opts.Tenant, req.Tenant)
	return s.host.begin(ctx, &req, s)
}

// find resolves a name as the model may.
func (s *Session) find(name string) (*tool, spec.Visibility) {
	for _, t := range s.own {
		if slices.Contains(t.names, name) {
			return t, spec.Loaded
		}
	}
	if t := s.host.registry.find(name); t != nil {
		if visibility := s.visibility(t); visibility != spec.Internal {
			return t, visibility
		}
	}
	return nil, ""
}

func (s *Session) visibility(t *tool) spec.Visibility {
	if i := slices.IndexFunc(s.own, func(own *tool) bool { return own.shownName == t.shownName }); i >= 0 {
		if s.own[i] == t {
			return spec.Loaded
		}
		return spec.Internal // added under a name that the session has taken
	}
	visibility := cmp.Or(t.Interface.Visibility, spec.Loaded)
	if s.opts.Visibility != nil {
		visibility = cmp.Or(s.opts.Visibility(&t.Tool), visibility)
	}
	switch visibility {
	case spec.Loaded, spec.NativeRef:
		return visibility
	case spec.Deferred:
		if _, ok := s.found.Load(t.Name); ok {
			return spec.Loaded
		}
		return visibility
	}
	return spec.Internal
}

// offers reports whether the model may know of a tool.
func (s *Session) offers(t *tool) bool {
	return (t.traits | t.undecided).has(enabled) && s.visibility(t) != spec.Internal &&
		!slices.ContainsFunc(t.ruling.rules, func(r Rule) bool { return r.bars(t) }) &&
		!slices.ContainsFunc(s.opts.Rules, func(r Rule) bool { return r.bars(t) && r.names(t) })
}

func (s *Session) list(t *tool) Listing {
	l := Listing{Name: t.shownName, Description: cmp.Or(t.Description, t.Title), Visibility: s.visibility(t), Spec: &t.Tool}
	if l.Visibility == spec.Loaded {
		if l.Input = t.ModelInput(); l.Input == nil {
			l.Input = json.RawMessage(`{"type":"object"}`)
		}
	}
	return l
}
