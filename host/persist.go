package host

import (
	"cmp"
	"context"
	"encoding/binary"
	"slices"
	"unicode/utf8"

	"github.com/toolcrib/toolcrib/spec"
)

// A Preview stands in for output that a model is not given whole.
type Preview struct {
	Truncated  bool   `json:"truncated"` // always true: it marks the JSON as a preview
	TotalChars int    `json:"total_chars"`
	Ref        string `json:"ref,omitempty"`    // for Session.Read; empty if the output was not kept
	Reason     string `json:"reason,omitempty"` // why it was not
	Text       string `json:"preview"`          // the start of the output's JSON
}

func (b *builder) compilePersistence() {
	p := &b.persistence
	if declared := b.Interface.PersistencePolicy; declared != nil {
		*p = *declared
	}
	p.Strategy = cmp.Or(p.Strategy, spec.PreviewAndPersist)
	p.MaxChars = cmp.Or(b.Interface.MaxInlineChars, p.MaxChars, b.limits.MaxInlineChars)
	strategies := []spec.Strategy{spec.Inline, spec.PreviewAndPersist, spec.RefOnly, spec.Redact, spec.DropWithReason, spec.NeverPersist}
	switch {
	case !slices.Contains(strategies, p.Strategy):
		b.refuse(spec.FieldPersistence, "the policy's strategy %q is not one of %v", p.Strategy, strategies)
	case p.Strategy == spec.Redact:
		b.sensitive = true
	case p.Strategy == spec.RefOnly && b.sensitive:
		b.refuse(spec.FieldPersistence, "the policy is ref_only, but the tool's data is sensitive and stays out of stores")
	case p.Strategy == spec.Inline && b.Interface.MaxInlineChars > 0:
		b.refuse("max_inline_chars", "has no effect under a policy whose strategy is inline")
	}
}

// persist decides what a model sees of the output, and keeps the rest for reading.
func (c *call) persist(ctx context.Context) *Error {
	policy, output := &c.tool.persistence, c.result.Output
	always := policy.Strategy == spec.RefOnly || policy.Strategy == spec.Redact
	if !always && (len(output) <= policy.MaxChars || policy.Strategy == spec.Inline) {
		return nil
	}
	// A guest gets the output whole, unless a model wrote it and could so get round a redaction.
	if c.parent != nil && c.parent.tool.sandboxed && (!c.byModel || policy.Strategy != spec.Redact) {
		return nil
	}
	_, chars := advance(output, 0, len(output))
	p := &Preview{Truncated: true, TotalChars: chars}
	if !always && p.TotalChars <= policy.MaxChars {
		return nil
	}
	switch {
	case policy.Strategy == spec.Redact:
		p.Reason = cmp.Or(policy.Reason, "the output is redacted")
	case policy.Strategy == spec.DropWithReason || policy.Strategy == spec.NeverPersist || c.sensitive.Load():
		p.Reason = cmp.Or(policy.Reason, "the rest is not kept; ask for less")
	default:
		reader := c.req.Tenant
		if c.byModel {
			reader = c.session.opts.Tenant
		}
		if p.Ref = c.host.keep(reader, output, chars); p.Ref == "" {
			p.Reason = "the rest is too large to keep; ask for less"
		}
	}
	if policy.Strategy == spec.PreviewAndPersist || policy.Strategy == spec.NeverPersist {
		p.fill(output[:min(len(output), cmp.Or(policy.PreviewBytes, len(output)))], policy.MaxChars)
	}
	if c.result.Preview = p; p.Ref != "" {
		c.notify(ctx, Event{Type: EventPersisted, Ref: p.Ref})
	}
	return nil
}

// fill takes as much of text as lets the whole preview, as JSON, stay within limit characters.
func (p *Preview) fill(text []byte, limit int) {
	room, end := limit-utf8.RuneCount(encode(p)), 0
	for end < len(text) {
		size, width := 1, 1 // in bytes of text, and in characters once it is escaped
		switch c := text[end]; {
		case c == '"' || c == '\\' || c < ' ': // JSON has no control characters but white space
			width = len(`\n`)
		case c >= utf8.RuneSelf:
			var r rune
			if r, size = utf8.DecodeRune(text[end:]); size == 1 {
				room = 0 // text ends within a character
			} else if r == '\u2028' || r == '\u2029' {
				width = len(`\u2028`)
			}
		}
		if room -= width; room < 0 {
			break
		}
		end += size
	}
	p.Text = string(text[:end])
}

// advance goes n characters on from start, or to the end of text. It gives the index there, and how far it went.
func advance(text []byte, start, n int) (end, chars int) {
	const word, highBits = 8, 0x8080808080808080
	for end = start; chars < n && end < len(text); {
		if n-chars >= word && len(text)-end >= word && binary.LittleEndian.Uint64(text[end:])&highBits == 0 {
			end, chars = end+word, chars+word
			continue
		}
		_, size := utf8.DecodeRune(text[end:])
		end, chars = end+size, chars+1
	}
	return end, chars
}
