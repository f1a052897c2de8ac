package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/spec"
)

// ClientOptions configure [Connect]. The zero value trusts the server with nothing.
type ClientOptions struct {
	// Prefix goes before each tool's name.
	Prefix string
	// TrustHints believes the server's annotations. Otherwise each of its tools is
	// destructive and open-world, and needs approval unless a rule allows it.
	TrustHints bool
	// Adjust, if set, may change a tool before it is added, or return false to leave it out.
	Adjust func(*spec.Tool) bool
	// Timeout bounds each call, and each listing of the tools: 1 minute.
	Timeout time.Duration
	// Elicit answers the server's questions to the user. Without it, the server cannot ask.
	Elicit func(context.Context, *sdk.ElicitRequest) (*sdk.ElicitResult, error)
	// Logger is told when following a change in the server's tools fails. Nil logs nothing.
	Logger *slog.Logger
}

// A Client keeps an MCP server's tools in a Host.
type Client struct {
	host    *host.Host
	opts    ClientOptions
	tap     *tap
	session *sdk.ClientSession

	stop     context.CancelFunc
	followed chan struct{} // closed when follow has returned

	mu      sync.Mutex      // held through a refresh
	added   map[string]bool // by their names in the Host
	skipped error
	closed  bool
}

// Connect adds a server's tools to h, and follows the changes that the server
// announces. The transport is usually an [sdk.CommandTransport] or an
// [sdk.StreamableClientTransport]. The context bounds only the connecting.
//
// A tool that cannot be added is left out, and [Client.Skipped] says why. That
// includes one whose name is taken: a server never replaces another's tool.
func Connect(ctx context.Context, h *host.Host, transport sdk.Transport, opts ClientOptions) (*Client, error) {
	opts.Timeout = cmp.Or(opts.Timeout, time.Minute)
	opts.Logger = cmp.Or(opts.Logger, slog.New(slog.DiscardHandler))
	c := &Client{host: h, opts: opts, tap: newTap(transport), followed: make(chan struct{}), added: map[string]bool{}}
	changed := make(chan struct{}, 1)
	client := sdk.NewClient(implementation("", ""), &sdk.ClientOptions{
		Capabilities:       &sdk.ClientCapabilities{},
		ElicitationHandler: opts.Elicit,
		ToolListChangedHandler: func(context.Context, *sdk.ToolListChangedRequest) {
			select {
			case changed <- struct{}{}:
			default:
			}
		},
	})
	client.AddSendingMiddleware(c.tap.observe)
	var err error
	if c.session, err = client.Connect(ctx, c.tap, nil); err != nil {
		return nil, fmt.Errorf("mcp: %w", err)
	}
	following, stop := context.WithCancel(context.Background())
	c.stop = stop
	go c.follow(following, changed)
	if err := c.Refresh(ctx); err != nil {
		_ = c.Close()
		return nil, err
	}
	return c, nil
}

func (c *Client) follow(ctx context.Context, changed <-chan struct{}) {
	defer close(c.followed)
	for {
		select {
		case <-ctx.Done():
			return
		case <-changed:
			if err := c.Refresh(ctx); err != nil && ctx.Err() == nil {
				c.opts.Logger.Warn("the tools of an MCP server are out of date", "error", err)
			}
		}
	}
}

// Close removes the server's tools from the Host, fails the calls under way and disconnects.
func (c *Client) Close() error {
	c.stop()
	<-c.followed
	c.mu.Lock()
	c.host.Remove(slices.Collect(maps.Keys(c.added))...)
	c.added, c.closed = nil, true
	c.mu.Unlock()
	c.tap.abandon()
	return c.session.Close()
}

// Skipped says why tools were left out of the latest listing. It is nil if none were.
func (c *Client) Skipped() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.skipped
}

