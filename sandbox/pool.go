package sandbox

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/toolcrib/toolcrib/sandbox/internal/turns"
)

// The most memory that is kept resident for reuse, beyond the snapshots.
const (
	maxWarmInstance = 64 << 20
	maxWarmPool     = 256 << 20
)

// A pool holds a program's idle instances, and frees the program after its last run.
type pool struct {
	sandbox *Sandbox
	program *program

	closed  atomic.Bool
	closing context.Context // ends on close, to wake runs that wait
	cancel  context.CancelFunc
	freed   chan struct{}

	period atomic.Int64 // counts sweeps
	warm   atomic.Int64 // bytes that idle instances keep resident

	mu     sync.Mutex
	idle   []*instance // a stack, so that the warmest is used and the rest can age
	unused int         // how many at its bottom no run has needed in this period
	users  int         // runs, sweeps and Compile
	timer  *time.Timer // nil unless a sweep is due
}

// newPool returns a pool with one user, its caller.
func newPool(s *Sandbox, program *program) *pool {
	p := &pool{sandbox: s, program: program, freed: make(chan struct{}), users: 1}
	p.closing, p.cancel = context.WithCancel(context.Background())
	return p
}

// begin starts a run. The turn comes first, so that a queued run holds no memory.
func (p *pool) begin(ctx context.Context, limits Limits) (*instance, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if !turns.TryTake() {
		if err := turns.Take(ctx); err != nil {
			return nil, err
		}
	}
	in := p.get()
	if in == nil {
		turns.Give()
		return nil, ErrClosed
	}
	in.start(ctx, limits.Timeout)
	in.memory.setLimit(limits.MaxMemory)
	return in, nil
}

func (p *pool) get() *instance {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed.Load() {
		return nil
	}
	p.users++
	last := len(p.idle) - 1
	if last < 0 {
		in := &instance{program: p.program}
		in.pool, in.memory.owner = p, in
		return in
	}
	in := p.idle[last]
	p.idle[last], p.idle, p.unused = nil, p.idle[:last], min(p.unused, last)
	p.addWarm(-in.memory.warm())
	return in
}

func (p *pool) addWarm(n int) {
	if n != 0 {
		p.warm.Add(int64(n))
	}
}

func (m *memory) warm() int { return m.dirty - len(m.bytes) }

func (p *pool) end(in *instance) {
	in.finish()
	keep := min(maxWarmInstance, len(in.memory.bytes)+max(maxWarmPool-int(p.warm.Load()), 0))
	if period := int(p.period.Load()); in.period != period {
		// An instance in constant use is never swept, so it sheds what it has not needed lately.
		keep = min(keep, in.memory.peak)
		in.period, in.memory.peak = period, 0
	}
	in.memory.trim(keep)

	p.mu.Lock()
	if p.closed.Load() {
		p.mu.Unlock()
		p.leave(in)
		return
	}
	p.addWarm(in.memory.warm())
	p.idle = append(p.idle, in)
	p.users--
	if p.timer == nil {
		p.schedule()
	}
	p.mu.Unlock()
}

func (p *pool) schedule() {
	p.unused, p.timer = len(p.idle), time.AfterFunc(p.sandbox.idleTimeout, p.sweep)
}

// sweep frees the instances that sat idle for a whole period.
func (p *pool) sweep() {
	p.mu.Lock()
	if p.closed.Load() {
		p.mu.Unlock()
		return
	}
	stale := slices.Clone(p.idle[:p.unused])
	p.idle = slices.Delete(p.idle, 0, p.unused)
	for _, in := range stale {
		p.addWarm(-in.memory.warm())
	}
	p.period.Add(1)
	if p.unused, p.timer = 0, nil; len(p.idle) > 0 {
		p.schedule()
	}
	p.users++
	p.mu.Unlock()
	p.leave(stale...)
}

func (p *pool) close() {
	p.mu.Lock()
	if p.closed.Swap(true) {
		p.mu.Unlock()
		return
	}
	if p.timer != nil {
		p.timer.Stop()
	}
	idle := p.idle
	p.idle = nil
	p.users++
	p.mu.Unlock()
	p.cancel()
	p.leave(idle...)
}

// leave frees a user's instances. The last user of a closed pool frees the program too.
func (p *pool) leave(instances ...*instance) {
	for _, in := range instances {
		in.free()
	}
	p.mu.Lock()
	p.users--
	last := p.users == 0 && p.closed.Load()
	p.mu.Unlock()
	if last {
		p.program.free()
		p.sandbox.leave(p)
		close(p.freed)
	}
}

// wait returns when a closed pool has been freed.
func (p *pool) wait(ctx context.Context) error {
	select {
	case <-p.freed:
		return nil
	default:
	}
	select {
	case <-p.freed:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
