// Package turns lets only GOMAXPROCS guests execute at once, in the whole process.
//
// Go cannot preempt native guest code, so each pause of its collector waits for
// every executing guest to call the host, and each runnable guest delays the
// program's other goroutines. Guests that wait here do neither.
package turns

import (
	"container/list"
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

var (
	limit, taken, waiting atomic.Int32

	mu sync.Mutex
	// Guests that have just arrived, and those that have used up a turn, are
	// served by turns. So a short call does not wait for a round of long ones,
	// and a stream of short calls does not starve them.
	arrivals, repeaters list.List // of chan struct{}
	arrivalWasLast      bool
)

// TryTake takes a turn if one is free and no one is waiting for it.
func TryTake() bool { return waiting.Load() == 0 && claim() }

// Take waits for a turn. If ctx ends first, it returns ctx's error and no turn.
func Take(ctx context.Context) error { return wait(ctx, &arrivals, 0) }

// Give ends a turn.
func Give() {
	taken.Add(-1)
	if waiting.Load() > 0 {
		mu.Lock()
		serve()
		mu.Unlock()
	}
}

// Pass lets other goroutines and guests run, and returns as Take does.
func Pass(ctx context.Context) error {
	if refreshLimit(); taken.Load() < limit.Load() && waiting.Load() == 0 {
		return nil // A core is free for them.
	}
	runtime.Gosched()
	if waiting.Load() == 0 {
		return nil
	}
	return wait(ctx, &repeaters, 1)
}

func refreshLimit() { limit.Store(int32(runtime.GOMAXPROCS(0))) }

func claim() bool {
	for {
		n := taken.Load()
		if n >= limit.Load() {
			return false
		}
		if taken.CompareAndSwap(n, n+1) {
			return true
		}
	}
}

// wait joins a queue, giving up the turns held.
func wait(ctx context.Context, queue *list.List, held int32) error {
	refreshLimit()
	ready := make(chan struct{})
	mu.Lock()
	place := queue.PushBack(ready)
	waiting.Add(1)
	taken.Add(-held)
	serve()
	mu.Unlock()

	select {
	case <-ready:
		return nil
	case <-ctx.Done():
	}
	mu.Lock()
	defer mu.Unlock()
	select {
	case <-ready:
		taken.Add(-1)
		serve()
	default:
		queue.Remove(place)
		waiting.Add(-1)
	}
	return ctx.Err()
}

func serve() {
	for waiting.Load() > 0 && claim() {
		queue := &repeaters
		if arrivalWasLast = arrivals.Len() > 0 && (!arrivalWasLast || repeaters.Len() == 0); arrivalWasLast {
			queue = &arrivals
		}
		close(queue.Remove(queue.Front()).(chan struct{}))
		waiting.Add(-1)
	}
}
