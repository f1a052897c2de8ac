package main

import "testing"

func TestDifference(t *testing.T) {
	for _, c := range []struct{ want, got, difference string }{
		{`{"a":1.50,"b":[1e2,-0,0.1]}`, `{"b":[100,0,1e-1],"a":1.5}`, ""},
		{`9007199254740993`, `9007199254740992`, "output: want 9007199254740993, got 9007199254740992"},
		{`1`, `1e999999999`, "output: want 1, got 1e999999999"},
		{`{"a":[1,{"b":"<"}]}`, `{"a":[1,{"b":">"}]}`, `output.a[1].b: want "<", got ">"`},
		{`{"a":null}`, `{}`, "output.a: want null, got nothing"},
		{`[]`, `[{}]`, "output[0]: want nothing, got {}"},
		{`"1"`, `1`, `output: want "1", got 1`},
		{`null`, `[]`, "output: want null, got []"},
	} {
		if got := difference([]byte(c.want), []byte(c.got)); got != c.difference {
			t.Errorf("%s and %s: got %q, want %q", c.want, c.got, got, c.difference)
		}
	}
}
