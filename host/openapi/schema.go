package openapi

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/toolcrib/toolcrib/host/internal/validate"
	"github.com/toolcrib/toolcrib/internal/rawjson"
)

const maxSchemaDepth = 64

// A translator turns Schema Objects into one self-contained JSON Schema 2020-12.
type translator struct {
	*converter
	definitions
	mark  string // readOnly or writeOnly: the properties that never travel this way
	depth int
}

func newTranslator(c *converter, mark string) *translator {
	return &translator{converter: c, mark: mark, definitions: newDefinitions()}
}

// A scope has the hidden properties of the schemas that apply to the same value.
type scope []map[string]bool

func (s scope) hides(name string) bool {
	return slices.ContainsFunc(s, func(hidden map[string]bool) bool { return hidden[name] })
}

// combine joins schemas with allOf or anyOf, if there are several.
func (t *translator) combine(keyword string, schemas []node) *yaml.Node {
	switch len(schemas) {
	case 0:
		return object()
	case 1:
		return t.schema(schemas[0], nil)
	}
	return mapping(keyword, t.list(schemas, nil))
}

func (t *translator) list(schemas []node, outer scope) *yaml.Node {
	list := sequence()
	for _, schema := range schemas {
		list.Content = append(list.Content, t.schema(schema, outer))
	}
	return list
}

func (t *translator) schema(n node, outer scope) *yaml.Node {
	out := object()
	switch {
	case n.isFalse():
		return literal("false")
	case t.depth == maxSchemaDepth:
		t.fail("a schema is nested deeper than the limit of %d", maxSchemaDepth)
	case n.present() && !n.is(aSchema):
		t.fail("a schema must be an object, not %s", n.Kind())
	}
	if t.err != nil {
		return out
	}
	t.depth++
	defer func() { t.depth-- }()

	within := outer
	if n.get("properties").present() || n.get("required").present() || n.get("allOf").present() {
		if hidden := t.hiddenProperties(n, t.mark); len(hidden) > 0 {
			within = append(slices.Clip(outer), hidden)
		}
	}
	for keyword, value := range t.keywords(n) {
		switch kinds := valueKinds[keyword] | subschemaKinds[keyword]; {
		case keyword == "$ref":
			t.reference(out, value, within)
		case keyword == "$dynamicRef" || keyword == "$recursiveRef":
			t.fail("a schema has %s, which manifests refuse", keyword)
		case kinds == 0:
			t.annotation(out, keyword, value)
		case !value.is(kinds):
			t.note("a schema's %s is left out, since it is %s", keyword, value.Kind())
		case valueKinds[keyword] != 0:
			t.constraint(out, n, keyword, value, within)
		default:
			t.subschemas(out, n, keyword, value, within)
		}
	}
	if n.get("nullable").isTrue() {
		return orNull(out)
	}
	return out
}

// annotation keeps what helps a model. A default is the server's to apply: filled
// in by the host, it would overwrite what an update meant to leave alone.
func (t *translator) annotation(out *yaml.Node, keyword string, value node) {
	switch {
	case keyword == "description" && prose(value) != "":
		put(out, keyword, text(prose(value)))
	case keyword == "deprecated" && value.isTrue():
		put(out, keyword, literal("true"))
	case keyword == "default" && value.present():
		t.defaults[out] = value
	case keyword == "examples" && value.is(rawjson.Array) && member(out, "examples") == nil:
		put(out, "examples", fromJSON(value))
	case keyword == "example" && value.present() && !value.is(container) && member(out, "examples") == nil:
		put(out, "examples", sequence(fromJSON(value)))
	}
}

var (
	exclusiveOf = map[string]string{"minimum": "exclusiveMinimum", "maximum": "exclusiveMaximum"}
	upperCounts = []string{"maxLength", "maxItems", "maxProperties", "maxContains"}
)

func (t *translator) constraint(out *yaml.Node, schema node, keyword string, value node, within scope) {
	switch {
	case keyword == "type":
		names := distinct(typeNames(value))
		if names == nil || slices.ContainsFunc(names, func(name string) bool { return kindsOfTypes[name] == 0 }) {
			t.note("the unknown type %.64s is left out", value.Raw())
		} else if len(names) == 1 {
			put(out, keyword, text(names[0]))
		} else {
			put(out, keyword, texts(names...))
		}
	case keyword == "required":
		if names := slices.DeleteFunc(distinct(value.texts()), within.hides); len(names) > 0 {
			put(out, keyword, texts(names...))
		}
	case keyword == "pattern":
		if t.canRun(value.Text()) {
			put(out, keyword, fromJSON(value))
		}
	case strings.HasPrefix(keyword, "exclusive") && value.is(rawjson.Bool): // 3.0's flag, which the next case reads
	case exclusiveOf[keyword] != "" && schema.get(exclusiveOf[keyword]).isTrue():
		put(out, exclusiveOf[keyword], fromJSON(value))
	case slices.Contains(upperCounts, keyword) && isBoundless(value):
	default:
		put(out, keyword, fromJSON(value))
	}
}

