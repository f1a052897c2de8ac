// provides: $hashSet $hashSetOf $linkedSetOf $setOver $keySet $valuesView $entrySet $entryIterator $MapSet
// Sets, each of which is the keys of a map, and the other views of a map.
'use strict';

// Iterates over a part of each entry. As Java's does, it notices a change only if there is more to come.
function $entryIterator(map, part) {
  const advance = map.cursor$();
  let revision = map.revision$(), last = null, next = advance();
  const check = () => { if (map.revision$() !== revision) map.changedInLoop$(); };
  return $iterator(() => next != null, () => {
    check();
    last = next ?? $raise('NoSuchElementException');
    next = advance();
    return part(last);
  }, () => {
    if (last === null) $raise('IllegalStateException');
    check();
    if (advance.remove === undefined) map.remove$1(last.key);
    else next = advance.remove(last);
    last = null;
    revision = map.revision$();
  });
}

const hasSameItems = (set, other) => $isInstance(other, $Set) && set.size$0() === other.size$0() && set.containsAll$1(other);

$methods($Set, {
  like$(list) { return $linkedSetOf(list); },
  snapshot$() { return this.like$($listOf(this)); },
  same$(other) { return hasSameItems(this, other); },
  equalsLoosely$(other) {
    if (!$isInstance(other, $Set) || this.size$0() !== other.size$0()) return false;
    const unmatched = $linkedSetOf(other), rest = $filtered(this, item => !unmatched.removeElement$1(item));
    return rest.every$1(item => {
      const matches = $filtered(unmatched, candidate => $equals(item, candidate));
      return matches.length > 0 && unmatched.removeElement$1(matches[0]);
    });
  },
  equals$1(other) { return this.equalsLoosely$(other); },
  hashCode$0() { return this.inject$2(0, (hash, item) => hash + $hash(item) | 0); },
});

const viewMethods = {
  size$0() { return this.map.size$0(); },
  clear$0() { this.map.clear$0(); },
};

const KeySet = $privateClass('KeySet', $Set, viewMethods);
$methods(KeySet, {
  iterator$0() { return $entryIterator(this.map, entry => entry.key); },
  contains$1(item) { return this.map.containsKey$1(item); },
  removeElement$1(item) { return this.map.containsKey$1(item) && (this.map.remove$1(item), true); },
  removeAll$1(which) {
    if (!$isCollection(which) || this.size$0() <= which.size$0()) return $call($Collection.prototype.removeAll$1, this, which);
    return which.count$1(item => this.removeElement$1(item)) > 0;
  },
  toList$0() { return this.map.keys$(); },
});

const Values = $privateClass('Values', $Collection, viewMethods);
$methods(Values, {
  iterator$0() { return $entryIterator(this.map, entry => entry.getValue$0()); },
  toList$0() { return this.map.values$(); },
});

const EntrySet = $privateClass('EntrySet', $Set, viewMethods);
$methods(EntrySet, { iterator$0() { return this.map.iterator$0(); } });

function $setOver(type, map) {
  const set = $new(type);
  set.map = map;
  return set;
}

function $keySet(map) { return $setOver(KeySet, map); }
function $valuesView(map) { return $setOver(Values, map); }
function $entrySet(map) { return $setOver(EntrySet, map); }

// The parent of the sets that own their maps.
const $MapSet = $newClass('MapSet', KeySet, [], undefined, false);
$methods($MapSet, {
  getClass$0() { return $classOf(this); },
  add$1(item) { return this.map.put$2(item, true) == null; },
  clone$0() { return $setOver($classOf(this), this.map.clone$0()); },
});

const HashSet = $defineClass('java.util.HashSet', $MapSet);
const LinkedHashSet = $defineClass('java.util.LinkedHashSet', HashSet);

function $hashSet(capacity) { return $setOver(HashSet, $hashMap(capacity)); }
function $hashSetOf(items) { return $addAll($hashSet($Math.max(items.size$0() / 0.75 + 1 | 0, 16)), items); }
function $linkedSetOf(items) { return $addAll($setOver(LinkedHashSet, {}), items); }

$statics(HashSet, {
  from$(value, how) {
    if (!$isConvertible(value)) return undefined;
    return $isJavaArray(value) ? $addAll(this.new$0(), value) : how === $BY_AS ? $hashSetOf(value) : $linkedSetOf(value);
  },
  new$0() { return $hashSet(undefined); },
  new$1(source) { return $isCollection(source) ? $hashSetOf(source) : $hashSet($capacityArgument(source)); },
});

$statics(LinkedHashSet, {
  from$(value) { return $isConvertible(value) ? $linkedSetOf(value) : undefined; },
  new$0() { return $linkedSetOf([]); },
  new$1(source) { return $linkedSetOf($isCollection(source) ? source : $capacityArgument(source) >= 0 && []); },
});
