// provides: $format $grouped
// String.format.
'use strict';

const HALF_UP = 4;

const Illegal = $defineException('java.util.IllegalFormatException', $type('java.lang.IllegalArgumentException'));
$defineException('java.util.IllegalFormatConversionException', Illegal);
$defineException('java.util.IllegalFormatPrecisionException', Illegal);
$defineException('java.util.MissingFormatArgumentException', Illegal);
$defineException('java.util.UnknownFormatConversionException', Illegal);

const SPECIFIER = '%(?:([1-9]\\d{0,5})\\$)?([-#+ 0,(<]*)(\\d{1,8})?(?:\\.(\\d{1,8}))?([tT])?([a-zA-Z%])|%';

// The flags that each conversion takes. Java has an exception for each way to go wrong here.
const flagsOf = { s: '-<', b: '-<', c: '-<', h: '-<', t: '-<', d: '-+ 0,(<', x: '-#+ 0(<', o: '-#+ 0(<', f: '-+ 0,(<', e: '-+ 0(<', g: '-+ 0,(<', '%': '-', n: '' };

const readSpecifier = match => {
  const spec = $create(null), letter = match[5] ?? match[6] ?? '', flags = match[2], has = flag => flags.includes(flag);
  spec.text = match[0];
  spec.conversion = letter.toLowerCase();
  const allowed = 'DOFN'.includes(letter) ? undefined : flagsOf[spec.conversion];
  if (allowed === undefined) {
    const next = letter || (match.input[match.index + 1] ?? '%');
    if (spec.conversion === 'a' || letter === '' && next >= '0' && next <= '9') $refuse(`The format ${match.input}`);
    $raise('java.util.UnknownFormatConversionException', `Conversion = '${next}'`);
  }
  spec.index = match[1] == null ? 0 : +match[1];
  spec.flags = flags;
  spec.width = match[3] == null ? 0 : +match[3];
  spec.precision = match[4] == null ? -1 : +match[4];
  spec.isUpper = letter !== spec.conversion;
  spec.field = match[6];
  let isWrong = has('-') && has('0') || has('+') && has(' ') || spec.width === 0 && (has('-') || has('0')) || letter === 'n' && spec.width > 0;
  for (let i = 0; i < flags.length; i++) isWrong ||= !allowed.includes(flags[i]) || flags.indexOf(flags[i]) < i;
  if (isWrong) $refuse(`The format ${spec.text}`);
  if (spec.precision >= 0 && !'sbhfeg'.includes(spec.conversion)) $raise('java.util.IllegalFormatPrecisionException', `${spec.precision}`);
  return spec;
};

const parsedFormats = $create(null);

// Gives texts and specifiers by turns.
const parse = format => {
  const parts = [];
  let done = 0;
  for (const match of $findAll($regex(SPECIFIER), format, match => match)) {
    parts.push(format.slice(done, match.index), readSpecifier(match));
    done = match.index + match[0].length;
  }
  parts.push(format.slice(done));
  return parts;
};

function $format(locale, format, args) {
  if (args.length === 1 && $isInstance(args[0], $JavaArray) && $classOf(args[0]).element.boxed === undefined) args = args[0];
  const parts = parsedFormats[format] ??= parse(format), isNullArray = args.length === 1 && args[0] == null;
  let result = parts[0], next = 0, at = -1;
  for (let i = 1; i < parts.length; i += 2) {
    const spec = parts[i];
    let text = spec.conversion === 'n' ? '\n' : '%';
    if (spec.conversion !== 'n' && spec.conversion !== '%') {
      if (!spec.flags.includes('<')) at = spec.index > 0 ? spec.index - 1 : next++;
      if (at < 0 || at >= args.length && !isNullArray) {
        (spec.flags.length > 1 || spec.index > 0 ? $raiseRoughly : $raise)('java.util.MissingFormatArgumentException', `Format specifier '${spec.text}'`);
      }
      text = convert(spec, args[at], locale);
      if (spec.isUpper) text = locale === undefined ? text.toUpperCase() : text.toUpperCase$1(locale);
    }
    result += (spec.flags.includes('-') ? text.padEnd(spec.width) : text.padStart(spec.width)) + parts[i + 1];
  }
  return result;
}

const mismatch = (spec, value) => $raise('java.util.IllegalFormatConversionException', `${spec.conversion} != ${$classOf(value).name}`);

