package plugins

import "net/http"

// A Request is an HTTP request that a guest makes through [Call.Fetch]. The host
// checks all of it, and attaches any credential.
type Request struct {
	Method string // empty means GET
	URL    string
	Header http.Header
	Body   []byte

	// ManualRedirect makes a redirect the Response, instead of following it.
	ManualRedirect bool
	// Reserve, if set, is asked before the host holds more bytes of the response,
	// so that they can count against the run's memory. Its error ends the request.
	Reserve func(bytes int) error
}

// A Response is a server's whole answer, with any status. No secret is left in it.
type Response struct {
	Status     int
	StatusText string // such as "Not Found"
	URL        string // after redirects
	Redirected bool
	Header     http.Header
	Body       []byte // decompressed
}
