package redis

import (
	"context"
	"errors"
	"time"

	goredis "github.com/redis/go-redis/v9"
)

// maxBatch bounds the reads, and the writes, that wait or share a round trip.
const maxBatch = 256

// An entry is a value in the cache, or a request to read one.
type entry struct {
	key   string
	value []byte
	ttl   time.Duration
	read  chan struct{} // closed once value and ttl are filled in, or will not be
}

func (s *Store) cacheKey(key string) string { return s.opts.Prefix + ":cache:" + key }

// Get implements [host.Cache].
func (s *Store) Get(ctx context.Context, key string) (value []byte, ttl time.Duration, ok bool) {
	e := &entry{key: s.cacheKey(key), read: make(chan struct{})}
	for reads := s.reads; ; reads = nil {
		select {
		case reads <- e:
		case <-e.read:
			return e.value, e.ttl, e.ttl > 0
		case <-ctx.Done():
			return nil, 0, false
		case <-s.closing:
			return nil, 0, false
		}
	}
}

// Put implements [host.Cache]. It drops the value if too many wait to be written.
func (s *Store) Put(key string, value []byte, ttl time.Duration) {
	if ttl < time.Millisecond { // the least that Redis can count
		return
	}
	select {
	case s.writes <- &entry{key: s.cacheKey(key), value: value, ttl: ttl}:
	default:
	}
}

// serveCache sends all that waits in one round trip. Most of what a command costs
// is its system calls, which the commands of a pipeline share.
func (s *Store) serveCache() {
	for open := true; open; {
		var writes, reads []*entry
		select {
		case e := <-s.writes:
			writes = append(writes, e)
		case e := <-s.reads:
			reads = append(reads, e)
		case <-s.closing:
			open = false
		}
		s.exchange(drain(writes, s.writes), drain(reads, s.reads))
	}
}

func drain(batch []*entry, from <-chan *entry) []*entry {
	for range len(from) {
		batch = append(batch, <-from)
	}
	return batch
}

func (s *Store) exchange(writes, reads []*entry) {
	_ = s.forCache.do(func(ctx context.Context) error { // which logs a failure
		pipe := s.forCache.Pipeline()
		for _, e := range writes {
			pipe.Set(ctx, e.key, e.value, e.ttl)
		}
		ttls, values := make([]*goredis.DurationCmd, len(reads)), make([]*goredis.StringCmd, len(reads))
		for i, e := range reads {
			// In this order, a value that is replaced in between cannot outlive its time.
			ttls[i], values[i] = pipe.PTTL(ctx, e.key), pipe.Get(ctx, e.key)
		}
		commands, err := pipe.Exec(ctx)
		for i, e := range reads {
			if value, err := values[i].Bytes(); err == nil {
				e.value, e.ttl = value, ttls[i].Val()
			}
		}
		if !errors.Is(err, goredis.Nil) {
			return err
		}
		for _, command := range commands { // a miss came first, and may hide a failure
			if err := command.Err(); err != nil && !errors.Is(err, goredis.Nil) {
				return err
			}
		}
		return nil
	})
	for _, e := range reads {
		close(e.read)
	}
}
