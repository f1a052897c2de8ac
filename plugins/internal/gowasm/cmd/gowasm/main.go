// Command gowasm translates a package of restricted Go to a WebAssembly module.
//
// Usage:
//
//	gowasm [-names] [-tags list] -o file.wasm directory
//
// Package [gowasm] describes the Go that it accepts.
package main

import (
	"flag"
	"fmt"
	"os"

	"github.com/toolcrib/toolcrib/plugins/internal/gowasm"
)

func main() {
	output := flag.String("o", "", "write the module to `file`")
	names := flag.Bool("names", false, "include function names, for profiles and stack traces")
	tags := flag.String("tags", "", "a comma-separated `list` of further build tags")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: gowasm [-names] [-tags list] -o file.wasm directory")
		flag.PrintDefaults()
	}
	flag.Parse()
	if *output == "" || flag.NArg() != 1 {
		flag.Usage()
		os.Exit(2)
	}
	module, err := gowasm.Generate(flag.Arg(0), gowasm.Options{Names: *names, Tags: *tags})
	if err == nil {
		err = os.WriteFile(*output, module, 0o666)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
