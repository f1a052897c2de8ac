// Maps. Each kind has get$1, put$2, remove$1, containsKey$1 and size$0, and lists its
// keys and values as new ArrayLists with keys$ and values$. A record's are natives.
'use strict';

const entriesText = (map, show, between) => {
  const keys = map.keys$(), values = map.values$(), parts = [];
  for (let i = 0; i < keys.length; i++) parts.push(show(keys[i]) + between + (values[i] === map ? '(this Map)' : show(values[i])));
  return parts.join(', ');
};

const sameEntries = (map, other, test) => {
  if (!$isInstance(other, $Map) || map.size$0() !== other.size$0()) return false;
  for (const key of map.keys$()) {
    if (!other.containsKey$1(key) || !test(map.get$1(key), other.get$1(key))) return false;
  }
  return true;
};

$methods($Map, {
  readKey$(name) { return this.get$1(name); },
  writeKey$(value, name) { this.put$2(name, value); },
  hasProperty$() { return true; },
  invokeMissing$(name, args) {
    const value = this.get$1(name);
    return typeof value === 'function' ? $apply(value, undefined, args) : $refuseMethod($typeName(this), name, args);
  },
  show$() { return this.size$0() === 0 ? '[:]' : `[${entriesText(this, $show, ':')}]`; },
  javaText$() { return `{${entriesText(this, $javaText, '=')}}`; },
  json$() {
    const record = {}, keys = this.keys$(), values = this.values$();
    for (let i = 0; i < keys.length; i++) {
      if (keys[i] == null) $raise('IllegalArgumentException', "Maps with null keys can't be converted to JSON");
      record.put$2($javaText(keys[i]), values[i]);
    }
    return record.size$0() === keys.length ? record : $refuse('Writing a map with two keys of the same text as JSON');
  },

  toString$0() { return this.show$(); },
  isCase$1(key) { return $truth(this.get$1(key)); },
  equals$1(other) { return sameEntries(this, other, $same); },
  equalsLoosely$(other) { return sameEntries(this, other, $equals); },
  hashCode$0() {
    let hash = 0;
    for (const key of this.keys$()) hash = hash + ($hash(key) ^ $hash(this.get$1(key))) | 0;
    return hash;
  },
  asBoolean$0() { return this.size$0() !== 0; },
  getAt$1(key) { return this.get$1($isText(key) ? $show(key) : key); },
  putAt$2(key, value) { this.put$2($isText(key) ? $show(key) : key, value); },
  putAll$1(other) {
    const keys = $argument(other, $Map).keys$(), values = other.values$();
    for (let i = 0; i < keys.length; i++) this.put$2(keys[i], values[i]);
  },
});

$methods($LazyMap, { toString$0() { return this.javaText$(); } });
