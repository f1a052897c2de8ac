package openapi_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/toolcrib/toolcrib/host/openapi"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantIn(t *testing.T, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("want %s\nin %.2000s", want, got)
	}
}

const head = "openapi: 3.0.3\nservers: [{url: 'https://a.example'}]\n"

func importText(t *testing.T, document string, opts openapi.Options) (*openapi.Result, error) {
	return openapi.Import(t.Context(), fstest.MapFS{"api.yaml": {Data: []byte(document)}}, "api.yaml", opts)
}

// outcome gives all that an import says, as text.
func outcome(result *openapi.Result, err error) string {
	if err != nil {
		return "error: " + err.Error()
	}
	var all strings.Builder
	for _, m := range result.Manifests {
		fmt.Fprintf(&all, "%s%s\n%s\n", m.YAML, m.Tool.Input, strings.Join(m.Notes, "\n"))
	}
	for _, s := range result.Skipped {
		fmt.Fprintf(&all, "skipped %s: %s\n", s.Operation, s.Reason)
	}
	return all.String()
}

func TestSchemas(t *testing.T) {
	const components = `
components:
  schemas:
    Id: {type: integer, description: Own., default: 1}
    Alias: {$ref: '#/components/schemas/Id'}
    List: {properties: {next: {$ref: '#/components/schemas/List'}}}
    Keyed: {required: [key, name]}
    Cat: {type: object}
    Dog: {properties: {kind: {enum: [dog]}}}`
	for _, c := range [][3]string{
		{"3.0.3", `{type: string, enum: [a, "null"], nullable: true}`, `{"type":["string","null"],"enum":["a","null",null]}`},
		{"3.0.3", `{nullable: true, allOf: [{type: object}]}`, `{"anyOf":[{"allOf":[{"type":"object"}]},{"type":"null"}]}`},
		{"3.0.3", `{minimum: 0.10, exclusiveMinimum: true, maximum: 18446744073709551615, exclusiveMaximum: false}`, `{"exclusiveMinimum":0.10,"maximum":18446744073709551615}`},
		{"3.1.0", `{type: [integer, null], exclusiveMinimum: 1e400, const: null}`, `{"type":["integer","null"],"exclusiveMinimum":1e400,"const":null}`},
		{"3.0.3", `{enum: [no, 007, "1e999", 2024-01-02, "<<"], example: a, xml: {name: b}}`, `{"enum":["no","007","1e999","2024-01-02","<<"],"examples":["a"]}`},
		{"3.0.3", `{$ref: '#/components/schemas/Alias', description: Mine., maximum: 1}`, `{"type":"integer","description":"Mine. Default: 1."}`},
		{"3.1.0", `{$ref: '#/components/schemas/Cat', maxProperties: 1}`, `{"$ref":"#/$defs/Cat","maxProperties":1}`},
		{"3.0.3", `{$ref: '#/components/schemas/List'}`, `"$defs":{"List":{"properties":{"next":{"$ref":"#/$defs/List"}}}}`},
		{"3.0.3", `{properties: {default: {type: string}, $ref: {}}, enum: [{$ref: x}]}`, `{"properties":{"default":{"type":"string"},"$ref":{}},"enum":[{"$ref":"x"}]}`},
		{"3.0.3", `{properties: {key: {readOnly: true}}, allOf: [{$ref: '#/components/schemas/Keyed'}]}`, `{"properties":{},"allOf":[{"required":["name"]}]}`},
		{
			"3.0.3", `{discriminator: {propertyName: kind}, oneOf: [{$ref: '#/components/schemas/Cat'}, {$ref: '#/components/schemas/Dog'}]}`,
			`{"oneOf":[{"allOf":[{"required":["kind"],"properties":{"kind":{"enum":["Cat"]}}},{"type":"object"}]},{"properties":{"kind":{"enum":["dog"]}}}]}`,
		},
		{"3.0.3", `{type: string, maxLength: 9223372036854775808, required: true}`, `"p":{"type":"string"}`},
		{"3.0.3", `{pattern: '(a)\1'}`, "only the server checks"},
		{"3.1.0", `{$dynamicRef: '#a'}`, "skipped GET /: a schema has $dynamicRef"},
		{"3.1.0", `{minLength: -1}`, "skipped GET /: its manifest would not load"},
	} {
		document := strings.Replace(head, "3.0.3", c[0], 1) + "paths: {/: {get: {parameters: [{name: p, in: query, schema: " + c[1] + "}]}}}" + components
		wantIn(t, outcome(importText(t, document, openapi.Options{})), c[2])
	}
}

