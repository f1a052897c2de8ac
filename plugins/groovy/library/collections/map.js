// Maps. Each kind has get$1, put$2, remove$1, containsKey$1 and size$0, and lists its keys,
// values and entries as new ArrayLists with keys$, values$ and entries$. A record's are natives.
'use strict';

const entriesText = (map, show, between) => {
  const keys = map.keys$(), values = map.values$(), parts = [];
  for (let i = 0; i < keys.length; i++) parts.push(show(keys[i]) + between + (values[i] === map ? '(this Map)' : show(values[i])));
  return parts.join(', ');
};

const sameEntries = (map, other, test) => {
  if (!$isMap(other) || map.size$0() !== other.size$0()) return false;
  for (const key of map.keys$()) {
    if (!other.containsKey$1(key) || !test(map.get$1(key), other.get$1(key))) return false;
  }
  return true;
};

// An entry has a key and a value. A record keeps none, so its entries are made on demand and look in it.
const RecordEntry = $newClass('java.util.LinkedHashMap$Entry', $MapEntry, [], undefined, false);

const recordEntry = (map, key, value) => {
  const entry = $new(RecordEntry);
  entry.key = key;
  entry.value = value;
  entry.map = map;
  return entry;
};

$methods($MapEntry, {
  json$() { return { key: this.key, value: this.getValue$0() }; },
  equalsLoosely$(other) { return $isInstance(other, $MapEntry) && $same(this.key, other.key) && $equals(this.getValue$0(), other.getValue$0()); },
  getKey$0() { return this.key; },
  getValue$0() { return this.value; },
  setValue$1(value) {
    const old = this.value;
    this.value = value;
    return old;
  },
  toString$0() { return `${$javaText(this.key)}=${$javaText(this.getValue$0())}`; },
  equals$1(other) { return $isInstance(other, $MapEntry) && $same(this.key, other.key) && $same(this.getValue$0(), other.getValue$0()); },
  hashCode$0() { return $hash(this.key) ^ $hash(this.getValue$0()); },
});

$methods(RecordEntry, {
  getValue$0() { return this.value = this.map.get$1(this.key) ?? (this.map.containsKey$1(this.key) ? null : this.value); },
  setValue$1(value) {
    const old = this.getValue$0();
    if (this.map.containsKey$1(this.key)) this.map.put$2(this.key, value);
    this.value = value;
    return old;
  },
});

$statics($MapEntry, {
  comparingByKey$0() { return this.comparingByKey$1(null); },
  comparingByKey$1(order) { return $comparatorBy(entry => entry.getKey$0(), order); },
  comparingByValue$0() { return this.comparingByValue$1(null); },
  comparingByValue$1(order) { return $comparatorBy(entry => entry.getValue$0(), order); },
});

// Calls a closure with each entry, or with its key and value if it takes two. Then use gets the
// result, the key and the value. The first thing that use gives ends the walk, and is its result.
function $walkMap(map, closure, use) {
  const takesTwo = $arity($closureArgument(closure)) === 2, isRecord = $kind(map) === $RECORD;
  const revision = map.revision$(), advance = isRecord ? undefined : map.cursor$();
  for (let item = isRecord ? $keyAfter(map) : advance(), next; item != null; item = next) {
    if (map.revision$() !== revision) map.changedInLoop$();
    next = isRecord ? $keyAfter(map, item) : advance();
    if (isRecord && next === undefined) map.changedInLoop$();
    const key = isRecord ? item : item.key, value = isRecord ? map.get$1(key) : item.getValue$0();
    const outcome = use(takesTwo ? closure(key, value) : closure(isRecord ? recordEntry(map, key, value) : item), key, value, item);
    if (outcome !== undefined) return outcome;
  }
}

function $putEntries(map, entries) {
  for (const entry of entries) map.put$2($argument(entry, $MapEntry).getKey$0(), entry.getValue$0());
  return map;
}

// Stores what a closure of compute or merge gave, where null removes the key.
const settle = (map, key, closure, args) => {
  const revision = map.revision$(), value = $apply(closure, undefined, args);
  if (map.revision$() !== revision) map.changedInLoop$();
  if (value == null) map.remove$1(key);
  else map.putComputed$(key, value);
  return value;
};

