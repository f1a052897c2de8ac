// provides: $readerOf $takeOver
// Streams and readers over memory, which is how script tasks get and give a message's body.
'use strict';

const ACCESSOR = 8, Closeable = $type('java.io.Closeable');
const InputStream = $defineClass('java.io.InputStream', $ObjectClass, [Closeable]);
const OutputStream = $defineClass('java.io.OutputStream', $ObjectClass, [Closeable]);
const Reader = $defineClass('java.io.Reader', $ObjectClass, [Closeable]);
const BufferedReader = $defineClass('java.io.BufferedReader', Reader);
const InputStreamReader = $defineClass('java.io.InputStreamReader', Reader);

// A wrapper takes all of its source at once, where Java's reads ahead by some amount. So the source is then out of use.
const open = source => source.content ?? $refuse(`Reading a ${$typeName(source)} that is closed or wrapped`);

const over = (type, content) => {
  const source = $new(type);
  source.content = content;
  source.at = 0;
  return source;
};

const takeRest = source => {
  const content = open(source), rest = (typeof content === 'string' ? content : $binary(content)).slice(source.at);
  source.at += rest.length;
  return rest;
};

function $takeOver(source) {
  const rest = takeRest(source);
  source.content = null;
  return rest;
}

const closing = (source, closure) => {
  try {
    return $closureArgument(closure)(source);
  } finally {
    source.close$0();
  }
};

const decoding = (type, stream, charset) => over(type, $host('decode', $takeOver($argument(stream, InputStream)), $charsetName(charset)));

function $readerOf(source, charset = 'UTF-8') { return $isInstance(source, Reader) ? source : decoding(InputStreamReader, source, charset); }

$statics($defineClass('java.io.ByteArrayInputStream', InputStream), {
  new$1(bytes) { return over(this, $isBytes(bytes) ? bytes : $refuseArgument(bytes)); },
  new$3(bytes, start, length) { return this.new$1($arrayPart(bytes, start, length)); },
});

$statics($defineClass('java.io.BufferedInputStream', InputStream), { new$1(stream) { return over(this, $bytes($takeOver($argument(stream, InputStream)))); } });

const GzipInput = $defineClass('java.util.zip.GZIPInputStream', InputStream), GZIP_HEADER = '\x1F\x8B\x08\0\0\0\0\0\0\xFF';
$defineException('java.util.zip.ZipException', $type('java.io.IOException'));
$methods(GzipInput, { available$0() { $refuse('available() of a GZIPInputStream'); } });
$statics(GzipInput, {
  new$1(stream) {
    const zipped = $takeOver($argument(stream, InputStream));
    if (zipped.length >= 2 && !zipped.startsWith(GZIP_HEADER.slice(0, 2))) $raise('java.util.zip.ZipException', 'Not in GZIP format');
    return over(this, $bytes($host('gunzip', zipped) ?? $refuse('Reading a malformed GZIP stream')));
  },
});

const InflaterInput = $defineClass('java.util.zip.InflaterInputStream', InputStream);
$methods(InflaterInput, { available$0() { $refuse('available() of an InflaterInputStream'); } });
$statics(InflaterInput, {
  new$1(stream) { return this.new$2(stream, $type('java.util.zip.Inflater').new$0()); },
  new$2(stream, inflater) { return over(this, $bytes($inflated($takeOver($argument(stream, InputStream)), $argument(inflater, $type('java.util.zip.Inflater')).isBare))); },
});

$methods(InputStream, {
  iterator$0() { $refuse('A loop over an InputStream'); },
  available$0() { return open(this).length - this.at; },
  read$0() { return this.at < open(this).length ? $toKind(this.content[this.at++], $INTEGER) & 0xFF : -1; },
  read$1(bytes) { return this.read$3(bytes, 0, $isBytes(bytes) ? bytes.length : $refuseArgument(bytes)); },
  read$3(bytes, start, most) {
    const count = $Math.min($intArgument(most), open(this).length - this.at) | 0;
    if (!$isBytes(bytes) || most <= 0 || $intArgument(start) < 0 || start + most > bytes.length) $refuse('Reading into this part of an array');
    $arraycopy(this.content, this.at, bytes, start, count);
    this.at += count;
    return count || -1;
  },
  transferTo$1(target) {
    const rest = this.readAllBytes$0();
    $argument(target, OutputStream).write$1(rest);
    return $long(rest.length);
  },
  readAllBytes$0() { return $bytes(takeRest(this)); },
  getBytes$0() { return this.readAllBytes$0(); },
  getText$0() { return this.getText$1('UTF-8'); },
  getText$1(charset) { return $host('decode', takeRest(this), $charsetName($textArgument(charset))); },
  newReader$0() { return this.newReader$1('UTF-8'); },
  newReader$1(charset) { return decoding(BufferedReader, this, $textArgument(charset)); },
  withReader$1(closure) { return this.withReader$2('UTF-8', closure); },
  withReader$2(charset, closure) { return closing(InputStreamReader.new$2(this, $textArgument(charset)), closure); },
  withStream$1(closure) { return closing(this, closure); },
  readNBytes$1(most) {
    const bytes = open(this), start = this.at;
    return $bytes($binary($arrayPart(bytes, start, $toKind(this.skip$1($intArgument(most) < 0 ? $refuseArgument(most) : most), $INTEGER))));
  },
  skip$1(most) {
    const count = $Math.min(+$longArgument(most) < 0 ? $refuseArgument(most) : +most, open(this).length - this.at) | 0;
    this.at += count;
    return $long(count);
  },
  readLines$0() { return this.newReader$0().readLines$0(); },
  readLines$1(charset) { return this.newReader$1(charset).readLines$0(); },
  splitEachLine$2(pattern, closure) { return this.newReader$0().splitEachLine$2(pattern, closure); },
  eachLine$1(closure) { return this.newReader$0().eachLine$1(closure); },
  eachLine$2(charset, closure) { return this.newReader$1(charset).eachLine$1(closure); },
  close$0() {},
});

