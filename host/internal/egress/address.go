package egress

import "net/netip"

// A scope says what it takes to reach an address.
type scope uint8

const (
	public  scope = iota
	private       // the program must list the address, or a name for it
	special       // the program must list the address itself
)

func (s scope) String() string { return [...]string{"public", "private", "special-purpose"}[s] }

// scopes has the first word on an address. What it leaves out is public in IPv4, and special in IPv6.
var scopes = []struct {
	netip.Prefix
	scope
}{
	// Clouds' metadata services, where they lie outside link-local space.
	{netip.MustParsePrefix("100.100.100.200/32"), special},
	{netip.MustParsePrefix("168.63.129.16/32"), special},
	{netip.MustParsePrefix("fd00:ec2::/32"), special},
	{netip.MustParsePrefix("fd20:ce::254/128"), special},

	{netip.MustParsePrefix("0.0.0.0/8"), special}, // dials this machine
	{netip.MustParsePrefix("10.0.0.0/8"), private},
	{netip.MustParsePrefix("100.64.0.0/10"), private}, // carrier-grade NAT and overlay networks
	{netip.MustParsePrefix("127.0.0.0/8"), private},
	{netip.MustParsePrefix("169.254.0.0/16"), special}, // link-local
	{netip.MustParsePrefix("172.16.0.0/12"), private},
	{netip.MustParsePrefix("192.0.0.0/24"), special},   // protocol assignments
	{netip.MustParsePrefix("192.0.2.0/24"), special},   // documentation
	{netip.MustParsePrefix("192.88.99.0/24"), special}, // 6to4 relays
	{netip.MustParsePrefix("192.168.0.0/16"), private},
	{netip.MustParsePrefix("198.18.0.0/15"), private},   // benchmarking, and some VPNs
	{netip.MustParsePrefix("198.51.100.0/24"), special}, // documentation
	{netip.MustParsePrefix("203.0.113.0/24"), special},  // documentation
	{netip.MustParsePrefix("224.0.0.0/3"), special},     // multicast, reserved and broadcast

	{netip.MustParsePrefix("::1/128"), private},
	{netip.MustParsePrefix("fc00::/7"), private},
	{netip.MustParsePrefix("2001::/23"), special},     // protocol assignments, Teredo among them
	{netip.MustParsePrefix("2001:db8::/32"), special}, // documentation
	{netip.MustParsePrefix("2002::/16"), special},     // 6to4
	{netip.MustParsePrefix("3fff::/20"), special},     // documentation
	{netip.MustParsePrefix("2000::/3"), public},
}

// nat64 holds the IPv4 internet as an IPv6-only network sees it.
var nat64 = netip.MustParsePrefix("64:ff9b::/96")

func scopeOf(addr netip.Addr) scope {
	if nat64.Contains(addr) {
		bytes := addr.As16()
		addr = netip.AddrFrom4([4]byte(bytes[12:]))
	}
	for _, known := range scopes {
		if known.Contains(addr) {
			return known.scope
		}
	}
	if addr.Is4() {
		return public
	}
	return special
}
