// RegExp. A pattern, here, is a compiled one: [source, flags as bits, program, names].
// What only subclasses, patches and rare methods need is in regexp_protocol.js.
'use strict';

const SOURCE = 0, FLAGS = 1;
const HAS_INDICES = 1, GLOBAL = 2, IGNORE_CASE = 4, MULTILINE = 8, DOT_ALL = 16, UNICODE = 32, UNICODE_SETS = 64, STICKY = 128;

const nativeExec = $RegExpPrototype.exec;

// Scripts often build the same few patterns in a loop.
const CACHE_SIZE = 64;
let cache, cacheRoom = 0;

function $compileRegExp(source = '', flags = '') {
  source = `${source}`;
  flags = `${flags}`;
  let pattern = cache?.[flags]?.[source];
  if (pattern !== undefined) return pattern;
  pattern = $host('compileRegExp', source, flags);
  if (source.length > 1000) return pattern;
  if (cacheRoom-- === 0) {
    cache = $create(null);
    cacheRoom = CACHE_SIZE - 1;
  }
  return (cache[flags] ??= $create(null))[source] = pattern;
}

function $requireGlobal(regexp, method) {
  if ($isPlainRegExp(regexp) ? $patternOf(regexp)[FLAGS] & GLOBAL : !$isRegExp(regexp) || $call($stringIndexOf, `${regexp.flags}`, 'g') >= 0) return;
  throw new $TypeError(`String.prototype.${method} called with a non-global RegExp argument`);
}

function $isRegExp(value) {
  if (!$isObject(value)) return false;
  const match = value[$Symbol.match];
  return match === undefined ? $patternOf(value) !== undefined : !!match;
}

const $RegExp = $globalConstructor(function RegExp(source, flags) {
  let pattern;
  if (typeof source !== 'string') {
    const isRegExp = $isRegExp(source);
    if (new.target === undefined && isRegExp && flags === undefined && source.constructor === $RegExp) return source;
    const original = $patternOf(source);
    if (original !== undefined) {
      if (flags === undefined) pattern = original;
      source = original[SOURCE];
    } else if (isRegExp) {
      const text = source.source;
      if (flags === undefined) flags = source.flags;
      source = text;
    }
  }
  const regexp = $regexp(pattern ?? $compileRegExp(source, flags));
  if (new.target !== undefined && new.target !== $RegExp) $setPrototypeOf(regexp, $getPrototypeOf(this));
  return regexp;
}, $RegExpPrototype);

$define($RegExp, {
  escape(text) { return $regexpProtocol.escape(text); },
  get [$Symbol.species]() { return this; },
});

const incompatible = (self, member) => new $TypeError(`Method RegExp.prototype.${member} called on incompatible receiver ${$describe(self)}`);

const requirePattern = (self, member) => {
  const pattern = $patternOf(self);
  if (pattern === undefined) throw incompatible(self, member);
  return pattern;
};

// Checks the receiver of a generic method, and converts its subject.
const subjectOf = (self, member, subject) => {
  if (!$isObject(self)) throw incompatible(self, member);
  return `${subject}`;
};

const flag = (self, name, bit) => self === $RegExpPrototype ? undefined : (requirePattern(self, name)[FLAGS] & bit) !== 0;

function $execSlowly(subject) {
  requirePattern(this, 'exec');
  const s = `${subject}`, index = $toLength(this.lastIndex), pattern = $patternOf(this);
  if ((pattern[FLAGS] & (GLOBAL | STICKY)) === 0) return $matchFrom(pattern, s, 0);
  const match = $matchFrom(pattern, s, index);
  this.lastIndex = match === null ? 0 : match.index + match[0].length;
  return match;
}

// RegExpExec, which heeds a script's own exec.
function $exec(regexp, s) {
  const method = regexp.exec;
  const match = $call(typeof method === 'function' ? method : nativeExec, regexp, s);
  if (typeof match === 'object' || typeof match === 'function') return match;
  throw new $TypeError(`${$describe(match)} is not an object or null, as the result of exec must be`);
}

// Gives the text of a global match, and steps over an empty one.
function $passMatch(regexp, s, match, unicode) {
  const text = `${match[0]}`;
  if (text === '') regexp.lastIndex = $advanceIndex(s, $toLength(regexp.lastIndex), unicode);
  return text;
}

function $testSlowly(subject) {
  return $exec(this, subjectOf(this, 'test', subject)) !== null;
}

function $advanceIndex(s, index, unicode) {
  return index + (unicode && $call($codePointAt, s, index) > 0xFFFF ? 2 : 1);
}

