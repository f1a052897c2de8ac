// Package lower turns a parsed Groovy script into the tree that the compiler takes.
// It resolves names to variables, fields and classes, and refuses what is not supported.
//
// The script becomes a function of its binding. Each class becomes a description that
// the library declares as the script starts. A method is a property named for its count
// of arguments, such as "collect$1", and what has no instruction is a call of the library.
// Names that start with % are the lowering's own.
package lower

import (
	"slices"
	"strconv"
	"strings"

	"github.com/toolcrib/toolcrib/plugins/groovy/internal/syntax"
	bc "github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
)

type lowerer struct {
	library    map[string]bool // the binary names of its classes
	imports    imports
	classes    map[string]*class // the script's, by binary name
	registered []*class          // the same, in the order of the source
	script     *class
	prefix     string // the script's package, with its dot
	survey     survey
	budget     *budget

	topClasses   map[string]*syntax.Class // by simple name
	selfUses     int                      // how often the code so far has needed this
	listFields   map[*syntax.Class]string // the name of a class's List with @Delegate
	forwarded    int                      // see maxForwarded
	checked      map[*syntax.Type]bool    // see resolve
	realClasses  map[*syntax.Type]string  // see realClass
	repeats      int                      // see maxRepeats
	callsItself  bool                     // the closure being lowered does
	staticFields map[string]bool          // the @Field variables that are declared static
	parameters   map[string][][]string    // see parameterTypes

	visible map[string]*variable
	scope   []*variable // in the order of their declaration
	fn      *function
	pos     tree.Pos // for the nodes that are made next

	kinds      map[tree.Expr]bc.GroovyKind // of the values that are sure to have a primitive type
	types      map[tree.Expr]string        // of those that are sure to be null or of a class
	proxied    map[*syntax.Closure]bool    // see proxiedArguments
	anonymous  int
	loopValues loopValues

	templates      []tree.Expr // the key and the code of each
	templateTokens int         // see lowerTemplate

	atEnd         []func() // the steps that need all of the script lowered
	hasExecuteKey bool     // so that execute() may call a closure in a map
}

const bindingName = "%binding"

// Script lowers a script, for a library that has the given classes. Its error is a [*tree.Error].
func Script(source string, library map[string]bool) (top *tree.Function, err error) {
	script, err := syntax.Parse(source)
	if err != nil {
		return nil, err
	}
	defer syntax.Recover(&err)
	top = newLowerer(script, library, &budget{}).lowerScript(script)
	top.Source.End = tree.Pos(len(source))
	return top, nil
}

func newLowerer(script *syntax.Script, library map[string]bool, b *budget) *lowerer {
	return &lowerer{
		library: library, budget: b, classes: map[string]*class{}, survey: newSurvey(script),
		visible: map[string]*variable{}, kinds: map[tree.Expr]bc.GroovyKind{}, types: map[tree.Expr]string{},
		proxied: map[*syntax.Closure]bool{}, loopValues: loopValues{kept: map[syntax.Expr]bool{}}, topClasses: map[string]*syntax.Class{}, staticFields: map[string]bool{},
		checked: map[*syntax.Type]bool{}, realClasses: map[*syntax.Type]string{}, listFields: map[*syntax.Class]string{},
	}
}

// lowerScript gives a function of the binding, and of any variables that the script is given besides.
func (l *lowerer) lowerScript(script *syntax.Script, given ...string) *tree.Function {
	l.readImports(script)
	for _, c := range script.Classes {
		l.topClasses[c.Name] = c
	}
	for _, c := range script.Classes {
		if c.Keyword != "@" {
			l.expand(c)
			l.register(c, nil)
		}
	}
	l.resolveImports(script.Imports)
	l.separateRedeclared()
	own, body := l.scriptClass(script)
	l.script = own

	m := &method{class: own, self: "%this", isTop: true}
	params := []tree.Binding{{Target: l.name(bindingName)}}
	top := l.function(&function{method: m}, func() (stmts []tree.Stmt) {
		for _, name := range given {
			params = append(params, tree.Binding{Target: l.name(l.declareVariable(0, name, "").name)})
		}
		for _, c := range l.registered {
			stmts = l.declare(stmts, c)
		}
		description := l.null()
		if len(own.Methods)+len(own.Fields) > 0 || l.prefix != "" {
			description, m.selfUsed = l.describe(own), true
		}
		run := l.block(&syntax.Block{Body: body}, true)
		if l.pos = 0; l.survey.delegates {
			stmts = append(stmts, l.do(l.call("allowDelegates")))
		}
		if l.prefix != "" {
			stmts = append(stmts, l.do(l.call("nameScript", l.text(own.name))))
		}
		if l.templates != nil {
			stmts = append(stmts, l.do(l.call("defineTemplates", l.array(l.templates...))))
		}
		if m.selfUsed {
			stmts = append(stmts, l.let(m.self, l.call("script", l.name(bindingName), description)))
		}
		return append(stmts, run)
	})
	l.loopValues.drop(&syntax.Block{Body: body})
	l.finishNullTests()
	for _, step := range l.atEnd {
		step()
	}
	top.Params = params
	return top
}

