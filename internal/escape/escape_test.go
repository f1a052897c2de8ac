package escape

import "testing"

func TestInvisible(t *testing.T) {
	for text, want := range map[string]string{
		`{"é": "表 😀"}`:       `{"é": "表 😀"}`,
		"a\n\x1b[2K":         `a\u000a\u001b[2K`,
		"\u202e\u200b\u00a0": `\u202e\u200b\u00a0`,
		"\ufe0f\u3164":       `\ufe0f\u3164`,
		"\U000e0041":         `\udb40\udc41`,
		"\xff":               "\ufffd",
	} {
		if got := Invisible(text); got != want {
			t.Errorf("%q gave %q, want %q", text, got, want)
		}
	}
}
