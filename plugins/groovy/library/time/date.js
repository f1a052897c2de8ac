// provides: $Dated $LocalDate
// LocalDate, and what all temporals with a date can do.
'use strict';

const whole = $time.whole;
const $Dated = $newClass('dated', $time.Base, [], undefined, false);

$methods($Dated, {
  getYear$0() { return this.year; },
  getMonthValue$0() { return this.month; },
  getMonth$0() { return $time.month(this.month); },
  getDayOfMonth$0() { return this.date; },
  getDayOfYear$0() { return this.day - $time.dayOf(this.year, 1, 0) | 0; },
  getDayOfWeek$0() { return $type('java.time.DayOfWeek').constants[$time.weekday(this.day) - 1]; },
  getDateString$0() { return this.zone === undefined ? $time.dateText(this) : $refuse('getDateString() with a zone'); },
  plusDays$1(n) { return this.plusDays$(whole(n)); },
  plusWeeks$1(n) { return this.plusDays$(whole(n) * 7); },
  plusMonths$1(n) { return this.plusMonths$(whole(n)); },
  plusYears$1(n) { return this.plusMonths$(whole(n) * 12); },
  minusDays$1(n) { return this.plusDays$(-whole(n)); },
  minusWeeks$1(n) { return this.plusDays$(whole(n) * -7); },
  minusMonths$1(n) { return this.plusMonths$(-whole(n)); },
  minusYears$1(n) { return this.plusMonths$(whole(n) * -12); },
  withYear$1(year) { return this.plusMonths$(($intArgument(year) - this.year) * 12); },
  withMonth$1(month) { return this.plusMonths$($time.inRange($intArgument(month), 'MonthOfYear', 1, 12) - this.month); },
  withDayOfMonth$1(date) { return this.moved$($time.checkedDay(this.year, this.month, $intArgument(date)), this.nano); },
  withDayOfYear$1(n) { return this.moved$($time.checkedYearDay(this.year, $intArgument(n)), this.nano); },
  isEqual$1(other) { return this.timeOrder$(this.peer$(other)) === 0; },
  toCalendar$0() { return this.zone === undefined ? this.toDate$0().toCalendar$0() : $refuse('toCalendar() with a zone'); },
  toDate$0() { return $dateOfLocal(this); },
});

const $LocalDate = $defineClass('java.time.LocalDate', $Dated);
const atNano = (date, nano) => $type('java.time.LocalDateTime').make$(date.day, nano);

// The least and the greatest date can only be compared and shown.
const bound = (year, month, date) => {
  const ACCESSOR = 8, t = $new($LocalDate);
  $define(t, { year: year.toInteger$0(), month, date, toString$0: () => `${year}${$time.dateText({ year: 0, month, date }).slice(4)}` });
  $putOwn(t, 'day', ACCESSOR, () => $refuse('Computing with LocalDate.MIN or MAX'), undefined);
  return t;
};

$time.defineStatics($LocalDate, {
  isoFormat$: 'ISO_LOCAL_DATE',
  needs$: ['day'],
  make$(day) { return $time.make($LocalDate, day); },
  of$3(year, month, date) { return this.make$($time.checkedDay($intArgument(year), $time.monthArgument(month), $intArgument(date))); },
  ofYearDay$2(year, n) { return this.make$($time.checkedYearDay($intArgument(year), $intArgument(n))); },
  ofEpochDay$1(day) { return this.make$(whole(day)); },
  ofInstant$2(instant, zone) { return $type('java.time.ZonedDateTime').ofInstant$2(instant, zone).toLocalDate$0(); },
  getMIN$0() { return bound('-999999999', 1, 1); },
  getMAX$0() { return bound('+999999999', 12, 31); },
  getEPOCH$0() { return this.make$(0); },
});

$methods($LocalDate, {
  adjust$(t) { return $argument(t, $Dated).moved$(this.day, t.nano); },
  json$() {
    return {
      chronology: { calendarType: 'iso8601', id: 'ISO' }, dayOfMonth: this.date, dayOfWeek: this.getDayOfWeek$0(), dayOfYear: this.getDayOfYear$0(),
      era: 'CE', leapYear: this.isLeapYear$0(), month: this.getMonth$0(), monthValue: this.month, year: this.year,
    };
  },
  toString$0() { return $time.dateText(this); },
  toEpochDay$0() { return $long(this.day); },
  isLeapYear$0() { return $time.isLeap(this.year); },
  lengthOfMonth$0() { return $time.monthLength(this.year, this.month) | 0; },
  lengthOfYear$0() { return $time.isLeap(this.year) ? 366 : 365; },
  minus$1(other) { return $isInstance(other, $LocalDate) ? $long(this.day - other.day) : this.plusAmount$(other, -1); },
  until$1(end) { return $type('java.time.Period').between$2(this, end); },
  datesUntil$1(end) {
    if (this.peer$(end).day < this.day) $raise('IllegalArgumentException', `${$show(end)} < ${$show(this)}`);
    const dates = [];
    for (let day = this.day; day < end.day; day++) dates.push($LocalDate.make$(day));
    return dates.stream$0();
  },
  datesUntil$2(end, step) {
    if ($argument(step, $type('java.time.Period')).isNegative$0() || step.isZero$0() || this.peer$(end).day < this.day) $refuse('Dates that do not rise');
    const dates = [];
    for (let date = this; date.day < end.day; date = this.plus$1(step.multipliedBy$1(dates.length))) dates.push(date);
    return dates.stream$0();
  },
  atStartOfDay$0() { return atNano(this, 0); },
  atStartOfDay$1(zone) { return atNano(this, 0).atZone$1(zone); },
  atTime$1(time) { return atNano(this, $argument(time, $type('java.time.LocalTime')).nano); },
  atTime$2(hour, minute) { return this.atTime$4(hour, minute, 0, 0); },
  atTime$3(hour, minute, second) { return this.atTime$4(hour, minute, second, 0); },
  atTime$4(hour, minute, second, nano) { return this.atTime$1($type('java.time.LocalTime').of$4(hour, minute, second, nano)); },
  leftShift$1(time) { return this.atTime$1(time); },
});
