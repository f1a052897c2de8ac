// provides: $ZonedDateTime
// ZonedDateTime and OffsetDateTime. The zone of the latter is its offset.
'use strict';

const SECOND = 1e9;
const Zoned = $newClass('zoned', $DateTime, [], undefined, false);
const $ZonedDateTime = $defineClass('java.time.ZonedDateTime', Zoned);
const OffsetDateTime = $defineClass('java.time.OffsetDateTime', Zoned);

const offsetOf = seconds => $type('java.time.ZoneOffset').make$(seconds);
const sameInstant = (type, t, zone) => $time.at(type, $time.seconds(t), t.nano % SECOND, zone);

for (const type of [$ZonedDateTime, OffsetDateTime]) {
  $time.defineStatics(type, {
    needs$: ['day', 'nano', 'offset'],
    make$(day, nano, offset, zone) { return $time.make(this, day, nano, offset, this.isOffset$ ? offsetOf(offset) : zone); },
    // Where the clocks show a time twice, this keeps the offset if it can.
    ofLocal$(day, nano, offset, zone) {
      const local = day * 86400 + $Math.floor(nano / SECOND);
      const keepsOffset = offset !== undefined && zone.offsetAt$(local - offset) === offset;
      return $time.at(this, keepsOffset ? local - offset : zone.fromLocal$(local), nano % SECOND, zone);
    },
    of$2(local, zone) { return this.isOffset$ ? $argument(local, $LocalDateTime).atOffset$1(zone) : $argument(local, $LocalDateTime).atZone$1(zone); },
    of$3(date, time, zone) { return this.of$2($LocalDateTime.of$2(date, time), zone); },
    of$8(year, month, date, hour, minute, second, nano, zone) { return this.of$2($LocalDateTime.of$7(year, $intArgument(month), date, hour, minute, second, nano), zone); },
    ofInstant$2(instant, zone) { return sameInstant(this, $argument(instant, $Instant), $time.zone(zone)); },
  });
}

$statics($ZonedDateTime, { isoFormat$: 'ISO_ZONED_DATE_TIME' });
$statics(OffsetDateTime, { isoFormat$: 'ISO_OFFSET_DATE_TIME', isOffset$: true });

$methods(Zoned, {
  moved$(day, nano) { return $classOf(this).ofLocal$(day, nano, this.offset, this.zone); },
  plusTime$(seconds, nanos) { return sameInstant($classOf(this), this.toInstant$0().plusTime$(seconds, nanos), this.zone); },
  timeOrder$(other) { return $instantOrder(this, other); },
  getOffset$0() { return offsetOf(this.offset); },
  toInstant$0() { return $Instant.from$1(this); },
  toEpochSecond$0() { return $long($time.seconds(this)); },
  toLocalDateTime$0() { return $LocalDateTime.make$(this.day, this.nano); },
});

$methods($ZonedDateTime, {
  toString$0() { return `${this.localText$()}${offsetOf(this.offset).id}${this.zone.isRegion$ ? `[${this.zone.id}]` : ''}`; },
  compareTo$1(other) { return $instantOrder(this, this.peer$(other)) || this.localOrder$(other) || this.zone.id.compareTo$1(other.zone.id); },
  hashCode$0() { return this.toLocalDateTime$0().hashCode$0() ^ this.offset ^ (this.zone.hashCode$0() << 3 | this.zone.hashCode$0() >>> 29); },
  getZone$0() { return this.zone; },
  withZoneSameInstant$1(zone) { return sameInstant($ZonedDateTime, this, $time.zone(zone)); },
  withZoneSameLocal$1(zone) { return $ZonedDateTime.ofLocal$(this.day, this.nano, this.offset, $time.zone(zone)); },
  withEarlierOffsetAtOverlap$0() { return $ZonedDateTime.ofLocal$(this.day, this.nano, undefined, this.zone); },
  withLaterOffsetAtOverlap$0() { return $ZonedDateTime.ofLocal$(this.day, this.nano, this.zone.offsetAt$($time.seconds(this) + 86400), this.zone); },
  withFixedOffsetZone$0() { return this.withZoneSameInstant$1(this.getOffset$0()); },
  toOffsetDateTime$0() { return OffsetDateTime.from$1(this); },
});

$methods(OffsetDateTime, {
  toString$0() { return this.localText$() + this.zone.id; },
  compareTo$1(other) { return this.peer$(other).offset !== this.offset && $instantOrder(this, other) || this.localOrder$(other); },
  withOffsetSameInstant$1(offset) { return sameInstant(OffsetDateTime, this, $time.offset(offset)); },
  withOffsetSameLocal$1(offset) { return this.toLocalDateTime$0().atOffset$1(offset); },
  atZoneSameInstant$1(zone) { return sameInstant($ZonedDateTime, this, $time.zone(zone)); },
  atZoneSimilarLocal$1(zone) { return $ZonedDateTime.ofLocal$(this.day, this.nano, this.offset, $time.zone(zone)); },
  toZonedDateTime$0() { return $ZonedDateTime.from$1(this); },
});
