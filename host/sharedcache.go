package host

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/toolcrib/toolcrib/spec"
)

// A Cache keeps results for several Hosts, behind the cache that each has in
// memory. Package redis has one. A failure is a miss, and should be quick.
type Cache interface {
	// Get returns the value under key, and for how much longer it is kept.
	Get(ctx context.Context, key string) (value []byte, ttl time.Duration, ok bool)
	// Put may keep value for ttl. It does not block.
	Put(key string, value []byte, ttl time.Duration)
}

// sharedFormat begins each key. Change it with the form or meaning of keys or values.
const sharedFormat = "v1"

// maxSharedBytes keeps one value from holding up a store that all replicas wait for.
const maxSharedBytes = 1 << 20

// compileIdentity gives a digest to a tool that means the same in every
// replica, and whose results may leave the process.
func (b *builder) compileIdentity() {
	opaque := b.source.function != nil || b.Bean != nil // only a version tells its code from other code
	strategy := b.persistence.Strategy
	if b.host.opts.Cache == nil || opaque && b.Version == "" || strategy == spec.NeverPersist || strategy == spec.DropWithReason {
		return
	}
	if content, err := json.Marshal(b.Tool); err == nil {
		b.identity = new(cacheKey(sha256.Sum256(content)))
	}
}

// reach digests a tool and all that its grants lead to. It fails if one has no identity.
func (r *registry) reach(first *tool) (digest cacheKey, ok bool) {
	var text []byte
	for tools, i := []*tool{first}, 0; i < len(tools); i++ {
		if tools[i].identity == nil {
			return digest, false
		}
		text = append(text, tools[i].identity[:]...)
		for _, name := range tools[i].Permissions.Tools {
			if t := r.find(name); t != nil && !slices.Contains(tools, t) {
				tools = append(tools, t)
			}
		}
	}
	return sha256.Sum256(text), true
}

// markLocal is for a call that has used a tool without an identity. Grants do not
// tell of all such calls, since Go code needs none.
func (c *call) markLocal() {
	for ; c != nil; c = c.parent {
		c.local.Store(true)
	}
}

// sharedKey is the call's key in every replica, if it can have one.
func (c *call) sharedKey() (key cacheKey, ok bool) {
	if key, ok = c.host.registry.reach(c.tool); ok {
		key = c.keyFor(key[:])
	}
	return key, ok
}

// name hides the key, with which a reader of the store could test guesses at a secret.
func (key cacheKey) name() string { return fmt.Sprintf("%s:%x", sharedFormat, sha256.Sum256(key[:])) }

// recallShared is recall for the shared cache. It also says how long the result lasts.
func (c *call) recallShared(ctx context.Context, key cacheKey) (*recording, time.Duration) {
	r, ttl := c.getShared(ctx, key)
	if r != nil && r.secrets != nil {
		own := c.ownSecrets(ctx, r.secrets)
		if r, ttl = c.getShared(ctx, key.with(own)); r != nil {
			r.secrets = own
		}
	}
	if r == nil || r.output == nil {
		return nil, 0
	}
	return r, min(ttl, c.tool.Cache.TTL)
}

// keepShared is the inverse of recallShared.
func (c *call) keepShared(key cacheKey, r *recording) {
	if r.local || r.size+len(r.output) > maxSharedBytes {
		return
	}
	store, ttl := c.host.opts.Cache, c.tool.Cache.TTL
	if r.secrets != nil {
		var list []storedSecret
		for _, use := range r.secrets {
			list = append(list, storedSecret(use.SecretRequest))
		}
		store.Put(key.name(), append([]byte{secretsEntry}, encode(list)...), ttl)
		key = key.with(r.secrets)
	}
	value := []byte{resultEntry}
	for _, chunk := range r.chunks {
		value = append(append(value, chunk...), separator...)
	}
	store.Put(key.name(), append(value, r.output...), ttl)
}

// A value's first byte says what follows.
const (
	resultEntry  = 'R' // each chunk and a separator, then the output
	secretsEntry = 'S' // a JSON array of storedSecret

	separator = "\x1e" // which JSON cannot contain
)

// A storedSecret says which secret was asked for, and has nothing of its value.
type storedSecret struct {
	Name        string `json:"name"`
	Tool        string `json:"tool"`
	Tenant      string `json:"tenant"`
	Destination string `json:"destination"`
	Origin      string `json:"origin"`
}

// getShared gives nil for a value that is absent or cannot be read.
func (c *call) getShared(ctx context.Context, key cacheKey) (*recording, time.Duration) {
	value, ttl, ok := c.host.opts.Cache.Get(ctx, key.name())
	if !ok || len(value) == 0 || len(value) > min(maxSharedBytes, c.host.opts.Limits.MaxOutput)+1 {
		return nil, 0
	}
	r := &recording{}
	switch kind, body := value[0], value[1:]; kind {
	case secretsEntry:
		var list []storedSecret
		if json.Unmarshal(body, &list) != nil {
			return nil, 0
		}
		for _, secret := range list {
			r.secrets = append(r.secrets, secretUse{SecretRequest: SecretRequest(secret)})
		}
	case resultEntry:
		for part := range bytes.SplitSeq(body, []byte(separator)) {
			if !json.Valid(part) {
				return nil, 0
			}
			r.chunks = append(r.chunks, part)
		}
		last := len(r.chunks) - 1
		r.chunks, r.output = r.chunks[:last], r.chunks[last]
		r.size = len(body) - len(r.output) + last*sliceHeader
	}
	return r, ttl
}
