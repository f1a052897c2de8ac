// The library's first unit, which runs the others and starts each script.
//
// In the library a free name such as $get is an intrinsic: a native of the VM, or
// what a file declares at its top level. Scripts can neither see nor change them.
// So that a script's patches cannot affect it, library code calls no built-in method
// and iterates over nothing of its own.
'use strict';

// A lazy name is an accessor, until its file has run and replaced it.
const standIn = (unit, home, name) => function (value) {
  const setting = $argumentCount() > 0;
  $unit(unit)();
  return setting ? (home[name] = value) : home[name];
};

const ACCESSOR = 8, CONFIGURABLE = 4;
const units = $host('library');
for (let i = 1; i < units.length; i++) {
  for (let names = units[i], j = 0; j < names.length; j++) {
    let name = names[j], home = $globalThis;
    if (name[0] === '$') {
      home = $intrinsics;
      name = '';
      for (let k = 1; k < names[j].length; k++) name += names[j][k];
    }
    const accessor = standIn(i + 1, home, name);
    $putOwn(home, name, ACCESSOR | CONFIGURABLE, accessor, accessor);
  }
}

// How the VM calls a function whose file has not run yet.
function $callIntrinsic(name, ...args) {
  return $apply($intrinsics[name], this, args);
}

// Makes a function the global constructor of objects with the given prototype.
function $globalConstructor(constructor, prototype) {
  $putOwn(constructor, 'prototype', 16, prototype); // read-only, and watched as the VM expects
  $define(prototype, { constructor });
  $define($globalThis, { [constructor.name]: constructor });
  return constructor;
}

// Defines properties that cannot be changed.
function $defineConstants(target, constants) {
  for (let keys = $ownKeys(constants, 3), i = 0; i < keys.length; i++) $putOwn(target, keys[i], 0, constants[keys[i]]);
}

$defineConstants($globalThis, { undefined: void 0, NaN: 0 / 0, Infinity: 1 / 0 });
$define($globalThis, { globalThis: $globalThis });
for (let i = 1; i < units.length; i++) {
  if (units[i].length === 0) $unit(i + 1)();
}

function $start() {
  try {
    const result = $unit(0)($readJSON(0));
    $runJobs();
    const text = result?.then === undefined ? $writeJSON(result, '', 1) : null;
    if (text === null || text === undefined) $finishLater(result);
    else $host('return', text);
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
