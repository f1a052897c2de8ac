// Package extism serves an Extism plugin, written in any language, as a bean:
//
//	plugin, err := extism.Open(ctx, "words.wasm")
//	h, err := host.New(ctx, host.Options{Beans: map[string]any{"words": plugin}})
//
// A javaBean manifest then names one of the plugin's exports as its method. Each
// call has a new instance, under all the promises of package sandbox. One memory
// limit covers the memories of all its modules and all that the host holds for it.
//
// # Why the SDK does not run the plugin
//
// Plugins are described by the Manifest of github.com/extism/go-sdk, and the
// tests hold this package's answers against that SDK's. But its runtime cannot
// keep the promises, and has no place to put what would:
//
//   - It compiles a kernel module of its own, which metering never sees. The
//     kernel has a second memory with a limit of its own, and each call that is
//     forwarded to it allocates a new native stack.
//   - Its timeout leaves native code at every loop, yet misses recursion and
//     start functions, during which the program's garbage collector waits.
//   - Its HTTP client cannot be replaced, and follows redirects to any host.
//
// So the plugin is an ordinary guest of the sandbox, and what it imports from
// extism:host/env is Go: kernel.go lists those functions. The price is that host
// functions are a [Func], not the SDK's type.
package extism
