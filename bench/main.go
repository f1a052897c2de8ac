// Bench times Toolcrib beside goja, modernc.org/quickjs and V8, and through each
// of its interfaces. It checks every answer, prints Markdown, and says which
// targets are met. Run it from this folder, or with make bench.
//
// Every engine compiles a script once, and then each call starts from fresh state
// and goes from JSON text to JSON text. Toolcrib also validates, schedules and
// enforces its limits; the peers do none of that. The engines take turns in
// rounds, so that a change in the machine's speed falls on all alike.
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/pprof"
	"slices"

	"github.com/toolcrib/toolcrib/bench/engine/toolcrib"
	"github.com/toolcrib/toolcrib/host"
)

// A section is a part of the run, which -sections can choose.
type section struct {
	name    string
	measure func(*bench) error
}

var sections = []section{
	{"scripts", (*bench).scripts},
	{"schemas", (*bench).schemas},
	{"eval", (*bench).eval},
	{"scaling", (*bench).scaling},
	{"interfaces", (*bench).interfaces},
	{"loading", (*bench).loading},
	{"start", (*bench).start},
	{"memory", (*bench).memory},
}

// A bench is one run.
type bench struct {
	options
	report
	host    toolcrib.Host
	scratch string // a folder that lasts as long as the run
}

func main() {
	o, err := parseFlags(os.Args[1:])
	if err == nil {
		err = run(o, os.Stdout)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(o options, out io.Writer) (err error) {
	if o.dump != "" {
		return dump(o)
	}
	b := &bench{options: o, report: report{out: out}}
	if b.scratch, err = os.MkdirTemp("", "bench"); err != nil {
		return err
	}
	defer os.RemoveAll(b.scratch)
	if b.host, err = toolcrib.New(host.Options{}); err != nil {
		return err
	}
	defer b.host.Close(context.Background())
	if o.profile != "" {
		file, err := os.Create(o.profile)
		if err != nil {
			return err
		}
		defer file.Close()
		if err := pprof.StartCPUProfile(file); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}

	fmt.Fprintf(out, "%s %s/%s, %d cores. Each time is of one call: the median of %d rounds of %v.\n",
		runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.GOMAXPROCS(0), o.rounds, o.turn)
	for _, s := range sections {
		if slices.Contains(o.sections, s.name) {
			if err := s.measure(b); err != nil {
				return fmt.Errorf("%s: %w", s.name, err)
			}
		}
	}
	return b.conclude()
}

// build compiles the program in a folder, relative to the repository's root, and gives its path.
func (b *bench) build(folder string, flags []string, env ...string) (string, error) {
	program := filepath.Join(b.scratch, filepath.Base(filepath.Dir(folder))+"-"+filepath.Base(folder)+".exe") // Windows needs the suffix
	command := exec.Command("go", slices.Concat([]string{"build", "-o", program}, flags)...)
	command.Dir, command.Env = filepath.Join("..", folder), append(os.Environ(), env...)
	if output, err := command.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building %s: %w\n%s", folder, err, output)
	}
	return program, nil
}
