// What all numbers can do, and Integer, Long, Double and their narrower kin.
'use strict';

const MOD = 4, AND = 5, OR = 6, XOR = 7, SHIFT_LEFT = 8, SHIFT_RIGHT = 9, SHIFT_UNSIGNED = 10;

const isFloating = n => $kind(n) === $DOUBLE || $kind(n) === $FLOAT;
const isWhole = n => !isFloating(n) && $kind(n) !== $BIG_DECIMAL;
const big = n => $toKind(n, $BIG_INTEGER);
const widest = (a, b) => $kind($plus($multiply(a, 0), $multiply(b, 0)));

// The right operand of an operator whose left one is a number.
const operand = (self, name, value) => {
  if (value == null) $raiseRoughly('GroovyRuntimeException', `Ambiguous method overloading for method ${$classOf(self).name}#${name}`);
  if ($kind(value) <= $CHARACTER) return value;
  return $kind(value) <= $RECORD && $kind(value) !== $ARRAY_LIST ? $noSuchMethod($classOf(self).name, name, [value]) : $refuseArgument(value);
};

// Gives the narrowest of Integer, Long and Double that holds a double.
const narrowest = result => +result === 0 ? 0 : $equals($double($toKind(result, $INTEGER)), result) ? $toKind(result, $INTEGER) : $equals($double($long(result)), result) ? $long(result) : result;

const power = (base, exponent) => {
  const kind = $kind(base), isExact = $kind(exponent) === $INTEGER || kind === $BIG_INTEGER && $kind(exponent) === $BIG_INTEGER;
  if ($kind(exponent) > $FLOAT || kind === $BIG_INTEGER && ($kind(exponent) === $LONG || $kind(exponent) === kind && exponent < 0)) $refuseArgument(exponent);
  if (!isExact || exponent < 0 || kind > $BIG_DECIMAL) return narrowest($double($host('nearestPow', $double(base), $double(exponent))));
  if (kind === $BIG_DECIMAL) return base.pow$1(exponent);
  const result = big(base) ** big(exponent), narrow = $toKind(result, kind);
  return big(narrow) === result ? narrow : result;
};

const count = (from, to, by, name, closure) => {
  $closureArgument(closure);
  if ($compare(from, $numberArgument(to)) * by > 0) {
    $raiseRoughly('GroovyRuntimeException', `The argument (${to}) to ${name}() cannot be ${by > 0 ? 'less' : 'greater'} than the value (${from}) it's called on.`);
  }
  if (!isWhole(to) && isWhole(from) || $kind(from) === $BIG_INTEGER && !isWhole(to)) $refuseArgument(to);
  for (let n = from; ; n = $plus(n, by)) {
    const order = $compare(n, to) * by;
    if (order <= 0) closure(n);
    if (order >= 0) return;
  }
};

