// provides: $shuffle
// Random, whose numbers for a seed are fixed by Java's specification.
'use strict';

const Random = $defineClass('java.util.Random');
const ThreadLocalRandom = $defineClass('java.util.concurrent.ThreadLocalRandom', Random);

const MULTIPLIER = 0x5DEECE66Dn, INCREMENT = 11n, MASK = (1n << 48n) - 1n;

const seeded = (type, seed) => {
  const random = $new(type);
  random.state = ($toKind(seed, $BIG_INTEGER) ^ MULTIPLIER) & MASK;
  return random;
};

const unseeded = type => seeded(type, $long($Math.random() * 2 ** 48));

const nextBits = (random, count) => {
  if (random.isSecure$) return $ByteBuffer.wrap$1($bytes($host('randomBytes', 4))).getInt$0() >>> 32 - count | 0;
  random.state = random.state * MULTIPLIER + INCREMENT & MASK;
  return $toKind(random.state >> $toKind(48 - count, $BIG_INTEGER), $INTEGER);
};

const fraction = random => $double((nextBits(random, 26) * 2 ** 27 + nextBits(random, 27)) / 2 ** 53);

$methods(Random, {
  setSeed$1(seed) { $define(this, { state: seeded(Random, $longArgument(seed)).state, spare: undefined }); },
  nextInt$0() { return nextBits(this, 32); },
  nextInt$1(bound) {
    if ($intArgument(bound) <= 0) $raise('IllegalArgumentException', 'bound must be positive');
    let bits = nextBits(this, 31);
    if ((bound & bound - 1) === 0) return bits / (2 ** 31 / bound) | 0;
    while (bits - bits % bound + bound > 2 ** 31) bits = nextBits(this, 31);
    return bits % bound | 0;
  },
  nextInt$2(origin, bound) {
    const span = $intArgument(bound) - $intArgument(origin);
    if (span <= 0) $raise('IllegalArgumentException', 'bound must be greater than origin');
    if (span >= 2 ** 31) $refuse('So wide a range of random numbers');
    if ((span & span - 1) === 0) return (this.nextInt$0() & span - 1) + origin | 0;
    let bits;
    do bits = this.nextInt$0() >>> 1; while (bits - bits % span + span > 2 ** 31);
    return bits % span + origin | 0;
  },
  nextLong$0() { return $plus($multiply($long(nextBits(this, 32)), $long(2 ** 32)), nextBits(this, 32)); },
  nextBoolean$0() { return nextBits(this, 1) !== 0; },
  nextDouble$0() { return fraction(this); },
  nextDouble$1(bound) { return this.nextDouble$2(0, bound); },
  nextDouble$2(origin, bound) {
    const value = fraction(this) * ($doubleArgument(bound) - $doubleArgument(origin)) + $double(origin);
    return value >= origin && value < bound ? $double(value) : $refuse('This range of random numbers');
  },
  nextGaussian$0() {
    let x, y, size, spare = this.spare;
    this.spare = undefined;
    if (spare !== undefined) return spare;
    do size = (x = 2 * fraction(this) - 1) * x + (y = 2 * fraction(this) - 1) * y; while (size >= 1 || size === 0);
    const scale = $Math.sqrt(-2 * $Math.log(size) / size);
    this.spare = $double(y * scale);
    return $double(x * scale);
  },
  nextBytes$1(bytes) {
    for (let i = 0, bits, count = $binary(bytes).length; i < count; i++) bytes[i] = $toKind(bits = i % 4 === 0 ? this.nextInt$0() : bits >> 8, $BYTE);
  },
  ints$2(origin, bound) {
    if ($intArgument(origin) >= $intArgument(bound)) $raise('IllegalArgumentException', 'bound must be greater than origin');
    return $type('java.util.stream.IntStream').generate$1(() => this.nextInt$2(origin, bound));
  },
  ints$3(count, origin, bound) { return this.ints$2(origin, bound).limit$1(count); },
  nextFloat$0() { return $toKind(nextBits(this, 24) / 2 ** 24, $FLOAT); },
});

$statics(Random, {
  new$0() { return unseeded(Random); },
  new$1(seed) { return seeded(Random, $longArgument(seed)); },
});

$statics(ThreadLocalRandom, { current$0() { return unseeded(ThreadLocalRandom); } });

function $shuffle(list, source) {
  const random = source === null ? unseeded(Random) : $argument(source, Random);
  for (let count = list.size$0(); count > 1; count--) list.swap$2(count - 1, random.nextInt$1(count));
  return list;
}
