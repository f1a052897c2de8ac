// provides: $FormatterBuilder
// DateTimeFormatterBuilder, which puts a pattern together.
'use strict';

const MODERN = 0, BUILT = 3;
const $FormatterBuilder = $defineClass('java.time.format.DateTimeFormatterBuilder');

// For each field: its name among those that $parseFields gives, and its letter.
const fields = {
  YEAR: ['year', 'u'], MONTH_OF_YEAR: ['month', 'M'], DAY_OF_MONTH: ['date', 'd'],
  HOUR_OF_DAY: ['hour', 'H'], MINUTE_OF_HOUR: ['minute', 'm'], SECOND_OF_MINUTE: ['second', 's'], NANO_OF_SECOND: ['fraction'],
};

const nameOf = field => $argument(field, $TemporalField).constantName;
const fieldOf = field => fields.get$1(nameOf(field)) ?? $refuse(`The field ${nameOf(field)} in a DateTimeFormatterBuilder`);

$statics($FormatterBuilder, {
  new$0() {
    const builder = $new(this);
    builder.pattern = '';
    builder.defaults = [];
    return builder;
  },
});

// An empty section keeps two quoted texts apart.
const append = (builder, more) => {
  const isRepeated = builder.pattern.at(-1) === more[0];
  if (builder.defaults.length > 0 || isRepeated && more[0].toLowerCase() !== more[0].toUpperCase()) $refuse('Appending this to a DateTimeFormatterBuilder');
  builder.pattern += isRepeated && more[0] === "'" ? `[]${more}` : more;
  return builder;
};

const patternOf = format => {
  const { name, pattern, dialect, styles } = $argument(format, $type('java.time.format.DateTimeFormatter'));
  const isPlain = name === 'ISO_LOCAL_DATE' || name === 'ISO_LOCAL_TIME' || dialect === MODERN && !styles && pattern.split('[').length === pattern.split(']').length;
  return isPlain ? pattern : $refuse('Appending this formatter');
};

$methods($FormatterBuilder, {
  parseCaseInsensitive$0() { return this.pattern === '' ? append(this, 'i') : $refuse('Ignoring the case of a part of a pattern'); },
  appendPattern$1(pattern) { return append(this, $type('java.time.format.DateTimeFormatter').ofPattern$1(pattern).pattern || $refuse('Appending an empty pattern')); },
  appendLiteral$1(value) {
    const text = $kind(value) === $CHARACTER ? $show(value) : $stringArgument(value);
    return text === '' ? this : append(this, text === "'" ? "''" : `'${text.replaceAll("'", "''")}'`);
  },
  appendValue$2(field, width) {
    const letter = fieldOf(field)[1];
    return letter !== undefined && width === (letter === 'u' ? 4 : 2) ? append(this, letter.repeat(width)) : $refuse('A field of this width');
  },
  appendFraction$4(field, least, most, hasPoint) {
    if (nameOf(field) === 'NANO_OF_SECOND' && hasPoint === true && least === 0 && most === 9) return append(this, 'f');
    return $refuse('A fraction other than that of NANO_OF_SECOND, 0, 9, true');
  },
  append$1(format) { return append(this, `[]${patternOf(format)}[]`); },
  appendOptional$1(format) { return append(this, `[${patternOf(format)}]`); },
  optionalStart$0() { return append(this, '['); },
  optionalEnd$0() { return append(this, ']'); },
  parseDefaulting$2(field, value) {
    this.defaults.push([fieldOf(field)[0], $intArgument(value) >= 0 ? value : $refuseArgument(value)]);
    return this;
  },
  toFormatter$0() { return this.toFormatter$1($type('java.util.Locale').getDefault$0()); },
  toFormatter$1(locale) { return $builtFormat(this.pattern, BUILT, $localeName(locale), this.defaults.slice()); },
});
