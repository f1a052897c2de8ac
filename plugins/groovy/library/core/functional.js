// What Java's own methods make of their arguments, and of closures that stand for interfaces.
'use strict';

function $nonNull(value) { return value ?? $raiseRoughly('NullPointerException', 'Null is not allowed here'); }

// An argument for a parameter of type int, long or double.
function $widen(value, kind) { return kind === $INTEGER ? $intArgument(value) : kind === $LONG ? $longArgument(value) : $doubleArgument(value); }

// Checks what a closure gave for an interface that returns a primitive. Groovy converts nothing there.
function $returned(value, kind) {
  return $kind(value) === kind ? value : $raiseRoughly('ClassCastException', `A closure gave a ${$typeName($nonNull(value))}, which its interface does not return`);
}

function $predicate(closure) {
  $closureArgument(closure);
  return item => $returned(closure(item), $BOOLEAN);
}

// Java calls such a closure through a proxy, which wraps a checked exception that the interface does not declare.
function $throwFromProxy(error) {
  const thrown = $caught(error);
  if ($isInstance(thrown, $type('java.lang.RuntimeException')) || $isInstance(thrown, $type('java.lang.Error'))) throw thrown;
  $refuse(`Throwing the checked exception ${$typeName(thrown)} from a closure that stands for an interface`);
}

function $callAsProxy(closure, args) {
  try {
    return $apply(closure, undefined, args);
  } catch (error) {
    $throwFromProxy(error);
  }
}

function $asProxy(value) {
  if (typeof value !== 'function') return value;
  const proxy = $withArity($arity(value), (...args) => $callAsProxy(value, args), value.isRough);
  proxy.isWrapper = value.isWrapper;
  return proxy;
}
