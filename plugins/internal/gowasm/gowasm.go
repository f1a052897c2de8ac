package gowasm

import (
	"errors"
	"fmt"
	"go/ast"
	"go/scanner"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"
)

// Options adjusts the output. The zero value gives the smallest module.
type Options struct {
	Names bool   // include the names of functions, for profiles and stack traces
	Tags  string // build tags beside gowasm, with commas between them
}

// Generate translates the package in dir to a WebAssembly module. If the package
// uses Go outside the subset, the error has a line for each place that does.
func Generate(dir string, opts Options) ([]byte, error) {
	p, err := loadProgram(dir, opts.Tags)
	if err != nil {
		return nil, err
	}
	// The heap's address is a constant that folds like any other, but it depends on
	// the static data that translating finds. The second attempt knows it.
	for s, heapBase := surveyProgram(p), uint64(minStackSize); ; {
		g := newGenerator(p, s, heapBase)
		if err := g.translateExports(); err != nil {
			return nil, err
		}
		if uint64(len(g.data)) <= heapBase {
			return g.encodeModule(opts), nil
		}
		heapBase = alignUp(uint64(len(g.data)), 8)
	}
}

func newGenerator(p *program, s *survey, heapBase uint64) *generator {
	return &generator{
		program:   p,
		survey:    s,
		shapes:    map[types.Type]*shape{},
		instances: map[ast.Node][]*function{},
		globals:   map[*types.Var]*place{},
		strings:   map[string]uint64{},
		sp:        &variable{typ: i32, global: true},
		stackSize: defaultStackSize,
		heapBase:  heapBase,
	}
}

func (g *generator) translateExports() error {
	exported := g.readDirectives()
	if len(exported) == 0 {
		g.report(g.root[0].Name, "the package has no //gowasm:export function")
	}
	g.sp.initial = g.stackSize
	g.data = make([]byte, g.stackSize)
	for _, decl := range exported {
		g.try(func() {
			fn := g.declared(decl, g.info.Defs[decl.Name].(*types.Func), nil)
			g.translate(fn)
			g.exports = append(g.exports, g.entry(fn))
		})
	}
	for i := 0; i < len(g.table); i++ { // translating may lengthen the table
		g.translate(g.table[i])
	}
	g.errs.RemoveMultiples()
	var errs []error
	for _, err := range g.errs {
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}

const (
	defaultStackSize = 16384
	minStackSize     = 4 * smallOffset
)

// A generator holds the state of one translation.
type generator struct {
	*program
	survey *survey
	errs   scanner.ErrorList

	shapes    map[types.Type]*shape
	instances map[ast.Node][]*function
	exports   []*function
	table     []*function // the function value n is table[n-1]

	globals   map[*types.Var]*place
	strings   map[string]uint64
	data      []byte    // the initial memory, up to the heap
	sp        *variable // the shadow stack grows down from stackSize
	stackSize uint64
	heapBase  uint64
	pages     uint64
}

func (g *generator) report(at ast.Node, format string, args ...any) {
	g.errs.Add(g.fset.Position(at.Pos()), fmt.Sprintf(format, args...))
}

// abandoned is the panic that gives up on a statement after an error.
type abandoned struct{}

func (g *generator) fail(at ast.Node, format string, args ...any) {
	g.report(at, format, args...)
	panic(abandoned{})
}

// try runs step and reports whether it finished without a call of fail.
func (g *generator) try(step func()) (ok bool) {
	defer func() {
		if r := recover(); r != nil && r != (abandoned{}) {
			panic(r)
		}
	}()
	step()
	return true
}

var directiveArgs = map[string]int{"export": 1, "import": 2, "inline": 0, "noinline": 0}

// readDirectives checks the root package's directives and returns its exports.
func (g *generator) readDirectives() (exported []*ast.FuncDecl) {
	names := []string{memoryExport}
	for _, file := range g.root {
		owners := map[*ast.CommentGroup]*ast.FuncDecl{}
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.FuncDecl); ok {
				owners[decl.Doc] = decl
			}
		}
		for _, group := range file.Comments {
			for _, c := range group.List {
				name, args, ok := parseDirective(c)
				want, known := directiveArgs[name]
				switch decl := owners[group]; {
				case !ok:
				case name == "memory":
					g.readMemoryDirective(c, args)
				case !known:
					g.report(c, "unknown directive //gowasm:%s", name)
				case decl == nil:
					g.report(c, "//gowasm:%s must directly precede a function", name)
				case len(args) != want:
					g.report(c, "//gowasm:%s takes %d arguments, not %d", name, want, len(args))
				case name == "export" && slices.Contains(names, args[0]):
					g.report(c, "%q is already exported", args[0])
				case name == "export":
					names, exported = append(names, args[0]), append(exported, decl)
				}
			}
		}
	}
	return exported
}

func (g *generator) readMemoryDirective(c *ast.Comment, args []string) {
	for _, arg := range args {
		key, text, _ := strings.Cut(arg, "=")
		n, err := strconv.ParseUint(text, 10, 32)
		switch {
		case err == nil && key == "pages" && n < 1<<16:
			g.pages = n
		case err == nil && key == "stack" && n >= minStackSize && n <= maxStatic && n%8 == 0:
			g.stackSize = n
		default:
			g.report(c, "bad setting %q: want pages=N, or stack=N for a multiple of 8 from %d", arg, minStackSize)
		}
	}
}

// position lets an object's place in the source stand where a node is wanted.
type position token.Pos

func (p position) Pos() token.Pos { return token.Pos(p) }
func (p position) End() token.Pos { return token.Pos(p) }
