// provides:
// LinkedList, ArrayDeque, Stack, Vector and PriorityQueue. Each is a dense array of the VM.
'use strict';

const Queue = $defineInterface('java.util.Queue', $Collection);
const Deque = $defineInterface('java.util.Deque', Queue);
const LinkedList = $defineClass('java.util.LinkedList', $List, [Deque]);
const ArrayDeque = $defineClass('java.util.ArrayDeque', Deque);
const Vector = $defineClass('java.util.Vector', $List);
const Stack = $defineClass('java.util.Stack', Vector);
$defineException('java.util.EmptyStackException', $type('java.lang.RuntimeException'));

const { push, pop, shift, unshift } = $ArrayPrototype;

const denseStatics = {
  from$(value, how) { return how === $BY_AS && $isCollection(value) || $isJavaArray(value) ? $addAll(this.new$0(), value) : undefined; },
  new$0() { return $morph([], this.prototype); },
};

const cloningMethods = {
  like$(list) { return $morph(list, $getPrototypeOf(this)); },
  clone$0() { return this.like$($listOf(this)); },
};

for (const type of [LinkedList, ArrayDeque, Vector, Stack]) {
  $statics(type, denseStatics);
  $methods(type, cloningMethods);
  if (type !== ArrayDeque) $methods(type, $denseMethods);
}

const copyingStatics = {
  new$1(source) { return $isCollection(source) ? $addAll(this.new$0(), source) : this !== LinkedList && $capacityArgument(source) >= 0 ? this.new$0() : $refuseArgument(source); },
};

for (const type of [LinkedList, ArrayDeque, Vector]) $statics(type, copyingStatics);
$statics(Queue, { from$(value, how) { return how === $BY_AS && $isCollection(value) ? LinkedList.from$(value, how) : undefined; } });
$statics(LinkedList, { from$(value, how) { return $refuseAsArguments(value, how, false) ?? ($isConvertible(value) ? $addAll(this.new$0(), value) : undefined); } });

const nonEmpty = queue => queue.size$0() > 0 ? queue : $raise('NoSuchElementException');

const take = (fromEnd, list) => {
  if (list.length > 0) $disturb(list);
  return $call(fromEnd, list);
};

// An iterator that refuses to remove.
const readOnly = list => list.iterator$0().take$1(0x7FFFFFFF);

const queueMethods = {
  offer$1(item) { return this.add$1(item); },
  element$0() { return nonEmpty(this).peek$0(); },
  remove$0() { return nonEmpty(this).poll$0(); },
};

const dequeMethods = {
  add$1(item) { return $call(push, this, this.admit$(item)) > 0; },
  addFirst$1(item) { $call(unshift, this, this.admit$(item)); },
  addLast$1(item) { this.add$1(item); },
  push$1(item) { this.addFirst$1(item); },
  offerFirst$1(item) { return $call(unshift, this, this.admit$(item)) > 0; },
  offerLast$1(item) { return this.add$1(item); },
  peek$0() { return this[0]; },
  peekFirst$0() { return this[0]; },
  peekLast$0() { return this[this.length - 1]; },
  getFirst$0() { return nonEmpty(this)[0]; },
  getLast$0() { return nonEmpty(this).peekLast$0(); },
  poll$0() { return take(shift, this); },
  pollFirst$0() { return take(shift, this); },
  pollLast$0() { return take(pop, this); },
  pop$0() { return take(shift, nonEmpty(this)); },
  removeFirst$0() { return take(shift, nonEmpty(this)); },
  removeLast$0() { return take(pop, nonEmpty(this)); },
  removeFirstOccurrence$1(item) { return this.removeElement$1(item); },
  descendingIterator$0() { return readOnly($listOf(this).reverse()); },
};

for (const type of [Queue, LinkedList]) $methods(type, queueMethods);
for (const type of [ArrayDeque, LinkedList]) $methods(type, dequeMethods);

$methods(LinkedList, { admit$: $identity });

// What Java's iterator makes of a change depends on the layout of its buffer.
const refuseChange = () => $refuse('Changing an ArrayDeque in a loop over it');

// An ArrayDeque has no get or set, so its iterator goes through a list that has.
const DequeAsList = $privateClass('Deque', $List, {
  splice$(at, count, items) { $call($ArrayList.prototype.splice$, this.deque, at, count, items); },
  revision$() { return $call($listRevision, this.deque); },
  changedInLoop$: refuseChange,
  size$0() { return this.deque.length; },
  get$1(index) { return this.deque[index]; },
});

