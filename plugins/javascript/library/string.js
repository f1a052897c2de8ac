// String. Its hot methods are natives, which come here for what they leave out.
'use strict';

// For the library's own use, with $call.
const $stringSlice = $StringPrototype.slice;
const $stringIndexOf = $StringPrototype.indexOf;
const $charCodeAt = $StringPrototype.charCodeAt;
const $codePointAt = $StringPrototype.codePointAt;
const $stringSplit = $StringPrototype.split;

const $String = $globalConstructor(function String(value) {
  if (value === undefined && $argumentCount() === 0) value = '';
  if (new.target !== undefined) return $wrap(`${value}`, $getPrototypeOf(this));
  return typeof value === 'symbol' ? $symbolText(value) : `${value}`;
}, $StringPrototype);

const character = codePoint => {
  const c = +codePoint;
  if (c >>> 0 !== c || c > 0x10FFFF) throw new $RangeError(`Invalid code point ${$describe(codePoint)}`);
  return c > 0xFFFF ? $fromCharCode(0xD7C0 + (c >> 10), 0xDC00 | c & 0x3FF) : $fromCharCode(c);
};

$define($String, {
  fromCharCode: $fromCharCode,
  fromCodePoint(first, ...rest) {
    let text = $argumentCount() === 0 ? '' : character(first);
    for (let i = 0; i < rest.length; i++) text += character(rest[i]);
    return text;
  },
  raw(template, ...values) {
    const parts = $toObject($toObject(template).raw), count = $toLength(parts.length);
    let text = '';
    for (let i = 0; i < count; i++) {
      text += `${parts[i]}`;
      if (i + 1 < count && i < values.length) text += `${values[i]}`;
    }
    return text;
  },
});

const receiver = (self, method) => {
  if (self == null) throw new $TypeError(`String.prototype.${method} called on null or undefined`);
  return self;
};

// The method with which an object does the work of a string's method, if it has one.
const delegate = (object, symbol) => {
  const method = $isObject(object) ? object[symbol] : null;
  return method == null ? null : $requireFunction(method);
};

const applyRegExp = (self, regexp, symbol, flags) => {
  const method = delegate(regexp, symbol);
  if (method !== null) return $call(method, regexp, self);
  const s = `${self}`;
  return $regexp($compileRegExp(regexp, flags))[symbol](s);
};

const replace = (self, sought, replacement, all) => {
  const method = delegate(sought, $Symbol.replace);
  if (method !== null) return $call(method, sought, self, replacement);
  return $replaceMatches(`${self}`, `${sought}`, typeof replacement === 'function' ? replacement : `${replacement}`, all);
};

function $replaceSlowly(sought, replacement) {
  return replace(receiver(this, 'replace'), sought, replacement, false);
}

function $replaceAllSlowly(sought, replacement) {
  receiver(this, 'replaceAll');
  $requireGlobal(sought, 'replaceAll');
  return replace(this, sought, replacement, true);
}

function $matchSlowly(regexp) {
  return applyRegExp(receiver(this, 'match'), regexp, $Symbol.match);
}

function $splitSlowly(separator, limit) {
  receiver(this, 'split');
  const method = delegate(separator, $Symbol.split);
  if (method !== null) return $call(method, separator, this, limit);
  const s = `${this}`, count = limit === undefined ? -1 : +limit | 0;
  if (separator === undefined) return count === 0 ? [] : [s];
  return $call($stringSplit, s, `${separator}`, count);
}

function $searchForObject(native, s, args) {
  if ($isRegExp(args[0])) throw new $TypeError(`First argument to String.prototype.${native.name} must not be a regular expression`);
  args[0] = `${args[0]}`;
  return $apply(native, s, args);
}

