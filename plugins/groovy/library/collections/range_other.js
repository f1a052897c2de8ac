// provides: $otherRange $numberRange $emptyRange $hollowRange
// Ranges that are empty, or whose ends are not both Integers.
'use strict';

const EmptyRange = $defineClass('groovy.lang.EmptyRange', $Range);
const NumberRange = $defineClass('groovy.lang.NumberRange', $Range);
const ObjectRange = $defineClass('groovy.lang.ObjectRange', $Range);

// An IntRange that has no numbers, over which the VM must not loop by itself.
const HollowRange = $newClass('groovy.lang.IntRange', $Range, [], undefined, false);
$methods(HollowRange, $intRangeMethods);
$methods(HollowRange, { class$: $IntRange });

function $hollowRange(range) {
  $setPrototypeOf(range, HollowRange.prototype);
  return range;
}

function $emptyRange(at) {
  const range = $new(EmptyRange);
  range.from = range.to = at;
  range.isReversed = false;
  return range;
}

const newRange = (type, start, end) => {
  const range = $new(type);
  range.isReversed = $compare(start, end) > 0;
  range.from = range.isReversed ? end : start;
  range.to = range.isReversed ? start : end;
  return range;
};

const widened = (end, other) => {
  if ($kind(end) > $DOUBLE) $refuse(`A range of ${$typeName(end)}`);
  return $kind(end) === $INTEGER && $kind(other) === $LONG ? $long(end) : end;
};

function $numberRange(start, end, step, skipsFirst, skipsLast) {
  if ($equals(step, 0)) $refuse('A range by steps of 0');
  const range = newRange(NumberRange, widened(start, end), widened(end, start));
  range.step = step;
  range.skipsFirst = skipsFirst;
  range.skipsLast = skipsLast;
  return range;
}

const toward = (value, target) => $compare(value, target) < 0 ? value.next$0() : value.previous$0();

function $otherRange(start, end, skipsFirst, skipsLast) {
  if (!$isInstance(start ?? 0, $Comparable) || !$isInstance(end ?? 0, $Comparable)) $refuse(`A range from ${$typeName(start)} to ${$typeName(end)}`);
  if (start == null || end == null) {
    if (skipsFirst || skipsLast) $refuse('A range that ends in null');
    $raise('IllegalArgumentException', `Must specify a non-null value for the '${start == null ? 'from' : 'to'}' index in a Range`);
  }
  if ((skipsFirst || skipsLast) && $equals(start, end)) return $emptyRange(start);
  const areNumbers = $isNumber(start) && $isNumber(end);
  if (skipsFirst && skipsLast && (!areNumbers || $equals(toward(start, end), end))) $refuse('This range without both its ends');
  if (areNumbers) return $numberRange(start, end, 1, skipsFirst, skipsLast);
  if ($classOf(start) !== $classOf(end) && !$isInstance(start, $Enum) || $kind(start) === $GSTRING) {
    $refuse(`A range from ${$typeName(start)} to ${$typeName(end)}`);
  }
  const range = newRange(ObjectRange, skipsFirst ? toward(start, end) : start, skipsLast ? toward(end, start) : end), { from, to } = range;
  if (typeof from !== 'string') return range;
  if (from.length !== to.length) $raise('IllegalArgumentException', 'Incompatible Strings for Range: different length');
  return from.slice(0, -1) === to.slice(0, -1) ? range : $raise('IllegalArgumentException', 'Incompatible Strings for Range: String#next() will not reach the expected value');
}

// An iterator over a first value and its successors, up to the first null.
const successors = (value, advance) => {
  let isFetched = true;
  const hasNext = () => {
    if (!isFetched) value = advance(value);
    isFetched = true;
    return value != null;
  };
  return $iterator(hasNext, () => {
    if (!hasNext()) $raise('NoSuchElementException');
    isFetched = false;
    return value;
  });
};

const visits = (range, value) => value != null && range.any$1(item => $equals(value, item));

const steppedMethods = {
  items$() { return this.items ??= $listOf(this); },
  iterator$0() { return this.stepping$(1); },
  getFrom$0() { return this.from; },
  getTo$0() { return this.to; },
  isReverse$0() { return this.isReversed; },
  size$0() { return this.items$().length; },
  get$1(index) { return this.items$()[$intArgument(index)] ?? $raiseRoughly('IndexOutOfBoundsException', `Index: ${index} is outside the range`); },
  contains$1(value) { return visits(this, value); },
  step$2(step, closure) {
    $closureArgument(closure);
    if ($intArgument(step) !== 0) this.stepping$(step).each$1(closure);
    else if (!$equals(this.from, this.to)) $zeroStep();
  },
  toString$0() { return this.text$($javaText); },
  inspect$0() { return this.text$(end => end.inspect$0()); },
};

