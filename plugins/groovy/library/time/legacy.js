// provides: $dateOfLocal
// The dates that came before java.time: Date, TimeZone, SimpleDateFormat and Calendar.
'use strict';

const LEGACY = 2, DAY = 86400, FIRST_YEAR = 1583; // before it, Java's calendar is Julian
const DateClass = $defineClass('java.util.Date', $ObjectClass, [$Comparable]);
const TimeZone = $defineClass('java.util.TimeZone');
const DateFormat = $defineClass('java.text.DateFormat');
const SimpleDateFormat = $defineClass('java.text.SimpleDateFormat', DateFormat);
const Calendar = $defineClass('java.util.Calendar', $ObjectClass, [$Comparable]);
const GregorianCalendar = $defineClass('java.util.GregorianCalendar', Calendar);

const gregorian = t => t.year >= FIRST_YEAR ? t : $refuse(`A Date before the year ${FIRST_YEAR}`);
const fieldsAt = (millis, zone = $time.systemZone()) => gregorian($time.atMillis($ZonedDateTime, millis, zone));

// Where the clocks show a time twice, these classes take the later.
const millisOf = (day, nano, zone) => {
  const local = gregorian($LocalDateTime.make$(day, nano)), zoned = local.atZone$1(zone);
  return $time.millis(zoned.withLaterOffsetAtOverlap$0());
};

const dateAt = millis => {
  const date = $new(DateClass);
  date.millis = millis;
  return date;
};

function $dateOfLocal(t) {
  if (t.zone !== undefined && (t.zone.isRegion$ ? t.withLaterOffsetAtOverlap$0().offset < t.offset : t.offset % 3600 !== 0)) $refuse('toDate() at this offset');
  return dateAt(t.zone === undefined ? millisOf(t.day, t.nano ?? 0, $time.systemZone()) : $time.millis(gregorian(t)));
}

// Adding days keeps the time of day, unless the clocks skip it or show it twice.
const plusDays = (millis, days, zone) => {
  const t = fieldsAt(millis, zone), moved = gregorian(t.plusDays$(days));
  return moved.nano === t.nano ? $time.millis(moved) : $refuse('Adding days to reach a time that the clocks skip');
};

const format = (millis, pattern, zone, locale = 'en_US') => {
  const t = fieldsAt(millis, zone);
  if (t.zone.shortId !== undefined && !t.zone.isRegion$ && pattern.includes('z')) $refuse(`The name of the zone ${t.zone.shortId}`);
  return $host('formatDate', pattern, LEGACY, locale, 'GyuMLYwdDEaHhkKmsSXZz', t.day, t.nano, t.offset, t.zone.id);
};

$statics(DateClass, {
  new$0() { return dateAt($host('now')); },
  new$1(millis) { return dateAt($time.whole(millis)); },
  new$3(year, month, date) { return GregorianCalendar.new$3($intArgument(year) + 1900 | 0, month, date).getTime$0(); },
  new$5(year, month, date, hour, minute) { return this.new$6(year, month, date, hour, minute, 0); },
  new$6(year, month, date, hour, minute, second) { return GregorianCalendar.new$6($intArgument(year) + 1900 | 0, month, date, hour, minute, second).getTime$0(); },
  from$1(instant) { return dateAt($time.millis($argument(instant, $Instant))); },
  parse$2(pattern, text) { return SimpleDateFormat.new$1(pattern).parse$1(text); },
  parse$3(pattern, text, zone) {
    const parser = SimpleDateFormat.new$1(pattern);
    parser.setTimeZone$1(zone);
    return parser.parse$1(text);
  },
});

// Java would carry such a day over only after the setters that follow.
const setKeepingDate = (date, field, value, day) => {
  date.putAt$2(field, value);
  if (date.getDate$0() !== day) $refuse('Setting a Date to a day that its month lacks');
};

