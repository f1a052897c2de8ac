package groovy

import (
	"context"
	"fmt"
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

func TestLargeTextsAreConvertedWithinBounds(t *testing.T) {
	const normalize = `java.text.Normalizer.normalize('\uFDFA' * %d, java.text.Normalizer.Form.NFKD).size()`
	call := languagetest.Call(t, []byte("{}"))
	call.Fetch = func(context.Context, plugins.Request) (plugins.Response, error) { // its pieces end inside characters
		return plugins.Response{Status: 200, Body: []byte("\uFEFF" + strings.Repeat("€", 300_000) + "\xff\xff")}, nil
	}
	for source, want := range map[string]string{
		`fetch('http://api.test').text == '€' * 300000 + '\uFFFD\uFFFD'`: "true",
		fmt.Sprintf(normalize, 190_000):                                  "3420000",
		fmt.Sprintf(normalize, 191_000):                                  "more than 6 MiB",
	} {
		output, err := languagetest.Evaluate(t, builds().Shipped(), "tool", source, call)
		if got := fmt.Sprint(string(output), err); !strings.Contains(got, want) {
			t.Errorf("%s gave %s", source, got)
		}
	}
}
