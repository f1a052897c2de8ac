// provides: $streamedXml
// StreamingMarkupBuilder, whose closures run each time that their XML is written.
'use strict';

const Builder = $defineClass('groovy.xml.StreamingMarkupBuilder');

// The delegate of the closures. It has none of Object's methods, since every call is an element.
const Document = $newClass('groovy.xml.streamingmarkupsupport.BaseMarkupBuilder$Document', null, [], undefined, false);

// What out, unescaped and the like stand for in a closure.
const Sink = $privateClass('OutputSink', $ObjectClass, {
  leftShift$1(value) {
    this.document.prefix = 'mkp';
    this.document.invokeMissing$(this.command, [value]);
    return this;
  },
});

const KEYWORDS = 'http://www.codehaus.org/Groovy/markup/keywords', DEFAULT_PREFIX = ':';
const sinks = { out: 'yield', unescaped: 'yieldUnescaped', namespaces: 'declareNamespace', pi: 'pi', comment: 'comment' };
const unencodable = { 'US-ASCII': '[^\\x00-\\x7F]', 'ISO-8859-1': '[^\\x00-\\xFF]', 'UTF-8': '', 'UTF-16': '' };

// Writes a document, whose content comes from a function that takes it.
const written = (builder, encoding, content) => {
  const document = $new(Document);
  document.builder = builder;
  document.encoding = encoding;
  document.text = document.prefix = '';
  document.quote = null; // while it is in an attribute's value
  document.pending = $hashMap(undefined);
  document.bound = $hashMap(undefined).leftShift$1({ xml: $XML_NAMESPACE, mkp: KEYWORDS });
  const pattern = unencodable.get$1(encoding == null ? 'US-ASCII' : $charsetName($stringArgument(encoding))) ?? $refuse(`XML in the encoding ${encoding}`);
  content(document);
  if ($search($regex('[\\uD800-\\uDFFF]'), document.text, 0) !== null) $refuse('Writing half a surrogate pair as XML');
  return pattern === '' ? document.text : document.text.replaceAll$2(pattern, found => `&#x${$Integer.toHexString$1(found.codePointAt(0))};`);
};

const Bound = $privateClass('groovy.lang.Closure$WritableClosure', $ObjectClass, {
  writeTo$(writer) { return written(this.builder, this.encoding ?? writer?.charset, this.content); },
  toString$0() { return this.writeTo$(); },
  writeTo$1(writer) { return $writerArgument(writer).leftShift$1(this); },
}, [$type('groovy.lang.Writable')]);

const bound = (builder, content) => {
  const result = $new(Bound);
  result.builder = builder;
  result.encoding = builder.encoding;
  result.content = content;
  return result;
};

function $streamedXml(node) { return written(Builder.new$0(), 'UTF-8', document => document.yield$(node)); }

$statics(Builder, {
  new$0() { return $new(this); },
  new$1(properties) { return $withProperties($new(this), properties); },
});

$flags(Builder, { useDoubleQuotes: false, expandEmptyElements: false });
$methods(Builder, {
  getEncoding$0() { return this.encoding; },
  setEncoding$1(encoding) { this.encoding = encoding; },
  bind$1(closure) { return $closureArgument(closure) && bound(this, document => document.run$(closure, document)); },
  bindNode$1(node) { return bound(this, document => document.yield$(node)); },
});

const quoteOf = document => document.builder.useDoubleQuotes ? '"' : "'";
const isBound = (document, prefix) => document.bound.containsKey$1(prefix) || document.pending.containsKey$1(prefix);

const write = (document, text) => { document.text += document.quote === null ? text : $escapeInQuotes(text, document.quote); };

// The text that << gives a Writer.
const plainText = value => typeof value === 'function' ? $refuseArgument(value) : $method(value, 'writeTo$') === undefined ? $show(value) : value.writeTo$();

const writeAttribute = (document, name, value) => {
  write(document, ` ${name}=${quoteOf(document)}`);
  document.quote = quoteOf(document);
  document.yield$(value);
  document.quote = null;
  document.text += quoteOf(document);
};

// A key of the form prefix$name, or prefix${uri}name, has a prefix.
const attributeName = (document, key) => {
  if (!key.includes('$')) return key;
  const [prefix, name] = key.tokenize$1('$');
  if (!isBound(document, prefix)) $raise('GroovyRuntimeException', `bad attribute namespace tag: ${prefix} in ${key}`);
  return `${prefix}:${name.includes('}') ? name.tokenize$1('}')[1] : name}`;
};

