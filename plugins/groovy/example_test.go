package groovy_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/toolcrib/toolcrib/plugins"
	"github.com/toolcrib/toolcrib/plugins/groovy"
	"github.com/toolcrib/toolcrib/sandbox"
)

func Example() {
	ctx := context.Background()
	box, err := sandbox.New(ctx, sandbox.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer box.Close(ctx)
	script, err := groovy.New(box).Compile("total", "[total: input.price * input.count]")
	if err != nil {
		log.Fatal(err)
	}
	output, err := script.Run(ctx, plugins.Call{
		Input:         []byte(`{"price": 0.10, "count": 3}`),
		Timeout:       5 * time.Second,
		MaxMemory:     16 << 20,
		MaxOutput:     1 << 20,
		MaxDepth:      100,
		MaxOperations: 10,
	})
	fmt.Println(string(output), err)
	// Output: {"total":0.30} <nil>
}
