equal(JSON.parse(' {"a": [1, -2.5e2, true, null, "x\\n\\u00e9"], "b": {}} '), { a: [1, -250, true, null, 'x\né'], b: {} });
equal(JSON.parse('[{"a":1,"b":2},{"a":3,"c":4},{"ab":5},{"a":1,"a":2},{"1":1,"0":0}]'), [{ a: 1, b: 2 }, { a: 3, c: 4 }, { ab: 5 }, { a: 2 }, { 0: 0, 1: 1 }]);
equal(JSON.parse('[-0, 0.1, 1e400, 123456789012345678, 0.30000000000000004]'), [-0, 0.1, Infinity, 123456789012345680, 0.30000000000000004]);
equal(JSON.parse('"你😀\ud800"'), '你😀\ud800');
equal(Object.keys(JSON.parse('{"__proto__": 1}')), ['__proto__']);
for (const bad of ['', '01', '1.', '.5', '-', '1e', '[1,]', '{"a":1,}', '"\t"', '"\\x"', '"a', 'nul', '{a:1}', '1 2', '[', '\0', '1.2.3']) {
  throws(SyntaxError, () => JSON.parse(bad));
}

equal(JSON.stringify({ a: [1, undefined, () => {}, NaN], b: undefined, c: 'q"\n\u0001é你😀\ud800' }), '{"a":[1,null,null,null],"c":"q\\"\\n\\u0001é你😀\\ud800"}');
equal(JSON.stringify([0.1, 1e21, 1e-7, -0, 123.456, 1 / 3, 2 ** 53]), '[0.1,1e+21,1e-7,0,123.456,0.3333333333333333,9007199254740992]');
equal(JSON.stringify({ a: [1, {}], b: [] }, null, 2), '{\n  "a": [\n    1,\n    {}\n  ],\n  "b": []\n}');
equal(JSON.stringify({ a: { toJSON: key => key + '!' }, get b() { return 2; } }), '{"a":"a!","b":2}');
equal(JSON.stringify({ a: 1, b: 2 }, (key, value) => typeof value === 'number' ? value * 2 : value), '{"a":2,"b":4}');
equal(JSON.stringify({ a: 1, b: 2, 1: 3 }, ['b', 1]), '{"b":2,"1":3}');
equal(JSON.stringify(undefined), undefined);
equal(JSON.parse('{"a":1,"b":[2]}', (key, value) => key === 'a' ? undefined : value), { b: [2] });

const cycle = { list: [] };
cycle.list[0] = cycle;
throws(TypeError, () => JSON.stringify(cycle));

// Dates are written by the VM, until a script changes how they would be.
equal(JSON.stringify([new Date(0), new Date(-1e14), new Date(8.64e15), new Date(NaN), new Date(951782400007)]),
  '["1970-01-01T00:00:00.000Z","-001199-02-15T14:13:20.000Z","+275760-09-13T00:00:00.000Z",null,"2000-02-29T00:00:00.007Z"]');
equal(JSON.stringify(Object.assign(new Date(0), { toJSON: () => 'own' })), '"own"');
equal(JSON.stringify(new (class extends Date { toISOString() { return 'heir'; } })(0)), '"heir"');
Date.prototype.toISOString = () => 'patched';
equal(JSON.stringify(new Date(0)), '"patched"');