$methods($Number, {
  plus$1(other) { return $isText(other) ? `${$show(this)}${other}` : $plus(this, operand(this, 'plus', other)); },
  minus$1(other) { return $minus(this, operand(this, 'minus', other)); },
  multiply$1(other) { return $multiply(this, operand(this, 'multiply', other)); },
  div$1(other) { return $div(this, operand(this, 'div', other)); },
  mod$1(other) { return $operate(this, $numberArgument(other), MOD); },
  and$1(other) { return $operate(this, $numberArgument(other), AND); },
  or$1(other) { return $operate(this, $numberArgument(other), OR); },
  xor$1(other) { return $operate(this, $numberArgument(other), XOR); },
  leftShift$1(other) { return $operate(this, $numberArgument(other), SHIFT_LEFT); },
  rightShift$1(other) { return $operate(this, $numberArgument(other), SHIFT_RIGHT); },
  rightShiftUnsigned$1(other) { return $operate(this, $numberArgument(other), SHIFT_UNSIGNED); },
  power$1(exponent) { return power(this, $numberArgument(exponent)); },
  intdiv$1(other) {
    if (!isWhole($numberArgument(other)) || !isWhole(this)) {
      $raise('UnsupportedOperationException', `Cannot use intdiv() on this number type: ${$classOf(this).name} with value: ${$show(this)}`);
    }
    if ($kind(this) === $INTEGER && $kind(other) === $INTEGER && other !== 0) return this / other | 0;
    const kind = widest(this, other);
    if (!$truth(other)) $raise('ArithmeticException', kind === $BIG_INTEGER ? 'BigInteger divide by zero' : '/ by zero');
    return $toKind(big(this) / big(other), kind);
  },
  bitwiseNegate$0() { return $kind(this) <= $BIG_INTEGER ? $operate(this, -1, XOR) : $refuseArgument(this); },
  next$0() { return $plus(this, 1); },
  previous$0() { return $minus(this, 1); },
  abs$0() { return $compare(this, 0) < 0 ? $plus($negate(this), $toKind(0, $kind(this))) : $kind(this) > $FLOAT ? $plus(this, 0) : this; },
  compareTo$1(other) { return $kind(this) > $FLOAT && $kind(other) >= $kind(this) && $isNumber(other) ? this - other | 0 : $compare(this, $numberArgument(other)); },
  isCase$1(value) { return $isNumber(value) && $equals(this, value); },

  intValue$0() { return $toKind(this, $INTEGER); },
  longValue$0() { return $long(this); },
  doubleValue$0() { return $double(this); },
  floatValue$0() { return $toKind(this, $FLOAT); },
  shortValue$0() { return $toKind(this, $SHORT); },
  byteValue$0() { return $toKind(this, $BYTE); },
  toInteger$0() { return $toKind(this, $INTEGER); },
  toLong$0() { return $long(this); },
  toDouble$0() { return $kind(this) === $FLOAT ? $parseNumber($show(this), $DOUBLE) : $double(this); },
  toFloat$0() { return $toKind(this, $FLOAT); },
  toBigInteger$0() { return big(this); },
  toBigDecimal$0() { return $toKind(this, $BIG_DECIMAL); },

  times$1(closure) {
    $closureArgument(closure);
    for (let i = 0, end = $toKind(this, $INTEGER); i < end; i++) closure(i);
  },
  upto$2(to, closure) { count(this, to, 1, 'upto', closure); },
  downto$2(to, closure) { count(this, to, -1, 'downto', closure); },
  step$3(to, by, closure) {
    $closureArgument(closure);
    if ($kind(to) === $LONG && $kind(this) === $INTEGER && $kind(by) === $INTEGER && $equals(to, $toKind(to, $INTEGER))) to = $toKind(to, $INTEGER);
    const direction = $compare($numberArgument(by), 0), kind = widest($plus(this, $numberArgument(to)), by);
    if (kind !== $INTEGER && kind !== $BIG_DECIMAL) $refuseArgument(by);
    if ($compare(to, this) * direction <= 0 && !$equals(to, this)) $raise('GroovyRuntimeException', `Infinite loop in ${this}.step(${to}, ${by})`);
    for (let n = $toKind(this, kind); $compare(n, to) * direction < 0; n = $plus(n, by)) closure(n);
  },
});

for (const type of [$Integer, $Short, $Byte]) $methods(type, { hashCode$0() { return $toKind(this, $INTEGER); } });

const foldedBits = bits => $toKind($operate(bits, $operate(bits, 32, SHIFT_UNSIGNED), XOR), $INTEGER);

$methods($Long, { hashCode$0() { return foldedBits(this); } });

function $roundHalfUp(n) { return $long($double($Math.round(n))); }

const powerOfTen = places => places >= 0 && places <= 22 ? $Math.pow(10, places) : $host('nearestPow', 10, places);

const floatingMethods = {
  isNaN$0() { return +this !== +this; },
  isInfinite$0() { return $Math.abs(this) === Infinity; },
  abs$0() { return $toKind($double($Math.abs(this)), $kind(this)); },
  round$0() { return $kind(this) === $FLOAT ? $toKind($double($Math.round(this)), $INTEGER) : $roundHalfUp(this); },
  round$1(places) {
    const unit = powerOfTen($intArgument(places));
    return $toKind($double($Math.floor(this * unit + 0.5) / unit), $kind(this));
  },
  trunc$0() { return $toKind($double($Math.trunc(this)), $kind(this)); },
  trunc$1(places) {
    const unit = powerOfTen($intArgument(places));
    return $toKind($double($Math.trunc(this * unit) / unit), $kind(this));
  },
  hashCode$0() { return $kind(this) === $FLOAT ? $bitsOf(this) : foldedBits($bitsOf(this)); },
};
$methods($Double, floatingMethods);
$methods($Float, floatingMethods);

