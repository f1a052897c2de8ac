package main

import (
	"context"
	"fmt"
	"io"
	"log"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

func Example() {
	ctx := context.Background()
	requests, toServer := io.Pipe()
	answers, toClient := io.Pipe()
	go func() { toClient.CloseWithError(serve(ctx, requests, toClient)) }()

	agent, err := sdk.NewClient(&sdk.Implementation{Name: "agent"}, &sdk.ClientOptions{
		ElicitationHandler: func(_ context.Context, req *sdk.ElicitRequest) (*sdk.ElicitResult, error) {
			fmt.Println(req.Params.Message)
			return &sdk.ElicitResult{Action: "accept"}, nil
		},
	}).Connect(ctx, &sdk.IOTransport{Reader: answers, Writer: toServer}, nil)
	if err != nil {
		log.Fatal(err)
	}
	defer agent.Close()
	for _, call := range []*sdk.CallToolParams{{Name: "remember", Arguments: note{"Buy tea."}}, {Name: "forget"}} {
		result, err := agent.CallTool(ctx, call)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(result.Content[0].(*sdk.TextContent).Text)
	}
	// Output:
	// [{"text":"Buy tea."}]
	// Run forget? It needs approval: the tool is destructive.
	// Input: {}
	// 1
}
