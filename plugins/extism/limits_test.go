package extism_test

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"testing"
	"time"

	sdk "github.com/extism/go-sdk"
	"golang.org/x/sync/errgroup"

	"github.com/toolcrib/toolcrib/plugins"
	"github.com/toolcrib/toolcrib/sandbox"
)

func hurried(input string) plugins.Call {
	call := patient(input)
	call.Timeout = 50 * time.Millisecond
	return call
}

func sized(s string) string { return string(rune(len(s))) + s }

// assemble makes a module with a table, whose one function is exported as "f" and may be its start too.
func assemble(start bool, code string) sdk.Manifest {
	binary := "\x00asm\x01\x00\x00\x00" + "\x01" + sized("\x01\x60\x00\x00") + "\x03" + sized("\x01\x00") +
		"\x04" + sized("\x01\x70\x00\x00") + "\x07" + sized("\x01\x01f\x00\x00")
	if start {
		binary += "\x08" + sized("\x00")
	}
	return data(binary + "\x0a" + sized("\x01"+sized("\x00"+code+"\x0b")))
}

func data(binary string) sdk.Manifest {
	return sdk.Manifest{Wasm: []sdk.Wasm{sdk.WasmData{Data: []byte(binary)}}}
}

func TestRunawaysAreStopped(t *testing.T) {
	const (
		loop    = "\x03\x40\x0c\x00\x0b"
		recurse = "\x10\x00"
		// Grow the table by 4,096 until that fails, and then trap.
		growTable = "\x03\x40\xd0\x70\x41\x80\x20\xfc\x0f\x00\x41\x7f\x47\x0d\x00\x0b\x00"
	)
	for _, start := range []bool{false, true} {
		run(t, newPlugin(assemble(start, loop), text), "f", hurried("")).is(sandbox.ErrTimeout)
		run(t, newPlugin(assemble(start, recurse), text), "f", patient("")).is(sandbox.ErrStack)
		run(t, newPlugin(assemble(start, growTable), text), "f", patient("")).is(sandbox.ErrMemory)
	}
	run(t, probe(), "spin", hurried("")).is(sandbox.ErrTimeout)
	run(t, probe(), "sleep", hurried("")).is(sandbox.ErrTimeout)

	sleeper := fromSDK("sleep")
	sleeper.Config, sleeper.Timeout = map[string]string{"duration": "3600"}, 20
	run(t, newPlugin(sleeper, text), "run_test", patient("")).fails("time limit exceeded (20ms)")

	script := must(probe().Bind(t.Context(), box, "spin"))
	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(20*time.Millisecond, cancel)
	if _, err := script.Run(ctx, patient("")); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v after cancellation", err)
	}
	run(t, probe(), "echo", patient("still here")).says("still here")
}

func TestMalformedPluginsAreRefused(t *testing.T) {
	for want, manifest := range map[string]sdk.Manifest{
		"not a WebAssembly binary":  data("#!/bin/sh"),
		"4294967295 types declared": data("\x00asm\x01\x00\x00\x00\x01\x05\xff\xff\xff\xff\x0f"),
		"there is no function 1":    assemble(false, "\x10\x01"),
		"type mismatch":             assemble(false, "\x42\x00\x45\x1a"),
		`exports no function "f"`:   fromSDK("hello"),
	} {
		run(t, newPlugin(manifest, text), "f", patient("")).fails(want)
	}
	run(t, newPlugin(fromSDK("noop"), text), "malloc", patient("")).fails(`"malloc" is no Extism function`)
}

func TestOneLimitCoversAllMemory(t *testing.T) {
	// The probe starts with a few MiB, of the 64 that it may have.
	for _, fits := range []string{"heap=35", "blocks=35", "vars=35", "crumbs=35", "freed=200", "var=200", "freed=35 heap=35"} {
		run(t, probe(), "hold", patient(fits)).says("")
	}
	for _, over := range []string{"heap=70", "heap=35 blocks=35", "blocks=35 heap=35", "vars=35 heap=35", "crumbs=35 vars=35"} {
		run(t, probe(), "hold", patient(over)).is(sandbox.ErrMemory)
	}
	for _, size := range []string{"4294967296", "18446744073709551615"} {
		run(t, probe(), "zeros", patient(size)).is(sandbox.ErrMemory)
	}

	large := patient(strings.Repeat("x", 2*mib))
	large.MaxMemory = 2 * mib
	run(t, newPlugin(fromSDK("hello"), text), "run_test", large).is(sandbox.ErrMemory)

	manifest := file(probeFile())
	manifest.Memory = &sdk.ManifestMemory{MaxPages: 256}
	p := newPlugin(manifest, text)
	run(t, p, "hold", patient("vars=2")).says("")
	run(t, p, "hold", patient("heap=8 blocks=8")).fails("memory limit exceeded (16 MiB)")
}

func TestOutputIsBounded(t *testing.T) {
	run(t, probe(), "echo", patient(strings.Repeat("x", mib-2))).says(strings.Repeat("x", mib-2))
	for _, size := range []int{mib + 1, mib / 2} { // As JSON, a zero takes six bytes.
		if _, ok := errors.AsType[*plugins.LimitError](run(t, probe(), "zeros", patient(strconv.Itoa(size))).err); !ok {
			t.Errorf("%d bytes were not refused", size)
		}
	}
	if err := run(t, probe(), "complain", patient(strings.Repeat("é", mib))).err; err == nil || len(err.Error()) > 5000 {
		t.Errorf("the message was not cut: %.100v", err)
	}
}

func TestFailures(t *testing.T) {
	run(t, probe(), "complain", patient("out of stock")).fails("PluginError: out of stock")
	run(t, probe(), "status", patient("3")).fails("the plugin failed with status 3")
	run(t, probe(), "status", patient("0")).says("")
	for _, address := range []string{"0", "4096", "18446744073709551615"} {
		run(t, probe(), "stray", patient(address)).fails("is in no block of Extism memory")
	}
}

func TestLogsAreLinesAndBounded(t *testing.T) {
	var log strings.Builder
	run(t, probe(), "chatter", logTo(&log, patient("1"))).says("")
	if want := "INFO one line|INFO logged|WARN unfinished|"; log.String() != want {
		t.Errorf("the log is %q, want %q", &log, want)
	}
	log.Reset()
	run(t, probe(), "chatter", logTo(&log, patient("10000"))).says("")
	if n := len(strings.ReplaceAll(log.String(), "INFO ", "")); n < 1000 || n > 1001 {
		t.Errorf("the log has %d bytes, and its limit is 1000", n)
	}
}

func TestEachCallIsFreshAndHasNoAuthority(t *testing.T) {
	script := must(probe().Bind(t.Context(), box, "visit"))
	var group errgroup.Group
	group.SetLimit(4)
	for range 12 {
		group.Go(func() error {
			output, err := script.Run(t.Context(), patient(""))
			outcome{t, output, err}.gives(`"visits 1, var [] then [yes], environment 0, files false"`)
			return nil
		})
	}
	_ = group.Wait()
}

func TestTheClockIsReal(t *testing.T) {
	before := time.Now().UnixMilli()
	now := must(strconv.ParseInt(run(t, probe(), "now", patient("")).text(), 10, 64))
	if after := time.Now().UnixMilli(); now < before-1000 || now > after+1000 {
		t.Errorf("the plugin's clock says %d, and the host's went from %d to %d", now, before, after)
	}
}
