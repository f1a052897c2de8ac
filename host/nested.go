package host

import (
	"cmp"
	"context"
	"sync"
)

// A toolContext is the context of a running tool. It leads back to the call for
// as long as that lasts; a tool may keep its context longer.
type toolContext struct {
	context.Context
	host *Host

	mu   sync.RWMutex
	call *call // nil once the tool has returned
}

// A callerKey finds the innermost toolContext of a Host or, if that is nil, of any.
type callerKey struct{ host *Host }

func (t *toolContext) Value(key any) any {
	if k, ok := key.(callerKey); ok && (k.host == nil || k.host == t.host) {
		return t
	}
	return t.Context.Value(key)
}

func (t *toolContext) detach() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.call = nil
}

// adopt makes child a nested call, unless the tool has returned. A closing Host
// still runs it, since its parent is among the calls that Close waits for.
func (t *toolContext) adopt(child *call) bool {
	t.mu.RLock()
	defer t.mu.RUnlock()
	parent := t.call
	if parent == nil {
		return false
	}
	parent.pinned.Store(true)
	child.parent, child.depth = parent, parent.depth+1
	child.session = cmp.Or(child.session, parent.session)
	child.req.Tenant = cmp.Or(child.req.Tenant, parent.req.Tenant)
	child.sensitive.Store(parent.sensitive.Load())
	child.counter = parent.counter
	t.host.busy.enter(child.counter)
	return true
}

// markSensitive covers the calls above too, since c's output may become part of theirs.
func (c *call) markSensitive() {
	for ; c != nil; c = c.parent {
		c.sensitive.Store(true)
	}
}

// mayNest reports whether a tool can call others. Go code needs no grant for that.
func (t *tool) mayNest() bool {
	_, inGo := t.executor.(function)
	return inGo || len(t.Permissions.Tools) > 0
}
