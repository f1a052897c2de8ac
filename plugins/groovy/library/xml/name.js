// provides: $QName
// Names in a namespace.
'use strict';

const $QName = $defineClass('groovy.namespace.QName'), Namespace = $defineClass('groovy.xml.Namespace');

$statics($QName, {
  new$1(local) { return this.new$3('', local, ''); },
  new$2(uri, local) { return this.new$3(uri, local, ''); },
  new$3(uri, local, prefix) {
    const name = $new(this);
    name.uri = $stringArgument(uri ?? '');
    name.local = $stringArgument(local);
    name.prefix = $stringArgument(prefix);
    return name;
  },
});

// Compares with "prefix:local" or "uri:local", where either part may be the wildcard.
const isSpelled = (name, text, wildcard) => {
  const colon = text.lastIndexOf(':'), start = text.slice(0, colon), local = text.slice(colon + 1);
  return colon >= 0 && local !== '' && [name.prefix, name.uri, wildcard].includes(start) && (local === name.local || local === wildcard);
};

const agree = (a, b) => a === b || a === '*' || b === '*';

$methods($QName, {
  getNamespaceURI$0() { return this.uri; },
  getLocalPart$0() { return this.local; },
  getPrefix$0() { return this.prefix; },
  getQualifiedName$0() { return this.prefix === '' ? this.local : `${this.prefix}:${this.local}`; },
  toString$0() { return this.uri === '' ? this.local : `{${this.uri}}${this.local}`; },
  hashCode$0() { return $Math.imul(29, $hash(this.uri)) + $hash(this.local) | 0; },
  equals$1(other) { return typeof other === 'string' ? isSpelled(this, other, null) : $classOf(other) === $QName && this.uri === other.uri && this.local === other.local; },
  matches$1(other) {
    if (typeof other !== 'string') return $classOf(other) === $QName && agree(this.uri, other.uri) && agree(this.local, other.local);
    return other.includes(':') ? isSpelled(this, other, '*') : this.prefix === '' && other !== '' && other === this.local;
  },
});

$statics(Namespace, {
  new$1(uri) {
    const namespace = $new(this);
    namespace.uri = $stringArgument(uri).trim$0();
    return namespace;
  },
  new$2(uri, prefix) {
    const namespace = this.new$1(uri);
    namespace.prefix = $stringArgument(prefix).trim$0();
    return namespace;
  },
});

$methods(Namespace, {
  readMissing$(name) { return this.get$1(name); },
  get$1(local) { return $QName.new$3(this.uri, local, this.uri && (this.prefix ?? '')); },
  getUri$0() { return this.uri; },
  getPrefix$0() { return this.prefix; },
});
