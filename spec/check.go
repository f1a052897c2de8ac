package spec

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"net/http"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/toolcrib/toolcrib/internal/rawjson"
)

var (
	implementations = []Implementation{ImplementationScript, ImplementationHTTP, ImplementationBean}
	safeties        = []Safety{Safe, Destructive, Sensitive}
	languages       = []Language{JavaScript, Groovy}
	methods         = []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete}
	schemes         = []Scheme{SchemeBearer, SchemeBasic, SchemeHeader, SchemeQuery}
	visibilities    = []Visibility{Loaded, Deferred, Internal, NativeRef}
	riskLevels      = []string{"low", "medium", "high", "critical"}
	strategies      = []Strategy{Inline, PreviewAndPersist, RefOnly, Redact, DropWithReason, NeverPersist}
)

const (
	minMemoryMB, maxMemoryMB = 16, 1024
	maxNameLength            = 256
	maxPathLength            = 32
)

// Check fills in the tool's defaults and holds it to the rules of a manifest.
// It writes nothing that a copy of t shares. The error is an [*Error].
//
// What depends on the program is left to the host: whether scripts and schemas
// compile, and whether beans, classifiers, matchers and policies exist.
func (t *Tool) Check() error { return t.check().err() }

// A checker finds the problems of one Tool.
type checker struct {
	*Tool
	report
	shape *shape // of the input, made on first use
}

func (c *checker) problem(field Field, message, fix string, within ...string) {
	if !c.full() {
		p := c.Problem(field, message, within...)
		p.Fix = fix
		c.put(p)
	}
}

func (t *Tool) check() *report {
	c := &checker{Tool: t}
	c.name(FieldName, t.Name)
	if !t.IsInterface() {
		c.implementation()
		c.manifest()
	}
	c.iface()
	if t.Interface.RuntimeInput != nil {
		c.input() // RuntimeOnly relies on its being complete
	}
	if c.shape != nil && c.shape.incomplete() {
		c.problem(FieldInput, "is too intricate to look its properties up in", "use a smaller schema, or shorter paths")
	}
	return &c.report
}

func checkChoice[S ~string](c *checker, field Field, word S, choices []S, within ...string) {
	if !slices.Contains(choices, word) {
		c.problem(field, fmt.Sprintf("unknown value %.64q", word), choose(word, choices), within...)
	}
}

func (c *checker) name(field Field, name string, within ...string) {
	switch {
	case name == "":
		c.problem(field, "may not be empty", "", within...)
	case len(name) > maxNameLength:
		c.problem(field, fmt.Sprintf("is longer than the limit of %d bytes", maxNameLength), "", within...)
	case name != strings.TrimSpace(name) || name != printable(name):
		c.problem(field, fmt.Sprintf("%q has invisible characters, or spaces at its ends", name), "remove them", within...)
	}
}

// json checks a value that may be absent.
func (c *checker) json(field Field, data json.RawMessage, kinds rawjson.Kind, want string, within ...string) {
	if data == nil {
		return
	}
	if err := rawjson.Check(data, rawjson.MaxDepth); err != nil {
		c.problem(field, "is not valid JSON: "+err.Error(), "", within...)
	} else if kind := rawjson.Read(data).Kind(); kind&kinds == 0 {
		c.problem(field, fmt.Sprintf("must be %s, not %s", want, kind), "", within...)
	}
}

func (c *checker) anyJSON(field Field, data json.RawMessage, within ...string) {
	c.json(field, data, ^rawjson.Kind(0), "", within...)
}

func (c *checker) schema(field Field, schema json.RawMessage) {
	c.json(field, schema, rawjson.Object|rawjson.Bool, "a JSON Schema")
}

func notNegative[N int | float64 | time.Duration](c *checker, field Field, n N) {
	if f := float64(n); f < 0 || math.IsNaN(f) || math.IsInf(f, 0) {
		c.problem(field, "must be more than 0", "leave it out for the default")
	}
}

