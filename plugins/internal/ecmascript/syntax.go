// Package ecmascript parses JavaScript (ES2025 scripts, without modules and with)
// into the tree that the compiler takes, and reports every early error.
//
// The source is untrusted, so the parser reads it once, looks at most one token
// ahead and does constant work for each name. Text that could be an expression
// or a pattern is parsed as an expression and converted when a following = or =>
// settles it (cover.go). Depth is bounded as package tree describes.
package ecmascript

import (
	"math"
	"strings"
	"unicode/utf8"

	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
)

// inputName is the one parameter of a tool's script.
const inputName = "input"

// Parse parses a tool's script: the body of an async function whose parameter is
// input. If the script has no return of its own, it is made to return its final
// expression statement or, failing that, main(input) where it declares main and
// never calls it. The result's Awaits field says whether the top level awaits.
//
// An error is a [*tree.Error].
func Parse(source string) (*tree.Function, error) {
	return parse(source, true, []string{inputName})
}

// ParseBody parses the body of a plain function with the given parameters, and
// adds nothing to it. An error is a [*tree.Error].
func ParseBody(source string, params ...string) (*tree.Function, error) {
	return parse(source, false, params)
}

func parse(source string, isTool bool, params []string) (fn *tree.Function, err error) {
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case *tree.Error:
			fn, err = nil, fault
		default:
			panic(fault)
		}
	}()
	checkText(source)

	p := &parser{scanner: newScanner(source)}
	fn = &tree.Function{Async: isTool, Source: tree.Span{End: tree.Pos(len(source))}}
	for _, name := range params {
		fn.Params = append(fn.Params, tree.Binding{Target: p.newName(0, name)})
	}
	p.enterFunction(fn)
	p.next()
	repeated := p.declareParams(fn)
	body, directives := p.functionStatements(fn)
	if p.kind != tEnd {
		p.unexpected()
	}
	p.checkSignature(fn, repeated)
	p.checkPrivateNames()

	fn.Body, fn.Strict, fn.Awaits = body[directives:], p.fn.strict, p.fn.awaits
	if isTool && !p.fn.returns {
		if len(fn.Body) == 0 {
			fn.Body = body[max(directives-1, 0):] // a lone string is the result
		}
		fn.Body = p.returnResult(fn.Body)
	}
	return fn, nil
}

// checkText lets the scanner rely on valid UTF-8 and on offsets that fit a Pos.
func checkText(source string) {
	if len(source) >= math.MaxInt32 {
		fail(0, "The source is larger than 2 GiB")
	}
	if utf8.ValidString(source) {
		return
	}
	for i, r := range source {
		if r == utf8.RuneError && !strings.HasPrefix(source[i:], "\uFFFD") {
			fail(tree.Pos(i), "The source is not valid UTF-8")
		}
	}
}

// fail abandons the parse. The first error is the only one reported.
func fail(pos tree.Pos, message string) {
	panic(&tree.Error{Pos: pos, Message: message})
}
