package host

import (
	"context"
	"log/slog"
)

// log takes what a guest prints. A guest cannot choose the level of the program's log.
func (c *call) log(level slog.Level, text string) {
	if c.logged > c.host.opts.Limits.MaxLog {
		return
	}
	c.logged += max(len(text), 1) // or empty lines would have no bound
	c.result.Logs = append(c.result.Logs, LogLine{level, text})
	c.logAttrs(context.Background(), slog.LevelDebug, "tool printed", slog.String("severity", level.String()), c.private("text", text))
}

func (c *call) logAttrs(ctx context.Context, level slog.Level, message string, attrs ...slog.Attr) {
	if logger := c.host.opts.Logger; logger != nil && logger.Enabled(ctx, level) {
		common := []slog.Attr{slog.String("tool", c.result.Tool), slog.String("id", c.result.ID.String())}
		if c.req.Tenant != "" {
			common = append(common, slog.String("tenant", c.req.Tenant))
		}
		logger.LogAttrs(ctx, level, message, append(common, attrs...)...)
	}
}

// private makes an attribute of text that may hold some of the call's data.
func (c *call) private(key, text string) slog.Attr {
	if c.sensitive.Load() {
		text = redacted
	}
	return slog.String(key, text)
}
