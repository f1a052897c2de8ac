// provides: $listIterator $subList $fixedList $listWithDefault
// What looks at another list or an array: iterators, subList, Arrays.asList and withDefault.
'use strict';

const check = iterator => {
  if (iterator.list.size$0() !== iterator.size || iterator.list.revision$() !== iterator.seen) iterator.list.changedInLoop$(false);
};

// Lets an iterator or a view go on from the list as it is now.
const catchUp = iterator => {
  iterator.size = iterator.list.size$0();
  iterator.seen = iterator.list.revision$();
};

const lastIndex = iterator => {
  if (iterator.last < 0) $raise('IllegalStateException');
  check(iterator);
  return iterator.last;
};

const Forward = $privateClass('Iterator', $Iterator, {
  hasNext$0() { return this.at !== this.list.size$0(); },
  next$0() {
    check(this);
    return this.at < this.size ? this.list.get$1(this.last = this.at++) : $raise('NoSuchElementException');
  },
  remove$0() {
    this.list.splice$(lastIndex(this), 1, []);
    this.at = this.last;
    this.last = -1;
    catchUp(this);
  },
});

const TwoWay = $privateClass('ListIterator', Forward, {
  hasPrevious$0() { return this.at > 0; },
  nextIndex$0() { return this.at; },
  previousIndex$0() { return this.at - 1; },
  previous$0() {
    check(this);
    return this.at > 0 ? this.list.get$1(this.last = --this.at) : $raise('NoSuchElementException');
  },
  set$1(item) { this.list.set$2(lastIndex(this), item); },
  add$1(item) {
    check(this);
    this.list.add$2(this.at++, item);
    this.last = -1;
    catchUp(this);
  },
}, [$defineInterface('java.util.ListIterator', $Iterator)]);

function $listIterator(list, at, isTwoWay) {
  const iterator = $new(isTwoWay ? TwoWay : Forward);
  iterator.list = list;
  catchUp(iterator);
  iterator.at = at;
  iterator.last = -1;
  return iterator;
}

const SubList = $privateClass('SubList', $List, {
  splice$(at, count, items) {
    check(this);
    this.list.splice$(this.offset + at, count, items);
    this.count += items.length - count;
    catchUp(this);
  },
  size$0() {
    check(this);
    return this.count;
  },
  get$1(index) { return this.list.get$1(this.offset + $checkIndex(this, index, false)); },
  set$2(index, item) { return this.list.set$2(this.offset + $checkIndex(this, index, false), item); },
});

function $subList(list, from, to) {
  const view = $new(SubList);
  $checkSubList(list, from, to);
  view.list = list;
  catchUp(view);
  view.offset = from;
  view.count = to - from;
  return view;
}

const FixedList = $newClass('java.util.Arrays$ArrayList', $List, [], undefined, false);

$methods(FixedList, {
  size$0() { return this.array.length; },
  get$1(index) { return $intArgument(index) < 0 ? $checkIndex(this, index, false) : $getAt(this.array, index); },
  set$2(index, item) {
    const old = this.get$1(index);
    this.array[index] = item == null ? null : $argument(item, $classOf(this.array).element);
    return old;
  },
});

function $fixedList(array) {
  const list = $new(FixedList);
  list.array = array;
  return list;
}

const ListWithDefault = $defineClass('groovy.lang.ListWithDefault', $List);

$methods(ListWithDefault, {
  splice$(at, count, items) { this.list.splice$(at, count, items); },
  size$0() { return this.list.size$0(); },
  iterator$0() { return this.list.iterator$0(); },
  javaText$() { $refuse('The text that Java gives a list with a default'); },
  set$2(index, item) { return this.list.set$2(index, item); },
  subList$2(from, to) { return $listWithDefault(this.list.subList$2(from, to), this.closure); },
  removeAt$1(index) { return this.list.removeAt$1(index); },
  replaceAll$1(closure) { this.list.replaceAll$1(closure); },
  subList$2(from, to) { return withDefault(this.list.subList$2(from, to), this.closure); },
  first$0() { return this.isEmpty$0() ? this.list.first$0() : this.get$1(0); },
  getAt$1(index) { return this.get$1(index); },
  get$1(index) {
    const at = $fromEnd($intArgument(index), this.size$0());
    if (this.list.getAt$1(at) == null) this.list.putAt$2(at, this.closure(at));
    return this.list.get$1(at);
  },
});

const withDefault = (list, closure) => {
  const view = $new(ListWithDefault);
  view.list = list;
  view.closure = closure;
  return view;
};

// It copies the list, as a map's withDefault does not.
function $listWithDefault(list, closure) { return withDefault($listOf(list), $closureArgument(closure)); }
