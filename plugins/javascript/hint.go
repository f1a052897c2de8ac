package javascript

import (
	"fmt"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/plugins/internal/engine"
)

// absent lists what scripts written for Node or a browser reach for, and what to do instead.
var absent = []struct{ names, advice string }{
	{"require define importScripts fs path os child_process",
		"there are no modules, packages or files, so everything that a script needs must be in its own source"},
	{"module exports", "a script is not a module: return its result"},
	{"process Deno Bun __dirname __filename",
		"there is no process or environment: read input, return the result, and print with console.log"},
	{"Buffer", "use Uint8Array, TextEncoder and TextDecoder, and btoa and atob for base64"},
	{"window global", "this is neither a browser nor Node: the global object is globalThis"},
	{"document navigator location alert prompt DOMParser", "this is not a browser: there is no page, and text must be parsed by the script"},
	{"localStorage sessionStorage indexedDB", "nothing is kept between calls: take state in input and return it"},
	{"XMLHttpRequest WebSocket EventSource axios http https", "use fetch, which needs its host in x-permissions.net"},
	{"setImmediate requestAnimationFrame", "use setTimeout or queueMicrotask"},
	{"clearImmediate cancelAnimationFrame", "use setTimeout and clearTimeout"},
	{"SharedArrayBuffer Atomics Worker MessageChannel", "a script has one thread: use ArrayBuffer and plain reads and writes"},
	{"FinalizationRegistry", "a script cannot watch the collector: clean up with try and finally"},
	{"WebAssembly", "a script cannot compile code"},
	{"performance", "use Date.now()"},
	{"Blob File FormData ReadableStream WritableStream TransformStream", "use a string, a Uint8Array or URLSearchParams"},
	{"Temporal", "use Date and Intl.DateTimeFormat"},
}

// hint says what an uncaught exception's message, which is worded as in V8, leaves out.
func hint(f engine.Failure) string {
	if name, ok := strings.CutSuffix(f.Message, " is not defined"); ok {
		for _, a := range absent {
			if slices.Contains(strings.Fields(a.names), name) {
				return a.advice
			}
		}
	}
	if f.Message == "Maximum call stack size exceeded" {
		return fmt.Sprintf("calls may nest %d deep (MaxCallDepth), and one may have 131072 arguments", f.MaxDepth)
	}
	for _, nothing := range []string{"undefined", "null"} {
		isAccess := strings.HasPrefix(f.Message, "Cannot read properties of "+nothing) ||
			strings.HasPrefix(f.Message, "Cannot set properties of "+nothing)
		if isAccess && f.Accessed != "" && f.Accessed != nothing && f.Accessed != "(intermediate value)" {
			return fmt.Sprintf("%.200s is %s", f.Accessed, nothing)
		}
	}
	if callee, ok := strings.CutSuffix(f.Message, " is not a function"); ok && strings.HasPrefix(callee, "tools.") {
		if len(f.Tools) == 0 {
			return "the script is granted no tools"
		}
		if !slices.Contains(f.Tools, strings.TrimPrefix(callee, "tools.")) && strings.Count(callee, ".") == 1 {
			return fmt.Sprintf("the granted tools are %.1000s", strings.Join(f.Tools, ", "))
		}
	}
	return ""
}
