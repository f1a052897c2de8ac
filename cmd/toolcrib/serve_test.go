package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/host/mcp"
	"github.com/toolcrib/toolcrib/spec"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func scriptManifest(name, source string, more ...string) string {
	return fmt.Sprintf("specification: anguscopilot-tool/1.0.0\ninfo: {name: %s}\nspec:\n  implementation: script\n  input: {type: object}\n  output: {}\n"+
		"  script: {language: javascript, source: %q}\n  %s\n", name, source, strings.Join(more, "\n  "))
}

// A toolFolder is a folder that a test edits while it is served.
type toolFolder struct {
	*testing.T
	dir     string
	stderr  chan string
	changed chan struct{}
	client  *sdk.ClientSession
}

func newToolFolder(t *testing.T) *toolFolder {
	return &toolFolder{T: t, dir: t.TempDir(), stderr: make(chan string, 1000), changed: make(chan struct{}, 1000)}
}

func (f *toolFolder) path(name string) string { return filepath.Join(f.dir, name) }

func (f *toolFolder) check(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f *toolFolder) save(name, text string) {
	f.check(os.MkdirAll(filepath.Dir(f.path(name)), 0o777))
	f.check(os.WriteFile(f.path(name), []byte(text), 0o666))
}

func (f *toolFolder) errorWriter() io.Writer {
	r, w := io.Pipe()
	f.Cleanup(func() { w.Close() })
	go func() {
		for lines := bufio.NewScanner(r); lines.Scan(); {
			f.stderr <- lines.Text()
		}
	}()
	return w
}

func (f *toolFolder) command(args ...string) *exec.Cmd {
	cmd := exec.Command("toolcrib", append([]string{"serve"}, args...)...) // TestMain put it on the PATH
	cmd.Dir, cmd.Stderr, cmd.Env = f.dir, f.errorWriter(), append(os.Environ(), "TOOLCRIB_CACHE=off")
	return cmd
}

func (f *toolFolder) connect(transport sdk.Transport) {
	client := sdk.NewClient(&sdk.Implementation{Name: "test"}, &sdk.ClientOptions{
		ToolListChangedHandler: func(context.Context, *sdk.ToolListChangedRequest) { f.changed <- struct{}{} },
		ElicitationHandler: func(context.Context, *sdk.ElicitRequest) (*sdk.ElicitResult, error) {
			return &sdk.ElicitResult{Action: "accept"}, nil
		},
	})
	f.client = must(client.Connect(context.WithoutCancel(f.Context()), transport, nil))
	f.Cleanup(func() { f.client.Close() })
}

// hear waits for a line of standard error.
func (f *toolFolder) hear(part string) string {
	f.Helper()
	for timeout := time.After(time.Minute); ; {
		select {
		case line := <-f.stderr:
			if strings.Contains(line, part) {
				return line
			}
		case <-timeout:
			f.Fatalf("standard error never said %q", part)
		}
	}
}

func (f *toolFolder) call(name, arguments string) string {
	result := must(f.client.CallTool(f.Context(), &sdk.CallToolParams{Name: name, Arguments: json.RawMessage(arguments)}))
	return result.Content[0].(*sdk.TextContent).Text
}

// comesTo waits until the client, having been told of a change, sees these tools and answers.
func (f *toolFolder) comesTo(want ...string) {
	f.Helper()
	var got []string
	for timeout := time.After(time.Minute); !slices.Equal(got, want); {
		select {
		case <-f.changed:
		case <-timeout:
			f.Fatalf("got %q, want %q", got, want)
		}
		got = nil
		for _, tool := range must(f.client.ListTools(f.Context(), nil)).Tools {
			got = append(got, tool.Name+"="+f.call(tool.Name, "{}"))
		}
	}
}

func TestServeReloads(t *testing.T) {
	t.Parallel()
	f := newToolFolder(t)
	f.save("tools/a.yaml", scriptManifest("a", "1"))
	f.connect(&sdk.CommandTransport{Command: f.command("tools", "--watch")})
	stays := func(want string) {
		t.Helper()
		f.hear("Not reloaded")
		if got := f.call("a", "{}"); got != want {
			t.Fatalf("after a broken edit, a gives %s", got)
		}
	}

	f.save("tools/a.yaml", scriptManifest("a", "2"))
	f.comesTo("a=2")
	for _, source := range []string{"3", "4"} { // as editors save
		f.save("tools/.a.swp", scriptManifest("a", source))
		f.check(os.Rename(f.path("tools/.a.swp"), f.path("tools/a.yaml")))
		f.comesTo("a=" + source)
	}
	f.save("tools/new/deep/b.yaml", scriptManifest("b", "5", "safety: destructive"))
	f.comesTo("a=4", "b=5")

	f.save("tools/a.yaml", scriptManifest("a", "1 +"))
	f.hear("a.yaml:7:")
	stays("4")
	for _, broken := range []string{"spec: [", "some words", ""} {
		f.save("tools/a.yaml", broken)
		stays("4")
	}
	f.save("tools/a.yaml", scriptManifest("renamed", "6"))
	f.comesTo("b=5", "renamed=6")
	f.check(os.RemoveAll(f.path("tools/new")))
	f.comesTo("renamed=6")

	f.check(os.RemoveAll(f.path("tools")))
	f.hear("serving 0 tools")
	f.save("tools/c.yaml", scriptManifest("c", "7"))
	f.comesTo("c=7")
	f.check(f.client.Close()) // which is the command's exit status
}

