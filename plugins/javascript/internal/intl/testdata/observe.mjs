// Prints what Node's Intl does in each locale, for update_test.go to make tables of.
// Usage: node observe.mjs LOCALE... < the names of the time zones, as JSON
import { readFileSync } from 'node:fs';

const WIDTHS = ['short', 'long', 'narrow'];
const table = (keys, value) => Object.fromEntries(keys.map(key => [key, value(key)]).filter(([, v]) => v !== undefined));
const range = (from, to) => Array.from({ length: to - from }, (_, i) => from + i);
const partOf = (parts, type) => parts.find(part => part.type === type)?.value;
const combinations = choices => Object.entries(choices).reduce(
  (all, [name, values]) => all.flatMap(options => values.map(value => ({ ...options, [name]: value }))), [{}]);

// A template has {0} for the number and ¤ for a currency.
const template = parts => parts
  .map(({ type, value }) => /^(integer|group|decimal|fraction|element)$/.test(type) ? '{0}' : type === 'currency' ? '¤' : type === 'minusSign' ? '' : value)
  .join('').replace(/(\{0\})+/, '{0}');

// Keeps the plural forms that differ from the general one.
const plurals = (form, samples = { one: -1, many: 1e6, other: 5 }) =>
  table(Object.keys(samples), name => name === 'other' || form(samples[name]) !== form(samples.other) ? form(samples[name]) : undefined);

const NAMED_CURRENCIES = 'AUD BRL CAD CHF CNY DKK EUR GBP HKD INR JPY KRW MXN NOK NZD PLN RUB SEK SGD TRY TWD USD ZAR'.split(' ');
const RATES = [
  'kilometer-per-hour', 'mile-per-hour', 'meter-per-second', 'mile-per-gallon', 'liter-per-kilometer',
  ...['', 'kilo', 'mega', 'giga'].flatMap(prefix => [`${prefix}bit-per-second`, `${prefix}byte-per-second`]),
];
const CODES = combinations({ a: range(65, 91), b: range(65, 91), c: range(65, 91) }).map(({ a, b, c }) => String.fromCharCode(a, b, c));
const currencyNames = new Intl.DisplayNames('en', { type: 'currency', fallback: 'none' });
const CURRENCIES = CODES.filter(code => currencyNames.of(code));

function numbers(locale) {
  const parts = (value, options) => new Intl.NumberFormat(locale, options).formatToParts(value);
  const money = (currency, options) => ({ style: 'currency', currency, maximumFractionDigits: 0, ...options });
  const symbol = (code, currencyDisplay) => partOf(parts(1, money(code, { currencyDisplay })), 'currency');
  const euros = options => money('EUR', { currencyDisplay: 'narrowSymbol', ...options });
  const compact = options => range(0, 20).map(magnitude => {
    const at = value => parts(value * 10 ** magnitude, { ...options, notation: 'compact', useGrouping: false });
    const digits = partOf(at(2), 'integer').length, forms = plurals(n => template(at(n)), digits === 1 ? { one: -1, other: 5 } : { other: 5 });
    return { from: magnitude, shift: magnitude + 1 - digits, forms: partOf(at(1), 'integer') ? forms : { ...forms, 1: template(at(1)) } };
  }).filter(({ shift }, i, all) => i === 0 || shift !== all[i - 1].shift);
  const groupSize = options => parts(1e9, options).filter(part => part.type === 'integer').at(-2).value.length;
  const accounting = parts(-5, euros({ currencySign: 'accounting' }));
  return {
    decimal: partOf(parts(0.5), 'decimal'),
    group: partOf(parts(1e6), 'group'),
    groupSize: groupSize({}),
    accountsGroupSize: groupSize(euros({ currencySign: 'accounting' })),
    minus: partOf(parts(-1), 'minusSign'),
    exponent: partOf(parts(1, { notation: 'scientific' }), 'exponentSeparator'),
    leastGrouped: partOf(parts(1000), 'group') ? 4 : 5,
    percent: template(parts(5, { style: 'percent' })),
    compactPercent: table(WIDTHS, unitDisplay => plurals(n => template(parts(n, { style: 'unit', unit: 'percent', unitDisplay, notation: 'compact' })), { one: -1, other: 5 })),
    currency: template(parts(5, euros())),
    debt: partOf(accounting, 'minusSign') ? undefined : template(accounting),
    compact: { short: compact({}), long: compact({ compactDisplay: 'long' }), currency: compact(euros()) },
    symbols: table(CURRENCIES, code => symbol(code, 'symbol') === code ? undefined : symbol(code, 'symbol')),
    narrowSymbols: table(CURRENCIES, code => symbol(code, 'narrowSymbol') === symbol(code, 'symbol') ? undefined : symbol(code, 'narrowSymbol')),
    currencyNames: table(NAMED_CURRENCIES, code => plurals(n => template(
      parts(n, money(code, { currencyDisplay: 'name' })).map(part => part.type === 'currency' ? { value: part.value } : part)))),
    units: table([...Intl.supportedValuesOf('unit'), ...RATES], unit =>
      table(WIDTHS, unitDisplay => plurals(n => template(parts(n, { style: 'unit', unit, unitDisplay }))))),
  };
}

