package services

import (
	"crypto/aes"
	"crypto/cipher"

	"github.com/toolcrib/toolcrib/plugins/internal/engine"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

var ciphers = engine.Services{"aes": engine.Charged(0, 1, toBytes(runAES))}

// runAES takes a mode, whether to encrypt, a key, an IV, the data and, for GCM, more data to authenticate.
// The library pads. The result is nil if GCM finds the data forged.
func runAES(args wire.List) ([]byte, error) {
	const errMisfit = refusal("AES with a key, an IV or data of this size")
	mode, encrypts, iv, data := args.String(0), args.Bool(1), bytesAt(args, 3), bytesAt(args, 4)
	block, err := aes.NewCipher(bytesAt(args, 2))
	switch {
	case err != nil, len(iv) > aes.BlockSize, mode != "GCM" && len(data)%aes.BlockSize != 0, mode == "CBC" && len(iv) != aes.BlockSize:
		return nil, errMisfit
	case mode == "GCM":
		gcm, err := cipher.NewGCMWithNonceSize(block, len(iv))
		if err != nil {
			return nil, errMisfit
		} else if encrypts {
			return gcm.Seal(nil, iv, data, bytesAt(args, 5)), nil
		}
		return orMalformed(gcm.Open(nil, iv, data, bytesAt(args, 5)))
	case mode == "CBC" && encrypts:
		cipher.NewCBCEncrypter(block, iv).CryptBlocks(data, data)
	case mode == "CBC":
		cipher.NewCBCDecrypter(block, iv).CryptBlocks(data, data)
	default:
		step := block.Decrypt
		if encrypts {
			step = block.Encrypt
		}
		for i := 0; i < len(data); i += aes.BlockSize {
			step(data[i:], data[i:])
		}
	}
	return data, nil
}
