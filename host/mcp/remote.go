package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolcrib/toolcrib/host"
)

// caller gives the Go function that stands for a server's tool.
func (c *Client) caller(name string) func(context.Context, json.RawMessage) (json.RawMessage, error) {
	return func(ctx context.Context, input json.RawMessage) (json.RawMessage, error) {
		ctx, stop := context.WithTimeout(ctx, c.opts.Timeout)
		defer stop()
		raw, err := c.tap.exchange(ctx, c.opts.Logger, func(ctx context.Context, token string) error {
			params := &sdk.CallToolParams{Name: name, Arguments: input}
			params.SetProgressToken(token)
			_, err := c.session.CallTool(ctx, params)
			return err
		})
		if err != nil {
			return nil, c.classify(ctx, err)
		}
		return output(raw)
	}
}

// The SDK reports a closed or failed connection under these codes.
var transportCodes = []int64{-32003, -32004, -32005}

func (c *Client) classify(ctx context.Context, err error) error {
	const unsure = "the tool may have run"
	if _, classed := errors.AsType[*host.Error](err); classed {
		return err
	}
	failure := &host.Error{Class: host.DependencyUnavailable, Message: "the connection to the tool's MCP server failed; " + unsure, Cause: err}
	refusal, refused := errors.AsType[*jsonrpc.Error](err)
	switch {
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		failure.Class, failure.Message = host.Timeout, fmt.Sprintf("the tool's MCP server gave no answer in %v; %s", c.opts.Timeout, unsure)
	case refused && refusal.Code == jsonrpc.CodeInvalidParams:
		failure.Class, failure.Message = host.InvalidArguments, refusal.Message
	case refused && !slices.Contains(transportCodes, refusal.Code):
		failure.Class, failure.Message = host.ExecutionFailed, fmt.Sprintf("the tool's MCP server answered with error %d: %s", refusal.Code, refusal.Message)
	case errors.Is(err, errUnusable):
		failure.Class, failure.Message = host.ExecutionFailed, err.Error()
	}
	return failure // any other text stays in the Cause, since it may hold the server's URL and a key in that
}

// output gives a result's structured content, or else its text, or else its blocks as they are.
func output(raw json.RawMessage) (json.RawMessage, error) {
	var result struct {
		Content, StructuredContent json.RawMessage
		IsError                    bool
	}
	var blocks []struct{ Type, Text string }
	err := json.Unmarshal(raw, &result)
	if err == nil && !result.IsError && given(result.StructuredContent) {
		return result.StructuredContent, nil
	}
	if err == nil && result.Content != nil {
		err = json.Unmarshal(result.Content, &blocks)
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errUnusable, err)
	}
	var texts []string
	for _, block := range blocks {
		if block.Type == "text" {
			texts = append(texts, block.Text)
		}
	}
	joined := strings.Join(texts, "\n")
	switch {
	case result.IsError:
		return nil, remoteError(cmp.Or(joined, string(result.StructuredContent), "the tool failed and gave no reason"))
	case len(blocks) == 0:
		return json.RawMessage("null"), nil
	case len(texts) == len(blocks):
		return json.Marshal(joined)
	}
	return result.Content, nil
}

// portableClasses mean the same on both sides of a connection.
var portableClasses = []host.Class{host.SchemaValidationFailed, host.InvalidArguments, host.PermissionDenied, host.ApprovalRejected,
	host.RateLimited, host.Timeout, host.DependencyUnavailable, host.ExecutionFailed, host.ResultTooLarge}

// remoteError keeps the class of a failure that is written as a Server writes it.
func remoteError(text string) *host.Error {
	var written struct {
		Error struct {
			Class   host.Class
			Message string
		}
	}
	if json.Unmarshal([]byte(text), &written) == nil && slices.Contains(portableClasses, written.Error.Class) {
		return &host.Error{Class: written.Error.Class, Message: written.Error.Message}
	}
	return &host.Error{Class: host.ExecutionFailed, Message: text}
}
