package validate

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"

	"github.com/toolcrib/toolcrib/internal/rawjson"
)

// maxFaults is as many as a model can use at once.
const maxFaults = 20

type fault struct {
	path    []string
	message string
	remedy  remedy
	// wanted words the values that would do, when the fault is that this is none of them.
	wanted []string
}

// A faultReader flattens the library's tree of errors.
type faultReader struct {
	*run
	value     any
	locations map[string]*jsonschema.Schema
}

func (r *faultReader) read(faults []fault, e *jsonschema.ValidationError) []fault {
	path := e.InstanceLocation
	inside := func(names []string, message string) []fault {
		for _, name := range names {
			faults = append(faults, fault{path: slices.Concat(path, []string{name}), message: message})
		}
		return faults
	}
	switch k := e.ErrorKind.(type) {
	case *kind.InvalidJsonValue: // see checked
		return faults
	case *kind.Schema, *kind.Group, *kind.Reference, *kind.AllOf:
		for i, hopeless := 0, 0; i < len(e.Causes); i++ {
			if hopeless == maxHopeless {
				r.partial = true
				break
			}
			before := len(faults)
			if faults = r.read(faults, e.Causes[i]); isHopeless(faults[before:]) {
				hopeless++
			}
		}
		return faults
	case *kind.AnyOf, *kind.OneOf:
		if len(e.Causes) > 0 {
			branches := make([][]fault, len(e.Causes))
			for i, cause := range e.Causes {
				branches[i] = r.read(nil, cause)
			}
			return append(faults, r.likeliestBranch(path, branches)...)
		}
	case *kind.Required:
		return inside(k.Missing, isRequired)
	case *kind.FalseSchema:
		return append(faults, fault{path: path, message: notAllowed(nil)})
	case *kind.DependentRequired:
		return inside(k.Missing, "is required along with "+fieldName(k.Prop))
	case *kind.Dependency:
		return inside(k.Missing, "is required along with "+fieldName(k.Prop))
	case *kind.AdditionalProperties:
		var names []string
		if s := r.locations[e.SchemaURL]; s != nil {
			r.spend(len(s.Properties), 4*stepCost)
			names = slices.Collect(maps.Keys(s.Properties))
		}
		return inside(k.Properties, notAllowed(names))
	case *kind.PropertyNames:
		// The library leaves this error's location to be overwritten, so it is not to be trusted.
		name := faultReader{run: r.run, value: k.Property}
		why := name.read(nil, e.Causes[0])[0].message
		return append(faults, fault{message: fmt.Sprintf("has a property %.64q, whose name %s", k.Property, why)})
	}
	value, _ := r.at(path)
	message, wanted, kinds := describe(e.ErrorKind, value, &r.meter)
	f := r.fault(path, message, kinds)
	f.wanted = wanted
	return append(faults, f)
}

func (r *faultReader) fault(path []string, message string, wanted rawjson.Kind) fault {
	f := fault{path: path, message: message}
	if r.opts.Coerce {
		value, isMember := r.at(path)
		f.remedy = remedyFor(value, isMember, wanted)
	}
	return f
}

func (r *faultReader) at(path []string) (value any, isMember bool) {
	value = r.value
	for _, step := range path {
		switch container := value.(type) {
		case map[string]any:
			value, isMember = container[step]
		case []any:
			i, _ := strconv.Atoi(step)
			value, isMember = container[i], false
		}
	}
	return value, isMember
}

