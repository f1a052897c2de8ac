// provides: $setStrictly $setGlobalStrictly $deleteStrictly
// The strict forms of instructions, for a class's heritage and computed keys in a sloppy function.
'use strict';

function $setStrictly(object, key, value) {
  object[key] = value;
}

function $setGlobalStrictly(name, value) {
  if (!(name in $globalThis)) throw new $ReferenceError(`${name} is not defined`);
  $globalThis[name] = value;
}

function $deleteStrictly(object, key) {
  return delete object[key];
}
