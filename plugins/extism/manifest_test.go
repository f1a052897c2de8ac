package extism_test

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	sdk "github.com/extism/go-sdk"

	"github.com/toolcrib/toolcrib/plugins/extism"
	"github.com/toolcrib/toolcrib/sandbox"
)

func TestManifestsAreHonouredOrRefused(t *testing.T) {
	path := filepath.Join(sdkDir(), "wasm", "config.wasm")
	hash := fmt.Sprintf("%X", sha256.Sum256(must(os.ReadFile(path))))
	parse := func(format string) (manifest sdk.Manifest) {
		text := strings.NewReplacer("PATH", string(quote(path)), "DIR", string(quote(sdkDir())), "HASH", hash).Replace(format)
		if err := json.Unmarshal([]byte(text), &manifest); err != nil {
			t.Fatal(err)
		}
		return manifest
	}
	manifest := parse(`{"wasm": [{"path": PATH, "hash": "HASH", "name": "main"}], "config": {"thing": "mine"}, "timeout_ms": 18446744073709551615}`)
	p := newPlugin(manifest, extism.Options{})
	manifest.Config["thing"] = "changed"
	run(t, p, "run_test", patient("")).gives(`{"config":"mine"}`)

	for format, want := range map[string]string{
		`{}`: "has no Wasm",
		`{"wasm": [{"path": PATH}, {"path": PATH}]}`:                    "wasm[1]: there is already a main module",
		`{"wasm": [{"url": "https://shop.invalid/a.wasm"}]}`:            "nothing is downloaded",
		`{"wasm": [{"path": PATH, "hash": "00"}]}`:                      "SHA-256 is " + strings.ToLower(hash),
		`{"wasm": [{"data": "AA==", "hash": "HASH"}]}`:                  "the manifest's Hash is",
		`{"wasm": [{"path": "absent.wasm"}]}`:                           "absent.wasm",
		`{"wasm": [{"path": DIR}]}`:                                     "is not a regular file",
		`{"wasm": [{"path": PATH}], "allowed_hosts": ["shop.invalid"]}`: "x-permissions.net",
		`{"wasm": [{"path": PATH}], "allowed_paths": {".": "/"}}`:       "given no files",
	} {
		_, err := extism.New(t.Context(), parse(format), extism.Options{})
		outcome{t, nil, err}.fails(want)
	}
	nothing := func(context.Context, *extism.Memory, []uint64) error { return nil }
	for want, opts := range map[string]extism.Options{
		"there is no Encoding 9":  {Output: 9},
		"needs a Name and a Call": {Funcs: []extism.Func{{Name: "f"}}},
		"already a function":      {Funcs: []extism.Func{{Module: "extism:host/env", Name: "http_request", Call: nothing}}},
	} {
		_, err := extism.New(t.Context(), manifest, opts)
		outcome{t, nil, err}.fails(want)
	}
}

func TestAPluginOutlivesASandbox(t *testing.T) {
	p := newPlugin(fromSDK("hello"), text)
	for range 2 {
		own := must(sandbox.New(t.Context(), sandbox.Options{}))
		script := must(p.Bind(t.Context(), own, "run_test"))
		output, err := script.Run(t.Context(), patient(""))
		outcome{t, output, err}.says("Hello, world!")
		if err := own.Close(t.Context()); err != nil {
			t.Fatal(err)
		}
		_, err = script.Run(t.Context(), patient(""))
		outcome{t, nil, err}.is(sandbox.ErrClosed)
		_, err = p.Bind(t.Context(), own, "run_test")
		outcome{t, nil, err}.is(sandbox.ErrClosed)
	}
}

func TestEncodings(t *testing.T) {
	deep := func(n int) string { return `"` + strings.Repeat("[", n) + strings.Repeat("]", n) + `"` }
	echoes := map[[2]extism.Encoding]*extism.Plugin{}
	for _, c := range []struct {
		in, out              extism.Encoding
		input, want, failure string
	}{
		{input: `{"id": 12345678901234567890, "s": "<a\u0000你😀>"}`, want: `{"id":12345678901234567890,"s":"<a\u0000你😀>"}`},
		{input: `"42"`, want: `"42"`},
		{in: extism.Text, input: `"plain \"text\""`, want: `"plain \"text\""`},
		{in: extism.Text, input: `"\ufeff[1.50]\r\n"`, want: `[1.50]`},
		{in: extism.Text, input: `""`, want: `null`},
		{in: extism.Text, input: `{}`, failure: "input must be a string"},
		{in: extism.Text, input: `"{\"a\":1,\"a\":2}"`, failure: "cannot be used"},
		{in: extism.Text, input: deep(2000), failure: "cannot be used"},
		{in: extism.Text, input: deep(20000), failure: "exceeded max depth"},
		{in: extism.Base64, out: extism.Base64, input: `"/wD+"`, want: `"/wD+"`},
		{in: extism.Base64, out: extism.Base64, input: `"!"`, failure: "must be base64"},
		{in: extism.Base64, out: extism.JSON, input: `"/wD+"`, failure: "not UTF-8"},
		{in: extism.Base64, out: extism.JSON, input: `"ew=="`, failure: "not JSON"},
	} {
		key, call := [2]extism.Encoding{c.in, c.out}, patient("")
		if call.Input = []byte(c.input); echoes[key] == nil {
			echoes[key] = newPlugin(file(probeFile()), extism.Options{Input: c.in, Output: c.out})
		}
		if got := run(t, echoes[key], "echo", call); c.failure != "" {
			got.fails(c.failure)
		} else {
			got.gives(c.want)
		}
	}
	run(t, probe(), "echo", patient("42")).says("42")
}
