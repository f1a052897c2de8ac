// provides: $time
// What the classes of java.time are built on. A temporal has a day since 1970, a
// nanosecond of that day, an offset in seconds and a zone, or some of those.
'use strict';

const DAY = 86400, SECOND = 1e9, DAY_NANOS = DAY * SECOND, FIRST_DAY = -719162, LAST_DAY = 2932896;
const floor = $Math.floor;

const $time = $create(null);

$define($time, {
  modulo(n, by) { return n - floor(n / by) * by; },
  padded(n, width) { return '0'.repeat($Math.max(width - `${n | 0}`.length, 0)) + `${n | 0}`; },

  // A long argument, as a number for JavaScript's arithmetic.
  whole(value) { return $kind(value) === $INTEGER ? value : $time.exact($double($longArgument(value))); },
  exact(n) { return $Math.abs(n) < 9e15 ? n : $refuse('A time or an amount of time this large'); },
  int(n) { return $Math.abs(n) <= 0x7FFFFFFF ? n | 0 : $refuse('An amount of time this large'); },

  fail(message) { $raise('java.time.DateTimeException', message); },
  lacks(what, name) { $raise('java.time.temporal.UnsupportedTemporalTypeException', `Unsupported ${what}: ${name}`); },
  inRange(n, field, least, most, range) {
    return n >= least && n <= most ? n | 0 : $time.fail(`Invalid value for ${field} (valid values ${range ?? `${least} - ${most}`}): ${$show($long(n))}`);
  },

  isLeap(year) { return year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0); },
  monthLength(year, month) { return month === 2 ? ($time.isLeap(year) ? 29 : 28) : 30 + (month + (month >> 3)) % 2; },

  // Months and days past their range carry over. Years count from March here, so that leap days come last.
  dayOf(year, month, date) {
    const months = year * 12 + month - 3, y = floor(months / 12);
    return y * 365 + floor(y / 4) - floor(y / 100) + floor(y / 400) + floor(((months - y * 12) * 153 + 2) / 5) + date - 719469;
  },
  checkedDay(year, month, date) {
    $time.inRange(month, 'MonthOfYear', 1, 12);
    if ($time.inRange(date, 'DayOfMonth', 1, 31, '1 - 28/31') > $time.monthLength(year, month)) {
      $time.fail(date === 29 ? `Invalid date 'February 29' as '${year}' is not a leap year` : `Invalid date '${$time.month(month).constantName} ${date}'`);
    }
    return $time.dayOf(year, month, date);
  },
  checkedYearDay(year, n) {
    if ($time.inRange(n, 'DayOfYear', 1, 366, '1 - 365/366') === 366 && !$time.isLeap(year)) $time.fail(`Invalid date 'DayOfYear 366' as '${year}' is not a leap year`);
    return $time.dayOf(year, 1, n);
  },
  clampedDay(year, month, date) { return $Math.min($time.dayOf(year, month, date), $time.dayOf(year, month + 1, 0)); },
  checkedNano(hour, minute, second, nano) {
    const minutes = $time.inRange(hour, 'HourOfDay', 0, 23) * 60 + $time.inRange(minute, 'MinuteOfHour', 0, 59);
    return (minutes * 60 + $time.inRange(second, 'SecondOfMinute', 0, 59)) * SECOND + $time.inRange(nano, 'NanoOfSecond', 0, 999999999);
  },

  // Makes a temporal. Nanoseconds past a day's carry over.
  make(type, day, nano, offset, zone) {
    const t = $new(type), carried = nano === undefined ? 0 : floor(nano / DAY_NANOS);
    if (nano !== undefined) t.nano = nano - carried * DAY_NANOS;
    if (zone !== undefined) {
      t.offset = offset | 0;
      t.zone = zone;
    }
    if (day === undefined) return t;
    if (!(day + carried >= FIRST_DAY && day + carried <= LAST_DAY)) $refuse('A date outside the years 1 to 9999');
    t.day = day + carried | 0;
    const sinceMarch = t.day + 719468, century = (sinceMarch * 4 + 3) / 146097 | 0, inCentury = sinceMarch - (century * 146097 >> 2);
    const year = (inCentury * 4 + 3) / 1461 | 0, inYear = inCentury - (year * 1461 >> 2), month = (inYear * 5 + 2) / 153 | 0;
    t.year = century * 100 + year + (month > 9 ? 1 : 0) | 0;
    t.month = (month + 2) % 12 + 1 | 0;
    t.date = inYear - ((month * 153 + 2) / 5 | 0) + 1 | 0;
    return t;
  },

  // Makes a temporal of what a zone's clocks show at a time.
  at(type, seconds, nano, zone) {
    const offset = zone.offsetAt$(seconds), day = floor((seconds + offset) / DAY);
    return type.make$(day, (seconds + offset - day * DAY) * SECOND + nano, offset, zone);
  },
  atMillis(type, millis, zone) { return $time.at(type, floor(millis / 1000), $time.modulo(millis, 1000) * 1e6, zone); },
  localSeconds(t) { return t.day * DAY + floor(t.nano / SECOND); },
  seconds(t) { return $time.localSeconds(t) - (t.offset ?? 0); },
  millis(t) { return $time.seconds(t) * 1000 + floor(t.nano % SECOND / 1e6); },
  weekday(day) { return $time.modulo(day + 3, 7) + 1 | 0; },

  month(n) { return $type('java.time.Month').constants[n - 1 | 0]; },
  monthArgument(value) { return $isNumber(value) ? $intArgument(value) : $argument(value, $type('java.time.Month')).ordinal + 1; },
  unit(value) { return $argument(value, $type('java.time.temporal.ChronoUnit')); },
  zone(value) { return $argument(value, $type('java.time.ZoneId')); },
  offset(value) { return $argument(value, $type('java.time.ZoneOffset')); },
  utc() { return $type('java.time.ZoneOffset').$UTC; },
  systemZone() { return $type('java.time.ZoneId').systemDefault$0(); },

  dateText(t) { return `${$time.padded(t.year, 4)}-${$time.padded(t.month, 2)}-${$time.padded(t.date, 2)}`; },
  clockText(nanos, needsSeconds) {
    const seconds = nanos / SECOND | 0, text = `${$time.padded(seconds / 3600, 2)}:${$time.padded(seconds / 60 % 60, 2)}`;
    let fraction = `.${$time.padded(nanos % SECOND, 9)}`;
    while (fraction.slice(-3) === '000') fraction = fraction.slice(0, -3);
    if (fraction === '.') fraction = '';
    return needsSeconds || fraction !== '' || seconds % 60 > 0 ? `${text}:${$time.padded(seconds % 60, 2)}${fraction}` : text;
  },
});

