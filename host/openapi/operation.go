package openapi

import (
	"errors"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/rawjson"
)

// An operation is a method on a path.
type operation struct {
	node
	method, path string
	id, tool     string
	tags         []string

	pathParameters, pathServers node
	err                         error // why it cannot be a tool, if that is plain at once
}

func (op *operation) String() string { return strings.TrimSpace(op.method + " " + op.path) }

var (
	toolMethods  = []string{"GET", "POST", "PUT", "PATCH", "DELETE"}
	otherMethods = []string{"HEAD", "OPTIONS", "TRACE", "CONNECT", "QUERY"}
)

// operations lists those of paths and of webhooks, and stops once past the limit.
func (d *document) operations() (all []*operation) {
	for _, section := range []string{"paths", "webhooks"} {
		for path, item := range d.root.get(section).members() {
			if strings.HasPrefix(path, "x-") || len(all) > maxOperations {
				continue
			}
			for _, op := range d.operationsOf(path, item) {
				if section == "webhooks" {
					op.err = errors.New("it is a webhook, which the API sends rather than serves")
				}
				all = append(all, op)
			}
		}
	}
	return all
}

func (d *document) operationsOf(path string, item node) (operations []*operation) {
	r := reader{document: d, room: operationAllowance}
	var shared node // a Path Item may have fields beside its $ref
	if item.get("$ref").present() {
		shared = r.resolve(item)
	} else if item.is(^(rawjson.Object | rawjson.Null)) {
		r.fail("a path's item must be an object, not %s", item.Kind())
	}
	if r.err != nil {
		return []*operation{{path: path, err: r.err}}
	}
	for _, holder := range []node{item, shared} {
		for key, value := range holder.members() {
			method := strings.ToUpper(key)
			supported := slices.Contains(toolMethods, method)
			if !supported && !slices.Contains(otherMethods, method) || holder == shared && item.get(key).present() {
				continue
			}
			op := &operation{
				node: value, method: method, path: path, id: value.get("operationId").text(), tags: value.get("tags").texts(),
				pathParameters: item.get("parameters").or(shared.get("parameters")),
				pathServers:    item.get("servers").or(shared.get("servers")),
			}
			switch {
			case !supported:
				op.err = errors.New("a manifest cannot send " + method)
			case key != strings.ToLower(key):
				op.err = errors.New("its method must be written in lower case")
			case !value.is(rawjson.Object) || value.get("$ref").present():
				op.err = errors.New("an operation must be an object that is written in place")
			}
			operations = append(operations, op)
		}
	}
	return operations
}
