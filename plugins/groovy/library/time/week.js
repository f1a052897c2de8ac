// provides:
// WeekFields.
'use strict';

const WeekFields = $defineClass('java.time.temporal.WeekFields');

const weeks = (firstDay, leastDays) => {
  const made = $new(WeekFields);
  $define(made, { firstDay, leastDays });
  return made;
};

const placeInWeek = ({ firstDay }, t) => ($time.weekday(t.day) - firstDay + 7) % 7 | 0;

// A week counts in the year or month of this day of it.
const decidingDay = (rule, t) => $LocalDate.make$(t.day - placeInWeek(rule, t) + 7 - rule.leastDays);
const weekSince = (rule, t, dayBefore) => (decidingDay(rule, t).day - dayBefore + 6) / 7 | 0;

$statics(WeekFields, {
  $ISO: weeks(1, 4),
  $SUNDAY_START: weeks(7, 1),
  of$1(locale) {
    const { country, language } = $localeArgument(locale);
    if ('AT BE CH DE DK ES FI FR GB IT NL NO PL SE'.split(' ').includes(country)) return this.$ISO;
    return ['US', 'CA', 'JP'].includes(country) || country === '' && language === 'en' ? this.$SUNDAY_START : $refuse(`The weeks of the locale '${$show(locale)}'`);
  },
  of$2(day, leastDays) { return weeks($argument(day, $DayOfWeek).ordinal + 1, $intArgument(leastDays) >= 1 && leastDays <= 7 ? leastDays : $refuseArgument(leastDays)); },
});

$methods(WeekFields, {
  toString$0() { return `WeekFields[${$show(this.getFirstDayOfWeek$0())},${this.leastDays}]`; },
  equals$1(other) { return $isInstance(other, WeekFields) && $show(this) === $show(other); },
  getFirstDayOfWeek$0() { return $DayOfWeek.constants[this.firstDay - 1]; },
  getMinimalDaysInFirstWeek$0() { return this.leastDays; },
  weekBasedYear$0() { return $dateField('WEEK_BASED_YEAR', t => decidingDay(this, t).year); },
  weekOfWeekBasedYear$0() {
    const read = t => weekSince(this, t, $time.dayOf(decidingDay(this, t).year, 1, 0));
    return $dateField('WEEK_OF_WEEK_BASED_YEAR', read, (t, n) => n >= 1 && n <= 52 ? t.plusDays$((n - read(t)) * 7) : $refuse(`Setting the week ${n}`));
  },
  weekOfYear$0() { return $dateField('WEEK_OF_YEAR', t => weekSince(this, t, $time.dayOf(t.year, 1, 0))); },
  weekOfMonth$0() { return $dateField('WEEK_OF_MONTH', t => weekSince(this, t, $time.dayOf(t.year, t.month, 0))); },
  dayOfWeek$0() { return $dateField('DAY_OF_WEEK', t => placeInWeek(this, t) + 1, (t, n) => n >= 1 && n <= 7 ? t.plusDays$(n - 1 - placeInWeek(this, t)) : $refuseArgument(n)); },
});
