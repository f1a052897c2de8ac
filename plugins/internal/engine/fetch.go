package engine

import (
	"context"
	"errors"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/plugins"
	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

// A fetch is an operation whose output is the response's body. Headers cross as a
// list of names and values in turn, with a character for each byte.

// serveFetch takes a method, a URL, headers, the body as bytes or text, and whether redirects are manual.
func (r *Run) serveFetch(args wire.List) (wire.Value, error) {
	if r.call.Fetch == nil {
		return Throw(bytecode.TypeError, "The network is not granted to this script"), nil
	}
	req := plugins.Request{Method: args.String(0).UTF8(), URL: args.String(1).UTF8(), Header: http.Header{}, ManualRedirect: args.Bool(4)}
	for headers, i := args.List(2), 0; i+1 < len(headers); i += 2 {
		value, ok := toLatin1(headers.String(i + 1))
		if !ok {
			return Throw(bytecode.TypeError, "The value of the header %.100q has a character above U+00FF", headers.String(i).UTF8()), nil
		}
		req.Header.Add(headers.String(i).UTF8(), value)
	}
	body := args.Bytes(3)
	if err := r.Charge(len(body)); err != nil {
		return nil, err
	}
	req.Body = append(slices.Clone(body), args.String(3).UTF8()...)

	writes := !slices.Contains([]string{"", http.MethodGet, http.MethodHead}, req.Method)
	return r.start(len(req.URL)+headerSize(req.Header)+len(req.Body), writes, func(ctx context.Context, done *outcome) {
		req.Reserve = func(bytes int) error { return r.reserveFor(ctx, done, bytes) }
		resp, err := r.call.Fetch(ctx, req)
		done.output, done.response, done.err, resp.Body = resp.Body, &resp, err, nil
	})
}

func toLatin1(s wire.String) (string, bool) {
	bytes := make([]byte, 0, len(s))
	for _, unit := range s {
		if unit > 0xFF {
			return "", false
		}
		bytes = append(bytes, byte(unit))
	}
	return string(bytes), true
}

func headerSize(header http.Header) (size int) {
	const overhead = 64 // of a map's entry and its strings
	for name, values := range header {
		for _, value := range values {
			size += len(name) + len(value) + overhead
		}
	}
	return size
}

// serveResponse gives the current fetch's status, status text, URL, whether it was
// redirected, and its headers, in lower case and in order.
func (r *Run) serveResponse(wire.List) (wire.Value, error) {
	resp := r.operations.current.response
	if resp == nil {
		return nil, nil
	}
	headers := wire.List{}
	for _, name := range slices.Sorted(maps.Keys(resp.Header)) {
		for _, value := range resp.Header[name] {
			headers = append(headers, wire.String(strings.ToLower(name)), wire.FromLatin1([]byte(value)))
		}
	}
	return wire.List{wire.Number(resp.Status), wire.FromLatin1([]byte(resp.StatusText)), wire.String(resp.URL), wire.Bool(resp.Redirected), headers}, nil
}

// noteFailedFetch remembers an error that the script is about to be told of.
func (ops *operations) noteFailedFetch() {
	if o := &ops.current; o.response != nil && o.err != nil && !errors.Is(o.err, context.Canceled) {
		ops.failedFetches = append(ops.failedFetches, o.err)
	}
}

// fetchBehind finds the failed fetch that an uncaught exception's message tells of, if any.
func (ops *operations) fetchBehind(message string) error {
	for _, err := range ops.failedFetches {
		if strings.HasSuffix(message, err.Error()) {
			return err
		}
	}
	return nil
}
