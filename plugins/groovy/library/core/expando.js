// provides: $Expando
// Expando: an object whose properties and methods are the entries of a map.
'use strict';

const $Expando = $defineClass('groovy.util.Expando');

// A closure of one of these names would replace a method of Object.
const plain = (expando, name) => typeof expando.map.get$1(name) === 'function' ? $refuse(`An Expando's own ${name}`) : expando;

$statics($Expando, {
  new$0() { return this.new$1({}); },
  new$1(map) {
    const expando = $new(this);
    expando.map = $mapArgument(map);
    return expando;
  },
});

$methods($Expando, {
  readKey$(name) { return this.map.get$1(name) ?? (name === 'class' || name === 'properties' || name === 'metaClass' ? $invoke(this, `get${$capitalized(name)}`, []) : null); },
  writeKey$(value, name) { this.map.put$2(name, value); },
  hasProperty$() { return true; },
  json$() { return this.map; },
  invokeMissing$(name, args) {
    const closure = this.map.get$1(name);
    if (typeof closure !== 'function') $refuseMethod('Expando', name, args);
    const copy = closure.clone$0();
    copy.setDelegate$1(this);
    return $apply(copy, undefined, args);
  },
  getProperties$0() { return this.map; },
  getProperty$1(name) { return this.readKey$($textArgument(name)); },
  setProperty$2(name, value) { this.writeKey$(value, $textArgument(name)); },
  toString$0() { return $javaText(plain(this, 'toString').map); },
  equals$1(other) { return plain(this, 'equals') === other; },
  hashCode$0() { $refuse("An Expando's hash"); },
});
