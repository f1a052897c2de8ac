package services

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha1" //nolint:gosec // Web Crypto has it, and scripts choose their hash
	"crypto/sha256"
	"crypto/sha512"
	"fmt"
	"hash"
	"slices"

	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/engine"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

var cryptography = engine.Services{
	"randomBytes": func(_ *engine.Run, args wire.List) (wire.Value, error) {
		return randomBytes(min(max(args.Int(0), 0), maxRandomBytes)), nil
	},
	"randomUUID": func(*engine.Run, wire.List) (wire.Value, error) {
		b := []byte(randomBytes(16))
		b[6], b[8] = b[6]&0x0F|0x40, b[8]&0x3F|0x80 // the version and the variant
		return wire.String(fmt.Sprintf("%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:])), nil
	},
	"digest": digest,
}

const maxRandomBytes = 1 << 16

func randomBytes(count int) wire.Bytes {
	b := make([]byte, count)
	rand.Read(b)
	return b
}

// digest takes a hash's name and data. Given a key as well it makes an HMAC, and
// given a signature after that it tells whether they agree.
func digest(r *engine.Run, args wire.List) (wire.Value, error) {
	newHash := hashNamed(args.String(0))
	if newHash == nil {
		return engine.Throw(bytecode.TypeError, "Unrecognized algorithm name"), nil
	}
	h := newHash()
	if len(args) > 2 {
		key := args.Bytes(2)
		if len(key) > h.BlockSize() { // hmac.New would do this, but could not be stopped
			var err error
			if key, err = sum(r, h, key); err != nil {
				return nil, err
			}
		}
		h = hmac.New(newHash, key)
	}
	result, err := sum(r, h, args.Bytes(1))
	if len(args) > 3 {
		return wire.Bool(hmac.Equal(result, args.Bytes(3))), err
	}
	return result, err
}

func hashNamed(name wire.String) func() hash.Hash {
	switch name {
	case "SHA-1":
		return sha1.New
	case "SHA-256":
		return sha256.New
	case "SHA-384":
		return sha512.New384
	case "SHA-512":
		return sha512.New
	}
	return nil
}

func sum(r *engine.Run, h hash.Hash, data []byte) (wire.Bytes, error) {
	for part := range slices.Chunk(data, 256<<10) {
		if err := r.Check(); err != nil {
			return nil, err
		}
		h.Write(part)
	}
	return h.Sum(nil), nil
}
