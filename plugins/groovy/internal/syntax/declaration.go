package syntax

import (
	"slices"
	"strings"
)

// maxParams is the JVM's limit.
const maxParams = 255

// maxAnnotations bounds the work of looking for one.
const maxAnnotations = 32

func (p *parser) script() *Script {
	s := &Script{Tokens: len(p.tokens), Words: map[string]bool{}, Declared: p.declared, Extended: p.extended, Assigned: map[string]bool{}}
	for i, t := range p.tokens {
		if t.kind == tName || t.is("instanceof") {
			if s.Words[t.text] = true; p.tokens[i+1].is("=") {
				s.Assigned[t.text] = true
			}
		}
	}
	if p.noLeadingSemicolon(); p.accept("package") {
		s.Package = p.qualifiedName()
	}
	p.statements(func() {
		if p.is("import") {
			s.Imports = append(s.Imports, p.importDeclaration())
			return
		}
		switch m := p.modifiers(); {
		case p.is("import"): // with annotations, such as @Grab
			Refuse(p.pos, "An annotation on an import, such as @Grab,")
		case p.seesClass():
			s.Classes = append(s.Classes, p.class(m))
			checkTopLevel(s.Classes[len(s.Classes)-1])
		case p.seesMethod(m, false):
			s.Methods = append(s.Methods, p.method(m))
			checkScriptMethod(s.Methods[len(s.Methods)-1])
		case !m.Present && p.seesBareSignature():
			Refuse(p.pos, "A method with no body, or a call that looks like one,")
		case m.Present:
			s.Body = append(s.Body, p.variables(m))
		default:
			s.Body = append(s.Body, p.statement())
		}
	})
	if p.kind != tEnd {
		p.unexpected()
	}
	return s
}

func (p *parser) importDeclaration() Import {
	i := Import{Pos: p.next().pos, Static: p.accept("static"), Name: p.qualifiedName()}
	if i.Star = p.accept("."); i.Star {
		p.expect("*")
	} else if p.accept("as") {
		i.Alias = p.name()
	}
	return i
}

func (p *parser) modifiers() (m Modifiers) {
	for ; ; m.Present = true {
		switch {
		case p.is("@") && p.peek().is("interface"):
			return m
		case p.is("@"):
			if m.Annotations = append(m.Annotations, p.annotation()); len(m.Annotations) > maxAnnotations {
				Refuse(p.pos, "A declaration with more than %d annotations", maxAnnotations)
			}
			p.skipNewline()
			continue
		case p.is("static"):
			m.Static = true
		case p.is("final"):
			m.Final = true
		case p.is("abstract"):
			m.Abstract = true
		case p.is("public"), p.is("protected"), p.is("private"):
			if m.Access != "" {
				Fail(p.pos, "This declaration is already %s", m.Access)
			}
			m.Access = p.text
		case p.is("def"), p.is("volatile"), p.is("strictfp"), p.is("synchronized") && !p.peek().is("("):
		case p.is("default") && !p.peek().is(":") && !p.peek().is("->"):
		case p.isWord("var") && p.following().kind == tName:
		case p.isWord("sealed") && (p.following().isAmong("class interface enum abstract final static public protected private") || p.peek().isWord("trait")):
		case p.is("transient"):
			m.Transient = true
		case p.is("native"):
			Refuse(p.pos, "The modifier %s", p.text)
		case p.isWord("non") && p.peek().is("-") && p.tokenAt(p.at+2).isWord("sealed"):
			Refuse(p.pos, "The modifier non-sealed")
		default:
			return m
		}
		if m.Has(p.text) {
			Fail(p.pos, "The modifier %s is repeated", p.text)
		}
		m.words = append(m.words, p.next().text)
		p.skipNewline()
	}
}

func (p *parser) annotation() Annotation {
	a := Annotation{Pos: p.next().pos, Name: p.qualifiedName()}
	if p.acceptAcrossLines("(") {
		p.list(")", func() {
			key := &String{p.pos, "value"}
			if p.peek().is("=") {
				key.Value = p.next().text
				p.next()
			}
			a.Args = append(a.Args, Entry{key, p.expression()})
		})
	}
	checkNamesDiffer(a.Args)
	return a
}

// seesMethod holds at a method's type parameters, type or name.
func (p *parser) seesMethod(m Modifiers, inClass bool) bool {
	name := p.at
	end, plain := p.typeEnd(p.at)
	switch {
	case p.is("<"):
		return true
	case end != 0 && !plain && p.tokenAt(end).kind == tNewline && p.tokenAt(end+1).kind == tName:
		name = end + 1
	case end != 0 && (p.tokenAt(end).kind == tName || p.tokenAt(end).kind == tString):
		name = end
	case !m.Present || p.kind != tName && p.kind != tString:
		return false
	}
	opening := p.tokenAt(name + 1)
	if !opening.is("(") {
		return false
	}
	// A command such as "println twice(2)" looks the same up to here.
	after := p.tokenAt(p.pastNewline(opening.partner + 1))
	return inClass || (after.is("{") || after.is("throws")) && (m.Present || !plain || p.mayBeParams(name+1))
}