func TestOperations(t *testing.T) {
	const components = `
components:
  securitySchemes: {tls: {type: mutualTLS}, a: {type: apiKey, in: header, name: X-Key}, b: {type: oauth2}}
  parameters: {loop: {$ref: '#/components/parameters/loop'}}`
	for _, c := range [][2]string{
		{`/a: {head: {}}`, "skipped HEAD /a: a manifest cannot send HEAD"},
		{`/a: {$ref: '#/nowhere'}`, "skipped /a: $ref"},
		{`/a: {get: 1}`, "must be an object"},
		{`'@b.example/': {get: {}}`, "does not begin with /"},
		{`'/{id}': {get: {}}`, "no such path parameter"},
		{`/a: {get: {parameters: [{name: id, in: path}]}}`, "that its path does not hold"},
		{`/a: {get: {parameters: [{$ref: '#/components/parameters/loop'}]}}`, "form a loop"},
		{`/a: {get: {parameters: [null]}}`, "a parameter must be an object"},
		{`/a: {get: {parameters: [{name: a, in: formData}]}}`, `is in "formData"`},
		{`/a: {get: {parameters: [{name: a, in: query, style: matrix}]}}`, "does not define there"},
		{`/a: {get: {parameters: [{name: a, in: cookie, required: true}]}}`, "needs the cookie"},
		{`/a: {get: {parameters: [{name: a, in: cookie}]}}`, `the optional cookie "a" is left out`},
		{`/a: {get: {parameters: [{name: Authorization, in: header, required: true}]}}`, "scheme: header, key: Authorization"},
		{`/a: {get: {requestBody: {required: true, content: {application/json: {}}}}}`, "which a GET cannot have"},
		{`/a: {put: {requestBody: {content: {multipart/form-data: {}}}}}`, "cannot write its body as multipart/form-data"},
		{`/a: {put: {requestBody: {content: {application/xml: {}, application/json: {}}}}}`, "bodyTemplate: '{{body}}'"},
		{`/a: {put: {requestBody: {content: {application/x-www-form-urlencoded: {}}}}}`, "bodyTemplate: body={{body|pairs}}"},
		{`/a: {put: {requestBody: {content: {'text/plain; a="{{credential}}"': {}}}}}`, "cannot write its body"},
		{`/a: {get: {responses: {200: {content: {image/png: {}}}}}}`, "cannot be binary"},
		{`/a: {get: {responses: {200: {content: {text/event-stream: {}}}}}}`, "streaming: true"},
		{`/a: {get: {responses: {200: {$ref: gone.yaml}}}}`, "the response 200 is unknown"},
		{`/a: {get: {security: [{tls: []}]}}`, "cannot express the security scheme"},
		{`/a: {get: {security: [{a: [], b: []}]}}`, "several secrets at once"},
		{`/a: {get: {security: [{tls: []}, {a: []}, {b: []}]}}`, "{name: A, scheme: header, key: X-Key}"},
		{`/a: {get: {servers: [{url: /v1}]}}`, "give a base URL"},
		{`/a: {get: {servers: [{url: 'https://u:p@b.example'}]}}`, "holds a user or a password"},
		{`/a: {servers: [{url: 'http://b.example/'}, {url: 'https://b.example/'}], get: {}}`, "url: https://b.example/a\n"},
		{`'/a b/${id}/{': {get: {parameters: [{name: id, in: path}]}}`, "url: https://a.example/a%20b/{{'$'}}{id}/%7B\n"},
		{`'/{+a:b}': {get: {parameters: [{name: '+a:b', in: path, style: matrix}]}}`, "url: https://a.example/;%2Ba%3Ab={a_b}\n"},
		{`/a: {get: {servers: [{url: 'https://b.example/{v}', variables: {v: {default: '{{credential}}'}}}]}}`, "skipped GET /a"},
	} {
		wantIn(t, outcome(importText(t, head+"paths: {"+c[0]+"}"+components, openapi.Options{})), c[1])
	}
	wantIn(t, outcome(importText(t, head+"webhooks: {paid: {post: {}}}", openapi.Options{})), "skipped POST paid: it is a webhook")
}

