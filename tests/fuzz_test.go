package tests

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/internal/fuzzing"
	"github.com/toolcrib/toolcrib/spec"
)

// An arrival is a request as the server read it.
type arrival struct {
	*http.Request
	body []byte
	err  error
}

// offline makes a host whose every connection is a pipe to a server in this process.
func offline(t testing.TB) (*host.Host, <-chan arrival) {
	arrivals := make(chan arrival, 16)
	serve := func(conn net.Conn) {
		defer conn.Close()
		var a arrival
		if a.Request, a.err = http.ReadRequest(bufio.NewReader(conn)); a.err == nil {
			a.body, a.err = io.ReadAll(a.Body)
		}
		arrivals <- a
		_, _ = io.WriteString(conn, "HTTP/1.1 204 No Content\r\nConnection: close\r\n\r\n")
	}
	h, err := host.New(t.Context(), host.Options{
		AllowNet: []string{"127.0.0.1"},
		Network: host.Network{
			Resolve: func(context.Context, string, string) ([]netip.Addr, error) {
				return []netip.Addr{netip.MustParseAddr("127.0.0.1")}, nil
			},
			Dial: func(context.Context, string, string) (net.Conn, error) {
				client, server := net.Pipe()
				go serve(server)
				return client, nil
			},
		},
		Approve: func(context.Context, host.Approval) (bool, error) { return true, nil },
		Secrets: func(context.Context, host.SecretRequest) (string, error) { return "s3cr3t/+=", nil },
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = h.Close(context.WithoutCancel(t.Context())) })
	return h, arrivals
}

// FuzzManifest wants any document to be added, or refused with its problems.
func FuzzManifest(f *testing.F) {
	paths, _ := filepath.Glob("../examples/*/tools/*.yaml") // the patterns are well formed
	more, _ := filepath.Glob("../examples/tools/*.yaml")
	for _, path := range slices.Concat(paths, more, []string{"../spec/testdata/everything.yaml"}) {
		data, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
		for doc := range bytes.SplitSeq(data, []byte("---\n")) {
			f.Add(doc)
		}
	}
	f.Add([]byte(`{"specification":"anguscopilot-tool/1.0.0","info":{"name":"j"},"spec":{"implementation":"script","output":{},
		"input":{"$ref":"#/$defs/a","$defs":{"a":{"anyOf":[{"pattern":"^a+$"},{"items":{"$ref":"#"}}]}}},"script":{"language":"groovy","source":"'\ud83d'"}}}`))
	h, _ := offline(f)
	for _, language := range []spec.Language{spec.JavaScript, spec.Groovy} { // so that no case is charged for a VM
		if _, err := h.Eval(f.Context(), host.EvalRequest{Script: spec.Script{Language: language, Source: "return 1"}}); err != nil {
			f.Fatal(err)
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		fuzzing.Watch(t, 64<<20+fuzzing.Linear(len(data)))
		tools, err := spec.Parse("t.yaml", data)
		for _, tool := range tools {
			defer h.Remove(tool.Name)
			tool.ScriptPosition(2, 2)
			if exported, err := tool.ExportInterface(); err != nil || !json.Valid(exported) {
				t.Errorf("a parsed tool exports as %s, %v", exported, err)
			}
		}
		if err == nil {
			err = h.Add(t.Context(), tools...)
		}
		if _, ok := errors.AsType[*spec.Error](err); err != nil && (!ok || strings.Contains(err.Error(), "runtime error:")) {
			t.Fatal(err)
		}
	})
}

// FuzzTemplates wants a call to be refused, or to send one request in which the input is only data.
func FuzzTemplates(f *testing.F) {
	const input = `{"a": "x/../y?z#&=%2e \"<é😀>", "b": [1, "2", null], "c": {"d": 1.50, "e": ""}, "n": "line\r\nX-Other: 1"}`
	f.Add("p/{a}/{c.d}{?b*,c}", "{{b}}", "v={a}", "", input)
	f.Add("{+a}/x{.b}{;c*}{#a}", "${input.c.d}", "{{credential}}", `{"k": {{c}}, "{{a}}": ["<{{n}}>", {{none}}]}`, input)
	f.Add("f{/b*}?q={{a}}&r={a:3}{&n}", "{{n}}", "{{c}}", `a={{a}}&b={{b}}`, `{"a": "z", "b": ["y"], "n": 1}`)
	f.Add("?k={{credential}}", "{{'{'}}", "", `<r a="{{a}}">{{b[1]}}</r>`, input)
	f.Add("", "", "", `Dear {{input}}`, `[1]`)
	h, arrivals := offline(f)
	f.Fuzz(func(t *testing.T, path, query, header, body, input string) {
		fuzzing.Watch(t, 64<<20+fuzzing.Linear(len(path+query+header+body+input)))
		tool := spec.Tool{Name: "t", HTTP: &spec.HTTP{
			Method: "GET", URL: "http://api.test/base/" + path, Body: body, Timeout: time.Minute,
			Headers: []spec.Pair{{Name: "X-Value", Value: header}}, Credential: &spec.Credential{Name: "key"},
		}}
		if body != "" {
			tool.HTTP.Method = "POST"
		}
		if query != "" {
			tool.HTTP.Query = []spec.Pair{{Name: "q", Value: query}}
		}
		if h.Add(t.Context(), tool) != nil {
			return
		}
		result, err := h.Call(t.Context(), host.Request{Tool: "t", Input: json.RawMessage(input)})
		if err != nil && result.Err.Class == host.InvalidArguments && len(arrivals) == 0 {
			return
		}
		if sent := len(arrivals); err != nil || sent != 1 {
			for range sent {
				t.Log((<-arrivals).err)
			}
			t.Fatalf("got %v after %d requests", err, sent)
		}
		got := <-arrivals
		if got.Host != "api.test" || !strings.HasPrefix(got.RequestURI, "/base/") || strings.Contains(got.RequestURI, "#") {
			t.Errorf("the request went to %s at %s", got.RequestURI, got.Host)
		}
		if !strings.Contains(path, ".") && !strings.Contains(strings.ToLower(path), "%2e") && strings.Contains(got.URL.EscapedPath()+"/", "/../") {
			t.Errorf("the input led the request to %s", got.RequestURI)
		}
		for name, values := range got.Header {
			expected := []string{"Accept", "Accept-Encoding", "Authorization", "Content-Length", "Content-Type", "User-Agent", "X-Value"}
			if !slices.Contains(expected, name) || len(values) != 1 {
				t.Errorf("the request has the header %s: %q", name, values)
			}
		}
		if got.Header.Get("Content-Type") == "application/json" && !json.Valid(got.body) {
			t.Errorf("the body is not JSON: %s", got.body)
		}
	})
}
