// provides:
// Collections, Arrays and Objects.
'use strict';

const listArgument = list => $argument(list, $List);
const arrayArgument = array => $isJavaArray(array) ? array : $refuseArgument(array);

const extreme = (items, order, sign) => {
  const compare = $comparison(order);
  if ($collectionArgument(items).isEmpty$0()) $raise('NoSuchElementException');
  return $itemsOf(items).inject$1((best, item) => compare(item, best) * sign > 0 ? item : best);
};

const binarySearch = (items, key, order) => {
  const compare = $comparison(order);
  let low = 0, high = items.size$0() - 1;
  while (low <= high) {
    const middle = low + high >> 1, found = compare($getAt(items, middle), key);
    if (found === 0) return middle;
    if (found < 0) low = middle + 1;
    else high = middle - 1;
  }
  return ~low;
};

$statics($defineClass('java.util.Collections'), {
  emptyList$0() { return $constantView([]); },
  emptySet$0() { return $constantView($linkedSetOf([])); },
  emptyMap$0() { return $constantView({}); },
  getEMPTY_LIST$0() { return this.emptyList$0(); },
  getEMPTY_SET$0() { return this.emptySet$0(); },
  getEMPTY_MAP$0() { return this.emptyMap$0(); },
  singletonList$1(item) { return $constantView([item]); },
  singleton$1(item) { return $constantView($linkedSetOf([item])); },
  singletonMap$2(key, value) { return $constantView([[key, value]].collectEntries$0()); },
  nCopies$2(count, item) { return $constantView([item].multiply$1($intArgument(count))); },
  unmodifiableList$1(list) { return $unmodifiable(listArgument(list)); },
  unmodifiableSet$1(set) { return $unmodifiable($argument(set, $Set)); },
  unmodifiableMap$1(map) { return $unmodifiable($mapArgument(map)); },
  unmodifiableSortedSet$1(set) { return $unmodifiableSorted($argument(set, $type('java.util.SortedSet'))); },
  unmodifiableSortedMap$1(map) { return $unmodifiableSorted($argument(map, $type('java.util.SortedMap'))); },
  unmodifiableCollection$1(items) { return $unmodifiable($collectionArgument(items), $Collection); },
  synchronizedList$1(list) { return $synchronizedView(listArgument(list)); },
  synchronizedSet$1(set) { return $synchronizedView($argument(set, $Set)); },
  synchronizedMap$1(map) { return $synchronizedView($mapArgument(map)); },
  newSetFromMap$1(map) { return $mapArgument(map).isEmpty$0() ? $setFromMap(map) : $raise('IllegalArgumentException', 'Map is non-empty'); },
  emptyIterator$0() { return this.emptyList$0().iterator$0(); },
  enumeration$1(items) { return $enumeration($collectionArgument(items)); },
  list$1(items) { return $listOf($argument(items, $type('java.util.Enumeration'))); },
  reverseOrder$0() { return $reversedComparator(null); },
  reverseOrder$1(order) { return $reversedComparator(order); },

  sort$1(list) { this.sort$2(list, null); },
  sort$2(list, order) { $putSorted(listArgument(list), $sorted(list, $comparison(order))); },
  reverse$1(list) { listArgument(list).reverse$1(true); },
  shuffle$1(list) { listArgument(list).shuffle$0(); },
  shuffle$2(list, random) { listArgument(list).shuffle$1(random); },
  swap$3(list, i, j) { listArgument(list).swap$2(i, j); },
  fill$2(list, item) { listArgument(list).rearrange$(list.collect$1(() => item)); },
  replaceAll$3(list, old, item) { return listArgument(list).findIndexValues$1(value => $same(old, value)).each$1(i => list.set$2($toKind(i, $INTEGER), item)).length > 0; },
  indexOfSubList$2(list, part) {
    const items = $listOf(listArgument(list)), size = listArgument(part).size$0();
    for (let at = 0; at + size <= items.length; at++) if (part.same$(items.slice(at, at + size))) return at;
    return -1;
  },
  rotate$2(list, distance) {
    const items = $listOf(listArgument(list)), cut = -$intArgument(distance) % items.length | 0;
    if (cut !== 0) list.rearrange$([...items.slice(cut), ...items.slice(0, cut)]);
  },
  addAll$any(collection, ...items) { return $collectionArgument(collection) && $varargs(items).count$1(item => collection.add$1(item)) > 0; },
  min$1(items) { return extreme(items, null, -1); },
  min$2(items, order) { return extreme(items, order, -1); },
  max$1(items) { return extreme(items, null, 1); },
  max$2(items, order) { return extreme(items, order, 1); },
  frequency$2(items, value) { return $collectionArgument(items).count$1(item => $same(value, item)); },
  disjoint$2(a, b) { return $collectionArgument(b) && $isInstance(a, $Set) ? !b.any$1(item => a.contains$1(item)) : !$collectionArgument(a).any$1(item => b.contains$1(item)); },
  binarySearch$2(list, key) { return binarySearch(listArgument(list), key, null); },
  binarySearch$3(list, key, order) { return binarySearch(listArgument(list), key, order); },
});

