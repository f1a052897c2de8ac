package extism

import (
	"bytes"
	"log/slog"
	"math"
)

func (c *call) logRoom() int {
	if c.Log == nil {
		return 0
	}
	return max(c.MaxLog-c.logged, 0)
}

// logLevel tells the plugin to log everything until its log is full, and then nothing.
func (c *call) logLevel() uint64 {
	const trace, off = 0, math.MaxInt32
	if c.logRoom() == 0 {
		return off
	}
	return trace
}

func (c *call) log(level slog.Level, message []byte) {
	if room := c.logRoom(); room > 0 {
		c.logged += min(len(message), room) + 1 // so that empty lines count too
		c.Log(level, cut(message, room))
	}
}

func logAt(level slog.Level) func(*call, []uint64) error {
	return func(c *call, stack []uint64) error {
		message, err := c.memory.take(stack[0])
		if err == nil {
			c.log(level, message)
		}
		return err
	}
}

// lines logs what a plugin prints, a line at a time.
type lines struct {
	call    *call
	level   slog.Level
	pending []byte
}

func (l *lines) Write(text []byte) (int, error) {
	for line := range bytes.Lines(text) {
		room := l.call.logRoom() - len(l.pending)
		if room <= 0 {
			break
		}
		if l.pending = append(l.pending, line[:min(len(line), room)]...); line[len(line)-1] == '\n' {
			l.flush()
		}
	}
	return len(text), nil
}

func (l *lines) flush() {
	if len(l.pending) > 0 {
		l.call.log(l.level, bytes.TrimSuffix(bytes.TrimSuffix(l.pending, []byte("\n")), []byte("\r")))
		l.pending = l.pending[:0]
	}
}
