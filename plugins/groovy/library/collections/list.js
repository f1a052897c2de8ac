// Lists. Each has size$0, get$1, set$2 and splice$(at, count, items), which puts an
// ArrayList's items in place of some. An ArrayList is a dense array of the VM.
'use strict';

function $fromEnd(index, size) {
  if (index >= 0) return index;
  return index + size >= 0 ? index + size : $raise('ArrayIndexOutOfBoundsException', `Negative array index [${index}] too large for array size ${size}`);
}

// Checks an index, which may be the size itself where a place between items is meant.
function $checkIndex(list, index, isPlace) {
  const size = list.size$0();
  if ($intArgument(index) >= 0 && index < (isPlace ? size + 1 : size)) return $intArgument(index);
  if ($kind(list) !== $ARRAY_LIST) $refuse(`An index out of the bounds of a ${$typeName(list)}`);
  $raise('IndexOutOfBoundsException', isPlace ? `Index: ${index}, Size: ${size}` : `Index ${index} out of bounds for length ${size}`);
}

// Whether Groovy prefers the overload that takes an int to the one that takes any values.
function $isIndex(value) { return $isNumber(value) && $argumentDistance(value, 'int') >= 0; }

function $checkSubList(list, from, to) {
  const size = list.size$0();
  if ((from < 0 || to > size || from > to) && ($classOf(list).element?.boxed !== undefined || $isInstance(list, $Comparable))) $refuse(`A range out of the bounds of a ${$typeName(list)}`);
  if (from < 0) $raise('IndexOutOfBoundsException', `fromIndex = ${from}`);
  if (to > size) $raise('IndexOutOfBoundsException', `toIndex = ${to}`);
  if (from > to) $raise('IllegalArgumentException', `fromIndex(${from}) > toIndex(${to})`);
}

// What a range or a collection of indexes picks from a list or an array.
function $pick(list, indexes) {
  if (!$isInstance(indexes, $Range)) return indexes.collectMany$1(index => $isCollection(index) ? $pick(list, index) : [$getAt(list, $numberArgument(index))]);
  if (indexes.isEmptyRange$) return [];
  const [from, to, isReversed] = indexes.borders$(list.size$0());
  $checkSubList(list, from, to);
  const items = $kind(list) === $ARRAY_LIST ? list.slice(from, to) : [];
  for (let i = from + items.length; i < to; i++) items.push($getAt(list, i));
  return isReversed ? items.reverse() : items;
}

function $sameItems(list, other, test) {
  if (list.size$0() !== other.size$0()) return false;
  const others = $itemsOf(other);
  let i = 0;
  for (const item of list) {
    if (!test(item, others[i++])) return false;
  }
  return true;
}

// Any dense list but an ArrayList keeps its revision in a property, once it has been asked for it.
function $listRevisionSlowly() { return this.revision ??= 0; }

// Notes a change that Java's iterators would see even if the size ends up the same.
function $disturb(list) {
  $spoilLoops(list);
  if (list.revision !== undefined) list.revision++;
}

// An ArrayList and a Vector count some calls as changes that other lists do not.
const disturbIfArray = list => { if ($kind(list) === $ARRAY_LIST || list.addElement$1 !== undefined) $disturb(list); };

// Gives a list its items in sorted order.
function $putSorted(list, items) {
  disturbIfArray(list);
  return list.rearrange$(items);
}

const padTo = (list, size) => {
  while (list.size$0() < size) list.add$1(null);
};

const putAtRange = (list, range, value) => {
  const [from, to] = range.borders$(list.size$0());
  if (!range.isEmptyRange$) padTo(list, $classOf(range) === $IntRange ? to : $refuseArgument(range));
  $checkSubList(list, from, to);
  list.splice$(from, to - from, $isCollection(value) ? $listOf(value) : [value]);
};

const putAtEach = (list, indexes, values) => {
  indexes.each$1($intArgument);
  if (!$isCollection(values ?? $refuseArgument(values))) for (const index of indexes) list.set$2(index, values);
  else if (values.size$0() === indexes.size$0()) $listOf(values).eachWithIndex$1((value, i) => list.putAt$2(indexes.get$1(i), value));
  else $raise('IllegalArgumentException', `Trying to replace ${indexes.size$0()} elements with ${values.size$0()} elements`);
};

