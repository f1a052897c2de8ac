// provides: Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array Float16Array Int32Array Uint32Array Float32Array Float64Array BigInt64Array BigUint64Array $typedArrays
// The typed arrays. The VM reads and writes their elements.
'use strict';

const OFFSET = 1, BUFFER = 2, LENGTH = 3, TYPE = 4; // what $view tells
const BIG_INT_64 = 10, DATA_VIEW = 12; // types
$ArrayBuffer;

const $typedArrays = []; // the constructors, by type

const isTyped = value => $view(value, TYPE) < DATA_VIEW;

const typeOf = array => {
  const type = $view(array, TYPE);
  if (type < DATA_VIEW) return type;
  throw new $TypeError('this is not a typed array.');
};

const tell = (array, what) => (typeOf(array), $view(array, what));

// Checks an array, as most methods do first, and gives its length.
const lengthOf = array => {
  typeOf(array);
  return $view($requireAttached(array), LENGTH);
};

// What the VM and $tryDefine leave to this file.

function $setElement(array, key, value) {
  array[key] = $toElement(typeOf(array), value);
  return true;
}

// Gives undefined for a key that is not the text of a number.
function $defineElement(array, key, d) {
  if (typeof key === 'symbol' || (key !== '-0' && `${+key}` !== `${key}`)) return undefined;
  if (!(key in array) || d.configurable === false || d.enumerable === false || d.writable === false || 'get' in d || 'set' in d) return false;
  if ('value' in d) array[key] = d.value;
  return true;
}

// Making arrays.

const allocate = (type, length, prototype = $typedArrays[type].prototype) =>
  $newView(prototype, type, length, $newBuffer(length * $elementSize(type)), 0);

const checkContent = (type, other) => {
  if (type >= BIG_INT_64 !== other >= BIG_INT_64) throw new $TypeError('Cannot mix BigInt and other types, use explicit conversions');
};

// Copies between arrays whose ranges, if the types differ, do not overlap.
const copy = (to, at, from, start, count) => {
  const type = typeOf(to), size = $elementSize(type);
  if (type === typeOf(from)) $copyBytes(to, at * size, from, start * size, count * size);
  else for (let i = 0; i < count; i++) to[at + i] = from[start + i];
  return to;
};

const assign = (to, at, source, count) => {
  for (let i = 0; i < count; i++) to[at + i] = source[i];
  return to;
};

const duplicate = array => {
  const length = lengthOf(array);
  return copy(allocate(typeOf(array), length), 0, array, 0, length);
};

// Gives a list of what source iterates over, or source itself if it is not iterable.
const listOrArrayLike = source => {
  const method = source[$Symbol.iterator];
  if (method == null) return $Object(source);
  $requireFunction(method);
  return [...$iteratesNatively(source) ? source : { [$Symbol.iterator]: $bind(method, source, []) }];
};

const overBuffer = (prototype, type, buffer, offset, length) => {
  const size = $elementSize(type), name = `${$elementNames[type]}Array`;
  offset = $toSize(offset, 'offset');
  if (offset % size !== 0) throw new $RangeError(`start offset of ${name} should be a multiple of ${size}`);
  if (length !== undefined) length = $toSize(length, 'typed array length');
  const room = $view($requireAttached(buffer), LENGTH) - offset;
  if (length === undefined && room % size !== 0) throw new $RangeError(`byte length of ${name} should be a multiple of ${size}`);
  if (room < 0) throw new $RangeError(`Start offset ${offset} is outside the bounds of the buffer`);
  if (length * size > room) throw new $RangeError(`Invalid typed array length: ${length}`);
  return $newView(prototype, type, length ?? room / size, buffer, offset);
};

const construct = (type, newTarget, source, offset, length) => {
  const count = $isObject(source) ? undefined : $toSize(source, 'typed array length');
  const prototype = $prototypeFrom(newTarget, $typedArrays[type].prototype);
  if (count !== undefined) return allocate(type, count, prototype);
  if ($isBuffer(source)) return overBuffer(prototype, type, source, offset, length);
  if (isTyped(source)) {
    length = lengthOf(source);
    checkContent(type, typeOf(source));
    return copy(allocate(type, length, prototype), 0, source, 0, length);
  }
  source = listOrArrayLike(source);
  length = $toLength(source.length);
  return assign(allocate(type, length, prototype), 0, source, length);
};

const create = (constructor, length) => {
  const array = new constructor(length);
  if (lengthOf(array) < length) throw new $TypeError('Derived TypedArray constructor created an array which was too small');
  return array;
};

const speciesOf = array => $speciesConstructor(array, $typedArrays[typeOf(array)]);

