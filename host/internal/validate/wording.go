package validate

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"

	"github.com/toolcrib/toolcrib/internal/rawjson"
)

const (
	isRequired = "is required"
	maxListed  = 30
)

// describe words one of the library's errors. For those that say which values
// would do, it gives them too, in words and as kinds.
func describe(e jsonschema.ErrorKind, value any, m *meter) (message string, wanted []string, kinds rawjson.Kind) {
	var values []any
	switch e := e.(type) {
	case *kind.Type:
		for _, name := range slices.Backward(e.Want) { // null last
			if kinds |= kindsByType[name]; name == "integer" {
				wanted = append(wanted, "an integer")
			} else {
				wanted = append(wanted, kindsByType[name].String())
			}
		}
		got := kindOf(value).String()
		if kindOf(value)&kinds == rawjson.Number {
			got = "a fraction"
		}
		return "must be " + list(wanted, "or") + ", not " + got, wanted, kinds
	case *kind.Enum:
		values = e.Want
	case *kind.Const:
		values = []any{e.Want}
	default:
		return describeRule(e), nil, 0
	}
	if len(values) == 0 {
		return notAllowed(nil), nil, 0
	}
	for i, v := range values {
		if kinds |= kindOf(v); i <= maxListed {
			text := jsonText(v)
			m.spend(1, libraryCost/4+len(text)*stepCost)
			wanted = append(wanted, fmt.Sprintf("%.100s", text))
		}
	}
	return "must be " + list(wanted, "or"), wanted, kinds
}

// isLiteral tells a wanted value from a wanted type.
func isLiteral(wanted string) bool { return !strings.HasPrefix(wanted, "a") }

func describeRule(e jsonschema.ErrorKind) string {
	switch e := e.(type) {
	case *kind.Minimum:
		return "must be at least " + decimal(e.Want)
	case *kind.Maximum:
		return "must be at most " + decimal(e.Want)
	case *kind.ExclusiveMinimum:
		return "must be more than " + decimal(e.Want)
	case *kind.ExclusiveMaximum:
		return "must be less than " + decimal(e.Want)
	case *kind.MultipleOf:
		return "must be a multiple of " + decimal(e.Want)
	case *kind.MinLength:
		return counted("least", e.Want, "character", e.Got)
	case *kind.MaxLength:
		return counted("most", e.Want, "character", e.Got)
	case *kind.MinItems:
		return counted("least", e.Want, "item", e.Got)
	case *kind.MaxItems:
		return counted("most", e.Want, "item", e.Got)
	case *kind.MinProperties:
		return counted("least", e.Want, "member", e.Got)
	case *kind.MaxProperties:
		return counted("most", e.Want, "member", e.Got)
	case *kind.Contains:
		return counted("least", 1, "matching item", 0)
	case *kind.MinContains:
		return counted("least", e.Want, "matching item", len(e.Got))
	case *kind.MaxContains:
		return counted("most", e.Want, "matching item", len(e.Got))
	case *kind.AdditionalItems:
		return fmt.Sprintf("has too many items, by %d", e.Count)
	case *kind.UniqueItems:
		return fmt.Sprintf("must not repeat an item, but [%d] and [%d] are equal", e.Duplicates[0], e.Duplicates[1])
	case *kind.Pattern:
		return fmt.Sprintf("must match the pattern /%.500s/", e.Want)
	case *kind.Format:
		if mistake, ok := e.Err.(patternError); ok { //nolint:errorlint // the library hands it on unwrapped
			return string(mistake)
		}
		return "must be in the format " + e.Want
	case *kind.Not:
		return "has a form that the schema rules out"
	case *kind.OneOf:
		return "fits more than one of its forms, and must fit exactly one"
	}
	return "does not satisfy " + strings.Join(e.KeywordPath(), ".")
}

func counted(side string, want int, thing string, got int) string {
	if want != 1 {
		thing += "s"
	}
	return fmt.Sprintf("must have at %s %d %s, not %d", side, want, thing, got)
}

func decimal(r *big.Rat) string {
	digits, _ := r.FloatPrec()
	return r.FloatString(digits)
}

func notAllowed(declared []string) string {
	slices.Sort(declared)
	if declared = slices.Compact(declared); len(declared) == 0 {
		return "is not allowed"
	}
	var names []string
	for _, name := range declared[:min(len(declared), maxListed+1)] {
		names = append(names, fieldName(name))
	}
	return "is not allowed (the schema has " + list(names, "and") + ")"
}

func list(items []string, conjunction string) string {
	last := len(items) - 1
	switch {
	case last == 0:
		return items[0]
	case last >= maxListed:
		return strings.Join(items[:maxListed], ", ") + " " + conjunction + " others"
	}
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}
