package javascript

import (
	"testing"

	"github.com/toolcrib/toolcrib/plugins/internal/language/languagetest"
)

func TestServicesTakeAnyArguments(t *testing.T) {
	languagetest.NewProber(t, definition(), seeds(t)).Test(t)
}

func BenchmarkServices(b *testing.B) { languagetest.NewProber(b, definition(), seeds(b)).Benchmark(b) }

func TestACorruptedVMHarmsOnlyItsOwnCall(t *testing.T) {
	languagetest.TestCorruption(t, definition(), `
const rows = Array.from({ length: 300 }, (_, i) => ({ id: i, name: 'n' + i })), names = new Map(rows.map(r => [r.name, r]));
Date.now();
await null;
try { null.x } catch (e) { console.log(e.stack) }
return [JSON.stringify(rows).replace(/\d+/g, '').length, names.get('n7').id.toFixed(1), String(3n ** 9n)]`, `[5701,"7.0","19683"]`)
}
