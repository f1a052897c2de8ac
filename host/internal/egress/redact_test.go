package egress

import (
	"context"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"net/url"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func redactor(secrets ...string) *Redactor {
	r := new(Redactor)
	for _, secret := range secrets {
		r.Add(secret)
	}
	return r
}

func jsonContent(text string) string {
	quoted, _ := json.Marshal(text)
	return string(quoted[1 : len(quoted)-1])
}

func each[T any](items []T, format string) (text string) {
	for _, item := range items {
		text += fmt.Sprintf(format, item)
	}
	return text
}

func TestEveryFormIsRedacted(t *testing.T) {
	php := func(s string) string { return strings.ReplaceAll(jsonContent(s), "/", `\/`) }
	standard := func(s string) string { return base64.StdEncoding.EncodeToString([]byte(s)) }
	forms := map[string]func(string) string{
		"plain":         func(s string) string { return s },
		"query":         url.QueryEscape,
		"path":          url.PathEscape,
		"query twice":   func(s string) string { return url.QueryEscape(url.QueryEscape(s)) },
		"all percent":   func(s string) string { return each([]byte(s), "%%%02x") },
		"JSON":          jsonContent,
		"JSON twice":    func(s string) string { return jsonContent(jsonContent(s)) },
		"PHP's JSON":    php,
		"PHP's, twice":  func(s string) string { return php(php(s)) },
		"all JSON":      func(s string) string { return each(utf16.Encode([]rune(s)), `\u%04X`) },
		"path in JSON":  func(s string) string { return php(url.PathEscape(s)) },
		"HTML":          html.EscapeString,
		"all HTML":      func(s string) string { return each([]rune(s), "&#x%x;") },
		"HTML in JSON":  func(s string) string { return jsonContent(html.EscapeString(s)) },
		"hex":           func(s string) string { return hex.EncodeToString([]byte(s)) },
		"base64":        standard,
		"base64, query": func(s string) string { return url.QueryEscape(standard(s)) },
	}
	rapid.Check(t, func(t *rapid.T) {
		secret := rapid.StringOfN(rapid.RuneFrom([]rune(`abnuZ025 +/=%&\"'<;é😀`)), 8, 40, -1).Draw(t, "secret")
		r := redactor(secret)
		for name, form := range forms {
			if got := r.String("(" + form(secret) + ")"); got != "("+Redacted+")" {
				t.Fatalf("as %s, %q became %q", name, form(secret), got)
			}
		}
		before := rapid.StringN(0, 5, -1).Draw(t, "before")
		for _, encoding := range []*base64.Encoding{base64.StdEncoding, base64.RawURLEncoding} {
			if !r.Finds([]byte(encoding.EncodeToString([]byte(before + secret + "after")))) {
				t.Fatal("it was not found inside longer base64")
			}
		}
	})
}

func TestRedactedJSONStaysValid(t *testing.T) {
	for _, c := range [][3]string{
		{"s3cr/t", `{"a": "key s3cr\/t!", "n": 12345678901234567890}`, `{"a":"key [redacted]!","n":12345678901234567890}`},
		{"s3cret", `{"s3cret": [], "b": {}}`, `{"[redacted]":[],"b":{}}`},
		{"123456", `[91234567, 1]`, `["9[redacted]7",1]`},
		{"nested", `["\nested"]`, `["\nested"]`},
		{"s3cret", `{ "untouched": "%73 \u0073 &#115" }`, `{ "untouched": "%73 \u0073 &#115" }`},
		{`{"k":"v"}`, `[{"k":"v"}]`, `[[redacted]]`},
	} {
		if got, _ := redactor(c[0]).Body(t.Context(), []byte(c[1])); string(got) != c[2] {
			t.Errorf("%s without %q is %s, want %s", c[1], c[0], got, c[2])
		}
	}
}

func TestAnExcerptEndsWithNoPartOfASecret(t *testing.T) {
	if got, want := redactor("topsecret").Excerpt([]byte("key: topsecret, and more"), 8), "key: [redacted]…"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// A countdown is a context that ends once it has been asked so many times.
type countdown struct {
	context.Context
	left int
}

func (c *countdown) Err() error {
	if c.left--; c.left < 0 {
		return context.DeadlineExceeded
	}
	return nil
}

func TestRedactionEndsWithItsContextAndThenGivesNothing(t *testing.T) {
	r, padding := redactor("topsecret"), strings.Repeat(`\`, 4*checkEvery)
	for _, body := range []string{padding + "topsecret", "topsecret" + padding + "topsecret", `["topsecret", "` + padding + `topsecret"]`} {
		for checks := 0; ; checks++ {
			got, err := r.Body(&countdown{t.Context(), checks}, []byte(body))
			if strings.Contains(string(got), "topsecret") || err == nil && checks < 4 {
				t.Fatalf("after %d checks it gave %s", checks, got)
			}
			if !errors.Is(err, context.DeadlineExceeded) {
				break
			}
		}
	}
}

func FuzzRedact(f *testing.F) {
	f.Add("a%\\&😀", `"a%25\\\u0026&#x1f600;" \ud83d &# %`)
	f.Add(strings.Repeat(`\`, 2500)+"a", `\u01000`)
	f.Fuzz(func(t *testing.T, secret, text string) {
		if secret == "" || !utf8.ValidString(secret) || strings.ContainsAny(secret, Redacted) {
			return
		}
		r := redactor(secret)
		if got := r.String(text + secret + text); strings.Contains(got, secret) {
			t.Errorf("%q is still in %q", secret, got)
		}
		_, _ = r.Body(t.Context(), []byte(text))
	})
}

func BenchmarkRedact(b *testing.B) {
	const secret = "sk-live-4f9a1c07d2e85b36"
	r := redactor(secret)
	for name, body := range map[string]string{
		"orders":      strings.Repeat(`{"id":1234567,"status":"shipped","url":"https:\/\/shop.example\/o?a=1%202"},`, 1000),
		"backslashes": strings.Repeat(`\`, 1<<20),
		"percents":    strings.Repeat(`%`, 1<<20),
		"ampersands":  strings.Repeat(`&`, 1<<20),
		"deep":        strings.Repeat("[", 900) + strings.Repeat("0,", 1<<19) + `"` + secret + `"` + strings.Repeat("]", 900),
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(body)))
			for data := []byte(body); b.Loop(); {
				_, _ = r.Body(b.Context(), data)
			}
		})
	}
}
