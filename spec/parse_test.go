package spec_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/toolcrib/toolcrib/spec"
)

type (
	raw    = json.RawMessage
	extras = map[string]json.RawMessage
)

func everything(t testing.TB) ([]byte, []spec.Tool) {
	t.Helper()
	data, err := os.ReadFile("testdata/everything.yaml")
	if err != nil {
		t.Fatal(err)
	}
	tools, err := spec.Parse("t.yaml", data)
	if err != nil {
		t.Fatal(err)
	}
	return data, tools
}

func TestEveryField(t *testing.T) {
	_, tools := everything(t)
	yes, no := new(true), new(false)
	wantSame(t, tools, []spec.Tool{{
		Name: "total", Title: "Café total", Version: "1.10", Description: "Adds up an order 😀", Tags: []string{"orders", "no"},
		Input: raw(`{"type":"object","properties":{"id":{"type":"integer","maximum":9007199254740993,"default":1.50},` +
			`"day":{"const":"2024-01-02"}}}`),
		Output:         raw(`true`),
		Implementation: spec.ImplementationScript,
		Script:         &spec.Script{Language: spec.Groovy, Source: "def id = input.id\nid + 1\n", Timeout: 90 * time.Second, MemoryLimitMB: 32},
		Safety:         spec.Safe, SafetyOverride: true, Streaming: true,
		RateLimit: spec.RateLimit{QPS: 0.5, Concurrency: 2},
		Cache:     spec.Cache{Enabled: true, TTL: 30 * time.Second, KeyTemplate: "{{id}}"},
		Permissions: spec.Permissions{
			Net: []string{"api.example.com", "*.example.org"}, Tools: []string{"find"},
			Credentials: map[string]spec.Credential{"api.example.com": {Name: "KEY", Scheme: spec.SchemeHeader, Key: "X-Key"}},
		},
		Examples: []spec.Example{
			{Name: "one", Input: raw(`{"id":1}`), Output: raw(`2`), At: spec.Position{File: "t.yaml", Line: 37, Column: 7}},
			{Input: raw(`{"id":"x"}`), Error: "schema_validation_failed", At: spec.Position{File: "t.yaml", Line: 38, Column: 7}},
		},
		Extensions: extras{"x-owner": raw(`"billing"`), "info.license": raw(`"MIT"`), "spec.x-team": raw(`["a"]`)},
		Interface: spec.Interface{
			SchemaVersion: "0.2.0", ID: "total.v1", Name: "order_total", Aliases: []string{"sum"}, SearchHint: "money",
			Visibility: spec.Deferred, Strict: true, RequiresUserInteraction: true,
			ModelInput: raw(`{"properties":{"id":{}}}`), RuntimeInput: raw(`{"properties":{"id":{},"user":{}}}`), Output: raw(`{"type":"integer"}`),
			Enabled: spec.True, ReadOnly: "classifier:reads", ConcurrencySafe: "same_as:is_read_only", Destructive: spec.False, OpenWorld: spec.True,
			ClassifierInput: []string{"input.id"}, PermissionMatcher: "exact", MaxInlineChars: 100,
			Rendering: raw(`{"icon":"sum"}`), ExternalMappings: []raw{raw(`{"protocol":"mcp"}`)}, Extensions: extras{"vendor": raw(`{"a":1}`)},
			ExecutionProfileRef: "quick", PermissionProfileRef: "careful", PersistencePolicyRef: "brief",
			ExecutionProfile: &spec.ExecutionProfile{
				SchemaVersion: "0.2.0", ID: "quick", Kind: "local",
				SupportsProgress: yes, SupportsCancel: yes, SupportsResume: no, SupportsRetries: no, SupportsPartialResults: yes,
				SupportsBackground: no, SupportsArtifacts: no, SupportsContextModifiers: no, Sandboxed: yes, SandboxProfile: "wasm",
				Timeout: 250 * time.Millisecond, ExternalMappings: []raw{raw(`{"a":"b"}`)}, Extensions: extras{"other": raw(`1`)},
			},
			PermissionProfile: &spec.PermissionProfile{
				SchemaVersion: "0.2.0", ID: "careful", RiskLevel: "high", AccessKinds: []string{"read"}, WriteEffects: []string{"none"},
				NetworkScope: "public", TenantScope: "own", CredentialRefs: []string{"KEY"}, SandboxProfile: "wasm",
				ApprovalRequired: true, ApprovalReason: "money", PermissionChannel: "ui", RuleMatchingFields: []string{"input.id"},
				DataSensitivity: "internal", RetentionHint: "day", RedactionRequired: true, PolicyRefs: []string{"p"},
			},
			PersistencePolicy: &spec.PersistencePolicy{
				SchemaVersion: "0.2.0", ID: "brief", Strategy: spec.PreviewAndPersist, MaxChars: 50, PreviewBytes: 20, Reason: "long",
			},
		},
	}, {
		Name: "save", Input: raw(`{"properties":{"id":{},"note":{}}}`), Output: raw(`{}`),
		Implementation: spec.ImplementationHTTP, Safety: spec.Destructive,
		HTTP: &spec.HTTP{
			URL: "https://api.example.com/orders/{id}", Method: "PUT",
			Headers: []spec.Pair{{Name: "X-B", Value: "b"}, {Name: "X-A", Value: "{{id}}"}}, Query: []spec.Pair{{Name: "dry", Value: "false"}},
			Body: `{"note": {{note}}}`, Credential: &spec.Credential{Name: "TOKEN"}, Timeout: 500 * time.Millisecond,
		},
	}, {
		Name: "find", Input: raw(`{}`), Output: raw(`{}`), Safety: spec.Sensitive,
		Implementation: spec.ImplementationBean, Bean: &spec.Bean{Name: "orders", Method: "getOrder"},
	}})
	wantSame(t, tools[0].Names(), []string{"order_total", "total", "sum"})
	wantSame(t, tools[0].RuntimeOnly(), []string{"user"})
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	data, want := everything(t)
	crlf := bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n"))
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(crlf)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().Bytes(data)
	for name, variant := range map[string][]byte{
		"BOM":             append([]byte("\ufeff"), data...),
		"CRLF":            crlf,
		"UTF-16LE":        little,
		"UTF-16BE":        big,
		"empty documents": append(bytes.Clone(data), "\n---\n# nothing\n...\n---\n"...),
	} {
		t.Run(name, func(t *testing.T) {
			got, err := spec.Parse("t.yaml", variant)
			if err != nil {
				t.Fatal(err)
			}
			wantSame(t, got, want)
			wantSame(t, got[0].ScriptPosition(2, 4).String(), "t.yaml:26:10")
		})
	}
}

