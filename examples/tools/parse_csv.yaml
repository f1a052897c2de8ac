# A parser whose errors tell the model what to correct.
specification: anguscopilot-tool/1.0.0
info:
  name: parse_csv
  description: Turns CSV with a header line into a list of records. Every value stays text.
spec:
  implementation: script
  input:
    type: object
    required: [csv]
    properties:
      csv: { type: string }
      delimiter: { enum: [",", ";", "|", "\t"], default: "," }
  output:
    type: array
    items: { type: object, additionalProperties: { type: string } }
  script:
    language: javascript
    source: |
      const text = input.csv.replace(/^\uFEFF/, '');
      const d = input.delimiter;
      const field = new RegExp(`(?:"([^"]*(?:""[^"]*)*)"|(?!")([^${d}\\r\\n]*))([${d}]|\\r\\n?|\\n|$)`, 'y');
      const rows = [];
      for (let row = [], end; end !== ''; ) {
        const match = field.exec(text);
        if (!match) throw new SyntaxError(`row ${rows.length + 1} has a quote that is out of place`);
        const [, quoted, plain] = match;
        end = match[3];
        row.push(plain ?? quoted.replaceAll('""', '"'));
        if (end === d) continue;
        if (row.length > 1 || plain !== '') rows.push(row); // not a blank line
        row = [];
      }
      const [header = [], ...records] = rows;
      if (new Set(header).size < header.length) throw new SyntaxError('two columns have the same name');
      return records.map((row, i) => {
        if (row.length !== header.length) {
          throw new SyntaxError(`row ${i + 2} has ${row.length} fields, and the header has ${header.length}`);
        }
        return Object.fromEntries(header.map((name, column) => [name, row[column]]));
      });
  x-examples:
    - input: { csv: "name,note\r\nAda,\"says \"\"hi\"\",\ntwice\"\r\n\r\nAlan,\r\n" }
      output: [{ name: Ada, note: "says \"hi\",\ntwice" }, { name: Alan, note: "" }]
    - name: another delimiter
      input: { csv: "a|b\n1,5|2", delimiter: "|" }
      output: [{ a: "1,5", b: "2" }]
    - name: a short row
      input: { csv: "a,b\n1" }
      error: execution_failed
    - name: an open quote
      input: { csv: "a\n\"1" }
      error: execution_failed
