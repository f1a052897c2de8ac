const STYLES = ['long', 'short', 'narrow'];
const amount = () => sign() * pick([0, 1, 2, 3, 11, 21, 22, 103, 1.5, 0.999, 1.0005, 1e6, 2e6, 1234.5678, below(200)]);

for (let i = 0; i < input.count; i += 4) {
  const plural = { type: maybe(0.5, ['ordinal']), minimumFractionDigits: maybe(0.2, [1]), maximumSignificantDigits: maybe(0.1, [1]) };
  record('plural', [anyLocale(), plural, amount()], (l, o, n) => new Intl.PluralRules(l, o).select(n));
  const relative = [anyLocale(), { style: pick(STYLES), numeric: maybe(0.5, ['auto']) }, amount(), pick(['second', 'minutes', 'hour', 'day', 'days', 'week', 'month', 'quarter', 'years', 'eon'])];
  record('relative', relative, (l, o, n, unit) => new Intl.RelativeTimeFormat(l, o)[i % 20 ? 'format' : 'formatToParts'](n, unit));
  const list = [anyLocale(), { style: pick(STYLES), type: maybe(0.7, ['disjunction', 'unit']) }, repeated(4, () => pick(['a', 'Iris', 'hielo', 'hijo', 'ocho', '8', '11', '110', '中']))];
  record('list', list, (l, o, items) => new Intl.ListFormat(l, o)[i % 20 ? 'format' : 'formatToParts'](items));
  const name = pick(['PluralRules', 'RelativeTimeFormat', 'ListFormat', 'NumberFormat', 'DateTimeFormat', 'Collator']);
  const locale = anyLocale()?.replace('default', 'en').concat(pick(['', '', '-u-nu-latn', '-u-hc-h23', '-u-kn', '-u-ca-gregory-kf-upper', '_x']));
  if (name === 'Collator' && locale?.startsWith('sv')) continue; // its order is refused
  record('resolved', [name, locale, name === 'PluralRules' ? plural : { timeZone: 'UTC', hour: 'numeric' }], (n, l, o) => new Intl[n](l, o).resolvedOptions());
}
