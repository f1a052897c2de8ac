package cache

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

func TestStoreEvictsAndExpires(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := NewStore[string, int](2 * (100 + overhead))
		has := func(key string) bool { _, ok := s.Get(key); return ok }
		s.Put("a", 1, 100, time.Minute)
		s.Put("b", 2, 100, time.Minute)
		s.Get("a")
		s.Put("c", 3, 100, time.Hour)
		if !has("a") || has("b") || !has("c") {
			t.Error("the least recently used entry was not the one to go")
		}
		if s.Put("huge", 4, 1000, time.Hour) || !has("a") {
			t.Error("a value larger than the store was kept, or evicted another")
		}
		time.Sleep(time.Minute)
		if has("a") || !has("c") {
			t.Error("entries did not expire by their own ttl")
		}
	})
}

func TestFlightLastsWhileAnyoneWaits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var g Flights[string, int]
		runs := 0
		work := func(ctx context.Context) (int, error) {
			runs++
			select {
			case <-ctx.Done():
				return 0, ctx.Err()
			case <-time.After(time.Minute):
				return runs, nil
			}
		}
		impatient := func() {
			ctx, cancel := context.WithTimeout(t.Context(), time.Second)
			defer cancel()
			if _, led, err := g.Do(ctx, "k", work); !led || !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("the first caller got led=%v, %v", led, err)
			}
		}
		go impatient()
		synctest.Wait()
		if v, led, err := g.Do(t.Context(), "k", work); v != 1 || led || err != nil {
			t.Errorf("the second caller got %d, led=%v, %v", v, led, err)
		}
		start := time.Now()
		impatient()
		if took := time.Since(start); took != time.Second || runs != 2 {
			t.Errorf("work that nobody wants ended after %v, in run %d", took, runs)
		}
	})
}

func TestAnUnusedStoreLetsGoOfWhatHasExpired(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := NewStore[string, int](1 << 20)
		s.Put("short", 1, 1, time.Second)
		s.Put("long", 2, 1, time.Hour)
		for _, want := range []int{1, 0} {
			time.Sleep(time.Hour - sweepEvery)
			s.mu.Lock()
			if len(s.entries) != want {
				t.Errorf("it holds %d values, want %d", len(s.entries), want)
			}
			s.mu.Unlock()
		}
	})
}
