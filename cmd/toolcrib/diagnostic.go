package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/toolcrib/toolcrib/internal/excerpt"
	"github.com/toolcrib/toolcrib/spec"
)

// A diagnostic is a failure and, if known, the place of its cause.
type diagnostic struct {
	File    string `json:"file,omitempty"`
	Line    int    `json:"line,omitempty"`
	Column  int    `json:"column,omitempty"`
	Source  string `json:"-"` // that line's text
	Tool    string `json:"tool,omitempty"`
	Field   string `json:"field,omitempty"`
	Class   string `json:"class,omitempty"` // of a failed call
	Message string `json:"message"`
	Fix     string `json:"fix,omitempty"`
}

// String gives the form that editors and CI logs link from: file:line:column: text.
func (d diagnostic) String() string {
	p := spec.Problem{Tool: d.Tool, Field: d.Field, Message: d.Message, Fix: d.Fix}
	p.Position = spec.Position{File: d.File, Line: d.Line, Column: d.Column}
	if d.Class != "" {
		p.Message = d.Class + ": " + d.Message
	}
	if d.File == "" {
		return "toolcrib: " + p.String()
	}
	return p.String()
}

// diagnostics are the error of a subcommand that can say where things went wrong.
type diagnostics []diagnostic

func (all diagnostics) Error() string {
	lines := make([]string, len(all))
	for i, d := range all {
		lines[i] = d.String()
	}
	return strings.Join(lines, "\n")
}

func asDiagnostics(err error) diagnostics {
	if all, ok := errors.AsType[diagnostics](err); ok {
		return all
	}
	var all diagnostics
	for line := range strings.Lines(err.Error()) {
		all = append(all, diagnostic{Message: strings.TrimSpace(line)})
	}
	return all
}

func printError(w io.Writer, err error) {
	for _, d := range asDiagnostics(err) {
		fmt.Fprintln(w, d)
		if place := excerpt.Draw(d.Source, d.Line, d.Column); place != "" {
			fmt.Fprintln(w, place)
		}
	}
}

// lines are a file's, without their ends.
type lines []string

func splitLines(text string) lines {
	return strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n")
}

// at counts from 1, and gives nothing for a line that is not there.
func (l lines) at(number int) string {
	if number < 1 || number > len(l) {
		return ""
	}
	return l[number-1]
}
