// provides:
// DateFormatSymbols: the names of months and days.
'use strict';

const Symbols = $defineClass('java.text.DateFormatSymbols');

// A month's name stands with another field, so that it has the form that a date gives it.
const names = ({ locale }, letters, count, dateOf) => {
  const format = $type('java.text.SimpleDateFormat').new$2(`y ${letters}`, locale);
  return $range(0, count, false, true).collect$1(i => format.format$1(dateOf(i)).takeAfter$1(' '));
};

const dateIn2023 = (month, date) => $type('java.util.Date').new$3(123, month, date); // which began on a Sunday
const months = (symbols, letters) => $javaArray($String, [...names(symbols, letters, 12, i => dateIn2023(i, 1)), '']);
const weekdays = (symbols, letters) => $javaArray($String, ['', ...names(symbols, letters, 7, i => dateIn2023(0, i + 1))]);

$statics(Symbols, {
  new$0() { return this.new$1($type('java.util.Locale').$US); },
  new$1(locale) {
    const symbols = $new(this);
    symbols.locale = $localeArgument(locale);
    return symbols;
  },
  getInstance$0() { return this.new$0(); },
  getInstance$1(locale) { return this.new$1(locale); },
});

$methods(Symbols, {
  equals$1: $equalsIfSame,
  getMonths$0() { return months(this, 'MMMM'); },
  getShortMonths$0() { return months(this, 'MMM'); },
  getWeekdays$0() { return weekdays(this, 'EEEE'); },
  getShortWeekdays$0() { return weekdays(this, 'EEE'); },
});
