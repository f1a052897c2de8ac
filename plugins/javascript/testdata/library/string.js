// Construction, first of all as the new.target of another function.
equal([Reflect.construct(function () {}, [], String) instanceof String, new String('a').length], [true, 1]);
equal([String(), String(undefined), String(Symbol('s')), String(1n), typeof new String('a'), new String('ab').length], ['', 'undefined', 'Symbol(s)', '1', 'object', 2]);
throws(TypeError, () => new String(Symbol()));
equal(String.fromCharCode(65, 65536 + 66, { valueOf: () => 0x20AC }), 'AB€');
equal(String.fromCodePoint(0x1F600, 97), '😀a');
throws(RangeError, () => String.fromCodePoint(1.5), 'Invalid code point 1.5');
equal(String.raw`a\n${1}b`, 'a\\n1b');

// Reading and cutting.
equal(['abc'.at(-1), 'abc'.at(3), 'abc'.charAt(1.9), 'abc'.charAt(-1), 'abc'.charCodeAt(3), 'abc'.charCodeAt()], ['c', undefined, 'b', '', NaN, 97]);
equal(['😀'.codePointAt(0), '😀'.codePointAt(1), '😀'.codePointAt(2)], [0x1F600, 0xDE00, undefined]);
equal(['abcdef'.slice(-3, -1), 'abcdef'.slice(4, 2), 'abcdef'.substring(4, -2), 'abcdef'.substr(-4, 2), 'abcdef'.substr(1, -1)], ['de', '', 'abcd', 'cd', '']);
equal(['\ufeff\u00a0 a\u2029\n'.trim(), ' a '.trimStart(), ' a '.trimEnd(), '\u180e\x85'.trim()], ['a', 'a ', ' a', '\u180e\x85']);
throws(TypeError, () => ''.trim.call(null), 'String.prototype.trim called on null or undefined');

// Extending.
equal(['5'.padStart(3, 0), 'a'.padEnd(6, '€bc'), 'a'.padStart(3), 'a'.padEnd(9, ''), 'ab'.repeat(2.9), 'ab'.repeat(NaN), ''.repeat(2 ** 40)], ['005', 'a€bc€b', '  a', 'a', 'abab', '', '']);
throws(RangeError, () => 'a'.repeat(-1), 'Invalid count value: -1');
throws(RangeError, () => 'ab'.repeat(2 ** 29));
throws(RangeError, () => 'a'.padEnd(2 ** 53), 'Invalid string length');
equal(['a'.concat(1, null, {}), 'a'.concat(), 'a'.concat(undefined), String.fromCodePoint()], ['a1null[object Object]', 'a', 'aundefined', '']);
equal('a'.link('"'), '<a href="&quot;">a</a>');

// Arguments are converted once each, in order.
let order = '';
const noted = (name, value) => ({ toString() { order += name; return value; } });
equal(''.includes.call(noted('t', 'abc'), noted('s', 'b'), noted('p', '1')), true);
equal(''.split.call(noted('t', 'a-b'), noted('s', '-'), noted('l', '1')), ['a']);
equal(''.replace.call(noted('t', 'a-b'), noted('s', '-'), noted('r', '+')), 'a+b');
equal(['abc'.slice(0, noted('', undefined)), 'a'.padEnd(3, noted('', undefined))], ['', 'aun']);
equal(order, 'tsptlstsr');
throws(TypeError, () => 'a'.startsWith(/a/), 'First argument to String.prototype.startsWith must not be a regular expression');

// Searching agrees with the plain way, at every alignment and in both widths.
let seed = 1;
const random = n => (seed = seed * 16807 % 2147483647) % n;
const word = (letters, length) => length === 0 ? '' : letters[random(letters.length)] + word(letters, length - 1);
const alphabets = ['ab', 'a\0\x01', 'a\xe1\u0161', 'a\u0100\u0101'];
for (let round = 0; round < 200; round++) {
  const text = word(alphabets[random(4)], random(24)), part = word(alphabets[random(4)], random(4)), from = random(10);
  let first = -1, last = -1;
  for (let i = 0; i + part.length <= text.length; i++) {
    if (text.slice(i, i + part.length) !== part) continue;
    if (first < 0 && (i >= from || i === text.length)) first = i;
    if (i <= from) last = i;
  }
  equal([text.indexOf(part, from), text.lastIndexOf(part, from), text.startsWith(part, from)], [first, last, first >= 0 && first <= from]);
}
equal(['abc'.endsWith('b', 2), 'abc'.endsWith('abcd'), 'abab'.lastIndexOf('ab', NaN)], [true, false, 2]);

// Repetitive text takes linear time.
const run = 'a'.repeat(200000), needle = `${run.slice(150000)}b${run.slice(150000)}`;
equal([run.indexOf(needle), (run + needle).indexOf(needle)], [-1, 200000]);

// Splitting and replacing.
equal(['a,b,'.split(','), 'abc'.split(''), ''.split(''), ''.split(','), 'a1b'.split(1), 'ab'.split()], [['a', 'b', ''], ['a', 'b', 'c'], [], [''], ['a', 'b'], ['ab']]);
equal(['a,b,c'.split(',', 2), 'a,b'.split(',', 0), 'a,b'.split(',', -1), 'a,b'.split(',', 2 ** 32 + 1)], [['a', 'b'], [], ['a', 'b'], ['a']]);
equal(['aXbX'.replace('X', '€'), 'aXbX'.replaceAll('X', '[$&]'), 'ab'.replaceAll('', '-'), 'aaa'.replaceAll('aa', 'b')], ['a€bX', 'a[X]b[X]', '-a-b-', 'ba']);
equal('abc'.replace('b', "$$|$`|$'|$1|$<a>|$"), 'a$|a|c|$1|$<a>|$c');
equal('a-b-'.replaceAll('-', (...args) => show(args)), 'a["-", 1, "a-b-"]b["-", 3, "a-b-"]');

equal(['a😀'.isWellFormed(), 'a\ud800'.isWellFormed(), '\udc00😀\ud800'.toWellFormed()], [true, false, '\ufffd😀\ufffd']);
