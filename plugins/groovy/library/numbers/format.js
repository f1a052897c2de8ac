// provides: $decimalFormat $unquoted
// NumberFormat and DecimalFormat.
'use strict';

const HALF_EVEN = 6, UNLIMITED = 0x7FFFFFFF;

const NumberFormat = $defineClass('java.text.NumberFormat');
const DecimalFormat = $defineClass('java.text.DecimalFormat', NumberFormat);

// A prefix, the digits before and after the point, those of an exponent, and a suffix. Any other pattern is refused.
const AFFIX = "((?:'[^']*'|[^#0,.;'‰])*+)";
const SUBPATTERN = `${AFFIX}((?=[#0,]*[#0](?!,))[#,]*+[0,]*+(?<!,)|(?=\\.[#0]))(\\.0*#*)?(?:E(0+)|(?!E))${AFFIX}`;

const applyPattern = (format, pattern) => {
  const match = $matchesWhole($regex(`${SUBPATTERN}(?:;${SUBPATTERN})?`), pattern) ?? $refuse(`The number pattern ${pattern}`);
  const whole = match[2], part = match[3] ?? '', unquoted = (match[1] + match[5]).replaceAll$2("'[^']*'", '');
  const isBare = part !== '' && !(whole + part).includes('0'); // Java then takes the # next to the point for a 0
  format.minWhole = isBare && whole !== '' ? 1 : whole.count$1('0');
  format.minPlaces = isBare && whole === '' ? 1 : part.count$1('0');
  format.maxWhole = UNLIMITED;
  format.maxPlaces = $Math.max(part.length - 1, 0) | 0;
  format.showsPoint = part === '.' || whole === '';
  format.groupSize = whole.includes(',') ? whole.length - 1 - whole.lastIndexOf(',') : 0;
  format.groups = format.groupSize > 0;
  format.exponentDigits = match[4]?.length ?? 0;
  format.factor = unquoted.includes('%') ? 100 : 1;
  format.isMoney = unquoted.includes('¤');
  const hasNegative = match[7] != null && (match[6] !== match[1] || match[10] !== match[5]);
  format.affixes = [match[1], match[5], hasNegative ? match[6] : `-${match[1]}`, hasNegative ? match[10] : match[5]];
  if (unquoted.count$1('%') > 1 || format.exponentDigits > 0 && !whole.matches$1('0+')) $refuse(`The number pattern ${pattern}`);
};

function $decimalFormat(pattern, symbols) {
  const format = $new(DecimalFormat);
  format.symbols = symbols;
  format.mode = HALF_EVEN;
  applyPattern(format, pattern);
  return format;
}

// In the patterns of java.text, two quotes stand for one.
function $unquoted(text) { return text.replaceAll$2("''?", quotes => quotes.slice(1)); }

const affix = (format, index) => {
  const text = format.affixes[index];
  if (!text.includes("'") && !text.includes('¤')) return text;
  return text.replaceAll$2("(?:'[^']*')+|¤¤?", part => part === '¤' ? format.symbols.symbol : part === '¤¤' ? format.symbols.currency : $unquoted(part));
};

const separators = ({ isMoney, symbols }) => isMoney ? [symbols.moneyDecimal, symbols.moneyGrouping] : [symbols.decimal, symbols.grouping];

const digitsOf = (format, number) => {
  const [point, comma] = separators(format), hasExponent = format.exponentDigits > 0;
  if (hasExponent && (format.maxWhole !== UNLIMITED || format.minWhole !== 1) || format.minPlaces > 340 || format.minWhole > 309) $refuse('This number format');
  let [whole, part, exponent] = $host('roundDigits', number, format.maxPlaces, format.mode, true, hasExponent ? 1 : 0);
  whole = (whole === '0' ? '' : whole).takeRight$1(format.maxWhole).padStart(format.minWhole, '0');
  part = part.padEnd(format.minPlaces, '0');
  let text = whole === '' && part === '' ? '0' : format.groups && format.groupSize > 0 ? $grouped(whole, format.groupSize, comma) : whole;
  if (part !== '' || format.showsPoint) text += point + part;
  return hasExponent ? `${text}E${exponent < 0 ? '-' : ''}${$show($Math.abs(exponent) | 0).padStart(format.exponentDigits, '0')}` : text;
};

