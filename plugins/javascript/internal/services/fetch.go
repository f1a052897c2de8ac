package services

import (
	"strings"
	"unicode/utf8"

	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/engine"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

// fetching checks and normalises text as the Fetch standard does.
var fetching = engine.Services{
	"headerName":  headerName,
	"headerValue": headerValue,
	"method":      method,
	"isUTF8":      isUTF8,
}

func isToken(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(`"(),/:;<=>?@[\]{}`, r) })
}

func headerName(_ *engine.Run, args wire.List) (wire.Value, error) {
	name := args.String(0).UTF8()
	if !isToken(name) {
		return engine.Throw(bytecode.TypeError, "%.100q is an invalid header name", name), nil
	}
	return wire.String(strings.ToLower(name)), nil
}

func headerValue(_ *engine.Run, args wire.List) (wire.Value, error) {
	value := strings.Trim(args.String(0).UTF8(), " \t\r\n")
	if strings.ContainsFunc(value, func(r rune) bool { return r == 0 || r == '\r' || r == '\n' || r > 0xFF }) {
		return engine.Throw(bytecode.TypeError, "%.100q is an invalid header value", value), nil
	}
	return wire.String(value), nil
}

func method(_ *engine.Run, args wire.List) (wire.Value, error) {
	name := args.String(0).UTF8()
	switch upper := strings.ToUpper(name); {
	case !isToken(name):
		return engine.Throw(bytecode.TypeError, "%.100q is not a valid HTTP method", name), nil
	case upper == "CONNECT" || upper == "TRACE" || upper == "TRACK":
		return engine.Throw(bytecode.TypeError, "The HTTP method %s is unsupported", upper), nil
	case upper == "DELETE" || upper == "GET" || upper == "HEAD" || upper == "OPTIONS" || upper == "POST" || upper == "PUT":
		name = upper
	}
	return wire.String(name), nil
}

// isUTF8 may say no for a large buffer, which it has not the time to look through.
func isUTF8(_ *engine.Run, args wire.List) (wire.Value, error) {
	return wire.Bool(len(args.Bytes(0)) <= 16<<20 && utf8.Valid(args.Bytes(0))), nil
}