$methods(ArrayDeque, {
  admit$: $nonNull,
  changedInLoop$: refuseChange,
  size$0() { return this.length; },
  iterator$0() {
    const list = $new(DequeAsList);
    list.deque = this;
    return list.iterator$0();
  },
});

$methods(Vector, {
  toString$0() { return this.javaText$(); },
  addElement$1(item) { this.add$1(item); },
  elementAt$1(index) { return this.get$1(index); },
  elements$0() { return $enumeration(this); },
  insertElementAt$2(item, index) { this.add$2(index, item); },
  setElementAt$2(item, index) { this.set$2(index, item); },
  removeElementAt$1(index) { this.removeAt$1(index); },
  removeAllElements$0() { this.clear$0(); },
  firstElement$0() { return nonEmpty(this)[0]; },
  lastElement$0() { return nonEmpty(this)[this.length - 1]; },
});

$methods(Stack, {
  push$1(item) {
    $call(push, this, item);
    return item;
  },
  peek$0() { return this.length > 0 ? this[this.length - 1] : $raise('EmptyStackException'); },
  pop$0() { return this.length > 0 ? take(pop, this) : this.peek$0(); },
  empty$0() { return this.length === 0; },
  search$1(item) { return this.contains$1(item) ? this.length - this.lastIndexOf$1(item) : -1; },
});

// A binary heap, whose layout a loop or its text shows.
const PriorityQueue = $defineClass('java.util.PriorityQueue', Queue);

const siftUp = ({ heap, comparison }, at, item) => {
  for (; at > 0 && comparison(item, heap[at - 1 >> 1]) < 0; at = at - 1 >> 1) heap[at] = heap[at - 1 >> 1];
  heap[at] = item;
};

const siftDown = ({ heap, comparison }, at, item) => {
  for (let child; (child = 2 * at + 1) < heap.length; at = child) {
    if (child + 1 < heap.length && comparison(heap[child], heap[child + 1]) > 0) child++;
    if (comparison(item, heap[child]) <= 0) break;
    heap[at] = heap[child];
  }
  heap[at] = item;
  return at;
};

const heapify = (queue, items) => {
  queue.heap = items;
  for (let at = (items.length >> 1) - 1; at >= 0; at--) siftDown(queue, at, items[at]);
  return queue;
};

const removeFromHeap = (queue, at) => {
  const item = queue.heap[at], last = queue.heap.pop();
  if (last !== undefined) $disturb(queue.heap);
  if (at < queue.heap.length && siftDown(queue, at, last) === at) siftUp(queue, at, last);
  return item;
};

const priorityQueue = order => {
  const queue = $new(PriorityQueue);
  queue.heap = [];
  queue.order = typeof order === 'function' ? $asComparator(order) : order;
  queue.comparison = $comparison(order);
  return queue;
};

$methods(PriorityQueue, {
  like$(list) { return $addAll(priorityQueue(this.order), list); },
  comparator$0() { return this.order; },
  size$0() { return this.heap.length; },
  iterator$0() { return readOnly(this.heap); },
  add$1(item) {
    if (this.order == null && !$isInstance($nonNull(item), $Comparable)) $naturalOrder(item, item);
    siftUp(this, this.heap.push($nonNull(item)) - 1, item);
    return true;
  },
  peek$0() { return this.heap[0]; },
  poll$0() { return removeFromHeap(this, 0); },
  removeElement$1(item) { return this.heap.contains$1(item) && removeFromHeap(this, this.heap.indexOf$1(item)) != null; },
  removeIf$1(test) { return this.heap.removeIf$1(test) && heapify(this, this.heap) === this; },
});

$statics(PriorityQueue, {
  from$(value, how) { return how === $BY_AS && $isCollection(value) ? this.new$1(value) : undefined; },
  new$0() { return priorityQueue(null); },
  new$1(source) {
    if ($isNumber(source)) return this.new$2(source, null);
    if (!$isCollection(source)) return priorityQueue(source ?? $refuseArgument(source));
    const heap = source.collect$1($nonNull);
    if (!$responds(source, 'comparator', 0)) return heapify(priorityQueue(null), heap);
    const queue = priorityQueue(source.comparator$0());
    queue.heap = heap;
    return queue;
  },
  new$2(capacity, order) { return $intArgument(capacity) < 1 ? $raise('IllegalArgumentException') : priorityQueue(order); },
});
