package host

import (
	"cmp"
	"crypto/rand"
	"slices"
)

// A storedResult is output that was too long for a model.
type storedResult struct {
	tenant string
	text   []byte
	chars  int
	marks  []int // the index of every markSpacing'th character
}

const markSpacing = 4096

// keep stores output, and returns its reference if it fits.
func (h *Host) keep(tenant string, output []byte, chars int) string {
	r := &storedResult{tenant: tenant, text: slices.Clone(output), chars: chars}
	for at := 0; len(r.marks) <= r.chars/markSpacing; at, _ = advance(output, at, markSpacing) {
		r.marks = append(r.marks, at)
	}
	ref := "result_" + rand.Text()
	if !h.results.Put(ref, r, len(output), h.opts.Limits.ResultTTL) {
		return ""
	}
	return ref
}

// A Page is a part of a stored result's JSON. Offsets count characters.
type Page struct {
	Text       string `json:"text"`
	NextOffset int    `json:"next_offset,omitempty"` // zero at the end
	TotalChars int    `json:"total_chars"`
}

// Read returns up to limit characters, from offset on, of the output that a
// [Preview] refers to. Zero is the host's MaxInlineChars. Only the tenant that
// made the call can read it. The error is an [*Error].
func (s *Session) Read(ref string, offset, limit int) (Page, error) {
	r, ok := s.host.results.Get(ref)
	if !ok || r.tenant != s.opts.Tenant {
		return Page{}, fail(InvalidArguments, "there is no result %.60q; it may have expired", ref)
	}
	if offset < 0 || offset > r.chars || limit < 0 {
		return Page{}, fail(InvalidArguments, "the offset must be from 0 to %d, and the limit must not be negative", r.chars)
	}
	limit = cmp.Or(limit, s.host.opts.Limits.MaxInlineChars)
	start, _ := advance(r.text, r.marks[offset/markSpacing], offset%markSpacing)
	end, _ := advance(r.text, start, limit)
	page := Page{Text: string(r.text[start:end]), TotalChars: r.chars}
	if limit < r.chars-offset {
		page.NextOffset = offset + limit
	}
	return page, nil
}
