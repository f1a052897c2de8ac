// Package match has the built-in matchers of permission rules.
package match

import (
	"cmp"
	"fmt"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
)

// Glob reports whether text matches a pattern in which * stands for any text,
// slashes and line breaks included. Nothing else is special.
func Glob(pattern, text string) bool {
	literal, pattern, starred := strings.Cut(pattern, "*")
	text, ok := strings.CutPrefix(text, literal)
	if !starred {
		return ok && text == ""
	}
	for ok {
		if literal, pattern, starred = strings.Cut(pattern, "*"); !starred {
			return strings.HasSuffix(text, literal)
		}
		_, text, ok = strings.Cut(text, literal)
	}
	return false
}

var shellOperators = []string{";", "&", "|", "<", ">", "`", "$(", "\n", "\r"}

// HidesOperator reports whether a glob could match text only by taking one of a
// shell's operators for part of a *, as "git *" would in "git log; reboot".
func HidesOperator(pattern, text string) bool {
	return pattern != "*" && slices.ContainsFunc(shellOperators, func(operator string) bool {
		return strings.Count(text, operator) > strings.Count(pattern, operator)
	})
}

// A scheme of one letter is a drive.
var urlStart = regexp.MustCompile(`^[^/]*[a-zA-Z0-9]{2}://`)

// Spellings gives a value and, if it reads as a file path that is not in its
// shortest form, that form too: /tmp/../etc is also /etc.
func Spellings(value string) []string {
	slashed := strings.ReplaceAll(value, `\`, "/")
	short := clean(slashed)
	if short == slashed || value == "" || urlStart.MatchString(slashed) && !strings.Contains(slashed+"/", "/../") {
		return []string{value}
	}
	if !strings.Contains(value, "/") {
		short = strings.ReplaceAll(short, "/", `\`)
	}
	return []string{value, short}
}

func clean(p string) string {
	short := path.Clean(p)
	if strings.HasSuffix(p, "/") && short != "/" {
		short += "/"
	}
	return short
}

var defaultPorts = map[string]string{"http": "80", "https": "443", "ws": "80", "wss": "443"}

// URL reports whether an absolute URL matches [scheme://]host[:port][/path].
// Each part is a glob and is tested by itself; one that is left out matches
// anything. The query and fragment do not count.
func URL(pattern, value string) (bool, error) {
	u, err := url.Parse(value)
	if err != nil {
		return false, err
	}
	if u.Scheme == "" || u.Hostname() == "" {
		return false, fmt.Errorf("%q is not an absolute URL", value)
	}
	scheme, rest, ok := strings.Cut(pattern, "://")
	if !ok {
		scheme, rest = "*", pattern
	}
	host, route, ok := strings.Cut(rest, "/")
	if !ok {
		route = "*"
	}
	port := "*"
	if i := strings.LastIndexByte(host, ':'); i > strings.LastIndexByte(host, ']') {
		host, port = host[:i], host[i+1:]
	}
	return Glob(strings.ToLower(scheme), u.Scheme) &&
		Glob(hostname(strings.Trim(host, "[]")), hostname(u.Hostname())) &&
		Glob(port, cmp.Or(strings.TrimLeft(u.Port(), "0"), defaultPorts[u.Scheme])) &&
		Glob("/"+route, clean("/"+u.Path)), nil
}

func hostname(name string) string { return strings.ToLower(strings.TrimSuffix(name, ".")) }
