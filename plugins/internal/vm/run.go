package vm

import (
	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

// The VM's exports. All but Shrink give a wire.Status.

// Start runs the script, through the library's $start.
//
//gowasm:export start
func Start(memoryLimit, maxDepth uint32, seed uint64) wire.Status {
	limitHeap(memoryLimit)
	depthLeft, vm.seed = maxDepth+driverDepth, seed
	return enter(realm().start, 0)
}

// driverDepth is the frames of $start and of the script's top level.
const driverDepth = 2

// Wake tells the library's $wake that an operation of the host has ended.
//
//gowasm:export wake
func Wake(operation uint32) wire.Status { return enter(realm().wake, Value(operation)) }

// Retry goes on after the VM has called abandon.
//
//gowasm:export retry
func Retry() wire.Status {
	if vm.heap.retrying {
		return wire.OutOfMemory
	}
	vm.heap.retrying, attention = true, 0
	collectOrFail()
	if vm.call.ready {
		settle(staged, vm.call.destination)
	} else {
		step()
	}
	vm.heap.retrying = false
	return run()
}

// Shrink collects, and gives the size to which the host may cut the memory. It comes
// before Wake or Retry.
//
//gowasm:export shrink
func Shrink() uint32 {
	collect()
	heapEnd, vm.heap.retrying = heapTop, false
	return heapTop + headroom(heapTop)
}

func collectOrFail() {
	retrying := vm.heap.retrying
	vm.heap.retrying = true // so that to abandon is to fail
	if collect(); heapIsFull() {
		abandon()
	}
	vm.heap.retrying = retrying
}

func enter(f Object, argument Value) wire.Status {
	currentPC, currentFP = haltAddress()-instructionSize, stackBase()
	stage(f.value(), undefined)
	settle(stageArgument(argument), bytecode.Link)
	return run()
}

func run() wire.Status {
	interpret()
	if load(currentFP) == thrown {
		reportCrash()
	}
	return wire.Idle
}

// reportCrash tells the host of an exception that the library did not catch, which ends the run.
func reportCrash() {
	message := held().exception
	if message.is(kindError) {
		message, _ = message.object().own(realm().message)
	}
	service("crash", 1, message, undefined, undefined)
}
