package services

import (
	"archive/zip"
	"bytes"
	"errors"
	"testing"
)

func archiveOf(t *testing.T, sizes ...int) []byte {
	t.Helper()
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for i, size := range sizes {
		entry, err := w.Create(string(rune('a' + i)))
		if err == nil {
			_, err = entry.Write(make([]byte, size))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestUnzipRefuses(t *testing.T) {
	small := archiveOf(t, 10, 0)
	for name, c := range map[string]struct {
		data []byte
		want error
	}{
		"at the limit":      {archiveOf(t, maxUnzipped-1, 1), nil},
		"past the limit":    {archiveOf(t, maxUnzipped, 1), errTooMuchZip},
		"cut short":         {small[:len(small)-30], errOddZip},
		"after another one": {append(archiveOf(t, 5), small...), errOddZip},
	} {
		if _, err := unzip(c.data); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}
