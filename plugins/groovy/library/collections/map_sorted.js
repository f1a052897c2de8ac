// provides: $treeMap $treeSet
// TreeMap and TreeSet. A map's nodes are an array in order. Its views share
// that array, and each has bounds and a direction of its own.
'use strict';

const SortedMap = $defineInterface('java.util.SortedMap', $Map);
const NavigableMap = $defineInterface('java.util.NavigableMap', SortedMap);
const TreeMap = $defineClass('java.util.TreeMap', NavigableMap);
const MapView = $privateClass('NavigableSubMap', NavigableMap, {});
const SortedSet = $defineInterface('java.util.SortedSet', $Set);
const NavigableSet = $defineInterface('java.util.NavigableSet', SortedSet);
const TreeSet = $defineClass('java.util.TreeSet', $MapSet, [NavigableSet]);
const TreeKeys = $privateClass('KeySet', $MapSet.parent, {}, [NavigableSet]);
const Node = $newClass('java.util.TreeMap$Entry', $MapEntry, [], undefined, false);

// A bound is null, or a key and whether it is included.
const newMap = (type, nodes, order, comparison, low, high, descends) => {
  const map = $new(type);
  map.nodes = nodes;
  map.order = order;
  map.comparison = comparison;
  map.low = low;
  map.high = high;
  map.descends = descends;
  return map;
};

function $treeMap(order) { return newMap(TreeMap, [], typeof order === 'function' ? $asComparator(order) : order, $comparison(order), null, null, false); }
function $treeSet(order) { return $setOver(TreeSet, $treeMap(order)); }

// The index of a key, or the complement of the index that it would have.
const search = (map, key) => {
  const { nodes, comparison } = map;
  let low = 0, high = nodes.length;
  if (key == null && map.order == null) $nonNull(key);
  while (low < high) {
    const middle = low + high >> 1, order = comparison(key, nodes[middle].key);
    if (order === 0) return middle;
    if (order < 0) high = middle;
    else low = middle + 1;
  }
  return ~low;
};

// How many nodes are below a key, with or without its own.
const rank = (map, key, countsKey) => {
  const at = search(map, key);
  return at < 0 ? ~at : countsKey ? at + 1 : at;
};

const startOf = map => map.low === null ? 0 : rank(map, map.low[0], !map.low[1]);
const endOf = map => map.high === null ? map.nodes.length : $Math.max(rank(map, map.high[0], map.high[1]), startOf(map));

const isWithin = (map, key) => (map.low === null || map.comparison(key, map.low[0]) >= (map.low[1] ? 0 : 1)) &&
  (map.high === null || map.comparison(key, map.high[0]) <= (map.high[1] ? 0 : -1));

const indexOf = (map, key) => isWithin(map, key) ? search(map, key) : -1;

// The nearest node after or before a key, in the map's direction. With no key it is the first or the last.
const nearest = (map, isAfter, key, includesKey) => {
  const start = startOf(map), end = endOf(map);
  const at = isAfter !== map.descends ? $Math.max(start, key === $omitted ? 0 : rank(map, key, !includesKey)) : $Math.min(end, key === $omitted ? end : rank(map, key, includesKey)) - 1;
  return at >= start && at < end ? map.nodes[at] : null;
};

const endKey = (map, isFirst) => (nearest(map, isFirst, $omitted) ?? $raise('NoSuchElementException')).key;
const exported = node => node === null ? null : $immutableEntry(node.key, node.value);

const poll = (map, isFirst) => {
  const node = nearest(map, isFirst, $omitted);
  if (node !== null) map.remove$1(node.key);
  return node;
};

const view = (map, from, to) => {
  const [low, high] = map.descends ? [to, from] : [from, to];
  for (const bound of [low, high]) $booleanArgument(bound === null || bound[1]);
  for (const bound of [low, high]) {
    if (bound === null) continue;
    map.comparison(bound[0], bound[0]);
    if (!isWithin(map, bound[0])) $refuse('A bound outside a view of a sorted map');
  }
  if (low !== null && high !== null && map.comparison(low[0], high[0]) > 0) $raise('IllegalArgumentException', 'fromKey > toKey');
  return newMap(MapView, map.nodes, map.order, map.comparison, low ?? map.low, high ?? map.high, map.descends);
};

