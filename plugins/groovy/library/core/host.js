// provides: $bindingOf $tools $finish $sleep
// The script's binding, and the tools that it is granted.
'use strict';

const Binding = $defineClass('groovy.lang.Binding');

function $bindingOf(variables) {
  const binding = $new(Binding);
  binding.$variables = variables;
  return binding;
}

$methods(Binding, {
  getVariables$0() { return this.$variables; },
  hasVariable$1(name) { return this.$variables.containsKey$1($textArgument(name)); },
  getVariable$1(name) {
    if (!this.hasVariable$1(name)) $raise('MissingPropertyException', `No such property: ${name} for class: groovy.lang.Binding`);
    return this.$variables.get$1($show(name));
  },
  setVariable$2(name, value) { this.$variables.put$2($textArgument(name), value); },
  getProperty$1(name) { return this.getVariable$1(name); },
  setProperty$2(name, value) { this.setVariable$2(name, value); },
  readMissing$(name) { return this.getVariable$1(name); },
  writeMissing$(value, name) { this.setVariable$2(name, value); },
});

const ToolException = $defineException('toolcrib.ToolException', $type('java.lang.RuntimeException'));
$methods(ToolException, { getErrorClass$0() { return this.errorClass; } });

// Waits for the operation that was just started, and throws the given exception if it fails.
function $finish(type) {
  $host('wait');
  const failure = $host('failure');
  if (failure === undefined) return;
  const thrown = $newException(type, failure[0]);
  thrown.errorClass = failure[1];
  throw thrown;
}

function $sleep(millis) {
  if ($longArgument(millis) < 0) $refuse('Sleeping for a negative time');
  $host('alarm', $double(millis));
  $host('wait');
  $host('alarm');
}

// Gives the object on which tools.name(input) calls a tool.
function $tools() {
  const tools = $new(Tools);
  tools.names = $host('tools');
  return tools;
}

const Tools = $newClass('toolcrib.Tools', $ObjectClass, [], undefined, false);
$methods(Tools, {
  readKey$(name) { return this.names.includes(name) ? input => this.invokeMissing$(name, [input ?? {}]) : null; },
  invokeMissing$(name, args) {
    if (!this.names.includes(name)) $raise('IllegalArgumentException', `The tool ${name} is not granted to this script`);
    if (args.length > 1) $raise('IllegalArgumentException', `The tool ${name} takes one input, but was given ${args.length}`);
    $host('callTool', name, $document(args.length === 0 ? {} : args[0]));
    $finish(ToolException);
    return $readJSON(1);
  },
});