const checkSpecies = (array, made) => {
  lengthOf(made);
  checkContent(typeOf(array), typeOf(made));
  return made;
};

const createLike = (array, length) => checkSpecies(array, create(speciesOf(array), length));

const requireConstructor = value => {
  if (!$isConstructor(value)) throw new $TypeError(`${$describe(value)} is not a constructor`);
};

// Parts of the methods.

// Finds the first index, going by step, for which the test's result is as wanted.
const search = (array, test, self, step, wanted, giveValue) => {
  const length = lengthOf(array);
  $requireFunction(test);
  for (let i = step > 0 ? 0 : length - 1; i >= 0 && i < length; i += step) {
    const value = array[i];
    if (!!$call(test, self, value, i, array) === wanted) return giveValue ? value : i;
  }
  return giveValue ? undefined : -1;
};

const fold = (array, combine, initial, step) => {
  const length = lengthOf(array);
  $requireFunction(combine);
  if (length === 0 && initial.length === 0) throw new $TypeError('Reduce of empty array with no initial value');
  let i = step > 0 ? 0 : length - 1, result = initial.length > 0 ? initial[0] : array[(i += step) - step];
  for (; i >= 0 && i < length; i += step) result = combine(result, array[i], i, array);
  return result;
};

const iterate = (array, method) => (lengthOf(array), $call(method, array));

let arrayMethods;

// Runs the method of Array that has this name.
const asArray = (name, array, args) => $apply((arrayMethods ??= $arrayMethods(lengthOf))[name], array, args);

// Puts -0 before 0, and NaN last.
const ascending = (a, b) => a < b ? -1 : a > b ? 1 : a === 0 && b === 0 ? (1 / a > 1 / b) - (1 / a < 1 / b) : (a !== a) - (b !== b);

const comparison = compare => compare === undefined ? ascending : $requireFunction(compare);

const sort = (compare, array) => {
  const length = lengthOf(array), list = [];
  for (let i = 0; i < length; i++) $append(list, array[i]);
  $sortList(list, compare, compare === ascending ? 1 : $subtraction(compare));
  return assign(array, 0, list, length);
};

class TypedArray extends null {
  constructor() { throw new $TypeError('Abstract class TypedArray not directly constructable'); }

  static from(source, map = undefined, self = undefined) {
    requireConstructor(this);
    if (map !== undefined) $requireFunction(map);
    source = listOrArrayLike(source);
    const length = $toLength(source.length), array = create(this, length);
    for (let i = 0; i < length; i++) array[i] = map === undefined ? source[i] : $call(map, self, source[i], i);
    return array;
  }

  static of(...items) {
    requireConstructor(this);
    return assign(create(this, items.length), 0, items, items.length);
  }

  static get [$Symbol.species]() { return this; }

  get buffer() { return tell(this, BUFFER); }
  get byteLength() { return tell(this, LENGTH) * $elementSize(typeOf(this)); }
  get byteOffset() { return $view(tell(this, BUFFER), LENGTH) === 0 ? 0 : $view(this, OFFSET); }
  get length() { return tell(this, LENGTH); }
  get [$Symbol.toStringTag]() { return isTyped(this) ? `${$elementNames[typeOf(this)]}Array` : undefined; }

  keys() { return iterate(this, $arrayKeys); }
  values() { return iterate(this, $arrayValues); }
  entries() { return iterate(this, $arrayEntries); }

  every(test, self = undefined) { return search(this, test, self, 1, false, false) < 0; }
  some(test, self = undefined) { return search(this, test, self, 1, true, false) >= 0; }
  forEach(visit, self = undefined) { search(this, visit, self, 1, undefined, false); }
  find(test, self = undefined) { return search(this, test, self, 1, true, true); }
  findIndex(test, self = undefined) { return search(this, test, self, 1, true, false); }
  findLast(test, self = undefined) { return search(this, test, self, -1, true, true); }
  findLastIndex(test, self = undefined) { return search(this, test, self, -1, true, false); }
  reduce(combine, ...initial) { return fold(this, combine, initial, 1); }
  reduceRight(combine, ...initial) { return fold(this, combine, initial, -1); }
  at(index) { return asArray('at', this, [index]); }
  includes(wanted, start = 0) { return asArray('includes', this, [wanted, start]); }
  indexOf(wanted, start = 0) { return asArray('indexOf', this, [wanted, start]); }
  lastIndexOf(wanted, ...start) { return asArray('lastIndexOf', this, start.length > 0 ? [wanted, start[0]] : [wanted]); }
  join(separator) { return asArray('join', this, [separator]); }
  reverse() { return asArray('reverse', this, []); }
  toReversed() { return asArray('reverse', duplicate(this), []); }
  sort(compare) { return sort(comparison(compare), this); }
  toSorted(compare) { return sort(comparison(compare), duplicate(this)); }

