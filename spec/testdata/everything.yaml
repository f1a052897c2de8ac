# Every field of both formats and of the profiles.
specification: anguscopilot-tool/1.2.0-rc.1
x-owner: billing
info:
  name: total
  title: Café total
  version: 1.10
  description: Adds up an order 😀
  license: MIT
spec:
  implementation: script
  input:
    type: object
    properties:
      id: { type: integer, maximum: 9007199254740993, default: 1.50 }
      day: { const: 2024-01-02 }
  output: true
  safety: safe
  x-safety-override: true
  streaming: true
  tags: [orders, no]
  script:
    language: groovy
    source: |
      def id = input.id
      id + 1
    timeout: 1m30s
    memoryLimitMb: 32
  rateLimit: { qps: 0.5, concurrency: 2 }
  cache: { enabled: true, ttl: PT30S, keyTemplate: "{{id}}" }
  x-permissions:
    net: [api.example.com, "*.example.org"]
    tools: [find]
    credentials:
      api.example.com: { name: KEY, scheme: header, key: X-Key }
  x-examples:
    - { name: one, input: { id: 1 }, output: 2 }
    - { input: { id: x }, error: schema_validation_failed }
  x-team: [a]
---
specification: anguscopilot-tool/1.0.0
info: { name: save }
spec:
  implementation: http
  input: { properties: { id: {}, note: {} } }
  output: {}
  http:
    url: https://api.example.com/orders/{id}
    method: PUT
    headers: { X-B: b, X-A: "{{id}}" }
    queryTemplate: { dry: "false" }
    bodyTemplate: '{"note": {{note}}}'
    credentialRef: TOKEN
    timeout: 500ms
---
specification: anguscopilot-tool/1.0.0
info: { name: find }
spec:
  implementation: javaBean
  input: {}
  output: {}
  safety: sensitive
  javaBean: { bean: orders, method: getOrder }
---
schema_version: 0.2.0
interface_id: total.v1
tool_id: total
name: order_total
aliases: [sum]
search_hint: money
model_input_schema: { properties: { id: {} } }
runtime_input_schema: { properties: { id: {}, user: {} } }
output_schema: { type: integer }
strict: true
schema_visibility: deferred
is_enabled: true
is_read_only: classifier:reads
is_concurrency_safe: same_as:is_read_only
is_destructive: false
is_open_world: "true"
requires_user_interaction: true
classifier_input: input.id
permission_matcher: exact
execution_profile_ref: quick
permission_profile_ref: careful
persistence_policy_ref: brief
max_inline_chars: 100
rendering: { icon: sum }
external_mappings: [{ protocol: mcp }]
vendor: { a: 1 }
---
schema_version: 0.2.0
execution_profile_id: quick
execution_kind: local
supports_progress: true
supports_cancel: true
supports_resume: false
supports_retries: false
supports_partial_results: true
supports_background: false
supports_artifacts: false
supports_context_modifiers: false
sandboxed: true
sandbox_profile: wasm
timeout_ms: 250
external_mappings: [{ a: b }]
other: 1
---
schema_version: 0.2.0
permission_profile_id: careful
risk_level: high
access_kinds: [read]
write_effects: [none]
network_scope: public
tenant_scope: own
credential_refs: [KEY]
sandbox_profile: wasm
approval_required: true
approval_reason: money
permission_channel: ui
rule_matching_fields: [input.id]
data_sensitivity: internal
retention_hint: day
redaction_required: true
policy_refs: [p]
---
schema_version: 0.2.0
persistence_policy_id: brief
strategy: preview_and_persist
threshold: { max_inline_chars: 50 }
preview_size_bytes: 20
reason: long
