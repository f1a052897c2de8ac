package spec

import (
	"encoding/json"
	"time"
)

// A Tool is everything that is declared about one tool: its manifest, the Agent
// Tool interface that refines it, and the profiles that the interface names.
//
// [Parse] and [Load] make Tools from documents. A program can also write one as
// a Go value; [Tool.Check] holds it to the same rules.
type Tool struct {
	// Name identifies the tool: a manifest's info.name, an interface's tool_id.
	Name        string
	Title       string
	Version     string
	Description string
	Tags        []string

	// Input and Output are JSON Schemas that refer to nothing outside themselves.
	// Nil accepts any value.
	Input, Output json.RawMessage
	// AppliesDefaults says that the tool itself sees to the defaults in its input
	// schema, so that an absent property stays absent.
	AppliesDefaults bool

	// Implementation says which of Script, HTTP and Bean is set. Check fills it in
	// from them. It stays empty in a lone interface: see [Tool.IsInterface].
	Implementation Implementation
	Script         *Script
	HTTP           *HTTP
	Bean           *Bean

	// Safety is filled in by Check when empty: Destructive for POST, PUT, PATCH
	// and DELETE, and otherwise Safe.
	Safety Safety
	// SafetyOverride confirms that a Safe tool may send requests that write.
	SafetyOverride bool

	Streaming   bool
	RateLimit   RateLimit
	Cache       Cache
	Permissions Permissions
	Examples    []Example

	// Interface refines the tool. Its zero value changes nothing.
	Interface Interface

	// Extensions keeps the manifest's fields that have no meaning here, by their
	// dotted paths: "x-owner", "spec.x-team", "info.license".
	Extensions map[string]json.RawMessage

	origin origin
}

// An Implementation is the way in which a tool runs.
type Implementation string

// The implementations. Manifests name the first three.
const (
	ImplementationScript Implementation = "script"
	ImplementationHTTP   Implementation = "http"
	ImplementationBean   Implementation = "javaBean"
	ImplementationFunc   Implementation = "function" // a Go function that the program adds
)

// Safety says what a call may do, and so whether it needs approval.
type Safety string

// The safety levels.
const (
	Safe        Safety = "safe"
	Destructive Safety = "destructive" // needs approval
	Sensitive   Safety = "sensitive"   // needs approval, and its data is never recorded
)

// A Language is the language of a script.
type Language string

// The script languages.
const (
	JavaScript Language = "javascript"
	Groovy     Language = "groovy"
)

// A Script is code that runs in the sandbox.
type Script struct {
	Language      Language
	Source        string
	Timeout       time.Duration // zero is the host's default
	MemoryLimitMB int           // 16 to 1024; zero is the host's default
}

// HTTP describes a request. Its strings are templates, which [Tool.Request] parses.
type HTTP struct {
	URL        string
	Method     string // GET, POST, PUT, PATCH or DELETE
	Headers    []Pair
	Query      []Pair // empty but not nil sends no query of its own making
	Body       string
	NoBody     bool // with an empty Body, sends none of its own making
	Credential *Credential
	Timeout    time.Duration // zero is the host's default
}

// A Pair is a header or a query parameter.
type Pair struct{ Name, Value string }

// A Credential names a secret that the program resolves, and says how it is sent.
type Credential struct {
	Name   string
	Scheme Scheme // empty means SchemeBearer
	Key    string // the header or query parameter, for SchemeHeader and SchemeQuery
}

// A Scheme is a way to attach a secret to a request.
type Scheme string

// The credential schemes.
const (
	SchemeBearer Scheme = "bearer"
	SchemeBasic  Scheme = "basic"
	SchemeHeader Scheme = "header"
	SchemeQuery  Scheme = "query"
)

// A Bean is a method of a value that the program registered, or an export of a plugin.
type Bean struct{ Name, Method string }

// RateLimit bounds a tool's calls. Zero means no limit of the tool's own.
type RateLimit struct {
	QPS         float64
	Concurrency int
}

// Cache says whether results are kept, and for how long.
type Cache struct {
	Enabled     bool
	TTL         time.Duration // Check fills in DefaultTTL
	KeyTemplate string        // parsed by [Tool.CacheKey]; empty means the whole input
}

// DefaultTTL is how long a result is cached when the tool does not say.
const DefaultTTL = 5 * time.Minute

// Permissions are what a script or plugin may reach. The zero value grants nothing.
type Permissions struct {
	Net         []string              // hosts
	Tools       []string              // names
	Credentials map[string]Credential // by host
}

// An Example is an input and what the tool should make of it.
type Example struct {
	Name   string
	Input  json.RawMessage
	Output json.RawMessage // nil when any result will do
	Error  string          // the class of the error that is expected instead
	At     Position
}
