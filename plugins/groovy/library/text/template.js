// provides: $TemplateEngine $defineTemplates
// Templates. Groovy compiles one as a script. Here those that are written in the script are compiled with it, and any
// other is taken only if its placeholders are paths: a name, and then properties and calls without arguments.
'use strict';

const $TemplateEngine = $defineClass('groovy.text.TemplateEngine'), Template = $defineInterface('groovy.text.Template');
const Simple = $defineClass('groovy.text.SimpleTemplateEngine', $TemplateEngine), WithGStrings = $defineClass('groovy.text.GStringTemplateEngine', $TemplateEngine);

const NAME = '[A-Za-z_]\\w*+', PATH = `${NAME}(?:\\??\\.${NAME}(?:\\(\\))?)*+`;
const PLACEHOLDER = `\\$\\{ *(${PATH}) *\\}|<%= *(${PATH}) *%>|\\$(${PATH})`, ESCAPES = { n: '\n', t: '\t', '\n': '' };

// By their keys: the code of each, or why it has none.
const compiled = {};

function $defineTemplates(keysAndCode) { $fillMap(compiled, keysAndCode); }

// Names that are, or may be, something else than a variable.
const RESERVED = `(?x) [A-Z]\\w*[a-z]\\w*|UUID|UR[IL]|_|abstract|assert|binding|boolean|break|byte|case|catch|char|class|const|continue|def|default
  |delegate|directive|do|double|else|enum|extends|false|final|finally|float|for|goto|if|implements|import|in|instanceof|int|interface|long|metaClass
  |native|new|null|out|owner|package|private|properties|protected|public|return|short|static|strictfp|super|switch|synchronized|this|thisObject
  |threadsafe|throw|throws|transient|true|try|variables|void|volatile|while`;

// Gives a text, or the steps of a path.
const partOf = code => {
  if (code[0] === '\\') return ESCAPES[code[1]] ?? code[1];
  const match = $matchesWhole($regex(PLACEHOLDER), code) ?? $refuse(`Code (${code.slice(0, 30).split('\n', 1)[0]}) in a template that is not a SimpleTemplateEngine's and written in the script`);
  const steps = (match[1] ?? match[2] ?? match[3]).split('.');
  return $matchOperator(steps[0].replaceAll('?', ''), RESERVED) ? $refuse(`The name ${steps[0]} in a template`) : steps;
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
    const { isSimple, texts, code, parts } = this.template, writer = $type('java.io.StringWriter').new$0();
    if (isSimple) this.variables.put$2('out', $PrintWriter.new$1(writer)); // where Groovy leaves it too
    if (code === undefined) {
      const values = parts.collect$1(part => typeof part === 'string' ? part : followed(part, this.variables));
      let text = texts[0];
      for (let i = 0; i < values.length; i++) text += $show(values[i]) + texts[i + 1];
      return text;
    }
    $asNamelessScript(() => code(this.variables, texts));
    return writer.toString$0();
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
    const [key, texts, pieces] = $host('splitTemplate', text), code = template.isSimple ? compiled.get$1(key) : null;
    if (typeof code === 'string') $refuse(`This template (${code})`);
    template.texts = texts;
    if (code == null) template.parts = pieces.collect$1(partOf);
    else template.code = code;
    return template;
  },
});
