package httptool

import (
	"context"
	"crypto/tls"
	"errors"
	"math/rand/v2"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/toolcrib/toolcrib/host/internal/egress"
)

const (
	maxAttempts  = 3
	firstBackoff = 100 * time.Millisecond
	longestWait  = 5 * time.Second // a longer Retry-After is the caller's to honour
)

// A transient failure may pass, and has given the caller no chunk.
type transient struct{ failure *egress.Error }

func (t transient) Error() string { return t.failure.Error() }
func (t transient) Unwrap() error { return t.failure }

func isTransient(status int) bool {
	return status == http.StatusTooManyRequests || status == http.StatusBadGateway ||
		status == http.StatusServiceUnavailable || status == http.StatusGatewayTimeout
}

// unanswered marks a broken connection as transient. A wrong name or certificate is not.
func unanswered(err error) error {
	e, ok := errors.AsType[*egress.Error](err)
	dns, isDNS := errors.AsType[*net.DNSError](err)
	_, isCertificate := errors.AsType[*tls.CertificateVerificationError](err)
	if !ok || e.Class != egress.Unavailable || isDNS && dns.IsNotFound || isCertificate {
		return err
	}
	return transient{e}
}

// retryAfter reads the header, which holds seconds or a date.
func retryAfter(text string) time.Duration {
	if seconds, err := strconv.ParseUint(text, 10, 31); err == nil || errors.Is(err, strconv.ErrRange) {
		return time.Duration(seconds) * time.Second
	}
	if date, err := http.ParseTime(text); err == nil {
		return max(time.Until(date), 0)
	}
	return 0
}

// awaitRetry reports whether to try again, once it is time to.
func (t *Tool) awaitRetry(ctx context.Context, attempt int, err error) bool {
	passing, ok := errors.AsType[transient](err)
	if !ok || t.Method != http.MethodGet || attempt == maxAttempts {
		return false
	}
	backoff := firstBackoff << (attempt - 1)
	wait := max(passing.failure.RetryAfter, backoff/2+rand.N(backoff/2))
	// The server's answer tells the caller more than a timeout would.
	if deadline, ok := ctx.Deadline(); wait > longestWait || ok && time.Until(deadline) < wait+backoff {
		return false
	}
	select {
	case <-time.After(wait):
		return true
	case <-ctx.Done():
		return false
	}
}

// MayHaveWritten ends the message of a failed request that is not a GET.
const MayHaveWritten = ". The request may have taken effect: do not repeat it without checking"

// explain warns against repeating a request that writes, if it may have arrived.
func (t *Tool) explain(err error) error {
	if e, ok := errors.AsType[*egress.Error](err); ok && t.Method != http.MethodGet && !e.Unsent {
		e.Message += MayHaveWritten
	}
	return err
}
