package spec_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/spec"
)

func request(t *testing.T, fields string) *spec.Request {
	t.Helper()
	tool := parseOne(t, httpHead+"  http: {"+fields+"}")
	r, err := tool.Request()
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// show writes placeholders as <operator, then paths with slashes>.
func show(template spec.Template) string {
	var text string
	for _, part := range template {
		var names []string
		for _, v := range part.Variables {
			name := strings.Join(v.Input, "/")
			switch {
			case v.Credential:
				name = "SECRET"
			case v.Explode:
				name += "*"
			case v.MaxLength > 0:
				name += fmt.Sprint(":", v.MaxLength)
			}
			names = append(names, name)
		}
		if text += part.Text; names != nil {
			text += "<" + part.Operator + strings.Join(names, ",") + ">"
		}
	}
	return text
}

func showJSON(v spec.JSONTemplate) string {
	var children []string
	for _, child := range v.Children {
		children = append(children, strings.TrimPrefix(show(child.Name)+"="+showJSON(child), "="))
	}
	switch v.Kind {
	case spec.JSONVariable:
		return show(spec.Template{{Variables: []spec.Variable{v.Variable}}})
	case spec.JSONString:
		return "'" + show(v.Text) + "'"
	case spec.JSONObject:
		return "object(" + strings.Join(children, " ") + ")"
	case spec.JSONArray:
		return "array(" + strings.Join(children, " ") + ")"
	}
	return v.Literal
}

func TestURLTemplates(t *testing.T) {
	for _, c := range [][3]string{
		{"https://h/{a}/{{ input.b.c }}/${a}", "https://h/<a>/<b/c>/<a>", "https://h"},
		{"http://h:81{/a:3,user-id}{?b*}{&a}", "http://h:81</a:3,user-id><?b*><&a>", "http://h:81"},
		{"https://h/é?$filter='{a}'", "https://h/é?$filter='<a>'", "https://h"},
		{"https://{a}.h/", "https://<a>.h/", ""},
		{"https://h{a}", "https://h<a>", ""},
		{"https://h{+a}", "https://h<+a>", ""},
		{"https://h:{a}/", "https://h:<a>/", ""},
		{"{+a}/x", "<+a>/x", ""},
	} {
		r := request(t, fmt.Sprintf("method: GET, url: %q", c[0]))
		wantSame(t, []string{show(r.URL), r.Origin}, c[1:])
	}
}

func TestTextTemplates(t *testing.T) {
	for text, want := range map[string]string{
		"{a} {{a}} ${a} {{input}} {{a[0].x}} {b.c}": "<a> <a> <a> <> <a/0/x> <b/c>",
		`$5 ${{a}} {"k": 1} {} { a } {{{a}}}`:       `$5 $<a> {"k": 1} {} { a } {<a>}`,
		"{{'{{'}}a}} {{'{'}}x}":                     "{{a}} {x}",
	} {
		r := request(t, fmt.Sprintf("method: GET, url: 'https://h', headers: {H: %q}, queryTemplate: {q: %[1]q}", text))
		wantSame(t, []string{show(r.Headers[0].Value), show(r.Query[0].Value)}, []string{want, want})
	}
}

func TestBodyTemplates(t *testing.T) {
	body := func(text, headers string) *spec.Body {
		return request(t, fmt.Sprintf("method: POST, url: 'https://h', bodyTemplate: %q, headers: {%s}", text, headers)).Body
	}
	for text, want := range map[string]string{
		`{{input}}`: "<>",
		`{"n":{{a}},"s":"\"{{a}}\\${b.c}\n","{{a}}":[1e2, null, {{b}}],"{{b}}":{"q": "{viewer}"}}`: "object(n=<a> s='\"<a>\\<b/c>\n' <a>=array(1e2 null <b>) <b>={\"q\": \"{viewer}\"})",
	} {
		wantSame(t, showJSON(body(text, "").JSON), want)
	}

	var form []string
	for _, pair := range body("x%20y=a+{{a}}!&flag&\nz={{b}}\n", "").Form {
		form = append(form, pair.Name, show(pair.Value))
	}
	wantSame(t, form, []string{"x y", "a <a>!", "flag", "", "z", "<b>"})

	for _, c := range [][3]string{
		{"<a>{{a}}</a>", "", string(spec.XMLBody)},
		{"{{a}} and more", "", string(spec.TextBody)},
		{"{{a}}", "content-type: text/plain", string(spec.TextBody)},
		{"{{a}}", "Content-Type: application/soap+xml; charset=utf-8", string(spec.XMLBody)},
	} {
		got := body(c[0], c[1])
		wantSame(t, []string{string(got.Format), show(got.Text)}, []string{c[2], strings.ReplaceAll(c[0], "{{a}}", "<a>")})
	}
}

func TestUnusedInputs(t *testing.T) {
	for fields, want := range map[string]spec.Destination{
		"method: GET": spec.InQuery, "method: DELETE": spec.InQuery, "method: PATCH": spec.InBody,
		"method: GET, queryTemplate: {}": spec.Nowhere, "method: PUT, bodyTemplate: '{}'": spec.Nowhere,
	} {
		r := request(t, "url: 'https://h/{a}', "+fields)
		if r.Rest != want || r.IsRest("a") || r.IsRest("undeclared") || r.IsRest("b") != (want != spec.Nowhere) {
			t.Errorf("%s gave %+v", fields, r)
		}
	}
}

func TestCredentials(t *testing.T) {
	for fields, want := range map[string]spec.Credential{
		"credentialRef: K":                                 {Name: "K", Scheme: spec.SchemeBearer},
		"credentialRef: {name: K, scheme: header}":         {Name: "K", Scheme: spec.SchemeHeader, Key: "X-API-Key"},
		"credentialRef: {name: K, scheme: query, key: k}":  {Name: "K", Scheme: spec.SchemeQuery, Key: "k"},
		"credentialRef: K, headers: {H: '{{credential}}'}": {Name: "K"},
	} {
		wantSame(t, request(t, "url: 'https://h', method: GET, "+fields).Credential, want)
	}
}

func TestCacheKey(t *testing.T) {
	tool := parseOne(t, script+"  cache: {enabled: true, keyTemplate: 'k:{b}-${input.a.x}'}")
	paths, err := tool.CacheKey()
	wantSame(t, []any{paths, err}, []any{[]spec.Path{{"b"}, {"a", "x"}}, nil})
}

func TestPropertiesBehindReferences(t *testing.T) {
	tool := spec.Tool{
		Name:  "t",
		Input: raw(`{"$ref":"#/$defs/A","$defs":{"A":{"anyOf":[{"$ref":"#"},{"properties":{"a":{"$ref":"#"}}}]}}}`),
		HTTP:  &spec.HTTP{Method: "GET", URL: "https://h/{a.a.a}/{a.b}"},
	}
	wantProblems(t, tool.Check(), `tool "t": spec.http.url: the input schema has no property "b"`)
}

func TestPathsIntoALargeRecursiveSchema(t *testing.T) {
	var properties, path strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&properties, `"p%d":{"$ref":"#"},`, i)
		fmt.Fprintf(&path, "/{p%d.z}", i)
	}
	tool := spec.Tool{
		Name:  "t",
		Input: raw(`{"properties":{` + properties.String() + `"z":{}}}`),
		HTTP:  &spec.HTTP{Method: "GET", URL: "https://h" + path.String()},
	}
	wantProblems(t, tool.Check(), `tool "t": spec.input: is too intricate`)
}