func TestSpellingsOfOneTool(t *testing.T) {
	const asJSON = `{"specification": "anguscopilot-tool/1.0.0", "info": {"name": "t"},
	"spec": {"implementation": "script", "input": {"enum": [31, 8, 0.5, 1, 2, "\ud83d\ude00\/", null, true]}, "output": {"type": "object"},
		"script": {"language": "javascript", "source": "1"}}}`
	want := parseOne(t, asJSON)
	for name, text := range map[string]string{
		"a list": "[" + asJSON + "]",
		"BOM":    "\ufeff" + asJSON,
		"anchors and merges": "specification: anguscopilot-tool/1.0.0\ninfo: {name: t}\nspec:\n" +
			"  <<: [{implementation: script, input: {}}, {implementation: http, output: {<<: &o {type: object}, <<: *o}}]\n" +
			"  input: {enum: [0x1F, 0o10, .5, +1, 2., 😀/, ~, True]}\n  script: {language: javascript, source: !!str 1}\n",
	} {
		t.Run(name, func(t *testing.T) { wantSame(t, parseOne(t, text), want) })
	}
	tools, err := spec.Parse("t.json", []byte(asJSON+"\n"+strings.Replace(asJSON, `"t"`, `"u"`, 1)))
	if err != nil || len(tools) != 2 || tools[1].Position(spec.FieldName).String() != "t.json:4:63" {
		t.Errorf("two JSON documents gave %d tools, %v", len(tools), err)
	}
}