$statics($defineClass('java.io.StringReader', Reader), { new$1(text) { return over(this, $stringArgument(text)); } });
$statics(BufferedReader, {
  new$1(reader) {
    const buffered = over(this, $takeOver($argument(reader, Reader)));
    buffered.wrapsStream = $classOf(reader) === InputStreamReader;
    return buffered;
  },
  new$2(reader, size) { return $intArgument(size) > 0 ? this.new$1(reader) : $refuseArgument(size); },
});
$statics(InputStreamReader, {
  new$1(stream) { return decoding(this, stream, 'UTF-8'); },
  new$2(stream, charset) { return decoding(this, stream, charset); },
});

$methods(Reader, {
  iterator$0() { return this.readLines$0().iterator$0(); },
  read$0() { return this.at < open(this).length ? this.content.charCodeAt(this.at++) : -1; },
  read$1(chars) { return this.read$3(chars, 0, $argument(chars, $type('char[]')).length); },
  read$3(chars, start, most) {
    if ($intArgument(most) <= 0 || $intArgument(start) < 0 || start + most > $argument(chars, $type('char[]')).length) $refuse('Reading into this part of an array');
    const part = open(this).slice(this.at, this.at + most);
    for (let i = 0; i < part.length; i++) chars[start + i] = $char(part.charCodeAt(i));
    this.at += part.length;
    return part.length || -1;
  },
  readLine$0() {
    const text = open(this), start = this.at;
    let end = start;
    if (start >= text.length) return null;
    while (end < text.length && text[end] !== '\n' && text[end] !== '\r') end++;
    // Groovy cannot look ahead in an InputStreamReader, so there a CRLF ends two lines.
    this.at = end + (text.startsWith('\r\n', end) && $classOf(this) !== InputStreamReader ? 2 : 1);
    return text.slice(start, end);
  },
  getText$0() { return $takeOver(this); },
  readLines$0() { return $lines($takeOver(this)); },
  eachLine$1(closure) { return this.eachLine$2(1, closure); },
  eachLine$2(first, closure) { return $eachLine($takeOver(this), $intArgument(first), $closureArgument(closure)); },
  splitEachLine$2(pattern, closure) { return $closureArgument(closure) && $takeOver(this).splitEachLine$2(pattern, parts => $callUnlessTyped(closure, parts, 'java.lang.String')); },
  withReader$1(closure) { return closing(this, closure); },
  close$0() { this.content = null; },
});

$methods(BufferedReader, {
  lines$0() { return this.readLines$0().stream$0(); },
  // At the end, Java's answer depends on what the reader wraps.
  ready$0() { return this.at < open(this).length || !this.wrapsStream && $refuse('ready() at the end of this reader'); },
});

for (const type of [InputStream, OutputStream, Reader]) $methods(type, { withCloseable$1(closure) { return closing(this, closure); } });

const ByteArrayOutputStream = $defineClass('java.io.ByteArrayOutputStream', OutputStream);

// It collects as a StringWriter does, until it is flushed.
const EncodingWriter = $defineClass('java.io.OutputStreamWriter', $type('java.io.Writer'));
const { write$1, append$1, leftShift$1, print$1, println$0, println$1, printf$any } = $type('java.io.StringWriter').prototype;

$statics(EncodingWriter, {
  new$1(stream) { return this.new$2(stream, 'UTF-8'); },
  new$2(stream, charset) {
    const writer = $new(this);
    writer.stream = $argument(stream, OutputStream);
    stream.writer = writer;
    writer.charset = $charsetName(charset);
    writer.text = '';
    return writer.charset === 'UTF-16' ? $refuse('A Writer of UTF-16') : writer; // each flush would repeat the byte order mark
  },
});

$methods(EncodingWriter, { write$1, append$1, leftShift$1, print$1, println$0, println$1, printf$any });
$methods(EncodingWriter, {
  flush$0() {
    if (this.isClosed && this.text !== '') $refuse('Writing to a Writer that is closed');
    if (this.text !== '') this.stream.content += $host('encode', this.text, this.charset);
    this.text = '';
    this.stream.flush$0();
  },
  close$0() {
    this.flush$0();
    this.stream.close$0();
    this.isClosed = true;
  },
});

