package main

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"

	"golang.org/x/text/width"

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
		if strings.TrimSpace(d.Source) != "" {
			text, indent := excerpt(d.Source, d.Column)
			fmt.Fprintf(w, "%5d | %s\n      | %s^\n", d.Line, text, indent)
		}
	}
}

// excerpt gives the part of a line around a column, and the blanks that lead up to it.
func excerpt(line string, column int) (text, indent string) {
	const reach = 80 // characters to each side
	chars := []rune(line)
	at := min(max(column-1, 0), len(chars))
	before := string(chars[:at])
	if at > reach {
		before = "…" + string(chars[at-reach:at])
	}
	var blanks strings.Builder
	for _, r := range escape(before, actsOnTerminal) {
		switch kind := width.LookupRune(r).Kind(); {
		case r == '\t':
			blanks.WriteRune(r)
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			blanks.WriteString("  ")
		case !unicode.Is(unicode.Mn, r):
			blanks.WriteByte(' ')
		}
	}
	return before + shorten(string(chars[at:]), reach), blanks.String()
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