func TestABrokenInterfaceKeepsItsRestrictions(t *testing.T) {
	t.Parallel()
	f := newToolFolder(t)
	f.save("a.yaml", scriptManifest("a", "1"))
	f.save("b.yaml", scriptManifest("b", "2"))
	f.save("hide.yaml", "{schema_version: 0.2.0, interface_id: b.v1, tool_id: b, schema_visibility: internal}")
	f.connect(&sdk.CommandTransport{Command: f.command(".", "--watch")})
	if first := f.hear(""); !strings.HasPrefix(first, "Serving 2 tools") {
		t.Errorf("with nothing changed, it said %q", first)
	}
	for _, broken := range []string{"", "some words"} {
		f.save("hide.yaml", broken)
		if line := f.hear("eloaded"); !strings.HasPrefix(line, "Not reloaded") || !strings.Contains(f.call("b", "{}"), "unknown_tool") {
			t.Fatalf("the tool lost its interface to %q: %s", broken, line)
		}
	}
	f.check(os.Remove(f.path("hide.yaml")))
	f.comesTo("a=1", "b=2")
}

func TestReloadingKeepsGoToolsAndFollowsSchemas(t *testing.T) {
	t.Parallel()
	f := newToolFolder(t)
	f.save("schemas/in.json", `{"properties": {"n": {"default": 1}}}`)
	f.save("a.yaml", strings.Replace(scriptManifest("a", "input.n"), "{type: object}", "schemas/in.json", 1))
	c := must(load(f.path("a.yaml")))
	h := must(host.New(t.Context(), host.Options{}))
	defer h.Close(t.Context())
	f.check(h.Add(t.Context(), c.tools...))
	f.check(host.AddFunc(t.Context(), h, spec.Tool{Name: "go"}, func(context.Context, struct{}) (int, error) { return 0, nil }))
	defer must(watchCatalog(t.Context(), h, c, f.errorWriter()))()
	requests, toServer := io.Pipe()
	answers, toClient := io.Pipe()
	go func() { _ = must(mcp.NewServer(h, mcp.Options{})).Serve(t.Context(), requests, toClient) }()
	f.connect(&sdk.IOTransport{Reader: answers, Writer: toServer})
	f.call("go", "{}") // by now the client is listening

	f.save("schemas/in.json", `{"properties": {"n": {"default": 2}}}`)
	f.comesTo("a=2", "go=0")
	f.save("a.yaml", scriptManifest("go", "3"))
	f.hear("is the name of a Go function")
	f.check(os.Remove(f.path("a.yaml")))
	f.comesTo("go=0")
}

type bearer string

func (b bearer) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("Authorization", "Bearer "+string(b))
	return http.DefaultTransport.RoundTrip(r)
}

func TestServeOverHTTP(t *testing.T) {
	t.Parallel()
	f := newToolFolder(t)
	f.save("a.yaml", scriptManifest("a", "input.n + 1", "safety: destructive"))
	f.save("token.txt", "\ufeffcorrect-horse\r\n")
	cmd := f.command("a.yaml", "--http", ":0", "--token-file", "token.txt", "--scripts")
	f.check(cmd.Start())
	defer func() { _ = cmd.Process.Kill() }()
	url := strings.TrimPrefix(f.hear("Serving 1 tool at http://127.0.0.1:"), "Serving 1 tool at ")

	refusal := must(http.Post(url, "application/json", nil))
	if refusal.Body.Close(); refusal.StatusCode != http.StatusUnauthorized {
		t.Errorf("without the token: %s", refusal.Status)
	}
	f.connect(&sdk.StreamableClientTransport{Endpoint: url, HTTPClient: &http.Client{Transport: bearer("correct-horse")}})
	if got := f.call("run_script", `{"source": "tools.a({n: await tools.a({n: 1})})"}`); got != "3" {
		t.Errorf("the script gave %s", got)
	}
	if cmd.Process.Signal(os.Interrupt) == nil { // which Windows cannot send
		f.check(cmd.Wait())
	}
}