const convert = (spec, value, locale) => {
  const conversion = spec.conversion, kind = $kind(value);
  if (value == null || conversion === 's' || conversion === 'b' || conversion === 'h') {
    const text = conversion === 'b' ? `${value != null && value !== false}` : conversion === 'h' && value != null ? $Integer.toHexString$1($hash(value)) : $javaText(value);
    return spec.precision < 0 ? text : text.slice(0, spec.precision);
  }
  if (conversion === 't') return dateField(spec, value, locale);
  if (conversion === 'c') return kind === $CHARACTER || kind === $INTEGER ? $codePointText($codePointArgument(value)) : kind === $SHORT || kind === $BYTE ? $refuseArgument(value) : mismatch(spec, value);
  const isFraction = kind === $BIG_DECIMAL || kind === $DOUBLE || kind === $FLOAT;
  if (kind >= $CHARACTER || isFraction !== 'feg'.includes(conversion)) {
    if (kind > $GSTRING && value.doubleValue$0 !== undefined && !$classOf(value).isCounter) $refuseArgument(value);
    mismatch(spec, value);
  }
  const symbols = locale === undefined ? undefined : $numberSymbols(locale);
  if (isFraction) return fraction(spec, kind === $BIG_DECIMAL ? value : $double(value), symbols);
  if (conversion !== 'd') return inRadix(spec, value, conversion === 'x' ? 16 : 8);
  const text = $show(value), isNegative = text[0] === '-';
  return signed(spec, isNegative, '', groupedIfAsked(spec, isNegative ? text.slice(1) : text, symbols));
};

function $grouped(digits, size, separator) {
  let end = (digits.length - 1) % size + 1, text = digits.slice(0, end);
  for (; end < digits.length; end += size) text += separator + digits.slice(end, end + size);
  return text;
}

const groupedIfAsked = (spec, digits, symbols) => spec.flags.includes(',') ? $grouped(digits, 3, symbols?.grouping ?? ',') : digits;

const signed = (spec, isNegative, prefix, digits, mayPad = true) => {
  const flags = spec.flags, close = isNegative && flags.includes('(') ? ')' : '';
  const open = (close !== '' ? '(' : isNegative ? '-' : flags.includes('+') ? '+' : flags.includes(' ') ? ' ' : '') + prefix;
  return open + (mayPad && flags.includes('0') ? digits.padStart(spec.width - open.length - close.length, '0') : digits) + close;
};

const inRadix = (spec, value, radix) => {
  const kind = $kind(value), prefix = !spec.flags.includes('#') ? '' : radix === 16 ? '0x' : '0';
  let n = $toKind(value, $BIG_INTEGER);
  if (kind !== $BIG_INTEGER) {
    if (spec.flags.includes('+') || spec.flags.includes(' ') || spec.flags.includes('(')) $refuse(`The format ${spec.text}`);
    if (n < 0n) n += kind === $BYTE ? 0x100n : kind === $SHORT ? 0x10000n : kind === $INTEGER ? 0x100000000n : 0x10000000000000000n;
  }
  return signed(spec, n < 0n, prefix, $radixText(n < 0n ? -n : n, radix));
};

const fraction = (spec, value, symbols) => {
  const isDouble = $kind(value) === $DOUBLE, number = isDouble ? value : $show(value), isNegative = isDouble ? value < 0 || 1 / value < 0 : number[0] === '-';
  if (isDouble && !($Math.abs(value) < Infinity)) return value !== value ? 'NaN' : signed(spec, isNegative, '', 'Infinity', false);
  let places = spec.precision < 0 ? 6 : spec.precision, hasExponent = spec.conversion === 'e';
  if (spec.conversion !== 'f' && (symbols !== undefined && symbols.decimal !== '.' || !isDouble && (!hasExponent || !$truth(value)))) $refuse(`The format ${spec.text} for ${$show(value)}`);
  if (spec.conversion === 'g') {
    places = $Math.max(places, 1) - 1;
    const exponent = $host('roundDigits', number, places, HALF_UP, false, 1)[2];
    hasExponent = exponent < -4 || exponent > places;
    if (!hasExponent) places -= exponent;
  }
  const [whole, part, exponent] = $host('roundDigits', number, places, HALF_UP, false, hasExponent ? 1 : 0);
  let text = groupedIfAsked(spec, whole, symbols);
  if (places > 0) text += (symbols?.decimal ?? '.') + part.padEnd(places, '0');
  if (hasExponent) text += (exponent < 0 ? 'e-' : 'e+') + $show($Math.abs(exponent) | 0).padStart(2, '0');
  return signed(spec, isNegative, '', text);
};

const dateField = (spec, value, locale) => {
  const pattern = {
    Y: 'yyyy', y: 'yy', m: 'MM', d: 'dd', e: 'd', j: 'DDD', B: 'MMMM', b: 'MMM', A: 'EEEE', a: 'EEE', H: 'HH', k: 'H', I: 'hh', l: 'h', M: 'mm', S: 'ss', L: 'SSS',
    F: 'yyyy-MM-dd', D: 'MM/dd/yy', T: 'HH:mm:ss', R: 'HH:mm',
  }[spec.field];
  try {
    if (pattern !== undefined && (locale === undefined || $show(locale) === 'en_US' || !'BbAa'.includes(spec.field) && ['', 'en', 'de', 'fr'].includes(locale.language)) && $isObject(value) && !$isText(value)) return $invoke(value, 'format', [pattern]);
  } catch (error) {
    $caught(error);
  }
  $refuse(`The format ${spec.text} for a ${$typeName(value)}`);
};
