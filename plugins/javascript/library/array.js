// Array, and the methods of arrays that call back. The others are natives.
//
// The loops here read an element from `direct`: the array itself if no script could
// notice, or else an empty object. Only when that gives undefined do they ask, as
// the specification does, whether the element is there and what it is.
'use strict';

const $Array = $globalConstructor(function Array(...items) {
  const array = items.length === 1 && typeof items[0] === 'number' ? $newArray(items[0]) : items;
  if (new.target !== undefined && new.target !== Array) $setPrototypeOf(array, $getPrototypeOf(this));
  return array;
}, $ArrayPrototype);
$putOwn($Array, 'length', 4, 1);

function $arrayLike(receiver, method) {
  if (receiver == null) throw new $TypeError(`Array.prototype.${method} called on null or undefined`);
  return $Object(receiver);
}

// Checks a callback, and binds it if it is to have a this.
function $callback(f, self) {
  $requireFunction(f);
  return self === undefined ? f : $bind(f, self, []);
}

// Makes the array that a method of the given one returns.
function $arraySpecies(array, length) {
  let species = $isArray(array) ? array.constructor : undefined;
  if ($isObject(species)) species = species[$Symbol.species] ?? undefined;
  if (species === undefined) return $newArray(length);
  if (!$isConstructor(species)) throw new $TypeError('object.constructor[Symbol.species] is not a constructor');
  return new species(length);
}

$define($Array, {
  isArray: $isArray,
  from(items, mapper = undefined, self = undefined) {
    if (mapper !== undefined) mapper = $callback(mapper, self);
    else if (this === $Array) {
      const list = $gather(items);
      if (list !== undefined) return list;
    }
    if (items == null) throw new $TypeError(`${items} is not iterable`);
    const method = items[$Symbol.iterator], ordinary = this === $Array || !$isConstructor(this);
    let result, i = 0;
    if (method == null) {
      const length = $toLength((items = $Object(items)).length);
      result = ordinary ? $newArray(length) : new this(length);
      for (const isDirect = $direct(result) === result; i < length; i++) {
        const value = mapper === undefined ? items[i] : mapper(items[i], i);
        if (isDirect) result[i] = value;
        else $createDataProperty(result, i, value);
      }
    } else {
      $requireFunction(method);
      result = ordinary ? [] : new this();
      const isDirect = $direct(result) === result;
      for (let value of $iteratesNatively(items) ? items : { [$Symbol.iterator]: $bind(method, items, []) }) {
        if (mapper !== undefined) value = mapper(value, i);
        if (isDirect) result[i] = value;
        else $createDataProperty(result, i, value);
        i++;
      }
    }
    if (!ordinary) result.length = i;
    return result;
  },
  fromAsync(items, mapper = undefined, self = undefined) { return $callGeneric('fromAsync', this, [items, mapper, self]); },
  of(...items) { return this === $Array || !$isConstructor(this) ? items : $callGeneric('of', this, items); },
  get [$Symbol.species]() { return this; },
});

// The find methods, which visit holes too.
const search = (receiver, method, test, self, backwards, wantsIndex) => {
  let array = receiver, length = $direct(array).length;
  if (length === undefined) length = $toLength((array = $arrayLike(array, method)).length);
  if (self !== undefined || typeof test !== 'function') test = $callback(test, self);
  const step = backwards ? -1 : 1, end = backwards ? -1 : length;
  for (let i = backwards ? length - 1 : 0; i !== end; i += step) {
    const value = array[i];
    if (test(value, i, array)) return wantsIndex ? i : value;
  }
  return wantsIndex ? -1 : undefined;
};

// Reports whether a test gives the wanted answer for some element.
const anyIs = (receiver, method, test, self, wanted) => {
  let array = receiver, direct = $direct(array), length = direct.length;
  if (direct !== array) length = $toLength((array = $arrayLike(array, method)).length);
  if (self !== undefined || typeof test !== 'function') test = $callback(test, self);
  for (let i = 0; i < length; i++) {
    let value = direct[i];
    if (value === undefined) {
      if (!(i in array)) continue;
      value = array[i];
    }
    if (test(value, i, array) ? wanted : !wanted) return true;
  }
  return false;
};