func TestOptions(t *testing.T) {
	for want, opts := range map[string]openapi.Options{
		"url: https://eu.shop.example/v1/orders": {},
		"url: https://us.shop.example/v1/orders": {Variables: map[string]string{"region": "us"}},
		"must be one of eu, us":                  {Variables: map[string]string{"region": "asia"}},
		`error: no server has the variable "r"`:  {Variables: map[string]string{"r": "us"}},
		"error: the server":                      {BaseURL: "localhost:80"},
		"name: shop_pay\n":                       {Prefix: "shop_"},
		"error: the prefix":                      {Prefix: "../"},
		"credentialRef: SHOP_TOKEN\n":            {},
		"credentialRef: MINE\n":                  {Credential: "MINE"},
		"error: the document has no security":    {Security: "none"},
		`error: no operation has the tag "x"`:    {Tags: []string{"orders", "x"}},
	} {
		wantIn(t, outcome(openapi.Import(t.Context(), os.DirFS("testdata"), "shop.yaml", opts)), want)
	}
	const either = head + "paths: {/: {get: {security: [{}, {b: []}]}}}\ncomponents: {securitySchemes: {b: {type: oauth2}}}"
	wantIn(t, outcome(importText(t, either, openapi.Options{Security: "b"})), "credentialRef: B\n")
	wantIn(t, outcome(importText(t, either, openapi.Options{Credential: "MINE"})), "credentialRef: MINE\n")
	wantIn(t, outcome(importText(t, either, openapi.Options{})), "url: https://a.example/\n  input")
}

