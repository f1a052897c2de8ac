package extism_test

import (
	"strings"
	"testing"

	sdk "github.com/extism/go-sdk"
)

// BenchmarkAgainstTheSDK makes the same call, with a new instance and under a
// timeout, here and in the stock SDK. Each answer is checked.
func BenchmarkAgainstTheSDK(b *testing.B) {
	for _, c := range []struct {
		name                string
		manifest            sdk.Manifest
		method, input, want string
	}{
		{"compute", file(probeFile()), "primes", "5000000", "348513"},
		{"transfer", fromSDK("count_vowels"), "count_vowels", strings.Repeat("hello world ", 50_000), `{"count":150000,"total":150000,"vowels":"aeiouAEIOU"}`},
		{"small", fromSDK("count_vowels"), "count_vowels", "hello", `{"count":2,"total":2,"vowels":"aeiouAEIOU"}`},
		{"small-go", file(probeFile()), "echo", "hello", "hello"},
	} {
		c.manifest.Timeout = 60_000
		b.Run(c.name+"/toolcrib", func(b *testing.B) {
			script, call := must(newPlugin(c.manifest, text).Bind(b.Context(), box, c.method)), patient(c.input)
			want := string(quote(c.want))
			for b.Loop() {
				output, err := script.Run(b.Context(), call)
				outcome{b, output, err}.gives(want)
			}
		})
		b.Run(c.name+"/sdk", func(b *testing.B) {
			unused := sdk.NewHostFunctionWithStack
			handle := []sdk.ValueType{sdk.ValueTypePTR}
			compiled := must(sdk.NewCompiledPlugin(b.Context(), c.manifest, sdk.PluginConfig{EnableWasi: true}, []sdk.HostFunction{
				unused("toolcrib_emit", nil, handle, nil), unused("toolcrib_progress", nil, handle, nil),
				unused("toolcrib_call_tool", nil, append(handle, handle...), handle),
			}))
			defer compiled.Close(b.Context())
			for b.Loop() {
				instance := must(compiled.Instance(b.Context(), sdk.PluginInstanceConfig{}))
				_, output, err := instance.Call(c.method, []byte(c.input))
				outcome{b, output, err}.gives(c.want)
				instance.Close(b.Context())
			}
		})
	}
}
