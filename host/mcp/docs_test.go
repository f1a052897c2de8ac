package mcp

import (
	"os"
	"reflect"
	"testing"
)

func TestManualHasEveryLimit(t *testing.T) {
	manual := string(must(os.ReadFile("../../docs/mcp.md")))
	for option := range reflect.TypeFor[Options]().Fields() {
		if option.Type.Kind() == reflect.Int || option.Type.Kind() == reflect.Int64 {
			contains(t, manual, "`"+option.Name+"`")
		}
	}
}
