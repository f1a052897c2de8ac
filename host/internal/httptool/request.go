package httptool

import (
	"context"
	"net/http"
	"net/url"
	"strings"

	"github.com/toolcrib/toolcrib/host/internal/egress"
	"github.com/toolcrib/toolcrib/internal/rawjson"
	"github.com/toolcrib/toolcrib/spec"
)

// An expansion fills in the templates of one request. It keeps the first error,
// and from then on finds every value absent.
type expansion struct {
	*Tool
	input, secret rawjson.Value
	room          int // for values, so that repeating one cannot exhaust the host
	err           error
}

func (e *expansion) refuse(format string, args ...any) {
	if e.err == nil {
		e.err = egress.Errorf(egress.Invalid, format, args...)
	}
}

// spend reports whether the request may grow by so many bytes.
func (e *expansion) spend(bytes int) bool {
	if e.room -= bytes; e.room < 0 {
		e.refuse("the request would be more than twice the limit of %d bytes (MaxInput)", e.limits.MaxInput)
	}
	return e.err == nil
}

func (e *expansion) value(v spec.Variable) rawjson.Value {
	value := e.secret
	if !v.Credential {
		value = e.input.Get(v.Input...)
	}
	if !e.spend(value.End - value.Start) {
		return rawjson.Value{}
	}
	return value
}

// isAbsent counts null as absent, as it is everywhere but in JSON.
func isAbsent(v rawjson.Value) bool { return v.Kind() == 0 || v.Kind() == rawjson.Null }

// text fills in a template. It reports whether every value was there.
func (e *expansion) text(template spec.Template, write func(spec.Variable, rawjson.Value) string) (text string, whole bool) {
	if len(template) == 1 && template[0].Variables == nil {
		return template[0].Text, true
	}
	var b strings.Builder
	whole = true
	for _, part := range template {
		if part.Variables == nil {
			b.WriteString(part.Text)
		} else if value := e.value(part.Variables[0]); isAbsent(value) {
			whole = false
		} else {
			b.WriteString(write(part.Variables[0], value))
		}
	}
	return b.String(), whole
}

func plain(_ spec.Variable, value rawjson.Value) string { return value.Text() }

func (t *Tool) request(ctx context.Context, call Call) (egress.Request, error) {
	e := expansion{Tool: t, input: rawjson.Read(call.Input), room: 2 * t.limits.MaxInput}
	req := egress.Request{Method: t.Method, Grant: t.grant}
	if t.Credential == nil {
		req.URL = e.location()
	} else if err := e.authorize(ctx, &req, call.Secret); err != nil {
		return req, err
	}
	req.Header = e.header()
	var contentType string
	if req.Body, contentType = e.body(); req.Body != nil && req.Header["Content-Type"] == nil {
		req.Header["Content-Type"] = []string{contentType}
	}
	return req, e.err
}

// authorize makes the URL and gets the secret, which is asked for only once the destination is known and allowed.
func (e *expansion) authorize(ctx context.Context, req *egress.Request, resolve egress.SecretFunc) error {
	e.secret = rawjson.Read([]byte(`"secret"`))
	if req.URL = e.location(); e.err != nil {
		return e.err
	}
	to, err := e.client.Admit(e.grant, req.URL)
	if err != nil {
		return err
	}
	secret, err := resolve(ctx, e.Credential.Name, to)
	if err != nil {
		return err
	}
	ready, err := e.prepare(secret)
	if err != nil {
		return err
	}
	if req.Secrets, req.Credential = &ready.redactor, ready.credential; req.Credential != nil {
		return nil
	}
	e.secret, e.room = rawjson.Read(rawjson.Quote(nil, secret)), 2*e.limits.MaxInput
	host := req.URL.Host
	if req.URL = e.location(); e.err != nil || req.URL.Host != host {
		return egress.Errorf(egress.BadSecret, "the secret %q cannot stand where the URL has it", e.Credential.Name)
	}
	return nil
}

// A readySecret never changes, so calls can share it.
type readySecret struct {
	value      string
	redactor   egress.Redactor
	credential *egress.Credential // nil when a template holds the secret
}

// prepare remembers the last secret, which is nearly always the next one too.
func (t *Tool) prepare(secret string) (ready *readySecret, err error) {
	if last := t.lastSecret.Load(); last != nil && last.value == secret {
		return last, nil
	}
	ready = &readySecret{value: secret}
	if ready.redactor.Add(secret); t.Credential.Scheme != "" {
		if ready.credential, err = egress.NewCredential(*t.Credential, secret, &ready.redactor); err != nil {
			return nil, err
		}
	}
	t.lastSecret.Store(ready)
	return ready, nil
}

func (e *expansion) location() *url.URL {
	u, err := url.Parse(e.path())
	if err != nil || !u.IsAbs() || u.Host == "" {
		e.refuse("the input does not make a valid URL")
		return nil
	}
	if e.Origin != "" && !strings.HasSuffix(e.Origin, "://"+u.Host) {
		e.refuse("the input changes the URL's host")
	}
	if e.url.hasPathValues && hasDotSegment(u.EscapedPath()) {
		e.refuse(`the input makes a "." or ".." segment in the URL's path`)
	}
	u.RawQuery = e.query(u.RawQuery)
	return u
}

func (e *expansion) header() http.Header {
	header := make(http.Header, len(e.Headers)+4)
	header["Accept"] = e.accept
	for _, h := range e.Headers {
		template := h.Value
		text, whole := e.text(template, e.headerValue)
		trimmed := strings.Trim(text, " \t")
		switch {
		case !whole:
			continue
		case trimmed == "" && text == "":
		case template[0].Variables != nil && strings.TrimLeft(text, " \t") != text,
			template[len(template)-1].Variables != nil && strings.TrimRight(text, " \t") != text:
			e.refuse("the header %s would begin or end with a space, which HTTP drops", h.Name)
		}
		header[h.Name] = []string{trimmed}
	}
	return header
}

func (e *expansion) headerValue(v spec.Variable, value rawjson.Value) string {
	text := headerText(v.Style, value)
	switch {
	case egress.IsHeaderValue(text):
	case v.Credential && e.err == nil:
		e.err = egress.Errorf(egress.BadSecret, "the secret %q holds a line break or a control character, and cannot be sent in a header", e.Credential.Name)
	default:
		e.refuse("%s holds a line break or a control character, and cannot be sent in a header", v.Name)
	}
	return text
}
