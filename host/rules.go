package host

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/host/internal/match"
	"github.com/toolcrib/toolcrib/host/internal/validate"
	"github.com/toolcrib/toolcrib/spec"
)

// An Effect is what a [Rule] does to the calls it applies to.
type Effect string

// Of the rules that apply to a call, Deny wins over Ask, and Ask over Allow.
const (
	Allow Effect = "allow" // run without approval, unless the tool always asks
	Ask   Effect = "ask"
	Deny  Effect = "deny"
)

var effects = []Effect{Allow, Ask, Deny} // weakest first

// A Rule applies to the calls that meet all of its conditions. An empty
// condition is always met.
type Rule struct {
	Effect Effect
	// Tool is a name, in which * stands for any text. Deny and Ask also go by
	// aliases; Allow does not, since a manifest chooses its own.
	Tool string
	// Match is a pattern for the values at the tool's classifier_input, in the
	// form that its permission_matcher takes. Deny and Ask need one value to
	// match, and Allow needs all. A value that cannot be tested counts as a match
	// for Deny and Ask, and as none for Allow.
	Match string
	// When and Unless name a trait that the call must have, or lack.
	When, Unless spec.Trait
	// Reason is told to the approver, or to the model that is denied.
	Reason string
}

// A Matcher reports whether a value matches a [Rule]'s pattern. A string comes
// as its text, an array item by item, and anything else as JSON.
type Matcher func(pattern, value string) (bool, error)

func checkRules(where string, rules []Rule) error {
	var errs []error
	for i, rule := range rules {
		if !slices.Contains(effects, rule.Effect) {
			errs = append(errs, fmt.Errorf("%s[%d]: the effect %q is not one of %v", where, i, rule.Effect, effects))
		}
		for _, trait := range []spec.Trait{rule.When, rule.Unless} {
			if trait != "" && !slices.Contains(allTraits, trait) {
				errs = append(errs, fmt.Errorf("%s[%d]: the trait %q is not one of %v", where, i, trait, allTraits))
			}
		}
	}
	return errors.Join(errs...)
}

// ruling is how rules bear on one tool.
type ruling struct {
	rules    []Rule     // the host's and the policies' that name the tool
	subjects [][]string // paths into the input
	matcher  Matcher
	isGlob   bool
	// spellings gives the ways in which the tool might understand a value.
	spellings func(string) []string
}

func (b *builder) compileRules(policies []Rule) {
	r := &b.ruling
	for _, rule := range slices.Concat(b.host.opts.Rules, policies) {
		if rule.names(b.tool) {
			r.rules = append(r.rules, rule)
		}
	}
	paths := b.Interface.ClassifierInput
	if profile := b.Interface.PermissionProfile; profile != nil {
		paths = slices.Concat(paths, profile.RuleMatchingFields)
	}
	for _, path := range paths {
		r.subjects = append(r.subjects, validate.SplitPath(path))
	}

	name := cmp.Or(b.Interface.PermissionMatcher, "glob")
	r.spellings = func(value string) []string { return []string{value} }
	if r.matcher = b.host.opts.Matchers[name]; r.matcher != nil {
		return
	}
	switch strings.ToLower(name) {
	case "glob":
		r.matcher = func(pattern, value string) (bool, error) { return match.Glob(pattern, value), nil }
		r.spellings, r.isGlob = match.Spellings, true
	case "exact":
		r.matcher = func(pattern, value string) (bool, error) { return pattern == value, nil }
	case "url":
		r.matcher = match.URL
	default:
		b.refuse(spec.FieldMatcher, "%q is not glob, exact, url or one of Options.Matchers", name)
	}
}

func (r *Rule) names(t *tool) bool {
	if r.Tool == "" || match.Glob(r.Tool, t.Name) {
		return true
	}
	return r.Effect != Allow && slices.ContainsFunc(t.names, func(name string) bool { return match.Glob(r.Tool, name) })
}

func (r *Rule) fits(ts traits) bool {
	return (r.When == "" || ts.has(bit(r.When))) && (r.Unless == "" || !ts.has(bit(r.Unless)))
}

// bars reports whether the rule denies every call of a tool that it names.
func (r *Rule) bars(t *tool) bool {
	undecided := func(trait spec.Trait) bool { return trait != "" && t.undecided.has(bit(trait)) }
	return r.Effect == Deny && r.Match == "" && !undecided(r.When) && !undecided(r.Unless) && r.fits(t.traits)
}

// applyRules gives the verdict of the strongest rule that applies to the call.
func (c *call) applyRules() (v verdict) {
	consider := func(rule *Rule) {
		if slices.Index(effects, rule.Effect) > slices.Index(effects, v.effect) && rule.fits(c.traits) && c.matches(rule) {
			v = verdict{rule.Effect, cmp.Or(rule.Reason, "a rule says "+string(rule.Effect))}
		}
	}
	for i := range c.tool.ruling.rules {
		consider(&c.tool.ruling.rules[i])
	}
	if c.session != nil {
		for i := range c.session.opts.Rules {
			if rule := &c.session.opts.Rules[i]; rule.names(c.tool) {
				consider(rule)
			}
		}
	}
	return v
}

func (c *call) matches(rule *Rule) bool {
	if rule.Match == "" {
		return true
	}
	r, restricts := &c.tool.ruling, rule.Effect != Allow
	if len(r.subjects) == 0 {
		// There is nothing to test. A restriction meant for this very tool must not lapse.
		return restricts && slices.Contains(c.tool.names, rule.Tool)
	}
	tested := false
	for _, path := range r.subjects {
		for _, value := range texts(validate.Lookup(c.input, path)) {
			if r.isGlob && !restricts && match.HidesOperator(rule.Match, value) {
				return false
			}
			for _, spelling := range r.spellings(value) {
				if ok, err := r.test(rule.Match, spelling); err != nil || ok == restricts {
					return restricts
				}
				tested = true
			}
		}
	}
	return tested && !restricts
}

func (r *ruling) test(pattern, value string) (ok bool, err error) {
	defer recovered(&err)
	return r.matcher(pattern, value)
}

// texts gives a JSON value, if it is present, as a Matcher takes it.
func texts(value []byte, present bool) []string {
	if !present {
		return nil
	}
	var items []json.RawMessage
	if value[0] != '[' || json.Unmarshal(value, &items) != nil {
		items = []json.RawMessage{value}
	}
	all := make([]string, len(items))
	for i, item := range items {
		if item[0] != '"' || json.Unmarshal(item, &all[i]) != nil {
			all[i] = string(validate.Canonical(nil, item))
		}
	}
	return all
}
