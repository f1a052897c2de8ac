// Ranges. The VM loops over an IntRange itself, which must have first and last as its first
// properties. Every range has borders$(size): the start, end and direction of what it picks from a list.
'use strict';

function $range(from, to, skipsFirst, skipsLast) {
  if ($kind(from) !== $INTEGER || $kind(to) !== $INTEGER) return $otherRange(from, to, skipsFirst, skipsLast);
  const isEmpty = from === to ? skipsFirst || skipsLast : skipsFirst && skipsLast && $Math.abs(from - to) === 1 && from < 0 === to < 0;
  return isEmpty ? $emptyRange(from) : $intRange(from, to, skipsFirst, skipsLast);
}

function $intRange(start, end, skipsFirst, skipsLast) {
  const step = start <= end ? 1 : -1, range = $new($IntRange);
  if (end - start >= 0x7FFFFFFF) $raise('IllegalArgumentException', `A range must have no more than 2147483647 elements but attempted ${$long(end - start + 1)} elements`);
  range.first = skipsFirst ? start + step | 0 : start;
  range.last = skipsLast ? end - step | 0 : end;
  range.start = start;
  range.end = end;
  range.skipsFirst = skipsFirst;
  range.skipsLast = skipsLast;
  return (range.last - range.first) * step < 0 ? $hollowRange(range) : range;
}

function $borders(start, end, skipsFirst, skipsLast, size) {
  const from = start < 0 ? start + size : start, to = end < 0 ? end + size : end;
  return from > to ? [skipsLast ? to + 1 : to, skipsFirst ? from : from + 1, true] : [skipsFirst ? from + 1 : from, skipsLast ? to : to + 1, false];
}

function $zeroStep() { $raise('GroovyRuntimeException', 'Infinite loop detected due to step size of 0'); }

// Groovy takes these parts from the wrong end of a range that descends.
const partOf = (range, key, argument) => {
  if (range.isReverse$0() && (key !== 'getAt$1' || $isCollection(argument))) $refuse('A part of a descending range');
  return $call($List.prototype[key], range, argument);
};

$methods($Range, {
  getAt$1(index) { return partOf(this, 'getAt$1', index); },
  takeRight$1(count) { return partOf(this, 'takeRight$1', count); },
  dropRight$1(count) { return partOf(this, 'dropRight$1', count); },
  show$() { return this.toString$0(); },
  javaText$() { return this.toString$0(); },
  step$1(step) {
    const values = [];
    this.step$2(step, value => values.push(value));
    return values;
  },
  subList$2() { $refuse('A subList of a range'); },
});

const $intRangeMethods = {
  borders$(size) { return $borders(this.start, this.end, this.skipsFirst, this.skipsLast, size); },
  same$(other) {
    return $isInstance(other, $IntRange) ? this.toString$0() === other.toString$0() : $call($List.prototype.same$, this, other);
  },
  equals$1(other) { return $isInstance(other, $IntRange) ? this.same$(other) : this.equalsLoosely$(other); },
  hashCode$0() {
    const sum = this.first + this.last | 0;
    return ($Math.imul(sum + 1, sum) / 2 | 0) + this.getTo$0() | 0;
  },
  toString$0() { return `${this.start}${this.skipsFirst ? '<' : ''}..${this.skipsLast ? '<' : ''}${this.end}`; },
  inspect$0() { return this.toString$0(); },
  isReverse$0() { return this.start > this.end; },
  getFrom$0() { return this.start > this.end ? this.last : this.first; },
  getTo$0() { return this.start > this.end ? this.first : this.last; },
  getFromInt$0() { return this.getFrom$0(); },
  getToInt$0() { return this.getTo$0(); },
  size$0() { return this.getTo$0() - this.getFrom$0() + 1 | 0; },
  get$1(index) {
    if ($intArgument(index) < 0) $raise('IndexOutOfBoundsException', `Index: ${index} should not be negative`);
    if (index >= this.size$0()) $raise('IndexOutOfBoundsException', `Index: ${index} too big for range: ${this.toString$0()}`);
    return this.first + (this.start > this.end ? -index : index) | 0;
  },
  contains$1(value) { return ($kind(value) === $INTEGER || $kind(value) === $BIG_INTEGER) && value >= this.getFrom$0() && value <= this.getTo$0(); },
  containsWithinBounds$1(value) { return this.contains$1(value); },
  step$2(step, closure) {
    const from = this.getFrom$0(), to = this.getTo$0(), by = this.start > this.end ? -$intArgument(step) : $intArgument(step);
    $closureArgument(closure);
    if (step === 0) return from === to ? null : $zeroStep();
    for (let value = by > 0 ? from : to; value >= from && value <= to; value += by) {
      closure(value | 0);
      if (value + by >= 0x7FFFFFFF || value + by <= -0x80000000) break;
    }
  },
  by$1(step) { return $numberRange(this.getFrom$0(), this.getTo$0(), $numberArgument(step), false, false); },
};

$methods($IntRange, $intRangeMethods);
$statics($IntRange, { new$2(from, to) { return $intRange($intArgument(from), $intArgument(to), false, false); } });