const quoted = text => $type('java.util.regex.Pattern').quote$1(text);

const parse = (format, text) => {
  const [point, comma] = separators(format), mark = format.groups ? quoted(comma) : '';
  const digits = `([\\d${mark}]*\\d)?+${format.readsWhole ? '()()' : `(?:${quoted(point)}(\\d*))?+(E-?\\d+)?+`}`;
  const read = at => $search($regex(`^${quoted(affix(format, at))}${digits}${quoted(affix(format, at + 1))}`), text, 0);
  if (text.find$1('^NaN|∞|(?![0-9])\\p{Nd}') != null) $refuse(`Parsing the number ${text}`);
  const negative = read(2), match = negative ?? read(0), whole = (match?.[1] ?? '').replaceAll(comma, '');
  if (whole + (match?.[2] ?? '') === '') $raise('java.text.ParseException', `Unparseable number: "${text}"`);
  const isUnsure = text.startsWith(comma, match[0].length) && format.groups && match[2] == null || negative !== null && read(0)?.[0].length >= negative[0].length;
  if (isUnsure || match[3]?.length > 5) $refuse(`Parsing the number ${text}`);
  format.lastLength = match[0].length;
  const exact = $parseDecimal(`${negative === null ? '' : '-'}0${whole}.${match[2] ?? ''}${match[3] ?? ''}`);
  if (format.readsDecimal) return format.factor === 1 ? exact : $refuse('Parsing a percentage as a BigDecimal');
  if (negative !== null && !$truth(exact) && !format.readsWhole) return -0;
  const n = format.factor === 1 ? exact : $double($double(exact) / format.factor);
  return $equals($long(n), n) ? $long(n) : $double(n);
};

const instances = {
  getInstance: symbols => $decimalFormat('#,##0.###', symbols),
  getPercentInstance: symbols => $decimalFormat(`#,##0${symbols.percentGap}%`, symbols),
  getCurrencyInstance: symbols => $decimalFormat(symbols.moneyPattern, symbols),
  getIntegerInstance: symbols => {
    const format = $decimalFormat('#,##0', symbols);
    format.readsWhole = true;
    return format;
  },
};

const instance = (name, locale) => $call(instances[name], undefined, $numberSymbols(locale));

for (const type of [NumberFormat, DecimalFormat]) {
  $statics(type, {
    getInstance$0() { return instance('getInstance'); },
    getInstance$1(locale) { return instance('getInstance', $localeArgument(locale)); },
    getNumberInstance$0() { return instance('getInstance'); },
    getNumberInstance$1(locale) { return instance('getInstance', $localeArgument(locale)); },
    getIntegerInstance$0() { return instance('getIntegerInstance'); },
    getIntegerInstance$1(locale) { return instance('getIntegerInstance', $localeArgument(locale)); },
    getPercentInstance$0() { return instance('getPercentInstance'); },
    getPercentInstance$1(locale) { return instance('getPercentInstance', $localeArgument(locale)); },
    getCurrencyInstance$0() { return instance('getCurrencyInstance'); },
    getCurrencyInstance$1(locale) { return instance('getCurrencyInstance', $localeArgument(locale)); },
  });
}

const ownSymbols = symbols => $argument(symbols, $type('java.text.DecimalFormatSymbols')).clone$0();

$statics(DecimalFormat, {
  new$0() { return instance('getInstance'); },
  new$1(pattern) { return $decimalFormat($stringArgument(pattern), $numberSymbols()); },
  new$2(pattern, symbols) { return $decimalFormat($stringArgument(pattern), ownSymbols(symbols)); },
});

