package egress

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"github.com/toolcrib/toolcrib/plugins"
	"github.com/toolcrib/toolcrib/spec"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// A fakeNet has names and servers that exist only in memory. Nothing here opens a socket.
type fakeNet struct {
	mu               sync.Mutex
	resolved, dialed []string
	requests         []string
}

var fakeNames = map[string]string{
	"api.example":      "93.184.216.34",
	"cdn.api.example":  "93.184.216.35",
	"other.example":    "2606:2800::1",
	"inside.example":   "10.0.0.7",
	"mapped.example":   "::ffff:127.0.0.1",
	"mixed.example":    "10.0.0.7 93.184.216.34",
	"metadata.example": "169.254.169.254",
	"silent.example":   "93.184.216.1 93.184.216.2 93.184.216.34",
	"rebind.example":   "93.184.216.34", // the first time
	"localhost":        "::1 127.0.0.1",
}

func (n *fakeNet) resolve(_ context.Context, _, host string) (addrs []netip.Addr, _ error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	answer := fakeNames[strings.ToLower(strings.TrimSuffix(host, "."))]
	if host == "rebind.example" && slices.Contains(n.resolved, host) {
		answer = "127.0.0.1"
	}
	n.resolved = append(n.resolved, host)
	for text := range strings.FieldsSeq(answer) {
		addrs = append(addrs, netip.MustParseAddr(text))
	}
	return addrs, nil
}

func (n *fakeNet) note(list *[]string, entry string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	*list = append(*list, entry)
}

// dial reaches a server that grants any tunnel, and redirects to the query's "to", if any.
func (n *fakeNet) dial(ctx context.Context, _, address string) (net.Conn, error) {
	switch n.note(&n.dialed, address); address {
	case "93.184.216.1:80":
		<-ctx.Done()
		return nil, ctx.Err()
	case "93.184.216.2:80":
		return nil, errors.New("refused")
	}
	client, server := net.Pipe()
	go func() {
		defer server.Close()
		for in := bufio.NewReader(server); ; {
			req, err := http.ReadRequest(in)
			if err != nil {
				return
			}
			n.note(&n.requests, strings.TrimSpace(req.Method+" "+req.RequestURI+" "+req.Header.Get("Proxy-Authorization")+req.Header.Get("Authorization")))
			if req.Method == http.MethodConnect {
				fmt.Fprint(server, "HTTP/1.1 200 OK\r\n\r\n")
			} else if to := req.URL.Query().Get("to"); to != "" {
				fmt.Fprintf(server, "HTTP/1.1 302 Found\r\nConnection: close\r\nContent-Length: 0\r\nLocation: %s\r\n\r\n", to)
			} else if req.URL.Query().Has("stay") {
				fmt.Fprint(server, "HTTP/1.1 204 No Content\r\n\r\n")
			} else {
				fmt.Fprint(server, "HTTP/1.1 204 No Content\r\nConnection: close\r\n\r\n")
			}
		}
	}()
	return client, nil
}

func fakeClient(t *testing.T, allow string, config Config) (*Client, *fakeNet) {
	t.Helper()
	n := &fakeNet{}
	config.Resolve, config.Dial = n.resolve, n.dial
	c, err := New(strings.Fields(allow), false, 1<<20, config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.Close)
	return c, n
}

func fetch(t *testing.T, c *Client, grants spec.Permissions, location string) error {
	t.Helper()
	p, err := NewPermissions(&spec.Tool{Permissions: grants})
	if err != nil {
		t.Fatal(err)
	}
	byName := func(_ context.Context, name string, _ Target) (string, error) { return "secret-" + name, nil }
	_, err = c.NewFetcher(p, byName).Fetch(t.Context(), plugins.Request{URL: location})
	return err
}

func classOf(err error) Class {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Class
	}
	return ""
}

