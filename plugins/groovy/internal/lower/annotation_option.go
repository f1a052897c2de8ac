package lower

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/plugins/groovy/internal/syntax"
)

// checkOptions rejects an annotation, such as @ToString, that does not fit its class. The library refuses unknown options.
func (l *lowerer) checkOptions(c *class, name string, a syntax.Annotation) {
	options := map[string]syntax.Expr{}
	for _, arg := range a.Args {
		key, isFlag := optionName(arg), isKeyword(arg.Value, "true") || isKeyword(arg.Value, "false")
		if isFlag == isAmong(key, "includes excludes knownImmutables knownImmutableClasses") {
			syntax.Refuse(arg.Key.Position(), "This value for the option %.100s of @%s", key, name)
		}
		options[key] = arg.Value
	}
	isSet := func(key string) bool { return isKeyword(options[key], "true") }
	switch {
	case c.Keyword == "enum" && isAmong(name, "EqualsAndHashCode Canonical Immutable Sortable"):
		syntax.Fail(a.Pos, "@%s would override a final method of the enum", name)
	case name == "Immutable" && (c.Abstract || c.Constructors != nil):
		syntax.Fail(a.Pos, "An @Immutable class cannot be abstract or have a constructor")
	case options["includes"] != nil && options["excludes"] != nil:
		syntax.Fail(a.Pos, "@%s takes includes or excludes, but not both", name)
	case (isSet("includeSuper") || isSet("callSuper")) && l.parentOf(c) == objectClass:
		syntax.Fail(a.Pos, "@%s cannot use the parent of a class that has none", name)
	}
	listed := map[string]bool{}
	for _, property := range listedNames(cmp.Or(options["includes"], options["excludes"])) {
		if listed[property] {
			continue
		}
		listed[property] = true
		if !slices.ContainsFunc(l.lineage(c), func(owner *class) bool {
			f, hasGetter := owner.fields[property], owner.declares("get"+capitalized(property)) || owner.declares("is"+capitalized(property))
			isSeen := owner == c || owner.Keyword == "trait" || isSet("includeSuperProperties")
			return isSeen && (hasGetter && name == "ToString" || f != nil && !f.static && (f.isProperty || isSet("includeFields")))
		}) {
			syntax.Refuse(a.Pos, "@%s with %.100s, which is not among the properties that it sees,", name, property)
		}
	}
	for _, f := range c.ordered {
		switch typ := cmp.Or(l.fieldType(f), objectClass); {
		case !f.isProperty, f.static, syntax.IsPrimitive(typ):
		case name == "Sortable" && listed[f.Name] == (options["includes"] != nil) && (typ == comparableClass || !l.isSubtype(typ, comparableClass)):
			syntax.Fail(f.Pos, "@Sortable needs a class that implements Comparable for %.100s", f.Name)
		case name == "Immutable" && options["knownImmutables"] == nil && options["knownImmutableClasses"] == nil && !l.mayBeImmutable(typ):
			syntax.Fail(f.Pos, "@Immutable does not know how to keep %.100s, a %.100s, from changing", f.Name, typ)
		}
	}
}

// listedNames reads 'a, b' and ['a', 'b'].
func listedNames(value syntax.Expr) (names []string) {
	switch e := value.(type) {
	case nil:
	case *syntax.String:
		return strings.FieldsFunc(e.Value, func(r rune) bool { return r == ',' || r == ' ' })
	case *syntax.List:
		for _, element := range e.Elements {
			names = append(names, listedNames(element)...)
		}
	default:
		syntax.Refuse(e.Position(), "A name of a property that is not a plain string")
	}
	return names
}

// mayBeImmutable holds for the types that @Immutable keeps, copies or wraps, and for the script's, which it checks as it runs.
func (l *lowerer) mayBeImmutable(typ string) bool {
	simple := typ[strings.LastIndexByte(typ, '.')+1:]
	return l.classes[typ] != nil || strings.HasPrefix(typ, "java.time.") && !isAmong(simple, "ZoneId Clock DateTimeFormatter") ||
		isAmong(simple, "String Boolean Character Byte Short Integer Long Float Double BigInteger BigDecimal Class URI UUID Optional") ||
		slices.ContainsFunc([]string{"java.lang.Enum", cloneableClass, "java.util.Collection", "java.util.Map"}, func(super string) bool { return l.isSubtype(typ, super) })
}
