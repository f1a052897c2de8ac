// provides: $Clock
// java.time.Clock, and MonthDay.
'use strict';

const $Clock = $defineClass('java.time.Clock'), MonthDay = $defineClass('java.time.MonthDay', $ObjectClass, [$Comparable]);

const clock = (instant, zone) => {
  const made = $new($Clock);
  $define(made, { instant, zone });
  return made;
};

$statics($Clock, {
  fixed$2(instant, zone) { return clock($argument(instant, $Instant), $time.zone(zone)); },
  system$1(zone) { return clock(undefined, $time.zone(zone)); },
  systemUTC$0() { return clock(undefined, $time.utc()); },
  systemDefaultZone$0() { return clock(undefined, $time.systemZone()); },
});

$methods($Clock, {
  isClock$: true,
  getClass$0: $refuseClass,
  read$(type) { return type.from$1(this.instant$0().atZone$1(this.zone)); },
  equals$1() { $refuse('Comparing clocks'); },
  instant$0() { return this.instant ?? $Instant.now$0(); },
  millis$0() { return this.instant$0().toEpochMilli$0(); },
  withZone$1(zone) { return clock(this.instant, $time.zone(zone)); },
  getZone$0() { return this.zone; },
});

$statics(MonthDay, {
  of$2(month, date) {
    const made = $new(this);
    made.month = $time.inRange($time.monthArgument(month), 'MonthOfYear', 1, 12);
    made.date = $time.inRange($intArgument(date), 'DayOfMonth', 1, 31, '1 - 28/31');
    return date <= $time.monthLength(4, made.month) ? made : $time.fail(`Illegal value for DayOfMonth field, value ${date} is not valid for month ${$show($time.month(made.month))}`);
  },
  now$0() { return this.from$1($LocalDate.now$0()); },
  parse$1(text) {
    const parts = $matchesWhole($regex('--(\\d\\d)-(\\d\\d)'), $textArgument(text)) ?? $refuse(`Parsing '${text}' as a MonthDay`);
    return this.from$1($LocalDate.parse$1(`2000-${parts[1]}-${parts[2]}`));
  },
  from$1(t) { return this.of$2($argument(t, $Dated).month, t.date); },
});

$methods(MonthDay, {
  json$() { return { dayOfMonth: this.date, month: this.getMonth$0(), monthValue: this.month }; },
  toString$0() { return `--${$time.padded(this.month, 2)}-${$time.padded(this.date, 2)}`; },
  compareTo$1(other) { return this.month - $argument(other, MonthDay).month || this.date - other.date; },
  equals$1(other) { return $isInstance(other, MonthDay) && this.compareTo$1(other) === 0; },
  hashCode$0() { return (this.month << 6) + this.date; },
  isBefore$1(other) { return this.compareTo$1(other) < 0; },
  isAfter$1(other) { return this.compareTo$1(other) > 0; },
  getMonth$0() { return $time.month(this.month); },
  isValidYear$1(year) { return this.date <= $time.monthLength($intArgument(year), this.month); },
  getMonthValue$0() { return this.month; },
  getDayOfMonth$0() { return this.date; },
  atYear$1(year) { return $LocalDate.make$($time.clampedDay($intArgument(year), this.month, this.date)); },
});
