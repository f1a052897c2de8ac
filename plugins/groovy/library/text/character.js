// Characters.
'use strict';

// What the service characterTraits gives.
const LETTER = 1, DIGIT = 2, UPPER = 4, LOWER = 8, ALPHABETIC = 16, SPACE = 32;

const has = (code, traits) => {
  if (code > 0x7F) return ($host('characterTraits', code) & traits) !== 0;
  const isLetter = (code | 32) >= 97 && (code | 32) <= 122;
  return (traits & (isLetter ? LETTER | ALPHABETIC | (code < 97 ? UPPER : LOWER) : code >= 48 && code <= 57 ? DIGIT : code === 32 ? SPACE : 0)) !== 0;
};

function $isWhitespace(code) {
  if (code < 0x1680) return code <= 32 && (code >= 28 || code >= 9 && code <= 13);
  return code !== 0x2007 && code !== 0x202F && code <= 0x3000 && has(code, SPACE);
}

function $codePointArgument(value) {
  const code = $kind(value) === $CHARACTER ? $toKind(value, $INTEGER) : $intArgument(value);
  return code >= 0 && code <= 0x10FFFF ? code : $refuse(`The code point ${code}`);
}

function $codePointText(code) { return code > 0xFFFF ? $fromCharCode(0xD7C0 + (code >> 10), 0xDC00 | code & 0x3FF) : $fromCharCode(code); }

const changeCase = (value, toUpper) => {
  const code = $codePointArgument(value);
  return $toKind(code > 0x7F ? $host('characterCase', code, toUpper) : has(code, toUpper ? LOWER : UPPER) ? code ^ 32 : code, $kind(value));
};

// In the radix 36, or else -1.
function $digitValue(code) {
  if (code > 0x7F) return $host('characterDigit', code) | 0;
  return has(code, DIGIT) ? code - 48 : has(code, LETTER) ? (code | 32) - 87 : -1;
}

const digitOf = value => $digitValue($codePointArgument(value));

const number = value => $kind(value) === $CHARACTER ? $toKind(value, $INTEGER) : $numberArgument(value);

$statics($Character, {
  $MIN_VALUE: $toKind(0, $CHARACTER),
  $MAX_VALUE: $toKind(0xFFFF, $CHARACTER),
  valueOf$1(value) { return $argument(value, $Character); },
  isLetter$1(value) { return has($codePointArgument(value), LETTER); },
  isDigit$1(value) { return has($codePointArgument(value), DIGIT); },
  isLetterOrDigit$1(value) { return has($codePointArgument(value), LETTER | DIGIT); },
  isAlphabetic$1(value) { return has($codePointArgument($intArgument(value)), ALPHABETIC); },
  isUpperCase$1(value) { return has($codePointArgument(value), UPPER); },
  isLowerCase$1(value) { return has($codePointArgument(value), LOWER); },
  isSpaceChar$1(value) { return has($codePointArgument(value), SPACE); },
  isWhitespace$1(value) { return $isWhitespace($codePointArgument(value)); },
  isISOControl$1(value) { return $codePointArgument(value) < 32 || value >= 0x7F && value < 0xA0; },
  toUpperCase$1(value) { return changeCase(value, true); },
  toLowerCase$1(value) { return changeCase(value, false); },
  getNumericValue$1(value) {
    const code = $codePointArgument(value), digit = $digitValue(code);
    return digit >= 0 || code <= 0x7F || code >= 0xC0 && code < 0x530 ? digit : $refuse('The numeric value of this character'); // such as ½
  },
  digit$2(value, radix) { return digitOf(value) < $intArgument(radix) && radix >= 2 && radix <= 36 ? digitOf(value) : -1; },
  forDigit$2(digit, radix) { return $char($intArgument(digit) >= $intArgument(radix) || digit < 0 || radix < 2 || radix > 36 ? 0 : digit + (digit < 10 ? 48 : 87)); },
  toString$1(value) { return $codePointText($codePointArgument(value)); },
  toChars$1(code) { return $charArray(this.toString$1($intArgument(code))); },
});

$methods($Character, {
  compareTo$1(other) { return $compare(number(this), number(other)); },
  hashCode$0() { return number(this); },
  charValue$0() { return this; },
  plus$1(other) { return $isText(other) ? $noSuchMethod('java.lang.Character', 'plus', [other]) : $plus(number(this), number(other)); },
  minus$1(other) { return $minus(number(this), number(other)); },
  multiply$1(other) { return $multiply(number(this), number(other)); },
  div$1(other) { return $div(number(this), number(other)); },
  intdiv$1(other) { return number(this).intdiv$1(number(other)); },
  next$0() { return $char(number(this) + 1); },
  previous$0() { return $char(number(this) - 1); },
  isLetter$0() { return has(number(this), LETTER); },
  isDigit$0() { return has(number(this), DIGIT); },
  isLetterOrDigit$0() { return has(number(this), LETTER | DIGIT); },
  isUpperCase$0() { return has(number(this), UPPER); },
  isLowerCase$0() { return has(number(this), LOWER); },
  isWhitespace$0() { return $isWhitespace(number(this)); },
  toUpperCase$0() { return changeCase(this, true); },
  toLowerCase$0() { return changeCase(this, false); },
});
