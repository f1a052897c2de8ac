package lower

import (
	"strings"

	"github.com/toolcrib/toolcrib/plugins/groovy/internal/syntax"
	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
)

func (l *lowerer) assert(s *syntax.Assert) tree.Stmt {
	out := &tree.If{Pos: s.Pos, Test: l.not(l.condition(s.Test))}
	q := quotation{exact: true}
	q.write(s.Test, maxQuotedDepth)
	message := l.intrinsic("omitted")
	var variables []tree.Expr
	if s.Message != nil {
		message = l.expr(s.Message)
		for _, name := range operandNames(nil, s.Test) {
			if _, isClass := l.asClass(name); !isClass {
				variables = append(variables, l.text(name.Name), l.expr(name))
			}
		}
	}
	out.Then = l.at(s).do(l.call("failAssertion", message, l.text(q.String()), l.bool(q.exact), l.array(variables...)))
	return out
}

// operandNames lists the variables whose values Groovy adds to an assertion's message.
func operandNames(names []*syntax.Name, expr syntax.Expr) []*syntax.Name {
	switch e := expr.(type) {
	case *syntax.Name:
		return append(names, e)
	case *syntax.Parenthesized:
		return operandNames(names, e.Value)
	case *syntax.Binary:
		return operandNames(operandNames(names, e.Left), e.Right)
	case *syntax.Index:
		return operandNames(operandNames(names, e.Object), e.Key)
	case *syntax.Unary:
		if e.Op == "!" {
			return operandNames(names, e.Value)
		}
	}
	return names
}

// A quotation spells an expression as Groovy does in that message, if it is exact.
type quotation struct {
	strings.Builder
	exact bool
}

const maxQuotedDepth = 50

func (q *quotation) join(depth int, parts ...any) {
	for _, part := range parts {
		switch part := part.(type) {
		case string:
			q.WriteString(part)
		case []syntax.Expr:
			for i, e := range part {
				if i > 0 {
					q.WriteString(", ")
				}
				q.write(e, depth-1)
			}
		case syntax.Expr:
			q.write(part, depth-1)
		}
	}
}

func (q *quotation) write(expr syntax.Expr, depth int) {
	if depth == 0 {
		expr = nil
	}
	switch e := expr.(type) {
	case *syntax.Name:
		q.exact = q.exact && e.Name[0] >= 'a' && e.Name[0] <= 'z' // Groovy qualifies the name of a class
		q.WriteString(e.Name)
	case *syntax.Keyword:
		q.WriteString(e.Word)
	case *syntax.Number:
		q.exact = q.exact && strings.Trim(e.Text, "-.0123456789") == ""
		q.WriteString(e.Text)
	case *syntax.String:
		q.WriteString(e.Value)
	case *syntax.Parenthesized:
		q.write(e.Value, depth-1)
	case *syntax.List:
		q.join(depth, "[", e.Elements, "]")
	case *syntax.Member:
		q.exact = q.exact && (e.Op == "." || e.Op == "?.")
		q.join(depth, e.Object, e.Op, e.Name)
	case *syntax.Index:
		q.exact = q.exact && !e.Safe
		q.join(depth, e.Object, "[", e.Key, "]")
	case *syntax.Call:
		_, isMethod := e.Callee.(*syntax.Member)
		q.exact = q.exact && isMethod
		q.join(depth, e.Callee, "(", e.Args, ")")
	case *syntax.Binary:
		q.exact = q.exact && !strings.Contains(e.Op, "..") && e.Op != "?:"
		q.join(depth, "(", e.Left, " "+e.Op+" ", e.Right, ")")
	case *syntax.Unary:
		q.exact = false
		q.join(depth, e.Op, e.Value)
	default:
		q.exact = false
		q.WriteString("...")
	}
}