$define($ArrayPrototype, {
  every(test, self = undefined) { return !anyIs(this, 'every', test, self, false); },
  some(test, self = undefined) { return anyIs(this, 'some', test, self, true); },
  find(test, self = undefined) { return search(this, 'find', test, self, false, false); },
  findIndex(test, self = undefined) { return search(this, 'findIndex', test, self, false, true); },
  findLast(test, self = undefined) { return search(this, 'findLast', test, self, true, false); },
  findLastIndex(test, self = undefined) { return search(this, 'findLastIndex', test, self, true, true); },

  forEach(visit, self = undefined) {
    let array = this, direct = $direct(array), length = direct.length;
    if (direct !== array) length = $toLength((array = $arrayLike(array, 'forEach')).length);
    if (self !== undefined || typeof visit !== 'function') visit = $callback(visit, self);
    for (let i = 0; i < length; i++) {
      let value = direct[i];
      if (value === undefined) {
        if (!(i in array)) continue;
        value = array[i];
      }
      visit(value, i, array);
    }
  },

  map(mapper, self = undefined) {
    let array = this, direct = $direct(array), length = direct.length;
    if (direct !== array) length = $toLength((array = $arrayLike(array, 'map')).length);
    if (self !== undefined || typeof mapper !== 'function') mapper = $callback(mapper, self);
    const result = direct === array ? $newArray(length) : $arraySpecies(array, length);
    for (let i = 0; i < length; i++) {
      const value = direct[i];
      if (value === undefined) {
        if (!(i in array)) continue;
        if (direct !== array) {
          $createDataProperty(result, i, mapper(array[i], i, array));
          continue;
        }
      }
      result[i] = mapper(value, i, array);
    }
    return result;
  },

  filter(test, self = undefined) {
    let array = this, direct = $direct(array), length = direct.length;
    if (direct !== array) length = $toLength((array = $arrayLike(array, 'filter')).length);
    if (self !== undefined || typeof test !== 'function') test = $callback(test, self);
    const result = direct === array ? $newList(length) : $arraySpecies(array, 0);
    for (let i = 0, count = 0; i < length; i++) {
      let value = direct[i];
      if (value === undefined) {
        if (!(i in array)) continue;
        value = array[i];
      }
      if (!test(value, i, array)) continue;
      if (direct !== array) $createDataProperty(result, count, value);
      else result[count] = value;
      count++;
    }
    return result;
  },

  flatMap(mapper, self = undefined) {
    let array = this, direct = $direct(array), length = direct.length;
    if (direct !== array) length = $toLength((array = $arrayLike(array, 'flatMap')).length);
    if (self !== undefined || typeof mapper !== 'function') mapper = $callback(mapper, self);
    const result = direct === array ? $newList(length) : $arraySpecies(array, 0);
    for (let i = 0, count = 0; i < length; i++) {
      let value = direct[i];
      if (value === undefined) {
        if (!(i in array)) continue;
        value = array[i];
      }
      value = mapper(value, i, array);
      if (direct !== array) count = $flattenInto(result, count, value, 1);
      else if (!$appendFlat(result, value)) $flattenInto(result, result.length, value, 1);
    }
    return result;
  },

  reduce(reducer, total = undefined) {
    let isSeeded = true, i = 0;
    if (total === undefined) isSeeded = $argumentCount() > 1;
    let array = this, direct = $direct(array), length = direct.length;
    if (direct !== array) length = $toLength((array = $arrayLike(array, 'reduce')).length);
    if (typeof reducer !== 'function') $requireFunction(reducer);
    if (!isSeeded) {
      while (i < length && !(i in array)) i++;
      if (i === length) throw new $TypeError('Reduce of empty array with no initial value');
      total = array[i++];
    }
    for (; i < length; i++) {
      let value = direct[i];
      if (value === undefined) {
        if (!(i in array)) continue;
        value = array[i];
      }
      total = reducer(total, value, i, array);
    }
    return total;
  },

  toLocaleString(locales = undefined, options = undefined) { return $callGeneric('toLocaleString', this, [locales, options]); },
  toString() {
    const array = typeof this === 'object' && this !== null ? this : $arrayLike(this, 'toString'), join = array.join;
    return $call(typeof join === 'function' ? join : objectToString, array);
  },
});

const objectToString = $ObjectPrototype.toString;

$putOwn($ArrayPrototype, $Symbol.unscopables, 4, {
  at: true, copyWithin: true, entries: true, fill: true, find: true, findIndex: true, findLast: true, findLastIndex: true,
  flat: true, flatMap: true, includes: true, keys: true, toReversed: true, toSorted: true, toSpliced: true, values: true,
  __proto__: null,
});

const { keys: $arrayKeys, values: $arrayValues, entries: $arrayEntries, toString: $arrayToString } = $ArrayPrototype;
$defineIteration($ArrayIteratorPrototype, 'Array', $ArrayPrototype, $arrayValues);
$watch($ArrayPrototype, 'constructor');
$watch($Array, $Symbol.species);
