package mcp

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolcrib/toolcrib/host"
)

func TestAChunkWaitsThirtySeconds(t *testing.T) {
	for delay, want := range map[time.Duration]error{30*time.Second - 1: nil, 30*time.Second + 1: errStalled} {
		synctest.Test(t, func(t *testing.T) {
			c, outcome := &call{ctx: t.Context(), updates: make(chan update, backlog)}, make(chan error, 1)
			go func() { outcome <- c.onChunk(raw("1")) }()
			time.Sleep(delay)
			close((<-c.updates).sent)
			equal(t, errors.Is(<-outcome, want), true)
		})
	}
}

func TestProgressPastTheBacklogIsDropped(t *testing.T) {
	c := &call{updates: make(chan update, backlog)}
	for sent := 1; sent <= 257; sent++ {
		c.onProgress(host.Progress{})
		equal(t, len(c.updates), min(sent, 256))
	}
}

func TestAQuestionLastsTenMinutes(t *testing.T) {
	for delay, lasts := range map[time.Duration]bool{10*time.Minute - 1: true, 10*time.Minute + 1: false} {
		synctest.Test(t, func(t *testing.T) {
			var paused pausedCalls
			c := new(call)
			c.ctx, c.cancel = context.WithCancel(t.Context())
			state := paused.pause(c, question{form: new(sdk.ElicitParams)})
			time.Sleep(delay)
			equal(t, paused.take(state) != nil, lasts)
			equal(t, c.ctx.Err() == nil, lasts)
		})
	}
}