// On this day all fields differ, the numeric ones have one digit, and the names
// show whether they are the kind that stands alone.
const PROBE = Date.UTC(2003, 8, 7, 4, 5, 6, 789);
const DIGITS = [undefined, 'numeric', '2-digit'], NAMES = [undefined, ...WIDTHS];

function dates(locale) {
  const formatter = options => new Intl.DateTimeFormat(locale, { timeZone: 'UTC', ...options });
  const names = (type, times, others) => WIDTHS.map(width => times.map(time => partOf(formatter({ [type]: width, ...others }).formatToParts(time), type)));
  const months = range(0, 12).map(month => Date.UTC(2003, month)), days = range(7, 14).map(day => Date.UTC(2003, 8, day));
  const words = {
    G: names('era', [-1e14, 0], {}),
    M: names('month', months, { day: 'numeric' }), L: names('month', months, {}),
    E: names('weekday', days, { year: 'numeric', month: 'long', day: 'numeric' }), c: names('weekday', days, {}),
    a: [[0, 5e7].map(time => partOf(formatter({ hour: 'numeric', hour12: true }).formatToParts(time), 'dayPeriod'))],
  };
  const named = (symbols, index, value, asked) => {
    for (const width of [WIDTHS.indexOf(asked), 0, 1, 2]) {
      for (const symbol of symbols) if (words[symbol][width]?.[index] === value) return symbol.repeat(3 + width);
    }
    throw new Error(`${locale} has the unknown name ${value}`);
  };
  const pattern = options => formatter(options).formatToParts(PROBE).map(({ type, value }) => {
    const style = options.dateStyle && (/full|long/.test(options.dateStyle) ? 'long' : 'short');
    switch (type) {
      case 'literal': return value;
      case 'era': return `{${named('G', 1, value, options.era)}}`;
      case 'weekday': return `{${named('Ec', 0, value, style ?? options.weekday)}}`;
      case 'month': return `{${/^\d+$/.test(value) ? 'M'.repeat(value.length) : named('ML', 8, value, style ?? options.month)}}`;
      case 'year': return value.length === 2 ? '{yy}' : '{y}';
      case 'dayPeriod': return '{a}';
      case 'timeZoneName': return value === 'UTC' ? '{z}' : value.endsWith(':00') ? '{zzzz}' : value.endsWith('0') ? '{zzz}' : '{zz}';
      default: return `{${{ day: 'd', hour: 'h', minute: 'm', second: 's', fractionalSecond: 'S' }[type].repeat(value.length)}}`;
    }
  }).join('');
  const glue = date => {
    const time = { hour: 'numeric', minute: 'numeric', timeZoneName: 'short' };
    return pattern({ ...date, ...time }).replace(pattern(date), '{0}').replace(pattern(time), '{1}');
  };
  const dayFields = combinations({ era: NAMES, weekday: NAMES, year: DIGITS, month: [...DIGITS, ...WIDTHS], day: DIGITS })
    .filter(o => (o.weekday || o.year || o.month || o.day) && (o.year || !o.era) && (o.month || !o.year || !o.day) && (o.day || !o.weekday || !o.year && !o.month));
  const clockFields = combinations({
    weekday: NAMES, timeZoneName: [undefined, 'short', 'long', 'shortOffset', 'longOffset'], fractionalSecondDigits: [undefined, 1, 2, 3],
    hourCycle: ['h12', 'h23', 'h11', 'h24'], hour: DIGITS, minute: DIGITS, second: DIGITS,
  }).filter(o => (o.hour || o.minute || o.second) && (o.minute || !o.hour || !o.second) && (o.second || !o.fractionalSecondDigits) && !(o.weekday && o.timeZoneName));
  const styles = ['', 'full', 'long', 'medium', 'short'], ymd = { year: 'numeric', day: 'numeric' };
  const stylePattern = key => {
    const [dateStyle, timeStyle, cycle] = key.split(',').map(value => value || undefined), plain = { h11: 'h12', h24: 'h23' }[cycle];
    const own = pattern({ dateStyle, timeStyle, hourCycle: cycle });
    return plain && own === pattern({ dateStyle, timeStyle, hourCycle: plain }) ? undefined : own;
  };
  const west = formatter({ timeZone: 'Etc/GMT+1', timeZoneName: 'shortOffset' }).formatToParts(0);
  return {
    samples: [...dayFields, ...clockFields].map(options => ({
      options: Object.entries(options).filter(([, value]) => value).flat().map(String), pattern: pattern(options),
    })),
    dates: {
      hourCycle: formatter({ hour: 'numeric' }).resolvedOptions().hourCycle,
      offsetPrefix: partOf(west, 'timeZoneName').slice(0, 3),
      offsetMinus: partOf(west, 'timeZoneName')[3],
      words,
      glue: { full: glue({ ...ymd, month: 'long', weekday: 'long' }), long: glue({ ...ymd, month: 'long' }), medium: glue({ ...ymd, month: 'short' }), short: glue({ ...ymd, month: 'numeric' }) },
      styles: table(combinations({ date: styles, time: styles, cycle: ['', 'h11', 'h12', 'h23', 'h24'] })
        .filter(({ date, time, cycle }) => time ? cycle : date && !cycle).map(key => Object.values(key).join()), stylePattern),
    },
  };
}

