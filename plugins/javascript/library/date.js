// provides: Date $Date
// The VM has the calendar, and the methods that read and set fields.
'use strict';

const YEAR = 0, HOUR = 3, LOCAL = 8; // for the variants of those
const FIELDS = ['FullYear', 'Month', 'Date', 'Hours', 'Minutes', 'Seconds', 'Milliseconds', 'Day'];

function $convertDateFields(date, variant, values) {
  const args = [date, $timeOf(date), variant];
  for (let i = 0; i < values.length; i++) $append(args, +values[i]);
  return $apply($updateDate, undefined, args);
}

const text = (time, service) => time === time ? $host(service, time) : 'Invalid Date';
const fullText = time => time === time ? `${$host('dayText', time)} ${$host('clockText', time)}` : 'Invalid Date';

const timeFrom = value => {
  if ($isObject(value)) value = $className(value) === 'Date' ? $timeOf(value) : $toPrimitive(value, 0);
  return typeof value === 'string' ? $parseTime(value) : +value;
};

const prototype = $create($ObjectPrototype);

const $Date = $globalConstructor(function Date(year, month, day, hour, minute, second, millisecond) {
  const count = $argumentCount();
  if (new.target === undefined) return fullText($host('now'));
  const time = count === 1 ? (typeof year === 'number' ? year : typeof year === 'string' ? $parseTime(year) : timeFrom(year))
    : count === 0 ? $host('now') : $localTime(count, year, month, day, hour, minute, second, millisecond);
  return $newDate(time, $getPrototypeOf(this));
}, prototype);

const method = (home, name, native, length, variant = 0) => $putOwn(home, name, 5, $variant(native, name, length, variant));

$define($Date, { now() { return $host('now'); } });
method($Date, 'parse', $parseTime, 1);
method($Date, 'UTC', $utcTime, 7);

for (let field = 0; field < FIELDS.length; field++) {
  const name = FIELDS[field], length = (field < HOUR ? HOUR : 7) - field;
  method(prototype, `get${name}`, $getDateField, 0, field | LOCAL);
  method(prototype, `getUTC${name}`, $getDateField, 0, field);
  if (length === 0) break;
  method(prototype, `set${name}`, $setDateFields, length, field | LOCAL);
  method(prototype, `setUTC${name}`, $setDateFields, length, field);
}
method(prototype, 'getTime', $getTime, 0);
method(prototype, 'valueOf', $getTime, 0);
method(prototype, 'toISOString', $isoText, 0);

const getFullYear = prototype.getFullYear;

$define(prototype, {
  getYear() { return $call(getFullYear, this) - 1900; },
  setYear(year) {
    const time = $timeOf(this);
    year = +year;
    return $updateDate(this, time, YEAR | LOCAL, year > -1 && year < 100 ? 1900 + $trunc(year) : year);
  },
  getTimezoneOffset() { return $trunc(($timeOf(this) - $host('toLocalTime', $timeOf(this))) / 6e4) + 0; },
  setTime(time) {
    $timeOf(this);
    return $setTime(this, +time);
  },

  toString() { return fullText($timeOf(this)); },
  toDateString() { return text($timeOf(this), 'dayText'); },
  toTimeString() { return text($timeOf(this), 'clockText'); },
  toUTCString() { return text($timeOf(this), 'utcDateText'); },
  toLocaleString(locales = undefined, options = undefined) { return $dateToLocale($timeOf(this), 'both', locales, options); },
  toLocaleDateString(locales = undefined, options = undefined) { return $dateToLocale($timeOf(this), 'date', locales, options); },
  toLocaleTimeString(locales = undefined, options = undefined) { return $dateToLocale($timeOf(this), 'time', locales, options); },
  toJSON(key) {
    const object = $toObject(this), time = $toPrimitive(object, 1);
    return typeof time === 'number' && time - time !== 0 ? null : object.toISOString();
  },
});

$define(prototype, { toGMTString: prototype.toUTCString });
$putOwn(prototype, $Symbol.toPrimitive, 4, {
  [$Symbol.toPrimitive](hint) {
    if (!$isObject(this)) throw new $TypeError(`Date.prototype[Symbol.toPrimitive] called on ${$describe(this)}`);
    if (hint !== 'number' && hint !== 'string' && hint !== 'default') throw new $TypeError(`Invalid hint: ${$describe(hint)}`);
    return $ordinaryToPrimitive(this, hint === 'number' ? 1 : 2);
  },
}[$Symbol.toPrimitive]);

// The VM writes a date as JSON by itself while these are as they were.
for (let keys = ['toJSON', 'toISOString', 'valueOf', $Symbol.toPrimitive], i = 0; i < 4; i++) $watch(prototype, keys[i]);
