package lower

import (
	"github.com/toolcrib/toolcrib/plugins/groovy/internal/syntax"
	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
)

// A description is an object for the library to read.
type description struct{ *tree.Object }

func (d description) add(key string, value tree.Expr) {
	d.Properties = append(d.Properties, tree.Property{Pos: d.Pos, Key: &tree.String{Pos: d.Pos, Value: key}, Value: value})
}

func (l *lowerer) texts(list []string) tree.Expr {
	var values []tree.Expr
	for _, s := range list {
		values = append(values, l.text(s))
	}
	return l.array(values...)
}

// describe gives what the library makes a class of.
func (l *lowerer) describe(c *class) tree.Expr {
	if l.verify(c); c.Keyword == "trait" && len(c.Initializers) > 0 {
		syntax.Refuse(c.Initializers[0].Pos, "An initializer block in a trait")
	}
	var fields, methods, abstracts, constructors, getters []tree.Expr
	for _, d := range c.Fields {
		if d.Tuple != nil {
			syntax.Fail(d.Pos, "Fields cannot be declared as a tuple")
		}
	}
	for _, f := range c.ordered {
		fields = append(fields, l.describeField(f))
	}
	for _, m := range c.Methods {
		if m.Body != nil {
			methods = append(methods, l.array(l.text(m.Name), l.bool(m.Static), l.method(c, m), l.bool(l.isBridged(c, m))))
		} else {
			abstracts = append(abstracts, l.describeAbstract(c, m))
		}
		if suffix, verb := accessorOf(m); suffix != "" && verb != "set" && !m.Static && !isAmong(m.Access, "private protected") {
			getters = append(getters, l.text(beanName(suffix)))
		}
	}
	for _, m := range constructorsOf(c) {
		constructors = append(constructors, l.constructor(c, m))
	}
	hidden, predicates := l.at(c).describeProperties(c)
	out := description{&tree.Object{Pos: c.Pos}}
	out.add("name", l.text(c.name))
	out.add("keyword", l.text(c.Keyword))
	out.add("isAbstract", l.bool(c.Abstract))
	out.add("isInner", l.bool(c.isInner))
	out.add("hasHooks", l.bool(c.hasHooks))
	out.add("abstracts", l.array(abstracts...))
	out.add("parent", l.text(l.parentOf(c)))
	out.add("interfaces", l.texts(l.interfacesOf(c)))
	if name := l.listFields[c.Class]; name != "" {
		out.add("listField", l.text(name))
	}
	out.add("fields", l.array(fields...))
	out.add("getters", l.array(getters...))
	out.add("hidden", l.array(hidden...))
	out.add("predicates", l.array(predicates...))
	out.add("privates", l.texts(l.withheldMethods(c)))
	out.add("methods", l.array(methods...))
	out.add("constructors", l.array(constructors...))
	out.add("annotations", l.annotations(c))
	out.add("initializer", l.initializer(c, false))
	out.add("staticInitializer", l.initializer(c, true))
	return out.Object
}

func (l *lowerer) describeField(f *field) tree.Expr {
	c := f.class
	for _, ancestor := range l.lineage(c)[1:] {
		hidden := ancestor.fields[f.Name]
		if hidden == nil || f.isRedeclared && hidden.isRedeclared {
			continue
		}
		if !f.static || !hidden.static || hidden.isProperty && !hidden.final && l.fieldType(f) != l.fieldType(hidden) {
			syntax.Refuse(f.Pos, "A field that hides one of %s", ancestor.name)
		}
	}
	if _, isClosure := f.Default.(*syntax.Closure); isClosure && (f.static || !f.isProperty) && l.declaresMethod(c, f.Name) {
		syntax.Refuse(f.Pos, "A closure in a field with the name of a method")
	}
	typ, out := l.at(f).fieldType(f), description{&tree.Object{Pos: f.Pos}}
	out.add("name", l.text(f.Name))
	out.add("suffix", l.text(capitalized(f.Name)))
	out.add("key", l.text(f.key))
	out.add("type", l.text(typ))
	out.add("kind", l.int(int(l.kindOfAll(typ))))
	out.add("zero", l.zero(typ))
	for _, flag := range []struct {
		name  string
		isSet bool
	}{
		{"isStatic", f.static}, {"isFinal", f.final}, {"isProperty", f.isProperty}, {"isPublic", f.access == "public"},
		{"isPrivate", f.access == "private"}, {"hasGetter", c.hasGetter(f)}, {"hasSetter", c.writes("set", f)},
	} {
		out.add(flag.name, l.bool(flag.isSet))
	}
	if l.isParameterDefault(f) {
		out.add("computed", l.parameterDefault(f))
	}
	return out.Object
}

// describeAbstract gives a method's name, its count of parameters and the type that it returns.
func (l *lowerer) describeAbstract(c *class, m *syntax.Method) (out tree.Expr) {
	if hasDefaults(m.Params) {
		syntax.Refuse(m.Pos, "A default argument of an abstract method")
	}
	l.within(c, m.TypeParams, func() { out = l.array(l.text(m.Name), l.int(len(m.Params)), l.text(l.resolve(m.Returns))) })
	return out
}
