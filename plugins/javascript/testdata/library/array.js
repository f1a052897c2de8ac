// Construction.
equal(Array(3), [, , ,]);
equal(new Array(1, 2), [1, 2]);
equal(Array('3'), ['3']);
equal(Array(4294967295).length, 4294967295);
throws(RangeError, () => Array(-1), 'Invalid array length');
throws(RangeError, () => Array(1.5));
equal(Array.of(7), [7]);
equal(Array.from('a😀'), ['a', '😀']);
equal(Array.from({ length: 3 }, (_, i) => i * 2), [0, 2, 4]);
equal(Array.from(new Set([1, 2]), function (n, i) { return n + i + this.k; }, { k: 10 }), [11, 13]);
equal(Array.from([1, , 3]), [1, undefined, 3]);
equal(await Array.fromAsync([Promise.resolve(1), 2], async n => n * 2), [2, 4]);
equal([Array.isArray([]), Array.isArray({ length: 0 }), Array.isArray()], [true, false, false]);

// A long array keeps room before its first element, which a collection takes away.
{
  const list = [];
  for (let i = 0; i < 600; i++) {
    list.unshift(`a${i}`, `b${i}`);
    list.shift();
    list.unshift(`c${i}`);
    list.push(i);
  }
  equal([list.length, ...list.slice(0, 3), ...list.slice(1198, 1202)], [1800, 'c599', 'b599', 'c598', 'c0', 'b0', 0, 1]);
  equal(list.every((item, i) => item === (i >= 1200 ? i - 1200 : `${'cb'[i % 2]}${599 - (i >> 1)}`)), true);
}

// Each native gives what its generic twin gives for an array-like with the same content.
const calls = [
  ['at', -1], ['at', 9], ['at', '1'], ['fill', 0], ['fill', 0, 1, -1], ['fill', 0, 4, 2], ['flat'], ['flat', 0], ['flat', Infinity],
  ['includes', undefined], ['includes', NaN], ['includes', 'b', 2], ['includes', -0], ['indexOf', undefined], ['indexOf', NaN],
  ['indexOf', 'b'], ['indexOf', 2.5, -9], ['join'], ['join', ''], ['join', ' → '], ['pop'], ['push'], ['push', 1], ['push', 1, 2, 3],
  ['reverse'], ['shift'], ['slice'], ['slice', 1, -1], ['slice', 3, 1], ['slice', -2], ['splice'], ['splice', 1], ['splice', 0, 2],
  ['splice', 0, 2, 'x'], ['splice', 1, 0, 'x', 'y'], ['splice', -2, 1, 'x'], ['splice', 1, 9], ['splice', 1, undefined], ['splice', 1, 2, 'x'],
  ['unshift'], ['unshift', 1, 2],
];
for (const make of [() => [], () => [0, 'b', 2.5, null, true], () => [, NaN, , undefined, 'b'], () => [[1, [2, , [3]]], 'b', []]]) {
  for (const [name, ...args] of calls) {
    const array = make(), like = { ...make(), length: array.length };
    const got = array[name](...args), want = Array.prototype[name].apply(like, args);
    const content = Array.prototype.slice.call(like);
    equal([name, got, array], [name, want === like ? content : want, content]);
  }
}

equal([1].concat(2, [3, , [4]], 'x'), [1, 2, 3, , [4], 'x']);
equal([1].concat({ length: 1, 0: 2, [Symbol.isConcatSpreadable]: true }), [1, 2]);
equal([1, 2, 3, 4, 5].copyWithin(1, 0, 3), [1, 1, 2, 3, 5]);
equal([1, 2, 1].lastIndexOf(1), 2);
equal([1, 2, 1].lastIndexOf(1, undefined), 0);
equal([1, , 3].toReversed(), [3, undefined, 1]);
equal([1, 2, 3].toSpliced(1, 1, 'a', 'b'), [1, 'a', 'b', 3]);
equal([1, 2, 3].with(-1, 0), [1, 2, 0]);
throws(RangeError, () => [1].with(1, 0));
equal(Array(70000).fill(1, 69999).indexOf(1), 69999);
equal(`${[1, [2, [3, null]], 1n]}`, '1,2,3,,1');
throws(TypeError, () => [Symbol()].join());
throws(TypeError, () => Object.freeze([1]).push(2));
throws(TypeError, () => Array.prototype.map.call(null, n => n), 'Array.prototype.map called on null or undefined');

