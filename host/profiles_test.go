package host

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/toolcrib/toolcrib/spec"
)

func TestExecutionProfiles(t *testing.T) {
	opts := Options{Policies: Policies{Execution: map[string]spec.ExecutionProfile{
		"quick":    {Timeout: time.Millisecond},
		"stubborn": {SupportsCancel: new(false)},
		"silent":   {SupportsProgress: new(false)},
		"boxed":    {Sandboxed: new(true), SupportsResume: new(true), SupportsPartialResults: new(true)},
	}}}
	onFakeTime(t, opts, func(t *testing.T, f *fixture) {
		with := func(ref string) spec.Tool {
			return spec.Tool{Name: ref, Interface: spec.Interface{ExecutionProfileRef: ref}}
		}
		f.fn(with("quick"), slow(new(atomic.Int32)))
		f.call("quick", `1`).fails(Timeout, "1ms").took(time.Millisecond)

		f.fn(with("stubborn"), slow(new(atomic.Int32)))
		ctx, cancel := context.WithCancel(t.Context())
		running := f.start(ctx, Request{Tool: "stubborn"})
		cancel()
		running().gives(`{}`).took(time.Second)

		f.fn(with("silent"), func(ctx context.Context, in raw) (raw, error) { return in, Report(ctx, 50) })
		f.check(f.Call(t.Context(), Request{Tool: "silent", OnProgress: func(Progress) { t.Error("progress got through") }})).gives(`{}`)

		wantError(t, AddFunc(t.Context(), f.Host, with("boxed"), echo), "a sandbox", "supports_resume", "not streaming")
	})
}

func TestPermissionPolicies(t *testing.T) {
	f := newFixture(t, Options{Policies: Policies{
		Rules: map[string][]Rule{"never": {{Effect: Deny}}, "no-prod": {{Effect: Deny, Match: "prod"}}},
		Permission: map[string]spec.PermissionProfile{
			"deploy":  {RuleMatchingFields: []string{"env"}, PolicyRefs: []string{"no-prod"}},
			"private": {RedactionRequired: true},
			"offline": {NetworkScope: "none", CredentialRefs: []string{"other"}, SandboxProfile: "strict"},
			"broken":  {PolicyRefs: []string{"missing"}},
		},
	}})
	with := func(ref string) spec.Tool {
		return spec.Tool{Name: ref, Interface: spec.Interface{PermissionProfileRef: ref}}
	}
	for _, ref := range []string{"never", "deploy", "private"} {
		f.fn(with(ref), echo)
	}
	f.call("never", `{}`).fails(PermissionDenied)
	f.call("deploy", `{"env":"test"}`).gives(`{"env":"test"}`)
	f.call("deploy", `{"env":"prod"}`).fails(PermissionDenied)
	if !f.call("private", `1`).gives(`1`).Sensitive {
		t.Error("redaction_required did not make the result sensitive")
	}
	wantError(t, AddFunc(t.Context(), f.Host, with("broken"), echo), `"missing"`)
	online := with("offline")
	online.HTTP = &spec.HTTP{Method: "GET", URL: "https://api.example.com/", Credential: &spec.Credential{Name: "key"}}
	wantError(t, f.Add(t.Context(), online), "network_scope", `secret "key"`, "a sandbox")
}

func TestDanglingReferences(t *testing.T) {
	f := newFixture(t, Options{})
	tool := spec.Tool{Name: "t", Interface: spec.Interface{ExecutionProfileRef: "a", PermissionProfileRef: "b", PersistencePolicyRef: "c"}}
	wantError(t, AddFunc(t.Context(), f.Host, tool, echo), `"a"`, `"b"`, `"c"`)
}

func TestMaxTimeoutCapsEveryTimeout(t *testing.T) {
	const most = 20 * time.Millisecond
	policies := Policies{Execution: map[string]spec.ExecutionProfile{"slow": {Timeout: time.Second}}}
	h, err := New(t.Context(), Options{Limits: Limits{MaxTimeout: most}, Policies: policies})
	if err != nil {
		t.Fatal(err)
	}
	defer h.Close(t.Context())
	spin := func(timeout time.Duration) *spec.Script {
		return &spec.Script{Language: spec.JavaScript, Source: "for (;;);", Timeout: timeout}
	}
	for field, tool := range map[spec.Field]spec.Tool{
		"spec.script.timeout": {Name: "t", Script: spin(most + 1)},
		"spec.http.timeout":   {Name: "t", HTTP: &spec.HTTP{Method: "GET", URL: "https://example.com", Timeout: most + 1}},
		spec.FieldExecution:   {Name: "t", Script: spin(0), Interface: spec.Interface{ExecutionProfileRef: "slow"}},
	} {
		if err := fmt.Sprint(h.Add(t.Context(), tool)); !strings.Contains(err, string(field)) || !strings.Contains(err, "20ms (MaxTimeout)") {
			t.Errorf("%s gave %s", field, err)
		}
	}
	if err := h.Add(t.Context(), spec.Tool{Name: "t", Script: spin(0)}); err != nil {
		t.Fatal(err)
	}
	_, byDefault := h.Call(t.Context(), Request{Tool: "t"})
	_, evaluated := h.Eval(t.Context(), EvalRequest{Script: *spin(time.Hour)})
	for _, err := range []error{byDefault, evaluated} {
		if !strings.Contains(fmt.Sprint(err), "timeout of 20ms") {
			t.Errorf("got %v", err)
		}
	}
}
