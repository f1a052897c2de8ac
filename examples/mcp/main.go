// Mcp serves Go functions to an agent, which starts this program and speaks the
// Model Context Protocol on its standard input and output.
package main

import (
	"context"
	"io"
	"log"
	"os"
	"sync"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/host/mcp"
	"github.com/toolcrib/toolcrib/spec"
)

func main() {
	if err := serve(context.Background(), os.Stdin, os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func serve(ctx context.Context, in io.Reader, out io.Writer) error {
	h, err := host.New(ctx, host.Options{})
	if err != nil {
		return err
	}
	defer h.Close(ctx)
	var notes notebook
	if err := host.AddFunc(ctx, h, spec.Tool{Name: "remember", Description: "Keeps a note, and gives all the notes."}, notes.add); err != nil {
		return err
	}
	// The agent's user is asked before each call of a destructive tool.
	if err := host.AddFunc(ctx, h, spec.Tool{Name: "forget", Description: "Erases every note.", Safety: spec.Destructive}, notes.erase); err != nil {
		return err
	}
	server, err := mcp.NewServer(h, mcp.Options{Name: "notes"})
	if err != nil {
		return err
	}
	return server.Serve(ctx, in, out)
}

type notebook struct {
	mu    sync.Mutex
	notes []note
}

type note struct {
	Text string `json:"text" jsonschema:"What to remember."`
}

func (n *notebook) add(_ context.Context, next note) ([]note, error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.notes = append(n.notes, next)
	return n.notes, nil
}

func (n *notebook) erase(context.Context, struct{}) (erased int, _ error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	erased, n.notes = len(n.notes), nil
	return erased, nil
}
