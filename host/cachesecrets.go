package host

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"sync"
	"time"
)

// Which secrets a script or its nested calls use is known only once it has run. So
// the cache works as HTTP's Vary does: the plain key leads to the list of secrets,
// and a key that adds their digests leads to the result.

type secretUse struct {
	SecretRequest
	digest [sha256.Size]byte
}

type secretUses struct {
	mu   sync.Mutex
	list []secretUse
}

func (u *secretUses) note(use secretUse) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if !slices.Contains(u.list, use) {
		u.list = append(u.list, use)
	}
}

func (u *secretUses) all() []secretUse {
	u.mu.Lock()
	defer u.mu.Unlock()
	return slices.Clone(u.list)
}

func (key cacheKey) with(uses []secretUse) cacheKey {
	text := key[:]
	for _, use := range uses {
		text = fmt.Appendf(text, "%q%x", use.SecretRequest, use.digest)
	}
	return sha256.Sum256(text)
}

// ownSecrets gives what this call is given for the secrets that another used.
func (c *call) ownSecrets(ctx context.Context, theirs []secretUse) []secretUse {
	own := slices.Clone(theirs)
	for i := range own {
		value, _ := c.askSecret(ctx, own[i].SecretRequest) // a refusal has a digest of its own
		own[i].digest = sha256.Sum256([]byte(value))
	}
	return own
}

// recall finds a result that was made with the secrets that this call would be given.
func (c *call) recall(ctx context.Context, key cacheKey) (*recording, bool) {
	kept, ok := c.host.cache.Get(key)
	if ok && kept.secrets != nil {
		return c.host.cache.Get(key.with(c.ownSecrets(ctx, kept.secrets)))
	}
	return kept, ok
}

// keep is the inverse of recall.
func (c *call) keep(key cacheKey, r *recording, ttl time.Duration) {
	const useSize = 256 // with its strings
	kept := &recording{output: r.output, chunks: r.chunks, local: r.local}
	if r.secrets != nil {
		c.host.cache.Put(key, &recording{secrets: r.secrets}, len(r.secrets)*useSize, ttl)
		key = key.with(r.secrets)
	}
	c.host.cache.Put(key, kept, r.size+cap(r.output), ttl)
}
