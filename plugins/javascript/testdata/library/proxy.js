// Records which traps an action springs.
const trapsOf = (target, action) => {
  const seen = [];
  action(new Proxy(target, new Proxy({}, { get: (_, trap) => (...args) => (seen.push(trap), Reflect[trap](...args)) })));
  return seen.join(' ');
};
equal(trapsOf({}, p => { p.a = 1; }), 'set getOwnPropertyDescriptor defineProperty');
equal(trapsOf({ a: 1 }, p => ({ ...p })), 'ownKeys getOwnPropertyDescriptor get');
equal(trapsOf({ a: 1 }, p => 'a' in Object.create(p) && delete p.a), 'has deleteProperty');
equal(trapsOf({}, Object.freeze), 'preventExtensions ownKeys');
equal(trapsOf({}, p => p instanceof Array), 'getPrototypeOf');
equal(trapsOf(function () {}, p => new p(p())), 'apply construct get');

equal(JSON.stringify(new Proxy([1, { a: 2 }], {})), '[1,{"a":2}]');
const keys = [];
for (const key in Object.create(new Proxy({ a: 1, b: 2 }, {}), { b: { value: 0 }, c: { enumerable: true } })) keys.push(key);
equal(keys, ['c', 'a']);

// A trap cannot lie about what is fixed.
const frozen = Object.freeze({ a: 1 });
for (const [trap, result, args] of [
  ['get', 2, ['a']], ['set', true, ['a', 2]], ['has', false, ['a']], ['deleteProperty', true, ['a']], ['ownKeys', [], []],
  ['ownKeys', ['a', 'b'], []], ['getOwnPropertyDescriptor', undefined, ['a']], ['defineProperty', true, ['b', {}]],
  ['getPrototypeOf', null, []], ['setPrototypeOf', true, [null]], ['isExtensible', true, []],
]) {
  throws(TypeError, () => Reflect[trap](new Proxy(frozen, { [trap]: () => result }), ...args));
}

const { proxy, revoke } = Proxy.revocable([], {});
equal(Array.isArray(proxy), true);
revoke();
throws(TypeError, () => proxy.length, "Cannot perform 'get' on a proxy that has been revoked");

let deep = {};
for (let i = 0; i < 20; i++) deep = new Proxy(deep, {});
deep.x = 3;
equal([deep.x, Object.keys(deep)], [3, ['x']]);

const legacy = {};
legacy.__defineGetter__('x', () => 4);
equal([legacy.x, Object.create(legacy).__lookupGetter__('x')(), legacy.__lookupSetter__('x')], [4, 4, undefined]);