const Accessor = $defineInterface('java.time.temporal.TemporalAccessor');
const Temporal = $defineInterface('java.time.temporal.Temporal', Accessor);
$defineInterface('java.time.temporal.TemporalAmount');

const secondsAndNanos = (from, to) => {
  const isOnTimeLine = from.offset !== undefined;
  const seconds = ((to.day ?? 0) - (from.day ?? 0)) * DAY - (isOnTimeLine ? to.offset - from.offset : 0), nanos = to.nano - from.nano;
  return $type('java.time.Duration').make$(seconds, nanos);
};

// The parent of every temporal's class, which has the static make$(day, nano, offset, zone).
$time.Base = $newClass('temporal', Temporal, [$Comparable], undefined, false);

$methods($time.Base, {
  // The same kind of temporal at another local time.
  moved$(day, nano) { return $classOf(this).make$(day, nano, this.offset, this.zone); },
  plusDays$(n) { return this.moved$(this.day + n, this.nano); },
  plusMonths$(n) { return this.moved$($time.clampedDay(this.year, this.month + n, this.date), this.nano); },
  plusTime$(seconds, nanos) {
    const days = floor(seconds / DAY);
    return this.moved$(this.day + days, this.nano + (seconds - days * DAY) * SECOND + nanos);
  },
  plusNanos$(n, size) { return size >= SECOND ? this.plusTime$($time.exact(n * (size / SECOND)), 0) : this.plusTime$(floor(n / (SECOND / size)), $time.modulo(n, SECOND / size) * size); },
  hasUnit$(unit) { return (unit.nanos < DAY_NANOS ? this.nano : this.day) !== undefined; },
  checkedUnit$(unit) { return this.hasUnit$($time.unit(unit)) ? unit : $time.lacks('unit', unit.title); },
  plusUnits$(n, unit) {
    if (this.checkedUnit$(unit).months > 0) return this.plusMonths$(n * unit.months);
    return unit.nanos < DAY_NANOS ? this.plusNanos$(n, unit.nanos) : this.plusDays$(n * (unit.nanos / DAY_NANOS));
  },
  // Groovy adds a number as seconds, or as days to what has no time.
  plusAmount$(amount, sign) {
    if (!$isNumber(amount)) return $argument(amount, $type('java.time.temporal.TemporalAmount')).addTo$(this, sign);
    return this.nano === undefined ? this.plusDays$(sign * $time.whole(amount)) : this.plusTime$(sign * $time.whole(amount), 0);
  },
  durationTo$(end) { return secondsAndNanos(this, end); },
  localOrder$(other) {
    const order = this.year === undefined ? 0 : this.year - other.year || this.month - other.month || this.date - other.date;
    return order || (this.nano === undefined ? 0 : $Math.sign(this.nano - other.nano) | 0);
  },
  timeOrder$(other) { return this.localOrder$(other); },
  peer$(other) { return $argument(other, $classOf(this)); },

  plus$1(amount) { return this.plusAmount$(amount, 1); },
  minus$1(amount) { return this.plusAmount$(amount, -1); },
  plus$2(n, unit) { return this.plusUnits$($time.whole(n), unit); },
  minus$2(n, unit) { return this.plusUnits$(-$time.whole(n), unit); },
  next$0() { return this.plusAmount$(1, 1); },
  previous$0() { return this.plusAmount$(1, -1); },
  until$2(other, unit) {
    let end = $argument(unit, $type('java.time.temporal.ChronoUnit')) && $classOf(this).from$1(other);
    if (this.checkedUnit$(unit).nanos < DAY_NANOS || this.isInstant$) return this.durationTo$(end).count$(unit.nanos);
    if (this.zone !== undefined) end = $time.at($classOf(this), $time.seconds(end), end.nano % SECOND, this.zone);
    let day = end.day;
    if (day > this.day && end.nano < this.nano) day--;
    else if (day < this.day && end.nano > this.nano) day++;
    if (unit.months === 0) return $long((day - this.day) / (unit.nanos / DAY_NANOS));
    end = $time.make($time.Base, day);
    return $long($Math.trunc((((end.year - this.year) * 12 + end.month - this.month) * 32 + end.date - this.date) / 32) / unit.months);
  },
  rightShift$1(end) { return $type(this.nano === undefined ? 'java.time.Period' : 'java.time.Duration').between$2(this, this.peer$(end)); },
  upto$2(end, closure) { walk(this, this.peer$(end), 1, $closureArgument(closure)); },
  downto$2(end, closure) { walk(this, this.peer$(end), -1, $closureArgument(closure)); },
  upto$3(end, unit, closure) { walk(this, this.peer$(end), 1, $closureArgument(closure), $time.unit(unit)); },
  downto$3(end, unit, closure) { walk(this, this.peer$(end), -1, $closureArgument(closure), $time.unit(unit)); },
  isBefore$1(other) { return this.timeOrder$(this.peer$(other)) < 0; },
  isAfter$1(other) { return this.timeOrder$(this.peer$(other)) > 0; },
  compareTo$1(other) { return this.localOrder$(this.peer$(other)); },
  equals$1(other) { return other != null && $classOf(other) === $classOf(this) && this.compareTo$1(other) === 0; },
  hashCode$0() {
    return (this.day === undefined ? 0 : this.year & -2048 ^ (this.year << 11) + (this.month << 6) + this.date) ^ $hash($long(this.nano ?? 0)) ^ (this.offset ?? 0);
  },
  get$1(field) { return fieldOf(field).isLong ? $refuse(`get(${field.constantName})`) : field.read$(this) | 0; },
  getLong$1(field) { return $long(fieldOf(field).read$(this)); },
  getAt$1(field) { return $isText(field) ? $getProperty(this, $show(field)) : this.getLong$1(field); },
  with$1(adjuster) {
    if (typeof adjuster === 'function') $refuse('A closure as the argument of with() on a date or time');
    return $isObject(adjuster) && adjuster.adjust$ !== undefined ? adjuster.adjust$(this) : $refuseArgument(adjuster);
  },
  with$2(field, value) { return fieldOf(field).write$(this, $time.int($time.whole(value))); },
  format$1(format) { return ($isText(format) ? formatters().ofPattern$1(format) : $argument(format, formatters())).format$1(this); },
});

