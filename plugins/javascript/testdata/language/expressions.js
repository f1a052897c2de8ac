// An operand keeps its value when a later one assigns it.
(() => {
  let a = 1;
  equal(a + (a = 5), 6);
  equal((a = 1) + (a = 2), 3);
  equal([a, a++, a, --a], [2, 2, 3, 2]);
  a += a += 1;
  equal(a, 5);
  a = a++;
  equal(a, 5);
  let o = { n: 0 }, f = () => 'first';
  const kept = o;
  o.n = (o = null, 7);
  equal([kept.n, f(f = null)], [7, 'first']);
  const list = [];
  let i = 0;
  list[i] = ++i;
  equal(list, [1]);
})();

// A variable keeps its value until the assignment completes.
(() => {
  let x = { n: 1 };
  x = null ?? x.n;
  x = [0, ...[x], x];
  x = { ...null, x };
  equal(x, { x: [0, 1, 1] });
  let y = 'old';
  try { y = 0 || null.n; } catch {}
  equal(y, 'old');
})();

// Operands are converted from left to right.
(() => {
  const log = [], value = n => ({ valueOf() { log.push(n); return n; } });
  const a = value(1), b = value(2);
  equal([a < b, a > b, a <= b, a >= b, !(a < b) ? 1 : 0], [true, false, true, false, 0]);
  equal(log.join(''), '12'.repeat(5));
})();

// No order holds for NaN.
(() => {
  const n = Number('x'), hits = [];
  if (n < 1 || n <= 1 || n > 1 || n >= 1 || 1 < n || n < n) hits.push('ordered');
  if (!(n < 1) && !(n >= 1) && !(n > n)) hits.push('unordered');
  equal(hits, ['unordered']);
})();

// Folded constants agree with computed ones.
(() => {
  const id = x => x;
  equal([-0, 1 / -0, -5 % 5, 2 ** 53, 1 << 31, -1 >>> 0, ~2.5, 2 ** 32 + 5 | 0, !'', -1n],
    [-id(0), 1 / id(-0), id(-5) % 5, id(2) ** 53, id(1) << 31, id(-1) >>> 0, ~id(2.5), id(2 ** 32 + 5) | 0, !id(''), -id(1n)]);
  equal([1 + id('2'), 1 + id('2') * 2, 2 * id('3'), id(0) * -1, id(-0) + 0], ['12', 5, 6, -0, 0]);
})();

// A key is converted once.
(() => {
  let count = 0;
  const key = { toString() { count++; return 'k'; } }, o = { [key]: 1 };
  const { [key]: k, ...rest } = o;
  equal([count, k, rest], [2, 1, {}]);
  o[key] += 1;
  o[key]++;
  equal(o.k, 3);
})();

// Logical assignment writes only when it must.
(() => {
  let writes = 0, a = 0, f;
  const o = { get p() { return 1; }, set p(v) { writes++; } };
  o.p ||= 2; o.p ??= 2; o.p &&= 2;
  a ??= 5; a ||= a + 6;
  f ??= () => {};
  equal([writes, a, f.name], [1, 6, 'f']);
})();

// Optional chains.
(() => {
  const o = { n: 1, f() { return this.n; } }, none = null;
  equal([none?.a.b.c(missing), o?.f(), o.f?.(), o.g?.(), (o?.f)(), o?.['f'](), delete none?.a], [undefined, 1, 1, undefined, 1, 1, true]);
  equal([none?.a ? 1 : 2, !o?.n ? 1 : 2], [2, 2]);
  throws(TypeError, () => (none?.a).b);
  throws(TypeError, () => (none?.a)());
})();

// Object literals.
(() => {
  const key = 'c', base = { hello() { return 'base'; } };
  const o = { a: 1, b: 2, a: 3, [key]: 4, 0: 5, '1': 6, get g() { return 7; }, ...{ d: 8 }, __proto__: base, hello() { return super.hello() + '!'; } };
  equal(Object.keys(o), ['0', '1', 'a', 'b', 'c', 'g', 'd', 'hello']);
  equal([o.a, o.c, o[1], o.g, o.hello()], [3, 4, 6, 7, 'base!']);
})();

// Anonymous functions take the name of their target.
(() => {
  const a = () => {}, { b = class {} } = {}, s = Symbol('s');
  const o = { c() {}, ['d' + 1]: function () {}, [s]: class {}, 5: () => {}, get e() {} };
  let f;
  (f) = function () {};
  equal([a, b, o.c, o.d1, o[s], o[5], Object.getOwnPropertyDescriptor(o, 'e').get, f].map(x => x.name), ['a', 'b', 'c', 'd1', '[s]', '5', 'get e', '']);
})();

// Arrays and spread.
(() => {
  const list = [1, , ...'ab', , 2];
  equal([list.length, 1 in list, 4 in list, list[3]], [6, false, false, 'b']);
  const o = { f(...args) { return [this === o, args]; } };
  equal(o.f(0, ...[1, 2], 3), [true, [0, 1, 2, 3]]);
  equal(new (class { constructor(a, b) { this.sum = a + b; } })(...[1, 2]).sum, 3);
})();

// Templates.
(() => {
  equal(`a${1}${{ toString: () => 'b', valueOf: () => 'c' }}`, 'a1b');
  const tag = (strings, ...values) => [strings, values], site = () => tag`a\n${1}\u`;
  const [strings, values] = site();
  equal([[...strings], [...strings.raw], values], [['a\n', undefined], ['a\\n', '\\u'], [1]]);
  equal([site()[0] === strings, Object.isFrozen(strings), Object.isFrozen(strings.raw)], [true, true, true]);
})();

// Destructuring.
(() => {
  let { a, b: [c, , d = a, ...e], ...f } = { a: 1, b: [2, 3, undefined, 4, 5], g: 6 };
  equal([a, c, d, e, f], [1, 2, 1, [4, 5], { g: 6 }]);
  [a, c] = [c, a];
  equal([a, c], [2, 1]);
  let o = { o: 1, p: 2 }, p;
  ({ o, p } = o);
  equal([o, p], [1, 2]);
  const target = {};
  [target.x, target['y'] = 9] = [8];
  equal(target, { x: 8, y: 9 });
  throws(TypeError, () => { const {} = null; });
  throws(TypeError, () => (({ a }) => a)());
  throws(TypeError, () => { const [] = {}; });
})();