func TestWhatIsDialled(t *testing.T) {
	const api = "93.184.216.34:80"
	for _, c := range []struct {
		allow, net, url string
		dialled         string
		class           Class
	}{
		// With no list, the public hosts that the manifest names.
		{"", "api.example", "http://api.example/", api, ""},
		{"", "API.example.", "http://api.EXAMPLE./", api, ""},
		{"", "*.api.example", "http://cdn.api.example/", "93.184.216.35:80", ""},
		{"", "*.api.example", "http://api.example/", "", Blocked},
		{"", "*.pi.example", "http://api.example/", "", Blocked},
		{"", "api.example", "http://api.example@other.example/", "", Blocked},
		{"", "api.example:443", "http://api.example/", "", Blocked},
		{"", "api.example:80", "http://api.example/", api, ""},
		{"", "93.184.216.0/24", "http://93.184.216.34/", api, ""},
		{"", "93.184.216.0/24", "http://api.example/", "", Blocked},
		{"", "[2606:2800::1]:80", "http://[2606:2800:0::1]/", "[2606:2800::1]:80", ""},
		{"", "*", "http://api.example/", "", Blocked},
		{"", "inside.example", "http://inside.example/", "", Blocked},
		{"", "mapped.example", "http://mapped.example/", "", Blocked},
		{"", "mixed.example", "http://mixed.example/", api, ""},
		{"", "localhost", "http://localhost/", "", Blocked},
		{"", "127.0.0.1", "http://127.0.0.1/", "", Blocked},
		{"", "::/0 0.0.0.0/0", "http://[::ffff:10.0.0.7]/", "", Blocked},
		{"", "nowhere.example", "http://nowhere.example/", "", Unavailable},

		// With a list, what both it and the manifest have.
		{"inside.example", "*", "http://inside.example/", "10.0.0.7:80", ""},
		{"*.example", "*", "http://inside.example/", "10.0.0.7:80", ""},
		{"inside.example", "api.example", "http://api.example/", "", Blocked},
		{"inside.example", "api.example", "http://inside.example/", "", Blocked},
		{"inside.example:81", "*", "http://inside.example/", "", Blocked},
		{"10.0.0.0/8", "*", "http://inside.example/", "10.0.0.7:80", ""},
		{"10.0.0.0/8", "*", "http://api.example/", "", Blocked},
		{"10.0.0.0/8", "*", "http://[::ffff:a00:7]/", "10.0.0.7:80", ""},
		{"::ffff:10.0.0.0/104", "*", "http://10.0.0.7/", "10.0.0.7:80", ""},
		{"::/0", "*", "http://[::ffff:10.0.0.7]/", "", Blocked},
		{"127.0.0.1", "*", "http://localhost/", "127.0.0.1:80", ""},
		{"127.0.0.1:81", "*", "http://127.0.0.1/", "", Blocked},
		{"*", "*", "http://api.example/", api, ""},
		{"*", "*", "http://inside.example/", "", Blocked},
		{"*:443", "*", "http://api.example/", "", Blocked},
		{"*.example", "*", "http://metadata.example/", "", Blocked},
		{"169.254.169.254", "*", "http://metadata.example/", "169.254.169.254:80", ""},

		// Hosts that could be read in two ways.
		{"*", "*", "http://2130706433/", "", Blocked},
		{"*", "*", "http://0x7f.1/", "", Blocked},
		{"*", "*", "http://0x7F000001/", "", Blocked},
		{"*", "*", "http://010.0.0.7/", "", Blocked},
		{"*", "*", "http://127.0.0.1./", "", Blocked},
		{"*", "*", "http://[2606:2800::1%25eth0]/", "", Blocked},
		{"*", "*", "http://ａpi.example/", "", Invalid},
		{"*", "*", "http://api.example:0/", "", Invalid},
		{"*", "*", "http:///path", "", Invalid},
		{"*", "*", "ftp://api.example/", "", Blocked},

		// Every redirect is checked again.
		{"", "api.example other.example", "http://api.example/?to=//other.example", api + " [2606:2800::1]:80", ""},
		{"", "api.example", "http://api.example/?to=//other.example", api, Blocked},
		{"*", "api.example", "http://api.example/?to=//other.example", api, Blocked},
		{"*", "*", "http://api.example/?to=//inside.example", api, Blocked},
		{"*", "*", "http://api.example/?to=//[::ffff:169.254.169.254]", api, Blocked},
		{"*", "*", "http://api.example/?to=file:///x", api, Blocked},
		{"", "rebind.example", "http://rebind.example/?to=/", api, Blocked},
	} {
		client, n := fakeClient(t, c.allow, Config{})
		err := fetch(t, client, spec.Permissions{Net: strings.Fields(c.net)}, c.url)
		if dialled := strings.Join(n.dialed, " "); dialled != c.dialled || classOf(err) != c.class || (err == nil) != (c.class == "") {
			t.Errorf("%+v dialled %q and gave %v (%s)", c, dialled, err, classOf(err))
		}
	}
}