$methods(NavigableMap, {
  entries$() {
    const nodes = this.nodes.slice(startOf(this), endOf(this));
    return this.descends ? nodes.reverse() : nodes;
  },
  cursor$() {
    const nodes = this.nodes, step = this.descends ? -1 : 1;
    let left = this.size$0(), at = this.descends ? endOf(this) : startOf(this) - 1, node;
    return () => {
      if (left-- <= 0) return null;
      if (node !== undefined && nodes[at] !== node) at--; // the iterator has removed the one before
      return node = nodes[at += step];
    };
  },
  blank$() { return $treeMap(this.comparator$0()); },

  comparator$0() { return this.descends ? $reversedComparator(this.order) : this.order; },
  size$0() { return endOf(this) - startOf(this); },
  get$1(key) {
    const at = indexOf(this, key);
    return at < 0 ? null : this.nodes[at].value;
  },
  containsKey$1(key) { return indexOf(this, key) >= 0; },
  put$2(key, value) {
    if (!isWithin(this, key)) $raise('IllegalArgumentException', 'key out of range');
    if (this.nodes.length === 0) this.comparison(key, key);
    const at = search(this, key);
    if (at >= 0) return this.nodes[at].setValue$1(value);
    const node = $new(Node);
    node.key = key;
    node.value = value;
    this.nodes.splice(~at, 0, node);
    return null;
  },
  remove$1(key) {
    const at = indexOf(this, key);
    if (at < 0) return null;
    this.removals = (this.removals ?? 0) + 1;
    return this.nodes.splice(at, 1)[0].value;
  },
  sort$0() { return this; },
  toSorted$0() { return $putEntries({}, this.entries$()); },
  keySet$0() { return $setOver(TreeKeys, this); },
  navigableKeySet$0() { return this.keySet$0(); },
  descendingKeySet$0() { return this.descendingMap$0().keySet$0(); },
  descendingMap$0() { return newMap(MapView, this.nodes, this.order, this.comparison, this.low, this.high, !this.descends); },
  firstKey$0() { return endKey(this, true); },
  lastKey$0() { return endKey(this, false); },
  firstEntry$0() { return exported(nearest(this, true, $omitted)); },
  lastEntry$0() { return exported(nearest(this, false, $omitted)); },
  pollFirstEntry$0() { return exported(poll(this, true)); },
  pollLastEntry$0() { return exported(poll(this, false)); },
  lowerEntry$1(key) { return exported(nearest(this, false, key, false)); },
  floorEntry$1(key) { return exported(nearest(this, false, key, true)); },
  ceilingEntry$1(key) { return exported(nearest(this, true, key, true)); },
  higherEntry$1(key) { return exported(nearest(this, true, key, false)); },
  lowerKey$1(key) { return nearest(this, false, key, false)?.key; },
  floorKey$1(key) { return nearest(this, false, key, true)?.key; },
  ceilingKey$1(key) { return nearest(this, true, key, true)?.key; },
  higherKey$1(key) { return nearest(this, true, key, false)?.key; },
  headMap$1(to) { return this.headMap$2(to, false); },
  headMap$2(to, includesTo) { return view(this, null, [to, includesTo]); },
  tailMap$1(from) { return this.tailMap$2(from, true); },
  tailMap$2(from, includesFrom) { return view(this, [from, includesFrom], null); },
  subMap$2(from, to) { return this.subMap$4(from, true, to, false); },
  subMap$4(from, includesFrom, to, includesTo) { return view(this, [from, includesFrom], [to, includesTo]); },
});

$methods(TreeMap, { clone$0() { return this.copy$(); }, copy$() { return $putEntries(this.blank$(), this.entries$()); } });

const over = (set, map) => $setOver($classOf(set), map);

const setMethods = {
  like$(list) { return $addAll($treeSet(this.comparator$0()), list); },
  comparator$0() { return this.map.comparator$0(); },
  sort$0() { return this; },
  toSorted$0() { return $linkedSetOf(this); },
  minus$1(other) {
    if (this.comparator$0() == null) return $call($Iterable.prototype.minus$1, this, other);
    const result = this.like$(this);
    for (const item of $isInstance(other, $Iterable) ? other : [other]) result.removeElement$1(item);
    return result;
  },
  first$0() { return this.map.firstKey$0(); },
  last$0() { return this.map.lastKey$0(); },
  pollFirst$0() { return poll(this.map, true)?.key; },
  pollLast$0() { return poll(this.map, false)?.key; },
  lower$1(item) { return this.map.lowerKey$1(item); },
  floor$1(item) { return this.map.floorKey$1(item); },
  ceiling$1(item) { return this.map.ceilingKey$1(item); },
  higher$1(item) { return this.map.higherKey$1(item); },
  headSet$1(to) { return this.headSet$2(to, false); },
  headSet$2(to, includesTo) { return over(this, this.map.headMap$2(to, includesTo)); },
  tailSet$1(from) { return this.tailSet$2(from, true); },
  tailSet$2(from, includesFrom) { return over(this, this.map.tailMap$2(from, includesFrom)); },
  subSet$2(from, to) { return this.subSet$4(from, true, to, false); },
  subSet$4(from, includesFrom, to, includesTo) { return over(this, this.map.subMap$4(from, includesFrom, to, includesTo)); },
  descendingSet$0() { return over(this, this.map.descendingMap$0()); },
  descendingIterator$0() { return this.descendingSet$0().iterator$0(); },
  reverseEach$1(closure) {
    this.descendingSet$0().each$1(closure);
    return this;
  },
};

$methods(TreeKeys, setMethods);
$methods(TreeSet, setMethods);
$methods(TreeSet, { clone$0() { return this.like$(this); } });

const orderOf = source => $isInstance(source, SortedMap) || $isInstance(source, SortedSet) ? source.comparator$0() : null;

$statics(TreeMap, {
  from$(value) { return $isMap(value) ? this.new$1(value) : undefined; },
  new$0() { return $treeMap(null); },
  new$1(source) { return $isMap(source) ? $treeMap(orderOf(source)).leftShift$1(source) : $treeMap(source ?? $refuseArgument(source)); },
});

$statics(TreeSet, {
  from$(value, how) {
    if (how !== $BY_AS || !$isConvertible(value) || $classOf(value).element?.boxed !== undefined) return undefined;
    try {
      return $addAll($treeSet(null), value);
    } catch (error) {
      $refuse(`Converting items that fail with ${$typeName($caught(error))} to a sorted set`); // Groovy hides some of these
    }
  },
  new$0() { return $treeSet(null); },
  new$1(source) { return $isCollection(source) ? $addAll($treeSet(orderOf(source)), source) : $treeSet(source ?? $refuseArgument(source)); },
});
$statics(SortedSet, { from$: TreeSet.from$ });
