package host

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

func TestIntegrationsAreNotLinked(t *testing.T) {
	list, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".").Output()
	if err != nil || !strings.Contains(string(list), "wazero") {
		t.Fatalf("go list: %v: %s", err, list)
	}
	optional := regexp.MustCompile(`/host/(mcp|openapi|otel|redis)\b|modelcontextprotocol|kin-openapi|opentelemetry|go-redis`)
	for path := range strings.FieldsSeq(string(list)) {
		if optional.MatchString(path) {
			t.Errorf("a program that imports only host links %s", path)
		}
	}
}
