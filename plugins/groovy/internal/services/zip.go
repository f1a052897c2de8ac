package services

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"io"
	"unicode/utf8"

	"github.com/toolcrib/toolcrib/plugins/internal/engine"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

const (
	errOddZip     = refusal("a ZIP archive that is malformed, encrypted or out of order")
	errTooMuchZip = refusal("more than 1 MiB in a ZIP archive")
)

var zips = engine.Services{
	"unzip": func(r *engine.Run, args wire.List) (wire.Value, error) {
		const perEntry = 8 << 10
		data := bytesAt(args, 0)
		if err := r.Charge(unzipCharge + perEntry*bytes.Count(data, []byte("PK\x01\x02"))); err != nil {
			return nil, err
		}
		return reply(unzip(data))
	},
}

// unzip gives the name and the bytes of each entry. Java reads them from the start and Go
// from the directory at the end, so it takes only an archive on which those agree.
func unzip(data []byte) (wire.Value, error) {
	const encrypted, sizesFollow = 1, 8
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, errOddZip
	}
	entries, room, end := wire.List{}, maxUnzipped, int64(0)
	for _, f := range archive.File {
		start, err := f.DataOffset()
		if err != nil || start < end || start > int64(len(data)) || !isHeaderOf(f.Name, data[end:start]) ||
			!utf8.ValidString(f.Name) || f.Flags&encrypted != 0 || f.Method == zip.Store && f.Flags&sizesFollow != 0 {
			return nil, errOddZip
		}
		content, err := readEntry(f, room+1)
		if room -= len(content); room < 0 {
			return nil, errTooMuchZip
		}
		if err != nil || f.CompressedSize64 > uint64(len(data)) {
			return nil, errOddZip
		}
		end = start + int64(f.CompressedSize64)
		entries = append(entries, wire.List{wire.String(f.Name), wire.FromLatin1(content)})
	}
	return entries, nil
}

// isHeaderOf reports whether all that lies before an entry's data is its local header,
// after the sizes of the entry before it.
func isHeaderOf(name string, gap []byte) bool {
	const longestSizes, fixed = 24, 26
	sizes, header, _ := bytes.Cut(gap, []byte("PK\x03\x04"))
	if len(sizes) > longestSizes || len(header) < fixed {
		return false
	}
	extra := int(binary.LittleEndian.Uint16(header[fixed-2:]))
	return len(header) == fixed+len(name)+extra && bytes.HasPrefix(header[fixed:], []byte(name))
}

func readEntry(f *zip.File, most int) ([]byte, error) {
	r, err := f.Open()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return io.ReadAll(io.LimitReader(r, int64(most)))
}
