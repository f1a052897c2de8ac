package validate

import (
	"encoding/json"
	"maps"
	"math/big"
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"

	"github.com/toolcrib/toolcrib/internal/rawjson"
)

// uniqueItems takes the place of the library's own, which cannot be metered, and
// is quadratic in arrays that differ only in their nesting.
type uniqueItems struct{ lib *library }

func (u uniqueItems) Validate(ctx *jsonschema.ValidatorContext, v any) {
	items, _ := v.([]any)
	seen := make(map[string]int, len(items))
	for i, item := range items {
		id := u.identify(nil, item)
		u.lib.meter.spend(len(id), 4*byteCost)
		if first, repeated := seen[string(id)]; repeated {
			ctx.AddError(&kind.UniqueItems{Duplicates: [2]int{first, i}})
			return
		}
		seen[string(id)] = i
	}
}

// identify appends text that is the same for equal values, and only for them.
func (u uniqueItems) identify(id []byte, v any) []byte {
	u.lib.meter.spend(1, libraryCost/4)
	switch v := v.(type) {
	case map[string]any:
		id = append(id, '{')
		for _, name := range slices.Sorted(maps.Keys(v)) {
			id = u.identify(rawjson.Quote(id, name), v[name])
		}
		return append(id, '}')
	case []any:
		id = append(id, '[')
		for _, item := range v {
			id = u.identify(id, item)
		}
		return append(id, ']')
	case json.Number:
		exact, _ := new(big.Rat).SetString(string(v))
		return append(append(id, exact.String()...), ',')
	}
	return append(id, jsonText(v)...)
}
