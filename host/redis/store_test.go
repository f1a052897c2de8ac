package redis_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	goredis "github.com/redis/go-redis/v9"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/host/redis"
	"github.com/toolcrib/toolcrib/internal/fuzzing"
	"github.com/toolcrib/toolcrib/spec"
)

// Redis's own clock times the lease, so the test ages it instead of waiting. Each answer
// is judged by that clock too, which a busy machine cannot upset.
func TestADeadReplicaKeepsItsSlotsForTheLease(t *testing.T) {
	const lease, left = 10 * time.Second, 200 * time.Millisecond
	const age = `for _, replica in ipairs(redis.call('HKEYS', KEYS[1])) do
		local report = cmsgpack.unpack(redis.call('HGET', KEYS[1], replica))
		report[4] = report[4] - ARGV[1]
		redis.call('HSET', KEYS[1], replica, cmsgpack.pack(report))
	end return 0`
	d := deploy(struct{ testing.TB }{t}) // not in parallel
	now := func() time.Time {
		now, err := d.admin.Time(d.Context()).Result()
		d.must(err)
		return now
	}
	heir := d.replica()
	takes := func(r *replica) bool {
		claim := r.store.Claim(host.Limit{Tool: "t", Concurrency: 1}, func() {})
		answer, err := claim.Ask(d.Context())
		if d.must(err); r == heir {
			claim.Release()
		}
		return answer.Granted
	}
	d.store.Timeout, d.store.Lease = lease/3, 0
	dead := d.replica()
	if !takes(dead) {
		t.Fatal("the slot was not free")
	}
	earliest := now().Add(left)
	d.must(dead.store.Close()) // which renews the lease once more
	latest := now().Add(left)
	d.must(d.admin.Eval(d.Context(), age, d.keys("*"), (lease - left).Microseconds()).Err())

	lapsed := errors.New("the lease has lapsed")
	fuzzing.BothSides(t, 0, func() error {
		time.Sleep(left / 2)
		if takes(heir) && now().Before(earliest) {
			return lapsed
		}
		return nil
	}, func() error {
		d.eventually("the lease ended", func() bool { return now().After(latest) })
		if takes(heir) {
			return lapsed
		}
		return nil
	}, lapsed.Error())
}

func TestOutage(t *testing.T) {
	const timeout = 400 * time.Millisecond
	for name, interrupt := range map[string]func(*deployment) (end func()){
		"down": func(d *deployment) func() {
			d.kill()
			return func() { d.must(d.start()) }
		},
		"hanging": func(d *deployment) func() {
			d.must(d.admin.ClientPause(d.Context(), 3*time.Second).Err())
			return func() {}
		},
	} {
		t.Run(name, func(t *testing.T) {
			d := deploy(t)
			d.store.Timeout, d.store.Lease = timeout, 3*timeout
			newReplica := func() *replica {
				return d.replica().with(limited("single", 1, 0), block).with(limited("paced", 0, 1000), echo).
					with(cached("cached"), echo).with(spec.Tool{Name: "plain"}, echo)
			}
			a, b := newReplica(), newReplica()
			release := a.occupy("single")
			waiting := b.queue(t.Context(), host.Request{Tool: "single"}, 1)

			end := interrupt(d)
			d.want(d.await(waiting), host.DependencyUnavailable)
			d.want(b.call("cached", `0`), success)
			late := newReplica()
			for i := range 20 { // which would outlast a hang, if each waited for the timeout
				d.want(b.call("cached", strings.Repeat("1", i+1)), success)
				d.want(b.call("plain", ""), success)
				if err := d.want(b.call("paced", ""), host.DependencyUnavailable).Err; strings.Contains(err.Message, d.socket) || err.Cause == nil {
					t.Fatalf("the message is %q, and the cause %v", err.Message, err.Cause)
				}
			}

			end()
			for _, r := range []*replica{a, b, late} {
				d.eventually("limits recovered", func() bool { return r.call("paced", "").Err == nil })
			}
			input := "2"
			d.eventually("the cache recovered", func() bool {
				input += "2"
				b.call("cached", input)
				time.Sleep(20 * time.Millisecond)
				return late.call("cached", input).Cached
			})
			time.Sleep(timeout) // for a renewal, with which the call that ran throughout counts again
			waiting = b.queue(t.Context(), host.Request{Tool: "single"}, 1)
			release()
			d.want(d.await(waiting), success)
		})
	}
}

func TestCancellationDoesNotWaitForAHangingRedis(t *testing.T) {
	d := deploy(t)
	r := d.replica().with(limited("single", 1, 0), echo).with(cached("cached"), echo)
	d.want(r.call("single", ""), success)
	d.must(d.admin.Do(t.Context(), "CLIENT", "PAUSE", 60_000, "ALL").Err())
	defer d.kill()
	for _, tool := range []string{"single", "cached"} {
		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(50*time.Millisecond, cancel)
		if result := d.want(d.await(r.start(ctx, host.Request{Tool: tool})), host.Canceled); result.Duration > patience/2 {
			t.Errorf("%s took %v", tool, result.Duration)
		}
	}
	if stats := r.Stats(); stats != (host.Stats{}) {
		t.Errorf("at rest: %+v", stats)
	}
}

func TestWrongPasswordAndClosedStore(t *testing.T) {
	d := deploy(t)
	closed := d.replica().with(limited("t", 1, 0), echo).with(cached("cached"), echo)
	d.must(closed.store.Ping(t.Context()))
	d.must(closed.store.Close())
	d.must(d.admin.ConfigSet(t.Context(), "requirepass", "right").Err())
	d.store.Redis.Password = "wrong"
	for _, r := range []*replica{closed, d.replica().with(limited("t", 1, 0), echo).with(cached("cached"), echo)} {
		d.want(r.call("t", ""), host.DependencyUnavailable)
		d.want(r.call("cached", ""), success)
		if r.store.Ping(t.Context()) == nil {
			t.Error("Ping succeeded")
		}
	}
}

func TestBadOptions(t *testing.T) {
	nowhere := goredis.UniversalOptions{Addrs: []string{t.TempDir()}}
	for field, opts := range map[string]redis.Options{
		"Addrs":   {Prefix: "p"},
		"Prefix":  {Redis: nowhere},
		"Timeout": {Redis: nowhere, Prefix: "p", Timeout: -1},
		"Lease":   {Redis: nowhere, Prefix: "p", Lease: time.Second},
	} {
		if _, err := redis.New(opts); err == nil || !strings.Contains(err.Error(), field) {
			t.Errorf("%s: got %v", field, err)
		}
	}
}
