package mcp

import (
	"context"
	"strings"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/spec"
)

// user accepts what is not said to be declined or canceled.
func user(asked *log) *sdk.ClientOptions {
	return &sdk.ClientOptions{ElicitationHandler: func(_ context.Context, req *sdk.ElicitRequest) (*sdk.ElicitResult, error) {
		asked.add("%s", req.Params.Message)
		for _, action := range []string{"decline", "cancel"} {
			if strings.Contains(req.Params.Message, action) {
				return &sdk.ElicitResult{Action: action}, nil
			}
		}
		return &sdk.ElicitResult{Action: "accept"}, nil
	}}
}

func riskyHost(t *testing.T, opts host.Options) (*host.Host, *log) {
	h, ran := newHost(t, opts), new(log)
	add(t, h, spec.Tool{Name: "erase", Safety: spec.Destructive}, ran.echo)
	add(t, h, spec.Tool{Name: "purge", Safety: spec.Destructive}, ran.echo)
	add(t, h, spec.Tool{Name: "note"}, ran.echo)
	return h, ran
}

func TestTheClientsUserApproves(t *testing.T) {
	h, ran := riskyHost(t, host.Options{})
	overEachRoute(t, func(t *testing.T, r route) {
		ran.lines = nil
		var asked log
		s := newServer(t, h, Options{ScriptTool: "run_script"})
		c := r.connect(t, s, user(&asked))
		c.call("erase", "{\"id\":9007199254740993,\"to\":\"<a\u202e>\"}")
		equal(t, asked.String(), "Run erase? It needs approval: the tool is destructive.\n"+`Input: {"id":9007199254740993,"to":"<a\u202e>"}`)
		contains(t, c.call("erase", `{"decline":1}`), "ERROR", "approval_rejected")
		contains(t, c.call("erase", `{"cancel":1}`), "ERROR", "approval_rejected")
		contains(t, r.connect(t, s, nil).call("erase", `{}`), "ERROR", "permission_denied", "elicitation")
		equal(t, len(ran.lines), 1)

		// Each of a script's calls is asked about, and none runs twice.
		ran.lines, asked.lines = nil, nil
		equal(t, c.call("run_script", marshal(map[string]string{"source": `
			await tools.note({n: 1})
			await Promise.all([tools.erase({n: 2}), tools.purge({n: 2})])
			return tools.erase({decline: 1}).catch(e => e.class)`})), "approval_rejected")
		equal(t, ran.String(), `{"n":1} | {"n":2} | {"n":2}`)
		equal(t, len(asked.lines), 3)
	})
}

func TestAnApprovalIsForOneCall(t *testing.T) {
	overEachRoute(t, func(t *testing.T, r route) {
		h, ran := riskyHost(t, host.Options{})
		s, opts := newServer(t, h, Options{}), user(new(log))
		opts.MultiRoundTrip = &sdk.MultiRoundTripOptions{Disabled: true}
		c, other := r.connect(t, s, opts), r.connect(t, s, opts)
		accept := func(c client, name, arguments, state string) *sdk.CallToolResult {
			return must(c.CallTool(t.Context(), &sdk.CallToolParams{Name: name, Arguments: raw(arguments), RequestState: state,
				InputResponses: sdk.InputResponseMap{questionID: &sdk.ElicitResult{Action: "accept"}}}))
		}
		contains(t, textOf(accept(c, "erase", `{}`, "made up")), "permission_denied")
		unasked := accept(c, "erase", `{"decline":1}`, "")
		if r.version < statelessVersion {
			contains(t, textOf(unasked), "approval_rejected")
			equal(t, ran.String(), "")
			return
		}
		equal(t, unasked.NeedsInput(), true)

		long := `"a":"` + strings.Repeat("a", 5000) + `"` // enough to be set aside
		arguments := `{"id":9007199254740993,` + long + `}`
		ask := func() string { return c.result("erase", arguments).RequestState }
		contains(t, textOf(accept(c, "erase", `{"id":9007199254740992,`+long+`}`, ask())), "permission_denied")
		contains(t, textOf(accept(c, "purge", arguments, ask())), "permission_denied")
		contains(t, textOf(accept(other, "erase", arguments, ask())), "permission_denied")
		contains(t, textOf(must(c.CallTool(t.Context(), &sdk.CallToolParams{Name: "erase", Arguments: raw(arguments), RequestState: ask()}))), "approval_rejected")
		equal(t, ran.String(), "")

		state := ask()
		equal(t, textOf(accept(c, "erase", `{`+long+`,"id":9007199254740993}`, state)), arguments)
		contains(t, textOf(accept(c, "erase", arguments, state)), "permission_denied")
		equal(t, ran.String(), arguments)

		c.Close() // with one question unanswered
		eventually(t, func() bool {
			s.paused.mu.Lock()
			defer s.paused.mu.Unlock()
			return len(s.paused.byState)+s.paused.bytes == 0
		})
	})
}

func TestAScriptOutOfTimeWithdrawsItsQuestion(t *testing.T) {
	h, ran := riskyHost(t, host.Options{})
	c := routes[1].connect(t, newServer(t, h, Options{ScriptTool: "run_script", ScriptTimeout: 100 * time.Millisecond}), &sdk.ClientOptions{
		ElicitationHandler: func(ctx context.Context, _ *sdk.ElicitRequest) (*sdk.ElicitResult, error) {
			<-ctx.Done()
			return &sdk.ElicitResult{Action: "accept"}, nil
		}})
	contains(t, c.call("run_script", `{"source":"tools.erase({})"}`), "ERROR", "timeout")
	equal(t, ran.String(), "")
}

func TestTheProgramsApproverComesFirst(t *testing.T) {
	h, _ := riskyHost(t, host.Options{Approve: func(context.Context, host.Approval) (bool, error) { return false, nil }})
	var asked log
	contains(t, routes[0].connect(t, newServer(t, h, Options{}), user(&asked)).call("erase", `{}`), "approval_rejected")
	equal(t, asked.String(), "")
}

func TestAQuestionHidesTheProgramsFields(t *testing.T) {
	h := newHost(t, host.Options{Hooks: []host.Hook{{Before: func(context.Context, host.Invocation) (raw, error) { return raw(`{"a":1,"key":"private"}`), nil }}}})
	add(t, h, spec.Tool{Name: "erase", Safety: spec.Destructive, Interface: spec.Interface{
		ModelInput: raw(`{"properties":{"a":{}}}`), RuntimeInput: raw(`{"properties":{"a":{},"key":{}}}`)}}, echo)
	var asked log
	contains(t, routes[0].connect(t, newServer(t, h, Options{}), user(&asked)).call("erase", `{}`), "private")
	contains(t, asked.String(), `Input: {"a":1}`)
}
