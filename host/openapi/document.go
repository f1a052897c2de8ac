package openapi

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/toolcrib/toolcrib/host/internal/validate"
	"github.com/toolcrib/toolcrib/internal/rawjson"
	"github.com/toolcrib/toolcrib/spec"
)

// References let a small document stand for a vast one, so each use of a shared part
// is charged at its size, both to the operation and to the document's allowance.
const (
	baseAllowance      = 16 << 20
	allowancePerByte   = 192
	maxAllowance       = 512 << 20
	operationAllowance = 4 << 20
	outputAllowance    = 256 << 10
	maxOperations      = 100_000
	maxChain           = 64 // of references that lead to references
)

// A document is the root file, and the others that its references have led to.
type document struct {
	tree    fs.FS
	files   map[string]file
	size    int // of the files
	indexes map[node]map[string]node
	hidden  map[hiddenKey]map[string]bool

	allowance int
	compiling validate.Budget // as a host will share one between the tools

	root, servers, security, schemes node
	title                            string
	is30                             bool
}

type file struct {
	root node
	err  error
}

var supportedVersion = regexp.MustCompile(`^3\.[01](?:\.|$)`)

func open(tree fs.FS, name string) (*document, error) {
	d := &document{
		tree: tree, allowance: baseAllowance,
		files: map[string]file{}, indexes: map[node]map[string]node{}, hidden: map[hiddenKey]map[string]bool{},
	}
	root, err := d.read(path.Clean(name))
	version := root.get("openapi").text()
	switch {
	case err != nil:
		return nil, err
	case version == "" && root.get("swagger").present():
		return nil, fmt.Errorf("%s is a Swagger 2 document; convert it to OpenAPI 3 first", name)
	case version == "":
		return nil, fmt.Errorf("%s is not an OpenAPI document: it has no openapi field", name)
	case !supportedVersion.MatchString(version):
		return nil, fmt.Errorf("%s is OpenAPI %.16q, and only 3.0 and 3.1 are supported", name, version)
	}
	d.root, d.servers, d.security = root, root.get("servers"), root.get("security")
	d.schemes, d.is30 = root.get("components").get("securitySchemes"), strings.HasPrefix(version, "3.0")
	d.title = fmt.Sprintf("%.32s", root.get("info").get("title").text())
	return d, nil
}

func (d *document) read(name string) (node, error) {
	f, known := d.files[name]
	if known {
		return f.root, f.err
	}
	if d.size > spec.MaxDocumentSize {
		return node{}, fmt.Errorf("the document's files are past the limit of %d MiB together", spec.MaxDocumentSize>>20)
	}
	text, err := spec.ReadDocument(d.tree, name)
	if f.err = err; err == nil {
		f.root = node{rawjson.Read(text), name}
	}
	if info, err := fs.Stat(d.tree, name); err == nil {
		stored := int(min(info.Size(), spec.MaxDocumentSize))
		d.size += max(stored, len(text)) // aliases make a file grow, and a broken one costs as much to read
		d.allowance = min(d.allowance+allowancePerByte*min(stored, len(text)), maxAllowance)
	}
	d.files[name] = f
	return f.root, f.err
}

// child is get for a container that many references pass through.
func (d *document) child(parent node, step string) node {
	index := d.indexes[parent]
	if index == nil {
		index = map[string]node{}
		for name, value := range parent.members() {
			index[name] = value
		}
		for i, item := range parent.items() {
			index[strconv.Itoa(i)] = item
		}
		d.indexes[parent] = index
	}
	return index[step]
}

var pointerEscapes = strings.NewReplacer("~1", "/", "~0", "~")

// find gives what the value of a $ref names.
func (d *document) find(ref node) (node, error) {
	location, pointer, _ := strings.Cut(ref.text(), "#")
	name := ref.file
	switch {
	case ref.text() == "":
		return node{}, errors.New("it is not a reference")
	case strings.Contains(location, ":") || path.IsAbs(location):
		return node{}, errors.New("only relative files are read, and nothing is fetched")
	case pointer != "" && pointer[0] != '/':
		return node{}, errors.New("only JSON Pointers are followed, not anchors")
	case location != "":
		name = path.Join(path.Dir(name), unescape(location))
	}
	at, err := d.read(name)
	if err != nil {
		return node{}, err
	}
	for _, step := range strings.Split(unescape(pointer), "/")[1:] {
		if at = d.child(at, pointerEscapes.Replace(step)); !at.present() {
			return node{}, errors.New("it names nothing")
		}
	}
	return at, nil
}

// unescape leaves alone a text whose percent signs are not escapes.
func unescape(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}

// A reader reads one operation's share of a document. It keeps the first error,
// and from then on every reference leads to nothing.
type reader struct {
	*document
	room int
	err  error
}

func (r *reader) fail(format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf(format, args...)
	}
}

// spend reports whether so many more bytes may be read.
func (r *reader) spend(bytes int) bool {
	if r.room -= bytes; r.room < 0 {
		r.fail("it is too large, with all that it refers to: the limit is %d MiB, and %d KiB for an output schema", operationAllowance>>20, outputAllowance>>10)
	}
	return r.work(bytes)
}

// work charges the document alone, for what takes as long as reading so many bytes.
func (r *reader) work(cost int) bool {
	if r.err != nil {
		return false
	}
	if r.allowance -= cost; r.allowance < 0 {
		r.fail("the document's allowance is spent")
	}
	return r.err == nil
}

// shared charges for a node that other operations may use too.
func (r *reader) shared(n node) node {
	if !r.spend(n.size()) {
		return node{}
	}
	return n
}

// target is find that fails the operation. It charges only for the reference.
func (r *reader) target(ref node) node {
	if !r.spend(ref.size()) {
		return node{}
	}
	n, err := r.find(ref)
	if err != nil {
		r.fail("$ref %.200q: %.400s", ref.text(), err.Error())
	}
	return n
}

// resolve follows Reference Objects to the object that they stand for.
func (r *reader) resolve(n node) node {
	for range maxChain {
		ref := n.get("$ref")
		if !ref.present() {
			return n
		}
		n = r.shared(r.target(ref))
	}
	r.fail("its references form a loop")
	return node{}
}

// decode fills one of kin-openapi's types from the named members of an object.
func (r *reader) decode(n node, what string, into json.Unmarshaler, names ...string) {
	if !n.is(rawjson.Object) {
		r.fail("%s must be an object, not %s", what, n.Kind())
		return
	}
	var members []string
	for _, name := range names {
		if value := n.get(name); value.present() {
			members = append(members, strconv.Quote(name)+":"+string(value.Raw()))
		}
	}
	if err := into.UnmarshalJSON([]byte("{" + strings.Join(members, ",") + "}")); err != nil {
		r.fail("%s is malformed: %.200s", what, err.Error())
	}
}
