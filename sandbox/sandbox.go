// Package sandbox runs WebAssembly guests that nobody trusts. Whatever a guest does:
//
//  1. A run ends at its timeout, or when its context ends.
//  2. Its memory stays within its limit. Its native stack and tables are bounded too.
//  3. The host stays live, with any number of busy guests.
//  4. Nothing of one run is visible to the next.
//  5. It has no files, environment or network: only the functions that it is given.
//
// A [Sandbox] holds what its guests share. [Compile] turns a [Guest] into a
// [Module], and [Module.Run] lends a fresh instance of it to a function, which
// calls the guest's exports through a [Run]. A guest of several modules has a
// [Library] for each of the others, and the promises hold for them all together.
//
// Guests may use all of WebAssembly 2.0, and import only functions. They run as
// native code, on amd64 and arm64. Elsewhere New fails rather than fall back to
// wazero's interpreter, which is many times slower.
package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sys/cpu"
)

// Options configures a Sandbox. The zero value is ready to use.
type Options struct {
	// CacheDir keeps native code between processes. What is in it gets executed,
	// so New refuses a directory that other users can write to. The default is no cache.
	CacheDir string
	// IdleTimeout is how long memory that no run needs is kept for reuse. It goes
	// back to the system within twice that. The default is 5 seconds.
	IdleTimeout time.Duration
}

// A Sandbox compiles guests and owns their modules. It is safe for concurrent use.
type Sandbox struct {
	compiler    *compiler
	idleTimeout time.Duration

	mu      sync.Mutex
	modules map[*pool]struct{} // nil once closed
	users   int                // modules that are being compiled, or are not yet freed
}

// New makes a Sandbox. It compiles nothing and starts nothing.
func New(_ context.Context, opts Options) (*Sandbox, error) {
	if runtime.GOARCH != "arm64" && (runtime.GOARCH != "amd64" || !cpu.X86.HasSSE41) {
		return nil, fmt.Errorf("sandbox: guests need arm64, or amd64 with SSE4.1, and this is %s: %w", runtime.GOARCH, errors.ErrUnsupported)
	}
	if opts.IdleTimeout < 0 {
		return nil, fmt.Errorf("sandbox: IdleTimeout is negative: %v", opts.IdleTimeout)
	}
	compiler, err := newCompiler(opts.CacheDir)
	if err != nil {
		return nil, fmt.Errorf("sandbox: CacheDir: %w", err)
	}
	return &Sandbox{
		compiler:    compiler,
		idleTimeout: cmp.Or(opts.IdleTimeout, 5*time.Second),
		modules:     map[*pool]struct{}{},
		users:       1, // the Sandbox itself, until Close
	}, nil
}

// Close closes every module, as [Module.Close] does.
func (s *Sandbox) Close(ctx context.Context) error {
	s.mu.Lock()
	wasOpen, pools := s.modules != nil, slices.Collect(maps.Keys(s.modules))
	s.modules = nil
	s.mu.Unlock()
	if wasOpen {
		defer s.leave(nil)
	}
	for _, p := range pools {
		p.close()
	}
	for _, p := range pools {
		if err := p.wait(ctx); err != nil {
			return err
		}
	}
	return nil
}

// join registers a module, which must leave when it has been freed.
func (s *Sandbox) join(p *pool) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.modules == nil {
		return ErrClosed
	}
	s.modules[p] = struct{}{}
	s.users++
	return nil
}

func (s *Sandbox) leave(p *pool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.modules, p)
	if s.users--; s.users == 0 {
		s.compiler.close()
	}
}
