// provides: $regex $newRegex $variant $search $searchAfter $matchesWhole $matchOperator $lastMatch $noteMatch $checkGroups $matchValue $findAll $findWith $split $replace $expandTemplate
// Searching with Java's regular expressions. A regex here is a source and its flags, with
// the programs compiled so far. A match is the VM's: its groups, and its index.
'use strict';

const UNICODE = 32, STICKY = 128;

const bySource = $create(null);

function $newRegex(source, flags) {
  const regex = $create(null);
  regex.source = source;
  regex.flags = flags;
  regex.searching = regex.whole = regex.names = regex.mayBeEmpty = regex.doubt = undefined;
  return regex;
}

// Takes a text or a Pattern.
function $regex(value) {
  if (typeof value !== 'string' && $isPattern(value)) return value.regex;
  const source = $textArgument(value);
  return bySource[source] ??= $newRegex(source, 0);
}

const compile = (regex, whole) => {
  const reply = $host('compileRegex', regex.source, regex.flags, whole);
  if (typeof reply === 'string') $raiseRoughly('java.util.regex.PatternSyntaxException', `${reply} in ${regex.source}`);
  regex.names = reply[1];
  regex.mayBeEmpty = reply[2];
  regex.doubt = reply[3];
  return reply[0];
};

// Gives the program that searches, or that matches a whole text, with more of the VM's flags.
function $variant(regex, whole, flags) {
  const program = whole ? regex.whole ??= compile(regex, true) : regex.searching ??= compile(regex, false);
  return flags === 0 ? program : [program[0], program[1] | flags, program[2], undefined];
}

function $search(regex, text, from) {
  const program = regex.searching ??= compile(regex, false);
  if (from > 0 && (program[1] & UNICODE) !== 0 && text.codePointAt(from - 1) > 0xFFFF) $refuse('Searching from the middle of a surrogate pair');
  return $matchFrom(program, text, from);
}

function $searchAfter(regex, text, match) { return $search(regex, text, match.index + (match[0].length || 1)); }
function $matchesWhole(regex, text) { return $matchFrom(regex.whole ??= compile(regex, true), text, 0); }

function $matchOperator(text, pattern) {
  if (text == null || pattern == null) return false;
  return $noteMatch($regex($isPattern(pattern) ? pattern : $show(pattern)), $show(text));
}

// What Matcher.lastMatcher is made of: a matcher, or else a regex and the text that it was to match whole.
const $lastMatch = $create(null);

function $noteMatch(regex, text, onlyIfFound) {
  const isFound = $matchesWhole(regex, text) !== null;
  if (isFound || !onlyIfFound) {
    $lastMatch.matcher = undefined;
    $lastMatch.regex = regex;
    $lastMatch.text = text;
  }
  return isFound;
}

// Some patterns match as in Java, but may leave other text in their groups.
function $checkGroups(regex) {
  if (regex.doubt !== '') $refuse(`Reading the groups of a regular expression that has ${regex.doubt}`);
}

// What Groovy hands to a closure.
function $matchValue(regex, match) {
  $checkGroups(regex);
  return match.length === 1 ? match[0] : match.slice();
}

function $findAll(regex, text, valueOf) {
  const values = [];
  for (let match = $search(regex, text, 0); match !== null; match = $searchAfter(regex, text, match)) values.push(valueOf(match));
  return values;
}

// Groovy gives the groups as an array to a closure that declares one, which cannot be told here from others that take a rest.
const replacementBy = (closure, regex, match) => {
  if ((closure.arity === 1 || closure.isRough && closure.isWrapper) && match.length > 1) $refuse('Handing the groups of a match to this kind of closure');
  return $show(closure($matchValue(regex, match)));
};

function $findWith(regex, text, closure) {
  const match = $search(regex, text, 0);
  return match === null ? null : replacementBy(closure, regex, match);
}

