package groovy

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/plugins/internal/engine/native"
	"github.com/toolcrib/toolcrib/plugins/internal/language"
	"github.com/toolcrib/toolcrib/plugins/internal/language/languagetest"
)

var update = flag.Bool("update", false, "rewrite the list of methods in the manual")

const manualPath, methodsHeading = "../../docs/groovy.md", "\n## Methods\n"

// inspector lets a script list a class's keys, the seldom used too. Those of a parent that scripts cannot name count as its own.
const inspector = `$methods($Script, {
  describe$1(name) {
    $identity($invokeSeldom);
    const type = $type(name), keys = $ownKeys(type.prototype, 1).minus$1('describe$1');
    let parent = type.parent;
    for (; parent !== null && $globalThis[parent.name] !== parent; parent = parent.parent) keys.push(...$ownKeys(parent.prototype, 1));
    return { parent: parent?.name ?? '', methods: keys, statics: $ownKeys(type, 1) };
  },
});`

func TestManualListsTheMethods(t *testing.T) {
	before, listed, _ := strings.Cut(strings.ReplaceAll(languagetest.ReadFile(t, manualPath), "\r\n", "\n"), methodsHeading)
	switch want := listMethods(t); {
	case *update:
		if err := os.WriteFile(manualPath, []byte(before+methodsHeading+want), 0o600); err != nil {
			t.Fatal(err)
		}
	case listed != want:
		t.Error("docs/groovy.md is out of date: run go test ./plugins/groovy -run Manual -update")
	}
}

func listMethods(t *testing.T) string {
	files, classes := readLibrary()
	inspected := definition()
	inspected.Library = func() *language.Library {
		return language.NewLibrary(append(files, language.File{Name: "inspector.js", Source: inspector}))
	}
	names := slices.Sorted(maps.Keys(classes))
	input, _ := json.Marshal(names) // strings always marshal
	call := languagetest.Call(t, input)
	output, err := languagetest.Evaluate(t, language.New(inspected, &native.Backend{}), "list", "input.collect { describe(it) }", call)
	var described []struct {
		Parent           string
		Methods, Statics []string
	}
	if err != nil || json.Unmarshal(output, &described) != nil {
		t.Fatalf("got %.100s, %v", output, err)
	}

	var text strings.Builder
	text.WriteString(`
Generated from the library by ` + "`go test ./plugins/groovy -run Manual -update`" + `. A class also has the methods of its
parent, and a getter is also a property. A method may lack some of Java's overloads.

| Class | Parent | Members |
|---|---|---|
`)
	var bare []string
	for i, class := range described {
		name, cells := strings.ReplaceAll(names[i], "$", "."), []string{}
		if methods := members(class.Methods); methods != "" {
			cells = append(cells, methods)
		}
		if statics := members(class.Statics); statics != "" {
			cells = append(cells, "*Static:* "+statics)
		}
		if len(cells) > 0 {
			parent := class.Parent[strings.LastIndexAny(class.Parent, ".$")+1:]
			fmt.Fprintf(&text, "| `%s` | %s | %s |\n", name, strings.TrimPrefix(parent, "Object"), strings.Join(cells, "<br>"))
		} else if strings.Contains(name, ".") {
			bare = append(bare, name[strings.LastIndexByte(name, '.')+1:])
		}
	}
	slices.Sort(bare)
	return text.String() + "\nThese add no members of their own: " + strings.Join(slices.Compact(bare), ", ") + ".\n"
}

var memberKey = regexp.MustCompile(`^(?:(\w+)\$(?:\d+|any)|\$(\w+))$`)

func members(keys []string) string {
	var names []string
	for _, key := range keys {
		if match := memberKey.FindStringSubmatch(key); match != nil {
			names = append(names, match[1]+match[2])
		}
	}
	slices.Sort(names)
	return strings.Join(slices.Compact(names), ", ")
}
