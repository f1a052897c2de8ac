// Groovy's methods that iterables share with arrays, and in part with iterators.
'use strict';

// Adds what a closure of collectEntries gave.
function $addEntry(map, entry) {
  if ($isList(entry) || $isJavaArray(entry)) map.put$2($getAt(entry, 0), $getAt(entry, 1));
  else if (entry != null) map.leftShift$1(entry);
}

function $addToGroup(groups, key, item) {
  const group = groups.get$1(key);
  if (group == null) groups.put$2(key, [item]);
  else group.push(item);
}

// Groups by each closure in turn.
function $groupByAll(items, closures) {
  if (closures.length === 0) return items.groupBy$1($identity);
  const groups = items.groupBy$1($closureArgument(closures[0])), rest = closures.slice(1);
  for (const key of rest.length === 0 ? [] : groups.keys$()) groups.put$2(key, $groupByAll(groups.get$1(key), rest));
  return groups;
}

const total = (items, result, closure) => {
  for (const item of items) {
    const value = closure === undefined ? item : closure(item);
    result = result === $omitted ? value : $plus(result ?? $nonNull(result), value);
  }
  return result === $omitted ? null : result;
};

const extremeBy = (items, sign, key) => {
  let best = null, bestKey = $omitted;
  for (const item of items) {
    const value = key(item);
    if (bestKey !== $omitted && (sign < 0 ? $compare(value, bestKey) : $compare(bestKey, value)) >= 0) continue;
    best = item;
    bestKey = value;
  }
  return best;
};

// The least item for a sign of -1, and the greatest for 1. Only min with an order looks at nulls.
const extreme = (items, sign, order) => {
  if (typeof order === 'function' && $arity(order) === 1) return extremeBy(items, sign, order);
  const compare = order === $omitted ? $compare : $looseComparison(order), seesNull = sign < 0 && order !== $omitted;
  let best = $omitted;
  for (const item of items) {
    if ((seesNull || item != null) && (best === $omitted || compare(item, best) * sign > 0)) best = item;
  }
  if (best !== $omitted) return best;
  return $classOf(items).element?.boxed === undefined ? null : $raiseRoughly('UnsupportedOperationException', 'An empty array has no least or greatest value');
};

// These also serve maps, whose each$1 passes a key and a value to a closure that takes two.
const visit = (items, closure, use) => {
  $closureArgument(closure);
  if ($isMap(items)) $walkMap(items, closure, use);
  else for (const item of items) use(closure(item));
};

const gatheringMethods = {
  collectMany$1(closure) { return this.collectMany$2([], closure); },
  collectMany$2(results, closure) {
    $collectionArgument(results);
    visit(this, closure, items => { if (items != null) results.addAll$1($collectionArgument(items)); });
    return results;
  },
  collectEntries$2(map, closure) {
    if ($classOf($mapArgument(map)) === $LazyMap) $refuseArgument(map);
    visit(this, closure, entry => { $addEntry(map, entry); });
    return map;
  },
  findResults$1(closure) {
    const results = [];
    visit(this, closure, result => { if (result != null) results.push(result); });
    return results;
  },
  countBy$1(closure) {
    const counts = {};
    visit(this, closure, key => { counts.put$2(key, (counts.get$1(key) ?? 0) + 1); });
    return counts;
  },
  count$1(test) {
    let count = 0;
    visit(this, typeof test === 'function' && $classOf(this).element?.boxed === undefined || $isMap(this) ? test : item => $equals(item, test), result => { if ($truth(result)) count++; });
    return count;
  },
};

const foldingMethods = {
  toList$0() { return $listOf(this); },
  toSet$0() {
    if ($isJavaArray(this) && $classOf(this).element.boxed === undefined) this.invokeMissing$('toSet', []);
    return $addAll($hashSet($isCollection(this) || $isArray(this) ? this.size$0() : 16), this);
  },
  collectEntries$0() { return this.collectEntries$2({}, $identity); },
  collectEntries$1(closure) { return $isMap(closure) ? this.collectEntries$2(closure, $identity) : this.collectEntries$2({}, closure); },
  findResults$0() { return this.findResults$1($identity); },
  sum$0() {
    const element = $classOf(this).element; // an array of a primitive type sums in that type
    return element?.boxed === undefined ? total(this, $omitted) : $toKind(total(this, 0), element.kind < $FLOAT ? element.kind : $refuseArgument(this));
  },
  sum$1(value) { return typeof value === 'function' ? total(this, $omitted, value) : total(this, value ?? $refuseArgument(value)); },
  sum$2(initial, closure) { return total(this, initial, $closureArgument(closure)); },
  average$0() {
    const element = $classOf(this).element, values = $itemsOf(this); // ints add up as a long
    if (element?.boxed !== undefined && element.kind > $DOUBLE || values.length === 0) $refuse(`The average of this ${$typeName(this)}`);
    return $div(total(values, element?.letter === 'I' ? $long(0) : $omitted), $long(values.length));
  },
  average$1(closure) { return this.collect$1(closure).average$0(); },
  min$0() { return extreme(this, -1, $omitted); },
  max$0() { return extreme(this, 1, $omitted); },
  min$1(order) { return extreme(this, -1, order); },
  max$1(order) { return extreme(this, 1, order); },
  join$0() { return this.join$1(''); },
  join$1(separator) {
    const between = $stringArgument(separator ?? '');
    return ($isArray(this) ? $joinFixed(this, between) : null) ?? $joinTexts(between, this, $show);
  },
  chop$any(...sizes) {
    const iterator = this.iterator$0();
    return sizes.collect$1(size => $listOf($intArgument(size) < 0 ? iterator : iterator.take$1(size)));
  },
};

