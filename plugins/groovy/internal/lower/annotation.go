package lower

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/plugins/groovy/internal/syntax"
	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
)

// annotationHomes gives the package of each annotation that is not in groovy.transform.
var annotationHomes = map[string]string{
	"Override": "java.lang", "Deprecated": "java.lang", "SuppressWarnings": "java.lang", "FunctionalInterface": "java.lang", "SafeVarargs": "java.lang",
	"Singleton": "groovy.lang", "Lazy": "groovy.lang", "Delegate": "groovy.lang", "DelegatesTo": "groovy.lang",
	"Builder": "groovy.transform.builder", "Slf4j": "groovy.util.logging", "Log": "groovy.util.logging",
}

// The annotations that change nothing, and those that the library applies to a class.
const (
	idleAnnotations  = "Override Deprecated SuppressWarnings FunctionalInterface SafeVarargs CompileDynamic Synchronized Sealed"
	classAnnotations = "ToString EqualsAndHashCode TupleConstructor MapConstructor Canonical Immutable InheritConstructors Sortable Singleton Builder AutoClone"
)

// annotationName is the simple name of a known annotation that is in scope. One that the script declares is idle.
func (l *lowerer) annotationName(a syntax.Annotation) string {
	full, imported := l.imports.classes[a.Name]
	if !imported {
		full = a.Name
	}
	name := full[strings.LastIndexByte(full, '.')+1:]
	home, ok := annotationHomes[name]
	if !ok {
		home = "groovy.transform"
	}
	switch {
	case l.topClasses[full] != nil && l.topClasses[full].Keyword == "@":
		return "Override"
	case full == home+"."+name, full == name && slices.Contains(l.imports.packages, home):
		return name
	}
	return ""
}

// isAnnotated goes by simple names alone, so it needs no imports.
func isAnnotated(c *syntax.Class, names string) bool {
	return slices.ContainsFunc(c.Annotations, func(a syntax.Annotation) bool {
		return isAmong(a.Name[strings.LastIndexByte(a.Name, '.')+1:], names)
	})
}

// takeAnnotation removes an annotation, and reports whether it was there. It refuses any argument.
func (l *lowerer) takeAnnotation(m *syntax.Modifiers, names string) bool {
	count := len(m.Annotations)
	m.Annotations = slices.DeleteFunc(m.Annotations, func(a syntax.Annotation) bool {
		found := isAmong(l.annotationName(a), names)
		if found && len(a.Args) > 0 {
			syntax.Refuse(a.Pos, "An argument of @%.100s", a.Name)
		}
		return found
	})
	return len(m.Annotations) < count
}

// annotations gives those that change a class, each with its arguments, and refuses the unknown.
func (l *lowerer) annotations(list []syntax.Annotation, onClass bool) tree.Expr {
	out := &tree.Object{Pos: l.pos}
	for _, a := range list {
		switch name := l.annotationName(a); {
		case isAmong(name, idleAnnotations):
		case name == "CompileStatic", name == "TypeChecked":
			// Nothing here infers types. They reject scripts, and under the first change answers such as that of 1.5 * 2d.
			syntax.Refuse(a.Pos, "@%s (remove it)", name)
		case onClass && isAmong(name, classAnnotations):
			out.Properties = append(out.Properties, tree.Property{Pos: a.Pos, Key: l.text(name), Value: l.mapLiteral(&syntax.Map{Pos: a.Pos, Entries: a.Args})})
		default:
			syntax.Refuse(a.Pos, "The annotation @%.100s", a.Name)
		}
	}
	return out
}

// expand replaces the annotations that stand for members with those members.
func (l *lowerer) expand(c *syntax.Class) {
	if l.takeAnnotation(&c.Modifiers, "Slf4j Log") {
		log := &syntax.Param{Pos: c.Pos, Name: "log", Default: &syntax.Intrinsic{Pos: c.Pos, Name: "logger"}}
		c.Fields = slices.Insert(c.Fields, 0, &syntax.Declaration{Pos: c.Pos, Modifiers: syntax.Modifiers{Static: true, Final: true, Access: "private"}, Variables: []*syntax.Param{log}})
	}
	for _, d := range c.Fields {
		if d.Transient && len(c.Annotations) > 0 {
			syntax.Refuse(d.Pos, "A transient field in a class with annotations")
		}
		if len(d.Variables) == 1 && l.takeAnnotation(&d.Modifiers, "Delegate") {
			l.forward(c, d.Variables[0])
		}
		if len(d.Variables) == 1 && l.takeAnnotation(&d.Modifiers, "Lazy") {
			l.makeLazy(c, d)
		}
	}
	for _, nested := range c.Classes {
		l.expand(nested)
	}
}

// makeLazy hides a field behind a getter that fills it when it is null.
func (l *lowerer) makeLazy(c *syntax.Class, d *syntax.Declaration) {
	p := d.Variables[0]
	if p.Default == nil || p.Type != nil && syntax.IsPrimitive(p.Type.Name) {
		syntax.Refuse(p.Pos, "@Lazy on a field that is primitive or has no initial value")
	}
	store := &syntax.Name{Pos: p.Pos, Name: "$" + p.Name}
	isEmpty := &syntax.Binary{Pos: p.Pos, Op: "==", Left: store, Right: &syntax.Keyword{Pos: p.Pos, Word: "null"}}
	fill := &syntax.If{Pos: p.Pos, Test: isEmpty, Then: &syntax.Assign{Pos: p.Pos, Target: store, Value: p.Default}}
	getter := &syntax.Method{
		Pos: p.Pos, Modifiers: syntax.Modifiers{Static: d.Static}, Returns: p.Type, Name: "get" + capitalized(p.Name),
		Body: &syntax.Block{Pos: p.Pos, Body: []syntax.Stmt{fill, store}},
	}
	c.Methods, l.survey.methods[getter.Name] = append(c.Methods, getter), true
	p.Name, p.Default, d.Access, d.Final = store.Name, nil, "private", false
}
