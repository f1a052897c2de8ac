package lower

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/plugins/groovy/internal/syntax"
	bc "github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
)

// A type is known by its binary name, with [] for each dimension. Object and def are "".

const objectClass = "java.lang.Object"

type imports struct {
	classes     map[string]string // by alias
	packages    []string
	statics     map[string]staticImport // by alias
	staticStars []string
}

type staticImport struct{ class, name string }

// maxStarImports bounds the work of resolving one name.
const maxStarImports = 200

func (l *lowerer) readImports(script *syntax.Script) {
	in := &l.imports
	in.classes = map[string]string{"BigDecimal": "java.math.BigDecimal", "BigInteger": "java.math.BigInteger"}
	in.statics = map[string]staticImport{}
	if script.Package != "" {
		l.prefix, in.packages = script.Package+".", []string{script.Package}
	}
	stars := 0
	for _, i := range script.Imports {
		if stars += flag(i.Star, 1); stars > maxStarImports {
			syntax.Fail(i.Pos, "A script has at most %d imports with a star", maxStarImports)
		}
		if i.Star && !i.Static {
			in.packages = append(in.packages, i.Name)
		} else if !i.Static {
			in.classes[aliasOf(i)] = i.Name
		}
	}
	in.packages = append(in.packages, "java.lang", "java.util", "java.io", "java.net", "groovy.lang", "groovy.util")
}

func aliasOf(i syntax.Import) string {
	return cmp.Or(i.Alias, i.Name[strings.LastIndexByte(i.Name, '.')+1:])
}

// resolveImports finds the classes that imports name, once the script's own are known.
// One of the platform's is refused only if it is used.
func (l *lowerer) resolveImports(list []syntax.Import) {
	in := &l.imports
	for _, i := range list {
		root, _, _ := strings.Cut(i.Name, ".")
		switch dot := strings.LastIndexByte(i.Name, '.'); {
		case i.Static && i.Star:
			in.staticStars = append(in.staticStars, l.mustFind(i.Pos, i.Name))
		case i.Static:
			from := l.mustFind(i.Pos, i.Name[:max(dot, 0)])
			if in.statics[aliasOf(i)] = (staticImport{from, i.Name[dot+1:]}); i.Alias != "" && l.classes[from] != nil {
				syntax.Refuse(i.Pos, "An alias for a member of the script's own class")
			}
		case !i.Star && !isPlatformPackage(root):
			in.classes[aliasOf(i)] = l.mustFind(i.Pos, i.Name)
		case !i.Star:
			if _, ok := findQualified(i.Name, l.isReal); !ok {
				l.refuseClass(i.Pos, i.Name)
			}
		}
	}
}

func isPlatformPackage(name string) bool {
	return name == "java" || name == "javax" || name == "groovy"
}

func (l *lowerer) exists(binary string) bool { return l.classes[binary] != nil || l.library[binary] }

// maxNameParts bounds the parts of a class's qualified name.
const maxNameParts = 16

// findQualified reads the last dots of a name as those of nested classes, if need be.
func findQualified(name string, exists func(string) bool) (string, bool) {
	for range maxNameParts {
		dot := strings.LastIndexByte(name, '.')
		if exists(name) || dot < 0 {
			break
		}
		name = name[:dot] + "$" + name[dot+1:]
	}
	return name, exists(name)
}

// find resolves a class's name as it is written in the current class.
func (l *lowerer) find(name string) (string, bool) { return l.findAmong(name, l.exists) }

func (l *lowerer) findAmong(name string, isClass func(string) bool) (string, bool) {
	if syntax.IsPrimitive(name) {
		return name, true
	}
	exists := func(binary string) bool {
		l.chargeSearch(4 + len(binary)/bytesPerCharge) // since it was put together first
		return isClass(binary)
	}
	if l.fn != nil {
		for c := l.fn.class; c != nil; c = c.outer {
			if nested := c.name + "$" + strings.ReplaceAll(name, ".", "$"); exists(nested) {
				return nested, true
			}
		}
	}
	first, rest, _ := strings.Cut(name, ".")
	if imported, ok := l.imports.classes[first]; ok && l.classes[l.prefix+first] == nil {
		return findQualified(strings.TrimSuffix(imported+"."+rest, "."), exists)
	}
	if found, ok := findQualified(name, exists); ok {
		return found, true
	}
	for _, p := range l.imports.packages {
		if found, ok := findQualified(p+"."+name, exists); ok {
			return found, true
		}
	}
	return "", false
}

func (l *lowerer) mustFind(pos tree.Pos, name string) string {
	found, ok := l.find(name)
	if !ok {
		l.refuseClass(pos, name)
	}
	return found
}

// refuseClass names the import that is missing, or has moved since Groovy 3, as that of XmlSlurper has.
func (l *lowerer) refuseClass(pos tree.Pos, name string) {
	if _, isReal := l.findAmong(name, l.isReal); !isReal && (!strings.Contains(name, ".") || strings.HasPrefix(name, "groovy.util.")) {
		suffix := "." + name[strings.LastIndexByte(name, '.')+1:]
		if homes := slices.DeleteFunc(slices.Collect(maps.Keys(l.library)), func(known string) bool { return !strings.HasSuffix(known, suffix) }); len(homes) > 0 {
			syntax.Refuse(pos, "The class %.100s (import %s)", name, slices.Min(homes))
		}
	}
	syntax.Refuse(pos, "The class %.100s", name)
}

