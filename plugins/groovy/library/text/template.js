// provides: $TemplateEngine
// Templates. Groovy compiles one as a script, so only those are taken whose placeholders are paths:
// a name, and then properties and calls without arguments.
'use strict';

const $TemplateEngine = $defineClass('groovy.text.TemplateEngine'), Template = $defineInterface('groovy.text.Template');
const Simple = $defineClass('groovy.text.SimpleTemplateEngine', $TemplateEngine), WithGStrings = $defineClass('groovy.text.GStringTemplateEngine', $TemplateEngine);

const NAME = '[A-Za-z_]\\w*+', PATH = `${NAME}(?:\\??\\.${NAME}(?:\\(\\))?)*+`;
const PART = `[^\\\\$<]++|<(?![%<"])|\\\\([$nt\\\\])|\\$\\{ *(${PATH}) *\\}|<%= *(${PATH}) *%>|\\$(${NAME}(?:\\.${NAME})*+)(?!\\.?[^\\x00-\\x7F])`;
const STICKY = 128;

// Names that are, or may be, something else than a variable.
const RESERVED = `(?x) [A-Z]\\w*[a-z]\\w*|UUID|UR[IL]|_|abstract|assert|binding|boolean|break|byte|case|catch|char|class|const|continue|def|default
  |delegate|directive|do|double|else|enum|extends|false|final|finally|float|for|goto|if|implements|import|in|instanceof|int|interface|long|metaClass
  |native|new|null|out|owner|package|private|properties|protected|public|return|short|static|strictfp|super|switch|synchronized|this|thisObject
  |threadsafe|throw|throws|transient|true|try|variables|void|volatile|while`;

// A part is a text, or the steps of a path.
const partsOf = text => {
  const parts = [], program = $variant($regex(PART), false, STICKY);
  for (let at = 0, match; at < text.length; at += match[0].length) {
    match = $matchFrom(program, text, at) ?? $refuse(`A template with code (${text.slice(at, at + 30).split('\n', 1)[0]})`);
    const steps = (match[2] ?? match[3] ?? match[4])?.split('.');
    if (steps !== undefined && $matchOperator(steps[0].replaceAll('?', ''), RESERVED)) $refuse(`The name ${steps[0]} in a template`);
    parts.push(steps ?? (match[1] == null ? match[0] : match[1] === 'n' ? '\n' : match[1] === 't' ? '\t' : match[1]));
  }
  return parts;
};

// A step that ends in ? makes the next one safe.
const followed = (steps, variables) => {
  let value, isSafe = false;
  for (let i = 0; i < steps.length; i++) {
    const step = steps[i].replaceAll('?', '');
    if (i > 0) value = value == null && isSafe ? null : step.endsWith('()') ? $invoke(value, step.slice(0, -2), []) : $getProperty(value, step);
    else if ((value = variables.get$1(step)) == null && !variables.containsKey$1(step)) $raiseRoughly('MissingPropertyException', `No such property: ${step}`);
    isSafe = steps[i].endsWith('?');
  }
  return typeof value === 'function' ? $refuse('A closure in a template') : value;
};

const Filled = $privateClass('Writable', $ObjectClass, {
  writeTo$() {
    // The script of a SimpleTemplateEngine leaves its writer among the variables.
    if (this.template.isSimple) this.variables.put$2('out', $PrintWriter.new$1($type('java.io.StringWriter').new$0()));
    return this.template.parts.collect$1(part => typeof part === 'string' ? part : followed(part, this.variables)).collect$1($show).join('');
  },
  toString$0() { return this.writeTo$(); },
  writeTo$1(writer) { return $writerArgument(writer).leftShift$1(this); },
}, [$type('groovy.lang.Writable')]);

$methods(Template, {
  make$0() { return this.make$1({}); },
  make$1(variables) {
    const filled = $new(Filled);
    filled.template = this;
    filled.variables = $mapArgument(variables);
    return filled;
  },
});

for (const type of [Simple, WithGStrings]) $statics(type, { new$0() { return $new(this); } });

$methods($TemplateEngine, {
  createTemplate$1(source) {
    const template = $new(Template), text = $isText(source) ? $show(source) : $argument(source, $type('java.io.Reader')).getText$0();
    template.isSimple = $classOf(this) === Simple;
    if (!template.isSimple && text.includes('\r')) $refuse('A carriage return in this template');
    template.parts = partsOf(text.replaceAll('\r\n', '\n').replaceAll('\r', '\n'));
    return template;
  },
});
