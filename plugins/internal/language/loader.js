// The first unit of every language's library, which runs the others.
//
// In a library a free name such as $get is an intrinsic: a native of the VM, or
// what a file declares at its top level. Scripts can neither see nor change them.
'use strict';

// A file that overflowed the stack would be left half run, so it gets depth of its own.
const FILE_DEPTH = 100;

// A lazy name is an accessor, until its file has run and replaced it.
const standIn = (unit, home, name) => function (value) {
  const setting = $argumentCount() > 0;
  $deepen(FILE_DEPTH);
  $unit(unit)();
  $deepen(-FILE_DEPTH);
  return setting ? $set(home, name, value, this) : home[name];
};

// Runs the name's file first, which would otherwise bring it back later.
function $deleteStandIn(home, name) {
  home[name];
  return delete home[name];
}

// Calls use with the object that a provided name belongs on, and its key there.
const locate = (name, use) => {
  if (name[0] !== '$') return use($globalThis, name);
  let key = '';
  for (let i = 1; i < name.length; i++) key += name[i];
  use($intrinsics, key);
};

const ACCESSOR = 8, CONFIGURABLE = 4;
const units = $host('library');
for (let i = 1; i < units.length; i++) {
  for (let names = units[i], j = 0; j < names.length; j++) {
    locate(names[j], (home, key) => {
      const accessor = standIn(i + 1, home, key);
      $putOwn(home, key, ACCESSOR | CONFIGURABLE, accessor, accessor);
    });
  }
}

// How the VM calls a function whose file has not run yet.
function $callIntrinsic(name, ...args) {
  return $apply($intrinsics[name], this, args);
}

for (let i = 1; i < units.length; i++) {
  if (units[i].length === 0) $unit(i + 1)();
}

// Runs the lazy files that a program needs, ahead of its calls.
function $runNeededFiles() {
  for (let needed = $host('neededFiles'), provided = $host('library'), i = 0; i < needed.length; i++) {
    const names = provided[needed[i] - 1];
    if (names.length > 0) locate(names[0], (home, key) => home[key]);
  }
}
