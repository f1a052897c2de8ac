// How a script starts and ends, and what it can ask of the program that runs it.
'use strict';

const MAX_MESSAGE = 8192, INFO = 0;

let unfinishedLine = '', scriptName = 'Tool';

function $nameScript(name) { scriptName = name; }

// Runs a template's code, whose class has a name that depends on the JVM.
function $asNamelessScript(run) {
  const name = scriptName;
  scriptName = undefined;
  try {
    run();
  } finally {
    scriptName = name;
  }
}

function $start() {
  try {
    const result = $unit(0)({ input: $readJSON(0) });
    const text = $writeJSON(result, true) ?? $writeJSON($plainData(result), true);
    if (unfinishedLine !== '') $printLine('');
    $host('return', text);
  } catch (error) {
    $fail($caught(error));
  }
}

function $fail(thrown) {
  if (unfinishedLine !== '') $printLine('');
  const message = thrown.roughMessage ?? thrown.getMessage$0() ?? '';
  $host('fail', $typeName(thrown), $show(message).slice(0, MAX_MESSAGE), $unwrap(thrown));
}

function $print(text) {
  const end = text.lastIndexOf('\n');
  if (end >= 0) $printLine(text.slice(0, end));
  unfinishedLine += text.slice(end + 1);
}

function $printLine(text) {
  const room = $host('log');
  if (room > 0) $host('log', INFO, (unfinishedLine + text).slice(0, room));
  unfinishedLine = '';
}

// JSON for the host.
function $document(value) { return $writeJSON(value, true) ?? $writeJSON($plainData(value), true); }

const $Script = $defineClass('groovy.lang.Script');
const plainScript = $newClass('Tool', $Script, [], undefined, false);

// Makes the script's own object. It has a description if it declares methods or fields.
function $script(variables, description) {
  const type = description === null ? plainScript : $buildClass(description), script = $new(type);
  script.variables = variables;
  if (description !== null) {
    $clearFields(type, script);
    try {
      if (type.initializer !== null) $call(type.initializer, script);
    } catch (error) { // Groovy would wrap it in an exception of reflection
      const thrown = $caught(error);
      $refuse(`A @Field whose value throws ${$typeName(thrown)} (${thrown.roughMessage ?? thrown.getMessage$0()})`);
    }
  }
  return script;
}

// The script as the closures of its static methods see it.
function $withoutBinding(script) {
  const view = $create(script), refuse = () => $refuse('An undeclared variable in a static method');
  $define(view, { variables: {}, readMissing$: refuse, writeMissing$: refuse });
  return view;
}

// Reads a variable of the binding.
function $variable(variables, name) {
  if (variables.containsKey$1(name)) return variables.get$1(name);
  if (name === 'binding') return $bindingOf(variables);
  if (name === 'tools') return $tools();
  if (' out properties class java javax groovy '.includes(` ${name} `) || name[0] < 'a' && name[0] !== '_') $refuse(`The name ${name}`);
  if (scriptName === undefined) $raiseRoughly('MissingPropertyException', `No such property: ${name}`);
  $raise('MissingPropertyException', `No such property: ${name} for class: ${scriptName}`);
}

// A script prints to its variable out, if it has one.
const printer = script => script.variables.get$1('out') ?? $System.$out;

$methods($Script, {
  invokeMissing$(name, args) { return $invokeDeclared(this, name, args); },
  readMissing$(name) { return $findField($classOf(this), name) === undefined ? $variable(this.variables, name) : $readField(this, name); },
  writeMissing$(value, name) {
    if ($findField($classOf(this), name) === undefined) this.variables.put$2(name, value);
    else $writeField(this, name, value);
  },
  hasProperty$(name) { return this.variables.containsKey$1(name) || name === 'binding' || name === 'tools' || $hasMember(this, name); },
  hasProperty$1(name) {
    const isOwn = $hasMember(this, $textArgument(name)) || ['metaClass', 'properties'].includes($show(name)) || $responds(this, `set${$capitalized($show(name))}`, 1);
    return isOwn ? $refuse(`Asking whether the script has the property ${name}`) : null;
  },
  print$1(value) { printer(this).print$1(value); },
  println$0() { printer(this).println$0(); },
  println$1(value) { printer(this).println$1(value); },
  printf$any(...args) { $invoke(printer(this), 'printf', args); },
  getBinding$0() { return $bindingOf(this.variables); },
  getProperty$1(name) { return $getProperty(this, $textArgument(name)); },
  setProperty$2(name, value) { $setProperty(this, $textArgument(name), value); },
  fetch$1(url) { return $fetch(url, {}); },
  // Named arguments come first.
  fetch$2(a, b) { return $isText(a) ? $fetch(a, b) : $fetch(b, a); },
  emit$1(chunk) { $host('emit', $document(chunk)); },
  progress$1(update) { $host('progress', $document(update)); },
});

const $System = $defineClass('java.lang.System');
const PrintStream = $defineClass('java.io.PrintStream');
$statics($System, {
  $out: $new(PrintStream),
  $err: $new(PrintStream),
  currentTimeMillis$0() { return $long($host('now')); },
  nanoTime$0() { return $multiply($long($host('ticks')), 1000000); },
  arraycopy$5: $arraycopy,
  getProperty$1(name) { return name === 'line.separator' ? '\n' : $refuse(`The system property ${name}`); },
  lineSeparator$0() { return '\n'; },
});
