// provides: $isoFormat $parseTemporal $localeName $parseFields $builtFormat
// DateTimeFormatter. The host writes and reads the text, and this file makes sense of the fields.
'use strict';

const MODERN = 0, ISO = 1, SECOND = 1e9;
const Formatter = $defineClass('java.time.format.DateTimeFormatter');
const Parsed = $defineClass('java.time.format.Parsed', $type('java.time.temporal.TemporalAccessor'));

function $localeName(locale) { return $show($argument(locale, $type('java.util.Locale'))); }

const formatter = (pattern, dialect, locale, zone, isStrict, name, defaults) => {
  const made = $new(Formatter);
  $define(made, { pattern, dialect, locale, zone, isStrict, name, defaults });
  return made;
};

const DATE = 'uuuu-MM-dd', TIME = 'HH:mm[:ssf]', BOTH = "uuuu-MM-dd'T'HH:mm[:ssf]";
const isoPatterns = {
  ISO_LOCAL_DATE: DATE, ISO_DATE: `${DATE}[ZZZZZ]`, ISO_OFFSET_DATE: `${DATE}ZZZZZ`, BASIC_ISO_DATE: 'uuuuMMdd[XX]', ISO_ORDINAL_DATE: 'uuuu-DDD[ZZZZZ]',
  ISO_LOCAL_TIME: TIME, ISO_TIME: `${TIME}[ZZZZZ]`, ISO_OFFSET_TIME: `${TIME}ZZZZZ`,
  ISO_LOCAL_DATE_TIME: BOTH, ISO_OFFSET_DATE_TIME: `${BOTH}o`, ISO_ZONED_DATE_TIME: `${BOTH}o['['VV']']`, ISO_DATE_TIME: `${BOTH}[ZZZZZ['['VV']']]`,
  ISO_INSTANT: "uuuu-MM-dd'T'HH:mm:ssfZZZZZ", RFC_1123_DATE_TIME: '[EEE, ]d MMM uuuu HH:mm[:ss] R',
};

function $isoFormat(name) {
  return name === 'YEAR_MONTH' ? formatter('uuuu-MM', MODERN, 'en') : formatter(isoPatterns.get$1(name), ISO, 'en', undefined, name !== 'RFC_1123_DATE_TIME', name);
}

for (const name of isoPatterns.keys$()) Formatter[`get${name}$0`] = () => $isoFormat(name);

const ofPattern = (pattern, locale) => {
  $host('checkDatePattern', $textArgument(pattern), MODERN, locale);
  return formatter($show(pattern), MODERN, locale);
};

// The defaults are pairs of a field's name and the value that it has if a text lacks it.
function $builtFormat(pattern, dialect, locale, defaults) {
  $host('checkDatePattern', pattern, dialect, locale);
  return formatter(pattern, dialect, locale, undefined, false, undefined, defaults);
}

const FormatStyle = $defineEnum('java.time.format.FormatStyle', 'FULL LONG MEDIUM SHORT');
const styleOf = style => $argument(style, FormatStyle).ordinal;

// The styles are those of the date and of the time, or -1. They give the pattern anew for each locale.
const ofStyles = (styles, locale, zone) => {
  const made = ofPattern($host('stylePattern', locale, styles[0], styles[1]), locale);
  $define(made, { styles, zone });
  return made;
};

$statics(Formatter, {
  ofLocalizedDate$1(style) { return ofStyles([styleOf(style), -1], 'en_US'); },
  ofLocalizedTime$1(style) { return ofStyles([-1, styleOf(style)], 'en_US'); },
  ofLocalizedDateTime$1(style) { return this.ofLocalizedDateTime$2(style, style); },
  ofLocalizedDateTime$2(date, time) { return ofStyles([styleOf(date), styleOf(time)], 'en_US'); },
  ofPattern$1(pattern) { return ofPattern(pattern, 'en_US'); },
  ofPattern$2(pattern, locale) { return ofPattern(pattern, $localeName(locale)); },
});

const fieldNames = {
  y: 'YearOfEra', u: 'Year', M: 'MonthOfYear', d: 'DayOfMonth', E: 'DayOfWeek', H: 'HourOfDay', h: 'ClockHourOfAmPm', m: 'MinuteOfHour', s: 'SecondOfMinute',
  X: 'OffsetSeconds', Z: 'OffsetSeconds', x: 'OffsetSeconds', o: 'OffsetSeconds', R: 'OffsetSeconds',
};

// The pattern letters of the fields that a temporal has.
const lettersOf = (t, zone, dialect) => {
  if (t.isInstant$) return 'S';
  const local = (t.isMonth$ ? 'GyuQML' : t.day === undefined ? '' : 'GyuQMLYwdDE') + (t.nano === undefined ? '' : 'aHhkKmsSf');
  return local + (t.offset === undefined ? '' : 'XxZoR') + (zone === undefined || dialect === ISO && !zone.isRegion$ ? '' : 'Vz');
};

