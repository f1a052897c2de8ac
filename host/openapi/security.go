package openapi

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"
	"golang.org/x/net/http/httpguts"

	"github.com/toolcrib/toolcrib/spec"
)

// authorize meets one of the operation's security requirements.
func (c *converter) authorize() {
	security := c.op.get("security").or(c.security)
	if !security.present() && c.opts.Credential != "" {
		c.useSecret("", headerAt("Authorization"), "", "")
	}
	var choices [][]string
	for _, requirement := range c.shared(security).items() {
		var schemes []string
		for name := range requirement.members() {
			schemes = append(schemes, name)
		}
		choices = append(choices, schemes)
	}
	if preferred := []string{c.opts.Security}; slices.ContainsFunc(choices, func(schemes []string) bool { return slices.Equal(schemes, preferred) }) {
		choices = [][]string{preferred}
	}
	if c.opts.Credential != "" { // whoever names a secret wants it sent, even where it is optional
		slices.SortStableFunc(choices, func(a, b []string) int { return min(len(b), 1) - min(len(a), 1) })
	}
	var reason error
	for _, schemes := range choices {
		switch len(schemes) {
		case 0:
			return
		case 1:
			err := c.useScheme(schemes[0])
			if err == nil {
				return
			}
			reason = cmp.Or(reason, err)
		default:
			reason = cmp.Or(reason, fmt.Errorf("it needs several secrets at once (%.200s), and a tool has one", strings.Join(schemes, ", ")))
		}
	}
	if reason != nil {
		c.fail("%w", reason)
	}
}

func (c *converter) useScheme(name string) error {
	declared := c.child(c.schemes, name)
	if !declared.present() {
		return fmt.Errorf("the security scheme %.64q is not defined", name)
	}
	var s openapi3.SecurityScheme
	c.decode(c.resolve(c.shared(declared)), "a security scheme", &s, "type", "in", "name", "scheme")
	authorization := headerAt("Authorization")
	switch isKey := s.Type == "apiKey" && s.Name != ""; {
	case s.Type == "oauth2", s.Type == "openIdConnect", s.Type == "http" && strings.EqualFold(s.Scheme, "bearer"):
		c.useSecret(name, authorization, "", "")
	case s.Type == "http" && strings.EqualFold(s.Scheme, "basic"):
		c.useSecret(name, authorization, spec.SchemeBasic, "")
	case isKey && s.In == openapi3.ParameterInHeader:
		c.useSecret(name, headerAt(s.Name), spec.SchemeHeader, s.Name)
	case isKey && s.In == openapi3.ParameterInQuery:
		c.useSecret(name, location{s.In, s.Name}, spec.SchemeQuery, s.Name)
	case isKey && s.In == openapi3.ParameterInCookie && httpguts.ValidHeaderFieldName(s.Name): // both are tokens
		c.useSecret(name, location{s.In, s.Name}, "", "")
		c.header("Cookie", s.Name+"={{credential}}")
	default:
		return fmt.Errorf("a manifest cannot express the security scheme %.64q (%.64s)", name, strings.TrimSpace(s.Type+" "+s.Scheme))
	}
	return nil
}

// useSecret names the secret as an environment variable would be, such as PET_STORE_API_KEY.
func (c *converter) useSecret(schemeName string, at location, scheme spec.Scheme, key string) {
	name := cmp.Or(strings.ToUpper(snake(strings.ToLower(c.title)+" "+fmt.Sprintf("%.48s", schemeName))), "API_KEY")
	if name[0] <= '9' {
		name = "API_" + name
	}
	c.http.Credential, c.secretAt = &spec.Credential{Name: cmp.Or(c.opts.Credential, name), Scheme: scheme, Key: key}, at
}
