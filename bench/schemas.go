package main

import (
	"bytes"
	"encoding/json"
	"math"
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/toolcrib/toolcrib/bench/engine"
	"github.com/toolcrib/toolcrib/bench/engine/goja"
	"github.com/toolcrib/toolcrib/bench/engine/quickjs"
	"github.com/toolcrib/toolcrib/bench/workload"
)

// schemas times 100 KB inputs under full schemas. Toolcrib also fills in defaults and validates the output.
// Each input goes to its workload, and to a script that does next to nothing.
func (b *bench) schemas() error {
	var cases []engine.Case
	for _, w := range workload.Set("tuned") {
		if w.Schemas == nil || !b.chosen(w.Name) {
			continue
		}
		scale := math.Ceil(workload.Large * 100_000 / float64(len(w.Input(workload.Large))))
		c, err := generate(w, int(scale))
		if err != nil {
			return err
		}
		if err := json.Unmarshal(w.Schemas, &c.Schemas); err != nil {
			return err
		}
		idle := c
		idle.Name, idle.Source, idle.Want, idle.Schemas.Output = c.Name+"-idle", "return typeof input", []byte(`"object"`), nil
		cases = append(cases, c, idle)
	}
	o := b.compare("100 KB under a full schema, with jsonschema/v6 in front of the peers", inProcess(map[string]engine.Engine{
		subject: b.host.Prepare, peerGoja: validating(goja.Prepare), peerQuickJS: validating(quickjs.Prepare),
	}), cases)
	if len(o.overGo) > 0 {
		worst := slices.MinFunc(o.overGo, byValue).value
		b.target("100 KB under a full schema: at most half the faster Go peer's time", worst >= 2, "%.2f of it, at most", 1/worst)
	}
	return nil
}

// validating checks each input before an engine gets it.
func validating(prepare engine.Engine) engine.Engine {
	return func(c engine.Case) (engine.Call, error) {
		const location = "urn:input"
		document, err := jsonschema.UnmarshalJSON(bytes.NewReader(c.Schemas.Input))
		if err != nil {
			return nil, err
		}
		compiler := jsonschema.NewCompiler()
		if err := compiler.AddResource(location, document); err != nil {
			return nil, err
		}
		schema, err := compiler.Compile(location)
		if err != nil {
			return nil, err
		}
		call, err := prepare(c)
		return func(input []byte) ([]byte, error) {
			value, err := jsonschema.UnmarshalJSON(bytes.NewReader(input))
			if err == nil {
				err = schema.Validate(value)
			}
			if err != nil {
				return nil, err
			}
			return call(input)
		}, err
	}
}
