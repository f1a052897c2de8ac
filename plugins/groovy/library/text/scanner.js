// provides: $Scanner
// java.util.Scanner, over a text or a stream that it reads whole.
'use strict';

const $Scanner = $defineClass('java.util.Scanner', $Iterator);
$defineException('java.util.InputMismatchException', $type('java.util.NoSuchElementException'));

const scannerOf = text => {
  const scanner = $new($Scanner);
  $define(scanner, { text, at: 0, delimiter: $regex('[\\t-\\r\\x1C-\\x20]+') });
  return scanner;
};

const open = scanner => scanner.text ?? $raise('IllegalStateException', 'Scanner closed');

// Gives the start and the end of the next token, or undefined.
const nextToken = scanner => {
  const text = open(scanner), { delimiter, at } = scanner, before = $search(delimiter, text, at), start = before?.index === at ? at + before[0].length : at;
  if (start === text.length) return undefined;
  let after = $search(delimiter, text, start);
  if (after?.index === start && after[0] === '') after = $search(delimiter, text, start + 1);
  return [start, after?.index ?? text.length];
};

// The next token if it has a number's form. Those that depend on the locale are refused.
const numeral = (scanner, form) => {
  const place = nextToken(scanner), token = place && scanner.text.slice(place[0], place[1]);
  if (token?.matches$1(form)) return token;
  return token?.matches$1('[-+]?(?:[\\d,.]*,[\\d,.]*|\\d+|0[xX].*|NaN|Infinity)|.*[^\\x00-\\x7F].*') ? $refuse(`Scanning the number ${token}`) : undefined;
};

$statics($Scanner, {
  new$1(source) { return scannerOf($isText(source) ? $show(source) : $readerOf(source).getText$0()); },
  new$2(stream, charset) { return scannerOf($readerOf(stream, charset).getText$0()); },
});

$methods($Scanner, {
  useDelimiter$1(pattern) {
    this.delimiter = $regex(pattern);
    return this;
  },
  hasNext$0() { return nextToken(this) !== undefined; },
  next$0() {
    const [start, end] = nextToken(this) ?? $raise('NoSuchElementException');
    return this.text.slice(start, this.at = end);
  },
  hasNextLine$0() { return this.at < open(this).length; },
  nextLine$0() {
    if (!this.hasNextLine$0()) $raise('NoSuchElementException', 'No line found');
    const start = this.at, end = $search($regex('\\r\\n|[\\n\\r\\u2028\\u2029\\u0085]|\\z'), this.text, start);
    this.at = end.index + end[0].length;
    return this.text.slice(start, end.index);
  },
  close$0() { this.text = null; },
  withCloseable$1(closure) { return $call($type('java.io.Reader').prototype.withCloseable$1, this, closure); },
});

const DECIMAL = '[-+]?(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d+)?';

for (const [name, kind, form] of [['Int', $INTEGER, '[-+]?\\d{1,9}'], ['Long', $LONG, '[-+]?\\d{1,18}'], ['Double', $DOUBLE, DECIMAL], ['BigDecimal', $BIG_DECIMAL, DECIMAL]]) {
  $Scanner.prototype[`hasNext${name}$0`] = function () { return numeral(this, form) !== undefined; };
  $Scanner.prototype[`next${name}$0`] = function () {
    if (numeral(this, form) !== undefined || !this.hasNext$0()) return $parseNumber(this.next$0(), kind);
    this.at = nextToken(this)[0];
    $raise('java.util.InputMismatchException');
  };
}
