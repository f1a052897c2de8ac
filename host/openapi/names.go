package openapi

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"
)

const maxToolName = 63 // the least of model providers' limits

var (
	wordStart   = regexp.MustCompile(`([a-z\d])([A-Z])`)
	afterLetter = regexp.MustCompile(`([A-Z])([A-Z][a-z]{2})`) // as in HTTPServer, but not IDs
	notInWord   = regexp.MustCompile(`[^A-Za-z\d]+`)
	deviceName  = regexp.MustCompile(`(?i)^(?:con|prn|aux|nul|(?:com|lpt)\d)$`) // no file's on Windows
)

// snake gives lower-case ASCII words with underscores between them.
func snake(text string) string {
	text = afterLetter.ReplaceAllString(wordStart.ReplaceAllString(fmt.Sprintf("%.256s", text), "${1}_$2"), "${1}_$2")
	return strings.ToLower(strings.Trim(notInWord.ReplaceAllString(text, "_"), "_"))
}

// nameTools gives names that depend neither on the order of the operations nor on
// which of them are chosen. All that would share a name get a digest of their own.
func nameTools(operations []*operation, prefix string) {
	uses := map[string]int{}
	for _, op := range operations {
		op.tool = prefix + cmp.Or(snake(op.id), snake(op.String()), "tool")
		if op.tool[0] <= '9' {
			op.tool = strings.ToLower(op.method) + "_" + op.tool
		}
		if op.err == nil {
			uses[op.tool]++
		}
	}
	for _, op := range operations {
		if op.err != nil || uses[op.tool] == 1 && len(op.tool) <= maxToolName && !deviceName.MatchString(op.tool) {
			continue
		}
		stem := op.tool[:min(len(op.tool), maxToolName-len("_01234567"))]
		digest := sha256.Sum256([]byte(op.String()))
		for ; ; digest = sha256.Sum256(digest[:]) {
			if op.tool = fmt.Sprintf("%s_%x", strings.TrimRight(stem, "_"), digest[:4]); uses[op.tool] == 0 {
				break
			}
		}
		uses[op.tool] = 1
	}
}

var (
	// An input's name must suit every provider, and read as one name in any placeholder.
	inputName  = regexp.MustCompile(`^\w[\w.-]{0,63}$`)
	notInInput = regexp.MustCompile(`[^\w.-]+`)
)

// asInput gives the nearest name to a parameter's that an input can have.
func asInput(name string) string {
	if inputName.MatchString(name) {
		return name
	}
	return fmt.Sprintf("%.48s", cmp.Or(strings.Trim(notInInput.ReplaceAllString(name, "_"), "_.-"), "value"))
}
