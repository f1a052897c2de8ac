package limits

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/host/mcp"
	"github.com/toolcrib/toolcrib/spec"
)

const (
	handshake = `{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"c","version":"1"}}}`
	ping      = `{"jsonrpc":"2.0","id":1,"method":"ping"}`
	toolCall  = `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"t","_meta":{"progressToken":1}}}`
)

var mcpLimits = []limit{
	{says: "`MaxMessage`", of: "a body", most: 20 * mib, refusal: "20971520", capMiB: 200, try: func(t *testing.T, n int) error {
		_, err := post(t, newServer(t, shared(), mcp.Options{}), "", handshake+repeat(" ", n-len(handshake)))
		return err
	}},
	{says: "`MaxMessage`", of: "a line", most: 20 * mib, refusal: "20971520", capMiB: 200, try: onFakeTime(func(t *testing.T, n int) error {
		return pipeIn(t, newHost(t, host.Options{}), ping+repeat(" ", n-len(ping)))
	})},
	{says: "`MaxSessions`", of: "idle sessions", most: 1000, refusal: "has ended", capMiB: 420, try: onFakeTime(func(t *testing.T, n int) error {
		server := newServer(t, newHost(t, host.Options{}), mcp.Options{})
		first := begin(t, server)
		for range n - 1 {
			time.Sleep(time.Millisecond)
			begin(t, server)
		}
		_, err := post(t, server, first, ping)
		return err
	})},
	{says: "`MaxSessions`", of: "busy sessions", most: 1000, refusal: "503", capMiB: 720, try: onFakeTime(func(t *testing.T, n int) error {
		server := newServer(t, addFunc(t, newHost(t, host.Options{}), spec.Tool{Name: "t"}, sleeping(minute)), mcp.Options{})
		for range n - 1 {
			session := begin(t, server)
			go func() { _, _ = post(t, server, session, toolCall) }()
			synctest.Wait()
		}
		_, err := post(t, server, "", handshake)
		return err
	})},
	{says: "`SessionTimeout`", most: 60 * minute, spelt: "1 h", slack: 1, refusal: "has ended", try: onFakeTime(func(t *testing.T, n int) error {
		server := newServer(t, newHost(t, host.Options{}), mcp.Options{})
		session := begin(t, server)
		time.Sleep(milliseconds(n))
		_, err := post(t, server, session, ping)
		return err
	})},
	{says: "`ScriptTimeout`", most: minute, spelt: "1 min", slack: 1, refusal: "timeout of 1m0s", try: onFakeTime(func(t *testing.T, n int) error {
		client := connect(t, newServer(t, newHost(t, host.Options{}), mcp.Options{ScriptTool: "t"}), "", nil)
		return callByMCP(t, client, fmt.Sprintf(`{"source":"await new Promise(wake => setTimeout(wake, %d))"}`, n))
	})},
	{says: "calls are paused", of: "paused calls", most: 1024, refusal: "too many calls are waiting", capMiB: 320, try: pausing(0)},
	{says: "calls are paused", of: "their size", most: 256, spelt: "256 MiB", refusal: "too many calls are waiting", capMiB: 2400, try: pausing(mib - 256)},
	{says: "takes no chunk for", most: 30 * second, spelt: "30 s", slack: 1, refusal: "took no chunk", try: onFakeTime(func(t *testing.T, n int) error {
		_, err := readLate(t, milliseconds(n), func(ctx context.Context) error { return host.Emit(ctx, 1) })
		return err
	})},
	{says: "updates behind", most: 256, refusal: lost, try: onFakeTime(func(t *testing.T, n int) error {
		updates, err := readLate(t, time.Second, func(ctx context.Context) (err error) {
			for range 1 + n { // the one that is being written, and those behind it
				err = errors.Join(err, host.Report(ctx, "on"))
				time.Sleep(time.Microsecond)
			}
			return err
		})
		must(t, err)
		return whole(updates == 1+n)
	})},
	{says: "for ten minutes", of: "a paused question", most: 10 * minute, spelt: "ten minutes", slack: 1, refusal: "has expired", try: answerLate("")},
	{says: "for ten minutes", of: "an open question", most: 10 * minute, spelt: "ten minutes", slack: 1, refusal: "permission_denied", try: answerLate("2025-11-25")},
	{says: "The Go client gives up", most: 9, spelt: "tenth", refusal: "retries", try: func(t *testing.T, n int) error {
		h := addFunc(t, newHost(t, host.Options{}), spec.Tool{Name: "risky", Safety: spec.Destructive}, echo)
		addFunc(t, h, spec.Tool{Name: "t"}, func(ctx context.Context, input raw) (_ raw, err error) {
			for i := 0; i < n && err == nil; i++ {
				_, err = h.Call(ctx, host.Request{Tool: "risky"})
			}
			return input, err
		})
		return callByMCP(t, connect(t, newServer(t, h, mcp.Options{}), "", approving(0)), "{}")
	}},
	{says: "Once stdin ends", most: second, spelt: "one more second", slack: 1, refusal: lost, try: onFakeTime(func(t *testing.T, n int) error {
		return pipeIn(t, addFunc(t, newHost(t, host.Options{}), spec.Tool{Name: "t"}, sleeping(n)), toolCall)
	})},
	{says: "no answer in a minute", most: minute, spelt: "a minute", slack: 1, refusal: "no answer in 1m0s", try: onFakeTime(func(t *testing.T, n int) error {
		far, near := addFunc(t, newHost(t, host.Options{}), spec.Tool{Name: "t"}, sleeping(n)), newHost(t, host.Options{})
		client, err := mcp.Connect(t.Context(), near, stdio(t, newServer(t, far, mcp.Options{})), mcp.ClientOptions{TrustHints: true})
		must(t, err)
		defer client.Close()
		_, err = near.Call(t.Context(), host.Request{Tool: "t"})
		return err
	})},
}

