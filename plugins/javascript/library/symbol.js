// Symbol and Boolean, and the conversion of objects to primitives.
'use strict';

const $Symbol = $globalConstructor(function Symbol(description = undefined) {
  if (new.target !== undefined) throw new $TypeError('Symbol is not a constructor');
  return $symbol(description === undefined ? description : `${description}`);
}, $SymbolPrototype);

const names = [
  'asyncIterator', 'match', 'matchAll', 'replace', 'search', 'species', 'split',
  'toPrimitive', 'toStringTag', 'unscopables',
];
for (let i = 0; i < names.length; i++) $putOwn($Symbol, names[i], 0, $symbol('Symbol.' + names[i]));
$defineConstants($Symbol, $symbols);
delete $intrinsics.symbols;

// Returns a primitive of the given type, or the one that a wrapper holds.
function $primitiveOf(value, type) {
  const primitive = $isObject(value) && $className(value) === 'Wrapper' ? $unwrap(value) : value;
  if (typeof primitive !== type) throw new $TypeError(`This method needs a ${type}, not ${$describe(value)}`);
  return primitive;
}

const registry = $create(null);

$define($Symbol, {
  for(key) { return registry[key = `${key}`] ??= $registeredSymbol(key); },
  keyFor(symbol) {
    if (typeof symbol !== 'symbol') throw new $TypeError(`${$describe(symbol)} is not a symbol`);
    const key = $description(symbol);
    return key !== undefined && registry[key] === symbol ? key : undefined;
  },
});

function $symbolText(symbol) {
  return `Symbol(${$description(symbol) ?? ''})`;
}

$define($SymbolPrototype, {
  get description() { return $description($primitiveOf(this, 'symbol')); },
  toString() { return $symbolText($primitiveOf(this, 'symbol')); },
  valueOf() { return $primitiveOf(this, 'symbol'); },
  [$Symbol.toStringTag]: 'Symbol',
});
$putOwn($SymbolPrototype, $Symbol.toPrimitive, 4, {
  [$Symbol.toPrimitive](hint) { return $primitiveOf(this, 'symbol'); },
}[$Symbol.toPrimitive]);

$globalConstructor(function Boolean(value) {
  return new.target === undefined ? !!value : $wrap(!!value, $getPrototypeOf(this));
}, $BooleanPrototype);

$define($BooleanPrototype, {
  toString() { return `${$primitiveOf(this, 'boolean')}`; },
  valueOf() { return $primitiveOf(this, 'boolean'); },
});

// The hints are 0 for default, 1 for number and 2 for string.
function $toPrimitive(value, hint) {
  if (!$isObject(value)) return value;
  const convert = value[$Symbol.toPrimitive];
  if (convert == null) return $ordinaryToPrimitive(value, hint);
  const result = $call(convert, value, hint === 2 ? 'string' : hint === 1 ? 'number' : 'default');
  if (!$isObject(result)) return result;
  throw new $TypeError('Cannot convert object to primitive value');
}

function $ordinaryToPrimitive(object, hint) {
  for (let i = 0; i < 2; i++) {
    const method = (i === 0) === (hint === 2) ? object.toString : object.valueOf;
    if (typeof method === 'function') {
      const result = $call(method, object);
      if (!$isObject(result)) return result;
    }
  }
  throw new $TypeError('Cannot convert object to primitive value');
}

// A key that can be used twice.
function $toKey(value) {
  if (typeof value === 'string') return value;
  const key = $toPrimitive(value, 2);
  return typeof key === 'symbol' ? key : `${key}`;
}

function $toInteger(value) {
  const number = +value;
  if ((number | 0) === number) return number | 0;
  return number !== number ? 0 : number - (number % 1 || 0) + 0;
}

function $toLength(value) {
  const integer = $toInteger(value);
  return integer < 0 ? 0 : integer < 9007199254740991 ? integer : 9007199254740991;
}

// Reads a position that counts from the end if it is negative.
function $toPosition(value, fallback, length) {
  const n = value === undefined ? fallback : $toInteger(value);
  return n < 0 ? (n + length > 0 ? n + length : 0) : n < length ? n : length;
}

// The VM calls these when an operator or a native meets an object.

function $coerceLeft(left, right, hint) {
  $redo($toPrimitive(left, hint), right);
}

function $coerceRight(left, right, hint) {
  $redo(left, $toPrimitive(right, hint));
}

function $coerceAndCall(native, self, args, position, hint) {
  if (position >= 0) {
    const primitive = $toPrimitive(args[position], hint);
    // The native would take undefined for an argument that was left out.
    args[position] = primitive !== undefined ? primitive : hint === 2 ? 'undefined' : NaN;
  } else if (position === -1) self = `${self}`;
  else for (let i = 0; i < args.length; i++) args[i] = hint === 2 ? `${args[i]}` : +args[i];
  return $apply(native, self, args);
}
