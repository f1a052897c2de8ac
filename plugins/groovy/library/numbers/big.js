// java.math.
'use strict';

const MOD = 4, DOWN = 1, HALF_UP = 4, HALF_EVEN = 6, UNNECESSARY = 7;

const RoundingMode = $defineEnum('java.math.RoundingMode', 'UP DOWN CEILING FLOOR HALF_UP HALF_DOWN HALF_EVEN UNNECESSARY');
const MathContext = $defineClass('java.math.MathContext');

// The ordinal of a RoundingMode, or of one of BigDecimal's older constants.
function $roundingMode(mode) {
  if ($kind(mode) !== $INTEGER) return $argument(mode, RoundingMode).ordinal;
  return mode >>> 0 <= UNNECESSARY ? mode : $raise('IllegalArgumentException', 'Invalid rounding mode');
}

const newContext = (precision, mode) => {
  if (precision < 0) $raise('IllegalArgumentException', 'Digits < 0');
  const context = $new(MathContext);
  context.precision = precision;
  context.mode = mode;
  return context;
};

$statics(MathContext, {
  $DECIMAL32: newContext(7, HALF_EVEN),
  $DECIMAL64: newContext(16, HALF_EVEN),
  $DECIMAL128: newContext(34, HALF_EVEN),
  $UNLIMITED: newContext(0, HALF_UP),
  new$1(precision) { return newContext($intArgument(precision), HALF_UP); },
  new$2(precision, mode) { return newContext($intArgument(precision), $argument(mode, RoundingMode).ordinal); },
});

$methods(MathContext, {
  getPrecision$0() { return this.precision; },
  getRoundingMode$0() { return RoundingMode.constants[this.mode]; },
  equals$1(other) { return $isInstance(other, MathContext) && this.precision === other.precision && this.mode === other.mode; },
  toString$0() { return `precision=${this.precision} roundingMode=${this.getRoundingMode$0()}`; },
});

// A BigDecimal as services take it, and as they give it.
function $decimalForHost(n) { return [$unscaled(n), $scale(n)]; }
function $decimalFromHost(pair) { return $decimal(pair[0], pair[1]); }

const ask = (service, n, ...args) => $decimalFromHost($host(service, $decimalForHost(n), ...args));
const decimal = value => $kind($numberArgument(value)) === $DOUBLE || $kind(value) === $FLOAT ? $refuseArgument(value) : $toKind(value, $BIG_DECIMAL);
const other = value => $decimalForHost(decimal(value));
const inContext = (n, context) => ask('decimalRound', n, $argument(context, MathContext).precision, context.mode);
const movePoint = (n, places) => $rescale($decimal($unscaled(n), $scale(n) - places), $Math.max($scale(n) - places, 0), DOWN);

const exactly = (n, kind, message) => {
  const result = $toKind(n, kind);
  return $equals(result, n) ? result : $raiseRoughly('ArithmeticException', message);
};

$statics($BigDecimal, {
  $ZERO: $decimal(0, 0),
  $ONE: $decimal(1, 0),
  $TEN: $decimal(10, 0),
  $ROUND_UP: 0, $ROUND_DOWN: 1, $ROUND_CEILING: 2, $ROUND_FLOOR: 3, $ROUND_HALF_UP: 4, $ROUND_HALF_DOWN: 5, $ROUND_HALF_EVEN: 6, $ROUND_UNNECESSARY: 7,
  new$1(value) {
    if ($isText(value)) return $parseDecimal($show(value));
    return $kind($numberArgument(value)) >= $BIG_DECIMAL && $kind(value) <= $FLOAT ? $decimalFromHost($host('decimalOfDouble', $double(value))) : decimal(value);
  },
  new$2(value, second) { return $kind(value) === $BIG_INTEGER && $kind(second) === $INTEGER ? $decimal(value, second) : $argument(second, MathContext) && inContext(this.new$1(value), second); },
  valueOf$1(n) { return $kind(n) <= $LONG || $kind(n) > $FLOAT ? decimal(n) : $toKind($doubleArgument(n), $BIG_DECIMAL); },
  valueOf$2(unscaled, scale) { return $decimal($longArgument(unscaled), $intArgument(scale)); },
});

