// A generator gives the same whether a loop, a yield* or a script resumes it.

const log = [];
function* inner() {
  try {
    log.push(yield 1);
    log.push(yield 2);
    return 'end';
  } catch (error) {
    yield `caught ${error}`;
  } finally {
    log.push('closed');
  }
}
function* outer() { yield yield* inner(); yield* [3, , 4]; yield* new Set('ab'); }

equal([...outer()], [1, 2, 'end', 3, undefined, 4, 'a', 'b']);
equal(log.splice(0), [undefined, undefined, 'closed']);

let g = outer();
equal([g.next('lost'), g.next('a'), g.throw('b'), g.next(), g.next('c')],
  [1, 2, 'caught b', undefined, 3].map(value => ({ value, done: false })));
throws(TypeError, () => g.throw('d'), "The iterator does not provide a 'throw' method.");
equal([g.next(), g.return(5), log.splice(0)], [{ value: undefined, done: true }, { value: 5, done: true }, ['a', 'closed']]);

for (const value of outer()) break;
const [first] = outer(), [, , afterTheEnd] = inner();
equal([first, afterTheEnd, log.splice(0)], [1, undefined, ['closed', 'closed', undefined, undefined, 'closed']]);

// An iterator's own result passes through any number of generators, unread.
const result = { done: 0, get value() { log.push('read'); return 7; } };
function* near() { yield* { [Symbol.iterator]: () => ({ next: () => result }) }; }
function* far() { yield* near(); }
equal([far().next() === result, log.length], [true, 0]);
const [seven] = far();
equal([seven, log.splice(0)], [7, ['read']]);

// One that has not started ends at once.
equal([(g = inner()).return(1), g.next().done, log.length], [{ value: 1, done: true }, true, 0]);
throws(RangeError, () => (g = inner()).throw(new RangeError()));
equal(g.next().done, true);

g = (function* () { for (const value of g); })();
throws(TypeError, () => g.next(), 'Generator is already running');
equal(g.next().done, true);

function* endless() { yield* endless(); }
throws(RangeError, () => [...endless()]);

g = inner();
g.next = () => ({ done: true });
equal([...g], []);
Object.getPrototypeOf(inner.prototype).next = () => ({ done: true });
equal([...outer()], []);
