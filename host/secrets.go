package host

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/toolcrib/toolcrib/host/internal/egress"
)

// A Secret is a value, and the hosts that it may be sent to.
type Secret struct {
	Name, Value string
	// Hosts are written as in [Options.AllowNet]. Except to this machine, the secret
	// travels only by https, unless the entry begins with "http://".
	Hosts []string
}

// BindSecrets makes a resolver for [Options.Secrets] that gives each secret only for its own hosts.
func BindSecrets(secrets ...Secret) (func(context.Context, SecretRequest) (string, error), error) {
	type binding struct {
		egress.Pattern
		value     string
		plainHTTP bool
	}
	bindings := map[string][]binding{}
	for _, secret := range secrets {
		if len(secret.Hosts) == 0 {
			return nil, fmt.Errorf("host: the secret %q needs the hosts that it may be sent to", secret.Name)
		}
		for _, host := range secret.Hosts {
			host, plainHTTP := strings.CutPrefix(strings.TrimPrefix(host, "https://"), "http://")
			pattern, err := egress.ParsePattern(host)
			if err != nil {
				return nil, fmt.Errorf("host: the secret %q: %w", secret.Name, err)
			}
			bindings[secret.Name] = append(bindings[secret.Name], binding{pattern, secret.Value, plainHTTP})
		}
	}
	return func(_ context.Context, req SecretRequest) (string, error) {
		if bindings[req.Name] == nil {
			return "", errors.New("there is no such secret")
		}
		origin, err := url.Parse(req.Origin)
		if err != nil {
			return "", err
		}
		to, err := egress.TargetOf(origin)
		if err != nil {
			return "", err
		}
		refusal := errors.New("it is bound to other hosts")
		for _, b := range bindings[req.Name] {
			if b.Has(to) && (to.Secure || b.plainHTTP || to.IsLoopback()) {
				return b.value, nil
			} else if b.Has(to) {
				refusal = fmt.Errorf("it would travel unencrypted; use https, or bind it to http://%s", to)
			}
		}
		return "", refusal
	}, nil
}

// secret is the call's egress.SecretFunc.
func (c *call) secret(ctx context.Context, name string, to egress.Target) (string, error) {
	req := SecretRequest{Name: name, Tool: c.tool.Name, Tenant: c.req.Tenant, Destination: to.Host, Origin: to.Origin()}
	value, err := c.askSecret(ctx, req)
	if err != nil {
		return "", fail(CredentialMissing, "the secret %q is not available for %s: %v", name, to, err).because(err)
	}
	return value, nil
}

// askSecret asks the program, and notes the answer in each call that the cache may keep.
func (c *call) askSecret(ctx context.Context, req SecretRequest) (string, error) {
	resolve := c.host.opts.Secrets
	if resolve == nil {
		return "", errors.New("the program supplies no secrets")
	}
	value, err := guard(ctx, resolve, req)
	// A secret that was read from a file comes with its line's end.
	if value = strings.TrimSpace(strings.TrimPrefix(value, "\uFEFF")); err != nil {
		value = ""
	} else if value == "" {
		err = errors.New("it is empty")
	} else if !utf8.ValidString(value) {
		value, err = "", errors.New("it is not UTF-8")
	}
	for ; c != nil; c = c.parent {
		if c.tool.caching != nil {
			c.secrets.note(secretUse{req, sha256.Sum256([]byte(value))})
		}
	}
	return value, err
}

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