// Puts a text of any length through a service that takes it piece by piece. For each
// piece but the last it gives what it made, and the end that must wait for more.
function $convertText(service, text, mode) {
  const PIECE = 4096; // NFKD makes 18 characters of one, and must not outlast a deadline
  if (text.length <= PIECE) return $host(service, text, mode, false);
  let result = '', rest = '', start = 0;
  while (text.length - start > PIECE) {
    const end = $advanceIndex(text, start + PIECE - 1, true);
    const reply = $host(service, rest + $call($stringSlice, text, start, end), mode, true);
    result += reply[0];
    rest = reply[1];
    start = end;
  }
  return result + $host(service, rest + $call($stringSlice, text, start), mode, false);
}

// The position of the first lone surrogate at or after i, or -1.
const loneSurrogate = (s, i) => {
  for (; i < s.length; i++) {
    const c = $call($codePointAt, s, i);
    if (c > 0xFFFF) i++;
    else if (c >> 11 === 0xD800 >> 11) return i;
  }
  return -1;
};

const html = (self, method, tag, attribute, value) => {
  const s = `${receiver(self, method)}`;
  if (attribute === undefined) return `<${tag}>${s}</${tag}>`;
  return `<${tag} ${attribute}="${$replaceMatches(`${value}`, '"', '&quot;', true)}">${s}</${tag}>`;
};

const { toLowerCase, toUpperCase } = $StringPrototype;

$define($StringPrototype, {
  toLocaleLowerCase(locales = undefined) { return $changeLocaleCase(toLowerCase, `${receiver(this, 'toLocaleLowerCase')}`, locales); },
  toLocaleUpperCase(locales = undefined) { return $changeLocaleCase(toUpperCase, `${receiver(this, 'toLocaleUpperCase')}`, locales); },
  toString() { return $primitiveOf(this, 'string'); },
  valueOf() { return $primitiveOf(this, 'string'); },
  concat(first, ...rest) {
    if (first === undefined && $argumentCount() === 0) first = '';
    let text = `${receiver(this, 'concat')}${first}`;
    for (let i = 0; i < rest.length; i++) text += `${rest[i]}`;
    return text;
  },
  substr(start, length) {
    const rest = $call($stringSlice, `${receiver(this, 'substr')}`, start);
    if (length === undefined) return rest;
    length = +length;
    return length > 0 ? $call($stringSlice, rest, 0, length) : '';
  },
  search(regexp) { return applyRegExp(receiver(this, 'search'), regexp, $Symbol.search); },
  matchAll(regexp) {
    receiver(this, 'matchAll');
    $requireGlobal(regexp, 'matchAll');
    return applyRegExp(this, regexp, $Symbol.matchAll, 'g');
  },
  normalize(form = 'NFC') { return $convertText('normalize', `${receiver(this, 'normalize')}`, `${form}`); },
  isWellFormed() { return loneSurrogate(`${receiver(this, 'isWellFormed')}`, 0) < 0; },
  toWellFormed() {
    const s = `${receiver(this, 'toWellFormed')}`;
    let text = '', done = 0;
    for (let i; (i = loneSurrogate(s, done)) >= 0; done = i + 1) text += $call($stringSlice, s, done, i) + '\uFFFD';
    return text + $call($stringSlice, s, done);
  },
  trimLeft: $StringPrototype.trimStart,
  trimRight: $StringPrototype.trimEnd,

  anchor(name) { return html(this, 'anchor', 'a', 'name', name); },
  big() { return html(this, 'big', 'big'); },
  blink() { return html(this, 'blink', 'blink'); },
  bold() { return html(this, 'bold', 'b'); },
  fixed() { return html(this, 'fixed', 'tt'); },
  fontcolor(color) { return html(this, 'fontcolor', 'font', 'color', color); },
  fontsize(size) { return html(this, 'fontsize', 'font', 'size', size); },
  italics() { return html(this, 'italics', 'i'); },
  link(url) { return html(this, 'link', 'a', 'href', url); },
  small() { return html(this, 'small', 'small'); },
  strike() { return html(this, 'strike', 'strike'); },
  sub() { return html(this, 'sub', 'sub'); },
  sup() { return html(this, 'sup', 'sup'); },
});

const $toWellFormed = $StringPrototype.toWellFormed;