for (const type of [EmptyRange, NumberRange, ObjectRange]) $methods(type, steppedMethods);

$methods(EmptyRange, {
  isEmptyRange$: true,
  borders$(size) {
    const at = $fromEnd($toKind($numberArgument(this.from), $INTEGER), size);
    return [at, at, false];
  },
  stepping$() { return [].iterator$0(); },
  text$(show) { return `${show(this.from)}..<${show(this.from)}`; },
  containsWithinBounds$1() { return false; },
});

for (const key of 'add$1 addAll$1 removeElement$1 removeIf$1 set$2 unique$2'.split(' ')) EmptyRange.prototype[key] = () => $refuse('Changing an empty range');

const isWhole = number => $kind(number) <= $LONG;

$methods(NumberRange, {
  borders$(size) {
    if (this.step !== 1) $refuse('A subscript by a range with a step');
    return $borders($toKind(this.from, $INTEGER), $toKind(this.to, $INTEGER), this.skipsFirst, this.skipsLast, size);
  },
  stepping$(count) {
    let step = count === 1 ? this.step : $multiply(count, this.step);
    if ($equals(step, 0)) $zeroStep();
    const isNegative = $compare(step, 0) < 0, ascends = isNegative === this.isReversed;
    if (isNegative) step = $multiply(step, -1);
    const within = value => (ascends ? $compare(this.to, value) : $compare(value, this.from)) >= (this.skipsLast ? 1 : 0) ? value : null;
    const advance = value => within(ascends ? $plus(value, step) : $minus(value, step)), first = ascends ? this.from : this.to;
    return successors(this.skipsFirst ? advance(first) : within(first), advance);
  },
  text$(show) {
    const dots = `${this.skipsFirst ? '<' : ''}..${this.skipsLast ? '<' : ''}`, by = $same(this.step, 1) ? '' : `.by(${$show(this.step)})`;
    return show(this.isReversed ? this.to : this.from) + dots + show(this.isReversed ? this.from : this.to) + by;
  },
  // Groovy's shortcut miscounts some ranges.
  size$0() {
    if (isWhole(this.from) && isWhole(this.to) && this.step === 1) return $Math.min($double(this.to.toBigInteger$0() - this.from.toBigInteger$0()) + 1 - this.skipsFirst - this.skipsLast, 0x7FFFFFFF) | 0;
    return $compare(this.step, 0) < 0 || this.skipsFirst || this.skipsLast ? $refuse('The size of this range') : this.items$().length;
  },
  asBoolean$0() { return this.iterator$0().hasNext$0(); },
  contains$1(value) {
    if (!$isNumber(value) || !isWhole(value) || !isWhole(this.from) || !$same(this.step, 1) || this.isReversed) return visits(this, value);
    return this.containsWithinBounds$1(value);
  },
  containsWithinBounds$1(value) {
    const [skipsLow, skipsHigh] = this.isReversed ? [this.skipsLast, this.skipsFirst] : [this.skipsFirst, this.skipsLast];
    return $compare($numberArgument(value), this.from) >= (skipsLow ? 1 : 0) && $compare(this.to, value) >= (skipsHigh ? 1 : 0);
  },
  by$1(step) { return $same(this.step, 1) ? $numberRange(this.from, this.to, $numberArgument(step), this.skipsFirst, this.skipsLast) : $refuse('A second step for a range'); },
});

$methods(ObjectRange, {
  stepping$(count) {
    const ascends = count > 0 !== this.isReversed, sign = ascends ? 1 : -1, first = ascends ? this.from : this.to, last = ascends ? this.to : this.from;
    return successors(first, value => {
      for (let i = $Math.abs(count); i > 0; i--) {
        value = ascends ? value.next$0() : value.previous$0();
        if ($looseOrder(value, first) * sign <= 0) return null; // it wrapped around
      }
      return $looseOrder(value, last) * sign <= 0 ? value : null;
    });
  },
  text$(show) { return this.isReversed ? `${show(this.to)}..${show(this.from)}` : `${show(this.from)}..${show(this.to)}`; },
  containsWithinBounds$1(value) { return $looseOrder(this.from, $argument(value, $Comparable)) <= 0 && $looseOrder(this.to, value) >= 0; },
});
