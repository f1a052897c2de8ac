package spec_test

import (
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/spec"
)

func TestMisplacedStylesAreRefused(t *testing.T) {
	for _, http := range []spec.HTTP{
		{URL: "https://a.example/{{a|comma}}"},
		{URL: "https://a.example", Query: []spec.Pair{{Name: "q", Value: "x{{a|comma}}"}}},
		{URL: "https://a.example", Query: []spec.Pair{{Name: "q", Value: "{{a|upper}}"}}},
		{URL: "https://a.example", Headers: []spec.Pair{{Name: "h", Value: "{{a|brackets}}"}}},
		{URL: "https://a.example", Headers: []spec.Pair{{Name: "h", Value: "{{credential|json}}"}}, Credential: &spec.Credential{Name: "K"}},
		{URL: "https://a.example", Body: `{"a": {{a|json}}}`},
		{URL: "https://a.example", Body: `a={{a|comma}}{{b}}`},
	} {
		http.Method = "POST"
		err := (&spec.Tool{Name: "t", HTTP: &http}).Check()
		if err == nil || !strings.Contains(err.Error(), "style") && !strings.Contains(err.Error(), "not the name of an input") {
			t.Errorf("%+v: %v", http, err)
		}
	}
}
