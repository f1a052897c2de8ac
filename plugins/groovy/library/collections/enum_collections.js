// provides:
// EnumMap and EnumSet, which keep their constants in a TreeMap.
'use strict';

const EnumMap = $defineClass('java.util.EnumMap', $Map);
const EnumSet = $defineClass('java.util.EnumSet', $MapSet);

const enumArgument = type => $argument(type, $Class).isEnum$0() ? type : $refuseArgument(type);

const enumMap = type => {
  const map = $new(EnumMap);
  map.type = enumArgument(type);
  map.tree = $treeMap(null);
  return map;
};

$methods(EnumMap, {
  entries$() { return this.tree.entries$(); },
  revision$() { return this.tree.revision$(); },
  changedInLoop$() { $refuse('Changing an EnumMap or EnumSet in a loop over it'); },
  size$0() { return this.tree.size$0(); },
  containsKey$1(key) { return $isInstance(key, this.type) && this.tree.containsKey$1(key); },
  get$1(key) { return $isInstance(key, this.type) ? this.tree.get$1(key) : null; },
  remove$1(key) { return $isInstance(key, this.type) ? this.tree.remove$1(key) : null; },
  put$2(key, value) { return this.tree.put$2($argument(key, this.type), value); },
  clone$0() { return enumMap(this.type).leftShift$1(this); },
});

$statics(EnumMap, { new$1: enumMap });

$methods(EnumSet, {
  copy$() { return $linkedSetOf(this); },
  getClass$0() { $refuse('Asking for the class of an EnumSet'); },
});

$statics(EnumSet, {
  noneOf$1(type) { return $setOver(EnumSet, enumMap(type)); },
  allOf$1(type) { return $addAll(this.noneOf$1(type), type); },
  of$any(...constants) { return $addAll(this.noneOf$1($argument(constants[0], $Enum).enumType), constants); },
  copyOf$1(items) { return $invoke(this, 'of', $listOf($collectionArgument(items))); },
  range$2(from, to) { return $compare(from, to) > 0 ? $refuseArgument(to) : this.copyOf$1($range(from, to, false, false)); },
  complementOf$1(set) { return $addAll(this.noneOf$1($argument(set, EnumSet).map.type), $filtered(set.map.type, constant => !set.contains$1(constant))); },
});
