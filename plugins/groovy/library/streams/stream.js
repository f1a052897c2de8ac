// provides: $streamOf
// Streams. Each has a function that pulls its next value, or $omitted at its end, so that a value passes
// through every stage before the next one starts. A stream of primitives has their kind.
'use strict';

const BaseStream = $defineInterface('java.util.stream.BaseStream');
const Stream = $defineInterface('java.util.stream.Stream', BaseStream);
const Numbers = $newClass('stream', BaseStream, [], undefined, true);
const IntStream = $defineInterface('java.util.stream.IntStream', Numbers);
const LongStream = $defineInterface('java.util.stream.LongStream', Numbers);
const DoubleStream = $defineInterface('java.util.stream.DoubleStream', Numbers);

// Where Java knows a stream's size without running it, measure gives that.
const newStream = (kind, pull, measure) => {
  const stream = $new(kind === undefined ? Stream : kind === $INTEGER ? IntStream : kind === $LONG ? LongStream : DoubleStream);
  stream.kind = kind;
  stream.pull = pull;
  stream.measure = measure;
  return stream;
};

// Puts off making a pull until the first value is wanted.
const deferred = make => {
  let pull;
  return () => (pull ??= make())();
};

const pulling = items => {
  const iterator = items.iterator$0();
  return () => iterator.hasNext$0() ? iterator.next$0() : $omitted;
};

function $streamOf(items, kind) {
  return newStream(kind, deferred(() => pulling(items)), $isConvertible(items) ? () => items.size$0() : undefined);
}

const consume = stream => {
  const pull = stream.pull ?? $raise('IllegalStateException', 'stream has already been operated upon or closed');
  stream.pull = null;
  return pull;
};

const drain = pull => {
  const items = [];
  for (let item; (item = pull()) !== $omitted;) items.push(item);
  return items;
};

const valuesOf = stream => drain(consume(stream));

const cast = (value, kind) => kind === undefined ? value : $returned(value, kind);

const mapped = (stream, kind, closure) => {
  const pull = consume(stream);
  $closureArgument(closure);
  return newStream(kind, () => {
    const item = pull();
    return item === $omitted ? item : cast(closure(item), kind);
  }, stream.measure);
};

const converted = (stream, kind, closure) => stream.kind === kind ? $refuse(`Converting a ${$typeName(stream)} to its own type`) : mapped(stream, kind, closure);

const flatMapped = (stream, kind, closure) => {
  const pull = consume(stream);
  let inner = () => $omitted;
  $closureArgument(closure);
  return newStream(kind, () => {
    for (;;) {
      const item = inner();
      if (item !== $omitted) return item;
      const next = pull();
      if (next === $omitted) return next;
      const part = closure(next);
      inner = part == null ? () => $omitted : consume($argument(part, BaseStream).kind === kind ? part : $refuseArgument(part));
    }
  });
};

const countArgument = count => $compare($longArgument(count), 0) < 0 ? $raise('IllegalArgumentException', $show(count)) : $double(count);

const sorted = (stream, comparison) => {
  const pull = consume(stream);
  return newStream(stream.kind, deferred(() => pulling($sorted(drain(pull), comparison))), stream.measure);
};

// Folds with no start. Only a stream of objects can give null, which no Optional holds.
const reduced = (stream, combine) => {
  const pull = consume(stream);
  let result = pull();
  if (result === $omitted) return $optional(null, stream.kind);
  for (let item; (item = pull()) !== $omitted;) result = cast(combine(result, item), stream.kind);
  return $optional($nonNull(result), stream.kind);
};

