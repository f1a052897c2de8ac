package plugins_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/plugins"
	"github.com/toolcrib/toolcrib/spec"
)

// A script's exception is the cause of its call's error.
func ExampleScriptError() {
	ctx := context.Background()
	h, err := host.New(ctx, host.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer h.Close(ctx)
	_, err = h.Eval(ctx, host.EvalRequest{Script: spec.Script{Source: "throw new RangeError('too far')"}})
	if thrown, ok := errors.AsType[*plugins.ScriptError](err); ok {
		fmt.Println(thrown.Class, thrown.Message, thrown.Stack)
	}
	// Output: RangeError too far [eval:1:7]
}
