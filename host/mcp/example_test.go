package mcp_test

import (
	"context"
	"fmt"
	"log"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/host/mcp"
	"github.com/toolcrib/toolcrib/spec"
)

// One Host serves a tool, and another takes it in.
func Example() {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	h := newHost(ctx)
	defer h.Close(ctx)
	type order struct {
		ID int64 `json:"id"`
	}
	find := func(_ context.Context, in order) (order, error) { return in, nil }
	if err := host.AddFunc(ctx, h, spec.Tool{Name: "find"}, find); err != nil {
		log.Fatal(err)
	}

	server, err := mcp.NewServer(h, mcp.Options{Name: "shop"})
	if err != nil {
		log.Fatal(err)
	}
	listener, err := server.Listen(":0")
	if err != nil {
		log.Fatal(err)
	}
	go func() {
		if err := server.ServeListener(ctx, listener); err != nil {
			log.Fatal(err)
		}
	}()

	callShop(ctx, "http://"+listener.Addr().String())
	// Output: {"id":9007199254740993}
}

func callShop(ctx context.Context, url string) {
	h := newHost(ctx)
	defer h.Close(ctx)

	shop, err := mcp.Connect(ctx, h, &sdk.StreamableClientTransport{Endpoint: url}, mcp.ClientOptions{Prefix: "shop_", TrustHints: true})
	if err != nil {
		log.Fatal(err)
	}
	defer shop.Close()
	result, _ := h.Call(ctx, host.Request{Tool: "shop_find", Input: []byte(`{"id": 9007199254740993}`)})
	fmt.Println(result.Text())
}

func newHost(ctx context.Context) *host.Host {
	h, err := host.New(ctx, host.Options{})
	if err != nil {
		log.Fatal(err)
	}
	return h
}