func (c *checker) implementation() {
	sections := []bool{c.Script != nil, c.HTTP != nil, c.Bean != nil} // in the order of implementations
	if i := slices.Index(sections, true); i >= 0 && c.Implementation == "" {
		c.Implementation = implementations[i]
	}
	if c.Implementation == "" {
		c.problem("spec.implementation", "is required", "give the tool a script, a request or a bean")
		return
	}
	if c.Implementation != ImplementationFunc && !slices.Contains(implementations, c.Implementation) {
		checkChoice(c, "spec.implementation", c.Implementation, implementations)
		return
	}
	for i, kind := range implementations {
		field := Field("spec." + kind)
		if kind == c.Implementation && !sections[i] {
			c.problem(field, "is required when the implementation is "+string(kind), "add it")
		} else if kind != c.Implementation && sections[i] {
			c.problem(field, "has no effect when the implementation is "+string(c.Implementation), "remove it")
		}
	}
}

func (c *checker) manifest() {
	c.schema(FieldInput, c.Input)
	c.schema(FieldOutput, c.Output)
	c.Safety = c.safety()
	checkChoice(c, "spec.safety", c.Safety, safeties)
	notNegative(c, "spec.rateLimit.qps", c.RateLimit.QPS)
	notNegative(c, "spec.rateLimit.concurrency", c.RateLimit.Concurrency)
	tags := map[string]bool{}
	for i, tag := range c.Tags {
		if tags[tag] {
			c.problem("spec.tags", fmt.Sprintf("%.64q is listed twice", tag), "remove one", strconv.Itoa(i))
		}
		tags[tag] = true
	}
	if c.Script != nil {
		c.script(c.Script)
	}
	if c.HTTP != nil {
		c.http(c.HTTP)
	}
	if c.Bean != nil {
		c.name(FieldBean, c.Bean.Name)
		c.name(FieldBeanMethod, c.Bean.Method)
	}
	c.cache()
	c.permissions()
	for i, example := range c.Examples {
		c.anyJSON("spec.x-examples", example.Input, strconv.Itoa(i), "input")
		c.anyJSON("spec.x-examples", example.Output, strconv.Itoa(i), "output")
		if example.Output != nil && example.Error != "" {
			c.problem("spec.x-examples", "expects both an output and an error", "remove one", strconv.Itoa(i))
		}
	}
}

func (c *checker) script(s *Script) {
	checkChoice(c, FieldLanguage, s.Language, languages)
	notNegative(c, "spec.script.timeout", s.Timeout)
	if len(s.Source) > MaxSourceSize {
		c.problem(FieldSource, fmt.Sprintf("is larger than the limit of %d MiB", MaxSourceSize>>20), "")
	} else if !utf8.ValidString(s.Source) {
		c.problem(FieldSource, "is not UTF-8", "")
	}
	if mb := s.MemoryLimitMB; mb != 0 && (mb < minMemoryMB || mb > maxMemoryMB) {
		c.problem("spec.script.memoryLimitMb", fmt.Sprintf("must be from %d to %d", minMemoryMB, maxMemoryMB), "")
	}
}

func (c *checker) http(h *HTTP) {
	checkChoice(c, "spec.http.method", h.Method, methods)
	notNegative(c, "spec.http.timeout", h.Timeout)
	if h.Credential != nil {
		c.credential("spec.http.credentialRef", *h.Credential)
	}
	writes := h.Method == http.MethodPost || h.Method == http.MethodPut || h.Method == http.MethodDelete
	if writes && c.Safety == Safe && !c.SafetyOverride {
		c.problem("spec.safety", "a "+h.Method+" request is taken to be destructive", "add x-safety-override: true if it changes nothing")
	}
	c.request()
}

func (c *checker) credential(field Field, cred Credential, within ...string) {
	c.name(field, cred.Name, within...)
	checkChoice(c, field, cmp.Or(cred.Scheme, SchemeBearer), schemes, append(within, "scheme")...)
	switch {
	case cred.Key == "" || cred.Scheme == SchemeQuery:
	case cred.Scheme != SchemeHeader:
		c.problem(field, "has no effect with this scheme", "use the scheme header or query", append(within, "key")...)
	case !headerName.MatchString(cred.Key):
		c.problem(field, fmt.Sprintf("%.64q is not a header name", cred.Key), "", append(within, "key")...)
	}
}

func (c *checker) cache() {
	notNegative(c, "spec.cache.ttl", c.Cache.TTL)
	c.cacheKey()
	if !c.Cache.Enabled {
		return
	}
	c.Cache.TTL = cmp.Or(c.Cache.TTL, DefaultTTL)
	switch {
	case c.Safety == Destructive || c.Trait(IsDestructive) == True:
		c.problem("spec.cache.enabled", "a destructive tool cannot be cached", "turn caching off, or declare the tool safe")
	case c.Safety == Sensitive:
		c.problem("spec.cache.enabled", "a sensitive tool's results are never stored", "turn caching off")
	}
}

