// java.lang.Math.
'use strict';

const MOD = 4;

const MathClass = $defineClass('java.lang.Math');

// The kind of the overload that takes a number: a BigDecimal or a BigInteger goes as a double.
const overloadKind = n => {
  const kind = $kind($numberArgument(n));
  return kind > $FLOAT ? $INTEGER : kind === $BIG_DECIMAL || kind === $BIG_INTEGER ? $DOUBLE : kind;
};

const commonKind = (a, b) => {
  const first = overloadKind(a), second = overloadKind(b);
  return first === $DOUBLE || second === $DOUBLE ? $DOUBLE : $Math.max(first, second);
};

// Where there is an overload for int, Groovy cuts a BigInteger down to fit it.
const small = n => $kind(n) === $BIG_INTEGER ? $refuseArgument(n) : n;

const extreme = (a, b, direction) => {
  const kind = commonKind(small(a), small(b));
  if (($kind(a) === $BIG_DECIMAL || $kind(b) === $BIG_DECIMAL) && $Math.min(overloadKind(a), overloadKind(b)) <= $LONG) {
    $raiseRoughly('GroovyRuntimeException', `Ambiguous method overloading for method java.lang.Math#${direction < 0 ? 'min' : 'max'}: ${$typeNames([a, b])} fit both float and double`);
  }
  return $extreme($toKind(a, kind), $toKind(b, kind), direction);
};

function $minimumSlowly(a, b) { return extreme(a, b, -1); }
function $maximumSlowly(a, b) { return extreme(a, b, 1); }

const wholeKind = (a, b) => commonKind(a, b) <= $LONG ? commonKind(a, b) : $refuseArgument(overloadKind(a) > $LONG ? a : b);

const floorMod = (a, b) => {
  const rest = $operate($toKind(a, wholeKind(a, b)), b, MOD);
  return $compare(rest, 0) * $compare(b, 0) < 0 ? $plus(rest, b) : rest;
};

const exact = (n, kind) => $equals($toKind(n, kind), n) ? $toKind(n, kind) : $raise('ArithmeticException', `${kind === $LONG ? 'long' : 'integer'} overflow`);

const onHost = (name, n) => $double($host(name, $doubleArgument(n)));

$statics(MathClass, {
  $PI: 3.141592653589793,
  $E: 2.718281828459045,
  abs$1(n) { return $toKind(n, overloadKind(small(n))).abs$0(); },
  max$2: $maximum,
  min$2: $minimum,
  floor$1(n) { return $double($Math.floor($doubleArgument(n))); },
  ceil$1(n) { return $double($Math.ceil($doubleArgument(n))); },
  round$1(n) { return $toKind(n, overloadKind(n) === $DOUBLE ? $DOUBLE : $FLOAT).round$0(); },
  rint$1(n) {
    const x = $doubleArgument(n), nearest = $Math.round(x);
    return $double(nearest - x === 0.5 && nearest % 2 !== 0 ? nearest - 1 : nearest);
  },
  signum$1(n) { return $toKind($double($Math.sign($doubleArgument(n))), overloadKind(n) === $DOUBLE ? $DOUBLE : $FLOAT); },
  floorDiv$2(a, b) { return $toKind($minus($unscaled(a), floorMod(a, b)).intdiv$1(b), wholeKind(a, b)); },
  floorMod$2(a, b) { return $toKind(floorMod(a, b), overloadKind(b)); },
  addExact$2(a, b) { return exact($plus($unscaled($longArgument(a)), $longArgument(b)), wholeKind(a, b)); },
  subtractExact$2(a, b) { return exact($minus($unscaled($longArgument(a)), $longArgument(b)), wholeKind(a, b)); },
  multiplyExact$2(a, b) { return exact($multiply($unscaled($longArgument(a)), $longArgument(b)), wholeKind(a, b)); },
  toIntExact$1(n) { return exact($longArgument(n), $INTEGER); },
  sqrt$1(n) { return $double($Math.sqrt($doubleArgument(n))); },
  pow$2(base, exponent) { return $double($host('nearestPow', $doubleArgument(base), $doubleArgument(exponent))); },
  exp$1(n) { return onHost('nearestExp', n); },
  log$1(n) { return onHost('nearestLog', n); },
  sin$1(n) { return onHost('nearestSin', n); },
  cos$1(n) { return onHost('nearestCos', n); },
  tan$1(n) { return onHost('nearestTan', n); },
  asin$1(n) { return $double($Math.asin($doubleArgument(n))); },
  acos$1(n) { return $double($Math.acos($doubleArgument(n))); },
  atan$1(n) { return $double($Math.atan($doubleArgument(n))); },
  sinh$1(n) { return onHost('sinh', n); },
  cosh$1(n) { return onHost('cosh', n); },
  tanh$1(n) { return onHost('tanh', n); },
  cbrt$1(n) { return onHost('cbrt', n); },
  log10$1(n) { return onHost('nearestLog10', n); },
  log1p$1(n) { return onHost('log1p', n); },
  expm1$1(n) { return onHost('expm1', n); },
  atan2$2(y, x) { return $double($Math.atan2($doubleArgument(y), $doubleArgument(x))); },
  hypot$2(x, y) { return $double($host('hypot', $doubleArgument(x), $doubleArgument(y))); },
  toRadians$1(degrees) { return $double($doubleArgument(degrees) * 0.017453292519943295); },
  toDegrees$1(radians) { return $double($doubleArgument(radians) * 57.29577951308232); },
  random$0() { return $double($Math.random()); },
});