// A value for an element of an array, which Java converts only by widening.
const elementFor = (array, value) => {
  const element = $classOf(arrayArgument(array)).element;
  if (element.kind === $INTEGER || element.kind === $LONG || element.kind === $DOUBLE) return element.boxed === undefined ? $argument(value, element) : $widen(value, element.kind);
  return value == null && element.boxed === undefined ? null : $argument(value, element.boxed ?? element);
};

const deepText = value => $isJavaArray(value) ? $bracketed(value, deepText) : $javaText(value);
const deepSame = (a, b) => $isJavaArray(a) && $isJavaArray(b) ? $classOf(a).element.boxed === $classOf(b).element.boxed && $sameItems(a, b, deepSame) : $same(a, b);

const overwrite = (array, items) => {
  for (let i = 0; i < items.length; i++) array[i] = items[i];
};

$statics($defineClass('java.util.Arrays'), {
  asList$any(...items) { return $fixedList(items.length === 1 && $isJavaArray(items[0]) && $varargs(items) ? items[0] : $javaArray($ObjectClass, $varargs(items))); },
  stream$1(array) {
    const element = $classOf(arrayArgument(array)).element, kind = element.boxed === undefined ? undefined : element.kind;
    return $streamOf(array, kind === undefined || kind === $INTEGER || kind === $LONG || kind === $DOUBLE ? kind : $refuseArgument(array));
  },
  toString$1(array) { return array == null ? 'null' : $bracketed(arrayArgument(array), $javaText); },
  deepToString$1(array) { return deepText(arrayArgument(array)); },
  equals$2(a, b) { return $classOf(arrayArgument(a)).element.boxed === $classOf(arrayArgument(b)).element.boxed ? $sameItems(a, b, $same) : $refuseArgument(b); },
  deepEquals$2(a, b) { return deepSame(arrayArgument(a), arrayArgument(b)); },
  hashCode$1(array) { return $hash($listOf(arrayArgument(array))); },
  sort$1(array) { this.sort$2(array, null); },
  sort$2(array, order) { overwrite(array, $sorted(arrayArgument(array), $comparison(order))); },
  fill$2(array, value) {
    const item = elementFor(array, value);
    for (let i = 0; i < array.length; i++) array[i] = item;
  },
  fill$4(array, from, to, value) {
    const item = elementFor(array, value);
    for (let i = from, end = from + $arrayPart(array, from, $intArgument(to) - from).length; i < end; i++) array[i] = item;
  },
  setAll$2(array, closure) { for (let i = 0; i < arrayArgument(array).length; i++) array[i] = elementFor(array, $closureArgument(closure)(i)); },
  stream$3(array, from, to) { return this.stream$1($arrayPart(array, from, $intArgument(to) - from)); },
  binarySearch$2(array, key) { return binarySearch(array, elementFor(array, key), null); },
  copyOf$2(array, length) { return this.copyOfRange$3(arrayArgument(array), 0, $intArgument(length) < 0 ? $raise('NegativeArraySizeException', `${length}`) : length); },
  copyOfRange$3(array, from, to) {
    arrayArgument(array);
    if ($intArgument(from) > $intArgument(to)) $raise('IllegalArgumentException', `${from} > ${to}`);
    if (from < 0 || from > array.length) $raiseRoughly('ArrayIndexOutOfBoundsException', `Index ${from} is outside the array`);
    const copy = $arrayOfSize($classOf(array), [to - from | 0], 0);
    for (let i = from; i < to && i < array.length; i++) copy[i - from] = array[i];
    return copy;
  },
});

const textOr = (value, fallback) => value == null ? fallback : $javaText(value);

$statics($defineClass('java.util.Objects'), {
  equals$2(a, b) { return $same(a, b); },
  deepEquals$2(a, b) { return deepSame(a, b); },
  hashCode$1(value) { return $hash(value); },
  hash$any(...values) { return $hash($varargs(values)); },
  toString$1(value) { return $javaText(value); },
  toString$2(value, fallback) { return textOr(value, fallback == null ? null : $stringArgument(fallback)); },
  isNull$1(value) { return value == null; },
  nonNull$1(value) { return value != null; },
  requireNonNull$1(value) { return value ?? $raise('NullPointerException'); },
  requireNonNull$2(value, message) {
    if (typeof message !== 'function') $stringArgument(message);
    return value ?? $raise('NullPointerException', $stringArgument(typeof message === 'function' ? message() : message));
  },
  requireNonNullElse$2(value, fallback) { return value ?? this.requireNonNull$2(fallback, 'defaultObj'); },
  requireNonNullElseGet$2(value, supplier) { return $closureArgument(supplier) && (value ?? this.requireNonNull$2(supplier(), 'supplier.get()')); },
  checkIndex$2(index, size) { return $intArgument(index) < $intArgument(size) && index >= 0 ? index : $raise('IndexOutOfBoundsException', `Index ${index} out of bounds for length ${size}`); },
  compare$3(a, b, order) { return a === b && ($isObject(a) || a == null || typeof a === 'boolean') ? 0 : $comparison($nonNull(order))(a, b); },
});
