// provides: $intlRequest $intlNumber $intlCompare $localeCompare $numberToLocale $dateToLocale $changeLocaleCase
// What Intl and the toLocale methods share. The host does their work, given a request:
// the locales, and the options' names and values in turn, all as strings.
'use strict';

const text = value => `${value}`, number = value => `${+value}`, flag = value => `${!!value}`;

// Of useGrouping's values, undefined is the default.
const grouping = value => value === true ? 'always' : !value ? 'never' : (value = `${value}`) === 'true' || value === 'false' ? undefined : value;

// Each gives a class's options in the order that they are read. Most scripts need just one.
const optionsOf = {
  Locale: () => ({ localeMatcher: text }),
  NumberFormat: () => ({
    localeMatcher: text, numberingSystem: text, style: text, currency: text, currencyDisplay: text, currencySign: text,
    unit: text, unitDisplay: text, notation: text, ...digitOptions(), compactDisplay: text, useGrouping: grouping, signDisplay: text,
  }),
  DateTimeFormat: () => ({
    localeMatcher: text, calendar: text, numberingSystem: text, hour12: flag, hourCycle: text, timeZone: text,
    weekday: text, era: text, year: text, month: text, day: text, dayPeriod: text, hour: text, minute: text, second: text,
    fractionalSecondDigits: number, timeZoneName: text, formatMatcher: text, dateStyle: text, timeStyle: text,
  }),
  Collator: () => ({ usage: text, localeMatcher: text, collation: text, numeric: flag, caseFirst: text, sensitivity: text, ignorePunctuation: flag }),
  PluralRules: () => ({ localeMatcher: text, type: text, ...digitOptions() }),
  RelativeTimeFormat: () => ({ localeMatcher: text, numberingSystem: text, style: text, numeric: text }),
  ListFormat: () => ({ localeMatcher: text, type: text, style: text }),
};

const digitOptions = () => ({
  minimumIntegerDigits: number, minimumFractionDigits: number, maximumFractionDigits: number,
  minimumSignificantDigits: number, maximumSignificantDigits: number,
  roundingIncrement: number, roundingMode: text, roundingPriority: text, trailingZeroDisplay: text,
});

const readers = $create(null);

const localeList = locales => {
  if (typeof locales === 'string') return [locales];
  const tags = [];
  if (locales === undefined) return tags;
  locales = $toObject(locales);
  for (let length = $toLength(locales.length), i = 0; i < length; i++) {
    if (!(i in locales)) continue;
    const tag = locales[i];
    if (typeof tag !== 'string' && !$isObject(tag)) throw new $TypeError('Language ID should be string or object.');
    $append(tags, `${tag}`);
  }
  return tags;
};

function $intlRequest(className, locales, options) {
  const tags = localeList(locales), settings = [];
  if (options === undefined) return [tags, settings];
  if (typeof options !== 'object' || options === null) options = $toObject(options);
  for (let reader = readers[className] ??= $listOwn(optionsOf[className](), true), i = 0; i < reader.length; i++) {
    let value = options[reader[i][0]];
    if (value === undefined || (value = reader[i][1](value)) === undefined) continue;
    $append(settings, reader[i][0]);
    $append(settings, value);
  }
  return [tags, settings];
}

// BigInts and strings are formatted with all their digits.
function $intlNumber(request, method, value) {
  if (typeof value === 'number') return $host('NumberFormat', request, method, value);
  value = $toPrimitive(value, 1);
  if (typeof value === 'bigint') return $host('NumberFormat', request, method, 1, `${value}`);
  return $host('NumberFormat', request, method, +value, typeof value === 'string' ? value : '');
}

function $numberToLocale(value, locales, options) {
  return $intlNumber($intlRequest('NumberFormat', locales, options), 'format', value);
}

function $dateToLocale(time, defaults, locales, options) {
  if (time !== time) return 'Invalid Date';
  const request = $intlRequest('DateTimeFormat', locales, options);
  $append(request, defaults);
  return $host('DateTimeFormat', request, 'format', time);
}

// No supported locale has case mappings of its own.
function $changeLocaleCase(change, text, locales) {
  $host('checkLocale', localeList(locales));
  return $call(change, text);
}

// The collation is what the Collator service gives for $collate.
function $intlCompare(request, collation, a, b) {
  return (collation < 0 ? undefined : $collate(a, b, collation)) ?? $host('Collator', request, 'compare', a, b);
}

const isSameList = (a, b) => {
  let i = a.length;
  if (i !== b.length) return false;
  while (i > 0 && a[i - 1] === b[i - 1]) i--;
  return i === 0;
};

// A sort asks for the same collation again and again.
let lastRequest, lastCollation;

function $localeCompare(that, locales, options) {
  if (this == null) throw new $TypeError('String.prototype.localeCompare called on null or undefined');
  const a = `${this}`, b = `${that}`, request = $intlRequest('Collator', locales, options);
  if (lastRequest === undefined || !isSameList(request[0], lastRequest[0]) || !isSameList(request[1], lastRequest[1])) {
    lastCollation = $host('Collator', request, 'collation');
    lastRequest = request;
  }
  return $intlCompare(request, lastCollation, a, b);
}
