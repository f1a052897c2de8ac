// provides: $toJSON
// JsonOutput, JsonSlurper and JsonBuilder.
'use strict';

function $toJSON(value) { return $writeJSON(value, false) ?? $writeJSON($plainData(value), false); }

const TOKEN = '"(?:[^"\\\\]++|\\\\.)*+"|[\\[\\]{},:]|[^\\s\\[\\]{},:"]+';

const indented = json => {
  let text = '', indent = '\n';
  for (const token of json.findAll$1(TOKEN)) {
    const first = token[0];
    if (first === '"') text += $writeJSON(token.includes('\\') ? $parseJSON(token) : token.slice(1, -1), false);
    else if (first === ':') text += ': ';
    else if (first === ',') text += `,${indent}`;
    else if (first === '{' || first === '[') text += first + (indent += '    ');
    else if (first === '}' || first === ']') text += (indent = indent.slice(0, -4)) + first;
    else text += token;
  }
  return text;
};

$statics($defineClass('groovy.json.JsonOutput'), {
  new$0() { return $new(this); },
  toJson$1(value) { return $toJSON(value); },
  prettyPrint$1(json) {
    if ($readStrictJSON($stringArgument(json)) === undefined) $refuse('Pretty-printing malformed JSON');
    return indented($show(json));
  },
  prettyPrint$2(json, keepsUnicode) { return $booleanArgument(keepsUnicode) ? $withPlainUnicode(this.prettyPrint$1(json)) : this.prettyPrint$1(json); },
});

const Slurper = $defineClass('groovy.json.JsonSlurper');
$statics(Slurper, {
  new$0() { return $new(this); },
  new$1(properties) { return $withProperties($new(this), properties); },
});

$methods(Slurper, {
  parseText$1(text) {
    if (text == null || $stringArgument(text) === '') $raise('IllegalArgumentException', 'Text must not be null or empty');
    if (this.type !== undefined && this.type.constantName !== 'CHAR_BUFFER') return $readWithParser($show(text), this.type);
    const value = $readStrictJSON($show(text));
    return value === undefined ? $readLooseJSON($show(text)) : value;
  },
  setType$1(type) {
    this.type = $argument(type, $type('groovy.json.JsonParserType'));
    return this;
  },
  parse$1(source) { return $isBytes(source) ? this.parse$2(source, 'UTF-8') : this.parseText$1($readerOf(source).getText$0() || $refuse('Parsing an empty reader')); },
  parse$2(source, charset) { return this.parseText$1(($isBytes(source) ? $decode(source, $charsetName(charset)) : $argument(source, $type('java.io.InputStream')).getText$1(charset)) || $refuse('Parsing no bytes as JSON')); },
});

// The classic parser makes a HashMap of each object.
const withHashMaps = value => {
  if ($kind(value) === $ARRAY_LIST) return value.collect$1(withHashMaps);
  if ($kind(value) !== $RECORD) return value;
  const map = $HashMap.new$0();
  for (const key of value.keys$()) map.put$2(key, withHashMaps(value.get$1(key)));
  return map;
};

const Classic = $defineClass('groovy.json.JsonSlurperClassic');
$statics(Classic, { new$0() { return $new(this); } });

$methods(Classic, {
  parse$1: Slurper.prototype.parse$1,
  parse$2: Slurper.prototype.parse$2,
  parseText$1(text) {
    const value = $readStrictJSON($stringArgument(text));
    return $isObject(value) ? withHashMaps(value) : $refuse('JsonSlurperClassic on anything but a well-formed object or array');
  },
});

const Builder = $defineClass('groovy.json.JsonBuilder');

$statics(Builder, {
  new$0() { return $new(this); },
  new$1(content) {
    const builder = $new(this);
    builder[$classOf(content).name === 'groovy.json.JsonGenerator' ? 'generator' : 'content'] = content;
    return builder;
  },
  new$2(content, generator) {
    const builder = this.new$1(content);
    builder.generator = $argument(generator, $type('groovy.json.JsonGenerator'));
    return builder;
  },
});

$methods(Builder, {
  takesAnyMethod$: true,
  invokeMissing$(name, args) {
    const [first, second] = args, last = args[args.length - 1];
    if ($isObjectMethod(name)) $refuseMethod('JsonBuilder', name, args);
    this.content = {};
    if (args.length === 0 || args.length === 1 && $isInstance(first, $Map)) {
      this.content.put$2(name, first ?? $HashMap.new$0());
    } else if (args.length > 2 || typeof last !== 'function') {
      $raise('JsonException', 'Expected no arguments, a single map, a single closure, or a map and closure as arguments.');
    } else {
      this.content.put$2(name, args.length === 1 ? $jsonContent(first) : $isInstance(first, $Map) ? $fillMap({}, [$omitted, first, $omitted, $jsonContent(second)]) : $jsonContents(first, second));
    }
    return this.content;
  },
  call$any(...args) {
    const [first, second] = args;
    if (args.length === 1 && first == null) $refuseArgument(first);
    if (args.length === 2 && typeof second === 'function') return this.content = $jsonContents(first, second);
    if (args.length === 1 && typeof first === 'function') return this.content = $jsonContent(first);
    return this.content = args.length !== 1 ? args : $isInstance(first, $Map) || $isInstance(first, $List) ? first : $isInstance(first, $JavaArray) ? $refuseArgument(first) : args;
  },
  writeTo$() { return this.toString$0(); },
  writeTo$1(writer) { return $writerArgument(writer).leftShift$1(this); },
  getContent$0() { return this.content; },
  toString$0() { return this.generator?.toJson$1(this.content) ?? $toJSON(this.content); },
  toPrettyString$0() { return indented(this.toString$0()); },
});
