// var and function declarations are hoisted.
(() => {
  equal([typeof f, v], ['function', undefined]);
  var v = 1;
  function f() { return 1; }
  function f() { return 2; }
  equal(f(), 2);
})();

// A var that flow may skip is undefined.
(() => {
  const f = flag => { [1, 2, 3, 4].join(); if (flag) { var a = 1; } do { if (!flag) break; var b = 2; } while (0); return [a, b]; };
  equal([f(true), f(false)], [[1, 2], [undefined, undefined]]);
  const seen = [];
  for (var i = 0; i < 2; i++) { seen.push(late); var late = i; }
  equal(seen, [undefined, 0]);
})();

// A function in a block is also a var in sloppy code.
(() => {
  equal(typeof f, 'undefined');
  { equal(f(), 1); function f() { return 1; } }
  equal(f(), 1);
  (function () { 'use strict'; { function g() {} } equal(typeof g, 'undefined'); })();
})();

// let and const cannot be used early.
(() => {
  throws(ReferenceError, () => { x; let x; });
  throws(ReferenceError, () => { typeof x; const x = 1; });
  throws(ReferenceError, () => { x = 1; let x; });
  throws(ReferenceError, () => { let x = x; });
  throws(ReferenceError, n => { n * k; const k = 1; });
  throws(ReferenceError, () => { ({})[k]; const k = 'key'; });
  throws(ReferenceError, () => { f(); const k = 1; function f() { return k; } });
  throws(ReferenceError, () => { f(); let k; function f() { k = 1; } });
  throws(ReferenceError, () => { for (const x of [x]); });
  throws(ReferenceError, () => ((a = b, b) => a)());
  throws(ReferenceError, () => { class A extends A {} });
})();

// A let in a switch is checked when the case runs.
(() => {
  const f = n => { switch (n) { case 0: let x = 'set'; case 1: return x; case 2: x = 1; } };
  equal(f(0), 'set');
  throws(ReferenceError, () => f(1));
  throws(ReferenceError, () => f(2));
})();

// const and a function expression name refuse assignment.
(() => {
  throws(TypeError, () => { const c = 1; c++; });
  throws(TypeError, () => { const c = {}; (() => { c = 1; })(); });
  equal((function f() { f = 1; return typeof f; })(), 'function');
  throws(TypeError, function f() { 'use strict'; f = 1; });
})();

// Closures see later assignments.
(() => {
  let a = 1;
  const get = () => a, set = v => { a = v; };
  a = 2;
  equal(get(), 2);
  set(3);
  equal([a, get()], [3, 3]);
  let b = 0;
  const all = [];
  while (b < 2) { b++; all.push(() => () => b); }
  equal(all.map(f => f()()), [2, 2]);
})();

// A function that is replaced calls its replacement.
(() => {
  function f(n) { return n ? f(n - 1) : 'old'; }
  const old = f;
  f = () => 'new';
  equal(old(1), 'new');
  const even = n => n === 0 || odd(n - 1), odd = n => n !== 0 && even(n - 1);
  equal(even(10), true);
})();

// Each pass of a loop has its own variables.
(() => {
  const all = [];
  for (let i = 0; i < 2; i++) all.push(() => i);
  for (let i = 0; i < 4; i++) { all.push(() => i); i++; }
  for (let i = 0, first = () => i; i < 1; i++) all.push(first);
  for (let i = 0; i < 2; all.push(() => i), i++);
  for (let i = 0; i < 2; i++) all.push(() => ++i);
  for (const x of 'ab') all.push(() => x);
  for (var v = 0; v < 2; v++) all.push(() => v);
  equal(all.map(f => f()), [0, 1, 1, 3, 0, 1, 2, 1, 2, 'a', 'b', 2, 2]);
})();

// Defaults do not see the vars of the body.
(() => {
  function f(a, get = () => a) { var a; const first = a; a = 2; return [first, a, get()]; }
  equal(f(1), [1, 2, 1]);
  equal([f.length, ((a, b, ...c) => 0).length], [1, 2]);
})();

// arguments.
(() => {
  equal((function () { return [...arguments]; })(1, 2), [1, 2]);
  equal((function (a, ...rest) { return [arguments.length, rest]; })(1, 2, 3), [3, [2, 3]]);
  equal((function (a) { return (() => arguments[0])(2); })(1), 1);
  equal((function (a, b) { a = 5; b = 6; return [...arguments]; })(1), [5]);
  equal((function (a) { arguments[0] = 5; return a; })(1), 5);
  equal((function (a) { [].shift.call(arguments); return a; })(1, 2), 2);
  equal((function (a) { a = 5; return Object.getOwnPropertyDescriptor(arguments, 0); })(1), { value: 5, writable: true, enumerable: true, configurable: true });
  equal((function (a) { Object.defineProperty(arguments, 0, { value: 2, writable: false }); a++; return [a, arguments[0]]; })(1), [3, 2]);
  equal((function (a) { 'use strict'; a = 5; return arguments[0]; })(1), 1);
  equal((function (a, a) { return a; })(1, 2), 2);
})();

// this.
(() => {
  equal((function () { return this; })() === globalThis, true);
  equal((function () { 'use strict'; return this; })(), undefined);
  equal((function () { return typeof this; }).call(1), 'object');
  equal({ n: 1, f() { return (() => () => this.n)()(); } }.f(), 1);
})();

// Undeclared names are globals.
(() => {
  throws(ReferenceError, () => missing);
  throws(ReferenceError, () => { 'use strict'; missing = 1; });
  leaked = 1;
  equal([globalThis.leaked, delete leaked, typeof leaked], [1, true, 'undefined']);
  equal((undefined => undefined)(1), 1);
})();
