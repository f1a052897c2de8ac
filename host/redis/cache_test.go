package redis_test

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/spec"
)

// hits calls a tool on a replica, stops that, and reports whether the result was cached.
func (r *replica) hits(req host.Request) bool {
	r.d.Helper()
	defer r.stop()
	result, err := r.Call(r.d.Context(), req)
	r.d.must(err)
	return result.Cached
}

func (r *replica) add(tools ...spec.Tool) *replica {
	r.d.must(r.Add(r.d.Context(), tools...))
	return r
}

func script(tool spec.Tool, source string, grants ...string) spec.Tool {
	tool.Script, tool.Permissions.Tools = &spec.Script{Language: spec.JavaScript, Source: source, Timeout: time.Minute}, grants
	return tool
}

func TestWhatTellsResultsApart(t *testing.T) {
	d := deploy(t)
	tool, req := cached("t"), host.Request{Tool: "t", Tenant: "acme", Input: raw(`{"a":1,"b":2}`)}
	for i, change := range []func(){
		func() {},
		func() { req.Input = raw(`{"a":2}`) },
		func() { req.Tenant = "other" },
		func() { tool.Version = "2" },
		func() { d.store.Prefix = "other" },
	} {
		change()
		if d.replica().with(tool, echo).hits(req) || !d.replica().with(tool, echo).hits(req) {
			t.Errorf("after change %d, want a miss and then a hit", i)
		}
	}
}

func TestStoredFormAndReplay(t *testing.T) {
	d := deploy(t)
	tool := cached("t")
	tool.Streaming = true
	stream := func(ctx context.Context, _ raw) (raw, error) {
		return raw(`{"id":12345678901234567890}`), errors.Join(host.Emit(ctx, 1), host.Emit(ctx, "é\x1e"))
	}
	d.replica().with(tool, stream).hits(host.Request{Tool: "t"})
	key := d.keys("*")[0]
	if !regexp.MustCompile(`^test:cache:v1:[0-9a-f]{64}$`).MatchString(key) {
		t.Errorf("the key is %s", key)
	}
	if value := d.admin.Get(t.Context(), key).Val(); value != "R1\x1e\"é\\u001e\"\x1e{\"id\":12345678901234567890}" {
		t.Errorf("the value is %q", value)
	}

	var chunks []string
	result, err := d.replica().with(tool, stream).Call(t.Context(), host.Request{Tool: "t", OnChunk: func(chunk raw) error {
		chunks = append(chunks, string(chunk))
		return nil
	}})
	if err != nil || !result.Cached || result.Text() != `{"id":12345678901234567890}` || !slices.Equal(chunks, []string{`1`, `"é\u001e"`}) {
		t.Errorf("got %s after %q, cached: %v", result.Text(), chunks, result.Cached)
	}

	for _, damaged := range []string{"", "R", "R{", "R1\x1e", "S", "S[]", "S{}", `S[{}]`, "X1"} {
		d.must(d.admin.Set(t.Context(), key, damaged, time.Hour).Err())
		if d.replica().with(tool, stream).hits(host.Request{Tool: "t"}) {
			t.Errorf("%q was taken for a result", damaged)
		}
	}
}

func TestResultExpiresEverywhereAtOnce(t *testing.T) {
	d := deploy(t)
	d.replica().with(cached("t"), echo).hits(host.Request{Tool: "t"})
	key := d.keys("*")[0]
	if ttl := d.admin.PTTL(t.Context(), key).Val(); ttl > spec.DefaultTTL || ttl < spec.DefaultTTL-time.Minute {
		t.Errorf("the key lasts %v", ttl)
	}
	r := d.replica().with(cached("t"), echo)
	d.must(d.admin.PExpire(t.Context(), key, time.Second).Err())
	if !r.call("t", "").Cached {
		t.Error("want a hit")
	}
	d.eventually("the copy in memory expired", func() bool { return !r.call("t", "").Cached })
}

