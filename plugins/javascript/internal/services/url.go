package services

import (
	"encoding/hex"
	"strings"

	"github.com/nlnwa/whatwg-url/url"

	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/engine"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

var urls = engine.Services{
	"parseURL":   engine.HeavyPast(quickURL, chargedForURLs(parseURL)),
	"changeURL":  engine.HeavyPast(quickURL, chargedForURLs(changeURL)),
	"decodeForm": decodeForm,
	"encodeForm": encodeForm,
}

// The parser cannot be stopped, and takes quadratic time over what precedes the
// query, except in a data URL.
const maxURL, maxBeforeQuery, quickURL = 128 << 10, 4 << 10, 512

// slowPart is the part of a URL on which the parser is quadratic.
func slowPart(text string) string {
	// Tabs and line breaks are dropped, so they could hide a slash.
	if len(text) > 5 && strings.HasPrefix(text, "data:") && !strings.ContainsAny(text[5:6], "/\t\r\n") {
		return ""
	}
	if end := strings.IndexAny(text, "?#"); end >= 0 {
		return text[:end]
	}
	return text
}

func isTooLong(text string) bool { return len(text) > maxURL || len(slowPart(text)) > maxBeforeQuery }

// chargedForURLs pays for the parser's garbage, which grows as its time does.
func chargedForURLs(service engine.Service) engine.Service {
	return func(r *engine.Run, args wire.List) (wire.Value, error) {
		cost := 0
		for i := range min(len(args), 3) {
			text := string(args.String(i))
			slow := slowPart(text)
			if i == 2 && args.String(1) == "pathname" {
				slow = text
			}
			if len(text) <= maxURL {
				cost += 160 * len(text)
			}
			if len(slow) <= maxBeforeQuery {
				cost += len(slow) * (2*len(slow) + 4*strings.Count(slow, "@"))
			}
		}
		if err := r.Charge(cost); err != nil {
			return nil, err
		}
		return service(r, args)
	}
}

func urlTooLong() wire.Value {
	return engine.Throw(bytecode.RangeError, "A URL may have %d bytes, and %d before its query", maxURL, maxBeforeQuery)
}

// parseURL takes a URL and perhaps its base. It gives the parts, or undefined.
func parseURL(_ *engine.Run, args wire.List) (wire.Value, error) {
	var u *url.Url
	for i := min(len(args), 2) - 1; i >= 0; i-- {
		text := args.String(i).UTF8()
		if isTooLong(text) {
			return urlTooLong(), nil
		}
		if u = resolve(text, u); u == nil {
			return nil, nil
		}
	}
	return urlParts(u), nil
}

// resolve gives nil for what is not a URL. The base may be nil.
func resolve(text string, base *url.Url) *url.Url {
	parse := url.Parse
	if base != nil {
		parse = base.Parse
	}
	if u, err := parse(text); err == nil {
		return u
	}
	return nil
}

// changeURL takes a valid URL, the name of a part and its new value.
func changeURL(_ *engine.Run, args wire.List) (wire.Value, error) {
	href, part, value := args.String(0).UTF8(), args.String(1), args.String(2).UTF8()
	if isTooLong(href) || len(value) > maxURL || len(value) > maxBeforeQuery && part != "search" && part != "hash" {
		return urlTooLong(), nil
	}
	u := resolve(href, nil)
	if u == nil {
		return nil, nil
	}
	switch part {
	case "protocol":
		u.SetProtocol(value)
	case "username":
		u.SetUsername(value)
	case "password":
		u.SetPassword(value)
	case "host":
		u.SetHost(value)
	case "hostname":
		u.SetHostname(value)
	case "port":
		u.SetPort(value)
	case "pathname":
		u.SetPathname(value)
	case "search":
		u.SetSearch(value)
	case "hash":
		u.SetHash(value)
	}
	return urlParts(u), nil
}

// urlParts are in the order that url.js expects.
func urlParts(u *url.Url) wire.Value {
	if u == nil {
		return nil
	}
	var parts wire.List
	for _, part := range []string{
		u.Href(false), origin(u), u.Protocol(), u.Username(), u.Password(), u.Host(), u.Hostname(), u.Port(), u.Pathname(), u.Search(), u.Hash(),
	} {
		parts = append(parts, wire.String(part))
	}
	return parts
}

func origin(u *url.Url) string {
	if u.Scheme() == "blob" && !isTooLong(u.Pathname()) {
		if inner := resolve(u.Pathname(), nil); inner != nil && strings.HasPrefix(inner.Scheme(), "http") {
			u = inner
		}
	}
	if !u.IsSpecialScheme() || u.Scheme() == "file" {
		return "null"
	}
	return u.Protocol() + "//" + u.Host()
}

// maxFormFields keeps a form within what a request to encodeForm can hold.
const maxFormFields = 16 << 10

// decodeForm reads application/x-www-form-urlencoded as a list of names and values in turn.
// Package net/url would refuse semicolons and stray percent signs, and lose the order.
func decodeForm(r *engine.Run, args wire.List) (wire.Value, error) {
	form := args.String(0).UTF8()
	count := min(strings.Count(form, "&")+1, maxFormFields)
	if err := r.Charge(128*count + 4*len(form)); err != nil {
		return nil, err
	}
	fields := make(wire.List, 0, 2*count)
	for field := range strings.FieldsFuncSeq(form, func(c rune) bool { return c == '&' }) {
		if len(fields) == 2*maxFormFields {
			return engine.Throw(bytecode.RangeError, "A query may have %d parameters", maxFormFields), nil
		}
		name, value, _ := strings.Cut(field, "=")
		fields = append(fields, unescapeField(name), unescapeField(value))
	}
	return fields, nil
}

func unescapeField(text string) wire.Value {
	data := []byte(strings.ReplaceAll(text, "+", " "))
	plain := data[:0]
	for i := 0; i < len(data); i++ {
		c := [1]byte{data[i]}
		if data[i] == '%' && i+2 < len(data) {
			if _, err := hex.Decode(c[:], data[i+1:i+3]); err == nil {
				i += 2
			}
		}
		plain = append(plain, c[0])
	}
	decoded, _, _ := decodeUTF8(plain, false)
	return wire.String(decoded)
}

// encodeForm undoes decodeForm.
func encodeForm(r *engine.Run, args wire.List) (wire.Value, error) {
	fields, most := args.List(0), 0
	for i := range fields {
		most += len("%00")*len(fields.String(i)) + 1
	}
	if err := r.Charge(2 * most); err != nil {
		return nil, err
	}
	var form strings.Builder
	form.Grow(most)
	for i := range fields {
		if i > 0 {
			form.WriteByte("&="[i%2])
		}
		for _, c := range []byte(fields.String(i).UTF8()) {
			switch {
			case c == ' ':
				form.WriteByte('+')
			case isAlphanumericOr(rune(c), "*-._"):
				form.WriteByte(c)
			default:
				form.Write(appendHex([]byte{'%', 0, 0}[:1], c))
			}
		}
	}
	return wire.String(form.String()), nil
}
