package extism_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	sdk "github.com/extism/go-sdk"
	"github.com/tetratelabs/wazero"

	"github.com/toolcrib/toolcrib/plugins/extism"
	"github.com/toolcrib/toolcrib/sandbox"
)

func TestLinkedModulesAnswerAsUnderTheSDK(t *testing.T) {
	lib, main := quote(filepath.Join(sdkDir(), "wasm", "lib.wasm")), quote(filepath.Join(sdkDir(), "wasm", "main.wasm"))
	for _, format := range []string{
		`[{"path": %[1]s, "name": "lib"}, {"path": %[2]s, "name": "main"}]`,
		`[{"path": %[2]s, "name": "main"}, {"path": %[1]s, "name": "lib"}]`,
		`[{"path": %[2]s}, {"path": %[1]s, "name": "lib"}]`,
		`[{"path": %[1]s, "name": "lib"}, {"path": %[2]s, "name": "last"}]`,
	} {
		var manifest sdk.Manifest
		if err := json.Unmarshal(fmt.Appendf(nil, `{"wasm": `+format+`}`, lib, main), &manifest); err != nil {
			t.Fatal(err)
		}
		p := newPlugin(manifest, text)
		stock := must(sdk.NewPlugin(t.Context(), manifest, sdk.PluginConfig{EnableWasi: true, RuntimeConfig: wazero.NewRuntimeConfigInterpreter()}, nil))
		for input, want := range map[string]string{"benjamin": "Hello, BENJAMIN", "é 世界": "Hello, É 世界"} {
			if _, got, err := stock.Call("run_test", []byte(input)); err != nil || string(got) != want {
				t.Errorf("the SDK gives %q, %v", got, err)
			}
			run(t, p, "run_test", patient(input)).says(want)
		}
		if err := stock.Close(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
}

// part makes a module with a page of memory, whose function 1 is exported as "f".
// Its function 0 is the import of name from another module.
func part(own, from, name, code string) sdk.Wasm {
	return sdk.WasmData{Name: own, Data: []byte("\x00asm\x01\x00\x00\x00" + "\x01" + sized("\x01\x60\x00\x00") +
		"\x02" + sized("\x01"+sized(from)+sized(name)+"\x00\x00") + "\x03" + sized("\x01\x00") + "\x05" + sized("\x01\x00\x01") +
		"\x07" + sized("\x01\x01f\x00\x01") + "\x0a" + sized("\x01"+sized("\x00"+code+"\x0b")))}
}

const callImport = "\x10\x00"

func TestRunawayLibrariesAreStopped(t *testing.T) {
	link := func(main, lib string) *extism.Plugin {
		wasm := []sdk.Wasm{part("lib", "extism:host/env", "reset", lib), part("main", "lib", "f", main+callImport)}
		return newPlugin(sdk.Manifest{Wasm: wasm, Memory: &sdk.ManifestMemory{MaxPages: 64}}, text)
	}
	run(t, link("", "\x03\x40\x0c\x00\x0b"), "f", hurried("")).is(sandbox.ErrTimeout)
	run(t, link("", "\x10\x01"), "f", patient("")).is(sandbox.ErrStack)

	// Grow by 31 pages, and trap if that fails. Both modules can, unless the kernel holds an input too.
	const grow = "\x41\x1f\x40\x00\x41\x7f\x46\x04\x40\x00\x0b"
	run(t, link(grow, grow), "f", patient("")).says("")
	run(t, link(grow, grow), "f", patient("x")).is(sandbox.ErrMemory)
	run(t, link(grow+grow, grow), "f", patient("")).is(sandbox.ErrMemory)
}

// A library in Go runs only after its _initialize.
func TestALibraryIsInitializedAndCanWait(t *testing.T) {
	link := func(name string) *extism.Plugin {
		main := part("main", "probe", name, callImport)
		return newPlugin(sdk.Manifest{Wasm: []sdk.Wasm{main, sdk.WasmFile{Name: "probe", Path: probeFile()}}}, text)
	}
	run(t, link("echo"), "f", patient("through")).says("through")
	run(t, link("sleep"), "f", hurried("")).is(sandbox.ErrTimeout)
}

func TestALibraryThatExitsEndsTheCall(t *testing.T) {
	lib := sdk.WasmFile{Name: "lib", Path: filepath.Join(sdkDir(), "wasm", "exit.wasm")}
	manifest := sdk.Manifest{Wasm: []sdk.Wasm{lib, part("main", "lib", "_start", callImport+"\x00")}, Config: map[string]string{"code": "7"}}
	run(t, newPlugin(manifest, text), "f", patient("")).fails("failed with status 7")
}

func TestBadLinksAreRefused(t *testing.T) {
	main := part("main", "a", "f", "")
	for want, wasm := range map[string][]sdk.Wasm{
		`cycle: ["a" "b" "a"]`:     {part("a", "b", "f", ""), part("b", "a", "f", ""), main},
		`imports "f" from "main"`:  {part("a", "main", "f", ""), main},
		`imports "f" from "a"`:     {main},
		"is the kernel's":          {part("extism:host/env", "a", "f", ""), main},
		"already a main module":    {main, main},
		"modules: the limit is 17": slices.Repeat([]sdk.Wasm{main}, 18),
	} {
		if p, err := extism.New(t.Context(), sdk.Manifest{Wasm: wasm}, text); err != nil {
			outcome{t, nil, err}.fails(want)
		} else {
			run(t, p, "f", patient("")).fails(want)
		}
	}
}
