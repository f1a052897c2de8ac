// Promises, async functions and the job queue.
//
// Each promise has a record, which the rest of the library works on. A pending promise
// waits for at most one thing at a time, so its record also serves as the job that runs
// when that thing is ready. An await therefore allocates nothing.
'use strict';

const PENDING = -1, FULFILLED = 0, REJECTED = 1; // the last two also tell $resume how to go on

const newRecord = object => ({
  object, state: PENDING,
  value: null, // while pending: the jobs that wait for it, newest first
  // As a job:
  run: null, next: null,
  outcome: FULFILLED, input: null, // what it waited for
  action: null, recovery: null, // what run needs, such as the arguments of then
});

const BLANK = newRecord(null);

// The job queue.

let first = null, last = null;

const schedule = (job, outcome, input) => {
  job.outcome = outcome;
  job.input = input;
  const previous = last;
  if (previous === null) first = job;
  else previous.next = job;
  last = job;
};

function $runJobs() {
  for (let job = first; job !== null; job = first) {
    if ((first = job.next) === null) last = null;
    else job.next = null;
    const run = job.run;
    run(job);
  }
}

const runCallback = ({ action, input }) => action(input);

function $enqueue(callback, argument) {
  const job = newRecord(null);
  job.run = runCallback;
  job.action = callback;
  schedule(job, FULFILLED, argument);
}

// Settling.

// The records of rejected promises that nothing has waited for. The log tells of them when the script ends.
const $unhandled = [], MAX_UNHANDLED = 100;

const markHandled = record => {
  let kept = 0;
  for (let i = 0; i < $unhandled.length; i++) if ($unhandled[i] !== record) $unhandled[kept++] = $unhandled[i];
  $unhandled.length = kept;
};

const settle = (record, state, value) => {
  let job = record.value, oldest = null;
  record.state = state;
  record.value = value;
  if (job === null) {
    if (state === REJECTED && $unhandled.length < MAX_UNHANDLED) $append($unhandled, record);
    return;
  }
  if (job.next === null) return schedule(job, state, value);
  while (job !== null) {
    const next = job.next;
    job.next = oldest;
    oldest = job;
    job = next;
  }
  while ((job = oldest) !== null) {
    oldest = job.next;
    job.next = null;
    schedule(job, state, value);
  }
};

const waitFor = (record, job) => {
  if (record.state !== PENDING) {
    if (record.state === REJECTED) markHandled(record);
    return schedule(job, record.state, record.value);
  }
  job.next = record.value;
  record.value = job;
};

// Calls an executor, or a thenable's then, with functions that settle record once.
const execute = (record, executor, receiver) => {
  let resolved = false;
  try {
    $call(executor, receiver,
      value => { if (!resolved) resolved = true, $resolvePromise(record, value); },
      reason => { if (!resolved) resolved = true, settle(record, REJECTED, reason); });
  } catch (error) {
    if (!resolved) resolved = true, settle(record, REJECTED, error);
  }
};

const runThenable = job => execute(job, job.action, job.input);

function $resolvePromise(record, value) {
  if ((typeof value === 'object' && value !== null) || typeof value === 'function') {
    let then;
    try {
      if (value === record.object) throw new $TypeError('Chaining cycle detected for promise #<Promise>');
      then = value.then;
    } catch (error) {
      return settle(record, REJECTED, error);
    }
    if (typeof then === 'function') {
      record.run = runThenable;
      record.action = then;
      return schedule(record, FULFILLED, value);
    }
  }
  return settle(record, FULFILLED, value);
}

function $rejectPromise(record, reason) {
  return settle(record, REJECTED, reason);
}

// The job of then. If a subclass made the resulting promise, its object is a capability.
const runReaction = job => {
  let { outcome, input } = job;
  const handler = outcome === FULFILLED ? job.action : job.recovery;
  job.action = job.recovery = job.input = null;
  if (typeof handler === 'function') {
    try {
      input = handler(input);
      outcome = FULFILLED;
    } catch (error) {
      input = error;
      outcome = REJECTED;
    }
  }
  if (job.state === PENDING) return outcome === FULFILLED ? $resolvePromise(job, input) : settle(job, REJECTED, input);
  const finish = outcome === FULFILLED ? job.object.resolve : job.object.reject;
  finish(input);
};

const react = (record, job, onFulfilled, onRejected) => {
  job.run = runReaction;
  job.action = onFulfilled;
  job.recovery = onRejected;
  waitFor(record, job);
};

// The constructor.

const newCapability = constructor => {
  if (!$isConstructor(constructor)) throw new $TypeError('Promise method called on something that is not a constructor');
  let resolve, reject;
  const promise = new constructor((onResolve, onReject) => {
    if (resolve !== undefined || reject !== undefined) throw new $TypeError('Promise executor has already been invoked');
    resolve = onResolve;
    reject = onReject;
  });
  if (typeof resolve !== 'function' || typeof reject !== 'function') {
    throw new $TypeError('Promise resolve or reject function is not callable');
  }
  return { promise, resolve, reject };
};

// Returns the record of Promise.resolve(value).
function $promiseFor(value) {
  const known = $promiseRecord(value);
  if (known !== undefined && value.constructor === $Promise) return known;
  const record = $newPromise();
  $resolvePromise(record, value);
  return record;
}