func TestNamesAreValidUniqueAndStable(t *testing.T) {
	ids := []string{"getHTTPServerIDs", "a/b", "A.B", "../../x", "NUL", "2fa", "表", strings.Repeat("x", 70), strings.Repeat("x", 71)}
	document := head + "paths:\n"
	for i, id := range ids {
		document += fmt.Sprintf("  /p%d: {get: {operationId: %q}}\n", i, id)
	}
	want := []string{"get_http_server_ids", "a_b_[0-9a-f]{8}", "a_b_[0-9a-f]{8}", "x", "nul_[0-9a-f]{8}", "get_2fa", "get_p6", "x{54}_.{8}", "x{54}_.{8}"}
	all, err := importText(t, document, openapi.Options{})
	must(t, err)
	seen := map[string]bool{}
	for i, id := range ids {
		name := all.Manifests[i].Tool.Name
		alone, err := importText(t, document, openapi.Options{Operations: []string{id}})
		must(t, err)
		if seen[name] || !regexp.MustCompile("^"+want[i]+"$").MatchString(name) || alone.Manifests[0].Tool.Name != name {
			t.Errorf("%q is named %q, and alone %q", id, name, alone.Manifests[0].Tool.Name)
		}
		seen[name] = true
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	clean, err := os.ReadFile("testdata/shop.yaml")
	must(t, err)
	crlf := strings.ReplaceAll(string(clean), "\n", "\r\n")
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	must(t, err)
	want := outcome(importText(t, string(clean), openapi.Options{}))
	for i, saved := range []string{"\ufeff" + crlf, utf16, "%YAML 1.2\n---\n" + string(clean) + "\n---\n"} {
		if got := outcome(importText(t, saved, openapi.Options{})); got != want {
			t.Errorf("variant %d gave %.300s", i, got)
		}
	}
	for document, want := range map[string]string{
		"": "exactly one document", "swagger: 2.0": "Swagger 2", "openapi: 3.2.0": "only 3.0 and 3.1", "[1]": "no openapi field",
		head + "paths: {}\npaths: {}": "api.yaml:4:1: duplicate key",
	} {
		wantIn(t, outcome(importText(t, document, openapi.Options{})), want)
	}
}

func TestReferencesStayInTheTree(t *testing.T) {
	dir := t.TempDir()
	write := func(name, text string) {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
	}
	write("outside.json", `{"type": "string"}`)
	write("tree/parts/a b.yaml", `"x/y": {items: {$ref: '../id.json'}}`)
	write("tree/id.json", `{"const": 9007199254740993}`)
	cases := map[string]string{
		"parts/a%20b.yaml#/x~1y": `{"items":{"const":9007199254740993}}`,
		"../outside.json":        "outside the loaded tree",
		filepath.ToSlash(filepath.Join(dir, "outside.json")): "only relative files",
		"https://a.example/id.json":                          "nothing is fetched",
		"parts":                                              "not a regular file",
	}
	if os.Symlink("../outside.json", filepath.Join(dir, "tree/link.json")) == nil {
		cases["link.json"] = "outside the loaded tree"
	}
	for ref, want := range cases {
		write("tree/api.yaml", head+fmt.Sprintf("paths: {/: {get: {parameters: [{name: p, in: query, schema: {$ref: %q}}]}}}", ref))
		wantIn(t, outcome(openapi.Import(t.Context(), os.DirFS(filepath.Join(dir, "tree")), "api.yaml", openapi.Options{})), want)
	}
}

func TestSmallDocumentsCannotStandForVastOnes(t *testing.T) {
	repeat := func(n int, format string) string {
		var text strings.Builder
		for i := range n {
			fmt.Fprintf(&text, format+"\n", i, i+1)
		}
		return text.String()
	}
	const operation = "{post: {requestBody: {content: {application/json: {schema: {$ref: '#/s0'}}}}}}"
	const one = head + "paths: {/: " + operation + "}\n"
	for want, document := range map[string]string{
		"s40: {}":               one + repeat(40, "s%d: {properties: {a: {$ref: '#/s%[2]d'}, b: {$ref: '#/s%[2]d'}}}") + "s40: {}",
		"too large":             one + repeat(3000, "s%d: {allOf: [{$ref: '#/s%d'}]}") + "s3000: {type: string}",
		"would not load":        one + "s0: {type: string, allOf: [{$ref: '#/s0'}]}",
		"nested deeper":         one + "s0: " + strings.Repeat("{not: ", 500) + "{}" + strings.Repeat("}", 500),
		"paths to the schema":   one + "s0: " + strings.Repeat("{properties: {"+strings.Repeat("x", 200)+": ", 50) + "{anyOf: [" + strings.Repeat("{},", 9000) + "]}" + strings.Repeat("}}", 50),
		"more parameters":       one + "s0:\n properties:\n" + repeat(2000, "  p%d_%d: {}"),
		"error: api.yaml: its ": head + "s0: {x: " + strings.Repeat("x", 1<<19) + "}\npaths:\n" + repeat(600, "  /%d/%d: "+operation),
	} {
		wantIn(t, outcome(importText(t, document, openapi.Options{})), want)
	}
}

func TestTextSurvivesBeingWritten(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"a", " ", "\n", "\r", "\t", "#", ":", "-", "?", "'", `"`, "{{", "${", "}}", "[", ",", "1", "~", "null", "True", "<<", "%", "TAG", "---", "\x00", "\u0085", "\u2028", "\ufeff", "😀"})
	rapid.Check(t, func(rt *rapid.T) {
		words := rapid.SliceOfN(rapid.Map(rapid.SliceOfN(pieces, 0, 5), func(p []string) string { return strings.Join(p, "") }), 1, 20).Draw(rt, "words")
		want, _ := json.Marshal(words)
		result, err := importText(t, `{"openapi": "3.1.0", "paths": {"/": {"get": {"parameters": [{"name": "p", "in": "query", "schema": {"enum": `+string(want)+`}}]}}}}`,
			openapi.Options{BaseURL: "https://a.example"})
		if err != nil || len(result.Manifests) != 1 {
			rt.Fatal(outcome(result, err))
		}
		var input struct {
			Properties map[string]struct{ Enum []string }
		}
		_ = json.Unmarshal(result.Manifests[0].Tool.Input, &input)
		if got, _ := json.Marshal(input.Properties["p"].Enum); string(got) != string(want) {
			rt.Fatalf("got %s from\n%s", got, result.Manifests[0].YAML)
		}
	})
}

func FuzzImport(f *testing.F) {
	shop, _ := os.ReadFile("testdata/shop.yaml")
	f.Add(string(shop))
	f.Fuzz(func(t *testing.T, document string) {
		result, err := importText(t, document, openapi.Options{OutputSchemas: true})
		if err != nil {
			return
		}
		for _, m := range result.Manifests {
			if !filepath.IsLocal(m.Tool.Name) || m.Tool.Check() != nil {
				t.Errorf("%s is unfit", m.YAML)
			}
		}
	})
}
