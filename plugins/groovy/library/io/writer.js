// provides: $writerArgument $PrintWriter $IndentPrinter $withProperties $flags
// Writers that wrap another, and what else builders share.
'use strict';

const Writer = $type('java.io.Writer');
const $PrintWriter = $defineClass('java.io.PrintWriter', Writer), $IndentPrinter = $defineClass('groovy.util.IndentPrinter');

// Standard output, which is the call's log.
const Log = $privateClass('Writer', Writer, {
  write$1(text) { $print(text); },
  flush$0() {},
  close$0() {},
});

function $writerArgument(value) { return $argument(value, Writer); }

// Sets the properties that a constructor was given by name.
function $withProperties(target, properties) {
  $mapArgument(properties).each$1(entry => $setProperty(target, $stringArgument(entry.getKey$0()), entry.getValue$0()));
  return target;
}

$statics($PrintWriter, {
  new$1(out) {
    const writer = $new(this);
    writer.out = $isInstance(out, Writer) ? out : $classOf(out).name === 'java.io.PrintStream' ? $new(Log) : $type('java.io.OutputStreamWriter').new$1(out);
    return writer;
  },
  // Flushing changes nothing in a StringWriter.
  new$2(out, flushes) { return this.new$1($booleanArgument(flushes) ? $argument(out, $type('java.io.StringWriter')) : out); },
});

$methods($PrintWriter, {
  write$1(text) { if (!this.isClosed) this.out.write$1($stringArgument(text)); },
  append$1(text) {
    this.write$1($kind(text) === $CHARACTER ? $show(text) : $textArgument(text));
    return this;
  },
  print$1(value) { this.write$1($isJavaArray(value) ? $refuseArgument(value) : $show(value)); },
  println$0() { this.write$1('\n'); },
  println$1(value) {
    this.print$1(value);
    this.println$0();
  },
  format$any(...args) { return this.append$1($invoke($String, 'format', args)); },
  printf$any(...args) { return $apply(this.format$any, this, args); },
  leftShift$1(value) { return this.append$1($writtenText(value)); },
  flush$0() { this.out.flush$0(); },
  close$0() {
    this.out.close$0();
    this.isClosed = true;
  },
});

const BufferedWriter = $defineClass('java.io.BufferedWriter', Writer), BUFFER_SIZE = 8192;

const pass = (writer, count) => {
  if (writer.isClosed) $raise('IOException', 'Stream closed');
  if (count === 0) return;
  writer.out.write$1(writer.text.slice(0, count));
  writer.text = writer.text.slice(count);
};

$statics(BufferedWriter, {
  new$1(out) {
    const writer = $new(this);
    writer.out = $writerArgument(out);
    writer.text = '';
    return writer;
  },
});

$methods(BufferedWriter, {
  write$1(text) { pass(this, (this.text += $stringArgument(text)).length & -BUFFER_SIZE); },
  append$1: $PrintWriter.prototype.append$1,
  leftShift$1: $PrintWriter.prototype.leftShift$1,
  print$1(value) { this.leftShift$1(value); },
  println$0() { this.newLine$0(); },
  println$1(value) { this.leftShift$1(value).newLine$0(); },
  printf$any() { $refuse('printf on a Writer'); },
  newLine$0() { this.write$1('\n'); },
  writeLine$1(text) { this.write$1(`${$stringArgument(text)}\n`); },
  flush$0() {
    pass(this, this.text.length);
    this.out.flush$0();
  },
  close$0() {
    if (!this.isClosed) pass(this, this.text.length);
    this.out.close$0();
    this.isClosed = true;
  },
});

$statics($IndentPrinter, {
  new$0() { return this.new$1($new(Log)); },
  new$1(out) { return this.new$4(out, '  ', true, false); },
  new$2(out, indent) { return this.new$4(out, indent, true, false); },
  new$3(out, indent, breaksLines) { return this.new$4(out, indent, breaksLines, false); },
  new$4(out, indent, breaksLines, indentsLines) {
    const printer = $new(this);
    printer.out = $writerArgument(out);
    printer.indent = $stringArgument(indent);
    printer.lineBreak = $booleanArgument(breaksLines) ? '\n' : '';
    printer.indentsLines = $booleanArgument(indentsLines);
    printer.level = 0;
    return printer;
  },
});

$methods($IndentPrinter, {
  print$1(text) { this.out.write$1($stringArgument(text)); },
  println$0() { this.out.write$1(this.lineBreak); },
  println$1(text) {
    if (this.indentsLines) this.printIndent$0();
    this.out.write$1($stringArgument(text) + this.lineBreak);
  },
  printIndent$0() { if (this.level > 0) this.out.write$1(this.indent.repeat(this.level)); },
  incrementIndent$0() { this.level++; },
  decrementIndent$0() { this.level--; },
  getIndentLevel$0() { return this.level; },
  setIndentLevel$1(level) { this.level = $intArgument(level); },
  getAutoIndent$0() { return this.indentsLines; },
  setAutoIndent$1(indents) { this.indentsLines = $booleanArgument(indents); },
  flush$0() { this.out.flush$0(); },
});

// Gives a class boolean properties. Each is kept under its own name, with its default in the prototype.
function $flags(type, defaults) {
  for (const name of defaults.keys$()) {
    const suffix = $capitalized(name);
    type.prototype[name] = defaults.get$1(name);
    type.prototype[`is${suffix}$0`] = function () { return this[name]; };
    type.prototype[`set${suffix}$1`] = function (value) { this[name] = $booleanArgument(value); };
  }
}