$methods(DateClass, {
  json$() { return format(this.millis, "yyyy-MM-dd'T'HH:mm:ssZ", $time.utc()); },
  toString$0() { return format(this.millis, 'EEE MMM dd HH:mm:ss zzz yyyy'); },
  compareTo$1(other) { return $Math.sign(this.millis - $argument(other, DateClass).millis) | 0; },
  equals$1(other) { return $isInstance(other, DateClass) && other.millis === this.millis; },
  hashCode$0() { return $hash(this.getTime$0()); },
  withMillis$(millis) { return dateAt(millis); },
  clone$0() { return this.withMillis$(this.millis); },
  before$1(other) { return this.compareTo$1(other) < 0; },
  after$1(other) { return this.compareTo$1(other) > 0; },
  getTime$0() { return $long(this.millis); },
  setTime$1(millis) { this.millis = $time.whole(millis); },
  getYear$0() { return fieldsAt(this.millis).year - 1900; },
  getMonth$0() { return fieldsAt(this.millis).month - 1; },
  getDate$0() { return fieldsAt(this.millis).date; },
  getDay$0() { return $time.weekday(fieldsAt(this.millis).day) % 7; },
  getHours$0() { return fieldsAt(this.millis).getHour$0(); },
  getMinutes$0() { return fieldsAt(this.millis).getMinute$0(); },
  getSeconds$0() { return fieldsAt(this.millis).getSecond$0(); },
  getAt$1(field) { return $isText(field) ? $getProperty(this, $show(field)) : this.toCalendar$0().get$1(field); },
  format$1(pattern) { return format(this.millis, $textArgument(pattern)); },
  format$2(pattern, zone) { return format(this.millis, $textArgument(pattern), $argument(zone, TimeZone).zone); },
  plus$1(days) { return this.withMillis$(plusDays(this.millis, $intArgument(days))); },
  minus$1(other) { return $isNumber(other) ? this.plus$1(-$intArgument(other) | 0) : fieldsAt(this.millis).day - fieldsAt($argument(other, DateClass).millis).day; },
  setYear$1(year) { setKeepingDate(this, YEAR, $intArgument(year) + 1900 | 0, this.getDate$0()); },
  setMonth$1(month) { setKeepingDate(this, MONTH, $intArgument(month) >= 0 && month < 12 ? month : $refuseArgument(month), this.getDate$0()); },
  setDate$1(date) { setKeepingDate(this, DATE, date, date); },
  setHours$1(hour) { this.putAt$2(HOUR_OF_DAY, hour); },
  setMinutes$1(minute) { this.putAt$2(MINUTE, minute); },
  setSeconds$1(second) { this.putAt$2(SECOND, second); },
  putAt$2(field, value) { return $isText(field) ? $setProperty(this, $show(field), value) : this.set$1($fillMap({}, [field, value])); },
  set$1(values) {
    const calendar = ($classOf(this) === DateClass ? this : $refuse(`Setting a field of a ${$classOf(this).name}`)).toCalendar$0();
    calendar.set$1(values);
    this.millis = settled(calendar);
  },
  copyWith$1(values) {
    const copy = this.clone$0();
    copy.set$1(values);
    return copy;
  },
  updated$1(values) { return this.copyWith$1(values); },
  downto$2(end, closure) {
    if ($closureArgument(closure) && this.before$1(end)) $raiseRoughly('GroovyRuntimeException', 'The argument to downto() cannot be later than the value it is called on');
    for (let date = this; !date.before$1(end); date = date.previous$0()) closure(date);
  },
  upto$2(end, closure) {
    if ($closureArgument(closure) && this.after$1(end)) $raiseRoughly('GroovyRuntimeException', 'The argument to upto() cannot be earlier than the value it is called on');
    for (let date = this; !date.after$1(end); date = date.next$0()) closure(date);
  },
  next$0() { return this.plus$1(1); },
  previous$0() { return this.plus$1(-1); },
  clearTime$0() {
    this.millis = millisOf(fieldsAt(this.millis).day, 0, $time.systemZone());
    return this;
  },
  toInstant$0() { return $Instant.ofEpochMilli$1(this.getTime$0()); },
  toLocalDate$0() { return fieldsAt(this.millis).toLocalDate$0(); },
  toLocalTime$0() { return fieldsAt(this.millis).toLocalTime$0(); },
  toLocalDateTime$0() { return fieldsAt(this.millis).toLocalDateTime$0(); },
  toZonedDateTime$0() { return fieldsAt(this.millis); },
  toOffsetDateTime$0() { return fieldsAt(this.millis).toOffsetDateTime$0(); },
  toDayOfWeek$0() { return fieldsAt(this.millis).getDayOfWeek$0(); },
  toMonth$0() { return fieldsAt(this.millis).getMonth$0(); },
  toYearMonth$0() { return $YearMonth.from$1(fieldsAt(this.millis)); },
  toYear$0() { return $type('java.time.Year').from$1(fieldsAt(this.millis)); },
  getTimezoneOffset$0() { return -fieldsAt(this.millis).offset / 60 | 0; },
  toGMTString$0() { return format(this.millis, "d MMM yyyy HH:mm:ss 'GMT'", $time.utc()); },
  getDateString$0() { return DateFormat.getDateInstance$any(DateFormat.$SHORT).format$1(this); },
  getTimeString$0() { return DateFormat.getTimeInstance$any().format$1(this); },
  getDateTimeString$0() { return DateFormat.getDateTimeInstance$any(DateFormat.$SHORT).format$1(this); },
  toTimestamp$0() { return $timestampAt(this.getTime$0()); },
  toCalendar$0() { return calendarAt(this.millis, $time.systemZone()); },
});

