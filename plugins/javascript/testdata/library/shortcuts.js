// The VM works out common cases by itself. Each must agree with the general way,
// which the right-hand sides here are written to take.

let seed = 1;
const below = n => (seed = seed * 48271 % 2147483647) % n;
const fraction = () => (below(2 ** 26) * 2 ** 27 + below(2 ** 27)) / 2 ** 53;
const digitsOf = text => text.replace(/e.*|[-.]/g, '').replace(/^0+|0+$/g, '');
const ROUNDS = 300;

for (let i = 0; i < ROUNDS; i++) {
  const size = 10 ** (below(23) - 6);
  for (const x of [fraction() * size, below(1e9) / 7e5, -(fraction() * size).toPrecision(1 + below(17)), size * (1 + (below(5) - 2) * 2 ** -52)]) {
    equal([+`${x}`, digitsOf(`${x}`)], [x, digitsOf(x.toExponential())]);
  }
  const digits = `${below(1e9)}${below(1e9)}${below(10)}`.slice(below(5)), point = below(digits.length + 1);
  const numeral = below(2) ? `${digits.slice(0, point)}.${digits.slice(point)}` : `-0.${'0'.repeat(below(8))}${digits}`;
  equal(+numeral, +`${numeral}e0`);
}
equal(['', ' \n', ' 12 ', '1e3', '1e-3', '-.5', '+5.', '0x1F', '0o7', '0b1', '-Infinity', '9007199254740993.0', '0.' + '0'.repeat(21) + '1'].map(Number),
  [0, 0, 12, 1000, 0.001, -0.5, 5, 31, 7, 1, -Infinity, 9007199254740992, 1e-22]);
equal(['abc', '12px', '2024-01-01', 'Infinite', '1 2', '.', '-', 'e1', '1_0'].filter(text => !isNaN(text)), []);
equal([parseInt('a'), parseInt('a', 11), parseInt(''), parseFloat('a'), parseFloat('Infinity!')], [NaN, 10, NaN, NaN, Infinity]);

const big = () => {
  const size = BigInt([0, 1, 31, 62, 63, 64, 64, 64, 65, 127, 128][below(11)]);
  const noise = BigInt(`0x${Array.from({ length: 8 }, () => below(65536).toString(16).padStart(4, '0')).join('')}`);
  return [noise % (1n << size), (1n << size) - 1n, 1n << size][below(3)];
};
const far = 1n << 200n;
for (let i = 0; i < ROUNDS; i++) {
  const a = big(), b = big(), by = BigInt(below(140));
  equal([a + b, a * b, a & b, a | b, a ^ b, a << by, a >> by, b && a % b, BigInt.asUintN(64, -a)], [
    a + far + b - far, a * far * b / far, a + far & b, (a + far | b) - far, (a + far ^ b) - far,
    a * far * 2n ** by / far, a / 2n ** by, b && a * far % (b * far) / far, BigInt.asUintN(65, -a) % 2n ** 64n,
  ]);
}

const padded = (n, width = 2) => `${n}`.padStart(width, '0');
for (let i = 0; i < ROUNDS; i++) {
  const day = `${padded(below(10000), 4)}-${padded(1 + below(13))}-${padded(1 + below(32))}`;
  const seconds = ['', `:${padded(below(61))}`, `:${padded(below(60))}.${below(10 ** below(8))}`][below(3)];
  const clock = `${padded(below(25))}:${padded(below(61))}${seconds}${['', 'Z', `${'+-'[below(2)]}${padded(below(25))}:${padded(below(61))}`][below(3)]}`;
  equal(Date.parse(`${day}T${clock}`), Date.parse(`${day}t${clock}`));
  if (Date.parse(`${day}T00:00Z`)) equal(Date.parse(day), Date.parse(`${day}T00:00Z`));
}
const early = new Date(5), late = new Date(7);
equal([late - early, +late, early < late, late <= early, early * 2, typeof (early + late)], [2, 7, true, false, 10, 'string']);
equal([early < { valueOf: () => 6 }, Object.assign(new Date(1), { valueOf: () => 9 }) - early], [true, 4]);

for (let i = 0; i < 40; i++) {
  const choices = [() => below(9) - 4, () => fraction() - 0.5, () => [-0, Infinity, -Infinity, '3'][below(4)]];
  const list = Array.from({ length: below(20) }, () => choices[below(2 + i % 2)]());
  equal([...list].sort((a, b) => a - b), [...list].sort((a, b) => +(a - b)));
  equal([...list].sort((a, b) => b - a), [...list].sort((a, b) => +(b - a)));
  equal([...Float64Array.from(list).sort()], list.map(Number).sort((a, b) => a - b || 1 / a - 1 / b));
}

for (const [y, x, quarters] of [[0, 0, 0], [-0, -0, -4], [0, -1, 4], [1, -0, 2], [-1, Infinity, -0], [1, -Infinity, 4], [Infinity, -Infinity, 3], [-Infinity, 1e308, -2], [NaN, 0, NaN]]) {
  equal(Math.atan2(y, x), quarters * Math.PI / 4);
}

const listed = function (change) {
  change(arguments);
  return [[].slice.call(arguments, 1), Array.from(arguments).slice(1), ((first, ...rest) => rest).apply(null, arguments)];
};
equal(listed(() => {}, 1, 2), [[1, 2], [1, 2], [1, 2]]);
equal(listed(args => { args.length = 2; }, 1, 2), [[1], [1], [1]]);
equal(listed(args => { delete args[1]; }, 1, 2), [[, 2], [undefined, 2], [undefined, 2]]);
equal(listed(args => { args[Symbol.iterator] = function* () { yield* 'ab'; }; }, 1), [[1], ['b'], [1]]);

const long = 'x'.repeat(21);
equal([`${long}a` < `${long}b`, `${long}€a` < `${long}€`, `€${long}b` > `€${long}a`, `${long}é`.lastIndexOf('xé'), long.lastIndexOf('', 3)], [true, false, true, 20, 3]);

const ascii = String.fromCharCode(...Array(128).keys()), plain = text => text.replace(/%../g, '').replace(/[a-z\d]/gi, '');
equal([plain(encodeURIComponent(ascii)), plain(encodeURI(ascii))], ["!'()*-._~", "!#$&'()*+,-./:;=?@_~"]);
equal([decodeURIComponent(encodeURIComponent(ascii)), encodeURI('aZ9 é€😀')], [ascii, 'aZ9%20%C3%A9%E2%82%AC%F0%9F%98%80']);
