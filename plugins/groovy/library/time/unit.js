// provides: $ChronoUnit
// ChronoUnit and TimeUnit.
'use strict';

const DAY = 86400e9, MONTH = 2629746e9;
const $ChronoUnit = $defineEnum('java.time.temporal.ChronoUnit', 'NANOS MICROS MILLIS SECONDS MINUTES HOURS HALF_DAYS DAYS WEEKS MONTHS YEARS DECADES CENTURIES MILLENNIA',
  [$defineInterface('java.time.temporal.TemporalUnit')]);

const titles = 'Nanos Micros Millis Seconds Minutes Hours HalfDays Days Weeks Months Years Decades Centuries Millennia'.split(' ');
const sizes = [1, 1e3, 1e6, 1e9, 60e9, 3600e9, DAY / 2, DAY, DAY * 7], months = [1, 12, 120, 1200, 12000];
for (const unit of $ChronoUnit.constants) {
  unit.title = titles[unit.ordinal];
  unit.months = unit.ordinal < sizes.length ? 0 : months[unit.ordinal - sizes.length];
  unit.nanos = sizes[unit.ordinal] ?? unit.months * MONTH;
}

// Java has two more units, ERAS and FOREVER.
const incomplete = () => $refuse('Listing every ChronoUnit');
$statics($ChronoUnit, {
  values$0: incomplete,
  iterator$0: incomplete,
  valueOf$1(name) { return this[`$${$textArgument(name)}`] ?? (name === 'ERAS' || name === 'FOREVER' ? incomplete() : $raise('IllegalArgumentException', `No enum constant ${this.name}.${name}`)); },
});

$methods($ChronoUnit, {
  truncate$(t) {
    if (this.nanos > DAY) $raise('java.time.temporal.UnsupportedTemporalTypeException', 'Unit is too large to be used for truncation');
    return t.moved$(t.day, t.nano - t.nano % this.nanos);
  },
  next$0: incomplete,
  previous$0: incomplete,
  toString$0() { return this.title; },
  isDateBased$0() { return this.nanos >= DAY; },
  isTimeBased$0() { return this.nanos < DAY; },
  addTo$2(t, n) { return $argument(t, $time.Base).plus$2(n, this); },
  between$2(start, end) { return $argument(start, $time.Base).until$2(end, this); },
  getDuration$0() { return this.nanos < 1e9 ? $Duration.make$(0, this.nanos) : $Duration.make$(this.months * 2629746 || this.nanos / 1e9, 0); },
});

const TimeUnit = $defineEnum('java.util.concurrent.TimeUnit', 'NANOSECONDS MICROSECONDS MILLISECONDS SECONDS MINUTES HOURS DAYS');

const convert = (n, from, to) => {
  const size = sizes[from === 6 ? 7 : from], wanted = sizes[to === 6 ? 7 : to];
  if (size < wanted) return $longArgument(n).intdiv$1($long(wanted / size));
  return $Math.abs($double($longArgument(n))) * (size / wanted) < 9e18 ? $multiply($long(n), $long(size / wanted)) : $refuse('An amount of time this large');
};

$methods(TimeUnit, {
  convert$2(n, unit) { return convert(n, $argument(unit, TimeUnit).ordinal, this.ordinal); },
  convert$1(duration) { return $argument(duration, $Duration).count$(this.toChronoUnit$0().nanos); },
  toChronoUnit$0() { return $ChronoUnit.constants[this.ordinal === 6 ? 7 : this.ordinal]; },
  sleep$1(n) { $sleep(this.toMillis$1(n)); },
  toNanos$1(n) { return convert(n, this.ordinal, 0); },
  toMicros$1(n) { return convert(n, this.ordinal, 1); },
  toMillis$1(n) { return convert(n, this.ordinal, 2); },
  toSeconds$1(n) { return convert(n, this.ordinal, 3); },
  toMinutes$1(n) { return convert(n, this.ordinal, 4); },
  toHours$1(n) { return convert(n, this.ordinal, 5); },
  toDays$1(n) { return convert(n, this.ordinal, 6); },
});
