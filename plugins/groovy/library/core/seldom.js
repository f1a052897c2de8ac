// provides: $invokeSeldom $readSeldom
// Seldom used members of the classes that are always loaded. This file runs when a call
// or a property is about to be refused, so that they cost other scripts nothing.
'use strict';

const added = $create(null);

const extend = (target, members) => {
  $define(target, members);
  for (const key of $ownKeys(members, 1)) added[key] = true;
};

// Groovy calls any static method through an instance, as in new Date().parse(pattern, text).
// With these names, the call cannot be meant for a method of the instance that the library lacks.
const STATIC_NAMES = 'parse.*|valueOf|now|of.*|from.*|between|get.*Instance|getDefault|getTimeZone|randomUUID|compile|quote|toJson|prettyPrint|serialize|escapeXml';

const reachesStatic = (instance, name) => name.matches$1(STATIC_NAMES) || name === 'format' && typeof instance === 'string';

function $invokeSeldom(target, owner, name, args) {
  const key = `${name}$${args.length}`, isClass = $classOf(target) === $Class;
  if (added[key] && $method(target, key) !== undefined) return $invoke(target, name, args);
  const holder = isClass || reachesStatic(target, name) ? $staticMethodHolder(isClass ? target : $classOf(target), name, args.length) : undefined;
  return holder === undefined || holder === target ? $refuseMethod(owner, name, args) : $invoke(holder, name, args);
}

function $readSeldom(type, name) {
  return type[`$${name}`] ?? $staticHolder(type, `$${name}`)?.[`$${name}`] ?? $refuse(`The property ${type.getSimpleName$0()}.${name}`);
}

// Collections.

const flattenWith = (results, items, closure) => {
  for (const item of items) {
    const value = $isConvertible(item) ? item : closure(item);
    if (!$isConvertible(value)) results.push(value);
    else flattenWith(results, value, closure);
  }
  return results;
};

extend($Iterable.prototype, {
  flatten$1(closure) { return this.like$(flattenWith([], this, $closureArgument(closure))); },
});

extend($Collection.prototype, { asSynchronized$0() { return $synchronizedView(this); } });

// Groovy asks a map's class for a property, and not its keys.
const MAP_PROPERTIES = 'class empty size map keys values keySet entrySet table head tail modCount threshold loadFactor accessOrder'.split(' ');

extend($Map.prototype, {
  asSynchronized$0() { return $synchronizedView(this); },
  hasProperty$1(name) { return $kind(this) !== $RECORD || MAP_PROPERTIES.includes($stringArgument(name)) ? $refuse(`Asking whether a map has the property ${name}`) : null; },
});

const Reversed = $privateClass('ReversedList', $List, {
  size$0() { return this.list.size$0(); },
  get$1(index) { return this.list.get$1(this.size$0() - 1 - $checkIndex(this, index, false)); },
  set$2() { this.splice$(); },
  splice$() { $refuse('Changing a reversed view of a list'); },
});

extend($List.prototype, {
  withLazyDefault$1(closure) { return $listWithDefault(this, closure); },
  asReversed$0() {
    const view = $new(Reversed);
    view.list = this;
    return view;
  },
});

const numbered = (items, index, isFirst) => $iterator(() => items.hasNext$0(), () => $tuple(isFirst ? [index++, items.next$0()] : [items.next$0(), index++]));

extend($Iterator.prototype, {
  tail$0() { return this.hasNext$0() ? this.drop$1(1) : $refuse('The tail of an empty iterator'); },
  dropWhile$1(test) {
    let item, isHeld = false;
    for ($closureArgument(test); !isHeld && this.hasNext$0();) isHeld = !$truth(test(item = this.next$0()));
    return $iterator(() => isHeld || this.hasNext$0(), () => isHeld ? (isHeld = false, item) : this.next$0());
  },
  toSorted$0() { return this.sort$0(); },
  toSorted$1(order) { return this.sort$1(order); },
  withIndex$1(index) { return numbered(this, $intArgument(index), false); },
  indexed$0() { return this.indexed$1(0); },
  indexed$1(index) { return numbered(this, $intArgument(index), true); },
});

for (const type of [$HashMap, $LinkedHashMap]) extend(type, { new$2(capacity, factor) { return $checkLoadFactor(factor) && this.new$1($intArgument(capacity)); } });
extend($LinkedHashMap, { new$3(...args) { return $accessOrderedMap(args); } });

