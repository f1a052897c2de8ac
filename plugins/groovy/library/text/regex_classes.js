// provides: $patternFor $findOperator
// Pattern and Matcher.
'use strict';

const WITH_INDICES = 1, STICKY = 128;

const Pattern = $defineClass('java.util.regex.Pattern');
const MatchResult = $defineInterface('java.util.regex.MatchResult');
const Matcher = $defineClass('java.util.regex.Matcher', MatchResult);
const Matches = $newClass('org.codehaus.groovy.runtime.StringGroovyMethods$1', $Iterator, [], undefined, false);
$defineException('java.util.regex.PatternSyntaxException', $type('java.lang.IllegalArgumentException'));

const patternOf = regex => {
  const pattern = $new(Pattern);
  $variant(regex, false, 0); // so that a wrong pattern fails now
  pattern.regex = regex;
  return pattern;
};

function $patternFor(source) { return patternOf($regex(source)); }
function $findOperator(text, pattern) { return ($isPattern(pattern) ? pattern : $patternFor($show(pattern))).matcher$1($show(text)); }

$statics(Pattern, {
  $UNIX_LINES: 1, $CASE_INSENSITIVE: 2, $COMMENTS: 4, $MULTILINE: 8, $LITERAL: 16, $DOTALL: 32, $UNICODE_CASE: 64, $UNICODE_CHARACTER_CLASS: 256,
  compile$1(source) { return $patternFor($stringArgument(source)); },
  compile$2(source, flags) { return patternOf($newRegex($stringArgument(source), $intArgument(flags))); },
  matches$2(source, text) { return $textArgument(text).matches$1($stringArgument(source)); },
  quote$1(text) { return `\\Q${$stringArgument(text).replaceAll('\\E', '\\E\\\\E\\Q')}\\E`; },
});

$methods(Pattern, {
  pattern$0() { return this.regex.source; },
  toString$0() { return this.regex.source; },
  isCase$1(value) { return value != null && $noteMatch(this.regex, $javaText(value), true); },
  split$1(text) { return this.split$2(text, 0); },
  split$2(text, limit) { return $split($textArgument(text), this, $intArgument(limit)); },
  splitAsStream$1(text) { return $listOf(this.split$1(text)).stream$0(); },
  asPredicate$0() { return $withArity(1, text => this.matcher$1(text).find$0()); },
  asMatchPredicate$0() { return $withArity(1, text => this.matcher$1(text).matches$0()); },
  matcher$1(text) {
    const matcher = $new(Matcher);
    matcher.pattern = this;
    matcher.text = $textArgument(text);
    return matcher.reset$0();
  },
});

const current = (result, message) => result.match ?? $raise('IllegalStateException', message);

const groupIndex = (result, group, message) => {
  if (group !== 0) $checkGroups(result.pattern.regex);
  if ($isText(group)) {
    current(result, 'No match found');
    const index = $show(group) === '' ? -1 : result.pattern.regex.names.indexOf($show(group));
    return index < 0 ? $raise('IllegalArgumentException', `No group with name <${group}>`) : index;
  }
  return $intArgument(group) < current(result, message).length && group >= 0 ? group : $raise('IndexOutOfBoundsException', `No group ${group}`);
};

// Finds where a group starts (side 0) or ends, by matching again.
const bound = (result, group, side) => {
  const index = groupIndex(result, group, 'No match available'), match = result.match;
  if (index === 0) return match.index + side * match[0].length;
  match.indices ??= $matchFrom($variant(result.pattern.regex, result.isWhole, WITH_INDICES | STICKY), result.text, match.index).indices;
  return match.indices[index]?.[side] ?? -1;
};

$methods(MatchResult, {
  getClass$0() { return $classOf(this) === Matcher ? Matcher : $call($refuseClass, this); },
  group$0() { return current(this, 'No match found')[0]; },
  group$1(group) {
    const text = $kind(group) === $INTEGER && !this.pattern.regex.doubt ? this.match?.[group] : undefined;
    if (text !== undefined) return text;
    const index = groupIndex(this, group, 'No match found');
    return this.match[index];
  },
  groupCount$0() { return this.pattern.regex.names.length - 1; },
  start$0() { return bound(this, 0, 0); },
  end$0() { return bound(this, 0, 1); },
  start$1(group) { return bound(this, group, 0); },
  end$1(group) { return bound(this, group, 1); },
});

// As in Java, the next search starts where the latest match ended, even after a failure.
const record = (matcher, match, isWhole) => {
  matcher.match = match;
  matcher.isWhole = isWhole;
  if (match === null) return false;
  matcher.last = match.index + match[0].length;
  return true;
};

