package host

import (
	"fmt"
	"testing"
)

func TestHTTPStyles(t *testing.T) {
	s := newSite(t, Options{}, nil)
	for i, c := range [][3]string{
		{"comma", `["a,1", 2]`, "t=a%2C1,2"},
		{"comma", `{"k": "v"}`, "t=k,v"},
		{"comma", `[]`, ""},
		{"space", `["a", "b"]`, "t=a%20b"},
		{"pipe", `["a", "b"]`, "t=a%7Cb"},
		{"pipe", `"a|b"`, "t=a%7Cb"},
		{"pairs", `["a", "b"]`, "t=a&t=b"},
		{"pairs", `{"k&": "v", "l": [1, 2], "n": null}`, "k%26=v&l=1&l=2"},
		{"brackets", `{"a": [{"b": 1234567890123456789}], "c": ""}`, "t%5Ba%5D%5B0%5D%5Bb%5D=1234567890123456789&t%5Bc%5D="},
		{"brackets", `5`, "t=5"},
		{"json", `"a"`, "t=%22a%22"},
		{"json", `[ ]`, "t=%5B%5D"},
		{"json", `null`, ""},
	} {
		name := fmt.Sprint("t", i)
		s.tool(name, "POST", "/?v", fmt.Sprintf(`queryTemplate: {t: "{{x | %s}}"}, bodyTemplate: "t={{x|%[1]s}}"`, c[0]), "")
		got, uri := s.sends(name, `{"x": `+c[1]+`}`), "/?v"
		if c[2] != "" {
			uri += "&" + c[2]
		}
		wantEqual(t, got.RequestURI, uri)
		wantEqual(t, got.body, c[2])
	}

	s.tool("headers", "POST", "/", `headers: {a: "{{x|comma}}", b: "{{x|pairs}}", c: "{{x|json}}"}, bodyTemplate: ""`, "")
	got := s.sends("headers", `{"x": {"k": "v", "n": 1}, "unused": 1}`)
	wantEqual(t, fmt.Sprint(got.Header["A"], got.Header["B"], got.Header["C"]), `[k,v,n,1] [k=v,n=1] [{"k":"v","n":1}]`)
	wantEqual(t, got.body+got.Header.Get("Content-Type"), "")
}
