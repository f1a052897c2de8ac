// provides:
// BitSet, as the sorted set of its indexes.
'use strict';

const BitSet = $defineClass('java.util.BitSet');

const index = n => $intArgument(n) >= 0 ? n | 0 : $raiseRoughly('IndexOutOfBoundsException', `bitIndex < 0: ${n}`);
const bitsOf = other => $argument(other, BitSet).bits;

const holding = indexes => {
  const made = $new(BitSet);
  made.bits = $addAll($treeSet($naturalOrder), indexes);
  return made;
};

const eachIndex = (from, to, action) => {
  $intArgument(to);
  if (index(from) > index(to)) $raise('IndexOutOfBoundsException', `fromIndex: ${from} > toIndex: ${to}`);
  for (let i = index(from); i < to; i++) action(i);
};

$statics(BitSet, {
  new$0() { return holding([]); },
  new$1(size) { return $intArgument(size) < 0 ? $raise('NegativeArraySizeException', `nbits < 0: ${size}`) : this.new$0(); },
});

$methods(BitSet, {
  toString$0() { return `{${this.bits.join$1(', ')}}`; },
  equals$1(other) { return $isInstance(other, BitSet) && this.bits.same$(other.bits); },
  clone$0() { return holding(this.bits); },
  get$1(i) { return this.bits.contains$1(index(i)); },
  getAt$1(i) { return this.get$1($intArgument(i) < 0 ? $refuseArgument(i) : i); },
  putAt$2(i, isSet) { this.set$2($intArgument(i) < 0 ? $refuseArgument(i) : i, $booleanArgument(isSet)); },
  set$1(i) { this.bits.add$1(index(i)); },
  set$2(i, to) { return to === true ? this.set$1(i) : to === false ? this.clear$1(i) : eachIndex(i, to, at => this.set$1(at)); },
  clear$0() { this.bits.clear$0(); },
  clear$1(i) { this.bits.removeElement$1(index(i)); },
  clear$2(from, to) { eachIndex(from, to, i => this.clear$1(i)); },
  flip$1(i) { this.set$2(i, !this.get$1(i)); },
  flip$2(from, to) { eachIndex(from, to, i => this.flip$1(i)); },
  cardinality$0() { return this.bits.size$0(); },
  isEmpty$0() { return this.bits.isEmpty$0(); },
  length$0() { return this.isEmpty$0() ? 0 : this.bits.last$0() + 1; },
  nextSetBit$1(from) { return this.bits.ceiling$1(index(from)) ?? -1; },
  previousSetBit$1(from) { return from === -1 ? -1 : this.bits.floor$1(index(from)) ?? -1; },
  nextClearBit$1(from) {
    while (this.get$1(from)) from++;
    return from | 0;
  },
  intersects$1(other) { return bitsOf(other).any$1(i => this.get$1(i)); },
  stream$0() { return $streamOf($listOf(this.bits), $INTEGER); },
  // Groovy's and, or and xor, which make a new set, hide Java's, which change this one.
  and$1(other) { return holding($filtered(bitsOf(other), i => this.get$1(i))); },
  or$1(other) { return holding($listOf(this.bits).plus$1(bitsOf(other))); },
  xor$1(other) { return holding($filtered(this.or$1(other).bits, i => this.get$1(i) !== other.get$1(i))); },
  andNot$1(other) { this.bits.removeAll$1($linkedSetOf(bitsOf(other))); },
});
