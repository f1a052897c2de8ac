package mcp

import (
	"encoding/json"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/internal/rawjson"
)

// A toolResult is the result of tools/call. Unlike the SDK's, it keeps numbers
// exact, and is encoded in one pass.
type toolResult struct {
	sdk.ResultBase
	ResultType string          `json:"resultType,omitempty"`
	Content    []content       `json:"content,omitempty"`
	Structured json.RawMessage `json:"structuredContent,omitempty"`
	IsError    bool            `json:"isError,omitempty"`

	InputRequests sdk.InputRequestMap `json:"inputRequests,omitempty"`
	RequestState  string              `json:"requestState,omitempty"`
}

// The result types of statelessVersion.
const (
	complete      = "complete"
	inputRequired = "input_required"
)

// content is a block of text, or a link to a resource.
type content struct {
	Type     string  `json:"type"`
	Text     *string `json:"text,omitempty"`
	Name     string  `json:"name,omitempty"`
	URI      string  `json:"uri,omitempty"`
	MIMEType string  `json:"mimeType,omitempty"`
}

func text(s string) content { return content{Type: "text", Text: &s} }

// plain gives the text of a string, and any other value as its JSON.
func plain(value json.RawMessage) string { return rawjson.Read(value).Text() }

// failed gives a tool's failure rather than the protocol's, so that the model sees it.
func failed(class host.Class, message string) *toolResult {
	return presentError(&host.Error{Class: class, Message: message})
}

// presentError leaves out structured content, which clients would hold to the output schema.
func presentError(err *host.Error) *toolResult {
	return &toolResult{IsError: true, Content: []content{text(host.Result{Err: err}.Text())}}
}

// present gives the result of a call that is done.
func (c *call) present(version string) *toolResult {
	var shown *toolResult
	switch r := &c.result; {
	case r.Err != nil:
		shown = presentError(r.Err)
	case r.Preview != nil:
		shown = c.view.presentPreview(r, version)
	default:
		shown = &toolResult{Content: []content{text(plain(r.Output))}, Structured: r.Output}
		if rawjson.Read(r.Output).Kind() != rawjson.Object {
			shown.Structured = slices.Concat([]byte(`{"result":`), r.Output, []byte("}"))
		}
	}
	if c.isScript() && len(c.result.Logs) > 0 { // what a manifest's script prints is not for its callers
		printed := []string{"The script printed:"}
		for _, line := range c.result.Logs {
			printed = append(printed, line.Text)
		}
		shown.Content = append(shown.Content, text(strings.Join(printed, "\n")))
	}
	return shown
}

// linksVersion is the first version of the protocol with resource links.
const linksVersion = "2025-06-18"

func (v *view) presentPreview(r *host.Result, version string) *toolResult {
	preview := r.Text()
	shown := &toolResult{Content: []content{text(preview)}, Structured: json.RawMessage(preview)}
	if ref := r.Preview.Ref; ref != "" {
		if !v.truncated.Swap(true) {
			v.announceChange()
		}
		shown.Content = append(shown.Content, text("Read the rest with the tool "+v.readTool+", or as the resource "+resultURI+ref))
		if version >= linksVersion {
			shown.Content = append(shown.Content, content{Type: "resource_link", Name: ref, URI: resultURI + ref, MIMEType: jsonType})
		}
	}
	return shown
}
