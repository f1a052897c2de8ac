package redis_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"sync"
	"testing"
	"time"

	goredis "github.com/redis/go-redis/v9"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/host/redis"
	"github.com/toolcrib/toolcrib/spec"
)

// jobVariable makes the test binary a replica that does a job.
const jobVariable = "TOOLCRIB_REDIS_JOB"

const jobLease = 1500 * time.Millisecond

// A job is some calls at once, each of which prints its start and its end.
type job struct {
	Name, Socket string
	Limit        spec.RateLimit
	Calls        int
	Each         time.Duration
}

func work(text string) {
	must := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	go func() { // it must not outlive the test
		_, _ = io.Copy(io.Discard, os.Stdin)
		os.Exit(1)
	}()
	var j job
	must(json.Unmarshal([]byte(text), &j))
	store, err := redis.New(redis.Options{Redis: goredis.UniversalOptions{Addrs: []string{j.Socket}}, Prefix: "test", Lease: jobLease})
	must(err)
	defer store.Close()
	ctx := context.Background()
	h, err := host.New(ctx, host.Options{Limiter: store})
	must(err)
	must(host.AddFunc(ctx, h, spec.Tool{Name: "t", RateLimit: j.Limit}, func(context.Context, struct{}) (bool, error) {
		fmt.Println("start", j.Name)
		time.Sleep(j.Each)
		fmt.Println("end", j.Name)
		return true, nil
	}))
	var wg sync.WaitGroup
	for range j.Calls {
		wg.Go(func() {
			_, err := h.Call(ctx, host.Request{Tool: "t"})
			must(err)
		})
	}
	wg.Wait()
}

// A fleet is processes that print to one pipe, which keeps their lines in order.
type fleet struct {
	*deployment
	output *os.File
	lines  chan string
}

func newFleet(t *testing.T) *fleet {
	f := &fleet{deployment: deploy(t), lines: make(chan string, 1000)}
	r, w, err := os.Pipe()
	f.must(err)
	f.output = w
	t.Cleanup(func() { _ = w.Close() })
	go func() {
		defer r.Close()
		for lines := bufio.NewScanner(r); lines.Scan(); {
			f.lines <- lines.Text()
		}
	}()
	return f
}

func (f *fleet) launch(j job) *os.Process {
	j.Socket = f.socket
	text, err := json.Marshal(j)
	f.must(err)
	cmd := exec.CommandContext(f.Context(), os.Args[0])
	cmd.Env, cmd.Stdout, cmd.Stderr = append(os.Environ(), jobVariable+"="+string(text)), f.output, os.Stderr
	_, err = cmd.StdinPipe()
	f.must(err)
	f.must(cmd.Start())
	f.Cleanup(func() { _ = cmd.Wait() })
	return cmd.Process
}

// next is empty if no line comes in time.
func (f *fleet) next(within time.Duration) string {
	select {
	case line := <-f.lines:
		return line
	case <-time.After(within):
		return ""
	}
}

func (f *fleet) expect(want string) {
	f.Helper()
	if line := f.next(patience); line != want {
		f.Fatalf("got %q, want %q", line, want)
	}
}

// drain reads the lines of so many calls, and returns the most that ran at once.
func (f *fleet) drain(calls int) (most int) {
	running := 0
	for range 2 * calls {
		switch line := f.next(patience); line {
		case "start a", "start b":
			running++
		case "end a", "end b":
			running--
		default:
			f.Fatalf("got %q", line)
		}
		most = max(most, running)
	}
	return most
}

func TestTwoProcessesShareConcurrency(t *testing.T) {
	f := newFleet(t)
	for _, name := range []string{"a", "b"} {
		f.launch(job{Name: name, Limit: spec.RateLimit{Concurrency: 3}, Calls: 30, Each: 50 * time.Millisecond})
	}
	if most := f.drain(60); most != 3 {
		t.Errorf("at most %d calls ran at once, want 3", most)
	}
}

func TestTwoProcessesShareARate(t *testing.T) {
	f, began := newFleet(t), time.Now()
	for _, name := range []string{"a", "b"} {
		f.launch(job{Name: name, Limit: spec.RateLimit{QPS: 40}, Calls: 25})
	}
	f.drain(50)
	if took, least := time.Since(began), 49*time.Second/40; took < least {
		t.Errorf("50 calls took %v, want at least %v", took, least)
	}
}

func TestSlotsLastAsLongAsTheirProcess(t *testing.T) {
	f, limit := newFleet(t), spec.RateLimit{Concurrency: 2}
	holder := f.launch(job{Name: "a", Limit: limit, Calls: 3, Each: time.Hour})
	f.expect("start a")
	f.expect("start a")
	f.launch(job{Name: "b", Limit: limit, Calls: 6, Each: 100 * time.Millisecond})
	if line := f.next(2 * jobLease); line != "" {
		t.Fatalf("a live process lost a slot: %s", line)
	}
	f.must(holder.Kill())
	if most := f.drain(6); most != 2 {
		t.Errorf("at most %d calls ran at once, want 2", most)
	}
	f.eventually("the key expired", func() bool { return len(f.keys("*")) == 0 })
}
