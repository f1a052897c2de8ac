// This program is a whole agent loop. Its model is scripted, so it needs no key
// and no network; for a real one, implement Model with your provider's client.
package main

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"log"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/host/provider"
	"github.com/toolcrib/toolcrib/spec"
)

//go:embed tools
var manifests embed.FS

// A Message is one side's turn. The model's has calls, or else its answer.
type Message struct {
	Text    string
	Calls   []host.Request
	Results []host.Result // send each one's Text under its CallID
}

// A Model takes its turn, given the conversation and the tools' definitions.
type Model func(ctx context.Context, conversation []Message, tools json.RawMessage) (Message, error)

func main() {
	ctx := context.Background()
	h, err := host.New(ctx, host.Options{Approve: approve})
	if err != nil {
		log.Fatal(err)
	}
	defer h.Close(ctx)
	if err := addTools(ctx, h); err != nil {
		log.Fatal(err)
	}
	answer, err := converse(ctx, h, scripted(), "The mugs in order 1042 arrived broken. Please refund them.")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(answer)
}

// converse lets the model call tools until it answers.
func converse(ctx context.Context, h *host.Host, model Model, question string) (string, error) {
	const maxTurns = 10
	session, err := h.NewSession(host.SessionOptions{SearchTool: "search_tools"})
	if err != nil {
		return "", err
	}
	conversation := []Message{{Text: question}}
	for range maxTurns {
		// Listed anew each turn, because a search loads deferred tools.
		tools, err := provider.Anthropic(session.Tools())
		if err != nil {
			return "", err
		}
		reply, err := model(ctx, conversation, tools)
		if err != nil || len(reply.Calls) == 0 {
			return reply.Text, err
		}
		// A failed call is a result like any other: the model reads why, and tries again.
		results := session.Batch(ctx, reply.Calls, host.BatchOptions{})
		for _, result := range results {
			fmt.Printf("%s: %s\n", result.Tool, result.Text())
		}
		conversation = append(conversation, reply, Message{Results: results})
	}
	return "", fmt.Errorf("no answer after %d turns", maxTurns)
}

// addTools adds the manifests, whose scripts run in the sandbox, and the shop's Go functions.
func addTools(ctx context.Context, h *host.Host) error {
	tools, err := spec.Load(manifests)
	if err != nil {
		return err
	}
	return errors.Join(
		h.Add(ctx, tools...),
		host.AddFunc(ctx, h, spec.Tool{Name: "find_order", Description: "Finds an order."}, findOrder),
		host.AddFunc(ctx, h, spec.Tool{
			Name:        "refund",
			Description: "Pays money back to a customer.",
			Safety:      spec.Destructive,
			Interface:   spec.Interface{Visibility: spec.Deferred},
		}, refund),
	)
}

// approve is where a real agent asks its user.
func approve(_ context.Context, a host.Approval) (bool, error) {
	fmt.Printf("approved: %s %s\n", a.Tool, a.Input)
	return true, nil
}
