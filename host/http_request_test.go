package host

import (
	"cmp"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"net/url"
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"

	"github.com/toolcrib/toolcrib/spec"
)

func TestHTTPURLs(t *testing.T) {
	s := newSite(t, Options{}, nil)
	for i, c := range [][3]string{
		{"/orders/{id}", `{"id": 25000000}`, "/orders/25000000"},
		{"/orders/{{id}}/${input.n.m}", `{"id": 1234567890123456789, "n": {"m": 1.50}}`, "/orders/1234567890123456789/1.50"},
		{"/files/{name}", `{"name": "a b/c?#50%"}`, "/files/a%20b%2Fc%3F%2350%25"},
		{"/{name}", `{"name": "表（1）"}`, "/%E8%A1%A8%EF%BC%881%EF%BC%89"},
		{"/{a}/{b}/{c}/{d}", `{"a": "café", "b": "北京", "c": "😀", "d": "是"}`, "/caf%C3%A9/%E5%8C%97%E4%BA%AC/%F0%9F%98%80/%E6%98%AF"},
		{"/é|/{a}", `{"a": "x/y"}`, "/%C3%A9%7C/x%2Fy"},
		{"/{a}", `{"a": "{b}{{b}}", "b": 1}`, "/%7Bb%7D%7B%7Bb%7D%7D?b=1"},
		{"/f/{+p}/meta", `{"p": "a/b?c#d"}`, "/f/a/b%3Fc%23d/meta"},
		{"/f/{+p}", `{"p": "a/b?c=1", "d": 2}`, "/f/a/b?c=1&d=2"},
		{"/f{.ext}{;v}#top", `{}`, "/f"},
		{"/s{?t}", `{"t": ["a", "b"]}`, "/s?t=a,b"},
		{"/s{?t*}", `{"t": ["a", "b"]}`, "/s?t=a&t=b"},
		{"/s{?t*}", `{"t": []}`, "/s"},
		{"/s{?a}{&b}", `{"b": 1}`, "/s?b=1"},
		{"/s?a={a}&b=x{b}&c={{c}}&fixed=1{&d}", `{"c": ["1 1", 2], "d": "&"}`, "/s?c=1%201&c=2&fixed=1&d=%26"},
		{"/s", `{"q": "x", "page": null}`, "/s?q=x"},
		{"/s", `{"n": 0, "b": false, "s": "", "a": [1, null, 2], "o": {"k": [1, 2]}}`, "/s?n=0&b=false&s=&a=1&a=2&o=%7B%22k%22%3A%5B1%2C2%5D%7D"},
	} {
		name := fmt.Sprint("t", i)
		s.tool(name, "GET", c[0], "", "")
		wantEqual(t, s.sends(name, c[1]).RequestURI, c[2])
	}
}

func TestHTTPAbsentValues(t *testing.T) {
	s := newSite(t, Options{}, nil)
	const input = "input: {type: object, properties: {q: {type: string}, page: {type: integer}, all: {type: boolean}}}"
	s.tool("rest", "DELETE", "/", "", input)
	s.tool("query", "GET", "/?v=2", `queryTemplate: {search: "in:{{q}}", p: "{page}"}, headers: {x-page: "n={page}"}`, input)
	s.tool("json", "PUT", "/", `bodyTemplate: '{"q": "<{{q}}>", "at": {"page": {{page}}}, "list": [{{all}}, 1]}'`, input)
	s.tool("form", "POST", "/", `bodyTemplate: 'q={{q}}&page={{page}}&fixed=a+b'`, input)

	wantEqual(t, s.sends("rest", `{"q": "x", "page": null, "undeclared": 1}`).RequestURI, "/?q=x")
	wantEqual(t, s.sends("rest", `{"q": "", "page": "", "all": "false"}`).RequestURI, "/?q=&all=false")
	got := s.sends("query", `{"all": true}`)
	wantEqual(t, fmt.Sprint(got.RequestURI, got.Header["X-Page"]), "/?v=2[]")
	got = s.sends("query", `{"q": "a+b", "page": 25000000}`)
	wantEqual(t, fmt.Sprint(got.RequestURI, got.Header["X-Page"]), "/?v=2&search=in%3Aa%2Bb&p=25000000[n=25000000]")
	wantEqual(t, s.sends("json", `{}`).body, `{"at":{},"list":[1]}`)
	wantEqual(t, s.sends("json", `{"q": "", "page": 25000000, "all": false}`).body, `{"q":"<>","at":{"page":25000000},"list":[false,1]}`)
	wantEqual(t, s.sends("form", `{"page": 0}`).body, "page=0&fixed=a%20b")
}

func TestHTTPBodies(t *testing.T) {
	s := newSite(t, Options{}, nil)
	for _, method := range []string{"POST", "PUT", "PATCH"} {
		s.tool(method, method, "/{id}", "", "")
		got := s.sends(method, `{"id": 1, "big": 1234567890123456789, "clear": null}`)
		wantEqual(t, fmt.Sprintln(got.Method, got.RequestURI, got.Header.Get("Content-Type"), got.body),
			method+` /1 application/json {"big":1234567890123456789,"clear":null}`+"\n")
	}
	s.tool("json", "POST", "/", `bodyTemplate: '{"text": "{{text}}", "tags": {{tags}}, "{{key}}": "{{tags}}"}'`, "")
	wantEqual(t, s.sends("json", `{"text": "a \"b\" \\ \n {{tags}} \ud83d", "tags": ["x", 2], "key": "k\""}`).body,
		`{"text":"a \"b\" \\ \n {{tags}} \ud83d","tags":["x", 2],"k\"":"[\"x\",2]"}`)
	s.tool("text", "POST", "/", `bodyTemplate: 'Dear {{name}}', headers: {content-type: text/markdown}`, "")
	got := s.sends("text", `{"name": "<A&B>"}`)
	wantEqual(t, got.Header.Get("Content-Type")+": "+got.body, "text/markdown: Dear <A&B>")
}

