# A tool made of other tools. Run it from this folder, so that they are loaded too.
specification: anguscopilot-tool/1.0.0
info:
  name: column_statistics
  description: Gives statistics for each numeric column of a CSV table. Empty cells are left out.
spec:
  implementation: script
  input:
    type: object
    required: [csv]
    properties:
      csv: { type: string, description: Comma-separated values with a header line. }
  output: { type: object }
  x-permissions:
    tools: [parse_csv, statistics]
  script:
    language: javascript
    source: |
      const records = await tools.parse_csv({ csv: input.csv });
      const numeric = Object.keys(records[0] ?? {})
        .map(name => [name, records.map(record => record[name].trim()).filter(Boolean).map(Number)])
        .filter(([, values]) => values.length > 0 && values.every(Number.isFinite));
      const results = [];
      for (const [name, values] of numeric) results.push([name, await tools.statistics({ values })]);
      return Object.fromEntries(results);
  x-examples:
    - input: { csv: "city,rain\nOslo,10\nLima,2\nQuito,\nRome,6" }
      output:
        rain: { count: 3, mean: 6, deviation: 4, min: 2, q1: 4, median: 6, q3: 8, max: 10 }
