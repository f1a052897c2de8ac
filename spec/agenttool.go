package spec

import (
	"encoding/json"
	"time"

	"github.com/toolcrib/toolcrib/internal/rawjson"
)

// iface reads an Agent Tool interface as a Tool that has nothing else.
func (l *loader) iface(v value, doc *document) Tool {
	o := v.object()
	schema := func(field Field) json.RawMessage {
		if v := o.optional(string(field)); v.expect(rawjson.Object) {
			return l.schema(v, doc)
		}
		return nil
	}
	t := Tool{Name: o.required("tool_id").word(), Interface: Interface{
		SchemaVersion:           o.required("schema_version").string(),
		ID:                      o.required("interface_id").word(),
		Name:                    o.optional("name").word(),
		Aliases:                 o.optional("aliases").strings(),
		SearchHint:              o.optional("search_hint").string(),
		Visibility:              oneOf(o.optional("schema_visibility"), visibilities),
		ModelInput:              schema(FieldModelInput),
		RuntimeInput:            schema(FieldRuntimeInput),
		Output:                  schema(FieldOutputSchema),
		Strict:                  o.optional("strict").bool(),
		RequiresUserInteraction: o.optional("requires_user_interaction").bool(),
		ClassifierInput:         readPaths(o.optional("classifier_input")),
		PermissionMatcher:       o.optional("permission_matcher").word(),
		ExecutionProfileRef:     o.optional("execution_profile_ref").word(),
		PermissionProfileRef:    o.optional("permission_profile_ref").word(),
		PersistencePolicyRef:    o.optional("persistence_policy_ref").word(),
		MaxInlineChars:          o.optional("max_inline_chars").count(),
		Rendering:               o.optional("rendering").jsonObject(),
		ExternalMappings:        listOf(o.optional("external_mappings"), value.jsonObject),
	}}
	for _, trait := range traits {
		*t.Interface.flag(trait) = readFlag(o.optional(string(trait)))
	}
	t.Interface.Extensions = o.rest(anyName)
	return t
}

func readFlag(v value) Flag {
	if v.is(rawjson.String) {
		return Flag(v.word())
	}
	if v.expect(rawjson.Bool) {
		return flagOf(v.isTrue())
	}
	return ""
}

func readPaths(v value) []string {
	switch {
	case v.is(rawjson.String):
		return []string{v.text}
	case v.is(rawjson.Array):
		return v.strings()
	case v.present():
		v.problem("must be a path or a list of paths, not "+v.kind.String(), "write one such as input.command")
	}
	return nil
}

func readExecutionProfile(o *object) *ExecutionProfile {
	p := &ExecutionProfile{
		SchemaVersion:            o.required("schema_version").string(),
		ID:                       o.required("execution_profile_id").word(),
		Kind:                     o.required("execution_kind").string(),
		SupportsProgress:         o.optional("supports_progress").optionalBool(),
		SupportsCancel:           o.optional("supports_cancel").optionalBool(),
		SupportsResume:           o.optional("supports_resume").optionalBool(),
		SupportsRetries:          o.optional("supports_retries").optionalBool(),
		SupportsPartialResults:   o.optional("supports_partial_results").optionalBool(),
		SupportsBackground:       o.optional("supports_background").optionalBool(),
		SupportsArtifacts:        o.optional("supports_artifacts").optionalBool(),
		SupportsContextModifiers: o.optional("supports_context_modifiers").optionalBool(),
		Sandboxed:                o.optional("sandboxed").optionalBool(),
		SandboxProfile:           o.optional("sandbox_profile").string(),
		Timeout:                  time.Duration(o.optional("timeout_ms").count()) * time.Millisecond,
		ExternalMappings:         listOf(o.optional("external_mappings"), value.jsonObject),
	}
	p.Extensions = o.rest(anyName)
	return p
}

func readPermissionProfile(o *object) *PermissionProfile {
	p := &PermissionProfile{
		SchemaVersion:      o.required("schema_version").string(),
		ID:                 o.required("permission_profile_id").word(),
		RiskLevel:          oneOf(o.required("risk_level"), riskLevels),
		AccessKinds:        o.optional("access_kinds").strings(),
		WriteEffects:       o.optional("write_effects").strings(),
		NetworkScope:       o.optional("network_scope").string(),
		TenantScope:        o.optional("tenant_scope").string(),
		CredentialRefs:     o.optional("credential_refs").strings(),
		SandboxProfile:     o.optional("sandbox_profile").string(),
		ApprovalRequired:   o.optional("approval_required").bool(),
		ApprovalReason:     o.optional("approval_reason").string(),
		PermissionChannel:  o.optional("permission_channel").string(),
		RuleMatchingFields: o.optional("rule_matching_fields").strings(),
		DataSensitivity:    o.optional("data_sensitivity").string(),
		RetentionHint:      o.optional("retention_hint").string(),
		RedactionRequired:  o.optional("redaction_required").bool(),
		PolicyRefs:         o.optional("policy_refs").strings(),
	}
	p.Extensions = o.rest(anyName)
	return p
}

// readPersistencePolicy also takes the standard's record of a persistence
// decision, which is the only such document that it defines.
func readPersistencePolicy(o *object) *PersistencePolicy {
	id := "persistence_policy_id"
	if o.get(id) == nil {
		id = "decision_id"
	}
	threshold := o.optional("threshold").object()
	defer threshold.close()
	p := &PersistencePolicy{
		SchemaVersion: o.required("schema_version").string(),
		ID:            o.required(id).word(),
		Strategy:      oneOf(o.required("strategy"), strategies),
		MaxChars:      threshold.optional("max_inline_chars").count(),
		PreviewBytes:  o.optional("preview_size_bytes").count(),
		Reason:        o.optional("reason").string(),
	}
	p.Extensions = o.rest(anyName)
	return p
}