function phrases(locale) {
  const relative = (unit, style) => {
    const parts = (n, numeric) => new Intl.RelativeTimeFormat(locale, { style, numeric }).formatToParts(n, unit);
    const samples = { one: 1, many: 1e6, other: 5 };
    return {
      past: plurals(n => template(parts(-n)), samples),
      future: plurals(n => template(parts(n)), samples),
      named: table(range(-2, 3), n => partOf(parts(n, 'auto'), 'integer') ? undefined : parts(n, 'auto')[0].value),
    };
  };
  const list = (type, style) => {
    const joints = items => new Intl.ListFormat(locale, { type, style }).formatToParts(items).filter(part => part.type === 'literal').map(part => part.value);
    const [middle = '', end = ''] = joints(['a', 'b', 'c']);
    return { pair: joints(['a', 'b'])[0] ?? '', middle, end };
  };
  return {
    relative: table('second minute hour day week month quarter year'.split(' '), unit => table(WIDTHS, style => relative(unit, style))),
    lists: table(['conjunction', 'disjunction', 'unit'], type => table(WIDTHS, style => list(type, style))),
  };
}

// A zone has a name for each of its offsets. Going back in time, another record starts
// where an offset had another name.
function zones(locales, spellings) {
  const canonical = table(spellings, timeZone => {
    try { return new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone; } catch { return undefined; }
  });
  const names = [], MINUTE = 6e4, WEEK = 6048e5;
  const records = timeZone => {
    const namer = (locale, timeZoneName) => {
      const format = new Intl.DateTimeFormat(locale, { timeZone, timeZoneName, second: 'numeric' });
      return time => partOf(format.formatToParts(time), 'timeZoneName');
    };
    const offsetAt = namer('en', 'longOffset'), englishAt = namer('en', 'long'), found = [];
    let english = {}, offsets = {};
    const namers = locales.map(locale => ['short', 'long'].map(width => namer(locale, width)));
    const secondsAt = time => {
      const [, sign, hours, minutes, seconds = 0] = offsetAt(time).match(/([+-])(\d+):(\d+):?(\d+)?/);
      return `${sign}1` * (hours * 3600 + minutes * 60 + +seconds) || 0;
    };
    for (let time = Date.UTC(2028, 0); time > 0; time -= WEEK) {
      const offset = secondsAt(time), name = englishAt(time);
      if ((english[offset] ??= name) !== name) {
        let since = time + WEEK;
        while (english[secondsAt(since - MINUTE)] === englishAt(since - MINUTE)) since -= MINUTE;
        found.push({ since: since / 1000, names: offsets });
        [english, offsets] = [{ [offset]: name }, {}];
      }
      if (offset in offsets) continue;
      const all = JSON.stringify(namers.map(pair => pair.map(name => name(time).replace(/^(GMT|UTC)[+−-].*/, ''))));
      if (!names.includes(all)) names.push(all);
      offsets[offset] = names.indexOf(all);
    }
    return [...found, { since: 0, names: offsets }];
  };
  return {
    zones: { canonical, records: table([...new Set(Object.values(canonical))], records) },
    zoneNames: table(locales, locale => names.map(all => JSON.parse(all)[locales.indexOf(locale)])),
  };
}

