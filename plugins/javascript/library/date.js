// provides: Date $Date
// A time counts milliseconds since 1970, and is NaN in an invalid date. A local time
// counts them on the local zone's clocks.
'use strict';

const YEAR = 0, MONTH = 1, DAY = 2, HOUR = 3, MINUTE = 4, SECOND = 5, MILLISECOND = 6;
let isUTC; // asked on first use, as the zone belongs to the call

const toLocal = time => (isUTC ??= $host('isZoneUTC')) ? time : $host('toLocalTime', time);
const fromLocal = time => (isUTC ??= $host('isZoneUTC')) ? time : $host('fromLocalTime', time);
const clip = time => time >= -8.64e15 && time <= 8.64e15 ? $trunc(time) + 0 : 0 / 0;
const fullYear = year => year > -1 && year < 100 ? 1900 + $trunc(year) : year;

const weekday = time => ($floor(time / 864e5) % 7 + 11) % 7;

// The time that the arguments of Date or Date.UTC describe.
const fromFields = (count, year, month, day, hour, minute, second, millisecond) => $makeTime(
  fullYear(+year), count > MONTH ? +month : 0, count > DAY ? +day : 1, count > HOUR ? +hour : 0,
  count > MINUTE ? +minute : 0, count > SECOND ? +second : 0, count > MILLISECOND ? +millisecond : 0);

// Sets the fields from first on to those of the values that a setter was given.
const update = (date, isLocal, first, count, a, b, c, d) => {
  let time = $timeOf(date);
  const last = first < HOUR ? DAY : MILLISECOND;
  if (count > last - first) count = last - first + 1;
  const values = [+a, count > 1 ? +b : 0, count > 2 ? +c : 0, count > 3 ? +d : 0];
  if (time === time) time = isLocal ? toLocal(time) : time;
  else if (first === YEAR) time = 0;
  else return time;
  const days = $floor(time / 864e5), fields = first < HOUR ? [0, 0, 0, 0, 0, 0, time - days * 864e5] : [1970, 0, days + 1, 0, 0, 0, 0];
  for (let i = first < HOUR ? YEAR : HOUR; i <= last; i++) fields[i] = i === first || i > first && i < first + count ? values[i - first] : $timeField(time, i);
  time = $apply($makeTime, undefined, fields);
  return $setTime(date, clip(isLocal ? fromLocal(time) : time));
};

const text = (time, service) => time === time ? $host(service, time) : 'Invalid Date';
const fullText = time => time === time ? `${$host('dayText', time)} ${$host('clockText', time)}` : 'Invalid Date';

const timeFrom = value => {
  if ($isObject(value)) value = $className(value) === 'Date' ? $timeOf(value) : $toPrimitive(value, 0);
  return typeof value === 'string' ? $host('parseDate', value) : clip(+value);
};

const prototype = $create($ObjectPrototype);

const $Date = $define($globalConstructor(function Date(year, month, day, hour, minute, second, millisecond) {
  const count = $argumentCount();
  if (new.target === undefined) return fullText($host('now'));
  const time = count === 0 ? $host('now') : count === 1 ? timeFrom(year)
    : clip(fromLocal(fromFields(count, year, month, day, hour, minute, second, millisecond)));
  return $newDate(time, $getPrototypeOf(this));
}, prototype), {
  now() { return $host('now'); },
  parse(string) { return $host('parseDate', `${string}`); },
  UTC(year, month, day, hour, minute, second, millisecond) {
    return clip(fromFields($argumentCount(), year, month, day, hour, minute, second, millisecond));
  },
});

