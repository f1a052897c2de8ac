// Number and BigInt. The natives of Number.prototype come here for what is unusual.
'use strict';

const { parseFloat: $parseFloat, parseInt: $parseInt } = $globalThis;

const $Number = $globalConstructor(function Number(value) {
  if (new.target === undefined && typeof value === 'string') return +value;
  if ($argumentCount() === 0) value = 0;
  else if (typeof value !== 'number') {
    if (typeof value === 'object' || typeof value === 'function') value = $toPrimitive(value, 1);
    value = typeof value === 'bigint' ? $bigIntToNumber(value) : +value;
  }
  return new.target === undefined ? value : $wrap(value, $getPrototypeOf(this));
}, $NumberPrototype);

$define($Number, {
  isFinite(value) { return typeof value === 'number' && value - value === 0; },
  isInteger: $isInteger,
  isNaN(value) { return value !== value; },
  isSafeInteger: $isSafeInteger,
  parseFloat: $parseFloat,
  parseInt: $parseInt,
});

$defineConstants($Number, {
  MAX_VALUE: 1.7976931348623157e308,
  MIN_VALUE: 5e-324,
  NaN: 0 / 0,
  NEGATIVE_INFINITY: -1 / 0,
  POSITIVE_INFINITY: 1 / 0,
  MAX_SAFE_INTEGER: 9007199254740991,
  MIN_SAFE_INTEGER: -9007199254740991,
  EPSILON: 2.220446049250313e-16,
});

function $toFixedSlowly(digits) {
  const number = $primitiveOf(this, 'number');
  digits = $toInteger(digits);
  if (digits < 0 || digits > 100) throw new $RangeError('toFixed() digits argument must be between 0 and 100');
  return $host('toFixed', number, digits);
}

function $toRadix(value) {
  const radix = value === undefined ? 10 : $toInteger(value);
  if (radix < 2 || radix > 36) throw new $RangeError('toString() radix must be between 2 and 36');
  return radix;
}

function $numberToStringSlowly(radix) {
  const number = $primitiveOf(this, 'number');
  radix = $toRadix(radix);
  return radix === 10 ? `${number}` : $host('radixText', number, radix);
}

$define($NumberPrototype, {
  toExponential(digits) {
    const number = $primitiveOf(this, 'number'), places = $toInteger(digits);
    if (number - number === 0 && (places < 0 || places > 100)) throw new $RangeError('toExponential() argument must be between 0 and 100');
    return $host('toExponential', number, digits === undefined ? -1 : places);
  },
  toPrecision(digits) {
    const number = $primitiveOf(this, 'number');
    if (digits === undefined) return `${number}`;
    digits = $toInteger(digits);
    if (number - number === 0 && (digits < 1 || digits > 100)) throw new $RangeError('toPrecision() argument must be between 1 and 100');
    return $host('toPrecision', number, digits);
  },
  toLocaleString(locales = undefined, options = undefined) { return $numberToLocale($primitiveOf(this, 'number'), locales, options); },
  valueOf() { return $primitiveOf(this, 'number'); },
});

$define($BigIntPrototype, {
  toString(radix = undefined) {
    const value = $primitiveOf(this, 'bigint');
    return radix === undefined ? `${value}` : $host('bigText', value, $toRadix(radix));
  },
  toLocaleString(locales = undefined, options = undefined) { return $numberToLocale($primitiveOf(this, 'bigint'), locales, options); },
  valueOf() { return $primitiveOf(this, 'bigint'); },
  [$Symbol.toStringTag]: 'BigInt',
});

function $toBigInt(value) {
  const primitive = typeof value === 'bigint' ? value : $toPrimitive(value, 1);
  if (typeof primitive === 'bigint') return primitive;
  if (typeof primitive === 'boolean') return primitive ? 1n : 0n;
  if (typeof primitive !== 'string') throw new $TypeError(`Cannot convert ${$describe(primitive)} to a BigInt`);
  const parsed = $host('parseBigInt', primitive);
  if (parsed === undefined) throw new $SyntaxError(`Cannot convert ${primitive} to a BigInt`);
  return parsed;
}

const wrapBigInt = (bits, value, signed) => {
  bits = $toInteger(bits);
  if (bits < 0 || bits > 9007199254740991) throw new $RangeError('Invalid value: not (convertible to) a safe integer');
  value = $toBigInt(value);
  return bits === 64 && !signed ? value & 0xFFFF_FFFF_FFFF_FFFFn : $host('wrapBigInt', value, bits, signed);
};

$define($globalConstructor(function BigInt(value) {
  if (new.target !== undefined) throw new $TypeError('BigInt is not a constructor');
  if (typeof value !== 'number') value = $toPrimitive(value, 1);
  if (typeof value !== 'number') return $toBigInt(value);
  if ($isInteger(value)) return $integerToBigInt(value);
  throw new $RangeError(`The number ${value} cannot be converted to a BigInt because it is not an integer`);
}, $BigIntPrototype), {
  asUintN(bits, value) { return wrapBigInt(bits, value, false); },
  asIntN(bits, value) { return wrapBigInt(bits, value, true); },
});
