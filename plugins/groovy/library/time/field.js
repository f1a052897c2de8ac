// provides: $TemporalField $dateField
// The fields of temporals, and their adjusters.
'use strict';

const $TemporalField = $defineInterface('java.time.temporal.TemporalField');

// A field is read and written by functions of a temporal, which must have a date, or a time if isClock.
function $dateField(name, read, write, isClock, isLong) {
  const made = $new($TemporalField), check = t => $argument(t, isClock && t.day === undefined ? $time.Base : isClock ? $DateTime : t.isMonth$ && (name === 'YEAR' || name === 'MONTH_OF_YEAR') ? $time.Base : $Dated);
  made.constantName = name;
  made.isLong = isLong;
  made.read$ = t => read(check(t));
  made.write$ = (t, value) => write === undefined ? $refuse(`Setting the field ${name}`) : write(check(t), value);
  return made;
}

$methods($TemporalField, { getClass$0: $refuseClass, equals$1() { $refuse('Comparing fields'); } });

const withWeekday = (t, n) => t.plusDays$($time.inRange(n, 'DayOfWeek', 1, 7) - $time.weekday(t.day));

$statics($defineClass('java.time.temporal.ChronoField'), {
  $YEAR: $dateField('YEAR', t => t.year, (t, n) => t.withYear$1(n)),
  $MONTH_OF_YEAR: $dateField('MONTH_OF_YEAR', t => t.month, (t, n) => t.withMonth$1(n)),
  $DAY_OF_MONTH: $dateField('DAY_OF_MONTH', t => t.date, (t, n) => t.withDayOfMonth$1(n)),
  $DAY_OF_YEAR: $dateField('DAY_OF_YEAR', t => t.getDayOfYear$0(), (t, n) => t.withDayOfYear$1(n)),
  $DAY_OF_WEEK: $dateField('DAY_OF_WEEK', t => $time.weekday(t.day), withWeekday),
  $EPOCH_DAY: $dateField('EPOCH_DAY', t => t.day, undefined, false, true),
  $ALIGNED_WEEK_OF_YEAR: $dateField('ALIGNED_WEEK_OF_YEAR', t => (t.getDayOfYear$0() + 6) / 7 | 0),
  $HOUR_OF_DAY: $dateField('HOUR_OF_DAY', t => t.getHour$0(), (t, n) => t.withHour$1(n), true),
  $MINUTE_OF_HOUR: $dateField('MINUTE_OF_HOUR', t => t.getMinute$0(), (t, n) => t.withMinute$1(n), true),
  $MINUTE_OF_DAY: $dateField('MINUTE_OF_DAY', t => t.nano / 60e9 | 0, undefined, true),
  $SECOND_OF_DAY: $dateField('SECOND_OF_DAY', t => t.nano / 1e9 | 0, undefined, true),
  $MILLI_OF_DAY: $dateField('MILLI_OF_DAY', t => t.nano / 1e6 | 0, undefined, true),
  $AMPM_OF_DAY: $dateField('AMPM_OF_DAY', t => t.getHour$0() / 12 | 0, undefined, true),
  $ALIGNED_WEEK_OF_MONTH: $dateField('ALIGNED_WEEK_OF_MONTH', t => (t.date + 6) / 7 | 0),
  $SECOND_OF_MINUTE: $dateField('SECOND_OF_MINUTE', t => t.getSecond$0(), (t, n) => t.withSecond$1(n), true),
  $NANO_OF_SECOND: $dateField('NANO_OF_SECOND', t => t.getNano$0(), (t, n) => t.withNano$1(n), true),
  $MILLI_OF_SECOND: $dateField('MILLI_OF_SECOND', t => t.getNano$0() / 1e6 | 0, (t, n) => t.withNano$1($time.inRange(n, 'MilliOfSecond', 0, 999) * 1000000), true),
});

const isoWeeks = () => $type('java.time.temporal.WeekFields').$ISO;

$statics($defineClass('java.time.temporal.IsoFields'), {
  $WEEK_OF_WEEK_BASED_YEAR: isoWeeks().weekOfWeekBasedYear$0(),
  $WEEK_BASED_YEAR: isoWeeks().weekBasedYear$0(),
  $DAY_OF_QUARTER: $dateField('DAY_OF_QUARTER', t => t.day - $time.dayOf(t.year, t.month - (t.month - 1) % 3, 0), (t, n) => n >= 1 && n <= 90 ? t.moved$($time.dayOf(t.year, t.month - (t.month - 1) % 3, n), t.nano) : $refuseArgument(n)),
  $QUARTER_OF_YEAR: $dateField('QUARTER_OF_YEAR', t => (t.month + 2) / 3 | 0),
});

const Adjuster = $defineInterface('java.time.temporal.TemporalAdjuster');
Adjuster.isUntracked = true;

// Makes an adjuster of a function that gives a day.
const adjuster = dayFor => {
  const made = $new(Adjuster);
  made.adjust$ = t => $argument(t, $Dated).moved$(dayFor(t), t.nano);
  return made;
};

const onOrAfter = (day, weekday) => day + $time.modulo(weekday.ordinal + 1 - $time.weekday(day), 7);
const seeking = (weekday, start) => $argument(weekday, $DayOfWeek) && adjuster(t => onOrAfter(start(t), weekday));

$statics($defineClass('java.time.temporal.TemporalAdjusters'), {
  firstDayOfMonth$0() { return adjuster(t => $time.dayOf(t.year, t.month, 1)); },
  lastDayOfMonth$0() { return adjuster(t => $time.dayOf(t.year, t.month + 1, 0)); },
  firstDayOfNextMonth$0() { return adjuster(t => $time.dayOf(t.year, t.month + 1, 1)); },
  firstDayOfYear$0() { return adjuster(t => $time.dayOf(t.year, 1, 1)); },
  lastDayOfYear$0() { return adjuster(t => $time.dayOf(t.year, 12, 31)); },
  firstDayOfNextYear$0() { return adjuster(t => $time.dayOf(t.year + 1, 1, 1)); },
  next$1(weekday) { return seeking(weekday, t => t.day + 1); },
  nextOrSame$1(weekday) { return seeking(weekday, t => t.day); },
  previous$1(weekday) { return seeking(weekday, t => t.day - 7); },
  previousOrSame$1(weekday) { return seeking(weekday, t => t.day - 6); },
  firstInMonth$1(weekday) { return this.dayOfWeekInMonth$2(1, weekday); },
  lastInMonth$1(weekday) { return this.dayOfWeekInMonth$2(-1, weekday); },
  dayOfWeekInMonth$2(n, weekday) {
    const isFromEnd = $intArgument(n) < 0;
    return seeking(weekday, t => isFromEnd ? $time.dayOf(t.year, t.month + 1, 1 + n * 7) : $time.dayOf(t.year, t.month, n * 7 - 6));
  },
});
