package spec

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// A Request is an HTTP tool's templates, parsed and checked.
type Request struct {
	Method string
	URL    Template
	// Origin is the scheme, host and port that URL names, or empty if a placeholder
	// has a say in them. Compare it with the URL as expanded.
	Origin  string
	Headers []Parameter
	Query   []Parameter // to follow any query that URL has
	Body    *Body       // nil without a bodyTemplate

	// Credential has its defaults filled in. It is nil when the tool has none, and
	// its Scheme is empty when a template holds the secret, which then goes only there.
	Credential *Credential

	// Rest says where the inputs that no template uses are sent. See [Request.IsRest].
	Rest Destination

	declared map[string]bool // nil when the schema lists no properties
	used     map[string]bool
}

// A Parameter is a header, or a pair of a query or a form. Name and the literal
// text of Value are not escaped.
type Parameter struct {
	Name  string
	Value Template
}

// A Destination is a part of a request.
type Destination uint8

// Where inputs can go.
const (
	Nowhere Destination = iota
	InQuery
	InBody // as the members of a JSON object
)

// IsRest reports whether a top-level input is sent to r.Rest: no template uses
// it, and it is declared, or the schema lists no properties at all.
func (r *Request) IsRest(name string) bool {
	return r.Rest != Nowhere && !r.used[name] && (r.declared == nil || r.declared[name])
}

// WithDefaults fills in the Scheme, and the Key: X-API-Key for a header, api_key in a query.
func (c Credential) WithDefaults() Credential {
	switch c.Scheme = cmp.Or(c.Scheme, SchemeBearer); c.Scheme {
	case SchemeHeader:
		c.Key = cmp.Or(c.Key, "X-API-Key")
	case SchemeQuery:
		c.Key = cmp.Or(c.Key, "api_key")
	}
	return c
}

// Request parses the templates of an HTTP tool. The error is an [*Error].
func (t *Tool) Request() (*Request, error) {
	c := &checker{Tool: t}
	if t.HTTP == nil {
		c.problem("spec.http", "is required", "")
		return nil, c.err()
	}
	r := c.request()
	if err := c.err(); err != nil {
		return nil, err
	}
	return r, nil
}

// A requestParser notes what its templates use.
type requestParser struct {
	*checker
	used                 map[string]bool
	usesWhole, hasSecret bool
}

func (p *requestParser) template(at site, text string) Template {
	at.secret = p.HTTP.Credential != nil
	template := p.scan(at, text)
	for _, part := range template {
		for _, v := range part.Variables {
			switch {
			case v.Credential:
				p.hasSecret = true
			case len(v.Input) == 0:
				p.usesWhole = true
			default:
				p.used[v.Input[0]] = true
			}
		}
	}
	return template
}

func (c *checker) request() *Request {
	h := c.HTTP
	p := &requestParser{checker: c, used: map[string]bool{}}
	r := &Request{Method: h.Method, used: p.used}
	r.URL = p.template(site{field: FieldURL, braces: bracesExpression}, h.URL)
	r.Origin = c.urlOrigin(r.URL)
	r.Headers = p.headers()
	for _, pair := range h.Query {
		at := site{field: "spec.http.queryTemplate", within: []string{pair.Name}, styled: true}
		if strings.Contains(pair.Name, "{") {
			c.problemAt(at, "a parameter's name may not hold a placeholder", "use {?map*} in the url")
		}
		value := p.template(at, pair.Value)
		c.checkStyle(at, value, styles...)
		r.Query = append(r.Query, Parameter{pair.Name, value})
	}
	if h.Body != "" {
		r.Body = p.body()
	}

	switch inQuery := h.Method == http.MethodGet || h.Method == http.MethodDelete; {
	case p.usesWhole:
	case inQuery && h.Query == nil:
		r.Rest = InQuery
	case !inQuery && h.Body == "" && !h.NoBody:
		r.Rest = InBody
		if format, ok := formatOf(p.contentType()); ok && format != JSONBody {
			c.problem("spec.http.headers", "without a bodyTemplate the body is JSON, which Content-Type denies", "add a bodyTemplate")
		}
	}
	if c.input().listed {
		r.declared = map[string]bool{}
		for _, name := range c.input().names {
			r.declared[name] = true
		}
	}
	if h.Credential != nil && p.hasSecret {
		r.Credential = &Credential{Name: h.Credential.Name}
	} else if h.Credential != nil {
		r.Credential = new(h.Credential.WithDefaults())
	}
	return r
}

var (
	headerName = regexp.MustCompile("^[\\w!#$%&'*+.^`|~-]+$")
	// framingHeaders are the transport's to write.
	framingHeaders = []string{"Connection", "Content-Length", "Host", "Trailer", "Transfer-Encoding", "Upgrade"}
)

func (p *requestParser) headers() []Parameter {
	var headers []Parameter
	seen := map[string]bool{}
	for _, pair := range p.HTTP.Headers {
		at := site{field: "spec.http.headers", within: []string{pair.Name}, styled: true}
		name := http.CanonicalHeaderKey(pair.Name)
		switch {
		case !headerName.MatchString(name):
			p.problemAt(at, "is not a header name", "use letters, digits and hyphens")
		case slices.Contains(framingHeaders, name):
			p.problemAt(at, "is set by the HTTP client", "remove it")
		case seen[name]:
			p.problemAt(at, "is given twice", "header names ignore case")
		case strings.ContainsFunc(pair.Value, func(r rune) bool { return r != '\t' && unicode.IsControl(r) }):
			p.problemAt(at, "holds a line break or a control character", "write it on one line, or as a >- block")
		}
		seen[name] = true
		value := p.template(at, pair.Value)
		p.checkStyle(at, value, StyleComma, StylePairs, StyleJSON)
		headers = append(headers, Parameter{pair.Name, value})
	}
	return headers
}

// urlOrigin checks the URL's literal text, and gives its origin if that is fixed.
func (c *checker) urlOrigin(template Template) string {
	// Fill the placeholders in two ways: the origin is fixed if it comes out the same.
	var filled [2]strings.Builder
	for _, part := range template {
		if strings.ContainsFunc(part.Text, func(r rune) bool { return r <= ' ' || r == '}' || r == '\\' }) {
			c.problem(FieldURL, "holds a space, a line break, a backslash or a stray }", "remove or percent-encode it")
			return ""
		}
		for i := range filled {
			if filled[i].WriteString(part.Text); part.Variables != nil {
				fmt.Fprint(&filled[i], strings.TrimPrefix(part.Operator, "+"), i+1)
			}
		}
	}
	if len(template) > 0 && template[0].Operator == "+" {
		return ""
	}
	var origins [2]string
	for i := range filled {
		u, err := url.Parse(filled[i].String())
		if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" {
			c.problem(FieldURL, fmt.Sprintf("%.200q is not an http or https URL", c.HTTP.URL), "write one such as https://api.example.com/orders/{id}")
			return ""
		}
		origins[i] = u.Scheme + "://" + u.Host
	}
	if origins[0] != origins[1] {
		return ""
	}
	return origins[0]
}