// Texts.

extend($String.prototype, {
  transform$1(closure) { return $closureArgument(closure)(this); },
  offsetByCodePoints$2(start, count) {
    const rest = $codePoints($intArgument(start) >= 0 && start <= this.length ? this.slice(start) : $refuse('This offset in code points'));
    return $intArgument(count) >= 0 && count <= rest.length ? start + rest.slice(0, count).join('').length : $refuse('This offset in code points');
  },
});

extend($JavaArray.prototype, {
  encodeBase64$1(isChunked) {
    const text = $show(this.encodeBase64$0());
    return $writable($booleanArgument(isChunked) && text.length >= 76 ? $refuse('Base64 in chunks') : text);
  },
});

extend($Character, {
  isSurrogate$1(unit) { return ($argument(unit, $Character) & 0xF800) === 0xD800; },
  isHighSurrogate$1(unit) { return ($argument(unit, $Character) & 0xFC00) === 0xD800; },
  isLowSurrogate$1(unit) { return ($argument(unit, $Character) & 0xFC00) === 0xDC00; },
  getType$1(value) {
    const text = $codePointText($codePointArgument(value));
    return CATEGORIES.findIndexOf$1(name => name !== '' && text.matches$1(`\\p{${name.slice(0, 2)}}`));
  },
});

// Unicode's categories, by Java's numbers for them.
const CATEGORIES = `CnUNASSIGNED LuUPPERCASE_LETTER LlLOWERCASE_LETTER LtTITLECASE_LETTER LmMODIFIER_LETTER LoOTHER_LETTER MnNON_SPACING_MARK MeENCLOSING_MARK
McCOMBINING_SPACING_MARK NdDECIMAL_DIGIT_NUMBER NlLETTER_NUMBER NoOTHER_NUMBER ZsSPACE_SEPARATOR ZlLINE_SEPARATOR ZpPARAGRAPH_SEPARATOR CcCONTROL CfFORMAT
 CoPRIVATE_USE CsSURROGATE PdDASH_PUNCTUATION PsSTART_PUNCTUATION PeEND_PUNCTUATION PcCONNECTOR_PUNCTUATION PoOTHER_PUNCTUATION SmMATH_SYMBOL
ScCURRENCY_SYMBOL SkMODIFIER_SYMBOL SoOTHER_SYMBOL PiINITIAL_QUOTE_PUNCTUATION PfFINAL_QUOTE_PUNCTUATION`.replaceAll('\n', ' ').split(' ');

for (let i = 0; i < CATEGORIES.length; i++) if (CATEGORIES[i] !== '') $Character[`$${CATEGORIES[i].slice(2)}`] = $toKind(i, $BYTE);

extend($String, {
  copyValueOf$1(units) { return this.valueOf$1($argument(units, $type('char[]'))); },
  valueOf$3(units, start, length) { return this.new$3($argument(units, $type('char[]')), start, length); },
});

extend($Boolean, {
  new$1(value) { return this.valueOf$1(value); },
  logicalAnd$2(a, b) { return $booleanArgument(a).and$1(b); },
  logicalOr$2(a, b) { return $booleanArgument(a).or$1(b); },
  logicalXor$2(a, b) { return $booleanArgument(a).xor$1(b); },
});

// Numbers.

const big = n => $toKind(n, $BIG_INTEGER);
const bigArgument = n => $argument(n, $BigInteger);
const bit = index => $intArgument(index) >= 0 ? 1n << big(index) : $raise('ArithmeticException', 'Negative bit address');

for (const [type, size] of [[$Integer, 32], [$Long, 64], [$Short, 16], [$Byte, 8], [$Double, 64], [$Float, 32]]) extend(type, { $SIZE: size, $BYTES: size >> 3 });

extend($Float, { $POSITIVE_INFINITY: $toKind(Infinity, $FLOAT), $NEGATIVE_INFINITY: $toKind(-Infinity, $FLOAT) });
extend($Double, { $MIN_NORMAL: 2.2250738585072014e-308, hashCode$1(n) { return $hash($doubleArgument(n)); } });

