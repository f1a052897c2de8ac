const value = () => sign() * pick([random() * 10 ** (below(40) - 15), below(1e5) / 1000, below(1e3) / 8, below(2 ** 53), pick([0, NaN, Infinity, 5e-324, 1e21])]);
const PIECES = ['0', '1', '9', '.', 'e', 'E', '-', '+', ' ', 'x', '0x', '0b', '0o', 'f', 'Infinity', '_', '\uFEFF', '12345678901', ','];

function bigInt() {
  const bits = BigInt(pick([0, 1, 8, 31, 32, 62, 63, 64, 130]));
  return BigInt(sign()) * pick([(1n << bits) - BigInt(below(3)), BigInt(below(2 ** 53)) ** 3n % (1n << bits)]);
}

for (let i = 0; i < input.count; i += 3) {
  record('write', [value(), below(pick([5, 5, 30])), 2 + below(35)], (x, digits, radix) =>
    [x.toFixed(digits), x.toPrecision(digits + 1), x.toExponential(digits), x.toExponential(), x.toString(radix), parseInt(x.toString(radix), radix), x % 0.7]);
  record('read', [repeated(5, () => pick(PIECES)).join('')], text => [+text, parseFloat(text), parseInt(text), parseInt(text, 16), parseInt(text, 36), 1n < text, 0n == text]);
  record('bigint', [bigInt(), bigInt(), below(70)], (a, b, n) => [
    a + b, a - b, a * b, b && a / b, b && a % b, a & b, a | b, a ^ b, a << BigInt(n), a >> BigInt(n), -a, ~a, a < b, a + b - b === a, a > Number(a), Number(a),
    a.toString(2 + n % 35), BigInt.asIntN(n, a), BigInt.asUintN(n, a), ++a, --b,
  ]);
}
