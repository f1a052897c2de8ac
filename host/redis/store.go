// Package redis shares tools' rate limits and cached results between the
// replicas of a program. A [Store] is both a [host.Limiter] and a [host.Cache].
//
// While Redis cannot be reached, the cache misses and tools with a qps or a
// concurrency fail as [host.DependencyUnavailable]. Both recover by themselves.
package redis

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	goredis "github.com/redis/go-redis/v9"
)

// Options configure a [Store].
type Options struct {
	// Redis says where Redis is and how to log in. Addrs is required. The Store
	// sets the timeouts and retries.
	Redis goredis.UniversalOptions
	// Prefix begins every key, and is required. Stores with the same one share
	// their limits and results, so give each deployment its own.
	Prefix string

	// Timeout is how long Redis may take to answer before it counts as down: 500 ms.
	Timeout time.Duration
	// Lease is how long the slots of a dead replica stay taken: 10 s. It must be
	// at least three times Timeout, so that a late renewal is still in time.
	Lease time.Duration

	// Logger is told when Redis fails and when it is back. Nil logs nothing.
	Logger *slog.Logger
}

// A Store is one replica's link to Redis. It is safe for concurrent use.
type Store struct {
	opts    Options
	replica string
	serial  atomic.Int64 // of the last report

	// These are apart so that a flood of cached calls cannot hold up a renewal.
	forLimits, forCache *link
	reads, writes       chan *entry // for serveCache

	closing chan struct{} // closed under mu
	work    sync.WaitGroup

	mu     sync.Mutex
	limits map[string]*limit // by tool
}

// retryInterval is how often the Store tries again what no message prompts it to.
const retryInterval = 100 * time.Millisecond

var errClosed = errors.New("redis: the store is closed")

// New returns a Store. It does not wait for Redis, so a replica can start during an outage.
func New(opts Options) (*Store, error) {
	opts.Timeout, opts.Lease = cmp.Or(opts.Timeout, 500*time.Millisecond), cmp.Or(opts.Lease, 10*time.Second)
	opts.Logger = cmp.Or(opts.Logger, slog.New(slog.DiscardHandler))
	switch {
	case len(opts.Redis.Addrs) == 0 || opts.Redis.Addrs[0] == "":
		return nil, errors.New("redis: Options.Redis.Addrs needs an address")
	case opts.Prefix == "":
		return nil, errors.New("redis: Options.Prefix is needed, to keep this deployment apart from others")
	case opts.Timeout < 0:
		return nil, fmt.Errorf("redis: Options.Timeout is %v, and must not be negative", opts.Timeout)
	case opts.Lease < 3*opts.Timeout:
		return nil, fmt.Errorf("redis: Options.Lease is %v, and must be at least three times the Timeout of %v", opts.Lease, opts.Timeout)
	}
	s := &Store{
		opts:    opts,
		replica: rand.Text(),
		reads:   make(chan *entry, maxBatch),
		writes:  make(chan *entry, maxBatch),
		closing: make(chan struct{}),
		limits:  map[string]*limit{},
	}
	s.forLimits, s.forCache = s.newLink("limits"), s.newLink("cache")
	s.work.Go(s.listen)
	s.work.Go(s.serveCache)
	return s, nil
}

// Ping reports whether Redis answers, for a check at start-up or of health.
func (s *Store) Ping(ctx context.Context) error { return s.forLimits.ping(ctx) }

// Close sends what Redis has yet to be told, and disconnects. Close the Host first.
func (s *Store) Close() error {
	s.mu.Lock()
	if s.closed() {
		s.mu.Unlock()
		return nil
	}
	close(s.closing)
	s.mu.Unlock()
	s.work.Wait()
	return errors.Join(s.forLimits.Close(), s.forCache.Close())
}

func (s *Store) closed() bool {
	select {
	case <-s.closing:
		return true
	default:
		return false
	}
}
