// Iterables and collections. Each collection has size$0, iterator$0, add$1 and clear$0.
'use strict';

function $bracketed(items, show) {
  const parts = [];
  for (const item of items) parts.push(item === items ? '(this Collection)' : show(item));
  return `[${parts.join(', ')}]`;
}

function $unsupported() { $raise('UnsupportedOperationException'); }

// The items of an argument for which Groovy takes a collection, an array, or a lone value in place of an array.
function $manyArgument(value) {
  if ($isArray(value) || $isCollection(value)) return value;
  return value == null || $isInstance(value, $Iterable) || $isInstance(value, $Iterator) ? $refuseArgument(value) : [loneItem(value)];
}

// Where a method takes an item or an Iterable, Groovy makes an Iterable of a closure.
const loneItem = value => typeof value === 'function' ? $refuseArgument(value) : value;

// Java's methods take a collection as it is, and Groovy's put an array in a set that compares loosely.
const poolOf = values => $isCollection(values) ? values : $addAll($treeSet($looseOrder), $manyArgument(values));

const asCollection = items => $isCollection(items) ? items : $listOf($argument(items, $Iterable));

const sortedList = (items, mutates, sorted) => mutates && $isList(items) ? $putSorted(items, sorted) : sorted;

const nested = (items, closure) => items.collect$1(item => $isCollection(item) ? nested(item, closure) : closure(item));

const without = (items, unwanted) => {
  const recall = $looseMemory(unwanted);
  return items.like$($filtered(items, item => !recall(item, false)));
};

// Holds for a sorted set with a comparator, and for a view of one.
const hasComparator = items => items.source !== undefined ? hasComparator(items.source) : $method(items, 'tree$') !== undefined && items.comparator$0() != null;

// Groovy puts a list's Comparables in a TreeSet, whose removeAll goes by equals unless it has more items than are to go.
const withoutAll = (items, unwanted) => {
  const head = $kind(items) === $ARRAY_LIST ? items[0] : null;
  const isAlike = item => $isInstance(item, $classOf(head));
  const asksUnwanted = $classOf(head).isDeclared || typeof head === 'string' && hasComparator(unwanted);
  if (!asksUnwanted || !$isInstance(head, $Comparable) || $isInstance(head, $Enum)) return without(items, unwanted);
  if (!items.every$1(isAlike) || !unwanted.every$1(isAlike)) return without(items, unwanted);
  const kept = $addAll($treeSet($looseOrder), items), others = asCollection(unwanted);
  if (kept.size$0() > others.size$0()) return without(items, others);
  const rest = $addAll($treeSet($looseOrder), $filtered(kept, item => !others.contains$1(item)));
  return $filtered(items, item => rest.contains$1(item));
};

// Gives a test for being among the others.
const among = (items, others, order) => {
  const pool = $treeSet(order), candidates = asCollection(others);
  if (!items.isEmpty$0()) pool.addAll$1(candidates);
  return item => pool.contains$1(item);
};

// Gives the result of a search. $same takes an object to equal itself, where a list of Java's asks it.
function $found(value, item, result) {
  return value === item && $isObject(value) && $classOf(value).isDeclared && !value.equals$1(value) ? $refuse('Finding an object that does not equal itself') : result;
}

