// provides: Reflect
'use strict';

const ALL_KEYS = 3;

const object = (target, method) => $isObject(target) ? target : $requireObject(target, `Reflect.${method}`);

const constructor = f => {
  if ($isConstructor(f)) return f;
  throw new $TypeError(`${$describe(f)} is not a constructor`);
};

const Reflect = $define({}, {
  apply(f, self, args) { return $applyArrayLike(f, self, args); },
  construct(f, args, ...more) {
    constructor(f);
    const newTarget = more.length > 0 ? constructor(more[0]) : f;
    return $construct(f, $listFrom(args), newTarget);
  },
  defineProperty(target, key, d) { return $tryDefine(object(target, 'defineProperty'), $toKey(key), $toDescriptor(d)); },
  deleteProperty(target, key) { return $delete(object(target, 'deleteProperty'), key); },
  get(target, key, ...more) { return $get(object(target, 'get'), key, more.length > 0 ? more[0] : target); },
  getOwnPropertyDescriptor(target, key) { return $fromDescriptor($getOwnProperty(object(target, 'getOwnPropertyDescriptor'), $toKey(key))); },
  getPrototypeOf(target) { return $getPrototypeOf(object(target, 'getPrototypeOf')); },
  has(target, key) { return key in object(target, 'has'); },
  isExtensible(target) { return $isExtensible(object(target, 'isExtensible')); },
  ownKeys(target) { return $ownKeys(object(target, 'ownKeys'), ALL_KEYS); },
  preventExtensions(target) { return $preventExtensions(object(target, 'preventExtensions')); },
  set(target, key, value, ...more) { return $set(object(target, 'set'), key, value, more.length > 0 ? more[0] : target); },
  setPrototypeOf(target, prototype) { return $setPrototypeOf(object(target, 'setPrototypeOf'), $requirePrototype(prototype)); },
  [$Symbol.toStringTag]: 'Reflect',
});

$define($globalThis, { Reflect });
