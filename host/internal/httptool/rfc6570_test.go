package httptool

import (
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/internal/rawjson"
	"github.com/toolcrib/toolcrib/spec"
)

// The variables and expansions of RFC 6570, sections 1.2 and 3.2.
const (
	rfcVariables = `{"count": ["one", "two", "three"], "dom": ["example", "com"], "dub": "me/too", "hello": "Hello World!",
		"half": "50%", "var": "value", "who": "fred", "base": "http://example.com/home/", "path": "/foo/bar",
		"list": ["red", "green", "blue"], "keys": {"semi": ";", "dot": ".", "comma": ","},
		"v": 6, "x": 1024, "y": 768, "empty": "", "empty_keys": {}, "undef": null}`

	rfcExamples = `
		{count} one,two,three	{count*} one,two,three	{/count} /one,two,three	{/count*} /one/two/three
		{;count} ;count=one,two,three	{;count*} ;count=one;count=two;count=three	{?count} ?count=one,two,three
		{?count*} ?count=one&count=two&count=three	{&count*} &count=one&count=two&count=three

		{var} value	{hello} Hello%20World%21	{half} 50%25	O{empty}X OX	O{undef}X OX	{x,y} 1024,768
		{x,hello,y} 1024,Hello%20World%21,768	?{x,empty} ?1024,	?{x,undef} ?1024	?{undef,y} ?768	{var:3} val	{var:30} value
		{list} red,green,blue	{list*} red,green,blue	{keys} semi,%3B,dot,.,comma,%2C	{keys*} semi=%3B,dot=.,comma=%2C

		{+var} value	{+hello} Hello%20World!	{+half} 50%25	{base}index http%3A%2F%2Fexample.com%2Fhome%2Findex
		{+base}index http://example.com/home/index	O{+empty}X OX	O{+undef}X OX	{+path}/here /foo/bar/here
		here?ref={+path} here?ref=/foo/bar	up{+path}{var}/here up/foo/barvalue/here	{+x,hello,y} 1024,Hello%20World!,768
		{+path,x}/here /foo/bar,1024/here	{+path:6}/here /foo/b/here	{+list} red,green,blue	{+list*} red,green,blue
		{+keys} semi,;,dot,.,comma,,	{+keys*} semi=;,dot=.,comma=,

		{#var} #value	{#hello} #Hello%20World!	{#half} #50%25	foo{#empty} foo#	foo{#undef} foo
		{#x,hello,y} #1024,Hello%20World!,768	{#path,x}/here #/foo/bar,1024/here	{#path:6}/here #/foo/b/here
		{#list} #red,green,blue	{#list*} #red,green,blue	{#keys} #semi,;,dot,.,comma,,	{#keys*} #semi=;,dot=.,comma=,

		{.who} .fred	{.who,who} .fred.fred	{.half,who} .50%25.fred	www{.dom*} www.example.com	X{.var} X.value	X{.empty} X.
		X{.undef} X	X{.var:3} X.val	X{.list} X.red,green,blue	X{.list*} X.red.green.blue	X{.keys} X.semi,%3B,dot,.,comma,%2C
		X{.keys*} X.semi=%3B.dot=..comma=%2C	X{.empty_keys} X	X{.empty_keys*} X

		{/who} /fred	{/who,who} /fred/fred	{/half,who} /50%25/fred	{/who,dub} /fred/me%2Ftoo	{/var} /value	{/var,empty} /value/
		{/var,undef} /value	{/var,x}/here /value/1024/here	{/var:1,var} /v/value	{/list} /red,green,blue	{/list*} /red/green/blue
		{/list*,path:4} /red/green/blue/%2Ffoo	{/keys} /semi,%3B,dot,.,comma,%2C	{/keys*} /semi=%3B/dot=./comma=%2C

		{;who} ;who=fred	{;half} ;half=50%25	{;empty} ;empty	{;v,empty,who} ;v=6;empty;who=fred	{;v,bar,who} ;v=6;who=fred
		{;x,y} ;x=1024;y=768	{;x,y,empty} ;x=1024;y=768;empty	{;x,y,undef} ;x=1024;y=768	{;hello:5} ;hello=Hello
		{;list} ;list=red,green,blue	{;list*} ;list=red;list=green;list=blue	{;keys} ;keys=semi,%3B,dot,.,comma,%2C
		{;keys*} ;semi=%3B;dot=.;comma=%2C

		{?who} ?who=fred	{?half} ?half=50%25	{?x,y} ?x=1024&y=768	{?x,y,empty} ?x=1024&y=768&empty=	{?x,y,undef} ?x=1024&y=768
		{?var:3} ?var=val	{?list} ?list=red,green,blue	{?list*} ?list=red&list=green&list=blue
		{?keys} ?keys=semi,%3B,dot,.,comma,%2C	{?keys*} ?semi=%3B&dot=.&comma=%2C

		{&who} &who=fred	{&half} &half=50%25	?fixed=yes{&x} ?fixed=yes&x=1024	{&x,y,empty} &x=1024&y=768&empty=
		{&x,y,undef} &x=1024&y=768	{&var:3} &var=val	{&list} &list=red,green,blue	{&list*} &list=red&list=green&list=blue
		{&keys} &keys=semi,%3B,dot,.,comma,%2C	{&keys*} &semi=%3B&dot=.&comma=%2C`
)

func expand(t *testing.T, template, input string) string {
	const origin = "http://h/"
	request, err := (&spec.Tool{HTTP: &spec.HTTP{Method: "GET", URL: origin + template}}).Request()
	if err != nil {
		t.Fatal(err)
	}
	e := expansion{Tool: &Tool{}, input: rawjson.Read([]byte(input)), room: 1 << 20}
	var url string
	for _, part := range request.URL {
		text, _ := e.expression(part)
		url += part.Text + text
	}
	return strings.TrimPrefix(url, origin)
}

func TestTheExamplesOfRFC6570(t *testing.T) {
	words := strings.Fields(rfcExamples)
	for i := 0; i < len(words); i += 2 {
		if got := expand(t, words[i], rfcVariables); got != words[i+1] {
			t.Errorf("%s gave %s, want %s", words[i], got, words[i+1])
		}
	}
}

func TestValuesAreEncodedAsUTF8(t *testing.T) {
	for _, c := range [][3]string{
		{"{v}", `"\u2e2e"`, "%E2%B8%AE"},
		{"{v}", `"a\u0000b"`, "a%00b"},
		{"{v:2}", `"é😀x"`, "%C3%A9%F0%9F%98%80"},
		{"{+v}", `"a%20b%2"`, "a%20b%252"},
		{"{?v*}", `{"a&b é": "c"}`, "?a%26b%20%C3%A9=c"},
	} {
		if got := expand(t, c[0], `{"v":`+c[1]+`}`); got != c[2] {
			t.Errorf("%s with %s gave %s, want %s", c[0], c[1], got, c[2])
		}
	}
}
