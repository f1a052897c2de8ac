package services

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/http/httpguts"

	"github.com/toolcrib/toolcrib/plugins/internal/engine"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

var requests = engine.Services{
	"checkRequest": func(_ *engine.Run, args wire.List) (wire.Value, error) {
		return reply(nil, checkRequest(args.String(0).UTF8(), args.List(1)))
	},
	// bodyText reads bytes as UTF-8.
	"bodyText": func(_ *engine.Run, args wire.List) (wire.Value, error) {
		body := bytes.TrimPrefix(args.Bytes(0), []byte("\uFEFF"))
		if !utf8.Valid(body) {
			body = bytes.ToValidUTF8(body, []byte("\uFFFD"))
		}
		return wire.String(body), nil
	},
}

// checkRequest takes headers as names and values in turn. Its errors show no value, which may be a secret.
func checkRequest(method string, headers wire.List) error {
	invalid := func(format, text string) error {
		return exception("IllegalArgumentException: " + fmt.Sprintf(format, text))
	}
	if !httpguts.ValidHeaderFieldName(method) || method == "CONNECT" || method == "TRACE" || method == "TRACK" {
		return invalid("%.100q is not an HTTP method that fetch takes", method)
	}
	for i := 0; i+1 < len(headers); i += 2 {
		name, value := headers.String(i).UTF8(), headers.String(i+1).UTF8()
		if !httpguts.ValidHeaderFieldName(name) {
			return invalid("%.100q is an invalid header name", name)
		}
		if !httpguts.ValidHeaderFieldValue(value) || strings.ContainsFunc(value, func(r rune) bool { return r > 0xFF }) {
			return invalid("The header %.100q has an invalid value", name)
		}
	}
	return nil
}
