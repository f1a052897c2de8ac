package host

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/spec"
)

// Policies are profiles and rules that the program registers by name. A tool's
// reference finds one of these before it finds a loaded document.
type Policies struct {
	Execution   map[string]spec.ExecutionProfile  // for execution_profile_ref
	Permission  map[string]spec.PermissionProfile // for permission_profile_ref
	Persistence map[string]spec.PersistencePolicy // for persistence_policy_ref
	// Rules apply to the tools that name them, in permission_profile_ref or in
	// their permission profile's policy_refs.
	Rules map[string][]Rule
}

// bindProfiles resolves the tool's references, and returns the rules they lead to.
func (b *builder) bindProfiles() []Rule {
	policies, face := &b.host.opts.Policies, &b.Interface
	dangling := func(field spec.Field, ref string) {
		b.refuse(field, "%q is neither a loaded document nor one of Options.Policies", ref)
	}
	if !bind(&face.ExecutionProfile, face.ExecutionProfileRef, policies.Execution) {
		dangling(spec.FieldExecution, face.ExecutionProfileRef)
	}
	if !bind(&face.PersistencePolicy, face.PersistencePolicyRef, policies.Persistence) {
		dangling(spec.FieldPersistence, face.PersistencePolicyRef)
	}
	rules, named := policies.Rules[face.PermissionProfileRef]
	if !bind(&face.PermissionProfile, face.PermissionProfileRef, policies.Permission) && !named {
		dangling(spec.FieldPermission, face.PermissionProfileRef)
	}
	if face.PermissionProfile != nil {
		for _, ref := range face.PermissionProfile.PolicyRefs {
			more, ok := policies.Rules[ref]
			if !ok {
				b.refuse(spec.FieldPermission, "its policy_refs name %q, which is not in Options.Policies.Rules", ref)
			}
			rules = slices.Concat(rules, more)
		}
	}
	return rules
}

// bind sets profile to the registered one, if any, and reports whether ref is resolved.
func bind[P any](profile **P, ref string, registered map[string]P) bool {
	if p, ok := registered[ref]; ok && ref != "" {
		*profile = &p
	}
	return ref == "" || *profile != nil
}

func isTrue(b *bool) bool  { return b != nil && *b }
func isFalse(b *bool) bool { return b != nil && !*b }

// applyExecutionProfile honours what the profile asks for, or refuses the tool.
func (b *builder) applyExecutionProfile() {
	p := b.Interface.ExecutionProfile
	if p == nil {
		return
	}
	if p.Timeout > 0 {
		b.timeout = min(cmp.Or(b.timeout, p.Timeout), p.Timeout)
	}
	b.silent, b.uncancelable = isFalse(p.SupportsProgress), isFalse(p.SupportsCancel)
	for _, claim := range []struct {
		unmet bool
		what  string
	}{
		{isTrue(p.SupportsResume), "supports_resume, but a call cannot be resumed"},
		{isTrue(p.SupportsBackground), "supports_background, but a call ends with its result"},
		{isTrue(p.SupportsArtifacts), "supports_artifacts, but a result is only JSON"},
		{isTrue(p.SupportsContextModifiers), "supports_context_modifiers, but a result is only JSON"},
		{isTrue(p.SupportsPartialResults) && !b.Streaming, "supports_partial_results, but the tool is not streaming"},
		{isFalse(p.SupportsPartialResults) && b.Streaming, "no partial results, but the tool is streaming"},
		{(isTrue(p.Sandboxed) || p.SandboxProfile != "") && !b.sandboxed, "a sandbox, but only scripts and plugins run in one"},
		{isFalse(p.Sandboxed) && b.sandboxed, "no sandbox, but scripts and plugins always run in one"},
	} {
		if claim.unmet {
			b.refuse(spec.FieldExecution, "the profile declares %s", claim.what)
		}
	}
}

// applyPermissionProfile holds the tool to the scope that its profile declares.
func (b *builder) applyPermissionProfile() {
	p := b.Interface.PermissionProfile
	if p == nil {
		return
	}
	open := slices.Contains([]string{"", "none", "public", "low", "internal"}, strings.ToLower(p.DataSensitivity))
	b.sensitive = b.sensitive || p.RedactionRequired || !open
	if p.NetworkScope == "none" && (b.HTTP != nil || len(b.Permissions.Net) > 0) {
		b.refuse(spec.FieldPermission, "the profile's network_scope is none, but the tool uses the network")
	}
	if p.SandboxProfile != "" && !b.sandboxed {
		b.refuse(spec.FieldPermission, "the profile declares a sandbox, but only scripts and plugins run in one")
	}
	var secrets []string
	for _, credential := range b.Permissions.Credentials {
		secrets = append(secrets, credential.Name)
	}
	if b.HTTP != nil && b.HTTP.Credential != nil {
		secrets = append(secrets, b.HTTP.Credential.Name)
	}
	for _, name := range secrets {
		if p.CredentialRefs != nil && !slices.Contains(p.CredentialRefs, name) {
			b.refuse(spec.FieldPermission, "the tool uses the secret %q, which the profile's credential_refs leave out", name)
		}
	}
}
