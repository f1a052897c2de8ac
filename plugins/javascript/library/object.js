// Object and its prototype.
'use strict';

const STRINGS = 1, SYMBOLS = 2, ENUMERABLE_ONLY = 4; // the filters of $ownKeys
const WRITABLE = 1, CONFIGURABLE = 4;

function $requireObject(value, method) {
  if ($isObject(value)) return value;
  throw new $TypeError(`${method} called on non-object`);
}

function $requireFunction(value) {
  if (typeof value === 'function') return value;
  throw new $TypeError(`${$describe(value)} is not a function`);
}

function $requirePrototype(value) {
  if (value === null || $isObject(value)) return value;
  throw new $TypeError(`Object prototype may only be an Object or null: ${$describe(value)}`);
}

function $isArrayProxy(proxy) {
  return $isArray($proxyTarget(proxy));
}

// Calls visit with each own enumerable key and its value, as they are when their turn comes.
const eachOwn = (object, filter, visit) => {
  for (let keys = $ownKeys(object, filter), i = 0; i < keys.length; i++) {
    if ($isEnumerable(object, keys[i])) visit(keys[i], object[keys[i]]);
  }
};

// What the natives fall back on when they meet getters or proxies.

function $listOwnSlowly(object, withKeys) {
  const list = [];
  eachOwn(object, STRINGS, (key, value) => $append(list, withKeys ? [key, value] : value));
  return list;
}

function $copyPropertiesSlowly(target, source, excluded = []) {
  const skipped = $create(null);
  for (let i = 0; i < excluded.length; i++) skipped[excluded[i]] = true;
  for (let keys = $ownKeys(source, STRINGS | SYMBOLS), i = 0; i < keys.length; i++) {
    if (!skipped[keys[i]] && $isEnumerable(source, keys[i])) $putOwn(target, keys[i], 7, source[keys[i]]);
  }
  return target;
}

function $hasOwnPropertySlowly(key) {
  return $ownAttributes($toObject(this), $toKey(key)) >= 0;
}

const defineProperties = (object, descriptors) => {
  const list = [];
  eachOwn($toObject(descriptors), STRINGS | SYMBOLS, (key, value) => $append(list, [key, $toDescriptor(value)]));
  for (let i = 0; i < list.length; i++) $defineProperty(object, list[i][0], list[i][1]);
  return object;
};

const preventExtensions = object => {
  if (!$preventExtensions(object)) throw new $TypeError('Cannot prevent extensions');
};

// Takes the given attributes from every property.
const restrict = (object, attributes) => {
  if (!$isObject(object)) return object;
  if ($restrictData(object, attributes)) return object;
  preventExtensions(object);
  for (let keys = $ownKeys(object, STRINGS | SYMBOLS), i = 0; i < keys.length; i++) {
    const d = { __proto__: null, configurable: false };
    if (attributes & WRITABLE) {
      const current = $getOwnProperty(object, keys[i]);
      if (current === undefined) continue;
      if ('value' in current) d.writable = false;
    }
    $defineProperty(object, keys[i], d);
  }
  return object;
};

const isRestricted = (object, attributes) => {
  if (!$isObject(object)) return true;
  if ($isExtensible(object)) return false;
  for (let keys = $ownKeys(object, STRINGS | SYMBOLS), i = 0; i < keys.length; i++) {
    const current = $ownAttributes(object, keys[i]);
    if (current >= 0 && current & attributes) return false;
  }
  return true;
};

function $freeze(object) {
  return restrict(object, WRITABLE | CONFIGURABLE);
}

const setPrototype = (object, prototype) => {
  if (!$setPrototypeOf(object, prototype)) throw new $TypeError('Cannot set the prototype: it would be cyclic, or the object is not extensible');
};

// Calls add with the key and the value of each item, for Object.groupBy and Map.groupBy.
function $group(items, keyOf, add) {
  $toObject(items);
  $requireFunction(keyOf);
  let i = 0;
  for (const item of items) add(keyOf(item, i++), item);
}

function $inherits(value, prototype) {
  if (!$isObject(value)) return false;
  while ((value = $getPrototypeOf(value)) !== null) {
    if (value === prototype) return true;
  }
  return false;
}

const ObjectConstructor = $globalConstructor(function Object(value) {
  return new.target === undefined || new.target === Object ? $Object(value) : this;
}, $ObjectPrototype);

