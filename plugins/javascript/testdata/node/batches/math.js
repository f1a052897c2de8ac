const EDGES = [0, -0, 1, -1, 2, 0.5, -0.5, 2.5, NaN, Infinity, -Infinity, 5e-324, 1e-310, Number.MAX_VALUE, 1e15, 1e21, 1e23, 709.782, 710.4, -745, 22, 0.49999999999999994, 2 ** 52 - 0.5];
const value = () => pick([
  () => pick(EDGES), () => sign() * random(), () => sign() * random() * 10, () => sign() * random() * 750, () => sign() * (1 + random()) * 2 ** (below(2097) - 1074),
  () => 1 + sign() * random() / 2 ** below(53), () => below(200) - 50, () => below(pick([40, 1e5])) * Math.PI / 2, () => sign() * (1 + random()) * 2 ** (below(140) - 70),
])();
const NAMES = ('abs acos acosh asin asinh atan atanh cbrt ceil clz32 cos cosh exp expm1 floor fround log log10 log1p log2 round sign sin sinh sqrt tan tanh trunc ' +
  'pow pow pow atan2 hypot min max imul').split(' ');

for (let i = 0; i < 4 * input.count; i++) {
  const name = NAMES[i % NAMES.length];
  record(name, Array.from({ length: Math[name].length }, value), Math[name]);
}