const setAffix = (format, index, text) => {
  format.affixes[index] = $stringArgument(text).includes('¤') ? $refuse(`The affix ${text}`) : $show(text).replaceAll("'", "''");
};

// Sets one of a pair of limits, and moves the other out of its way.
const limit = (format, field, other, direction, count) => {
  format[field] = $intArgument(count) < 0 ? 0 : count;
  if ((format[other] - format[field]) * direction > 0) format[other] = format[field];
};

$methods(NumberFormat, {
  format$1(value) {
    if (!$isNumber(value)) return $kind(value) >= $BOOLEAN && $kind(value) <= $RECORD ? $raise('IllegalArgumentException', 'Cannot format given Object as a Number') : $refuseArgument(value);
    const isDouble = $kind(value) === $DOUBLE || $kind(value) === $FLOAT;
    const number = isDouble ? $double(value * this.factor) : $show(this.factor === 1 ? value : $multiply($toKind(value, $BIG_DECIMAL), this.factor));
    if (number !== number) return 'NaN';
    const at = (isDouble ? number < 0 || 1 / number < 0 : number[0] === '-') ? 2 : 0;
    return affix(this, at) + (isDouble && $Math.abs(number) === Infinity ? '∞' : digitsOf(this, number)) + affix(this, at + 1);
  },
  parse$1(text) { return parse(this, $stringArgument(text)); },
  parse$2(text, position) { return $parseAt(this, text, position); },
  equals$1() { $refuse('Comparing formats'); },
  applyPattern$1(pattern) { applyPattern(this, $stringArgument(pattern)); },
  getMinimumFractionDigits$0() { return this.minPlaces; },
  getMaximumFractionDigits$0() { return this.maxPlaces; },
  getMinimumIntegerDigits$0() { return this.minWhole; },
  isGroupingUsed$0() { return this.groups; },
  getRoundingMode$0() { return $type('java.math.RoundingMode').constants[this.mode]; },
  setMinimumFractionDigits$1(count) { limit(this, 'minPlaces', 'maxPlaces', -1, count); },
  setMaximumFractionDigits$1(count) { limit(this, 'maxPlaces', 'minPlaces', 1, count); },
  setMinimumIntegerDigits$1(count) { limit(this, 'minWhole', 'maxWhole', -1, count); },
  setMaximumIntegerDigits$1(count) { limit(this, 'maxWhole', 'minWhole', 1, count); },
  setPositivePrefix$1(text) { setAffix(this, 0, text); },
  setPositiveSuffix$1(text) { setAffix(this, 1, text); },
  setNegativePrefix$1(text) { setAffix(this, 2, text); },
  setNegativeSuffix$1(text) { setAffix(this, 3, text); },
  setMultiplier$1(factor) { this.factor = $intArgument(factor) > 0 ? factor : $refuseArgument(factor); },
  setGroupingUsed$1(groups) { this.groups = $booleanArgument(groups); },
  setGroupingSize$1(size) { this.groupSize = $intArgument(size) >= 0 && size < 128 ? size : $refuse(`The grouping size ${size}`); },
  setDecimalSeparatorAlwaysShown$1(shows) { this.showsPoint = $booleanArgument(shows); },
  setParseBigDecimal$1(reads) { this.readsDecimal = $booleanArgument(reads); },
  setParseIntegerOnly$1(reads) { this.readsWhole = $booleanArgument(reads); },
  setRoundingMode$1(mode) { this.mode = $argument(mode, $type('java.math.RoundingMode')).ordinal; },
  getDecimalFormatSymbols$0() { return this.symbols.clone$0(); },
  setDecimalFormatSymbols$1(symbols) { this.symbols = ownSymbols(symbols); },
  getCurrency$0() { return $currencyOf(this.symbols.currency); },
  setCurrency$1(currency) {
    if ($argument(currency, $type('java.util.Currency')).code === this.symbols.currency) return;
    this.symbols.symbol = $currencySymbol(currency.code, this.symbols);
    this.symbols.currency = currency.code;
  },
});
