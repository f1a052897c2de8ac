// provides: $textAt $charArray $codePoints $codeStream $arrayPart $regionMatches $reverseText $stepText $hasAnyPart $callUnlessTyped $countWhile $between $tokenize $translate $replaceEach $collectReplacements
// Taking texts apart.
'use strict';

function $textAt(text, index) {
  if ($isInstance(index, $Range)) {
    if ($classOf(index).name === 'groovy.lang.EmptyRange') return '';
    const [from, to, isReversed] = index.borders$(text.length), part = text.substring$2(from, to);
    return isReversed ? $reverseText(part) : part;
  }
  if ($isInstance(index, $Collection)) return $joinTexts('', index, item => $textAt(text, $method(item, 'borders$') !== undefined && item.isEmptyRange$ ? $refuseArgument(item) : item));
  const at = $intArgument(index) < 0 ? index + text.length : index;
  if (at < 0) $raise('ArrayIndexOutOfBoundsException', `Negative array index [${index}] too large for array size ${text.length}`);
  return text.substring$2(at, at + 1);
}

function $charArray(text) {
  const list = [];
  for (let i = 0; i < text.length; i++) list.push($toKind(text.charCodeAt(i), $CHARACTER));
  return $javaArray($type('char'), list);
}

function $codeStream(characters) { return $type('java.util.Arrays').stream$1($javaArray($type('int'), characters.collect$1(text => text.codePointAt(0)))); }

function $arrayPart(array, start, length) {
  if ($intArgument(start) < 0 || $intArgument(length) < 0 || start + length > $argument(array, $JavaArray).length) $refuse('A range outside the array');
  return $javaArray($classOf(array).element, $listOf(array).slice(start, start + length));
}

function $regionMatches(text, ignoresCase, at, other, otherAt, length) {
  if (at < 0 || otherAt < 0 || at + length > text.length || otherAt + length > other.length) return false;
  const left = text.slice(at).take$1(length), right = other.slice(otherAt).take$1(length);
  return ignoresCase ? left.equalsIgnoreCase$1(right) : left === right;
}

// Lists the characters of a text, each as a text.
function $codePoints(text) {
  const list = [];
  for (let i = 0; i < text.length; i++) list.push(text.codePointAt(i) > 0xFFFF ? text.slice(i, ++i + 1) : text[i]);
  return list;
}

function $reverseText(text) { return $codePoints(text).reverse().join(''); }

function $stepText(text, by) {
  if (text === '') return by > 0 ? '\0' : $raise('IllegalArgumentException', 'the string is empty');
  const unit = text.charCodeAt(text.length - 1) + by;
  return unit > 0xFFFF ? `${text}\0` : text.slice(0, -1) + (unit < 0 ? '' : $fromCharCode(unit));
}

function $hasAnyPart(text, parts, test) {
  return (parts.length === 1 && $isInstance(parts[0], $JavaArray) ? parts[0] : parts).collect$1($textArgument).any$1(part => text[test](part));
}

// For a method that gives another value to a closure whose parameter is of one of these types.
function $callUnlessTyped(closure, value, ...types) {
  try {
    return closure(value);
  } catch (error) {
    const message = $caught(error).roughMessage ?? '';
    for (const type of types) if (message.endsWith(`type ${type}`)) $refuse(`A closure that takes a ${type}, in this call,`);
    throw error;
  }
}

const callWithUnit = (closure, unit) => $callUnlessTyped(closure, unit, 'char', 'java.lang.Character');

function $countWhile(text, test) {
  let count = 0;
  while (count < text.length && $truth(callWithUnit(test, text[count]))) count++;
  return count;
}

function $between(text, openMark, closeMark, index) {
  const open = $textArgument(openMark), close = $textArgument(closeMark);
  if (open === '' || close === '') $refuse('takeBetween with an empty text');
  for (let from = 0; index >= 0; index--) {
    const start = text.indexOf(open, from), end = start < 0 ? -1 : text.indexOf(close, start + open.length);
    if (end < 0) break;
    if (index === 0) return text.slice(start + open.length, end);
    from = end + close.length + 1; // Groovy skips a character here
  }
  return '';
}

function $tokenize(text, separators) {
  const marks = $codePoints(separators), tokens = [];
  for (let i = 1; i < marks.length; i++) text = text.split(marks[i]).join(marks[0]);
  for (const token of marks.length === 0 ? [text] : text.split(marks[0])) {
    if (token !== '') tokens.push(token);
  }
  return tokens;
}

// Writes out the ranges in one of tr's sets.
const spelledOut = set => $replace($regex('(.)-(.)'), set, groups => {
  const first = groups[1].charCodeAt(0), last = groups[2].charCodeAt(0), step = first < last ? 1 : -1;
  if (groups[0].length > 3) $refuse('A range of tr outside the Basic Multilingual Plane');
  let all = '';
  for (let unit = first; unit !== last + step; unit += step) all += $fromCharCode(unit);
  return all;
}, true);

function $translate(text, fromSet, toSet) {
  const from = spelledOut(fromSet), to = spelledOut(toSet);
  if (to === '') $refuse('tr with an empty replacement');
  return $joinTexts('', text.split(''), unit => from.includes(unit) ? to[from.lastIndexOf(unit)] ?? to[to.length - 1] : unit);
}

// Replaces the keys of a map in one pass. Of those that start at one place, the first wins.
function $replaceEach(text, replacements) {
  const keys = replacements.keys$(), values = replacements.values$().collect$1(value => value == null ? null : $textArgument(value)), places = [];
  for (let i = 0; i < keys.length; i++) places.push($textArgument(keys[i]) === '' || values[i] == null ? -1 : text.indexOf($show(keys[i])));
  for (let result = '', done = 0; ;) {
    let best = -1;
    for (let i = 0; i < keys.length; i++) {
      if (places[i] >= 0 && places[i] < done) places[i] = text.indexOf($show(keys[i]), done);
      if (places[i] >= 0 && (best < 0 || places[i] < places[best])) best = i;
    }
    if (best < 0) return result + text.slice(done);
    result += text.slice(done, places[best]) + values[best];
    done = places[best] + keys[best].length$0();
  }
}

function $collectReplacements(text, closure) { return $joinTexts('', text.split(''), unit => $stringArgument(callWithUnit(closure, unit) ?? unit)); }
