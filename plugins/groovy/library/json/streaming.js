// provides: $StreamingJsonBuilder
// StreamingJsonBuilder, which writes JSON as it is called.
'use strict';

const $StreamingJsonBuilder = $defineClass('groovy.json.StreamingJsonBuilder');
const Delegate = $newClass('groovy.json.StreamingJsonBuilder$StreamingJsonDelegate', $ObjectClass, [], undefined, false);

const isGenerator = value => $isInstance(value, $type('groovy.json.JsonGenerator'));
const isSequence = value => $isInstance(value, $Iterable) || $isJavaArray(value);

const writing = (type, writer, generator) => {
  const made = $new(type);
  made.writer = writer;
  made.generator = generator;
  made.separator = '';
  return made;
};

const write = (to, text) => to.writer.write$1(text);
const writeValue = (to, value) => write(to, to.generator.toJson$1(value));

const writeName = (to, name) => {
  write(to, `${to.separator}${to.generator.toJson$1(name)}:`);
  to.separator = ',';
};

// Writes an object of some entries, and then of the calls that a closure makes.
const writeObject = (to, closure, args, entries = {}) => {
  const delegate = writing(Delegate, to.writer, to.generator);
  write(to, '{');
  for (const entry of entries) {
    const name = $javaText(entry.getKey$0()), value = entry.getValue$0();
    if (to.generator.isExcludingFieldsNamed$1(name) || to.generator.isExcludingValues$1(value)) $refuse('Excluding one of the entries before a closure');
    writeName(delegate, name);
    writeValue(delegate, value);
  }
  $apply($withDelegate(closure, delegate), undefined, args);
  write(to, '}');
};

const writeObjects = (to, items, closure) => {
  let count = 0;
  write(to, '[');
  for (const item of items) {
    if (count++ > 0) write(to, ',');
    writeObject(to, closure, [item]);
  }
  write(to, ']');
};

$statics($StreamingJsonBuilder, {
  new$1(writer) { return this.new$2(writer, $type('groovy.json.JsonGenerator$Options').new$0().build$0()); },
  new$2(writer, other) {
    if (isGenerator(other)) return writing(this, $writerArgument(writer), other);
    const builder = this.new$1(writer);
    writeValue(builder, other ?? $refuseArgument(other));
    return builder;
  },
});

$methods($StreamingJsonBuilder, {
  takesAnyMethod$: true,
  invokeMissing$(name, args) {
    const [first, second] = args;
    if ($isObjectMethod(name)) $refuseMethod('StreamingJsonBuilder', name, args);
    const isValid = args.length === 2 ? typeof second === 'function' && ($isMap(first) || isSequence(first)) : args.length === 0 || args.length === 1 && (typeof first === 'function' || $isMap(first));
    if (!isValid) $raise('JsonException', 'Expected no arguments, a single map, a single closure, or a map and closure as arguments.');
    if (typeof args.at(-1) !== 'function') return writeValue(this, $fillMap({}, [name, first ?? {}])), this;
    write(this, `{${this.generator.toJson$1(name)}:`);
    if (args.length === 1) writeObject(this, first, []);
    else if ($isMap(first)) writeObject(this, second, [], first);
    else writeObjects(this, first, second);
    write(this, '}');
    return this;
  },
  call$any(...args) {
    const [first, second] = args, endsInClosure = typeof args.at(-1) === 'function';
    if ($isText(first) && (endsInClosure || args.length === 1)) return void this.invokeMissing$($show(first), args.slice(1));
    if (endsInClosure && args.length === 1) return writeObject(this, first, []);
    if (endsInClosure) return writeObjects(this, args.length === 2 ? $argument(first, $Iterable) : $refuseArgument(first), second), this.writer;
    if (args.length === 1 && (first == null || $isJavaArray(first))) $refuseArgument(first);
    const content = args.length === 1 && ($isMap(first) || $isList(first)) ? first : args;
    writeValue(this, content);
    return content;
  },
});

$methods(Delegate, {
  takesAnyMethod$: true,
  // Groovy would find these among the delegate's own fields.
  hasProperty$(name) { return ['first', 'generator', 'state', 'writer'].includes(name); },
  invokeMissing$(name, args) {
    const [first, second] = args, value = args.length === 1 ? first : args, generator = this.generator;
    if ($isObjectMethod(name) || $method(value, 'writeTo$') !== undefined) $refuseMethod('StreamingJsonDelegate', name, args);
    const hasClosure = args.length <= 2 && typeof args.at(-1) === 'function';
    // Groovy never excludes a GString.
    if ($kind(value) !== $GSTRING && (generator.isExcludingFieldsNamed$1(name) || !hasClosure && generator.isExcludingValues$1(value))) return null;
    if (generator.isExcludingFieldsNamed$1(name)) $refuse('Excluding a GString by its name');
    writeName(this, name);
    if (!hasClosure) writeValue(this, $kind(value) === $GSTRING ? $show(value) : value);
    else if (args.length === 1) writeObject(this, first, []);
    else if (isSequence(first)) writeObjects(this, first, second);
    else writeObject(this, second, [first ?? $refuseArgument(first)]);
    return null;
  },
});
