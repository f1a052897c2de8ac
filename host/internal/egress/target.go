package egress

import (
	"net"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
)

// A Target is where a URL leads, in the one spelling that the policy judges.
// Equal Targets are the same origin.
type Target struct {
	Secure bool
	Host   string // in lower case, with no final dot and no brackets
	Port   uint16

	addr netip.Addr // valid if Host is an address
}

// TargetOf refuses a URL that is not http or https, or whose host could be read in two ways.
func TargetOf(u *url.URL) (Target, error) {
	port := u.Port()
	switch {
	case u.Scheme != "http" && u.Scheme != "https":
		return Target{}, Errorf(Blocked, "only http and https URLs can be reached, and the scheme is %.20q", u.Scheme)
	case port != "":
	case u.Scheme == "http":
		port = "80"
	default:
		port = "443"
	}
	t, err := parseTarget(u.Hostname(), port)
	t.Secure = u.Scheme == "https"
	return t, err
}

func parseTarget(host, port string) (t Target, err error) {
	if t.Port, err = parsePort(port); err != nil {
		return t, err
	}
	t.Host, t.addr, err = parseHost(host)
	return t, err
}

func parsePort(text string) (uint16, error) {
	port, err := strconv.ParseUint(text, 10, 16)
	if err != nil || port == 0 {
		return 0, Errorf(Invalid, "%.20q is not a port", text)
	}
	return uint16(port), nil
}

func parseHost(host string) (string, netip.Addr, error) {
	name := strings.TrimSuffix(host, ".")
	if strings.Contains(host, ":") || endsInNumber(name) {
		// Resolvers and proxies disagree about 2130706433, 0x7f.1 and 010.0.0.1.
		addr, err := netip.ParseAddr(host)
		if err != nil || addr.Zone() != "" {
			return "", addr, Errorf(Blocked, "%.100q is not an address in its standard form", host)
		}
		if addr.Is4() {
			return host, addr, nil
		}
		return addr.Unmap().String(), addr.Unmap(), nil
	}
	// net/http would map other characters to ASCII after the policy had seen them.
	if name == "" || name[0] == '.' || len(name) > 253 || strings.Contains(host, "..") || strings.ContainsFunc(name, notInName) {
		return "", netip.Addr{}, Errorf(Invalid, "%.100q is not a host name; an international one is written as xn--", host)
	}
	return strings.ToLower(name), netip.Addr{}, nil
}

func notInName(r rune) bool {
	return (r|0x20 < 'a' || r|0x20 > 'z') && (r < '0' || r > '9') && r != '-' && r != '_' && r != '.'
}

func endsInNumber(name string) bool {
	label, digits := name[strings.LastIndexByte(name, '.')+1:], "0123456789"
	if len(label) >= 2 && strings.EqualFold(label[:2], "0x") {
		return strings.Trim(label[2:], digits+"abcdefABCDEF") == ""
	}
	return label != "" && strings.Trim(label, digits) == ""
}

// IsLoopback reports whether t is this machine, by its address or by a name reserved for it.
func (t Target) IsLoopback() bool {
	return t.addr.IsLoopback() || t.Host == "localhost" || strings.HasSuffix(t.Host, ".localhost")
}

// String gives t as host:port.
func (t Target) String() string { return net.JoinHostPort(t.Host, strconv.Itoa(int(t.Port))) }

// Origin gives t as scheme://host:port.
func (t Target) Origin() string {
	if t.Secure {
		return "https://" + t.String()
	}
	return "http://" + t.String()
}
