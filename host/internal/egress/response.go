package egress

import (
	"bufio"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
)

// A Response is a server's answer. Reading it gives the body, decompressed and
// bounded, but not yet redacted: that takes whole values. It must be closed.
type Response struct {
	Status     int
	StatusText string
	Header     http.Header
	URL        *url.URL
	From       Target
	Redirected bool

	raw, body   io.ReadCloser
	length      int64 // of the body, or -1 if it is not known
	read, limit int
	secrets     *Redactor
}

func (c *Client) newResponse(resp *http.Response, req *Request, from Target, redirected bool) (*Response, error) {
	r := &Response{
		Status: resp.StatusCode, Header: resp.Header, URL: req.URL, From: from, Redirected: redirected,
		raw: resp.Body, body: resp.Body, length: resp.ContentLength, limit: c.maxBody, secrets: req.Secrets,
	}
	_, r.StatusText, _ = strings.Cut(resp.Status, " ")
	var err error
	switch {
	case r.Status == http.StatusSwitchingProtocols: // its body would be a connection that no context ends
		err = errors.New("the server switched protocols")
	case req.Method == http.MethodHead || r.Status == http.StatusNoContent || r.Status == http.StatusNotModified || r.length == 0:
		r.length = 0
	case r.Header["Content-Encoding"] != nil:
		err = r.decompress()
	}
	if err != nil {
		r.Close()
		return nil, r.broken(err)
	}
	return r, nil
}

func (r *Response) decompress() (err error) {
	encoding := strings.ToLower(strings.Join(r.Header["Content-Encoding"], ", "))
	source := bufio.NewReader(r.raw)
	start, _ := source.Peek(1) // an error comes again with the next read
	switch {
	case len(start) == 0 || encoding == "" || encoding == "identity" || encoding == "none" || encoding == "utf-8":
		r.body = io.NopCloser(source)
		return nil
	case encoding == "gzip" || encoding == "x-gzip":
		r.body, err = gzip.NewReader(source)
	case encoding == "deflate" && start[0]&0x0F == 8:
		r.body, err = zlib.NewReader(source)
	case encoding == "deflate": // as some servers send it, without zlib's frame
		r.body = flate.NewReader(source)
	default: // its size could not be bounded, nor a secret in it found
		return Errorf(Failed, "%s answered in the Content-Encoding %q, and only gzip and deflate can be read", r.From, r.secrets.Excerpt([]byte(r.Header.Get("Content-Encoding")), 40))
	}
	r.length = -1
	delete(r.Header, "Content-Encoding")
	delete(r.Header, "Content-Length")
	return err
}

// Close frees the connection, or drops it if the body was not read to its end.
func (r *Response) Close() { _ = r.raw.Close() }

// Read fails with an [*Error], but for io.EOF.
func (r *Response) Read(p []byte) (int, error) {
	n, err := r.body.Read(p)
	switch r.read += n; {
	case r.read > r.limit:
		return 0, r.tooLarge()
	case err == io.EOF:
		if r.length < 0 { // a decompressor stops short of the end that keeps the connection
			_, _ = r.raw.Read(make([]byte, 1))
		}
		return n, err
	case err == nil:
		return n, err
	}
	return n, r.broken(err)
}

func (r *Response) tooLarge() error {
	return r.secrets.Error(Errorf(TooLarge, "%s answered %d with a body of more than the limit of %d bytes (MaxOutput)", r.From, r.Status, r.limit))
}

func (r *Response) broken(err error) error {
	if own, ok := errors.AsType[*Error](err); ok {
		return own
	}
	message := r.From.String() + " answered " + strconv.Itoa(r.Status) + ", but its body could not be read: " + describe(err)
	return r.secrets.Error(&Error{Class: Unavailable, Message: message, Cause: err})
}

// ReadAll gives the whole body. If reserve is not nil, it is asked before more memory is taken.
func (r *Response) ReadAll(reserve func(bytes int) error) ([]byte, error) {
	if r.length > int64(r.limit) {
		return nil, r.tooLarge()
	}
	// One byte more leaves room for the read that finds the end. A declared length is
	// believed only so far, since it costs the server nothing.
	size, most := 2<<10, r.limit+1
	if r.length >= 0 {
		size, most = 256<<10, int(r.length)+1
	}
	var body []byte
	for ; ; size *= 2 {
		if size = max(min(size, most), len(body)+1); reserve != nil {
			if err := reserve(size - len(body)); err != nil {
				return nil, err
			}
		}
		body = append(make([]byte, 0, size), body...)
		for len(body) < size {
			n, err := r.Read(body[len(body):size])
			if body = body[:len(body)+n]; err == io.EOF { //nolint:errorlint // a Reader's end is never wrapped
				return body, nil
			} else if err != nil {
				return nil, err
			}
		}
	}
}
