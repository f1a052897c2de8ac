// provides: $compareSets
//
// The methods of Set that take another set, or any object with size, has and keys.
'use strict';

const sizeOf = set => $call($setSize, set);
const contains = (set, value) => $call($setHas, set, value);

const copyOf = set => {
  const copy = new $Set();
  for (const value of $walk(set)) $call($setAdd, copy, value);
  return copy;
};

// Reads a set-like once. Its keys() gives something to loop over, already started.
const setLike = (other, method) => {
  if (!$isObject(other)) throw new $TypeError(`Set.prototype.${method} argument must be an object`);
  const rawSize = +other.size;
  if (rawSize !== rawSize) throw new $TypeError("The 'size' property must be a number");
  const size = $toInteger(rawSize);
  if (size < 0) throw new $RangeError(`${size} is an invalid size`);
  const has = $bind($requireFunction(other.has), other, []), keys = $requireFunction(other.keys);
  return { size, has, keys: () => startKeys($call(keys, other)) };
};

const startKeys = iterator => {
  if (!$isObject(iterator)) throw new $TypeError('Result of the keys method is not an object');
  if ($className(iterator) === 'Iterator' && $iteratesNatively(iterator)) return iterator;
  const next = $bind($requireFunction(iterator.next), iterator, []);
  return {
    [$Symbol.iterator]: () => ({
      next,
      get return() {
        const close = iterator.return;
        return close == null ? close : $callback(close, iterator);
      },
    }),
  };
};

// Where they can, these loop over the smaller of the two.
const methods = {
  union(set, other) {
    const keys = other.keys(), result = copyOf(set);
    for (const value of keys) $call($setAdd, result, value);
    return result;
  },
  intersection(set, other) {
    const result = new $Set(), isSmaller = sizeOf(set) <= other.size;
    for (const value of isSmaller ? $walk(set) : other.keys()) {
      if (isSmaller ? other.has(value) : contains(set, value)) $call($setAdd, result, value);
    }
    return result;
  },
  difference(set, other) {
    const result = copyOf(set), isSmaller = sizeOf(set) <= other.size;
    for (const value of isSmaller ? $walk(result) : other.keys()) {
      if (!isSmaller || other.has(value)) $call($setDelete, result, value);
    }
    return result;
  },
  symmetricDifference(set, other) {
    const keys = other.keys(), result = copyOf(set);
    for (const value of keys) $call(contains(set, value) ? $setDelete : $setAdd, result, value);
    return result;
  },
  isSubsetOf(set, other) {
    if (sizeOf(set) > other.size) return false;
    for (const value of $walk(set)) {
      if (!other.has(value)) return false;
    }
    return true;
  },
  isSupersetOf(set, other) {
    if (sizeOf(set) < other.size) return false;
    for (const value of other.keys()) {
      if (!contains(set, value)) return false;
    }
    return true;
  },
  isDisjointFrom(set, other) {
    const isSmaller = sizeOf(set) <= other.size;
    for (const value of isSmaller ? $walk(set) : other.keys()) {
      if (isSmaller ? other.has(value) : contains(set, value)) return false;
    }
    return true;
  },
};

function $compareSets(method, set, other) {
  $requireKind(set, 'Set', method);
  return methods[method](set, setLike(other, method));
}
