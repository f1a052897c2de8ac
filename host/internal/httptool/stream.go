package httptool

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/toolcrib/toolcrib/host/internal/egress"
	"github.com/toolcrib/toolcrib/internal/rawjson"
)

// A chunkReader gives the next chunk of a stream, or io.EOF.
type chunkReader func(context.Context, *lineReader) (json.RawMessage, error)

// chunkReader is nil if the answer is not a stream.
func (a *answer) chunkReader() chunkReader {
	switch a.mediaType() {
	case "text/event-stream":
		return a.nextEvent
	case "application/x-ndjson", "application/ndjson", "application/jsonl", "application/x-jsonl",
		"application/jsonlines", "application/x-jsonlines", "application/stream+json":
		return a.nextLine
	}
	return nil
}

// stream emits each chunk before it reads on, and gives them all as an array.
func (a *answer) stream(ctx context.Context, next chunkReader, emit func(context.Context, json.RawMessage) error) (json.RawMessage, error) {
	lines := &lineReader{source: bufio.NewReader(a.Response)}
	for all := []byte{'['}; ; {
		chunk, err := next(ctx, lines)
		if errors.Is(err, io.EOF) {
			return closeWith(all, ']'), nil
		}
		if err != nil {
			return nil, err
		}
		if all = append(append(all, chunk...), ','); len(all) > a.limits.MaxOutput {
			return nil, a.unusable(egress.TooLarge, fmt.Sprintf("its chunks together are more than the limit of %d bytes (MaxOutput)", a.limits.MaxOutput))
		}
		if emit != nil {
			if err := emit(ctx, chunk); err != nil {
				return nil, err
			}
		}
	}
}

// nextLine reads NDJSON.
func (a *answer) nextLine(ctx context.Context, lines *lineReader) (json.RawMessage, error) {
	for {
		line, err := lines.next()
		if err != nil {
			return nil, err
		}
		if line = bytes.TrimSpace(line); len(line) == 0 {
			continue
		}
		if rawjson.Check(line, a.limits.MaxDepth-1) != nil {
			return nil, a.unusable(egress.Failed, fmt.Sprintf("line %d of its stream is not JSON that can be used: %s", lines.count, a.secrets.Excerpt(line, 200)))
		}
		return a.json(ctx, slices.Clone(line))
	}
}

// nextEvent reads server-sent events, as the HTML standard defines them. It also
// delivers a last event that lacks its blank line, if the body ended cleanly.
func (a *answer) nextEvent(ctx context.Context, lines *lineReader) (json.RawMessage, error) {
	var name, data []byte
	for {
		line, err := lines.next()
		switch {
		case err != nil && (data == nil || !errors.Is(err, io.EOF)):
			return nil, err
		case len(line) == 0 && data != nil:
			return a.event(ctx, name, data[:len(data)-1])
		case len(line) == 0:
			name = nil
		}
		field, value, _ := bytes.Cut(line, []byte(":"))
		switch value = bytes.TrimPrefix(value, []byte(" ")); string(field) {
		case "data":
			data = append(append(data, value...), '\n')
		case "event":
			name = slices.Clone(value)
		}
	}
}

func (a *answer) event(ctx context.Context, name, data []byte) (chunk json.RawMessage, err error) {
	// In " 42", from a stream of words, the space matters.
	trimmed := bytes.TrimSpace(data)
	isBare := len(trimmed) == len(data) || rawjson.KindOf(rawjson.At(trimmed, 0))&(rawjson.Object|rawjson.Array) != 0
	if isBare && rawjson.Check(trimmed, a.limits.MaxDepth-2) == nil {
		chunk, err = a.json(ctx, trimmed)
	} else {
		chunk, err = a.text(ctx, data)
	}
	if err != nil || len(name) == 0 || string(name) == "message" {
		return chunk, err
	}
	name, err = a.text(ctx, name)
	return fmt.Appendf(nil, `{"event":%s,"data":%s}`, name, chunk), err
}

// A lineReader splits at CR, LF or both. Unlike bufio.Scanner, it looks at each byte
// once, and never takes what a broken connection left for a whole line.
type lineReader struct {
	source  *bufio.Reader
	line    []byte
	count   int
	afterCR bool
}

// next gives a line, which is good until the next call.
func (r *lineReader) next() ([]byte, error) {
	for r.line = r.line[:0]; ; {
		c, err := r.source.ReadByte()
		if err != nil && (len(r.line) == 0 || !errors.Is(err, io.EOF)) {
			return nil, err
		}
		skip := r.afterCR && c == '\n'
		switch r.afterCR = c == '\r'; {
		case skip:
		case err == nil && c != '\r' && c != '\n':
			r.line = append(r.line, c)
		default:
			if r.count++; r.count == 1 {
				return bytes.TrimPrefix(r.line, byteOrderMark), nil
			}
			return r.line, nil
		}
	}
}
