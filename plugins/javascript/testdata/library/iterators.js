equal([...'a😀\ud800b'], ['a', '😀', '\ud800', 'b']);
equal([...[5, , 7].entries()], [[0, 5], [1, undefined], [2, 7]]);
equal([...Array.prototype.values.call({ length: 2, 0: 'a' })], ['a', undefined]);
equal([...Object.freeze([1, 2]).values()], [1, 2]);
equal((function () { return [...arguments]; })(1, 2), [1, 2]);
equal([[].keys(), ''[Symbol.iterator](), new Map().keys(), new Set().keys()].map(String),
  ['[object Array Iterator]', '[object String Iterator]', '[object Map Iterator]', '[object Set Iterator]']);
throws(TypeError, () => [].keys().next.call(new Map().keys()));

// Loops, spreads and next share an iterator's place, and one that has ended stays so.
const letters = ['a', 'b', 'c', 'd', 'e'], shared = letters.values();
const [first] = shared;
for (const letter of shared) {
  if (letter === 'b') break;
}
equal([first, shared.next(), [...shared], [...shared]], ['a', { value: 'c', done: false }, ['d', 'e'], []]);
letters.push('f');
equal(shared.next(), { value: undefined, done: true });

// The helpers are lazy, and close their source when they are done with it.
let closed = 0;
function* naturals() {
  try {
    for (let n = 0; ; n++) yield n;
  } finally {
    closed++;
  }
}
equal(naturals().drop(1).filter(n => n % 2).map((n, i) => n * i).flatMap(n => [n, -n]).take(5).toArray(), [0, -0, 3, -3, 10]);
equal([naturals().find(n => n > 2), naturals().some(n => n > 2), naturals().every(n => n < 2)], [3, true, false]);
throws(RangeError, () => naturals().forEach(n => Array(-n)));
equal(closed, 5);
equal([new Set([1, 2, 3]).values().reduce((a, b) => a + b), [].values().reduce(() => 0, undefined)], [6, undefined]);
equal(new Map([[1, 2]]).entries().toArray(), [[1, 2]]);
equal(Iterator.from({ next: () => ({ value: 1 }) }).take(2).toArray(), [1, 1]);
equal([[].keys() instanceof Iterator, Object.getPrototypeOf(Iterator.prototype.map.call({}, n => n)).constructor === Iterator], [true, true]);
throws(TypeError, () => new Iterator());
throws(RangeError, () => naturals().take(-1));
throws(TypeError, () => ['ab'].values().flatMap(text => text).next());

// Whatever a script puts in place of the built-in methods is called.
const own = Object.assign(new Set([1]), { *[Symbol.iterator]() { yield 'own'; } });
equal([[...own], Array.from(own), [...new Set(own)]], [['own'], ['own'], ['own']]);
equal([...Object.assign([1].values(), { next: () => ({ done: true }) })], []);

const mapIterator = Object.getPrototypeOf(new Map().keys()), visited = [];
mapIterator.next = () => ({ done: true });
equal([...new Map([[1, 2]])], []);
new Map([[1, 2]]).forEach(value => visited.push(value));
equal(visited, [2]);
equal([[...'ab'], [...new Set([1, 1])], [1, 2].map(n => -n).slice(1)], [['a', 'b'], [1], [-2]]);
