package egress

import (
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strings"
)

// A Pattern is a set of hosts: *, a name, a *.suffix or an address, each with an
// optional port, or a CIDR.
type Pattern struct {
	any    bool
	name   string // a suffix begins with its dot
	prefix netip.Prefix
	port   uint16 // zero is every port
}

// ParsePattern reads a Pattern.
func ParsePattern(text string) (Pattern, error) {
	p, ok := parsePattern(strings.TrimSpace(text))
	if !ok {
		return p, fmt.Errorf("%.100q is not a host name, a *.suffix, an address or a CIDR; leave out any scheme or path", text)
	}
	return p, nil
}

func parsePattern(text string) (p Pattern, ok bool) {
	if prefix, err := netip.ParsePrefix(text); err == nil {
		if prefix.Addr().Is4In6() && prefix.Bits() >= 96 {
			prefix = netip.PrefixFrom(prefix.Addr().Unmap(), prefix.Bits()-96)
		}
		return Pattern{prefix: prefix.Masked()}, true
	}
	if host, port, err := net.SplitHostPort(text); err == nil {
		if p.port, err = parsePort(port); err != nil {
			return p, false
		}
		text = host
	} else if strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]") {
		text = text[1 : len(text)-1]
	}
	if p.any = text == "*"; p.any {
		return p, true
	}
	text, isSuffix := strings.CutPrefix(text, "*.")
	name, addr, err := parseHost(text)
	switch {
	case addr.IsValid():
		p.prefix = netip.PrefixFrom(addr, addr.BitLen())
		return p, err == nil && !isSuffix
	case isSuffix:
		name = "." + name
	}
	p.name = name
	return p, err == nil
}

func (p Pattern) hasPort(port uint16) bool { return p.port == 0 || p.port == port }

func (p Pattern) hasName(name string) bool {
	return p.name != "" && (name == p.name || p.name[0] == '.' && strings.HasSuffix(name, p.name))
}

// names reports whether p has t by its name or its address, which * does not.
func (p Pattern) names(t Target) bool {
	return p.hasPort(t.Port) && (p.hasName(t.Host) || p.prefix.Contains(t.addr))
}

// Has reports whether p has t as it is written. No name is resolved.
func (p Pattern) Has(t Target) bool { return p.any && p.hasPort(t.Port) || p.names(t) }

func (p Pattern) overlaps(q Pattern) bool {
	return (p.port == 0 || q.hasPort(p.port)) && (p.any || q.any || p.hasName(q.name) || q.hasName(p.name) || p.prefix.Overlaps(q.prefix))
}

// narrowness orders the patterns that have the same target.
func (p Pattern) narrowness() int {
	n := 2 * (len(p.name) + p.prefix.Bits() + 1) // Bits is -1 without a prefix
	return n + int(min(p.port, 1))
}

type patterns []Pattern

func parsePatterns(texts []string) (list patterns, err error) {
	list = make(patterns, len(texts))
	for i, text := range texts {
		if list[i], err = ParsePattern(text); err != nil {
			return nil, err
		}
	}
	return list, nil
}

func (list patterns) has(t Target) bool {
	return slices.ContainsFunc(list, func(p Pattern) bool { return p.Has(t) })
}

func (list patterns) names(t Target) bool {
	return slices.ContainsFunc(list, func(p Pattern) bool { return p.names(t) })
}

func (list patterns) hasAddress(addr netip.Addr, port uint16) bool {
	return slices.ContainsFunc(list, func(p Pattern) bool { return p.hasPort(port) && p.prefix.Contains(addr) })
}

func (list patterns) hasAnyAddress(port uint16) bool {
	return slices.ContainsFunc(list, func(p Pattern) bool { return p.hasPort(port) && p.prefix.IsValid() })
}