const resolveWith = (constructor, value) => {
  if (constructor === $Promise) return $promiseFor(value).object;
  if ($promiseRecord(value) !== undefined && value.constructor === constructor) return value;
  const { promise, resolve } = newCapability(constructor);
  resolve(value);
  return promise;
};

// The frame of all, allSettled, any and race. Watch attaches to one promise; the function
// that it is given fills that promise's place among the results, once. Finish, if given,
// takes the results when all have been filled.
const combine = (constructor, iterable, watch, finish) => {
  const capability = newCapability(constructor);
  try {
    const resolve = constructor.resolve;
    if (typeof resolve !== 'function') throw new $TypeError('Promise resolve is not a function');
    const results = [];
    let missing = 1;
    const complete = () => finish?.(results, capability);
    for (const value of iterable) {
      const index = results.length;
      let filled = false;
      $append(results, undefined);
      const promise = $call(resolve, constructor, value);
      missing++;
      watch(promise, capability, result => {
        if (filled) return;
        filled = true;
        results[index] = result;
        if (--missing === 0) return complete();
      });
    }
    if (--missing === 0) complete();
  } catch (error) {
    $call(capability.reject, undefined, error);
  }
  return capability.promise;
};

function $newPromise() {
  return $promise($PromisePrototype, BLANK);
}

class $Promise {
  constructor(executor) {
    if (typeof executor !== 'function') throw new $TypeError('Promise resolver is not a function');
    const record = $promise($getPrototypeOf(this), BLANK);
    execute(record, executor, undefined);
    return record.object;
  }

  then(onFulfilled, onRejected) {
    const record = $promiseRecord(this);
    if (record === undefined) throw new $TypeError('Method Promise.prototype.then called on an incompatible receiver');
    const species = $speciesConstructor(this, $Promise);
    if (species === $Promise) {
      const job = $newPromise();
      react(record, job, onFulfilled, onRejected);
      return job.object;
    }
    const capability = newCapability(species), job = newRecord(capability);
    job.state = FULFILLED;
    react(record, job, onFulfilled, onRejected);
    return capability.promise;
  }

  catch(onRejected) {
    return this.then(undefined, onRejected);
  }

  finally(onFinally) {
    if (!$isObject(this)) throw new $TypeError('Promise.prototype.finally called on a non-object');
    const species = $speciesConstructor(this, $Promise);
    if (typeof onFinally !== 'function') return this.then(onFinally, onFinally);
    return this.then(
      value => resolveWith(species, onFinally()).then(() => value),
      reason => resolveWith(species, onFinally()).then(() => { throw reason; }));
  }

  static resolve(value) {
    if (!$isObject(this)) throw new $TypeError('Promise.resolve called on a non-object');
    return resolveWith(this, value);
  }

  static reject(reason) {
    const { promise, reject } = newCapability(this);
    reject(reason);
    return promise;
  }

  static withResolvers() {
    return newCapability(this);
  }

  static try(callback, ...args) {
    const { promise, resolve, reject } = newCapability(this);
    let finish = resolve, value;
    try {
      value = $apply(callback, undefined, args);
    } catch (error) {
      finish = reject;
      value = error;
    }
    finish(value);
    return promise;
  }

  static all(iterable) {
    return combine(this, iterable,
      (promise, { reject }, fill) => promise.then(fill, reject),
      (values, { resolve }) => resolve(values));
  }

  static allSettled(iterable) {
    return combine(this, iterable,
      (promise, _, fill) => promise.then(value => fill({ status: 'fulfilled', value }), reason => fill({ status: 'rejected', reason })),
      (outcomes, { resolve }) => resolve(outcomes));
  }

  static any(iterable) {
    return combine(this, iterable,
      (promise, { resolve }, fill) => promise.then(resolve, fill),
      (errors, { reject }) => {
        const error = new $AggregateError('', 'All promises were rejected');
        error.errors = errors;
        return reject(error);
      });
  }

  static race(iterable) {
    return combine(this, iterable, (promise, { resolve, reject }) => promise.then(resolve, reject));
  }

  static get [$Symbol.species]() {
    return this;
  }
}

const $PromisePrototype = $Promise.prototype;

// Async functions. The compiler's coroutine.go says how their code talks to this file.

const runAsync = job => $resume(job.action, job.outcome, job.input);

function $startAsync(frame) {
  const record = $promise($PromisePrototype, BLANK);
  record.run = runAsync;
  record.action = frame;
  return record;
}

function $await(record, value) {
  if (typeof value === 'object' || typeof value === 'function') return waitFor($promiseFor(value), record);
  return schedule(record, FULFILLED, value);
}

$defineFunctionKind(function AsyncFunction(source) { $Function(source); }, $AsyncFunctionPrototype);
$define($PromisePrototype, { [$Symbol.toStringTag]: 'Promise' });
$define($globalThis, {
  Promise: $Promise,
  queueMicrotask(callback) {
    if (typeof callback !== 'function') throw new $TypeError('The callback of queueMicrotask must be a function');
    $enqueue(() => callback());
  },
});
