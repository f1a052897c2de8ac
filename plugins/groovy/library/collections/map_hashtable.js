// provides: $tableMethods
// Hashtable, whose order is that of its buckets from the last to the first.
'use strict';

const Hashtable = $defineClass('java.util.Hashtable', $Map);
const Entry = $newClass('java.util.Hashtable$Entry', $MapEntry, [], undefined, false);

// What Properties has of a Hashtable.
const $tableMethods = {
  keys$0() { return $enumeration(this.keySet$0()); },
  elements$0() { return $enumeration(this.values$0()); },
  contains$1(value) { return this.containsValue$1(value); },
};

const placeOf = (table, key) => ($hash($nonNull(key)) & 0x7FFFFFFF) % table.buckets.length | 0;
const find = (table, key) => table.buckets[placeOf(table, key)]?.find$1(entry => $same(entry.key, key));
const insert = (table, entry) => (table.buckets[placeOf(table, entry.key)] ??= []).splice(0, 0, entry);

const resize = (table, capacity, entries) => {
  table.buckets = $newArray(capacity).fill(null);
  table.count = entries.length;
  for (const entry of entries) insert(table, entry);
  return table;
};

$methods(Hashtable, $nullFreeMethods);
$methods(Hashtable, $tableMethods);
$methods(Hashtable, {
  entries$() { return this.buckets.slice().reverse().collectMany$1($identity); },
  blank$() { return Hashtable.new$0(); },
  copy$() { $refuse('Copying a Hashtable'); },
  changedInLoop$() { $refuse('Changing a Hashtable in a loop over it'); },
  forEach$1() { $refuse('forEach on a Hashtable'); },
  toString$0() { return this.javaText$(); },
  size$0() { return this.count; },
  get$1(key) { return find(this, key)?.value; },
  containsKey$1(key) { return find(this, key) != null; },
  put$2(key, value) {
    const old = find(this, key), entry = $new(Entry);
    if (old != null) return old.setValue$1($nonNull(value));
    $define(entry, { key, value: $nonNull(value) });
    if (this.count >= (this.buckets.length * 0.75 | 0)) resize(this, this.buckets.length * 2 + 1, this.entries$());
    insert(this, entry);
    this.count++;
    return null;
  },
  remove$1(key) {
    const old = find(this, key);
    if (old == null) return null;
    this.buckets[placeOf(this, key)].removeIf$1(entry => entry === old);
    this.count--;
    this.removals = (this.removals ?? 0) + 1;
    return old.value;
  },
});

$statics(Hashtable, {
  from$(value) { return $isMap(value) ? this.new$1(value) : undefined; },
  new$0() { return this.new$1(11); },
  new$1(source) {
    if ($isMap(source)) return this.new$1($Math.max(source.size$0() * 2, 11) | 0).leftShift$1(source);
    return resize($new(this), $capacityArgument(source) || 1, []);
  },
});