for (const [type, own] of [[$Integer, $intArgument], [$Long, $longArgument]]) {
  const bits = n => type.toBinaryString$1(own(n)).padStart(type.$SIZE, '0');
  const fromBits = text => $toKind($parseWhole(text, 2, $BIG_INTEGER), type.kind);
  extend(type, {
    hashCode$1(n) { return $hash(own(n)); },
    numberOfLeadingZeros$1(n) { return `${bits(n)}1`.indexOf('1'); },
    numberOfTrailingZeros$1(n) { return type.$SIZE - 1 - bits(n).lastIndexOf('1'); },
    highestOneBit$1(n) { return fromBits(bits(n).slice(0, this.numberOfLeadingZeros$1(n) + 1).padEnd(type.$SIZE, '0')); },
    lowestOneBit$1(n) { return $toKind(big(own(n)) & -big(n), type.kind); },
    reverse$1(n) { return fromBits($reverseText(bits(n))); },
    reverseBytes$1(n) { return fromBits(bits(n).findAll$1('.{8}').reverse().join('')); },
    rotateLeft$2(n, by) { return fromBits(bits(n).repeat(2).slice($intArgument(by) & type.$SIZE - 1).slice(0, type.$SIZE)); },
    rotateRight$2(n, by) { return this.rotateLeft$2(n, -$intArgument(by) | 0); },
    toUnsignedString$1(n) { return $show($parseWhole(bits(n), 2, $BIG_INTEGER)); },
    decode$1(text) {
      const parts = $matchesWhole($regex('([-+]?)(0[xX]|#|0(?=.)|)(\\p{Alnum}+)'), $stringArgument(text)) ?? $refuse(`Decoding the numeral '${text}'`);
      return $parseWhole((parts[1] === '-' ? '-' : '') + parts[3], parts[2] === '' ? 10 : parts[2] === '0' ? 8 : 16, type.kind);
    },
  });
}

extend($Integer, { toUnsignedLong$1(n) { return $long(big($intArgument(n)) & 0xFFFFFFFFn); } });
extend($Byte, { toUnsignedInt$1(n) { return $argument(n, $Byte) & 0xFF; } });

for (const type of [$Short, $Byte]) {
  extend(type, {
    valueOf$1(value) { return $isText(value) ? $parseNumber($show(value), this.kind) : $argument(value, this); },
    toString$1(n) { return $show($argument(n, this)); },
  });
}

extend($BigInteger.prototype, {
  setBit$1(index) { return this | bit(index); },
  clearBit$1(index) { return this & ~bit(index); },
  flipBit$1(index) { return this ^ bit(index); },
  andNot$1(other) { return this & ~bigArgument(other); },
  sqrt$0() {
    if (this < 0n) $raise('ArithmeticException', 'Negative BigInteger');
    let root = 1n << big(this.bitLength$0() + 1 >> 1);
    while (root * root > this) root = root + this / root >> 1n;
    return root;
  },
  toByteArray$0() {
    const size = (this.bitLength$0() >> 3) + 1;
    return (this & bit(size * 8) - 1n).toString$1(16).padStart(size * 2, '0').decodeHex$0();
  },
  modInverse$1(modulus) {
    if (bigArgument(modulus) <= 0n) $raise('ArithmeticException', 'BigInteger: modulus not positive');
    let a = this.mod$1(modulus), b = modulus, x = 1n, y = 0n;
    while (b !== 0n) [a, b, x, y] = [b, a % b, y, x - a / b * y];
    return a === 1n ? x.mod$1(modulus) : $raise('ArithmeticException', 'BigInteger not invertible.');
  },
});

extend($BigDecimal.prototype, {
  plus$0() { return this; },
  ulp$0() { return $decimal(1n, $scale(this)); },
  abs$1(context) { return this.abs$0().round$1($argument(context, $type('java.math.MathContext'))); },
  negate$1(context) { return this.negate$0().round$1($argument(context, $type('java.math.MathContext'))); },
  toEngineeringString$0() { return $show(this).includes('E') ? $refuse('Engineering notation with an exponent') : $show(this); },
});

const wholeArgument = n => $kind(n) === $LONG ? n : $intArgument(n);

extend($type('java.lang.Math'), {
  incrementExact$1(n) { return this.addExact$2(n, 1); },
  decrementExact$1(n) { return this.subtractExact$2(n, 1); },
  negateExact$1(n) { return this.subtractExact$2(0, wholeArgument(n)); },
  copySign$2(size, sign) { return $double($Math.abs($argument(size, $Double)) * ($doubleArgument(sign) < 0 || 1 / sign < 0 ? -1 : 1)); },
});
