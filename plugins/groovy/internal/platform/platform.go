// Package platform knows the classes of the JDK and of Groovy as Groovy's compiler sees them,
// whether or not the library has them. classes.groovy writes its tables.
package platform

import (
	_ "embed"
	"strconv"
	"strings"
	"sync"

	"github.com/toolcrib/toolcrib/plugins/groovy/internal/syntax"
)

// nameTable has a line for each package under java, javax and groovy: its name and its public classes.
// A generic class has the count of its type parameters after a <.
//
//go:embed names.txt
var nameTable string

// headerTable has a line for each of the library's classes and their ancestors: its name and its declaration.
// That has instance methods only if a script can inherit them, and constructors only if they all take arguments.
//
//go:embed headers.txt
var headerTable string

var names = sync.OnceValue(func() map[string]int {
	counts := map[string]int{}
	for line := range strings.Lines(nameTable) {
		home, classes, _ := strings.Cut(line, " ")
		for class := range strings.FieldsSeq(classes) {
			name, count, _ := strings.Cut(class, "<")
			counts[home+"."+name], _ = strconv.Atoi("0" + count)
		}
	}
	return counts
})

var headers = sync.OnceValue(func() map[string]func() *syntax.Class {
	byName := map[string]func() *syntax.Class{}
	for line := range strings.Lines(headerTable) {
		name, source, _ := strings.Cut(line, " ")
		byName[name] = sync.OnceValue(func() *syntax.Class {
			script, err := syntax.Parse(source)
			if err != nil {
				panic("the header of " + name + ": " + err.Error())
			}
			return script.Classes[0]
		})
	}
	return byName
})

// Lookup says whether a binary name is that of a class, and how many type parameters that has.
func Lookup(name string) (typeParams int, ok bool) {
	typeParams, ok = names()[name]
	return typeParams, ok
}

// Header gives the declaration of one of the library's classes or their ancestors, or nil. It is shared,
// and must not be changed. Its types have binary names, but for those of java.lang.
func Header(name string) *syntax.Class {
	if header := headers()[name]; header != nil {
		return header()
	}
	return nil
}
