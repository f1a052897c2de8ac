package services

import (
	"crypto/pbkdf2"

	"github.com/toolcrib/toolcrib/plugins/internal/engine"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

// maxRounds keeps a derivation, which cannot be interrupted, well under a second.
const maxRounds = 1 << 19

// pbkdf2 takes a hash's name, a password, a salt, a count of iterations and the key's size.
var derivations = engine.Services{
	"pbkdf2": engine.HeavyPast(0, toBytes(func(args wire.List) ([]byte, error) {
		newHash, iterations, size := hashes[args.String(0)], args.Int(3), args.Int(4)
		if newHash == nil || iterations < 1 || size < 1 || size > 1024 || len(args.String(2)) > 1<<16 {
			return nil, refusal("this derivation of a key")
		}
		if blocks := (size-1)/newHash().Size() + 1; iterations > maxRounds/blocks {
			return nil, refusal("more than 524,288 rounds of PBKDF2")
		}
		return pbkdf2.Key(newHash, args.String(1).UTF8(), bytesAt(args, 2), iterations, size)
	})),
}
