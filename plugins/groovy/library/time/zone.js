// provides: $ZoneId
// ZoneId and ZoneOffset. A zone with seconds has that offset at all times.
'use strict';

const $ZoneId = $defineClass('java.time.ZoneId');
const Region = $defineClass('java.time.ZoneRegion', $ZoneId);
const ZoneOffset = $defineClass('java.time.ZoneOffset', $ZoneId, [$Comparable]);
const Rules = $defineClass('java.time.zone.ZoneRules');

const newZone = (type, id, seconds) => {
  const zone = $new(type);
  zone.id = id;
  zone.seconds = seconds;
  return zone;
};

const isMadeOf = (text, characters) => {
  for (let i = 0; i < text.length; i++) if (!characters.includes(text[i])) return false;
  return true;
};

const LETTERS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ', DIGITS = '0123456789';
const isSigned = text => text[0] === '+' || text[0] === '-';

// The ids can be asked about, but not listed.
const Ids = $privateClass('set of zones', $Set, {
  size$0() { $refuse('Listing the ids of zones'); },
  iterator$0() { this.size$0(); },
  contains$1(id) { return typeof id === 'string' && (id.startsWith('SystemV/') ? $refuse(`The zone ${id}`) : $host('isRegion', id)); },
});

$statics($ZoneId, {
  getAvailableZoneIds$0() { return $new(Ids); },
  systemDefault$0() {
    const id = $host('systemZone');
    return $host('isRegion', id) ? this.of$1(id) : $refuse(`The host's time zone ${id}, which has no IANA name,`);
  },
  of$1(text) {
    const id = $textArgument(text), prefix = id.slice(0, 3);
    if (id.length <= 1 || isSigned(id)) return ZoneOffset.of$1(id);
    if (id === 'UTC' || id === 'GMT' || id === 'UT' || id === 'Etc/UTC') return newZone(Region, id, 0);
    if ((prefix === 'UTC' || prefix === 'GMT') && isSigned(id.slice(3))) {
      const offset = ZoneOffset.of$1(id.slice(3));
      return newZone(Region, offset.seconds === 0 ? prefix : prefix + offset.id, offset.seconds);
    }
    if ($host('isRegion', id)) return newZone(Region, id, undefined);
    if (prefix === 'UT+' || prefix === 'UT-' || id.slice(0, 8) === 'SystemV/') $refuse(`The zone ${id}`);
    if (!LETTERS.includes(id[0]) || !isMadeOf(id, `${LETTERS}${DIGITS}/~._+-`)) $time.fail(`Invalid ID for region-based ZoneId, invalid format: ${id}`);
    $raise('java.time.zone.ZoneRulesException', `Unknown time-zone ID: ${id}`);
  },
});

$statics(ZoneOffset, {
  $UTC: newZone(ZoneOffset, 'Z', 0),
  make$(seconds) { return seconds === 0 ? this.$UTC : newZone(ZoneOffset, (seconds < 0 ? '-' : '+') + $time.clockText($Math.abs(seconds) * 1e9, false), seconds | 0); },
  ofTotalSeconds$1(seconds) { return $Math.abs($intArgument(seconds)) <= 18 * 3600 ? this.make$(seconds) : $time.fail('Zone offset not in valid range: -18:00 to +18:00'); },
  ofHours$1(hours) { return this.ofHoursMinutes$2(hours, 0); },
  ofHoursMinutes$2(hours, minutes) {
    $intArgument(minutes);
    if ($Math.abs($intArgument(hours)) > 18) $time.fail(`Zone offset hours not in valid range: value ${hours} is not in the range -18 to 18`);
    if ($Math.abs(minutes) > 59 || hours * minutes < 0) $raiseRoughly('java.time.DateTimeException', 'Zone offset minutes not in valid range');
    return this.ofTotalSeconds$1(hours * 3600 + minutes * 60 | 0);
  },
  of$1(text) {
    const id = $textArgument(text);
    if (id === 'Z') return this.$UTC;
    if ((id.length === 7 || id.length === 9) && isSigned(id)) $refuse('An offset with seconds');
    const digits = id.length === 2 ? `0${id[1]}00` : id.length === 3 ? `${id.slice(1)}00` : id.length === 6 && id[3] === ':' ? id.slice(1, 3) + id.slice(4) : id.length === 5 ? id.slice(1) : '';
    if (digits === '' || !isSigned(id) || !isMadeOf(digits, DIGITS)) $raiseRoughly('java.time.DateTimeException', `Invalid ID for ZoneOffset, invalid format: ${id}`);
    const n = $parseNumber(id[0] + digits, $INTEGER);
    return this.ofHoursMinutes$2(n / 100 | 0, n % 100 | 0);
  },
});

$methods($ZoneId, {
  offsetAt$(seconds) { return this.seconds ?? $host('regionOffset', this.id, seconds); },
  fromLocal$(local) { return this.seconds === undefined ? $host('regionFromLocal', this.id, local) : local - this.seconds; },
  isSummer$(seconds) { return this.seconds === undefined && $host('isSummer', this.id, seconds); },
  standardOffset$() { return this.seconds ?? $host('standardOffset', this.id); },
  getId$0() { return this.id; },
  toString$0() { return this.id; },
  equals$1(other) { return $isInstance(other, $ZoneId) && other.id === this.id; },
  normalized$0() { return this.seconds !== undefined ? ZoneOffset.make$(this.seconds) : this.getRules$0().isFixedOffset$0() || this; },
  toTimeZone$0() { return $type('java.util.TimeZone').getTimeZone$1(this.isRegion$ ? this : $refuse('toTimeZone() of an offset')); },
  getOffset$1(instant) { return this.getRules$0().getOffset$1($argument(instant, $Instant)); },
  getRules$0() {
    const rules = $new(Rules);
    rules.zone = this;
    return rules;
  },
});

$methods(Region, {
  isRegion$: true,
  hashCode$0() { return $hash(this.id); },
});

$methods(ZoneOffset, {
  json$() { return { id: this.id, rules: { fixedOffset: true, transitionRules: [], transitions: [] }, totalSeconds: this.seconds }; },
  hashCode$0() { return this.seconds; },
  compareTo$1(other) { return $argument(other, ZoneOffset).seconds - this.seconds; },
  getTotalSeconds$0() { return this.seconds; },
});

$methods(Rules, {
  equals$1() { $refuse('Comparing the rules of zones'); },
  // Every place with such a name has changed its offset at some time.
  isFixedOffset$0() { return this.zone.seconds !== undefined || this.zone.id.matches$1('(Africa|America|Asia|Australia|Europe)/.*') !== true && $refuse(`Asking whether ${this.zone.id} is fixed`); },
  isDaylightSavings$1(instant) { return this.zone.isSummer$($time.seconds($argument(instant, $Instant))); },
  getStandardOffset$1(instant) { return this.isDaylightSavings$1(instant) ? ZoneOffset.make$(this.zone.standardOffset$()) : this.getOffset$1(instant); },
  getOffset$1(t) {
    const seconds = $time.seconds($isInstance(t, $Instant) ? t : $argument(t, $LocalDateTime));
    return ZoneOffset.make$(t.isInstant$ ? this.zone.offsetAt$(seconds) : seconds - this.zone.fromLocal$(seconds));
  },
});
