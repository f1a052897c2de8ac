// Generators. The compiler's coroutine.go says how their code talks to this file.
'use strict';

const NEXT = 0, THROW = 1, RETURN = 2; // how $resume goes on
const FRESH = 0, PAUSED = 1, RUNNING = 2, DONE = 3;

// Constructing a Generator adds its private field to an object that already exists.
class $Generator extends function (object) { return object; } {
  #state;

  constructor(object, state) {
    super(object);
    this.#state = state;
  }

  static stateOf(value) {
    try {
      return value.#state; // quicker than asking first
    } catch {
      return undefined;
    }
  }
}

// Gives the state of a generator of either kind its object.
function $newGenerator(state, callee, defaultPrototype) {
  const prototype = callee.prototype;
  state.object = new $Generator($create($isObject(prototype) ? prototype : defaultPrototype), state);
  return state;
}

function $startGenerator(frame, callee) {
  const state = { async: false, object: null, frame, status: FRESH, signal: 0, delegate: null };
  return $newGenerator(state, callee, $GeneratorPrototype);
}

// Hands a request on to the iterator of a yield*, and returns that iterator's result,
// or undefined if it cannot be told to return.
const forward = ({ iterator, next }, how, value) => {
  const method = how === NEXT ? next : how === THROW ? iterator.throw : iterator.return;
  if (how === NEXT || method != null) return $checkIteratorResult($call(method, iterator, value));
  if (how === THROW) {
    const close = iterator.return;
    if (close != null) $checkIteratorResult($call(close, iterator));
    throw new $TypeError("The iterator does not provide a 'throw' method");
  }
};

const resume = (generator, how, value) => {
  const state = $Generator.stateOf(generator);
  if (state === undefined || state.async) throw new $TypeError('Generator method called on an incompatible receiver');
  const status = state.status;
  if (status !== PAUSED) {
    if (status === RUNNING) throw new $TypeError('Generator is already running');
    if (status === DONE || how !== NEXT) {
      state.status = DONE;
      if (how === THROW) throw value;
      return { value: how === RETURN ? value : undefined, done: true };
    }
  }
  state.status = RUNNING;
  for (;;) {
    if (state.delegate !== null) {
      try {
        const result = forward(state.delegate, how, value);
        if (result !== undefined) {
          if (!result.done) {
            state.status = PAUSED;
            return result;
          }
          value = result.value;
          if (how === THROW) how = NEXT;
        }
      } catch (error) {
        how = THROW;
        value = error;
      }
      state.delegate = null;
    }

    let done = true;
    try {
      value = $resume(state.frame, how, value);
      done = !$suspended(state.frame);
    } finally {
      if (done) state.status = DONE;
    }
    if (state.signal === 0) {
      if (!done) state.status = PAUSED;
      return { value, done };
    }

    state.signal = 0;
    try {
      state.delegate = $iterate(value);
      how = NEXT;
      value = undefined;
    } catch (error) {
      how = THROW;
      value = error;
    }
  }
};

$setPrototypeOf($GeneratorPrototype, $IteratorPrototype);
$defineFunctionKind(function GeneratorFunction(source) { $Function(source); }, $GeneratorFunctionPrototype, $GeneratorPrototype);
$define($GeneratorPrototype, {
  next(value) { return resume(this, NEXT, value); },
  return(value) { return resume(this, RETURN, value); },
  throw(error) { return resume(this, THROW, error); },
  [$Symbol.toStringTag]: 'Generator',
});
