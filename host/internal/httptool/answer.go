package httptool

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"mime"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/toolcrib/toolcrib/host/internal/egress"
	"github.com/toolcrib/toolcrib/internal/rawjson"
)

// An answer is a response on its way to being a result.
type answer struct {
	*Tool
	*egress.Response
	secrets *egress.Redactor
}

func (a *answer) mediaType() string {
	media, _, _ := strings.Cut(a.Header.Get("Content-Type"), ";")
	return strings.ToLower(strings.TrimSpace(media))
}

// unusable is for a request that succeeded.
func (a *answer) unusable(class egress.Class, why string) error {
	return a.secrets.Error(egress.Errorf(class, "%s answered %d, but %s", a.From, a.Status, why))
}

// whole gives JSON as it came, text as a string, and nil for an empty body.
func (a *answer) whole(ctx context.Context) (json.RawMessage, error) {
	body, err := a.ReadAll(nil)
	if err != nil {
		return nil, unanswered(err)
	}
	media := a.mediaType()
	declared := strings.HasSuffix(media, "/json") || strings.HasSuffix(media, "+json")
	if !declared || !utf8.Valid(body) { // JSON is UTF-8, whatever charset a server adds
		body = a.decode(body)
	}
	body = bytes.TrimPrefix(body, byteOrderMark)
	trimmed := bytes.TrimSpace(body)
	switch {
	case len(body) == 0, len(trimmed) == 0 && !a.wantsText:
		return nil, nil
	case !utf8.Valid(body):
		return nil, a.unusable(egress.Failed, "its body is neither JSON nor text in a declared charset")
	case !declared && (a.wantsText || trimmed[0] != '{' && trimmed[0] != '['): // many servers mislabel JSON
		return a.text(ctx, body)
	}
	flaw := rawjson.Check(trimmed, a.limits.MaxDepth)
	if flaw == nil {
		return a.json(ctx, trimmed)
	}
	if declared && (json.Valid(trimmed) || rawjson.KindOf(rawjson.At(trimmed, 0))&(rawjson.Object|rawjson.Array) != 0) {
		return nil, a.badJSON(flaw)
	}
	return a.text(ctx, body)
}

// badJSON says only where the flaw is if there are secrets, since its message may quote part of one.
func (a *answer) badJSON(flaw *rawjson.SyntaxError) error {
	if a.secrets != nil {
		flaw = &rawjson.SyntaxError{Offset: flaw.Offset, Message: "it is malformed, too deep, or repeats a name"}
	}
	return a.unusable(egress.Failed, "its JSON cannot be used: "+flaw.Error())
}

func (a *answer) text(ctx context.Context, body []byte) (json.RawMessage, error) {
	redacted, err := a.secrets.Body(ctx, body)
	return quote(redacted), err
}

// json redacts checked JSON. What redaction leaves malformed is given as text.
func (a *answer) json(ctx context.Context, body []byte) (json.RawMessage, error) {
	redacted, err := a.secrets.Body(ctx, body)
	if !bytes.Equal(redacted, body) && rawjson.Check(redacted, a.limits.MaxDepth) != nil {
		return quote(redacted), err
	}
	return redacted, err
}

func quote(text []byte) json.RawMessage {
	return rawjson.Quote(nil, strings.ToValidUTF8(string(text), "\uFFFD"))
}

var byteOrderMark = []byte("\uFEFF")

// decode gives text as UTF-8, by its byte order mark or its charset. What it cannot read stays as it is.
func (a *answer) decode(body []byte) []byte {
	decoder := transform.Transformer(transform.Nop)
	_, parameters, _ := mime.ParseMediaType(a.Header.Get("Content-Type"))
	if charset, err := htmlindex.Get(parameters["charset"]); err == nil && charset != unicode.UTF8 {
		decoder = charset.NewDecoder()
	} else if utf8.Valid(body) {
		return body
	}
	if decoded, _, err := transform.Bytes(unicode.BOMOverride(decoder), body); err == nil {
		return decoded
	}
	return body
}

// refusal is the error for a status other than 2xx.
func (a *answer) refusal() error {
	const shown, read = 2 << 10, 64 << 10 // the rest is for finding the end of a secret
	body, err := io.ReadAll(io.LimitReader(a.Response, read))
	status := strings.TrimSpace(a.secrets.Excerpt([]byte(a.StatusText), 80))
	e := egress.Errorf(egress.Failed, "%s answered %d %s", a.From, a.Status, status)
	if err != nil && a.secrets != nil {
		body = nil // it may end in part of a secret
	}
	if excerpt := a.secrets.Excerpt(bytes.TrimSpace(a.decode(body)), shown); excerpt != "" {
		e.Message = strings.TrimSpace(e.Message) + ": " + excerpt
	}
	if e = a.secrets.Error(e); !isTransient(a.Status) {
		return e
	}
	e.RetryAfter = retryAfter(a.Header.Get("Retry-After"))
	return transient{e}
}
