// Package provider writes tool definitions for the OpenAI, Anthropic and Gemini APIs, and for MCP.
//
// Each function takes a session's listings and gives the JSON for a request's
// "tools" field. It covers the loaded tools; deferred and native ones have no
// schema to send. A schema is loosened where an API would refuse it, and the
// host still checks each call against the original.
//
// Every API passes arguments as an object, so a tool that takes anything else is an
// error, except to [MCP].
package provider

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/spec"
)

// OpenAI gives tools for the Chat Completions API.
func OpenAI(tools []host.Listing) (json.RawMessage, error) {
	return marshal(define(tools, func(function, input object) (object, error) {
		function["parameters"] = input
		return object{"type": "function", "function": function}, nil
	}))
}

// OpenAIResponses gives tools for the Responses API.
func OpenAIResponses(tools []host.Listing) (json.RawMessage, error) {
	return marshal(define(tools, func(function, input object) (object, error) {
		// Strict mode, the default there, refuses a schema with an optional property.
		function["type"], function["parameters"], function["strict"] = "function", input, false
		return function, nil
	}))
}

var anthropicProperty = regexp.MustCompile(`^[a-zA-Z0-9_.-]{1,64}$`)

// Anthropic gives tools for the Messages API.
func Anthropic(tools []host.Listing) (json.RawMessage, error) {
	return marshal(define(tools, func(function, input object) (object, error) {
		for name := range members(input["properties"]) {
			if !anthropicProperty.MatchString(name) {
				return nil, fmt.Errorf("the API refuses the property name %q, which must match %v", name, anthropicProperty)
			}
		}
		function["input_schema"] = input
		return function, nil
	}))
}

// Gemini gives tools for the generateContent API.
func Gemini(tools []host.Listing) (json.RawMessage, error) {
	functions, err := define(tools, func(function, input object) (object, error) {
		if len(members(input["properties"])) > 0 { // an object without any is refused
			function["parameters"] = toGemini(input)
		}
		return function, nil
	})
	if len(functions) > 0 {
		functions = []object{{"functionDeclarations": functions}}
	}
	return marshal(functions, err)
}

// define lets shape complete each loaded tool's name and description with its input schema.
func define(tools []host.Listing, shape func(function, input object) (object, error)) ([]object, error) {
	all := []object{}
	var errs []error
	for _, tool := range tools {
		if tool.Visibility != spec.Loaded {
			continue
		}
		function := object{"name": tool.Name, "description": tool.Description}
		if tool.Description == "" {
			function["description"] = tool.Name // Gemini requires one
		}
		input, err := plainObject(tool.Input)
		if err == nil {
			function, err = shape(function, input)
		}
		if all = append(all, function); err != nil {
			errs = append(errs, fmt.Errorf("tool %s: %w", tool.Name, err))
		}
	}
	return all, errors.Join(errs...)
}

func marshal(tools []object, err error) (json.RawMessage, error) {
	if err != nil {
		return nil, err
	}
	return json.Marshal(tools)
}