func newServer(t *testing.T, h *host.Host, opts mcp.Options) *mcp.Server {
	server, err := mcp.NewServer(h, opts)
	must(t, err)
	t.Cleanup(server.Close)
	return server
}

// post sends one message over HTTP, and gives the session that the server names.
func post(t *testing.T, server *mcp.Server, session, message string) (string, error) {
	request := httptest.NewRequestWithContext(t.Context(), http.MethodPost, "http://"+loopback, strings.NewReader(message))
	request.RemoteAddr = loopback + ":1"
	request.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}, "Mcp-Session-Id": {session}}
	response := httptest.NewRecorder()
	if server.ServeHTTP(response, request); response.Code != http.StatusOK {
		return "", fmt.Errorf("%d %s", response.Code, response.Body)
	}
	return response.Header().Get("Mcp-Session-Id"), nil
}

func begin(t *testing.T, server *mcp.Server) (session string) {
	session, err := post(t, server, "", handshake)
	must(t, err)
	return session
}

func stdio(t *testing.T, server *mcp.Server) *sdk.IOTransport {
	requests, toServer := io.Pipe()
	answers, toClient := io.Pipe()
	go func() { toClient.CloseWithError(server.Serve(t.Context(), requests, toClient)) }()
	t.Cleanup(func() { _, _ = toServer.Close(), answers.Close() })
	return &sdk.IOTransport{Reader: answers, Writer: toServer}
}

// send shakes hands on stdio, and sends one more line.
func send(t *testing.T, h *host.Host, line string) (input io.Closer, answers *bufio.Scanner) {
	pipe := stdio(t, newServer(t, h, mcp.Options{}))
	answers = bufio.NewScanner(pipe.Reader)
	_, err := fmt.Fprintln(pipe.Writer, handshake)
	must(t, err)
	answers.Scan()
	_, err = io.Copy(pipe.Writer, io.MultiReader(strings.NewReader(line), strings.NewReader("\n")))
	must(t, err)
	return pipe.Writer, answers
}

// outcome reads up to the answer, and counts the updates before it.
func outcome(answers *bufio.Scanner) (updates int, err error) {
	for answers.Scan() {
		switch line := answers.Text(); {
		case strings.Contains(line, "notifications/progress"):
			updates++
		case strings.Contains(line, "error"):
			return updates, errors.New(line)
		default:
			return updates, nil
		}
	}
	return updates, errors.New(lost)
}

// pipeIn sends a line, and ends the input at once.
func pipeIn(t *testing.T, h *host.Host, line string) error {
	input, answers := send(t, h, line)
	must(t, input.Close())
	_, err := outcome(answers)
	return err
}

// readLate calls a streaming tool, and reads nothing for a while.
func readLate(t *testing.T, delay time.Duration, body func(context.Context) error) (updates int, err error) {
	h := addFunc(t, newHost(t, host.Options{}), spec.Tool{Name: "t", Streaming: true}, func(ctx context.Context, input raw) (raw, error) {
		return input, body(ctx)
	})
	_, answers := send(t, h, toolCall)
	time.Sleep(delay)
	return outcome(answers)
}

// connect gives the SDK's client, in some version of the protocol or else the latest.
func connect(t *testing.T, server *mcp.Server, version string, opts *sdk.ClientOptions) *sdk.ClientSession {
	client, err := sdk.NewClient(&sdk.Implementation{Name: "c"}, opts).Connect(t.Context(), stdio(t, server), &sdk.ClientSessionOptions{ProtocolVersion: version})
	must(t, err)
	t.Cleanup(func() { _ = client.Close() })
	return client
}

func callByMCP(t *testing.T, client *sdk.ClientSession, arguments string) error {
	result, err := client.CallTool(t.Context(), &sdk.CallToolParams{Name: "t", Arguments: raw(arguments)})
	if err == nil && result.IsError {
		return errors.New(result.Content[0].(*sdk.TextContent).Text)
	}
	return err
}

// approving is a client whose user takes n milliseconds to accept.
func approving(n int) *sdk.ClientOptions {
	return &sdk.ClientOptions{ElicitationHandler: func(ctx context.Context, _ *sdk.ElicitRequest) (*sdk.ElicitResult, error) {
		_, err := sleeping(n)(ctx, nil)
		return &sdk.ElicitResult{Action: "accept"}, err
	}}
}

func riskyServer(t *testing.T) *mcp.Server {
	h := addFunc(t, newHost(t, host.Options{}), spec.Tool{Name: "t", Safety: spec.Destructive}, echo)
	return newServer(t, addFunc(t, h, spec.Tool{Name: "safe"}, echo), mcp.Options{})
}

func answerLate(version string) func(*testing.T, int) error {
	return onFakeTime(func(t *testing.T, n int) error {
		return callByMCP(t, connect(t, riskyServer(t), version, approving(n)), "{}")
	})
}

// pausing tries n calls with arguments of some size, and leaves their questions unanswered. Other tools must go on working.
func pausing(size int) func(*testing.T, int) error {
	return func(t *testing.T, n int) (err error) {
		const format = `{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":%q,"arguments":{%s},"_meta":{` +
			`"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{"elicitation":{}}}}}` + "\n"
		pipe, space := stdio(t, riskyServer(t)), repeat(" ", size)
		answers := bufio.NewScanner(pipe.Reader)
		ask := func(id int, tool string) error {
			_, _ = fmt.Fprintf(pipe.Writer, format, id, tool, space)
			_, err := outcome(answers)
			return err
		}
		for id := 0; id < n && err == nil; id++ {
			err = ask(id, "t")
		}
		must(t, ask(n, "safe"))
		return err
	}
}
