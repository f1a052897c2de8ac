const list = array => [...array];

// Each type converts what it stores.
const samples = [-1.5, 0.5, 1.5, 257, 2 ** 32 + 3, NaN, '7', { valueOf: () => 9 }];
equal(list(Int8Array.from(samples)), [-1, 0, 1, 1, 3, 0, 7, 9]);
equal(list(Uint8ClampedArray.from(samples)), [0, 0, 2, 255, 255, 0, 7, 9]);
equal(list(Uint16Array.from(samples)), [65535, 0, 1, 257, 3, 0, 7, 9]);
equal(list(Uint32Array.from(samples)), [4294967295, 0, 1, 257, 3, 0, 7, 9]);
equal(list(Float32Array.of(0.1, -0, 1e39)), [Math.fround(0.1), -0, Infinity]);
equal(list(BigInt64Array.of(2n ** 63n, -1n, 2n ** 70n + 5n)), [-(2n ** 63n), -1n, 5n]);
equal(list(BigUint64Array.of(-1n, 0n)), [2n ** 64n - 1n, 0n]);
throws(TypeError, () => { new BigInt64Array(1)[0] = 1; });
throws(TypeError, () => new Uint8Array(new BigInt64Array(1)));

// Every half survives a round trip, and agrees with Math.f16round between its neighbours.
if (globalThis.Float16Array) {
  const bits = new Uint16Array(1), half = new Float16Array(bits.buffer);
  for (let i = 0; i < 0x7C00; i += 97) {
    bits[0] = i + 1;
    const above = half[0];
    bits[0] = i;
    const value = half[0];
    half[0] = -value;
    equal(bits[0], i | 0x8000);
    half[0] = (value + above) / 2;
    equal(half[0], Math.f16round((value + above) / 2));
  }
  equal(list(Float16Array.of(65519, 65520, 1e300, NaN, 2 ** -25, 2 ** -24)), [65504, Infinity, Infinity, NaN, 0, 2 ** -24]);
}

// No pattern of bits reads as anything but a number.
const words = new Uint32Array([0xFFFFFFFF, 0xFFFFFFFF, 4, 0xFFFC0004]);
equal(list(new Float64Array(words.buffer)), [NaN, NaN]);
equal(list(new Float32Array(words.buffer)).map(x => typeof x), ['number', 'number', 'number', 'number']);

// A key that is a number names an element or nothing.
const bytes = Uint8Array.of(1, 2, 3);
Uint8Array.prototype[7] = Uint8Array.prototype.NaN = 'inherited';
bytes[-1] = bytes[1.5] = bytes['-0'] = bytes[3] = bytes['01'] = 9;
equal([bytes[7], bytes.NaN, 7 in bytes, Object.keys(bytes)], [undefined, undefined, false, ['0', '1', '2', '01']]);
delete Uint8Array.prototype[7];
delete Uint8Array.prototype.NaN;
equal([Reflect.deleteProperty(bytes, 0), Reflect.defineProperty(bytes, 0, { value: 5 }), bytes[0]], [false, true, 5]);
throws(TypeError, () => Object.freeze(Uint8Array.of(1)));
equal(JSON.stringify(Uint8Array.of(4, 5)), '{"0":4,"1":5}');

// One place that reads a length may meet anything, and sees every change.
const lengthOf = x => x.length;
class Padded extends Uint8Array {}
const padded = new Padded(2), impostor = Object.create(Padded.prototype);
equal([padded, padded, [1], 'abc', padded].map(lengthOf), [2, 2, 1, 3, 2]);
throws(TypeError, () => lengthOf(impostor));
Object.defineProperty(Padded.prototype, 'length', { value: 99 });
equal([lengthOf(padded), padded.join()], [99, '0,0']);

// Views share their buffer, until it is detached.
const buffer = new ArrayBuffer(12), all = new Uint8Array(buffer), view = new DataView(buffer, 1);
all.fill(9);
view.setUint16(0, 0x0102);
view.setInt16(3, -2, true);
equal(list(all.subarray(0, 7)), [9, 1, 2, 9, 254, 255, 9]);
view.setBigInt64(2, -2n);
equal([view.getBigUint64(2), view.getUint16(0, true), all[11]], [2n ** 64n - 2n, 0x0201, 9]);
throws(RangeError, () => view.getFloat64(4));
throws(RangeError, () => new Int32Array(buffer, 2));
structuredClone(buffer, { transfer: [buffer] });
equal([lengthOf(all), all[0], buffer.byteLength], [0, undefined, 0]);
throws(TypeError, () => list(all));
throws(TypeError, () => view.getInt8(0));

const numbers = Float64Array.of(10, NaN, 0, -0, 9, -1);
equal(list(numbers.toSorted()), [-1, -0, 0, 9, 10, NaN]);
equal(list(Int16Array.of(1, 2, 3, 4, 5).copyWithin(1, 0, 3).fill(7, -1).reverse()), [7, 3, 2, 1, 1]);
const overlapping = Uint8Array.of(1, 2, 0, 0);
new Uint16Array(overlapping.buffer).set(overlapping.subarray(0, 2));
equal(list(overlapping), [1, 0, 2, 0]);
throws(RangeError, () => new Uint8Array(2 ** 53));
