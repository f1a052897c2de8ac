package extism_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	sdk "github.com/extism/go-sdk"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/sandbox"
	"github.com/toolcrib/toolcrib/spec"
)

func TestAsABean(t *testing.T) {
	var strayed atomic.Bool
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { strayed.Store(true) }))
	defer other.Close()
	left := make(chan struct{})
	shop := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/away":
			http.Redirect(w, r, other.URL, http.StatusFound)
		case "/bytes":
			_, _ = w.Write(make([]byte, must(strconv.Atoi(r.URL.RawQuery))))
		case "/stall":
			<-r.Context().Done()
			close(left)
		default:
			body, _ := io.ReadAll(r.Body)
			w.WriteHeader(http.StatusTeapot)
			fmt.Fprintf(w, "%s %s %t", r.Method, body, r.Header.Get("Authorization") == "Bearer correct-horse")
		}
	}))
	defer shop.Close()

	small, brief := file(probeFile()), file(probeFile())
	small.Memory = &sdk.ManifestMemory{MaxPages: 256}
	brief.Timeout = 1000
	address := shop.Listener.Addr().String()
	h := must(host.New(t.Context(), host.Options{
		Beans:    map[string]any{"probe": newPlugin(small, text), "brief": newPlugin(brief, text)},
		AllowNet: []string{address, other.Listener.Addr().String()},
		Secrets:  must(host.BindSecrets(host.Secret{Name: "KEY", Value: "correct-horse", Hosts: []string{address}})),
		Limits:   host.Limits{MaxOperations: 10},
		Sandbox:  sandbox.Options{CacheDir: scratch},
	}))
	defer h.Close(context.Background())
	add := func(name, bean, method, more string) error {
		return h.Add(t.Context(), must(spec.Parse("tools.yaml", fmt.Appendf(nil, `{specification: anguscopilot-tool/1.0.0, info: {name: %s},
			spec: {implementation: javaBean, input: {}, output: {}, javaBean: {bean: %s, method: %s}, %s}}`, name, bean, method, more)))...)
	}
	grant := fmt.Sprintf(`x-safety-override: true, x-permissions: {net: [%q], credentials: {%[1]q: KEY}}`, address)
	for _, tool := range [][4]string{
		{"fetch", "probe", "fetch", grant}, {"brief", "brief", "fetch", grant}, {"offline", "probe", "fetch"},
		{"echo", "probe", "echo"}, {"stray", "probe", "stray"}, {"mute", "probe", "stream"}, {"lonely", "probe", "delegate"},
		{"stream", "probe", "stream", "streaming: true"}, {"delegate", "probe", "delegate", "x-permissions: {tools: [echo]}"},
	} {
		if err := add(tool[0], tool[1], tool[2], tool[3]); err != nil {
			t.Fatal(err)
		}
	}
	outcome{t, nil, add("absent", "probe", "absent", "")}.fails(`spec.javaBean.method: the plugin exports no function "absent"`)

	call := func(tool, input string) outcome {
		result, err := h.Call(t.Context(), host.Request{Tool: tool, Input: quote(input)})
		return outcome{t, result.Output, err}
	}
	get := func(path string) string { return fmt.Sprintf(`{"url": %q}`, shop.URL+path) }
	times := func(n int, line string) string { return strings.Repeat(line+"\n", n-1) + line }

	call("fetch", fmt.Sprintf(`{"url": %q, "method": "post"}`+"\tcafé", shop.URL)).says("418 POST café true")
	call("fetch", get("/bytes?0")).says("200 ")
	call("offline", get("/")).fails("policy_blocked")
	call("fetch", fmt.Sprintf(`{"url": %q}`, other.URL)).fails("policy_blocked")
	if call("fetch", get("/away")).fails("policy_blocked"); strayed.Load() {
		t.Error("a request reached a server that the tool was not granted")
	}
	call("fetch", "{").fails("execution_failed: PluginError: invalid HTTP request")
	call("fetch", times(10, get("/bytes?3000000"))).says("200 3000000 bytes")
	call("fetch", times(11, get("/"))).fails("MaxOperations")
	call("fetch", get("/bytes?15000000")).is(sandbox.ErrMemory)
	call("brief", get("/stall")).fails("timeout: ")
	<-left
	call("stray", "0").fails("sandbox_violation")

	call("delegate", `echo "hi"`).says(`{"output":"hi"}`)
	call("delegate", `fetch ""`).says(`{"error":{"class":"policy_blocked","message":"policy_blocked: delegate is not granted the tool \"fetch\""}}`)
	call("lonely", `echo "hi"`).fails("grants none")

	var seen string
	_, err := h.Call(t.Context(), host.Request{
		Tool: "stream", Input: quote(""),
		OnChunk:    func(chunk json.RawMessage) error { seen += string(chunk); return nil },
		OnProgress: func(p host.Progress) { seen += string(p.Data) },
	})
	outcome{t, []byte(seen), err}.gives(`{"percent":50}"first""second"`)
	call("mute", "").fails("needs streaming: true")
}
