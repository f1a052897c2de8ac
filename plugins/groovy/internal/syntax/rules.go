package syntax

import (
	"slices"
	"strings"
)

// This file has what the grammar lets a declaration say, but Groovy then rejects.

// Has holds if one of the words is among the modifiers.
func (m Modifiers) Has(words string) bool { return m.first(words) != "" }

func (m Modifiers) first(words string) string {
	for word := range strings.FieldsSeq(words) {
		if slices.Contains(m.words, word) {
			return word
		}
	}
	return ""
}

// Forbid fails if one of the words is among the modifiers.
func (m Modifiers) Forbid(pos Pos, words, what string) {
	if word := m.first(words); word != "" {
		Fail(pos, "The modifier %s is not allowed on %s", word, what)
	}
}

func checkTopLevel(c *Class) {
	if c.Forbid(c.Pos, "private def var synchronized", "a top-level "+c.Keyword); c.Keyword != "trait" {
		c.Forbid(c.Pos, "static", "a top-level "+c.Keyword)
	}
}

func checkScriptMethod(m *Method) {
	if m.Forbid(m.Pos, "abstract", "a script's method"); m.Body == nil {
		Fail(m.Pos, "The method %.100s needs a body", m.Name)
	}
}

// forbiddenModifiers lists, for each kind of class, those of its own, of its fields, and of its methods.
var forbiddenModifiers = map[string][3]string{
	"interface": {"final", "private protected volatile", "final private protected static synchronized strictfp"},
	"trait":     {"", "protected", "protected"},
	"enum":      {"abstract sealed"},
	"record":    {"abstract sealed"},
}

func checkClass(c *Class) {
	forbidden, isOpen := forbiddenModifiers[c.Keyword], c.Keyword == "interface" || c.Keyword == "trait"
	c.Forbid(c.Pos, "transient volatile "+forbidden[0], "this "+c.Keyword)
	switch {
	case c.Final && c.Has("abstract sealed"):
		c.Forbid(c.Pos, "abstract sealed", "a final class")
	case c.Name == "var" || IsPrimitive(c.Name):
		Fail(c.Pos, "A class cannot be called %s", c.Name)
	case c.Permits != nil && !c.Has("sealed"):
		Fail(c.Pos, "Only a sealed class can have a permits clause")
	case c.Keyword == "enum" && c.TypeParams != nil:
		Fail(c.Pos, "An enum cannot have type parameters")
	case c.Extends != nil && (c.Keyword == "enum" || c.Keyword == "record"):
		Fail(c.Extends.Pos, "This %s cannot extend a class", c.Keyword)
	}
	for _, d := range c.Fields {
		if d.Forbid(d.Pos, forbidden[1], "a field of this "+c.Keyword); d.Final {
			d.Forbid(d.Pos, "volatile", "a final field")
		}
		if c.Keyword == "record" && !d.Static {
			Fail(d.Pos, "A field of a record must be static")
		}
	}
	for _, p := range c.Components {
		if slices.Contains(strings.Fields("clone finalize getClass hashCode notify notifyAll toString wait"), p.Name) {
			Fail(p.Pos, "A record's component cannot be called %s", p.Name)
		}
	}
	for _, m := range c.Constructors {
		if isOpen {
			Fail(m.Pos, "This %s cannot have a constructor", c.Keyword)
		}
		if m.Forbid(m.Pos, "static final abstract synchronized", "a constructor"); c.Keyword == "enum" {
			m.Forbid(m.Pos, "public protected", "an enum's constructor")
		}
	}
	for _, block := range c.Initializers {
		if len(block.words)+len(block.Annotations) > 1 || block.Present && !block.Static || c.Keyword == "interface" && !block.Static {
			Fail(block.Pos, "An initializer of this kind is not allowed here")
		}
	}
	// Groovy makes a trait of an interface that has a default method.
	isTraitLike := c.Keyword == "interface" && slices.ContainsFunc(c.Methods, func(m *Method) bool { return m.Has("default") })
	if isTraitLike && slices.ContainsFunc(c.Classes, func(c *Class) bool { return c.Keyword == "class" && !c.Static }) {
		Refuse(c.Pos, "A class that is not static in an interface with default methods")
	}
	for _, m := range c.Methods {
		if isTraitLike && m.Has(forbidden[2]) {
			Refuse(m.Pos, "A %s method in an interface", m.first(forbidden[2]))
		}
		m.Forbid(m.Pos, forbidden[2], "a method of this "+c.Keyword)
		checkMethod(c, m, isTraitLike)
	}
}

func checkMethod(c *Class, m *Method, isTraitLike bool) {
	switch isAbstract := m.Abstract || c.Keyword == "interface" && !m.Has("default"); {
	case isAbstract && m.Body != nil && isTraitLike:
		Refuse(m.Pos, "A method of an interface that has a body but is not marked default")
	case isAbstract && m.Body != nil:
		Fail(m.Pos, "The abstract method %.100s cannot have a body", m.Name)
	case !isAbstract && m.Body == nil:
		Fail(m.Pos, "The method %.100s needs a body, or the modifier abstract", m.Name)
	case m.Abstract && !c.Abstract && (c.Keyword == "class" || c.Keyword == "record"):
		Fail(m.Pos, "The method %.100s is abstract, but its %s is not", m.Name, c.Keyword)
	case isAbstract && c.Keyword == "trait" && m.Has("private static final"):
		Refuse(m.Pos, "An abstract method that is %s", m.first("private static final"))
	case isAbstract:
		m.Forbid(m.Pos, "private static final synchronized", "an abstract method")
	}
	if c.Keyword == "interface" && !isTraitLike && slices.ContainsFunc(m.Params, func(p *Param) bool { return p.Default != nil }) {
		Fail(m.Pos, "A method of an interface cannot have default arguments")
	}
}
