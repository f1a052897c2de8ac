package main

import (
	"context"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/spec"
)

// grants are what the command line gives to tools. Nothing else can.
type grants struct {
	yes bool
}

func grantFlags(cmd *cobra.Command) *grants {
	g := new(grants)
	cmd.Flags().BoolVarP(&g.yes, "yes", "y", false, "approve every call that needs approval")
	return g
}

// options leaves Approve nil unless the user has approved everything.
func (g *grants) options() (host.Options, error) {
	var opts host.Options
	if g.yes {
		opts.Approve = func(context.Context, host.Approval) (bool, error) { return true, nil }
	}
	return opts, nil
}

// open starts a Host with some of a catalog's tools, which asks for approval on
// the terminal. The caller closes it.
func (g *grants) open(ctx context.Context, c *catalog, tools []spec.Tool) (*host.Host, error) {
	opts, err := g.options()
	if err != nil {
		return nil, err
	}
	if opts.Approve == nil {
		opts.Approve = new(prompter).approve
	}
	return c.open(ctx, opts, tools)
}

// open starts a Host with some of the catalog's tools. The caller closes it.
func (c *catalog) open(ctx context.Context, opts host.Options, tools []spec.Tool) (*host.Host, error) {
	opts.Sandbox.CacheDir = cacheDir()
	h, err := host.New(ctx, opts)
	if err != nil && opts.Sandbox.CacheDir != "" {
		opts.Sandbox.CacheDir = "" // the sandbox may not trust it, and it only saves time
		h, err = host.New(ctx, opts)
	}
	if err != nil {
		return nil, err
	}
	if err := h.Add(ctx, tools...); err != nil {
		_ = h.Close(ctx)
		return nil, c.explain(err)
	}
	return h, nil
}

// cacheDir gives a folder where the interpreter's machine code can be kept between runs, if any.
func cacheDir() string {
	dir := os.Getenv("TOOLCRIB_CACHE")
	if dir == "off" {
		return ""
	}
	if dir == "" {
		base, err := os.UserCacheDir()
		if err != nil {
			return ""
		}
		dir = filepath.Join(base, "toolcrib")
	}
	if os.MkdirAll(dir, 0o700) != nil || !writable(dir) {
		return ""
	}
	return dir
}

func writable(dir string) bool {
	probe, err := os.MkdirTemp(dir, "probe")
	return err == nil && os.Remove(probe) == nil
}
