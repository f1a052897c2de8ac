// An endless iterable that logs when it is closed.
const counter = (log, name, onClose = () => ({})) => ({
  n: 0,
  [Symbol.iterator]() { return this; },
  next() { return { value: this.n++, done: false }; },
  return() { log.push(name); return onClose(); },
});

// switch.
(() => {
  const f = x => { let s = ''; switch (x) { case 1: s += 'a'; default: s += 'b'; case 'c': s += 'c'; break; case null: s += 'd'; } return s; };
  equal([1, 2, 'c', null, undefined].map(f), ['abc', 'bc', 'c', 'd', 'bc']);
  let v = 1;
  switch (v) { case (v = 2): v = 'late'; break; case 1: v = 'early'; }
  equal(v, 'early');
})();

// Labels.
(() => {
  const log = [];
  a: b: for (let i = 0; i < 3; i++) {
    block: { if (i === 0) break block; for (;;) { if (i === 1) continue a; break b; } }
    log.push(i);
  }
  let n = 0;
  do { if (++n < 3) continue; log.push('do'); } while (n < 3);
  equal(log, [0, 'do']);
})();

// Every way out runs each finally once.
(() => {
  const run = how => {
    const log = [];
    const result = (() => {
      try {
        outer: for (let i = 0; i < 1; i++) {
          try {
            try {
              if (how === 'break') break outer;
              if (how === 'continue') continue;
              if (how === 'return') return how;
              if (how === 'throw') throw how;
            } finally { log.push(1); }
            log.push('after');
          } finally { log.push(2); }
        }
      } catch (e) { return 'caught'; }
    })();
    return log.join() + ' ' + result;
  };
  equal(['break', 'continue', 'return', 'throw', ''].map(run), ['1,2 undefined', '1,2 undefined', '1,2 return', '1,2 caught', '1,after,2 undefined']);
})();

// A finally can replace the outcome, but not the value returned.
(() => {
  equal((() => { try { throw 1; } finally { return 2; } })(), 2);
  equal((() => { let x = 1; try { return x; } finally { x = 2; } })(), 1);
  equal((() => { try { return 1; } finally { skip: try { return 2; } finally { break skip; } } })(), 1);
})();

// Leaving a loop early closes its iterator.
(() => {
  const log = [];
  outer: for (const a of counter(log, 'a')) for (const b of counter(log, 'b')) { if (a) break outer; continue outer; }
  (() => { for (const c of counter(log, 'c')) try { return; } finally { log.push('finally'); } })();
  throws(RangeError, () => { for (const d of counter(log, 'd', () => { throw new TypeError(); })) throw new RangeError(); });
  const [e] = counter(log, 'e');
  throws(TypeError, () => { const [{ x } = null, [y]] = counter(log, 'f'); });
  equal(log, ['b', 'b', 'a', 'finally', 'c', 'd', 'e', 'f']);
})();

// An error in closing is not caught inside the loop.
(() => {
  throws(TypeError, () => { for (const x of counter([], '', () => 1)) try { break; } catch { return; } });
})();

// for-in skips keys that have been deleted.
(() => {
  const o = { a: 1, b: 2, c: 3, __proto__: { d: 4 } }, keys = [], last = {};
  for (const key in o) { keys.push(key); delete o.b; }
  for (const key in null) keys.push(key);
  for (last.key in 'xy');
  equal([keys, last.key], [['a', 'c', 'd'], '1']);
})();

// Catch parameters.
(() => {
  let get;
  try { throw { a: [1] }; } catch ({ a: [b] }) { get = () => b; b++; }
  try { throw 1; } catch (e) { var e = 5; }
  equal([get(), e], [2, undefined]);
})();
