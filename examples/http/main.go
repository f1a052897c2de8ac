// This program runs HTTP tools and a script that fetches. It needs no network:
// it starts the API that they call.
package main

import (
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"log"
	"net"
	"net/http/httptest"
	"net/netip"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/spec"
)

//go:embed tools
var manifests embed.FS

func main() {
	server := httptest.NewServer(shop())
	defer server.Close()

	ctx := context.Background()
	secrets, err := host.BindSecrets(host.Secret{Name: "SHOP_KEY", Value: shopKey, Hosts: []string{"http://shop.example"}})
	if err != nil {
		log.Fatal(err)
	}
	h, err := host.New(ctx, host.Options{
		AllowNet: []string{"shop.example"},
		Secrets:  secrets,
		Network:  routeTo(server),
		Approve:  func(context.Context, host.Approval) (bool, error) { return true, nil }, // a POST needs it
	})
	if err != nil {
		log.Fatal(err)
	}
	defer h.Close(ctx)
	tools, err := spec.Load(manifests)
	if err != nil {
		log.Fatal(err)
	}
	if err := h.Add(ctx, tools...); err != nil {
		log.Fatal(err)
	}

	for _, req := range []host.Request{
		{Tool: "get_order", Input: []byte(`{"id": 1234567890123456789}`)},
		{Tool: "get_order", Input: []byte(`{"id": 8}`)},
		{Tool: "add_note", Input: []byte(`{"id": 7, "text": "Ring \"twice\""}`)},
		{Tool: "track_order", Input: []byte(`{"id": 7}`), OnChunk: printChunk},
		{Tool: "total_orders", Input: []byte(`{"ids": [7, 1234567890123456789]}`)},
	} {
		result, _ := h.Call(ctx, req) // a failure is in its text too
		fmt.Println(req.Tool, result.Text())
	}
}

func printChunk(chunk json.RawMessage) error {
	_, err := fmt.Println("chunk", string(chunk))
	return err
}

// routeTo puts shop.example on this machine. A program that calls a real API leaves Network alone.
func routeTo(server *httptest.Server) host.Network {
	address := netip.MustParseAddrPort(server.Listener.Addr().String())
	return host.Network{
		Resolve: func(context.Context, string, string) ([]netip.Addr, error) {
			return []netip.Addr{address.Addr()}, nil
		},
		Dial: func(ctx context.Context, network, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, network, address.String())
		},
	}
}
