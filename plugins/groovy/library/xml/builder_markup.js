// provides: $MarkupBuilder
// MarkupBuilder, which writes indented XML as it is called.
'use strict';

const $MarkupBuilder = $defineClass('groovy.xml.MarkupBuilder', $Builder), Helper = $defineClass('groovy.xml.MarkupBuilderHelper');

// What was written last.
const NOTHING = 0, START_TAG = 1, TEXT = 2, END_TAG = 3;

$statics($MarkupBuilder, {
  new$0() { return this.new$1($IndentPrinter.new$0()); },
  new$1(out) {
    const builder = $new(this);
    builder.out = $classOf(out) === $IndentPrinter ? out : $IndentPrinter.new$1(out);
    builder.last = NOTHING;
    builder.isEmpty = true;
    return builder;
  },
});

$flags($MarkupBuilder, { doubleQuotes: false, omitNullAttributes: false, omitEmptyAttributes: false, expandEmptyElements: false, escapeAttributes: true });

const breakLine = (out, step) => {
  out.println$0();
  out.level += step;
  out.printIndent$0();
};

const writeText = (builder, text) => {
  if (builder.last === START_TAG) {
    builder.last = TEXT;
    builder.isEmpty = false;
    builder.out.print$1('>');
  }
  builder.out.print$1(text);
};

const writeAttribute = (builder, name, value) => {
  const text = value == null ? '' : $javaText(value), quote = builder.doubleQuotes ? '"' : "'";
  if (value == null ? builder.omitNullAttributes : text === '' && builder.omitEmptyAttributes) return;
  builder.out.print$1(` ${$javaText(name ?? $refuseArgument(name))}=${quote}${builder.escapeAttributes ? $escapeInQuotes($escapeText(text), quote) : text}${quote}`);
};

$methods($MarkupBuilder, {
  open$(name, attributes, value) {
    const { out, last } = this;
    if (name === 'pi' && attributes !== null) $refuse('An element called pi with attributes');
    if (last === START_TAG) out.print$1('>');
    if (last === START_TAG || last === TEXT && !this.isEmpty) breakLine(out, 1);
    else if (last === END_TAG) breakLine(out, 0);
    out.print$1(`<${name}`);
    this.last = START_TAG;
    this.isEmpty = true;
    if (attributes !== null) for (const entry of attributes) writeAttribute(this, entry.getKey$0(), entry.getValue$0());
    if (value != null && value !== $omitted) writeText(this, $escapeText($javaText(value)));
    return name;
  },
  close$(name) {
    const { out, last } = this;
    if (last === END_TAG) breakLine(out, -1);
    out.print$1(last !== START_TAG ? `</${name}>` : this.expandEmptyElements ? `></${name}>` : ' />');
    this.last = END_TAG;
    out.flush$0();
  },
  getDoubleQuotes$0() { return this.doubleQuotes; },
  getMkp$0() {
    const helper = $new(Helper);
    helper.builder = this;
    return helper;
  },
  print$1() { $refuse('MarkupBuilder.print'); },
});

const present = value => value ?? $raiseRoughly('NullPointerException', 'Cannot write null as XML');

$methods(Helper, {
  yield$1(value) { writeText(this.builder, $escapeText($javaText(present(value)))); },
  yieldUnescaped$1(value) { writeText(this.builder, $javaText(present(value))); },
  comment$1(text) { writeText(this.builder, `<!-- ${$stringArgument(text)} -->`); },
  xmlDeclaration$1(attributes) { this.pi$1({ xml: attributes }); },
  pi$1(instructions) {
    const target = $mapArgument(instructions).keys$()[0] ?? $refuseArgument(instructions);
    this.builder.open$(`?${$stringArgument(target)}`, $mapArgument(instructions.get$1(target)), null);
    this.builder.last = TEXT;
    this.builder.out.println$1('?>');
  },
});