// Gives a new ArrayList as a collection similar to the source, or as an array of its class.
const partOf = (source, list) => $isJavaArray(source) ? $javaArray($classOf(source).element, list) : source.like$(list);

const countArgument = count => $Math.max($intArgument(count), 0);

const nonEmpty = (source, what) => {
  const items = $isArray(source) ? source : $listOf(source);
  if (items.length > 0) return items;
  if (!what.endsWith('from') || !$isList(source)) $raiseRoughly('NoSuchElementException', `Cannot access ${what} an empty ${$typeName(source)}`);
  $raise('NoSuchElementException', `Cannot access ${what} an empty List`);
};

const leadingCount = (items, test) => {
  const at = items.findIndexOf$1(item => !$truth(test(item)));
  return at < 0 ? items.length : at;
};

// Adds the items and, at any depth, their own.
const flattenInto = (results, items) => {
  for (const item of items) {
    if ($isConvertible(item)) flattenInto(results, item);
    else results.push(item);
  }
  return results;
};

const slicingMethods = {
  json$() { return $listOf(this); },
  first$0() {
    for (const item of this) return item;
    return nonEmpty(this, 'first() element from');
  },
  head$0() { return this.first$0(); },
  last$0() {
    const items = nonEmpty(this, 'last() element from');
    return items[items.length - 1];
  },
  tail$0() { return partOf(this, $itemsOf(nonEmpty(this, 'tail() for')).slice(1)); },
  init$0() { return partOf(this, $itemsOf(nonEmpty(this, 'init() for')).slice(0, -1)); },
  take$1(count) { return partOf(this, $kind(this) === $ARRAY_LIST ? this.slice(0, countArgument(count)) : $listOf(this.iterator$0().take$1(count))); },
  drop$1(count) { return partOf(this, $itemsOf(this).slice(countArgument(count))); },
  takeRight$1(count) { return partOf(this, countArgument(count) === 0 ? [] : $itemsOf(this).slice(-countArgument(count))); },
  dropRight$1(count) { return partOf(this, countArgument(count) === 0 ? $listOf(this) : $itemsOf(this).slice(0, -countArgument(count))); },
  takeWhile$1(test) { return partOf(this, $listOf(this.iterator$0().takeWhile$1(test))); },
  dropWhile$1(test) { return this.drop$1(leadingCount($itemsOf(this), $closureArgument(test))); },
  flatten$0() { return this.like$(flattenInto([], this)); },
  groupBy$1(closure) {
    if (typeof closure !== 'function') return $groupByAll(this, $listOf($argument(closure, $List)));
    const groups = {};
    for (const item of this) $addToGroup(groups, closure(item), item);
    return groups;
  },
  groupBy$any(...closures) { return $groupByAll(this, closures); },
  collate$1(size) { return this.collate$3(size, size, true); },
  collate$2(size, step) { return typeof step === 'boolean' ? this.collate$3(size, size, step) : this.collate$3(size, step, true); },
  collate$3(size, step, keepsRest) {
    const items = $itemsOf(this), results = [];
    step = $intArgument(step);
    $booleanArgument(keepsRest);
    if ($intArgument(size) <= 0) return [$isList(this) ? this : items];
    if (step === 0) $raise('IllegalArgumentException', 'step cannot be zero');
    for (let at = 0; at >= 0 && at <= items.length - (keepsRest ? 1 : size); at += step) results.push(items.slice(at, at + size));
    return results;
  },
  toUnique$0() { return partOf(this, $distinctInOrder(this, null)); },
  toUnique$1(order) { return partOf(this, $distinctInOrder(this, order)); },
  stream$0() { return $streamOf(this); },
};

for (const type of [$Iterable, $JavaArray, $Iterator, $Map]) {
  $methods(type, gatheringMethods);
  if (type !== $Map) $methods(type, foldingMethods);
  if (type === $Iterable || type === $JavaArray) $methods(type, slicingMethods);
}
