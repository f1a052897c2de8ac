# A pure function whose results are cached.
specification: anguscopilot-tool/1.0.0
info:
  name: statistics
  description: Gives the mean, quartiles and sample standard deviation of a list of numbers.
spec:
  implementation: script
  input:
    type: object
    required: [values]
    properties:
      values: { type: array, minItems: 1, items: { type: number } }
  output:
    type: object
    required: [count, mean, deviation, min, q1, median, q3, max]
  cache: { enabled: true, ttl: 10m }
  script:
    language: javascript
    source: |
      const values = input.values.map(Number).sort((a, b) => a - b);
      const count = values.length;
      const mean = values.reduce((sum, x) => sum + x, 0) / count;
      const squares = values.reduce((sum, x) => sum + (x - mean) ** 2, 0);
      const [min, q1, median, q3, max] = [0, 0.25, 0.5, 0.75, 1].map(share => {
        const at = share * (count - 1);
        const below = values[Math.floor(at)];
        return below + (values[Math.ceil(at)] - below) * (at % 1);
      });
      const deviation = count > 1 ? Math.sqrt(squares / (count - 1)) : null;
      return { count, mean, deviation, min, q1, median, q3, max };
  x-examples:
    - input: { values: [10, 2, 6] }
      output: { count: 3, mean: 6, deviation: 4, min: 2, q1: 4, median: 6, q3: 8, max: 10 }
    - name: no values
      input: { values: [] }
      error: schema_validation_failed
