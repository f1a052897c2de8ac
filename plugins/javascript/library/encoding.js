// provides: TextEncoder TextDecoder $encodeText $decodeText
// Text to and from bytes, which the host converts piece by piece.
'use strict';

const OFFSET = 1, BUFFER = 2, TYPE = 4; // what $view tells
const UINT8 = 1;
const PIECE = 1 << 16;
$ArrayBuffer;

// Gives an ArrayBuffer of a string's UTF-8.
function $encodeText(text) {
  if (text.length <= PIECE) return $adoptBytes($host('encodeText', text));
  const pieces = [];
  for (let start = 0, end; start < text.length; start = end) {
    end = $advanceIndex(text, start + PIECE - 1, true);
    $append(pieces, $adoptBytes($host('encodeText', $call($stringSlice, text, start, end))));
  }
  return $joinBytes(pieces);
}

// A part of a buffer or a view, for the host or for $joinBytes.
const bytesFrom = (source, start) =>
  $newView($ObjectPrototype, UINT8, $byteLength(source) - start, $view(source, BUFFER) || source, $view(source, OFFSET) + start);

// Gives the text of some bytes and, if more may follow, those that must wait for them.
const decode = (encoding, source, fatal, more) => {
  let text = '';
  for (let used = 1; used > 0 && $byteLength(source) > 0; source = bytesFrom(source, used)) {
    const reply = $host('decodeText', encoding, source, more);
    if (fatal && !reply[2]) throw new $TypeError(`The encoded data was not valid for encoding ${encoding}`);
    text += reply[0];
    used = reply[1];
  }
  return { text, rest: source };
};

const withoutBOM = text => text[0] === '\uFEFF' ? $call($stringSlice, text, 1) : text;

// Reads a buffer or a view as UTF-8, as a default TextDecoder would.
function $decodeText(source) {
  return withoutBOM(decode('utf-8', source, false, false).text);
}

$globalClass(class TextEncoder {
  get encoding() { return 'utf-8'; }
  encode(text = '') { return new $typedArrays[UINT8]($encodeText(`${text}`)); }

  encodeInto(text, target) {
    text = `${text}`;
    if ($view(target, TYPE) !== UINT8) throw new $TypeError('The "dest" argument must be an instance of Uint8Array');
    let read = 0, written = 0;
    for (const room = $byteLength(target); read < text.length;) {
      const c = $call($codePointAt, text, read), size = c < 0x80 ? 1 : c < 0x800 ? 2 : c < 0x10000 ? 3 : 4;
      if (written + size > room) break;
      read += size === 4 ? 2 : 1;
      written += size;
    }
    $copyBytes(target, 0, $encodeText($call($stringSlice, text, 0, read)), 0, written);
    return { read, written };
  }
});

$globalClass(class TextDecoder {
  #encoding; #fatal; #ignoreBOM;
  #rest; // of a stream
  #started = false;

  constructor(label = 'utf-8', options = undefined) {
    this.#encoding = $host('encodingName', label = `${label}`);
    if (this.#encoding === undefined) throw new $RangeError(`The "${label}" encoding is not supported`);
    this.#fatal = !!options?.fatal;
    this.#ignoreBOM = !!options?.ignoreBOM;
  }

  get encoding() { return this.#encoding; }
  get fatal() { return this.#fatal; }
  get ignoreBOM() { return this.#ignoreBOM; }

  decode(source = $newBuffer(0), options = undefined) {
    const more = !!options?.stream, started = this.#started;
    if (this.#rest !== undefined) source = $joinBytes([this.#rest, source]);
    this.#rest = undefined;
    this.#started = false;
    const { text, rest } = decode(this.#encoding, source, this.#fatal, more);
    if ($byteLength(rest) > 0) this.#rest = $joinBytes([rest]);
    this.#started = more && (started || text !== '');
    return started || this.#ignoreBOM ? text : withoutBOM(text);
  }
});