func TestScopes(t *testing.T) {
	for want, addrs := range map[scope]string{
		public:  "1.1.1.1 9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 172.15.255.255 172.32.0.0 223.255.255.255 2606:2800::1 2001:200::1 64:ff9b::101:101",
		private: "10.255.255.255 100.64.0.0 127.9.9.9 172.16.0.0 172.31.255.255 192.168.0.1 198.19.0.1 ::1 fd12::1 64:ff9b::a00:1",
		special: "0.0.0.0 0.1.2.3 169.254.169.254 100.100.100.200 168.63.129.16 192.0.0.192 203.0.113.9 224.0.0.1 255.255.255.255 " +
			":: ::7f00:1 ::ffff:0:7f00:1 64:ff9b::a9fe:a9fe 64:ff9b:1::1 2001::1 2002:7f00:1:: fd00:ec2::254 fe80::1 fe80::1%eth0 fec0::1 ff02::1",
	} {
		for text := range strings.FieldsSeq(addrs) {
			if got := scopeOf(netip.MustParseAddr(text)); got != want {
				t.Errorf("%s is %s, want %s", text, got, want)
			}
		}
	}
}

func TestBadPatterns(t *testing.T) {
	for _, text := range []string{"", "https://api.example", "api.example/v1", "a.*.example", "*example", "*.10.0.0.1", "10.0.0", "10.0.0.0/33", "a:99999", "a:0", "a b", "bücher.example"} {
		if _, err := ParsePattern(text); err == nil {
			t.Errorf("%q was taken for a pattern", text)
		}
	}
}

func TestARefusedNameIsNotResolved(t *testing.T) {
	client, n := fakeClient(t, "api.example", Config{})
	if err := fetch(t, client, spec.Permissions{Net: []string{"*"}}, "http://data.other.example/"); classOf(err) != Blocked || n.resolved != nil {
		t.Errorf("got %v, having resolved %q", err, n.resolved)
	}
}

func TestAnHTTPToolsGrant(t *testing.T) {
	for _, c := range []struct {
		allow, origin, url string
		class              Class
	}{
		{"", "http://api.example", "https://api.example/", ""},
		{"", "http://[2606:2800::1]:81", "http://[2606:2800::1]:81/", ""},
		{"", "http://api.example", "http://other.example/", Blocked},
		{"", "", "http://api.example/", Blocked},
		{"other.example", "http://api.example", "http://api.example/", Blocked},
		{"other.example", "http://api.example", "http://other.example/", ""},
		{"*", "", "http://api.example/", ""},
	} {
		client, _ := fakeClient(t, c.allow, Config{})
		grant, err := OriginGrant(c.origin)
		u, _ := url.Parse(c.url)
		if _, refusal := client.Admit(grant, u); err != nil || classOf(refusal) != c.class {
			t.Errorf("%+v gave %v and %v", c, err, refusal)
		}
	}
}

func TestADeadAddressDelaysTheNextOnlyBriefly(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client, n := fakeClient(t, "*", Config{})
		start := time.Now()
		err := fetch(t, client, spec.Permissions{Net: []string{"*"}}, "http://silent.example/")
		if took := time.Since(start); err != nil || took != headStart || len(n.dialed) != 3 {
			t.Errorf("got %v after %v, having dialled %q", err, took, n.dialed)
		}
	})
}

