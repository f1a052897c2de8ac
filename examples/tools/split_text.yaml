# A streaming tool. `toolcrib run --stream` prints each chunk as it is made.
specification: anguscopilot-tool/1.0.0
info:
  name: split_text
  description: Streams a text in passages of a bounded size, cut between paragraphs, sentences or words.
spec:
  implementation: script
  streaming: true
  input:
    type: object
    required: [text]
    properties:
      text: { type: string }
      size: { type: integer, minimum: 10, default: 1000, description: The most characters in a passage. }
  output:
    type: object
    required: [passages]
  script:
    language: javascript
    source: |
      const { text, size } = input;

      function cut(start) {
        if (text.length - start <= size) return text.length;
        const window = text.slice(start, start + size);
        for (const mark of ['\n\n', '. ', '\n', ' ']) {
          const at = window.lastIndexOf(mark);
          if (at > size / 4) return start + at + mark.length;
        }
        return start + size - (/[\uD800-\uDBFF]$/.test(window) ? 1 : 0); // not inside an emoji
      }

      let passages = 0;
      for (let start = 0, end; start < text.length; start = end) {
        end = cut(start);
        await emit({ start, text: text.slice(start, end) });
        progress((100 * end) / text.length);
        passages++;
      }
      return { passages };
  x-examples:
    - input: { text: "One short sentence. Then a second one. Done.", size: 22 }
      output: { passages: 3 }
