// Lists and arrays. An ArrayList is a dense array of the VM.
'use strict';

const ListIterator = $newClass('java.util.ArrayList$Itr', $Iterator, [], undefined, false);

$methods(ListIterator, {
  hasNext$0() { return this.at !== this.list.length; },
  next$0() {
    if (this.list.length !== this.expected) $raise('ConcurrentModificationException');
    return this.at < this.list.length ? this.list[this.at++] : $raise('NoSuchElementException');
  },
});

const bracketed = (items, show) => {
  const parts = [];
  for (const item of items) parts.push(item === items ? '(this Collection)' : show(item));
  return `[${parts.join(', ')}]`;
};

const fromEnd = (index, size) => {
  if ($intArgument(index) >= 0) return index;
  return index + size >= 0 ? index + size : $raise('ArrayIndexOutOfBoundsException', `Negative array index [${index}] too large for array size ${size}`);
};

$methods($Iterable, {
  json$() { return $listOf(this); },
  each$1(closure) {
    $closureArgument(closure);
    for (const item of this) closure(item);
    return this;
  },
  collect$1(closure) {
    const results = [];
    $closureArgument(closure);
    for (const item of this) results.push(closure(item));
    return results;
  },
});

$methods($Collection, {
  toString$0() { return bracketed(this, $show); },
  javaText$() { return bracketed(this, $javaText); },
  isCase$1(value) {
    for (const item of this) {
      if ($same(item, value)) return true;
    }
    return false;
  },
  asBoolean$0() { return this.size$0() !== 0; },
});

const sameItems = (list, other, test) => {
  if (list.size$0() !== other.size$0()) return false;
  const others = $listOf(other);
  let i = 0;
  for (const item of list) {
    if (!test(item, others[i++])) return false;
  }
  return true;
};

$methods($List, {
  equalsLoosely$(other) { return ($isInstance(other, $List) || $isInstance(other, $JavaArray)) && sameItems(this, other, $equals); },
  equals$1(other) { return $isInstance(other, $List) && sameItems(this, other, $same); },
  hashCode$0() {
    let hash = 1;
    for (const item of this) hash = $Math.imul(hash, 31) + $hash(item) | 0;
    return hash;
  },
});

const denseMethods = {
  size$0() { return this.length; },
  iterator$0() {
    const iterator = $new(ListIterator);
    iterator.list = this;
    iterator.at = 0;
    iterator.expected = this.length;
    return iterator;
  },
};

$methods($ArrayList, denseMethods);
$methods($ArrayList, {
  getAt$1(index) { return this[fromEnd(index, this.length)]; },
  putAt$2(index, value) {
    const at = fromEnd(index, this.length);
    while (this.length < at) this.push(null);
    this[at] = value;
  },
});

const inBounds = (array, index) => {
  const at = fromEnd(index, array.length);
  return at < array.length ? at : $raise('ArrayIndexOutOfBoundsException', `Index ${at} out of bounds for length ${array.length}`);
};

$methods($JavaArray, denseMethods);
$methods($JavaArray, {
  json$() { return $listOf(this); },
  readMissing$(name) { return name === 'length' ? this.length : $refuse(`The property ${name} of an array`); },
  toString$0() { return bracketed(this, $show); },
  getAt$1(index) { return this[inBounds(this, index)]; },
  putAt$2(index, value) { this[inBounds(this, index)] = $convertElement(value, $classOf(this).element, $BY_ASSIGNMENT); },
});
