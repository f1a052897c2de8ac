// provides: $deflated $inflated
// Deflater and Inflater, which take all their input before they give any output.
'use strict';

const Deflater = $defineClass('java.util.zip.Deflater'), Inflater = $defineClass('java.util.zip.Inflater');

function $deflated(data, isBare) {
  const bare = $host('gzip', data).slice(0, -8), sum = $type('java.util.zip.Adler32').new$0();
  if (isBare) return bare;
  sum.update$1($bytes(data));
  return `\x78\x9C${bare}${$host('decodeHex', $Long.toHexString$1(sum.getValue$0()).padStart(8, '0'))}`;
}

function $inflated(data, isBare) { return $host('inflate', data, isBare) ?? $refuse('Inflating data that is malformed or partial'); }

const coder = (type, isBare) => {
  const made = $new(type);
  $define(made, { isBare: $booleanArgument(isBare), input: undefined, output: undefined, at: 0 });
  return made;
};

const give = (from, bytes) => {
  const part = $bytes(from.output.slice(from.at, from.at + ($isBytes(bytes) ? bytes.length : $refuseArgument(bytes))));
  $arraycopy(part, 0, bytes, 0, part.length);
  from.at += part.length;
  return part.length;
};

$defineException('java.util.zip.DataFormatException', $type('java.lang.Exception'));

$statics(Deflater, {
  $DEFAULT_COMPRESSION: -1,
  new$0() { return coder(this, false); },
  new$1(level) { return this.new$2(level, false); },
  new$2(level, isBare) { return level === -1 || level === 6 ? coder(this, isBare) : $refuse('A level of compression other than the default'); },
});

$statics(Inflater, {
  new$0() { return coder(this, false); },
  new$1(isBare) { return coder(this, isBare); },
});

for (const type of [Deflater, Inflater]) {
  $methods(type, {
    setInput$1(bytes) { this.input = this.input === undefined ? $binary(bytes) : $refuse(`Giving input twice to one ${$typeName(this)}`); },
    setInput$3(bytes, start, length) { this.setInput$1($arrayPart(bytes, start, length)); },
    finished$0() { return this.at === this.output?.length; },
    end$0() {},
  });
}

$methods(Deflater, {
  finish$0() { this.isFinishing = true; },
  deflate$1(bytes) {
    this.output ??= this.isFinishing ? $deflated(this.input ??= '', this.isBare) : $refuse('deflate() before finish()');
    return give(this, bytes);
  },
});

$methods(Inflater, {
  inflate$1(bytes) {
    this.output ??= $inflated(this.input ?? '', this.isBare);
    return give(this, bytes);
  },
});
