package lower

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/toolcrib/toolcrib/plugins/groovy/internal/syntax"
)

// A survey is what holds for a script as a whole.
type survey struct {
	// delegates says that a closure may be given a delegate, so that its free names
	// must be looked up as it runs. The library refuses a delegate in any other script.
	delegates bool
	hasHooks  bool            // an operator or a property may run the script's code, or change a map
	narrows   bool            // instanceof may give a value a more precise type
	methods   map[string]bool // the names of those that the script declares
	assigned  map[string]bool
}

func newSurvey(script *syntax.Script) survey {
	s := survey{methods: script.Declared, assigned: script.Assigned, narrows: script.Words["instanceof"]}
	for word := range strings.FieldsSeq(`with tap identity delegate setDelegate getDelegate owner getOwner
		thisObject rehydrate resolveStrategy setResolveStrategy JsonBuilder StreamingJsonBuilder YamlBuilder Expando
		MarkupBuilder StreamingMarkupBuilder NodeBuilder XmlSlurper XmlParser replaceNode`) {
		s.delegates = s.delegates || script.Words[word]
	}
	s.hasHooks = script.Words["withDefault"] || script.Words["Lazy"] || script.Words["Expando"]
	for word := range strings.FieldsSeq(hooks) {
		s.hasHooks = s.hasHooks || s.methods[word]
	}
	return s
}

func capitalized(name string) string {
	r, size := utf8.DecodeRuneInString(name)
	if r < utf8.RuneSelf { // as the VM does it
		r = unicode.ToUpper(r)
	}
	return string(r) + name[size:]
}

func (s survey) hasGetter(name string) bool {
	return s.methods["getProperty"] || s.methods["get"+capitalized(name)] || s.methods["is"+capitalized(name)]
}

// checkMember refuses the methods and properties that reach outside the sandbox or
// into the language's own workings.
func (s survey) checkMember(pos syntax.Pos, name string, isCall bool) {
	switch name {
	case "metaClass", "classLoader", "declaredFields", "declaredMethods", "declaredConstructors", "metaPropertyValues":
		syntax.Refuse(pos, "Reflection through %s", name)
	case "getMetaClass", "setMetaClass", "getClassLoader", "getDeclaredField", "getDeclaredFields", "getDeclaredMethod",
		"getDeclaredMethods", "getDeclaredConstructor", "getMethods", "getFields", "setAccessible", "mixin":
		if isCall && !s.methods[name] {
			syntax.Refuse(pos, "Reflection through %s()", name)
		}
	}
}

// checkCall refuses the calls that run code or programs, or end the process.
func (s survey) checkCall(c *syntax.Call) {
	switch callee := c.Callee.(type) {
	case *syntax.Name:
		if callee.Name == "evaluate" && !s.methods[callee.Name] {
			syntax.Refuse(c.Pos, "The method %s()", callee.Name)
		}
	case *syntax.Member:
		name, _ := constantName(callee)
		if name == "thenComparing" && len(c.Args) == 1 {
			if closure, ok := c.Args[0].(*syntax.Closure); ok && closure.Implicit {
				syntax.Refuse(c.Pos, "A closure with no declared parameter in thenComparing, which Groovy finds ambiguous,")
			}
		}
		switch object := callee.Object.(type) {
		case *syntax.String, *syntax.GString, *syntax.List:
			if name == "execute" {
				syntax.Refuse(c.Pos, "Starting a process with execute()")
			}
		case *syntax.Name:
			if object.Name == "Class" && name == "forName" || object.Name == "System" && name == "exit" {
				syntax.Refuse(c.Pos, "The method %s.%s()", object.Name, name)
			}
		}
	}
}
