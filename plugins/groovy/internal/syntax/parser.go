package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
)

type parser struct {
	token    // the current one
	tokens   []token
	at       int
	declared map[string]bool // the names of methods
	extended map[string]bool // those of classes with subclasses

	nesting, depth int  // see package tree
	beforeArrow    bool // an arrow ends the expression
	mayYield       bool
	jump           token // a return, break or continue that would leave the switch around it
	results        int   // the yields and throws so far
}

func (p *parser) seek(i int) {
	p.at = min(i, len(p.tokens)-1)
	p.token = p.tokens[p.at]
}

func (p *parser) next() token {
	t := p.token
	p.seek(p.at + 1)
	return t
}

// here is the current position, as a call, so that it is read before a later call moves on.
func (p *parser) here() Pos { return p.pos }

func (p *parser) tokenAt(i int) token { return p.tokens[min(i, len(p.tokens)-1)] }

func (p *parser) peek() token { return p.tokenAt(p.at + 1) }

// following is the next token that is not the end of a line.
func (p *parser) following() token { return p.tokenAt(p.pastNewline(p.at + 1)) }

// pastNewline is i, or the index after it if a line ends there.
func (p *parser) pastNewline(i int) int {
	if p.tokenAt(i).kind == tNewline {
		return i + 1
	}
	return i
}

func (p *parser) skipNewline() { p.seek(p.pastNewline(p.at)) }

// upcoming is the current token or, at the end of a line, the first of the next.
func (p *parser) upcoming() token { return p.tokenAt(p.pastNewline(p.at)) }

func (p *parser) accept(text string) bool {
	found := p.is(text)
	if found {
		p.next()
	}
	return found
}

// acceptAcrossLines takes a token that may start or end a line.
func (p *parser) acceptAcrossLines(text string) bool {
	found := p.upcoming().is(text)
	if found {
		p.seek(p.pastNewline(p.pastNewline(p.at) + 1))
	}
	return found
}

// acceptAtLineEnd takes a token that may end a line, but not start one.
func (p *parser) acceptAtLineEnd(text string) bool { return p.is(text) && p.acceptAcrossLines(text) }

func (p *parser) expect(text string) {
	if !p.accept(text) {
		Fail(p.pos, "Expected '%s' but found %s", text, p.describe())
	}
}

func (t token) describe() string {
	switch {
	case t.kind == tEnd:
		return "the end of the script"
	case t.kind == tNewline:
		return "the end of the line"
	case t.isString():
		return "a string"
	}
	return "'" + t.text[:min(len(t.text), 40)] + "'"
}

func (p *parser) unexpected() { Fail(p.pos, "Unexpected input: %s", p.describe()) }

func (p *parser) name() string {
	if p.is("in") || p.is("as") || p.is("def") && p.peek().is(".") {
		Refuse(p.pos, "This use of %s as a name", p.text)
	} else if p.kind != tName {
		Fail(p.pos, "Expected a name but found %s", p.describe())
	}
	return p.next().text
}

func (p *parser) qualifiedName() string {
	var name strings.Builder
	for name.WriteString(p.name()); p.is(".") && p.peek().isPartOfName(); name.WriteString(p.name()) {
		name.WriteString(p.next().text)
	}
	CheckLength(p.pos, name.String())
	return name.String()
}

// nest enters a level of nesting, and returns what unnest needs.
func (p *parser) nest() int {
	if p.nesting++; p.nesting > tree.MaxNesting {
		Fail(p.pos, "The source is nested more than %d deep", tree.MaxNesting)
	}
	p.link()
	return p.depth - linkDepth
}

func (p *parser) unnest(depth int) { p.nesting, p.depth = p.nesting-1, depth }

// linkDepth is how many nodes lowering may put on a path for one link of a chain.
const linkDepth = 4

func (p *parser) link() {
	if p.depth += linkDepth; p.depth > tree.MaxDepth {
		Fail(p.pos, "This chain of operations is too long: the limit is %d links", tree.MaxDepth/linkDepth)
	}
}

// list parses items with commas between them, up to a closing bracket.
func (p *parser) list(closing string, item func()) {
	if p.looseList(closing, item); p.tokens[max(p.at-2, 0)].is(",") {
		Fail(p.tokens[p.at-2].pos, "Nothing follows this comma")
	}
}

// looseList also takes a comma after the last item.
func (p *parser) looseList(closing string, item func()) {
	outer := p.beforeArrow
	p.beforeArrow = closing == "->"
	for p.skipNewline(); !p.is(closing); {
		if item(); closing == "}" {
			p.skipNewline()
		}
		if !p.acceptAtLineEnd(",") {
			break
		}
	}
	p.skipNewline()
	p.expect(closing)
	p.beforeArrow = outer
}