func TestAllProblemsAtOnce(t *testing.T) {
	_, err := spec.Parse("t.yaml", []byte(`specification: anguscopilot-tool/2.0.0
info: {title: x}
spec:
  implementation: script
  input: {}
  outpu: {}
  timeout: 5s
  streaming: yes
  script:
    language: JavaScript
    source: "1"
    timeout: 30
    memoryLimitMB: 16
  x-permission: {}
  tags: [a, a]
  tags: []
`))
	wantProblems(t, err,
		"t.yaml:1:16: specification: major version 2 is not supported; write anguscopilot-tool/1.0.0",
		"t.yaml:2:7: info.name: is required",
		"t.yaml:4:3: spec.output: is required",
		`t.yaml:6:3: spec.outpu: unknown field; did you mean "output"?`,
		"t.yaml:7:3: spec.timeout: unknown field; it belongs under spec.script or spec.http",
		"t.yaml:8:14: spec.streaming: must be a boolean, not a string; write true or false",
		`t.yaml:10:15: spec.script.language: unknown value "JavaScript"; did you mean "javascript"?`,
		"t.yaml:12:14: spec.script.timeout: 30 needs a unit",
		`t.yaml:13:5: spec.script.memoryLimitMB: unknown field; did you mean "memoryLimitMb"?`,
		`t.yaml:14:3: spec.x-permission: unknown field; did you mean "x-permissions"?`,
		`t.yaml:15:13: spec.tags.1: "a" is listed twice`,
		`t.yaml:16:3: duplicate key "tags"; remove it or the one on line 15`,
	)
}

func TestRefusals(t *testing.T) {
	bomb := "a0: &a0 [x, x]\n"
	for i := 1; i < 60; i++ {
		bomb += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i, i-1)
	}
	deep := strings.Repeat("[", 600) + "%s" + strings.Repeat("]", 600)
	post := httpHead + "  http: {url: 'https://h', method: POST}\n"
	for _, c := range [][2]string{
		{"", "1:1: the file holds no document"},
		{"a: 1", "1:1: the document is not a manifest"},
		{"a:\n\tb: 1", "2:1: found character that cannot start any token; indent with spaces"},
		{"```yaml\na: 1\n```", "1:1: found character that cannot start any token; remove the Markdown fence"},
		{"a:\u00a01\nb: 2", "2:2: mapping values are not allowed in this context; replace the no-break space"},
		{"a: caf\xe9", "1:7: the file is not UTF-8"},
		{"a\x00:\x00", "1:2: the file is not UTF-8"},
		{strings.Repeat("#", spec.MaxFileSize+1), "1:1: the file is larger than the limit of 4 MiB"},
		{bomb, "17:18: aliases expand the file past the limit"},
		{"a: &a [*a]", "1:8: the alias *a is inside the value that it names"},
		{"a: " + strings.Repeat("[", 1000) + strings.Repeat("]", 1000), "1:1003: nesting is deeper than the limit of 1000"},
		{strings.Repeat("- ", 2000), "1:2001: nesting is deeper than the limit of 1000"},
		{strings.Repeat("-\n", 2<<20), "500001:1: the file is past the limit of 500000 marks"},
		{strings.Repeat("- ", 400_000), "1:101: nesting is deeper than the limit of 50 for a YAML file with so much"},
		{"%TAG !a! b\n---\n" + script, "1:1: %TAG directives are not supported"},
		{"a: &a " + fmt.Sprintf(deep, "") + "\nb: " + fmt.Sprintf(deep, "*a"), "2:604: nesting is deeper"},
		{script + "x-a: 1e1000001", "8:6: x-a: a number's exponent is past the limit"},
		{script + "x-a: 007", "8:6: x-a: 007 may be octal"},
		{script + "x-a: .inf", "8:6: x-a: JSON has no number .inf"},
		{script + "x-a: !include f", `8:6: the tag "!include" is not supported`},
		{script + "x-a: {{b}}", "8:7: a key must be text; put a value that starts with {{ in quotes"},
		{script + "x-examples: []", "8:1: x-examples: unknown field; it belongs under spec"},
		{script + "\"\\e[2J\": 1", `8:1: \x1b[2J: unknown field`},
		{scriptHead, "4:3: spec.script: is required when the implementation is script"},
		{script + "  javaBean: {bean: a, method: b}", "8:13: spec.javaBean: has no effect"},
		{scriptHead + "  script: {language: groovy, source: '', memoryLimitMb: 8}", "7:57: spec.script.memoryLimitMb: must be from 16 to 1024"},
		{scriptHead + "  script: {language: groovy, source: " + strings.Repeat("a", spec.MaxSourceSize+1) + "}", "7:38: spec.script.source: is larger"},
		{script + "  rateLimit: {qps: 0}", "8:20: spec.rateLimit.qps: must be more than 0"},
		{script + "  cache: {ttl: 1m}", "8:10: spec.cache: has no effect"},
		{script + "  cache: {enabled: true, keyTemplate: '{{c}}'}", `8:39: spec.cache.keyTemplate: the input schema has no property "c"`},
		{script + "  cache: {enabled: true, keyTemplate: a}", "8:39: spec.cache.keyTemplate: names no input"},
		{script + "  cache: {enabled: true}\n  safety: sensitive", "8:20: spec.cache.enabled: a sensitive tool"},
		{script + "  cache: {enabled: true}\n---\n" + iface + "is_destructive: true", "8:20: spec.cache.enabled: a destructive tool"},
		{post + "  cache: {enabled: true}", "8:20: spec.cache.enabled: a destructive tool"},
		{post + "  safety: safe", "8:11: spec.safety: a POST request is taken to be destructive; add x-safety-override"},
		{post + "  x-permissions: {net: [h]}", "8:18: spec.x-permissions: only scripts and plugins"},
		{script + "  x-permissions: {net: ['https://h']}", `8:25: spec.x-permissions.net.0: "https://h" is not a host`},
		{script + "  x-permissions: {credentials: {h: K}}", "8:32: spec.x-permissions.credentials: has no effect"},
		{script + "  x-examples: [{input: 1, output: 1, error: timeout}]", "8:16: spec.x-examples.0: expects both"},
		{script + "---\n" + script, `10:14: info.name: the name "t" is already taken, at t.yaml:2:14`},
		{script + "---\n" + strings.Replace(iface, ": t", ": u", 1) + "aliases: [v, t]", `12:14: aliases.1: the name "t" is already taken`},
		{iface + "---\n" + iface, `7:10: tool_id: "t" already has an interface, at t.yaml:3:10`},
		{script + "---\n" + iface + "classifier_input: input.aa", `12:19: classifier_input.0: the input schema has no property "aa"; did you mean "a"?`},
		{iface + "is_enabled: same_as:is_enabled", "4:13: is_enabled: same_as never reaches a value"},
		{iface + "is_enabled: same_as:is_readonly", `4:13: is_enabled: unknown value "is_readonly"; did you mean "is_read_only"?`},
		{iface + "is_enabled: sometimes", `4:13: is_enabled: unknown value "sometimes"`},
		{iface + "schema_visibility: defered", `4:20: schema_visibility: unknown value "defered"; did you mean "deferred"?`},
		{"schema_version: '1'\ntool_id: t", "1:1: interface_id: is required"},
	} {
		t.Run(c[1], func(t *testing.T) {
			_, err := spec.Parse("t.yaml", []byte(c[0]))
			wantProblems(t, err, "t.yaml:"+c[1])
		})
	}
	for _, c := range [][2]string{
		{"{\"a\": 1,\n \"\\u0061\": 2}", `2:2: duplicate key "a"`},
		{"// note\n{}", "1:1: JSON has no comments"},
		{`{"é": 1,}`, "1:9: a comma may not come before '}'"},
		{strings.Repeat("[", 1<<20), "1:1001: nesting is deeper"},
	} {
		_, err := spec.Parse("t.json", []byte(c[0]))
		wantProblems(t, err, "t.json:"+c[1])
	}
}

