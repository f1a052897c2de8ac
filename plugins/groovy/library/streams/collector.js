// provides: $collect
// Collectors. Each has functions to start a container, to add a value to it, and to finish it.
'use strict';

const Collector = $defineInterface('java.util.stream.Collector');

const collector = (start, add, finish = $identity) => {
  const result = $new(Collector);
  result.start = start;
  result.add = add;
  result.finish = finish;
  return result;
};

// Collects the values that feed passes to its argument.
function $collect(how, feed) {
  const container = $argument(how, Collector).start();
  feed(item => { how.add(container, item); });
  return how.finish(container);
}

const newHashMap = () => $hashMap(undefined);

// Gathers a value for each item, and finishes their list.
const listing = (closure, finish) => collector(() => [], (list, item) => list.push($closureArgument(closure)(item)), finish);

const summarizing = (closure, kind, finish) => listing(item => $returned($closureArgument(closure)(item), kind), values => finish($statistics(kind, values)));
const summing = (closure, kind) => summarizing(closure, kind, statistics => $toKind(statistics.getSum$0(), kind));
const averaging = (closure, kind) => summarizing(closure, kind, statistics => statistics.getAverage$0());

// Passes other values, or none, to another collector.
const adapting = (next, feed) => collector($argument(next, Collector).start, (container, item) => feed(item, value => { next.add(container, value); }), next.finish);

const finishingEach = next => map => {
  map.replaceAll$1((key, container) => next.finish(container));
  return map;
};

$statics($defineClass('java.util.stream.Collectors'), {
  toList$0() { return listing($identity); },
  toSet$0() { return this.toCollection$1(() => $hashSet(undefined)); },
  toCollection$1(supplier) { return collector($closureArgument(supplier), (items, item) => items.add$1(item)); },
  toUnmodifiableList$0() { return listing($identity, $immutableList); },
  toUnmodifiableSet$0() { return listing($identity, items => $immutableSet(items, false)); },
  joining$0() { return this.joining$1(''); },
  joining$1(separator) { return this.joining$3(separator, '', ''); },
  joining$3(separator, prefix, suffix) {
    return listing(item => item == null ? 'null' : $textArgument(item), parts => $textArgument(prefix) + parts.join($textArgument(separator)) + $textArgument(suffix));
  },
  counting$0() { return listing($identity, items => $long(items.length)); },
  summingInt$1(closure) { return summing(closure, $INTEGER); },
  summingLong$1(closure) { return summing(closure, $LONG); },
  summingDouble$1(closure) { return summing(closure, $DOUBLE); },
  averagingInt$1(closure) { return averaging(closure, $INTEGER); },
  averagingLong$1(closure) { return averaging(closure, $LONG); },
  averagingDouble$1(closure) { return averaging(closure, $DOUBLE); },
  summarizingInt$1(closure) { return summarizing(closure, $INTEGER, $identity); },
  summarizingLong$1(closure) { return summarizing(closure, $LONG, $identity); },
  summarizingDouble$1(closure) { return summarizing(closure, $DOUBLE, $identity); },
  minBy$1(order) { return listing($identity, items => items.stream$0().min$1(order)); },
  maxBy$1(order) { return listing($identity, items => items.stream$0().max$1(order)); },
  reducing$1(combine) { return listing($identity, items => $optional(items.length === 0 ? null : items.inject$1(combine))); },
  reducing$2(start, combine) { return this.reducing$3(start, $identity, combine); },
  reducing$3(start, closure, combine) { return listing(closure, items => items.inject$2(start, combine)); },

  mapping$2(closure, next) { return adapting(next, (item, add) => add($closureArgument(closure)(item))); },
  filtering$2(test, next) { return adapting(next, (item, add) => $predicate(test)(item) && add(item)); },
  flatMapping$2(closure, next) { return adapting(next, (item, add) => $closureArgument(closure)(item)?.forEachOrdered$1(add)); },
  collectingAndThen$2(first, closure) { return collector($argument(first, Collector).start, first.add, container => $closureArgument(closure)(first.finish(container))); },
  teeing$3(first, second, merge) {
    const through = (how, items) => $collect(how, add => items.each$1(add));
    return listing($identity, items => $closureArgument(merge)(through(first, items), through(second, items)));
  },

  groupingBy$1(classify) { return this.groupingBy$2(classify, this.toList$0()); },
  groupingBy$2(classify, next) { return this.groupingBy$3(classify, newHashMap, next); },
  groupingBy$3(classify, supplier, next) {
    return collector($closureArgument(supplier), (map, item) => {
      const key = $closureArgument(classify)(item) ?? $raise('NullPointerException', 'element cannot be mapped to a null key');
      next.add(map.computeIfAbsent$2(key, () => next.start()), item);
    }, finishingEach($argument(next, Collector)));
  },
  partitioningBy$1(test) { return this.partitioningBy$2(test, this.toList$0()); },
  partitioningBy$2(test, next) {
    const start = () => [false, true].collectEntries$1(key => [key, next.start()]), finish = finishingEach($argument(next, Collector));
    return collector(start, (map, item) => next.add(map.get$1($predicate(test)(item)), item), map => $constantView(finish(map)));
  },
  toMap$2(keyOf, valueOf) {
    return collector(newHashMap, (map, item) => {
      const key = $closureArgument(keyOf)(item), value = $nonNull($closureArgument(valueOf)(item)), old = map.putIfAbsent$2(key, value);
      if (old != null) $raise('IllegalStateException', `Duplicate key ${$javaText(key)} (attempted merging values ${$javaText(old)} and ${$javaText(value)})`);
    });
  },
  toMap$3(keyOf, valueOf, merge) { return this.toMap$4(keyOf, valueOf, merge, newHashMap); },
  toMap$4(keyOf, valueOf, merge, supplier) {
    return collector($closureArgument(supplier), (map, item) => map.merge$3($closureArgument(keyOf)(item), $closureArgument(valueOf)(item), merge));
  },
  toConcurrentMap$3(keyOf, valueOf, merge) { return this.toMap$4(keyOf, valueOf, merge, () => $type('java.util.concurrent.ConcurrentHashMap').new$0()); },
  toUnmodifiableMap$3(keyOf, valueOf, merge) { return this.collectingAndThen$2(this.toMap$3(keyOf, valueOf, merge), map => $Map.copyOf$1(map)); },
  toUnmodifiableMap$2(keyOf, valueOf) { return this.collectingAndThen$2(this.toMap$2(keyOf, valueOf), map => $Map.copyOf$1(map)); },
});