func TestHTTPRefusesValuesThatWouldChangeTheRequest(t *testing.T) {
	s := newSite(t, Options{Limits: Limits{MaxInput: 1000}}, nil)
	s.tool("path", "DELETE", "/orders/{v}", "", "")
	s.tool("joined", "GET", "/a/.{v}/b", "", "")
	s.tool("reserved", "GET", "/files/{+v}", "", "")
	s.tool("segments", "GET", "/files{/v*}", "", "")
	s.tool("header", "GET", "/", `headers: {X-V: "{{v}}"}`, "")
	s.tool("xml", "POST", "/", `bodyTemplate: "<a>{{v}}</a>"`, "")
	s.tool("many", "POST", "/", `bodyTemplate: "[{{v}}, {{v}}, {{v}}]"`, "")
	for _, c := range [][3]string{
		{"path", `null`, "v is required"}, {"path", `""`, "v may not be empty"}, {"path", `[]`, "v may not be empty"},
		{"path", `"."`, "segment"}, {"path", `".."`, "segment"}, {"joined", `"."`, "segment"},
		{"reserved", `"a/../../b"`, "segment"}, {"reserved", `"%2e%2E/b"`, "segment"}, {"reserved", `"..%2fb"`, "segment"}, {"reserved", `"..;/b"`, "segment"},
		{"segments", `["a", ".."]`, "segment"}, {"segments", `["", "a"]`, "v may not be empty"},
		{"header", `"a\r\nX-Admin: 1"`, "line break"}, {"header", `"a\u0000"`, "control"}, {"header", `"a "`, "space"},
		{"xml", `"\u0001"`, "XML"}, {"many", `"` + strings.Repeat("x", 900) + `"`, "MaxInput"},
	} {
		s.call(c[0], `{"v": `+c[1]+`}`).fails(InvalidArguments, c[2])
	}
	s.must(s.Add(t.Context(), spec.Tool{Name: "user", HTTP: &spec.HTTP{Method: "GET", URL: "http://{+v}@127.0.0.1/"}}))
	s.call("user", `{"v": "`+s.Listener.Addr().String()+`/"}`).fails(InvalidArguments, "host")
	s.wantRequests(0)
}

func TestHTTPAnyValueArrivesUnchanged(t *testing.T) {
	s := newSite(t, Options{}, nil)
	s.tool("json", "POST", "/p/{v}/end{?v}", `queryTemplate: {q: "{{v}}"}, bodyTemplate: '{"whole": {{v}}, "quoted": "<{{v}}>"}'`, "")
	s.tool("form", "POST", "/", `bodyTemplate: 'a={{v}}&b=1'`, "")
	s.tool("rest", "GET", "/", "", "")
	s.tool("header", "GET", "/", `headers: {X-V: "<{{v}}>"}`, "")
	s.tool("xml", "POST", "/", `bodyTemplate: '<r a="{{v}}">{{v}}</r>'`, "")
	pieces := []string{"/", "?", "#", "%", "%2F", "&", "=", "+", " ", ".", `"`, `\`, "\n", "\t", "<", "]]>", "{{v}}", "${v}", "{v}"}
	values := rapid.OneOf(
		rapid.Map(rapid.SliceOfN(rapid.OneOf(rapid.SampledFrom(pieces), rapid.StringN(1, 4, -1)), 1, 6), func(parts []string) any { return strings.Join(parts, "") }),
		rapid.Map(rapid.StringMatching(`-?[1-9][0-9]{0,30}(\.[0-9]{1,9})?([eE][+-]?[0-9])?`), func(digits string) any { return json.Number(digits) }),
	)
	rapid.Check(t, func(t *rapid.T) {
		value := values.Draw(t, "value")
		want, input := fmt.Sprint(value), string(encode(map[string]any{"v": value}))
		arrived := map[string]string{"rest": s.sends("rest", input).URL.Query().Get("v")}
		if want != "." && want != ".." {
			got := s.sends("json", input)
			var body struct {
				Whole  raw
				Quoted string
			}
			s.must(json.Unmarshal([]byte(got.body), &body))
			arrived["path"], _ = url.PathUnescape(strings.Split(got.URL.EscapedPath(), "/")[2])
			arrived["expression"], arrived["query"] = got.URL.Query().Get("v"), got.URL.Query().Get("q")
			arrived["string"] = body.Quoted[1 : len(body.Quoted)-1]
			if string(body.Whole) != string(encode(value)) {
				t.Fatalf("the body has %s", body.Whole)
			}
		}
		form, err := url.ParseQuery(s.sends("form", input).body)
		arrived["form"] = form.Get("a")
		if !strings.ContainsFunc(want, func(r rune) bool { return unicode.IsControl(r) && r != '\t' || r == 0xFFFE || r == 0xFFFF }) {
			header := s.sends("header", input).Header.Get("X-V")
			var element struct {
				A    string `xml:"a,attr"`
				Text string `xml:",chardata"`
			}
			err = cmp.Or(err, xml.Unmarshal([]byte(s.sends("xml", input).body), &element))
			arrived["header"], arrived["attribute"], arrived["element"] = header[1:len(header)-1], element.A, element.Text
		}
		for place, got := range arrived {
			if got != want || err != nil {
				t.Fatalf("the %s has %q (%v)", place, got, err)
			}
		}
	})
	wantEqual(t, s.connections.Load(), 1)
}