$define(ObjectConstructor, {
  assign(target, source, ...more) {
    target = $toObject(target);
    for (let i = 0; i <= more.length; source = more[i++]) {
      const from = $Object(source);
      if ($assignData(target, from)) continue;
      for (let keys = $ownKeys(from, STRINGS | SYMBOLS), j = 0; j < keys.length; j++) {
        if ($isEnumerable(from, keys[j])) target[keys[j]] = from[keys[j]];
      }
    }
    return target;
  },
  create(prototype, descriptors) {
    const object = $create($requirePrototype(prototype));
    return descriptors === undefined ? object : defineProperties(object, descriptors);
  },
  defineProperties(object, descriptors) { return defineProperties($requireObject(object, 'Object.defineProperties'), descriptors); },
  defineProperty(object, key, descriptor) {
    $defineProperty($requireObject(object, 'Object.defineProperty'), $toKey(key), $toDescriptor(descriptor));
    return object;
  },
  entries(object) { return $listOwn($toObject(object), true); },
  freeze(object) { return $freeze(object); },
  fromEntries(entries) {
    const object = {};
    for (const entry of entries) {
      if (!$isObject(entry)) throw new $TypeError(`Iterator value ${$describe(entry)} is not an entry object`);
      const key = entry[0], value = entry[1];
      $putOwn(object, typeof key === 'string' ? key : $toKey(key), 7, value);
    }
    return object;
  },
  getOwnPropertyDescriptor(object, key) { return $fromDescriptor($getOwnProperty($toObject(object), $toKey(key))); },
  getOwnPropertyDescriptors(object) {
    const result = {};
    for (let keys = $ownKeys(object = $toObject(object), STRINGS | SYMBOLS), i = 0; i < keys.length; i++) {
      const d = $getOwnProperty(object, keys[i]);
      if (d !== undefined) $putOwn(result, keys[i], 7, $fromDescriptor(d));
    }
    return result;
  },
  getOwnPropertyNames(object) { return $ownKeys($toObject(object), STRINGS); },
  getOwnPropertySymbols(object) { return $ownKeys($toObject(object), SYMBOLS); },
  getPrototypeOf(object) { return $getPrototypeOf($toObject(object)); },
  groupBy(items, keyOf) {
    const groups = $create(null);
    $group(items, keyOf, (key, item) => $append(groups[key] ??= [], item));
    return groups;
  },
  hasOwn(object, key) { return $ownAttributes($toObject(object), $toKey(key)) >= 0; },
  is(a, b) { return $sameValue(a, b); },
  isExtensible(object) { return $isObject(object) && $isExtensible(object); },
  isFrozen(object) { return isRestricted(object, WRITABLE | CONFIGURABLE); },
  isSealed(object) { return isRestricted(object, CONFIGURABLE); },
  keys(object) { return $ownKeys($toObject(object), STRINGS | ENUMERABLE_ONLY); },
  preventExtensions(object) {
    if ($isObject(object)) preventExtensions(object);
    return object;
  },
  seal(object) { return restrict(object, CONFIGURABLE); },
  setPrototypeOf(object, prototype) {
    $toObject(object);
    $requirePrototype(prototype);
    if ($isObject(object)) setPrototype(object, prototype);
    return object;
  },
  values(object) { return $listOwn($toObject(object), false); },
});

const builtInTag = object => {
  if ($isArray(object)) return 'Array';
  if (typeof object === 'function') return 'Function';
  const kind = $className(object);
  if (kind !== 'Wrapper') return kind === 'Error' || kind === 'Arguments' || kind === 'Date' || kind === 'RegExp' ? kind : 'Object';
  const type = typeof $unwrap(object);
  return type === 'string' ? 'String' : type === 'number' ? 'Number' : type === 'boolean' ? 'Boolean' : 'Object';
};

const defineAccessor = (object, key, side, f) => {
  const holder = $toObject(object), d = { __proto__: null, [side]: $requireFunction(f), enumerable: true, configurable: true };
  $defineProperty(holder, $toKey(key), d);
};

const lookUpAccessor = (object, key, side) => {
  for (object = $toObject(object), key = $toKey(key); object !== null; object = $getPrototypeOf(object)) {
    const d = $getOwnProperty(object, key);
    if (d !== undefined) return d[side];
  }
};

$define($ObjectPrototype, {
  __defineGetter__(key, f) { defineAccessor(this, key, 'get', f); },
  __defineSetter__(key, f) { defineAccessor(this, key, 'set', f); },
  __lookupGetter__(key) { return lookUpAccessor(this, key, 'get'); },
  __lookupSetter__(key) { return lookUpAccessor(this, key, 'set'); },
  isPrototypeOf(value) { return $isObject(value) && $inherits(value, $toObject(this)); },
  propertyIsEnumerable(key) {
    key = $toKey(key);
    return $isEnumerable($toObject(this), key);
  },
  toLocaleString() { return this.toString(); },
  toString() {
    if (this == null) return this === null ? '[object Null]' : '[object Undefined]';
    const object = $Object(this), builtIn = builtInTag(object), tag = object[$Symbol.toStringTag];
    return `[object ${typeof tag === 'string' ? tag : builtIn}]`;
  },
  valueOf() { return $toObject(this); },
  get __proto__() { return $getPrototypeOf($toObject(this)); },
  set __proto__(prototype) {
    $toObject(this);
    if ($isObject(this) && (prototype === null || $isObject(prototype))) setPrototype(this, prototype);
  },
});
