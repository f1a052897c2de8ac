package host

import (
	"crypto/sha256"
	"time"

	"github.com/toolcrib/toolcrib/host/internal/validate"
)

const (
	shortValue       = 256     // bytes that cost less to put in canonical form than to remember
	fingerprintBytes = 1 << 20 // room for some thousands
)

// A spelling is a value's text, for one tenant: how long a call takes must not tell what another has sent.
type spelling struct {
	tenant string
	text   cacheKey
}

// appendFingerprint appends a digest of a JSON value's canonical form. That of a long value
// is remembered, or a cache hit would take longer than most scripts take to run.
func (c *call) appendFingerprint(dst, value []byte) []byte {
	digest := func() cacheKey { return sha256.Sum256(validate.Canonical(make([]byte, 0, len(value)), value)) }
	if len(value) <= shortValue {
		fingerprint := digest()
		return append(dst, fingerprint[:]...)
	}
	spelled := spelling{c.req.Tenant, sha256.Sum256(value)}
	fingerprint, ok := c.host.fingerprints.Get(spelled)
	if !ok {
		fingerprint = digest()
		c.host.fingerprints.Put(spelled, fingerprint, len(spelled.tenant)+len(fingerprint), time.Hour)
	}
	return append(dst, fingerprint[:]...)
}
