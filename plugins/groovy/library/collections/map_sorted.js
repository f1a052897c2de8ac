// provides: $treeMap $sortedOrder $fillSorted
// TreeMap, which asks its comparator just what Java's asks. Its views share its tree, and each has bounds and a direction of its own.
'use strict';

const SortedMap = $defineInterface('java.util.SortedMap', $Map);
const NavigableMap = $defineInterface('java.util.NavigableMap', SortedMap);
const TreeMap = $defineClass('java.util.TreeMap', NavigableMap);
const MapView = $privateClass('NavigableSubMap', NavigableMap, {});

// A bound is null, or a key and whether it is included.
const newMap = (type, tree, order, low, high, descends) => {
  const map = $new(type);
  map.tree = tree;
  map.order = order;
  map.low = low;
  map.high = high;
  map.descends = descends;
  return map;
};

function $treeMap(order) { return newMap(TreeMap, $tree($comparison(order)), typeof order === 'function' ? $asComparator(order) : order ?? null, null, null, false); }

// The comparator of a sorted map or set, which may be null. Anything else gives undefined.
function $sortedOrder(source) { return $method(source, 'tree$') === undefined ? undefined : source.comparator$0(); }

// An empty map takes the keys of a sorted map or set that has its order as they come. Reports whether it did.
function $fillSorted(map, source, isSet) {
  const order = $sortedOrder(source);
  if (map.size$0() > 0 || source.size$0() === 0 || order === undefined || $classOf(map) !== TreeMap || !$same(order, map.order)) return false;
  const entries = source.tree$().entries$();
  map.tree.fill(isSet ? entries.collect$1(entry => $immutableEntry(entry.key, true)) : entries);
  return true;
}

const isPast = (map, isHigh, key) => {
  const bound = isHigh ? map.high : map.low;
  if (bound === null) return false;
  const side = map.tree.comparison(key, bound[0]);
  return side === 0 ? !bound[1] : side > 0 === isHigh;
};

const isWithin = (map, key) => map.low === map.high || !isPast(map, false, key) && !isPast(map, true, key);
const outOfRange = name => $raise('IllegalArgumentException', `${name} out of range`);

const find = (map, key) => {
  if (map.order === null && map.tree.root === null && !$isInstance(key, $Comparable)) $naturalOrder(key, key);
  return map.tree.find(key);
};

const lookUp = (map, key) => isWithin(map, key) ? find(map, key) : null;

// The nearest node after or before a key, in the map's direction. With no key it is the first or the last.
const nearest = (map, isAfter, key, includesKey) => {
  const goesUp = isAfter !== map.descends, start = goesUp ? map.low : map.high;
  const node = key !== $omitted && !isPast(map, !goesUp, key) ? map.tree.nearest(key, goesUp, includesKey) :
    start === null ? map.tree.end(!goesUp) : map.tree.nearest(start[0], goesUp, start[1]);
  return node === null || isPast(map, goesUp, node.key) ? null : node;
};

const endKey = (map, isFirst) => (nearest(map, isFirst, $omitted) ?? $raise('NoSuchElementException')).key;
const exported = node => node === null ? null : $immutableEntry(node.key, node.value);

const poll = (map, isFirst) => {
  const node = nearest(map, isFirst, $omitted), entry = exported(node);
  if (node !== null) map.tree.remove(node);
  return entry;
};

// Gives a node what a function makes of its value, where null removes it. With no node, the key goes where the last search ended.
const settle = (map, node, change, key) => {
  const tree = map.tree, { last, side, revision } = tree, value = change(node?.value);
  if (tree.revision !== revision) map.changedInLoop$();
  if (node === null && value != null) tree.insert(key, value, last, side);
  else if (node !== null && value == null) tree.remove(node);
  else if (node !== null) node.value = value;
  return value;
};

const store = (map, key, value, replaces) => {
  if (!isWithin(map, key)) outOfRange('key');
  const tree = map.tree, node = tree.find(key);
  if (node === null) return tree.insert(key, value, tree.last, tree.side);
  return replaces || node.value == null ? node.setValue$1(value) : node.value;
};

