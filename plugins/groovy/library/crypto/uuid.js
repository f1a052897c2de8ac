// provides: $uuidOf
// UUIDs. One holds its text.
'use strict';

const UUID = $defineClass('java.util.UUID', $ObjectClass, [$Comparable]);

function $uuidOf(hex) {
  const uuid = $new(UUID);
  uuid.text = `${hex.slice(0, 8)}-${hex.slice(8, 12)}-${hex.slice(12, 16)}-${hex.slice(16, 20)}-${hex.slice(20)}`;
  return uuid;
}

const ofVersion = (version, binary) => {
  const hex = $host('encodeHex', binary);
  return $uuidOf(`${hex.slice(0, 12)}${version}${hex.slice(13, 16)}${'89ab'[binary.charCodeAt(8) >> 4 & 3]}${hex.slice(17)}`);
};

const hexOf = (long, length) => $Long.toHexString$1(long).padStart(length, '0').slice(-length);
const half = (uuid, start) => $long($parseWhole(uuid.text.replaceAll('-', '').slice(start, start + 16), 16, $BIG_INTEGER));

$statics(UUID, {
  new$2(high, low) { return $uuidOf(hexOf($longArgument(high), 16) + hexOf($longArgument(low), 16)); },
  randomUUID$0() { return ofVersion(4, $host('randomBytes', 16)); },
  nameUUIDFromBytes$1(bytes) { return ofVersion(3, $host('digest', 'MD5', $binary(bytes))); },
  fromString$1(text) {
    const parts = $stringArgument(text).split('-'), lengths = [8, 4, 4, 4, 12];
    if ($show(text).length > 36) $raise('IllegalArgumentException', 'UUID string too large');
    if (parts.length !== 5) $raise('IllegalArgumentException', `Invalid UUID string: ${text}`);
    return $uuidOf($joinTexts('', parts, part => {
      try {
        return hexOf($parseWhole(part, 16, $LONG), lengths.shift());
      } catch (error) {
        $raiseRoughly('NumberFormatException', $caught(error).message);
      }
    }));
  },
});

$methods(UUID, {
  json$() { return this.text; },
  toString$0() { return this.text; },
  version$0() { return $parseWhole(this.text[14], 16, $INTEGER); },
  variant$0() { return [0, 0, 0, 0, 2, 2, 6, 7][$parseWhole(this.text[19], 16, $INTEGER) >> 1]; },
  getMostSignificantBits$0() { return half(this, 0); },
  getLeastSignificantBits$0() { return half(this, 16); },
  equals$1(other) { return $isInstance(other, UUID) && this.text === other.text; },
  hashCode$0() { return half(this, 0).xor$1(half(this, 16)).hashCode$0(); },
  compareTo$1(other) { return $compare(half(this, 0), half($argument(other, UUID), 0)) || $compare(half(this, 16), half(other, 16)); },
});
