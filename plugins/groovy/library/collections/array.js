// Java's arrays. One is a dense array of the VM.
'use strict';

const inBounds = (array, index) => {
  const at = $fromEnd($intArgument(index), array.length);
  return at < array.length ? at : $raise('ArrayIndexOutOfBoundsException', `Index ${at} out of bounds for length ${array.length}`);
};

const elementOf = array => $classOf(array).element;
const objectsOf = array => elementOf(array).boxed === undefined ? array : $refuse(`This operation on a ${$typeName(array)}`);

// Storing converts much less than a cast does.
const isStorable = (value, element) => {
  if ($isInstance(value, element.boxed ?? element) || element.element !== undefined) return true;
  if ($isNumber(value)) return element.boxed === undefined || element.kind < $CHARACTER;
  if (element === $String) return $isText(value);
  return ($isText(value) || $kind(value) === $CHARACTER) && $show(value).length === 1 && element.kind <= $CHARACTER && element.letter !== 'B';
};

// Gives items in a new array of the same class, or in the array itself.
const arranged = (array, mutates, items) => {
  objectsOf(array);
  if (!$booleanArgument(mutates)) return $javaArray(elementOf(array), items);
  for (let i = 0; i < items.length; i++) array[i] = items[i];
  return array;
};

// Collection.toArray(array).
function $copyToArray(items, array) {
  const element = elementOf($isJavaArray(array) ? array : $refuseArgument(array));
  const list = items.collect$1(item => item == null ? null : $argument(item, element));
  if (list.length < array.length) list.push(null);
  return arranged(array, list.length <= array.length, list);
}

function $arraycopy(source, from, target, to, count) {
  if (!$isJavaArray(source) || !$isJavaArray(target) || elementOf(source) !== elementOf(target)) $refuse(`Copying a ${$typeName(source)} into a ${$typeName(target)}`);
  if (($intArgument(from) | $intArgument(to) | $intArgument(count)) < 0 || from + count > source.length || to + count > target.length) {
    $raiseRoughly('ArrayIndexOutOfBoundsException', 'arraycopy is out of bounds');
  }
  const isBackward = to > from; // in case the two overlap
  for (let i = isBackward ? count - 1 : 0; i >= 0 && i < count; i += isBackward ? -1 : 1) target[to + i] = source[from + i];
}

$methods($JavaArray, {
  readMissing$(name) { return name === 'length' ? this.length : $listOf(objectsOf(this)).readMissing$(name); },
  javaText$() { $refuse('The text that Java gives an array'); },
  equalsLoosely$(other) { return ($isList(other) || $isJavaArray(other)) && $sameItems(this, other, $equals); },

  toString$0() { return elementOf(this).letter === 'C' ? $joinTexts('', this, $show) : $bracketed(this, $show); },
  toArrayString$0() { return $bracketed(objectsOf(this), $show); },
  equals$1(other) { return $isList(other) || elementOf(this).boxed !== undefined && $isJavaArray(other) ? $refuseArgument(other) : this === other; },
  same$(other) { return this === other; },
  asBoolean$0() { return this.length > 0; },
  isCase$1(value) { return $listOf(this).contains$1(value); },
  size$0() { return this.length; },
  iterator$0() {
    let at = 0;
    return $iterator(() => at < this.length, () => at < this.length ? this[at++] : $raise('NoSuchElementException'));
  },
  clone$0() { return $javaArray(elementOf(this), $listOf(this)); },
  getIndices$0() { return $intRange(0, this.length, false, true); },
  getAt$1(index) {
    if (!$isCollection(index)) return this[inBounds(this, index)];
    return $pick($isInstance(index, $Range) || !index.any$1($isCollection) ? this : objectsOf(this), index);
  },
  putAt$2(index, value) {
    const element = elementOf(this);
    $intArgument(index);
    if (value == null && element.boxed !== undefined) $raiseRoughly('NullPointerException', `Cannot store null in an array of ${element.name}`);
    if (value != null && !isStorable(value, element)) $refuse(`Storing a ${$typeName(value)} in a ${$typeName(this)}`);
    this[inBounds(this, index)] = $convertElement(value, element, $BY_ASSIGNMENT);
  },
  contains$1(value) { return this.any$1(item => $equals(value, item)); },
  plus$1(other) {
    const added = $isInstance(other, $Iterable) ? other : $manyArgument($isJavaArray(other) ? objectsOf(other) : other);
    return arranged(this, false, [...$listOf(objectsOf(this)), ...added.collect$1(item => $convertElement(item, elementOf(this), $BY_ASSIGNMENT))]);
  },
  minus$1(other) { return arranged(this, false, $listOf(this).minus$1($isJavaArray(other) ? $listOf(objectsOf(other)) : other)); },
  reverse$0() { return this.reverse$1(false); },
  reverse$1(mutates) { return arranged(this, mutates, $listOf(this).reverse()); },
  reverseEach$1(closure) {
    $closureArgument(closure);
    for (let i = this.length - 1; i >= 0; i--) closure(this[i]);
    return this;
  },
  swap$2(i, j) {
    const first = $intArgument(i) < 0 || $intArgument(j) < 0 ? $refuse('A negative index in swap') : this.getAt$1(i);
    this[i] = this.getAt$1(j);
    this[j] = first;
    return this;
  },
  sort$0() { return this.sort$1(true); },
  sort$1(order) { return typeof order === 'boolean' ? arranged(this, order, $sortedLoosely(this)) : this.sort$2(typeof order !== 'function', order); },
  sort$2(mutates, order) { return arranged(this, $booleanArgument(mutates), $sortedBy(this, order)); },
  toSorted$0() { return this.sort$1(false); },
  toSorted$1(order) { return this.sort$2(false, order); },
});

// An array of primitives has far fewer methods than one of objects.
function $restrictArrayClass(type) {
  const extremes = type.element.kind <= $LONG || type.element.kind === $DOUBLE ? '' : ' min$0 max$0';
  const lacking = 'average$1 chop$any collate$1 collate$2 collate$3 collectEntries$0 collectEntries$1 collectEntries$2 collectMany$1 collectMany$2 countBy$1 drop$1 ' +
    'dropRight$1 dropWhile$1 findResults$0 findResults$1 first$0 groupBy$1 groupBy$any head$0 init$0 last$0 max$1 min$1 reverseEach$1 sum$1 sum$2 tail$0 take$1 ' +
    'takeRight$1 takeWhile$1 toUnique$0 toUnique$1';
  for (const key of (lacking + extremes).split(' ')) type.prototype[key] = refuseForPrimitives;
}

function refuseForPrimitives() { objectsOf(this); }
