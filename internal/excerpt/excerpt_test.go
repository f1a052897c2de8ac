package excerpt

import (
	"strings"
	"testing"
)

func TestDraw(t *testing.T) {
	side := strings.Repeat("a", reach)
	for _, c := range []struct {
		line           string
		number, column int
		want           string
	}{
		{"a.b", 1, 3, "    1 | a.b\n      |   ^"},
		{"f(", 123456, 3, "123456 | f(\n       |   ^"},
		{"\t日e\u0301x", 2, 5, "    2 | \t日e\u0301x\n      | \t   ^"},
		{"\x1b\u202ex", 3, 3, `    3 | \u001b\u202ex` + "\n      |             ^"},
		{side + side + "x" + side + side, 4, 2*reach + 1, "    4 | …" + side + "x" + side + "…\n      | " + strings.Repeat(" ", reach+1) + "^"},
		{" \t", 5, 1, ""},
	} {
		if got := Draw(c.line, c.number, c.column); got != c.want {
			t.Errorf("got\n%s\nwant\n%s", got, c.want)
		}
	}
}
