// provides: $startAsyncGenerator $iterateAsync $nextAsync $AsyncIteratorPrototype
//
// Async generators and async iteration. The compiler's coroutine.go says how their code
// talks to this file.
'use strict';

const NEXT = 0, THROW = 1, RETURN = 2; // how $resume goes on
const FRESH = 0, STARTED = 1, DONE = 2;
const AWAIT = 0, YIELD = 1; // signals; the third is yield*

// Returns the record of an async iterator.
function $iterateAsync(iterable) {
  const method = iterable?.[$Symbol.asyncIterator];
  const iterator = method == null ? fromSync($iterate(iterable)) : $call(method, iterable);
  if (!$isObject(iterator)) throw new $TypeError('Result of the Symbol.asyncIterator method is not an object');
  return { iterator, next: iterator.next };
}

function $nextAsync({ iterator, next }) {
  return $call(next, iterator);
}

// Wraps an iterator as an async one that awaits each value.
const fromSync = ({ iterator, next }) => {
  const close = () => {
    const method = iterator.return;
    if (method != null) $checkIteratorResult($call(method, iterator));
  };
  const step = async (how, args) => {
    const method = how === NEXT ? next : how === THROW ? iterator.throw : iterator.return;
    if (method == null && how === RETURN) return { value: args[0], done: true };
    if (method == null && how === THROW) {
      close();
      throw new $TypeError("The iterator does not provide a 'throw' method.");
    }
    const result = $checkIteratorResult($apply(method, iterator, args));
    const done = !!result.done, value = result.value;
    try {
      return { value: await value, done };
    } catch (error) {
      if (!done && how !== RETURN) try { close(); } catch { /* the first error wins */ }
      throw error;
    }
  };
  return { next: (...args) => step(NEXT, args), throw: (...args) => step(THROW, args), return: (...args) => step(RETURN, args) };
};

// Constructing one adds its private field to an object that already exists.
class AsyncGenerator extends function (object) { return object; } {
  #state;

  constructor(object, state) {
    super(object);
    this.#state = state;
  }

  static stateOf(value) {
    return $isObject(value) && #state in value ? value.#state : undefined;
  }
}

function $startAsyncGenerator(frame, { prototype }) {
  const state = { object: null, frame, status: FRESH, signal: AWAIT, delegate: null, first: null, last: null };
  state.object = new AsyncGenerator($create($isObject(prototype) ? prototype : $AsyncGeneratorPrototype), state);
  return state;
}

// Serves a generator's requests in order, until none is left. It is one function
// because a call of another async function would take extra turns of the job queue.
const serve = async state => {
  for (let request; (request = state.first) !== null; state.first = request.next) {
    let { how, value } = request, done = true;
    if (state.status === FRESH) state.status = how === NEXT ? STARTED : DONE;
    if (how === RETURN) {
      try {
        value = await value;
      } catch (error) {
        how = THROW;
        value = error;
      }
    }
    if (state.status === DONE && how === NEXT) value = undefined;

    while (done && state.status !== DONE) {
      const delegate = state.delegate;
      try {
        if (delegate !== null) {
          const { iterator, next } = delegate;
          state.delegate = null;
          const method = how === NEXT ? next : how === THROW ? iterator.throw : iterator.return;
          if (method == null && how === RETURN) {
            value = await value;
          } else if (method == null && how === THROW) {
            const close = iterator.return;
            if (close != null) $checkIteratorResult(await $call(close, iterator));
            throw new $TypeError("The iterator does not provide a 'throw' method.");
          } else {
            const result = $checkIteratorResult(await $call(method, iterator, value));
            const finished = result.done;
            value = result.value;
            if (how === THROW) how = NEXT;
            if (!finished) {
              state.delegate = delegate;
              done = false;
            }
          }
          continue;
        }
      } catch (error) {
        how = THROW;
        value = error;
      }

      try {
        value = $resume(state.frame, how, value);
        how = NEXT;
      } catch (error) {
        how = THROW;
        value = error;
      }
      const signal = state.signal;
      state.signal = AWAIT;
      try {
        if (how === THROW || !$suspended(state.frame)) {
          state.status = DONE;
        } else if (signal === AWAIT) {
          value = await value;
        } else if (signal === YIELD) {
          done = false;
        } else {
          state.delegate = $iterateAsync(value);
          value = undefined;
        }
      } catch (error) {
        how = THROW;
        value = error;
      }
    }

    if (how === THROW) $rejectPromise(request.promise, value);
    else $resolvePromise(request.promise, { value, done });
  }
};

const request = (generator, how, value) => {
  const promise = $newPromise(), state = AsyncGenerator.stateOf(generator);
  if (state === undefined) {
    $rejectPromise(promise, new $TypeError('AsyncGenerator method called on an incompatible receiver'));
    return promise.object;
  }
  const entry = { how, value, promise, next: null }, previous = state.last;
  state.last = entry;
  if (state.first === null) {
    state.first = entry;
    serve(state);
  } else {
    previous.next = entry;
  }
  return promise.object;
};

const $AsyncIteratorPrototype = {};
$define($AsyncIteratorPrototype, { [$Symbol.asyncIterator]() { return this; } });

$setPrototypeOf($AsyncGeneratorPrototype, $AsyncIteratorPrototype);
$defineFunctionKind(function AsyncGeneratorFunction(source) { $Function(source); }, $AsyncGeneratorFunctionPrototype, $AsyncGeneratorPrototype);
$define($AsyncGeneratorPrototype, {
  next(value) { return request(this, NEXT, value); },
  return(value) { return request(this, RETURN, value); },
  throw(error) { return request(this, THROW, error); },
  [$Symbol.toStringTag]: 'AsyncGenerator',
});
