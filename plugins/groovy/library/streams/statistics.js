// provides: $statistics
// The summary statistics of streams of primitives.
'use strict';

const Base = $newClass('SummaryStatistics', $ObjectClass, [], undefined, false);
const Ints = $defineClass('java.util.IntSummaryStatistics', Base);
const Longs = $defineClass('java.util.LongSummaryStatistics', Base);
const Doubles = $defineClass('java.util.DoubleSummaryStatistics', Base);

function $statistics(kind, values) {
  const statistics = $new(kind === $INTEGER ? Ints : kind === $LONG ? Longs : Doubles);
  statistics.kind = kind;
  statistics.values = values;
  statistics.count = values.length;
  return statistics;
}

// With no values, it is the end of the type's range that lies the other way.
const extreme = (statistics, name, bound) => statistics.values.inject$2($toKind(bound, statistics.kind), (a, b) => $invoke($type('java.lang.Math'), name, [a, b]));

$methods(Base, {
  json$() { return { average: this.getAverage$0(), count: this.count, max: this.getMax$0(), min: this.getMin$0(), sum: this.getSum$0() }; },
  getCount$0() { return $long(this.count); },
  getSum$0() { return this.values.sum$1($long(0)); },
  getAverage$0() { return $double(this.count === 0 ? 0 : $double(this.getSum$0()) / this.count); },
  getMin$0() { return extreme(this, 'min', 1 / 0); },
  getMax$0() { return extreme(this, 'max', -1 / 0); },
  toString$0() {
    const decimal = value => $invoke($String, 'format', ['%f', value]), show = this.kind === $DOUBLE ? decimal : $show;
    const extremes = `min=${show(this.getMin$0())}, average=${decimal(this.getAverage$0())}, max=${show(this.getMax$0())}`;
    return `${$typeName(this)}{count=${this.count}, sum=${show(this.getSum$0())}, ${extremes}}`;
  },
});

$methods(Doubles, {
  // Kahan's summation, as in Java's streams.
  getSum$0() {
    let sum = $double(0), error = sum, plainSum = sum;
    for (const value of this.values) {
      const corrected = value - error, next = sum + corrected;
      error = next - sum - corrected;
      sum = next;
      plainSum += value;
    }
    const result = sum - error;
    return $double(result !== result && $Math.abs(plainSum) === 1 / 0 ? plainSum : result);
  },
});