func TestWhatStaysOutOfRedis(t *testing.T) {
	d := deploy(t)
	d.host.Approve = func(context.Context, host.Approval) (bool, error) { return true, nil }
	d.host.Policies.Persistence = map[string]spec.PersistencePolicy{"never": {Strategy: spec.NeverPersist}}
	r := d.replica()
	calls := func(name string) body {
		return func(ctx context.Context, _ raw) (raw, error) {
			child, err := r.Call(ctx, host.Request{Tool: name})
			return child.Output, err
		}
	}
	unversioned, unpersisted := cached("unversioned"), cached("unpersisted")
	unversioned.Version, unpersisted.Interface.PersistencePolicyRef = "", "never"
	r.with(unversioned, echo).with(unpersisted, echo).with(cached("above_unpersisted"), calls("unpersisted"))
	r.with(cached("top"), calls("above_unpersisted"))
	r.with(spec.Tool{Name: "sensitive", Safety: spec.Sensitive}, calls("below")).with(cached("below"), echo).with(cached("above"), calls("sensitive"))
	r.with(cached("large"), func(context.Context, raw) (raw, error) { return raw(`"` + strings.Repeat("x", 1<<20) + `"`), nil })
	r.with(cached("failing"), calls("missing"))
	for _, tool := range []string{"unversioned", "above_unpersisted", "top", "unpersisted", "above", "large"} {
		d.want(r.call(tool, ""), success)
	}
	d.want(r.call("failing", ""), host.ExecutionFailed)
	if !r.call("unversioned", "").Cached || !r.call("large", "").Cached {
		t.Error("the cache in memory was not used")
	}
	if r.stop(); len(d.keys("*")) > 0 {
		t.Errorf("Redis has %v", d.keys("*"))
	}
}

func TestGrantedToolsArePartOfTheKey(t *testing.T) {
	d := deploy(t)
	outer, middle := script(cached("outer"), "return tools.middle({})", "middle"), script(spec.Tool{Name: "middle"}, "return tools.inner({})", "inner", "outer")
	inner, req := spec.Tool{Name: "inner"}, host.Request{Tool: "outer"}
	d.replica().add(outer, middle, script(inner, "return 1")).hits(req)
	if !d.replica().add(script(inner, "return 1")).with(spec.Tool{Name: "unrelated"}, echo).add(middle, outer).hits(req) {
		t.Error("the same tools, added in another order, missed")
	}
	if d.replica().add(outer, middle, script(inner, "return 2")).hits(req) {
		t.Error("an edited tool gave the old result")
	}
}

func TestSecrets(t *testing.T) {
	d := deploy(t)
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = fmt.Fprint(w, r.Header.Get("Authorization"))
	}))
	defer api.Close()
	tool := cached("t")
	tool.HTTP = &spec.HTTP{Method: "GET", URL: api.URL, Credential: &spec.Credential{Name: "token"}}
	d.host.AllowNet = []string{"127.0.0.1"}
	hits := func(secret string) bool {
		d.host.Secrets = func(context.Context, host.SecretRequest) (string, error) { return secret, nil }
		return d.replica().add(tool).hits(host.Request{Tool: "t"})
	}
	if hits("first-secret") || !hits("first-secret") || hits("second-secret") || !hits("first-secret") {
		t.Error("want a hit for the same secret, and only for that")
	}
	digest := sha256.Sum256([]byte("first-secret"))
	list := fmt.Sprintf(`S[{"name":"token","tool":"t","tenant":"","destination":"127.0.0.1","origin":%q}]`, api.URL)
	var all string
	for _, key := range d.keys("*") {
		all += key + d.admin.Get(t.Context(), key).Val()
	}
	if !strings.Contains(all, list) || strings.Contains(all, "-secret") || strings.Contains(all, fmt.Sprintf("%x", digest)) {
		t.Errorf("Redis has %s", all)
	}
}
