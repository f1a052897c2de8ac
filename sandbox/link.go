package sandbox

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"

	"github.com/toolcrib/toolcrib/sandbox/internal/meter"
)

func reserved(name string) bool { return strings.HasPrefix(name, meter.Prefix) }

// link supplies a guest's imports, and checks that none is missing.
func link[S any](ctx context.Context, p *program, funcs []Func[S], libraries []*library) error {
	forwarded, err := forwarders(p, funcs, libraries)
	if err != nil {
		return err
	}
	builders := map[string]wazero.HostModuleBuilder{}
	builder := func(module string) wazero.HostModuleBuilder {
		if builders[module] == nil {
			builders[module] = p.runtime.NewHostModuleBuilder(module)
		}
		return builders[module]
	}
	builder(meter.RefuelModule).NewFunctionBuilder().
		WithGoFunction(api.GoFunc(refuel), []ValueType{I32}, []ValueType{I32, I32}).Export(meter.RefuelName)
	if p.wasi {
		exportWASI(builder(wasiModule))
	}
	for _, f := range slices.Concat(funcs, forwarded) {
		if f.Call == nil || f.Module == "" || reserved(f.Module) {
			return fmt.Errorf("sandbox: host function %q %q needs a Call and a module name that is not reserved", f.Module, f.Name)
		}
		builder(f.Module).NewFunctionBuilder().WithGoFunction(f.adapter(), f.Params, f.Results).Export(f.Name)
	}

	supplied := map[string]map[string]api.FunctionDefinition{}
	for module, b := range builders {
		compileCtx := ctx
		if module == wasiModule {
			compileCtx = checkBeforeCalls(ctx)
		}
		code, err := b.Compile(compileCtx)
		if err != nil {
			return err
		}
		p.hosts = append(p.hosts, code)
		config := wazero.NewModuleConfig().WithRandSource(random{}).WithStartFunctions() // or wazero would call any _start
		if _, err := p.runtime.InstantiateModule(ctx, code, config); err != nil {
			return err
		}
		supplied[module] = code.ExportedFunctions()
	}
	for _, want := range p.code.ImportedFunctions() {
		module, name, _ := want.Import()
		have, ok := supplied[module][name]
		if !ok && slices.ContainsFunc(libraries, func(l *library) bool { return l.name == module }) {
			return fmt.Errorf("the guest imports %q from the library %q, which exports no such function", name, module)
		}
		if !ok {
			return fmt.Errorf("the guest imports %q from %q, which the host does not supply", name, module)
		}
		if signature(have) != signature(want) {
			return fmt.Errorf("the guest imports %q from %q as %s, but it is %s", name, module, signature(want), signature(have))
		}
	}
	return nil
}

func signature(f api.FunctionDefinition) string {
	names := func(types []ValueType) string {
		var text []string
		for _, t := range types {
			text = append(text, api.ValueTypeName(t))
		}
		return "(" + strings.Join(text, ", ") + ")"
	}
	return names(f.ParamTypes()) + " -> " + names(f.ResultTypes())
}

func (f Func[S]) adapter() api.GoFunc {
	call, params := f.Call, slices.Clone(f.Params)
	return func(ctx context.Context, stack []uint64) {
		in := caller(ctx)
		in.abortOn(in.check())
		clearHighBits(stack, params)
		in.abortOn(call(in.run.(*Run[S]), stack))
	}
}

// clearHighBits removes what wazero leaves above a 32-bit value.
func clearHighBits(values []uint64, types []ValueType) {
	for i, t := range types {
		if t == I32 || t == F32 {
			values[i] = uint64(uint32(values[i]))
		}
	}
}
