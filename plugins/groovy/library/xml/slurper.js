// provides: $XmlElement
// XmlSlurper, and the elements that it makes. Scripts mostly see them through a GPathResult.
'use strict';

const $XmlElement = $defineClass('groovy.xml.slurpersupport.Node');
const Attributes = $newClass('groovy.xml.slurpersupport.NamespaceAwareHashMap', $HashMap, [], undefined, false);

// What appendNode, replaceNode and plus leave in the tree: a closure or a list of values. It shows only when the tree is written.
const Pending = $privateClass('ReplacementNode', $ObjectClass, {
  build$(document) {
    if (typeof this.content === 'function') document.run$(this.content, this.result);
    else for (const item of this.content) document.yield$(item);
  },
  writeTo$() { return ''; },
});

const pending = (content, result) => {
  const node = $new(Pending);
  node.content = content;
  node.result = result;
  return node;
};

const isElement = child => $classOf(child) === $XmlElement;
const ignore = () => {};

$methods($xmlParser($defineClass('groovy.xml.XmlSlurper')), {
  setKeepWhitespace$1(keeps) { this.setKeepIgnorableWhitespace$1(keeps); },
  read$(source) {
    // The latest namespace of each prefix, in all that this slurper has read.
    const hints = this.hints ??= $hashMap(undefined), keepsSpace = this.keepsSpace;
    let current = null, text = '';
    const characters = more => { text += more; };
    const settle = () => {
      if (keepsSpace || text.trim$0() !== '') current.children.push(text);
      text = '';
    };
    const open = (name, uri, given) => {
      if (text !== '') settle();
      const element = $new($XmlElement);
      element.name = uri === '' ? name : $localName(name);
      element.uri = uri;
      element.given = given.length === 0 ? null : keyed(given, hints);
      element.attributes = element.replacements = null;
      element.hints = hints;
      element.children = [];
      element.parent = current;
      current?.children.push(element);
      current = element;
    };
    const close = () => {
      if (text !== '') settle();
      current = current.parent ?? current;
    };
    $readXml(source, this.hasNamespaces, this.allowsDoctype, { open, close, characters, section: characters, aside: ignore });
    if (this.hasNamespaces) hints.put$2('xml', $XML_NAMESPACE);
    return $rootPath(current);
  },
});

// Gives each attribute the key by which scripts find it, and turns declarations into hints.
const keyed = (given, hints) => {
  for (let i = 0; i < given.length; i += 3) {
    if (given[i + 1] === '') continue;
    if (given[i + 1] === $XMLNS_NAMESPACE) hints.put$2(given[i].slice(6), given[i + 2]);
    given[i] = given[i + 1] === $XMLNS_NAMESPACE ? null : `{${given[i + 1]}}${$localName(given[i])}`;
  }
  return given;
};

const expanded = (key, hints) => {
  const name = $stringArgument(key), colon = name.indexOf(':');
  if (colon < 0 || name.includes('{') || hints.size$0() === 0) return key;
  return `{${hints.get$1(name.slice(0, colon)) || $refuse(`The attribute ${name}, whose prefix is not declared,`)}}${name.slice(colon + 1)}`;
};

const plainMap = $HashMap.prototype;
const onlyString = value => value == null || typeof value === 'string' ? value : $raiseRoughly('ClassCastException', `A ${$typeName(value)} cannot be cast to String`);

const asAttributes = (map, hints) => {
  $setPrototypeOf(map, Attributes.prototype);
  map.hints = hints;
  return map;
};

$methods(Attributes, {
  get$1(key) { return $call(plainMap.get$1, this, expanded(key, this.hints)); },
  remove$1(key) { return $call(plainMap.remove$1, this, $show(expanded(key, this.hints))); },
  containsKey$1(key) { return $call(plainMap.containsKey$1, this, $show(expanded(key, this.hints))); },
  put$2(key, value) { return $call(plainMap.put$2, this, $show(expanded(key, this.hints)), typeof value === 'string' ? value : $refuseArgument(value)); },
  putAll$1: $Map.prototype.putAll$1,
  clone$0() { return asAttributes($call(plainMap.clone$0, this), this.hints); },
});

const prefixOf = (prefixes, uri) => prefixes.find$1(entry => entry.getValue$0() === uri)?.getKey$0();

