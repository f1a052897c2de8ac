// provides: $asComparator $comparatorBy $reversedComparator
// Comparators. Groovy's methods tell one from a closure, so a closure is wrapped to become one.
'use strict';

const Comparator = $defineInterface('java.util.Comparator');

const Wrapped = $privateClass('Comparator', Comparator, { compare$2(a, b) { return this.comparison(a, b); } });

function $asComparator(closure) {
  const comparator = $new(Wrapped);
  comparator.comparison = $comparison(closure);
  return comparator;
}

function $comparatorBy(key, order) {
  const compare = $comparison(order);
  $closureArgument(key);
  return $asComparator((a, b) => compare(key(a), key(b)));
}

// A sorted map asks whether two orders are equal before it copies another's keys.
const Reversed = $privateClass('Comparator', Wrapped, {
  equals$1(other) { return $classOf(other) === Reversed && $same(this.forward, other.forward); },
  hashCode$0() { return ~$hash(this.forward); },
});

function $reversedComparator(order) {
  if ($classOf(order) === Reversed && order.forward != null) return order.forward;
  const compare = $comparison(order), reversed = $new(Reversed);
  reversed.comparison = (a, b) => compare(b, a);
  reversed.forward = order;
  return reversed;
}

const byPrimitive = (key, kind) => $closureArgument(key) && $comparatorBy(item => $returned(key(item), kind), null);

const placingNulls = (order, sign) => {
  const compare = $comparison(order ?? (() => 0));
  return $asComparator((a, b) => a == null ? b == null ? 0 : sign : b == null ? -sign : compare(a, b));
};

const chained = (first, second) => {
  const compare = $comparison(first), next = $comparison(second);
  return $asComparator((a, b) => compare(a, b) || next(a, b));
};

$methods(Comparator, {
  reversed$0() { return $reversedComparator(this); },
  thenComparing$1(next) {
    if (typeof next === 'function' && (next.isWrapper || next.isRough)) $refuse('A method reference in thenComparing, which Groovy finds ambiguous,');
    return chained(this, $isKeyClosure(next) ? $comparatorBy(next, null) : $nonNull(next));
  },
  thenComparing$2(key, order) { return chained(this, Comparator.comparing$2(key, order)); },
  thenComparingInt$1(key) { return chained(this, byPrimitive(key, $INTEGER)); },
  thenComparingLong$1(key) { return chained(this, byPrimitive(key, $LONG)); },
  thenComparingDouble$1(key) { return chained(this, byPrimitive(key, $DOUBLE)); },
});

$statics(Comparator, {
  wrapsClosures: true,
  from$(value) { return typeof value === 'function' ? $asComparator($asProxy(value)) : undefined; },
  naturalOrder$0() { return this.natural ??= $asComparator(null); },
  reverseOrder$0() { return this.reverse ??= $reversedComparator(null); },
  comparing$1(key) { return $comparatorBy(key, null); },
  comparing$2(key, order) { return $comparatorBy($closureArgument(key), $nonNull(order)); },
  comparingInt$1(key) { return byPrimitive(key, $INTEGER); },
  comparingLong$1(key) { return byPrimitive(key, $LONG); },
  comparingDouble$1(key) { return byPrimitive(key, $DOUBLE); },
  nullsFirst$1(order) { return placingNulls(order, -1); },
  nullsLast$1(order) { return placingNulls(order, 1); },
});

const OrderBy = $defineClass('groovy.util.OrderBy', Comparator);

$methods(OrderBy, {
  compare$2(a, b) { return this.keys.findResult$2(0, key => $looseOrder(key(a), key(b)) || null); },
});

$statics(OrderBy, {
  new$1(keys) {
    const order = $new(OrderBy);
    order.keys = ($isList(keys) ? keys : [keys]).collect$1($closureArgument);
    return order;
  },
});