const allMatches = matcher => {
  matcher.all ??= $findAll(matcher.pattern.regex, matcher.text, match => match);
  record(matcher.reset$0(), matcher.all.at(-1) ?? null, false);
  matcher.find$0(); // fails, and leaves it as Groovy's own count does
  return matcher.all;
};

const matchesIn = (matcher, range) => {
  const [from, to, isReversed] = range.borders$(matcher.getCount$0()), values = [];
  if (isReversed || from < 0 || range.skipsFirst || range.skipsLast) $refuse('This range of matches');
  for (let i = from; i < to; i++) values.push(matcher.getAt$1(i));
  return values;
};

const builderArgument = builder => $argument(builder, $type('java.lang.StringBuilder').parent);

const replaceWith = (matcher, replacement, all) => {
  const result = $type('java.lang.StringBuilder').new$0();
  if (typeof replacement !== 'function') $stringArgument(replacement);
  for (let found = matcher.reset$0().find$0(); found; found = all && matcher.find$0()) {
    matcher.appendReplacement$2(result, typeof replacement === 'function' ? replacement(matcher) : replacement);
  }
  return $show(matcher.appendTail$1(result));
};

$statics(Matcher, {
  quoteReplacement$1(text) { return $stringArgument(text).replaceAll('\\', '\\\\').replace$2('$', '\\$'); },
  getLastMatcher$0() {
    if ($lastMatch.matcher === undefined) ($lastMatch.matcher = patternOf($lastMatch.regex ?? $refuse('lastMatcher before any match')).matcher$1($lastMatch.text)).matches$0();
    return $lastMatch.matcher;
  },
});

$methods(Matcher, {
  pattern$0() { return this.pattern; },
  reset$0() {
    this.match = null;
    this.last = this.appended = 0;
    return this;
  },
  reset$1(text) {
    this.text = $textArgument(text);
    this.all = undefined;
    return this.reset$0();
  },
  find$0() {
    let from = this.last;
    if (this.match !== null && this.match[0] === '' && ++from > this.text.length) this.last = from;
    return record(this, $search(this.pattern.regex, this.text, from), false);
  },
  find$1(from) {
    if ($isObject(from)) return $call($ObjectClass.prototype.find$1, this, from);
    if ($intArgument(from) < 0 || from > this.text.length) $raise('IndexOutOfBoundsException', 'Illegal start index');
    return record(this.reset$0(), $search(this.pattern.regex, this.text, from), false);
  },
  matches$0() { return record(this, $matchesWhole(this.pattern.regex, this.text), true); },
  lookingAt$0() { return record(this, $matchFrom($variant(this.pattern.regex, false, STICKY), this.text, 0), false); },
  replaceAll$1(replacement) { return replaceWith(this, replacement, true); },
  replaceFirst$1(replacement) { return replaceWith(this, replacement, false); },
  appendReplacement$2(builder, template) {
    const text = $stringArgument(template), match = builderArgument(builder) && current(this, 'No match available');
    builder.append$1(this.text.substring$2(this.appended, match.index) + $expandTemplate(this.pattern.regex, match, text));
    this.appended = this.last;
    return this;
  },
  appendTail$1(builder) { return builderArgument(builder).append$1(this.text.slice(this.appended)); },
  toMatchResult$0() {
    const result = $new(MatchResult);
    for (const field of ['pattern', 'text', 'match', 'isWhole']) result[field] = this[field];
    return result;
  },
  results$0() {
    const results = [];
    while (this.find$0()) results.push(this.toMatchResult$0());
    return results.stream$0();
  },

  asBoolean$0() { return ($lastMatch.matcher = this).find$1(0); },
  hasGroup$0() { return this.groupCount$0() > 0; },
  getCount$0() { return allMatches(this).length; },
  size$0() { return $long(this.getCount$0()); },
  getAt$1(index) {
    if ($isText(index)) return $getProperty(this, $show(index));
    if ($isInstance(index, $IntRange)) return matchesIn(this, index);
    const all = allMatches(this), count = all.length;
    if ($intArgument(index) < -count || index >= count) $raise('IndexOutOfBoundsException', `index is out of range ${0 - count}..${count - 1} (index = ${index})`);
    record(this, all.at(index), false);
    return $matchValue(this.pattern.regex, this.match);
  },
  iterator$0() {
    const matches = $new(Matches);
    matches.matcher = this.reset$0();
    return matches;
  },
});

$methods(Matches, {
  hasNext$0() { return this.isFound ??= this.matcher.find$0(); },
  next$0() {
    if (!this.hasNext$0()) $raise('NoSuchElementException');
    this.isFound = undefined;
    return $matchValue(this.matcher.pattern.regex, this.matcher.match);
  },
});
