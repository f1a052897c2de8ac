// provides: $synchronizedView $enumeration $setFromMap
// Collections that are made for threads, which scripts use out of habit, and Enumeration.
'use strict';

const Enumeration = $defineInterface('java.util.Enumeration');

$methods(Enumeration, {
  getClass$0: $refuseClass,
  hasMoreElements$0() { return this.items.hasNext$0(); },
  asBoolean$0() { return this.items.hasNext$0(); },
  nextElement$0() { return this.items.hasNext$0() ? this.items.next$0() : $raiseRoughly('NoSuchElementException', 'No more elements'); },
  iterator$0() { return this.items; },
  asIterator$0() { return this.items; },
  toList$0() { return $listOf(this); },
  toSet$0() { return this.items.toSet$0(); },
});

const over = (type, field, source) => {
  const made = $new(type);
  made[field] = source;
  return made;
};

function $enumeration(items) { return over(Enumeration, 'items', items.iterator$0()); }

// Hands the methods with these keys to the value in a field.
const forward = (type, field, keys) => {
  for (const key of keys.split(' ')) type.prototype[key] = function (...args) { return $apply($method(this[field], key), this[field], args); };
  return type;
};

const COLLECTION = 'size$0 iterator$0 contains$1 add$1 removeElement$1 removeIf$1 clear$0';

const SynchronizedList = forward($privateClass('SynchronizedList', $List, {}), 'source', `${COLLECTION} get$1 set$2 splice$ revision$`);
const SynchronizedSet = forward($privateClass('SynchronizedSet', $Set, {}), 'source', COLLECTION);
const SynchronizedMap = forward($privateClass('SynchronizedMap', $Map, {}), 'map',
  'entries$ cursor$ keys$ values$ changedInLoop$ beforeCompute$ putComputed$ size$0 get$1 containsKey$1 put$2 putAll$1 remove$1');

function $synchronizedView(source) {
  if ($responds(source, 'comparator', 0)) $refuse('A synchronized view of a sorted collection');
  return $isMap(source) ? over(SynchronizedMap, 'map', source) : over($isList(source) ? SynchronizedList : $argument(source, $Set) && SynchronizedSet, 'source', source);
}

const SetFromMap = $privateClass('SetFromMap', $MapSet, { clone$0() { $refuse('Copying a set that was made from a map'); } });

function $setFromMap(map) { return $setOver(SetFromMap, map); }

// A loop sees the list as it was when the loop began.
const CopyOnWriteList = forward($defineClass('java.util.concurrent.CopyOnWriteArrayList', $List), 'list', 'size$0 splice$');

$methods(CopyOnWriteList, {
  toString$0() { return this.javaText$(); },
  like$(list) { return over(CopyOnWriteList, 'list', list); },
  clone$0() { return this.like$(this.list.slice()); },
  iterator$0() { return $unmodifiable(this.list.slice()).iterator$0(); },
  listIterator$0() { $refuse('The list iterator of a CopyOnWriteArrayList'); },
  listIterator$1() { this.listIterator$0(); },
  get$1(index) { return this.list[$checkIndex(this, index, false)]; },
  set$2(index, item) { return this.list.set$2($checkIndex(this, index, false), item); },
  removeElement$1(item) { return this.list.removeElement$1(item); },
  addIfAbsent$1(item) { return !this.contains$1(item) && this.add$1(item); },
});

$statics(CopyOnWriteList, {
  from$(value, how) { return how === $BY_AS && $isCollection(value) ? this.new$1(value) : undefined; },
  new$0() { return this.new$1([]); },
  new$1(items) { return over(this, 'list', $listOf($isConvertible(items) ? items : $refuseArgument(items))); },
});

for (const type of [$defineClass('java.util.concurrent.ConcurrentLinkedQueue', $type('java.util.Queue')), $defineClass('java.util.concurrent.LinkedBlockingQueue', $type('java.util.Queue'))]) {
  forward(type, 'deque', 'size$0 add$1 peek$0 poll$0 removeElement$1 removeIf$1');
  $statics(type, {
    new$0() { return this.new$1([]); },
    new$1(items) { return over(this, 'deque', $type('java.util.ArrayDeque').new$1($collectionArgument(items))); },
  });
  $methods(type, {
    toString$0() { return this.javaText$(); },
    like$() { $refuse(`Making a collection like a ${$typeName(this)}`); },
    iterator$0() {
      const items = $listOf(this.deque), iterator = items.iterator$0();
      const isUnchanged = () => this.deque.length === items.length && this.deque[0] === items[0] || $refuse(`Changing a ${$typeName(this)} in a loop over it`);
      return $iterator(() => isUnchanged() && iterator.hasNext$0(), () => iterator.next$0());
    },
  });
}

// With one thread, a lock is always free.
const Lock = $defineClass('java.util.concurrent.locks.ReentrantLock');

$statics(Lock, { new$0() { return over(this, 'holds', 0); } });
$methods(Lock, {
  lock$0() { this.holds++; },
  tryLock$0() { return ++this.holds > 0; },
  isLocked$0() { return this.holds > 0; },
  unlock$0() { this.holds = this.holds > 0 ? this.holds - 1 : $refuse('Unlocking a lock that is not held'); },
});
