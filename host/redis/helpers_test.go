package redis_test

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	goredis "github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"
	"go.uber.org/goleak"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/host/redis"
	"github.com/toolcrib/toolcrib/spec"
)

var withRedis = flag.Bool("redis", false, "run the tests, which start redis-server")

func TestMain(m *testing.M) {
	flag.Parse()
	logging.Disable()
	if job := os.Getenv(jobVariable); job != "" {
		work(job)
		return
	}
	if !*withRedis {
		fmt.Println("These tests need redis-server. Run them with: make redis")
		return
	}
	forExamples, err := newServer()
	if err != nil {
		log.Fatal(err)
	}
	defer forExamples.remove()
	if err := os.Setenv("REDIS_ADDR", forExamples.socket); err != nil {
		log.Panic(err)
	}
	if m.Run() == 0 {
		// go-redis sleeps for up to a second between dials, even when closed.
		if err := goleak.Find(goleak.IgnoreAnyFunction("github.com/redis/go-redis/v9/internal/pool.(*ConnPool).tryDial")); err != nil {
			log.Panic(err)
		}
	}
}

// A server is a redis-server on a Unix socket of its own.
type server struct {
	socket  string
	process *exec.Cmd
}

func newServer() (*server, error) {
	dir, err := os.MkdirTemp("", "redis") // a test's own would be too long for a socket
	if err != nil {
		return nil, err
	}
	s := &server{socket: filepath.Join(dir, "socket")}
	if err := s.start(); err != nil {
		s.remove()
		return nil, err
	}
	return s, nil
}

func (s *server) start() error {
	process := exec.Command("redis-server", "--port", "0", "--unixsocket", s.socket, "--save", "", "--dir", filepath.Dir(s.socket))
	if err := process.Start(); err != nil {
		return err
	}
	s.process = process
	for began := time.Now(); time.Since(began) < patience; time.Sleep(5 * time.Millisecond) {
		if conn, err := net.Dial("unix", s.socket); err == nil {
			return conn.Close()
		}
	}
	return errors.New("redis-server did not start")
}

func (s *server) kill() {
	if s.process != nil {
		_, _ = s.process.Process.Kill(), s.process.Wait()
		s.process = nil
	}
}

func (s *server) remove() {
	s.kill()
	_ = os.RemoveAll(filepath.Dir(s.socket))
}

// patience is how long a test waits for what should happen soon.
const patience = 10 * time.Second

// A deployment is a server, and the options of its next replica.
type deployment struct {
	testing.TB
	*server
	admin *goredis.Client
	store redis.Options
	host  host.Options
}

func deploy(t testing.TB) *deployment {
	if t, ok := t.(*testing.T); ok {
		t.Parallel()
	}
	s, err := newServer()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.remove)
	d := &deployment{TB: t, server: s, admin: goredis.NewClient(&goredis.Options{Addr: s.socket})}
	t.Cleanup(func() { _ = d.admin.Close() })
	// No slot expires, and no busy machine makes an outage, unless a test asks for it.
	d.store = redis.Options{Redis: goredis.UniversalOptions{Addrs: []string{s.socket}}, Prefix: "test", Timeout: patience, Lease: time.Hour}
	return d
}

func (d *deployment) must(err error) {
	if d.Helper(); err != nil {
		d.Fatal(err)
	}
}

func (d *deployment) eventually(what string, holds func() bool) {
	d.Helper()
	for began := time.Now(); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Since(began) > patience {
			d.Fatalf("it never happened that %s", what)
		}
	}
}

func (d *deployment) keys(pattern string) []string {
	keys, err := d.admin.Keys(d.Context(), pattern).Result()
	d.must(err)
	return keys
}

type replica struct {
	*host.Host
	d     *deployment
	store *redis.Store
	runs  atomic.Int32
}

func (d *deployment) replica() *replica {
	store, err := redis.New(d.store)
	d.must(err)
	opts := d.host
	opts.Limiter, opts.Cache = store, store
	h, err := host.New(d.Context(), opts)
	d.must(err)
	r := &replica{Host: h, d: d, store: store}
	d.Cleanup(r.stop)
	return r
}

// stop also waits for the replica's writes to the cache.
func (r *replica) stop() { r.d.must(errors.Join(r.Close(context.Background()), r.store.Close())) }

type (
	raw  = json.RawMessage
	body = func(context.Context, raw) (raw, error)
)

func echo(_ context.Context, input raw) (raw, error) { return input, nil }

func (r *replica) with(tool spec.Tool, run body) *replica {
	r.d.must(host.AddFunc(r.d.Context(), r.Host, tool, func(ctx context.Context, input raw) (raw, error) {
		r.runs.Add(1)
		return run(ctx, input)
	}))
	return r
}

func (r *replica) call(tool, input string) host.Result {
	result, _ := r.Call(r.d.Context(), host.Request{Tool: tool, Input: raw(input)})
	return result
}

// start makes a call in the background.
func (r *replica) start(ctx context.Context, req host.Request) <-chan host.Result {
	done := make(chan host.Result, 1)
	go func() {
		result, _ := r.Call(ctx, req)
		done <- result
	}()
	return done
}

// occupy starts a call to a tool made of block, and returns what ends it.
func (r *replica) occupy(tool string) (end func()) {
	ctx, cancel := context.WithCancel(r.d.Context())
	before := r.runs.Load()
	done := r.start(ctx, host.Request{Tool: tool, Input: raw(`"block"`)})
	r.d.eventually("the call started", func() bool { return r.runs.Load() > before })
	return func() {
		cancel()
		r.d.want(r.d.await(done), host.Canceled)
	}
}

// queue starts a call, and returns once the replica has so many waiting.
func (r *replica) queue(ctx context.Context, req host.Request, waiting int) <-chan host.Result {
	done := r.start(ctx, req)
	r.d.eventually("the call waited", func() bool { return r.Stats().Waiting == waiting })
	return done
}

func block(ctx context.Context, input raw) (raw, error) {
	if string(input) == `"block"` {
		<-ctx.Done()
	}
	return input, ctx.Err()
}

func (d *deployment) await(done <-chan host.Result) host.Result {
	d.Helper()
	select {
	case result := <-done:
		return result
	case <-time.After(patience):
		d.Fatal("the call did not end")
		return host.Result{}
	}
}

const success host.Class = ""

func (d *deployment) want(result host.Result, class host.Class) host.Result {
	d.Helper()
	if result.Err == nil && class != success || result.Err != nil && result.Err.Class != class {
		d.Fatalf("got %s, want the class %q", result.Text(), class)
	}
	return result
}

func limited(name string, concurrency int, qps float64) spec.Tool {
	return spec.Tool{Name: name, RateLimit: spec.RateLimit{Concurrency: concurrency, QPS: qps}}
}

func cached(name string) spec.Tool {
	return spec.Tool{Name: name, Version: "1", Cache: spec.Cache{Enabled: true}}
}
