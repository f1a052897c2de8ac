// Keys are equal by SameValueZero, however they are stored.
const long = 'x'.repeat(600), object = {}, symbol = Symbol();
const keys = [0, 1, 0.5, NaN, '1', `${long}é`, 1n, 2n ** 70n, object, symbol, null, undefined, true];
const same = [-0, 0.5 + 0.5, 1 / 2, 0 / 0, `€1`.slice(1), long.slice(1) + 'xé', BigInt(1), 4n ** 35n, object, symbol, null, undefined, true];
const map = new Map(keys.map((key, i) => [key, i]));
equal(same.map(key => map.get(key)), keys.map((_, i) => i));
equal(new Set([...keys, ...same]).size, keys.length);
equal([map.has({}), map.has(-1n), map.has(false), map.get(2)], [false, false, false, undefined]);
equal([...new Set([-0])], [0]);
equal([...new Map([[1, 'a'], [2, 'b'], [1, 'c']])], [[1, 'c'], [2, 'b']]);
equal([...new Map([{ 0: 'k', 1: 'v' }, ['alone']])], [['k', 'v'], ['alone', undefined]]);
equal([...new Set('hello').entries()].length, 4);
throws(TypeError, () => new Map([1]), 'Iterator value 1 is not an entry object');
throws(TypeError, () => Map());
throws(TypeError, () => Map.prototype.get.call(new Set(), 1));
throws(TypeError, () => Set.prototype.size);

// Objects are found again after the collector has moved them.
const objects = Array.from({ length: 200 }, (_, i) => [[i], `garbage ${i}`][0]), indexes = new Map();
objects.forEach((key, i) => indexes.set(key, i));
equal(objects.every(key => indexes.get(key) === key[0]), true);

// A set and its iterators do what a list with gaps does, under any changes.
let seed = 7;
const random = n => (seed = seed * 48271 % 2147483647) % n;
const set = new Set(), list = [], cursors = [];
for (let step = 0; step < 2500; step++) {
  const value = random(90), at = list.indexOf(value), choice = random(100), isGrowing = step % 1000 < 400;
  if (choice < (isGrowing ? 70 : 3)) {
    set.add(value);
    if (at < 0) list.push(value);
  } else if (choice < 85) {
    if (set.delete(value) !== at >= 0) throw new Error(`delete is wrong at step ${step}`);
    if (at >= 0) list[at] = null;
  } else if (step % 50 === 0) {
    set.clear();
    list.fill(null);
  } else {
    const i = random(4), cursor = cursors[i] ??= { iterator: set.values(), at: 0 };
    while (list[cursor.at] === null) cursor.at++;
    equal(cursor.iterator.next(), { value: list[cursor.at], done: cursor.at++ === list.length });
    if (cursor.at > list.length) cursors[i] = undefined;
  }
}
equal([...set], list.filter(value => value !== null));

const visits = [], growing = new Map([[1, 'a']]);
growing.forEach(function (value, key, self) {
  visits.push(key + value + this.mark);
  self.delete(key);
  if (key < 6) self.set(key + 1, 'b');
}, { mark: '!' });
equal(visits, ['1a!', '2b!', '3b!', '4b!', '5b!', '6b!']);

equal([...Map.groupBy([1, 2, 3], n => n % 2 === 1)], [[true, [1, 3]], [false, [2]]]);

class Counting extends Set {
  add(value) { return super.add(value + 1); }
}
equal([...new Counting([1, 2])], [2, 3]);

const small = new Set([3, 1]), large = new Set([1, 2, 3, 4]);
equal([[...small.union(large)], [...large.intersection(small)], [...small.intersection(large)]], [[3, 1, 2, 4], [3, 1], [3, 1]]);
equal([[...large.difference(small)], [...small.difference(large)], [...small.symmetricDifference(new Map([[1, 0], [5, 0]]))]], [[2, 4], [], [3, 5]]);
equal([small.isSubsetOf(large), small.isSupersetOf(large), small.isDisjointFrom(new Set([2]))], [true, false, true]);
equal(large.isSupersetOf({ size: 1, has() {}, *keys() { yield 4; } }), true);
throws(TypeError, () => small.union([1]));

// Weak collections keep what can still be reached, in whichever order it was linked.
for (const length of [5, 60]) {
  const links = new WeakMap(), members = new WeakSet();
  let head = {};
  for (let i = 0; i < length; i++) {
    const node = i % 2 === 0 ? {} : Symbol();
    links.set(node, { next: head, i }).set({}, 'garbage');
    members.add(head = node);
  }
  const found = [];
  for (let node = head; members.has(node); node = links.get(node).next) found.unshift(links.get(node).i);
  equal(found, [...Array(length).keys()]);
  equal([links.delete(head), links.delete(head), links.has(head), links.get(1)], [true, false, false, undefined]);
}
throws(TypeError, () => new WeakMap().set('key', 1), 'Invalid value used as weak map key');
throws(TypeError, () => new WeakSet([Symbol.for('shared')]));
throws(TypeError, () => new WeakRef(1));
equal(new WeakRef(object).deref() === object, true);
