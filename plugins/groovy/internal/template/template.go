// Package template cuts the text of a SimpleTemplateEngine into plain texts and the code between them.
//
// No code is compiled as a script runs. The lowering compiles the templates that are written in the script, and
// the library finds one by its code alone, so that it may have passed through stripIndent or trim on the way.
package template

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
)

// A Template has a text, which may be empty, before and after each piece of code.
type Template struct{ Texts, Code []string }

// MaxPieces bounds the pieces of code in a template.
const MaxPieces = 10_000

// An escape and a placeholder count as code. Groovy escapes what follows the first brace that closes, as it does text.
var (
	start = lazily(`[\\$]|<[%<"]`)
	piece = lazily(`^(\\[$nt\\'\n]|\$[A-Za-z_]\w*(\.[A-Za-z_]\w*)*|<%=[^\n]*?%>|<%[^=](?s:.*?)%>|` +
		`\$\{[^{}\n]*(\{[^{}\n]*\}([^{}\n"\\$]*\{[^{}\n"\\$]*\})*[^{}\n"\\$]*)?\})`)
	nameGoesOn = lazily(`^\.?[^\x00-\x7F]`)
	margin     = lazily(`\n[ \t]*\|?[ \t]*`)
)

func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// Split gives an error that quotes what it cannot take.
func Split(text string) (t Template, err error) {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	for at := start().FindStringIndex(text); at != nil; at = start().FindStringIndex(text) {
		rest := text[at[0]:]
		code := piece().FindString(rest)
		if code == "" || code[0] == '$' && code[1] != '{' && nameGoesOn().MatchString(rest[len(code):]) {
			line, _, _ := strings.Cut(rest, "\n")
			return t, fmt.Errorf("a template with %.30s", line)
		}
		if len(t.Code) == MaxPieces {
			return t, fmt.Errorf("a template with more than %d placeholders", MaxPieces)
		}
		t.Texts, t.Code, text = append(t.Texts, text[:at[0]]), append(t.Code, code), rest[len(code):]
	}
	t.Texts = append(t.Texts, text)
	return t, nil
}

// Key is the same for templates that differ only in their texts and margins.
func (t Template) Key() string {
	code := strings.Join(t.Code, "\x00")
	if strings.Contains(code, `"""`) || strings.Contains(code, "'''") { // in which a margin is data
		return code
	}
	return margin().ReplaceAllLiteralString(code, "\n")
}

// Script is Groovy that prints the template to out, given the name of a variable that has its texts.
func (t Template) Script(texts string) string {
	var script strings.Builder
	script.WriteString(`out.print("""`)
	for i, code := range t.Code {
		fmt.Fprintf(&script, "${%s[%d]}", texts, i)
		switch {
		case strings.HasPrefix(code, "<%="):
			fmt.Fprintf(&script, "${%s}", code[3:len(code)-2])
		case strings.HasPrefix(code, "<%"):
			fmt.Fprintf(&script, `""");%s;`+"\n"+`out.print("""`, code[2:len(code)-2])
		default:
			script.WriteString(code)
		}
	}
	fmt.Fprintf(&script, `${%s[%d]}""")`, texts, len(t.Code))
	return script.String()
}