const SHORT_IDS = { PST: 'America/Los_Angeles', CST: 'America/Chicago', IST: 'Asia/Kolkata', JST: 'Asia/Tokyo', AET: 'Australia/Sydney', ECT: 'Europe/Paris', EST: '-05:00', MST: '-07:00', HST: '-10:00' };

const timeZoneOf = zone => {
  const made = $new(TimeZone);
  made.zone = zone;
  return made;
};

$statics(TimeZone, {
  getDefault$0() { return timeZoneOf($time.systemZone()); },
  setDefault$1(zone) { if ($argument(zone, TimeZone).getID$0() !== $time.systemZone().id) $refuse("A default zone other than the host's"); },
  getTimeZone$1(name) {
    const id = $isText(name) ? $show(name) : $time.zone(name).id;
    if ($host('isRegion', id) || id.slice(0, 4) === 'GMT+' && id.length === 9 && id !== 'GMT+00:00') return timeZoneOf($ZoneId.of$1(id));
    if (SHORT_IDS.containsKey$1(id)) {
      const zone = $ZoneId.of$1(SHORT_IDS[id]);
      zone.shortId = id;
      return timeZoneOf(zone);
    }
    if (!$isText(name) && id === 'Z') return timeZoneOf($ZoneId.of$1('UTC'));
    // Java falls back on GMT for an id that it does not know.
    if ($isText(name) && id.matches$1('Z|[CEMP]DT|[CEW]EST|(UTC)?[-+][\\d:]+|(?!SystemV)[A-Z][a-z]+/\\w+')) return timeZoneOf($ZoneId.of$1('GMT'));
    const hours = id.slice(0, 3) === 'GMT' && (id[3] === '+' || id[3] === '-') && id.length <= 9 ? $ZoneId.of$1(id) : undefined;
    return hours?.seconds ? timeZoneOf(hours) : $refuse(`The TimeZone '${id}'`);
  },
});

$methods(TimeZone, {
  equals$1(other) { return $isInstance(other, TimeZone) && other.getID$0() === this.getID$0(); },
  getClass$0: $refuseClass,
  getID$0() { return this.zone.shortId ?? this.zone.id; },
  toZoneId$0() { return this.zone.shortId === undefined ? this.zone : $ZoneId.of$1(this.zone.id); },
  inDaylightTime$1(date) { return this.zone.isSummer$($Math.floor($argument(date, DateClass).millis / 1000)); },
  getRawOffset$0() { return this.zone.standardOffset$() * 1000 | 0; },
  getOffset$1(millis) { return fieldsAt($time.whole(millis), this.zone).offset * 1000; },
});

