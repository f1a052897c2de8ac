// provides: $ZipEntry
// ZIP archives in memory.
'use strict';

const $ZipEntry = $defineClass('java.util.zip.ZipEntry');
const ZipInput = $defineClass('java.util.zip.ZipInputStream', $type('java.io.InputStream')), ZipOutput = $defineClass('java.util.zip.ZipOutputStream', $type('java.io.OutputStream'));
const LOCAL = 'PK\x03\x04', DESCRIPTOR = 'PK\x07\x08', CENTRAL = 'PK\x01\x02', END = 'PK\x05\x06', VERSION = '\x14\0', MOST_ENTRIES = 0xFFFE;

$statics($ZipEntry, {
  new$1(name) {
    const entry = $new(this);
    entry.name = $stringArgument(name).length <= 10000 ? $show(name) : $refuse('A name this long in a ZIP archive');
    return entry;
  },
});

$methods($ZipEntry, {
  getName$0() { return this.name; },
  toString$0() { return this.name; },
  hashCode$0() { return $hash(this.name); },
  isDirectory$0() { return this.name.endsWith('/'); },
  setTime$1(millis) { this.millis = $longArgument(millis); },
});

// Its content is that of the current entry.
$statics(ZipInput, {
  new$1(source) {
    const stream = $new(this), zipped = $takeOver($argument(source, ZipInput.parent));
    stream.left = zipped.startsWith(LOCAL) ? $host('unzip', zipped).reverse() : [];
    stream.closeEntry$0();
    return stream;
  },
});

$methods(ZipInput, {
  available$0() { $refuse('available() of a ZipInputStream'); },
  // Groovy closes a stream once it has all of it.
  getBytes$0() { return this.withStream$1(() => this.readAllBytes$0()); },
  getText$1(charset) { return $host('decode', $binary(this.getBytes$0()), $charsetName($textArgument(charset))); },
  close$0() { this.content = null; },
  closeEntry$0() { $define(this, { content: this.content === null ? $refuse('Reading a ZipInputStream that is closed or wrapped') : $bytes(''), at: 0 }); },
  getNextEntry$0() {
    this.closeEntry$0();
    if (this.left.length === 0) return null;
    const [name, data] = this.left.pop();
    this.content = $bytes(data);
    return $ZipEntry.new$1(name);
  },
});

const short = n => $fromCharCode(n & 0xFF) + $fromCharCode(n >> 8 & 0xFF);
const word = n => short(n) + short(n >> 16);

const dosTime = millis => {
  const t = $Instant.ofEpochMilli$1($long(millis)).atZone$1($time.systemZone());
  if (t.year < 1981 || t.year > 2098) $refuse('This time in a ZIP archive');
  return short(t.getHour$0() << 11 | t.getMinute$0() << 5 | t.getSecond$0() >> 1) + short(t.year - 1980 << 9 | t.month << 5 | t.date);
};

const emit = (stream, binary) => {
  stream.target.content += binary;
  stream.size += binary.length;
};

// Its content is what the current entry has got so far.
$statics(ZipOutput, {
  new$1(target) {
    const stream = $new(this);
    $define(stream, { target: $argument(target, $type('java.io.ByteArrayOutputStream')), content: '', size: 0, directory: [], names: {} });
    return target.wrapper = stream;
  },
});

$methods(ZipOutput, {
  putNextEntry$1(entry) {
    this.closeEntry$0();
    if (this.target.wrapper !== this || this.directory.length === MOST_ENTRIES) $refuse('Adding to this ZipOutputStream');
    if (this.names.put$2($argument(entry, $ZipEntry).name, true)) $raise('java.util.zip.ZipException', `duplicate entry: ${entry.name}`);
    // The flags say that the sizes follow the data and that the name is UTF-8; the method is deflate.
    $define(this, { name: $host('encode', entry.name, 'UTF-8'), start: this.size, header: `${VERSION}\x08\x08\x08\0${dosTime(entry.millis ?? $host('now'))}` });
    emit(this, LOCAL + this.header + '\0'.repeat(12) + word(this.name.length) + this.name);
  },
  closeEntry$0() {
    if (this.name === undefined) return this.content === '' ? null : $refuse('Writing to a ZipOutputStream that has no entry');
    const zipped = $host('gzip', this.content), sizes = zipped.slice(-8, -4) + word(zipped.length - 8) + zipped.slice(-4);
    emit(this, zipped.slice(0, -8) + DESCRIPTOR + sizes);
    this.directory.push(CENTRAL + VERSION + this.header + sizes + short(this.name.length) + '\0'.repeat(12) + word(this.start) + this.name);
    this.name = undefined;
    this.content = '';
  },
  finish$0() {
    this.closeEntry$0();
    if (this.target.wrapper !== this) return;
    const directory = this.directory.join('');
    emit(this, directory + END + word(0) + short(this.directory.length).repeat(2) + word(directory.length) + word(this.size) + short(0));
    this.target.wrapper = undefined;
  },
  close$0() { this.finish$0(); },
});
