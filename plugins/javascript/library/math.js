// Math, beside its natives.
'use strict';

const $floor = $Math.floor, $trunc = $Math.trunc, sqrt = $Math.sqrt;

$define($Math, {
  acosh(x) { return $host('acosh', +x); },
  asinh(x) { return $host('asinh', +x); },
  atanh(x) { return $host('atanh', +x); },
  cbrt(x) { return $host('cbrt', +x); },
  cosh(x) { return $host('cosh', +x); },
  expm1(x) { return $host('expm1', +x); },
  f16round(x) { return $host('f16round', +x); },
  log1p(x) { return $host('log1p', +x); },
  sinh(x) { return $host('sinh', +x); },
  tan(x) { return $host('tan', +x); },
  tanh(x) { return $host('tanh', +x); },
  // Scaling by the largest avoids overflow, and Kahan's summation keeps what rounding loses.
  hypot(first, second, ...rest) {
    const count = $argumentCount(), sides = [];
    let largest = 0, sum = 0, lost = 0;
    for (let i = 0; i < count; i++) {
      const side = +(i === 0 ? first : i === 1 ? second : rest[i - 2]);
      $append(sides, side);
      if (side > largest) largest = side;
      else if (-side > largest) largest = -side;
    }
    if (largest === 1 / 0) return largest;
    for (let i = 0; i < count; i++) {
      const ratio = sides[i] / (largest || 1), term = ratio * ratio - lost, next = sum + term;
      lost = next - sum - term;
      sum = next;
    }
    return sqrt(sum) * largest;
  },
  [$Symbol.toStringTag]: 'Math',
});

$defineConstants($Math, {
  E: 2.718281828459045,
  LN10: 2.302585092994046,
  LN2: 0.6931471805599453,
  LOG10E: 0.4342944819032518,
  LOG2E: 1.4426950408889634,
  PI: 3.141592653589793,
  SQRT1_2: 0.7071067811865476,
  SQRT2: 1.4142135623730951,
});

$define($globalThis, { Math: $Math });
