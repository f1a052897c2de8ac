package host

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/toolcrib/toolcrib/spec"
)

func reject(context.Context, Approval) (bool, error) { return false, nil }

// effectOf tells what became of a call on a host whose approver rejects all.
func effectOf(c checked) Effect {
	switch {
	case c.Err == nil:
		return Allow
	case c.Err.Class == ApprovalRejected:
		return Ask
	}
	c.fails(PermissionDenied)
	return Deny
}

func TestWhatNeedsApproval(t *testing.T) {
	profile := func(p spec.PermissionProfile) spec.Interface {
		return spec.Interface{PermissionProfileRef: "p", PermissionProfile: &p}
	}
	for name, c := range map[string]struct {
		tool                 spec.Tool
		byDefault, ifAllowed Effect
	}{
		"safe":                      {spec.Tool{}, Allow, Allow},
		"destructive":               {spec.Tool{Safety: spec.Destructive}, Ask, Allow},
		"sensitive":                 {spec.Tool{Safety: spec.Sensitive}, Ask, Allow},
		"is_destructive":            {spec.Tool{Interface: spec.Interface{Destructive: spec.True}}, Ask, Allow},
		"same_as":                   {spec.Tool{Interface: spec.Interface{Destructive: "same_as:is_open_world"}}, Ask, Allow},
		"requires_user_interaction": {spec.Tool{Interface: spec.Interface{RequiresUserInteraction: true}}, Ask, Ask},
		"risk_level":                {spec.Tool{Interface: profile(spec.PermissionProfile{RiskLevel: "high"})}, Ask, Allow},
		"approval_required":         {spec.Tool{Interface: profile(spec.PermissionProfile{RiskLevel: "low", ApprovalRequired: true})}, Ask, Ask},
	} {
		t.Run(name, func(t *testing.T) {
			c.tool.Name = "t"
			for _, run := range []struct {
				opts Options
				want Effect
			}{
				{Options{Approve: reject}, c.byDefault},
				{Options{Approve: reject, Rules: []Rule{{Effect: Allow, Tool: "t"}}}, c.ifAllowed},
				{Options{}, map[Effect]Effect{Allow: Allow, Ask: Deny}[c.byDefault]},
			} {
				f := newFixture(t, run.opts)
				if f.fn(c.tool, echo); effectOf(f.call("t", `{}`)) != run.want {
					t.Errorf("with the rules %v, the effect is not %s", run.opts.Rules, run.want)
				}
			}
		})
	}
}

func TestApprover(t *testing.T) {
	var asked Approval
	opts := Options{Limits: Limits{MaxRunning: 1}, Approve: func(ctx context.Context, a Approval) (bool, error) {
		switch asked = a; string(a.Input) {
		case "1":
			return true, errors.New("no terminal")
		case "2":
			<-ctx.Done()
		}
		return true, nil
	}}
	onFakeTime(t, opts, func(t *testing.T, f *fixture) {
		f.fn(spec.Tool{Name: "drop", Safety: spec.Destructive, Interface: spec.Interface{Aliases: []string{"rm"}}}, echo)
		f.fn(spec.Tool{Name: "look"}, echo)
		r := f.call("rm", `0`).gives(`0`)
		if asked.Tool != "drop" || asked.ID != r.ID || asked.Reason != "the tool is destructive" || !slices.Contains(asked.Traits, spec.IsDestructive) {
			t.Errorf("the approver was asked %+v", asked)
		}
		f.call("drop", `1`).fails(PermissionDenied, "no terminal")

		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		late := f.start(ctx, Request{Tool: "drop", Input: raw(`2`)})
		f.call("look", `3`).gives(`3`).took(0)
		late().fails(Timeout)
	})
}

