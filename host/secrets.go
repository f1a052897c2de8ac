package host

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/url"
	"strings"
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
