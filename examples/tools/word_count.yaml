# Defaults in the schema, and a regular expression that knows every alphabet.
specification: anguscopilot-tool/1.0.0
info:
  name: word_count
  description: Counts the words of a text, and finds the most frequent.
spec:
  implementation: script
  input:
    type: object
    required: [text]
    properties:
      text: { type: string }
      top: { type: integer, minimum: 0, default: 5, description: How many of the most frequent words to list. }
  output:
    type: object
    required: [words, top]
    properties:
      words: { type: integer }
      top: { type: array, items: { type: object, required: [word, count] } }
  script:
    language: javascript
    source: |
      const words = input.text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+(?:['’]\p{L}+)*/gu) ?? [];
      const counts = new Map();
      for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
      const top = [...counts]
        .sort(([, a], [, b]) => b - a)
        .slice(0, input.top)
        .map(([word, count]) => ({ word, count }));
      return { words: words.length, top };
  x-examples:
    - input: { text: "The café isn't the only café. The end.", top: 2 }
      output: { words: 8, top: [{ word: the, count: 3 }, { word: café, count: 2 }] }
    - name: no words
      input: { text: "..." }
      output: { words: 0, top: [] }
