package groovy

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/plugins"
	"github.com/toolcrib/toolcrib/plugins/internal/language/languagetest"
)

func TestErrorsNameTheirPlace(t *testing.T) {
	for source, want := range map[string]string{
		"def helper() {\n\n  1 / 0\n}\nhelper()":                 "ArithmeticException: Division by zero at tool:3:5",
		"def a = (1 +\n":                                         "SyntaxError: This '(' is never closed at tool:1:9",
		"\nnew File('x').text":                                   "Unsupported: The class File is not supported at tool:2:5",
		"@groovy.transform.CompileStatic\ndef f() {}":            "Unsupported: @CompileStatic (remove it) is not supported at tool:1:1",
		"new XmlSlurper()":                                       "Unsupported: The class XmlSlurper (import groovy.xml.XmlSlurper) is not supported at tool:1:5",
		"import groovy.util.XmlParser":                           "Unsupported: The class groovy.util.XmlParser (import groovy.xml.XmlParser) is not supported at tool:1:1",
		"JsonOutput.toJson(1)":                                   "Unsupported: The class JsonOutput (import groovy.json.JsonOutput) is not supported at tool:1:1",
		"Thread.start {}":                                        "Unsupported: The class Thread is not supported at tool:1:1",
		"'ls'.execute()":                                         "Unsupported: Starting a process with execute() is not supported at tool:1:6",
		"String.metaClass.x = 1":                                 "Unsupported: Reflection through metaClass is not supported at tool:1:8",
		"evaluate('1')":                                          "Unsupported: The method evaluate() is not supported at tool:1:1",
		"@Grab('a:b:1')\nimport a.B":                             "Unsupported: An annotation on an import, such as @Grab, is not supported at tool:2:1",
		"try {\n 'a'.frob(1) } catch (Throwable t) { 'caught' }": "Unsupported: The method String.frob(Integer) is not supported at tool:2:6",
		strings.Repeat("(", 5000):                                "SyntaxError: The source is nested more than 1000 deep at tool:1:1001",
		"def f(n) { f(n + 1) }\nf(0)":                            "StackOverflowError at tool:1:12",
	} {
		_, err := languagetest.Evaluate(t, builds().Shipped(), "tool", source, languagetest.Call(t, []byte("{}")))
		if err == nil || err.Error() != want {
			t.Errorf("%.40q:\n got %v\nwant %s", source, err, want)
		}
	}
}

func TestWaysOutAreRefusedAtLoad(t *testing.T) {
	for _, source := range []string{
		"def cmd = 'ls'; cmd.execute()", "input.cmd?.execute()", "'ls'.&execute", "['ls']*.execute()", "new ProcessBuilder('ls')", "Runtime.runtime",
		"'x' as File", "[:].with { File.createTempFile('a', 'b') }", "import java.nio.file.Files; Files.readString(input)",
		"[:].with { Thread.start {} }", "java.util.concurrent.Executors.newCachedThreadPool()", "import static java.lang.Thread.*; 1",
		"this.evaluate('1')", "this.&evaluate", "'evaluate'('1')", "[:].with { Eval.me('1') }", "new GroovyShell()",
		"java.lang.Class.forName('a')", "input.getClass().getMethod('size')", "String.class.methods", "String.getConstructor()",
		"input.'metaClass'", "input*.metaClass", "metaClass.x = 1", "System.getenv('HOME')", "System.env.HOME", "import java.lang.System as S; S.exit(1)",
		"@Grab('a:b:1') def x = 1", "@Grapes([@Grab('a:b:1')]) class A {}; 1", "groovy.grape.Grape.grab(group: 'a')",
	} {
		if _, err := builds().Shipped().Compile("tool", source); err == nil || !strings.HasPrefix(err.Error(), plugins.Unsupported) {
			t.Errorf("%s: got %v", source, err)
		}
	}
}

func TestRefusalsCannotBeSwallowed(t *testing.T) {
	for _, refused := range []string{"'a'.frob()", "new BigDecimal('1e-30000').toPlainString()"} { // by the library, and by a service
		for _, around := range []string{
			"try { % } catch (Throwable t) { 1 }", "try { % } finally { return 1 }", "for (i in 1..2) try { % } finally { continue }",
			"try { [1].stream().map { % }.toList() } catch (Error | Exception e) { 1 }", "try { new StringWriter().withWriter { % } } finally { return 1 }",
		} {
			source := strings.Replace(around, "%", refused, 1)
			_, err := languagetest.Evaluate(t, builds().Shipped(), "tool", source, languagetest.Call(t, []byte("{}")))
			if err == nil || !strings.HasPrefix(err.Error(), plugins.Unsupported) {
				t.Errorf("%s: got %v", source, err)
			}
		}
	}
}

func TestCallsToTheHostBlock(t *testing.T) {
	const source = `
		print 'a'; println 1.50
		[1, 2].collect { n ->
			emit([n: n])
			try { tools.half(value: n).result } catch (e) { e.message }
		}`
	builds().Run(t, func(t *testing.T, l plugins.Language) {
		var seen []string
		call := languagetest.Call(t, []byte("{}"))
		call.Log = func(_ slog.Level, text string) { seen = append(seen, text) }
		call.Emit = func(_ context.Context, chunk json.RawMessage) error {
			seen = append(seen, string(chunk))
			return nil
		}
		call.Tools = []string{"half"}
		call.CallTool = func(_ context.Context, _ string, input json.RawMessage) (json.RawMessage, error) {
			if string(input) == `{"value":1}` {
				return []byte(`{"result":0.50}`), nil
			}
			return nil, errors.New("too large")
		}
		output, err := languagetest.Evaluate(t, l, "tool", source, call)
		if string(output) != `[0.50,"too large"]` || !slices.Equal(seen, []string{"a1.50", `{"n":1}`, `{"n":2}`}) {
			t.Fatalf("got %s, %v, after %q", output, err, seen)
		}
	})
}

func BenchmarkSmallTool(b *testing.B) {
	benchmark(b, languagetest.Case{
		Name: "total", Source: "[total: (input.price * input.count).setScale(2, java.math.RoundingMode.HALF_UP)]",
		Input: []byte(`{"price":19.995,"count":3}`), Want: []byte(`{"total":59.99}`),
	})
}
