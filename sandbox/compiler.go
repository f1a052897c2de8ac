package sandbox

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/experimental"
	"golang.org/x/sync/singleflight"
)

// A compiler holds the native code of a Sandbox. Each module has a wazero
// runtime to itself, so that guests share no names, and all use one cache.
type compiler struct {
	cache   wazero.CompilationCache
	dir     string
	flights singleflight.Group
}

func newCompiler(dir string) (*compiler, error) {
	if dir == "" {
		return &compiler{cache: wazero.NewCompilationCache()}, nil
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	info, err := os.Stat(dir)
	if err != nil {
		return nil, err
	}
	if !private(info) {
		return nil, fmt.Errorf("other users can write to %s, and it holds code that is executed", dir)
	}
	cache, err := wazero.NewCompilationCacheWithDir(dir)
	return &compiler{cache: cache, dir: dir}, err
}

func (c *compiler) close() { _ = c.cache.Close(context.Background()) }

// newRuntime insists on wazero's compiler, where its default would quietly interpret.
func (c *compiler) newRuntime(ctx context.Context) (_ wazero.Runtime, err error) {
	defer catch(&err, "this system cannot run native code")
	config := wazero.NewRuntimeConfigCompiler().WithCompilationCache(c.cache).WithDebugInfoEnabled(false)
	return wazero.NewRuntimeWithConfig(ctx, config), nil
}

// compile waits for any compilation of the same binary, whose code it then finds in the cache.
func (c *compiler) compile(ctx context.Context, rt wazero.Runtime, binary []byte) (code wazero.CompiledModule, err error) {
	key := sha256.Sum256(binary)
	for code == nil && err == nil {
		_, _, _ = c.flights.Do(string(key[:]), func() (any, error) {
			code, err = compileNow(ctx, rt, binary)
			if err != nil && c.dir != "" && strings.Contains(err.Error(), "compilationcache") {
				c.clearDir() // wazero never replaces a damaged entry, nor says which it is.
				code, err = compileNow(ctx, rt, binary)
			}
			return nil, nil
		})
	}
	return code, err
}

func compileNow(ctx context.Context, rt wazero.Runtime, binary []byte) (_ wazero.CompiledModule, err error) {
	defer catch(&err, "the compiler failed")
	return rt.CompileModule(experimental.WithCompilationWorkers(ctx, runtime.GOMAXPROCS(0)), binary)
}

// clearDir removes wazero's entries. Any that stay make the next compilation fail and say why.
func (c *compiler) clearDir() {
	versions, _ := os.ReadDir(c.dir)
	for _, version := range versions {
		if strings.HasPrefix(version.Name(), "wazero-") {
			entries, _ := os.ReadDir(filepath.Join(c.dir, version.Name()))
			for _, entry := range entries {
				_ = os.Remove(filepath.Join(c.dir, version.Name(), entry.Name()))
			}
		}
	}
}

func catch(err *error, what string) {
	if r := recover(); r != nil {
		*err = fmt.Errorf("%s: %v", what, r)
	}
}
