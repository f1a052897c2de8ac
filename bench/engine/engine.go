// Package engine is what the benchmark asks of a script engine. Its subpackages
// implement it, each in the fastest way that the engine's API offers.
package engine

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
)

// A Case is a script, an input and the right answer: one line of a corpus.
type Case struct {
	Name     string
	Kind     string
	Language string
	Source   string
	Input    json.RawMessage
	Want     json.RawMessage
	Schemas  Schemas `json:",omitzero"`
}

// Schemas are a case's JSON Schemas. One that is nil only names the type of the value.
type Schemas struct{ Input, Output json.RawMessage }

// A Call runs a script once, from fresh state, from JSON text to JSON text.
type Call func(input []byte) ([]byte, error)

// An Engine does once, for a case, all that need not be done for each call.
type Engine func(Case) (Call, error)

// Once is the whole of a program that reads a Case from standard input and
// writes its result.
func Once(prepare Engine) {
	log.SetFlags(0)
	var c Case
	if err := json.NewDecoder(os.Stdin).Decode(&c); err != nil {
		log.Fatal(err)
	}
	call, err := prepare(c)
	if err != nil {
		log.Fatal(err)
	}
	output, err := call(c.Input)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s\n", output)
}