$methods(Formatter, {
  equals$1: $equalsIfSame,
  withZone$1(zone) {
    return this.styles ? ofStyles(this.styles, this.locale, $time.zone(zone)) : formatter(this.pattern, this.dialect, this.locale, $time.zone(zone), this.isStrict, this.name, this.defaults);
  },
  withLocale$1(locale) {
    if (this.styles) return ofStyles(this.styles, $localeName(locale), this.zone);
    return this.dialect === ISO ? this : formatter(this.pattern, this.dialect, $localeName(locale), this.zone, this.isStrict, undefined, this.defaults);
  },
  withResolverStyle$1(style) {
    if ($argument(style, $type('java.time.format.ResolverStyle')).ordinal === 2 || this.styles || this.dialect === ISO || this.pattern.includes('y') && this.pattern.includes('u')) $refuse('This ResolverStyle on this formatter');
    return formatter(this.pattern, this.dialect, this.locale, this.zone, style.ordinal === 0, undefined, this.defaults);
  },
  getZone$0() { return this.zone; },
  format$1(value) {
    let t = $argument(value, $time.Base);
    const isOnTimeLine = t.isInstant$ || t.offset !== undefined;
    if (this.name === 'ISO_INSTANT') return isOnTimeLine ? $show($Instant.from$1(t)) : $time.lacks('field', 'InstantSeconds');
    if (this.zone !== undefined && isOnTimeLine) t = $Instant.from$1(t).atZone$1(this.zone);
    else if (this.zone !== undefined && this.pattern.includes('z')) $refuse('The name of a zone for a local time');
    const zone = this.zone ?? ($classOf(t).isOffset$ ? undefined : t.zone);
    const text = $host('formatDate', this.pattern, this.dialect, this.locale, lettersOf(t, zone, this.dialect), t.day, t.nano, t.offset, zone?.id);
    if (typeof text === 'string') return text;
    if (text[0] === 'V' || text[0] === 'z') $raiseRoughly('java.time.DateTimeException', `Unable to extract ZoneId from temporal ${$show(t)}`);
    const name = fieldNames.get$1(text[0]);
    return name == null ? $raiseRoughly('java.time.temporal.UnsupportedTemporalTypeException', `Unsupported field: ${text[0]}`) : $time.lacks('field', name);
  },
  parse$1(text) { return parse(this, $textArgument(text)); },
});

$defineEnum('java.time.format.ResolverStyle', 'STRICT SMART LENIENT');

// Gives the fields that a text has, or else the index at which it does not fit.
function $parseFields(pattern, dialect, locale, text) {
  const read = $host('parseDate', pattern, dialect, locale, text);
  if (typeof read === 'number') return read | 0;
  const f = $create(null);
  [f.end, f.zone, f.year, f.shortYear, f.month, f.date, f.yearDay, f.weekday, f.half, f.hour, f.hourTo24, f.hourTo11, f.hourTo12, f.minute, f.second, f.fraction, f.offset] = read;
  return f;
}

const failToParse = (text, index, why, cause) => {
  const message = `Text '${text.length > 64 ? `${text.slice(0, 64)}...` : text}' could not be parsed${why}`;
  const thrown = $newException($DateTimeParseException, message, cause);
  if (cause?.roughMessage !== undefined) thrown.roughMessage = message;
  thrown.text = text;
  thrown.index = index | 0;
  throw thrown;
};

// Runs a step that makes sense of a text, and turns its failure into one of parsing.
const resolving = (text, step) => {
  try {
    return step();
  } catch (error) {
    const cause = $caught(error);
    if (!$isInstance(cause, $type('java.time.DateTimeException'))) throw cause;
    failToParse(text, 0, `: ${cause.roughMessage ?? cause.message}`, cause);
  }
};

const resolveDay = (f, format) => {
  if (f.year === undefined || format.isStrict && format.pattern.includes('y')) return undefined; // a year of no era
  if (f.year === 0 || f.yearDay !== undefined && (f.month ?? f.date) !== undefined) $refuse('Parsing this date');
  if (f.yearDay !== undefined) return $time.checkedYearDay(f.year, f.yearDay);
  if (f.month === undefined || f.date === undefined) return undefined;
  const isClamped = !format.isStrict && f.date > 28 && f.date <= 31 && f.month >= 1 && f.month <= 12;
  return isClamped ? $time.clampedDay(f.year, f.month, f.date) : $time.checkedDay(f.year, f.month, f.date);
};