// What << on a stream gives after anything but bytes. It flushes each write.
const FlushingWriter = $newClass('org.codehaus.groovy.runtime.FlushingStreamWriter', EncodingWriter, [], undefined, false);

$methods(FlushingWriter, {
  write$1(text) {
    if (this.isClosed) $raise('IOException', 'Stream closed');
    this.text = $stringArgument(text);
    if ((this.text.charCodeAt(this.text.length - 1) & 0xFC00) === 0xD800) $refuse('Writing half of a surrogate pair to a stream');
    this.flush$0();
  },
  leftShift$1(value) {
    if ($isInstance(value, InputStream) || $isInstance(value, Reader)) this.write$1($readerOf(value).getText$0());
    else if ($isInstance(value, $Collection)) this.write$1($show($listOf(value)));
    else this.write$1($isInstance(value, $Map) || !$isObject(value) ? $show(value) : $textArgument(value));
    return this;
  },
  println$0() { this.write$1('\n'); },
  append$1() { $refuse('append on the Writer that << gives'); }, // which Java leaves unflushed
});

const flushingWriter = stream => {
  const writer = $new(FlushingWriter);
  writer.stream = stream;
  writer.charset = 'UTF-8';
  writer.text = '';
  return writer;
};

// Java's writer passes on part of a long text before it is flushed.
const arrived = stream => (stream.writer?.text ?? stream.wrapper?.content ?? '').length > 2048 ? $refuse('Reading a stream before all of it is written') : stream.content;

$statics(ByteArrayOutputStream, {
  new$0() { return over(this, ''); },
  new$1(size) { return $intArgument(size) >= 0 ? this.new$0() : $refuseArgument(size); },
});

$methods(OutputStream, {
  write$3(bytes, start, length) { this.write$1($arrayPart(bytes, start, length)); },
  write$1(data) { this.content += $kind(data) === $INTEGER ? $fromCharCode(data & 0xFF) : $binary(data); },
  leftShift$1(data) {
    if (!$isBytes(data) && !$isInstance(data, InputStream)) return flushingWriter(this).leftShift$1(data ?? $refuseArgument(data));
    this.content += $isBytes(data) ? $binary(data) : takeRest(data);
    this.flush$0();
    return this;
  },
  withStream$1(closure) { return closing(this, closure); },
  newWriter$0() { return this.newWriter$1('UTF-8'); },
  newWriter$1(charset) { return EncodingWriter.new$2(this, $textArgument(charset)); },
  withWriter$1(closure) { return this.withWriter$2('UTF-8', closure); },
  withWriter$2(charset, closure) { return closing(EncodingWriter.new$2(this, $textArgument(charset)), closure); },
  withPrintWriter$1(closure) { return closing($PrintWriter.new$1(this), closure); },
  flush$0() {},
  close$0() {},
});

$methods(ByteArrayOutputStream, {
  size$0() { return arrived(this).length; },
  writeBytes$1(bytes) { this.write$1($isBytes(bytes) ? bytes : $refuseArgument(bytes)); },
  toByteArray$0() { return $bytes(arrived(this)); },
  toString$0() { return this.toString$1('UTF-8'); },
  toString$1(charset) { return $host('decode', arrived(this), $charsetName(charset)); },
  writeTo$1(target) { $argument(target, OutputStream).write$1(this.toByteArray$0()); },
  reset$0() { this.content = ''; },
});

const BufferedOutput = $defineClass('java.io.BufferedOutputStream', OutputStream);

$statics(BufferedOutput, {
  new$1(target) {
    const stream = over(this, '');
    stream.target = $argument(target, ByteArrayOutputStream);
    return target.wrapper = stream;
  },
});

$methods(BufferedOutput, {
  flush$0() {
    this.target.content += arrived(this);
    this.content = '';
  },
  close$0() { this.flush$0(); },
});

// It collects all that it gets, and compresses that when it is finished.
const GzipOutput = $defineClass('java.util.zip.GZIPOutputStream', OutputStream);

$statics(GzipOutput, {
  new$1(target) {
    const stream = over(this, '');
    (stream.target = $argument(target, ByteArrayOutputStream)).content += GZIP_HEADER;
    return target.wrapper = stream;
  },
});

const DeflaterOutput = $defineClass('java.util.zip.DeflaterOutputStream', OutputStream);

$statics(DeflaterOutput, {
  new$1(target) { return this.new$2(target, $type('java.util.zip.Deflater').new$0()); },
  new$2(target, deflater) {
    const stream = over(this, '');
    stream.isBare = $argument(deflater, $type('java.util.zip.Deflater')).isBare;
    stream.target = $argument(target, ByteArrayOutputStream);
    return target.wrapper = stream;
  },
});

for (const type of [GzipOutput, DeflaterOutput]) {
  $methods(type, {
    finish$0() {
      if (this.target.wrapper !== this) return;
      this.target.content += type === GzipOutput ? $host('gzip', arrived(this)) : $deflated(arrived(this), this.isBare);
      this.target.wrapper = undefined;
      $putOwn(this, 'content', ACCESSOR, () => $refuse(`Writing to a ${$typeName(this)} that is finished`), undefined);
    },
    close$0() { this.finish$0(); },
  });
}
