package match

import (
	"slices"
	"testing"
)

func TestGlob(t *testing.T) {
	for _, c := range []struct {
		pattern, text string
		want          bool
	}{
		{"", "", true}, {"a", "ab", false}, {"*", "", true}, {"rm *", "rm -r a/b\nc", true},
		{"a*a", "a", false}, {"a*b*c", "abcbc", true}, {"a*b*c", "acb", false}, {"[a]?", "[a]?", true},
	} {
		if got := Glob(c.pattern, c.text); got != c.want {
			t.Errorf("Glob(%q, %q) = %v", c.pattern, c.text, got)
		}
	}
}

func TestSpellings(t *testing.T) {
	for value, more := range map[string][]string{
		"/tmp/a": nil, "/tmp/": nil, "https://a.example//b": nil, "git log a..b": nil,
		"/tmp/../b": {"/b"}, "//tmp/./a": {"/tmp/a"}, "docs/../b": {"b"}, `C:\a\..\b`: {`C:\b`},
		"": nil, "curl https://a.example/b": nil, "a/./b": {"a/b"}, "a//b": {"a/b"}, "a/.": {"a"}, `C:\\a`: {`C:\a`},
	} {
		if got := Spellings(value); !slices.Equal(got, append([]string{value}, more...)) {
			t.Errorf("Spellings(%q) = %q", value, got)
		}
	}
}

func TestURL(t *testing.T) {
	for _, c := range []struct {
		pattern, value string
		want           bool
	}{
		{"a.example", "https://A.example.:8443/x?y", true},
		{"*.a.example", "https://b.example/.a.example", false},
		{"https://a.example", "https://a.example@b.example/", false},
		{"https://a.example", "http://a.example/", false},
		{"a.example:443/v1/*", "https://a.example/v1/x", true},
		{"a.example/v1/*", "https://a.example/v1/%2e%2e/admin", false},
		{"[2001:db8::1]", "http://[2001:db8::1]:80", true},
	} {
		if got, err := URL(c.pattern, c.value); got != c.want || err != nil {
			t.Errorf("URL(%q, %q) = %v, %v", c.pattern, c.value, got, err)
		}
	}
	if _, err := URL("*", "a.example/x"); err == nil {
		t.Error("a relative URL was tested")
	}
}
