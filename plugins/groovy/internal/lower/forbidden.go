package lower

import "github.com/toolcrib/toolcrib/plugins/groovy/internal/syntax"

// The library has nothing that reaches outside the sandbox or into the language's own workings.
// This file finds the attempts as a script loads, so that they do not wait for a call to be refused.

const (
	forbiddenClasses     = "File Thread Runtime Process ProcessBuilder Socket ClassLoader Eval GroovyShell GroovyClassLoader GroovySystem ExpandoMetaClass"
	reflectiveProperties = "metaClass classLoader declaredFields declaredMethods declaredConstructors metaPropertyValues"
	reflectiveMethods    = `getMetaClass setMetaClass getClassLoader getDeclaredField getDeclaredFields getDeclaredMethod getDeclaredMethods
		getDeclaredConstructor getDeclaredConstructors getConstructor getConstructors getMethods getFields setAccessible mixin`
	// These are common names, and so are refused only on what is sure to be a class.
	classMembers  = "forName methods fields constructors getMethod getField getResource getResourceAsStream"
	systemMembers = "exit getenv env properties getProperties setProperty load loadLibrary"
)

// checkName refuses a method or a property by its name alone.
func (l *lowerer) checkName(pos syntax.Pos, name string, isCall bool) {
	switch isForeignCall := isCall && !l.survey.methods[name]; {
	case isAmong(name, reflectiveProperties):
		syntax.Refuse(pos, "Reflection through %s", name)
	case isForeignCall && isAmong(name, reflectiveMethods):
		syntax.Refuse(pos, "Reflection through %s()", name)
	}
}

// checkMember also looks at what a method or a property belongs to.
func (l *lowerer) checkMember(e *syntax.Member, isCall bool) {
	name, _ := constantName(e)
	l.checkName(e.Pos, name, isCall)
	for _, t := range e.TypeArgs {
		l.checkType(t)
	}
	switch {
	case isAmong(name, classMembers) && (l.namesClass(e.Object, "Class") || isClassOf(e.Object)):
		syntax.Refuse(e.Pos, "Reflection through %s", name)
	case isAmong(name, systemMembers) && l.namesClass(e.Object, "System"):
		syntax.Refuse(e.Pos, "System.%s", name)
	case !isCall || l.survey.methods[name]:
		l.hasExecuteKey = l.hasExecuteKey || name == "execute"
	case name == "evaluate" && isKeyword(e.Object, "this"):
		syntax.Refuse(e.Pos, "The method evaluate()")
	case name == "execute":
		l.atEnd = append(l.atEnd, func() {
			if !l.hasExecuteKey {
				syntax.Refuse(e.Pos, "Starting a process with execute()")
			}
		})
	}
}

func (l *lowerer) namesLibraryClass(e syntax.Expr) bool {
	class, _ := l.asClass(e)
	return l.library[class]
}

// namesClass holds for the name of a class of java.lang.
func (l *lowerer) namesClass(e syntax.Expr, name string) bool {
	class, _ := l.asClass(e)
	return class == "java.lang."+name
}

// isClassOf holds for x.class and x.getClass().
func isClassOf(e syntax.Expr) bool {
	want := "class"
	if call, ok := e.(*syntax.Call); ok {
		e, want = call.Callee, "getClass"
	}
	member, ok := e.(*syntax.Member)
	if !ok {
		return false
	}
	name, _ := constantName(member)
	return name == want
}