// scriptClass gathers the script's methods and its @Field variables.
func (l *lowerer) scriptClass(script *syntax.Script) (*class, []syntax.Stmt) {
	decl := &syntax.Class{Keyword: "script", Name: "Tool", Methods: script.Methods}
	methods := map[string]bool{}
	for _, m := range script.Methods {
		methods[m.Name] = true
	}
	endsWithField := false
	body := slices.DeleteFunc(script.Body, func(s syntax.Stmt) bool {
		d, ok := s.(*syntax.Declaration)
		if ok = ok && l.takeAnnotation(&d.Modifiers, "Field"); ok {
			for _, p := range d.Variables {
				if methods[p.Name] {
					syntax.Refuse(p.Pos, "A @Field with the name of a method")
				}
				l.staticFields[p.Name], p.Type = d.Static, boxed(p.Type)
			}
			d.Static = false
			decl.Fields = append(decl.Fields, d)
		}
		endsWithField = ok
		return ok
	})
	if endsWithField && len(body) > 0 {
		body = append(body, &syntax.Keyword{Pos: decl.Fields[0].Pos, Word: "null"})
	}
	for _, m := range decl.Methods {
		if m.Name == "main" && m.Static && len(body) == 0 || m.Name == "run" && len(m.Params) == 0 || isAmong(m.Name, "getProperty setProperty invokeMethod propertyMissing") {
			syntax.Refuse(m.Pos, "A script's own %s method", m.Name)
		}
		m.Static = false // a script has one instance
	}
	if len(body)+len(script.Methods) == 0 && len(script.Classes) > 0 {
		syntax.Refuse(script.Classes[0].Pos, "A script that has only classes")
	}
	return l.newClass(decl, l.prefix+decl.Name, nil), body
}

// The methods below make nodes at l.pos.

func (l *lowerer) at(node tree.Node) *lowerer {
	l.pos = node.Position()
	return l
}

func (l *lowerer) null() tree.Expr                 { return &tree.Null{Pos: l.pos} }
func (l *lowerer) name(name string) *tree.Name     { return &tree.Name{Pos: l.pos, Name: name} }
func (l *lowerer) text(s string) tree.Expr         { return &tree.String{Pos: l.pos, Value: s} }
func (l *lowerer) intrinsic(name string) tree.Expr { return &tree.Intrinsic{Pos: l.pos, Name: name} }
func (l *lowerer) do(e tree.Expr) tree.Stmt        { return &tree.ExprStmt{Pos: l.pos, Value: e} }

func (l *lowerer) bool(b bool) tree.Expr {
	return l.known(bc.GroovyBoolean, &tree.Bool{Pos: l.pos, Value: b})
}

func (l *lowerer) int(n int) tree.Expr {
	var e tree.Expr = &tree.Number{Pos: l.pos, Value: float64(max(n, -n))}
	if n < 0 {
		e = &tree.Unary{Pos: l.pos, Op: tree.Negate, Value: e}
	}
	return l.known(bc.GroovyInteger, e)
}

func (l *lowerer) array(elements ...tree.Expr) tree.Expr {
	return &tree.Array{Pos: l.pos, Elements: elements}
}

// call calls the library's $name.
func (l *lowerer) call(name string, args ...tree.Expr) tree.Expr {
	return &tree.Call{Pos: l.pos, Callee: l.intrinsic(name), Args: args}
}

func (l *lowerer) slot(object tree.Expr, key string) *tree.Member {
	return &tree.Member{Pos: l.pos, Object: object, Name: key}
}

func methodKey(name string, count int) string { return name + "$" + strconv.Itoa(count) }

func (l *lowerer) set(target tree.Target, value tree.Expr) tree.Expr {
	return &tree.Assign{Pos: l.pos, Target: target, Value: value}
}

func (l *lowerer) let(name string, value tree.Expr) tree.Stmt {
	return &tree.VarDecl{Pos: l.pos, Kind: tree.Let, Bindings: []tree.Binding{{Target: l.name(name), Value: value}}}
}

func (l *lowerer) sequence(values ...tree.Expr) tree.Expr {
	if len(values) == 1 {
		return values[0]
	}
	return &tree.Sequence{Pos: l.pos, Values: values}
}

func (l *lowerer) group(body ...tree.Stmt) *tree.Block { return &tree.Block{Pos: l.pos, Body: body} }

func (l *lowerer) not(e tree.Expr) tree.Expr {
	return l.known(bc.GroovyBoolean, &tree.Unary{Pos: l.pos, Op: tree.Not, Value: e})
}

func (l *lowerer) isNull(e tree.Expr) tree.Expr {
	return l.known(bc.GroovyBoolean, &tree.Binary{Pos: l.pos, Op: tree.Equal, Left: e, Right: l.null()})
}

func (l *lowerer) choose(test, then, otherwise tree.Expr) *tree.Conditional {
	return &tree.Conditional{Pos: l.pos, Test: test, Then: then, Else: otherwise}
}

func (l *lowerer) refuseNull(value tree.Expr, what string) tree.Expr {
	return &tree.Logical{Pos: l.pos, Op: tree.Coalesce, Left: value, Right: l.call("refuse", l.text(what))}
}

func (l *lowerer) known(k bc.GroovyKind, e tree.Expr) tree.Expr {
	if k != bc.GroovyNoKind {
		l.kinds[e] = k
	}
	return e
}

func (l *lowerer) kindOf(e tree.Expr) bc.GroovyKind {
	if k, ok := l.kinds[e]; ok {
		return k
	}
	return bc.GroovyNoKind
}

// flag is a value or 0.
func flag(set bool, value int) int {
	if set {
		return value
	}
	return 0
}

// isAmong takes words with white space between them.
func isAmong(word, words string) bool {
	for other := range strings.FieldsSeq(words) {
		if other == word {
			return true
		}
	}
	return false
}
