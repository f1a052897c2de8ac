package spec

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/rawjson"
)

// Parse reads the documents in one YAML or JSON file; name is used in positions.
// Having no tree to read from, it refuses references to schema files. The error
// is an [*Error].
//
// An interface whose tool is not in the file is returned as a Tool of its own:
// see [Tool.IsInterface].
func Parse(name string, data []byte) ([]Tool, error) {
	l := newLoader(nil)
	l.read(name, data, true)
	return l.finish()
}

// Load is like Parse for every .yaml, .yml and .json file in a tree, in the
// order of their paths. It passes over node_modules, names that begin with a
// dot, and files with none of the documents it knows, such as schemas.
func Load(fsys fs.FS) ([]Tool, error) {
	l := newLoader(fsys)
	err := fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		hidden := name != "." && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules")
		switch {
		case hidden && entry.IsDir():
			return fs.SkipDir
		case !hidden && !entry.IsDir() && slices.Contains(extensions, strings.ToLower(path.Ext(name))):
			l.open(name, false)
		}
		return nil
	})
	if err != nil {
		l.report.put(Problem{Message: err.Error()})
	}
	return l.finish()
}

// LoadFiles is like Load for only the named files, whose schemas may lie anywhere in the tree.
func LoadFiles(fsys fs.FS, names ...string) ([]Tool, error) {
	l := newLoader(fsys)
	for _, name := range names {
		l.open(name, true)
	}
	return l.finish()
}

var extensions = []string{".yaml", ".yml", ".json"}

// A loader reads documents, and then joins them.
type loader struct {
	tree   fs.FS // nil for Parse
	report *report

	// latest keeps its nodes until the end, so that placing a problem does not parse it again.
	latest *file

	tools, interfaces []Tool
	// flawed holds the fields of each document that could not be read, so that
	// Check does not complain of them again.
	flawed map[documentKey][]string

	executions   profiles[ExecutionProfile]
	permissions  profiles[PermissionProfile]
	persistences profiles[PersistencePolicy]

	schemaFiles map[string]*node
	indexes     map[*node]map[string]*node
	identifiers map[*node]map[string]*node
	allowance   int // how much more the schemas may grow by bundling
}

type documentKey struct {
	file  *file
	index int
}

func newLoader(tree fs.FS) *loader {
	return &loader{
		tree:         tree,
		report:       new(report),
		flawed:       map[documentKey][]string{},
		executions:   profiles[ExecutionProfile]{},
		permissions:  profiles[PermissionProfile]{},
		persistences: profiles[PersistencePolicy]{},
		schemaFiles:  map[string]*node{},
		indexes:      map[*node]map[string]*node{},
		identifiers:  map[*node]map[string]*node{},
		allowance:    baseAllowance,
	}
}

func (l *loader) open(name string, named bool) {
	data, err := readInside(l.tree, name, MaxFileSize)
	if err != nil {
		l.report.put(Problem{Position: Position{File: name}, Message: err.Error()})
		return
	}
	l.read(name, data, named)
}

// read takes in a file. Unless it was asked for by name, it may be some other kind of file.
func (l *loader) read(name string, data []byte, named bool) {
	var syntax report
	f, docs := readFile(name, data, &syntax)
	docs = flatten(docs)
	l.dropNodes()
	l.latest, f.docs = f, docs
	if !named && len(docs) > 0 && !slices.ContainsFunc(docs, func(doc *node) bool { return kindOf(doc) != unknownDocument }) {
		return
	}
	for _, p := range syntax.problems {
		l.report.put(p)
	}
	if named && len(docs)+len(syntax.problems) == 0 {
		l.report.add(f.placeOf(0), "", "the file holds no document", "a manifest begins with specification: anguscopilot-tool/1.0.0")
	}
	l.allowance += allowancePerByte * len(data)
	for i, n := range docs {
		before := len(l.report.problems)
		l.document(value{node: n, report: l.report}, document{file: f, index: i})
		for _, p := range l.report.problems[before:] {
			l.flawed[documentKey{f, i}] = append(l.flawed[documentKey{f, i}], p.Field)
		}
	}
}

func (l *loader) dropNodes() {
	if l.latest != nil {
		l.latest.docs = nil
	}
}

type documentKind int

const (
	unknownDocument documentKind = iota
	manifestDocument
	interfaceDocument
	executionDocument
	permissionDocument
	persistenceDocument
)

// kindOf goes by more than one field, so that a slip in any one is reported.
func kindOf(doc *node) documentKind {
	has := func(name string) bool { return doc.get(name) != nil }
	switch {
	case has("interface_id"):
		return interfaceDocument
	case doc.get("specification").is(rawjson.String), has("info") && has("spec"), doc.get("spec").get("implementation") != nil:
		return manifestDocument
	case has("execution_profile_id"), has("schema_version") && has("execution_kind"):
		return executionDocument
	case has("permission_profile_id"), has("schema_version") && has("risk_level"):
		return permissionDocument
	case has("persistence_policy_id"), has("decision_id") && has("strategy"):
		return persistenceDocument
	case has("tool_id") && has("schema_version"):
		return interfaceDocument
	}
	return unknownDocument
}

func (l *loader) document(v value, doc document) {
	switch kindOf(v.node) {
	case manifestDocument:
		t := l.manifest(v, &doc)
		t.origin.manifest = doc
		l.tools = append(l.tools, t)
	case interfaceDocument:
		t := l.iface(v, &doc)
		t.origin.iface = doc
		l.interfaces = append(l.interfaces, t)
	case executionDocument:
		p := readExecutionProfile(v.object())
		l.executions.add(v, p.ID, p)
	case permissionDocument:
		p := readPermissionProfile(v.object())
		l.permissions.add(v, p.ID, p)
	case persistenceDocument:
		p := readPersistencePolicy(v.object())
		l.persistences.add(v, p.ID, p)
	default:
		v.problem("the document is not a manifest, an interface or a profile",
			"a manifest has specification, info and spec, and an interface has schema_version, interface_id and tool_id")
	}
}

// profiles holds one kind of profile by id.
type profiles[P any] map[string]struct {
	profile *P
	at      Position
}

func (all profiles[P]) add(v value, id string, profile *P) {
	entry, taken := all[id]
	if id == "" {
		return
	} else if taken {
		v.problem(fmt.Sprintf("the profile %.64q is also defined at %s", id, entry.at), "give one of them another id")
		return
	}
	entry.profile, entry.at = profile, v.position()
	all[id] = entry
}