const writeInstruction = (document, target, content) => {
  const pair = entry => {
    const value = $show(entry.getValue$0()), quote = value.includes("'") || document.builder.useDoubleQuotes && !value.includes('"') ? '"' : "'";
    return ` ${$show(entry.getKey$0())}=${quote}${value}${quote}`;
  };
  write(document, `<?${$show(target)}${$isMap(content) ? $listOf(content).collect$1(pair).join('') : ` ${$show(content)}`}?>`);
};

const runKeyword = (document, name, attributes, body) => {
  const quote = quoteOf(document);
  switch (name) {
    case 'yield': return document.yield$(body);
    case 'yieldUnescaped': return write(document, plainText(body));
    case 'comment': return write(document, `<!--${$escapeText(plainText(body))}-->`);
    case 'xmlDeclaration': return write(document, `<?xml version=${quote}1.0${quote}${document.encoding == null ? '' : ` encoding=${quote}${document.encoding}${quote}`}?>\n`);
    case 'pi': return attributes?.each$1(entry => writeInstruction(document, entry.getKey$0(), entry.getValue$0()));
    case 'declareNamespace': return attributes?.each$1(entry => document.declare$($stringArgument(entry.getKey$0()) || DEFAULT_PREFIX, $textArgument(entry.getValue$0())));
    default: return $refuse(`The method mkp.${name}()`);
  }
};

$methods(Document, {
  takesAnyMethod$: true,
  hasProperty$() { return true; },
  // Any other property is the prefix of the next element.
  readKey$(name) {
    if (!sinks.containsKey$1(name)) return this.prefix = name, this;
    const sink = $new(Sink);
    sink.document = this;
    sink.command = sinks.get$1(name);
    return sink;
  },
  invokeMissing$(name, args) {
    let attributes = null, body = null;
    if (this.prefix === '') $checkElement(name, args);
    for (const arg of args) {
      if ($isMap(arg)) attributes = arg;
      else body = arg;
      if (typeof arg === 'function') arg.setDelegate$1(this);
    }
    if (this.prefix !== 'mkp') return this.element$(name, attributes, body == null ? null : () => this.yield$(body));
    this.prefix = '';
    runKeyword(this, name, attributes, body);
  },
  declare$(prefix, uri) { if (this.bound.get$1(prefix) !== uri) this.pending.put$2(prefix, uri); },
  run$(closure, argument) {
    const copy = closure.clone$0();
    copy.setDelegate$1(this);
    copy(argument);
  },
  // Writes each item of a value as content. Groovy takes a map for attributes, which content does not have.
  yield$(value) {
    if ($isText(value)) return write(this, $escapeText($show(value)));
    if (value == null || $isMap(value)) return;
    if ($classOf(value) === Bound) $refuse('Yielding what bind gives, other than unescaped,');
    for (const item of $isInstance(value, $Iterable) || $isJavaArray(value) || $classOf(value).name === 'groovy.util.Node' || $isInstance(value, $Iterator) ? value : [value]) {
      if (typeof item === 'function') this.run$(item, this);
      else if ($method(item, 'build$') !== undefined) item.build$(this);
      else write(this, $escapeText($kind(item) === $GSTRING ? $refuseArgument(item) : plainText(item)));
    }
  },
  element$(name, attributes, writeContent) {
    const { prefix, pending, bound } = this, hidden = [];
    this.prefix = '';
    if (prefix !== '' && !isBound(this, prefix)) $raise('GroovyRuntimeException', `Namespace prefix: ${prefix} is not bound to a URI`);
    const tag = prefix === '' || prefix === DEFAULT_PREFIX || pending.get$1(prefix) === '' ? name : `${prefix}:${name}`;
    write(this, `<${tag}`);
    if (attributes !== null) for (const entry of attributes) writeAttribute(this, attributeName(this, $textArgument(entry.getKey$0())), entry.getValue$0());
    const declared = pending.size$0() === 0 ? null : pending.clone$0();
    for (const key of declared === null ? [] : pending.keys$()) {
      if (pending.get$1(key) === '') continue;
      hidden.push([key, bound.put$2(key, pending.get$1(key))]);
      writeAttribute(this, key === DEFAULT_PREFIX ? 'xmlns' : `xmlns:${key}`, pending.get$1(key));
    }
    if (writeContent === null && !this.builder.expandEmptyElements) {
      write(this, '/>');
    } else {
      write(this, '>');
      pending.clear$0();
      writeContent?.();
      pending.clear$0();
      if (declared !== null) pending.putAll$1(declared);
      write(this, `</${tag}>`);
    }
    for (const [key, uri] of hidden) {
      if (uri == null) bound.remove$1(key);
      else bound.put$2(key, uri);
    }
  },
});
