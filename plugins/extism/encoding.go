package extism

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/toolcrib/toolcrib/internal/rawjson"
	"github.com/toolcrib/toolcrib/plugins"
)

// An Encoding says what a plugin's bytes are.
type Encoding uint8

// The encodings.
const (
	// Auto is JSON, except that output which is not JSON is taken for Text.
	Auto Encoding = iota
	// JSON is the tool's value, with its numbers as they were written. No output is null.
	JSON
	// Text is the characters of a string, in UTF-8.
	Text
	// Base64 is any bytes, which the tool has as a string in standard base64.
	Base64
)

// toPlugin returns bytes of its own, since the plugin can write to them.
func (e Encoding) toPlugin(input json.RawMessage) ([]byte, error) {
	if e == Auto || e == JSON {
		return bytes.Clone(input), nil
	}
	if input = bytes.TrimSpace(input); !bytes.HasPrefix(input, []byte(`"`)) {
		return nil, failf("the plugin's input must be a string")
	}
	text := rawjson.Unquote(make([]byte, 0, len(input)), input)
	if e == Text {
		return text, nil
	}
	data, err := base64.StdEncoding.AppendDecode(nil, text)
	if err != nil {
		return nil, failf("the plugin's input must be base64: %v", err)
	}
	return data, nil
}

// fromPlugin returns JSON of at most limit bytes, which shares nothing with output.
func (e Encoding) fromPlugin(output []byte, limit int) (value json.RawMessage, err error) {
	if len(output) <= limit {
		value, err = e.encode(output, limit)
	}
	if max(len(output), len(value)) > limit {
		return nil, &plugins.LimitError{Limit: plugins.OutputLimit, Max: limit}
	}
	return value, err
}

// allocation bounds what fromPlugin allocates.
func (e Encoding) allocation(output []byte, limit int) uint64 {
	switch {
	case len(output) > limit:
		return 0
	case e == Auto: // which may try JSON, and then text
		return uint64(len(output) + quotedSize(output, limit))
	case e == Text:
		return uint64(quotedSize(output, limit))
	}
	return uint64(len(output)*4/3 + 8)
}

// quotedSize is never less than quote's length.
func quotedSize(text []byte, limit int) int {
	size := len(text) + len(`""`)
	for _, c := range text {
		if c < ' ' && c != '\n' {
			size += len(`\u000`)
		} else if c == '\n' || c == '"' || c == '\\' {
			size++
		}
	}
	return min(size, limit+6*quoteStep+len(`""`))
}

const quoteStep = 32 << 10

func (e Encoding) encode(output []byte, limit int) (json.RawMessage, error) {
	switch {
	case e == Base64:
		return append(base64.StdEncoding.AppendEncode(append(make([]byte, 0, e.allocation(output, limit)), '"'), output), '"'), nil
	case !utf8.Valid(output):
		return nil, failf("the plugin's output is not UTF-8")
	case e == Text:
		return quote(output, limit), nil
	case len(output) == 0:
		return json.RawMessage("null"), nil
	}
	var compact bytes.Buffer
	err := json.Compact(&compact, bytes.TrimPrefix(output, []byte("\ufeff")))
	if err != nil && e == Auto && !strings.HasSuffix(err.Error(), "exceeded max depth") {
		return quote(output, limit), nil
	}
	if err != nil {
		return nil, failf("the plugin's output is not JSON: %v", err)
	}
	if err := rawjson.Check(compact.Bytes(), rawjson.MaxDepth); err != nil {
		return nil, failf("the plugin's output cannot be used: %s", err.Message)
	}
	return compact.Bytes(), nil
}

// quote stops soon after it passes limit, since escapes can make text six times as long.
func quote(text []byte, limit int) json.RawMessage {
	value := append(make([]byte, 0, quotedSize(text, limit)), '"')
	var quoted []byte
	for part := range slices.Chunk(text, quoteStep) {
		quoted = rawjson.Quote(quoted[:0], string(part))
		if value = append(value, quoted[1:len(quoted)-1]...); len(value) > limit {
			break
		}
	}
	return append(value, '"')
}