$methods(BaseStream, {
  getClass$0() { $refuse('Asking for the class of a stream'); },
  iterator$0() {
    const pull = consume(this);
    let item, isFetched = false;
    const hasNext = () => {
      if (!isFetched) item = pull();
      isFetched = true;
      return item !== $omitted;
    };
    return $iterator(hasNext, () => hasNext() ? (isFetched = false, item) : $raise('NoSuchElementException'));
  },
  asType$1(type) { return type === $List ? valuesOf(this) : $convertTo(this, type, $BY_AS); },
  sequential$0() { return this; },
  close$0() { this.pull = null; },

  map$1(closure) { return mapped(this, this.kind, closure); },
  mapToInt$1(closure) { return converted(this, $INTEGER, closure); },
  mapToLong$1(closure) { return converted(this, $LONG, closure); },
  mapToDouble$1(closure) { return converted(this, $DOUBLE, closure); },
  flatMap$1(closure) { return flatMapped(this, this.kind, closure); },
  peek$1(action) { return $closureArgument(action) && this.map$1(item => (action(item), item)); },
  filter$1(test) {
    const pull = consume(this), matches = $predicate(test);
    return newStream(this.kind, () => {
      let item;
      do item = pull(); while (item !== $omitted && !matches(item));
      return item;
    });
  },
  distinct$0() {
    const seen = $linkedSetOf([]);
    return this.filter$1(item => seen.add$1(item));
  },
  sorted$0() { return sorted(this, $naturalOrder); },
  limit$1(count) {
    const most = countArgument(count), pull = consume(this), measure = this.measure;
    let left = most;
    return newStream(this.kind, () => left-- > 0 ? pull() : $omitted, measure && (() => $Math.min(measure(), most)));
  },
  skip$1(count) {
    const skipped = countArgument(count), measure = this.measure;
    let left = skipped;
    return newStream(this.kind, consume(this.filter$1(() => left-- <= 0)), measure && (() => $Math.max(measure() - skipped, 0)));
  },
  takeWhile$1(test) {
    const pull = consume(this), matches = $predicate(test);
    let isTaking = true;
    return newStream(this.kind, () => {
      const item = isTaking ? pull() : $omitted;
      return (isTaking = item !== $omitted && matches(item)) ? item : $omitted;
    });
  },
  dropWhile$1(test) {
    let isDropping = true;
    const matches = $predicate(test);
    return this.filter$1(item => !(isDropping &&= matches(item)));
  },

  forEach$1(action) {
    $closureArgument(action);
    for (let pull = consume(this), item; (item = pull()) !== $omitted;) action(item);
  },
  forEachOrdered$1(action) { this.forEach$1(action); },
  toList$0() { return valuesOf(this); },
  toSet$0() { return $addAll($hashSet(undefined), valuesOf(this)); },
  count$0() {
    const pull = consume(this);
    return $long(this.measure === undefined ? drain(pull).length : this.measure());
  },
  findFirst$0() {
    const item = consume(this)();
    return $optional(item === $omitted ? null : $nonNull(item), this.kind);
  },
  findAny$0() { return this.findFirst$0(); },
  anyMatch$1(test) { return consume(this.filter$1(test))() !== $omitted; },
  noneMatch$1(test) { return !this.anyMatch$1(test); },
  allMatch$1(test) { return $closureArgument(test) && !this.anyMatch$1(item => !$returned(test(item), $BOOLEAN)); },
  reduce$1(combine) { return reduced(this, $closureArgument(combine)); },
  reduce$2(start, combine) {
    let result = this.kind === undefined ? start : $widen(start, this.kind);
    $closureArgument(combine);
    this.forEach$1(item => result = cast(combine(result, item), this.kind));
    return result;
  },
  collect$3(supplier, accumulate, combine) {
    [supplier, accumulate, combine].each$1($closureArgument);
    const result = supplier();
    this.forEach$1(item => accumulate(result, item));
    return result;
  },
});

