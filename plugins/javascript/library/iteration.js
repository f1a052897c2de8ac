// The iterator protocol, for whatever the VM cannot iterate itself.
'use strict';

// These only lead to iterator_helpers.js, which most scripts never load.
$define($IteratorPrototype, {
  get constructor() { return $iterators.Iterator; },
  set constructor(value) { $iterators.assign(this, 'constructor', value); },
  drop(limit) { return $iterators.drop(this, limit); },
  every(test) { return $iterators.every(this, test); },
  filter(test) { return $iterators.filter(this, test); },
  find(test) { return $iterators.find(this, test); },
  flatMap(mapper) { return $iterators.flatMap(this, mapper); },
  forEach(visit) { return $iterators.forEach(this, visit); },
  map(mapper) { return $iterators.map(this, mapper); },
  reduce(reducer, ...seed) { return $iterators.reduce(this, reducer, seed); },
  some(test) { return $iterators.some(this, test); },
  take(limit) { return $iterators.take(this, limit); },
  toArray() { return $iterators.toArray(this); },
  [$Symbol.iterator]() { return this; },
  get [$Symbol.toStringTag]() { return 'Iterator'; },
  set [$Symbol.toStringTag](value) { $iterators.assign(this, $Symbol.toStringTag, value); },
});
$watch($IteratorPrototype, $Symbol.iterator);

// Finishes the prototype of one of the VM's iterators, and gives its source the method that makes one.
function $defineIteration(prototype, name, sourcePrototype, method) {
  $define(prototype, { [$Symbol.toStringTag]: `${name} Iterator` });
  $watch(prototype, 'next');
  $putOwn(sourcePrototype, $Symbol.iterator, 5, method);
  $watch(sourcePrototype, $Symbol.iterator);
}

$defineIteration($StringIteratorPrototype, 'String', $StringPrototype, {
  [$Symbol.iterator]() {
    if (this == null) throw new $TypeError('String.prototype[Symbol.iterator] called on null or undefined');
    return $stringIterator(`${this}`);
  },
}[$Symbol.iterator]);

function $iterate(iterable) {
  const method = iterable?.[$Symbol.iterator];
  if (typeof method !== 'function') throw new $TypeError(`${$describe(iterable)} is not iterable`);
  const iterator = $call(method, iterable);
  if (!$isObject(iterator)) throw new $TypeError('Result of the Symbol.iterator method is not an object');
  return { iterator, next: iterator.next, done: false };
}

// An iterator that throws counts as done, and is not closed.
function $stepIterator(record) {
  if (record.done) $redo(undefined, true);
  record.done = true;
  const result = $call(record.next, record.iterator);
  if (typeof result !== 'object' || result === null) $checkIteratorResult(result);
  if (result.done) $redo(undefined, true);
  const value = result.value;
  record.done = false;
  $redo(value, false);
}

function $stepArray(array, index) {
  $redo(array[index], false);
}

// A step of an array iterator that may run a script. The parts are 0 for keys,
// 1 for values and 2 for entries.
function $stepArrayLike(iterator, source, index, part, inLoop) {
  if ($className(source) === 'TypedArray') $requireAttached(source);
  const done = index >= $toLength(source.length);
  $advance(iterator, done);
  const value = done ? undefined : part === 0 ? index : part === 1 ? source[index] : [index, source[index]];
  if (inLoop) $redo(value, done);
  return { value, done };
}

function $closeIterator(record, quietly) {
  if (record.done) return;
  record.done = true;
  $callReturn(record.iterator, quietly);
}

function $callReturn(iterator, quietly) {
  try {
    const close = iterator.return;
    if (close != null) $checkIteratorResult($call(close, iterator));
  } catch (error) {
    if (!quietly) throw error;
  }
}

function $spread(array, iterable) {
  for (const value of iterable) $append(array, value);
}
