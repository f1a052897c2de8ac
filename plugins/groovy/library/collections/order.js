// How values are ordered, sorted and told apart. A comparison is a function of two values that gives an Integer.
'use strict';

// Groovy's order for sorting, which falls back on hashes for what it cannot compare.
function $looseOrder(a, b) {
  const kind = $kind(a);
  if (kind <= $GSTRING && kind === $kind(b) || a == null || b == null) return $compare(a, b);
  try {
    if ($isInstance(a, $Comparable)) return $compare(a, b);
  } catch (error) {
    if (!$isInstance($caught(error), $type('java.lang.IllegalArgumentException'))) throw error;
  }
  const left = $hash(a), right = $hash(b);
  return left === right && $same(a, b) ? 0 : left > right ? 1 : -1;
}

// The same order for some values, which the VM has to itself if they are all numbers or all strings.
const looseOrderOf = values => {
  const areTexts = typeof values[0] === 'string';
  for (const value of values) {
    if (areTexts ? typeof value !== 'string' : $kind(value) >= $CHARACTER) return $looseOrder;
  }
  return $compare;
};

function $sortedLoosely(items) {
  const list = $listOf(items);
  return $timSort(list, looseOrderOf(list));
}

// Java's compareTo, which converts nothing.
function $naturalOrder(a, b) {
  const kind = $kind(a);
  if (a == null || b == null && $isInstance(a, $Comparable)) $raiseRoughly('NullPointerException', 'Cannot compare with null');
  if (kind === $GSTRING) return $compareText($show(a), $javaText(b));
  if (kind !== $kind(b) || $isObject(a) && !$isInstance(a, $Comparable)) $raiseRoughly('ClassCastException', `Cannot compare a ${$typeName(a)} with a ${$typeName(b)}`);
  return kind === $INTEGER ? $compare(a, b) : a.compareTo$1(b);
}

// The comparison of a Comparator, or of a closure that stands for one. Null is the natural order.
function $comparison(order) {
  if (order == null) return $naturalOrder;
  if (typeof order !== 'function') return $argument(order, $type('java.util.Comparator')).comparison ?? ((a, b) => order.compare$2(a, b));
  return (a, b) => $returned(order(a, b), $INTEGER);
}

// The same for Groovy's own methods, which take any number from a closure.
function $looseComparison(order) {
  if (typeof order !== 'function') return $comparison(order ?? $refuseArgument(order));
  return (a, b) => {
    const result = order(a, b);
    return $kind(result) === $INTEGER ? result : $toKind($numberArgument(result), $INTEGER);
  };
}

// Holds for a closure that Groovy's own methods take to give a key, and not to compare.
function $isKeyClosure(order) { return typeof order === 'function' && $arity(order) === 1; }

// The lowering passes a key closure through this if it has no side effects. Then one call for each item will do.
let pureClosure = $omitted;

function $pure(closure) { return pureClosure = closure; }

// In a script that makes views of sorted maps or sets, the lowering has each function that may have side effects call this first.
let effects = null;

function $noteEffect() { effects = effects + 1 | 0; }
function $effectCount() { return effects ?? $refuse('Making a view of a sorted map or set by a computed name'); }

// The keys of two or more items. Groovy asks for the second first, which shows if both fail.
const keysOf = (list, key) => {
  const second = key(list[1]), keys = [key(list[0]), second];
  for (let i = 2; i < list.length; i++) keys.push(key(list[i]));
  return keys;
};

// A sorted ArrayList of the items.
function $sorted(items, comparison) { return $timSort($listOf(items), comparison); }

function $sortedBy(items, order) {
  if (!$isKeyClosure(order)) return $sorted(items, $looseComparison(order));
  if (order !== pureClosure) return $sorted(items, (a, b) => $looseOrder(order(a), order(b)));
  const list = $listOf(items), places = [];
  if (list.length < 2) return list;
  const keys = keysOf(list, order), compare = looseOrderOf(keys);
  for (let i = 0; i < list.length; i++) places.push(i);
  $timSort(places, (a, b) => compare(keys[a], keys[b]));
  for (let i = 0; i < places.length; i++) places[i] = list[places[i]];
  return places;
}

// A text that two values share just if they are ==, for the common values that have one.
const equalityKey = value => {
  if ($kind(value) <= $BIG_INTEGER) return $show(value);
  if ($kind(value) === $BIG_DECIMAL && $Math.abs($scale(value)) < 100) return value.stripTrailingZeros$0().toPlainString$0();
  if (!$isText(value)) return undefined;
  const text = $show(value);
  return text.length === 1 ? $show(text.charCodeAt(0)) : `'${text}`;
};

// Gives a function that tells whether it has met a value that is == to one, and if asked remembers it.
function $looseMemory(values) {
  const keyed = {}, others = [];
  let hasNumber = false;
  // A GString equals a number with its text, and a node of XML anything with its text.
  const mayEqualKeyed = (value, key) => key !== undefined ? hasNumber && $kind(value) === $GSTRING : $isObject(value) ? $isXmlPath(value) : value != null;
  const recall = (value, remembers) => {
    const key = equalityKey(value);
    if (key !== undefined && keyed.containsKey$1(key)) return true;
    for (const other of mayEqualKeyed(value, key) ? [...keyed.values$(), ...others] : others) {
      if ($equals(value, other)) return true;
    }
    hasNumber ||= remembers && $isNumber(value);
    if (remembers && key === undefined) others.push(value);
    else if (remembers) keyed.put$2(key, value);
    return false;
  };
  for (const value of values) recall(value, true);
  return recall;
}

// The first of each group of items that are ==, or that a closure or a Comparator finds equal.
function $distinct(items, order) {
  if (order === $identity || order === pureClosure) {
    const recall = $looseMemory([]), list = $itemsOf(items);
    if (list.length < 2) return list.slice();
    const keys = keysOf(list, order);
    let i = 0;
    return $filtered(list, () => !recall(keys[i++], true));
  }
  const compare = $isKeyClosure(order) ? (a, b) => $equals(order(a), order(b)) ? 0 : 1 : $looseComparison(order), results = [];
  for (const item of items) {
    if (!results.any$1(other => compare(item, other) === 0)) results.push(item);
  }
  return results;
}

// The order with which Groovy fills a TreeSet to tell items apart. With keys that are not Comparable, it misses some that are equal.
function $treeComparison(order) {
  if (typeof order !== 'function') return order ?? $refuseArgument(order);
  if (!$isKeyClosure(order)) return $looseComparison(order);
  return (a, b) => {
    const left = order(a), right = order(b);
    return $isInstance(left, $Comparable) && $isInstance(right, $Comparable) ? $looseOrder(left, right) : $equals(left, right) ? 0 : -1;
  };
}

function $distinctInOrder(items, order) {
  const seen = $treeSet(order === null ? null : $treeComparison(order));
  return $filtered(items, item => seen.add$1(item));
}
