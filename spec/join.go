package spec

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// IsInterface reports whether t is an interface document that still awaits its
// tool, such as a Go function that the program adds. See [Tool.Join].
func (t *Tool) IsInterface() bool {
	return t.Implementation == "" && t.Script == nil && t.HTTP == nil && t.Bean == nil && t.Interface.ID != ""
}

// Join gives t as refined by a lone interface. Check the result.
func (t Tool) Join(lone Tool) Tool {
	t.Interface, t.origin.iface = lone.Interface, lone.origin.iface
	return t
}

// Names gives every name that resolves to the tool, once each. The first is the
// one that a model is shown.
func (t *Tool) Names() []string {
	var names []string
	seen := map[string]bool{"": true}
	for _, name := range append([]string{t.Interface.Name, t.Name}, t.Interface.Aliases...) {
		if !seen[name] {
			names, seen[name] = append(names, name), true
		}
	}
	return names
}

// ModelInput gives the input schema that a model is shown.
func (t *Tool) ModelInput() json.RawMessage {
	if t.Interface.ModelInput != nil {
		return t.Interface.ModelInput
	}
	return t.Input
}

// RuntimeOnly gives the top-level properties that runtime_input_schema adds to
// what the model sees, and that a model must therefore not supply.
func (t *Tool) RuntimeOnly() []string {
	if t.Interface.RuntimeInput == nil {
		return nil
	}
	model := shapeOf(t.ModelInput())
	return slices.DeleteFunc(shapeOf(t.Interface.RuntimeInput).names, model.declares)
}

// finish joins each interface to its profiles and its tool, and checks the results.
func (l *loader) finish() ([]Tool, error) {
	defer l.dropNodes()
	tools := l.tools
	byName := make(map[string]int, len(tools))
	for i := range slices.Backward(tools) {
		byName[tools[i].Name] = i
	}
	for _, lone := range l.interfaces {
		in := &lone.Interface
		in.ExecutionProfile = l.executions[in.ExecutionProfileRef].profile
		in.PermissionProfile = l.permissions[in.PermissionProfileRef].profile
		in.PersistencePolicy = l.persistences[in.PersistencePolicyRef].profile

		switch i, found := byName[lone.Name]; {
		case !found || lone.Name == "":
			byName[lone.Name] = len(tools)
			tools = append(tools, lone)
		case tools[i].origin.iface.file == nil:
			tools[i] = tools[i].Join(lone)
		case !l.report.full():
			p := lone.Problem(FieldToolID, fmt.Sprintf("%.64q already has an interface, at %s", lone.Name, tools[i].Position(FieldToolID)))
			p.Fix = "merge the two"
			l.report.put(p)
		}
	}
	owners := make(map[string]*Tool, len(tools))
	for i := 0; i < len(tools) && !l.report.full(); i++ {
		l.check(&tools[i])
		l.claimNames(&tools[i], owners)
	}
	if err := l.report.err(); err != nil {
		return nil, err
	}
	return tools, nil
}

func (l *loader) check(t *Tool) {
	manifest, iface := t.origin.manifest, t.origin.iface
	flawed := slices.Concat(l.flawed[documentKey{manifest.file, manifest.index}], l.flawed[documentKey{iface.file, iface.index}])
	if manifest.file == nil && t.Interface.ID == "" {
		return // too flawed to be taken for an interface
	}
	for _, p := range t.check().problems {
		repeats := func(field string) bool {
			return p.Field == field || strings.HasPrefix(p.Field, field+".")
		}
		if !slices.ContainsFunc(flawed, repeats) {
			l.report.put(p)
		}
	}
}

func (l *loader) claimNames(t *Tool, owners map[string]*Tool) {
	for _, name := range t.Names() {
		owner, taken := owners[name]
		if !taken {
			owners[name] = t
		} else if !l.report.full() {
			p := t.NameProblem(name, fmt.Sprintf("the name %.64q is already taken, at %s", name, owner.NameProblem(name, "").Position))
			p.Fix = "rename one of the two"
			l.report.put(p)
		}
	}
}

// NameProblem is like [Tool.Problem] for whichever field holds one of the tool's Names.
func (t *Tool) NameProblem(name, message string) Problem {
	switch name {
	case t.Name:
		return t.Problem(FieldName, message)
	case t.Interface.Name:
		return t.Problem(fieldInterfaceName, message)
	}
	return t.Problem(fieldAliases, message, fmt.Sprint(slices.Index(t.Interface.Aliases, name)))
}
