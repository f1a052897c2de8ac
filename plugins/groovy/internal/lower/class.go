package lower

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/plugins/groovy/internal/syntax"
	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
)

// A class is one that the script declares, or the script's own.
type class struct {
	*syntax.Class
	name    string
	parent  string  // see parentOf
	outer   *class  // the class whose source it stands in
	around  *method // the code that makes an anonymous class
	fields  map[string]*field
	ordered []*field
	folded  []*field // its constants, each after those that it uses
	lineage []*class

	byName, byKey map[string]overloads // the second by methodKey
	parts         map[string][]part    // see gatherParts
	suffixes      []string             // their keys

	hasHeirs            bool // of those verified so far
	hasStatics          bool // fields or initializers
	hasHooks            bool // it declares methodMissing or the like
	isInner             bool // its objects have one of the outer class
	declaring, declared bool
}

type field struct {
	*syntax.Param
	class                     *class
	key                       string // in an object, or for a static field in the class
	access                    string
	static, final, isProperty bool
	isRedeclared              bool // see separateRedeclared

	folded      syntax.Expr // see lowerer.folded
	isFoldTried bool
}

// overloads says what holds for at least one of a class's own methods with some name, or name and count of parameters.
type overloads struct {
	written          bool // and not an accessor that Groovy adds
	static, instance bool // a static method of the script is both, since it runs on the script's object
	private          bool
	generic          bool // a parameter has one of the class's type parameters
}

func (o overloads) and(p overloads) overloads {
	return overloads{o.written || p.written, o.static || p.static, o.instance || p.instance, o.private || p.private, o.generic || p.generic}
}

func (c *class) noteMethod(name string, count int, o overloads) {
	key := methodKey(name, count)
	c.byName[name], c.byKey[key] = c.byName[name].and(o), c.byKey[key].and(o)
}

func (c *class) declares(method string) bool { return c.byName[method].written }

func (c *class) isScript() bool { return c.Keyword == "script" }

// maxAncestors bounds the classes that one inherits from, and so the work of finding a member.
const maxAncestors = 64

func (l *lowerer) register(decl *syntax.Class, outer *class) {
	name := l.prefix + decl.Name
	if outer != nil {
		name = outer.name + "$" + decl.Name
	}
	if decl.Keyword == "@" {
		syntax.Refuse(decl.Pos, "Declaring an annotation in a class")
	}
	if l.exists(name) || name == l.prefix+"Tool" {
		syntax.Fail(decl.Pos, "The class %.100s is declared twice", name)
	}
	c := l.newClass(decl, name, outer)
	c.isInner = outer != nil && decl.Keyword == "class" && !decl.Static && outer.Keyword != "interface"
	l.classes[name], l.registered = c, append(l.registered, c)
	for _, nested := range decl.Classes {
		l.register(nested, c)
	}
}

func (l *lowerer) newClass(decl *syntax.Class, name string, outer *class) *class {
	syntax.CheckLength(decl.Pos, name)
	c := &class{Class: decl, name: name, outer: outer, fields: map[string]*field{}, byName: map[string]overloads{}, byKey: map[string]overloads{}}
	c.hasStatics = isAnnotated(decl, "Singleton") || slices.ContainsFunc(decl.Initializers, func(m *syntax.Method) bool { return m.Static })
	add := func(f field) {
		if other := c.fields[f.Name]; other != nil && other.isProperty != f.isProperty {
			syntax.Refuse(f.Pos, "Declaring %.100s as both a field and a property", f.Name)
		} else if other != nil {
			syntax.Fail(f.Pos, "The field %.100s is declared twice", f.Name)
		}
		if f.class, f.key = c, "$"+f.Name; l.survey.hasGetter(f.Name) || isCopiedOut(decl, f.Type) || l.isWithheld(c, f.access) {
			f.key = "#" + f.Name // so that other classes go through the getter
		}
		c.fields[f.Name], c.ordered = &f, append(c.ordered, &f)
		if c.hasStatics = c.hasStatics || f.static; f.static && f.isProperty {
			c.noteMethod("get"+capitalized(f.Name), 0, overloads{static: true})
			c.noteMethod("set"+capitalized(f.Name), 1, overloads{static: true})
		}
	}
	for _, constant := range decl.Constants {
		add(field{Param: &syntax.Param{Pos: constant.Pos, Name: constant.Name}, static: true, final: true, access: "public"})
	}
	for _, p := range decl.Components {
		add(field{Param: &syntax.Param{Pos: p.Pos, Name: p.Name, Type: p.Type}, final: true, isProperty: true})
	}
	for _, d := range decl.Fields {
		for _, p := range d.Variables {
			if d.Static && decl.Keyword == "trait" && !d.Final {
				syntax.Refuse(p.Pos, "A static field of a trait that is not final")
			}
			if d.Access == "public" && decl.Keyword == "trait" {
				syntax.Refuse(p.Pos, "A public field of a trait")
			}
			constant := decl.Keyword == "interface"
			add(field{Param: p, access: d.Access, static: d.Static || constant, final: d.Final || constant, isProperty: d.Access == "" && !c.isScript()})
		}
	}
	for _, m := range decl.Methods {
		if m.Static && (decl.Keyword == "trait" || m.Name == "isCase" || strings.HasSuffix(m.Name, "Missing")) || strings.HasPrefix(m.Name, "$static_") {
			syntax.Refuse(m.Pos, "The static method %.100s of this %s", m.Name, decl.Keyword)
		}
		c.hasHooks = c.hasHooks || !m.Static && isAmong(m.Name, "methodMissing propertyMissing invokeMethod getProperty setProperty")
		c.noteMethod(m.Name, len(m.Params), overloads{
			written: true, static: m.Static || m.Has("static"), instance: !m.Static, private: m.Access == "private",
			generic: slices.ContainsFunc(m.Params, func(p *syntax.Param) bool { return c.isTypeParam(p.Type) }),
		})
	}
	gatherParts(c)
	return c
}

