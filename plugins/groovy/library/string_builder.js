// provides: $appendTo
// StringBuilder and its kin. Each holds a string, to which the VM appends in place.
'use strict';

const Appendable = $defineInterface('java.lang.Appendable');
const Builder = $newClass('java.lang.AbstractStringBuilder', $CharSequence, [Appendable, $Comparable], undefined, false);

const construction = {
  new$0() {
    const builder = $new(this);
    builder.text = '';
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

const outOfBounds = (builder, index) => $raiseRoughly('StringIndexOutOfBoundsException', `index ${index}, length ${builder.text.length}`);
const checked = (builder, index) => $intArgument(index) >= 0 && index < builder.text.length ? index : outOfBounds(builder, index);

const splice = (builder, start, end, text) => {
  if ($intArgument(start) < 0 || start > $intArgument(end) || start > builder.text.length) outOfBounds(builder, start);
  builder.text = builder.text.slice(0, start) + text + builder.text.slice(end);
  return builder;
};

$methods(Builder, {
  show$() { return this.text; },
  toString$0() { return this.text; },
  length$0() { return this.text.length; },
  append$1(value) {
    this.text += typeof value === 'string' ? value : $String.valueOf$1(value);
    return this;
  },
  append$3(text, start, end) { return $appendTo(this, $textArgument(text).substring$2(start, end)); },
  appendCodePoint$1(code) { return $appendTo(this, $codePointText($codePointArgument(code))); },
  leftShift$1(value) {
    this.text += typeof value === 'string' ? value : $javaText(value);
    return this;
  },
  insert$2(at, value) { return splice(this, at, at, $String.valueOf$1(value)); },
  replace$3(start, end, text) { return splice(this, start, end, $stringArgument(text)); },
  delete$2(start, end) { return splice(this, start, end, ''); },
  deleteCharAt$1(at) { return splice(this, checked(this, at), at + 1, ''); },
  setCharAt$2(at, unit) { splice(this, checked(this, at), at + 1, $show($argument(unit, $Character))); },
  setLength$1(length) { this.text = $intArgument(length) < 0 ? outOfBounds(this, length) : this.text.slice(0, length).padEnd(length, '\0'); },
  reverse$0() { return splice(this, 0, this.text.length, $reverseText(this.text)); },
  charAt$1(at) { return this.text.charAt$1(checked(this, at)); },
  substring$1(start) { return this.substring$2(start, this.text.length); },
  substring$2(start, end) { return $intArgument(start) < 0 || start > $intArgument(end) || end > this.text.length ? outOfBounds(this, start) : this.text.slice(start, end); },
  subSequence$2(start, end) { return this.substring$2(start, end); },
  indexOf$1(part) { return this.text.indexOf($stringArgument(part)); },
  indexOf$2(part, from) { return this.text.indexOf$2($stringArgument(part), from); },
  lastIndexOf$1(part) { return this.text.lastIndexOf($stringArgument(part)); },
  compareTo$1(other) { return this.text.compareTo$1($argument(other, $classOf(this)).text); },
});

const StringWriter = $defineClass('java.io.StringWriter', $defineClass('java.io.Writer', $ObjectClass, [Appendable]));
$statics(StringWriter, { new$0: construction.new$0 });
$methods(StringWriter, {
  toString$0() { return this.text; },
  write$1(text) { this.append$1(text); },
  append$1(text) { return $appendTo(this, $kind(text) === $CHARACTER ? $show(text) : $textArgument(text)); },
  leftShift$1(value) { return $appendTo(this, $isObject(value) ? $textArgument(value) : $show(value)); },
  print$1(value) { this.leftShift$1(value); },
  println$0() { this.text += '\n'; },
  println$1(value) { this.leftShift$1(value).println$0(); },
  printf$any() { $refuse('printf on a Writer'); },
  flush$0() {},
  close$0() {},
});
