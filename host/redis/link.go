package redis

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"

	goredis "github.com/redis/go-redis/v9"
)

// A link is a pool of connections that knows whether Redis answers.
type link struct {
	goredis.UniversalClient
	store  *Store
	log    *slog.Logger
	outage atomic.Pointer[error] // why Redis counts as down, or nil
}

func (s *Store) newLink(use string) *link {
	opts, timeout := s.opts.Redis, s.opts.Timeout
	opts.DialTimeout, opts.ReadTimeout, opts.WriteTimeout = timeout, timeout, timeout
	opts.ContextTimeoutEnabled, opts.MaxRetries, opts.DialerRetries = true, -1, 1
	return &link{UniversalClient: goredis.NewUniversalClient(&opts), store: s, log: s.opts.Logger.With("use", use)}
}

// do sends commands under the timeout. Once Redis has failed to answer, it fails
// at once, so that only the calls which meet the start of an outage are slowed.
func (l *link) do(send func(context.Context) error) error {
	if err := l.outage.Load(); err != nil {
		return *err
	}
	ctx, cancel := context.WithTimeout(context.Background(), l.store.opts.Timeout)
	defer cancel()
	err := send(ctx)
	if err == nil {
		return nil
	}
	failure := fmt.Errorf("redis: %w", err)
	if _, answered := errors.AsType[goredis.Error](err); answered {
		l.log.Warn("redis refused a command", "error", err)
	} else if l.outage.CompareAndSwap(nil, &failure) {
		l.log.Error("redis is unavailable", "error", err)
		l.store.work.Go(l.awaitRecovery)
	}
	return failure
}

func (l *link) ping(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, l.store.opts.Timeout)
	defer cancel()
	return l.Ping(ctx).Err()
}

func (l *link) awaitRecovery() {
	for l.ping(context.Background()) != nil {
		select {
		case <-l.store.closing:
			return
		case <-time.After(retryInterval):
		}
	}
	l.outage.Store(nil)
	l.log.Info("redis is available again")
}
