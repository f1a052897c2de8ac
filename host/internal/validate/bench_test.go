package validate

import (
	"fmt"
	"strings"
	"testing"
)

const (
	addSchema    = `{"type":"object","required":["a","b"],"properties":{"a":{"type":"number"},"b":{"type":"number"}}}`
	ordersSchema = `{"type":"object","required":["orders"],"properties":{"top":{"type":"integer","default":5},"orders":{"type":"array","items":{
		"type":"object","required":["id","customer","status","items"],"additionalProperties":false,"properties":{
		"id":{"type":"string","minLength":1},"customer":{"type":"string","maxLength":64},"status":{"enum":["open","paid","void"]},
		"items":{"type":"array","minItems":1,"items":{"$ref":"#/$defs/item"}}}}}},
		"$defs":{"item":{"type":"object","required":["sku","qty","price"],"properties":{
		"sku":{"type":"string"},"qty":{"type":"integer","minimum":1},"price":{"type":"number","exclusiveMinimum":0}}}}}`
)

// orders gives about 100 KB of small objects.
func orders(first string) []byte {
	data := []byte("{" + first + `"orders":[`)
	for i := range 760 {
		data = fmt.Appendf(data, `{"id":"ord-%d","customer":"cust-%d","status":%q,"items":[{"sku":"sku-%d","qty":3,"price":67.31},{"sku":"sku-7","qty":1,"price":9.5}]},`,
			i, i%97, []string{"open", "paid", "void"}[i%3], i%500)
	}
	return append(data[:len(data)-1], "]}"...)
}

func TestValidValuesAreNotDecoded(t *testing.T) {
	s, data := mustCompile(t, ordersSchema, strict), orders(`"top":1,`)
	// Not quite none, because the race detector makes sync.Pool drop things at random.
	if allocs := testing.AllocsPerRun(20, func() { _, _ = s.Apply(data) }); allocs > 3 {
		t.Errorf("got %v allocations", allocs)
	}
}

func BenchmarkApply(b *testing.B) {
	for _, c := range []struct {
		name, schema string
		data         []byte
	}{
		{"add input", addSchema, []byte(`{"a":2,"b":40}`)},
		{"add output", `{"type":"object"}`, []byte(`{"sum":42}`)},
		{"add coerced", addSchema, []byte(`{"a":"2","b":40}`)},
		{"orders object", `{"type":"object"}`, orders("")},
		{"orders full", ordersSchema, orders(`"top":1,`)},
		{"orders default", ordersSchema, orders("")},
		{"orders default in each", strings.Replace(ordersSchema, `"sku":{`, `"unit":{"default":"each"},"sku":{`, 1), orders("")},
		{"orders coerced", ordersSchema, orders(`"top":"1",`)},
	} {
		b.Run(c.name, func(b *testing.B) {
			s := mustCompile(b, c.schema, loose)
			b.SetBytes(int64(len(c.data)))
			b.ReportAllocs()
			for b.Loop() {
				if _, err := s.Apply(c.data); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkCompile(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		mustCompile(b, addSchema, loose)
	}
}
