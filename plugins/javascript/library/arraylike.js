// provides: $callGeneric $flattenInto $arrayMethods
//
// The methods of arrays for any array-like, step by step as specified. The natives
// of the same names come here with whatever is not a simple array.
'use strict';

const MAX_LENGTH = 9007199254740991;

const lengthOf = array => $toLength(array.length);

const clamp = (n, low, high) => (n < low ? low : n > high ? high : n);

const checkLength = length => {
  if (length > MAX_LENGTH) throw new $TypeError('Invalid array length');
  return length;
};

// Makes an array of what read gives for each index.
const tabulate = (length, read) => {
  if (length > 4294967295) throw new $RangeError('Invalid array length');
  const list = [];
  for (let i = 0; i < length; i++) $append(list, read(i));
  return list;
};

// Moves count elements within an array, holes included.
const move = (array, to, from, count, backwards) => {
  for (let n = 0; n < count; n++) {
    const i = backwards ? count - 1 - n : n;
    if (from + i in array) array[to + i] = array[from + i];
    else delete array[to + i];
  }
};

// Copies count elements to a new array, leaving out holes.
const copy = (target, to, source, from, count) => {
  for (let i = 0; i < count; i++) {
    if (from + i in source) $createDataProperty(target, to + i, source[from + i]);
  }
};

// Puts items in place of count elements, and returns the new length.
const replace = (array, length, start, count, items) => {
  const newLength = checkLength(length - count + items.length);
  if (newLength !== length) move(array, start + items.length, start + count, length - start - count, newLength > length);
  for (let i = length - 1; i >= newLength; i--) delete array[i];
  for (let i = 0; i < items.length; i++) array[start + i] = items[i];
  return array.length = newLength;
};

// How many elements splice or toSpliced removes, when given so many arguments.
const removedCount = (given, count, available) => (given === 0 ? 0 : given === 1 ? available : clamp($toInteger(count), 0, available));

// Adds a value to target at an index, flattened to some depth, and returns the next index.
function $flattenInto(target, index, value, depth) {
  if (depth > 0 && $isArray(value)) return flattenElements(target, index, value, lengthOf(value), depth - 1);
  $createDataProperty(target, index, value);
  return index + 1;
}

const flattenElements = (target, index, source, length, depth) => {
  for (let i = 0; i < length; i++) {
    if (i in source) index = $flattenInto(target, index, source[i], depth);
  }
  return index;
};

const joining = []; // an array that holds itself shows as nothing there

// Joins the texts that show gives for the elements that are not nullish.
const joinWith = (array, length, separator, show) => {
  for (let i = 0; i < joining.length; i++) {
    if (joining[i] === array) return '';
  }
  if ((length - 1) * separator.length > 536870888) throw new $RangeError('Invalid string length');
  $append(joining, array);
  try {
    let text = '';
    for (let i = 0; i < length; i++) {
      if (i > 0) text += separator;
      const value = array[i];
      if (value != null) text += show(value);
    }
    return text;
  } finally {
    joining.length--;
  }
};

const isSpreadable = value => {
  const spreadable = $isObject(value) ? value[$Symbol.isConcatSpreadable] : false;
  return spreadable === undefined ? $isArray(value) : spreadable;
};