// A bound that leaves its key out may stand on a view's own.
const checkBound = (map, bound, name) => {
  if (bound === null) return;
  const { low, high, tree } = map, key = bound[0];
  const fits = bound[1] ? isWithin(map, key) : (low === null || tree.comparison(key, low[0]) >= 0) && (high === null || tree.comparison(high[0], key) >= 0);
  if (!fits) outOfRange(name);
};

// The library looks for a view's bounds more or less often than Java does, which must not show.
const forbidEffects = tree => {
  const comparison = tree.comparison;
  tree.forbidsEffects = true;
  tree.comparison = (a, b) => {
    const before = $effectCount(), side = comparison(a, b);
    return $effectCount() === before ? side : $refuse('A view of a sorted map or set whose order may have side effects');
  };
};

const view = (map, from, to) => {
  for (const bound of [from, to]) $booleanArgument(bound === null || bound[1]);
  if (!map.tree.forbidsEffects) forbidEffects(map.tree);
  checkBound(map, from, 'fromKey');
  checkBound(map, to, 'toKey');
  const low = (map.descends ? to : from) ?? map.low, high = (map.descends ? from : to) ?? map.high;
  const side = map.tree.comparison((low ?? high)[0], (high ?? low)[0]);
  if (side > 0 && low !== null && high !== null) $raise('IllegalArgumentException', 'fromKey > toKey');
  return newMap(MapView, map.tree, map.order, low, high, map.descends);
};

const sameNode = (map, entry) => {
  const node = $isInstance(entry, $MapEntry) ? lookUp(map, entry.getKey$0()) : null;
  return node !== null && $same(node.value, entry.getValue$0()) ? node : null;
};

const TreeEntries = $privateClass('EntrySet', $classOf($entrySet(null)), {
  contains$1(entry) { return sameNode(this.map, entry) !== null; },
  removeElement$1(entry) {
    const node = sameNode(this.map, entry);
    return node !== null && this.map.tree.remove(node) !== null;
  },
});

