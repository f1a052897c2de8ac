// provides: $DateTimeParseException
// The exceptions of java.time.
'use strict';

const DateTimeException = $defineException('java.time.DateTimeException', $type('java.lang.RuntimeException'));
$defineException('java.time.temporal.UnsupportedTemporalTypeException', DateTimeException);
$defineException('java.time.zone.ZoneRulesException', DateTimeException);
const $DateTimeParseException = $defineException('java.time.format.DateTimeParseException', DateTimeException);

$methods($DateTimeParseException, {
  getParsedString$0() { return this.text ?? $refuse('The text of this exception'); },
  getErrorIndex$0() { return this.index ?? $refuse('The index of this exception'); },
});
