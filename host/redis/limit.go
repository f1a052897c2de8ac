package redis

import (
	"context"
	_ "embed"
	"slices"
	"time"

	goredis "github.com/redis/go-redis/v9"

	"github.com/toolcrib/toolcrib/host"
)

// limitFormat is in the names of the keys and the channel. Change it with their form or meaning.
const limitFormat = "v1"

// patience is how long a replica keeps its place in line without asking again.
// One whose own slots are all taken must not hold up the others.
const patience = 3 * retryInterval

//go:embed limit.lua
var limitSource string

var limitScript = goredis.NewScript(limitSource)

// A limit is this replica's share of one tool's limits. It has one kind of message
// for Redis: a report of all that the replica holds and wants. That one message
// takes, frees and renews slots, serves any number of calls, and puts right
// whatever a lost reply or a restart of Redis has left.
type limit struct {
	store   *Store
	tool    string
	changed chan struct{} // has an item if there is news to report
	alarm   *time.Timer   // calls wake

	// Guarded by Store.mu.
	terms         host.Limit // of the newest claim
	waiting       int        // claims without a grant
	held, parents int        // slots, and those of them whose calls nest
	asking        []*claim   // for the next report
	denied        []func()   // the retry of each claim that is owed one
	inLine        bool       // Redis may be keeping a place for this replica
	wakes         int        // counts calls of wake
}

func newLimit(s *Store, tool string) *limit {
	l := &limit{store: s, tool: tool, changed: make(chan struct{}, 1)}
	l.alarm = time.AfterFunc(time.Hour, l.wake)
	l.alarm.Stop()
	return l
}

func (s *Store) channel() string { return s.opts.Prefix + ":limit:" + limitFormat }

func (l *limit) touch() {
	select {
	case l.changed <- struct{}{}:
	default:
	}
}

// run reports each change, and renews the lease in between, until the tool is idle.
func (l *limit) run() {
	renewal := l.store.opts.Lease / 3
	timer := time.NewTimer(renewal)
	defer timer.Stop()
	for current := true; ; {
		select {
		case <-l.changed:
		case <-timer.C:
			if current && l.retire() {
				return
			}
		case <-l.store.closing:
			l.report()
			return
		}
		if current = l.report(); current {
			timer.Reset(renewal)
		} else {
			timer.Reset(retryInterval)
		}
	}
}

func (l *limit) retire() bool {
	l.store.mu.Lock()
	defer l.store.mu.Unlock()
	idle := l.waiting == 0 && l.held == 0 && len(l.changed) == 0
	if idle {
		delete(l.store.limits, l.tool)
	}
	return idle
}

// report tells Redis the replica's state and answers the claims that ask. It says whether Redis heard.
func (l *limit) report() bool {
	s := l.store
	s.mu.Lock()
	select {
	case <-l.changed: // this report covers it
	default:
	}
	asking := slices.DeleteFunc(l.asking, func(c *claim) bool { return c.released })
	l.asking = nil
	l.inLine = l.waiting > 0
	wakes := l.wakes
	args := []any{
		s.channel(), l.tool, s.replica, s.serial.Add(1), l.held, l.parents, len(asking), l.inLine,
		l.terms.Concurrency, l.terms.QPS, l.terms.Burst, s.opts.Lease.Microseconds(), patience.Microseconds(),
	}
	s.mu.Unlock()

	var verdict []int64
	err := s.forLimits.do(func(ctx context.Context) (err error) {
		verdict, err = limitScript.Run(ctx, s.forLimits, []string{s.channel() + ":" + l.tool}, args...).Int64Slice()
		return err
	})
	if err != nil {
		for _, c := range asking {
			c.replies <- reply{err: err}
		}
		return false
	}
	granted := int(verdict[0])
	denial := host.Answer{Delay: time.Duration(verdict[1]) * time.Microsecond, HeldByParents: verdict[2] == 1}

	s.mu.Lock()
	defer s.mu.Unlock()
	for _, c := range asking[:granted] {
		c.grant()
		c.replies <- reply{Answer: host.Answer{Granted: true}}
	}
	for _, c := range asking[granted:] {
		l.denied = append(l.denied, c.retry)
		c.replies <- reply{Answer: denial}
	}
	switch {
	case granted == len(asking):
	case l.wakes != wakes || l.waiting == 0: // the denial may be out of date already
		l.alarm.Reset(0)
	case denial.Delay > 0:
		l.alarm.Reset(min(denial.Delay, retryInterval))
	default:
		l.alarm.Reset(retryInterval) // in case no message comes
	}
	return true
}

// wake has the denied calls ask again.
func (l *limit) wake() {
	l.store.mu.Lock()
	denied := l.denied
	l.denied = nil
	l.wakes++
	l.store.mu.Unlock()
	for _, retry := range denied {
		retry()
	}
}

// listen wakes each tool that the script names on the channel.
func (s *Store) listen() {
	subscription := s.forLimits.Subscribe(context.Background(), s.channel()) // which reconnects by itself
	defer subscription.Close()
	for messages := subscription.Channel(); ; {
		select {
		case <-s.closing:
			return
		case message := <-messages:
			s.mu.Lock()
			l := s.limits[message.Payload]
			s.mu.Unlock()
			if l != nil {
				l.wake()
			}
		}
	}
}
