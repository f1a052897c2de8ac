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

// TestXMLRefusals covers what Groovy would read, at a cost or from elsewhere.
func TestXMLRefusals(t *testing.T) {
	for source, want := range map[string]string{
		`new XmlSlurper().parseText('<a>' * 1001)`:                                               "nested more than 1000 deep",
		`new XmlParser(false, true, true).parseText('<!DOCTYPE a [<!ENTITY e "v">]><a>&e;</a>')`: "XML with a DOCTYPE",
		`XmlUtil.serialize('<!DOCTYPE a><a/>')`:                                                  "XML with a DOCTYPE",
		`new XmlSlurper().parse('order.xml')`:                                                    "argument of type String",
	} {
		_, err := languagetest.Evaluate(t, builds().Shipped(), "xml", "import groovy.xml.*\n"+source, languagetest.Call(t, []byte("null")))
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "not supported") {
			t.Errorf("%s: got %v, want a refusal of %q", source, err, want)
		}
	}
}
