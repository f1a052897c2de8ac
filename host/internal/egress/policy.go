package egress

import (
	"net/netip"
	"net/url"
)

// A request passes two checks. Its URL is held to the tool's Grant and the
// program's list. Its connection is held to the program's list alone, which is
// why every tool can share one pool of connections.

// A Grant is the hosts that a manifest names.
type Grant struct {
	hosts patterns
	// confined holds the tool to hosts even where the program lists more.
	confined bool
}

// OriginGrant is the Grant of an HTTP tool. The origin is empty if input has a say in it.
func OriginGrant(origin string) (Grant, error) {
	u, err := url.Parse(origin)
	if origin == "" || err != nil {
		return Grant{}, err
	}
	if _, err := TargetOf(u); err != nil {
		return Grant{}, err
	}
	hosts, err := parsePatterns([]string{u.Hostname()})
	return Grant{hosts: hosts}, err
}

// Admit checks a URL, as far as that can be done without resolving its host.
func (c *Client) Admit(grant Grant, u *url.URL) (Target, error) {
	t, err := TargetOf(u)
	if err != nil {
		return t, err
	}
	return t, c.policy.admit(grant, t)
}

// A policy is the program's list. Unless it is listOnly, it has every public address.
type policy struct {
	allowed  patterns
	listOnly bool
}

func (p policy) admit(grant Grant, t Target) error {
	switch {
	case grant.confined && !grant.hosts.has(t):
		return Errorf(Blocked, "%s is not among the tool's x-permissions.net", t)
	case p.listOnly || grant.hosts.names(t):
	case grant.confined || len(grant.hosts) == 0:
		return Errorf(Blocked, "the manifest does not name %s, and input can choose a host only from AllowNet, which is empty", t)
	default:
		return Errorf(Blocked, "the manifest does not name %s, and AllowNet is empty", t)
	}
	switch {
	case t.addr.IsValid():
		return p.admitAddress(t, t.addr)
	case p.allowed.hasAnyAddress(t.Port):
		return nil // the name may resolve to one of them
	}
	return p.admitName(t)
}

// admitName judges a name without regard to its addresses.
func (p policy) admitName(t Target) error {
	switch {
	case p.allowed.names(t):
		return nil
	case !p.hasPublic(t):
		return Errorf(Blocked, "%s is not in AllowNet", t)
	case t.IsLoopback():
		return errScope(t, private)
	}
	return nil
}

// admitAddress judges one of t's addresses.
func (p policy) admitAddress(t Target, addr netip.Addr) error {
	if p.allowed.hasAddress(addr, t.Port) {
		return nil
	}
	switch s := scopeOf(addr); {
	case !p.hasPublic(t):
		return Errorf(Blocked, "%s is not in AllowNet", t)
	case s == public, s == private && p.allowed.names(t):
		return nil
	default:
		return errScope(t, s)
	}
}

// hasPublic reports whether t may be reached at a public address.
func (p policy) hasPublic(t Target) bool { return !p.listOnly || p.allowed.has(t) }

// errScope leaves the address out, so that a tool cannot map a private network by its errors.
func errScope(t Target, s scope) error {
	return Errorf(Blocked, "%s is at a %s address, which AllowNet does not list", t, s)
}
