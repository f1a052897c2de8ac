// provides: AbortController AbortSignal EventTarget Event CustomEvent $onAbort $AbortController
// Signals, and as much of events as they need: a target has no parent.
'use strict';

let deliver, listen, dispatch, abort, onAbort; // the classes define these, to reach their private fields

const Event = $globalClass(class Event {
  #type; #cancelable; #bubbles;
  #target = null; #dispatching = false; #canceled = false; #stopped = false;
  #timeStamp = $host('ticks');

  constructor(type, options = undefined) {
    if (type === undefined) throw new $TypeError('The "type" argument must be specified');
    this.#type = `${type}`;
    this.#bubbles = !!options?.bubbles;
    this.#cancelable = !!options?.cancelable;
  }

  get type() { return this.#type; }
  get target() { return this.#target; }
  get currentTarget() { return this.#dispatching ? this.#target : null; }
  get bubbles() { return this.#bubbles; }
  get cancelable() { return this.#cancelable; }
  get defaultPrevented() { return this.#canceled; }
  get timeStamp() { return this.#timeStamp; }
  preventDefault() { this.#canceled = this.#cancelable; }
  stopPropagation() {}
  stopImmediatePropagation() { this.#stopped = true; }

  static {
    deliver = (event, target, listeners) => {
      if (event.#dispatching) throw new $DOMException('The event is already being dispatched', 'InvalidStateError');
      event.#target = target;
      event.#dispatching = true;
      for (let i = 0; i < listeners.length && !event.#stopped; i++) listeners[i](event);
      event.#dispatching = event.#stopped = false;
      return !event.#canceled;
    };
  }
});

$globalClass(class CustomEvent extends Event {
  #detail;

  constructor(type, options = undefined) {
    super(type, options);
    this.#detail = options?.detail ?? null;
  }

  get detail() { return this.#detail; }
});

// What a listener throws is uncaught, but does not stop the others.
const notify = (callback, target, event) => {
  try {
    if (typeof callback === 'function') $call(callback, target, event);
    else callback.handleEvent(event);
  } catch (error) {
    $enqueue(() => { throw error; });
  }
};

const EventTarget = $globalClass(class EventTarget {
  #listeners = $create(null); // by phase and type, maps from callbacks to what calls them

  addEventListener(type, callback, options = undefined) {
    listen(this, type, callback, options);
  }

  removeEventListener(type, callback, options = undefined) {
    const map = this.#listeners[keyFor(type, options)];
    if (map !== undefined) $call($mapDelete, map, callback);
  }

  dispatchEvent(event) {
    if (!(event instanceof Event)) throw new $TypeError('The "event" argument must be an instance of Event');
    return dispatch(this, event);
  }

  static {
    listen = (target, type, callback, options) => {
      const map = target.#listeners[keyFor(type, options)] ??= new $Map();
      if (callback == null || $call($mapGet, map, callback) !== undefined) return;
      if (!$isObject(callback)) throw new $TypeError('The "listener" argument must be a function or an object');
      const once = options?.once, signal = options?.signal;
      const isListening = () => $call($mapGet, map, callback) === listener;
      const remove = () => isListening() && $call($mapDelete, map, callback);
      const listener = event => (once ? remove() : isListening()) && notify(callback, target, event);
      $call($mapSet, map, callback, listener);
      if (signal !== undefined) $onAbort(signal, remove);
    };
    dispatch = (target, event) => {
      const listeners = [];
      for (let phase = 0; phase < 2; phase++) {
        for (const entry of $walk(target.#listeners[keyFor(event.type, phase === 0)] ?? new $Map())) $append(listeners, entry[1]);
      }
      return deliver(event, target, listeners);
    };
  }
});

const keyFor = (type, options) => `${!!($isObject(options) ? options.capture : options)} ${type}`;

const permit = $create(null); // only this file makes signals

const AbortSignal = $globalClass(class AbortSignal extends EventTarget {
  #reason; // undefined until it is aborted
  #reactions = new $Set();
  #handler = null;
  #callHandler = event => typeof this.#handler === 'function' && $call(this.#handler, this, event);

  constructor(key = undefined) {
    if (key !== permit) throw new $TypeError('Illegal constructor');
    super();
  }

  get aborted() { return this.#reason !== undefined; }
  get reason() { return this.#reason; }
  get onabort() { return this.#handler; }

  set onabort(handler) {
    this.#handler = handler ?? null;
    listen(this, 'abort', this.#callHandler);
  }

  throwIfAborted() {
    if (this.#reason !== undefined) throw this.#reason;
  }

  static abort(reason = undefined) { return abort(new AbortSignal(permit), reason); }

  static timeout(delay) {
    if (typeof delay !== 'number') throw new $TypeError('The "delay" argument must be of type number');
    if (delay >>> 0 !== delay) throw new $RangeError(`The value of "delay" is out of range. Received ${delay}`);
    const signal = new AbortSignal(permit);
    const expire = () => abort(signal, new $DOMException('The operation was aborted due to timeout', 'TimeoutError'));
    $startTimer(expire, delay < 0x7fffffff ? delay : 0x7fffffff, [], false);
    return signal;
  }

  static any(signals) {
    const signal = new AbortSignal(permit);
    for (const source of signals) $onAbort(source, reason => abort(signal, reason));
    return signal;
  }

  static {
    abort = (signal, reason = new $DOMException('This operation was aborted', 'AbortError')) => {
      if (signal.#reason !== undefined) return signal;
      signal.#reason = reason;
      dispatch(signal, new Event('abort'));
      for (const react of $walk(signal.#reactions)) react(reason);
      return signal;
    };
    onAbort = (signal, react) => {
      if (!$isObject(signal) || !(#reason in signal)) throw new $TypeError(`${$describe(signal)} is not an AbortSignal`);
      if (signal.#reason !== undefined) react(signal.#reason);
      else $call($setAdd, signal.#reactions, react);
      return () => $call($setDelete, signal.#reactions, react);
    };
  }
});

// Calls react with the reason once a signal is aborted, which may be now. The
// function that it gives takes that back.
function $onAbort(signal, react) {
  return onAbort(signal, react);
}

const $AbortController = $globalClass(class AbortController {
  #signal = new AbortSignal(permit);

  get signal() { return this.#signal; }
  abort(reason = undefined) { abort(this.#signal, reason); }
});