func (c *class) isTypeParam(t *syntax.Type) bool {
	return t != nil && slices.ContainsFunc(c.TypeParams, func(p syntax.TypeParam) bool { return p.Name == t.Name })
}

// isCopiedOut holds for the type of a property whose getter gives a copy.
func isCopiedOut(c *syntax.Class, t *syntax.Type) bool {
	return t != nil && (t.Dimensions > 0 || isAmong(t.Name, "Date java.util.Date")) && isAnnotated(c, "Immutable")
}

// within runs f with names meaning what they do in a class.
func (l *lowerer) within(c *class, typeParams []syntax.TypeParam, f func()) {
	outer := l.fn
	l.fn = &function{method: &method{class: c, outer: c.around, typeParams: typeParams}}
	f()
	l.fn = outer
}

func (l *lowerer) fieldType(f *field) (typ string) {
	l.within(f.class, nil, func() { typ = l.resolve(f.Type) })
	return typ
}

// parentOf names the class that c extends.
func (l *lowerer) parentOf(c *class) string {
	switch {
	case c.parent != "":
	case c.Keyword == "enum":
		c.parent = "java.lang.Enum"
	case c.Keyword == "record":
		c.parent = "java.lang.Record"
	case c.isScript():
		c.parent = "groovy.lang.Script"
	case c.Extends == nil:
		c.parent = objectClass
	default:
		l.within(c, nil, func() { c.parent = l.mustFind(c.Extends.Pos, c.Extends.Name) })
		if own := l.classes[c.parent]; own == nil && c.parent != objectClass && !isExtensible(c.parent) || own != nil && own.isInner && (!c.isInner || own.outer != c.outer) {
			syntax.Refuse(c.Extends.Pos, "Extending %s", c.parent)
		}
	}
	return c.parent
}

// isExtensible holds for the library's classes that a script may extend.
func isExtensible(name string) bool {
	return strings.HasSuffix(name, "Exception") || strings.HasSuffix(name, "Error") || name == "java.lang.Throwable" || isMapClass(name)
}

func isMapClass(name string) bool { return isAmong(name, "java.util.HashMap java.util.LinkedHashMap") }

// extendsMap holds for a class in whose code Groovy takes a name that is not its own for a key.
func (l *lowerer) extendsMap(c *class) bool {
	return slices.ContainsFunc(l.lineage(c), func(c *class) bool { return isMapClass(l.parentOf(c)) })
}

func (l *lowerer) interfacesOf(c *class) (names []string) {
	l.within(c, nil, func() {
		for _, t := range c.Implements {
			names = append(names, l.mustFind(t.Pos, t.Name))
		}
	})
	return names
}

// lineage lists c and the script's classes that it inherits from.
func (l *lowerer) lineage(c *class) []*class {
	if c.lineage != nil {
		l.chargeSearch(len(c.lineage))
		return c.lineage
	}
	all := []*class{c}
	for i := 0; i < len(all); i++ {
		for _, name := range append(l.interfacesOf(all[i]), l.parentOf(all[i])) {
			if ancestor := l.classes[name]; ancestor != nil && !slices.Contains(all, ancestor) {
				all = append(all, ancestor)
			}
		}
		if len(all) > maxAncestors || len(all[i].Implements) > maxAncestors {
			syntax.Refuse(c.Pos, "A class with more than %d ancestors", maxAncestors)
		}
	}
	c.lineage = all
	return all
}

func (l *lowerer) declaresMethod(c *class, name string) bool {
	return l.survey.methods[name] && slices.ContainsFunc(l.lineage(c), func(c *class) bool { return c.declares(name) })
}

// findField looks in a class's ancestors, and for a static field in the classes around it.
func (l *lowerer) findField(c *class, name string) *field {
	for own := true; c != nil; c, own = c.outer, false {
		for _, ancestor := range l.lineage(c) {
			if f := ancestor.fields[name]; f != nil && (own || f.static) {
				return f
			}
		}
	}
	return nil
}

// declare adds the statements that declare a class, its ancestors first.
func (l *lowerer) declare(stmts []tree.Stmt, c *class) []tree.Stmt {
	if c == nil || c.declared {
		return stmts
	}
	if c.declaring {
		syntax.Fail(c.Pos, "The class %.100s inherits from itself", c.name)
	}
	c.declaring = true
	l.lineage(c) // which bounds this recursion
	for _, name := range append(l.interfacesOf(c), l.parentOf(c)) {
		stmts = l.declare(stmts, l.classes[name])
	}
	description := l.describe(c)
	c.declared = true
	return append(stmts, l.at(c).do(l.call("declareClass", description)))
}
