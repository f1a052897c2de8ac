// provides: $withPlainUnicode
// JsonGenerator, which is JsonOutput with options.
'use strict';

// Undoes the escapes of what lies beyond ASCII.
function $withPlainUnicode(json) {
  return json.replaceAll$2('\\\\(?:u(?!00[0-6])\\w{4}|.)', escape => escape.length === 2 ? escape : $parseJSON(`"${escape}"`));
}

const Generator = $defineInterface('groovy.json.JsonGenerator'), Options = $defineClass('groovy.json.JsonGenerator$Options');

const MAX_DEPTH = 500;

$statics(Options, {
  new$0() {
    const options = $new(this);
    options.names = [];
    options.types = [];
    options.converters = [];
    return options;
  },
});

const listed = args => args.length === 1 && ($isInstance(args[0], $Iterable) || $isJavaArray(args[0])) ? $listOf(args[0]) : args;

const set = (options, name, value) => {
  options[name] = value;
  return options;
};

$methods(Options, {
  excludeNulls$0() { return set(this, 'skipsNulls', true); },
  disableUnicodeEscaping$0() { return set(this, 'keepsUnicode', true); },
  excludeFieldsByName$any(...names) { return set(this, 'names', [...this.names, ...listed(names).collect$1($textArgument)]); },
  excludeFieldsByType$any(...types) { return set(this, 'types', [...this.types, ...listed(types).collect$1(type => $argument(type, $Class))]); },
  dateFormat$1(pattern) { return this.dateFormat$2(pattern, $type('java.util.Locale').$US); },
  dateFormat$2(pattern, locale) {
    $type('java.text.SimpleDateFormat').new$2($stringArgument(pattern), locale);
    return set(set(this, 'pattern', $show(pattern)), 'locale', locale);
  },
  timezone$1(name) { return set(this, 'zone', $type('java.util.TimeZone').getTimeZone$1($stringArgument(name))); },
  addConverter$2(type, closure) {
    return set(this, 'converters', [...this.converters.findAll$1(converter => converter[0] !== type), [$argument(type, $Class), $closureArgument(closure)]]);
  },
  build$0() {
    const generator = $new(Generator);
    for (const name of ['names', 'types', 'converters', 'skipsNulls', 'keepsUnicode', 'pattern', 'locale', 'zone']) generator[name] = this[name];
    return generator;
  },
});

const isDate = value => ['java.util.Date', 'java.util.GregorianCalendar'].includes($classOf(value).name);

// Groovy does not escape the text of a date.
const dateText = (generator, date) => {
  const format = $type('java.text.SimpleDateFormat').new$2(generator.pattern ?? "yyyy-MM-dd'T'HH:mm:ssZ", generator.locale ?? $type('java.util.Locale').$US);
  format.setTimeZone$1(generator.zone ?? $type('java.util.TimeZone').getTimeZone$1('GMT'));
  const text = format.format$1($classOf(date).name === 'java.util.Date' ? date : date.getTime$0());
  return $toJSON(text).length === text.length + 2 ? text : $refuse('A format of dates that JSON would have to escape');
};

// Gives the plain data that a generator writes for a value, which it does not exclude.
const generated = (generator, given, key, depth) => {
  if (depth > MAX_DEPTH) $refuse(`JSON that is nested more than ${MAX_DEPTH} deep, or holds itself,`);
  const convert = generator.converters.find$1(converter => $isInstance(given, converter[0]))?.[1];
  let value = convert === undefined ? given : ($arity(convert) === 1 ? convert(given) : convert(given, key)) ?? $refuse('A converter that gives null');
  if (isDate(value)) return dateText(generator, value);
  if ($classOf(value).element?.boxed !== undefined) return value;
  while ($isObject(value) && $kind(value) !== $ARRAY_LIST && $kind(value) !== $RECORD) value = value.json$();
  if ($kind(value) === $ARRAY_LIST) return value.findAll$1(item => !generator.isExcludingValues$1(item)).collect$1(item => generated(generator, item, null, depth + 1));
  if ($kind(value) !== $RECORD) return value;
  const record = {};
  for (const name of value.keys$()) {
    const item = value.get$1(name);
    if (!generator.names.includes(name) && !generator.isExcludingValues$1(item)) record.put$2(name, generated(generator, item, name, depth + 1));
  }
  return record;
};

$methods(Generator, {
  isExcludingFieldsNamed$1(name) { return this.names.includes($stringArgument(name)); },
  isExcludingValues$1(value) { return value == null ? this.skipsNulls === true : this.types.any$1(type => $isInstance(value, type)); },
  toJson$1(value) {
    if (this.isExcludingValues$1(value)) return '';
    const json = $toJSON(generated(this, value, null, 0));
    return this.keepsUnicode ? $withPlainUnicode(json) : json;
  },
});
