package egress

import (
	"context"
	"encoding/base64"
	"maps"
	"net/http"
	"net/url"
	"strings"
	"unicode"

	"github.com/toolcrib/toolcrib/spec"
)

// A SecretFunc asks the program for a secret that is to be sent to a target.
type SecretFunc func(ctx context.Context, name string, to Target) (string, error)

// A Credential is a secret, ready to be attached as a header or a query pair.
type Credential struct {
	inQuery    bool
	key, value string
}

// NewCredential prepares a secret for its scheme, and adds it to secrets.
func NewCredential(how spec.Credential, secret string, secrets *Redactor) (*Credential, error) {
	secrets.Add(secret)
	if how.Scheme != spec.SchemeQuery && !IsHeaderValue(secret) {
		return nil, Errorf(BadSecret, "the secret %q holds a line break or a control character, and cannot be sent in a header", how.Name)
	}
	switch how.Scheme {
	case spec.SchemeQuery:
		return &Credential{true, how.Key, secret}, nil
	case spec.SchemeHeader:
		return &Credential{false, how.Key, secret}, nil
	case spec.SchemeBasic:
		user, password, ok := strings.Cut(secret, ":")
		if !ok {
			return nil, Errorf(BadSecret, "the secret %q must have the form user:password for the scheme basic", how.Name)
		}
		if len(password) < 4 { // "key:" and "key:x" put the secret first
			password = user
		}
		secrets.Add(password)
		return &Credential{false, "Authorization", "Basic " + base64.StdEncoding.EncodeToString([]byte(secret))}, nil
	}
	return &Credential{false, "Authorization", "Bearer " + secret}, nil
}

// IsHeaderValue reports whether text can be sent in a header.
func IsHeaderValue(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' && r != '\t' || r == unicode.MaxASCII })
}

// attach replaces whatever the request has under the credential's key. It changes nothing that req shares.
func (c *Credential) attach(req *http.Request) {
	if !c.inQuery {
		req.Header = maps.Clone(req.Header)
		req.Header.Set(c.key, c.value)
		return
	}
	req.URL = new(*req.URL)
	query := withoutPairs(req.URL.RawQuery, func(pair string) bool {
		name, _, _ := strings.Cut(pair, "=")
		name, _ = url.QueryUnescape(name)
		return name == c.key
	})
	if query != "" {
		query += "&"
	}
	req.URL.RawQuery = query + Escape(c.key, false) + "=" + Escape(c.value, false)
}
