package services

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"io"

	"github.com/toolcrib/toolcrib/plugins/groovy/internal/deflate"
	"github.com/toolcrib/toolcrib/plugins/internal/engine"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

// maxUnzipped bounds the work of both directions.
const maxUnzipped = 1 << 20

const errTooMuchGzip = refusal("more than 1 MiB in a GZIP stream")

var gzips = engine.Services{
	// gzip gives what follows the header.
	"gzip": engine.HeavyPast(4096, engine.Charged(1<<20, 12, toBytes(func(args wire.List) ([]byte, error) {
		data := bytesAt(args, 0)
		if len(data) > maxUnzipped {
			return nil, errTooMuchGzip
		}
		zipped := binary.LittleEndian.AppendUint32(deflate.Compress(data), crc32.ChecksumIEEE(data))
		return binary.LittleEndian.AppendUint32(zipped, uint32(len(data))), nil
	}))),
	"gunzip": unzipping(func(args wire.List) ([]byte, error) {
		return unzipped(gzip.NewReader(bytes.NewReader(bytesAt(args, 0))))
	}),
	// inflate takes bytes, and whether they lack zlib's header.
	"inflate": unzipping(func(args wire.List) ([]byte, error) {
		source := bytes.NewReader(bytesAt(args, 0))
		if args.Bool(1) {
			return unzipped(flate.NewReader(source), nil)
		}
		return unzipped(zlib.NewReader(source))
	}),
}

// unzipCharge covers reading the most, and replying with it.
const unzipCharge = 6 * maxUnzipped

func unzipping(f func(wire.List) ([]byte, error)) engine.Service {
	return engine.Charged(unzipCharge, 0, toBytes(f))
}

func unzipped(reader io.Reader, err error) ([]byte, error) {
	if err != nil {
		return orMalformed(nil, err)
	}
	data, err := io.ReadAll(io.LimitReader(reader, maxUnzipped+1))
	if len(data) > maxUnzipped {
		return nil, errTooMuchGzip
	}
	return orMalformed(data, err)
}