func TestTemplateRefusals(t *testing.T) {
	const post = "url: 'https://h', method: POST, "
	for fields, want := range map[string]string{
		"method: GET, url: 'https://h/{userid}'":         `url: the input schema has no property "userid"; did you mean "user-id"?`,
		"method: GET, url: 'https://h/{{b.x}}'":          `url: the input schema has no property "x"`,
		"method: GET, url: 'https://h/{a'":               `url: "{a" is never closed`,
		"method: GET, url: 'https://h/{a:0}'":            "url: {a:0} is not an RFC 6570 expression",
		"method: GET, url: 'https://h/a b'":              "url: holds a space",
		"method: GET, url: 'h/x'":                        `url: "h/x" is not an http or https URL`,
		"method: GET, url: 'file:///x'":                  `url: "file:///x" is not an http or https URL`,
		"method: get, url: 'https://h'":                  `method: unknown value "get"; did you mean "GET"?`,
		post + "headers: {H: '{x}'}":                     `headers.H: the input schema has no property "x"`,
		post + "headers: {H: '{{a | upper}}'}":           `headers.H: "a | upper" is not the name of an input`,
		post + "headers: {H: '{{credential}}'}":          "headers.H: {{credential}} has no secret",
		post + `headers: {H: "a\nb"}`:                    "headers.H: holds a line break",
		post + "headers: {H: a, h: b}":                   "headers.h: is given twice",
		post + "headers: {host: a}":                      "headers.host: is set by the HTTP client",
		post + "headers: {a b: a}":                       "headers.a b: is not a header name",
		post + "headers: {Content-Type: text/xml}":       "headers: without a bodyTemplate the body is JSON",
		post + `bodyTemplate: '{"x": "{a}"}'`:            "bodyTemplate: {a} is ambiguous in a body",
		post + `bodyTemplate: '{"x": 1{{a}}}'`:           "bodyTemplate: is not valid JSON on its line 1",
		post + `bodyTemplate: '{"x": "\{{a}}"}'`:         "bodyTemplate: is not valid JSON on its line 1",
		post + "bodyTemplate: 'x=1&{{a}}'":               "bodyTemplate: in a form, a placeholder may only be part of a value",
		post + "bodyTemplate: '<![CDATA[{{a}}]]>'":       "bodyTemplate: a value cannot be escaped inside CDATA",
		post + "credentialRef: {name: K, key: k}":        "credentialRef.key: has no effect",
		"url: 'https://h', method: GET, bodyTemplate: x": "bodyTemplate: a GET request has no body",
	} {
		_, err := spec.Parse("t.yaml", []byte(httpHead+"  http: {"+fields+"}"))
		if err == nil || strings.Contains(err.Error(), "\n") || !strings.Contains(err.Error(), ": spec.http."+want) {
			t.Errorf("%s\ngave %v\nwant %s", fields, err, want)
		}
	}
}