// The call remove((Object) value), in which the cast chooses the overload.
function $removeObject(target, value) { return $isList(target) ? target.removeElement$1(value) : target.remove$1(value); }

const removeEnd = (list, index, name) => list.size$0() > 0 ? list.removeAt$1(index) : $raise('NoSuchElementException', `Cannot ${name}() an empty List`);

$methods($List, {
  equalsLoosely$(other) { return ($isList(other) || $isJavaArray(other)) && $sameItems(this, other, $equals); },
  same$(other) { return $isList(other) && $sameItems(this, other, $same); },
  splice$() { $unsupported(); },
  // With the size, this tells whether items have come or gone. A view has that of its list.
  revision$() { return this.list?.revision$(); },
  changedInLoop$(isAtEnd) { if (!isAtEnd) $raise('ConcurrentModificationException'); },
  // Replaces the items with as many others.
  rearrange$(items) {
    for (let i = 0; i < items.length; i++) this.set$2(i, items[i]);
    return this;
  },

  equals$1(other) { return $classOf(other).element?.boxed === undefined ? this.equalsLoosely$(other) : $refuseArgument(other); },
  hashCode$0() {
    let hash = 1;
    for (const item of this) hash = $Math.imul(hash, 31) + $hash(item) | 0;
    return hash;
  },
  iterator$0() { return $listIterator(this, 0, false); },
  listIterator$0() { return $listIterator(this, 0, true); },
  listIterator$1(index) { return $listIterator(this, $checkIndex(this, index, true), true); },
  indexOf$1(value) {
    let i = 0;
    for (const item of this) {
      if ($same(value, item)) return $found(value, item, i);
      i++;
    }
    return -1;
  },
  lastIndexOf$1(value) { return this.findLastIndexOf$1(item => $same(value, item) && $found(value, item, true)); },
  last$0() { return this.size$0() > 0 ? this.get$1(this.size$0() - 1) : $call($Iterable.prototype.last$0, this); },
  subList$2(from, to) { return $subList(this, $intArgument(from), $intArgument(to)); },
  getAt$1(index) {
    if ($isText(index)) return this.readMissing$($show(index));
    if ($isCollection(index)) return $isInstance(index, $Range) ? this.like$($pick(this, index)) : $pick(this, index);
    const at = $fromEnd($toKind($numberArgument(index), $INTEGER), this.size$0());
    return at < this.size$0() ? this.get$1(at) : null;
  },
  putAt$2(index, value) {
    if ($isList(index)) return ($isInstance(index, $Range) ? putAtRange : putAtEach)(this, index, value);
    const at = $fromEnd($toKind($numberArgument(index), $INTEGER), this.size$0());
    padTo(this, at);
    if (at < this.size$0()) this.set$2(at, value);
    else this.add$1(value);
  },

  set$2(index) { $unsupported($intArgument(index)); },
  add$1(item) {
    this.splice$(this.size$0(), 0, [item]);
    return true;
  },
  add$2(index, item) { this.splice$($checkIndex(this, index, true), 0, [item]); },
  addAll$2(index, items) {
    if (!$isIndex(index)) return this.addAll$1([index, items]);
    const list = $listOf($isConvertible(items) ? items : $refuseArgument(items));
    const at = $checkIndex(this, index, true);
    if (list.length > 0 || $isArray(this) && !$isInstance(this, $Comparable)) this.splice$(at, 0, list);
    if (list.length === 0) disturbIfArray(this);
    return list.length > 0;
  },
  addAll$any(...items) { return $isIndex(items[0]) ? this.addAll$2(items[0], items.slice(1)) : this.addAll$1(items); },
  push$1(item) {
    this.add$2(0, item);
    return true;
  },
  remove$1(which) {
    const kind = $kind(which);
    return kind === $INTEGER || kind === $SHORT || kind === $BYTE ? this.removeAt$1(which) : this.removeElement$1(which);
  },
  removeAt$1(index) {
    if (this.splice$ === $List.prototype.splice$) this.splice$($intArgument(index));
    const item = this.get$1(index);
    this.splice$($intArgument(index), 1, []);
    return item;
  },
  pop$0() { return removeEnd(this, 0, 'pop'); },
  removeLast$0() { return removeEnd(this, this.size$0() - 1, 'removeLast'); },
  removeIf$1(test) {
    const size = this.size$0(), matches = $predicate(test), kept = $filtered(this, item => !matches(item));
    if (kept.length < size) this.splice$(0, size, kept);
    return kept.length < size;
  },
  clear$0() {
    if (this.size$0() > 0) this.splice$(0, this.size$0(), []);
    else $disturb(this);
  },
  replaceAll$1(closure) {
    $closureArgument(closure);
    for (let i = 0; i < this.size$0(); i++) this.set$2(i, closure(this.get$1(i)));
    disturbIfArray(this);
  },
  swap$2(i, j) {
    this.set$2(i, this.set$2($intArgument(j), this.get$1(i)));
    return this;
  },
  shuffle$0() { $shuffle(this, null); },
  shuffle$1(random) { $shuffle(this, random); },
  shuffled$0() { return $shuffle($listOf(this), null); },
  shuffled$1(random) { return $shuffle($listOf(this), random); },

  reverse$0() { return $listOf(this).reverse(); },
  reverse$1(mutates) { return $booleanArgument(mutates) ? this.rearrange$(this.reverse$0()) : this.reverse$0(); },
  reverseEach$1(closure) {
    const size = this.size$0();
    $closureArgument(closure);
    for (let i = size - 1; i >= 0; i--) closure(this.size$0() === size ? this.get$1(i) : $raise('ConcurrentModificationException'));
    return this;
  },
  plus$2(index, items) {
    const list = $listOf(this);
    list.addAll$2($intArgument(index), items);
    return list;
  },
  transpose$0() {
    const rows = this.collect$1(row => $isJavaArray(row) ? row : $argument(row, $List)), columns = [];
    for (let i = 0, count = rows.collect$1(row => row.size$0()).min$0() ?? 0; i < count; i++) columns.push(rows.collect$1(row => $getAt(row, i)));
    return columns;
  },
  subsequences$0() { return $subsequences(this); },
  withDefault$1(closure) { return $listWithDefault(this, closure); },
});

