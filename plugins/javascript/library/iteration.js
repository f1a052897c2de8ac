// The iterator protocol, for whatever the VM cannot iterate itself.
'use strict';

$define($IteratorPrototype, { [$Symbol.iterator]() { return this; } });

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

function $closeIterator(record, quietly) {
  if (record.done) return;
  record.done = true;
  try {
    const close = record.iterator.return;
    if (close != null) $checkIteratorResult($call(close, record.iterator));
  } catch (error) {
    if (!quietly) throw error;
  }
}

function $spread(array, iterable) {
  for (const value of iterable) $append(array, value);
}