$methods($Iterable, {
  forEach$1(action) { this.each$1(action); },
  size$0() { return $listOf(this).length; },
  isEmpty$0() { return !this.iterator$0().hasNext$0(); },
  contains$1(value) {
    for (const item of this) {
      if ($same(value, item)) return $found(value, item, true);
    }
    return false;
  },
  containsAll$1(values) { return $manyArgument(values).every$1(value => this.contains$1(value)); },
  containsAll$any(...values) { return this.containsAll$1(values); },
  getAt$1(index) {
    if ($isText(index)) return $getProperty(this, $show(index));
    return $intArgument(index) < 0 ? $listOf(this).at(index) : this.iterator$0().drop$1(index).find$1(() => true);
  },
  asList$0() { return $isList(this) ? this : $listOf(this); },
  asCollection$0() { return asCollection(this); },

  sort$0() { return this.sort$1(true); },
  sort$1(order) {
    if (typeof order === 'boolean') return sortedList(this, order, $sortedLoosely(this));
    if (typeof order === 'function') return this.sort$2(true, order);
    $putSorted($isList(this) ? this : $refuseArgument(order), $sortedBy(this, order)); // Java's own method, which is void
  },
  sort$2(mutates, order) { return sortedList(this, $booleanArgument(mutates), $sortedBy(this, order)); },
  toSorted$0() { return $sortedLoosely(this); },
  toSorted$1(order) { return $sortedBy(this, order); },

  withIndex$0() { return this.withIndex$1(0); },
  withIndex$1(start) {
    let index = $intArgument(start);
    return this.collect$1(item => $tuple([item, index++ | 0]));
  },
  indexed$0() { return this.indexed$1(0); },
  indexed$1(start) {
    let index = $intArgument(start);
    return this.collectEntries$1(item => [index++ | 0, item]);
  },
  collectNested$1(closure) { return nested(this, $closureArgument(closure)); },
  inits$0() { return $range($listOf(this).length, 0, false, false).collect$1(count => $listOf(this).subList$2(0, count)); },
  tails$0() { return this.inits$0().collect$1(part => $listOf(this).subList$2(this.size$0() - part.size$0(), this.size$0())); },
  combinations$0() { return $combinations(this); },
  combinations$1(closure) { return $combinations(this).collect$1(closure); },
  eachCombination$1(closure) { $combinations(this).each$1(closure); },
  permutations$0() { return $addAll($hashSet(16), $permutations(this)); },
  permutations$1(closure) { return $closureArgument(closure) && this.permutations$0().collect$1(closure); },
  eachPermutation$1(closure) { return $closureArgument(closure) && $permutations(this).each$1(closure); },

  plus$1(other) {
    const result = asCollection(this).copy$();
    if ($isObject(other) && $isInstance(other, $Iterable)) result.addAll$1(other);
    else result.add$1($isJavaArray(other) && !$isList(this) ? $refuseArgument(other) : loneItem(other));
    return result;
  },
  minus$1(other) { return $isInstance(other, $Iterable) ? withoutAll(this, other) : without(this, [loneItem(other)]); },
  multiply$1(factor) {
    const items = $itemsOf(this), results = [], times = $toKind($numberArgument(factor), $INTEGER);
    if (times < 0) $refuse('Repeating a collection a negative number of times');
    for (let i = 0; i < times && items.length > 0; i++) results.addAll$1(items);
    return this.like$(results);
  },
  intersect$1(others) { return this.findAll$1(among(this, others, $looseOrder)); },
  intersect$2(others, order) { return this.findAll$1(among(this, others, $treeComparison(order))); },
  disjoint$1(others) { return !this.any$1(among(this, others, $looseOrder)); },
});

