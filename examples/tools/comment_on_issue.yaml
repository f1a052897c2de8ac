# A POST is destructive, so each call needs approval. The tool also needs
#   --allow-net api.github.com --secret GITHUB_TOKEN@api.github.com
specification: anguscopilot-tool/1.0.0
info:
  name: comment_on_issue
  description: Posts a comment on a GitHub issue or pull request.
spec:
  implementation: http
  input:
    type: object
    required: [owner, repo, number, body]
    properties:
      owner: { type: string }
      repo: { type: string }
      number: { type: integer, minimum: 1 }
      body: { type: string, minLength: 1, description: "The comment, in Markdown." }
  output: { type: object }
  http:
    method: POST
    # The one input that the URL leaves unused is sent as JSON.
    url: https://api.github.com/repos/{owner}/{repo}/issues/{number}/comments
    headers: { Accept: application/vnd.github+json }
    credentialRef: GITHUB_TOKEN
  x-examples:
    - name: an empty comment is refused before any request
      input: { owner: acme, repo: shop, number: 7, body: "" }
      error: schema_validation_failed
