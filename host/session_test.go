package host

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/toolcrib/toolcrib/spec"
)

func wantListed(t *testing.T, listings []Listing, want string) {
	t.Helper()
	var got []string
	for _, l := range listings {
		if got = append(got, l.Name+":"+string(l.Visibility)); (l.Input != nil) != (l.Visibility == spec.Loaded) {
			t.Errorf("%s is %s, and has the schema %s", l.Name, l.Visibility, l.Input)
		}
	}
	if !slices.Equal(got, strings.Fields(want)) {
		t.Errorf("listed %v, want %s", got, want)
	}
}

func TestVisibility(t *testing.T) {
	f := newFixture(t, Options{Rules: []Rule{{Effect: Deny, Tool: "denied"}}})
	for _, v := range []spec.Visibility{spec.Loaded, spec.Deferred, spec.Internal, spec.NativeRef} {
		face := spec.Interface{Visibility: v, ExternalMappings: []raw{raw(`{"protocol":"mcp"}`)}}
		f.fn(spec.Tool{Name: string(v), Description: "A tool.", Interface: face}, echo)
		f.call(string(v), `1`).gives(`1`)
	}
	f.fn(spec.Tool{Name: "denied"}, echo)
	f.fn(spec.Tool{Name: "off", Interface: spec.Interface{Enabled: spec.False}}, echo)
	f.call("off", `1`).fails(PolicyBlocked, "disabled")

	s, other := f.session(SessionOptions{}), f.session(SessionOptions{})
	call := func(s *Session, tool string) checked { return f.check(s.Call(t.Context(), Request{Tool: tool})) }
	wantListed(t, s.Tools(), "deferred:deferred loaded:loaded native_ref:native_ref")
	call(s, "loaded").gives(`{}`)
	call(s, "native_ref").gives(`{}`)
	call(s, "deferred").fails(SchemaNotLoaded, "search")
	if r := call(s, "internal").fails(UnknownTool); r.Spec != nil || strings.Contains(r.Err.Message, "similar") {
		t.Errorf("an internal tool shows in %s", r.Text())
	}
	wantListed(t, s.Search("internal, off, denied", 0), "")
	wantListed(t, s.Search("deferred", 0), "deferred:loaded")
	call(s, "deferred").gives(`{}`)
	call(other, "deferred").fails(SchemaNotLoaded)

	narrow := f.session(SessionOptions{
		Rules: []Rule{{Effect: Deny, Tool: "native*"}},
		Visibility: func(t *spec.Tool) spec.Visibility {
			return map[string]spec.Visibility{"loaded": spec.Internal, "internal": spec.Deferred}[t.Name]
		},
	})
	wantListed(t, narrow.Tools(), "deferred:deferred internal:deferred")
}

func TestSearchRanksAndLoads(t *testing.T) {
	f := newFixture(t, Options{})
	for _, tool := range []spec.Tool{
		{Name: "issueRefund", Description: "Pays money back."},
		{Name: "list_orders", Description: "Lists orders, with any refunds."},
		{Name: "track", Title: "Parcel", Tags: []string{"shipping"}, Interface: spec.Interface{SearchHint: "where is my delivery"}},
	} {
		tool.Interface.Visibility = spec.Deferred
		f.fn(tool, echo)
	}
	s := f.session(SessionOptions{SearchTool: "search"})
	results := s.Batch(t.Context(), []Request{{Tool: "search", Input: raw(`{"query":"refund","limit":1}`)}, {Tool: "issueRefund"}, {Tool: "list_orders"}}, BatchOptions{})
	if !strings.Contains(results[0].Text(), `"name":"issueRefund"`) {
		t.Errorf("the search gave %s", results[0].Text())
	}
	checked{results[1], t}.gives(`{}`)
	checked{results[2], t}.fails(SchemaNotLoaded)
	wantListed(t, s.Tools(), "issueRefund:loaded list_orders:deferred search:loaded track:deferred")
	wantListed(t, s.Search("refund", 0), "issueRefund:loaded list_orders:loaded")
	wantListed(t, s.Search("track, list_orders", 0), "track:loaded list_orders:loaded")
	for _, query := range []string{"deliveries", "shipping", "parcel"} {
		wantListed(t, s.Search(query, 0), "track:loaded")
	}
	f.Remove("track")
	wantListed(t, s.Search("parcel", 0), "")
	_, err := f.NewSession(SessionOptions{ReadTool: "list_orders"})
	wantError(t, err, "already the name")
}

