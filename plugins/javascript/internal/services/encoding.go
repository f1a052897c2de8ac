package services

import (
	"encoding/base64"
	"encoding/binary"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/engine"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

var encodings = engine.Services{
	"encodeText": func(_ *engine.Run, args wire.List) (wire.Value, error) {
		return wire.Bytes(args.String(0).UTF8()), nil
	},
	"encodingName": encodingName,
	"decodeText":   decodeText,
	"btoa":         piecewise(toBase64),
	"atob":         piecewise(fromBase64),
}

// A decoder reads what it can of some bytes. If more follow, it leaves an
// unfinished character for later. What is not valid it replaces.
type decoder func(data []byte, more bool) (text string, used int, valid bool)

// charsets are those of the Encoding Standard that TextDecoder supports. The first
// label is the name.
var charsets = []struct {
	labels string
	decode decoder
}{
	{"utf-8 utf8 unicode-1-1-utf-8 unicode11utf8 unicode20utf8 x-unicode20utf8", decodeUTF8},
	{"utf-16le utf-16 ucs-2 unicode unicodefeff csunicode iso-10646-ucs-2", decodeUTF16(binary.LittleEndian)},
	{"utf-16be unicodefffe", decodeUTF16(binary.BigEndian)},
	{"windows-1252 latin1 l1 ascii us-ascii ansi_x3.4-1968 cp1252 x-cp1252 cp819 ibm819 csisolatin1 " +
		"iso-8859-1 iso8859-1 iso88591 iso_8859-1 iso_8859-1:1987 iso-ir-100", decodeWindows1252},
}

const asciiSpace = "\t\n\f\r "

// encodingName gives the name that a label stands for, or undefined.
func encodingName(_ *engine.Run, args wire.List) (wire.Value, error) {
	const pastAnyLabel = 32
	label := strings.Trim(string(args.String(0)), asciiSpace)
	label = strings.ToLower(label[:min(len(label), pastAnyLabel)])
	for _, charset := range charsets {
		if labels := strings.Fields(charset.labels); slices.Contains(labels, label) {
			return wire.String(labels[0]), nil
		}
	}
	return nil, nil
}

// maxDecoded is how many bytes decodeText takes at a time.
const maxDecoded = 256 << 10

// decodeText takes a charset's name, bytes, and whether more follow. It gives the
// text of their start, how many it used, and whether they were valid.
func decodeText(r *engine.Run, args wire.List) (wire.Value, error) {
	data := args.Bytes(1)
	if err := r.Charge(16 * min(len(data), maxDecoded)); err != nil {
		return nil, err
	}
	for _, charset := range charsets {
		if name, _, _ := strings.Cut(charset.labels, " "); name == string(args.String(0)) {
			text, used, valid := charset.decode(data[:min(len(data), maxDecoded)], args.Bool(2) || len(data) > maxDecoded)
			return wire.List{wire.String(text), wire.Number(used), wire.Bool(valid)}, nil
		}
	}
	return nil, nil
}

func decodeUTF8(data []byte, more bool) (string, int, bool) {
	if utf8.Valid(data) {
		return string(data), len(data), true
	}
	text := make([]byte, 3*len(data))
	// The only error left is that the last character is unfinished.
	length, used, _ := unicode.UTF8.NewDecoder().Transform(text, data, !more)
	return string(text[:length]), used, utf8.Valid(data[:used])
}

func decodeUTF16(order binary.ByteOrder) decoder {
	return func(data []byte, more bool) (string, int, bool) {
		units := make([]uint16, len(data)/2)
		for i := range units {
			units[i] = order.Uint16(data[2*i:])
		}
		if last := len(units) - 1; last >= 0 && units[last]&0xFC00 == 0xD800 {
			units = units[:last]
		}
		chars := utf16.Decode(units)
		if !more && 2*len(units) < len(data) {
			return string(append(chars, utf8.RuneError)), len(data), false
		}
		return string(chars), 2 * len(units), slices.Equal(utf16.Encode(chars), units)
	}
}

func decodeWindows1252(data []byte, _ bool) (string, int, bool) {
	chars := make([]rune, len(data))
	for i, b := range data {
		if chars[i] = charmap.Windows1252.DecodeByte(b); chars[i] == utf8.RuneError {
			chars[i] = rune(b) // the Encoding Standard leaves no gaps
		}
	}
	return string(chars), len(data), true
}

func toBase64(p piece) (wire.Value, string) {
	data := make([]byte, 0, len(p.text))
	for _, c := range p.text {
		if c > 0xFF {
			return engine.Throw(bytecode.SyntaxError, "Invalid character"), ""
		}
		data = append(data, byte(c))
	}
	end := len(data)
	if p.more {
		end -= end % 3
	}
	return wire.String(base64.StdEncoding.EncodeToString(data[:end])), string(wire.FromLatin1(data[end:]))
}

func fromBase64(p piece) (wire.Value, string) {
	text := strings.Map(func(c rune) rune {
		if strings.ContainsRune(asciiSpace, c) {
			return -1
		}
		return c
	}, p.text)
	end := len(text)
	if p.more {
		end = max(end-1, 0) &^ 3 // the last group may be padded
	} else if end%4 == 0 {
		text = strings.TrimSuffix(strings.TrimSuffix(text, "="), "=")
		end = len(text)
	}
	data, err := base64.RawStdEncoding.DecodeString(text[:end])
	if err != nil {
		return engine.Throw(bytecode.SyntaxError, "The string to be decoded is not correctly encoded."), ""
	}
	return wire.FromLatin1(data), text[end:]
}
