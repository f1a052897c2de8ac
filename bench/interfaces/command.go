package interfaces

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"github.com/toolcrib/toolcrib/bench/engine"
	"github.com/toolcrib/toolcrib/bench/engine/toolcrib"
)

// run starts the command for each call, with as many cores as its caller has.
func (f *Fixture) run(c *engine.Case) (engine.Call, error) {
	path, err := f.save(c)
	return func(input []byte) ([]byte, error) {
		command := f.start("run", path)
		command.Stdin = bytes.NewReader(input)
		return command.Output()
	}, err
}

func (f *Fixture) start(args ...string) *exec.Cmd {
	command := exec.Command(f.command, args...)
	command.Env = append(os.Environ(), "TOOLCRIB_CACHE="+filepath.Join(f.scratch, "cache"), fmt.Sprint("GOMAXPROCS=", runtime.GOMAXPROCS(0)))
	command.Stderr = os.Stderr
	return command
}

// save writes the case's script as a manifest.
func (f *Fixture) save(c *engine.Case) (path string, err error) {
	manifest, err := toolcrib.Manifest(*c, toolcrib.Script(*c))
	if err != nil {
		return "", err
	}
	path = filepath.Join(f.scratch, c.Name+".json")
	return path, os.WriteFile(path, manifest, 0o644)
}
