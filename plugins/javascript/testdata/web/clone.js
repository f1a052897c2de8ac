const bytes = Uint8Array.of(1, 2, 3, 4), sparse = Object.assign([1, , 3], { extra: 4 });
const original = {
  sparse, bytes, view: new DataView(bytes.buffer, 1), map: new Map([[sparse, new Set([sparse])]]), date: new Date(5), pattern: /a/gi,
  boxed: Object(1n), error: new RangeError('far', { cause: sparse }), instance: new (class { x = 1; })(), get computed() { return 2; },
  ['__proto__']: 3,
};
original.self = original;
const copy = structuredClone(original);
bytes[1] = 9;
equal([copy.self === copy, copy.sparse, copy.sparse.extra, copy.sparse === sparse], [true, [1, , 3], 4, false]);
equal([copy.map.get(copy.sparse).has(copy.sparse), copy.view.buffer === copy.bytes.buffer, copy.view.getUint8(0)], [true, true, 2]);
equal([+copy.date, `${copy.pattern}`, copy.boxed.valueOf(), copy.computed, copy.instance.constructor === Object], [5, '/a/gi', 1n, 2, true]);
equal([copy.error instanceof RangeError, copy.error.message, copy.error.cause === copy.sparse, Object.hasOwn(copy, '__proto__')], [true, 'far', true, true]);

for (const value of [() => {}, Symbol(), new Proxy({}, {}), new WeakMap(), Promise.resolve(), [].values(), (function* () {})()]) {
  throws(DOMException, () => structuredClone({ value }));
}
