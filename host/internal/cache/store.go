// Package cache keeps results in memory, and merges identical calls in flight.
package cache

import (
	"container/list"
	"sync"
	"time"
)

// overhead is about what an entry costs beside its value, in bytes.
const overhead = 256

// A Store keeps values until they expire or, least recently used first, until
// it needs their room. It is safe for concurrent use.
type Store[K comparable, V any] struct {
	mu      sync.Mutex
	free    int
	entries map[K]*list.Element
	recent  list.List // of *entry, most recently used first
	size    int
	sweeper *time.Timer // nil while it is empty
}

// sweepEvery bounds how long a store that nobody uses holds what has expired.
const sweepEvery = time.Minute

type entry[K comparable, V any] struct {
	key     K
	value   V
	size    int
	expires time.Time
}

// NewStore returns a store that holds size bytes.
func NewStore[K comparable, V any](size int) *Store[K, V] {
	return &Store[K, V]{size: size, free: size, entries: map[K]*list.Element{}}
}

// Get returns the value that is kept under key.
func (s *Store[K, V]) Get(key K) (value V, ok bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	place := s.entries[key]
	if place == nil {
		return value, false
	}
	e := place.Value.(*entry[K, V])
	if !time.Now().Before(e.expires) {
		s.remove(place)
		return value, false
	}
	s.recent.MoveToFront(place)
	return e.value, true
}

// Put keeps a value of size bytes for ttl, and reports whether it fits.
func (s *Store[K, V]) Put(key K, value V, size int, ttl time.Duration) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if old := s.entries[key]; old != nil {
		s.remove(old)
	}
	if size += overhead; size > s.size {
		return false
	}
	for s.free < size {
		s.remove(s.recent.Back())
	}
	s.free -= size
	s.entries[key] = s.recent.PushFront(&entry[K, V]{key, value, size, time.Now().Add(ttl)})
	if s.sweeper == nil {
		s.sweeper = time.AfterFunc(sweepEvery, s.sweep)
	}
	return true
}

func (s *Store[K, V]) sweep() {
	s.mu.Lock()
	defer s.mu.Unlock()
	now := time.Now()
	for _, place := range s.entries {
		if !now.Before(place.Value.(*entry[K, V]).expires) {
			s.remove(place)
		}
	}
	if s.sweeper = nil; len(s.entries) > 0 {
		s.sweeper = time.AfterFunc(sweepEvery, s.sweep)
	}
}

// Clear drops every value.
func (s *Store[K, V]) Clear() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, place := range s.entries {
		s.remove(place)
	}
}

func (s *Store[K, V]) remove(place *list.Element) {
	e := s.recent.Remove(place).(*entry[K, V])
	delete(s.entries, e.key)
	s.free += e.size
}
