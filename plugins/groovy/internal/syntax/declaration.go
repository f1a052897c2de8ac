package syntax

// maxParams is the JVM's limit.
const maxParams = 255

func (p *parser) script() *Script {
	s := &Script{Words: map[string]bool{}, Declared: p.declared, Assigned: map[string]bool{}}
	for i, t := range p.tokens {
		if t.kind == tName || t.is("instanceof") {
			if s.Words[t.text] = true; p.tokens[i+1].is("=") {
				s.Assigned[t.text] = true
			}
		}
	}
	p.statements(func() {
		switch {
		case p.is("package") && p.pastNewline(0) == p.at:
			p.next()
			s.Package = p.qualifiedName()
			return
		case p.is("import"):
			s.Imports = append(s.Imports, p.importDeclaration())
			return
		}
		switch m := p.modifiers(); {
		case p.is("import"): // with annotations, such as @Grab
			Refuse(p.pos, "An annotation on an import, such as @Grab,")
		case p.seesClass():
			s.Classes = append(s.Classes, p.class(m))
		case p.seesMethod(m, false):
			s.Methods = append(s.Methods, p.method(m))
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
			m.Annotations = append(m.Annotations, p.annotation())
			p.skipNewline()
			continue
		case p.is("static"):
			m.Static = true
		case p.is("final"):
			m.Final = true
		case p.is("abstract"):
			m.Abstract = true
		case p.is("public"), p.is("protected"), p.is("private"):
			m.Access = p.text
		case p.is("def"), p.is("volatile"), p.is("strictfp"), p.is("synchronized") && !p.peek().is("("):
		case p.is("default") && !p.peek().is(":") && !p.peek().is("->"):
		case p.isWord("var") && p.peek().kind == tName, p.isWord("sealed") && p.peek().kind == tKeyword && !p.peek().is("in") && !p.peek().is("as"):
		case p.is("transient"):
			m.Transient = true
		case p.is("native"):
			Refuse(p.pos, "The modifier %s", p.text)
		default:
			return m
		}
		p.next()
		p.skipNewline()
	}
}

func (p *parser) annotation() Annotation {
	a := Annotation{Pos: p.next().pos, Name: p.qualifiedName()}
	if p.accept("(") {
		p.list(")", func() {
			key := &String{p.pos, "value"}
			if p.peek().is("=") {
				key.Value = p.next().text
				p.next()
			}
			a.Args = append(a.Args, Entry{key, p.expression()})
		})
	}
	return a
}

// seesMethod holds at a method's type parameters, type or name.
func (p *parser) seesMethod(m Modifiers, inClass bool) bool {
	name := p.at
	switch end, _ := p.typeEnd(p.at); {
	case p.is("<"):
		return true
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
	return inClass || after.is("{") || after.is("throws")
}

func (p *parser) method(modifiers Modifiers) *Method {
	m := &Method{Modifiers: modifiers, TypeParams: p.typeParams()}
	if !p.peek().is("(") {
		m.Returns = p.typeName()
	}
	m.Pos, m.Name = p.here(), p.next().text
	p.declared[m.Name] = true
	p.expect("(")
	m.Params = p.params(")")
	if p.acceptAcrossLines("throws") {
		p.typeNames()
	}
	if p.upcoming().is("{") {
		m.Body = p.block()
	}
	return m
}

func (p *parser) params(closing string) (params []*Param) {
	p.list(closing, func() {
		if params = append(params, p.param()); len(params) > maxParams {
			Fail(p.pos, "A method has at most %d parameters", maxParams)
		}
	})
	return params
}

func (p *parser) param() *Param {
	param := &Param{}
	p.modifiers()
	if end, _ := p.typeEnd(p.at); end != 0 && (p.tokenAt(end).kind == tName || p.tokenAt(end).is("...")) {
		param.Type = p.typeName()
	}
	if param.Variadic = p.accept("..."); param.Variadic {
		if param.Type == nil {
			param.Type = &Type{Pos: p.pos, Name: "Object"}
		}
		param.Type.Dimensions++
	}
	param.Pos, param.Name = p.pos, p.name()
	if p.acceptAcrossLines("=") {
		param.Default = p.conditional()
	}
	return param
}

func (p *parser) variables(m Modifiers) *Declaration {
	d := &Declaration{Pos: p.pos, Modifiers: m}
	if p.accept("(") {
		d.Variables = p.params(")")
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
		v := &Param{Pos: p.here(), Type: t, Name: p.name()}
		if p.is("(") {
			Fail(v.Pos, "A method can be declared only at the top level of a script or in a class")
		}
		if p.acceptAcrossLines("=") {
			v.Default = p.command()
		}
		d.Variables = append(d.Variables, v)
	}
	return d
}

func (p *parser) seesClass() bool {
	return p.is("class") || p.is("interface") || p.is("enum") || p.is("@") && p.peek().is("interface") ||
		p.isWord("trait") && p.peek().kind == tName && isCapitalized(p.peek().text) ||
		p.isWord("record") && p.peek().kind == tName && isCapitalized(p.peek().text) && (p.tokenAt(p.at+2).is("(") || p.tokenAt(p.at+2).is("<"))
}

func (p *parser) class(m Modifiers) *Class {
	if p.accept("@") {
		return p.annotationType()
	}
	c := &Class{Modifiers: m, Pos: p.here(), Keyword: p.next().text, Name: p.name(), TypeParams: p.typeParams()}
	if c.Keyword == "record" {
		p.expect("(")
		c.Components = p.params(")")
	}
	if p.acceptAcrossLines("extends") {
		if c.Keyword == "interface" || c.Keyword == "trait" {
			c.Implements = p.typeNames()
		} else {
			c.Extends = p.typeName()
		}
	}
	if p.acceptAcrossLines("implements") {
		c.Implements = append(c.Implements, p.typeNames()...)
	}
	if p.skipNewline(); p.isWord("permits") {
		p.next()
		p.typeNames()
	}
	return p.classBody(c)
}

// annotationType skips the members, which only reflection could read.
func (p *parser) annotationType() *Class {
	c := &Class{Pos: p.next().pos, Keyword: "@", Name: p.name()}
	if p.skipNewline(); !p.is("{") {
		p.unexpected()
	}
	p.seek(p.partner + 1)
	return c
}

func (p *parser) classBody(c *Class) *Class {
	defer p.unnest(p.nest())
	p.skipNewline()
	p.expect("{")
	if c.Keyword == "enum" {
		p.constants(c)
	}
	p.statements(func() { p.member(c) })
	p.expect("}")
	return c
}

func (p *parser) constants(c *Class) {
	for p.skipNewline(); p.kind == tName && !p.seesTypedName(); {
		constant := &Constant{Pos: p.here(), Name: p.name()}
		if p.is("(") {
			constant.Args = p.arguments()
		}
		if p.is("{") {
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
	case p.isWord(c.Name) && p.peek().is("{") && c.Keyword == "record":
		c.Compact = &Method{Pos: p.here(), Name: p.next().text, Body: p.block()}
	case p.seesMethod(m, true):
		c.Methods = append(c.Methods, p.method(m))
	case p.is("(") || !m.Present && !p.seesTypedName():
		p.unexpected()
	default:
		c.Fields = append(c.Fields, p.variables(m))
	}
}