func TestProblemsAreBounded(t *testing.T) {
	_, err := spec.Parse("t.yaml", []byte(script+"  tags: ["+strings.Repeat("1,", 20_000)+"]"))
	if lines := strings.Split(fmt.Sprint(err), "\n"); len(lines) != 201 || !strings.Contains(lines[200], "more problems") {
		t.Errorf("got %d lines", len(lines))
	}
}

func TestScriptPosition(t *testing.T) {
	// In each, @ marks the character that is looked for.
	for _, source := range []string{
		"|\n      one\n\n        two é @\n",
		"&s !!str |2- # note\n         one\n      @",
		">\n      one\n      two\n\n      three @ four",
		"one\n      two @",
		"'it''s\n\n      ''@'",
		`"\"a\"\n\tb\u00e9\x41\\ \` + "\n" + `      \ @"`,
	} {
		text := scriptHead + "  script:\n    language: groovy\n    source: " + source
		tool := parseOne(t, text)
		line, column := find(tool.Script.Source)
		wantLine, wantColumn := find(text)
		if got := tool.ScriptPosition(line, column); got.Line != wantLine || got.Column != wantColumn {
			t.Errorf("%s\ngave %s, want %d:%d", source, got, wantLine, wantColumn)
		}
	}
	tool := parseOne(t, scriptHead+"  script:\n    language: groovy\n    source: |\n      f(\n  tags: []")
	wantSame(t, tool.ScriptPosition(2, 1).String(), "t.yaml:10:9") // the end of the script
}

func find(text string) (line, column int) {
	lines := strings.Split(text[:strings.Index(text, "@")], "\n")
	return len(lines), len([]rune(lines[len(lines)-1])) + 1
}

