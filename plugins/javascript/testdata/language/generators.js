// Values go both ways.
(() => {
  function* f(a) { const list = [a, yield 1, `${yield 2}`]; return list; }
  const g = f('a');
  equal([g.next('lost'), g.next('b'), g.next('c'), g.next()],
    [{ value: 1, done: false }, { value: 2, done: false }, { value: ['a', 'b', 'c'], done: true }, { value: undefined, done: true }]);
  equal([g instanceof f, String(g), f.constructor.name], [true, '[object Generator]', 'GeneratorFunction']);
})();

// Parameters are bound at the call.
(() => {
  throws(TypeError, () => (function* ({ a }) {})());
})();

// return and throw resume at the yield.
(() => {
  function* f() { let x = 'old'; try { x = yield 1; } catch (e) { yield e; } finally { yield x; } }
  let g = f();
  equal([g.next(), g.return('r'), g.next()].map(r => r.value), [1, 'old', 'r']);
  g = f();
  equal([g.next(), g.throw('e'), g.next()].map(r => r.value), [1, 'e', 'old']);
  equal(f().return(5), { value: 5, done: true });
  throws(RangeError, () => f().throw(new RangeError()));
})();

// A generator that throws is done, and one that runs cannot be resumed.
(() => {
  const g = (function* () { g.next(); })();
  throws(TypeError, () => g.next());
  equal(g.next().done, true);
  throws(TypeError, () => g.next.call({}));
})();

// yield* forwards every request.
(() => {
  const log = [];
  function* inner() { try { log.push(yield 1); yield 2; } catch (e) { return e; } finally { log.push('closed'); } }
  function* outer() { yield yield* inner(); yield* [3]; }
  let g = outer();
  equal([g.next(), g.next('sent'), g.throw('e'), g.next()].map(r => r.value), [1, 2, 'e', 3]);
  g = outer();
  g.next();
  equal([g.return(9), log], [{ value: 9, done: true }, ['sent', 'closed', 'closed']]);
  throws(TypeError, () => (function* () { yield* 1; })().next());
})();

// return closes an iterator that is being destructured.
(() => {
  let closed = false;
  const source = (function* () { try { yield; } finally { closed = true; } })();
  const g = (function* () { const [a = yield] = source; })();
  g.next();
  g.return();
  equal(closed, true);
})();

// A loop that breaks calls a return method of the script's, even if the generator has finished.
{
  const one = (function* () { yield 1; })();
  let closed = 0;
  one.return = () => (closed++, {});
  for (const _ of one) if (one.next().done) break;
  equal(closed, 1);
}