const cyclic = [1, 2];
cyclic.push([cyclic, 3]);
equal(cyclic.join('-'), '1-2-,3');

let deep = [1];
for (let i = 0; i < 40; i++) deep = [deep];
equal(deep.flat(Infinity), [1]);

const queue = [0];
let drained = 0;
for (let next = 1; queue.length > 0; drained++) {
  if (queue.shift() !== drained) throw new Error('the queue is out of order');
  if (next < 2000) queue.push(next++, next++);
}
equal(drained, 2001);

// An array that is filled from its end starts sparse, and ends like any other.
const backwards = [];
for (let i = 1499; i >= 0; i--) backwards[i] = i;
equal([backwards.every((v, i) => v === i), backwards.shift(), backwards.pop(), Object.keys(backwards).length], [true, 0, 1499, 1498]);

// Callbacks.
const holey = [1, , undefined, 4];
equal(holey.map((v, i) => i), [0, , 2, 3]);
equal(holey.filter(() => true), [1, undefined, 4]);
equal(holey.flatMap(v => (v === 1 ? v : [v, , [v]])), [1, undefined, [undefined], 4, [4]]);
equal([1, 2].flatMap(v => Object.freeze([v, v])), [1, 1, 2, 2]);
equal(holey.reduce((text, v, i) => text + i, ''), '023');
equal(holey.reduceRight((text, v, i) => text + i, ''), '320');
equal([, 5].reduce(() => 0), 5);
equal([5].reduce((total, v) => [total, v], undefined), [undefined, 5]);
throws(TypeError, () => [, ,].reduce(() => 0), 'Reduce of empty array with no initial value');
equal([holey.findIndex(v => v === undefined), holey.findLastIndex(v => v === undefined), holey.find(v => v > 1), holey.findLast(v => v < 0)], [1, 2, 4, undefined]);
equal([[, 1].every(v => v === 1), [, 1].some(v => v === undefined), [].every(() => false)], [true, false, true]);
equal([1].map(function () { return this.k; }, { k: 2 }), [2]);
equal(Array.prototype.map.call('ab', c => c + c), ['aa', 'bb']);
throws(TypeError, () => [].forEach(3), '3 is not a function');

const shrinking = [1, 2, 3, 4], seen = [];
shrinking.forEach(v => seen.push(v, shrinking.pop()));
equal(seen, [1, 4, 2, 3]);

// Species.
class Stack extends Array {}
const stack = Stack.from([1, 2, 3]);
for (const made of [Stack.of(1), stack.map(n => n), stack.filter(n => n), stack.slice(), stack.concat(), stack.flat(), stack.flatMap(n => n), stack.splice(0, 1)]) {
  equal(made instanceof Stack, true);
}
equal(stack.toSorted() instanceof Stack, false);
equal(Object.assign([1], { constructor: Stack }).slice() instanceof Stack, true);

// What a prototype has shows through holes, but its setters never see a new array.
Object.defineProperty(Array.prototype, 1, { get: () => 'inherited', set() { throw new Error('set'); }, configurable: true });
const results = [[0, , 2].map(v => v), [0, , 2].slice(), [...[0, , 2]], Array.from([0, , 2]), [0, , 2].filter(() => true)];
const joined = [0, , 2].join();
delete Array.prototype[1];
for (const result of results) equal(result, [0, 'inherited', 2]);
equal(joined, '0,inherited,2');
