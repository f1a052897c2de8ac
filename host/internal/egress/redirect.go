package egress

import (
	"context"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
)

const maxRedirects = 10

func isRedirect(resp *http.Response) bool {
	switch resp.StatusCode {
	case http.StatusMovedPermanently, http.StatusFound, http.StatusSeeOther, http.StatusTemporaryRedirect, http.StatusPermanentRedirect:
		return resp.Header.Get("Location") != ""
	}
	return false
}

// discard reads a short body to its end, which keeps the connection.
func discard(resp *http.Response) {
	if resp.ContentLength > 0 && resp.ContentLength <= 4<<10 {
		_, _ = io.Copy(io.Discard, resp.Body)
	}
	_ = resp.Body.Close()
}

// follow turns req into the request that a redirect asks for, by the Fetch standard's rules.
func (req *Request) follow(ctx context.Context, resp *http.Response, from Target, redirects int) error {
	if redirects == maxRedirects {
		return Errorf(Failed, "%s was still redirecting after %d redirects", from, maxRedirects)
	}
	location, err := parseLoosely(resp.Header.Get("Location"))
	if err != nil {
		return Errorf(Failed, "%s redirected to something that is not a URL", from)
	}
	location = req.URL.ResolveReference(location)
	location.User = nil
	req.URL, req.Header = location, maps.Clone(req.Header) // the transport may still be reading it

	status := resp.StatusCode
	if status == http.StatusSeeOther && req.Method != http.MethodHead || status < http.StatusSeeOther && req.Method == http.MethodPost {
		req.Method, req.Body = http.MethodGet, nil
		maps.DeleteFunc(req.Header, func(name string, _ []string) bool { return strings.HasPrefix(name, "Content-") })
	}
	if to, err := TargetOf(location); err != nil || to != from {
		return req.leaveOrigin(ctx, from)
	}
	return nil
}

// leaveOrigin takes every secret out of req, or fails if one cannot be taken out.
func (req *Request) leaveOrigin(ctx context.Context, from Target) error {
	req.Credential = nil
	holdsSecret := func(text string) bool { return req.Secrets.finds(ctx, []byte(text)) }
	maps.DeleteFunc(req.Header, func(name string, values []string) bool {
		return name == "Authorization" || name == "Cookie" || slices.ContainsFunc(values, holdsSecret)
	})
	req.URL.RawQuery = withoutPairs(req.URL.RawQuery, holdsSecret)
	if holdsSecret(req.URL.Host+req.URL.RequestURI()) || req.Secrets.finds(ctx, req.Body) {
		return Errorf(Blocked, "%s redirected to another origin, where the request's secret may not follow", from)
	}
	return ctx.Err() // the search may have stopped short
}

func withoutPairs(query string, unwanted func(pair string) bool) string {
	return strings.Join(slices.DeleteFunc(strings.Split(query, "&"), unwanted), "&")
}