// Reading and writing.

const radixOf = radix => $intArgument(radix) >= 2 && radix <= 36 ? radix | 0 : $refuse(`The radix ${radix}`);

// Gives undefined for what is not a whole number.
const readWhole = (text, radix) => {
  const isNegative = text[0] === '-', start = isNegative || text[0] === '+' ? 1 : 0, isShort = text.length <= 6;
  if (start === text.length) return undefined;
  if (text.length > 20000) $refuse('A number of more than 20000 digits');
  let n = isShort ? 0 : 0n;
  for (let i = start; i < text.length; i++) {
    const unit = text.charCodeAt(i), digit = unit <= 57 ? unit - 48 : $digitValue(unit);
    if (digit < 0 || digit >= radix) return undefined;
    n = isShort ? n * radix + digit : n * big(radix) + big(digit);
  }
  return isShort ? $toKind(isNegative ? 0 - n : n, $LONG) : isNegative ? -n : n;
};

// Reads a whole number as Integer.parseInt and its kin do.
function $parseWhole(text, radix, kind) {
  const n = readWhole(text, radix), result = n === undefined ? n : $toKind(n, kind);
  if (n !== undefined && $equals(result, n)) return result;
  const message = `For input string: "${text}"${radix === 10 ? '' : ` under radix ${radix}`}`;
  (kind <= $LONG ? $raise : $raiseRoughly)('NumberFormatException', message);
}

// BigDecimal reads the digits of every script, and Double stops at them.
const withoutForeignDigits = text => {
  for (let i = 0; i < text.length; i++) if (text.charCodeAt(i) > 0x7F) return `${text.slice(0, i)}?`;
  return text;
};

const parseFloating = (text, kind) => {
  const trimmed = text.trim$0(), bare = trimmed[0] === '-' || trimmed[0] === '+' ? trimmed.slice(1) : trimmed, sign = trimmed[0] === '-' ? -1 : 1;
  if (trimmed === '') $raise('NumberFormatException', 'empty String');
  if (bare === 'NaN' || bare === 'Infinity') return $toKind($double(sign * (bare === 'NaN' ? NaN : Infinity)), kind);
  if (bare.startsWith('0x') || bare.startsWith('0X')) $refuse('A hexadecimal floating-point number');
  let n;
  try {
    n = $parseDecimal(withoutForeignDigits('dDfF'.includes(trimmed[trimmed.length - 1]) ? trimmed.slice(0, -1) : trimmed));
  } catch (error) {
    $raise('NumberFormatException', $caught(error).message?.includes('more than one') ? 'multiple points' : `For input string: "${trimmed}"`);
  }
  return $truth(n) || sign > 0 ? $toKind(n, kind) : $negate($toKind(n, kind));
};

// Reads a number of any kind, as its class's valueOf or constructor does.
function $parseNumber(text, kind) {
  if (kind === $INTEGER) return $plainDigits(text) || $parseWhole(text, 10, kind);
  if (kind === $BIG_DECIMAL) return $parseDecimal(text);
  return kind === $DOUBLE || kind === $FLOAT ? parseFloating(text, kind) : $parseWhole(text, 10, kind);
}

function $radixText(n, radix) { return $host('bigText', big(n), radixOf(radix)); }

const parsed = (type, text) => {
  if (text == null) $raiseRoughly(type.kind === $DOUBLE || type.kind === $FLOAT ? 'NullPointerException' : 'NumberFormatException', 'Cannot parse null string');
  return $parseNumber($textArgument(text), type.kind);
};

// Converts an argument of one of a class's statics to that class.
const own = (type, value) => $argumentDistance($numberArgument(value), type.name) < 0 ? $refuseArgument(value) : $toKind(value, type.kind);

