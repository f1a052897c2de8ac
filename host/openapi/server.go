package openapi

import (
	"errors"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/toolcrib/toolcrib/host/internal/egress"
)

// braced matches a variable of a server's URL, or a parameter of a path.
var braced = regexp.MustCompile(`\{[^{}]*\}`)

// server gives the template text that comes before the operation's path.
func (c *converter) server() string {
	base := c.opts.BaseURL
	if base == "" {
		base = c.firstServer()
	}
	return urlText(strings.TrimRight(base, "/"))
}

// firstServer gives the first usable one, over https if that is offered too.
func (c *converter) firstServer() string {
	var servers []node
	for _, level := range []node{c.op.get("servers"), c.op.pathServers, c.servers} {
		if servers == nil {
			servers = c.shared(level).items()
		}
	}
	var usable []string
	reason := "the document names no server"
	for _, server := range servers {
		base := c.serverURL(server)
		if err := checkBaseURL(base); err != nil {
			reason = err.Error()
		} else {
			usable = append(usable, base)
		}
	}
	if usable == nil {
		c.fail("%s; give a base URL, with any path", reason)
		return ""
	}
	if secure := "https://" + strings.TrimPrefix(usable[0], "http://"); slices.Contains(usable, secure) {
		return secure
	}
	return usable[0]
}

func (c *converter) serverURL(n node) string {
	var server openapi3.Server
	c.decode(n, "a server", &server, "url")
	variables := n.get("variables")
	return braced.ReplaceAllStringFunc(strings.TrimSpace(server.URL), func(variable string) string {
		name := strings.Trim(variable, "{}")
		declared := c.shared(c.child(variables, name))
		value, given := c.opts.Variables[name]
		switch choices := declared.get("enum").texts(); {
		case given && choices != nil && !slices.Contains(choices, value):
			c.fail("the server variable %.64q must be one of %.200s", name, strings.Join(choices, ", "))
		case given:
			return value
		case declared.get("default").present():
			return declared.get("default").text()
		}
		return variable
	})
}

func checkBaseURL(base string) error {
	u, err := url.Parse(base)
	switch {
	case strings.Contains(base, "@") && (err != nil || u.User != nil):
		return errors.New("the server's URL holds a user or a password, which belong in a secret")
	case strings.ContainsAny(base, "{}"):
		return fmt.Errorf("the server %.200q has a variable with no value", base)
	case err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "":
		return fmt.Errorf("the server %.200q is not an absolute http or https URL", base)
	case strings.ContainsAny(base, "?#"):
		return fmt.Errorf("the server %.200q has a query or a fragment", u.Host)
	}
	return nil
}

// checkVariables refuses a misspelt name, which would leave calls going to the default server.
func checkVariables(given map[string]string, doc *document, operations []*operation) error {
	unused := maps.Clone(given)
	strike := func(servers node) {
		for _, server := range servers.items() {
			for _, variable := range braced.FindAllString(server.get("url").text(), -1) {
				delete(unused, strings.Trim(variable, "{}"))
			}
		}
	}
	strike(doc.servers)
	for _, op := range operations {
		if len(unused) > 0 {
			strike(op.get("servers"))
			strike(op.pathServers)
		}
	}
	if len(unused) > 0 {
		return fmt.Errorf("no server has the variable %q", slices.Min(slices.Collect(maps.Keys(unused))))
	}
	return nil
}

// urlText keeps a document's text from being read as a placeholder: braces are
// escaped, and a final $ would make ${ with what follows.
func urlText(text string) string {
	text = egress.Escape(text, true)
	if before, ok := strings.CutSuffix(text, "$"); ok {
		return before + "{{'$'}}"
	}
	return text
}
