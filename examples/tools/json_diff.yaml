# Any JSON as input. An integer too large for a Number arrives as a BigInt, so ids stay exact.
specification: anguscopilot-tool/1.0.0
info:
  name: json_diff
  description: Lists the changes between two JSON values, as a JSON Patch.
spec:
  implementation: script
  input:
    type: object
    required: [before, after]
    properties:
      before: { description: Any JSON value. }
      after: { description: Any JSON value. }
  output:
    type: array
    items: { type: object, required: [op, path] }
  script:
    language: javascript
    source: |
      const isContainer = value => typeof value === 'object' && value !== null;

      function* diff(before, after, path) {
        if (!isContainer(before) || !isContainer(after) || Array.isArray(before) !== Array.isArray(after)) {
          if (before !== after) yield { op: 'replace', path, value: after };
          return;
        }
        const below = key => `${path}/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`;
        for (const key of Object.keys(after)) {
          if (Object.hasOwn(before, key)) yield* diff(before[key], after[key], below(key));
          else yield { op: 'add', path: below(key), value: after[key] };
        }
        // From the end, so that removing an item does not move those still to go.
        for (const key of Object.keys(before).reverse()) {
          if (!Object.hasOwn(after, key)) yield { op: 'remove', path: below(key) };
        }
      }

      return [...diff(input.before, input.after, '')];
  x-examples:
    - input:
        before: { id: 9007199254740993, tags: [a, b, c] }
        after: { id: 9007199254740995, tags: [a], a/b: null }
      output:
        - { op: replace, path: /id, value: 9007199254740995 }
        - { op: remove, path: /tags/2 }
        - { op: remove, path: /tags/1 }
        - { op: add, path: /a~1b, value: null }
