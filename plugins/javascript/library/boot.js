// What the other files build on, and the start of each script.
//
// So that a script's patches cannot affect it, library code calls no built-in method
// and iterates over nothing of its own.
'use strict';

// Makes a function the global constructor of objects with the given prototype.
function $globalConstructor(constructor, prototype) {
  $putOwn(constructor, 'prototype', 16, prototype); // read-only, and watched as the VM expects
  $define(prototype, { constructor });
  $define($globalThis, { [constructor.name]: constructor });
  return constructor;
}

// Makes a class a global, and tags its instances with its name.
function $globalClass(constructor) {
  $define(constructor.prototype, { [$Symbol.toStringTag]: constructor.name });
  $putOwn($globalThis, constructor.name, 5, constructor);
  return constructor;
}

// Defines properties that cannot be changed.
function $defineConstants(target, constants) {
  for (let keys = $ownKeys(constants, 3), i = 0; i < keys.length; i++) $putOwn(target, keys[i], 0, constants[keys[i]]);
}

$defineConstants($globalThis, { undefined: void 0, NaN: 0 / 0, Infinity: 1 / 0 });
// Older libraries look for self, and without it try the Function constructor.
$define($globalThis, { globalThis: $globalThis, self: $globalThis });

function $start() {
  try {
    const result = $unit(0)($readJSON(0));
    $runJobs();
    const text = result?.then === undefined ? $writeJSON(result, '', 1) : null;
    if (text === null || text === undefined) return $finishLater(result);
    if ($unhandled.length > 0) $logUnhandled();
    $host('return', text);
  } catch (error) {
    $fail(error);
  }
}

function $wake(operation) {
  try {
    $handleEvent(operation);
    $runJobs();
  } catch (error) {
    $fail(error);
  }
}
