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
	"ClosureParams": "groovy.transform.stc", "Builder": "groovy.transform.builder", "Slf4j": "groovy.util.logging", "Log": "groovy.util.logging",
}

// classAnnotations are those that the library applies to a class.
const classAnnotations = "ToString EqualsAndHashCode TupleConstructor MapConstructor Canonical Immutable InheritConstructors Sortable Singleton Builder AutoClone"

// The places of annotations, by their first words.
const (
	anyClass  = "class interface trait enum record "
	anyMethod = "method void abstract "
	anywhere  = anyClass + anyMethod + "constructor field parameter variable"
)

// otherAnnotations gives the places and the options of the rest, but for those that expand takes. All but @Memoized change nothing.
var otherAnnotations = map[string]struct{ places, options string }{
	ownAnnotation:         {anywhere, ""},
	"Deprecated":          {anywhere, "since forRemoval"},
	"SuppressWarnings":    {anywhere, "value"},
	"CompileDynamic":      {anyClass + anyMethod + "constructor", ""},
	"FunctionalInterface": {anyClass, ""},
	"SafeVarargs":         {anyMethod + "constructor", ""},
	"Override":            {anyMethod, ""},
	"Synchronized":        {"method void", ""},
	"Memoized":            {"method", ""},
	"DelegatesTo":         {"parameter", "value strategy"},
	"ClosureParams":       {"parameter", "value options"},
}

// ownAnnotation stands for any that the script declares.
const ownAnnotation = "@"

// annotationName is the simple name of a known annotation that is in scope.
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
		return ownAnnotation
	case full == home+"."+name, full == name && l.topClasses[name] == nil && slices.Contains(l.imports.packages, home):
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
	i := slices.IndexFunc(m.Annotations, func(a syntax.Annotation) bool { return isAmong(l.annotationName(a), names) })
	if i < 0 {
		return false
	}
	if a := m.Annotations[i]; len(a.Args) > 0 {
		syntax.Refuse(a.Pos, "An argument of @%.100s", a.Name)
	}
	m.Annotations = slices.Delete(m.Annotations, i, i+1)
	return true
}

// checkAnnotations refuses those that are unknown or misplaced.
func (l *lowerer) checkAnnotations(list []syntax.Annotation, place string) {
	seen := map[string]bool{}
	for _, a := range list {
		name := l.annotationName(a)
		switch other, isOther := otherAnnotations[name]; {
		case seen[a.Name]:
			syntax.Refuse(a.Pos, "Repeating @%.100s", a.Name)
		case name == "CompileStatic", name == "TypeChecked":
			// Nothing here infers types. They reject scripts, and under the first change answers such as that of 1.5 * 2d.
			syntax.Refuse(a.Pos, "@%s (remove it)", name)
		case isAmong(name, classAnnotations) && isAmong(place, "class enum record"):
		case !isOther:
			syntax.Refuse(a.Pos, "The annotation @%.100s", a.Name)
		case !isAmong(strings.Fields(place)[0], other.places):
			syntax.Refuse(a.Pos, "@%.100s on this %s", a.Name, place)
		case slices.ContainsFunc(a.Args, func(arg syntax.Entry) bool {
			return !isAmong(optionName(arg), other.options) || !l.isOptionValue(arg.Value)
		}):
			syntax.Refuse(a.Pos, "This argument of @%.100s", a.Name)
		}
		seen[a.Name] = true
	}
}

func optionName(arg syntax.Entry) string { return arg.Key.(*syntax.String).Value }

// isOptionValue holds for a text, a flag, a class, a constant of Closure and a list of them.
func (l *lowerer) isOptionValue(value syntax.Expr) bool {
	switch e := value.(type) {
	case *syntax.String, *syntax.Keyword:
		return true
	case *syntax.List:
		return !slices.ContainsFunc(e.Elements, func(e syntax.Expr) bool { return !l.isOptionValue(e) })
	}
	name := l.dottedName(value, maxNameParts)
	_, isClass := l.findAmong(strings.TrimSuffix(name, ".class"), l.isReal)
	return isClass || isAmong(name, "Closure.OWNER_FIRST Closure.OWNER_ONLY Closure.DELEGATE_FIRST Closure.DELEGATE_ONLY")
}

// annotations gives those that change a class, each with its arguments.
func (l *lowerer) annotations(c *class) tree.Expr {
	out := &tree.Object{Pos: c.Pos}
	for _, a := range c.Annotations {
		if name := l.annotationName(a); isAmong(name, classAnnotations) {
			l.checkOptions(c, name, a)
			out.Properties = append(out.Properties, tree.Property{Pos: a.Pos, Key: l.text(name), Value: l.mapLiteral(&syntax.Map{Pos: a.Pos, Entries: a.Args})})
		}
	}
	return out
}

// expand replaces the annotations that stand for members with those members.
func (l *lowerer) expand(c *syntax.Class) {
	if c.Keyword != "interface" && l.takeAnnotation(&c.Modifiers, "Slf4j Log") {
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
	if d.Final || p.Default == nil || p.Type != nil && syntax.IsPrimitive(p.Type.Name) || l.survey.methods["set"+capitalized(p.Name)] {
		syntax.Refuse(p.Pos, "@Lazy on a field that is final or primitive, or has a setter or no initial value,")
	}
	store := &syntax.Name{Pos: p.Pos, Name: "$" + p.Name}
	isEmpty := &syntax.Binary{Pos: p.Pos, Op: "==", Left: store, Right: &syntax.Keyword{Pos: p.Pos, Word: "null"}}
	fill := &syntax.If{Pos: p.Pos, Test: isEmpty, Then: &syntax.Assign{Pos: p.Pos, Target: store, Value: p.Default}}
	getter := &syntax.Method{
		Pos: p.Pos, Modifiers: syntax.Modifiers{Static: d.Static}, Returns: p.Type, Name: "get" + capitalized(p.Name),
		Body: &syntax.Block{Pos: p.Pos, Body: []syntax.Stmt{fill, store}},
	}
	c.Methods, l.survey.methods[getter.Name] = append(c.Methods, getter), true
	p.Name, p.Default, d.Access = store.Name, nil, "private"
}
