// Keys come in order: indexes, then strings and symbols as they were added.
const tag = Symbol('tag');
const mixed = { b: 1, 2: 1, [tag]: 1, a: 1, 1: 1, 4294967294: 1, 4294967295: 1 };
equal(Object.keys(mixed), ['1', '2', '4294967294', 'b', 'a', '4294967295']);
equal(Object.getOwnPropertySymbols(mixed), [tag]);
delete mixed.b;
mixed.b = 2;
equal(Object.keys(mixed), ['1', '2', '4294967294', 'a', '4294967295', 'b']);

// A dictionary survives growth and removal.
const dictionary = {};
for (let i = 0; i < 300; i++) dictionary['k' + i] = i;
for (let i = 0; i < 300; i += 2) delete dictionary['k' + i];
for (let i = 300; i < 400; i++) dictionary['k' + i] = i;
equal([Object.keys(dictionary).length, dictionary.k1, dictionary.k2, dictionary.k399], [250, 1, undefined, 399]);

// Attributes and accessors.
const point = Object.defineProperty({ x: 1 }, 'y', { get() { return this.x + 1; }, enumerable: true });
equal(point, { x: 1, y: 2 });
equal({ ...point }, { x: 1, y: 2 });
equal(Object.entries(point), [['x', 1], ['y', 2]]);
equal(Object.getOwnPropertyDescriptor(point, 'x'), { value: 1, writable: true, enumerable: true, configurable: true });
throws(TypeError, () => Object.defineProperty(point, 'y', { value: 1 }));
throws(TypeError, () => { 'use strict'; point.y = 1; });

const frozen = Object.freeze([1, 2]);
frozen[0] = 5;
frozen[2] = 5;
equal(frozen, [1, 2]);
equal([Object.isFrozen(frozen), Object.isSealed(frozen), Object.isFrozen({})], [true, true, false]);
throws(TypeError, () => { 'use strict'; frozen.length = 0; });

// A cache that a loop has filled follows changes to prototypes.
const base = { kind: 'base' }, middle = Object.create(base), leaf = Object.create(middle);
const kinds = [];
for (let i = 0; i < 6; i++) {
  kinds[i] = leaf.kind;
  if (i === 1) middle.kind = 'middle';
  if (i === 2) delete middle.kind;
  if (i === 3) Object.setPrototypeOf(middle, { kind: 'other' });
  if (i === 4) leaf.kind = 'own';
}
equal(kinds, ['base', 'base', 'middle', 'base', 'other', 'own']);

const seen = [];
function Box(value) { this.value = value; }
for (let i = 0; i < 3; i++) {
  if (i === 2) Object.defineProperty(Box.prototype, 'value', { set(value) { seen[0] = value; } });
  new Box(i);
}
equal(seen, [2]);
Box.prototype = { replaced: true };
equal(new Box(1).replaced, true);

// Objects become primitives in the order of the source, once each.
let order = '';
const spy = (name, value) => ({ valueOf() { order += name; return value; } });
equal([spy('a', 2) * spy('b', 3), spy('c', 1) > spy('d', 2), spy('e', 1) == 1], [6, false, true]);
equal(order, 'abcde');
equal({ key: 1 }[{ toString: () => 'key' }], 1);

equal(Object.assign({ a: 1 }, null, { b: 2 }, 'x'), { 0: 'x', a: 1, b: 2 });
equal(Object.fromEntries([['__proto__', 1]]).__proto__, 1);
equal(Object.groupBy([1, 2, 3], n => n % 2 ? 'odd' : 'even'), { odd: [1, 3], even: [2] });
throws(TypeError, () => Object.setPrototypeOf(base, Object.create(base)));
throws(TypeError, () => undefined.name, "Cannot read properties of undefined (reading 'name')");
throws(TypeError, () => point.missing(), 'point.missing is not a function');
