package host_test

import (
	"context"
	"slices"
	"testing"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/spec"
)

func TestReplaceIsOneStepThatWatchersSee(t *testing.T) {
	ctx := t.Context()
	h, err := host.New(ctx, host.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer h.Close(ctx)
	session, err := h.NewSession(host.SessionOptions{})
	if err != nil {
		t.Fatal(err)
	}
	var seen []string
	stop := session.Watch(func() {
		names := ""
		for _, tool := range session.Tools() {
			names += tool.Name
		}
		seen = append(seen, names)
	})
	get := func(name string, aliases ...string) spec.Tool {
		return spec.Tool{Name: name, HTTP: &spec.HTTP{Method: "GET", URL: "https://example.com/"}, Interface: spec.Interface{Aliases: aliases}}
	}
	for i, err := range []error{
		host.AddFunc(ctx, h, spec.Tool{Name: "f"}, func(context.Context, struct{}) (int, error) { return 0, nil }),
		h.Add(ctx, get("a"), get("b"), get("c")),
		h.Replace(ctx, []string{"a", "b", "f"}, get("b"), get("d", "a")), // a is renamed, and keeps its name as an alias
		h.Replace(ctx, []string{"b"}, get("e", "c")),                     // which clashes
	} {
		if (err != nil) != (i == 3) {
			t.Errorf("step %d: %v", i, err)
		}
	}
	if tool, _ := session.Lookup("a"); tool.Name != "d" {
		t.Errorf("a stands for %q", tool.Name)
	}
	h.Remove("nothing")
	h.Remove("b")
	stop()
	h.Remove("c")
	if want := []string{"f", "abcf", "bcdf", "cdf"}; !slices.Equal(seen, want) {
		t.Errorf("got %q, want %q", seen, want)
	}
}
