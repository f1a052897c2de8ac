// provides: Iterator $iterators
//
// Iterator, and what the methods of its prototype do. They work on the records
// that iteration.js describes.
'use strict';

const END = {}; // in place of a value, when there are no more

const recordOf = iterator => ({ iterator, next: iterator.next, done: false });

// Gives a record's next value, which is not read if it is to be skipped.
const pull = (source, skips) => {
  source.done = true;
  const result = $call(source.next, source.iterator);
  if (typeof result !== 'object' || result === null) $checkIteratorResult(result);
  if (result.done) return END;
  const value = skips ? undefined : result.value;
  source.done = false;
  return value;
};

// Gives what check makes of a method's argument. If it throws, the iterator is closed.
const checked = (iterator, method, check, argument) => {
  $requireObject(iterator, `Iterator.prototype.${method}`);
  try {
    return check(argument);
  } catch (error) {
    $closeIterator({ iterator, next: undefined, done: false }, true);
    throw error;
  }
};

const toLimit = value => {
  const number = +value, limit = $toInteger(number);
  if (number !== number || limit < 0) throw new $RangeError(`${$describe(value)} must be positive`);
  return limit;
};

// Gives the iterator of an iterable. Any other object counts as an iterator itself.
const iteratorOf = (value, method) => {
  const iterate = value[$Symbol.iterator];
  return $requireObject(iterate == null ? value : $call($requireFunction(iterate), value), method);
};

// What the lazy methods return. Its step gives the next value, or END.
class Helper {
  #source;
  #step;
  #close;
  #state = 'fresh';

  constructor(source, step, close) {
    this.#source = source;
    this.#step = step;
    this.#close = close;
  }

  next() { return this.#run(this.#step, 'running'); }

  return() {
    return this.#run(() => {
      this.#close?.();
      $closeIterator(this.#source, false);
      return END;
    }, this.#state === 'fresh' ? 'done' : 'running');
  }

  #run(action, stateMeanwhile) {
    if (this.#state === 'running') throw new $TypeError('Generator is already running');
    let value = END;
    if (this.#state !== 'done') {
      this.#state = stateMeanwhile;
      try {
        value = action();
      } catch (error) {
        $closeIterator(this.#source, true);
        throw error;
      } finally {
        this.#state = value === END ? 'done' : 'paused';
      }
    }
    return value === END ? { value: undefined, done: true } : { value, done: false };
  }
}

// What Iterator.from returns for an iterator that lacks the methods.
class Wrapper {
  #source;

  constructor(source) { this.#source = source; }

  next() { return $call(this.#source.next, this.#source.iterator); }

  return() {
    const iterator = this.#source.iterator, close = iterator.return;
    return close == null ? { value: undefined, done: true } : $call(close, iterator);
  }
}

for (let prototypes = [Helper.prototype, Wrapper.prototype], i = 0; i < 2; i++) {
  $setPrototypeOf(prototypes[i], $IteratorPrototype);
  delete prototypes[i].constructor;
}
$define(Helper.prototype, { [$Symbol.toStringTag]: 'Iterator Helper' });

// Gives the first value that passes a test, after closing the source, or END.
const search = (source, test) => {
  for (let value, i = 0; (value = pull(source, false)) !== END; i++) {
    try {
      if (!test(value, i)) continue;
    } catch (error) {
      $closeIterator(source, true);
      throw error;
    }
    $closeIterator(source, false);
    return value;
  }
  return END;
};

// Checks the callback of a method, and gives the iterator's record.
const begin = (iterator, method, callback) => {
  checked(iterator, method, $requireFunction, callback);
  return recordOf(iterator);
};

function Iterator() {
  if (new.target === undefined) throw new $TypeError("Constructor Iterator requires 'new'");
  if (new.target === Iterator) throw new $TypeError('Abstract class Iterator not directly constructable');
}

$putOwn(Iterator, 'prototype', 16, $IteratorPrototype); // as $globalConstructor, which would also replace the accessor
$define($globalThis, { Iterator });
$define(Iterator, {
  from(value) {
    const source = recordOf(iteratorOf(typeof value === 'string' ? value : $requireObject(value, 'Iterator.from'), 'Iterator.from'));
    return $inherits(source.iterator, $IteratorPrototype) ? source.iterator : new Wrapper(source);
  },
});

const $iterators = {
  Iterator,

  // The prototype's setters, which let heirs assign as if it had data.
  assign(object, key, value) {
    if ($requireObject(object, 'The setter') === $IteratorPrototype) $refuseSet(key, true);
    if ($ownAttributes(object, key) < 0) $createDataProperty(object, key, value);
    else object[key] = value;
  },

  map(iterator, mapper) {
    const source = begin(iterator, 'map', mapper);
    let i = 0;
    return new Helper(source, () => {
      const value = pull(source, false);
      return value === END ? END : mapper(value, i++);
    });
  },
  filter(iterator, test) {
    const source = begin(iterator, 'filter', test);
    let i = 0;
    return new Helper(source, () => {
      for (;;) {
        const value = pull(source, false);
        if (value === END || test(value, i++)) return value;
      }
    });
  },
  take(iterator, limit) {
    let left = checked(iterator, 'take', toLimit, limit);
    const source = recordOf(iterator);
    return new Helper(source, () => {
      if (left-- > 0) return pull(source, false);
      $closeIterator(source, false);
      return END;
    });
  },
  drop(iterator, limit) {
    let left = checked(iterator, 'drop', toLimit, limit);
    const source = recordOf(iterator);
    return new Helper(source, () => {
      for (; left > 0; left--) {
        if (pull(source, true) === END) return END;
      }
      return pull(source, false);
    });
  },
  flatMap(iterator, mapper) {
    const source = begin(iterator, 'flatMap', mapper), method = 'Iterator.prototype.flatMap';
    let inner = null, i = 0;
    return new Helper(source, () => {
      for (;;) {
        let value = inner === null ? END : pull(inner, false);
        if (value !== END || (value = pull(source, false)) === END) return value;
        inner = recordOf(iteratorOf($requireObject(mapper(value, i++), method), method));
      }
    }, () => inner === null || $closeIterator(inner, false));
  },

  some: (iterator, test) => search(begin(iterator, 'some', test), test) !== END,
  every: (iterator, test) => search(begin(iterator, 'every', test), (value, i) => !test(value, i)) === END,
  find(iterator, test) {
    const found = search(begin(iterator, 'find', test), test);
    return found === END ? undefined : found;
  },
  forEach(iterator, visit) {
    search(begin(iterator, 'forEach', visit), (value, i) => void visit(value, i));
  },
  reduce(iterator, reducer, seed) {
    let total = seed.length > 0 ? seed[0] : END;
    search(begin(iterator, 'reduce', reducer), (value, i) => void (total = total === END ? value : reducer(total, value, i)));
    if (total === END) throw new $TypeError('Reduce of a done iterator with no initial value');
    return total;
  },
  toArray(iterator) {
    let list = $className($requireObject(iterator, 'Iterator.prototype.toArray')) === 'Iterator' ? $gather(iterator) : undefined;
    if (list === undefined) {
      list = [];
      search(recordOf(iterator), value => $append(list, value));
    }
    return list;
  },
};