func TestToolBuiltInGo(t *testing.T) {
	tool := spec.Tool{Name: "t", HTTP: &spec.HTTP{URL: "https://h/{id}", Method: "GET"}, Cache: spec.Cache{Enabled: true}}
	if err := tool.Check(); err != nil || tool.Implementation != spec.ImplementationHTTP || tool.Safety != spec.Safe || tool.Cache.TTL != spec.DefaultTTL {
		t.Errorf("got %+v, %v", tool, err)
	}
	tool = spec.Tool{
		Name: "t", Input: raw(`{"a":`), Output: raw(`1`), Safety: "saef", RateLimit: spec.RateLimit{QPS: math.NaN()},
		Script: &spec.Script{Language: "python", Timeout: -1},
	}
	wantProblems(t, tool.Check(),
		`tool "t": spec.input: is not valid JSON`,
		`tool "t": spec.output: must be a JSON Schema, not a number`,
		`tool "t": spec.safety: unknown value "saef"; did you mean "safe"?`,
		`tool "t": spec.rateLimit.qps: must be more than 0`,
		`tool "t": spec.script.language: unknown value "python"; use one of javascript, groovy`,
		`tool "t": spec.script.timeout: must be more than 0`,
	)
	wantProblems(t, new(spec.Tool).Check(), "info.name: may not be empty", "spec.implementation: is required")
}

func TestInterfaceAwaitsItsFunction(t *testing.T) {
	lone := parseOne(t, iface+"classifier_input: input.cmd\nexecution_profile_ref: registered")
	if !lone.IsInterface() || lone.Check() != nil || lone.Interface.ExecutionProfile != nil {
		t.Fatalf("got %+v", lone)
	}
	tool := spec.Tool{Name: "t", Implementation: spec.ImplementationFunc, Input: raw(`{"properties":{"command":{}}}`)}.Join(lone)
	if tool.IsInterface() {
		t.Error("the joined tool is still an interface")
	}
	wantProblems(t, tool.Check(), `t.yaml:4:19: classifier_input.0: the input schema has no property "cmd"`)
}

func TestTraits(t *testing.T) {
	http := func(method string) string { return httpHead + "  http: {url: 'https://h', method: " + method + "}\n" }
	// enabled, read-only, concurrency-safe, destructive, open world
	for text, want := range map[string]string{
		script:                                   "true true true false false",
		script + "  safety: destructive":         "true false false true false",
		script + "  x-permissions: {tools: [u]}": "true false false false true",
		http("GET"):                              "true true true false true",
		http("PATCH"):                            "true false false true true",
		http("PATCH") + "  safety: safe":         "true false false false true",
		iface:                                    "true false false false true",
		iface + "is_read_only: classifier:c\nis_concurrency_safe: same_as:is_read_only\nis_enabled: same_as:is_destructive": "false classifier:c classifier:c false true",
	} {
		tool := parseOne(t, text)
		got := fmt.Sprintln(tool.Trait(spec.IsEnabled), tool.Trait(spec.IsReadOnly), tool.Trait(spec.IsConcurrencySafe),
			tool.Trait(spec.IsDestructive), tool.Trait(spec.IsOpenWorld))
		if got != want+"\n" {
			t.Errorf("%s\ngave %swant %s", text, got, want)
		}
	}
}

func TestExportKeepsEveryField(t *testing.T) {
	_, tools := everything(t)
	exported, err := tools[0].ExportInterface()
	if err != nil {
		t.Fatal(err)
	}
	want := tools[0].Interface
	want.ExecutionProfile, want.PermissionProfile, want.PersistencePolicy = nil, nil, nil
	want.Extensions["description"] = raw(`"Adds up an order 😀"`)
	wantSame(t, parseOne(t, string(exported)).Interface, want)
}

func TestOnlyBracketsHaveTheLowerLimitOnPunctuation(t *testing.T) {
	list := "[" + strings.Repeat("a,", 110_000) + "]"
	if _, err := spec.Parse("t.yaml", []byte(script+"x-a: "+list)); err == nil || !strings.Contains(err.Error(), "a value in brackets is past the limit") {
		t.Errorf("a long list gave %.200v", err)
	}
	tools, err := spec.Parse("t.yaml", []byte("%YAML 1.2\n---\n"+scriptHead+"  script:\n    language: javascript\n    source: |-\n      "+list))
	if err != nil || tools[0].Script.Source != list {
		t.Errorf("the same text as a script gave %.200v", err)
	}
}
