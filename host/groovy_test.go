package host_test

import (
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/host"
)

func TestGroovyTool(t *testing.T) {
	tool := manifest("split", "def total = input.price * input.count\n[total: total, third: total / 3, wide: input.id + 1, wrapped: Integer.MAX_VALUE + 1]", "")
	h := newHost(t, host.Options{}, strings.Replace(tool, "language: javascript", "language: groovy", 1))
	result, err := h.Call(t.Context(), host.Request{Tool: "split", Input: []byte(`{"price":19.90,"count":2,"id":9007199254740993}`)})
	if want := `{"total":39.80,"third":13.2666666667,"wide":9007199254740994,"wrapped":-2147483648}`; string(result.Output) != want {
		t.Fatalf("got %s, %v; want %s", result.Output, err, want)
	}
}
