// What Java gives strings, and GStrings, which hand most calls to their text.
'use strict';

function $checkSpan(begin, end, length) {
  if ($intArgument(begin) > $intArgument(end) || begin < 0 || end > length) {
    $raise('StringIndexOutOfBoundsException', `begin ${begin}, end ${end}, length ${length}`);
  }
}

function $stringArgument(value) { return typeof value === 'string' ? value : $isText(value) ? $show(value) : $refuseArgument(value); }

// The VM calls this for a change of case outside Latin-1.
function $convertText(service, text, mode) { return $host(service, text, mode); }

const sought = value => typeof value === 'string' ? value : $isText(value) ? $show(value) : $codePointText($codePointArgument($intArgument(value)));

// Java's message depends on how it stores the text.
const checkIndex = (text, index) => {
  if ($intArgument(index) >= 0 && index < text.length) return index;
  for (let i = 0; i < text.length; i++) {
    if (text.charCodeAt(i) > 0xFF) $raiseRoughly('StringIndexOutOfBoundsException', `index ${index}, length ${text.length}`);
  }
  $raise('StringIndexOutOfBoundsException', `String index out of range: ${index}`);
};

const difference = (a, b) => {
  for (let i = 0; i < a.length && i < b.length; i++) {
    if (a.charCodeAt(i) !== b.charCodeAt(i)) return a.charCodeAt(i) - b.charCodeAt(i);
  }
  return a.length - b.length;
};

const folded = text => {
  for (let i = 0; i < text.length; i++) {
    if (text.charCodeAt(i) > 0x7F) return $host('foldCase', text);
  }
  return text.toLowerCase();
};

const casing = locale => ' tr az lt '.includes(` ${$localeArgument(locale).language} `) && $refuse(`Changing case in the locale ${$show(locale)}`);

$methods($CharSequence, {
  json$() { return $show(this); },
  length$0() { return $show(this).length; },
  isEmpty$0() { return $show(this) === ''; },
  subSequence$2(begin, end) { return $show(this).substring$2(begin, end); },
  chars$0() { return $codeStream($show(this).split('')); },
  codePoints$0() { return $codeStream($codePoints($show(this))); },
});

function $charAtSlowly(index) { return $char(this.charCodeAt(checkIndex(this, index))); }

$methods($String, {
  length$0() { return this.length; },
  hashCode$0() { return $hash(this); },
  intern$0() { return this; },
  charAt$1: $charAt,
  codePointAt$1(index) { return $intArgument(index) >= 0 && index < this.length ? this.codePointAt(index) : $raiseRoughly('StringIndexOutOfBoundsException', `index ${index}`); },
  codePointCount$2(begin, end) { return $intArgument(begin) > $intArgument(end) || begin < 0 || end > this.length ? $raise('IndexOutOfBoundsException') : $codePoints(this.slice(begin, end)).length; },
  compareTo$1(other) { return difference(this, $stringArgument(other)); },
  compareToIgnoreCase$1(other) { return difference(folded(this), folded($stringArgument(other))); },
  equalsIgnoreCase$1(other) { return other != null && $stringArgument(other).length === this.length && folded(this) === folded($show(other)); },
  contentEquals$1(other) { return this === $textArgument(other); },
  regionMatches$4(at, other, otherAt, length) { return this.regionMatches$5(false, at, other, otherAt, length); },
  regionMatches$5(ignoresCase, at, other, otherAt, length) { return $regionMatches(this, $booleanArgument(ignoresCase), $intArgument(at), $stringArgument(other), $intArgument(otherAt), $intArgument(length)); },
  startsWith$1(prefix) { return this.startsWith($stringArgument(prefix)); },
  startsWith$2(prefix, at) { return this.startsWith($stringArgument(prefix), $intArgument(at)) && at >= 0 && at <= this.length; },
  endsWith$1(suffix) { return this.endsWith($stringArgument(suffix)); },
  indexOf$1(part) { return this.indexOf(sought(part)); },
  indexOf$2(part, from) { return this.indexOf(sought(part), $intArgument(from)); },
  lastIndexOf$1(part) { return this.lastIndexOf(sought(part)); },
  lastIndexOf$2(part, from) { return $Math.min(this.lastIndexOf(sought(part), $intArgument(from)), from < 0 ? -1 : this.length) | 0; },
  substring$1(begin) { return this.substring$2(begin, this.length); },
  substring$2(begin, end) {
    $checkSpan(begin, end, this.length);
    return this.slice(begin, end);
  },
  concat$1(other) { return this + $stringArgument(other); },
  repeat$1(count) { return $intArgument(count) < 0 ? $raise('IllegalArgumentException', `count is negative: ${count}`) : this.repeat(count); },
  replace$2(old, replacement) {
    if ($kind(old) === $CHARACTER) return this.split($show(old)).join($show($argument(replacement, $Character)));
    const from = $textArgument(old), to = $textArgument(replacement);
    if (!to.includes('$')) return this.replaceAll(from, to);
    return (from === '' ? ['', ...this.split(''), ''] : this.split(from)).join(to);
  },
  toLowerCase$0() { return this.toLowerCase(); },
  toUpperCase$0() { return this.toUpperCase(); },
  toLowerCase$1(locale) { return casing(locale) || this.toLowerCase(); },
  toUpperCase$1(locale) { return casing(locale) || this.toUpperCase(); },
  trim$0() {
    let start = 0, end = this.length;
    while (start < end && this.charCodeAt(start) <= 32) start++;
    while (start < end && this.charCodeAt(end - 1) <= 32) end--;
    return this.slice(start, end);
  },
  strip$0() { return this.stripLeading$0().stripTrailing$0(); },
  stripLeading$0() {
    let start = 0;
    while (start < this.length && $isWhitespace(this.charCodeAt(start))) start++;
    return this.slice(start);
  },
  stripTrailing$0() {
    let end = this.length;
    while (end > 0 && $isWhitespace(this.charCodeAt(end - 1))) end--;
    return this.slice(0, end);
  },
  isBlank$0() { return this.stripLeading$0() === ''; },
  lines$0() { return $lines(this).stream$0(); },
  indent$1(count) { return $indent(this, $intArgument(count)); },
  stripIndent$0() { return $stripTextBlock(this); },
  toCharArray$0() { return $charArray(this); },
  getBytes$0() { return $encode(this, 'UTF-8'); },
  getBytes$1(charset) { return $encode(this, $charsetName(charset)); },
  formatted$any(...args) { return $format(undefined, this, args); },
  split$1(regex) { return typeof regex === 'function' ? $call($ObjectClass.prototype.split$1, this, regex) : this.split$2(regex, 0); },
  split$2(regex, limit) { return $split(this, $stringArgument(regex), $intArgument(limit)); },
});

