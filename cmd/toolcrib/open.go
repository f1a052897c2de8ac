package main

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/spec"
)

// open starts a Host with some of the catalog's tools. The caller closes it.
func (c *catalog) open(ctx context.Context, opts host.Options, tools []spec.Tool) (*host.Host, error) {
	opts.Sandbox.CacheDir = cacheDir()
	h, err := host.New(ctx, opts)
	if err != nil && opts.Sandbox.CacheDir != "" {
		opts.Sandbox.CacheDir = "" // the sandbox may not trust it, and it only saves time
		h, err = host.New(ctx, opts)
	}
	if err != nil {
		if reason, ok := strings.CutPrefix(err.Error(), "host: AllowNet: "); ok {
			return nil, usagef("--allow-net: %s", reason)
		}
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
