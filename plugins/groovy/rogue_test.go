package groovy

import (
	"context"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/plugins"
	"github.com/toolcrib/toolcrib/plugins/internal/language/languagetest"
)

func TestServicesTakeAnyArguments(t *testing.T) {
	languagetest.NewProber(t, definition(), seeds(t)).Test(t)
}

func BenchmarkServices(b *testing.B) { languagetest.NewProber(b, definition(), seeds(b)).Benchmark(b) }

func TestACorruptedVMHarmsOnlyItsOwnCall(t *testing.T) {
	languagetest.TestCorruption(t, definition(), `
def rows = (0..<300).collect { [id: it, name: "n$it"] }, names = rows.collectEntries { [it.name.toString(), it] }
System.currentTimeMillis()
try { 1 / 0 } catch (e) { println e }
[groovy.json.JsonOutput.toJson(rows).replaceAll(/\d+/, '').size(), names.n7.id / 3, "${3G ** 9}"]`, `[5701,2.3333333333,"19683"]`)
}

func TestALargeResponseIsDecodedWhole(t *testing.T) {
	call := languagetest.Call(t, []byte("{}"))
	call.Fetch = func(context.Context, plugins.Request) (plugins.Response, error) { // its pieces end inside characters
		return plugins.Response{Status: 200, Body: []byte("\uFEFF" + strings.Repeat("€", 300_000) + "\xff\xff")}, nil
	}
	const source = `fetch('http://api.test').text == '€' * 300000 + '\uFFFD\uFFFD'`
	if output, err := languagetest.Evaluate(t, builds().Shipped(), "tool", source, call); string(output) != "true" {
		t.Errorf("got %s, %v", output, err)
	}
}
