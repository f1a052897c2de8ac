package host

import (
	"encoding/json"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/toolcrib/toolcrib/spec"
)

func TestLongOutputIsPreviewedAndRead(t *testing.T) {
	onFakeTime(t, Options{}, func(t *testing.T, f *fixture) {
		f.fn(spec.Tool{Name: "t"}, echo)
		f.fn(spec.Tool{Name: "short", Interface: spec.Interface{MaxInlineChars: 200}}, echo)
		s := f.session(SessionOptions{Tenant: "a", ReadTool: "read"})
		call := func(tool string, input any) checked {
			return f.check(s.Call(t.Context(), Request{Tool: tool, Input: encode(input)}))
		}
		if r := call("t", strings.Repeat("你", 29_998)); r.Preview != nil || r.Text() != string(r.Output) {
			t.Error("30,000 characters were not given whole")
		}
		long := strings.Repeat("😀\"é", 10_000)
		var ref string
		for tool, limit := range map[string]int{"t": 30_000, "short": 200} {
			r := call(tool, long).gives(string(encode(long)))
			var seen Preview
			f.must(json.Unmarshal([]byte(r.Text()), &seen))
			if n := utf8.RuneCountInString(r.Text()); n > limit || n < limit-2 || !seen.Truncated || seen.TotalChars != 40_002 || !strings.HasPrefix(string(r.Output), seen.Text) {
				t.Errorf("the model is given %d characters: %.300s", n, r.Text())
			}
			ref = seen.Ref
		}

		whole := ""
		for offset := 0; whole == "" || offset > 0; {
			var page Page
			f.must(json.Unmarshal([]byte(call("read", readInput{Ref: ref, Offset: offset}).Text()), &page))
			whole, offset = whole+page.Text, page.NextOffset
		}
		if whole != string(encode(long)) {
			t.Errorf("the pages have %d bytes, and are not the output", len(whole))
		}
		call("read", readInput{Ref: ref, Offset: 40_003}).fails(InvalidArguments, "40002")
		_, err := f.session(SessionOptions{Tenant: "b"}).Read(ref, 0, 0)
		wantError(t, err, "no result")
		time.Sleep(time.Hour)
		call("read", readInput{Ref: ref}).fails(InvalidArguments, "expired")
	})
}

func TestPreviewTakesAllThatFits(t *testing.T) {
	const output = "[\"plain words\",\r\n\t\"\\\\ é😀\u2028\u2029\ufffd<&>\x7f\"]"
	size := func(text string) int { return utf8.RuneCount(encode(Preview{Text: text})) }
	for cut := range len(output) + 1 {
		for limit := size(""); limit <= size(output); limit++ {
			want := ""
			for _, r := range output {
				longer := want + string(r)
				if len(longer) > cut || size(longer) > limit {
					break
				}
				want = longer
			}
			var p Preview
			if p.fill([]byte(output[:cut]), limit); p.Text != want {
				t.Fatalf("%d bytes within %d characters: got %q, want %q", cut, limit, p.Text, want)
			}
		}
	}
}

func TestPersistenceStrategies(t *testing.T) {
	long := string(encode(strings.Repeat("é", 400)))
	for name, c := range map[string]struct {
		policy       spec.PersistencePolicy
		safety       spec.Safety
		short, whole string // what the model is given for each
	}{
		"inline":        {policy: spec.PersistencePolicy{Strategy: spec.Inline}, short: "output", whole: "output"},
		"preview":       {policy: spec.PersistencePolicy{PreviewBytes: 4}, short: "output", whole: `ref "é`},
		"threshold":     {policy: spec.PersistencePolicy{MaxChars: 500}, short: "output", whole: "output"},
		"ref_only":      {policy: spec.PersistencePolicy{Strategy: spec.RefOnly}, short: "ref", whole: "ref"},
		"redact":        {policy: spec.PersistencePolicy{Strategy: spec.Redact, Reason: "hidden"}, short: "hidden", whole: "hidden"},
		"drop":          {policy: spec.PersistencePolicy{Strategy: spec.DropWithReason, Reason: "long"}, short: "output", whole: "long"},
		"never_persist": {policy: spec.PersistencePolicy{Strategy: spec.NeverPersist, Reason: "gone", PreviewBytes: 3}, short: "output", whole: `gone "é`},
		"sensitive":     {policy: spec.PersistencePolicy{Reason: "gone", PreviewBytes: 3}, safety: spec.Sensitive, short: "output", whole: `gone "é`},
	} {
		f := newFixture(t, Options{
			Rules:    []Rule{{Effect: Allow}},
			Limits:   Limits{MaxInlineChars: 200},
			Policies: Policies{Persistence: map[string]spec.PersistencePolicy{"p": c.policy}},
		})
		f.fn(spec.Tool{Name: name, Safety: c.safety, Interface: spec.Interface{PersistencePolicyRef: "p"}}, echo)
		for input, want := range map[string]string{"1": c.short, long: c.whole} {
			got := "output"
			if p := f.call(name, input).gives(input).Preview; p != nil {
				if got = p.Reason + " " + p.Text; p.Ref != "" {
					got = "ref" + got
				}
			}
			if strings.TrimSpace(got) != want {
				t.Errorf("%s, for %d bytes: got %q, want %q", name, len(input), got, want)
			}
		}
	}
}