  toLocaleString(locales = undefined, options = undefined) {
    let text = '';
    for (let length = lengthOf(this), i = 0; i < length; i++) {
      text += `${i > 0 ? ',' : ''}${this[i] === undefined ? '' : this[i].toLocaleString(locales, options)}`;
    }
    return text;
  }

  with(index, value) {
    const length = lengthOf(this);
    index = $toInteger(index);
    if (index < 0) index += length;
    value = $toElement(typeOf(this), value);
    if (!(index in this)) throw new $RangeError('Invalid typed array index');
    const result = duplicate(this);
    result[index] = value;
    return result;
  }

  map(convert, self = undefined) {
    const length = lengthOf(this);
    $requireFunction(convert);
    const result = createLike(this, length);
    for (let i = 0; i < length; i++) result[i] = $call(convert, self, this[i], i, this);
    return result;
  }

  filter(test, self = undefined) {
    const length = lengthOf(this), kept = [];
    $requireFunction(test);
    for (let i = 0; i < length; i++) {
      const value = this[i];
      if ($call(test, self, value, i, this)) $append(kept, value);
    }
    return assign(createLike(this, kept.length), 0, kept, kept.length);
  }

  fill(value, start = 0, end = undefined) {
    const length = lengthOf(this);
    value = $toElement(typeOf(this), value);
    start = $toPosition(start, 0, length);
    const count = $toPosition(end, length, length) - start;
    $requireAttached(this);
    if (count > 0) this[start] = value;
    for (let done = 1; done < count; done *= 2) copy(this, start + done, this, start, done * 2 < count ? done : count - done);
    return this;
  }

  copyWithin(to, start, end = undefined) {
    const length = lengthOf(this);
    to = $toPosition(to, 0, length);
    start = $toPosition(start, 0, length);
    let count = $toPosition(end, length, length) - start;
    if (count > length - to) count = length - to;
    return count > 0 ? copy($requireAttached(this), to, this, start, count) : this;
  }

  set(source, offset = 0) {
    const type = typeOf(this);
    offset = $toInteger(offset);
    if (offset < 0) throw new $RangeError('offset is out of bounds');
    const room = lengthOf(this) - offset;
    const count = isTyped(source) ? lengthOf(source) : $toLength((source = $toObject(source)).length);
    if (isTyped(source)) checkContent(type, typeOf(source));
    if (count > room) throw new $RangeError('offset is out of bounds');
    if (!isTyped(source)) assign(this, offset, source, count);
    else copy(this, offset, typeOf(source) !== type && $view(source, BUFFER) === $view(this, BUFFER) ? duplicate(source) : source, 0, count);
  }

  slice(start, end) {
    const length = lengthOf(this);
    start = $toPosition(start, 0, length);
    const count = $toPosition(end, length, length) - start, result = createLike(this, count > 0 ? count : 0);
    if (count <= 0) return result;
    if ($view($requireAttached(this), BUFFER) !== $view(result, BUFFER)) return copy(result, 0, this, start, count);
    for (let i = 0; i < count; i++) result[i] = this[start + i];
    return result;
  }

  subarray(start, end) {
    const length = tell(this, LENGTH);
    start = $toPosition(start, 0, length);
    const count = $toPosition(end, length, length) - start, offset = $view(this, OFFSET) + start * $elementSize(typeOf(this));
    return checkSpecies(this, new (speciesOf(this))($view(this, BUFFER), offset, count > 0 ? count : 0));
  }
}

const shared = TypedArray.prototype;
$setPrototypeOf(shared, $ObjectPrototype);
$define(shared, { toString: $arrayToString, [$Symbol.iterator]: shared.values });
$watch(shared, 'length'); // the VM reads the length itself, and iterates, for as long as these stay
$watch(shared, $Symbol.iterator);

for (let type = 0; type < $elementNames.length; type++) {
  const name = `${$elementNames[type]}Array`, size = $elementSize(type);
  const constructor = {
    [name]: class extends TypedArray {
      constructor(source, offset, length) { return construct(type, new.target, source, offset, length); }
    },
  }[name];
  $putOwn(constructor, 'BYTES_PER_ELEMENT', 0, size);
  $putOwn(constructor.prototype, 'BYTES_PER_ELEMENT', 0, size);
  $putOwn($globalThis, name, 5, constructor);
  $append($typedArrays, constructor);
}