$define(prototype, {
  getFullYear() { return $timeField(toLocal($timeOf(this)), YEAR); },
  getMonth() { return $timeField(toLocal($timeOf(this)), MONTH); },
  getDate() { return $timeField(toLocal($timeOf(this)), DAY); },
  getHours() { return $timeField(toLocal($timeOf(this)), HOUR); },
  getMinutes() { return $timeField(toLocal($timeOf(this)), MINUTE); },
  getSeconds() { return $timeField(toLocal($timeOf(this)), SECOND); },
  getMilliseconds() { return $timeField(toLocal($timeOf(this)), MILLISECOND); },
  getDay() { return weekday(toLocal($timeOf(this))); },

  getUTCFullYear() { return $timeField($timeOf(this), YEAR); },
  getUTCMonth() { return $timeField($timeOf(this), MONTH); },
  getUTCDate() { return $timeField($timeOf(this), DAY); },
  getUTCHours() { return $timeField($timeOf(this), HOUR); },
  getUTCMinutes() { return $timeField($timeOf(this), MINUTE); },
  getUTCSeconds() { return $timeField($timeOf(this), SECOND); },
  getUTCMilliseconds() { return $timeField($timeOf(this), MILLISECOND); },
  getUTCDay() { return weekday($timeOf(this)); },

  setFullYear(year, month, day) { return update(this, true, YEAR, $argumentCount(), year, month, day); },
  setMonth(month, day) { return update(this, true, MONTH, $argumentCount(), month, day); },
  setDate(day) { return update(this, true, DAY, 1, day); },
  setHours(hour, minute, second, millisecond) { return update(this, true, HOUR, $argumentCount(), hour, minute, second, millisecond); },
  setMinutes(minute, second, millisecond) { return update(this, true, MINUTE, $argumentCount(), minute, second, millisecond); },
  setSeconds(second, millisecond) { return update(this, true, SECOND, $argumentCount(), second, millisecond); },
  setMilliseconds(millisecond) { return update(this, true, MILLISECOND, 1, millisecond); },

  setUTCFullYear(year, month, day) { return update(this, false, YEAR, $argumentCount(), year, month, day); },
  setUTCMonth(month, day) { return update(this, false, MONTH, $argumentCount(), month, day); },
  setUTCDate(day) { return update(this, false, DAY, 1, day); },
  setUTCHours(hour, minute, second, millisecond) { return update(this, false, HOUR, $argumentCount(), hour, minute, second, millisecond); },
  setUTCMinutes(minute, second, millisecond) { return update(this, false, MINUTE, $argumentCount(), minute, second, millisecond); },
  setUTCSeconds(second, millisecond) { return update(this, false, SECOND, $argumentCount(), second, millisecond); },
  setUTCMilliseconds(millisecond) { return update(this, false, MILLISECOND, 1, millisecond); },

  getYear() { return $timeField(toLocal($timeOf(this)), YEAR) - 1900; },
  setYear(year) {
    const copy = $newDate($timeOf(this), prototype); // since converting the year may change this
    return $setTime(this, update(copy, true, YEAR, 1, fullYear(+year)));
  },
  getTimezoneOffset() { return $trunc(($timeOf(this) - toLocal($timeOf(this))) / 6e4) + 0; },
  getTime() { return $timeOf(this); },
  valueOf() { return $timeOf(this); },
  setTime(time) {
    $timeOf(this);
    return $setTime(this, clip(+time));
  },

  toString() { return fullText($timeOf(this)); },
  toDateString() { return text($timeOf(this), 'dayText'); },
  toTimeString() { return text($timeOf(this), 'clockText'); },
  toUTCString() { return text($timeOf(this), 'utcDateText'); },
  toLocaleString(locales = undefined, options = undefined) { return $dateToLocale($timeOf(this), 'both', locales, options); },
  toLocaleDateString(locales = undefined, options = undefined) { return $dateToLocale($timeOf(this), 'date', locales, options); },
  toLocaleTimeString(locales = undefined, options = undefined) { return $dateToLocale($timeOf(this), 'time', locales, options); },
  toISOString() {
    const time = $timeOf(this);
    if (time !== time) throw new $RangeError('Invalid time value');
    return $isoText(time);
  },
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