func (l *lowerer) resolve(t *syntax.Type) string {
	if t == nil {
		return ""
	}
	if (t.Args != nil || l.fn.isStatic) && !l.checked[t] {
		l.checked[t] = true
		l.checkType(t)
	}
	name := objectClass
	if param, ok := l.typeParam(t.Name); !ok {
		name = l.mustFind(t.Pos, t.Name)
	} else if _, chained := l.typeParam(boundName(param)); param.Bound != nil && !chained {
		name = l.mustFind(t.Pos, param.Bound.Name)
	}
	if name == objectClass && t.Dimensions == 0 {
		return ""
	}
	return name + strings.Repeat("[]", t.Dimensions)
}

// boxed gives Integer for int, and any type that is not primitive back.
func boxed(t *syntax.Type) *syntax.Type {
	if t == nil || isArray(t) || !syntax.IsPrimitive(t.Name) {
		return t
	}
	return &syntax.Type{Pos: t.Pos, Name: "java.lang." + cmp.Or(map[string]string{"int": "Integer", "char": "Character"}[t.Name], capitalized(t.Name))}
}

func isArray(t *syntax.Type) bool { return t != nil && t.Dimensions > 0 }

func boundName(p syntax.TypeParam) string {
	if p.Bound == nil {
		return ""
	}
	return p.Bound.Name
}

func (l *lowerer) typeParam(name string) (syntax.TypeParam, bool) {
	for m := l.fn.method; m != nil; m = m.outer {
		for _, params := range [][]syntax.TypeParam{m.typeParams, m.class.TypeParams} {
			l.chargeSearch(len(params) / 4)
			for _, p := range params {
				if p.Name == name {
					return p, true
				}
			}
		}
	}
	return syntax.TypeParam{}, false
}

// classValue is the class itself, which is a global unless it is an array's.
func (l *lowerer) classValue(typ string) tree.Expr {
	switch {
	case typ == "":
		return l.name(objectClass)
	case strings.HasSuffix(typ, "[]"):
		return l.call("type", l.text(typ))
	}
	return l.name(typ)
}

// classNames is a text of those among which the library will search.
func (l *lowerer) classNames(names []string) tree.Expr {
	text := strings.Join(names, " ")
	l.chargeSearch(len(text) / 4)
	return l.text(text)
}

// kindOfType is a kind whose values all have the type.
func kindOfType(typ string) bc.GroovyKind {
	switch strings.TrimPrefix(typ, "java.lang.") {
	case "int", "Integer":
		return bc.GroovyInteger
	case "long", "Long":
		return bc.GroovyLong
	case "double", "Double":
		return bc.GroovyDouble
	case "float":
		return bc.GroovyFloat
	case "short":
		return bc.GroovyShort
	case "byte":
		return bc.GroovyByte
	case "boolean", "Boolean":
		return bc.GroovyBoolean
	case "char":
		return bc.GroovyCharacter
	case "String":
		return bc.GroovyString
	case "java.math.BigDecimal":
		return bc.GroovyBigDecimal
	case "java.util.List", "java.util.ArrayList", "java.util.Collection":
		return bc.GroovyArrayList
	case "java.util.Map":
		return bc.GroovyRecord
	case "groovy.lang.Closure":
		return bc.GroovyClosure
	}
	return bc.GroovyNoKind
}

// typed notes that a value has a type.
func (l *lowerer) typed(typ string, e tree.Expr) tree.Expr {
	if !syntax.IsPrimitive(typ) {
		l.types[e] = typ
		return e
	}
	return l.known(kindOfType(typ), e)
}

// kindOfAll is kindOfType for a type that may be one of the script's classes.
func (l *lowerer) kindOfAll(typ string) bc.GroovyKind {
	if l.classes[typ] != nil {
		return bc.GroovyNoKind
	}
	return kindOfType(typ)
}

func (l *lowerer) convert(value tree.Expr, typ string, how bc.Conversion) tree.Expr {
	k := l.kindOfAll(typ)
	if typ == "" || typ == l.types[value] || k != bc.GroovyNoKind && k == l.kindOf(value) {
		return value
	}
	if from := l.kindOf(value); typ == "java.lang.Boolean" && how == bc.ByAssignment && isPrimitiveNumber(from) {
		syntax.Refuse(l.pos, "Assigning a primitive number to a Boolean, at which Groovy fails,")
	}
	return l.typed(typ, &tree.GroovyCast{Pos: l.pos, Conversion: how, Type: typ, Kind: k, Value: l.checkUnboxing(value, typ)})
}

// zero is the value of a variable that is given none.
func (l *lowerer) zero(typ string) tree.Expr {
	if syntax.IsPrimitive(typ) && typ != "void" {
		return l.convert(l.int(0), typ, bc.ByAssignment)
	}
	return l.null()
}
