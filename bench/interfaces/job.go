package interfaces

import (
	"encoding/json"
	"slices"

	"github.com/toolcrib/toolcrib/bench/engine"
	"github.com/toolcrib/toolcrib/bench/workload"
)

// The job is to count the units in a list of orders. It is light, so that the interface's own cost shows.
const (
	inJavaScript = "let units = 0; for (const order of input.orders) for (const item of order.items) units += item.quantity; return { units }"
	inGroovy     = "def units = 0; for (order in input.orders) { for (item in order.items) { units += item.quantity } }; [units: units]"
)

type (
	orders struct {
		Orders []struct {
			Items []struct{ Quantity int }
		}
	}
	count struct {
		Units int `json:"units"`
	}
)

// counter is the job as a bean.
type counter struct{}

func (counter) Count(in orders) (out count) {
	for _, order := range in.Orders {
		for _, item := range order.Items {
			out.Units += item.Quantity
		}
	}
	return out
}

// countJSON is the job as one would write it with no host.
func countJSON(input []byte) ([]byte, error) {
	var in orders
	if err := json.Unmarshal(input, &in); err != nil {
		return nil, err
	}
	return json.Marshal(counter{}.Count(in))
}

// lender is the workload whose inputs and input schema the job borrows.
func lender() workload.Workload {
	set := workload.Set("tuned")
	return set[slices.IndexFunc(set, func(w workload.Workload) bool { return w.Name == "revenue-by-region" })]
}

// Job returns the job in JavaScript, with an input of the given scale.
func Job(scale int) (c engine.Case, err error) {
	c = engine.Case{Language: "javascript", Source: inJavaScript, Input: lender().Input(scale)}
	c.Want, err = countJSON(c.Input)
	return c, err
}
