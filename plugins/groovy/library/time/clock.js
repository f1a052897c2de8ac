// provides: $DateTime $LocalDateTime
// LocalTime and LocalDateTime, and what all temporals with a time of day can do.
'use strict';

const SECOND = 1e9, MINUTE = 60 * SECOND, HOUR = 60 * MINUTE;
const whole = $time.whole;

const withPart = (t, value, field, size, count) => {
  const old = $Math.floor(t.nano / size) % count;
  return t.moved$(t.day, t.nano + ($time.inRange($intArgument(value), field, 0, count - 1) - old) * size);
};

const LocalTime = $defineClass('java.time.LocalTime', $time.Base);
const $DateTime = $newClass('date and time', $Dated, [], undefined, false);

for (const type of [LocalTime, $DateTime]) {
  $methods(type, {
    getHour$0() { return this.nano / HOUR | 0; },
    getMinute$0() { return (this.nano / MINUTE | 0) % 60; },
    getSecond$0() { return (this.nano / SECOND | 0) % 60; },
    getNano$0() { return this.nano % SECOND | 0; },
    plusHours$1(n) { return this.plusNanos$(whole(n), HOUR); },
    plusMinutes$1(n) { return this.plusNanos$(whole(n), MINUTE); },
    plusSeconds$1(n) { return this.plusNanos$(whole(n), SECOND); },
    plusNanos$1(n) { return this.plusNanos$(whole(n), 1); },
    minusHours$1(n) { return this.plusNanos$(-whole(n), HOUR); },
    minusMinutes$1(n) { return this.plusNanos$(-whole(n), MINUTE); },
    minusSeconds$1(n) { return this.plusNanos$(-whole(n), SECOND); },
    minusNanos$1(n) { return this.plusNanos$(-whole(n), 1); },
    withHour$1(n) { return withPart(this, n, 'HourOfDay', HOUR, 24); },
    withMinute$1(n) { return withPart(this, n, 'MinuteOfHour', MINUTE, 60); },
    withSecond$1(n) { return withPart(this, n, 'SecondOfMinute', SECOND, 60); },
    withNano$1(n) { return withPart(this, n, 'NanoOfSecond', 1, 1000000000); },
    truncatedTo$1(unit) { return $time.unit(unit).truncate$(this); },
  });
}

$time.defineStatics(LocalTime, {
  isoFormat$: 'ISO_LOCAL_TIME',
  needs$: ['nano'],
  make$(day, nano) { return $time.make(LocalTime, undefined, nano); },
  getMIDNIGHT$0() { return this.make$(0, 0); },
  getMIN$0() { return this.make$(0, 0); },
  getNOON$0() { return this.make$(0, 12 * HOUR); },
  getMAX$0() { return this.make$(0, -1); },
  of$2(hour, minute) { return this.of$4(hour, minute, 0, 0); },
  of$3(hour, minute, second) { return this.of$4(hour, minute, second, 0); },
  of$4(hour, minute, second, nano) { return this.make$(0, $time.checkedNano($intArgument(hour), $intArgument(minute), $intArgument(second), $intArgument(nano))); },
  ofNanoOfDay$1(n) { return this.make$(0, whole(n) >= 0 && n < 24 * HOUR ? whole(n) : $refuseArgument(n)); },
  ofInstant$2(instant, zone) { return $LocalDateTime.ofInstant$2(instant, zone).toLocalTime$0(); },
  ofSecondOfDay$1(n) { return this.make$(0, $time.inRange(whole(n), 'SecondOfDay', 0, 86399) * SECOND); },
});

$methods(LocalTime, {
  adjust$(t) { return $argument(t, $classOf(t) === LocalTime ? LocalTime : $DateTime).moved$(t.day, this.nano); },
  json$() { return { hour: this.getHour$0(), minute: this.getMinute$0(), nano: this.getNano$0(), second: this.getSecond$0() }; },
  toString$0() { return $time.clockText(this.nano, false); },
  toSecondOfDay$0() { return this.nano / SECOND | 0; },
  toNanoOfDay$0() { return $long(this.nano); },
  atDate$1(date) { return $LocalDateTime.of$2(date, this); },
  leftShift$1(date) { return this.atDate$1(date); },
});

$methods($DateTime, {
  json$() {
    const properties = this.toLocalDate$0().json$().plus$1(this.toLocalTime$0().json$());
    properties.remove$1('era');
    properties.remove$1('leapYear');
    if ($responds(this, 'getOffset', 0)) properties.put$2('offset', this.getOffset$0());
    if ($responds(this, 'getZone', 0)) properties.put$2('zone', this.getZone$0());
    else if ($responds(this, 'getOffset', 0)) properties.remove$1('chronology');
    return $fillMap({}, properties.keys$().toSorted$0().collectMany$1(key => [key, properties.get$1(key)]));
  },
  toLocalDate$0() { return $LocalDate.make$(this.day); },
  toLocalTime$0() { return LocalTime.make$(0, this.nano); },
  getDateTimeString$0() { return this.zone === undefined ? this.format$1($isoFormat('ISO_LOCAL_DATE_TIME')) : $refuse('getDateTimeString() with a zone'); },
  clearTime$0() { return this.moved$(this.day, 0); },
  localText$() { return `${$time.dateText(this)}T${$time.clockText(this.nano, false)}`; },
});

const $LocalDateTime = $defineClass('java.time.LocalDateTime', $DateTime);

$time.defineStatics($LocalDateTime, {
  isoFormat$: 'ISO_LOCAL_DATE_TIME',
  needs$: ['day', 'nano'],
  make$(day, nano) { return $time.make($LocalDateTime, day, nano); },
  of$2(date, time) { return $argument(date, $LocalDate).atTime$1(time); },
  of$5(year, month, date, hour, minute) { return this.of$7(year, month, date, hour, minute, 0, 0); },
  of$6(year, month, date, hour, minute, second) { return this.of$7(year, month, date, hour, minute, second, 0); },
  of$7(year, month, date, hour, minute, second, nano) { return $LocalDate.of$3(year, month, date).atTime$4(hour, minute, second, nano); },
  ofInstant$2(instant, zone) { return $type('java.time.ZonedDateTime').ofInstant$2(instant, zone).toLocalDateTime$0(); },
  ofEpochSecond$3(seconds, nano, offset) { return $time.at(this, whole(seconds), $time.checkedNano(0, 0, 0, $intArgument(nano)), $time.offset(offset)); },
});

$methods($LocalDateTime, {
  toString$0() { return this.localText$(); },
  atZone$1(zone) { return $type('java.time.ZonedDateTime').ofLocal$(this.day, this.nano, undefined, $time.zone(zone)); },
  atOffset$1(offset) { return $type('java.time.OffsetDateTime').make$(this.day, this.nano, $time.offset(offset).seconds, offset); },
  toInstant$1(offset) { return this.atOffset$1(offset).toInstant$0(); },
  toEpochSecond$1(offset) { return this.atOffset$1(offset).toEpochSecond$0(); },
});