$methods(Stream, {
  flatMapToInt$1(closure) { return flatMapped(this, $INTEGER, closure); },
  flatMapToLong$1(closure) { return flatMapped(this, $LONG, closure); },
  flatMapToDouble$1(closure) { return flatMapped(this, $DOUBLE, closure); },
  sorted$1(order) { return sorted(this, $comparison($nonNull(order))); },
  min$1(order) {
    const compare = $comparison($asProxy($nonNull(order)));
    return reduced(this, (a, b) => compare(a, b) <= 0 ? a : b);
  },
  max$1(order) {
    const compare = $comparison($asProxy($nonNull(order)));
    return reduced(this, (a, b) => compare(a, b) >= 0 ? a : b);
  },
  reduce$3(start, accumulate, combine) { return $closureArgument(combine) && this.reduce$2(start, accumulate); },
  toList$0() { return $unmodifiable(valuesOf(this)); },
  toArray$0() { return $javaArray($ObjectClass, valuesOf(this)); },
  toArray$1(make) {
    const items = valuesOf(this);
    return $copyToArray(items, typeof make === 'function' ? make(items.length) : $javaArray($argument(make, $Class), []));
  },
  collect$1(collector) { return typeof collector === 'function' ? $listOf(this).collect$1(collector) : $collect(collector, action => this.forEach$1(action)); },
  plus$1(other) { return Stream.concat$2(this, other); },
});

const Arithmetic = $type('java.lang.Math');

$methods(Numbers, {
  mapToObj$1(closure) { return mapped(this, undefined, closure); },
  boxed$0() { return this.mapToObj$1($identity); },
  asLongStream$0() { return this.mapToLong$1($long); },
  asDoubleStream$0() { return this.mapToDouble$1($double); },
  toArray$0() { return $javaArray($type(this.kind === $INTEGER ? 'int' : this.kind === $LONG ? 'long' : 'double'), valuesOf(this)); },
  summaryStatistics$0() { return $statistics(this.kind, valuesOf(this)); },
  sum$0() { return $toKind(this.summaryStatistics$0().getSum$0(), this.kind); },
  average$0() {
    const statistics = this.summaryStatistics$0();
    return $optional(statistics.count === 0 ? null : statistics.getAverage$0(), $DOUBLE);
  },
  min$0() { return reduced(this, (a, b) => Arithmetic.min$2(a, b)); },
  max$0() { return reduced(this, (a, b) => Arithmetic.max$2(a, b)); },
});

const sourceStatics = {
  empty$0() { return $streamOf([], this.valueKind); },
  of$any(...items) {
    const kind = this.valueKind;
    return $streamOf(kind === undefined ? $varargs(items) : (items.length === 1 && $isJavaArray(items[0]) ? items[0] : items).collect$1(item => $widen(item, kind)), kind);
  },
  generate$1(supplier) { return $closureArgument(supplier) && newStream(this.valueKind, () => cast(supplier(), this.valueKind)); },
  iterate$2(seed, next) {
    const kind = this.valueKind;
    const first = kind === undefined ? seed : $widen(seed, kind);
    let item = $omitted;
    $closureArgument(next);
    return newStream(kind, () => item = item !== $omitted ? cast(next(item), kind) : first);
  },
  iterate$3(seed, test, next) { return this.iterate$2(seed, next).takeWhile$1(test); },
  concat$2(a, b) {
    const first = consume($argument(a, this)), second = consume($argument(b, this));
    let pull = first;
    return newStream(a.kind, () => {
      const item = pull();
      return item === $omitted && pull === first ? (pull = second)() : item;
    }, a.measure && b.measure && (() => a.measure() + b.measure()));
  },
};

const counting = (kind, from, to, includesLast) => {
  const size = $Math.max($double($minus($toKind($widen(to, kind), $BIG_INTEGER), $widen(from, kind))) + (includesLast ? 1 : 0), 0);
  let next = $widen(from, kind), left = size;
  return newStream(kind, () => {
    const item = next;
    next = $plus(next, 1);
    return left-- > 0 ? item : $omitted;
  }, () => size);
};

const rangeStatics = {
  range$2(from, to) { return counting(this.valueKind, from, to, false); },
  rangeClosed$2(from, to) { return counting(this.valueKind, from, to, true); },
};

for (const type of [Stream, IntStream, LongStream, DoubleStream]) $statics(type, sourceStatics);
for (const type of [IntStream, LongStream]) $statics(type, rangeStatics);
$statics(Stream, { ofNullable$1(item) { return $streamOf(item == null ? [] : [item]); } });
IntStream.valueKind = $INTEGER;
LongStream.valueKind = $LONG;
DoubleStream.valueKind = $DOUBLE;
