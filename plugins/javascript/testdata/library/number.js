equal([Number(), Number(undefined), Number(' 0x1f '), Number('1e3'), Number('1_0'), Number(null), Number([7]), Number(2n ** 64n), Number(Object(3n))], [0, NaN, 31, 1000, NaN, 0, 7, 2 ** 64, 3]);
equal(new Number('5') + 1, 6);
equal([Number.isInteger(2 ** 60), Number.isSafeInteger(2 ** 53), Number.isFinite('1'), isFinite('1'), Number.isNaN('x'), isNaN('x')], [true, false, false, true, false, true]);
equal(Number.parseFloat === parseFloat, true);

// toFixed rounds the double's exact value, also where scaling it lands on a half.
equal([1.005, 1.045, 8.345, 0.125, -0.001, -0, 1e21].map(x => x.toFixed(2)), ['1.00', '1.04', '8.35', '0.13', '-0.00', '0.00', '1e+21']);
equal([2.5.toFixed(), 0.1.toFixed(20), 1.5.toFixed({ valueOf: () => 1 }), 25..toPrecision(1)], ['3', '0.10000000000000000555', '1.5', '3e+1']);
throws(RangeError, () => 1..toFixed(101), 'toFixed() digits argument must be between 0 and 100');
throws(RangeError, () => 1..toString(1));
throws(TypeError, () => Number.prototype.toFixed.call('1'));

equal([parseInt('12px'), parseInt(' -0x1F'), parseInt('-0'), parseInt('11', '2'), parseInt('z', 37), parseFloat('1.5e3kg'), parseFloat('1em')], [12, -31, -0, 3, NaN, 1500, 1]);
const prose = ' and so on'.repeat(300_000);
equal([parseInt(' 12' + prose), parseFloat(' 1e2' + prose)], [12, 100]);
equal([+('1' + '0'.repeat(20_000) + 'e-20000'), +('0.' + '0'.repeat(20_000) + '1e20001')], [1, 1]);

equal([Math.round(-0.5), Math.round(0.49999999999999994), Math.max(), Math.min(0, -0), Math.max(-0, 0), Math.max(1, '3', { valueOf: () => 2 }), Math.min(NaN, 1)], [-0, 0, -Infinity, -0, 0, 3, NaN]);
equal([Math.log10(1e15), 1.05 ** 10, (-8) ** (1 / 3), 1 ** Infinity, Math.hypot(), Math.hypot(NaN, Infinity), Math.hypot(3, 4, 12), Math.sin(1e22)], [15, 1.6288946267774422, NaN, NaN, 0, Infinity, 13, -0.8522008497671888]);
const draws = Array.from({ length: 100 }, Math.random);
equal([draws.every(x => x >= 0 && x < 1), new Set(draws).size], [true, 100]);

// A remainder is exact, however far apart its operands are.
for (const [x, y, want] of [
  [2 ** 70 + 2 ** 20, 1e9 + 7, 271064829], [-5.5, 2, -1.5], [0.3, 0.1, 0.09999999999999998], [1.7976931348623157e308, 3, 2],
  [1e308, 7 * 5e-324, 3 * 5e-324], [-(2 ** 60), 4, -0], [-0, 0.5, -0], [0.5, -Infinity, 0.5], [Infinity, 2, NaN], [0.5, 0, NaN], [NaN, 1, NaN], [1, NaN, NaN],
]) equal(x % y, want);
