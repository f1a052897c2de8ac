package cache

import (
	"context"
	"sync"
)

// Flights runs identical work once for all who ask at the same time. Unlike
// x/sync/singleflight, it cancels the work when the last of them has left. The
// zero Flights is ready to use.
type Flights[K comparable, V any] struct {
	mu     sync.Mutex
	active map[K]*flight[V]
}

type flight[V any] struct {
	callers int
	cancel  context.CancelFunc
	done    chan struct{}
	value   V
	err     error
}

// Do returns the outcome of the flight for key. If there is none, it starts
// work on a goroutine, with the values of ctx, and reports that it led.
//
// When ctx ends, Do returns its error: at once if others still wait, and
// otherwise, with the work's value, when the canceled work has stopped.
func (g *Flights[K, V]) Do(ctx context.Context, key K, work func(context.Context) (V, error)) (value V, led bool, err error) {
	g.mu.Lock()
	f := g.active[key]
	if led = f == nil; led {
		f = g.start(ctx, key, work)
	}
	f.callers++
	g.mu.Unlock()

	select {
	case <-f.done:
		return f.value, led, f.err
	case <-ctx.Done():
	}
	g.mu.Lock()
	f.callers--
	last := f.callers == 0
	if last {
		g.forget(key, f)
	}
	g.mu.Unlock()
	if last {
		f.cancel()
		<-f.done
		value = f.value
	}
	return value, led, ctx.Err()
}

func (g *Flights[K, V]) start(ctx context.Context, key K, work func(context.Context) (V, error)) *flight[V] {
	f := &flight[V]{done: make(chan struct{})}
	ctx, f.cancel = context.WithCancel(context.WithoutCancel(ctx))
	if g.active == nil {
		g.active = map[K]*flight[V]{}
	}
	g.active[key] = f
	go func() {
		defer close(f.done)
		defer f.cancel()
		f.value, f.err = work(ctx)
		g.mu.Lock()
		defer g.mu.Unlock()
		g.forget(key, f)
	}()
	return f
}

func (g *Flights[K, V]) forget(key K, f *flight[V]) {
	if g.active[key] == f {
		delete(g.active, key)
	}
}
