package services

import (
	"bytes"
	"crypto/hmac"
	"crypto/md5" //nolint:gosec // scripts choose their hash
	"crypto/rand"
	"crypto/sha1" //nolint:gosec // as above
	"crypto/sha256"
	"crypto/sha3"
	"crypto/sha512"
	"encoding/base64"
	"encoding/hex"
	"hash"
	"hash/crc32"
	"net/url"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/toolcrib/toolcrib/plugins/internal/engine"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

// Bytes cross as a text with one character for each.
var byteServices = engine.Services{
	"encode": engine.Charged(0, 6, toBytes(func(args wire.List) ([]byte, error) { return encode(string(args.String(0)), args.String(1)) })),
	"decode": engine.Charged(0, 6, toText(func(args wire.List) (string, error) { return decode(bytesAt(args, 0), args.String(1)) })),
	// encodeBase64 takes bytes, whether they are for a URL, and whether to pad.
	"encodeBase64": engine.Charged(0, 2, toText(func(args wire.List) (string, error) {
		text := alphabet(args.Bool(1)).EncodeToString(bytesAt(args, 0))
		if args.Bool(2) {
			text += "=="[:-len(text)&3]
		}
		return text, nil
	})),
	"decodeBase64": toBytes(func(args wire.List) ([]byte, error) { return decodeBase64(string(args.String(0)), args.Bool(1)) }),
	"encodeHex":    engine.Charged(0, 4, toText(func(args wire.List) (string, error) { return hex.EncodeToString(bytesAt(args, 0)), nil })),
	"decodeHex":    toBytes(func(args wire.List) ([]byte, error) { return orMalformed(hex.DecodeString(string(args.String(0)))) }),
	"escapeForm": engine.Charged(0, 16, toText(func(args wire.List) (string, error) {
		return formEscapes.Replace(url.QueryEscape(string(bytesAt(args, 0)))), nil
	})),
	"digest": toBytes(digest),
	"randomBytes": func(r *engine.Run, args wire.List) (wire.Value, error) {
		count := min(max(args.Int(0), 0), engine.MaxRequest)
		if err := r.Charge(4 * count); err != nil {
			return nil, err
		}
		b := make([]byte, count)
		rand.Read(b)
		return wire.FromLatin1(b), nil
	},
	"crc32": func(_ *engine.Run, args wire.List) (wire.Value, error) {
		return wire.Number(crc32.Update(uint32(int64(args.Number(1))), crc32.IEEETable, bytesAt(args, 0))), nil
	},
}

// formEscapes are where Java's URLEncoder differs from Go's.
var formEscapes = strings.NewReplacer("%2A", "*", "~", "%7E")

// toBytes gives undefined in place of nil, which stands for malformed input.
func toBytes(f func(wire.List) ([]byte, error)) engine.Service {
	return func(_ *engine.Run, args wire.List) (wire.Value, error) {
		b, err := f(args)
		if b == nil {
			return reply(nil, err)
		}
		return reply(wire.FromLatin1(b), err)
	}
}

func toText(f func(wire.List) (string, error)) engine.Service {
	return func(_ *engine.Run, args wire.List) (wire.Value, error) {
		text, err := f(args)
		return reply(wire.String(text), err)
	}
}

func orMalformed(b []byte, err error) ([]byte, error) {
	if err != nil {
		return nil, nil //nolint:nilerr // the library chooses the exception
	}
	if b == nil {
		b = []byte{}
	}
	return b, nil
}

func bytesAt(args wire.List, i int) []byte {
	b := make([]byte, 0, utf8.RuneCountInString(string(args.String(i))))
	for _, c := range args.String(i) {
		b = append(b, byte(c))
	}
	return b
}

var charsets = map[wire.String]encoding.Encoding{
	"UTF-8":        unicode.UTF8,
	"UTF-16":       unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	"UTF-16BE":     unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
	"UTF-16LE":     unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
	"US-ASCII":     charmap.ISO8859_1,
	"ISO-8859-1":   charmap.ISO8859_1,
	"windows-1252": charmap.Windows1252,
}

const errCharset = refusal("malformed text in this charset")

// encode writes a question mark for what the charset lacks.
func encode(text string, charset wire.String) ([]byte, error) {
	switch table, isTable := charsets[charset].(*charmap.Charmap); {
	case !utf8.ValidString(text) || charsets[charset] == nil:
		return nil, errCharset
	case charset == "UTF-8" || text == "":
		return []byte(text), nil
	case isTable:
		b := make([]byte, 0, len(text))
		for _, c := range text {
			code, ok := table.EncodeRune(c)
			if !ok || charset == "US-ASCII" && c >= utf8.RuneSelf {
				code = '?'
			}
			b = append(b, code)
		}
		return b, nil
	}
	b := make([]byte, 2+2*len(text))
	length, _, err := charsets[charset].NewEncoder().Transform(b, []byte(text), true)
	return b[:length], err
}

func decode(b []byte, charset wire.String) (string, error) {
	if charsets[charset] == nil {
		return "", errCharset
	}
	if charset == "UTF-8" && utf8.Valid(b) {
		return string(b), nil
	}
	if charset == "US-ASCII" {
		for i, c := range b {
			if c >= utf8.RuneSelf {
				b[i] = 0xFF // which UTF-8 replaces, one for one
			}
		}
		charset = "UTF-8"
	}
	decoded := make([]byte, 3*len(b))
	length, _, err := charsets[charset].NewDecoder().Transform(decoded, b, true)
	text := string(decoded[:length])
	// Java counts the errors in a surrogate differently.
	if err != nil || charset == "UTF-8" && bytes.IndexByte(b, 0xED) >= 0 ||
		strings.HasPrefix(string(charset), "UTF-16") && strings.ContainsRune(text, utf8.RuneError) {
		return "", errCharset
	}
	return text, nil
}

func alphabet(forURL bool) *base64.Encoding {
	if forURL {
		return base64.RawURLEncoding
	}
	return base64.RawStdEncoding
}

// decodeBase64 takes the right padding or none, as Java's decoder does.
func decodeBase64(text string, forURL bool) ([]byte, error) {
	bare := strings.TrimRight(text, "=")
	if padding := len(text) - len(bare); padding > 0 && padding != -len(bare)&3 || strings.ContainsAny(bare, "\r\n") {
		return nil, nil
	}
	return orMalformed(alphabet(forURL).DecodeString(bare))
}

var hashes = map[wire.String]func() hash.Hash{
	"MD5": md5.New, "SHA-1": sha1.New, "SHA-224": sha256.New224, "SHA-256": sha256.New, "SHA-384": sha512.New384, "SHA-512": sha512.New,
	"SHA3-256": func() hash.Hash { return sha3.New256() }, "SHA3-512": func() hash.Hash { return sha3.New512() },
}

// digest takes a hash's name and bytes. Given a key as well, it makes an HMAC.
func digest(args wire.List) ([]byte, error) {
	newHash := hashes[args.String(0)]
	if newHash == nil {
		return nil, refusal("this hash")
	}
	h := newHash()
	if len(args) > 2 {
		h = hmac.New(newHash, bytesAt(args, 2))
	}
	h.Write(bytesAt(args, 1))
	return h.Sum(nil), nil
}
