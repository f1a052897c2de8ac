// What an instruction remembers never outlasts its truth.

class Base {
  get x() { return 'base'; }
  set x(value) { this.got = value; }
}
class Heir extends Base {}
const read = o => o.x, write = (o, value) => { o.x = value; return o.got; };
const thrice = f => [f(), f(), f()].at(-1);

equal([thrice(() => read(new Heir())), thrice(() => write(new Heir(), 1))], ['base', 1]);
Object.defineProperty(Base.prototype, 'x', { get: () => 'changed', set: undefined });
equal([thrice(() => read(new Heir())), thrice(() => write(new Heir(), 2))], ['changed', undefined]);
Object.defineProperty(Base.prototype, 'x', { get: undefined, set: function (value) { this.got = -value; }.bind({}) });
equal([thrice(() => read(new Heir())), thrice(() => write(new Heir(), 3))], [undefined, undefined]);
Object.defineProperty(Heir.prototype, 'x', { value: 'data', writable: true });
equal([read(new Heir()), write(new Heir(), 4)], ['data', undefined]);

const sizes = [new Map([[1, 2]]), Object.create(Map.prototype)], size = m => m.size;
equal(thrice(() => size(sizes[0])), 1);
throws(TypeError, () => size(sizes[1]));

const fixed = n => n.toFixed(1);
equal([thrice(() => fixed(1)), fixed(1.25), fixed({ toFixed: () => 'own' })], ['1.0', '1.3', 'own']);
Number.prototype.toFixed = () => 'patched';
equal(fixed(1), 'patched');

const count = value => { implied = value; return globalThis.implied; };
equal(thrice(() => count(1)), 1);
Object.defineProperty(globalThis, 'implied', { writable: false });
equal(count(2), 1);
delete globalThis.implied;
equal(count(3), 3);

// An argument has the value that its variable had when its turn came.
let a = 1;
const list = (...values) => values;
equal([list(a, a++, a, (a = 9), a), list(a, [a = 0][0], a)], [[1, 1, 2, 9, 9], [9, 0, 0]]);
equal([[7, 8][0.5 + 0.5], new Int8Array([7, 8])[1.5 - 0.5], [7][-0]], [8, 8, 7]);

// A typed array has no numeric properties, though an ordinary object with its shape may.
{
  class Bytes extends Uint8Array {}
  Bytes.prototype.Infinity = 3;
  const pair = () => [Object.create(Bytes.prototype), new Bytes(0)].map(o => (o.a = 1, o));
  equal(pair().map(o => o.Infinity), [3, undefined]);
  equal(pair().map(o => (o.NaN = 1, Object.keys(o))), [['a', 'NaN'], ['a']]);
}