// Finds the prefix for a namespace, and declares it if the document has none.
const prefixIn = (document, uri, namespaces, hints, declared) => {
  let prefix = prefixOf(document.pending, uri) ?? prefixOf(document.bound, uri);
  if (prefix !== undefined) return prefix;
  prefix = prefixOf(namespaces, uri) || prefixOf(hints, uri);
  for (let i = 0; !prefix; i++) {
    if (![document.pending, document.bound, namespaces].any$1(prefixes => prefixes.containsKey$1(`tag${i}`))) prefix = `tag${i}`;
  }
  document.declare$(prefix, uri);
  declared.push(prefix);
  return prefix;
};

$methods($XmlElement, {
  attribute$(key) {
    if (this.attributes !== null || key.includes(':')) return this.attributes$0().get$1(key);
    for (let i = 0; i < this.given?.length; i += 3) {
      if (this.given[i] === key) return this.given[i + 2];
    }
  },
  setAttribute$(key, value) { this.attributes$0().put$2(key, onlyString(value)); },
  // Gives a function that gives each child element of a name, or of any, and then undefined.
  cursor$(name) {
    const children = this.children, count = children.length;
    let at = 0;
    return () => {
      if (at < count && (children !== this.children || children.length !== count)) $refuse('Changing the children of an element in a loop over them');
      while (at < count) {
        const child = children[at++];
        if (typeof child !== 'string' && (name === '*' || child?.name === name) && isElement(child)) return child;
      }
    };
  },
  replaceNode$(content, result) {
    (this.replacements ??= []).push(pending(content, result));
    this.hints.hasReplacements = true;
  },
  replaceBody$(value) { this.children = [value]; },
  appendNode$(value, result) { this.children.push(typeof value === 'function' ? pending(value, result) : value); },
  writeTo$() {
    if (this.replacements?.length > 0) return '';
    return this.children.collect$1(child => $method(child, 'writeTo$') === undefined ? $javaText(child ?? $refuse('Writing null as XML')) : child.writeTo$()).join('');
  },
  buildWith$(document, namespaces) {
    if (this.replacements?.length > 0) {
      const replacement = this.replacements.pop();
      replacement.build$(document);
      return this.replacements.push(replacement);
    }
    const declared = [], prefixFor = uri => prefixIn(document, uri, namespaces, this.hints, declared);
    let attributes = this.given === null && this.attributes === null ? null : this.attributes$0();
    let hasQualified = false;
    for (let i = 0; i < this.given?.length; i += 3) hasQualified ||= this.given[i]?.[0] === '{';
    const isQualified = key => key[0] === '{' && this.given.includes(key);
    if (hasQualified) {
      attributes = $HashMap.new$1(attributes);
      for (const key of this.attributes.keys$().findAll$1(isQualified)) {
        attributes.put$2(`${prefixFor(key.slice(1, key.lastIndexOf('}')))}$${key}`, attributes.remove$1(key));
      }
    }
    if (hasQualified || this.uri !== '') document.prefix = prefixFor(this.uri);
    document.element$(this.name, attributes, () => {
      for (const child of this.children) {
        if (isElement(child)) child.buildWith$(document, namespaces);
        else if ($method(child, 'build$') !== undefined) child.build$(document);
        else document.yield$(child);
      }
    });
    for (const prefix of declared) document.pending.remove$1(prefix);
  },

  name$0() { return this.name; },
  namespaceURI$0() { return this.uri; },
  parent$0() { return this.parent; },
  children$0() { return $classOf(this.children) === $ArrayList ? $morph(this.children, $type('java.util.LinkedList').prototype) : this.children; },
  childNodes$0() { return $cursorIterator(this.cursor$('*')); },
  attributes$0() {
    if (this.attributes === null) {
      this.attributes = $hashMap(undefined);
      for (let i = (this.given?.length ?? 0) - 3; i >= 0; i -= 3) {
        if (this.given[i] !== null) this.attributes.put$2(this.given[i], this.given[i + 2]);
      }
      asAttributes(this.attributes, this.hints);
    }
    return this.attributes;
  },
  text$0() {
    let text = '';
    for (const child of this.children) text += typeof child === 'string' ? child : isElement(child) ? child.text$0() : $javaText(child);
    return text;
  },
  localText$0() { return $filtered(this.children, child => !isElement(child)).collect$1($javaText); },
  readMissing$(name) { return name === 'name' || name === 'attributes' || name === 'children' ? $invoke(this, name, []) : $refuse(`The property Node.${name}`); },
});
