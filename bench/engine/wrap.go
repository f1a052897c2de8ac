package engine

import (
	"fmt"
	"regexp"
	"strings"
)

var asynchronous = regexp.MustCompile(`\b(async|await|Promise)\b`)

// Wrap makes a case into a JavaScript expression for a bare engine: a function
// from the input's JSON text to the result. A script pays for promises and a
// console only if it mentions them.
//
// If async is true, the function instead returns another, which gives the result
// or throws once the engine has run its jobs.
func Wrap(c Case) (source string, async bool, err error) {
	if c.Language != "javascript" {
		return "", false, fmt.Errorf("does not run %s", c.Language)
	}
	console := ""
	if strings.Contains(c.Source, "console") {
		console = "const console = { log() {}, info() {}, warn() {}, error() {}, debug() {} };"
	}
	body := "function (input) {" + c.Source + "\n}"
	if !asynchronous.MatchString(c.Source) {
		return "(text => {" + console + "return (" + body + ")(JSON.parse(text)) })", false, nil
	}
	return "(text => {" + console + `
		let outcome = () => { throw new Error("the script never finished") };
		(async ` + body + `)(JSON.parse(text)).then(
			value => { outcome = () => value },
			error => { outcome = () => { throw error } });
		return () => outcome();
	})`, true, nil
}