const withEntries = (map, change) => $putEntries(map.blank$(), change(map.entries$()));

const entryTest = closure => $arity($closureArgument(closure)) === 2 ? entry => closure(entry.key, entry.getValue$0()) : closure;

// Groovy compares the entries themselves, so the order of a sorted map has no say.
const isEntryOf = (entry, map) => $method(map, 'tree$') !== undefined ? map.any$1(other => $equals(entry, other)) :
  map.containsKey$1(entry.key) && $equals(entry.getValue$0(), map.get$1(entry.key));
const sharing = (map, other, isShared) => withEntries(map, entries => $filtered(entries, entry => isEntryOf(entry, other) === isShared));

const holds = (map, key, value) => $same(map.get$1(key), value) && (value != null || map.containsKey$1(key));

const keyArgument = key => $kind(key) === $GSTRING ? $show(key) : key;

$methods($Map, {
  readKey$(name) { return this.get$1(name); },
  writeKey$(value, name) { this.put$2(name, value); },
  hasProperty$() { return true; },
  invokeMissing$(name, args) {
    const value = ($kind(this) === $RECORD ? this.containsKey$1(name) : this.keys$().includes(name)) ? this.get$1(name) : null; // a sorted map may reject a text
    return typeof value === 'function' ? $apply(value, undefined, args) : $invokeSeldom(this, $typeName(this), name, args);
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
  same$(other) { return sameEntries(this, other, $same); },
  equalsLoosely$(other) { return sameEntries(this, other, $equals); },
  keys$() { return this.entries$().collect$1(entry => entry.key); },
  values$() { return this.entries$().collect$1(entry => entry.value); },
  // Gives a function that gives each entry in turn, and then null.
  cursor$() {
    const entries = this.entries$();
    return () => entries.shift();
  },
  // An empty map of the kind that Groovy finds similar, and a copy for the + operator.
  blank$() { return {}; },
  copy$() { return $responds(this, 'clone', 0) ? this.clone$0() : $putEntries(this.blank$(), this.entries$()); },
  // Counts the keys that have come and gone. A view has the count of its map.
  revision$() { return this.map?.revision$() ?? this.size$0() + 2 * (this.removals ?? 0); },
  changedInLoop$() { $raise('ConcurrentModificationException'); },
  // A HashMap's compute and merge have their own way to make room and to insert.
  beforeCompute$() {},
  putComputed$(key, value) { this.put$2(key, value); },

  toString$0() { return this.show$(); },
  toMapString$0() { return this.show$(); },
  isCase$1(key) { return $truth(this.get$1(key)); },
  equals$1(other) { return this.equalsLoosely$(other); },
  hashCode$0() { return this.entries$().inject$2(0, (hash, entry) => hash + entry.hashCode$0() | 0); },
  asBoolean$0() { return this.size$0() !== 0; },
  isEmpty$0() { return this.size$0() === 0; },
  iterator$0() { return $entryIterator(this, $identity); },
  keySet$0() { return $keySet(this); },
  values$0() { return $valuesView(this); },
  entrySet$0() { return $entrySet(this); },
  containsValue$1(value) { return this.values$().contains$1(value); },
  getAt$1(key) { return this.get$1(keyArgument(key)); },
  putAt$2(key, value) {
    this.put$2(keyArgument(key), value);
    return $isText(key) ? null : value;
  },
  get$2(key, fallback) {
    if (!this.containsKey$1(key)) this.put$2(key, fallback);
    return this.get$1(key);
  },
  getOrDefault$2(key, fallback) { return this.get$1(key) ?? (this.containsKey$1(key) ? null : fallback); },

  putAll$1(other) {
    if ($isCollection(other)) return $putEntries(this, other);
    const keys = $mapArgument(other).keys$(), values = other.values$();
    for (let i = 0; i < keys.length; i++) this.put$2(keys[i], values[i]);
  },
  leftShift$1(other) {
    this.putAll$1($isMap(other) ? other : [$argument(other, $MapEntry)]);
    return this;
  },
  putIfAbsent$2(key, value) { return this.get$1(key) ?? this.put$2(key, value); },
  replace$2(key, value) { return this.get$1(key) != null || this.containsKey$1(key) ? this.put$2(key, value) : null; },
  replace$3(key, old, value) { return holds(this, key, old) && (this.put$2(key, value), true); },
  remove$2(key, value) { return holds(this, key, value) && (this.remove$1(key), true); },
  computeIfAbsent$2(key, closure) {
    $closureArgument(closure);
    this.beforeCompute$();
    const old = this.get$1(key);
    if (old != null) return old;
    const revision = this.revision$(), value = closure(key);
    if (this.revision$() !== revision) this.changedInLoop$();
    if (value != null) this.putComputed$(key, value);
    return value;
  },
  computeIfPresent$2(key, closure) { return $closureArgument(closure) && this.get$1(key) == null ? null : settle(this, key, closure, [key, this.get$1(key)]); },
  compute$2(key, closure) {
    $closureArgument(closure);
    this.beforeCompute$();
    return settle(this, key, closure, [key, this.get$1(key)]);
  },
  merge$3(key, value, closure) {
    $closureArgument(closure);
    if (value == null) $raise('NullPointerException');
    this.beforeCompute$();
    const old = this.get$1(key);
    return old == null ? settle(this, key, $identity, [value]) : settle(this, key, closure, [old, value]);
  },
  replaceAll$1(closure) {
    $closureArgument(closure);
    for (const entry of this) entry.setValue$1(closure(entry.key, entry.getValue$0()));
  },
  clear$0() {
    for (const key of this.keys$().reverse()) this.remove$1(key);
  },
  removeAll$1(test) { return this.entrySet$0().removeAll$1(entryTest(test)); },
  retainAll$1(test) { return this.entrySet$0().retainAll$1(entryTest(test)); },

  forEach$1(action) {
    const revision = this.revision$();
    $closureArgument(action);
    this.each$1((key, value) => action(key, value));
    if (this.revision$() !== revision) this.changedInLoop$();
  },
  each$1(closure) {
    $walkMap(this, closure, () => {});
    return this;
  },
  eachWithIndex$1(closure) {
    const arity = $arity($closureArgument(closure));
    let i = 0;
    return this.each$1(arity === 3 ? (key, value) => closure(key, value, i++) : arity === 2 ? entry => closure(entry, i++) : closure);
  },
  reverseEach$1(closure) {
    this.entries$().reverse().each$1(entryTest(closure));
    return this;
  },
  collect$1(closure) {
    const results = [];
    $walkMap(this, closure, result => { results.push(result); });
    return results;
  },
  collectEntries$1(closure) { return this.collectEntries$2(this.blank$(), closure); },
  every$1(test) { return $walkMap(this, test, result => $truth(result) ? undefined : false) ?? true; },
  any$1(test) { return $walkMap(this, test, result => $truth(result) || undefined) ?? false; },
  find$1(test) {
    return $walkMap(this, test, (result, key, value, item) => !$truth(result) ? undefined : item === key ? recordEntry(this, key, value) : item);
  },
  findAll$1(test) {
    const results = this.blank$();
    $walkMap(this, test, (result, key, value) => { if ($truth(result)) results.put$2(key, value); });
    return results;
  },
  findResult$1(closure) { return $walkMap(this, closure, result => result ?? undefined); },
  inject$2(result, closure) {
    this.each$1($arity($closureArgument(closure)) === 3 ? (key, value) => result = closure(result, key, value) : entry => result = closure(result, entry));
    return result;
  },
  groupEntriesBy$1(closure) { return this.entries$().groupBy$1(entryTest(closure)); },
  groupBy$1(closure) {
    if (typeof closure !== 'function') return $groupByAll(this, $listOf($argument(closure, $List)));
    return this.groupEntriesBy$1(closure).collectEntries$1((key, entries) => [key, $putEntries(this.blank$(), entries)]);
  },
  groupBy$any(...closures) { return $groupByAll(this, closures); },
  min$1(order) { return this.entries$().min$1($closureArgument(order)); },
  max$1(order) { return this.entries$().max$1($closureArgument(order)); },
  sort$0() { return this.sort$1(null); },
  sort$1(order) { return typeof order === 'function' ? this.toSorted$1(order) : $treeMap(order).leftShift$1(this); },
  toSorted$0() { return this.toSorted$1(entry => entry.getValue$0()); },
  toSorted$1(order) { return $putEntries({}, $sortedBy(this.entries$(), order)); },
  subMap$1(keys) {
    const results = {};
    for (const key of $manyArgument(keys)) {
      if (this.containsKey$1(key)) results.put$2(key, this.get$1(key));
    }
    return results;
  },
  subMap$any(...keys) { return this.subMap$1(keys); },
  take$1(count) { return withEntries(this, entries => entries.take$1(count)); },
  drop$1(count) { return count === 0 ? this.copy$() : withEntries(this, entries => entries.drop$1(count)); },
  takeWhile$1(test) {
    const results = this.blank$();
    $walkMap(this, test, (result, key, value) => $truth(result) ? void results.put$2(key, value) : true);
    return results;
  },
  dropWhile$1(test) { return withEntries(this, entries => entries.dropWhile$1(entryTest(test))); },
  plus$1(other) {
    if ($isText(other)) return this.show$() + $show(other);
    const result = this.copy$();
    result.putAll$1(other);
    return result;
  },
  minus$1(other) { return sharing(this, $mapArgument(other), false); },
  intersect$1(other) { return sharing(this, $mapArgument(other), true); },
  withDefault$1(closure) { return $mapWithDefault(this, $closureArgument(closure)); },
  asImmutable$0() { return $unmodifiable($putEntries(this.blank$(), this.entries$())); },
  asUnmodifiable$0() { return $unmodifiable(this); },
});

$methods($Record, {
  entries$() { return this.keys$().collect$1(key => recordEntry(this, key, this.get$1(key))); },
  cursor$() {
    let key;
    return () => {
      key = key === undefined ? $keyAfter(this) : $keyAfter(this, key);
      if (key === undefined) this.changedInLoop$();
      return key === null ? null : recordEntry(this, key, this.get$1(key));
    };
  },
  copy$() { return {}.leftShift$1(this); },
  // The clone of a LazyMap is null until something has read the map, and reads are not tracked here.
  clone$0() { return $classOf(this) === $LazyMap ? $refuse('Cloning a map that was parsed from JSON (write [*:map])') : this.copy$(); },
});

// Only a script's own call of put makes a String of a GString for a LazyMap.
const stringKey = key => typeof key === 'string' ? key : $refuse(`A key of type ${$typeName(key)} in a map that was parsed from JSON`);

$methods($LazyMap, {
  putComputed$(key, value) { this.put$2(stringKey(key), value); },
  toString$0() { return this.javaText$(); },
  get$2(key, fallback) { return $call($Map.prototype.get$2, this, stringKey(key), fallback); },
  putIfAbsent$2(key, value) { return this.get$1(stringKey(key)) ?? this.put$2(key, value); },
  putAll$1(other) {
    if ($kind(other) !== $RECORD) other.each$1(entry => stringKey(entry.getKey$0()));
    return $call($Map.prototype.putAll$1, this, other);
  },
});

$statics($Map, {
  of$any(...keysAndValues) { return $immutableMap(keysAndValues.length % 2 === 0 ? keysAndValues.collate$1(2) : $refuse('Map.of with an odd count')); },
  ofEntries$any(...entries) { return $immutableMap(entries.collect$1(entry => [entry.getKey$0(), entry.getValue$0()])); },
  copyOf$1(map) { return $immutableMap($mapArgument(map).collect$1((key, value) => [key, value])); },
  entry$2(key, value) { return $immutableEntry($nonNull(key), $nonNull(value)); },
});

$statics($HashMap, {
  new$0() { return $hashMap(undefined); },
  new$1(source) { return $isMap(source) ? $hashMap(undefined).leftShift$1(source) : $hashMap($capacityArgument(source)); },
});

$statics($LinkedHashMap, {
  from$(value) { return $isMap(value) ? this.new$1(value) : undefined; },
  new$0() { return {}; },
  new$1(source) { return $isMap(source) ? {}.leftShift$1(source) : $capacityArgument(source) >= 0 && {}; },
});
$statics($HashMap, { from$: $LinkedHashMap.from$ });
