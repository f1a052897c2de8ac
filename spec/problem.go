package spec

import (
	"fmt"
	"strings"
)

// A Position is a place in a file. It is zero for a Tool that was built in Go.
type Position struct {
	File         string
	Line, Column int // from 1; columns count characters
}

// String gives file:line:column, or as much of it as is known.
func (p Position) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// A Problem is one mistake in a document or a Tool.
type Problem struct {
	Position
	Tool    string // the tool's name, when known
	Field   string // such as "spec.script.timeout"
	Message string
	Fix     string // a likely remedy, or empty
}

// String gives the problem as one line, which begins with its place.
func (p Problem) String() string {
	var text strings.Builder
	if p.File != "" || p.Line != 0 {
		text.WriteString(p.Position.String() + ": ")
	} else if p.Tool != "" {
		fmt.Fprintf(&text, "tool %q: ", p.Tool)
	}
	if p.Field != "" {
		text.WriteString(p.Field + ": ")
	}
	text.WriteString(p.Message)
	if p.Fix != "" {
		text.WriteString("; " + p.Fix)
	}
	return printable(text.String())
}

// An Error holds every problem that was found, in the order of the files and their lines.
type Error struct{ Problems []Problem }

// Error gives one problem to a line.
func (e *Error) Error() string {
	lines := make([]string, len(e.Problems))
	for i, p := range e.Problems {
		lines[i] = p.String()
	}
	return strings.Join(lines, "\n")
}

// A Field is the dotted path of a field in a manifest or an interface document.
// Any such path will do; a Trait converts to its Field.
type Field string

// The fields that a host has most cause to report.
const (
	FieldName         Field = "info.name"
	FieldInput        Field = "spec.input"
	FieldOutput       Field = "spec.output"
	FieldLanguage     Field = "spec.script.language"
	FieldSource       Field = "spec.script.source"
	FieldBean         Field = "spec.javaBean.bean"
	FieldBeanMethod   Field = "spec.javaBean.method"
	FieldURL          Field = "spec.http.url"
	FieldPermissions  Field = "spec.x-permissions"
	FieldToolID       Field = "tool_id"
	FieldModelInput   Field = "model_input_schema"
	FieldRuntimeInput Field = "runtime_input_schema"
	FieldOutputSchema Field = "output_schema"
	FieldMatcher      Field = "permission_matcher"
	FieldExecution    Field = "execution_profile_ref"
	FieldPermission   Field = "permission_profile_ref"
	FieldPersistence  Field = "persistence_policy_ref"

	fieldInterfaceName Field = "name"
	fieldAliases       Field = "aliases"
)

// Problem describes a mistake that someone else found in a field, placed where
// the field was written. For a schema or a list, within leads further in, as the
// tokens of a JSON Pointer do.
func (t *Tool) Problem(field Field, message string, within ...string) Problem {
	if field == FieldName && t.IsInterface() {
		field = FieldToolID
	}
	name := strings.Join(append([]string{string(field)}, within...), ".")
	return Problem{Position: t.Position(field, within...), Tool: t.Name, Field: name, Message: message}
}