// Lists the characters in order, those that differ only in accent or case together.
function collation() {
  const characters = (pattern, ...blocks) => blocks.flatMap(([from, to]) => range(from, to)).map(c => String.fromCodePoint(c)).filter(c => pattern.test(c));
  const { compare } = new Intl.Collator('en'), { compare: compareBase } = new Intl.Collator('en', { sensitivity: 'base' });
  const classes = [];
  let single = '';
  for (const c of characters(/[^\p{Cn}\p{Co}\p{Cs}\p{Ideographic}\p{Radical}]|[〆〇]/u, [0, 0x20000], [0xE0000, 0xE0200]).sort(compare)) {
    if (classes.length > 0 && compareBase(classes.at(-1).members[0], c) === 0) classes.at(-1).members.push(c);
    else {
      const isSingle = single === '' || compareBase(single + '\uFFFF', c) < 0; // or else it counts as several letters
      classes.push({ members: [c], isSingle });
      if (isSingle && compareBase(c, '') > 0) single = c;
    }
  }
  const han = locale => characters(/./u, [0x4E00, 0x9FF0]).sort(new Intl.Collator(locale).compare).join('');
  return { classes, ignorable: classes[0].members.filter(c => compare(c, '') === 0).join(''), han: table(['en', 'ja', 'zh'], han) };
}

const locales = process.argv.slice(2);
const digitsOf = currency => new Intl.NumberFormat('en', { style: 'currency', currency }).resolvedOptions().maximumFractionDigits;
console.log(JSON.stringify({
  locales: table(locales, locale => ({ numbers: numbers(locale), ...dates(locale), ...phrases(locale) })),
  currencyDigits: table(CURRENCIES, code => digitsOf(code) === 2 ? undefined : digitsOf(code)),
  ...zones(locales, JSON.parse(readFileSync(0))),
  collation: collation(),
}));