const resolveNano = (f, isStrict) => {
  let hour = f.hour;
  if ((f.hourTo24 ?? f.hourTo11) !== undefined || hour !== undefined && f.hourTo12 !== undefined) $refuse('Parsing by this pattern of hours');
  if (f.hourTo12 !== undefined && (isStrict || f.hourTo12 !== 0)) $time.inRange(f.hourTo12, 'ClockHourOfAmPm', 1, 12);
  if (f.hourTo12 !== undefined && f.half !== undefined) hour = f.hourTo12 % 12 + f.half * 12 - 12;
  if (hour === undefined && f.half === undefined && !(f.minute > 59 || f.second > 59)) return undefined;
  if (hour === undefined || f.minute === undefined && (isStrict || f.second !== undefined) || f.second === undefined && f.fraction !== undefined) $refuse('Parsing a time that lacks a field');
  $time.inRange(f.minute ?? 0, 'MinuteOfHour', 0, 59);
  if (hour === 24 && !isStrict && !f.minute && !f.second && !f.fraction && f.half === undefined) return 86400 * SECOND;
  const nano = $time.checkedNano(hour, f.minute ?? 0, f.second ?? 0, f.fraction ?? 0);
  if (f.half !== undefined && f.half !== (hour < 12 ? 1 : 2)) $raiseRoughly('java.time.DateTimeException', 'Conflict found: the hour is in the other half of the day');
  return nano;
};

const resolve = (f, format) => {
  for (const [field, value] of format.defaults ?? []) {
    if (field === 'year' && format.pattern.includes('y') && (format.isStrict || (f.year ?? value) !== value)) $refuse('A default YEAR beside a year of the era');
    f[field] ??= value;
  }
  const day = resolveDay(f, format);
  let t = $time.make(Parsed, day, resolveNano(f, format.isStrict));
  if (day !== undefined && f.weekday !== undefined && f.weekday !== $time.weekday(day)) $raiseRoughly('java.time.DateTimeException', 'Conflict found: the date is on another day of the week');
  if (day === undefined && !(format.isStrict && format.pattern.includes('y'))) $define(t, { year: f.year, month: f.month });
  if (f.zone.includes('/') && format.pattern.includes('z') && format.locale !== 'en_US' && format.locale !== 'en') $refuse(`Parsing the name of a zone in the locale ${format.locale}`);
  const zone = f.zone !== '' ? $ZoneId.of$1(f.zone) : format.zone ?? (f.offset === undefined ? undefined : $type('java.time.ZoneOffset').make$(f.offset));
  if (zone === undefined || day === undefined || t.nano === undefined) return t;
  const local = $time.localSeconds(t);
  t.offset = f.offset ?? local - zone.fromLocal$(local);
  t.hasOwnOffset = f.offset !== undefined;
  t.zone = zone;
  return t;
};

// RFC_1123_DATE_TIME is lenient: any field may be a number, of any width.
const NUMBER = '\\d{1,9}+', STICKY = 128;
const rfcParts = [
  `(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun|${NUMBER}), )?`, NUMBER, ' ', `Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|${NUMBER}`, ' ', NUMBER, ' ',
  NUMBER, ':', NUMBER, `(?::${NUMBER})?`, ' ', 'GMT',
];

// The index at which even that fails, or undefined if it may read on.
const rfcMismatch = text => {
  let at = 0;
  for (const part of rfcParts) {
    const match = $matchFrom($variant($regex(`(?i)${part}`), false, STICKY), text, at);
    if (match === null) return part.length > 1 && isSign(text[at]) || text[at] === ':' && isSign(text[at + 1]) ? undefined : at;
    at += match[0].length;
  }
};

const isSign = character => character === '+' || character === '-';

const parse = (format, text) => {
  const isBasic = format.name === 'BASIC_ISO_DATE', hasNoOffset = isBasic && !isSign(text[8]) && text[8] !== 'Z' && text[8] !== 'z';
  const f = $parseFields(format.pattern, format.dialect, format.locale, hasNoOffset ? text.slice(0, 8) : text), fits = typeof f !== 'number' && f.end === text.length;
  if (!fits && format.name === 'RFC_1123_DATE_TIME') {
    const at = rfcMismatch(text) ?? $refuse(`Parsing this text by ${format.name}`);
    failToParse(text, at, ` at index ${at}`);
  }
  if (!fits && isBasic && typeof f !== 'number' && isSign(text[8])) $refuse(`Parsing this offset by ${format.name}`);
  if (typeof f === 'number') failToParse(text, f, ` at index ${f}`);
  if (format.name === 'ISO_INSTANT') {
    if (f.hour === 24 || f.second === 60) $refuse('Parsing an instant at the end of a day');
    if (f.month < 1 || f.month > 12 || f.date < 1 || f.date > $time.monthLength(f.year, f.month) || f.hour > 23 || f.minute > 59 || f.second > 59) failToParse(text, 0, ' at index 0');
  }
  if (!fits) failToParse(text, f.end, `, unparsed text found at index ${f.end | 0}`);
  const parsed = resolving(text, () => resolve(f, format));
  return format.name === 'ISO_INSTANT' ? $Instant.from$1(parsed) : parsed;
};

function $parseTemporal(type, value, format) {
  if (value == null) $raise('NullPointerException', 'text');
  const text = $textArgument(value), parsed = parse(format, text);
  if (parsed.isInstant$ && type !== $Instant) $refuse(`Parsing a ${type.getSimpleName$0()} as an instant`);
  return resolving(text, () => type.from$1(parsed));
}
