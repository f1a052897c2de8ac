package spec

import (
	"encoding/json"
	"time"
)

// An Interface is an Agent Tool interface document: how a tool is shown to a
// model, scheduled and permitted.
type Interface struct {
	SchemaVersion string
	ID            string

	Name       string // what the model calls the tool, if not Tool.Name
	Aliases    []string
	SearchHint string
	Visibility Visibility // empty means Loaded

	// ModelInput is what the model sees and is held to. RuntimeInput adds fields
	// that only the program may supply. Each, like Output, is nil when absent, and
	// applies beside the Tool's own schema.
	ModelInput, RuntimeInput, Output json.RawMessage
	// Strict turns coercion off and refuses undeclared properties.
	Strict bool

	// The traits as declared. [Tool.Trait] follows same_as and gives the defaults.
	Enabled, ReadOnly, ConcurrencySafe, Destructive, OpenWorld Flag

	RequiresUserInteraction bool

	// ClassifierInput holds the paths, such as "input.command", of the values that
	// permission rules test with the PermissionMatcher.
	ClassifierInput   []string
	PermissionMatcher string

	// Each reference names a profile document or a policy that the program
	// registers. The profile beside it is set when its document was loaded too.
	ExecutionProfileRef  string
	ExecutionProfile     *ExecutionProfile
	PermissionProfileRef string
	PermissionProfile    *PermissionProfile
	PersistencePolicyRef string
	PersistencePolicy    *PersistencePolicy

	MaxInlineChars   int               // zero is the host's default
	Rendering        json.RawMessage   // an object
	ExternalMappings []json.RawMessage // objects

	Extensions map[string]json.RawMessage // the document's other fields
}

// Visibility says when a model is shown a tool's schema.
type Visibility string

// The visibilities.
const (
	Loaded    Visibility = "loaded"     // always
	Deferred  Visibility = "deferred"   // once it has searched for the tool
	Internal  Visibility = "internal"   // never: only the program and granted tools call it
	NativeRef Visibility = "native_ref" // never: it is listed by its external mapping
)

// A Flag is the value of a trait: True, False, "same_as:TRAIT" or
// "classifier:NAME". Empty means that it is not declared.
type Flag string

// The constant flags.
const (
	True  Flag = "true"
	False Flag = "false"
)

// A Trait is a yes-or-no property of a tool or of one call.
type Trait string

// The traits.
const (
	IsEnabled         Trait = "is_enabled"
	IsReadOnly        Trait = "is_read_only"
	IsConcurrencySafe Trait = "is_concurrency_safe"
	IsDestructive     Trait = "is_destructive"
	IsOpenWorld       Trait = "is_open_world"
)

// An ExecutionProfile is an Agent Tool execution profile document. A nil
// capability is one that the document does not mention.
type ExecutionProfile struct {
	SchemaVersion string
	ID            string
	Kind          string

	SupportsProgress, SupportsCancel, SupportsResume, SupportsRetries *bool
	SupportsPartialResults, SupportsBackground                        *bool
	SupportsArtifacts, SupportsContextModifiers                       *bool

	Sandboxed        *bool
	SandboxProfile   string
	Timeout          time.Duration // zero when absent
	ExternalMappings []json.RawMessage
	Extensions       map[string]json.RawMessage
}

// A PermissionProfile is an Agent Tool permission profile document.
type PermissionProfile struct {
	SchemaVersion string
	ID            string
	RiskLevel     string // low, medium, high or critical

	AccessKinds, WriteEffects []string
	NetworkScope, TenantScope string
	CredentialRefs            []string
	SandboxProfile            string

	ApprovalRequired   bool
	ApprovalReason     string
	PermissionChannel  string
	RuleMatchingFields []string

	DataSensitivity   string
	RetentionHint     string
	RedactionRequired bool
	PolicyRefs        []string
	Extensions        map[string]json.RawMessage
}

// A PersistencePolicy says what becomes of a tool's results.
type PersistencePolicy struct {
	SchemaVersion string
	ID            string
	Strategy      Strategy
	MaxChars      int // threshold.max_inline_chars; zero when absent
	PreviewBytes  int // zero when absent
	Reason        string
	Extensions    map[string]json.RawMessage
}

// A Strategy is a way to keep a result.
type Strategy string

// The persistence strategies.
const (
	Inline            Strategy = "inline"
	PreviewAndPersist Strategy = "preview_and_persist"
	RefOnly           Strategy = "ref_only"
	Redact            Strategy = "redact"
	DropWithReason    Strategy = "drop_with_reason"
	NeverPersist      Strategy = "never_persist"
)
