// The ways that the VM keeps properties and elements do not show.

// Keys are removed from the start, the middle and the end of their hash chains.
const table = {}, model = new Map();
for (let i = 0, seed = 1; i < 3000; i++) {
  seed = seed * 48271 % 2147483647;
  const key = `k${seed % 200}`;
  equal(table[key], model.get(key));
  if (seed % 7 < 3) delete table[key], model.delete(key);
  else table[key] = i, model.set(key, i);
}
equal(Object.entries(table), [...model]);

// A sparse array is cut as far as its elements allow.
const sparse = [];
for (let i = 0; i < 8; i++) sparse[5000 + i] = i;
Object.defineProperty(sparse, 5003, { configurable: false });
equal(sparse.pop(), 7);
equal(Reflect.set(sparse, 'length', 5001), false);
equal([sparse.length, Object.keys(sparse)], [5004, ['5000', '5001', '5002', '5003']]);

// An array that gave back its room grows again.
const cut = Array.from({ length: 5000 }, (_, i) => i);
cut.splice(2, 4997);
for (let i = 0; i < 2000; i++) cut.push(i);
equal([cut.length, cut.slice(0, 4), cut.at(-1)], [2003, [0, 1, 4999, 0], 1999]);

for (let n = 0; n < 60; n++) equal(Array(n).fill(1).flatMap(x => [x, , x, x, x, , x, x]).length, n * 6);

// One place reads the name of an object and of a function with the same prototype.
const nameOf = x => x.name, heir = Object.create(Object.getPrototypeOf(async () => {}));
equal([heir, heir, async function late() {}].map(nameOf), ['', '', 'late']);

const shared = { n: 1 };
equal(JSON.stringify([shared, [shared, { shared }], shared]), '[{"n":1},[{"n":1},{"shared":{"n":1}}],{"n":1}]');
equal([1 / 3, '中', -1e-6 / 0.9, 2n ** 70n].join(), '0.3333333333333333,中,-0.000001111111111111111,1180591620717411303424');
const pad = ' '.repeat(30), zeros = '0'.repeat(30);
equal([`${pad}-Infinity${pad}`, `0X${zeros}fF`, `-.${zeros}1E+31`, `0o${zeros}7`, `1 ${zeros}`, pad].map(Number), [-Infinity, 255, -1, 7, NaN, 0]);
equal(['ab ab'.replace(/^\w+ /, ''), 'ab ab'.replace('ab', ''), 'ab ab'.replace(/ab/g, '')], ['ab', ' ab', ' ']);

Array.prototype.push(7);
const inherited = [[, 1].includes(7), ...[, 1]];
Array.prototype.length = 0;
equal(inherited, [true, 7, 1]);
