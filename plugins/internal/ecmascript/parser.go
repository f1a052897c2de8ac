package ecmascript

import (
	"fmt"

	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
)

// A parser is a recursive descent over the scanner's tokens. Each method starts
// at the first token of its construct and stops at the first token after it.
type parser struct {
	scanner
	nodes
	scopes
	fn   function
	noIn bool // "in" is not an operator here, in the head of a for

	nesting int // levels open in the source
	depth   int // levels and right-leaning links above the current node
	height  int // of the tallest finished subtree of the current node

	functions int // how many have begun

	cover       coverError
	notPattern  map[tree.Pos]bool     // see ruleOutPattern
	privateUses map[string][]tree.Pos // that no class has declared yet, in source order
	mainCalls   tree.Span             // from the first call of main to the last
	regexpWork  int                   // of compiling the literals so far
}

func is[T tree.Node](node tree.Node) bool {
	_, ok := node.(T)
	return ok
}

// isKeyword reports whether t is a contextual keyword, which an escape would undo.
func (t *token) isKeyword(k kind) bool { return t.kind == k && !t.escaped }

func (t *token) isStar() bool   { return t.kind == tBinary && t.op == tree.Multiply }
func (t *token) isEquals() bool { return t.kind == tAssign && t.op == tree.NoOp }

// skipIf moves past the current token if it was found to be the wanted one.
func (p *parser) skipIf(found bool) bool {
	if found {
		p.next()
	}
	return found
}

func (p *parser) eat(k kind) bool { return p.skipIf(p.kind == k) }

func (p *parser) expect(k kind) {
	if p.kind != k {
		p.unexpected()
	}
	p.next()
}

// open moves past an opening bracket. Its result is for close.
func (p *parser) open(k kind) (noIn bool) {
	p.nest()
	p.expect(k)
	noIn, p.noIn = p.noIn, false
	return noIn
}

func (p *parser) close(k kind, noIn bool) {
	p.expect(k)
	p.noIn = noIn
	p.unnest()
}

// atStatementEnd reports whether there is a semicolon here, written or implied.
func (p *parser) atStatementEnd() bool {
	return p.kind == tSemicolon || p.newline || p.kind == tRightBrace || p.kind == tEnd
}

func (p *parser) semicolon() {
	if !p.atStatementEnd() {
		p.unexpected()
	}
	p.eat(tSemicolon)
}

// nest counts a level of nesting in the source, until unnest.
func (p *parser) nest() {
	if p.nesting++; p.nesting > tree.MaxNesting {
		p.tooDeep("The source is nested too deeply: the limit is %d levels", tree.MaxNesting)
	}
}

func (p *parser) unnest() { p.nesting-- }

// descend starts a subtree. Its result is for ascend.
func (p *parser) descend() (siblings int) {
	p.depth++
	siblings, p.height = p.height, 0
	p.link()
	return siblings
}

func (p *parser) ascend(siblings int) {
	p.depth--
	p.height = max(siblings, p.height+1)
}

// link counts a node that is put on top of what the current subtree holds so far.
func (p *parser) link() {
	if p.height++; p.depth+p.height > tree.MaxDepth {
		p.tooDeep("A chain of operators, calls or else branches is too long: the limit is %d links", tree.MaxDepth)
	}
}

func (p *parser) tooDeep(format string, limit int) { fail(p.pos, fmt.Sprintf(format, limit)) }

const misplacedAwait = "await is only valid in async functions and at the top level of the script"

// afterAwaitName reports whether the previous token was await, taken for an
// identifier. If an error follows, it was surely meant as the operator.
func (p *parser) afterAwaitName() bool { return p.prevEnd > 0 && p.prevEnd == p.fn.lastAwaitName.End }

// unexpected fails at the current token.
func (p *parser) unexpected() {
	if p.afterAwaitName() {
		fail(p.fn.lastAwaitName.Start, misplacedAwait)
	}
	message := "Unexpected token '" + p.source[p.pos:p.offset] + "'"
	switch k := p.kind; {
	case k == tEnd:
		message = "Unexpected end of input"
	case k == tNumber, k == tBigInt:
		message = "Unexpected number"
	case k == tString:
		message = "Unexpected string"
	case k == tBacktick:
		message = "Unexpected template string"
	case k == tEscapedKeyword:
		message = "Keyword must not contain escaped characters"
	case k == tEnum:
		message = "Unexpected reserved word 'enum'"
	case k.isIdentifier(), k == tPrivateName:
		message = "Unexpected identifier " + quoted(p.text)
	}
	fail(p.pos, message)
}

// rejectTypeAnnotation explains a colon that follows a variable or a signature.
func (p *parser) rejectTypeAnnotation() {
	if p.kind == tColon {
		fail(p.pos, "Unexpected token ':': type annotations are TypeScript, not JavaScript")
	}
}

// quoted puts a name from the source into a message, which it keeps short.
func quoted(name string) string { return "'" + shortened(name) + "'" }

func shortened(text string) string {
	for i := range text {
		if i >= 80 {
			return text[:i] + "..."
		}
	}
	return text
}
