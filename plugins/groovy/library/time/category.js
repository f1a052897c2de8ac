// provides: $use
// groovy.time: its durations, and the category that makes them of integers.
'use strict';

// A duration's parts are its years, months, days, hours, minutes, seconds and milliseconds.
const UNITS = 'Year Month Day Hour Minute Second Millisecond'.split(' '), CALENDAR_FIELDS = [1, 2, 6, 11, 12, 13, 14], DAYS = 2, SECONDS = 5, MILLIS = 6;
const DateClass = $type('java.util.Date');
const Base = $defineClass('groovy.time.BaseDuration', $ObjectClass, [$Comparable]);
const Duration = $defineClass('groovy.time.Duration', Base), TimeDuration = $defineClass('groovy.time.TimeDuration', Duration);
const Datum = $defineClass('groovy.time.DatumDependentDuration', Base), TimeDatum = $defineClass('groovy.time.TimeDatumDependentDuration', Datum);
const TimeCategory = $defineClass('groovy.time.TimeCategory');

const duration = (type, parts) => {
  const made = $new(type);
  made.parts = [0, 0, 0, 0, 0, 0, 0].slice(parts.length).plus$1(parts.collect$1($intArgument));
  return made;
};

const moved = (date, by, sign) => {
  const calendar = $argument(date, DateClass).toCalendar$0();
  for (let i = 0; i <= MILLIS; i++) calendar.add$2(CALENDAR_FIELDS[i], sign * by.parts[i] | 0);
  return calendar.getTime$0();
};

const between = (end, start) => {
  let rest = $minus($argument(end, DateClass).getTime$0(), start.getTime$0());
  return duration(TimeDuration, [86400000, 3600000, 60000, 1000, 1].collect$1(size => {
    const count = rest.intdiv$1(size);
    rest = $minus(rest, $multiply(count, size));
    return $toKind(count, $INTEGER);
  }));
};

const hasTime = value => $isInstance(value, TimeDuration) || $isInstance(value, TimeDatum);

const combined = (left, right, sign) => {
  const isDatum = $isInstance(left, Datum) || $isInstance($argument(right, Base), Datum);
  const isTimed = hasTime(left) || hasTime(right) && (sign > 0 || $classOf(left) !== Datum);
  return duration(isDatum ? isTimed ? TimeDatum : Datum : isTimed ? TimeDuration : Duration, [0, 1, 2, 3, 4, 5, 6].collect$1(i => left.parts[i] + sign * right.parts[i] | 0));
};

const fromNow = (by, sign, keepsTime) => {
  if (!hasTime(by) && by.parts.slice(DAYS + 1).any$0()) $refuse('Counting from now by a duration of days that also has a time');
  const date = moved(DateClass.new$0(), by, sign);
  return keepsTime ? date : date.clearTime$0();
};

const From = $privateClass('From', $ObjectClass, {
  getNow$0() { return fromNow(this.duration, 1, hasTime(this.duration)); },
  getToday$0() { return this.getNow$0(); },
});

$statics(Duration, { new$5(...parts) { return duration(this, parts); } });
$statics(TimeDuration, { new$4: Duration.new$5, new$5: Duration.new$5 });
$statics(Datum, { new$7: Duration.new$5 });
$statics(TimeCategory, {
  plus$2(date, by) { return moved(date, $argument(by, Base), 1); },
  minus$2(date, other) { return $isInstance(other, DateClass) ? between(date, other) : moved(date, $argument(other, Base), -1); },
});

$methods(Base, {
  getMillis$0() { return this.parts[MILLIS]; },
  plus$1(other) { return $isInstance(other, DateClass) ? moved(other, this, 1) : combined(this, other, 1); },
  minus$1(other) { return combined(this, other, -1); },
  getAgo$0() { return fromNow(this, -1, $classOf(this) === TimeDuration); },
  getFrom$0() {
    const from = $new(From);
    from.duration = this;
    return from;
  },
  toMilliseconds$0() {
    if ($isInstance(this, Datum)) $refuse('The milliseconds of a duration in months or years');
    return [24, 60, 60, 1000].withIndex$0().inject$2($long(this.parts[DAYS]), (sum, step) => $plus($multiply(sum, step.get$1(0)), this.parts[DAYS + 1 + step.get$1(1)]));
  },
  compareTo$1(other) { return $compare(this.toMilliseconds$0(), $argument(other, Base).toMilliseconds$0()); },
  toString$0() {
    const texts = [], millis = this.parts[MILLIS] % 1000 | 0, seconds = this.parts[SECONDS] + (this.parts[MILLIS] / 1000 | 0) | 0;
    for (let i = 0; i < SECONDS; i++) if (this.parts[i] !== 0) texts.push(`${this.parts[i]} ${UNITS[i].toLowerCase()}s`);
    if (this.parts[SECONDS] !== 0 || this.parts[MILLIS] !== 0) texts.push(`${seconds === 0 && millis < 0 ? '-0' : seconds}.${`${$Math.abs(millis) | 0}`.padLeft$2(3, '0')} seconds`);
    return texts.join(', ') || '0';
  },
});

// The category's methods stay in place, and act only while a script uses it.
let depth = 0;

const addUnit = (name, type, index, size) => {
  for (const spelling of [name, `${name}s`]) {
    $Integer.prototype[`get${spelling}$0`] = function () {
      if (depth === 0) this.readMissing$(spelling.toLowerCase());
      return duration(type, [0, 1, 2, 3, 4, 5, 6].collect$1(i => i === index ? $Math.imul(this, size) : 0));
    };
  }
};

addUnit('Week', Duration, DAYS, 7);
UNITS.eachWithIndex$1((name, i) => {
  addUnit(name, i < DAYS ? Datum : i === DAYS ? Duration : TimeDuration, i, 1);
  if (i < MILLIS) Base.prototype[`get${name}s$0`] = function () { return this.parts[i]; };
});

const { plus$1, minus$1 } = DateClass.prototype;

$methods(DateClass, {
  plus$1(other) { return depth > 0 && !$isNumber(other) ? TimeCategory.plus$2(this, other) : $call(plus$1, this, other); },
  minus$1(other) { return depth > 0 && !$isNumber(other) ? TimeCategory.minus$2(this, other) : $call(minus$1, this, other); },
});

function $use(category, closure) {
  if (category !== TimeCategory) $refuse('A category other than TimeCategory');
  depth++;
  try {
    return $closureArgument(closure)();
  } finally {
    depth--;
  }
}
