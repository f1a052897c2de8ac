// Package workload holds tools written for the benchmark, and makes their inputs at any scale.
//
// The tools were all written before any was timed, and then split at random within their
// categories. Those in tuned/ may be profiled. Those in aside/ show whether the gains carry over to
// other scripts, which they can only do while nobody tunes for them.
package workload

import (
	"embed"
	"encoding/json"
	"hash/crc64"
	"math/rand/v2"
)

// The scales of a small input, which is 1 to 3 KB, and of a large one.
const (
	Small = 1
	Large = 100
)

// A Workload is a JavaScript tool and a maker of its inputs.
type Workload struct {
	Name     string
	Category string
	Linear   bool // by nature, its time and memory are in proportion to its input
	Source   string
	Schemas  json.RawMessage // an object with a full "input" and "output" schema, or nil
	generate func(r random, scale int) object
}

const linear, superlinear = true, false

var catalog = []Workload{
	entry("revenue-by-region", "reshaping", linear, customersAndOrders),
	entry("infer-columns", "reshaping", linear, orderRecords),
	entry("reconcile-stock", "reshaping", linear, stockSnapshots),
	entry("triage-mailbox", "text", linear, mailbox),
	entry("lint-markdown", "text", linear, markdown),
	entry("evaluate-formulas", "text", linear, formulas),
	entry("weekly-timesheets", "dates", linear, shifts),
	entry("ticket-deadlines", "dates", linear, tickets),
	entry("cohort-retention", "dates", linear, visits),
	entry("forecast-demand", "floating point", linear, dailySeries),
	entry("summarize-track", "floating point", superlinear, track),
	entry("cluster-embeddings", "floating point", linear, embeddings),
	entry("detect-edges", "typed arrays", linear, image),
	entry("audio-spectrum", "typed arrays", linear, audio),
	entry("deliver-webhooks", "async", linear, webhooks),
	entry("resolve-feed", "async", linear, feed),
	entry("suggest-completions", "allocation", superlinear, searches),
	entry("replay-carts", "allocation", linear, cartEvents),
}

func entry(name, category string, linear bool, generate func(random, int) object) Workload {
	return Workload{Name: name, Category: category, Linear: linear, generate: generate}
}

//go:embed tuned aside schemas
var files embed.FS

// Set returns the workloads of a folder, "tuned" or "aside". Any other name has none.
func Set(folder string) []Workload {
	var set []Workload
	for _, w := range catalog {
		if source, err := files.ReadFile(folder + "/" + w.Name + ".js"); err == nil {
			w.Source = string(source)
			w.Schemas, _ = files.ReadFile("schemas/" + w.Name + ".json") // most have none
			set = append(set, w)
		}
	}
	return set
}

// Input makes an input whose size is in proportion to scale. It is the same on every run.
func (w Workload) Input(scale int) json.RawMessage {
	seed := crc64.Checksum([]byte(w.Name), crc64.MakeTable(crc64.ISO))
	input, err := json.Marshal(w.generate(random{rand.New(rand.NewPCG(seed, 0))}, scale))
	if err != nil {
		panic(err) // the generators make only plain values
	}
	return input
}
