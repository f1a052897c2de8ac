// provides: $hashMap $putInTable $initializeTable $findNode $checkLoadFactor $nullFreeMethods
// HashMap, and LinkedHashMap once a key is no string. The buckets grow and fill just
// as Java's do, since their order is what a loop over a HashMap sees.
'use strict';

const DEFAULT_CAPACITY = 16, LONGEST_CHAIN = 8, LEAST_CAPACITY_FOR_TREES = 64;

const Node = $newClass('java.util.HashMap$Node', $MapEntry, [], undefined, false);
const LinkedNode = $newClass('java.util.LinkedHashMap$Entry', $MapEntry, [], undefined, false);

const powerOfTwo = least => least <= 1 ? 1 : 1 << 32 - $Math.clz32($Math.min(least, 1 << 30) - 1);

// Until there are buckets, the threshold is how many to start with. A linked table has a ring of its nodes.
const initialize = (table, threshold, ring) => {
  table.buckets = null;
  table.count = 0;
  table.threshold = threshold;
  table.ring = ring;
  table.hasTree = false;
  return table;
};

const newRing = () => {
  const ring = $create(null);
  return ring.before = ring.after = ring;
};

function $initializeTable(table, capacity, isLinked) { return initialize(table, capacity === undefined ? 0 : powerOfTwo(capacity), isLinked ? newRing() : null); }
function $hashMap(capacity) { return $initializeTable($new($HashMap), capacity, false); }
function $findNode(table, key) { return find(table, key, spread(key)); }

// Another factor than Java's own would change the order.
function $checkLoadFactor(value) { return $doubleArgument(value) === 0.75 || $refuse('A load factor other than 0.75'); }

function $putInTable(key, value) {
  if ($classOf(this) === $LazyMap) return this.put$2($textArgument(key), value);
  const keys = this.keys$(), values = this.values$(), removals = this.revision$() - keys.length >> 1;
  initialize($morph(this, $LinkedHashMap.prototype), 0, newRing()).removals = removals;
  for (let i = 0; i < keys.length; i++) this.put$2(keys[i], values[i]);
  return this.put$2(key, value);
}

const spread = key => {
  const hash = $hash(key);
  return hash ^ hash >>> 16;
};

const append = (buckets, node) => {
  const at = node.hash & buckets.length - 1;
  let last = buckets[at], length = 1;
  node.next = null;
  if (last === null) return buckets[at] = node, length;
  for (length++; last.next !== null; length++) last = last.next;
  last.next = node;
  return length;
};

const nodesOf = buckets => {
  const nodes = [];
  for (let node of buckets ?? []) {
    for (; node !== null; node = node.next) nodes.push(node);
  }
  return nodes;
};

const grow = table => {
  const capacity = table.buckets === null ? table.threshold || DEFAULT_CAPACITY : table.buckets.length * 2;
  const buckets = $newArray(capacity).fill(null);
  for (const node of nodesOf(table.buckets)) append(buckets, node);
  table.buckets = buckets;
  table.threshold = capacity * 0.75 | 0;
};

const find = (table, key, hash) => {
  const buckets = table.buckets;
  let node = buckets === null ? null : buckets[hash & buckets.length - 1];
  while (node !== null && (node.hash !== hash || !$same(key, node.key))) node = node.next;
  return node;
};

const newNode = (table, key, value, hash) => {
  const node = $new(table.ring === null ? Node : LinkedNode);
  node.key = key;
  node.value = value;
  node.hash = hash;
  node.next = null;
  if (table.ring !== null) {
    node.before = table.ring.before;
    node.after = table.ring;
    node.before.after = table.ring.before = node;
  }
  table.count++;
  return node;
};

// Java makes a tree of a long chain, whose order this table does not follow.
const relieve = table => {
  if (table.buckets.length < LEAST_CAPACITY_FOR_TREES) grow(table);
  else table.hasTree = true;
};

