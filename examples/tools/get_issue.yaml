# An HTTP tool, with a cache and a rate limit. It needs --allow-net api.github.com.
specification: anguscopilot-tool/1.0.0
info:
  name: get_issue
  description: Reads an issue or a pull request of a public GitHub repository.
spec:
  implementation: http
  input:
    type: object
    required: [owner, repo, number]
    properties:
      owner: { type: string }
      repo: { type: string }
      number: { type: integer, minimum: 1 }
  output: { type: object }
  http:
    method: GET
    url: https://api.github.com/repos/{owner}/{repo}/issues/{number}
    headers: { Accept: application/vnd.github+json }
    timeout: 10s
  cache: { enabled: true, ttl: 1m }
  rateLimit: { qps: 1 }
  x-examples:
    - name: a bad number is refused before any request
      input: { owner: acme, repo: shop, number: 0 }
      error: schema_validation_failed