const { push, pop, shift, unshift } = $ArrayPrototype;

// The methods of every list that is a dense array, whatever its class.
const $denseMethods = {
  revision$: $listRevision,
  splice$(at, count, items) {
    if (count > 0) $disturb(this);
    if (count + items.length === 1 && at === 0) return count === 0 ? $call(unshift, this, items[0]) : $call(shift, this);
    if (items.length < 2 && $kind(this) === $ARRAY_LIST) return items.length === 0 ? this.splice(at, count) : this.splice(at, count, items[0]);
    const rest = [];
    while (this.length > at + count) rest.push($call(pop, this));
    while (this.length > at) $call(pop, this);
    for (const item of items) $call(push, this, item);
    while (rest.length > 0) $call(push, this, rest.pop());
  },
  size$0() { return this.length; },
  isEmpty$0() { return this.length === 0; },
  get$1(index) { return this[$kind(index) === $INTEGER && index >= 0 && index < this.length ? index : $checkIndex(this, index, false)]; },
  set$2(index, item) {
    const old = this.get$1(index);
    this[$intArgument(index)] = item;
    return old;
  },
};

$methods($ArrayList, $denseMethods);
$methods($ArrayList, {
  add$1(item) { return this.push(item) > 0; },
  leftShift$1(item) {
    this.push(item);
    return this;
  },
  addAll$1(items) {
    if ($kind(items) !== $ARRAY_LIST) return $call($Collection.prototype.addAll$1, this, items);
    if (items.length === 0) $disturb(this);
    for (let i = 0, count = items.length; i < count; i++) this.push(items[i]);
    return items.length > 0;
  },
  contains$1(value) { return typeof value === 'string' ? this.includes(value) : this.indexOf$1(value) >= 0; },
  clone$0() { return this.slice(); },
  ensureCapacity$1(capacity) { $intArgument(capacity); },
  trimToSize$0() { $disturb(this); },
});
