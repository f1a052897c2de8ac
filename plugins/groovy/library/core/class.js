// Classes, and what every other file needs to define them, to check arguments and to refuse.
//
// A method is the property "name$count" of its class's prototype, for its count of
// arguments, or "name$any" for any count. A field that scripts see is "$name". Other
// properties are the library's own; those that end in $ are protocols between its files.
// Undefined counts as null everywhere, so test with == null. The kinds that $kind gives, such
// as $INTEGER, and the ways to convert are constants of compile/groovy_library.go.
'use strict';

// Stands for an argument that was left out.
const $omitted = $symbol('omitted');

// Makes a class whose methods are in the given prototype, which inherits the parent's.
// The VM knows the order of its first properties.
function $newClass(name, parent, interfaces, prototype, isInterface) {
  const type = $create($ClassPrototype);
  type.name = name;
  type.parent = parent;
  type.interfaces = interfaces;
  type.isInterface = isInterface;
  type.prototype = prototype ?? $create(null);
  type.blank = undefined;
  $setPrototypeOf(type.prototype, parent?.prototype ?? null);
  $define(type.prototype, { class$: type });
  return type;
}

function $publish(type) {
  $putOwn($globalThis, type.name, 7, type);
  return type;
}

// A class inherits the methods of its parent alone, which may be an interface.
function $defineClass(name, parent = $ObjectClass, interfaces = [], prototype = undefined) {
  return $publish($newClass(name, parent, interfaces, prototype, false));
}

function $defineInterface(name, parent = $ObjectClass, interfaces = []) {
  return $publish($newClass(name, parent, interfaces, undefined, true));
}

function $methods(type, methods) { $define(type.prototype, methods); }
function $statics(type, members) { $define(type, members); }

// Finds a class by its binary name, with [] for each dimension.
function $type(name) {
  return $globalThis[name] ?? (name.endsWith('[]') ? $arrayClass($type(name.slice(0, -2))) : $refuse(`The class ${name}`));
}

// How many steps lead from a class up to another, or -1.
function $distance(type, ancestor) {
  if (type === ancestor) return 0;
  if (type.element !== undefined && ancestor.element !== undefined && type.element.boxed === undefined) {
    return $distance(type.element, ancestor.element);
  }
  let best = type.parent === null ? -1 : $distance(type.parent, ancestor);
  for (let i = 0; ancestor.isInterface && i < type.interfaces.length; i++) {
    const steps = $distance(type.interfaces[i], ancestor);
    if (steps >= 0 && (best < 0 || steps < best)) best = steps;
  }
  return best < 0 ? best : best + 1;
}

function $isInstanceSlowly(value, type) {
  const own = $classOf(value);
  if (own === type || $distance(own, type) >= 0) return true;
  if (type.isUntracked && !own.isDeclared) $refuse(`Asking whether a value is a ${type.name}`);
  return false;
}

// Ends the run. No script can catch it.
function $refuse(what) {
  $host('refuse', `${what} is not supported`, $unwrap($error($ErrorPrototype)));
}

function $simpleName(type) {
  return type.element === undefined ? type.name.slice($Math.max(type.name.lastIndexOf('.'), type.name.lastIndexOf('$')) + 1) : `${$simpleName(type.element)}[]`;
}

function $typeName(value) { return value == null ? 'null' : $simpleName($classOf(value)); }

function $refuseArgument(value) { $refuse(`An argument of type ${$typeName(value)} in this call`); }

function $isNumber(value) { return $kind(value) < $CHARACTER; }
function $double(number) { return $toKind(number, $DOUBLE); }
function $long(number) { return $toKind(number, $LONG); }
function $char(unit) { return $toKind(unit, $CHARACTER); }

// Each of these checks an argument, and refuses any type that the method may have another overload for.

function $intArgument(value) {
  const kind = $kind(value);
  return kind === $INTEGER ? value : kind === $SHORT || kind === $BYTE ? $toKind(value, $INTEGER) : $refuseArgument(value);
}

function $longArgument(value) { return $kind(value) === $LONG ? value : $long($intArgument(value)); }
function $numberArgument(value) { return $kind(value) < $CHARACTER ? value : $refuseArgument(value); }
function $doubleArgument(value) { return $toKind($numberArgument(value), $DOUBLE); }
function $booleanArgument(value) { return typeof value === 'boolean' ? value : $refuseArgument(value); }
function $closureArgument(value) { return typeof value === 'function' ? value : $refuseArgument(value); }
function $argument(value, type) { return $isInstance(value, type) ? value : $refuseArgument(value); }

function $textArgument(value) {
  return typeof value === 'string' ? value : $isInstance(value, $CharSequence) ? $show(value) : $refuseArgument(value);
}

$setPrototypeOf($Math, null); // so that it is no map, and its natives can be called
