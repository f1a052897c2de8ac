const outcome = promise => promise.then(value => value, error => `rejected ${error?.name ?? error}`);

// Returns how many turns of the job queue a promise takes to settle.
const turns = async promise => {
  let settled = false, count = 0;
  promise.then(() => { settled = true; }, () => { settled = true; });
  for (; !settled; count++) await null;
  return count;
};

// An async function settles its promise.
await (async () => {
  equal(await outcome((async x => 1 + await x)(Promise.resolve(2))), 3);
  equal(await outcome((async ({ a }) => a)()), 'rejected TypeError');
  equal(await outcome((async () => { try { await Promise.reject('e'); } finally { await 0; } })()), 'rejected e');
  equal(await { then(resolve) { resolve(1); resolve(2); throw 3; } }, 1);
})();

// Each step takes the turns that the standard gives it.
await (async () => {
  const done = Promise.resolve();
  const counts = [];
  for (const start of [
    async () => 1, async () => { await 1; }, async () => { await done; }, async () => done,
    async () => { await { then: f => f() }; }, () => done.then(() => done), () => done.finally(() => {}),
    () => Promise.all([1, done]), () => (async function* () { yield 1; })().next(),
    () => (async function* () { return 1; })().next(), () => (async function* () { yield* [1]; })().next(),
    () => (async function* () {})().return(1), async () => { for await (const x of [1]); },
  ]) counts.push(await turns(start()));
  equal(counts, [1, 2, 2, 3, 3, 4, 4, 2, 2, 2, 3, 2, 5]);
})();

// Reactions run in the order of their then calls.
await (async () => {
  const log = [], { promise, resolve } = Promise.withResolvers();
  for (const n of [1, 2, 3]) promise.then(() => log.push(n));
  queueMicrotask(() => log.push(0));
  resolve();
  await promise;
  equal(log, [0, 1, 2, 3]);
})();

// A promise cannot resolve to itself.
await (async () => {
  const promise = Promise.resolve().then(() => promise);
  equal(await outcome(promise), 'rejected TypeError');
})();

// Combinators.
await (async () => {
  const slow = Promise.resolve().then(() => 'slow'), bad = () => Promise.reject('bad');
  equal(await Promise.all([slow, 1]), ['slow', 1]);
  equal(await Promise.allSettled([1, bad()]), [{ status: 'fulfilled', value: 1 }, { status: 'rejected', reason: 'bad' }]);
  equal([await Promise.any([bad(), slow]), await Promise.race([new Promise(() => {}), 2])], ['slow', 2]);
  equal(await Promise.any([bad()]).catch(e => [e.name, e.errors]), ['AggregateError', ['bad']]);
  equal([await outcome(Promise.all(1)), await Promise.all([])], ['rejected TypeError', []]);
})();

// Subclasses.
await (async () => {
  class Mine extends Promise {}
  const promise = Mine.resolve(1).then(x => x + 1);
  equal([promise instanceof Mine, await promise], [true, 2]);
})();

// An async generator serves requests in order.
await (async () => {
  async function* f() { try { yield (yield await 1) + 1; } finally { await 0; yield 'cleanup'; } }
  const g = f();
  const results = await Promise.all([g.next(), g.next(5), g.return(Promise.resolve('r')), g.next(), g.next(), outcome(g.throw('e'))]);
  equal(results.map(r => r.value ?? r.done ?? r), [1, 6, 'cleanup', 'r', true, 'rejected e']);
})();

// for await and yield* close what they leave.
await (async () => {
  const log = [];
  async function* inner() { try { yield 1; yield 2; } finally { await 0; log.push('closed'); } }
  async function* outer() { yield* [Promise.resolve(0)]; yield* inner(); }
  for await (const x of outer()) { log.push(x); if (x) break; }
  equal(await outcome((async () => { for await (const x of inner()) throw 'e'; })()), 'rejected e');
  equal(log, [0, 1, 'closed', 'closed']);
})();
