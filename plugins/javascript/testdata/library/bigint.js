equal([BigInt(' 0b11 '), BigInt(''), BigInt(true), BigInt(1e21), BigInt({ valueOf: () => 7 })], [3n, 0n, 1n, 10n ** 21n, 7n]);
throws(RangeError, () => BigInt(1.5), 'The number 1.5 cannot be converted to a BigInt because it is not an integer');
throws(SyntaxError, () => BigInt('1n'), 'Cannot convert 1n to a BigInt');
throws(TypeError, () => BigInt(undefined));
throws(RangeError, () => 1n / 0n, 'Division by zero');
throws(RangeError, () => 2n ** -1n);
throws(TypeError, () => 1n >>> 1n);

// Results on both sides of 63 bits are the same values, however they were made.
const most = 2n ** 63n - 1n;
equal([most + 1n, -most - 1n, -most - 2n, most * -1n, most + 1n - 1n === most, (-most - 1n) / -1n], [9223372036854775808n, -9223372036854775808n, -9223372036854775809n, -most, true, most + 1n]);
equal([(-1n) ** (10n ** 30n + 1n), 0n ** 0n, 0n << 10n ** 30n, -5n >> 10n ** 30n, BigInt.asIntN(2 ** 40, -1n)], [-1n, 1n, 0n, -1n, -1n]);
equal([2n ** 53n + 1n > 2 ** 53, 1n < NaN, 1n == '1', 1n < Infinity, 1n < '1.5'], [true, false, true, true, false]);

// Long numerals are converted by halves.
const long = '1' + '0'.repeat(6000) + '987654321'.repeat(1500);
equal(`${BigInt(long)}` === long && BigInt('-' + long).toString() === '-' + long, true);

// The limit is 1,048,576 bits.
const largest = 1n << 1048575n;
equal(largest.toString(16).length, 262144);
for (const past of [() => largest + largest, () => largest * 2n, () => 1n << 1048576n, () => 3n ** 10n ** 9n, () => BigInt('9'.repeat(400_000)), () => BigInt.asUintN(2 ** 40, -1n)]) {
  throws(RangeError, past, 'Maximum BigInt size exceeded: the limit is 1048576 bits');
}