const unsigned = (type, n) => big(own(type, n)) & (type === $Long ? 0xFFFFFFFFFFFFFFFFn : 0xFFFFFFFFn);

const boxStatics = {
  new$1(value) { return this.valueOf$1(value); },
  valueOf$1(value) { return $isNumber(value) ? own(this, value) : parsed(this, value); },
  toString$1(n) { return $show(own(this, n)); },
  compare$2(a, b) { return $compare(own(this, a), own(this, b)); },
  sum$2(a, b) { return $toKind($plus(own(this, a), own(this, b)), this.kind); },
  max$2(a, b) { return $extreme(own(this, a), own(this, b), 1); },
  min$2(a, b) { return $extreme(own(this, a), own(this, b), -1); },
};

// Math.max, or with a direction of -1 Math.min, of two numbers of one kind.
function $extreme(a, b, direction) {
  if (isFloating(a) && (a.isNaN$0() || b.isNaN$0())) return a.isNaN$0() ? a : b;
  return $compare(a, b) * direction >= 0 ? a : b;
}

const wholeStatics = {
  valueOf$2(text, radix) { return $parseWhole($textArgument(text), radixOf(radix), this.kind); },
  toString$2(n, radix) { return $radixText(own(this, n), radix); },
  toHexString$1(n) { return $radixText(unsigned(this, n), 16); },
  toOctalString$1(n) { return $radixText(unsigned(this, n), 8); },
  toBinaryString$1(n) { return $radixText(unsigned(this, n), 2); },
  bitCount$1(n) { return this.toBinaryString$1(n).replaceAll('0', '').length; },
  signum$1(n) { return $compare(own(this, n), 0); },
};

const floatingStatics = {
  isNaN$1(n) { return own(this, n).isNaN$0(); },
  isInfinite$1(n) { return own(this, n).isInfinite$0(); },
  isFinite$1(n) { return $Math.abs(own(this, n)) < Infinity; },
};

for (const type of [$Integer, $Long, $Double, $Float]) {
  $statics(type, boxStatics);
  $statics(type, type.kind <= $LONG ? wholeStatics : floatingStatics);
}

$statics($Integer, {
  $MAX_VALUE: 0x7FFFFFFF,
  $MIN_VALUE: -0x80000000,
  parseInt$1(text) { return parsed(this, text); },
  parseInt$2(text, radix) { return this.valueOf$2(text, radix); },
});

$statics($Long, {
  $MAX_VALUE: $long(0x7FFFFFFFFFFFFFFFn),
  $MIN_VALUE: $long(-0x8000000000000000n),
  parseLong$1(text) { return parsed(this, text); },
  parseLong$2(text, radix) { return this.valueOf$2(text, radix); },
});

$statics($Double, {
  doubleToLongBits$1(value) { return $toBits(value, $DOUBLE); },
  longBitsToDouble$1(bits) { return $fromBits($longArgument(bits), $DOUBLE); },
  $MAX_VALUE: 1.7976931348623157e308,
  $MIN_VALUE: 5e-324,
  $NaN: NaN,
  $POSITIVE_INFINITY: Infinity,
  $NEGATIVE_INFINITY: -Infinity,
  parseDouble$1(text) { return parsed(this, text); },
});

$statics($Float, {
  floatToIntBits$1(value) { return $toKind($toBits(value, $FLOAT), $INTEGER); },
  intBitsToFloat$1(bits) { return $fromBits($long($intArgument(bits)), $FLOAT); },
  $MAX_VALUE: $toKind(3.4028234663852886e38, $FLOAT),
  $MIN_VALUE: $toKind(1.401298464324817e-45, $FLOAT),
  $NaN: $toKind(NaN, $FLOAT),
  parseFloat$1(text) { return parsed(this, text); },
});

$statics($Short, { $MAX_VALUE: $toKind(32767, $SHORT), $MIN_VALUE: $toKind(-32768, $SHORT), parseShort$1(text) { return parsed(this, text); } });
$statics($Byte, { $MAX_VALUE: $toKind(127, $BYTE), $MIN_VALUE: $toKind(-128, $BYTE), parseByte$1(text) { return parsed(this, text); } });