var hostName = regexp.MustCompile(`^(\*|(\*\.)?[\w-]+(\.[\w-]+)*\.?|\[[\da-fA-F:.]+\])(:\d{1,5})?$`)

func (c *checker) host(host string, within ...string) {
	_, addrErr := netip.ParseAddr(host)
	_, prefixErr := netip.ParsePrefix(host)
	if addrErr != nil && prefixErr != nil && !hostName.MatchString(host) {
		c.problem(FieldPermissions, fmt.Sprintf("%.64q is not a host", host),
			"write api.example.com or *.example.com, with no scheme or path", within...)
	}
}

func (c *checker) permissions() {
	p := c.Permissions
	if p.none() {
		return
	}
	if c.Implementation == ImplementationHTTP || c.Implementation == ImplementationFunc {
		c.problem(FieldPermissions, "only scripts and plugins take permissions", "remove it")
	}
	for i, host := range p.Net {
		c.host(host, "net", strconv.Itoa(i))
	}
	for i, name := range p.Tools {
		c.name(FieldPermissions, name, "tools", strconv.Itoa(i))
	}
	for _, host := range slices.Sorted(maps.Keys(p.Credentials)) {
		c.host(host, "credentials", host)
		c.credential(FieldPermissions, p.Credentials[host], "credentials", host)
	}
	if len(p.Credentials) > 0 && len(p.Net) == 0 {
		c.problem(FieldPermissions, "has no effect when no host may be reached", "list the hosts under net too", "credentials")
	}
}

func (c *checker) iface() {
	in := &c.Interface
	if in.Name != "" {
		c.name(fieldInterfaceName, in.Name)
	}
	for i, alias := range in.Aliases {
		c.name(fieldAliases, alias, strconv.Itoa(i))
	}
	checkChoice(c, "schema_visibility", cmp.Or(in.Visibility, Loaded), visibilities)
	c.schema(FieldModelInput, in.ModelInput)
	c.schema(FieldRuntimeInput, in.RuntimeInput)
	c.schema(FieldOutputSchema, in.Output)
	for _, trait := range traits {
		c.trait(trait, *in.flag(trait))
	}
	for i, text := range in.ClassifierInput {
		if path, ok := parsePath(text); !ok {
			c.problem("classifier_input", fmt.Sprintf("%.64q is not a path", text), "write one such as input.command", strconv.Itoa(i))
		} else if !c.IsInterface() {
			c.declared(site{field: "classifier_input", within: []string{strconv.Itoa(i)}}, path)
		}
	}
	notNegative(c, "max_inline_chars", in.MaxInlineChars)
	c.json("rendering", in.Rendering, rawjson.Object, "an object")
	for i, mapping := range in.ExternalMappings {
		c.json("external_mappings", mapping, rawjson.Object, "an object", strconv.Itoa(i))
	}
	for _, name := range slices.Sorted(maps.Keys(in.Extensions)) {
		c.anyJSON(Field(name), in.Extensions[name])
	}
	if p := in.ExecutionProfile; p != nil {
		notNegative(c, FieldExecution, p.Timeout)
	}
	if p := in.PermissionProfile; p != nil && c.origin.iface.file == nil {
		checkChoice(c, FieldPermission, p.RiskLevel, riskLevels, "risk_level")
	}
	if p := in.PersistencePolicy; p != nil && c.origin.iface.file == nil {
		checkChoice(c, FieldPersistence, p.Strategy, strategies, "strategy")
	}
}

func (c *checker) trait(trait Trait, flag Flag) {
	field := Field(trait)
	if other, ok := flag.sameAs(); ok {
		if !slices.Contains(traits, other) {
			checkChoice(c, field, other, traits)
		} else if _, ok := c.followTrait(trait); !ok {
			c.problem(field, "same_as never reaches a value", "give one of the fields in the chain true, false or a classifier")
		}
	} else if name, ok := flag.Classifier(); ok {
		c.name(field, name)
	} else if flag != "" && flag != True && flag != False {
		c.problem(field, fmt.Sprintf("unknown value %.64q", flag), "write true, false, same_as:FIELD or classifier:NAME")
	}
}
