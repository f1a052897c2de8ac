package tree_test

import (
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
)

func TestLocate(t *testing.T) {
	long := strings.Repeat("é😀a", 300)
	for _, test := range []struct {
		source       string // the place is at the @
		line, column int
		text         string
	}{
		{"@", 1, 1, "@"},
		{"\uFEFFa@", 1, 2, "a@"},
		{"a\nb@\nc", 2, 2, "b@"},
		{"a\r\n\r\n@\r\n", 3, 1, "@"},
		{"a\rb\u2028c\u2029é😀@", 4, 3, "é😀@"},
		{long + "@" + long, 1, 901, long + "@" + long},
		{long + "\n@" + long, 2, 1, "@" + long},
		{long + "\n" + long + "@", 2, 901, long + "@"},
	} {
		lines := tree.NewLines(test.source)
		line, column := lines.Locate(tree.Pos(strings.Index(test.source, "@")))
		if line != test.line || column != test.column || lines.Text(line) != test.text {
			t.Errorf("%q: got %d:%d in %q, want %d:%d", test.source, line, column, lines.Text(line), test.line, test.column)
		}
	}
}

func TestLocateOutsideTheSource(t *testing.T) {
	lines := tree.NewLines("a\nbc")
	if line, column := lines.Locate(-1); line != 1 || column != 1 {
		t.Errorf("before the start: got %d:%d", line, column)
	}
	if line, column := lines.Locate(99); line != 2 || column != 3 {
		t.Errorf("past the end: got %d:%d", line, column)
	}
	if text := lines.Text(3); text != "" {
		t.Errorf("line 3 of 2: got %q", text)
	}
}
