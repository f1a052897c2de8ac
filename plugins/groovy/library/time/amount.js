// provides: $Duration
// Duration and Period.
'use strict';

const SECOND = 1e9, DAY = 86400;
const whole = $time.whole, int = $time.int, trunc = $Math.trunc;
const Amount = $type('java.time.temporal.TemporalAmount');
const $Duration = $defineClass('java.time.Duration', Amount, [$Comparable]);
const Period = $defineClass('java.time.Period', Amount);

// Reads an amount such as P1DT2H, whose units come in the given order, and gives each
// one's numeral, with the sign of the whole last. T has none, and only S a fraction.
const readAmount = (type, text, units) => {
  const fail = () => $raise($DateTimeParseException.name, `Text cannot be parsed to a ${type.getSimpleName$0()}`);
  const numerals = [], sign = text[0] === '-' ? -1 : 1;
  let rest = (sign < 0 || text[0] === '+' ? text.slice(1) : text).toUpperCase(), isTime = !units.includes('T');
  if (rest[0] !== 'P' || rest.length === 1 || rest.slice(-1) === 'T') fail();
  rest = rest.slice(1);
  for (let i = 0; i < units.length; i++) {
    const start = rest[0] === '-' || rest[0] === '+' ? 1 : 0;
    let end = start, point;
    while (rest[end] >= '0' && rest[end] <= '9' || units[i] === 'S' && point === undefined && end > start && (rest[end] === '.' || rest[end] === ',') && (point = end)) end++;
    const isThere = rest[end] === units[i] && (units[i] === 'T' ? end === 0 : end > start && (isTime || i === 0));
    if (isThere && end - (point ?? end) > 10) fail();
    if (isThere && (point ?? end) > 10) $refuse('An amount of time this large');
    numerals.push(isThere && end > 0 ? rest.slice(0, end).replaceAll(',', '.') : '0');
    if (isThere) rest = rest.slice(end + 1);
    isTime ||= isThere && units[i] === 'T';
  }
  if (rest !== '') fail();
  numerals.push(sign);
  return numerals;
};

$methods(Amount, {
  addTo$1(t) { return this.addTo$($argument(t, $time.Base), 1); },
  subtractFrom$1(t) { return this.addTo$($argument(t, $time.Base), -1); },
});

const numberOf = numeral => $double($parseNumber(numeral, $LONG));
const durationOf = (n, size) => size >= SECOND ? $Duration.make$(n * (size / SECOND), 0) : $Duration.make$(trunc(n / (SECOND / size)), n % (SECOND / size) * size);
const exactUnit = unit => $time.unit(unit).nanos <= DAY * SECOND ? unit : $raise('java.time.temporal.UnsupportedTemporalTypeException', 'Unit must not have an estimated duration');
const totalNanos = d => $toKind(d.seconds, $BIG_INTEGER) * 1000000000n + $toKind(d.nano, $BIG_INTEGER);
const ofTotalNanos = n => $Duration.make$($double(n / 1000000000n), $double(n % 1000000000n));
const bigArgument = n => $toKind($longArgument(n), $BIG_INTEGER);

$statics($Duration, {
  make$(seconds, nanos) {
    const d = $new($Duration), carried = $Math.floor(nanos / SECOND);
    d.seconds = $time.exact(seconds + carried);
    d.nano = nanos - carried * SECOND | 0;
    return d;
  },
  getZERO$0() { return this.make$(0, 0); },
  ofDays$1(n) { return this.make$(whole(n) * DAY, 0); },
  ofHours$1(n) { return this.make$(whole(n) * 3600, 0); },
  ofMinutes$1(n) { return this.make$(whole(n) * 60, 0); },
  ofSeconds$1(n) { return this.make$(whole(n), 0); },
  ofSeconds$2(n, nanos) { return this.make$(whole(n), whole(nanos)); },
  ofMillis$1(n) { return durationOf(whole(n), 1e6); },
  ofNanos$1(n) { return durationOf(whole(n), 1); },
  of$2(n, unit) { return durationOf(whole(n), exactUnit(unit).nanos); },
  between$2(start, other) {
    const end = $classOf($argument(start, $time.Base)).from$1(other);
    return start.nano === undefined ? $time.lacks('unit', 'Seconds') : start.durationTo$(end);
  },
  parse$1(text) {
    const [days, , hours, minutes, seconds, sign] = readAmount(this, $textArgument(text), 'DTHMS');
    const [before, fraction] = `${seconds}.`.split('.'), nanos = numberOf(`${seconds[0] === '-' ? '-' : ''}${`${fraction}000000000`.slice(0, 9)}`);
    return this.make$(sign * (numberOf(days) * DAY + numberOf(hours) * 3600 + numberOf(minutes) * 60 + numberOf(before)), sign * nanos);
  },
});

