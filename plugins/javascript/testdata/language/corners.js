// Where the order of steps, or the strictness of code, is easy to get wrong.

// The key of a missing object is never converted.
const key = { toString() { throw new RangeError(); } };
for (const missing of [null, undefined]) {
  throws(TypeError, () => missing[key] += 1);
  throws(TypeError, () => missing[key] ??= 1);
  throws(TypeError, () => missing[key]++);
}
throws(RangeError, () => ({})[key] += 1);

// A class's heritage and computed keys are strict, and the code after them is not.
const frozen = Object.freeze({ a: 1, 0: 1 });
throws(ReferenceError, () => class extends (undeclared = Object) {});
throws(TypeError, () => class { [frozen.a = 2]() {} });
throws(TypeError, () => class { [frozen[0]++] = 1; });
throws(TypeError, () => class { [delete frozen.a]() {} });
throws(TypeError, function named() { class A { [named = 1]() {} } });
const open = { a: 1, b: 1 };
globalThis.declared = 0;
class Keys { [open.a += 1]() {} [delete open.b]() {} [declared = 'c']() {} }
frozen.a = 2;
equal([Object.getOwnPropertyNames(Keys.prototype), open, declared], [['2', 'constructor', 'true', 'c'], { a: 2 }, 'c']);

// When new.target has no prototype, a built-in constructor falls back to its own.
function Bare() {}
Bare.prototype = null;
for (const [builtIn, ...args] of [[Map], [Set], [Array], [Date], [RegExp], [TypeError], [Number], [String], [Object], [WeakRef, {}], [Promise, () => {}], [Uint8Array]]) {
  equal(Object.getPrototypeOf(Reflect.construct(builtIn, args, Bare)) === builtIn.prototype, true);
  equal(Object.getPrototypeOf(Reflect.construct(builtIn, args, Object)) === Object.prototype, true);
}
equal(Object.getPrototypeOf(Reflect.construct(class {}, [], Bare)) === Object.prototype, true);

// In sloppy code a call may stand as a target. It is made, and then the assignment throws.
let calls = 0;
const call = () => calls++;
throws(ReferenceError, () => call() = call());
throws(ReferenceError, () => call() += 1);
throws(ReferenceError, () => call()++);
throws(ReferenceError, () => { for (call() of [1]); });
for (call() in {});
equal(calls, 4);
