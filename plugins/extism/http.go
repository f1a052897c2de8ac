package extism

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"strings"

	sdk "github.com/extism/go-sdk"

	"github.com/toolcrib/toolcrib/plugins"
)

// maxRequestHead bounds the JSON of a request's URL and headers, which is decoded in one go.
// Many short headers take far more than their text.
const maxRequestHead, headCostPerByte = 256 << 10, 64

// fetch ends the call if there is no response, since Extism has no way to tell the plugin.
func fetch(c *call, stack []uint64) error {
	if c.Fetch == nil {
		return failf("the network is not granted to this plugin")
	}
	if err := c.countOperation(); err != nil {
		return err
	}
	req, err := c.readRequest(stack[0], stack[1])
	if err != nil {
		return err
	}
	resp, err := c.send(req)
	if err != nil {
		return err
	}
	c.memory.Free(stack[0])
	c.memory.Free(stack[1])
	if err := c.keepHead(resp); err != nil {
		return err
	}
	stack[0], err = c.memory.adopt(resp.Body)
	return err
}

func (c *call) countOperation() error {
	if c.operations++; c.operations > c.MaxOperations {
		return &plugins.LimitError{Limit: plugins.OperationsLimit, Max: c.MaxOperations}
	}
	return nil
}

func (c *call) readRequest(headHandle, bodyHandle uint64) (req plugins.Request, err error) {
	text, err := c.memory.Read(headHandle)
	if err != nil {
		return req, err
	}
	if len(text) > maxRequestHead {
		return req, failf("an HTTP request's URL and headers have %d bytes: the limit is %d", len(text), maxRequestHead)
	}
	cost := uint64(headCostPerByte * len(text))
	if err := c.memory.reserve(cost); err != nil {
		return req, err
	}
	defer c.memory.unreserve(cost)
	var head sdk.HttpRequest
	if err := json.Unmarshal(text, &head); err != nil {
		return req, failf("invalid HTTP request: %v", err)
	}
	req = plugins.Request{Method: head.Method, URL: head.Url, Header: make(http.Header, len(head.Headers))}
	for name, value := range head.Headers {
		req.Header.Add(name, value)
	}
	req.Body, err = c.memory.Read(bodyHandle)
	return req, err
}

// send counts both bodies against the memory limit while they are under way.
func (c *call) send(req plugins.Request) (resp plugins.Response, err error) {
	sent, received := uint64(len(req.Body)), uint64(0)
	if err := c.memory.reserve(sent); err != nil {
		return resp, err
	}
	defer func() { c.memory.unreserve(sent + received) }()
	req.Body = bytes.Clone(req.Body) // net/http may go on reading it after the response has come.

	var refused error
	req.Reserve = func(n int) error {
		// More is asked for only when what is held has filled.
		if refused = c.checkResponseSize(int64(received)); refused == nil {
			refused = c.memory.reserve(uint64(n))
		}
		if refused == nil {
			received += uint64(n)
		}
		return refused
	}
	err = c.run.Wait(func(ctx context.Context) (err error) {
		if resp, err = c.Fetch(ctx, req); refused != nil || err == nil {
			return refused
		}
		failure := failf("HTTP request failed: %v", err)
		failure.Fetch = err
		return failure
	})
	if err != nil {
		return resp, err
	}
	return resp, c.checkResponseSize(int64(len(resp.Body)))
}

func (c *call) checkResponseSize(size int64) error {
	if size > c.plugin.maxResponse {
		return failf("an HTTP response has more than %d bytes (MaxHttpResponseBytes)", c.plugin.maxResponse)
	}
	return nil
}

// keepHead holds the status and the headers until the next response. Names are
// in lower case and repeated values are joined, as in the SDK.
func (c *call) keepHead(resp plugins.Response) error {
	joined := make(map[string]string, len(resp.Header))
	for name, values := range resp.Header {
		joined[strings.ToLower(name)] = strings.Join(values, ",")
	}
	c.memory.unreserve(uint64(len(c.headers)))
	c.status = resp.Status
	c.headers, _ = json.Marshal(joined) // Strings always encode.
	return c.memory.reserve(uint64(len(c.headers)))
}

func responseHeaders(c *call, stack []uint64) (err error) {
	stack[0], err = c.memory.Write(c.headers)
	return err
}
