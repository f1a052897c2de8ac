// provides: WeakMap WeakSet WeakRef
'use strict';

const WEAK_MAP = 2, WEAK_SET = 3; // the kinds of $newCollection

function WeakMap(entries = undefined) {
  if (new.target === undefined) throw new $TypeError("Constructor WeakMap requires 'new'");
  const map = $newCollection(WEAK_MAP, $getPrototypeOf(this));
  if (entries != null) $addAll(map, 'set', entries);
  return map;
}

function WeakSet(values = undefined) {
  if (new.target === undefined) throw new $TypeError("Constructor WeakSet requires 'new'");
  const set = $newCollection(WEAK_SET, $getPrototypeOf(this));
  if (values != null) $addAll(set, 'add', values);
  return set;
}

// It keeps its target, as the language allows. So no result depends on when the collector ran.
class WeakRef {
  #target;

  constructor(target) {
    if (!$canBeHeldWeakly(target)) throw new $TypeError(`Invalid WeakRef constructor: invalid target ${$describe(target)}`);
    this.#target = target;
  }

  deref() { return this.#target; }
}

for (let classes = [WeakMap, WeakSet, WeakRef], prototypes = [$WeakMapPrototype, $WeakSetPrototype, WeakRef.prototype], i = 0; i < 3; i++) {
  $globalConstructor(classes[i], prototypes[i]);
  $define(prototypes[i], { [$Symbol.toStringTag]: classes[i].name });
}
