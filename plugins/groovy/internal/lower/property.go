package lower

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/plugins/groovy/internal/syntax"
	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
)

// A part is a field or an accessor of a property.
type part struct {
	verb                        string // get, is or set, or nothing for a field
	static, isPublic, isWritten bool   // the last is false for an accessor that Groovy adds
}

// accessorOf gives the capitalized name of the property that a method is a part of, or "".
func accessorOf(m *syntax.Method) (suffix, verb string) {
	returns := func(name string) bool { return m.Returns != nil && m.Returns.Name == name && m.Returns.Dimensions == 0 }
	switch {
	case len(m.Params) == 1:
		verb = "set"
	case len(m.Params) > 0, returns("void"):
		return "", ""
	case returns("boolean") && strings.HasPrefix(m.Name, "is"):
		verb = "is"
	default:
		verb = "get"
	}
	if suffix, ok := strings.CutPrefix(m.Name, verb); ok {
		return suffix, verb
	}
	return "", ""
}

// gatherParts lists a class's own, by the capitalized names of their properties.
func gatherParts(c *class) {
	c.parts = map[string][]part{}
	add := func(suffix string, p part) {
		if c.parts[suffix] == nil {
			c.suffixes = append(c.suffixes, suffix)
		}
		if !slices.Contains(c.parts[suffix], p) {
			c.parts[suffix] = append(c.parts[suffix], p)
		}
	}
	for _, m := range c.Methods {
		if suffix, verb := accessorOf(m); suffix != "" {
			add(suffix, part{verb, m.Static, !isAmong(m.Access, "private protected"), true})
		}
	}
	for _, f := range c.ordered {
		suffix := capitalized(f.Name)
		if f.isProperty && !c.hasGetter(f) {
			if add(suffix, part{"get", f.static, true, false}); f.isBoolean() {
				add(suffix, part{"is", f.static, true, false})
			}
		}
		if add(suffix, part{static: f.static}); (f.isProperty || f.access == "public" && !f.final) && f.static {
			add(suffix, part{verb: "set", static: true, isPublic: true})
		}
	}
}

func (f *field) isBoolean() bool {
	return f.Type != nil && f.Type.Name == "boolean" && f.Type.Dimensions == 0
}

func (c *class) writes(verb string, f *field) bool {
	return slices.ContainsFunc(c.parts[capitalized(f.Name)], func(p part) bool { return p.verb == verb && p.isWritten })
}

// hasGetter holds if Groovy would add none for a field, since the class has its own.
func (c *class) hasGetter(f *field) bool {
	return c.writes("get", f) || f.isBoolean() && c.writes("is", f)
}

// describeProperties names those of a class that have an accessor that is not public, and the isX methods that win over a getX.
func (l *lowerer) describeProperties(c *class) (hidden, predicates []tree.Expr) {
	for _, suffix := range c.suffixes {
		var parts []part // the nearest of each kind
		for _, ancestor := range l.lineage(c) {
			for _, p := range ancestor.parts[suffix] {
				if ancestor.Keyword == "trait" && p.isWritten && (!p.isPublic || p.verb == "is" && ancestor != c && c.fields[beanName(suffix)] != nil) {
					syntax.Refuse(c.Pos, "This accessor for %.100s in a trait", beanName(suffix))
				}
				if !slices.ContainsFunc(parts, func(nearer part) bool { return nearer.verb == p.verb && nearer.static == p.static }) {
					parts = append(parts, p)
				}
			}
		}
		has := func(test func(part) bool) bool { return slices.ContainsFunc(parts, test) }
		if has(func(p part) bool { return p.static && p.verb != "" }) && has(func(p part) bool { return !p.static }) {
			syntax.Refuse(c.Pos, "The property %.100s, of which only some parts are static,", beanName(suffix))
		}
		if has(func(p part) bool { return p.isWritten && !p.isPublic && !p.static }) {
			hidden = append(hidden, l.text(beanName(suffix)))
		}
		if has(func(p part) bool { return p.verb == "is" }) && has(func(p part) bool { return p.isWritten && p.verb != "set" }) {
			predicates = append(predicates, l.text("is"+suffix))
		}
	}
	return hidden, predicates
}

// hasAccessor holds for a name such as getX, if the class has the property x.
func (l *lowerer) hasAccessor(c *class, name string) bool {
	for verb := range strings.FieldsSeq("get is set") {
		if suffix, ok := strings.CutPrefix(name, verb); ok {
			return slices.ContainsFunc(l.lineage(c), func(c *class) bool { return c.parts[suffix] != nil })
		}
	}
	return false
}

// separateRedeclared gives a field of its own to a property that a subclass declares again. Each class's methods
// then use their own field, and all else goes through the accessors, which the subclass's override.
func (l *lowerer) separateRedeclared() {
	isPlain := func(f *field) bool {
		return f != nil && f.isProperty && !f.static && !f.final && f.class.Keyword == "class" && !f.class.hasGetter(f) && !f.class.writes("set", f)
	}
	for _, c := range l.registered {
		for _, ancestor := range l.lineage(c)[1:] {
			for _, f := range c.ordered {
				if hidden := ancestor.fields[f.Name]; isPlain(f) && isPlain(hidden) && len(c.Annotations) == 0 && l.fieldType(f) == l.fieldType(hidden) {
					for _, each := range []*field{f, hidden} {
						each.isRedeclared, each.key = true, "#"+each.class.name+"#"+f.Name
					}
					l.survey.methods["get"+capitalized(f.Name)] = true
				}
			}
		}
	}
}

// checkSetter refuses a setter that would overload the one that Groovy adds to an ancestor.
func (l *lowerer) checkSetter(c *class, m *syntax.Method) {
	if suffix, verb := accessorOf(m); verb == "set" && suffix != "" {
		f := l.findField(c, beanName(suffix))
		if f != nil && f.class != c && f.isProperty && !f.final && !f.class.writes("set", f) && !f.class.isTypeParam(f.Type) && l.fieldType(f) != l.resolve(m.Params[0].Type) {
			syntax.Refuse(m.Pos, "A setter for the inherited property %.100s that takes another type", f.Name)
		}
	}
}
