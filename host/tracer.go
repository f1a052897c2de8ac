package host

import (
	"context"
	"net/http"
)

// A Tracer follows each call from its start to its end. Package otel has one.
type Tracer interface {
	// Start returns the context for the rest of the call, which its hooks, its
	// tool, its requests and its nested calls are given. The function is told the
	// event that ends the call.
	//
	// The Input is the request's own, unchecked. It must stay out of traces
	// unless that event, which alone can tell, is not Redacted.
	Start(context.Context, Invocation) (context.Context, func(Event))
	// Propagate may add headers to a request that a tool is about to send to host.
	Propagate(ctx context.Context, host string, header http.Header)
}
