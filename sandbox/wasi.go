package sandbox

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"math"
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
	// wazero's own panics on the standard streams, and a guest has no other file.
	const notSupported = 58
	b.NewFunctionBuilder().WithGoFunction(api.GoFunc(func(_ context.Context, stack []uint64) { stack[0] = notSupported }),
		[]ValueType{I32, I64, I64, I32}, []ValueType{I32}).Export("fd_filestat_set_times")
}

// wazero walks a list or copies a path in one go, with no check of the deadline
// or of memory. These limits keep that brief, and are several times what Linux takes.
const (
	maxWASIList = 1 << 12
	maxWASIPath = 1 << 16
)

// wasiLimits bounds parameters, by wazero's names for them.
var wasiLimits = map[string]uint32{
	"iovs_len": maxWASIList, "nsubscriptions": maxWASIList,
	"path_len": maxWASIPath, "old_path_len": maxWASIPath, "new_path_len": maxWASIPath,
}

// checkBeforeCalls makes the WASI functions compiled under ctx check the deadline, and wasiLimits.
func checkBeforeCalls(ctx context.Context) context.Context {
	return experimental.WithFunctionListenerFactory(ctx, experimental.FunctionListenerFactoryFunc(wasiGuard))
}

func wasiGuard(f api.FunctionDefinition) experimental.FunctionListener {
	limits := make([]uint32, len(f.ParamNames()))
	for i, name := range f.ParamNames() {
		limits[i] = cmp.Or(wasiLimits[name], math.MaxUint32)
	}
	return experimental.FunctionListenerFunc(
		func(ctx context.Context, _ api.Module, _ api.FunctionDefinition, params []uint64, _ experimental.StackIterator) {
			in := caller(ctx)
			in.abortOn(in.check())
			for i, limit := range limits {
				if n := uint32(params[i]); n > limit {
					in.abortOn(&TrapError{Reason: fmt.Sprintf("%s of %s is %d: the limit is %d", f.ParamNames()[i], f.Name(), n, limit)})
				}
			}
		})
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