$methods($BigDecimal, {
  add$1(n) { return $plus(this, decimal(n)); },
  add$2(n, context) { return inContext(this.add$1(n), context); },
  subtract$1(n) { return $minus(this, decimal(n)); },
  subtract$2(n, context) { return inContext(this.subtract$1(n), context); },
  multiply$2(n, context) { return inContext($multiply(this, $argument(n, $BigDecimal)), context); },
  divide$1(n) { return ask('decimalQuotient', this, other(n), 0, 0); },
  divide$2(n, how) { return $isInstance(how, MathContext) ? ask('decimalQuotient', this, other(n), how.precision, how.mode) : this.divide$3(n, $scale(this), how); },
  divide$3(n, scale, mode) { return ask('decimalDivide', this, other(n), $intArgument(scale), $roundingMode(mode)); },
  divideToIntegralValue$1(n) { return ask('decimalIntegralQuotient', this, other(n)); },
  divideAndRemainder$1(n) { return $javaArray($BigDecimal, [this.divideToIntegralValue$1(n), this.remainder$1(n)]); },
  remainder$1(n) { return $operate(this, decimal(n), MOD); },
  pow$1(n) {
    if ($intArgument(n) < 0) $raise('ArithmeticException', 'Invalid operation');
    return $decimal($unscaled(this) ** $unscaled(n), $Math.abs($scale(this) * n) < 1e9 ? $scale(this) * n | 0 : $refuse('So large a power'));
  },
  // Java rounds each step to a few more digits than it was asked for.
  pow$2(n, context) {
    if ($argument(context, MathContext).precision === 0) return this.pow$1(n);
    const magnitude = $Math.abs($intArgument(n)), working = newContext(context.precision + `${magnitude}`.length + 1, context.mode);
    if (`${magnitude}`.length > context.precision) $raise('ArithmeticException', 'Invalid operation');
    let result = $BigDecimal.$ONE;
    for (let bit = 31 - $Math.clz32(magnitude); bit >= 0; bit--) {
      result = result.multiply$2(result, working);
      if (magnitude >> bit & 1) result = result.multiply$2(this, working);
    }
    return inContext(n < 0 ? $BigDecimal.$ONE.divide$2(result, working) : result, context);
  },
  sqrt$1(context) { return ask('decimalRoot', this, $argument(context, MathContext).precision, context.mode); },
  negate$0() { return $negate(this); },
  abs$0() { return $compare(this, 0) < 0 ? $negate(this) : this; },
  max$1(n) { return $extreme(this, decimal(n), 1); },
  min$1(n) { return $extreme(this, decimal(n), -1); },
  signum$0() { return $compare(this, 0); },
  scale$0() { return $scale(this); },
  precision$0() { return $show($unscaled(this.abs$0())).length; },
  unscaledValue$0() { return $unscaled(this); },
  setScale$1(scale) { return $rescale(this, $intArgument(scale), UNNECESSARY); },
  setScale$2(scale, mode) { return $rescale(this, $intArgument(scale), $roundingMode(mode)); },
  round$0() { return $rescale(this, 0, HALF_UP); },
  round$1(how) { return $kind(how) < $CHARACTER ? $rescale(this, $intArgument(how), HALF_UP) : inContext(this, how); },
  trunc$0() { return $rescale(this, 0, DOWN); },
  trunc$1(places) { return $rescale(this, $intArgument(places), DOWN); },
  movePointLeft$1(places) { return $intArgument(places) === 0 ? this : movePoint(this, -places); },
  movePointRight$1(places) { return $intArgument(places) === 0 ? this : movePoint(this, places); },
  scaleByPowerOfTen$1(places) { return $decimal($unscaled(this), $scale(this) - $intArgument(places) | 0); },
  stripTrailingZeros$0() { return ask('decimalStrip', this); },
  toPlainString$0() { return $host('decimalText', $decimalForHost(this), true); },
  intValueExact$0() { return exactly(this, $INTEGER, 'Rounding necessary'); },
  longValueExact$0() { return exactly(this, $LONG, 'Rounding necessary'); },
  toBigIntegerExact$0() { return $unscaled($rescale(this, 0, UNNECESSARY)); },
  hashCode$0() { return $Math.imul($unscaled(this).hashCode$0(), 31) + $scale(this) | 0; },
});

