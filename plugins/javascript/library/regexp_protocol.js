// provides: $regexpProtocol
// RegExp's methods step by step, as a subclass or a patched exec may observe them,
// and those that few scripts use. Each s is a string.
'use strict';

const has = (flags, letter) => $call($stringIndexOf, flags, letter) >= 0;
const isUnicode = flags => has(flags, 'u') || has(flags, 'v');
const slice = (s, start, end) => $call($stringSlice, s, start, end);
const digitAt = (s, i) => (s[i] >= '0' && s[i] <= '9' ? +s[i] : NaN);

// Fills in a replacement's template. The count of captures includes the whole match.
const expand = (template, s, start, captures, count, groups) => {
  let text = '', done = 0;
  for (let i = 0; (i = $call($stringIndexOf, template, '$', i)) >= 0 && i + 1 < template.length;) {
    let value, end = i + 2;
    switch (template[i + 1]) {
      case '$': value = '$'; break;
      case '&': value = captures[0]; break;
      case '`': value = slice(s, 0, start); break;
      case "'": value = slice(s, start + captures[0].length); break;
      case '<': {
        const close = groups === undefined ? -1 : $call($stringIndexOf, template, '>', end);
        if (close < 0) break;
        const capture = groups[slice(template, end, close)];
        value = capture === undefined ? '' : `${capture}`;
        end = close + 1;
        break;
      }
      default: {
        let group = digitAt(template, i + 1);
        if (end < template.length && group * 10 + digitAt(template, end) < count) group = group * 10 + digitAt(template, end++);
        if (group > 0 && group < count) value = captures[group] ?? '';
      }
    }
    if (value !== undefined) {
      text += slice(template, done, i) + value;
      done = end;
    }
    i = end;
  }
  return text + slice(template, done);
};

const replacementFor = (replacement, s, start, captures, groups) => {
  if (typeof replacement === 'string') {
    return expand(replacement, s, start, captures, captures.length, groups === undefined ? groups : $toObject(groups));
  }
  $append(captures, start);
  $append(captures, s);
  if (groups !== undefined) $append(captures, groups);
  return `${$apply(replacement, undefined, captures)}`;
};

const $regexpProtocol = {
  expand,

  match(regexp, s) {
    const flags = `${regexp.flags}`;
    if (!has(flags, 'g')) return $exec(regexp, s);
    regexp.lastIndex = 0;
    const list = [], unicode = isUnicode(flags);
    for (let match; (match = $exec(regexp, s)) !== null;) $append(list, $passMatch(regexp, s, match, unicode));
    return list.length === 0 ? null : list;
  },

  matchAll(regexp, s) {
    const Species = $speciesConstructor(regexp, $RegExp), flags = `${regexp.flags}`;
    const copy = new Species(regexp, flags);
    copy.lastIndex = $toLength(regexp.lastIndex);
    return new $MatchIterator(copy, s, has(flags, 'g'), isUnicode(flags));
  },

  search(regexp, s) {
    const saved = regexp.lastIndex;
    if (!$sameValue(saved, 0)) regexp.lastIndex = 0;
    const match = $exec(regexp, s);
    if (!$sameValue(regexp.lastIndex, saved)) regexp.lastIndex = saved;
    return match === null ? -1 : match.index;
  },

  replace(regexp, s, replacement) {
    const flags = `${regexp.flags}`, global = has(flags, 'g'), unicode = isUnicode(flags), matches = [];
    if (global) regexp.lastIndex = 0;
    for (let match; (match = $exec(regexp, s)) !== null;) {
      $append(matches, match);
      if (!global) break;
      $passMatch(regexp, s, match, unicode);
    }
    let text = '', done = 0;
    for (let i = 0; i < matches.length; i++) {
      const match = matches[i], count = $toLength(match.length), captures = [`${match[0]}`];
      let start = $toLength(match.index);
      if (start > s.length) start = s.length;
      for (let group = 1; group < count; group++) {
        const capture = match[group];
        $append(captures, capture === undefined ? capture : `${capture}`);
      }
      const value = replacementFor(replacement, s, start, captures, match.groups);
      if (start < done) continue;
      text += slice(s, done, start) + value;
      done = start + captures[0].length;
    }
    return text + slice(s, done);
  },

  split(regexp, s, limit) {
    const Species = $speciesConstructor(regexp, $RegExp), flags = `${regexp.flags}`, unicode = isUnicode(flags);
    const splitter = new Species(regexp, has(flags, 'y') ? flags : `${flags}y`);
    const list = [];
    limit = limit === undefined ? 0xFFFFFFFF : +limit >>> 0;
    if (limit === 0) return list;
    if (s === '') return $exec(splitter, s) === null ? [s] : list;
    let done = 0;
    for (let at = 0; at < s.length;) {
      splitter.lastIndex = at;
      const match = $exec(splitter, s);
      let end = match === null ? done : $toLength(splitter.lastIndex);
      if (end > s.length) end = s.length;
      if (end === done) {
        at = $advanceIndex(s, at, unicode);
        continue;
      }
      $append(list, slice(s, done, at));
      if (list.length === limit) return list;
      for (let group = 1, count = $toLength(match.length); group < count; group++) {
        $append(list, match[group]);
        if (list.length === limit) return list;
      }
      at = done = end;
    }
    $append(list, slice(s, done));
    return list;
  },

  escape(text) {
    if (typeof text !== 'string') throw new $TypeError('The argument of RegExp.escape must be a string');
    if (text === '') return text;
    // Were a first letter or digit left alone, it could continue an escape before it.
    const c = text[0], isWord = c >= '0' && c <= '9' || c >= 'A' && c <= 'Z' || c >= 'a' && c <= 'z';
    const code = $call($charCodeAt, c, 0), first = isWord ? `\\x${code >> 4}${'0123456789abcdef'[code & 15]}` : '';
    return first + $convertText('escapeRegExp', slice(text, isWord ? 1 : 0));
  },

  legacyProperty(name) {
    const match = $lastMatch();
    if (match === null) return '';
    const capture = group => (group > 0 && group < match.length ? match[group] ?? '' : '');
    switch (name) {
      case 'input': return match.input;
      case 'lastMatch': return match[0];
      case 'lastParen': return capture(match.length - 1);
      case 'leftContext': return slice(match.input, 0, match.index);
      case 'rightContext': return slice(match.input, match.index + match[0].length);
      default: return capture(+name[1]);
    }
  },
};
