package javascript

import (
	"testing"

	"github.com/toolcrib/toolcrib/plugins/internal/language/languagetest"
)

func TestServicesTakeAnyArguments(t *testing.T) {
	languagetest.NewProber(t, definition(), seeds(t)).Test(t)
}

func BenchmarkServices(b *testing.B) { languagetest.NewProber(b, definition(), seeds(b)).Benchmark(b) }
