package spec

import (
	"encoding/json"
	"io/fs"

	"github.com/toolcrib/toolcrib/internal/rawjson"
)

// MaxDocumentSize is the most that [ReadDocument] reads.
const MaxDocumentSize = 64 << 20

// ReadDocument gives a YAML or JSON file of some other format, such as an API's
// description, as JSON. It reads by the rules for manifests, so numbers keep their
// digits and no link leads out of the tree. But the file may be larger, and a YAML
// number that JSON cannot spell, such as 007, is text. The error is an [*Error].
func ReadDocument(tree fs.FS, name string) (json.RawMessage, error) {
	var r report
	data, err := readInside(tree, name, MaxDocumentSize)
	if err != nil {
		r.put(Problem{Position: Position{File: name}, Message: err.Error()})
		return nil, r.err()
	}
	f := &file{name: name, large: true}
	if !f.decode(data, MaxDocumentSize, &r) {
		return nil, r.err()
	}
	if rawjson.Check(f.text, rawjson.MaxDepth) == nil {
		return f.text, nil
	}
	docs := f.parse(&r)
	if len(docs) != 1 && len(r.problems) == 0 {
		r.add(f.placeOf(0), "", "the file must hold exactly one document", "")
	}
	if err := r.err(); err != nil {
		return nil, err
	}
	return docs[0].appendJSON(nil, func(*node, error) {}), nil
}
