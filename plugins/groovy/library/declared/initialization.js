// As in Java, a class's static initializer runs when one of its static members or its constructor is first used.
// The script's code has a class that needs that as `type.ready ?? $initialize(type)`.
'use strict';

const declared = [];
let early; // the class that is being initialized sooner than Groovy would

function $awaitInitialization(type) { declared.push(type); }

function $initialize(type) {
  if (!type.isStarted) start(type);
  if (early === undefined || early === type) return type.ready = type;
  const hasState = type.fields.any$1(field => field.isStatic && (!field.isFinal || $isObject(type[field.key]) && !$isInstance(type[field.key], $Enum)));
  return hasState ? $refuse(`Using ${early.name} as a value before its static initializer, which uses ${type.name}, has run,`) : type;
}

const start = type => {
  type.isStarted = true;
  if (type.parent.isDeclared && !type.parent.isStarted) start(type.parent);
  try {
    if (type.staticInitializer !== null) $call(type.staticInitializer, type);
  } catch (e) {
    $refuse(`An exception in the static initializer of ${type.name} (${$typeName($caught(e))})`);
  }
};

// Initializes a class that becomes a value, whose uses cannot be followed. The haste shows only in another class's
// static fields, so for that long each use of another class comes to $initialize.
function $initializeEarly(type) {
  if (type.isStarted || early !== undefined) return $initialize(type);
  for (const other of declared) other.ready = undefined;
  early = type;
  $initialize(type);
  early = undefined;
  return type;
}

// A @Singleton is made after the static fields have their values, and before the static blocks run.
function $startSingleton(type) {
  if (type.isEager) type.getInstance$0();
}