// The matcher has no \G, but its one common use is to cut a text into pieces of a length.
const PIECES = '\\(\\?<=\\\\G(\\.+|(?:\\.|\\\\[dw])\\{[1-9]\\d{0,3}})\\)';

const splitIntoPieces = (piece, text, limit) => {
  if (text.codePointCount$2(0, text.length) !== text.length) $refuse('Splitting at \\G a text with a surrogate pair');
  const program = $variant($regex(piece), false, STICKY), parts = [];
  let done = 0;
  for (let match; (limit <= 0 || parts.length < limit - 1) && (match = $matchFrom(program, text, done)) !== null; done += match[0].length) parts.push(match[0]);
  parts.push(text.slice(done));
  return parts;
};

const splitByRegex = (regex, text, limit) => {
  const pieces = regex.searching === undefined && regex.source.includes('\\G') ? $matchesWhole($regex(PIECES), regex.source) : null;
  if (pieces !== null) return splitIntoPieces(pieces[1], text, limit);
  const program = $variant(regex, false, 0);
  if (limit <= 0 && !regex.mayBeEmpty && regex.names.length === 1) return text.split($regexp(program));
  const parts = [];
  let done = 0;
  for (let match = $search(regex, text, 0); match !== null && (limit <= 0 || parts.length < limit - 1); match = $searchAfter(regex, text, match)) {
    const end = match.index + match[0].length;
    if (end > 0) parts.push(text.slice(done, match.index));
    done = end;
  }
  parts.push(text.slice(done));
  return parts;
};

function $split(text, separator, limit) {
  const isPlain = limit <= 0 && typeof separator === 'string' && separator.length === 1 && separator < '\u0080' && !'.$|()[{^?*+\\'.includes(separator);
  const parts = isPlain ? text.split(separator) : splitByRegex($regex(separator), text, limit);
  while (limit === 0 && text !== '' && parts[parts.length - 1] === '') parts.pop();
  return $javaArray($String, parts);
}

const digitAt = (text, at) => text[at] >= '0' && text[at] <= '9' ? text.charCodeAt(at) - 48 : -1;

// Fills in a replacement's references to groups.
function $expandTemplate(regex, match, template) {
  let result = '';
  for (let i = 0; i < template.length;) {
    const unit = template[i++];
    if (unit !== '$') {
      result += unit !== '\\' ? unit : template[i++] ?? $raise('IllegalArgumentException', 'character to be escaped is missing');
      continue;
    }
    if (i === template.length) $raise('IllegalArgumentException', 'Illegal group reference: group index is missing');
    let group = digitAt(template, i++);
    if (template[i - 1] === '{') {
      const close = template.indexOf('}', i);
      group = close > i ? regex.names.indexOf(template.slice(i, close)) : -1;
      if (group < 0) $raiseRoughly('IllegalArgumentException', `No such group in ${template}`);
      i = close + 1;
    } else {
      if (group < 0) $raise('IllegalArgumentException', 'Illegal group reference');
      while (digitAt(template, i) >= 0 && group * 10 + digitAt(template, i) < match.length) group = group * 10 + digitAt(template, i++);
      if (group >= match.length) $raise('IndexOutOfBoundsException', `No group ${group}`);
    }
    if (group > 0) $checkGroups(regex);
    result += match[group] ?? '';
  }
  return result;
}

// The replacement is a template or a closure.
function $replace(regex, text, replacement, all) {
  const template = typeof replacement === 'function' ? undefined : $textArgument(replacement), program = $variant(regex, false, 0);
  if (all && template !== undefined && !regex.mayBeEmpty && !template.includes('$') && !template.includes('\\')) return text.replace($regexp(program), template);
  let result = '', done = 0;
  for (let match = $search(regex, text, 0); match !== null; match = all ? $searchAfter(regex, text, match) : null) {
    result += text.slice(done, match.index);
    result += template === undefined ? replacementBy(replacement, regex, match) : $expandTemplate(regex, match, template);
    done = match.index + match[0].length;
  }
  return result + text.slice(done);
}
