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
	delegates    bool
	hasTemplates bool
	hasHooks     bool            // an operator or a property may run the script's code, or change a map
	hasViews     bool            // it may make a bounded view of a sorted map or set
	methods      map[string]bool // the names of those that the script declares
	assigned     map[string]bool
	extended     map[string]bool // the simple names of the classes that have subclasses
}

func newSurvey(script *syntax.Script) survey {
	s := survey{methods: script.Declared, assigned: script.Assigned, extended: script.Extended}
	for word := range strings.FieldsSeq(`with tap identity delegate setDelegate getDelegate owner getOwner
		thisObject getThisObject rehydrate resolveStrategy setResolveStrategy JsonBuilder StreamingJsonBuilder YamlBuilder Expando
		MarkupBuilder StreamingMarkupBuilder NodeBuilder XmlSlurper XmlParser replaceNode SimpleTemplateEngine`) {
		s.delegates = s.delegates || script.Words[word]
	}
	for word := range strings.FieldsSeq(`headMap tailMap subMap headSet tailSet subSet`) {
		s.hasViews = s.hasViews || script.Words[word]
	}
	s.hasTemplates = script.Words["SimpleTemplateEngine"]
	s.hasHooks = script.Words["withDefault"] || script.Words["Lazy"] || script.Words["Expando"]
	for word := range strings.FieldsSeq(hooks) {
		s.hasHooks = s.hasHooks || s.methods[word]
	}
	return s
}

// capitalized is a property's name as its accessors have it. That of aB is getaB.
func capitalized(name string) string {
	r, size := utf8.DecodeRuneInString(name)
	if r < utf8.RuneSelf && (len(name) < 2 || name[1] < 'A' || name[1] > 'Z') { // as the VM does it
		r = unicode.ToUpper(r)
	}
	return string(r) + name[size:]
}

// beanName is the reverse: that of getName is name, but that of getURL is URL.
func beanName(suffix string) string {
	if len(suffix) > 1 && unicode.IsUpper(rune(suffix[0])) && unicode.IsUpper(rune(suffix[1])) {
		return suffix
	}
	return strings.ToLower(suffix[:1]) + suffix[1:]
}

func (s survey) hasGetter(name string) bool {
	return s.methods["getProperty"] || s.methods["get"+capitalized(name)] || s.methods["is"+capitalized(name)]
}