const newFormat = (pattern, locale) => {
  const made = $new(SimpleDateFormat);
  $host('checkDatePattern', $textArgument(pattern), LEGACY, locale);
  if (locale.slice(0, 2) === 'th' || locale.slice(0, 2) === 'ar') $refuse(`Dates in the locale '${locale}'`);
  made.pattern = $show(pattern);
  made.locale = locale;
  made.zone = $time.systemZone();
  made.isLenient = true;
  return made;
};

const styled = (dateStyle, timeStyle, locale) => {
  const name = locale === undefined ? 'en_US' : $localeName(locale);
  return newFormat($host('stylePattern', name, dateStyle, timeStyle), name);
};

const style = value => $intArgument(value) >= 0 && value <= 3 ? value : $refuseArgument(value);

$statics(DateFormat, {
  $FULL: 0, $LONG: 1, $MEDIUM: 2, $SHORT: 3, $DEFAULT: 2,
  getDateInstance$any(date = 2, locale = undefined) { return styled(style(date), -1, locale); },
  getTimeInstance$any(time = 2, locale = undefined) { return styled(-1, style(time), locale); },
  getDateTimeInstance$any(date = 2, time = 2, locale = undefined) { return styled(style(date), style(time), locale); },
});

$statics(SimpleDateFormat, {
  new$1(pattern) { return newFormat(pattern, 'en_US'); },
  new$2(pattern, locale) { return newFormat(pattern, $localeName(locale)); },
});

// Two digits name a year of the century that began 80 years ago.
const fullYear = digits => {
  const first = $LocalDate.now$0().year - 80, year = first + $time.modulo(digits - first, 100);
  return year === first ? $refuse('Parsing a year of two digits that may be 80 years ago') : year;
};

// Of two fields that say the same, Java takes the later.
const hasRivalFields = f => f.yearDay !== undefined && (f.month ?? f.date) !== undefined ||
  [f.hour, f.hourTo24, f.hourTo12, f.hourTo11].count$1(hour => hour !== undefined) > 1;

// A weekday with no date is the month's first such day.
const parsedDay = (f, year) => {
  const day = $time.dayOf(year, f.month ?? 1, f.date ?? f.yearDay ?? 1);
  return f.weekday === undefined || (f.date ?? f.yearDay) !== undefined ? day : day + $time.modulo(f.weekday - $time.weekday(day), 7);
};

const parsedHour = f => f.hour ?? (f.hourTo24 === 24 ? 0 : f.hourTo24) ??
  (f.hourTo12 === 12 ? 0 : f.hourTo12 ?? f.hourTo11 ?? 0) + (f.half === 2 ? 12 : 0);

// What a format that is not lenient demands.
const isConsistent = (f, year, day, hour) => !(f.month < 1 || f.month > 12 || f.date < 1 || f.date > $time.monthLength(year, f.month ?? 1) ||
  f.yearDay < 1 || day >= $time.dayOf(year + 1, 1, 1) || f.weekday !== undefined && f.weekday !== $time.weekday(day) ||
  hour > 23 || f.hourTo24 === 0 || f.hourTo12 > 12 || f.hourTo12 === 0 || f.hourTo11 > 11 || f.half === (hour < 12 ? 2 : 1) ||
  f.minute > 59 || f.second > 59 || f.fraction > 999);

// Java moves a format to a zone of the name that it reads. Which zone has the name depends on the one it had.
const takeZoneName = (format, { zone: name, offset }) => {
  const isShared = ['CST', 'CDT', 'PST'].includes(name) && format.zone?.id.matches$1('Asia/.*|America/Havana|Cuba|PRC|ROC');
  if (isShared || offset !== 0 && !format.locale.startsWith('en')) $refuse(`Parsing the name ${name} with this format`);
  if (name !== 'GMT' && format.zone?.id !== name) format.zone = undefined;
};

