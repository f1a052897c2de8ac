package gowasm

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"slices"

	"golang.org/x/tools/go/packages"
)

// A program is a type-checked package, with those it imports from its own module.
type program struct {
	fset    *token.FileSet
	info    *types.Info
	root    []*ast.File // of the package to translate
	files   []*ast.File // of the module's packages, in the order that Go initialises them
	checked map[string]*types.Package
}

// loadProgram type-checks from source, which is quicker than having the go command
// compile export data. The platform is fixed, so that no machine gives other code.
func loadProgram(dir, tags string) (*program, error) {
	roots, err := packages.Load(&packages.Config{
		Mode:       packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps | packages.NeedModule,
		Dir:        dir,
		Env:        append(os.Environ(), "GOOS=linux", "GOARCH=amd64", "GOAMD64=v1", "CGO_ENABLED=0"),
		BuildFlags: []string{"-tags=gowasm," + tags},
	}, ".")
	if err != nil {
		return nil, err
	}
	if len(roots) != 1 {
		return nil, fmt.Errorf("%s holds no package of a Go module", dir)
	}
	p := &program{
		fset: token.NewFileSet(),
		info: &types.Info{
			Types:      map[ast.Expr]types.TypeAndValue{},
			Defs:       map[*ast.Ident]types.Object{},
			Uses:       map[*ast.Ident]types.Object{},
			Selections: map[*ast.SelectorExpr]*types.Selection{},
			Instances:  map[*ast.Ident]types.Instance{},
		},
		checked: map[string]*types.Package{"unsafe": types.Unsafe},
	}
	if _, err := p.check(roots[0]); err != nil {
		return nil, err
	}
	if len(p.files) == 0 {
		return nil, fmt.Errorf("%s is not in the main module", dir)
	}
	p.root = p.files[len(p.files)-len(roots[0].GoFiles):]
	return p, nil
}

type importerFunc func(path string) (*types.Package, error)

func (f importerFunc) Import(path string) (*types.Package, error) { return f(path) }

func (p *program) check(pkg *packages.Package) (*types.Package, error) {
	if checked := p.checked[pkg.PkgPath]; checked != nil {
		return checked, nil
	}
	var errs []error
	for _, err := range pkg.Errors {
		errs = append(errs, err)
	}
	var files []*ast.File
	for _, name := range slices.Sorted(slices.Values(pkg.GoFiles)) {
		file, err := parser.ParseFile(p.fset, name, nil, parser.ParseComments|parser.SkipObjectResolution)
		files, errs = append(files, file), append(errs, err)
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	ours := pkg.Module != nil && pkg.Module.Main
	config := types.Config{
		Sizes:            sizes,
		IgnoreFuncBodies: !ours,
		Error:            func(err error) { errs = append(errs, err) },
		Importer: importerFunc(func(path string) (*types.Package, error) {
			if imported := pkg.Imports[path]; imported != nil {
				return p.check(imported)
			}
			return nil, errors.New("the go command did not find it")
		}),
	}
	var info *types.Info
	if ours {
		info = p.info
	}
	checked, _ := config.Check(pkg.PkgPath, p.fset, files, info) // Error collects them all
	if ours {
		p.files = append(p.files, files...)
	}
	p.checked[pkg.PkgPath] = checked
	return checked, errors.Join(errs...)
}
