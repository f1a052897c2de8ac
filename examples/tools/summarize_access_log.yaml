# Boils a large input down to what fits in a model's context, with limits to match.
specification: anguscopilot-tool/1.0.0
info:
  name: summarize_access_log
  description: Counts the requests in an Apache or nginx access log by status, and lists the paths that fail most.
spec:
  implementation: script
  input:
    type: object
    required: [log]
    properties:
      log: { type: string, description: Lines in the common or combined log format. }
  output:
    type: object
    required: [requests, unparsed, statuses, failing]
  rateLimit: { concurrency: 4 }
  script:
    language: javascript
    timeout: 20s
    memoryLimitMb: 256
    source: |
      const request = /"[A-Z]+ (?<path>[^ ?"]+)[^ "]* HTTP\/[\d.]+" (?<status>\d{3}) /;
      const statuses = {};
      const failures = new Map();
      let requests = 0;
      let unparsed = 0;
      for (const line of input.log.split('\n')) {
        const { path, status } = request.exec(line)?.groups ?? {};
        if (!status) {
          if (line.trim()) unparsed++;
          continue;
        }
        requests++;
        statuses[status] = (statuses[status] ?? 0) + 1;
        if (status >= 500) failures.set(path, (failures.get(path) ?? 0) + 1);
      }
      const failing = [...failures].sort(([, a], [, b]) => b - a).slice(0, 10);
      return { requests, unparsed, statuses, failing: failing.map(([path, count]) => ({ path, count })) };
  x-examples:
    - input:
        log: |
          192.0.2.1 - - [05/Mar/2026:10:32:00 +0000] "GET / HTTP/1.1" 200 512
          192.0.2.7 - - [05/Mar/2026:10:32:04 +0000] "POST /pay?id=1 HTTP/2.0" 502 0
          192.0.2.7 - - [05/Mar/2026:10:32:09 +0000] "POST /pay?id=2 HTTP/2.0" 502 0
          log rotated
      output: { requests: 3, unparsed: 1, statuses: { "200": 1, "502": 2 }, failing: [{ path: /pay, count: 2 }] }
