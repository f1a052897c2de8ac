package sandbox_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"time"

	"github.com/toolcrib/toolcrib/sandbox"
)

// counter is this module:
//
//	(import "host" "report" (func $report (param i32)))
//	(global $total (mut i32) (i32.const 0))
//	(func (export "add") (param i32)
//	  (global.set $total (i32.add (global.get $total) (local.get 0)))
//	  (call $report (global.get $total)))
//	(func (export "spin") (loop (br 0)))
const counter = "\x00asm\x01\x00\x00\x00" +
	"\x01\x08\x02\x60\x01\x7f\x00\x60\x00\x00" +
	"\x02\x0f\x01\x04host\x06report\x00\x00" +
	"\x03\x03\x02\x00\x01" +
	"\x06\x06\x01\x7f\x01\x41\x00\x0b" +
	"\x07\x0e\x02\x03add\x00\x01\x04spin\x00\x02" +
	"\x0a\x17\x02\x0d\x00\x23\x00\x20\x00\x6a\x24\x00\x23\x00\x10\x00\x0b\x07\x00\x03\x40\x0c\x00\x0b\x0b"

func Example() {
	ctx := context.Background()
	box, err := sandbox.New(ctx, sandbox.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer box.Close(ctx)

	// Each run's state is a name.
	module, err := sandbox.Compile(ctx, box, sandbox.Guest[string]{
		Binary: []byte(counter),
		Funcs: []sandbox.Func[string]{{
			Module: "host", Name: "report", Params: []sandbox.ValueType{sandbox.I32},
			Call: func(run *sandbox.Run[string], stack []uint64) error {
				fmt.Println(run.State, "counts", stack[0])
				return nil
			},
		}},
	})
	if err != nil {
		log.Fatal(err)
	}

	for _, name := range []string{"first", "second"} {
		err := module.Run(ctx, sandbox.Limits{}, name, func(run *sandbox.Run[string]) error {
			_, err := run.Call("add", 21)
			return err
		})
		if err != nil {
			log.Fatal(err)
		}
	}

	err = module.Run(ctx, sandbox.Limits{Timeout: 10 * time.Millisecond}, "third", func(run *sandbox.Run[string]) error {
		_, err := run.Call("spin")
		return err
	})
	fmt.Println(errors.Is(err, sandbox.ErrTimeout), err)
	// Output:
	// first counts 21
	// second counts 21
	// true time limit exceeded (10ms)
}
