package egress

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/hex"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/toolcrib/toolcrib/internal/rawjson"
)

// Redacted stands where a secret was.
const Redacted = "[redacted]"

// A Redactor finds secrets in what a server sends back: plain, in base64 or in
// hex, and with any of their characters escaped as in a URL, JSON or HTML.
//
// It is safe for concurrent use. A nil Redactor has no secrets.
type Redactor struct {
	mu      sync.RWMutex
	forms   []string  // each form of each secret
	needles [][]rune  // the same, by character
	starts  [256]bool // the bytes with which a needle can begin
}

// shortestForm keeps the encodings of a very short secret from matching by chance.
const shortestForm = 8

// Add makes r find a secret, which is UTF-8.
func (r *Redactor) Add(secret string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if secret == "" || slices.Contains(r.forms, secret) {
		return
	}
	add := func(form string, shortest int) {
		if len(form) >= shortest && !slices.Contains(r.forms, form) {
			r.forms, r.needles, r.starts[form[0]] = append(r.forms, form), append(r.needles, []rune(form)), true
		}
	}
	add(secret, 0)
	add(base64.StdEncoding.EncodeToString([]byte(secret)), 0)
	digits := hex.EncodeToString([]byte(secret))
	add(digits, shortestForm)
	add(strings.ToUpper(digits), shortestForm)
	// Inside longer base64 a secret has one of three alignments. These are the
	// characters that depend on it alone.
	for before := range 3 {
		shifted := append(make([]byte, before), secret...)
		for _, encoding := range []*base64.Encoding{base64.StdEncoding, base64.URLEncoding} {
			add(encoding.EncodeToString(shifted)[(before*8+5)/6:len(shifted)*8/6], shortestForm)
		}
	}
}

// checkEvery is how many bytes are searched between two looks at the context.
const checkEvery = 256

// find gives the first secret that begins in text[from:limit], or -1. It finds none once ctx has ended.
func (r *Redactor) find(ctx context.Context, text []byte, from, limit int) (start, end int) {
	if r == nil {
		return -1, -1
	}
	r.mu.RLock()
	defer r.mu.RUnlock()
	for ; from < limit && ctx.Err() == nil; from += checkEvery {
		for i, c := range text[from:min(from+checkEvery, limit)] {
			if at := from + i; r.starts[c] || beginsEscape(c) {
				if length := r.longestAt(text[at:]); length > 0 {
					return at, at + length
				}
			}
		}
	}
	return -1, -1
}

// longestAt gives the length of the secret that text begins with, or 0.
func (r *Redactor) longestAt(text []byte) (length int) {
	var buffer [8]reading
	for _, first := range readings(buffer[:0], text) {
		if first.char < utf8.RuneSelf && !r.starts[first.char] {
			continue
		}
		next := rawjson.At(text, first.length)
		for _, needle := range r.needles {
			// Two characters rule out most places.
			if needle[0] == first.char && (len(needle) == 1 || needle[1] == rune(next) || next >= utf8.RuneSelf || beginsEscape(next)) {
				length = max(length, spelled(text, needle))
			}
		}
	}
	return length
}

// Finds reports whether text holds a secret. It is for short text, as are String and Excerpt.
func (r *Redactor) Finds(text []byte) bool { return r.finds(context.Background(), text) }

func (r *Redactor) finds(ctx context.Context, text []byte) bool {
	start, _ := r.find(ctx, text, 0, len(text))
	return start >= 0
}

// replace redacts text[:limit], and looks further for the end of a secret that begins there.
func (r *Redactor) replace(ctx context.Context, text []byte, limit int) []byte {
	var out []byte
	for from := 0; ; {
		start, end := r.find(ctx, text, from, limit)
		switch {
		case start >= 0:
			out, from = append(append(out, text[from:start]...), Redacted...), end
		case from == 0:
			return text[:limit]
		default:
			return append(out, text[min(from, limit):limit]...)
		}
	}
}

// String redacts text.
func (r *Redactor) String(text string) string {
	if r == nil {
		return text
	}
	return string(r.replace(context.Background(), []byte(text), len(text)))
}

// Excerpt gives about limit bytes from the start of text. A secret that the cut would split is redacted too.
func (r *Redactor) Excerpt(text []byte, limit int) string {
	excerpt := strings.ToValidUTF8(string(r.replace(context.Background(), text, min(limit, len(text)))), "")
	if len(text) > limit {
		return excerpt + "…"
	}
	return excerpt
}

// Body redacts a document. JSON stays valid, and changes only in the values that held
// a secret. It fails with the error of ctx, if that ends first.
func (r *Redactor) Body(ctx context.Context, body []byte) ([]byte, error) {
	if r == nil {
		return body, nil
	}
	body = r.document(ctx, body)
	if err := ctx.Err(); err != nil {
		return nil, err // the search may have stopped short
	}
	return body, nil
}

func (r *Redactor) document(ctx context.Context, body []byte) []byte {
	if !r.finds(ctx, body) {
		return body
	}
	if rawjson.Check(body, rawjson.MaxDepth) == nil {
		if body = r.jsonValue(ctx, nil, rawjson.Read(body)); !r.spansValues(body) {
			return body
		}
	}
	return r.replace(ctx, body, len(body))
}

// spansValues reports whether JSON still holds a secret, as it does if the secret is itself JSON.
func (r *Redactor) spansValues(body []byte) bool {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return slices.ContainsFunc(r.forms, func(form string) bool {
		return strings.ContainsAny(form, `"\,`) && bytes.Contains(body, []byte(form))
	})
}

func (r *Redactor) jsonValue(ctx context.Context, out []byte, v rawjson.Value) []byte {
	switch v.Kind() {
	case rawjson.Array:
		out = append(out, '[')
		for _, item := range v.Items() {
			out = append(r.jsonValue(ctx, out, item), ',')
		}
		return append(bytes.TrimSuffix(out, []byte(",")), ']')
	case rawjson.Object:
		out = append(out, '{')
		for name, value := range v.Members() {
			out = append(r.jsonValue(ctx, append(r.jsonValue(ctx, out, name), ':'), value), ',')
		}
		return append(bytes.TrimSuffix(out, []byte(",")), '}')
	}
	if r.finds(ctx, v.Raw()) {
		if text := []byte(v.Text()); r.finds(ctx, text) {
			return rawjson.Quote(out, string(r.replace(ctx, text, len(text))))
		}
	}
	return append(out, v.Raw()...)
}

// maxMessage bounds an error. Those of net/http quote whatever a server sent, and a run may keep a thousand.
const maxMessage = 4 << 10

// Error redacts and shortens e, and drops a Cause that holds a secret or is long.
func (r *Redactor) Error(e *Error) *Error {
	if e.Message = r.Excerpt([]byte(e.Message), maxMessage); e.Cause != nil {
		if cause := e.Cause.Error(); len(cause) > maxMessage || r.Finds([]byte(cause)) {
			e.Cause = nil
		}
	}
	return e
}