// IsPrimitive holds for the names of Java's primitive types, and void.
func IsPrimitive(name string) bool {
	switch name {
	case "int", "long", "double", "float", "boolean", "char", "byte", "short", "void":
		return true
	}
	return false
}

func isCapitalized(name string) bool {
	r, _ := utf8.DecodeRuneInString(name)
	return unicode.IsUpper(r)
}

// maxTypeTokens bounds how far the parser looks ahead for the end of a type.
const maxTypeTokens = 256

// typeEnd is the index after a type that starts at i, or 0 if none does. Plain says
// that it is a name whose last part is not capitalized, and so may be a variable.
func (p *parser) typeEnd(i int) (end int, plain bool) {
	limit := i + maxTypeTokens
	if p.tokenAt(i).kind != tName {
		return 0, false
	}
	for i < limit && p.tokenAt(i+1).is(".") && p.tokenAt(i+2).isPartOfName() {
		i += 2
	}
	plain = !isCapitalized(p.tokens[i].text) && !IsPrimitive(p.tokens[i].text)
	if i++; p.tokenAt(i).is("<") {
		if i, plain = p.typeArgumentsEnd(i), false; i == 0 {
			return 0, false
		}
	}
	for i < limit && p.tokenAt(i).is("[") && p.tokenAt(i+1).is("]") {
		i, plain = i+2, false
	}
	return i, plain
}

func (p *parser) typeArgumentsEnd(i int) int {
	for open, limit := 0, i+maxTypeTokens; i < limit; i++ {
		switch t := p.tokenAt(i); {
		case t.is("<"):
			open++
		case t.is(">"):
			if open--; open == 0 {
				return i + 1
			}
		case t.kind == tName, t.is(","), t.is("."), t.is("?"), t.is("extends"), t.is("super"), t.is("["), t.is("]"), t.is("@"):
		case t.kind == tNewline && (p.tokens[i-1].isAmong(", extends super") || p.tokens[i-1].is("<") != p.tokenAt(i+1).is(">")):
		default:
			return 0
		}
	}
	return 0
}

// seesTypedName holds at a type that a name follows.
func (p *parser) seesTypedName() bool {
	end, _ := p.typeEnd(p.at)
	return end != 0 && p.tokenAt(end).kind == tName
}

func (p *parser) typeName() *Type {
	t := p.createdType()
	if t.Args != nil && len(t.Args) == 0 {
		Fail(t.Pos, "Type arguments can be left out with <> only after new")
	}
	return t
}

func (p *parser) createdType() *Type {
	if p.is("@") {
		Refuse(p.pos, "An annotation on a type")
	}
	t := &Type{Pos: p.here(), Name: p.qualifiedName(), Args: p.typeArguments()}
	for p.is("[") && p.peek().is("]") {
		p.seek(p.at + 2)
		if t.Dimensions++; t.Dimensions > maxParams {
			Fail(p.pos, "An array has at most %d dimensions", maxParams)
		}
	}
	if t.Args != nil && IsPrimitive(t.Name) {
		Fail(t.Pos, "The type %s cannot have type arguments", t.Name)
	} else if t.Name == "void" {
		Refuse(t.Pos, "Using void for anything but the result of a method")
	}
	return t
}

func (p *parser) typeArguments() (args []*Type) {
	if !p.is("<") || p.typeArgumentsEnd(p.at) == 0 {
		return nil
	}
	p.next()
	args = []*Type{}
	p.list(">", func() {
		arg := &Type{Pos: p.pos}
		isWildcard := p.accept("?")
		if !isWildcard || p.acceptAtLineEnd("extends") || p.acceptAtLineEnd("super") {
			arg = p.typeName()
		}
		arg.IsWildcard, args = isWildcard, append(args, arg)
	})
	return args
}

func (p *parser) typeNames() (types []*Type) {
	for types = append(types, p.typeName()); p.acceptAtLineEnd(","); {
		types = append(types, p.typeName())
	}
	return types
}

func (p *parser) typeParams() (params []TypeParam) {
	if p.acceptAcrossLines("<") {
		if p.is(">") {
			p.unexpected()
		}
		p.list(">", func() {
			param := TypeParam{Name: p.name()}
			if p.acceptAtLineEnd("extends") {
				for param.Bound = p.typeName(); p.acceptAtLineEnd("&"); {
					param.Others = append(param.Others, p.typeName())
				}
			}
			if params = append(params, param); len(params) > maxParams {
				Refuse(p.pos, "Declaring more than %d type parameters", maxParams)
			}
		})
	}
	return params
}
