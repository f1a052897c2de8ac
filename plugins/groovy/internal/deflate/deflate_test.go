package deflate

import (
	"bytes"
	"compress/flate"
	"io"
	"math/rand/v2"
	"testing"
)

// That the bytes are Java's is among the cases of package groovy.
func TestWhatIsCompressedInflates(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		data, spread := make([]byte, random.IntN(1<<random.IntN(18))), float64(int(1)<<random.IntN(12))/8
		for i := range data {
			data[i] = byte(int(random.ExpFloat64() * spread))
		}
		got, err := io.ReadAll(flate.NewReader(bytes.NewReader(Compress(data))))
		if err != nil || !bytes.Equal(got, data) {
			t.Fatalf("%d bytes with a spread of %v came back as %d, %v", len(data), spread, len(got), err)
		}
	}
}