$methods($Collection, {
  // What Groovy adds to for the + operator: a clone, where there is one.
  copy$() { return $responds(this, 'clone', 0) ? this.clone$0() : this.like$($listOf(this)); },
  show$() { return $bracketed(this, $show); },
  javaText$() { return $bracketed(this, $javaText); },
  readMissing$(name) {
    const values = [];
    for (const item of this) {
      if (item != null) values.push($getProperty(item, name));
    }
    return values;
  },

  toString$0() { return this.show$(); },
  toListString$0() { return $bracketed(this, $show); },
  isCase$1(value) { return this.contains$1(value); },
  asBoolean$0() { return this.size$0() !== 0; },
  isEmpty$0() { return this.size$0() === 0; },
  getIndices$0() { return $intRange(0, this.size$0(), false, true); },
  toArray$0() { return $javaArray($ObjectClass, $listOf(this)); },
  toArray$1(array) { return $copyToArray(this, array); },
  asImmutable$0() { return $unmodifiable(this.snapshot$(), $isList(this) || $isInstance(this, $Set) ? undefined : $Collection); },
  asUnmodifiable$0() { return $unmodifiable(this); },
  snapshot$() { return $listOf(this); },

  add$1() { $unsupported(); },
  leftShift$1(item) {
    this.add$1(item);
    return this;
  },
  addAll$1(items) {
    if ($isIndex(items) && $isList(this)) $refuse('addAll with a lone integer, which Groovy takes for an index,');
    let isChanged = false;
    for (const item of $listOf($isInstance(items, $Iterable) || $isInstance(items, $Iterator) ? items : $manyArgument(items))) isChanged = this.add$1(item) || isChanged;
    return isChanged;
  },
  addAll$any(...items) { return this.addAll$1(items); },
  remove$1(value) { return this.removeElement$1(value); },
  removeElement$1(value) {
    for (const iterator = this.iterator$0(); iterator.hasNext$0();) {
      const item = iterator.next$0();
      if (!$same(value, item)) continue;
      iterator.remove$0();
      return $found(value, item, true);
    }
    return false;
  },
  removeIf$1(test) {
    const size = this.size$0(), matches = $predicate(test);
    for (const iterator = this.iterator$0(); iterator.hasNext$0();) {
      if (matches(iterator.next$0())) iterator.remove$0();
    }
    return this.size$0() !== size;
  },
  removeAll$1(which) {
    if (typeof which === 'function') return this.removeIf$1(item => $truth(which(item)));
    return $isCollection(which) ? this.removeIf$1(item => which.contains$1(item)) : this.removeAll$1(poolOf(which));
  },
  retainAll$1(which) {
    if (typeof which === 'function') return this.removeIf$1(item => !$truth(which(item)));
    const pool = poolOf(which);
    return this.removeIf$1(item => !pool.contains$1(item));
  },
  clear$0() { this.removeIf$1(() => true); },

  unique$0() { return this.unique$1(true); },
  unique$1(order) {
    if (typeof order !== 'boolean') return this.unique$2(true, order);
    return order && this.size$0() < 2 ? this : this.unique$2(order, $identity);
  },
  unique$2(mutates, order) {
    if (!$booleanArgument(mutates)) return $distinct(this, order);
    const results = $distinct(this, order);
    this.clear$0();
    return $addAll(this, results);
  },
});

// Casts. An interface converts what is not yet of its type, and so does a class.

function $isConvertible(value) { return $isArray(value) || $isCollection(value); }

// A cast tries the items of a collection as the arguments of a constructor, before the collection itself.
function $refuseAsArguments(value, how, takesCapacity) {
  if (how === $BY_AS || !$isCollection(value) || value.size$0() !== 1) return;
  const item = value.first$0();
  if (item == null || $isCollection(item) || takesCapacity && $isNumber(item)) $refuse(`Casting a collection of one ${$typeName(item)} to a class of list`);
}

function $isXmlPath(value) { return $method(value, 'nodes$') !== undefined; }

const toList = (value, how) => $isJavaArray(value) || $isXmlPath(value) || how === $BY_AS && ($isInstance(value, $Iterable) || $isText(value)) ? $listOf(value) : undefined;

$statics($Collection, { from$(value) { return $isJavaArray(value) || $isXmlPath(value) ? $listOf(value) : undefined; } });
$statics($List, {
  from$: toList,
  of$any(...items) { return $immutableList($varargs(items)); },
  copyOf$1(items) { return $immutableList($listOf($collectionArgument(items))); },
});
$statics($ArrayList, {
  from$(value, how) { return $refuseAsArguments(value, how, true) ?? ($isConvertible(value) || $isXmlPath(value) ? $listOf(value) : undefined); },
  new$0() { return []; },
  new$1(items) { return $isCollection(items) ? $listOf(items) : $capacityArgument(items) >= 0 && []; },
});
$statics($Set, {
  from$(value, how) {
    if (!$isConvertible(value)) return undefined;
    return how === $BY_AS && $isJavaArray(value) && $classOf(value).element.boxed === undefined ? $hashSetOf(value) : $linkedSetOf(value);
  },
  of$any(...items) { return $immutableSet($varargs(items), true); },
  copyOf$1(items) { return $immutableSet($collectionArgument(items), false); },
});

function $capacityArgument(value) { return $intArgument(value) < 0 ? $raiseRoughly('IllegalArgumentException', `Illegal capacity: ${value}`) : value; }

// The values of a variadic parameter of objects, for which a lone array stands.
function $varargs(args) {
  if (args.length !== 1 || args[0] != null && !$isJavaArray(args[0])) return args;
  return args[0] == null || $classOf(args[0]).element.boxed !== undefined ? $refuseArgument(args[0]) : $listOf(args[0]);
}
