// provides: $raise $raiseRoughly $caught $throwable $newException $defineException $failAssertion
// Java's exceptions. One is an error of the VM, so that it knows where it was made.
'use strict';

const bySimpleName = $create(null);

function $defineException(name, parent) {
  return bySimpleName[name.slice(name.lastIndexOf('.') + 1)] = $defineClass(name, parent);
}

const Throwable = $defineException('java.lang.Throwable', $ObjectClass);
const Exception = $defineException('java.lang.Exception', Throwable);
const Fatal = $defineException('java.lang.Error', Throwable);
const Runtime = $defineException('java.lang.RuntimeException', Exception);
const IllegalArgument = $defineException('java.lang.IllegalArgumentException', Runtime);
const OutOfBounds = $defineException('java.lang.IndexOutOfBoundsException', Runtime);
const GroovyRuntime = $defineException('groovy.lang.GroovyRuntimeException', Runtime);
const Assertion = $defineException('java.lang.AssertionError', Fatal);
$defineException('org.codehaus.groovy.runtime.powerassert.PowerAssertionError', Assertion);
$defineException('java.lang.StackOverflowError', Fatal);
$defineException('java.lang.ArithmeticException', Runtime);
$defineException('java.lang.ArrayIndexOutOfBoundsException', OutOfBounds);
$defineException('java.lang.StringIndexOutOfBoundsException', OutOfBounds);
$defineException('org.codehaus.groovy.runtime.typehandling.GroovyCastException', $defineException('java.lang.ClassCastException', Runtime));
$defineException('java.lang.IllegalStateException', Runtime);
$defineException('java.lang.InterruptedException', Exception);
$defineException('java.lang.NegativeArraySizeException', Runtime);
$defineException('java.lang.NullPointerException', Runtime);
$defineException('java.lang.NumberFormatException', IllegalArgument);
$defineException('java.lang.SecurityException', Runtime);
$defineException('java.lang.UnsupportedOperationException', Runtime);
$defineException('java.io.IOException', Exception);
$defineException('java.text.ParseException', Exception);
$defineException('java.util.ConcurrentModificationException', Runtime);
$defineException('java.util.NoSuchElementException', Runtime);
$defineException('groovy.lang.MissingMethodException', GroovyRuntime);
$defineException('groovy.lang.ReadOnlyPropertyException', $defineException('groovy.lang.MissingPropertyException', GroovyRuntime));
$defineException('groovy.json.JsonException', Runtime);

function $newException(type, message, cause) {
  const thrown = $error(type.prototype);
  thrown.message = message;
  thrown.cause = cause;
  return thrown;
}

// Finds an exception by its simple name, or by its full one if another file defines it.
const exceptionNamed = name => bySimpleName[name] ?? $type(name);

function $raise(name, message, cause) { throw $newException(exceptionNamed(name), message, cause); }

// Raises an exception whose message is not quite Groovy's. A script that reads it is refused.
function $raiseRoughly(name, message) {
  const thrown = $newException(exceptionNamed(name));
  thrown.roughMessage = message;
  throw thrown;
}

// Makes an exception of anything thrown. Natives and services throw a plain error for
// "Class: message", and a RangeError for what they do not support. Any other error is a
// path that the library does not cover.
function $caught(error) {
  if ($isInstance(error, Throwable)) return error;
  const prototype = $getPrototypeOf(error), message = error.message, trace = $unwrap(error);
  const becomes = (type, text) => {
    $morph(error, type.prototype).message = text;
    return error;
  };
  if (message === 'Maximum call stack size exceeded') return becomes(bySimpleName.StackOverflowError, null);
  if (prototype === $errorPrototypes[0]) {
    const colon = message.indexOf(': ');
    return colon < 0 ? becomes(exceptionNamed(message), null) : becomes(exceptionNamed(message.slice(0, colon)), message.slice(colon + 2));
  }
  $host('refuse', `This operation is not supported (${message})`, trace);
}

function $throwable(value) {
  if (value == null) $raiseRoughly('NullPointerException', 'Cannot throw null');
  return $isInstance(value, Throwable) ? value : $cannotCast(value, Throwable);
}

function $failAssertion(message, expression, isExact, variables) {
  if (message === $omitted) $raiseRoughly('PowerAssertionError', `assert ${expression}`);
  let text = `${$javaText(message)}. Expression: ${expression}`;
  for (let i = 0; i < variables.length; i += 2) text += `${i === 0 ? '. Values: ' : ', '}${variables[i]} = ${$show(variables[i + 1])}`;
  (isExact && message != null ? $raise : $raiseRoughly)('AssertionError', text);
}

$methods(Throwable, {
  // Constructs the library's part of an exception.
  initialize$(args) {
    const [first, second] = args, type = $classOf(this);
    if (args.length === 1 && $isInstance(first, Throwable)) {
      this.message = first.toString$0();
      this.cause = first;
    } else if (args.length > 2 || second != null && !$isInstance(second, Throwable)) {
      $refuseMethod(type.name, 'new', args);
    } else if (args.length > 0) {
      this.message = first == null ? null : type === Assertion ? $javaText(first) : $textArgument(first);
      this.cause = second;
    }
  },
  getMessage$0() { return this.roughMessage === undefined ? this.message : $refuse(`Reading the message of this ${$typeName(this)}`); },
  getLocalizedMessage$0() { return this.getMessage$0(); },
  getCause$0() { return this.cause; },
  initCause$1(cause) {
    this.cause = this.cause === undefined ? $argument(cause, Throwable) : $refuse('Replacing the cause of an exception');
    return this;
  },
  addSuppressed$1(other) { (this.suppressed ??= []).push($argument(other, Throwable)); },
  getSuppressed$0() { return $javaArray(Throwable, this.suppressed?.slice() ?? []); },
  printStackTrace$0() { $printLine(`${$classOf(this).name}: ${this.roughMessage ?? this.getMessage$0()}${$host('stack', $unwrap(this))}`); },
  toString$0() {
    const message = this.getLocalizedMessage$0();
    return message == null ? $classOf(this).name : `${$classOf(this).name}: ${message}`;
  },
});

// As a script's own methodMissing and propertyMissing throw them.
const missing = (type, name, owner, kind) => {
  const thrown = $newException(type);
  thrown.roughMessage = `No such ${kind}: ${name} for class: ${$argument(owner, $Class).name}`;
  thrown[`$${kind}`] = $textArgument(name);
  return thrown;
};

$statics(bySimpleName.MissingMethodException, { new$3(name, owner) { return missing(this, name, owner, 'method'); } });
$statics(bySimpleName.MissingPropertyException, { new$2(name, owner) { return missing(this, name, owner, 'property'); } });