func TestProxies(t *testing.T) {
	for _, c := range []struct {
		proxy      string
		resolves   bool
		allow, url string
		requests   string
		class      Class
	}{
		{"http://proxy.example:3128", false, "*", "http://api.example/a", "CONNECT 93.184.216.34:80, GET /a", ""},
		{"http://u:p@proxy.example:3128", false, "*", "http://mixed.example/a", "CONNECT 93.184.216.34:80 Basic dTpw, GET /a", ""},
		{"http://proxy.example:3128", false, "*", "http://inside.example/", "", Blocked},
		{"socks5://proxy.example:3128", false, "*", "http://api.example/", "", Blocked},
		{"http://proxy.example:3128", true, "*", "http://unknown.example/a", "GET http://unknown.example/a", ""},
		{"http://proxy.example:3128", true, "*", "http://10.0.0.7/", "", Blocked},
		{"http://proxy.example:3128", true, "*", "http://a.localhost/", "", Blocked},
		{"http://proxy.example:3128", true, "10.0.0.0/8", "http://api.example/", "", Blocked},
		{"http://proxy.example:3128", true, "* 10.0.0.0/8", "http://localhost/", "", Blocked},
	} {
		proxy, _ := url.Parse(c.proxy)
		client, n := fakeClient(t, c.allow, Config{Proxy: http.ProxyURL(proxy), ProxyResolves: c.resolves})
		err := fetch(t, client, spec.Permissions{Net: []string{"*"}}, c.url)
		direct := slices.ContainsFunc(n.dialed, func(address string) bool { return address != proxy.Host })
		if requests := strings.Join(n.requests, ", "); requests != c.requests || classOf(err) != c.class || direct {
			t.Errorf("%+v dialled %q, sent %q and gave %v", c, n.dialed, requests, err)
		}
	}
}

func TestTheNarrowestCredentialIsAttachedUntilTheOriginChanges(t *testing.T) {
	grants := spec.Permissions{Net: []string{"*.example"}, Credentials: map[string]spec.Credential{
		"*.example": {Name: "wide"}, "api.example": {Name: "exact"}, "api.example:81": {Name: "port"}, "*.api.example": {Name: "q", Scheme: spec.SchemeQuery},
	}}
	for location, want := range map[string]string{
		"http://other.example/":                     "GET / Bearer secret-wide",
		"http://api.example:81/":                    "GET / Bearer secret-port",
		"http://cdn.api.example/?api_key=mine&a=1":  "GET /?a=1&api_key=secret-q",
		"http://api.example/?to=/b":                 "GET /?to=/b Bearer secret-exact, GET /b Bearer secret-exact",
		"http://api.example/?to=//api.example:81/b": "GET /?to=//api.example:81/b Bearer secret-exact, GET /b",
	} {
		client, n := fakeClient(t, "", Config{})
		if err := fetch(t, client, grants, location); err != nil || strings.Join(n.requests, ", ") != want {
			t.Errorf("%s sent %q and gave %v", location, n.requests, err)
		}
	}
	grants.Credentials = map[string]spec.Credential{"api.exmaple": {Name: "typo"}}
	if _, err := NewPermissions(&spec.Tool{Permissions: grants}); err == nil {
		t.Error("a credential for a host that is not granted was accepted")
	}
}

func TestAConnectionServesOnlyItsOwnRoute(t *testing.T) {
	c, n := fakeClient(t, "", Config{Proxy: func(req *http.Request) (*url.URL, error) {
		if via := req.URL.Query().Get("via"); via != "" {
			return url.Parse("http://" + via)
		}
		return nil, nil
	}})
	for _, via := range []string{"", "a.example", "b.example", "a.example", ""} {
		if err := fetch(t, c, spec.Permissions{Net: []string{"api.example"}}, "http://api.example/?stay&via="+via); err != nil {
			t.Fatal(err)
		}
	}
	if want := []string{"93.184.216.34:80", "a.example:80", "b.example:80"}; !slices.Equal(n.dialed, want) {
		t.Errorf("it dialled %v, want %v", n.dialed, want)
	}
}

func TestALooseURLIsSentAsABrowserWouldSendIt(t *testing.T) {
	const loose, want = `/é x?é=<a "b">&c=%20|`, "GET /%C3%A9%20x?%C3%A9=%3Ca%20%22b%22%3E&c=%20|"
	for _, path := range []string{loose, "/?to=" + url.QueryEscape(loose)} {
		c, n := fakeClient(t, "", Config{})
		if err := fetch(t, c, spec.Permissions{Net: []string{"api.example"}}, "http://api.example"+path); err != nil {
			t.Fatal(err)
		}
		if got := n.requests[len(n.requests)-1]; got != want {
			t.Errorf("%s led to %s, want %s", path, got, want)
		}
	}
}