$methods($Duration, {
  addTo$(t, sign) {
    if (t.nano !== undefined) return t.plusTime$(sign * this.seconds, sign * this.nano);
    return this.isZero$0() ? t : $time.lacks('unit', this.seconds === 0 ? 'Nanos' : 'Seconds');
  },
  // How many whole units of so many nanoseconds it has.
  count$(size) {
    const isRounded = this.seconds < 0 && this.nano > 0, seconds = isRounded ? this.seconds + 1 : this.seconds;
    if (size >= SECOND) return $long(seconds / (size / SECOND));
    if ($Math.abs(seconds) * (SECOND / size) > 9e18) $refuse('An amount of time this large');
    return $plus($multiply($long(seconds), SECOND / size | 0), (isRounded ? this.nano - SECOND : this.nano) / size | 0);
  },
  json$() { return { nano: this.nano, negative: this.isNegative$0(), seconds: this.getSeconds$0(), units: ['SECONDS', 'NANOS'], zero: this.isZero$0() }; },
  toString$0() {
    const size = this.abs$0(), sign = this.seconds < 0 ? '-' : '', hours = trunc(size.seconds / 3600), minutes = size.seconds % 3600 / 60 | 0, seconds = size.seconds % 60 | 0;
    const text = `PT${hours > 0 ? `${sign}${$show($long(hours))}H` : ''}${minutes > 0 ? `${sign}${minutes}M` : ''}`;
    if (seconds === 0 && size.nano === 0 && text !== 'PT') return text;
    let fraction = `.${$time.padded(size.nano, 9)}`;
    while (fraction.slice(-1) === '0') fraction = fraction.slice(0, -1);
    return `${text}${sign}${seconds}${fraction === '.' ? '' : fraction}S`;
  },
  compareTo$1(other) { return $Math.sign(this.seconds - $argument(other, $Duration).seconds) | 0 || this.nano - other.nano; },
  equals$1(other) { return $isInstance(other, $Duration) && this.compareTo$1(other) === 0; },
  hashCode$0() { return $hash(this.getSeconds$0()) + $Math.imul(51, this.nano) | 0; },
  getSeconds$0() { return $long(this.seconds); },
  getNano$0() { return this.nano; },
  isZero$0() { return this.seconds === 0 && this.nano === 0; },
  isNegative$0() { return this.seconds < 0; },
  isPositive$0() { return this.seconds >= 0 && !this.isZero$0(); },
  toDays$0() { return $long(this.seconds / DAY); },
  toHours$0() { return $long(this.seconds / 3600); },
  toMinutes$0() { return $long(this.seconds / 60); },
  toSeconds$0() { return $long(this.seconds); },
  toMillis$0() { return this.count$(1e6); },
  toNanos$0() { return this.count$(1); },
  toDaysPart$0() { return this.toDays$0(); },
  toHoursPart$0() { return this.seconds % DAY / 3600 | 0; },
  toMinutesPart$0() { return this.seconds % 3600 / 60 | 0; },
  toSecondsPart$0() { return this.seconds % 60 | 0; },
  toMillisPart$0() { return this.nano / 1e6 | 0; },
  toNanosPart$0() { return this.nano; },
  plus$1(other) { return $isNumber(other) ? this.plusSeconds$1(other) : $Duration.make$(this.seconds + $argument(other, $Duration).seconds, this.nano + other.nano); },
  minus$1(other) { return this.plus$1(($isNumber(other) ? $Duration.ofSeconds$1(other) : $argument(other, $Duration)).negated$0()); },
  plus$2(n, unit) { return this.plus$1($Duration.of$2(n, unit)); },
  minus$2(n, unit) { return this.minus$1($Duration.of$2(n, unit)); },
  plusDays$1(n) { return this.plus$1($Duration.ofDays$1(n)); },
  plusHours$1(n) { return this.plus$1($Duration.ofHours$1(n)); },
  plusMinutes$1(n) { return this.plus$1($Duration.ofMinutes$1(n)); },
  plusSeconds$1(n) { return this.plus$1($Duration.ofSeconds$1(n)); },
  plusMillis$1(n) { return this.plus$1($Duration.ofMillis$1(n)); },
  minusDays$1(n) { return this.minus$1($Duration.ofDays$1(n)); },
  minusHours$1(n) { return this.minus$1($Duration.ofHours$1(n)); },
  minusMinutes$1(n) { return this.minus$1($Duration.ofMinutes$1(n)); },
  minusSeconds$1(n) { return this.minus$1($Duration.ofSeconds$1(n)); },
  minusMillis$1(n) { return this.minus$1($Duration.ofMillis$1(n)); },
  plusNanos$1(n) { return this.plus$1($Duration.ofNanos$1(n)); },
  minusNanos$1(n) { return this.minus$1($Duration.ofNanos$1(n)); },
  withNanos$1(n) { return $Duration.make$(this.seconds, $time.checkedNano(0, 0, 0, $intArgument(n))); },
  withSeconds$1(n) { return $Duration.make$(whole(n), this.nano); },
  truncatedTo$1(unit) { return ofTotalNanos(totalNanos(this) - totalNanos(this) % $toKind($time.unit(unit).months > 0 || unit.nanos > DAY * SECOND ? $refuseArgument(unit) : unit.nanos, $BIG_INTEGER)); },
  negated$0() { return $Duration.make$(-this.seconds, -this.nano); },
  negative$0() { return this.negated$0(); },
  abs$0() { return this.seconds < 0 ? this.negated$0() : this; },
  multipliedBy$1(n) { return ofTotalNanos(totalNanos(this) * bigArgument(n)); },
  multiply$1(n) { return this.multipliedBy$1(n); },
  dividedBy$1(by) {
    if (!$isNumber(by)) return $argument(by, $Duration).isZero$0() ? $refuseArgument(by) : $long($time.exact($double(totalNanos(this) / totalNanos(by))));
    return whole(by) === 0 ? $raise('ArithmeticException', 'Cannot divide by zero') : ofTotalNanos(totalNanos(this) / bigArgument(by));
  },
  div$1(n) { return this.dividedBy$1($longArgument(n)); },
});

