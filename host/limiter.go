package host

import (
	"context"
	"time"
)

// A Limiter holds several Hosts together to each tool's qps and concurrency.
// Package redis has one. Calls still wait in their own Host's queue.
type Limiter interface {
	// Claim announces a call that wants to start, and does not block. Each denial
	// of the claim must be followed by a call of retry, when it is worth asking again.
	Claim(limit Limit, retry func()) Claim
}

// A Limit is what a tool allows of all Hosts together. Zero is no limit.
type Limit struct {
	Tool        string
	Concurrency int
	QPS         float64
	Burst       int // how many calls may start together at that rate
}

// A Claim is one call's share of a [Limit].
type Claim interface {
	// Ask says whether the call may start now. It does not wait for room.
	Ask(context.Context) (Answer, error)
	// Nest notes that the running call may be waiting for another Claim. It
	// does not block, and may be called again, from any goroutine, or too late.
	Nest()
	// Release ends the claim, granted or not. It does not block.
	Release()
}

// An Answer is the outcome of [Claim.Ask].
type Answer struct {
	Granted bool
	// Delay is the least time that the rate makes a denied call wait.
	Delay time.Duration
	// HeldByParents says that all of the concurrency is with claims that nest.
	HeldByParents bool
}
