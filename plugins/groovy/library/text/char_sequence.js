// What Groovy adds to every CharSequence. The longer and rarer methods are in lazy files.
'use strict';

const whole = number => $toKind($numberArgument(number), $INTEGER);
const filling = (padding, length) => $textArgument(padding) === '' ? $refuse('Padding with an empty text') : ''.padEnd(length, $show(padding));
const parsed = (text, kind) => kind === $INTEGER && $plainDigits(text) || $parseNumber($show(text).trim$0(), kind);

const parses = (text, kind) => {
  try {
    parsed(text, kind);
    return true;
  } catch (error) {
    $caught(error);
    return false;
  }
};

const withFirst = (text, change) => text === '' ? '' : $show($Character[change]($char(text.charCodeAt(0)))) + text.slice(1);

// A StringBuilder gives itself where nothing is cut.
const cut = (self, begin, end) => $isText(self) || begin > 0 || end < self.length$0() ? $show(self).slice(begin, end) : self;

$methods($CharSequence, {
  asBoolean$0() { return $show(this) !== ''; },
  size$0() { return $show(this).length; },
  isCase$1(value) { return value != null && $show(this) === $javaText(value); },
  iterator$0() { return ($isText(this) ? this.toList$0() : [this]).iterator$0(); },
  toList$0() { return $show(this).split(''); },
  toSet$0() { return $hashSetOf(this.toList$0()); },
  getChars$0() { return $charArray($show(this)); },
  asType$1(type) {
    if (type === $List) return $kind(this) === $GSTRING ? $refuse('Converting a GString to a list') : this.toList$0();
    if ($argument(type, $Class).kind === $CHARACTER && $kind(this) !== $GSTRING) return this.charAt$1(0);
    if (type.element?.letter === 'C') return this.getChars$0();
    return $call($ObjectClass.prototype.asType$1, $isText(this) ? this : $show(this), type);
  },

  plus$1(other) { return $show(this) + $show(other); },
  minus$1(part) {
    if (!$isText(part) && $isPattern(part)) return this.replaceFirst$2(part, '');
    return $show(this).replace($show(part), '');
  },
  multiply$1(factor) {
    if (whole(factor) < 0) $raise('IllegalArgumentException', `multiply() should be called with a number of 0 or greater not: ${whole(factor)}`);
    return $show(this).repeat(whole(factor));
  },
  leftShift$1(value) { return $type(typeof this === 'string' ? 'java.lang.StringBuffer' : 'java.lang.StringBuilder').new$1(this).leftShift$1(value); },
  next$0() { return $stepText($show(this), 1); },
  previous$0() { return $stepText($show(this), -1); },
  getAt$1(index) { return $isText(index) ? $getProperty(this, $show(index)) : $textAt($show(this), index); },

  contains$1(part) { return $show(this).includes($textArgument(part)); },
  containsIgnoreCase$1(part) { return part != null && $textArgument(part) !== '' && $show(this).length >= part.length$0() && $show(this).toLowerCase().includes($show(part).toLowerCase()); },
  startsWithIgnoreCase$1(part) { return part != null && $textArgument(part) !== '' && $show(this).take$1(part.length$0()).equalsIgnoreCase$1($show(part)); },
  endsWithIgnoreCase$1(part) { return part != null && $textArgument(part) !== '' && $show(this).takeRight$1(part.length$0()).equalsIgnoreCase$1($show(part)); },
  startsWithAny$any(...parts) { return $hasAnyPart($show(this), parts, 'startsWith'); },
  endsWithAny$any(...parts) { return $hasAnyPart($show(this), parts, 'endsWith'); },
  count$1(part) {
    const text = $show(this);
    if ($textArgument(part) === '') return text.length + 1;
    let count = 0;
    for (let at = text.indexOf($show(part)); at >= 0; at = text.indexOf($show(part), at + 1)) count++;
    return count;
  },

  capitalize$0() { return withFirst($show(this), 'toUpperCase$1'); },
  uncapitalize$0() { return withFirst($show(this), 'toLowerCase$1'); },
  reverse$0() { return $reverseText($show(this)); },
  padLeft$1(width) { return $show(this).padStart(whole(width)); },
  padRight$1(width) { return $show(this).padEnd(whole(width)); },
  padLeft$2(width, padding) { return filling(padding, whole(width) - this.length$0()) + $show(this); },
  padRight$2(width, padding) { return $show(this) + filling(padding, whole(width) - this.length$0()); },
  center$1(width) { return this.center$2(width, ' '); },
  center$2(width, padding) {
    const room = whole(width) - this.length$0();
    return filling(padding, room >> 1) + $show(this) + filling(padding, room + 1 >> 1);
  },

  take$1(count) { return cut(this, 0, $intArgument(count) < 0 ? 0 : count); },
  drop$1(count) { return cut(this, $intArgument(count) < 0 ? 0 : count, this.length$0()); },
  takeRight$1(count) { return $show(this).substring(this.length$0() - $intArgument(count)); },
  dropRight$1(count) { return this.take$1($intArgument(count) < 0 ? this.length$0() : this.length$0() - count); },
  takeWhile$1(test) { return $show(this).slice(0, $countWhile($show(this), $closureArgument(test))); },
  dropWhile$1(test) { return $show(this).slice($countWhile($show(this), $closureArgument(test))); },
  takeAfter$1(part) {
    const at = $textArgument(part) === '' ? -1 : $show(this).indexOf($show(part));
    return at < 0 ? '' : $show(this).slice(at + part.length$0());
  },
  takeBefore$1(part) { return $show(this).substring(0, $show(this).indexOf($textArgument(part))); },
  takeBetween$1(mark) { return this.takeBetween$2(mark, mark); },
  takeBetween$2(open, close) { return $kind(close) === $INTEGER ? this.takeBetween$3(open, open, close) : $between($show(this), open, close, 0); },
  takeBetween$3(open, close, index) { return $between($show(this), open, close, $intArgument(index)); },

  split$0() { return $javaArray($String, this.tokenize$0()); },
  tokenize$0() { return this.tokenize$1(' \t\n\r\f'); },
  tokenize$1(separators) { return $tokenize($show(this), $kind(separators) === $CHARACTER ? $show(separators) : $textArgument(separators)); },
  tr$2(from, to) { return $translate($show(this), $textArgument(from), $textArgument(to)); },
  replace$1(replacements) { return $replaceEach($show(this), $argument(replacements, $Map)); },
  collectReplacements$1(closure) { return $collectReplacements($stringArgument(this), $closureArgument(closure)); },

  readLines$0() { return $lines($show(this)); },
  eachLine$1(closure) { return this.eachLine$2(0, closure); },
  eachLine$2(first, closure) { return $eachLine($show(this), $intArgument(first), $closureArgument(closure)); },
  splitEachLine$2(regex, closure) { return $splitEachLine($show(this), regex, $closureArgument(closure)); },
  normalize$0() { return $show(this).replaceAll('\r\n', '\n').replaceAll('\r', '\n'); },
  denormalize$0() { return this.normalize$0(); },
  stripMargin$0() { return $stripMargin($show(this), '|'); },
  stripMargin$1(mark) { return $stripMargin($show(this), $kind(mark) === $CHARACTER ? $show(mark) : $textArgument(mark)[0] ?? '|'); },
  stripIndent$0() { return $stripIndent($show(this), true); },
  stripIndent$1(count) { return count === false ? $refuseArgument(count) : $stripIndent($show(this), count === true || $intArgument(count)); },
  expand$0() { return this.expand$1(8); },
  expand$1(stop) { return $expandTabs($show(this), $intArgument(stop)); },

  isBlank$0() { return $show(this).matches$1('\\s*'); },
  isAllWhitespace$0() { return $show(this).isBlank$0(); },
  isNumber$0() { return parses(this, $BIG_DECIMAL); },
  isBigDecimal$0() { return parses(this, $BIG_DECIMAL); },
  isBigInteger$0() { return parses(this, $BIG_INTEGER); },
  isInteger$0() { return parses(this, $INTEGER); },
  isLong$0() { return parses(this, $LONG); },
  isDouble$0() { return parses(this, $DOUBLE); },
  isFloat$0() { return parses(this, $FLOAT); },
  toBigDecimal$0() { return parsed(this, $BIG_DECIMAL); },
  toBigInteger$0() { return parsed(this, $BIG_INTEGER); },
  toInteger$0() { return $plainDigits(this) || parsed(this, $INTEGER); },
  toLong$0() { return parsed(this, $LONG); },
  toShort$0() { return parsed(this, $SHORT); },
  toDouble$0() { return parsed(this, $DOUBLE); },
  toFloat$0() { return parsed(this, $FLOAT); },

  bitwiseNegate$0() { return $patternFor($show(this)); },
  matches$1(regex) { return $isText(this) && $isText(regex) || $isPattern(regex) ? $matchesWhole($regex(regex), $show(this)) !== null : $refuseArgument(regex); },
  find$1(regex) { return typeof regex === 'function' ? $listOf(this).find$1(regex) : $search($regex(regex), $show(this), 0)?.[0]; },
  find$2(regex, closure) { return $findWith($regex(regex), $show(this), $closureArgument(closure)); },
  findAll$1(regex) { return typeof regex === 'function' ? $listOf(this).findAll$1(regex) : $findAll($regex(regex), $show(this), match => match[0]); },
  findAll$2(regex, closure) { return $closureArgument(closure) && $findAll($regex(regex), $show(this), match => closure($matchValue($regex(regex), match))); },
  eachMatch$2(regex, closure) {
    this.findAll$2(regex, closure);
    return this;
  },
  replaceAll$2(regex, replacement) { return $replace($regex(regex), $show(this), replacement, true); },
  replaceFirst$2(regex, replacement) { return $replace($regex(regex), $show(this), replacement, false); },

  md5$0() { return this.digest$1('MD5'); },
  sha256$0() { return this.digest$1('SHA-256'); },
  digest$1(algorithm) { return $hexDigest(algorithm, $host('encode', $show(this), 'UTF-8')); },
});