const zoneOf = format => format.zone ?? $refuse('Using the zone of a format that has parsed the name of another');

$methods(SimpleDateFormat, {
  equals$1() { $refuse('Comparing date formats'); },
  applyPattern$1(pattern) { this.pattern = newFormat(pattern, this.locale).pattern; },
  toPattern$0() { return this.pattern; },
  setLenient$1(isLenient) { this.isLenient = $booleanArgument(isLenient); },
  isLenient$0() { return this.isLenient; },
  setTimeZone$1(zone) { this.zone = $argument(zone, TimeZone).zone; },
  getTimeZone$0() { return timeZoneOf(zoneOf(this)); },
  format$1(date) { return format($isNumber(date) ? $time.whole(date) : $argument(date, DateClass).millis, this.pattern, zoneOf(this), this.locale); },
  parse$1(value) {
    const text = $textArgument(value), f = $parseFields(this.pattern, LEGACY, this.locale, text);
    const fail = () => $raise('java.text.ParseException', `Unparseable date: "${text}"`);
    if (typeof f === 'number' || f.end === 0) fail();
    if (hasRivalFields(f)) $refuse(`Parsing by the pattern ${this.pattern}`);
    if (f.zone !== '') takeZoneName(this, f);
    const year = f.shortYear === undefined ? f.year ?? 1970 : fullYear(f.shortYear), day = parsedDay(f, year), hour = parsedHour(f);
    if (!this.isLenient && !isConsistent(f, year, day, hour)) fail();
    const millis = ((hour * 60 + (f.minute ?? 0)) * 60 + (f.second ?? 0)) * 1000 + (f.fraction ?? 0);
    const zone = f.offset === undefined ? zoneOf(this) : $type('java.time.ZoneOffset').make$(f.offset), days = $Math.floor(millis / (DAY * 1000));
    const result = millisOf(day + days, (millis - days * DAY * 1000) * 1e6, zone);
    if (!this.isLenient && fieldsAt(result, zone).nano !== millis * 1e6) fail();
    this.lastLength = f.end;
    return dateAt(result);
  },
  parse$2(text, position) { return $parseAt(this, text, position); },
});

const YEAR = 1, MONTH = 2, WEEK_OF_YEAR = 3, DATE = 5, DAY_OF_YEAR = 6, DAY_OF_WEEK = 7, HOUR = 10, HOUR_OF_DAY = 11, MINUTE = 12, SECOND = 13, MILLISECOND = 14;

$statics(Calendar, {
  $YEAR: YEAR, $MONTH: MONTH, $WEEK_OF_YEAR: WEEK_OF_YEAR, $DATE: DATE, $DAY_OF_MONTH: DATE, $DAY_OF_YEAR: DAY_OF_YEAR, $DAY_OF_WEEK: DAY_OF_WEEK,
  $HOUR: HOUR, $HOUR_OF_DAY: HOUR_OF_DAY, $MINUTE: MINUTE, $SECOND: SECOND, $MILLISECOND: MILLISECOND,
  $ERA: 0, $WEEK_OF_MONTH: 4, $DAY_OF_WEEK_IN_MONTH: 8, $AM_PM: 9, $AM: 0, $PM: 1, $SHORT: 1, $LONG: 2,
  $SUNDAY: 1, $MONDAY: 2, $TUESDAY: 3, $WEDNESDAY: 4, $THURSDAY: 5, $FRIDAY: 6, $SATURDAY: 7,
  $JANUARY: 0, $FEBRUARY: 1, $MARCH: 2, $APRIL: 3, $MAY: 4, $JUNE: 5, $JULY: 6, $AUGUST: 7, $SEPTEMBER: 8, $OCTOBER: 9, $NOVEMBER: 10, $DECEMBER: 11,
  getInstance$0() { return calendarAt($host('now'), $time.systemZone()); },
  getInstance$1(which) { return $isInstance(which, TimeZone) ? calendarAt($host('now'), which.zone) : this.getInstance$2(TimeZone.getDefault$0(), which); },
  getInstance$2(zone, locale) {
    const calendar = this.getInstance$1($argument(zone, TimeZone));
    if ($localeName(locale) === 'en_US' || $localeName(locale) === 'en') return calendar;
    return $type('java.time.temporal.WeekFields').of$1(locale).leastDays === 1 ? calendar : isoCalendar(calendar.millis, calendar.zone);
  },
});

