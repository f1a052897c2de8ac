// provides: $Instant $instantOrder
// Instant: a day and a time in UTC, which shows neither.
'use strict';

const SECOND = 1e9, DAY_NANOS = 86400 * SECOND;
const whole = $time.whole;
const $Instant = $defineClass('java.time.Instant', $time.Base);

function $instantOrder(a, b) { return $Math.sign($time.seconds(a) - $time.seconds(b)) | 0 || a.nano % SECOND - b.nano % SECOND | 0; }

$statics($Instant, {
  isoFormat$: 'ISO_INSTANT',
  make$(day, nano) { return $time.make($Instant, day, nano); },
  getEPOCH$0() { return this.make$(0, 0); },
  now$0() { return this.ofEpochMilli$1($long($host('now'))); },
  now$1(clock) { return $argument(clock, $Clock).instant$0(); },
  ofEpochMilli$1(n) { return this.getEPOCH$0().plusMillis$1(n); },
  ofEpochSecond$1(n) { return this.getEPOCH$0().plusSeconds$1(n); },
  ofEpochSecond$2(n, nanos) { return this.ofEpochSecond$1(n).plusNanos$1(nanos); },
  parse$1: $time.statics.parse$1,
  from$1(t) {
    if ($argument(t, $type('java.time.temporal.TemporalAccessor')).isInstant$) return t;
    if (t.offset !== undefined && t.day !== undefined && t.nano !== undefined) return this.make$(t.day, t.nano - t.offset * SECOND);
    $raiseRoughly('java.time.DateTimeException', `Unable to obtain Instant from TemporalAccessor: ${$typeName(t)}`);
  },
});

$methods($Instant, {
  isInstant$: true,
  hasUnit$(unit) { return unit.nanos <= DAY_NANOS; },
  json$() { return { epochSecond: this.getEpochSecond$0(), nano: this.getNano$0() }; },
  toString$0() { return `${$time.dateText(this)}T${$time.clockText(this.nano, true)}Z`; },
  compareTo$1(other) { return $instantOrder(this, this.peer$(other)); },
  hashCode$0() { return $hash(this.getEpochSecond$0()) + $Math.imul(51, this.getNano$0()) | 0; },
  format$1(format) { $noSuchMethod($Instant.name, 'format', [format]); },
  getEpochSecond$0() { return $long($time.seconds(this)); },
  getNano$0() { return this.nano % SECOND | 0; },
  toEpochMilli$0() { return $long($time.millis(this)); },
  toDate$0() { return $type('java.util.Date').from$1(this); },
  plusSeconds$1(n) { return this.plusNanos$(whole(n), SECOND); },
  plusMillis$1(n) { return this.plusNanos$(whole(n), 1e6); },
  plusNanos$1(n) { return this.plusNanos$(whole(n), 1); },
  minusSeconds$1(n) { return this.plusNanos$(-whole(n), SECOND); },
  minusMillis$1(n) { return this.plusNanos$(-whole(n), 1e6); },
  minusNanos$1(n) { return this.plusNanos$(-whole(n), 1); },
  truncatedTo$1(unit) { return $time.unit(unit).truncate$(this); },
  atZone$1(zone) { return $type('java.time.ZonedDateTime').ofInstant$2(this, zone); },
  atOffset$1(offset) { return $type('java.time.OffsetDateTime').ofInstant$2(this, $time.offset(offset)); },
});
