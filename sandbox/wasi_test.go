package sandbox_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/toolcrib/toolcrib/internal/fuzzing"
	"github.com/toolcrib/toolcrib/sandbox"
	"github.com/toolcrib/toolcrib/sandbox/internal/wasm"
	"github.com/toolcrib/toolcrib/sandbox/internal/wasmtest"
)

func importWASI(b *wasmtest.Builder, name string, params, results int) uint32 {
	index := b.Import(name, params, results)
	b.Imports[index].Module = "wasi_snapshot_preview1"
	return index
}

func TestGoGuest(t *testing.T) {
	if testing.Short() {
		t.Skip("builds and compiles a Go program")
	}
	path := filepath.Join(t.TempDir(), "guest.wasm")
	build := exec.Command("go", "build", "-buildmode=c-shared", "-buildvcs=false", "-o", path, "./testdata/goguest")
	build.Env = append(os.Environ(), "GOOS=wasip1", "GOARCH=wasm")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	binary, err := os.ReadFile(path)
	check(t, err)
	m := compile(t, guest{Binary: binary, WASI: true, Init: func(r *run) error {
		_, err := r.Call("_initialize")
		return err
	}})

	var tokens [2]strings.Builder
	for i := range tokens {
		within(t, m, patient, func(r *run) {
			var stderr strings.Builder
			r.SetOutput(&tokens[i], &stderr)
			if clock := time.Unix(int64(uint32(call(t, r, "survey"))), 0); time.Since(clock).Abs() > time.Minute {
				t.Errorf("the guest's clock says %v", clock)
			}
			equal(t, "survey", stderr.String(), "files: false environment: 0\n")
			call(t, r, "sleep", 1)
			equal(t, "depth", call(t, r, "descend", 10_000), 10_000)
		})
	}
	equal(t, "randomness repeats", tokens[0].String() == tokens[1].String(), false)

	short := sandbox.Limits{Timeout: 50 * time.Millisecond}
	wantError(t, once(t.Context(), m, short, "sleep", 3_600_000), sandbox.ErrTimeout)
	wantError(t, once(t.Context(), m, short, "spin"), sandbox.ErrTimeout)
	wantError(t, once(t.Context(), m, memoryLimit(16*mib), "hog"), sandbox.ErrMemory)
	within(t, m, patient, func(r *run) {
		_, err := r.Call("exit", 3)
		if exit, ok := errors.AsType[*sandbox.ExitError](err); !ok || exit.Code != 3 {
			t.Errorf("got %v, want an exit with code 3", err)
		}
		_, err = r.Call("survey")
		wantText(t, err, "has exited")
	})
}

func TestGuestsOfOtherCompilers(t *testing.T) {
	dir := filepath.Join(wasmtest.WazeroDir(t), "imports", "wasi_snapshot_preview1", "example", "testdata")
	for _, compiler := range []string{"cargo-wasi", "tinygo", "zig", "zig-cc"} {
		t.Run(compiler, func(t *testing.T) {
			binary, err := os.ReadFile(filepath.Join(dir, compiler, "cat.wasm"))
			check(t, err)
			// With no arguments, cat has nothing to do.
			err = once(t.Context(), compile(t, guest{Binary: binary, WASI: true}), patient, "_start")
			if exit, ok := errors.AsType[*sandbox.ExitError](err); err != nil && (!ok || exit.Code != 0) {
				t.Fatal(err)
			}
		})
	}
}

func TestLongWASICallsTimeOut(t *testing.T) {
	const size = 2000 * mib
	b := wasmtest.New(size / page)
	random, poll := importWASI(b, "random_get", 2, 1), importWASI(b, "poll_oneoff", 4, 1)
	b.Func("random", 0, 1, code{}.I32(0).I32(size).Op(wasm.Call, random))
	b.Func("poll", 0, 0, wasmtest.Forever(code{}.I32(0).I32(mib).I32(4096).I32(0).Op(wasm.Call, poll).Op(wasm.Drop)))
	m := compile(t, guest{Binary: b.Encode(), WASI: true})
	limits := sandbox.Limits{Timeout: 10 * time.Millisecond, MaxMemory: size}
	for _, name := range []string{"random", "poll"} {
		start := time.Now()
		wantError(t, m.Run(t.Context(), limits, 0, func(r *run) error {
			_, err := r.Call(name)
			tail, _ := r.Memory(size-16, 16)
			equal(t, "the end is untouched", bytes.Equal(tail, make([]byte, 16)), true)
			return err
		}), sandbox.ErrTimeout)
		if time.Since(start) > slack {
			t.Errorf("%s took %v", name, time.Since(start))
		}
	}
}

func TestWASICallsOfUnboundedWorkAreRefused(t *testing.T) {
	for _, c := range []struct {
		name              string
		params, at, limit int
	}{
		{"fd_read", 4, 2, 4096}, {"fd_write", 4, 2, 4096}, {"fd_pread", 5, 2, 4096}, {"fd_pwrite", 5, 2, 4096},
		{"poll_oneoff", 4, 2, 4096},
		{"path_create_directory", 3, 2, 65536}, {"path_filestat_get", 5, 3, 65536}, {"path_readlink", 6, 2, 65536},
		{"path_rename", 6, 2, 65536}, {"path_rename", 6, 5, 65536}, {"path_link", 7, 3, 65536}, {"path_link", 7, 6, 65536},
		{"path_symlink", 5, 4, 65536}, {"path_remove_directory", 3, 2, 65536}, {"path_unlink_file", 3, 2, 65536},
		{"path_open", 9, 3, 65536}, {"path_filestat_set_times", 7, 3, 65536},
	} {
		wide := map[string][]int{"fd_pread": {3}, "fd_pwrite": {3}, "path_open": {5, 6}, "path_filestat_set_times": {4, 5}}[c.name]
		b := wasmtest.New(16)
		function := importWASI(b, c.name, c.params, 1)
		var body code
		for i := range c.params {
			switch {
			case i == c.at:
				body = body.Get(0)
			case slices.Contains(wide, i):
				body, b.Types[0].Params[i] = body.I64(0), wasm.I64
			default:
				body = body.I32(0)
			}
		}
		b.Func("main", 1, 1, body.Op(wasm.Call, function))
		m := compile(t, guest{Binary: b.Encode(), WASI: true})
		given := func(n int) func() error {
			return func() error { return once(t.Context(), m, patient, "main", uint64(n)) }
		}
		refusal := func(n int) string { return fmt.Sprintf("of %s is %d: the limit is %d", c.name, n, c.limit) }
		fuzzing.BothSides(t, 0, given(c.limit), given(c.limit+1), refusal(c.limit+1))
		fuzzing.Refused(t, 0, given(1<<28), refusal(1<<28)) // The size of so many entries wraps to zero.
	}
}
