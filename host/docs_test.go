package host

import (
	"os"
	"reflect"
	"strings"
	"testing"
)

func TestManualHasEveryLimit(t *testing.T) {
	manual, err := os.ReadFile("../docs/embedding.md")
	if err != nil {
		t.Fatal(err)
	}
	for limit := range reflect.TypeFor[Limits]().Fields() {
		if !strings.Contains(string(manual), "`"+limit.Name+"`") {
			t.Errorf("the manual leaves out %s", limit.Name)
		}
	}
}
