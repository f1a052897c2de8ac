// Package compile turns the syntax tree of a script, in any language, into
// register bytecode.
//
// It makes two passes. The resolver (resolve*.go) ties each name to its variable,
// folds constants, and learns which variables need a box or a check. The
// generator (the other files) then emits each function's instructions. Both take
// time and memory in proportion to the tree, and refuse what passes a limit.
//
// What has no opcode becomes a call of an intrinsic, which the VM or the
// JavaScript library provides.
package compile

import (
	"fmt"

	bc "github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
)

// Options say what kind of unit to compile.
type Options struct {
	// Unit is the number by which the VM will know the unit.
	Unit uint32
	// Library marks a file of a language's library. In one, a free name $x is the
	// intrinsic x. Assigning it defines it, and so does a top-level function, class
	// or const of that name. $call(f, receiver, a, b) calls f with that receiver.
	Library bool
	// Groovy marks a file of Groovy's library: see groovy_library.go.
	Groovy bool
}

// Limits beyond those of the instruction set. They bound what can grow faster than
// the source does, or takes far more memory than its text.
const (
	maxInstructions = 1 << 20 // in a unit
	maxUnitCaptures = 1 << 20
	maxCaptures     = 8000    // of one function
	maxNames        = 1 << 16 // constants of one function that an operand C can reach
)

// Compile compiles a script or a library file. Its error is a [*tree.Error].
func Compile(top *tree.Function, opts Options) (compiled *bc.Unit, err error) {
	defer func() {
		switch failure := recover().(type) {
		case nil:
		case *tree.Error:
			err = failure
		default:
			panic(failure)
		}
	}()
	u := &unit{Options: opts, workspace: workspaces.Get().(*workspace)}
	u.resolve(top, opts)
	u.compile(u.functions[top], "")
	if u.instructions < maxSpare && top.Source.End < 16*maxSpare {
		u.release()
	}
	return &bc.Unit{Functions: u.compiled}, nil
}

// A unit is what the generators of all functions share.
type unit struct {
	Options
	*workspace
	compiled               []*bc.Function
	instructions, captured int // totals, to hold against the limits
}

// refuse ends the compilation.
func refuse(pos tree.Pos, format string, args ...any) {
	panic(&tree.Error{Pos: pos, Message: fmt.Sprintf(format, args...)})
}
