package groovy

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/plugins/internal/language/languagetest"
)

// BenchmarkXML works on a document of about 1 MB.
func BenchmarkXML(b *testing.B) {
	const lines = 8000
	line := "  <line id=\"7\" unit=\"EA\">\n    <sku>A-1000</sku>\n    <text>Nuts &amp; bolts, zinc plated</text>\n    <price>2.50</price>\n  </line>\n"
	input, _ := json.Marshal("<order>\n" + strings.Repeat(line, lines) + "</order>") // strings always marshal
	for name, source := range map[string]string{
		"slurp":     `new XmlSlurper().parseText(input).line.size()`,
		"parse":     `new XmlParser().parseText(input).line.size()`,
		"query":     `new XmlSlurper().parseText(input).line.findAll { it.@id == 7 && it.price.toBigDecimal() > 1 }.size()`,
		"serialize": `XmlUtil.serialize(new XmlSlurper().parseText(input)).count('<sku>')`,
		"build":     `def w = new StringWriter(); new MarkupBuilder(w).order { 8000.times { line(id: 7) { sku('A'); price(2.50) } } }; w.toString().count('<sku>')`,
	} {
		b.Run(name, func(b *testing.B) {
			benchmark(b, languagetest.Case{Name: name, Source: "import groovy.xml.*\n" + source, Input: input, Want: fmt.Append(nil, lines)})
		})
	}
}