// Each takes its this as an object. Typed arrays share some, with a length of their own.
const $arrayMethods = lengthOf => ({
  at(index) {
    const length = lengthOf(this), n = $toInteger(index), i = n < 0 ? n + length : n;
    return i >= 0 && i < length ? this[i] : undefined;
  },
  concat(...parts) {
    const result = $arraySpecies(this, 0);
    let count = 0;
    for (let i = -1; i < parts.length; i++) {
      const part = i < 0 ? this : parts[i];
      if (isSpreadable(part)) {
        const length = lengthOf(part);
        checkLength(count + length);
        copy(result, count, part, 0, length);
        count += length;
      } else {
        $createDataProperty(result, checkLength(++count) - 1, part);
      }
    }
    result.length = count;
    return result;
  },
  copyWithin(target, start, end) {
    const length = lengthOf(this), to = $toPosition(target, 0, length), from = $toPosition(start, 0, length);
    const count = clamp($toPosition(end, length, length) - from, 0, length - to);
    move(this, to, from, count, from < to && to < from + count);
    return this;
  },
  fill(value, start, end) {
    const length = lengthOf(this);
    for (let i = $toPosition(start, 0, length), last = $toPosition(end, length, length); i < last; i++) this[i] = value;
    return this;
  },
  flat(depth) {
    const length = lengthOf(this), levels = depth === undefined ? 1 : $toInteger(depth), result = $arraySpecies(this, 0);
    flattenElements(result, 0, this, length, levels);
    return result;
  },
  includes(wanted, start) {
    const length = lengthOf(this);
    for (let i = length && $toPosition(start, 0, length); i < length; i++) {
      const value = this[i];
      if (value === wanted || (value !== value && wanted !== wanted)) return true;
    }
    return false;
  },
  indexOf(wanted, start) {
    const length = lengthOf(this);
    for (let i = length && $toPosition(start, 0, length); i < length; i++) {
      if (i in this && this[i] === wanted) return i;
    }
    return -1;
  },
  join(separator) {
    return joinWith(this, lengthOf(this), separator === undefined ? ',' : `${separator}`, value => `${value}`);
  },
  lastIndexOf(wanted, start) {
    const isBounded = $argumentCount() > 1, length = lengthOf(this);
    const n = isBounded && length > 0 ? $toInteger(start) : length;
    for (let i = n < 0 ? n + length : n < length ? n : length - 1; i >= 0; i--) {
      if (i in this && this[i] === wanted) return i;
    }
    return -1;
  },
  pop() {
    const length = lengthOf(this), value = length > 0 ? this[length - 1] : undefined;
    replace(this, length, length && length - 1, length && 1, []);
    return value;
  },
  push(...items) {
    const length = lengthOf(this);
    return replace(this, length, length, 0, items);
  },
  reduceRight(reducer, total) {
    let isSeeded = $argumentCount() > 1, i = lengthOf(this);
    $requireFunction(reducer);
    while (--i >= 0) {
      if (!(i in this)) continue;
      total = isSeeded ? reducer(total, this[i], i, this) : this[i];
      isSeeded = true;
    }
    if (!isSeeded) throw new $TypeError('Reduce of empty array with no initial value');
    return total;
  },
  reverse() {
    for (let low = 0, high = lengthOf(this) - 1; low < high; low++, high--) {
      const hasLow = low in this, lowValue = hasLow && this[low], hasHigh = high in this, highValue = hasHigh && this[high];
      if (hasHigh) this[low] = highValue;
      else if (hasLow) delete this[low];
      if (hasLow) this[high] = lowValue;
      else if (hasHigh) delete this[high];
    }
    return this;
  },
  shift() {
    const length = lengthOf(this), value = length > 0 ? this[0] : undefined;
    replace(this, length, 0, length && 1, []);
    return value;
  },
  slice(start, end) {
    const length = lengthOf(this), from = $toPosition(start, 0, length), count = clamp($toPosition(end, length, length) - from, 0, length);
    const result = $arraySpecies(this, count);
    copy(result, 0, this, from, count);
    result.length = count;
    return result;
  },
  splice(start, count, ...items) {
    const given = $argumentCount(), length = lengthOf(this), from = $toPosition(start, 0, length);
    count = removedCount(given, count, length - from);
    checkLength(length - count + items.length);
    const removed = $arraySpecies(this, count);
    copy(removed, 0, this, from, count);
    removed.length = count;
    replace(this, length, from, count, items);
    return removed;
  },
  toLocaleString(locales, options) {
    return joinWith(this, lengthOf(this), ',', value => `${value.toLocaleString(locales, options)}`);
  },
  toReversed() {
    const length = lengthOf(this);
    return tabulate(length, i => this[length - 1 - i]);
  },
  toSpliced(start, count, ...items) {
    const given = $argumentCount(), length = lengthOf(this), from = $toPosition(start, 0, length);
    const growth = items.length - removedCount(given, count, length - from);
    return tabulate(checkLength(length + growth), i => (i < from ? this[i] : i < from + items.length ? items[i - from] : this[i - growth]));
  },
  unshift(...items) {
    return replace(this, lengthOf(this), 0, 0, items);
  },
  with(index, value) {
    const length = lengthOf(this), n = $toInteger(index), at = n < 0 ? n + length : n;
    if (at < 0 || at >= length) throw new $RangeError(`Invalid index : ${n}`);
    return tabulate(length, i => (i === at ? value : this[i]));
  },
});

const methods = $arrayMethods(lengthOf);

// Each takes its this as it is.
const statics = {
  __proto__: null,
  of(...items) {
    const result = new this(items.length);
    copy(result, 0, items, 0, items.length);
    result.length = items.length;
    return result;
  },
  async fromAsync(items, mapper, self) {
    if (mapper !== undefined) mapper = $callback(mapper, self);
    let key = $Symbol.asyncIterator, result, i = 0;
    const method = items[key] ?? items[key = $Symbol.iterator];
    if (method == null) {
      const length = lengthOf(items = $Object(items));
      for (result = $isConstructor(this) ? new this(length) : $newArray(length); i < length; i++) {
        const value = await items[i];
        $createDataProperty(result, i, mapper === undefined ? value : await mapper(value, i));
      }
    } else {
      const iterable = { __proto__: null, [key]: $bind($requireFunction(method), items, []) };
      result = $isConstructor(this) ? new this() : [];
      for await (const value of iterable) {
        $createDataProperty(result, i, mapper === undefined ? value : await mapper(value, i));
        i++;
      }
    }
    result.length = i;
    return result;
  },
};

function $callGeneric(name, self, args) {
  return name in statics ? $apply(statics[name], self, args) : $apply(methods[name], $arrayLike(self, name), args);
}
