package ecmascript

import (
	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
	"github.com/toolcrib/toolcrib/plugins/internal/regex"
)

const (
	noImport = "import is not supported: a script is not a module, so everything it needs must be in its own source"
	noExport = "export is not supported: a script is not a module; return its result instead"
)

func (p *parser) primary() tree.Expr {
	pos := p.pos
	switch k := p.kind; k {
	case tNumber, tBigInt, tString:
		return p.literal()
	case tThis:
		p.next()
		return &tree.This{Pos: pos}
	case tNull:
		p.next()
		return &tree.Null{Pos: pos}
	case tTrue, tFalse:
		p.next()
		return &tree.Bool{Pos: pos, Value: k == tTrue}
	case tBacktick:
		return p.template()
	case tLeftParen:
		return p.group(p.parenthesizedList(""))
	case tLeftBracket:
		return p.array()
	case tLeftBrace:
		return p.object()
	case tFunction, tAsync:
		if p.atFunction() {
			return p.function(false)
		}
	case tClass:
		return p.class(false)
	case tNew:
		return p.new()
	case tSuper:
		return p.super()
	case tImport:
		fail(pos, noImport)
	case tBinary, tAssign:
		if p.op == tree.Divide {
			return p.regexp()
		}
	}
	return p.identifier()
}

// literal parses a number, BigInt or string.
func (p *parser) literal() (e tree.Expr) {
	if p.legacy != 0 && p.fn.strict {
		fail(p.pos, legacyMessages[p.legacy])
	}
	switch p.kind {
	case tNumber:
		e = p.numbers.new(tree.Number{Pos: p.pos, Value: p.numberValue()})
	case tBigInt:
		e = &tree.BigInt{Pos: p.pos, Value: p.bigIntValue()}
	default:
		e = p.newString(p.pos, p.text)
	}
	p.next()
	return e
}

func (p *parser) regexp() tree.Expr {
	literal := &tree.Regexp{Pos: p.pos}
	compiled, err := regex.Compile(p.scanRegexp())
	if err != nil {
		fail(literal.Pos, err.Error())
	}
	// A few bytes such as \P{L} stand for large tables, so the sum has its own bound.
	if p.regexpWork += compiled.Work; p.regexpWork > 1<<23+16*len(p.source) {
		fail(literal.Pos, "The script's regular expressions are too large, taken together")
	}
	literal.Compiled = compiled.Value()
	p.next()
	return literal
}

// group makes an expression of a parenthesized list that no arrow took.
func (p *parser) group(list []tree.Expr, trailingComma bool, pending coverError) tree.Expr {
	if p.kind == tArrow {
		fail(p.pos, badParams)
	}
	pending.report()
	if len(list) == 0 || trailingComma {
		fail(p.prevEnd-1, "Unexpected token ')'")
	}
	for _, e := range list {
		if is[*tree.Spread](e) {
			fail(e.Position(), "Unexpected token '...'")
		}
	}
	if len(list) > 1 {
		return &tree.Sequence{Pos: list[0].Position(), Values: list}
	}
	switch e := list[0].(type) {
	case *tree.Name:
		e.Parenthesized = true
	case *tree.Array, *tree.Object, *tree.Assign:
		p.ruleOutPattern(e.Position())
	}
	return list[0]
}

func (p *parser) array() tree.Expr {
	array := &tree.Array{Pos: p.pos}
	outer, start := p.open(tLeftBracket), p.exprs.begin()
	for p.kind != tRightBracket {
		if p.kind == tComma {
			p.exprs.add(nil)
		} else {
			p.exprs.add(p.elementOrSpread())
		}
		if !p.eat(tComma) {
			break
		}
	}
	p.close(tRightBracket, outer)
	array.Elements = p.exprs.end(start)
	return array
}

func (p *parser) template() tree.Expr {
	template := &tree.Template{Pos: p.pos}
	template.Values = p.templateParts(false, func(text tree.TemplateString) {
		template.Strings = append(template.Strings, text.Cooked)
	})
	return template
}

func (p *parser) taggedTemplate(tag tree.Expr) tree.Expr {
	template := &tree.TaggedTemplate{Pos: p.pos, Tag: tag}
	template.Values = p.templateParts(true, func(text tree.TemplateString) {
		template.Strings = append(template.Strings, text)
	})
	return template
}

// templateParts hands each piece of text to addText, and returns the substitutions.
func (p *parser) templateParts(tagged bool, addText func(tree.TemplateString)) []tree.Expr {
	opening, noIn, values := p.pos, p.noIn, p.exprs.begin()
	p.nest()
	p.noIn = false
	for {
		text, last := p.scanTemplateText(opening, tagged)
		addText(text)
		p.next()
		if last {
			break
		}
		p.exprs.add(p.expression())
		if p.kind != tRightBrace {
			p.unexpected()
		}
	}
	p.noIn = noIn
	p.unnest()
	return p.exprs.end(values)
}
