// Map and Set. Their tables, and the methods that do not call back, are the VM's.
'use strict';

const MAP = 0, SET = 1; // the kinds of $newCollection

// Adds what a collection's constructor was given, through the collection's own method.
function $addAll(collection, methodName, iterable) {
  const add = collection[methodName];
  if (typeof add !== 'function') throw new $TypeError(`'${$describe(add)}' returned for property '${methodName}' of object '${$describe(collection)}' is not a function`);
  for (const item of iterable) {
    if (methodName === 'add') $call(add, collection, item);
    else if ($isObject(item)) $call(add, collection, item[0], item[1]);
    else throw new $TypeError(`Iterator value ${$describe(item)} is not an entry object`);
  }
}

function $requireKind(value, kind, method) {
  if (!$isObject(value) || $className(value) !== kind) {
    throw new $TypeError(`Method ${kind}.prototype.${method} called on incompatible receiver ${$describe(value)}`);
  }
}

const $Map = $globalConstructor(function Map(entries = undefined) {
  if (new.target === undefined) throw new $TypeError("Constructor Map requires 'new'");
  const map = $newCollection(MAP, $getPrototypeOf(this));
  if (entries != null && !$fillCollection(map, entries)) $addAll(map, 'set', entries);
  return map;
}, $MapPrototype);

const $Set = $globalConstructor(function Set(values = undefined) {
  if (new.target === undefined) throw new $TypeError("Constructor Set requires 'new'");
  const set = $newCollection(SET, $getPrototypeOf(this));
  if (values != null && !$fillCollection(set, values)) $addAll(set, 'add', values);
  return set;
}, $SetPrototype);

// The methods as they are at boot, for the library's own use.
const $mapGet = $MapPrototype.get, $mapSet = $MapPrototype.set, $mapDelete = $MapPrototype.delete, $mapSize = $MapPrototype['get size'];
const $setHas = $SetPrototype.has, $setAdd = $SetPrototype.add, $setDelete = $SetPrototype.delete;
const $setValues = $SetPrototype.values, $setSize = $SetPrototype['get size'];

$define($Map, {
  groupBy(items, keyOf) {
    const groups = new $Map();
    $group(items, keyOf, (key, item) => {
      const group = $call($mapGet, groups, key);
      if (group === undefined) $call($mapSet, groups, key, [item]);
      else $append(group, item);
    });
    return groups;
  },
});

$define($MapPrototype, {
  forEach(visit, self = undefined) {
    $requireKind(this, 'Map', 'forEach');
    visit = $callback(visit, self);
    for (const entry of $walk(this)) visit(entry[1], entry[0], this);
  },
});

$define($SetPrototype, {
  forEach(visit, self = undefined) {
    $requireKind(this, 'Set', 'forEach');
    visit = $callback(visit, self);
    for (const value of $walk(this)) visit(value, value, this);
  },
  keys: $setValues,
  union(other) { return $compareSets('union', this, other); },
  intersection(other) { return $compareSets('intersection', this, other); },
  difference(other) { return $compareSets('difference', this, other); },
  symmetricDifference(other) { return $compareSets('symmetricDifference', this, other); },
  isSubsetOf(other) { return $compareSets('isSubsetOf', this, other); },
  isSupersetOf(other) { return $compareSets('isSupersetOf', this, other); },
  isDisjointFrom(other) { return $compareSets('isDisjointFrom', this, other); },
});

function finish(constructor, iteratorPrototype, iterate, adder) {
  const { name, prototype } = constructor;
  $define(constructor, { get [$Symbol.species]() { return this; } });
  $define(prototype, { [$Symbol.toStringTag]: name });
  $putOwn(prototype, 'size', 12, prototype['get size'], undefined);
  delete prototype['get size'];
  $defineIteration(iteratorPrototype, name, prototype, iterate);
  $watch(prototype, adder);
}

finish($Map, $MapIteratorPrototype, $MapPrototype.entries, 'set');
finish($Set, $SetIteratorPrototype, $setValues, 'add');
