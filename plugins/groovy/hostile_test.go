package groovy

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/plugins/internal/language/languagetest"
)

// mustEndCleanly accepts a script or an error with a place, but no panic.
func mustEndCleanly(t *testing.T, source string) {
	defer func() {
		if fault := recover(); fault != nil {
			t.Fatalf("%v, for:\n%.2000s", fault, source)
		}
	}()
	languagetest.MustCompileOrExplain(t, builds().Shipped(), source)
}

func TestDamagedSources(t *testing.T) {
	cases := append(languagetest.ReadCases(t, corpusPath), languagetest.ReadCases(t, "testdata/cases/language.jsonl")...)
	random := rand.New(rand.NewPCG(1, 2))
	piece := func(text string) (start, end int) {
		start = random.IntN(len(text))
		return start, min(start+random.IntN(12), len(text))
	}
	for range 20_000 {
		source, donor := cases[random.IntN(len(cases))].Source, cases[random.IntN(len(cases))].Source
		start, end := piece(source)
		from, to := piece(donor)
		mustEndCleanly(t, source[:start]+donor[from:to]+source[end:])
	}
}

func TestLongChains(t *testing.T) {
	for _, link := range []string{"+a", ".a", "?.a()", "[a]", "=a", "?a:a", "?:a", "<a", " a", "->a", "{a}", "\nif(a)", "\nif(a)a else", ";a:", "\n.a", "+-a", "&&!"} {
		mustEndCleanly(t, "a"+strings.Repeat(link, 20_000))
		mustEndCleanly(t, "a"+strings.Repeat(link, 900))
	}
}

// Each of these would be quadratic in a check that did not count its work.
func TestWideHierarchies(t *testing.T) {
	numbered := func(format string, count int) string {
		var text strings.Builder
		for i := range count {
			fmt.Fprintf(&text, format, i)
		}
		return text.String()
	}
	heirs, chain := numbered("class B%d extends A {}\n", 8000), "class C0 { int a }\n"
	for i := range 62 {
		chain += fmt.Sprintf("class C%d extends C%d {}\n", i+1, i)
	}
	const tooMany, tooFar = "Inheriting this many members", "Looking for this many names"
	for name, c := range map[string]struct{ source, refusal string }{
		"methods":      {"class A {" + numbered("def f%d() {}\n", 8000) + "}\n" + heirs, tooMany},
		"fields":       {"class A {" + numbered("private f%d\n", 20_000) + "}\n" + heirs, tooMany},
		"defaults":     {"class A {" + numbered("def f%d("+numbered("p%d = 1, ", 254)+"q) {}\n", 100) + "}\n", tooMany},
		"permits":      {"sealed class A permits " + numbered("B%d, ", 7999) + "B7999 {}\n" + heirs, tooMany},
		"star imports": {numbered("import p%d.*\n", 200) + "class A {" + numbered("List f%d() {}\n", 1000) + "}\n" + heirs, tooMany},
		"constructors": {"class A {" + numbered("A(D%d d) {}\n", 3000) + "}\n" + numbered("class D%d {}\n", 3000) +
			numbered("@groovy.transform.InheritConstructors class B%d extends A {}\n", 3000) + "new B0(1 as int)\n", tooMany},
		"long names":    {"class L" + strings.Repeat("o", 300_000) + " {}\n", "more than 255 bytes"},
		"long imports":  {"import " + strings.Repeat("a.", 50_000) + "*\n", "more than 255 bytes"},
		"nested names":  {numbered("class N%d {", 200) + strings.Repeat("}", 200) + "\n", "more than 255 bytes"},
		"outer classes": {chain + numbered("class N%d extends C62 {", 60) + "def f() {" + strings.Repeat("g();", 40_000) + strings.Repeat("}", 61) + "\n", tooFar},
		"assignments":   {numbered("import p%d.*\n", 200) + strings.Repeat("a = 1\n", 45_000), tooFar},
		"static stars":  {strings.Repeat("import static java.math.RoundingMode.*\n", 200) + strings.Repeat("a\n", 90_000), tooFar},
		"initializers":  {"class A { int x; def y = [" + strings.Repeat("x,", 30_000) + "]\n" + numbered("A(D%d d) {}\n", 3000) + "}\n" + numbered("class D%d {}\n", 3000), tooFar},
		"annotations":   {numbered("@A%d ", 20_000) + "class A {}\n", "annotations"},
		"bounds":        {"class A<" + numbered("T%d extends T0, ", 20_000) + "T> {}\n", "type parameters"},
		"options":       {"@groovy.transform.Sortable(includes = '" + numbered("f%d,", 20_000) + "no') class A {" + numbered("int f%d\n", 20_000) + "}\n", "with no,"},
		"arguments":     {"f(" + numbered("a%d: 1, ", 40_000) + "a0: 1)\n", "given twice"},
	} {
		t.Run(name, func(t *testing.T) {
			if _, err := builds().Shipped().Compile("tool", c.source+"1"); err == nil || !strings.Contains(err.Error(), c.refusal) {
				t.Errorf("got %.200v", err)
			}
		})
	}
}

// A template is a script of its own, but all of a script's share one allowance.
func TestManyTemplates(t *testing.T) {
	for name, c := range map[string]struct {
		code, refusal string
		count         int
	}{"large": {strings.Repeat("a;", 60_000), "tokens in a script's templates", 2}, "small": {"", "in a template that is not", 1001}} {
		var source strings.Builder
		for i := range c.count {
			fmt.Fprintf(&source, "text = '<%% %s print %d %%>'\n", c.code, i)
		}
		source.WriteString("new groovy.text.SimpleTemplateEngine().createTemplate(text)")
		_, err := languagetest.Evaluate(t, builds().Shipped(), "tool", source.String(), languagetest.Call(t, []byte("{}")))
		if err == nil || !strings.Contains(err.Error(), c.refusal) {
			t.Errorf("%s: got %.200v", name, err)
		}
	}
}