// seesBareSignature holds at a whole statement such as "Total sum(lines)", which is a call only within a block.
func (p *parser) seesBareSignature() bool {
	end, plain := p.typeEnd(p.at)
	if plain || !p.seesTypedName() || !p.tokenAt(end+1).is("(") {
		return false
	}
	after := p.tokenAt(p.tokens[end+1].partner + 1)
	return (after.kind == tNewline || after.kind == tEnd || after.is(";")) && p.mayBeParams(end+1)
}

// mayBeParams tells "void f(a) { }" from "println retry(3) { }", by what the bracket at i holds before any default.
func (p *parser) mayBeParams(i int) bool {
	for _, t := range p.tokens[i+1 : p.tokens[i].partner] {
		if t.is("=") {
			break
		} else if t.kind > tSymbol || t.is(":") || t.is("(") || t.is("{") {
			return false
		}
	}
	return true
}

func (p *parser) method(modifiers Modifiers) *Method {
	m := &Method{Modifiers: modifiers, TypeParams: p.typeParams()}
	if p.isWord("void") && !p.peek().is("[") {
		m.Returns = &Type{Pos: p.here(), Name: p.next().text}
	} else if !p.peek().is("(") {
		m.Returns = p.typeName()
	}
	if p.skipNewline(); p.kind != tString && p.kind != tName || p.kind == tName && IsPrimitive(p.text) {
		p.unexpected()
	}
	m.Pos, m.Name = p.here(), p.next().text
	if m.Forbid(m.Pos, "var volatile transient", "a method"); m.Name == "" || strings.ContainsAny(m.Name, ".;[/<>") {
		Fail(m.Pos, "The JVM does not allow this name for a method")
	}
	p.declared[m.Name] = true
	p.expect("(")
	m.Params = p.params(")")
	if p.acceptAcrossLines("throws") {
		m.Throws = p.typeNames()
	}
	if p.upcoming().is("{") {
		m.Body = p.block()
	}
	return m
}

func (p *parser) params(closing string) (params []*Param) {
	p.list(closing, func() {
		switch param := p.param(); {
		case len(params) == maxParams:
			Fail(p.pos, "A method has at most %d parameters", maxParams)
		case params == nil && p.startsArgument():
			Refuse(p.pos, missingOperator)
		case param.Variadic && p.is(","):
			Fail(param.Pos, "Only the last parameter can take variable arguments")
		case slices.ContainsFunc(params, func(other *Param) bool { return other.Name == param.Name }):
			Fail(param.Pos, "The name %.100s is declared twice", param.Name)
		default:
			params = append(params, param)
		}
	})
	return params
}

func (p *parser) paramModifiers() Modifiers {
	m := p.modifiers()
	if m.Has("static public protected private abstract") {
		Refuse(p.pos, "Such a modifier on a parameter")
	}
	return m
}

func (p *parser) param() *Param {
	m := p.paramModifiers()
	param := &Param{Final: m.Final, Annotations: m.Annotations}
	if end, _ := p.typeEnd(p.at); end != 0 && (p.tokenAt(end).kind == tName || p.tokenAt(end).isAmong("... this")) {
		if param.Type = p.typeName(); p.is("this") {
			Refuse(p.pos, "A parameter called this")
		}
	}
	if param.Variadic = p.accept("..."); param.Variadic {
		if param.Type == nil {
			param.Type = &Type{Pos: p.pos, Name: "Object"}
		}
		param.Type.Dimensions++
	}
	param.Pos, param.Name = p.here(), p.variableName()
	if p.acceptAcrossLines("=") {
		param.Default = p.conditional()
	}
	return param
}

func (p *parser) variableName() string {
	if p.kind == tName && IsPrimitive(p.text) {
		Fail(p.pos, "Expected a name but found the type %s", p.text)
	}
	return p.name()
}

func (p *parser) variables(m Modifiers) *Declaration {
	d := &Declaration{Pos: p.pos, Modifiers: m}
	if p.accept("(") {
		if m.Annotations != nil {
			Refuse(d.Pos, "An annotation on several variables in parentheses")
		}
		p.list(")", func() {
			v := &Param{}
			if p.is("@") || p.seesTypedName() {
				v.Type = p.typeName()
			}
			v.Pos, v.Name = p.here(), p.variableName()
			d.Variables = append(d.Variables, v)
		})
		if d.Variables == nil {
			Fail(d.Pos, "This declaration has no variables")
		}
		if !p.acceptAcrossLines("=") {
			p.expect("=")
		}
		d.Tuple = p.command()
		return d
	}
	var t *Type
	if p.seesTypedName() {
		t = p.typeName()
	}
	for more := true; more; more = p.accept(",") {
		p.skipNewline()
		v := &Param{Pos: p.here(), Type: t, Name: p.variableName()}
		if p.is("(") && (m.Present || p.tokenAt(p.pastNewline(p.partner+1)).isAmong("{ throws")) {
			Fail(v.Pos, "A method can be declared only at the top level of a script or in a class")
		}
		if p.acceptAcrossLines("=") {
			v.Default = p.command()
		} else if !m.Present && !p.endsStatement() && !p.is(",") {
			Refuse(p.pos, missingOperator)
		}
		d.Variables = append(d.Variables, v)
	}
	return d
}