$statics(GregorianCalendar, {
  new$0() { return Calendar.getInstance$0(); },
  from$1(t) { return isoCalendar($time.millis($argument(t, $ZonedDateTime)), TimeZone.getTimeZone$1(t.zone).zone); },
  new$1(zone) { return Calendar.getInstance$1(zone); },
  new$5(year, month, date, hour, minute) { return this.new$6(year, month, date, hour, minute, 0); },
  new$6(year, month, date, hour, minute, second) {
    const calendar = calendarAt(0, $time.systemZone());
    calendar.set$6(year, month, date, hour, minute, second);
    return calendar;
  },
  new$3(year, month, date) { return calendarAt(millisOf($time.dayOf($intArgument(year), $intArgument(month) + 1, $intArgument(date)), 0, $time.systemZone()), $time.systemZone()); },
});

// A calendar keeps the fields that are set as they are, in pending, until it is next read.
const calendarAt = (millis, zone) => {
  const calendar = $new(GregorianCalendar);
  calendar.millis = millis;
  calendar.zone = zone;
  calendar.firstDay = calendar.leastDays = 1;
  return calendar;
};

const isoCalendar = (millis, zone) => {
  const calendar = calendarAt(millis, zone);
  $define(calendar, { firstDay: 2, leastDays: 4 });
  return calendar;
};

const settled = calendar => {
  const f = calendar.pending;
  if (f !== undefined) {
    const millis = ((f[HOUR_OF_DAY] * 60 + f[MINUTE]) * 60 + f[SECOND]) * 1000 + f[MILLISECOND], days = $Math.floor(millis / (DAY * 1000));
    calendar.millis = millisOf($time.dayOf(f[YEAR], f[MONTH] + 1, f[DATE]) + days, (millis - days * DAY * 1000) * 1e6, calendar.zone);
    calendar.pending = undefined;
    if (calendar.isStrict) checkGiven(calendar, f);
  }
  return calendar.millis;
};

// A calendar that is not lenient throws, at each reading, if a field that was set has carried over.
const checkGiven = (calendar, wanted) => {
  const found = calendar.isByWeek ? $refuse('Setting a day of the week or year in a strict Calendar') : calendarFields(calendar);
  if (!calendar.given?.any$1(field => found[field] !== wanted[field])) return;
  calendar.pending = wanted;
  $raiseRoughly('IllegalArgumentException', 'A field of the calendar is out of range');
};

const placeInWeek = (calendar, weekday) => (weekday - calendar.firstDay + 7) % 7;
const upToSeven = n => $intArgument(n) >= 1 && n <= 7 ? n : $refuseArgument(n);

const calendarFields = calendar => {
  const t = fieldsAt(settled(calendar), calendar.zone), hour = t.getHour$0(), weekday = $time.weekday(t.day) % 7 + 1;
  // A week counts in the year that has enough of its last days.
  const week = ($LocalDate.make$(t.day - placeInWeek(calendar, weekday) + 7 - calendar.leastDays).getDayOfYear$0() + 6) / 7 | 0;
  const weekOfMonth = (t.date - placeInWeek(calendar, weekday) + 13 - calendar.leastDays) / 7 | 0;
  return [1, t.year, t.month - 1, week, weekOfMonth, t.date, t.getDayOfYear$0(), weekday, (t.date + 6) / 7 | 0, hour / 12 | 0, hour % 12, hour, t.getMinute$0(), t.getSecond$0(), t.getNano$0() / 1e6 | 0];
};