const period = (years, months, days) => {
  const p = $new(Period);
  p.years = int(years);
  p.months = int(months);
  p.days = int(days);
  return p;
};

$statics(Period, {
  getZERO$0() { return period(0, 0, 0); },
  of$3(years, months, days) { return period($intArgument(years), $intArgument(months), $intArgument(days)); },
  ofYears$1(n) { return this.of$3(n, 0, 0); },
  ofMonths$1(n) { return this.of$3(0, n, 0); },
  ofWeeks$1(n) { return period(0, 0, $intArgument(n) * 7); },
  ofDays$1(n) { return this.of$3(0, 0, n); },
  between$2(start, end) {
    let months = ($argument(end, $LocalDate).year - $argument(start, $LocalDate).year) * 12 + end.month - start.month, days = end.date - start.date;
    if (months > 0 && days < 0) {
      days = end.day - start.plusMonths$(--months).day;
    } else if (months < 0 && days > 0) {
      months++;
      days -= end.lengthOfMonth$0();
    }
    return period(0, months, days).normalized$0();
  },
  parse$1(text) {
    const [years, months, weeks, days, sign] = readAmount(this, $textArgument(text), 'YMWD');
    return period(sign * numberOf(years), sign * numberOf(months), sign * (numberOf(weeks) * 7 + numberOf(days)));
  },
});

$methods(Period, {
  json$() {
    return {
      chronology: { calendarType: 'iso8601', id: 'ISO' }, days: this.getDays$0(), months: this.getMonths$0(), negative: this.isNegative$0(),
      units: ['YEARS', 'MONTHS', 'DAYS'], years: this.getYears$0(), zero: this.isZero$0(),
    };
  },
  addTo$(t, sign) {
    const units = $type('java.time.temporal.ChronoUnit'), months = this.years * 12 + this.months;
    if (t.zone !== undefined) return t.moved$(this.addTo$(t.toLocalDate$0(), sign).day, t.nano);
    const moved = months === 0 ? t : this.months === 0 ? t.plusUnits$(sign * this.years, units.$YEARS) : t.plusUnits$(sign * months, units.$MONTHS);
    return this.days === 0 ? moved : moved.plusUnits$(sign * this.days, units.$DAYS);
  },
  toString$0() { return this.isZero$0() ? 'P0D' : `P${this.years ? `${this.years}Y` : ''}${this.months ? `${this.months}M` : ''}${this.days ? `${this.days}D` : ''}`; },
  equals$1(other) { return $isInstance(other, Period) && other.years === this.years && other.months === this.months && other.days === this.days; },
  hashCode$0() { return this.years + (this.months << 8 | this.months >>> 24) + (this.days << 16 | this.days >>> 16) | 0; },
  getYears$0() { return this.years; },
  getMonths$0() { return this.months; },
  getDays$0() { return this.days; },
  isZero$0() { return this.years === 0 && this.months === 0 && this.days === 0; },
  isNegative$0() { return this.years < 0 || this.months < 0 || this.days < 0; },
  toTotalMonths$0() { return $long(this.years * 12 + this.months); },
  normalized$0() { return period(trunc((this.years * 12 + this.months) / 12), (this.years * 12 + this.months) % 12, this.days); },
  plus$1(other) { return period(this.years + $argument(other, Period).years, this.months + other.months, this.days + other.days); },
  minus$1(other) { return this.plus$1($argument(other, Period).negated$0()); },
  plusYears$1(n) { return period(this.years + whole(n), this.months, this.days); },
  plusMonths$1(n) { return period(this.years, this.months + whole(n), this.days); },
  plusDays$1(n) { return period(this.years, this.months, this.days + whole(n)); },
  minusYears$1(n) { return period(this.years - whole(n), this.months, this.days); },
  minusMonths$1(n) { return period(this.years, this.months - whole(n), this.days); },
  minusDays$1(n) { return period(this.years, this.months, this.days - whole(n)); },
  withYears$1(n) { return Period.of$3(n, this.months, this.days); },
  withMonths$1(n) { return Period.of$3(this.years, n, this.days); },
  withDays$1(n) { return Period.of$3(this.years, this.months, n); },
  multipliedBy$1(n) { return period(this.years * $intArgument(n), this.months * n, this.days * n); },
  multiply$1(n) { return this.multipliedBy$1(n); },
  negated$0() { return this.multipliedBy$1(-1); },
  negative$0() { return this.negated$0(); },
});
