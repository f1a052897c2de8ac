// Ranges. The VM loops over an IntRange itself, which must have first and last as its first properties.
'use strict';

function $range(from, to, skipsFirst, skipsLast) {
  if ($kind(from) !== $INTEGER || $kind(to) !== $INTEGER) $refuse(`A range from ${$typeName(from)} to ${$typeName(to)}`);
  const step = from <= to ? 1 : -1, range = $new($IntRange);
  range.first = skipsFirst ? from + step : from;
  range.last = skipsLast ? to - step : to;
  if ((range.last - range.first) * step < 0) return $new(EmptyRange);
  return range;
}

const EmptyRange = $defineClass('groovy.lang.EmptyRange', $Range);

$methods($Range, {
  isCase$1(value) { return $kind(value) === $INTEGER ? $listOf(this).includes(value) : $refuseArgument(value); },
  toString$0() { $refuse('The text of a range'); },
});

$methods(EmptyRange, {
  size$0() { return 0; },
  iterator$0() { return [].iterator$0(); },
});

$methods($IntRange, {
  size$0() { return $Math.abs(this.last - this.first) + 1; },
  iterator$0() { return $listOf(this).iterator$0(); },
});