$methods($String, {
  size$0() { return this.length; },
  toBoolean$0() { return ['true', 'y', '1'].includes(this.trim$0().toLowerCase()); },
  toURL$0() { return $urlOf(this); },
  toURI$0() { return $uriOf(this); },
  toCharacter$0() { return this.charAt$1(0); },
  decodeBase64$0() { return $decodeBase64(this, false); },
  decodeBase64Url$0() { return $decodeBase64(this, true); },
  decodeHex$0() { return $decodeHex(this); },
});

// Only byte arrays have these. Any other array is refused as they read it.
$methods($JavaArray, {
  encodeBase64$0() { return $writable($host('encodeBase64', $binary(this), false, true)); },
  encodeBase64Url$0() { return this.encodeBase64Url$1(false); },
  encodeBase64Url$1(pads) { return $writable($host('encodeBase64', $binary(this), true, $booleanArgument(pads))); },
  encodeHex$0() { return $writable($host('encodeHex', $binary(this))); },
  md5$0() { return this.digest$1('MD5'); },
  sha256$0() { return this.digest$1('SHA-256'); },
  digest$1(algorithm) { return $hexDigest(algorithm, $binary(this)); },
});

function $isBytes(value) { return $classOf(value).element?.letter === 'B'; }
function $isPattern(value) { return $classOf(value).name === 'java.util.regex.Pattern'; }

// Groovy's sprintf boxes the elements of an array, and takes a list as the arguments.
const sprintf = (format, args) => {
  const isList = args.length === 1 && $isInstance(args[0], $List);
  if (args.length === 1 && args[0] == null) $refuseArgument(null);
  return $format(undefined, $stringArgument(format), isList || args.length === 1 && $isInstance(args[0], $JavaArray) ? $listOf(args[0]) : args);
};

$methods($ObjectClass, {
  sprintf$any(format, ...args) { return sprintf(format, args); },
  printf$any(format, ...args) { $print(sprintf(format, args)); },
  inspect$0() { return $inspect(this); },
});

$methods($Closure, { json$() { return $jsonContent(this); } });
