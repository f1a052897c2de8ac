// The methods that Groovy gives every value, which work on whatever a loop over it would see.
'use strict';

function $identity(value) { return value; }

function $isJavaArray(value) { return $isArray(value) && $classOf(value).element !== undefined; }
function $isList(value) { return $kind(value) === $ARRAY_LIST || $isObject(value) && $isInstance(value, $List); }
function $isCollection(value) { return $kind(value) === $ARRAY_LIST || $isObject(value) && $isInstance(value, $Collection); }
function $isMap(value) { return $kind(value) === $RECORD || $isObject(value) && $isInstance(value, $Map); }
function $collectionArgument(value) { return $isCollection(value) ? value : $refuseArgument(value); }
function $mapArgument(value) { return $isMap(value) ? value : $refuseArgument(value); }

// An ArrayList of the items, for reading only: it may be the value itself.
function $itemsOf(items) { return $kind(items) === $ARRAY_LIST ? items : $listOf(items); }

// A class whose counterpart in the JVM has another name, so that scripts may not ask for it.
function $privateClass(name, parent, methods, interfaces = []) {
  const type = $newClass(name, parent, interfaces, undefined, false);
  $methods(type, { getClass$0: $refuseClass });
  $methods(type, methods);
  return type;
}

function $refuseClass() { $refuse(`Asking for the class of this ${$typeName(this)}`); }

// The equals of a class whose objects Java may share where this library makes new ones.
function $equalsIfSame(other) { return this === other || $classOf(other) === $classOf(this) && $refuse(`Comparing two of ${$typeName(this)}`); }

function $addAll(collection, items) {
  for (const item of items) collection.add$1(item);
  return collection;
}

function $filtered(items, test) {
  const results = [];
  for (const item of items) {
    if ($truth(test(item))) results.push(item);
  }
  return results;
}

const indexesWhere = (items, start, test, most) => {
  const indexes = [];
  let i = 0;
  $closureArgument(test);
  for (const item of items) {
    if (i++ >= start && $truth(test(item)) && indexes.push(i - 1) === most) break;
  }
  return indexes;
};

$methods($ObjectClass, {
  // Gives the items of a new ArrayList in the kind of collection that Groovy finds similar to this one.
  like$(list) { return list; },
  iterator$0() { return $kind(this) <= $BOOLEAN || $classOf(this).isDeclared ? [this].iterator$0() : $refuse(`Looping over a ${$typeName(this)}`); },

  each$1(closure) {
    $closureArgument(closure);
    for (const item of this) closure(item);
    return this;
  },
  eachWithIndex$1(closure) {
    let i = 0;
    $closureArgument(closure);
    for (const item of this) closure(item, i++);
    return this;
  },
  collect$0() { return $listOf(this); },
  collect$1(closure) {
    const results = [];
    $closureArgument(closure);
    for (const item of this) results.push(closure(item));
    return results;
  },
  collect$2(results, closure) {
    $collectionArgument(results);
    $closureArgument(closure);
    this.each$1($withArity($arity(closure), (...args) => results.add$1($apply(closure, undefined, args))));
    return results;
  },
  every$0() { return this.every$1($identity); },
  every$1(test) {
    $closureArgument(test);
    for (const item of this) {
      if (!$truth(test(item))) return false;
    }
    return true;
  },
  any$0() { return this.any$1($identity); },
  any$1(test) {
    $closureArgument(test);
    for (const item of this) {
      if ($truth(test(item))) return true;
    }
    return false;
  },
  find$0() { return this.find$1($identity); },
  find$1(test) {
    $closureArgument(test);
    for (const item of this) {
      if ($truth(test(item))) return item;
    }
    return null;
  },
  findAll$0() { return this.like$($filtered(this, $identity)); },
  findAll$1(test) { return this.like$($filtered(this, $closureArgument(test))); },
  grep$0() { return this.findAll$0(); },
  grep$1(filter) { return this.like$($filtered(this, item => $isIn(item, filter))); },
  split$1(test) {
    const accepted = [], rejected = [];
    $closureArgument(test);
    for (const item of this) ($truth(test(item)) ? accepted : rejected).push(item);
    return [this.like$(accepted), this.like$(rejected)];
  },
  findResult$0() { return this.findResult$1($identity); },
  findResult$1(closure) {
    if (typeof closure !== 'function') return this.findResult$2(closure ?? $refuseArgument(closure), $identity);
    for (const item of this) {
      const result = closure(item);
      if (result != null) return result;
    }
    return null;
  },
  findResult$2(fallback, closure) { return this.findResult$1($closureArgument(closure)) ?? fallback; },
  findIndexOf$1(test) { return this.findIndexOf$2(0, test); },
  findIndexOf$2(start, test) { return indexesWhere(this, $intArgument(start), test, 1).pop() ?? -1; },
  findLastIndexOf$1(test) { return this.findLastIndexOf$2(0, test); },
  findLastIndexOf$2(start, test) { return indexesWhere(this, $intArgument(start), test, 0).pop() ?? -1; },
  findIndexValues$1(test) { return this.findIndexValues$2(0, test); },
  findIndexValues$2(start, test) { return indexesWhere(this, $intArgument(start), test, 0).collect$1($long); },
  inject$1(closure) {
    let result = $omitted;
    $closureArgument(closure);
    for (const item of this) result = result === $omitted ? item : closure(result, item);
    if (result !== $omitted) return result;
    $raise('NoSuchElementException', `Cannot call inject() ${$isCollection(this) ? 'on an empty collection' : 'over an empty iterable'} without passing an initial value.`);
  },
  inject$2(result, closure) {
    $closureArgument(closure);
    for (const item of this) result = closure(result, item);
    return result;
  },
});

// Iterators.

const CustomIterator = $privateClass('Iterator', $Iterator, {
  hasNext$0() { return this.hasNext(); },
  next$0() { return this.next(); },
  remove$0() { return this.remove === undefined ? $refuse('Removing through this iterator') : this.remove(); },
});

function $iterator(hasNext, next, remove) {
  const iterator = $new(CustomIterator);
  iterator.hasNext = hasNext;
  iterator.next = next;
  iterator.remove = remove;
  return iterator;
}

$methods($Iterator, {
  json$() { return $listOf(this); },
  iterator$0() { return this; },
  asBoolean$0() { return this.hasNext$0(); },
  forEachRemaining$1(action) { this.each$1(action); },
  size$0() { return $listOf(this).length; },
  take$1(count) {
    $intArgument(count);
    return $iterator(() => count > 0 && this.hasNext$0(), () => count-- > 0 ? this.next$0() : $raise('NoSuchElementException'));
  },
  drop$1(count) {
    for ($intArgument(count); count > 0 && this.hasNext$0(); count--) this.next$0();
    return this;
  },
  takeWhile$1(test) {
    $closureArgument(test);
    const fetch = () => this.hasNext$0() && $truth(test(item = this.next$0()));
    let item, hasItem = fetch();
    return $iterator(() => hasItem, () => {
      const result = hasItem ? item : $raise('NoSuchElementException');
      hasItem = fetch();
      return result;
    });
  },
  withIndex$0() {
    let i = 0;
    return $iterator(() => this.hasNext$0(), () => $tuple([this.next$0(), i++]));
  },
  reverse$0() { return $listOf(this).reverse().iterator$0(); },
  sort$0() { return $listOf(this).sort$0().iterator$0(); },
  sort$1(order) { return $listOf(this).toSorted$1(order).iterator$0(); },
  unique$0() { return $listOf(this).unique$0().iterator$0(); },
});