// canRun reports whether a host can compile a pattern. Many are written in Java's dialect.
func (t *translator) canRun(pattern string) bool {
	if !t.work(1024 + 64*min(len(pattern), 16<<10)) {
		return false
	}
	_, err := validate.Compile(fmt.Appendf(nil, `{"pattern":%s}`, rawjson.Quote(nil, pattern)), validate.Options{})
	if err != nil {
		t.note("only the server checks a %.300s", err.Error())
	}
	return err == nil
}

// isBoundless reports whether a count is past the size of any input.
func isBoundless(count node) bool {
	n, _ := strconv.ParseFloat(count.Text(), 64)
	return n >= math.MaxInt32
}

func distinct(names []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(names, func(name string) bool {
		again := seen[name]
		seen[name] = true
		return again
	})
}

func (t *translator) subschemas(out *yaml.Node, schema node, keyword string, value node, within scope) {
	switch {
	case (keyword == "oneOf" || keyword == "anyOf") && schema.get("discriminator").get("propertyName").text() != "":
		put(out, keyword, t.discriminated(value.items(), schema.get("discriminator"), within))
	case keyword == "prefixItems" && value.items() != nil:
		put(out, keyword, t.list(value.items(), nil))
	case value.is(rawjson.Array):
		if branches := value.items(); branches != nil {
			put(out, keyword, t.list(branches, within))
		}
	case subschemaKinds[keyword] == rawjson.Object:
		schemas := object()
		for name, schema := range value.members() {
			if keyword == "patternProperties" && !t.canRun(name) {
				t.fail("a schema's patternProperties has a pattern that a host cannot run")
			}
			if keyword != "properties" || !within.hides(name) {
				put(schemas, name, t.schema(schema, nil))
			}
		}
		put(out, keyword, schemas)
	case value.isTrue():
		put(out, keyword, literal("true"))
	case keyword == "then" || keyword == "else":
		put(out, keyword, t.schema(value, within))
	default:
		put(out, keyword, t.schema(value, nil))
	}
}

// reference points to a definition, unless that would require a property which is hidden only here.
func (t *translator) reference(out *yaml.Node, ref node, within scope) {
	target := t.target(ref)
	requiresHidden := func(part node) bool {
		return slices.ContainsFunc(part.get("required").texts(), func(name string) bool {
			return within.hides(name) && !t.hiddenProperties(target, t.mark)[name]
		})
	}
	if within != nil && slices.ContainsFunc(t.parts(t.shared(target)), requiresHidden) && len(within) < maxSchemaDepth {
		t.use(t.define(ref, target, within), out)
		return
	}
	if t.byTarget[target] == nil {
		t.byTarget[target] = t.define(ref, target, nil)
	}
	t.use(t.byTarget[target], out)
}

// discriminated spells out which value of the property picks each branch, since
// JSON Schema has no discriminator and the branches often overlap without it.
func (t *translator) discriminated(branches []node, discriminator node, within scope) *yaml.Node {
	property := discriminator.get("propertyName").text()
	byTarget, byName := map[node][]string{}, map[string][]string{}
	for value, ref := range discriminator.get("mapping").members() {
		if target, err := t.find(ref); err == nil {
			byTarget[target] = append(byTarget[target], value)
		} else {
			byName[ref.text()] = append(byName[ref.text()], value)
		}
	}
	list := t.list(branches, within)
	for i, branch := range branches {
		ref := branch.get("$ref")
		if !ref.present() || within.hides(property) || t.hiddenProperties(branch, t.mark)[property] {
			continue
		}
		values := slices.Concat(byTarget[t.target(ref)], byName[lastStep(ref)])
		if values == nil && !t.hasChoices(branch, property) {
			values = []string{lastStep(ref)}
		}
		if values != nil && t.spend(len(property)+len(strings.Join(values, ""))) {
			tag := mapping("required", texts(property))
			put(tag, "properties", mapping(property, mapping("enum", texts(values...))))
			list.Content[i] = mapping("allOf", sequence(tag, list.Content[i]))
		}
	}
	return list
}

// hasChoices reports whether a schema itself lists the values of a property.
func (t *translator) hasChoices(schema node, property string) bool {
	return slices.ContainsFunc(t.parts(schema), func(part node) bool {
		return slices.ContainsFunc(t.parts(part.get("properties").get(property)), func(p node) bool {
			return p.get("enum").present() || p.get("const").present()
		})
	})
}

// orNull lets a schema accept null, in place if only its type and enum stand in the way.
func orNull(schema *yaml.Node) *yaml.Node {
	for _, keyword := range []string{"$ref", "const", "allOf", "anyOf", "oneOf", "not", "if"} {
		if member(schema, keyword) != nil {
			return mapping("anyOf", sequence(schema, mapping("type", text("null"))))
		}
	}
	isNull := func(n *yaml.Node) bool { return n.Value == "null" }
	if types := member(schema, "type"); types != nil && !isNull(types) && !slices.ContainsFunc(types.Content, isNull) {
		if types.Kind == yaml.ScalarNode {
			*types = *texts(types.Value)
		}
		types.Content = append(types.Content, text("null"))
	}
	if enum := member(schema, "enum"); enum != nil && !slices.ContainsFunc(enum.Content, func(n *yaml.Node) bool { return isNull(n) && n.Tag == "" }) {
		enum.Content = append(enum.Content, literal("null"))
	}
	return schema
}
