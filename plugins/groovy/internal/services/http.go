package services

import (
	"bytes"
	"fmt"
	"strings"

	"golang.org/x/net/http/httpguts"
	"golang.org/x/text/encoding/unicode"

	"github.com/toolcrib/toolcrib/plugins/internal/engine"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

var requests = engine.Services{
	"checkRequest": func(_ *engine.Run, args wire.List) (wire.Value, error) {
		return reply(nil, checkRequest(args.String(0).UTF8(), args.List(1)))
	},
	"bodyText": bodyText,
}

// bodyText takes bytes and an offset, and reads a piece of them as UTF-8. It gives the
// text and, unless that was the last piece, the next one's offset.
func bodyText(r *engine.Run, args wire.List) (wire.Value, error) {
	const pieceSize = 256 << 10
	body := bytes.TrimPrefix(args.Bytes(0), []byte("\uFEFF"))
	start := min(max(args.Int(1), 0), len(body))
	end := min(start+pieceSize, len(body))
	if err := r.Charge(6 * (end - start)); err != nil {
		return nil, err
	}
	text := make([]byte, 3*(end-start))
	// The only error left is that the piece's last character is unfinished.
	length, used, _ := unicode.UTF8.NewDecoder().Transform(text, body[start:end], end == len(body))
	if end == len(body) {
		return wire.List{wire.String(text[:length])}, nil
	}
	return wire.List{wire.String(text[:length]), wire.Number(start + used)}, nil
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
