// provides: $DayOfWeek
// DayOfWeek and Month.
'use strict';

const Accessor = $type('java.time.temporal.TemporalAccessor');
const $DayOfWeek = $defineEnum('java.time.DayOfWeek', 'MONDAY TUESDAY WEDNESDAY THURSDAY FRIDAY SATURDAY SUNDAY', [Accessor]);
const Month = $defineEnum('java.time.Month', 'JANUARY FEBRUARY MARCH APRIL MAY JUNE JULY AUGUST SEPTEMBER OCTOBER NOVEMBER DECEMBER', [Accessor]);
const TextStyle = $defineEnum('java.time.format.TextStyle', 'FULL FULL_STANDALONE SHORT SHORT_STANDALONE NARROW NARROW_STANDALONE');

for (const type of [$DayOfWeek, Month]) {
  $statics(type, {
    of$1(n) { return this.constants[$intArgument(n) - 1] ?? $time.fail(`Invalid value for ${this === Month ? 'MonthOfYear' : 'DayOfWeek'}: ${n}`); },
    from$1(t) { return this === Month ? $argument(t, $Dated).getMonth$0() : $argument(t, $Dated).getDayOfWeek$0(); },
  });
  $methods(type, {
    getValue$0() { return this.ordinal + 1; },
    plus$1(n) { return type.constants[$time.modulo(this.ordinal + $time.whole(n), type.constants.length) | 0]; },
    minus$1(n) { return this.plus$1($long(-$time.whole(n))); },
    getDisplayName$2(style, locale) {
      const name = this.constantName, tag = $localeName(locale);
      const width = $argument(style, TextStyle).ordinal >> 1, standsAlone = style.ordinal % 2 === 1;
      if (tag === 'en' || tag === 'en_US') return name[0] + name.slice(1, [9, 3, 1][width]).toLowerCase();
      if (width === 2 || standsAlone && type !== Month) $refuse(`The style ${style.constantName} in the locale '${tag}'`);
      const pattern = (type !== Month ? 'E' : standsAlone ? 'L' : 'M').repeat(4 - width);
      return $type('java.time.format.DateTimeFormatter').ofPattern$2(pattern, locale).format$1(this.adjust$($LocalDate.make$(0)));
    },
  });
}

$methods($DayOfWeek, {
  adjust$(t) { return $argument(t, $Dated).plusDays$(this.ordinal + 1 - $time.weekday(t.day)); },
  isWeekend$0() { return this.ordinal >= 5; },
  isWeekday$0() { return this.ordinal < 5; },
});

$methods(Month, {
  adjust$(t) { return $argument(t, $Dated).withMonth$1(this.ordinal + 1); },
  length$1(isLeap) { return $time.monthLength($booleanArgument(isLeap) ? 4 : 1, this.ordinal + 1) | 0; },
  maxLength$0() { return this.length$1(true); },
  minLength$0() { return this.length$1(false); },
  firstMonthOfQuarter$0() { return Month.constants[this.ordinal - this.ordinal % 3]; },
});
