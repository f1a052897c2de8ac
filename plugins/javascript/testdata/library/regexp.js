const check = () => {
  // exec and test.
  const match = /(a)(x)?(?<last>b)/.exec('-ab');
  equal([match, match.index, match.input, match.groups, Object.keys(match)], [['ab', 'a', undefined, 'b'], 1, '-ab', { last: 'b' }, ['0', '1', '2', '3', 'index', 'input', 'groups']]);
  const { indices } = /(?<n>a)|(?<m>b)/d.exec('€b');
  equal([indices, indices.groups], [[[1, 2], undefined, [1, 2]], { n: undefined, m: [1, 2] }]);
  const global = /a/g, sticky = /a/y;
  equal([global.test('baa'), global.lastIndex, global.exec('baa').index, global.test('baa'), global.lastIndex], [true, 2, 2, false, 0]);
  sticky.lastIndex = '1';
  equal([sticky.test('ba'), sticky.lastIndex, sticky.test('ba'), sticky.test('ba')], [true, 2, false, false]);
  global.lastIndex = 2 ** 40;
  equal([global.exec('a'), global.lastIndex, /1/.test(1), /undefined/.test()], [null, 0, true, true]);
  throws(TypeError, () => Object.freeze(/a/g).exec('a'));
  equal(Object.freeze(/a/).test('a'), true);

  // match, matchAll and search.
  equal(['a1b22'.match(/\d+/g), 'ab'.match(/\d/g), 'a1'.match(/\d/).index, 'a.'.match('.'), '😀'.match(/(?:)/gu), '😀'.match(/(?:)/g).length], [['1', '22'], null, 1, ['a'], ['', ''], 3]);
  equal([[...'a1b2'.matchAll(/[a-z](\d)/g)], [...'ab'.matchAll('')].length], [[['a1', '1'], ['b2', '2']], 3]);
  throws(TypeError, () => 'a'.matchAll(/a/), 'String.prototype.matchAll called with a non-global RegExp argument');
  equal(['ab'.search(/b/g), 'ab'.search(/b/y), 'ab'.search('c')], [1, -1, -1]);

  // split.
  equal(['a, b'.split(/\s*,\s*/), 'a1b'.split(/(\d)(x)?/), 'ab'.split(/(?:)/), '😀a'.split(/(?:)/u), 'a,b'.split(/,/y)], [['a', 'b'], ['a', '1', undefined, 'b'], ['a', 'b'], ['😀', 'a'], ['a', 'b']]);
  equal([''.split(/a/), ''.split(/a?/), 'ab'.split(/a*?/), 'ab'.split(/a*/), 'a1b'.split(/(\d)/, 2), 'aBc'.split(/(?=[A-Z])|$/)], [[''], [], ['a', 'b'], ['', 'b'], ['a', '1'], ['a', 'Bc']]);

  // replace.
  equal(['a1b2'.replace(/\d/, '#'), 'a1b2'.replace(/([a-z])(\d)/g, '$2$1$'), 'ab'.replace(/x*/g, '€'), 'aab'.replace(/a/gy, '-'), 'ba'.replace(/a/y, '-')], ['a#b2', '1a$2b$', '€a€b€', '--b', 'ba']);
  equal('ab'.replace(/(?<n>a)(x)?/, '$01|$10|$2|$3|$0|$<n>|$<z>|$<n'), 'a|a0||$3|$0|a||$<nb');
  equal('abcdefghijk'.replace(/(.)(.)(.)(.)(.)(.)(.)(.)(.)(.)/, '$10$11'), 'ja1k');
  equal('xab'.replace(/(?<n>a)(y)?/g, (...args) => show(args)), 'x["a", "a", undefined, 1, "xab", {n: "a"}]b');
  equal('😀'.replace(/(?:)/gu, () => 1), '1😀1');
  equal('a b'.replace(/\w/g, outer => 'xy'.replace(/./g, inner => outer + inner)), 'axay bxby');
  global.lastIndex = 1;
  equal(['aa'.replaceAll(global, 'b'), global.lastIndex], ['bb', 0]);
  throws(TypeError, () => 'a'.replaceAll(/a/, ''), 'String.prototype.replaceAll called with a non-global RegExp argument');
};
check();
const [, first] = /(a)/.exec('a');
equal(first, 'a');

// Construction and reflection.
const literal = /a/gi;
equal([RegExp(literal) === literal, `${new RegExp(literal)}`, `${RegExp(literal, 'ysm')}`, `${new RegExp()}`, `${RegExp('/[/]\n\\\n')}`], [true, '/a/gi', '/a/msy', '/(?:)/', '/\\/[/]\\n\\n/']);
equal([RegExp.prototype.global, RegExp.prototype.source, Object.prototype.toString.call(literal)], [undefined, '(?:)', '[object RegExp]']);
equal(`${literal.compile('b', 'u')}`, '/b/u');
throws(SyntaxError, () => RegExp('('), 'Invalid regular expression: /(/: Unterminated group');
throws(SyntaxError, () => RegExp('a', 'gg'), "Invalid flags supplied to RegExp constructor 'gg'");
for (let i = 0; i < 150; i++) equal(new RegExp(`^${i % 70}$`, i & 1 ? 'i' : '').test(i % 70), true);
equal(RegExp.escape?.('1.a b-\n\u2028é\ud800') ?? '\\x31\\.a\\x20b\\x2d\\n\\u2028é\\ud800', '\\x31\\.a\\x20b\\x2d\\n\\u2028é\\ud800');

// The latest match.
/(\d)(\d)/.test('a12b');
/x/.test('no match');
const latest = [RegExp.$1, RegExp.$2, RegExp.$3, RegExp.lastMatch, RegExp['$+'], RegExp.leftContext, RegExp["$'"], RegExp.input];
equal(latest, ['1', '2', '', '12', '2', 'a', 'b', 'a12b']);

// The stack grows with the choices that are open.
equal(/^(?:(a)|ab)*c/.exec(`${'ab'.repeat(20000)}c`)[0].length, 40001);

// Subclasses and patches are heeded.
class Counting extends RegExp {
  static calls = 0;
  exec(s) { Counting.calls++; return super.exec(s); }
}
equal(['a,b'.split(new Counting(',')), 'aa'.replace(new Counting('a', 'g'), 'b'), Counting.calls], [['a', 'b'], 'bb', 6]);
equal('a'.replace({ [Symbol.replace]: (s, r) => s + r }, 'b'), 'ab');

const { exec } = RegExp.prototype;
let calls = 0;
RegExp.prototype.exec = function (s) { calls++; return exec.call(this, s); };
equal([/a/.test('a'), 'a'.match(/a/), 'a'.replace(/a/, 'b'), 'a'.search(/a/), 'a'.split(/b/), calls], [true, ['a'], 'b', 0, ['a'], 5]);
check(); // now by the long way
RegExp.prototype.exec = exec;
