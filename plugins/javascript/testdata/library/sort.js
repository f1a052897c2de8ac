equal([10, 9, 1, -1, 2.5].sort(), [-1, 1, 10, 2.5, 9]);
equal(['b', undefined, , 'é', 'a', null, '€', true].sort(), ['a', 'b', null, true, 'é', '€', undefined, ,]);
equal([[2], [1, 5], [1]].sort(), [[1], [1, 5], [2]]);
equal([3, , undefined, 1].toSorted((a, b) => a - b), [1, 3, undefined, undefined]);
equal(Array.prototype.sort.call({ 0: 'b', 2: 'a', length: 3 }), { 0: 'a', 1: 'b', length: 3 });
throws(TypeError, () => [].sort(null));
throws(TypeError, () => [Symbol(), Symbol()].sort());
throws(TypeError, () => [2n, 1n].sort((a, b) => a - b));

// Comparators that break the rules give what they give in V8.
equal([3, 1, 2].sort((a, b) => a > b), [3, 1, 2]);
equal([1, 2, 3].sort(() => -1), [3, 2, 1]);
equal(['a1', 'b1', 'a2', 'b2'].sort((a, b) => (a[0] > b[0] ? 1 : -1)), ['a2', 'a1', 'b2', 'b1']);

// A comparator that throws leaves the array as it was.
const untouched = [3, 2, 1];
throws(RangeError, () => untouched.sort(a => (a === 1 ? Array(-1) : -1)));
equal(untouched, [3, 2, 1]);

// Sorting is stable at sizes around the length of a run, whatever order the input has.
let seed = 1;
const random = n => (seed = seed * 48271 % 2147483647) % n;
for (const length of [0, 1, 2, 3, 62, 63, 64, 65, 127, 300]) {
  for (const keyOf of [() => random(10), i => i % 10, i => 9 - (i * 10 / length | 0), i => i * 10 / length | 0]) {
    const items = Array.from({ length }, (_, index) => ({ key: keyOf(index), index }));
    const want = Object.values(Object.groupBy(items, item => item.key)).flat();
    equal(items.toSorted((a, b) => a.key - b.key).map(item => item.index).join(), want.map(item => item.index).join());
    equal(items.map(item => item.key).sort().join(), want.map(item => item.key).join());
  }
}
equal([1, '1', 1n, 0].sort(), [0, 1, '1', 1n]);