const big = value => $kind(value) <= $BIG_INTEGER ? $unscaled(value) : $refuseArgument(value);
const divisor = value => big(value) === 0n ? $raise('ArithmeticException', 'BigInteger divide by zero') : big(value);
const bitsOf = n => $radixText(n < 0n ? ~n : n, 2);

$statics($BigInteger, {
  $ZERO: 0n,
  $ONE: 1n,
  $TWO: 2n,
  $TEN: 10n,
  new$1(value) { return $isText(value) ? $parseNumber($show(value), $BIG_INTEGER) : fromBytes(value, true); },
  new$2(value, second) {
    if ($isText(value)) return $parseWhole($show(value), $intArgument(second), $BIG_INTEGER);
    return $intArgument(value) === 1 ? fromBytes(second, false) : $refuseArgument(value);
  },
  valueOf$1(n) { return big($longArgument(n)); },
});

const fromBytes = (bytes, isSigned) => {
  if ($argument(bytes, $type('byte[]')).length === 0 && isSigned) $raise('NumberFormatException', 'Zero length BigInteger');
  let n = isSigned && bytes[0] < 0 ? -1n : 0n;
  for (const byte of bytes) n = n << 8n | big(byte & 255);
  return n;
};

$methods($BigInteger, {
  add$1(n) { return this + big(n); },
  subtract$1(n) { return this - big(n); },
  divide$1(n) { return this / divisor(n); },
  remainder$1(n) { return this % divisor(n); },
  divideAndRemainder$1(n) { return $javaArray($BigInteger, [this.divide$1(n), this.remainder$1(n)]); },
  pow$1(n) { return $intArgument(n) < 0 ? $raise('ArithmeticException', 'Negative exponent') : this ** big(n); },
  modPow$2(exponent, modulus) {
    let rest = big(exponent) < 0n ? $refuseArgument(exponent) : big(exponent), result = $modulus(1n, big(modulus));
    for (let base = $modulus(this, big(modulus)); rest > 0n; rest >>= 1n) {
      if (rest & 1n) result = result * base % big(modulus);
      base = base * base % big(modulus);
    }
    return result;
  },
  gcd$1(n) {
    let a = this, b = big(n);
    while (b !== 0n) [a, b] = [b, a % b];
    return a.abs$0();
  },
  negate$0() { return -this; },
  abs$0() { return this < 0n ? -this : this; },
  max$1(n) { return $extreme(this, big(n), 1); },
  min$1(n) { return $extreme(this, big(n), -1); },
  signum$0() { return $compare(this, 0); },
  not$0() { return ~this; },
  shiftLeft$1(n) { return this << big($intArgument(n)); },
  shiftRight$1(n) { return this >> big($intArgument(n)); },
  testBit$1(n) { return $intArgument(n) < 0 ? $raise('ArithmeticException', 'Negative bit address') : (this >> big(n) & 1n) === 1n; },
  bitLength$0() { return this === 0n || this === -1n ? 0 : bitsOf(this).length; },
  bitCount$0() { return bitsOf(this).replaceAll('0', '').length; },
  intValueExact$0() { return exactly(this, $INTEGER, 'BigInteger out of int range'); },
  longValueExact$0() { return exactly(this, $LONG, 'BigInteger out of long range'); },
  toString$1(radix) { return $radixText(this, radix); },
  hashCode$0() {
    let hash = 0;
    for (let n = this.abs$0(), weight = 1; n > 0n; n >>= 32n, weight = $Math.imul(weight, 31)) hash = hash + $Math.imul($toKind(n, $INTEGER), weight) | 0;
    return this < 0n ? -hash | 0 : hash;
  },
});
