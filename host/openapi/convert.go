package openapi

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/toolcrib/toolcrib/host/internal/egress"
	"github.com/toolcrib/toolcrib/host/internal/validate"
	"github.com/toolcrib/toolcrib/spec"
)

const maxNotes = 20

// A converter makes the manifest of one operation.
type converter struct {
	reader
	op    *operation
	opts  *Options
	notes []string

	http      spec.HTTP
	secretAt  location // which no parameter may also fill
	streaming bool
}

func (c *converter) note(format string, args ...any) {
	switch note := fmt.Sprintf(format, args...); {
	case len(c.notes) > maxNotes || slices.Contains(c.notes, note):
	case len(c.notes) == maxNotes:
		c.notes = append(c.notes, "there is more of the kind")
	default:
		c.notes = append(c.notes, note)
	}
}

func (c *converter) header(name, value string) {
	c.http.Headers = append(c.http.Headers, spec.Pair{Name: name, Value: value})
}

func convert(doc *document, op *operation, opts *Options) (Manifest, error) {
	if op.err != nil {
		return Manifest{}, op.err
	}
	c := &converter{reader: reader{document: doc, room: operationAllowance}, op: op, opts: opts}
	c.spend(op.size() + len(op.path))
	base := c.server()
	c.authorize()
	parameters, body := c.parameters(), c.body()
	if c.err != nil {
		return Manifest{}, c.err
	}
	inputs := slices.Concat(parameters, body.inputs)
	c.nameInputs(inputs)
	c.placeParameters(base, parameters)
	c.placeBody(body)
	manifest := c.manifest(c.inputSchema(inputs), c.answers())
	if c.err != nil {
		return Manifest{}, c.err
	}
	text, err := c.write(manifest)
	if err != nil {
		return Manifest{}, err
	}
	tool, err := verify(op.tool+".yaml", text, &doc.compiling)
	return Manifest{Operation: op.String(), Tool: tool, YAML: text, Notes: c.notes}, err
}

func (c *converter) manifest(input, output *yaml.Node) *yaml.Node {
	info := mapping("name", text(c.op.tool))
	put(info, "description", text(c.description()))

	tool := mapping("implementation", text(string(spec.ImplementationHTTP)))
	safety := spec.Destructive
	if c.op.method == http.MethodGet {
		safety = spec.Safe
	}
	put(tool, "safety", text(string(safety)))
	if c.streaming {
		put(tool, "streaming", literal("true"))
	}
	if c.op.tags != nil {
		put(tool, "tags", texts(c.op.tags...))
	}
	put(tool, "http", c.request())
	put(tool, "input", input)
	put(tool, "output", output)

	manifest := mapping("specification", text("anguscopilot-tool/1.0.0"))
	put(manifest, "info", info)
	put(manifest, "spec", tool)
	return manifest
}

func (c *converter) description() string {
	summary, details := prose(c.op.get("summary")), prose(c.op.get("description"))
	if strings.HasPrefix(details, summary) {
		summary = ""
	}
	description := cmp.Or(strings.TrimSpace(summary+"\n\n"+details), c.op.String())
	if c.op.get("deprecated").isTrue() {
		return "Deprecated. " + description
	}
	return description
}

func (c *converter) request() *yaml.Node {
	request := mapping("method", text(c.op.method))
	put(request, "url", text(c.http.URL))
	putPairs := func(field string, pairs []spec.Pair) {
		templates := object()
		for _, pair := range pairs {
			put(templates, pair.Name, text(pair.Value))
		}
		if pairs != nil {
			put(request, field, templates)
		}
	}
	putPairs("queryTemplate", c.http.Query)
	putPairs("headers", c.http.Headers)
	if c.http.Body != "" || c.http.NoBody {
		put(request, "bodyTemplate", text(c.http.Body))
	}
	switch credential := c.http.Credential; {
	case credential == nil:
	case credential.Scheme == "":
		put(request, "credentialRef", text(credential.Name))
	default:
		ref := mapping("name", text(credential.Name))
		if put(ref, "scheme", text(string(credential.Scheme))); credential.Key != "" {
			put(ref, "key", text(credential.Key))
		}
		put(request, "credentialRef", ref)
	}
	return request
}

// verify loads a manifest as a host will, so that one operation cannot keep a whole folder from loading.
func verify(name string, manifest []byte, budget *validate.Budget) (spec.Tool, error) {
	tools, err := spec.Parse(name, manifest)
	if invalid, ok := errors.AsType[*spec.Error](err); ok {
		first := invalid.Problems[0]
		return spec.Tool{}, fmt.Errorf("its manifest would not load: %.200s %s", first.Field, first.Message)
	}
	request, err := tools[0].Request()
	if err == nil {
		_, err = egress.OriginGrant(request.Origin)
	}
	if err == nil {
		_, err = validate.Compile(tools[0].Input, validate.Options{Defaults: true, Budget: budget})
	}
	if err == nil && string(tools[0].Output) != "{}" {
		_, err = validate.Compile(tools[0].Output, validate.Options{Budget: budget})
	}
	if err != nil {
		return spec.Tool{}, fmt.Errorf("its manifest would not load: %.400s", err.Error())
	}
	return tools[0], nil
}
