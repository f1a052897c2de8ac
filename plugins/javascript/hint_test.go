package javascript

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/plugins"
)

func TestErrorsPointAtTheirCause(t *testing.T) {
	for _, c := range []struct{ source, at, hint string }{
		{"const a = {}\na.b.c", "2:5", "a.b is undefined"},
		{"input.rows.map(String)", "1:12", "input.rows is undefined"},
		{"input.rows.length", "1:12", "input.rows is undefined"},
		{"const a = [null], i = 0; a[i][0]", "1:30", "a[i] is null"},
		{"input.user.name = 1", "1:17", "input.user is undefined"},
		{"[].find(Boolean).id++", "1:18", "(intermediate value).find(...) is undefined"},
		{"null.x", "1:6", ""},
		{"const fs = require('fs')", "1:12", "there are no modules"},
		{"module.exports = 1", "1:1", "a script is not a module"},
		{"Buffer.from('')", "1:1", "use Uint8Array"},
		{"misspelt", "1:1", ""},
		{"tools.other()", "1:7", "the granted tools are broken"},
		{"\nreturn tools.broken()", "2:14", ""},
		{"\nawait Promise.any([]); return", "2:15", ""},
		{"\nawait Promise.any([Promise.reject(1)]); return", "2:1", ""},
		{"\nawait Promise.reject('no'); return", "2:1", ""},
		{"async function f() {\n throw 'no' }\nawait f(); return", "2:2", ""},
		{"let a\r\nlet b = )", "2:9", ""},
	} {
		call := testCall(t, []byte("{}"))
		call.Tools = []string{"broken"}
		call.CallTool = func(context.Context, string, json.RawMessage) (json.RawMessage, error) { return nil, errors.New("no") }
		_, err := evaluate(t, builds().Shipped(), "s", c.source, call)
		e, ok := errors.AsType[*plugins.ScriptError](err)
		if !ok || len(e.Stack) == 0 {
			t.Errorf("%s: got %v", c.source, err)
			continue
		}
		at := e.Stack[0]
		excerpt := fmt.Sprintf("%5d | %s\n      | %*s", at.Line, strings.Split(c.source, "\n")[at.Line-1], at.Column, "^")
		if at.String() != "s:"+c.at || e.Excerpt != excerpt || !strings.HasPrefix(e.Hint, c.hint) || c.hint == "" && e.Hint != "" {
			t.Errorf("%s: got %v; %s\n%s", c.source, e, e.Hint, e.Excerpt)
		}
	}
}

func TestWhatHasAHintIsAbsent(t *testing.T) {
	for _, a := range absent {
		for name := range strings.FieldsSeq(a.names) {
			if output, err := evaluate(t, builds().Shipped(), "s", "typeof "+name, testCall(t, []byte("{}"))); string(output) != `"undefined"` {
				t.Errorf("typeof %s is %s, %v", name, output, err)
			}
		}
	}
}
