// provides: $YearMonth
// YearMonth, which is the first day of its month and shows no day.
'use strict';

const whole = $time.whole;
const $YearMonth = $defineClass('java.time.YearMonth', $time.Base);

$time.defineStatics($YearMonth, {
  isoFormat$: 'YEAR_MONTH',
  make$(day) { return $time.make($YearMonth, day - $time.make($time.Base, day).date + 1); },
  of$2(year, month) { return this.make$($time.checkedDay($intArgument(year), $time.monthArgument(month), 1)); },
  from$1(t) {
    if ($argument(t, $type('java.time.temporal.TemporalAccessor')).month !== undefined && t.year !== undefined && !t.isInstant$) return this.of$2(t.year, t.month);
    $raiseRoughly('java.time.DateTimeException', `Unable to obtain YearMonth from TemporalAccessor: ${$typeName(t)}`);
  },
});

$methods($YearMonth, {
  isMonth$: true,
  format$1(format) { return $argument(format, $type('java.time.format.DateTimeFormatter')).format$1(this); },
  hasUnit$(unit) { return unit.months > 0; },
  plusAmount$(amount, sign) { return $isNumber(amount) ? this.plusMonths$(sign * whole(amount)) : $argument(amount, $type('java.time.Period')).addTo$(this, sign); },
  json$() { return { leapYear: this.isLeapYear$0(), month: this.getMonth$0(), monthValue: this.month, year: this.year }; },
  toString$0() { return $time.dateText(this).slice(0, -3); },
  hashCode$0() { return this.year ^ this.month << 27; },
  getYear$0() { return this.year; },
  getMonthValue$0() { return this.month; },
  getMonth$0() { return $time.month(this.month); },
  isLeapYear$0() { return $time.isLeap(this.year); },
  isValidDay$1(date) { return $intArgument(date) >= 1 && date <= this.lengthOfMonth$0(); },
  lengthOfMonth$0() { return $time.monthLength(this.year, this.month) | 0; },
  lengthOfYear$0() { return this.isLeapYear$0() ? 366 : 365; },
  plusMonths$1(n) { return this.plusMonths$(whole(n)); },
  plusYears$1(n) { return this.plusMonths$(whole(n) * 12); },
  minusMonths$1(n) { return this.plusMonths$(-whole(n)); },
  minusYears$1(n) { return this.plusMonths$(whole(n) * -12); },
  withYear$1(year) { return $YearMonth.of$2(year, this.month); },
  withMonth$1(month) { return $YearMonth.of$2(this.year, $intArgument(month)); },
  rightShift$1(end) { return this.atDay$1(1).until$1(this.peer$(end).atDay$1(1)); },
  atDay$1(date) { return $LocalDate.of$3(this.year, this.month, date); },
  atEndOfMonth$0() { return this.atDay$1(this.lengthOfMonth$0()); },
});

const Year = $defineClass('java.time.Year', $ObjectClass, [$Comparable]);

const yearOf = value => {
  const year = $new(Year);
  year.value = $LocalDate.of$3(value, 1, 1).year;
  return year;
};

$statics(Year, {
  of$1(value) { return yearOf(value); },
  now$0() { return yearOf($LocalDate.now$0().year); },
  now$1(source) { return yearOf($LocalDate.now$1(source).year); },
  from$1(t) { return yearOf($argument(t, $Dated).year); },
  isLeap$1(year) { return $time.isLeap(whole(year)); },
});

$methods(Year, {
  json$() { return { leap: this.isLeap$0(), value: this.value }; },
  toString$0() { return `${this.value}`; },
  equals$1(other) { return $isInstance(other, Year) && other.value === this.value; },
  hashCode$0() { return this.value; },
  compareTo$1(other) { return this.value - $argument(other, Year).value; },
  getValue$0() { return this.value; },
  isLeap$0() { return $time.isLeap(this.value); },
  length$0() { return this.isLeap$0() ? 366 : 365; },
  isBefore$1(other) { return this.compareTo$1(other) < 0; },
  isAfter$1(other) { return this.compareTo$1(other) > 0; },
  plusYears$1(n) { return yearOf($time.int(this.value + whole(n))); },
  minusYears$1(n) { return yearOf($time.int(this.value - whole(n))); },
  plus$1(n) { return this.plusYears$1(n); },
  minus$1(n) { return this.minusYears$1(n); },
  next$0() { return this.plusYears$1(1); },
  previous$0() { return this.plusYears$1(-1); },
  atMonthDay$1(day) { return $argument(day, $type('java.time.MonthDay')).atYear$1(this.value); },
  atDay$1(n) { return $LocalDate.ofYearDay$2(this.value, n); },
  atMonth$1(month) { return $YearMonth.of$2(this.value, month); },
});
