// provides: $inspect
// inspect, and the small classes that work on texts.
'use strict';

function $inspect(value) {
  if ($isInstance(value, $CharSequence)) {
    const quote = typeof value === 'string' ? "'" : '"', from = `\\\t\b\n\r\f${quote}`, to = `\\tbnrf${quote}`;
    let text = $show(value);
    for (let i = 0; i < from.length; i++) text = text.replaceAll(from[i], `\\${to[i]}`);
    return quote + text + quote;
  }
  if ($isInstance(value, $Range)) return $kind(value.getFrom$0()) === $INTEGER ? $show(value) : $refuse('Inspecting this range');
  if ($isInstance(value, $Map)) return `[${$joinTexts(', ', value.keys$(), key => `${$inspect(key)}:${$inspect(value.get$1(key))}`) || ':'}]`;
  return $isInstance(value, $Collection) || $isInstance(value, $JavaArray) && $classOf(value).element.letter !== 'C' ? `[${$joinTexts(', ', value, $inspect)}]` : $show(value);
}

const Form = $defineEnum('java.text.Normalizer$Form', 'NFD NFC NFKD NFKC');

$statics($defineClass('java.text.Normalizer'), {
  normalize$2(text, form) { return $host('normalize', $textArgument(text), $argument(form, Form).ordinal); },
  isNormalized$2(text, form) { return this.normalize$2(text, form) === $show(text); },
});

const Joiner = $defineClass('java.util.StringJoiner');

$statics(Joiner, {
  new$1(separator) { return this.new$3(separator, '', ''); },
  new$3(separator, prefix, suffix) {
    const joiner = $new(this);
    joiner.separator = $textArgument(separator);
    joiner.prefix = $textArgument(prefix);
    joiner.suffix = $textArgument(suffix);
    joiner.parts = [];
    return joiner;
  },
});

$methods(Joiner, {
  add$1(text) {
    this.parts.push($textArgument(text ?? 'null'));
    return this;
  },
  merge$1(other) { return $argument(other, Joiner).parts.length === 0 ? this : this.add$1(other.parts.join(other.separator)); },
  setEmptyValue$1(text) {
    this.empty = $textArgument(text);
    return this;
  },
  length$0() { return this.toString$0().length; },
  toString$0() { return (this.parts.length === 0 ? this.empty : null) ?? this.prefix + this.parts.join(this.separator) + this.suffix; },
});

const Tokenizer = $defineClass('java.util.StringTokenizer');

$statics(Tokenizer, {
  new$1(text) { return this.new$2(text, ' \t\n\r\f'); },
  new$2(text, separators) { return this.new$3(text, separators, false); },
  new$3(text, separators, keepsSeparators) {
    const tokenizer = $new(this), marks = $joinTexts('', $codePoints($stringArgument(separators)), mark => `\\x{${$Integer.toHexString$1(mark.codePointAt(0))}}`);
    tokenizer.left = ($booleanArgument(keepsSeparators) && marks !== '' ? $stringArgument(text).findAll$1(`[${marks}]|[^${marks}]+`) : $tokenize($stringArgument(text), $show(separators))).reverse();
    return tokenizer;
  },
});

$methods(Tokenizer, {
  countTokens$0() { return this.left.length; },
  hasMoreTokens$0() { return this.left.length > 0; },
  hasMoreElements$0() { return this.left.length > 0; },
  asBoolean$0() { return this.left.length > 0; },
  nextToken$0() { return this.left.pop() ?? $raise('NoSuchElementException'); },
  nextElement$0() { return this.nextToken$0(); },
  iterator$0() { return $iterator(() => this.hasMoreTokens$0(), () => this.nextToken$0()); },
  toList$0() { return $listOf(this); },
});
