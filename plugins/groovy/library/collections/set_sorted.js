// provides: $treeSet $treeKeys
// TreeSet, and the keys of a TreeMap.
'use strict';

const SortedSet = $defineInterface('java.util.SortedSet', $Set);
const NavigableSet = $defineInterface('java.util.NavigableSet', SortedSet);
const TreeSet = $defineClass('java.util.TreeSet', $MapSet, [NavigableSet]);
const TreeKeys = $privateClass('KeySet', $MapSet.parent, {}, [NavigableSet]);

function $treeSet(order) { return $setOver(TreeSet, $treeMap(order)); }
function $treeKeys(map) { return $setOver(TreeKeys, map); }

const over = (set, map) => $setOver($classOf(set), map);

const filled = (order, items) => {
  const set = $treeSet(order);
  set.addAll$1($isJavaArray(items) ? $listOf(items) : items);
  return set;
};

// Groovy adds each item as soon as it has tested it.
const parted = (set, test, keepsRest) => {
  const accepted = set.like$([]), rejected = set.like$([]);
  $closureArgument(test);
  for (const item of set) {
    if ($truth(test(item))) accepted.add$1(item);
    else if (keepsRest) rejected.add$1(item);
  }
  return [accepted, rejected];
};

const setMethods = {
  tree$() { return this.map; },
  like$(list) { return $addAll($treeSet(this.comparator$0()), list); },
  copy$() { return filled(this.comparator$0(), this); },
  comparator$0() { return this.map.comparator$0(); },
  isEmpty$0() { return this.map.isEmpty$0(); },
  asUnmodifiable$0() { return $unmodifiableSorted(this); },
  asImmutable$0() { return $unmodifiableSorted(filled(this.comparator$0(), this)); },
  sort$0() { return this; },
  toSorted$0() { return $linkedSetOf(this); },
  minus$1(other) {
    const order = this.comparator$0();
    // Values of the library in their natural order compare unseen, so they may take the quick way.
    if (order == null && typeof this.tree$().tree.root?.key !== 'object') return $call($Iterable.prototype.minus$1, this, other);
    const compare = $comparison(order), matches = order == null ? $equals : (a, b) => compare(a, b) === 0, result = this.like$([]);
    if (!$isInstance(other, $Iterable)) {
      for (const item of this) if (!matches(item, other)) result.add$1(item);
      return result;
    }
    result.addAll$1(this);
    for (const item of this) {
      for (const unwanted of other) if (matches(item, unwanted)) result.removeElement$1(item);
    }
    return result;
  },
  findAll$1(test) { return parted(this, test, false)[0]; },
  grep$1(filter) { return this.findAll$1(item => $isIn(item, filter)); },
  split$1(test) { return parted(this, test, true); },
  multiply$1(factor) {
    const result = this.like$([]);
    for (let i = 0; i < $intArgument(factor); i++) result.addAll$1(this);
    return factor < 0 ? $refuseArgument(factor) : result;
  },
  inject$1(closure) { return this.isEmpty$0() ? [].inject$1(closure) : this.tail$0().inject$2(this.first$0(), closure); },
  first$0() { return this.map.firstKey$0(); },
  last$0() { return this.map.lastKey$0(); },
  pollFirst$0() { return this.map.pollFirstEntry$0()?.key; },
  pollLast$0() { return this.map.pollLastEntry$0()?.key; },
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
$methods(TreeKeys, {
  removeElement$1(item) {
    const size = this.size$0();
    this.map.remove$1(item);
    return this.size$0() !== size;
  },
});

$methods(TreeSet, setMethods);
$methods(TreeSet, {
  removeElement$1(item) { return this.map.remove$1(item) != null; },
  addAll$1(items) { return $isCollection(items) && $fillSorted(this.map, items, true) || $call($Collection.prototype.addAll$1, this, items); },
  clone$0() { return this.copy$(); },
});

$statics(TreeSet, {
  from$(value, how) {
    if (how !== $BY_AS || !$isConvertible(value) || $classOf(value).element?.boxed !== undefined) return undefined;
    try {
      return filled($sortedOrder(value), value);
    } catch (error) {
      $refuse(`Converting items that fail with ${$typeName($caught(error))} to a sorted set`); // Groovy hides some of these
    }
  },
  new$0() { return $treeSet(null); },
  new$1(source) { return $isCollection(source) ? filled($sortedOrder(source), source) : $treeSet(source ?? $refuseArgument(source)); },
});
$statics(SortedSet, { from$: TreeSet.from$ });
