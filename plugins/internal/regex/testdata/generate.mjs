// Writes random patterns and texts with Node's results, one JSON object a line.
//
//   node generate.mjs SEED COUNT > node.jsonl
//
// The committed batch is seed 1, count 1500. REGEX_CASES points the tests at another.

let [state, count] = process.argv.slice(2).map(Number);

function below(n) {
  state = (Math.imul(state, 1103515245) + 12345) >>> 0;
  return Math.floor(((state >>> 8) / 2 ** 24) * n);
}
const pick = (list) => list[below(list.length)];
const some = (least, most, make) => Array.from({ length: least + below(most - least + 1) }, make);

const common = [...'aaabbbc'];
const rare = [...'AB1 \n-éÉſkKKσςΣ😀𐐀𐐨', '\ud83d', '\ude00'];
const classes = String.raw`. . [ab] [^a] [a-c] [^] [] \w \W \d \s \S [^\W] [😀é] [^😀] [\ud83d] \p{Lu} \P{Ll} [^\P{Lu}]`.split(' ');
const setClasses = String.raw`[\w--b] [[a-c]&&[^b]] [\q{ab|abc|c}a] [\q{|ab}] [\q{ab|bb}--\q{bb}] [[^a]--b]`.split(' ');
const assertions = String.raw`^ $ \b \B`.split(' ');
const quantifiers = '* * + + ? ? {2} {0,2} {1,3} {2,} {0} {1}'.split(' ');
const scraps = String.raw`\ \ \ ( ) [ [ ] ] { } {1} {2,1} ? * | - - ^ , a b c k 0 1 8 u x u0061 x61 u{61} p{L} <a> (?<a> (?: (?= && -- q{ab} w _`.split(' ');

function pattern(flags, char) {
  let groups = 0;
  const disjunction = (depth) => some(1, pick([1, 1, 2, 3]), () => some(below(8) ? 1 : 0, 3, () => term(depth)).join('')).join('|');
  const repeat = (atom) => (below(2) ? atom : atom + pick(quantifiers) + pick(['', '', '?']));
  function term(depth) {
    const roll = below(depth > 0 ? 20 : 13);
    if (roll < 7) return repeat(char());
    if (roll < 11) return repeat(pick(flags.includes('v') && below(2) ? setClasses : classes));
    if (roll < 12) return pick(assertions);
    if (roll < 13) return groups ? repeat(`(?:\\${1 + below(groups)})`) : '';
    if (roll < 16) return groups++, repeat(`(${disjunction(depth - 1)})`);
    if (roll < 18) return repeat(`(?:${disjunction(depth - 1)})`);
    return `(${pick(['?=', '?!', '?<=', '?<!'])}${disjunction(depth - 1)})`;
  }
  return disjunction(pick([0, 1, 1, 2, 2, 3]));
}

// Steps through the starts itself, since V8 lets an empty match start inside a surrogate pair.
function search(source, flags, text, start) {
  const sticky = new RegExp(source, flags.replace('y', '') + 'dy');
  for (let at = start; at <= text.length; at += /[uv]/.test(flags) && text.codePointAt(at) > 0xffff ? 2 : 1) {
    sticky.lastIndex = at;
    const match = sticky.exec(text);
    if (match) return Array.from(match.indices).flatMap((span) => span ?? [-1, -1]);
    if (flags.includes('y')) break;
  }
  return null;
}

// JSON cannot carry a lone surrogate to Go, so strings go as the bodies of Go string literals.
const wtf8 = (unit) => [0xed, 0x80 | ((unit >> 6) & 63), 0x80 | (unit & 63)].map((byte) => '\\x' + byte.toString(16)).join('');
const quote = (text) => text.replace(/[\\\n]|\p{Cs}/gu, (c) => ({ '\\': '\\\\', '\n': '\\n' })[c] ?? wtf8(c.charCodeAt(0)));

while (count > 0) {
  const flags = pick(['', '', 'i']) + pick(['', '', 'm', 's']) + pick(['', '', 'u', 'v']) + pick(['', '', '', 'y']);
  const plain = below(2);
  const char = () => pick(plain || below(2) ? common : rare);
  const scrappy = below(5) === 0;
  const source = scrappy ? some(1, 6, () => pick(scraps)).join('') : pattern(flags, char);
  // Node 20 strays from the standard under v: with i, with [^], and with a repeated [^[...]].
  if (flags.includes('v') && (flags.includes('i') || source.includes('[^]'))) continue;
  const test = { source: quote(source), flags };
  try {
    test.runs = some(3, 3, () => {
      const chars = some(0, 9, scrappy ? () => pick([...source, '\x01', '\0']) : char);
      const text = chars.join('');
      const start = below(4) || !text.isWellFormed() ? 0 : chars.slice(0, below(3)).join('').length;
      const inPair = start > 0 && text.codePointAt(start - 1) > 0xffff;
      return { text: quote(text), start: start - inPair, want: search(source, flags, text, start - inPair) };
    });
  } catch {
    test.invalid = true;
  }
  console.log(JSON.stringify(test));
  count--;
}