func TestRules(t *testing.T) {
	f := newFixture(t, Options{
		Approve: reject,
		Matchers: map[string]Matcher{"prefix": func(pattern, value string) (bool, error) {
			return value[:len(pattern)] == pattern, nil // which panics on a short value
		}},
		Rules: []Rule{
			{Effect: Allow, Tool: "glob", Match: "git *"},
			{Effect: Allow, Tool: "glob", Match: "git * | head"},
			{Effect: Allow, Tool: "glob", Match: "/tmp/*"},
			{Effect: Ask, Tool: "glob", Match: "git push*"},
			{Effect: Deny, Tool: "alias", Match: "*--force*"},
			{Effect: Allow, Tool: "alias"},
			{Effect: Allow, Tool: "exact", Match: "a*"},
			{Effect: Allow, Tool: "exact", Match: "7"},
			{Effect: Allow, Tool: "url", Match: "https://*.example.com"},
			{Effect: Deny, Tool: "url", Match: "admin.example.com"},
			{Effect: Deny, Tool: "prefix", Match: "abc"},
			{Effect: Deny, Tool: "blind", Match: "x"},
			{Effect: Deny, Tool: "un*", Match: "x"},
		},
	})
	for _, name := range []string{"glob", "exact", "url", "prefix"} {
		face := spec.Interface{ClassifierInput: []string{"input.v"}, PermissionMatcher: name}
		if name == "glob" {
			face.Aliases = []string{"alias"}
		}
		f.fn(spec.Tool{Name: name, Safety: spec.Destructive, Interface: face}, echo)
	}
	f.fn(spec.Tool{Name: "blind"}, echo)
	f.fn(spec.Tool{Name: "unrelated"}, echo)
	for _, c := range []struct {
		tool, value string
		want        Effect
	}{
		{"glob", `"git status"`, Allow}, {"glob", `"git push"`, Ask}, {"glob", `"git push --\u0066orce"`, Deny}, {"glob", `"ls"`, Ask},
		{"glob", `["git a", "git b"]`, Allow}, {"glob", `["git a","ls"]`, Ask}, {"glob", `["git a","--force"]`, Deny}, {"glob", `[]`, Ask},
		{"glob", `"/tmp/a"`, Allow}, {"glob", `"/tmp/../a"`, Ask}, {"glob", `null`, Ask},
		{"glob", `"git log; ls"`, Ask}, {"glob", `"git log\nls"`, Ask}, {"glob", `"git $(ls)"`, Ask}, {"glob", `"git log > a"`, Ask},
		{"glob", `"git log | head"`, Allow}, {"glob", `"git log | ls | head"`, Ask}, {"glob", `"ls; git push --force"`, Deny}, {"glob", `"/tmp/a (1)"`, Allow},
		{"exact", `"a*"`, Allow}, {"exact", `"ab"`, Ask}, {"exact", `7`, Allow},
		{"url", `"https://api.example.com/x"`, Allow}, {"url", `"https://ADMIN.example.com"`, Deny}, {"url", `"https://example.org/.example.com"`, Ask}, {"url", `"::"`, Deny},
		{"prefix", `"abcd"`, Deny}, {"prefix", `"xyz"`, Ask}, {"prefix", `"a"`, Deny},
		{"blind", `"y"`, Deny}, {"unrelated", `"x"`, Allow},
	} {
		if got := effectOf(f.call(c.tool, `{"v":`+c.value+`}`)); got != c.want {
			t.Errorf("%s with %s: got %s, want %s", c.tool, c.value, got, c.want)
		}
	}
	wantError(t, AddFunc(t.Context(), f.Host, spec.Tool{Name: "t", Interface: spec.Interface{ClassifierInput: []string{"input.v"}, PermissionMatcher: "regex"}}, echo), `"regex"`)
}

func TestClassifiers(t *testing.T) {
	says := func(word string) Classifier {
		return func(_ context.Context, inv Invocation) (bool, error) {
			if strings.Contains(string(inv.Input), "fail "+word) {
				return word != "destroy" && word != "net", errors.New("cannot tell")
			}
			return strings.Contains(string(inv.Input), word), nil
		}
	}
	f := newFixture(t, Options{
		Approve:     reject,
		Classifiers: map[string]Classifier{"on": says("on"), "read": says("read"), "destroy": says("destroy"), "net": says("net")},
		Rules:       []Rule{{Effect: Deny, Unless: spec.IsReadOnly, Reason: "read only"}, {Effect: Ask, When: spec.IsOpenWorld}},
	})
	f.fn(spec.Tool{Name: "t", Interface: spec.Interface{
		Enabled: "classifier:on", ReadOnly: "classifier:read", Destructive: "classifier:destroy", OpenWorld: "classifier:net",
	}}, echo)
	f.call("t", `"on read"`).gives(`"on read"`)
	for _, fail := range []string{"", "fail "} {
		f.call("t", `"on read `+fail+`destroy"`).fails(ApprovalRejected)
		f.call("t", `"on read `+fail+`net"`).fails(ApprovalRejected)
	}
	f.call("t", `"read"`).fails(PolicyBlocked, "disabled")
	f.call("t", `"read fail on"`).fails(PolicyBlocked, "disabled")
	f.call("t", `"on"`).fails(PermissionDenied, "read only")
	f.call("t", `"on fail read"`).fails(PermissionDenied, "read only")
	wantError(t, AddFunc(t.Context(), f.Host, spec.Tool{Name: "u", Interface: spec.Interface{Enabled: "classifier:gone"}}, echo), `"gone"`)
}
