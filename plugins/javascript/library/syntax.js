// The parts of the language's syntax that have no opcode. Compiled code calls these.
'use strict';

function $extendClass(constructor, parent) {
  let prototype = null;
  if (parent !== null) {
    if (!$isConstructor(parent)) {
      throw new $TypeError(`Class extends value ${$describe(parent)} is not a constructor or null`);
    }
    prototype = parent.prototype;
    if (prototype !== null && !$isObject(prototype)) {
      throw new $TypeError('Class extends value does not have valid prototype property');
    }
    $setPrototypeOf(constructor, parent);
  }
  $setPrototypeOf(constructor.prototype, prototype);
}

// Names an anonymous class after a computed key, as a function would be.
function $nameClass(constructor, key) {
  $defineProperty(constructor, 'name', { __proto__: null, value: { [key]() {} }[key].name });
}

// Checks what a derived constructor returns, other than undefined.
function $derivedResult(result) {
  if ($isObject(result)) return result;
  throw new $TypeError('Derived constructors may only return object or undefined');
}

function $getSuper(parent, key, receiver) {
  return parent === null ? parent[key] : $get(parent, key, receiver); // null throws
}

function $setSuper(parent, key, value, receiver) {
  return parent === null ? (parent[key] = value) : $set(parent, key, value, receiver);
}

function $setSuperStrictly(parent, key, value, receiver) {
  if (!$setSuper(parent, key, value, receiver)) {
    throw new $TypeError(`Cannot assign to property '${$describe(key)}' through super`);
  }
}

function $setLiteralPrototype(object, prototype) {
  if (prototype === null || $isObject(prototype)) $setPrototypeOf(object, prototype);
}

// Returns a new array of every stride-th element of list, from start on.
function $everyNth(list, start, stride) {
  const result = [];
  for (let i = start; i < list.length; i += stride) $append(result, list[i]);
  return result;
}

function $restOf(args, start) {
  return $everyNth(args, start, 1);
}

// A site lists the cooked and the raw form of each string, and keeps the result.
function $templateObject(site) {
  if (typeof site[1] === 'string') {
    const strings = $everyNth(site, 0, 2);
    $defineProperty(strings, 'raw', { __proto__: null, value: $freeze($everyNth(site, 1, 2)) });
    site[1] = $freeze(strings);
  }
  return site[1];
}

// Ties an element of a sloppy function's arguments to its parameter, with an accessor
// that property.js shows as a plain value.
function $aliasArgument(args, index, get, set) {
  if (index < args.length) $defineProperty(args, index, { __proto__: null, get, set });
  $putOwn(get, 'isAlias', 0, true);
}

function $checkIteratorResult(result) {
  if ($isObject(result)) return result;
  throw new $TypeError(`Iterator result ${$describe(result)} is not an object`);
}

// Gives the prototype of a kind of function its constructor, which like Function
// cannot compile text, and its link to the prototype of what such functions make.
function $defineFunctionKind(constructor, prototype, instancePrototype) {
  const link = (object, key, value) => $defineProperty(object, key, { __proto__: null, value, configurable: true });
  $setPrototypeOf(prototype, $FunctionPrototype);
  $setPrototypeOf(constructor, $Function);
  $defineProperty(constructor, 'prototype', { __proto__: null, value: prototype, writable: false });
  link(prototype, 'constructor', constructor);
  link(prototype, $Symbol.toStringTag, constructor.name);
  if (instancePrototype !== undefined) {
    link(prototype, 'prototype', instancePrototype);
    link(instancePrototype, 'constructor', prototype);
  }
}
