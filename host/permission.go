package host

import (
	"cmp"
	"context"
	"fmt"

	"github.com/toolcrib/toolcrib/spec"
)

// An Approval asks whether a call may go ahead. Its Input is final: the tool
// gets exactly that. Spec.Interface has the tool's permission profile, if any.
type Approval struct {
	Invocation
	Reason string       // why the call needs approval
	Traits []spec.Trait // those that hold for this call
}

// A verdict is what is to happen to a call, and why.
type verdict struct {
	effect Effect
	reason string
}

func (c *call) permit(ctx context.Context) *Error {
	if err := interrupted(ctx); err != nil {
		return err
	}
	v := c.judge()
	if v.effect == Ask || c.traits.has(destructive) { // a cache hit above would skip the question or the effect
		for above := c.parent; above != nil; above = above.parent {
			above.unshared.Store(true)
		}
	}
	var err *Error
	switch v.effect {
	case Deny:
		err = fail(PermissionDenied, "the call is not permitted: %s", v.reason)
	case Ask:
		err = c.ask(ctx, v.reason)
	}
	if v.effect != "" && c.observed() {
		event := Event{Type: EventPermissionDecided, Decision: Allow, Reason: v.reason}
		if err != nil {
			event.Decision = Deny
		}
		c.notify(ctx, event)
	}
	return err
}

// judge gives no effect for a call that needs no decision.
func (c *call) judge() verdict {
	ruled := c.applyRules()
	switch {
	case ruled.effect == Deny || ruled.effect == Ask:
		return ruled
	case c.tool.alwaysAsk != "":
		return verdict{Ask, c.tool.alwaysAsk}
	case ruled.effect == Allow:
		return ruled
	case c.tool.risk != "":
		return verdict{Ask, c.tool.risk}
	case c.traits.has(destructive):
		return verdict{Ask, "the call is destructive"}
	}
	return verdict{}
}

func (c *call) ask(ctx context.Context, reason string) *Error {
	approve := c.host.opts.Approve
	if approve == nil && c.session != nil {
		approve = c.session.opts.Approve
	}
	if approve == nil {
		return fail(PermissionDenied, "the call needs approval (%s), and there is nobody to ask", reason)
	}
	c.notify(ctx, Event{Type: EventPermissionRequested, Reason: reason})
	approved, err := guard(ctx, approve, Approval{c.invocation(), reason, c.traits.list()})
	switch {
	case err != nil:
		return blame(ctx, fail(PermissionDenied, "approval could not be obtained: %v", err).because(err))
	case !approved:
		return blame(ctx, fail(ApprovalRejected, "the call was not approved; do not repeat it unchanged"))
	}
	return nil
}

// compileApproval works out why calls would need approval. A rule can allow a
// call despite its risk, but not despite alwaysAsk.
func (b *builder) compileApproval() {
	profile := cmp.Or(b.Interface.PermissionProfile, &spec.PermissionProfile{})
	switch {
	case profile.ApprovalRequired:
		b.alwaysAsk = cmp.Or(profile.ApprovalReason, "its permission profile requires it")
	case b.Interface.RequiresUserInteraction:
		b.alwaysAsk = cmp.Or(profile.ApprovalReason, "the tool requires user interaction")
	}
	switch {
	case b.Safety != spec.Safe:
		b.risk = cmp.Or(profile.ApprovalReason, fmt.Sprintf("the tool is %s", b.Safety))
	case profile.RiskLevel == "high" || profile.RiskLevel == "critical":
		b.risk = cmp.Or(profile.ApprovalReason, fmt.Sprintf("the tool's risk is %s", profile.RiskLevel))
	}
}
