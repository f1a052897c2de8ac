package engine_test

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/engine"
	"github.com/toolcrib/toolcrib/plugins/internal/engine/rogue"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
	"github.com/toolcrib/toolcrib/sandbox"
)

func askHeavy(t *testing.T, vm *rogue.VM, service engine.Service) error {
	vm.Bytes = make([]byte, memorySize)
	vm.Act = func(run *engine.Run) error { return ask(vm, run, "heavy", wire.String(strings.Repeat("x", 1<<16))) }
	_, err := engine.New(&engine.Runtime{Services: engine.Services{"heavy": service}}, vm).Load("tool", "", &bytecode.Unit{}).Run(t.Context(), grants())
	return err
}

func TestARunLeavesAHeavyServiceBehind(t *testing.T) {
	started, release, told := make(chan struct{}), make(chan struct{}), make(chan error)
	err := askHeavy(t, &rogue.VM{TimeUp: started}, func(r *engine.Run, _ wire.List) (wire.Value, error) {
		close(started)
		<-release
		told <- r.Check()
		return nil, nil
	})
	if close(release); !errors.Is(err, sandbox.ErrTimeout) || !errors.Is(<-told, context.Canceled) {
		t.Errorf("got %v, or the service was not told", err)
	}
}

func TestAHeavyServiceThatPanicsFailsOnlyItsRun(t *testing.T) {
	err := askHeavy(t, &rogue.VM{}, func(*engine.Run, wire.List) (wire.Value, error) { panic("fault") })
	if fmt.Sprint(err) != "a service panicked: fault" {
		t.Errorf("got %v", err)
	}
}

// More are left behind here than may be under way at once.
func TestARunNeverDoesHeavyWorkItself(t *testing.T) {
	over, release := make(chan struct{}), make(chan struct{})
	defer close(release)
	for range 4 * runtime.GOMAXPROCS(0) {
		time.AfterFunc(time.Millisecond, func() { over <- struct{}{} })
		err := askHeavy(t, &rogue.VM{TimeUp: over}, func(*engine.Run, wire.List) (wire.Value, error) {
			<-release
			return nil, nil
		})
		if !errors.Is(err, sandbox.ErrTimeout) {
			t.Fatal(err)
		}
	}
}