// Refresh lists the server's tools again, and brings the Host up to date.
func (c *Client) Refresh(ctx context.Context) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed {
		return errors.New("mcp: the client is closed")
	}
	listed, err := c.list(ctx)
	if err != nil {
		return fmt.Errorf("mcp: listing the tools: %w", err)
	}
	taken := map[string]bool{}
	for _, tool := range c.host.Tools() {
		taken[tool.Name] = !c.added[tool.Name]
	}
	gone := c.added
	c.added = map[string]bool{}
	var problems []error
	for _, remote := range listed {
		tool := c.describe(remote)
		if c.opts.Adjust != nil && !c.opts.Adjust(&tool) {
			continue
		}
		if taken[tool.Name] {
			problems = append(problems, fmt.Errorf("tool %q: the name is taken; give the server a Prefix", tool.Name))
		} else if err := host.AddFunc(context.WithoutCancel(ctx), c.host, tool, c.caller(remote.Name)); err != nil {
			problems = append(problems, err)
		} else {
			c.added[tool.Name], taken[tool.Name] = true, true
			delete(gone, tool.Name)
		}
	}
	c.host.Remove(slices.Collect(maps.Keys(gone))...)
	c.skipped = errors.Join(problems...)
	return nil
}

// A remoteTool is a tool as its server lists it, with the schemas' numbers intact.
type remoteTool struct {
	Name, Title, Description  string
	InputSchema, OutputSchema json.RawMessage
	Annotations               sdk.ToolAnnotations
}

// These bound a list that would never end.
const maxTools, maxListBytes = 10_000, 64 << 20

func (c *Client) list(ctx context.Context) (all []remoteTool, _ error) {
	ctx, stop := context.WithTimeout(ctx, c.opts.Timeout)
	defer stop()
	cursor, seen, size := "", map[string]bool{}, 0
	for !seen[cursor] {
		seen[cursor] = true
		raw, err := c.tap.exchange(ctx, c.opts.Logger, func(ctx context.Context, _ string) error {
			_, err := c.session.ListTools(ctx, &sdk.ListToolsParams{Cursor: cursor})
			return err
		})
		if err != nil {
			return nil, err
		}
		var page struct {
			Tools      []remoteTool
			NextCursor string
		}
		if err := json.Unmarshal(raw, &page); err != nil {
			return nil, err
		}
		all, cursor, size = append(all, page.Tools...), page.NextCursor, size+len(raw)
		if len(all) > maxTools || size > maxListBytes {
			return nil, fmt.Errorf("the list is over the limit of %d tools or %d bytes", maxTools, maxListBytes)
		}
		if cursor == "" {
			return all, nil
		}
	}
	return nil, errors.New("the server's pages go round in a circle")
}

func (c *Client) describe(remote remoteTool) spec.Tool {
	tool := spec.Tool{
		Name:        c.opts.Prefix + remote.Name,
		Title:       cmp.Or(remote.Title, remote.Annotations.Title),
		Description: remote.Description,
		Input:       json.RawMessage(`{"type":"object"}`),
		Safety:      spec.Destructive,
		Streaming:   true, // the protocol does not say which tools are
		// Filled in here, a default would overwrite what an update did not mention.
		AppliesDefaults: true,
	}
	if given(remote.InputSchema) {
		tool.Input = remote.InputSchema
	}
	if given(remote.OutputSchema) {
		tool.Output = remote.OutputSchema
	}
	if !c.opts.TrustHints {
		return tool
	}
	hints := remote.Annotations
	if hints.ReadOnlyHint {
		tool.Interface.ReadOnly, tool.Interface.ConcurrencySafe = spec.True, spec.True
	}
	if hints.ReadOnlyHint || hints.DestructiveHint != nil && !*hints.DestructiveHint {
		tool.Safety = spec.Safe
	}
	if hints.OpenWorldHint != nil && !*hints.OpenWorldHint {
		tool.Interface.OpenWorld = spec.False
	}
	return tool
}

func given(value json.RawMessage) bool { return value != nil && string(value) != "null" }
