package main

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/toolcrib/toolcrib/host"
)

// scripted returns a Model that plays back the turns of one conversation.
func scripted() Model {
	call := func(id, tool, input string) host.Request {
		return host.Request{CallID: id, Tool: tool, Input: json.RawMessage(input)}
	}
	turns := []Message{
		{Calls: []host.Request{
			call("1", "find_order", `{"order": "1042"}`), // models often quote numbers
			call("2", "search_tools", `{"query": "pay money back"}`),
		}},
		{Calls: []host.Request{call("3", "price_with_tax", `{"cents": 1250, "quantity": 3}`)}}, // a mistake
		{Calls: []host.Request{call("4", "price_with_tax", `{"cents": 1250, "quantity": 3, "taxPercent": 19}`)}},
		{Calls: []host.Request{call("5", "refund", `{"order":1042,"cents":4463}`)}},
		{Text: "I have refunded 44.63 for the three mugs."},
	}
	return func(_ context.Context, conversation []Message, _ json.RawMessage) (Message, error) {
		turn := len(conversation) / 2
		if turn >= len(turns) {
			return Message{}, fmt.Errorf("the script has only %d turns", len(turns))
		}
		return turns[turn], nil
	}
}
