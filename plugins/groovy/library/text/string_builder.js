// provides: $appendTo $writtenText
// StringBuilder and its kin. Each holds strings, to which the VM appends in place: what is
// settled, and the text after that. So taking back the latest separator copies nothing old.
'use strict';

const Appendable = $defineInterface('java.lang.Appendable');
const Builder = $newClass('java.lang.AbstractStringBuilder', $CharSequence, [Appendable, $Comparable], undefined, false);

const construction = {
  new$0() {
    const builder = $new(this);
    builder.settled = builder.text = '';
    return builder;
  },
  new$1(start) { return $kind(start) === $INTEGER && start >= 0 ? this.new$0() : $appendTo(this.new$0(), $textArgument(start)); },
};
$statics($defineClass('java.lang.StringBuilder', Builder), construction);
$statics($defineClass('java.lang.StringBuffer', Builder), construction);

function $appendTo(builder, text) {
  builder.text += text;
  return builder;
}

const whole = builder => {
  if (builder.text !== '') builder.settled += builder.text;
  builder.text = '';
  return builder.settled;
};

const outOfBounds = (builder, index) => $raiseRoughly('StringIndexOutOfBoundsException', `index ${index}, length ${builder.length$0()}`);
const checked = (builder, index) => $intArgument(index) >= 0 && index < builder.length$0() ? index : outOfBounds(builder, index);

const splice = (builder, start, end, text) => {
  if ($intArgument(start) > $intArgument(end) || start < 0 || start > builder.length$0()) outOfBounds(builder, start);
  if (start < builder.settled.length) {
    builder.text = builder.settled + builder.text;
    builder.settled = '';
  }
  const recent = builder.text, offset = builder.settled.length;
  builder.settled += recent.slice(0, start - offset) + text;
  builder.text = recent.slice(end - offset);
  return builder;
};

$methods(Builder, {
  show$() { return whole(this); },
  toString$0() { return whole(this); },
  length$0() { return this.settled.length + this.text.length; },
  size$0() { return this.length$0(); },
  isEmpty$0() { return this.length$0() === 0; },
  asBoolean$0() { return this.length$0() !== 0; },
  append$1(value) {
    this.text += typeof value === 'string' ? value : $String.valueOf$1(value);
    return this;
  },
  append$3(text, start, end) {
    const length = $textArgument(text).length;
    if ($intArgument(start) > $intArgument(end) || start < 0 || end > length) $raise('IndexOutOfBoundsException', `start ${start}, end ${end}, length ${length}`);
    return $appendTo(this, $show(text).slice(start, end));
  },
  appendCodePoint$1(code) { return $appendTo(this, $codePointText($codePointArgument($intArgument(code)))); },
  leftShift$1(value) { return $appendTo(this, typeof value === 'string' ? value : $javaText(value)); },
  insert$2(at, value) { return splice(this, at, at, $String.valueOf$1(value)); },
  replace$3(start, end, text) { return splice(this, start, end, $stringArgument(text)); },
  delete$2(start, end) { return splice(this, start, end, ''); },
  deleteCharAt$1(at) { return splice(this, checked(this, at), at + 1, ''); },
  setCharAt$2(at, unit) {
    const text = $show($argument(unit, $Character));
    splice(this, checked(this, at), at + 1, text);
  },
  setLength$1(length) {
    const old = this.length$0();
    if ($intArgument(length) > old) this.text += '\0'.repeat(length - old);
    else splice(this, length, old, '');
  },
  reverse$0() { return splice(this, 0, this.length$0(), $reverseText(whole(this))); },
  charAt$1(at) { return checked(this, at) < this.settled.length ? this.settled.charAt$1(at) : this.text.charAt$1(at - this.settled.length); },
  codePointAt$1(at) { return whole(this).codePointAt$1(at); },
  lastIndexOf$2(part, from) { return whole(this).lastIndexOf$2($stringArgument(part), from); },
  ensureCapacity$1(capacity) { $intArgument(capacity); },
  trimToSize$0() {},
  substring$1(start) { return this.substring$2(start, this.length$0()); },
  substring$2(start, end) { return $intArgument(start) > $intArgument(end) || start < 0 || end > this.length$0() ? outOfBounds(this, start) : whole(this).slice(start, end); },
  subSequence$2(start, end) { return this.substring$2(start, end); },
  indexOf$1(part) { return whole(this).indexOf($stringArgument(part)); },
  indexOf$2(part, from) { return whole(this).indexOf$2($stringArgument(part), from); },
  lastIndexOf$1(part) { return whole(this).lastIndexOf($stringArgument(part)); },
  compareTo$1(other) { return whole(this).compareTo$1(whole($argument(other, $classOf(this)))); },
});

// What << gives a writer. A Writable has writeTo$, which gives its text.
function $writtenText(value, writer) {
  return !$isObject(value) ? $show(value) : $method(value, 'writeTo$') === undefined ? $textArgument(value) : value.writeTo$(writer);
}

const Writer = $defineClass('java.io.Writer', $ObjectClass, [Appendable]), StringWriter = $defineClass('java.io.StringWriter', Writer);

$methods(Writer, {
  withWriter$1(closure) {
    try {
      return $closureArgument(closure)(this);
    } finally {
      this.close$0();
    }
  },
  withCloseable$1(closure) { return this.withWriter$1(closure); },
  withPrintWriter$1(closure) { return $PrintWriter.new$1(this).withWriter$1(closure); },
});

const WriterBuffer = $privateClass('StringBuffer', $CharSequence, {
  toString$0() { return this.writer.text; },
  setLength$1(length) { this.writer.text = this.writer.text.slice(0, $capacityArgument(length)).padEnd(length, '\0'); },
  leftShift$1() { $refuse("Appending to a StringWriter's buffer"); },
});

$statics(StringWriter, { new$0: construction.new$0, new$1(size) { return $capacityArgument(size) >= 0 && this.new$0(); } });
$methods(StringWriter, {
  toString$0() { return this.text; },
  getBuffer$0() {
    this.buffer ??= $new(WriterBuffer);
    this.buffer.writer = this;
    return this.buffer;
  },
  write$1(text) { this.append$1(text); },
  write$3(source, start, length) { this.write$1($isText(source) ? $show(source).substring$2(start, $intArgument(start) + $intArgument(length)) : $String.valueOf$1($arrayPart($argument(source, $type('char[]')), start, length))); },
  append$1(text) { return $appendTo(this, $kind(text) === $CHARACTER ? $show(text) : $textArgument(text)); },
  leftShift$1(value) { return $appendTo(this, $writtenText(value, this)); },
  print$1(value) { this.leftShift$1(value); },
  println$0() { this.text += '\n'; },
  println$1(value) { this.leftShift$1(value).println$0(); },
  printf$any() { $refuse('printf on a Writer'); },
  flush$0() {},
  close$0() {},
});