func (p *parser) seesClass() bool {
	return p.is("class") || p.is("interface") || p.is("enum") || p.is("@") && p.peek().is("interface") ||
		p.isWord("trait") && p.peek().kind == tName && isCapitalized(p.peek().text) ||
		p.isWord("record") && p.peek().kind == tName && isCapitalized(p.peek().text) && p.tokenAt(p.pastNewline(p.at+2)).isAmong("( < {")
}

func (p *parser) class(m Modifiers) *Class {
	if p.accept("@") {
		return p.annotationType(m)
	}
	c := &Class{Modifiers: m, Pos: p.here(), Keyword: p.next().text, Name: p.name(), TypeParams: p.typeParams()}
	if c.Keyword == "record" {
		if p.kind == tNewline {
			Refuse(p.pos, "A new line before the components of a record")
		}
		p.expect("(")
		c.Components = p.params(")")
		for _, component := range c.Components {
			component.Final = false // its compact constructor may assign it all the same
		}
	}
	if p.acceptAcrossLines("extends") {
		if c.Keyword == "interface" {
			c.Implements = p.typeNames()
		} else if c.Base = p.typeName(); c.Keyword == "trait" {
			c.Implements = []*Type{c.Base}
		} else {
			c.Extends = p.extend(c.Base)
		}
	}
	if c.Keyword != "interface" && p.acceptAcrossLines("implements") {
		c.Implements = append(c.Implements, p.typeNames()...)
	}
	if p.skipNewline(); p.isWord("permits") {
		p.seek(p.pastNewline(p.at + 1))
		c.Permits = p.typeNames()
	}
	return p.classBody(c)
}

// annotationType takes only a marker.
func (p *parser) annotationType(m Modifiers) *Class {
	c := &Class{Modifiers: m, Pos: p.next().pos, Keyword: "@", Name: p.name()}
	if !p.acceptAcrossLines("{") || !p.accept("}") || m.Annotations != nil || m.Has("final") {
		Refuse(c.Pos, "Declaring an annotation that is more than a plain marker")
	}
	return c
}

func (p *parser) extend(t *Type) *Type {
	p.extended[t.Name[strings.LastIndexByte(t.Name, '.')+1:]] = true
	return t
}

func (p *parser) classBody(c *Class) *Class {
	defer p.unnest(p.nest())
	p.skipNewline()
	p.expect("{")
	if c.Keyword == "enum" {
		p.constants(c)
	} else {
		p.noLeadingSemicolon()
	}
	p.statements(func() { p.member(c) })
	p.expect("}")
	checkClass(c)
	return c
}

func (p *parser) constants(c *Class) {
	for p.skipNewline(); p.kind == tName && !p.seesTypedName(); {
		constant := &Constant{Pos: p.here(), Name: p.name()}
		if p.is("(") {
			constant.Args = p.arguments()
		}
		if p.is("{") {
			p.extended[c.Name] = true
			constant.Body = p.classBody(&Class{Pos: p.pos, Keyword: "class"})
		}
		if c.Constants = append(c.Constants, constant); !p.acceptAcrossLines(",") {
			return
		}
	}
}

func (p *parser) member(c *Class) {
	switch m := p.modifiers(); {
	case p.is("{"):
		c.Initializers = append(c.Initializers, &Method{Pos: p.here(), Modifiers: m, Body: p.block()})
	case p.seesClass():
		c.Classes = append(c.Classes, p.class(m))
	case p.isWord(c.Name) && p.peek().is("("):
		c.Constructors = append(c.Constructors, p.method(m))
	case p.isWord(c.Name) && p.following().is("{") && c.Keyword == "record":
		c.Compact = &Method{Pos: p.here(), Name: p.next().text, Body: p.block()}
	case p.seesMethod(m, true), c.Keyword == "interface" && p.peek().is("("):
		c.Methods = append(c.Methods, adjustMain(p.method(m)))
	case p.is("(") || !m.Present && !p.seesTypedName():
		p.unexpected()
	default:
		c.Fields = append(c.Fields, p.variables(m))
	}
}

// adjustMain gives "static main(args)" the types of Java's, as Groovy does.
func adjustMain(m *Method) *Method {
	isObject := func(t *Type) bool { return t == nil || t.Name == "Object" && t.Dimensions == 0 }
	if m.Static && m.Name == "main" && len(m.Params) == 1 && isObject(m.Params[0].Type) {
		if m.Params[0].Type = (&Type{Pos: m.Pos, Name: "java.lang.String", Dimensions: 1}); isObject(m.Returns) {
			m.Returns = &Type{Pos: m.Pos, Name: "void"}
		}
	}
	return m
}
