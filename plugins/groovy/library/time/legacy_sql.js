// provides: $timestampAt
// The kinds of Date in java.sql. A Timestamp also has the nanoseconds within its millisecond.
'use strict';

const DateClass = $type('java.util.Date'), plain = DateClass.prototype;
const SqlDate = $defineClass('java.sql.Date', DateClass), Timestamp = $defineClass('java.sql.Timestamp', DateClass);

const dateAt = (type, millis, finer = 0) => {
  const date = $new(type);
  date.millis = $time.whole(millis);
  date.finer = finer | 0;
  return date;
};

function $timestampAt(millis) { return dateAt(Timestamp, millis); }

const ofLocal = (type, local) => dateAt(type, local.toDate$0().getTime$0(), (local.nano ?? 0) % 1e6);

// Java also takes some other forms, and lets fields overflow.
const parsed = (type, text, form) => {
  if (!$show(text).matches$1(form)) $refuse(`Parsing this text as a ${type.getSimpleName$0()}`);
  try {
    return type.parse$1($show(text).replace$2(' ', 'T'));
  } catch (error) {
    $caught(error);
    $refuse(`A ${type.getSimpleName$0()} with a field out of range`);
  }
};

const DATE = '\\d{4}-\\d\\d-\\d\\d', LocalDateTime = $type('java.time.LocalDateTime');

for (const type of [SqlDate, Timestamp]) {
  $statics(type, { new$1(millis) { return dateAt(type, millis); } });
  $methods(type, {
    withMillis$(millis) { return dateAt(type, $long(millis), this.finer); },
    setTime$1(millis) { $define(this, { millis: $time.whole(millis), finer: 0 }); },
  });
}

$statics(SqlDate, { valueOf$1(value) { return ofLocal(this, $isText(value) ? parsed($LocalDate, value, DATE) : $argument(value, $LocalDate)); } });
$methods(SqlDate, {
  toString$0() { return this.format$1('yyyy-MM-dd'); },
  toInstant$0() { $raise('UnsupportedOperationException'); },
  getHours$0() { $raise('IllegalArgumentException'); },
  getMinutes$0() { $raise('IllegalArgumentException'); },
  getSeconds$0() { $raise('IllegalArgumentException'); },
});

$statics(Timestamp, {
  valueOf$1(value) { return ofLocal(this, $isText(value) ? parsed(LocalDateTime, value, `${DATE} \\d\\d:\\d\\d:\\d\\d(\\.\\d{1,9})?`) : $argument(value, LocalDateTime)); },
  from$1(instant) { return dateAt(this, $argument(instant, $Instant).toEpochMilli$0(), instant.nano % 1e6); },
});

$methods(Timestamp, {
  next$0() { return DateClass.new$1(this.plus$1(1).getTime$0()); },
  previous$0() { return DateClass.new$1(this.plus$1(-1).getTime$0()); },
  getNanos$0() { return $time.modulo(this.millis, 1000) * 1e6 + this.finer | 0; },
  toString$0() { return `${this.format$1('yyyy-MM-dd HH:mm:ss')}.${$time.padded(this.getNanos$0(), 9).replaceAll$2('(?<=.)0+$', '')}`; },
  compareTo$1(other) { return $call(plain.compareTo$1, this, other) || $Math.sign(this.finer - (other.finer ?? 0)) | 0; },
  equals$1(other) { return $isInstance(other, Timestamp) && this.compareTo$1(other) === 0; },
  before$1(other) { return this.compareTo$1($argument(other, Timestamp)) < 0; },
  after$1(other) { return this.compareTo$1($argument(other, Timestamp)) > 0; },
  clearTime$0() {
    this.finer = 0;
    return $call(plain.clearTime$0, this);
  },
  toInstant$0() { return $call(plain.toInstant$0, this).plusNanos$1(this.finer); },
  toLocalDateTime$0() { return $call(plain.toLocalDateTime$0, this).plusNanos$1(this.finer); },
});