// Replaces matches of a pattern or a string by what a function or a template gives.
function $replaceMatches(s, sought, replacement, all) {
  let text = '', done = 0;
  for (let args, from = 0; (args = $replacerArguments(sought, s, from)) !== null;) {
    const groups = args[args.length - 1], isNamed = typeof groups !== 'string';
    const count = args.length - (isNamed ? 3 : 2), start = args[count];
    text += $call($stringSlice, s, done, start);
    text += typeof replacement === 'function'
      ? `${$apply(replacement, undefined, args)}`
      : $regexpProtocol.expand(replacement, s, start, args, count, isNamed ? groups : undefined);
    done = start + args[0].length;
    if (!all) break;
    from = done > start ? done : $advanceIndex(s, done, typeof sought !== 'string' && sought[FLAGS] & (UNICODE | UNICODE_SETS));
  }
  return text + $call($stringSlice, s, done);
}

$define($RegExpPrototype, {
  get dotAll() { return flag(this, 'dotAll', DOT_ALL); },
  get global() { return flag(this, 'global', GLOBAL); },
  get hasIndices() { return flag(this, 'hasIndices', HAS_INDICES); },
  get ignoreCase() { return flag(this, 'ignoreCase', IGNORE_CASE); },
  get multiline() { return flag(this, 'multiline', MULTILINE); },
  get sticky() { return flag(this, 'sticky', STICKY); },
  get unicode() { return flag(this, 'unicode', UNICODE); },
  get unicodeSets() { return flag(this, 'unicodeSets', UNICODE_SETS); },
  get flags() {
    if (!$isObject(this)) throw incompatible(this, 'flags');
    return (this.hasIndices ? 'd' : '') + (this.global ? 'g' : '') + (this.ignoreCase ? 'i' : '') + (this.multiline ? 'm' : '') +
      (this.dotAll ? 's' : '') + (this.unicode ? 'u' : '') + (this.unicodeSets ? 'v' : '') + (this.sticky ? 'y' : '');
  },
  get source() { return $host('regExpSource', this === $RegExpPrototype ? '' : requirePattern(this, 'source')[SOURCE]); },
  toString() {
    if (!$isObject(this)) throw incompatible(this, 'toString');
    return `/${this.source}/${this.flags}`;
  },
  compile(source, flags) {
    requirePattern(this, 'compile');
    const pattern = $patternOf(source);
    if (pattern !== undefined && flags !== undefined) throw new $TypeError('Cannot supply flags when constructing one RegExp from another');
    $patternOf(this, pattern ?? $compileRegExp(source, flags));
    this.lastIndex = 0;
    return this;
  },
  [$Symbol.match](subject) { return $regexpProtocol.match(this, subjectOf(this, '@@match', subject)); },
  [$Symbol.matchAll](subject) {
    const s = subjectOf(this, '@@matchAll', subject);
    if (!$isPlainRegExp(this)) return $regexpProtocol.matchAll(this, s);
    const pattern = $patternOf(this), copy = $regexp(pattern);
    copy.lastIndex = this.lastIndex;
    return new $MatchIterator(copy, s, pattern[FLAGS] & GLOBAL, pattern[FLAGS] & (UNICODE | UNICODE_SETS));
  },
  [$Symbol.split](subject, limit) { return $regexpProtocol.split(this, subjectOf(this, '@@split', subject), limit); },
  [$Symbol.search](subject) {
    const s = subjectOf(this, '@@search', subject);
    return $isPlainRegExp(this) ? $matchFrom($patternOf(this), s, 0)?.index ?? -1 : $regexpProtocol.search(this, s);
  },
  [$Symbol.replace](subject, replacement) {
    const s = subjectOf(this, '@@replace', subject);
    if (typeof replacement !== 'function') replacement = `${replacement}`;
    const pattern = $patternOf(this);
    if (!$isPlainRegExp(this) || pattern[FLAGS] & STICKY) return $regexpProtocol.replace(this, s, replacement);
    if (pattern[FLAGS] & GLOBAL) this.lastIndex = 0;
    return $replaceMatches(s, pattern, replacement, pattern[FLAGS] & GLOBAL);
  },
});

for (let keys = $ownKeys($RegExpPrototype, 3), i = 0; i < keys.length; i++) {
  if (keys[i] !== 'toString' && keys[i] !== 'compile' && keys[i] !== 'test') $watch($RegExpPrototype, keys[i]);
}
$watch($RegExp, $Symbol.species);

// The legacy properties that tell of the latest match. An alias shares its getter.
const legacy = (name, alias) => {
  const CONFIGURABLE_ACCESSOR = 12, get = () => $regexpProtocol.legacyProperty(name);
  $putOwn($RegExp, name, CONFIGURABLE_ACCESSOR, get);
  if (alias !== undefined) $putOwn($RegExp, alias, CONFIGURABLE_ACCESSOR, get);
};
legacy('input', '$_');
legacy('lastMatch', '$&');
legacy('lastParen', '$+');
legacy('leftContext', '$`');
legacy('rightContext', "$'");
for (let group = 1; group <= 9; group++) legacy(`$${group}`);
