package limits

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/host/openapi"
)

const (
	apiHead     = `{"openapi":"3.1.0","servers":[{"url":"https://a.example"}],`
	apiYAMLHead = "openapi: 3.1.0\nservers:\n - url: https://a.example\npaths:\n /:\n  get:\n   summary: s\nx-a:\n"
	apiMarks    = 9
)

var openAPILimits = []limit{
	{says: "A file; the files read before", of: "a file", most: 64 * mib, refusal: "limit of 64 MiB", capMiB: 520, try: func(t *testing.T, n int) error {
		return importAPI(t, openapi.Options{}, padded(apiHead+`"paths":{"/":{"get":{}}},"x-a":"_"}`, n))
	}},
	{says: "A file; the files read before", of: "files", most: 64 * mib, refusal: "64 MiB together", capMiB: 520, try: func(t *testing.T, n int) error {
		const root = apiHead + `"paths":{"/":{"$ref":"first#/item"}}}`
		return importAPI(t, openapi.Options{}, root, "first", padded(`{"item":{"$ref":"second"},"x-a":"_"}`, n-len(root)), "second", `{"get":{}}`)
	}},
	{says: "Marks of punctuation in a YAML file", most: 1_500_000, refusal: "limit of 1500000 marks", try: func(t *testing.T, n int) error {
		return importAPI(t, openapi.Options{}, apiYAMLHead+" a"+repeat("!", n-apiMarks-1))
	}},
	{says: "Operations; inputs of one", of: "operations", most: 100_000, refusal: "limit of 100000", capMiB: 128, try: func(t *testing.T, n int) error {
		return importAPI(t, openapi.Options{Operations: []string{"GET /"}}, apiHead+`"paths":{`+numbered(`"/%d":{"get":{}},`, n-1)+`"/":{"get":{}}}}`)
	}},
	{says: "Operations; inputs of one", of: "inputs", most: 1000, refusal: "limit of 1000", try: posting(func(n int) string {
		return `{"properties":{` + numbered(`"p%d":{},`, n-1) + `"last":{}}}`
	})},
	{says: "What one operation reads", of: "one operation", most: 4 * mib, slack: kib, refusal: "limit is 4 MiB", try: posting(func(n int) string { return padded(`{"type":"string","x-a":"_"}`, n) })},
	{says: "What one operation reads", of: "all operations", most: 192 + 16, spelt: "192 times the document's size plus 16 MiB", slack: 2, capMiB: 64, refusal: "192 times its size", try: sharing(mib)},
	{says: "What one operation reads", of: "all operations of a large document", most: 512, spelt: "512 MiB", slack: 2, capMiB: 160, refusal: "512 MiB", try: sharing(3 * mib)},
	{says: "Names that clash or pass", most: 63, refusal: lost, try: func(t *testing.T, n int) error {
		name := repeat("x", n)
		result, err := openapi.Import(t.Context(), tree("api", apiHead+`"paths":{"/":{"get":{"operationId":"`+name+`"}}}}`), "api", openapi.Options{})
		must(t, err)
		return whole(result.Manifests[0].Tool.Name == name)
	}},
	{says: "What an output schema reads", most: 256 * kib, slack: kib, refusal: "256 KiB", try: func(t *testing.T, n int) error {
		return importAPI(t, openapi.Options{OutputSchemas: true}, apiHead+`"paths":{"/":{"get":{"responses":{"200":{"content":{"application/json":{"schema":{"$ref":"#/s"}}}}}}}},`+
			`"s":`+padded(`{"type":"string","x-a":"_"}`, n)+"}")
	}},
	{says: "Nesting of schemas; values in a manifest", of: "nesting", most: 64, slack: 1, refusal: "limit of 64", try: posting(func(n int) string { return nest(`{"items":`, "{}", "}", n-1) })},
	{says: "Nesting of schemas; values in a manifest", of: "values", most: 100_000, slack: 100, refusal: "limit of 100000", capMiB: 400, try: posting(func(n int) string {
		return `{"enum":[` + numbered("%d,", n-1) + "-1]}"
	})},
}

// importAPI takes what is skipped or left out for a refusal.
func importAPI(t *testing.T, opts openapi.Options, document string, more ...string) error {
	result, err := openapi.Import(t.Context(), tree(append(more, "api", document)...), "api", opts)
	switch {
	case err != nil:
		return err
	case len(result.Manifests) != 1:
		return fmt.Errorf("skipped %v", result.Skipped)
	case result.Manifests[0].Notes != nil:
		return errors.New(strings.Join(result.Manifests[0].Notes, "; "))
	}
	return nil
}

func posting(schema func(n int) string) func(*testing.T, int) error {
	return func(t *testing.T, n int) error {
		return importAPI(t, openapi.Options{}, apiHead+`"paths":{"/":{"post":{"requestBody":{"required":true,"content":{"application/json":{"schema":`+schema(n)+"}}}}}}}")
	}
}

// sharing tries a document of some size, whose operations come to n MiB by reading one shared part.
func sharing(size int) func(*testing.T, int) error {
	return func(t *testing.T, n int) error {
		// Writing each manifest counts as about 4 KiB more.
		document := apiHead + `"paths":{` + numbered(`"/%d":{"get":{"parameters":[{"$ref":"#/p"}]}},`, 2*n) + `"/":{}},` +
			`"p":` + padded(`{"name":"a","in":"query","schema":{},"x-a":"_"}`, mib/2-4*kib) + `,"x-a":"_"}`
		result, err := openapi.Import(t.Context(), tree("api", padded(document, size)), "api", openapi.Options{})
		if err != nil {
			return err
		}
		return whole(len(result.Manifests) == 2*n)
	}
}
