// provides: $tuple
// Tuples, which are dense arrays that cannot be changed.
'use strict';

const Tuple = $defineClass('groovy.lang.Tuple', $List, [$Comparable]);
const sized = [$defineClass('groovy.lang.Tuple1', Tuple), $defineClass('groovy.lang.Tuple2', Tuple), $defineClass('groovy.lang.Tuple3', Tuple), $defineClass('groovy.lang.Tuple4', Tuple)];

function $tuple(items) { return $morph(items, (sized[items.length - 1] ?? $refuse(`A tuple of ${items.length}`)).prototype); }

const itemOrder = (a, b) => {
  if (!$isInstance(a, $Comparable)) return $equals(a, b) ? 0 : 1;
  return $kind(a) === $kind(b) ? $naturalOrder(a, b) : $refuse(`Comparing tuples that hold a ${$typeName(a)} and a ${$typeName(b)}`);
};

$methods(Tuple, {
  size$0() { return this.length; },
  get$1(index) { return this[$checkIndex(this, index, false)]; },
  same$(other) { return $isInstance(other, Tuple) && $sameItems(this, other, $equals); },
  equals$1(other) { return $isInstance(other, Tuple) ? this.same$(other) : this.equalsLoosely$(other); },
  clone$0() { return $morph($listOf(this), $getPrototypeOf(this)); },
  compareTo$1(other) {
    for (let i = 0; i < this.length && i < $argument(other, Tuple).length; i++) {
      const a = this[i], b = other[i], order = a == null || b == null ? $compare(b, a) : itemOrder(a, b);
      if (order !== 0) return order;
    }
    return $compare(this.length, other.length);
  },
});

$statics(Tuple, {
  new$any(...items) { return $morph($varargs(items), Tuple.prototype); },
  tuple$any(...items) { return $tuple(items); },
});

$statics(sized[0], { new$1(a) { return $isInstance(a, Tuple) ? $refuseArgument(a) : $tuple([a]); } });
$statics(sized[1], { new$2(a, b) { return $tuple([a, b]); } });
$statics(sized[2], { new$3(a, b, c) { return $tuple([a, b, c]); } });
$statics(sized[3], { new$4(a, b, c, d) { return $tuple([a, b, c, d]); } });

const getters = ['getFirst$0', 'getSecond$0', 'getThird$0', 'getFourth$0'];
for (let i = 0; i < sized.length; i++) {
  const get = function () { return this[i]; };
  for (let j = i; j < sized.length; j++) sized[j].prototype[`getV${i + 1}$0`] = sized[j].prototype[getters[i]] = get;
}
