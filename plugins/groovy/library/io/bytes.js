// provides: $bytes $binary $encode $decode $charsetName $writable $decodeBase64 $decodeHex
// Byte arrays, charsets, Base64 and hex. Services take and give bytes as a binary: a text with one character for each.
'use strict';

function $bytes(binary) {
  const list = [];
  for (let i = 0; i < binary.length; i++) list.push($toKind(binary.charCodeAt(i), $BYTE));
  return $javaArray($type('byte'), list);
}

function $binary(bytes) {
  if (!$isBytes(bytes)) $refuseArgument(bytes);
  let binary = '';
  for (const byte of bytes) binary += $fromCharCode($toKind(byte, $INTEGER) & 0xFF);
  return binary;
}

function $encode(text, charset) { return $bytes($host('encode', text, charset)); }
function $decode(bytes, charset) { return $host('decode', $binary(bytes), charset); }

const Charset = $defineClass('java.nio.charset.Charset');
const charsets = $create(null);

const charset = (name, ...aliases) => {
  const made = charsets[name.toUpperCase()] = $new(Charset);
  for (const alias of aliases) charsets[alias] = made;
  made.name = name;
  return made;
};

$statics($defineClass('java.nio.charset.StandardCharsets'), {
  $UTF_8: charset('UTF-8', 'UTF8'), $UTF_16: charset('UTF-16', 'UTF16'), $UTF_16BE: charset('UTF-16BE'), $UTF_16LE: charset('UTF-16LE'),
  $US_ASCII: charset('US-ASCII', 'ASCII'), $ISO_8859_1: charset('ISO-8859-1', 'ISO8859_1', 'ISO8859-1', 'LATIN1'),
});
charset('windows-1252', 'CP1252');

$statics(Charset, {
  forName$1(name) { return charsets[$stringArgument(name).toUpperCase()] ?? $refuse(`The charset ${name}`); },
  isSupported$1(name) { return this.forName$1(name) !== undefined; },
  defaultCharset$0() { return charsets.UTF8; },
});

const CharsetEncoder = $defineClass('java.nio.charset.CharsetEncoder');

$methods(CharsetEncoder, {
  getClass$0: $refuseClass,
  canEncode$1(value) {
    const text = $kind(value) === $CHARACTER ? $show(value) : $textArgument(value);
    return $decode($encode(text, this.name), this.name) === text;
  },
});

$methods(Charset, {
  getClass$0: $refuseClass,
  name$0() { return this.name; },
  displayName$0() { return this.name; },
  newEncoder$0() {
    const encoder = $new(CharsetEncoder);
    encoder.name = this.name;
    return encoder;
  },
  toString$0() { return this.name; },
  hashCode$0() { return $hash(this.name); },
});

$defineException('java.io.UnsupportedEncodingException', $type('java.io.IOException'));

function $charsetName(value) { return ($isText(value) ? Charset.forName$1(value) : $argument(value, Charset)).name; }

// Groovy's encodeBase64 and encodeHex give this, and not a String.
const Writable = $newClass('org.codehaus.groovy.runtime.EncodingGroovyMethods$1', $ObjectClass, [], undefined, false);
$methods(Writable, {
  getClass$0: $refuseClass,
  toString$0() { return this.text; },
  json$() { return {}; },
});

function $writable(text) {
  const writable = $new(Writable);
  writable.text = text;
  return writable;
}

// Groovy's own decoder, which skips white space.
function $decodeBase64(text, forURL) {
  const bare = text.tokenize$1(' \t\r\n').join(''), binary = $host('decodeBase64', bare, forURL);
  if (binary !== undefined) return $bytes(binary);
  const isSure = bare.matches$1('[A-Za-z0-9]*[!-*,.:-<>-@].*');
  return isSure ? $raise('RuntimeException', 'bad character in base64 value') : $refuse('Decoding malformed Base64');
}

function $decodeHex(text) {
  if (text.length % 2 !== 0) $raise('NumberFormatException', 'odd number of characters in hex string');
  return $bytes($host('decodeHex', text) ?? $joinTexts('', text.findAll$1('(?s)..'), pair => $fromCharCode($parseWhole(pair, 16, $INTEGER) & 0xFF)));
}

const Encoder = $defineClass('java.util.Base64$Encoder'), Decoder = $defineClass('java.util.Base64$Decoder');

const coder = (type, variety, pads = true) => {
  const made = $new(type);
  made.variety = variety;
  made.pads = pads;
  return made;
};

$statics($defineClass('java.util.Base64'), {
  getEncoder$0() { return coder(Encoder, 'basic'); },
  getUrlEncoder$0() { return coder(Encoder, 'url'); },
  getMimeEncoder$0() { return coder(Encoder, 'mime'); },
  getDecoder$0() { return coder(Decoder, 'basic'); },
  getUrlDecoder$0() { return coder(Decoder, 'url'); },
  getMimeDecoder$0() { return coder(Decoder, 'mime'); },
});

$methods(Encoder, {
  withoutPadding$0() { return coder(Encoder, this.variety, false); },
  encode$1(bytes) { return $bytes(this.encodeToString$1(bytes)); },
  encodeToString$1(bytes) {
    const text = $host('encodeBase64', $binary(bytes), this.variety === 'url', this.pads);
    return this.variety === 'mime' ? text.findAll$1('.{1,76}').join('\r\n') : text;
  },
});

$methods(Decoder, {
  decode$1(source) {
    const text = $isText(source) ? $show(source) : $binary(source), isMime = this.variety === 'mime';
    const binary = $host('decodeBase64', isMime ? text.replaceAll$2('[^A-Za-z0-9+/=]', '') : text, this.variety === 'url');
    if (binary !== undefined) return $bytes(binary);
    if (isMime) $refuse('Decoding malformed Base64');
    const culprit = text.find$1(this.variety === 'url' ? '[^\\w-]' : '[^A-Za-z0-9+/]') ?? '=';
    (culprit === '=' || culprit > '~' ? $raiseRoughly : $raise)('IllegalArgumentException', `Illegal base64 character ${$radixText(culprit.charCodeAt(0), 16)}`);
  },
});

const HexFormat = $defineClass('java.util.HexFormat');

const hexFormat = (delimiter, isUpper) => {
  const format = $new(HexFormat);
  format.delimiter = delimiter;
  format.isUpper = isUpper;
  return format;
};

$statics(HexFormat, {
  of$0() { return hexFormat('', false); },
  ofDelimiter$1(delimiter) { return hexFormat($stringArgument(delimiter), false); },
});

// Java has one object for each of the usual coders.
for (const type of [Encoder, Decoder, HexFormat]) $methods(type, { equals$1: $equalsIfSame });

$methods(HexFormat, {
  withUpperCase$0() { return hexFormat(this.delimiter, true); },
  formatHex$1(bytes) {
    const hex = $host('encodeHex', $binary(bytes)), text = this.isUpper ? hex.toUpperCase() : hex;
    return this.delimiter === '' ? text : text.findAll$1('..').join(this.delimiter);
  },
  parseHex$1(text) { return $bytes((this.delimiter === '' ? $host('decodeHex', $textArgument(text)) : null) ?? $refuse('Parsing this text as hex')); },
});
