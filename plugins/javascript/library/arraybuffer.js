// provides: ArrayBuffer $ArrayBuffer
// ArrayBuffer, and what its views share. Reading $ArrayBuffer defines the rest.
'use strict';

const ATTACHED = 0, LENGTH = 3, TYPE = 4; // what $view tells
const BIG_INT_64 = 10, ARRAY_BUFFER = 13; // types
const MAX_BYTES = 1 << 30;

// By type, as the VM numbers them.
const $elementNames = [
  'Int8', 'Uint8', 'Uint8Clamped', 'Int16', 'Uint16', 'Float16', 'Int32', 'Uint32', 'Float32', 'Float64', 'BigInt64', 'BigUint64',
];

function $elementSize(type) {
  return type < $elementNames.length ? 1 << type / 3 : 1;
}

function $prototypeFrom(newTarget, fallback) {
  const prototype = newTarget.prototype;
  return $isObject(prototype) ? prototype : fallback;
}

function $toSize(value, what) {
  const size = $toInteger(value);
  if (size < 0 || size > 9007199254740991) throw new $RangeError(`Invalid ${what}: ${size}`);
  return size;
}

function $toElement(type, value) {
  return type >= BIG_INT_64 ? $toBigInt(value) : +value;
}

function $requireAttached(view) {
  if ($view(view, ATTACHED)) return view;
  throw new $TypeError('Cannot perform this operation on a detached ArrayBuffer');
}

function $isBuffer(value) {
  return $view(value, TYPE) === ARRAY_BUFFER;
}

function $newBuffer(length, prototype = $ArrayBuffer.prototype) {
  if (length > MAX_BYTES) throw new $RangeError('Array buffer allocation failed');
  return $newView(prototype, ARRAY_BUFFER, length);
}

// Makes a buffer of the bytes that a service replied with.
function $adoptBytes(bytes) {
  return $newView($ArrayBuffer.prototype, ARRAY_BUFFER, 0, bytes);
}

// Checks for what the web's interfaces take as bytes, and gives how many it has.
function $byteLength(source) {
  const type = $view(source, TYPE);
  if (type === undefined) throw new $TypeError(`${$describe(source)} is not an ArrayBuffer, a typed array or a DataView`);
  return $view(source, LENGTH) * $elementSize(type);
}

// Copies the bytes of a list of buffers and views into one new buffer.
function $joinBytes(sources) {
  let length = 0;
  for (let i = 0; i < sources.length; i++) length += $byteLength(sources[i]);
  const buffer = $newBuffer(length);
  for (let i = 0, at = 0; i < sources.length; at += $byteLength(sources[i++])) $copyBytes(buffer, at, sources[i], 0, $byteLength(sources[i]));
  return buffer;
}

// Finishes a class that extends null, which it does so as to make its own instances.
function $globalViewClass(constructor) {
  $setPrototypeOf(constructor.prototype, $ObjectPrototype);
  return $globalClass(constructor);
}

const requireBuffer = value => {
  if ($isBuffer(value)) return value;
  throw new $TypeError(`This method needs an ArrayBuffer, not ${$describe(value)}`);
};

function $transfer(buffer, length) {
  const had = $view(requireBuffer(buffer), LENGTH);
  length = length === undefined ? had : $toSize(length, 'array buffer length');
  $requireAttached(buffer);
  const moved = $newBuffer(length);
  $copyBytes(moved, 0, buffer, 0, length < had ? length : had);
  $detach(buffer);
  return moved;
}

const $ArrayBuffer = $globalViewClass(class ArrayBuffer extends null {
  constructor(length, options = undefined) {
    length = $toSize(length, 'array buffer length');
    if ($isObject(options) && options.maxByteLength !== undefined) throw new $TypeError('Resizable ArrayBuffers are not supported');
    return $newBuffer(length, $prototypeFrom(new.target, ArrayBuffer.prototype));
  }

  static isView(value) { return $view(value, TYPE) < ARRAY_BUFFER; }
  static get [$Symbol.species]() { return this; }

  get byteLength() { return $view(requireBuffer(this), LENGTH); }
  get maxByteLength() { return $view(requireBuffer(this), LENGTH); }
  get resizable() { return !requireBuffer(this); }
  get detached() { return !$view(requireBuffer(this), ATTACHED); }

  slice(start, end) {
    const length = $view($requireAttached(requireBuffer(this)), LENGTH);
    start = $toPosition(start, 0, length);
    end = $toPosition(end, length, length);
    const count = end > start ? end - start : 0;
    const copy = $requireAttached(requireBuffer(new ($speciesConstructor(this, ArrayBuffer))(count)));
    if (copy === this || $view(copy, LENGTH) < count) throw new $TypeError('ArrayBuffer subclass did not make a new buffer of the size asked for');
    $copyBytes(copy, 0, $requireAttached(this), start, count);
    return copy;
  }

  transfer(length = undefined) { return $transfer(this, length); }
  transferToFixedLength(length = undefined) { return $transfer(this, length); }
});
