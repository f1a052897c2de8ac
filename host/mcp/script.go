package mcp

import (
	"context"
	"encoding/json"
	"regexp"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/spec"
)

// portable matches the tool names that every model API takes.
var portable = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_-]{0,62}$`)

func scriptListing(name string) host.Listing {
	return host.Listing{
		Name: name,
		Description: "Runs JavaScript that can call the other tools listed here, as `await tools.name(arguments)`, and gives " +
			"what it returns and prints. Use it to chain calls, or to filter a large result. A call gives the tool's bare output, " +
			"or throws an error that has a `class`. There are no modules, files or network.",
		Visibility: spec.Loaded,
		Input: json.RawMessage(`{"type":"object","required":["source"],"additionalProperties":false,"properties":{
			"source":{"type":"string","description":"The body of an async function."}}}`),
		Spec: &spec.Tool{Name: name, Safety: spec.Destructive}, // it may call a tool that is
	}
}

func (v *view) runScript(ctx context.Context, req host.Request) (host.Result, error) {
	var arguments map[string]string
	if json.Unmarshal(req.Input, &arguments) != nil || len(arguments) != 1 || arguments["source"] == "" {
		err := &host.Error{Class: host.SchemaValidationFailed, Message: `the arguments must be {"source": "JavaScript"}`}
		return host.Result{Err: err}, err
	}
	req.Input = nil
	return v.Eval(ctx, host.EvalRequest{Request: req, Script: spec.Script{Source: arguments["source"], Timeout: v.server.opts.ScriptTimeout}})
}