const formatters = () => $type('java.time.format.DateTimeFormatter');
const fieldOf = value => $argument(value, $type('java.time.temporal.TemporalField'));

const walk = (from, to, sign, closure, unit) => {
  if (from.compareTo$1(to) * sign > 0) $raiseRoughly('GroovyRuntimeException', `The argument (${$show(to)}) is on the wrong side of the value (${$show(from)}) it's called on.`);
  if (from.day === undefined || from.nano !== undefined && (unit === undefined || from.zone !== undefined)) $refuse('Counting through these times');
  for (let t = from; t.compareTo$1(to) * sign <= 0; t = unit === undefined ? t.plusAmount$(1, sign) : t.plusUnits$(sign, unit)) {
    if ($arity(closure) > 0) closure(t);
    else closure();
  }
};

// The statics of every temporal's class. One has isoFormat$, and needs$, the parts that make it.
$time.statics = $create(null);
$define($time.statics, {
  now$0() { return this.now$1($time.systemZone()); },
  now$1(source) { return source?.isClock$ ? source.read$(this) : $time.atMillis(this, $host('now'), $time.zone(source)); },
  from$1(t) {
    if ($classOf($argument(t, Accessor)) === this) return t;
    let isEnough = !t.isInstant$;
    for (const part of this.needs$) isEnough &&= t[part] !== undefined && (part !== 'day' || !t.isMonth$);
    if (isEnough && this.needs$.includes('offset') && !this.isOffset$) return $time.at(this, $time.seconds(t), t.nano % SECOND, t.zone);
    if (isEnough && this.isOffset$ && t.hasOwnOffset === false) $refuse('Parsing an OffsetDateTime that has no offset');
    if (isEnough) return this.make$(t.day, t.nano, t.offset, t.zone);
    if (t.constantName !== undefined) $refuseArgument(t);
    $raiseRoughly('java.time.DateTimeException', `Unable to obtain ${this.getSimpleName$0()} from TemporalAccessor: ${$typeName(t)}`);
  },
  parse$1(text) { return $parseTemporal(this, text, $isoFormat(this.isoFormat$)); },
  parse$2(text, format) { return $parseTemporal(this, text, $isText(format) ? formatters().ofPattern$1(format) : $argument(format, formatters())); },
});

$time.defineStatics = (type, own) => {
  $statics(type, $time.statics);
  $statics(type, own);
};