// likeliestBranch gives the faults of the branch that the value was meant for, if that is clear.
func (r *faultReader) likeliestBranch(path []string, branches [][]fault) []fault {
	depth := len(path)
	var curable, plausible [][]fault
	var misfits []fault
	for _, faults := range branches {
		r.spend(len(faults), stepCost)
		// A branch is ruled out by the value's type, or by a member that tells the branches apart.
		misfit := slices.IndexFunc(faults, func(f fault) bool {
			return f.wanted != nil && (len(f.path) == depth || len(f.path) == depth+1 && f.remedy == 0 && isLiteral(f.wanted[0]))
		})
		switch {
		case !slices.ContainsFunc(faults, func(f fault) bool { return f.remedy == 0 || f.remedy == drop && len(f.path) == depth }):
			curable = append(curable, faults)
		case misfit < 0:
			plausible = append(plausible, faults)
		default:
			misfits = append(misfits, faults[misfit])
		}
	}
	switch {
	case curable != nil:
		return slices.MinFunc(curable, func(a, b []fault) int { return cmp.Compare(len(a), len(b)) })
	case len(plausible) == 1:
		return plausible[0]
	case plausible == nil:
		return []fault{r.merge(misfits)}
	}
	var forms []string
	for _, faults := range plausible[:min(len(plausible), 5)] {
		first := sortFaults(faults)[0]
		forms = append(forms, fmt.Sprintf("%.200s", Fault{cmp.Or(fieldName(first.path[min(depth, len(first.path)):]...), "it"), first.message}))
	}
	return []fault{r.fault(path, "fits none of its forms: "+strings.Join(forms, ", or "), 0)}
}

// merge lists all that the branches would take at the deepest place where one was ruled out.
func (r *faultReader) merge(misfits []fault) fault {
	path := slices.MaxFunc(misfits, func(a, b fault) int { return cmp.Compare(len(a.path), len(b.path)) }).path
	var wanted []string
	for _, f := range misfits {
		for _, want := range f.wanted {
			if slices.Equal(f.path, path) && len(wanted) <= maxListed && !slices.Contains(wanted, want) {
				wanted = append(wanted, want)
			}
		}
	}
	merged := r.fault(path, "must be "+list(wanted, "or"), 0)
	merged.wanted = wanted
	return merged
}

// sortFaults undoes the random order in which the library visits members.
func sortFaults(faults []fault) []fault {
	slices.SortFunc(faults, func(a, b fault) int {
		return cmp.Or(slices.CompareFunc(a.path, b.path, compareSteps), cmp.Compare(a.message, b.message))
	})
	return slices.CompactFunc(faults, func(a, b fault) bool { return a.message == b.message && slices.Equal(a.path, b.path) })
}

// compareSteps puts indexes first and in order.
func compareSteps(a, b string) int {
	width := func(step string) int {
		if step == "" || step[0] < '0' || step[0] > '9' {
			return unbounded
		}
		return len(step)
	}
	return cmp.Or(cmp.Compare(width(a), width(b)), cmp.Compare(a, b))
}

func refusal(data []byte, faults []fault, dropped map[string]fault) *Error {
	faults = sortFaults(faults)
	e, root := &Error{More: max(len(faults)-maxFaults, 0)}, rawjson.Read(data)
	for _, f := range faults[:len(faults)-e.More] {
		if original, ok := dropped[key(f.path)]; ok && f.message == isRequired {
			f = original
		}
		e.Faults = append(e.Faults, Fault{fieldIn(root, f.path), f.message})
	}
	return e
}

// isPlainName reports whether a member can be written after a dot.
func isPlainName(name string) bool {
	for i, r := range name {
		if !unicode.IsLetter(r) && r != '_' && r != '$' && (i == 0 || !unicode.IsNumber(r) && r != '-') {
			return false
		}
	}
	return name != "" && utf8.RuneCountInString(name) <= 64
}

func fieldName(path ...string) string { return fieldIn(rawjson.Value{}, path) }

// fieldIn writes a path as JavaScript would, using v to tell indexes from names.
func fieldIn(v rawjson.Value, path []string) string {
	const most = 16
	var text strings.Builder
	for i, step := range path {
		switch {
		case i < len(path)-most:
			text.Reset()
			text.WriteString("…")
		case v.Kind() == rawjson.Array:
			text.WriteString("[" + step + "]")
		case isPlainName(step):
			text.WriteString("." + step)
		default:
			fmt.Fprintf(&text, "[%.64q]", step)
		}
		v = v.Get(step)
	}
	return strings.TrimPrefix(text.String(), ".")
}
