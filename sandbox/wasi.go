package sandbox

import (
	"context"
	"crypto/rand"
	"io"
	"time"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"
)

const wasiModule = wasi_snapshot_preview1.ModuleName

// wasiChunk is the most that a WASI function reads or writes between two checks.
const wasiChunk = 64 << 10

func exportWASI(b wazero.HostModuleBuilder) {
	wasi_snapshot_preview1.NewFunctionExporter().ExportFunctions(b)
}

// checkBeforeCalls makes the host functions compiled under ctx check the deadline.
func checkBeforeCalls(ctx context.Context) context.Context {
	listener := experimental.FunctionListenerFunc(
		func(ctx context.Context, _ api.Module, _ api.FunctionDefinition, _ []uint64, _ experimental.StackIterator) {
			caller(ctx).abortOn(caller(ctx).check())
		})
	return experimental.WithFunctionListenerFactory(ctx, experimental.FunctionListenerFactoryFunc(
		func(api.FunctionDefinition) experimental.FunctionListener { return listener }))
}

// withWASI replaces wazero's defaults, which are a frozen clock and a sleep that does nothing.
func (in *instance) withWASI(config wazero.ModuleConfig) wazero.ModuleConfig {
	// Programs take it for granted that their first argument, a name, is there.
	return config.WithArgs("guest").WithSysWalltime().WithSysNanotime().WithNanosleep(in.sleep).
		WithStdout(output{in, &in.stdout}).WithStderr(output{in, &in.stderr})
}

func (in *instance) sleep(nanoseconds int64) {
	in.abortOn(in.wait(func(ctx context.Context) error {
		select {
		case <-time.After(time.Duration(nanoseconds)):
		case <-ctx.Done():
		}
		return nil
	}))
}

// random gives short reads, so that filling a large buffer meets the deadline.
type random struct{ in *instance }

func (r random) Read(b []byte) (int, error) {
	r.in.abortOn(r.in.check())
	return rand.Read(b[:min(len(b), wasiChunk)])
}

type output struct {
	in *instance
	to *io.Writer
}

func (o output) Write(b []byte) (written int, err error) {
	for {
		if o.in.abortOn(o.in.check()); *o.to == nil {
			return len(b), nil
		}
		n, err := (*o.to).Write(b[written:min(len(b), written+wasiChunk)])
		if written += n; err != nil || written == len(b) {
			return written, err
		}
	}
}
