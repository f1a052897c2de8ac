// provides:
// YamlSlurper and YamlBuilder. Groovy takes both by way of JSON, with Jackson's rules for scalars.
'use strict';

const NULLS = ['', '~', 'null', 'Null', 'NULL'];
const TRUTHS = 'true True TRUE yes Yes YES on On ON'.split(' '), FALSEHOODS = 'false False FALSE no No NO off Off OFF'.split(' ');

const numberOf = text => {
  if (text.matches$1('[-+]?(0|[1-9](_?\\d){0,17})')) return $parseNumber(text.replaceAll('_', ''), $LONG);
  if (text.matches$1('0[0-7]{1,10}|0x\\p{XDigit}{1,7}')) return $Long.decode$1(text);
  if (text.matches$1('[-+]?((\\d+\\.\\d*|\\.\\d+)([eE][-+]?\\d\\d?)?|\\d+[eE][-+]?\\d\\d?)')) return $parseNumber(text, $DOUBLE);
  const isOdd = text.matches$1('[-+]?(\\.(?i:inf|nan)|0[xb][\\p{XDigit}_]+|[\\d_]*\\.?[\\d_]*([eE][-+]?\\d+)?|[\\d_:]+\\.[\\d_]*)') && text.matches$1('.*[\\dnN].*') && !text.matches$1('0\\d*[89]\\d*');
  return isOdd ? $refuse(`The YAML number ${text}`) : text;
};

const plainValue = text => {
  if (NULLS.includes(text)) return null;
  if (TRUTHS.includes(text) || FALSEHOODS.includes(text)) return TRUTHS.includes(text);
  return text.length < 1024 && '+-.0123456789'.includes(text[0]) ? numberOf(text) : text;
};

// Reads a node of the outline that the host makes.
const valueOf = node => {
  if (typeof node === 'string') return node[0] === ' ' ? plainValue(node.slice(1)) : node.slice(1);
  if (node[0] === '[') return node.slice(1).collect$1(valueOf);
  const map = {};
  for (let i = 1; i < node.length; i += 2) map.put$2(typeof node[i] === 'string' ? node[i].slice(1) : $refuse('A YAML key that is no scalar'), valueOf(node[i + 1]));
  return map;
};

const Slurper = $defineClass('groovy.yaml.YamlSlurper');

$statics(Slurper, { new$0() { return $new(this); } });
$methods(Slurper, {
  parse$1(source) { return this.parseText$1($readerOf(source).getText$0()); },
  parseText$1(text) {
    const documents = valueOf($parseJSON($host('outlineYAML', $stringArgument(text)) || $refuse('Parsing malformed YAML')));
    return $parseJSON($toJSON(documents.length === 1 ? documents[0] : documents));
  },
});

const WIDTH = 80, ESCAPES = { '"': '\\"', '\\': '\\\\', '\n': '\\n', '\r': '\\r', '\t': '\\t' };

// Quotes a text that starts at a column, and folds it as SnakeYAML does.
const quoted = (text, column, indent) => {
  let out = '"', start = 0;
  const write = part => {
    out += part;
    column += part.length;
  };
  column++;
  for (let end = 0; end < text.length; end++) {
    const unit = text[end];
    if (unit < ' ' || unit > '~' || unit === '"' || unit === '\\') {
      write(text.slice(start, end) + (ESCAPES[unit] ?? (unit > '\xA0' && unit < '\u2028' || unit > '\u2029' && unit < '\uD800' ? unit : $refuse('Writing this character as YAML'))));
      start = end + 1;
    }
    if (end === 0 || end >= text.length - 1 || unit !== ' ' && start < end || column + end - start <= WIDTH) continue;
    out += `${text.slice(start, end)}\\\n`;
    start = $Math.max(start, end);
    column = 0;
    write(' '.repeat(indent) + (text[start] === ' ' ? '\\' : ''));
  }
  return `${out}${text.slice(start)}"`;
};

const keyText = key => {
  if (key.length > 60) $refuse('Writing so long a key as YAML');
  if ([...NULLS, ...TRUTHS, ...FALSEHOODS, 'y', 'Y', 'n', 'N'].includes(key) && key !== '' || key.matches$1('[-+.\\d][\\w./-]*')) return `"${key}"`;
  return key.matches$1('[A-Za-z_/$]([ :]?[\\w./$-])*') ? key : $refuse(`Writing the key '${key}' as YAML`);
};

const isBlock = value => $isObject(value) && !value.isEmpty$0();

// Writes a value that starts at a column, in a collection with that indent.
const inline = (value, column, indent) => {
  if (typeof value === 'string') return quoted(value, column, indent + 2);
  return $isObject(value) ? $toJSON(value) : $show($kind(value) === $BIG_DECIMAL ? value.toDouble$0() : value);
};

// Writes a collection that has items, but for the indent of its first line.
const block = (value, indent) => {
  const newLine = `\n${' '.repeat(indent)}`;
  if ($isList(value)) return $joinTexts(newLine, value, item => `- ${isBlock(item) ? block(item, indent + 2) : inline(item, indent + 2, indent)}`);
  return $joinTexts(newLine, value.keys$(), key => {
    const item = value.get$1(key), head = `${keyText(key)}:`;
    if (!isBlock(item)) return `${head} ${inline(item, indent + head.length + 1, indent)}`;
    return head + newLine + ($isList(item) ? block(item, indent) : `  ${block(item, indent + 2)}`);
  });
};

const Builder = $defineClass('groovy.yaml.YamlBuilder');

$statics(Builder, { new$0() { return $new(this); } });
for (const key of 'takesAnyMethod$ invokeMissing$ call$any writeTo$ writeTo$1 getContent$0'.split(' ')) Builder.prototype[key] = $type('groovy.json.JsonBuilder').prototype[key];
$methods(Builder, {
  toString$0() {
    const value = $parseJSON($toJSON(this.content));
    return isBlock(value) ? `---\n${block(value, 0)}\n` : $refuse('Writing YAML that is no map or list, or an empty one,');
  },
});
