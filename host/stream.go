package host

import (
	"context"
	"encoding/json"
	"errors"
	"strconv"
	"time"

	"github.com/toolcrib/toolcrib/host/internal/gofunc"
	"github.com/toolcrib/toolcrib/internal/rawjson"
)

// Emit sends a chunk, as JSON, from the streaming Go tool that was given ctx. It
// blocks until the caller has taken it. The tool should return its error.
func Emit(ctx context.Context, chunk any) error {
	return send(ctx, chunk, func(c *call, data json.RawMessage) error {
		if !c.tool.Streaming {
			return errors.New("the tool emits chunks, but is not declared as streaming")
		}
		return c.emit(ctx, data)
	})
}

// Report sends an update from the Go tool that was given ctx, as a script's
// progress function does: a message, a percentage, or an object with any of
// message, percent, current_step and total_steps.
func Report(ctx context.Context, update any) error {
	return send(ctx, update, func(c *call, data json.RawMessage) error {
		c.progress(ctx, data)
		return nil
	})
}

var errNoTool = errors.New("the context is not that of a running tool")

func send(ctx context.Context, value any, deliver func(*call, json.RawMessage) error) error {
	t, ok := ctx.Value(callerKey{}).(*toolContext)
	if !ok {
		return errNoTool
	}
	data, err := gofunc.Marshal(value)
	if err != nil {
		return err
	}
	if limit := t.host.opts.Limits.MaxOutput; len(data) > limit {
		return fail(ResultTooLarge, "a chunk or update has %d bytes, and the limit is %d (MaxOutput)", len(data), limit)
	}
	t.mu.RLock()
	defer t.mu.RUnlock()
	if t.call == nil {
		return errNoTool
	}
	return deliver(t.call, data)
}

func (c *call) emit(ctx context.Context, chunk json.RawMessage) error {
	c.chunkMu.Lock()
	defer c.chunkMu.Unlock()
	if err := interrupted(ctx); err != nil {
		return err
	}
	c.notify(ctx, Event{Type: EventPartialResult, Data: chunk})
	if c.req.OnChunk == nil {
		return nil
	}
	if err := c.req.OnChunk(chunk); err != nil {
		return stoppedReading(err)
	}
	return nil
}

func stoppedReading(err error) *Error {
	return fail(Canceled, "the caller stopped reading: %v", err).because(err)
}

// A Progress is an update from a running tool. It marshals as Agent Tool progress.
type Progress struct {
	ID       ID  // of the call
	Sequence int // from 1
	Time     time.Time
	Elapsed  time.Duration

	Message    string
	Percent    *float64 // 0 to 100; nil if the tool gave none
	Step       string
	TotalSteps int
	Data       json.RawMessage // the update as the tool gave it
}

func (c *call) wantsProgress() bool {
	return !c.tool.silent && (c.req.OnProgress != nil || c.observed())
}

func (c *call) progress(ctx context.Context, update json.RawMessage) {
	if !c.wantsProgress() {
		return
	}
	c.progressMu.Lock()
	defer c.progressMu.Unlock()
	c.updates++
	p := Progress{ID: c.result.ID, Sequence: c.updates, Time: time.Now(), Elapsed: time.Since(c.result.Started), Data: update}
	p.read(update)
	c.notify(ctx, Event{Type: EventProgress, Data: update})
	if c.req.OnProgress != nil {
		c.req.OnProgress(p)
	}
}

// read takes the fields that it knows from an update, which may be any JSON of any size.
func (p *Progress) read(update json.RawMessage) {
	value := rawjson.Read(update)
	message, percent := value, value
	if value.Kind() == rawjson.Object {
		message, percent = value.Get("message"), value.Get("percent")
		p.Step = textOf(value.Get("current_step"))
		if steps, ok := numberOf(value.Get("total_steps")); ok {
			p.TotalSteps = int(min(max(steps, 0), 1<<31-1))
		}
	}
	p.Message = textOf(message)
	if percent, ok := numberOf(percent); ok {
		p.Percent = new(min(max(percent, 0), 100))
	}
}

func textOf(v rawjson.Value) string {
	if v.Kind() != rawjson.String {
		return ""
	}
	return v.Text()
}

func numberOf(v rawjson.Value) (float64, bool) {
	if v.Kind() != rawjson.Number {
		return 0, false
	}
	f, err := strconv.ParseFloat(v.Text(), 64)
	return f, err == nil
}
