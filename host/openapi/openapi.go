// Package openapi turns an OpenAPI 3.0 or 3.1 document into manifests of HTTP
// tools, one for each operation, and says which operations it cannot express.
//
// kin-openapi models parameters, encodings, servers and security schemes. Its
// loader is not used: that rounds a schema's numbers to float64, forgets the order
// of properties, and fails a whole document for one broken reference. So
// document.go follows references over the JSON text, and schema.go translates it.
package openapi

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/spec"
)

// Options say what to import, and supply what a document leaves open. The zero
// value imports every operation as the document describes it.
type Options struct {
	// Tags and Operations choose the operations that match any of their entries. An
	// operation is named by its operationId, its tool's name, or as "GET /pets/{id}".
	// An entry that matches nothing is an error.
	Tags, Operations []string

	// Prefix begins each tool's name.
	Prefix string

	// BaseURL replaces the URL of every server, along with its path.
	BaseURL string
	// Variables replace the defaults of servers' variables.
	Variables map[string]string

	// Security names the security scheme to use wherever an operation offers it.
	// Otherwise the first that a manifest can express is used.
	Security string
	// Credential names the secret, in place of a name made from the document's title
	// and the scheme, and has it sent even where it is optional. Where the document
	// says nothing of security, it is a bearer token.
	Credential string

	// OutputSchemas holds answers to the document's schemas. It is off by default,
	// because servers stray from their documents, and a call that took effect would then fail.
	OutputSchemas bool
}

// A Result accounts for each chosen operation, in the document's order.
type Result struct {
	Manifests []Manifest
	Skipped   []Skipped
}

// Tools gives the manifests' tools, ready to add to a host.
func (r *Result) Tools() []spec.Tool {
	tools := make([]spec.Tool, len(r.Manifests))
	for i, m := range r.Manifests {
		tools[i] = m.Tool
	}
	return tools
}

// A Manifest is one operation as a tool.
type Manifest struct {
	Operation string // such as "GET /pets/{id}"
	// Tool is what YAML loads as. Its Name is unique, and safe as a file's name on any system.
	Tool  spec.Tool
	YAML  []byte
	Notes []string // what the tool leaves out of the operation
}

// Skipped is an operation that no manifest can express.
type Skipped struct {
	Operation string
	Reason    string
}

// Import reads the named YAML or JSON document. Its references may lead to other
// files of the tree, and nowhere else. A fault in one operation skips only that one.
func Import(ctx context.Context, tree fs.FS, name string, opts Options) (*Result, error) {
	doc, err := open(tree, name)
	if err != nil {
		return nil, err
	}
	operations := doc.operations()
	if len(operations) > maxOperations {
		return nil, fmt.Errorf("%s has more operations than the limit of %d", name, maxOperations)
	}
	if err := opts.check(doc, operations); err != nil {
		return nil, err
	}
	nameTools(operations, opts.Prefix)
	if operations, err = opts.choose(operations); err != nil {
		return nil, err
	}
	result := new(Result)
	for _, op := range operations {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		manifest, err := convert(doc, op, &opts)
		switch {
		case doc.allowance < 0:
			return nil, fmt.Errorf("%s: its operations, with all that they refer to, are past the limit of %d times its size or %d MiB; import fewer at once",
				name, allowancePerByte, maxAllowance>>20)
		case err != nil:
			result.Skipped = append(result.Skipped, Skipped{op.String(), err.Error()})
		default:
			result.Manifests = append(result.Manifests, manifest)
		}
	}
	return result, nil
}

var validPrefix = regexp.MustCompile(`^(?:[A-Za-z][\w-]{0,23})?$`)

func (o *Options) check(doc *document, operations []*operation) error {
	if !validPrefix.MatchString(o.Prefix) {
		return errors.New("the prefix must be up to 24 letters, digits, _ and -, starting with a letter")
	}
	if o.Security != "" && !doc.child(doc.schemes, o.Security).present() {
		return fmt.Errorf("the document has no security scheme %q", o.Security)
	}
	if o.BaseURL != "" {
		if len(o.Variables) > 0 {
			return errors.New("a base URL replaces the servers, so their variables would have no effect")
		}
		return checkBaseURL(o.BaseURL)
	}
	return checkVariables(o.Variables, doc, operations)
}

func (o *Options) choose(all []*operation) (chosen []*operation, err error) {
	if len(o.Tags)+len(o.Operations) == 0 {
		return all, nil
	}
	matched := map[*operation]bool{}
	match := func(what string, entries []string, fits func(*operation, string) bool) {
		for _, entry := range entries {
			found := false
			for _, op := range all {
				if fits(op, entry) {
					matched[op], found = true, true
				}
			}
			if !found {
				err = errors.Join(err, fmt.Errorf("no operation has the %s %q", what, entry))
			}
		}
	}
	match("tag", o.Tags, func(op *operation, tag string) bool {
		return slices.ContainsFunc(op.tags, func(own string) bool { return strings.EqualFold(own, tag) })
	})
	match("name", o.Operations, func(op *operation, name string) bool {
		return name != "" && (name == op.id || name == op.tool || name == op.String())
	})
	return slices.DeleteFunc(all, func(op *operation) bool { return !matched[op] }), err
}