$methods(NavigableMap, {
  tree$() { return this; },
  // A method that the library lacks must be refused, so its name is not compared with the keys.
  invokeMissing$(name, args) {
    const isKey = this.any$1(entry => entry.key === name && typeof entry.value === 'function');
    return isKey ? $invoke(this.get$1(name), 'call', args) : $invokeSeldom(this, $typeName(this), name, args);
  },
  revision$() { return this.tree.revision; },
  entries$() {
    const nodes = [];
    for (let advance = this.cursor$(), node; (node = advance()) !== null;) nodes.push(node);
    return nodes;
  },
  // The cursor is one node ahead of a loop, and the fence is the first node past the view.
  cursor$() {
    const tree = this.tree, goesUp = !this.descends, end = goesUp ? this.high : this.low;
    let node = $omitted, first = nearest(this, true, $omitted), fence = end === null ? null : tree.nearest(end[0], goesUp, !end[1]);
    const advance = () => {
      node = node === $omitted ? first : node === null ? null : tree.neighbour(node, goesUp);
      if (fence !== null && node !== fence && node?.key === fence.key) $refuse('A view of a sorted map or set that has a key twice');
      return node = node === fence ? null : node;
    };
    // Removes the node before, and gives the one that now holds the next key.
    advance.remove = last => {
      const gone = tree.remove(last);
      if (fence === gone) fence = last;
      return node = node === gone ? last : node;
    };
    return advance;
  },
  blank$() { return $treeMap(this.comparator$0()); },

  comparator$0() { return this.descends ? this.reversed ??= $reversedComparator(this.order) : this.order; },
  size$0() {
    if (this.low === this.high) return this.tree.size;
    if (this.counted !== this.tree.revision) $define(this, { count: this.entries$().length, counted: this.tree.revision });
    return this.count;
  },
  isEmpty$0() { return nearest(this, true, $omitted) === null; },
  asBoolean$0() { return !this.isEmpty$0(); },
  get$1(key) { return lookUp(this, key)?.value; },
  containsKey$1(key) { return lookUp(this, key) !== null; },
  put$2(key, value) { return store(this, key, value, true); },
  putIfAbsent$2(key, value) { return store(this, key, value, false); },
  remove$1(key) {
    const node = lookUp(this, key), value = node?.value;
    if (node !== null) this.tree.remove(node);
    return value;
  },
  clear$0() { this.entrySet$0().removeIf$1(() => true); },
  computeIfAbsent$2(key, closure) {
    $closureArgument(closure);
    if (!isWithin(this, key)) return closure(key) == null ? null : outOfRange('key');
    const tree = this.tree, node = tree.find(key), { last, side, revision } = tree;
    if (node?.value != null) return node.value;
    const value = closure(key);
    if (tree.revision !== revision) this.changedInLoop$();
    if (node !== null) node.value = value;
    else if (value != null) tree.insert(key, value, last, side);
    return value;
  },
  computeIfPresent$2(key, closure) {
    $closureArgument(closure);
    const node = lookUp(this, key);
    return node?.value == null ? null : settle(this, node, () => closure(key, node.value));
  },
  compute$2(key, closure) {
    $closureArgument(closure);
    if (!isWithin(this, key)) return closure(key, null) == null ? null : outOfRange('key');
    return settle(this, this.tree.find(key), old => closure(key, old), key);
  },
  merge$3(key, value, closure) {
    $closureArgument(closure);
    if (!isWithin(this, key)) outOfRange('key');
    if (value == null) $raise('NullPointerException');
    return settle(this, this.tree.find(key), old => old == null ? value : closure(old, value), key);
  },
  minus$1(other) {
    $mapArgument(other);
    const result = this.blank$().leftShift$1(this);
    for (const entry of this) {
      for (const unwanted of other) if ($equals(entry, unwanted)) result.remove$1(entry.key);
    }
    return result;
  },
  asUnmodifiable$0() { return $unmodifiableSorted(this); },
  asImmutable$0() { return $unmodifiableSorted(TreeMap.new$1(this)); },
  sort$0() { return this; },
  toSorted$0() { return $putEntries({}, this.entries$()); },
  entrySet$0() { return $setOver(TreeEntries, this); },
  keySet$0() { return $treeKeys(this); },
  navigableKeySet$0() { return this.keySet$0(); },
  descendingKeySet$0() { return this.descendingMap$0().keySet$0(); },
  descendingMap$0() { return newMap(MapView, this.tree, this.order, this.low, this.high, !this.descends); },
  firstKey$0() { return endKey(this, true); },
  lastKey$0() { return endKey(this, false); },
  firstEntry$0() { return exported(nearest(this, true, $omitted)); },
  lastEntry$0() { return exported(nearest(this, false, $omitted)); },
  pollFirstEntry$0() { return poll(this, true); },
  pollLastEntry$0() { return poll(this, false); },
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

// Groovy's copy of a view is in the natural order.
$methods(MapView, { copy$() { return $treeMap(null).leftShift$1(this); } });

$methods(TreeMap, {
  clone$0() { return this.blank$().leftShift$1(this); },
  clear$0() { this.tree.fill([]); },
  putAll$1(other) { if (!$isMap(other) || !$fillSorted(this, other)) return $call($Map.prototype.putAll$1, this, other); },
  replace$2(key, value) { return find(this, key)?.setValue$1(value); },
  replace$3(key, old, value) {
    const node = find(this, key);
    return node !== null && $same(old, node.value) && (node.value = value, true);
  },
});

$statics(TreeMap, {
  from$(value) { return $isMap(value) ? this.new$1(value) : undefined; },
  new$0() { return $treeMap(null); },
  new$1(source) { return $isMap(source) ? $treeMap($sortedOrder(source)).leftShift$1(source) : $treeMap(source ?? $refuseArgument(source)); },
});
