package mcp

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/spec"
)

// forgetful is the transport of a stateless client that sends back no session id.
type forgetful struct{}

func (forgetful) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Del(sessionHeader)
	return http.DefaultTransport.RoundTrip(r)
}

func anonymous(t *testing.T, url string, opts *sdk.ClientOptions) client {
	transport := &sdk.StreamableClientTransport{Endpoint: url, MaxRetries: -1, HTTPClient: &http.Client{Transport: forgetful{}}}
	return route{"http", statelessVersion}.connectBy(t, transport, opts)
}

func TestAnonymousClientsShareNoApproval(t *testing.T) {
	h, ran := riskyHost(t, host.Options{})
	url, opts := listen(t, newServer(t, h, Options{})), user(new(log))
	opts.MultiRoundTrip = &sdk.MultiRoundTripOptions{Disabled: true}
	c, other := anonymous(t, url, opts), anonymous(t, url, opts)
	accept := func(c client, state string) *sdk.CallToolResult {
		return must(c.CallTool(t.Context(), &sdk.CallToolParams{Name: "erase", Arguments: raw(`{}`), RequestState: state,
			InputResponses: sdk.InputResponseMap{questionID: &sdk.ElicitResult{Action: "accept"}}}))
	}
	state := c.result("erase", `{}`).RequestState
	same := accept(other, "")
	equal(t, same.NeedsInput() && same.RequestState != state, true)
	equal(t, ran.String(), "")

	equal(t, textOf(accept(c, state)), `{}`)
	equal(t, other.result("erase", `{}`).NeedsInput(), true)
	equal(t, ran.String(), `{}`)
}

func TestAnonymousClientsCannotFindEachOthersResults(t *testing.T) {
	h := newHost(t, host.Options{Limits: host.Limits{MaxInlineChars: 200}})
	add(t, h, spec.Tool{Name: "echo"}, echo)
	url := listen(t, newServer(t, h, Options{}))
	c, other := anonymous(t, url, nil), anonymous(t, url, nil)
	ref := c.result("echo", `{"text":"`+strings.Repeat("private", 100)+`"}`).Content[2].(*sdk.ResourceLink).Name

	seen := marshal([]any{other.tools(), must(other.ListResources(t.Context(), nil)), must(other.ListResourceTemplates(t.Context(), nil)),
		other.call("read_result", `{"ref":""}`), other.call("read_result", `{"ref":"result_"}`)})
	equal(t, strings.Contains(seen, ref) || strings.Contains(seen, "privateprivate"), false)
	contains(t, c.call("read_result", `{"ref":"`+ref+`"}`), "privateprivate")
}

func TestAnonymousClientsCannotCancelEachOther(t *testing.T) {
	h := newHost(t, host.Options{})
	addBlocker(t, h)
	url := listen(t, newServer(t, h, Options{}))
	request := func(ctx context.Context, method, body string) int {
		status, _ := send(post(ctx, url, strings.NewReader(body), versionHeader, statelessVersion, methodHeader, method, "Mcp-Name", "block"))
		return status
	}
	go request(t.Context(), "tools/call", fmt.Sprintf(blockingCall, "a", "{}", statelessMeta))
	eventually(t, func() bool { return h.Stats() == host.Stats{Running: 1} })

	equal(t, request(t.Context(), "notifications/cancelled",
		`{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":"a"`+statelessMeta+`}}`), http.StatusAccepted)
	go request(t.Context(), "tools/call", fmt.Sprintf(blockingCall, "a", "{}", statelessMeta)) // under the same id
	eventually(t, func() bool { return h.Stats() == host.Stats{Running: 1, Waiting: 1} })
}