const refuseField = field => $refuse(`This use of the Calendar field ${field}`);
const incomparable = () => $refuse('equals() and hashCode() of a Calendar');

$methods(Calendar, {
  equals$1: incomparable,
  hashCode$0: incomparable,
  json$() { return this.getTime$0().json$(); },
  clone$0() {
    const copy = this.pending === undefined ? calendarAt(this.millis, this.zone) : $refuse('Cloning a Calendar right after set()');
    $define(copy, { firstDay: this.firstDay, leastDays: this.leastDays, isStrict: this.isStrict, wasSet: this.wasSet, isByWeek: this.isByWeek });
    return copy;
  },
  setLenient$1(isLenient) { this.isStrict = !$booleanArgument(isLenient); },
  isLenient$0() { return !this.isStrict; },
  getFirstDayOfWeek$0() { return this.firstDay; },
  setFirstDayOfWeek$1(day) { this.firstDay = upToSeven(day); },
  setMinimalDaysInFirstWeek$1(count) { this.leastDays = upToSeven(count); },
  compareTo$1(other) { return $Math.sign(settled(this) - settled($argument(other, Calendar))) | 0; },
  before$1(other) { return this.compareTo$1(other) < 0; },
  after$1(other) { return this.compareTo$1(other) > 0; },
  getTime$0() { return dateAt(settled(this)); },
  setTime$1(date) { this.setTimeInMillis$1($argument(date, DateClass).getTime$0()); },
  getTimeInMillis$0() { return $long(settled(this)); },
  setTimeInMillis$1(millis) {
    this.millis = $time.whole(millis);
    this.pending = this.wasSet = this.isByWeek = undefined;
  },
  getTimeZone$0() { return timeZoneOf(this.zone); },
  // Java would keep the fields that were set since the calendar was last given a time.
  setTimeZone$1(zone) { this.zone = this.wasSet ? $refuse('Changing the zone of a Calendar after set()') : $argument(zone, TimeZone).zone; },
  toInstant$0() { return this.getTime$0().toInstant$0(); },
  toZonedDateTime$0() { return fieldsAt(settled(this), this.getTimeZone$0().toZoneId$0()); },
  toLocalDateTime$0() { return this.toZonedDateTime$0().toLocalDateTime$0(); },
  toLocalTime$0() { return this.toZonedDateTime$0().toLocalTime$0(); },
  toOffsetDateTime$0() { return this.toZonedDateTime$0().toOffsetDateTime$0(); },
  toDayOfWeek$0() { return this.toZonedDateTime$0().getDayOfWeek$0(); },
  isLeapYear$1(year) { return $time.isLeap($intArgument(year) >= FIRST_YEAR ? year : $refuseArgument(year)); },
  minus$1(other) { return this.toZonedDateTime$0().day - $argument(other, Calendar).toZonedDateTime$0().day; },
  getMinimalDaysInFirstWeek$0() { return this.leastDays; },
  getWeekYear$0() { return $LocalDate.make$(this.toZonedDateTime$0().day - placeInWeek(this, this.get$1(DAY_OF_WEEK)) + 7 - this.leastDays).year; },
  getDisplayName$3(field, width, locale) {
    const letter = field === MONTH ? 'M' : field === DAY_OF_WEEK ? 'E' : refuseField(field);
    return format(settled(this), letter.repeat(width === 1 || width === 2 ? width + 2 : $refuseArgument(width)), this.zone, $localeName(locale));
  },
  format$1(pattern) { return format(settled(this), $textArgument(pattern), this.zone); },
  get$1(field) { return calendarFields(this)[$intArgument(field)] ?? refuseField(field); },
  getAt$1(field) { return $isText(field) ? $getProperty(this, $show(field)) : this.get$1(field); },
  getMinimum$1(field) { return [0, 1, 0, 1, null, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0][$intArgument(field)] ?? refuseField(field); },
  getActualMinimum$1(field) { return this.getMinimum$1(field); },
  getMaximum$1(field) { return [1, 292278994, 11, 53, 6, 31, 366, 7, 6, 1, 11, 23, 59, 59, 999][$intArgument(field)] ?? refuseField(field); },
  getActualMaximum$1(field) {
    if (field >= HOUR_OF_DAY && field <= MILLISECOND) return this.getMaximum$1(field);
    if (field === DAY_OF_YEAR && this.pending === undefined) return this.toZonedDateTime$0().toLocalDate$0().lengthOfYear$0();
    if (field !== DATE || this.pending !== undefined && this.pending[DATE] > 28) refuseField(field);
    const f = this.pending === undefined ? calendarFields(this) : this.pending, t = $LocalDate.make$($time.dayOf(f[YEAR], f[MONTH] + 1, f[DATE]));
    return t.lengthOfMonth$0();
  },
  set$2(field, value) {
    if (field === DAY_OF_WEEK && !this.wasSet) {
      const f = this.pending = calendarFields(this);
      f[DATE] += placeInWeek(this, upToSeven(value)) - placeInWeek(this, f[DAY_OF_WEEK]);
      this.wasSet = this.isByWeek = true;
      return;
    }
    if (this.isByWeek && field <= DAY_OF_YEAR) refuseField(field);
    if (field === DAY_OF_YEAR) {
      this.set$2(MONTH, 0);
      this.set$2(DATE, value);
      this.isByWeek = true; // as then, the fields of the date cannot be set on their own
      return;
    }
    if (![YEAR, MONTH, DATE, HOUR_OF_DAY, MINUTE, SECOND, MILLISECOND].includes(field)) refuseField(field);
    this.wasSet = true;
    if (this.pending === undefined || this.given === undefined) this.given = [];
    if (!this.given.includes(field)) this.given.push(field);
    (this.pending ??= calendarFields(this))[field] = $intArgument(value);
  },
  set$1(values) {
    const fields = { year: YEAR, month: MONTH, date: DATE, dayOfMonth: DATE, hourOfDay: HOUR_OF_DAY, minute: MINUTE, second: SECOND };
    for (const key of $mapArgument(values).keys$()) this.set$2($isText(key) ? fields.get$1($show(key)) ?? refuseField(key) : key, values.get$1(key));
  },
  set$3(year, month, date) {
    this.set$2(YEAR, year);
    this.set$2(MONTH, month);
    this.set$2(DATE, date);
  },
  set$5(year, month, date, hour, minute) {
    this.set$3(year, month, date);
    this.set$2(HOUR_OF_DAY, hour);
    this.set$2(MINUTE, minute);
  },
  set$6(year, month, date, hour, minute, second) {
    this.set$5(year, month, date, hour, minute);
    this.set$2(SECOND, second);
  },
  putAt$2(field, value) { return $isText(field) ? $setProperty(this, $show(field), value) : this.set$2(field, value); },
  clear$0() {
    this.pending = [1, 1970, 0, null, null, 1, null, null, null, 0, 0, 0, 0, 0, 0];
    this.given = undefined;
    this.wasSet = true;
  },
  clearTime$0() {
    for (const field of [HOUR_OF_DAY, MINUTE, SECOND, MILLISECOND]) this.set$2(field, 0);
    return this;
  },
  add$2(field, amount) {
    const n = $intArgument(amount), size = [3600000, 3600000, 60000, 1000, 1][$intArgument(field) - HOUR];
    if (n === 0) return;
    if (size !== undefined) {
      this.millis = settled(this) + n * size;
    } else if (field === YEAR || field === MONTH) {
      const t = fieldsAt(settled(this), this.zone);
      this.millis = millisOf($time.clampedDay(t.year, t.month + (field === YEAR ? n * 12 : n), t.date), t.nano, this.zone);
    } else {
      this.millis = plusDays(settled(this), field === WEEK_OF_YEAR ? n * 7 : field >= DATE && field <= DAY_OF_WEEK ? n : refuseField(field), this.zone);
    }
  },
});