const isCharArray = value => $classOf(value).element?.kind === $CHARACTER && $classOf(value).element.boxed !== undefined;

$statics($String, {
  new$0() { return ''; },
  new$1(value) { return $isBytes(value) ? $decode(value, 'UTF-8') : isCharArray(value) ? this.valueOf$1(value) : $textArgument(value); },
  new$2(bytes, charset) { return $decode(bytes, $charsetName(charset)); },
  new$3(source, start, length) { return this.new$1($arrayPart(source, start, length)); },
  new$4(bytes, start, length, charset) { return this.new$2($arrayPart(bytes, start, length), charset); },
  valueOf$1(value) { return isCharArray(value) ? $joinTexts('', value, $show) : $textOrNull(value, $javaText); },
  join$any(separator, ...items) {
    const isList = items.length === 1 && ($isInstance(items[0] ?? $refuseArgument(null), $Iterable) || $isInstance(items[0], $JavaArray));
    return $joinTexts($textArgument(separator), isList ? items[0] : items, item => item == null ? 'null' : $textArgument(item));
  },
  format$any(first, ...args) {
    return $isText(first) ? $format(undefined, $show(first), args) : $format($localeArgument(first), $stringArgument(args[0]), args.slice(1));
  },
  getCASE_INSENSITIVE_ORDER$0() { return $asComparator((a, b) => $argument(a, $String).compareToIgnoreCase$1($argument(b, $String))); },
});

function $joinTexts(separator, items, textOf) {
  const texts = [];
  for (const item of items) texts.push(textOf(item));
  return texts.join(separator);
}

$methods($GString, {
  invokeMissing$(name, args) { return $invoke($show(this), name, args); },
  readMissing$(name) { return $getProperty($show(this), name); },
  toString$0() {
    const content = $gstringContent(this);
    if (typeof content === 'string') return content;
    let text = '';
    for (const part of content) {
      const value = typeof part !== 'function' ? part : $arity(part) === 0 ? part() : $refuse('A closure with a parameter in a GString');
      text += !$isObject(value) ? $show(value) : $isInstance(value, $Range) ? value.toListString$0() : $textOrNull(value, $show) ?? '';
    }
    return text;
  },
  plus$1(other) { return $isText(other) ? $gstring(this, other) : $show(this) + $show(other); },
  equals$1(other) { return $kind(other) === $GSTRING && $show(this) === $show(other); },
  hashCode$0() { return $hash($show(this)) + 37 | 0; },
  split$1(regex) { return $show(this).split$1(regex); },
});
