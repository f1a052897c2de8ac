const ALPHABETS = [
  'aAbB nNzZ-_.0129', ' !"#$%&\'()*+,-./:;<=>?@[\\]^_`{|}~aZ5', 'aáàâäãåAÄeéèêëEÉnñÑoóöøõuüúcç', 'sßSæaeœoøłlŁđdðþzžšıiİ\t\n­', 'аАбеёЁжиийЙяіїєґαάβΩωa',
  '张王李赵刘陈阿巴中国人民北京上海重长a1', 'あアいイかがカガきっつーゃやん日本東京山田ｱａAaя', '😀🤖🥰🎉❤️👍🏽€₹₿—’“aZ1', '가각나한글אבابتकिกเa', 'aāáǎàeēéuüǖǘiī', '001299a.',
].map(letters => [...letters]);

for (let i = 0; i < input.count; i++) {
  const letters = pick(ALPHABETS), some = most => repeated(most, () => pick(letters)).join(''), start = some(2), end = some(1);
  const options = maybe(0.6, [{
    sensitivity: maybe(0.5, ['base', 'accent', 'case', 'variant']), numeric: maybe(0.4, [true]), caseFirst: maybe(0.15, ['upper', 'lower']), ignorePunctuation: maybe(0.1, [true]),
  }]);
  const args = [start + some(2) + end, start + some(2) + end, anyLocale(), options];
  if (args[2]?.startsWith('sv')) continue; // its order is refused
  if (i % 30 === 0) record('resolved', args.slice(2), (l, o) => new Intl.Collator(l, o).resolvedOptions());
  else if (i % 3 === 0) record('plain', args.slice(0, 2), (a, b) => a.localeCompare(b));
  else if (i % 3 === 1) record('localeCompare', args, (a, b, l, o) => a.localeCompare(b, l, o));
  else record('compare', args, (a, b, l, o) => new Intl.Collator(l, o).compare(a, b));
}
