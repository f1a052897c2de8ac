// provides: $ByteBuffer $toBits $fromBits
// java.nio.ByteBuffer, over a byte array, and the bits of floating numbers.
'use strict';

const $ByteBuffer = $defineClass('java.nio.ByteBuffer'), HeapBuffer = $defineClass('java.nio.HeapByteBuffer', $ByteBuffer), ByteOrder = $defineClass('java.nio.ByteOrder');
$defineException('java.nio.BufferUnderflowException', $type('java.lang.RuntimeException'));
$defineException('java.nio.BufferOverflowException', $type('java.lang.RuntimeException'));

$statics(ByteOrder, { $BIG_ENDIAN: $new(ByteOrder), $LITTLE_ENDIAN: $new(ByteOrder) });
$methods(ByteOrder, { toString$0() { return this === ByteOrder.$BIG_ENDIAN ? 'BIG_ENDIAN' : 'LITTLE_ENDIAN'; } });

const bytesArgument = value => $isBytes(value) ? value : $refuseArgument(value);
const upTo = (value, most) => $intArgument(value) >= 0 && value <= most ? value : $refuse('A place outside a ByteBuffer');

$statics($ByteBuffer, {
  allocate$1(size) { return this.wrap$1($arrayOfSize($type('byte[]'), [upTo(size, 0x7FFFFFFF)], 0)); },
  wrap$1(bytes) {
    const buffer = $new(HeapBuffer);
    $define(buffer, { bytes: bytesArgument(bytes), at: 0, limit: bytes.length, order: ByteOrder.$BIG_ENDIAN });
    return buffer;
  },
});

// Steps over some bytes, and gives the index of the first.
const advance = (buffer, count, isWriting) => {
  if (buffer.at + count > buffer.limit) $raise(isWriting ? 'java.nio.BufferOverflowException' : 'java.nio.BufferUnderflowException');
  return (buffer.at += count) - count;
};

// The index of a number's byte, counting from the most significant.
const placeOf = (buffer, start, size, i) => start + (buffer.order === ByteOrder.$BIG_ENDIAN ? i : size - 1 - i);

const read = (buffer, start, size, kind) => {
  let value = $long(0);
  for (let i = 0; i < size; i++) value = value.leftShift$1(8).or$1($toKind(buffer.bytes[placeOf(buffer, start, size, i)], $INTEGER) & 0xFF);
  return $toKind(value, kind);
};

const write = (buffer, start, size, value) => {
  for (let i = 0; i < size; i++) buffer.bytes[placeOf(buffer, start, size, i)] = $toKind(value.rightShift$1(8 * (size - 1 - i)), $BYTE);
  return buffer;
};

const moved = (buffer, at, limit) => {
  $define(buffer, { at, limit });
  return buffer;
};

$methods($ByteBuffer, {
  toString$0() { return `java.nio.HeapByteBuffer[pos=${this.at} lim=${this.limit} cap=${this.bytes.length}]`; },
  equals$1() { $refuse('Comparing ByteBuffers'); },
  hashCode$0() { $refuse('The hash of a ByteBuffer'); },
  array$0() { return this.bytes; },
  capacity$0() { return this.bytes.length; },
  limit$0() { return this.limit; },
  position$0() { return this.at; },
  position$1(at) { return moved(this, upTo(at, this.limit), this.limit); },
  remaining$0() { return this.limit - this.at; },
  hasRemaining$0() { return this.at < this.limit; },
  flip$0() { return moved(this, 0, this.at); },
  rewind$0() { return moved(this, 0, this.limit); },
  clear$0() { return moved(this, 0, this.bytes.length); },
  order$1(order) {
    this.order = $argument(order, ByteOrder);
    return this;
  },
  get$0() { return this.bytes[advance(this, 1, false)]; },
  get$1(target) {
    if (!$isBytes(target)) return this.bytes[upTo(target, this.limit - 1)];
    $arraycopy(this.bytes, advance(this, target.length, false), target, 0, target.length);
    return this;
  },
  put$1(source) {
    if ($kind(source) === $BYTE) return write(this, advance(this, 1, true), 1, $long(source));
    $arraycopy(bytesArgument(source), 0, this.bytes, advance(this, source.length, true), source.length);
    return this;
  },
});

for (const [name, size, kind] of [['Short', 2, $SHORT], ['Int', 4, $INTEGER], ['Long', 8, $LONG]]) {
  const checked = value => $kind(value) === kind || kind === $LONG && $kind(value) === $INTEGER ? $long(value) : $refuseArgument(value);
  $methods($ByteBuffer, {
    [`get${name}$0`]() { return read(this, advance(this, size, false), size, kind); },
    [`get${name}$1`](at) { return read(this, upTo(at, this.limit - size), size, kind); },
    [`put${name}$1`](value) { return write(this, advance(this, size, true), size, checked(value)); },
  });
}

// Both count in a Long, of which a Float has the low half.
function $toBits(value, kind) {
  const number = $kind(value) === kind ? +value : $refuseArgument(value);
  const [high, low] = number === number ? $host('toBits', number, kind === $FLOAT) : $refuse('The bits of NaN');
  return $long(high).leftShift$1(32).or$1($long(low));
}

function $fromBits(bits, kind) {
  return $toKind($host('fromBits', $toKind(bits.rightShift$1(32), $INTEGER), $toKind(bits, $INTEGER), kind === $FLOAT), kind);
}

for (const [name, size, kind] of [['Float', 4, $FLOAT], ['Double', 8, $DOUBLE]]) {
  $methods($ByteBuffer, {
    [`get${name}$0`]() { return $fromBits(read(this, advance(this, size, false), size, $LONG), kind); },
    [`get${name}$1`](at) { return $fromBits(read(this, upTo(at, this.limit - size), size, $LONG), kind); },
    [`put${name}$1`](value) { return write(this, advance(this, size, true), size, $toBits(value, kind)); },
  });
}
