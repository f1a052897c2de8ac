package spec

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"strings"

	"github.com/toolcrib/toolcrib/internal/rawjson"
)

var specification = regexp.MustCompile(
	`^anguscopilot-tool/(0|[1-9]\d*)(?:\.(?:0|[1-9]\d*)){2}(?:-(?:alpha|beta|rc)(?:\.(?:0|[1-9]\d*))?)?$`)

// homes says where the fields that are most often misplaced belong.
var homes = map[string]string{
	"description": "info", "title": "info", "version": "info",
	"implementation": "spec", "input": "spec", "output": "spec", "safety": "spec", "streaming": "spec",
	"tags": "spec", "script": "spec", "http": "spec", "javaBean": "spec", "rateLimit": "spec", "cache": "spec",
	"x-permissions": "spec", "x-examples": "spec", "x-safety-override": "spec",
	"language": "spec.script", "source": "spec.script", "memoryLimitMb": "spec.script",
	"timeout": "spec.script or spec.http", "url": "spec.http", "headers": "spec.http", "credentialRef": "spec.http",
	"qps": "spec.rateLimit", "concurrency": "spec.rateLimit", "ttl": "spec.cache",
}

// isExtension accepts x- fields, but not a misplaced or misspelt one of ours,
// which would otherwise be without effect.
func isExtension(name string) bool {
	if !strings.HasPrefix(name, "x-") {
		return false
	}
	for _, ours := range []string{"x-permissions", "x-examples", "x-safety-override"} {
		if len(name) <= len(ours)+1 && editDistance(strings.ToLower(name), ours) <= 1 {
			return false
		}
	}
	return true
}

func (l *loader) manifest(v value, doc *document) Tool {
	var t Tool
	top := v.object()
	checkSpecification(top.required("specification"))

	info := top.required("info").object()
	t.Name = info.required("name").string()
	t.Title = info.optional("title").string()
	t.Description = info.optional("description").string()
	if version := info.optional("version"); version.is(rawjson.Number) {
		t.Version = version.text
	} else {
		t.Version = version.string()
	}

	spec := top.required("spec").object()
	t.Implementation = oneOf(spec.required("implementation"), implementations)
	t.Input = l.schema(spec.required("input"), doc)
	t.Output = l.schema(spec.required("output"), doc)
	t.Safety = oneOf(spec.optional("safety"), safeties)
	t.SafetyOverride = spec.optional("x-safety-override").bool()
	t.Streaming = spec.optional("streaming").bool()
	t.Tags = spec.optional("tags").strings()
	t.Script = readScript(spec.optional("script").object())
	t.HTTP = readHTTP(spec.optional("http").object())
	t.Bean = readBean(spec.optional("javaBean").object())
	t.RateLimit = readRateLimit(spec.optional("rateLimit").object())
	t.Cache = readCache(spec.optional("cache").object())
	t.Permissions = readPermissions(spec.optional("x-permissions").object())
	t.Examples = listOf(spec.optional("x-examples"), readExample)

	for _, kept := range []map[string]json.RawMessage{top.rest(isExtension), info.rest(anyName), spec.rest(isExtension)} {
		if t.Extensions == nil {
			t.Extensions = kept
		} else {
			maps.Copy(t.Extensions, kept)
		}
	}
	return t
}

func checkSpecification(v value) {
	if !v.expect(rawjson.String) {
		return
	}
	const fix = "write anguscopilot-tool/1.0.0"
	if part := specification.FindStringSubmatch(v.text); part == nil {
		v.problem(fmt.Sprintf("%.64q is not a tool specification", v.text), fix)
	} else if part[1] != "1" {
		v.problem(fmt.Sprintf("major version %.16s is not supported", part[1]), fix)
	}
}

func readScript(o *object) *Script {
	if !o.present() {
		return nil
	}
	defer o.close()
	return &Script{
		Language:      oneOf(o.required("language"), languages),
		Source:        o.required("source").string(),
		Timeout:       o.optional("timeout").duration(),
		MemoryLimitMB: o.optional("memoryLimitMb").count(),
	}
}

func readHTTP(o *object) *HTTP {
	if !o.present() {
		return nil
	}
	defer o.close()
	body := o.optional("bodyTemplate")
	return &HTTP{
		URL:        o.required("url").string(),
		Method:     oneOf(o.required("method"), methods),
		Headers:    o.optional("headers").pairs(),
		Query:      o.optional("queryTemplate").pairs(),
		Body:       body.string(),
		NoBody:     body.is(rawjson.String) && body.text == "",
		Credential: readCredential(o.optional("credentialRef")),
		Timeout:    o.optional("timeout").duration(),
	}
}

func readCredential(v value) *Credential {
	switch {
	case !v.present():
		return nil
	case !v.is(rawjson.Object):
		return &Credential{Name: v.word()}
	}
	o := v.object()
	defer o.close()
	return &Credential{
		Name:   o.required("name").word(),
		Scheme: oneOf(o.optional("scheme"), schemes),
		Key:    o.optional("key").word(),
	}
}

func readBean(o *object) *Bean {
	if !o.present() {
		return nil
	}
	defer o.close()
	return &Bean{Name: o.required("bean").string(), Method: o.required("method").string()}
}

func readRateLimit(o *object) RateLimit {
	defer o.close()
	return RateLimit{QPS: o.optional("qps").positive(), Concurrency: o.optional("concurrency").count()}
}

func readCache(o *object) Cache {
	defer o.close()
	enabled := o.optional("enabled")
	c := Cache{Enabled: enabled.bool(), TTL: o.optional("ttl").duration(), KeyTemplate: o.optional("keyTemplate").word()}
	if !enabled.present() && c != (Cache{}) {
		o.problem("has no effect, because caching is off by default", "add enabled: true, or enabled: false")
	}
	return c
}

func readPermissions(o *object) Permissions {
	defer o.close()
	p := Permissions{Net: o.optional("net").strings(), Tools: o.optional("tools").strings()}
	if hosts := o.optional("credentials"); hosts.expect(rawjson.Object) {
		p.Credentials = map[string]Credential{}
		for _, m := range hosts.members {
			p.Credentials[m.name] = *readCredential(hosts.child(m.name, m.value))
		}
	}
	return p
}

func readExample(v value) Example {
	o := v.object()
	defer o.close()
	return Example{
		Name:   o.optional("name").string(),
		Input:  o.required("input").json(),
		Output: o.optional("output").json(),
		Error:  o.optional("error").word(),
		At:     v.position(),
	}
}
