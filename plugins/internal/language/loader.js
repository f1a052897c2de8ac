// The first unit of every language's library, which runs the others.
//
// In a library a free name such as $get is an intrinsic: a native of the VM, or
// what a file declares at its top level. Scripts can neither see nor change them.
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

for (let i = 1; i < units.length; i++) {
  if (units[i].length === 0) $unit(i + 1)();
}
