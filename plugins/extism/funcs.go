package extism

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/toolcrib/toolcrib/sandbox"
)

const userModule = "extism:host/user"

// A Func is a function of the program's that a plugin may import.
type Func struct {
	// Module is where the plugin imports it from. The default is extism:host/user.
	Module, Name string
	// Params and Results are numbers. A handle is a sandbox.I64.
	Params, Results []sandbox.ValueType
	// Call finds its arguments in stack, and writes its results over them. It runs
	// outside the sandbox, for several calls at once. It may block, and must return
	// when ctx ends. Its error or panic fails the tool's call.
	Call func(ctx context.Context, memory *Memory, stack []uint64) error
}

// imports lists all that a plugin may import, besides WASI.
func imports(own []Func) (all []sandbox.Func[*call], err error) {
	for _, b := range kernel {
		all = append(all, b.in(kernelModule))
	}
	for _, b := range toolFuncs {
		all = append(all, b.in(userModule))
	}
	for _, f := range own {
		module := cmp.Or(f.Module, userModule)
		if f.Name == "" || f.Call == nil {
			return nil, fmt.Errorf("the Func %q needs a Name and a Call", f.Name)
		}
		if slices.ContainsFunc(all, func(g sandbox.Func[*call]) bool { return g.Module == module && g.Name == f.Name }) {
			return nil, fmt.Errorf("there is already a function %q in %q", f.Name, module)
		}
		all = append(all, builtin{f.Name, slices.Clone(f.Params), slices.Clone(f.Results), f.serve}.in(module))
	}
	return all, nil
}

func (b builtin) in(module string) sandbox.Func[*call] {
	return sandbox.Func[*call]{
		Module: module, Name: b.name, Params: b.params, Results: b.results,
		Call: func(run *sandbox.Run[*call], stack []uint64) error {
			if run.State.run == nil { // in a start function
				run.State.attach(run)
			}
			return b.serve(run.State, stack)
		},
	}
}

func (f Func) serve(c *call, stack []uint64) error {
	return c.run.Wait(func(ctx context.Context) (err error) {
		defer func() {
			if r := recover(); r != nil {
				err = fmt.Errorf("the host function %s panicked: %v", f.Name, r)
			}
		}()
		return f.Call(ctx, &c.memory, stack)
	})
}