$methods($HashMap, {
  entries$() {
    const nodes = [];
    for (let advance = this.cursor$(), node; (node = advance()) !== null;) nodes.push(node);
    return nodes;
  },
  cursor$() {
    const { ring, buckets } = this;
    let node = ring, at = 0;
    if (ring !== null) return () => (node = node.after) === ring ? null : node;
    if (this.hasTree) $refuse('The order of a HashMap or HashSet with so many colliding keys');
    return () => {
      for (node = node?.next ?? null; node === null && at < buckets?.length;) node = buckets[at++];
      return node;
    };
  },
  beforeCompute$() { if (this.buckets === null || this.count > this.threshold) grow(this); },
  putComputed$(key, value) {
    const hash = spread(key), old = find(this, key, hash);
    if (old !== null) return old.setValue$1(value);
    const node = newNode(this, key, value, hash), at = hash & this.buckets.length - 1;
    node.next = this.buckets[at];
    this.buckets[at] = node;
    if (nodesOf([node]).length >= LONGEST_CHAIN) relieve(this);
  },

  size$0() { return this.count; },
  get$1(key) { return find(this, key, spread(key))?.value; },
  containsKey$1(key) { return find(this, key, spread(key)) !== null; },
  put$2(key, value) {
    const hash = spread(key), old = find(this, key, hash);
    if (old !== null) return old.setValue$1(value);
    if (this.buckets === null) grow(this);
    if (append(this.buckets, newNode(this, key, value, hash)) > LONGEST_CHAIN) relieve(this);
    if (this.count > this.threshold) grow(this);
    return null;
  },
  putAll$1(other) {
    const size = $isMap(other) ? other.size$0() : 0, wanted = size / 0.75 + 1 | 0;
    if (size > 0 && this.buckets === null && wanted > this.threshold) this.threshold = powerOfTwo(wanted);
    while (this.buckets !== null && size > this.threshold) grow(this);
    return $call($Map.prototype.putAll$1, this, other);
  },
  remove$1(key) {
    const node = find(this, key, spread(key));
    if (node === null) return null;
    const at = node.hash & this.buckets.length - 1;
    let before = this.buckets[at];
    if (before === node) {
      this.buckets[at] = node.next;
    } else {
      while (before.next !== node) before = before.next;
      before.next = node.next;
    }
    if (this.ring !== null) {
      node.before.after = node.after;
      node.after.before = node.before;
    }
    this.count--;
    this.removals = (this.removals ?? 0) + 1;
    return node.value;
  },
  clear$0() {
    this.buckets?.fill(null);
    this.ring &&= newRing();
    this.removals = (this.removals ?? 0) + this.count + 1;
    this.count = 0;
    this.hasTree = false;
  },
  clone$0() { return (this.ring === null ? $hashMap(undefined) : {}).leftShift$1(this); },
});

// For the maps that hold no null, and will not look for one.
const $nullFreeMethods = {
  containsValue$1(value) { return this.values$().contains$1($nonNull(value)); },
  replace$2(key, value) { return $call($Map.prototype.replace$2, this, key, $nonNull(value)); },
  replace$3(key, old, value) { return $call($Map.prototype.replace$3, this, key, $nonNull(old), $nonNull(value)); },
  remove$2(key, value) { return $call($Map.prototype.remove$2, this, key, value ?? $refuseArgument(value)); },
};

// A ConcurrentHashMap grows earlier, and as it does it reverses each chain up to the last run of nodes that stay together.
const ConcurrentHashMap = $defineClass('java.util.concurrent.ConcurrentHashMap', $Map, [$defineInterface('java.util.concurrent.ConcurrentMap', $Map)]);

const transfer = table => {
  const bit = table.buckets?.length;
  for (let at = 0; at < bit; at++) {
    const nodes = nodesOf([table.buckets[at]]), isHigh = node => (node.hash & bit) !== 0;
    const run = nodes.findLastIndexOf$1(node => isHigh(node) !== isHigh(nodes.at(-1))) + 1;
    table.buckets[at] = null;
    for (const node of [...nodes.slice(0, run).reverse(), ...nodes.slice(run)]) append(table.buckets, node);
  }
  grow(table);
  table.threshold = table.buckets.length - (table.buckets.length >> 2);
};

const { entries$, cursor$, size$0, get$1, remove$1, clear$0 } = $HashMap.prototype;

$methods(ConcurrentHashMap, $nullFreeMethods);
$methods(ConcurrentHashMap, { entries$, cursor$, size$0, clear$0 });
$methods(ConcurrentHashMap, {
  toString$0() { return this.javaText$(); },
  blank$() { return ConcurrentHashMap.new$0(); },
  copy$() { return ConcurrentHashMap.new$1(this); },
  changedInLoop$() { $refuse('Changing a ConcurrentHashMap in a loop over it'); },
  get$1(key) { return $call(get$1, this, $nonNull(key)); },
  remove$1(key) { return $call(remove$1, this, $nonNull(key)); },
  mappingCount$0() { return $long(this.count); },
  containsKey$1(key) { return this.get$1(key) != null; },
  put$2(key, value) {
    const hash = spread($nonNull(key)), old = find(this, key, hash);
    if (old !== null) return old.setValue$1($nonNull(value));
    if (this.buckets === null) transfer(this);
    if (append(this.buckets, newNode(this, key, $nonNull(value), hash)) >= LONGEST_CHAIN) this.hasTree = true;
    while (this.count >= this.threshold) transfer(this);
    return null;
  },
  putAll$1(other) {
    const size = $mapArgument(other).size$0(), wanted = powerOfTwo(size + (size >> 1) + 1);
    if (this.buckets === null) this.threshold = $Math.max(this.threshold, wanted);
    while (this.buckets === null || wanted > this.threshold) transfer(this);
    $putEntries(this, other.entries$());
  },
});

$statics(ConcurrentHashMap, {
  new$0() { return initialize($new(this), 0, null); },
  newKeySet$0() { return $setFromMap(this.new$0()); },
  new$1(source) {
    if ($isMap(source)) return initialize($new(this), DEFAULT_CAPACITY, null).leftShift$1(source);
    return initialize($new(this), powerOfTwo(1 + $Math.max($capacityArgument(source), 1) / 0.75 | 0), null);
  },
});