func TestEveryNameSuitsEveryProvider(t *testing.T) {
	var log bytes.Buffer
	f := newFixture(t, Options{Logger: slog.New(slog.NewTextHandler(&log, nil))})
	long := strings.Repeat("x", 89)
	for _, name := range []string{"crm.find", "crm_find", long + "a", long + "b", "9lives"} {
		f.fn(spec.Tool{Name: name}, func(context.Context, raw) (raw, error) { return encode(name), nil })
	}
	s := f.session(SessionOptions{})
	for _, l := range s.Tools() {
		if !regexp.MustCompile(`^[A-Za-z_][\w-]{0,62}$`).MatchString(l.Name) {
			t.Errorf("%s is shown as %q", l.Spec.Name, l.Name)
		}
		f.check(s.Call(t.Context(), Request{Tool: l.Name})).gives(string(encode(l.Spec.Name)))
	}
	wantListed(t, s.Search("crm.find,crm_find", 0), "crm_find_928d234f:loaded crm_find:loaded")
	if len(s.Tools()) != 5 || strings.Count(log.String(), "prefix") != 2 {
		t.Errorf("%d tools are listed, and the log has:\n%s", len(s.Tools()), &log)
	}
}

func TestBatchOverlapsWhatIsSafe(t *testing.T) {
	odd := func(_ context.Context, inv Invocation) (bool, error) { return inv.Input[0]%2 == 1, nil }
	onFakeTime(t, Options{Classifiers: map[string]Classifier{"odd": odd}}, func(t *testing.T, f *fixture) {
		began := time.Now()
		stamp := func(context.Context, raw) (raw, error) {
			defer time.Sleep(time.Second)
			return encode(time.Since(began).Seconds()), nil
		}
		f.fn(spec.Tool{Name: "read", Interface: spec.Interface{ConcurrencySafe: spec.True}}, stamp)
		f.fn(spec.Tool{Name: "either", Interface: spec.Interface{ConcurrencySafe: "classifier:odd"}}, stamp)
		f.fn(spec.Tool{Name: "write"}, stamp)
		var requests []Request
		for i, tool := range strings.Fields("read read write write read either either absent read") {
			requests = append(requests, Request{Tool: tool, Input: encode(i), CallID: fmt.Sprint(i)})
		}
		var got []string
		for _, r := range f.session(SessionOptions{}).Batch(t.Context(), requests, BatchOptions{}) {
			got = append(got, r.CallID+"@"+string(r.Output))
		}
		if want := "0@0 1@0 2@1 3@2 4@3 5@3 6@4 7@ 8@5"; strings.Join(got, " ") != want {
			t.Errorf("the calls started as %v, want %s", got, want)
		}
	})
}

func TestBatchCancelsSiblings(t *testing.T) {
	onFakeTime(t, Options{}, func(t *testing.T, f *fixture) {
		var runs atomic.Int32
		safe := spec.Interface{ConcurrencySafe: spec.True}
		f.fn(spec.Tool{Name: "read", Interface: safe}, slow(&runs))
		f.fn(spec.Tool{Name: "write"}, slow(&runs))
		f.fn(spec.Tool{Name: "fail", Interface: safe}, func(context.Context, raw) (raw, error) {
			time.Sleep(time.Millisecond)
			return nil, errors.New("no")
		})
		results := f.session(SessionOptions{}).Batch(t.Context(),
			[]Request{{Tool: "read"}, {Tool: "fail"}, {Tool: "write"}, {Tool: "read"}}, BatchOptions{CancelOnFailure: true})
		checked{results[0], t}.fails(SiblingCanceled, "call 2", "fail").took(time.Millisecond)
		checked{results[1], t}.fails(ExecutionFailed)
		checked{results[2], t}.fails(SiblingCanceled)
		if (checked{results[3], t}).fails(SiblingCanceled); runs.Load() != 1 {
			t.Errorf("%d calls started, want 1", runs.Load())
		}
	})
}
