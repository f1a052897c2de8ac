// Property descriptors, and the rules for defining properties.
//
// Inside the library a descriptor has no prototype, so a field that is not given
// reads as undefined.
'use strict';

const WRITABLE = 1, ENUMERABLE = 2, CONFIGURABLE = 4, ACCESSOR = 8;

function $toDescriptor(object) {
  if (!$isObject(object)) throw new $TypeError(`Property description must be an object: ${$describe(object)}`);
  const d = $create(null);
  if ('enumerable' in object) d.enumerable = !!object.enumerable;
  if ('configurable' in object) d.configurable = !!object.configurable;
  if ('value' in object) d.value = object.value;
  if ('writable' in object) d.writable = !!object.writable;
  if ('get' in object) d.get = checkAccessor(object.get, 'Getter');
  if ('set' in object) d.set = checkAccessor(object.set, 'Setter');
  if (isAccessor(d) && isData(d)) {
    throw new $TypeError('Invalid property descriptor. Cannot both specify accessors and a value or writable attribute');
  }
  return d;
}

const checkAccessor = (f, role) => {
  if (f === undefined || typeof f === 'function') return f;
  throw new $TypeError(`${role} must be a function: ${$describe(f)}`);
};

const isAccessor = d => 'get' in d || 'set' in d;
const isData = d => 'value' in d || 'writable' in d;

function $sameValue(a, b) {
  return a === b ? a !== 0 || 1 / a === 1 / b : a !== a && b !== b;
}

// Gives a descriptor as scripts see it.
function $fromDescriptor(d) {
  if (d === undefined) return d;
  const object = {};
  for (let fields = ['value', 'writable', 'get', 'set', 'enumerable', 'configurable'], i = 0; i < 6; i++) {
    if (fields[i] in d) $putOwn(object, fields[i], 7, d[fields[i]]);
  }
  return object;
}

// Reports whether an accessor is one that $aliasArgument made.
const isAlias = (object, key) => $className(object) === 'Arguments' && $ownValue(object, key, 0)?.isAlias === true;

function $getOwnProperty(object, key) {
  if ($isProxy(object)) return $proxyGetOwnProperty(object, key);
  const attributes = $ownAttributes(object, key);
  if (attributes < 0) return undefined;
  const d = $create(null);
  if (attributes & ACCESSOR && isAlias(object, key)) {
    d.value = object[key];
    d.writable = true;
  } else if (attributes & ACCESSOR) {
    d.get = $ownValue(object, key, 0);
    d.set = $ownValue(object, key, 1);
    if (object === $globalThis && d.get === d.set && $functionID(d.get) >> 20 === 1) { // a stand-in from boot.js
      object[key];
      return $getOwnProperty(object, key);
    }
  } else {
    d.value = $ownValue(object, key);
    d.writable = (attributes & WRITABLE) !== 0;
  }
  d.enumerable = (attributes & ENUMERABLE) !== 0;
  d.configurable = (attributes & CONFIGURABLE) !== 0;
  return d;
}

// Reports whether a property may go from its current descriptor, if any, to d.
function $isCompatible(extensible, d, current) {
  if (current === undefined) return extensible;
  if (current.configurable) return true;
  if (d.configurable || (d.enumerable ?? current.enumerable) !== current.enumerable) return false;
  if ('get' in current) return !isData(d) && (!('get' in d) || d.get === current.get) && (!('set' in d) || d.set === current.set);
  return !isAccessor(d) && (current.writable || (!d.writable && (!('value' in d) || $sameValue(d.value, current.value))));
}

// Defines a property, and reports whether that was allowed.
function $tryDefine(object, key, d) {
  const kind = $className(object);
  if (kind === 'Proxy') return $proxyDefine(object, key, d);
  const done = kind === 'TypedArray' ? $defineElement(object, key, d) : undefined;
  if (done !== undefined) return done;
  if (kind === 'Array') {
    if (key === 'length') return defineLength(object, d);
    const index = typeof key === 'symbol' ? -1 : key >>> 0;
    if (index >= object.length && index < 4294967295 && `${index}` === `${key}` && $ownAttributes(object, 'length') === 0) return false;
  }
  const current = $getOwnProperty(object, key);
  if (!$isCompatible($isExtensible(object), d, current)) return false;
  if (current !== undefined && !current.configurable && !current.writable) return true; // nothing can differ

  const attributes = ((d.enumerable ?? current?.enumerable) ? ENUMERABLE : 0) | ((d.configurable ?? current?.configurable) ? CONFIGURABLE : 0);
  if (kind === 'Arguments' && current?.writable && $ownAttributes(object, key) & ACCESSOR && !isAccessor(d)) { // an alias
    if ('value' in d) object[key] = d.value;
    if (d.writable !== false) {
      $putOwn(object, key, attributes | ACCESSOR, $ownValue(object, key, 0), $ownValue(object, key, 1));
      return true;
    }
  }
  if (isAccessor(d) || (!isData(d) && current !== undefined && 'get' in current)) {
    $putOwn(object, key, attributes | ACCESSOR, 'get' in d ? d.get : current?.get, 'set' in d ? d.set : current?.set);
  } else {
    $putOwn(object, key, attributes | ((d.writable ?? current?.writable) ? WRITABLE : 0), 'value' in d ? d.value : current?.value);
  }
  return true;
}

const defineLength = (array, d) => {
  if ('value' in d) {
    const length = d.value >>> 0;
    if (length !== +d.value) throw new $RangeError('Invalid array length');
    d.value = length;
  }
  return $isCompatible(true, d, $getOwnProperty(array, 'length')) && $setLength(array, d.value ?? array.length, d.writable === false);
};

function $defineProperty(object, key, d) {
  if ($tryDefine(object, key, d)) return;
  const problem = $isProxy(object) || $ownAttributes(object, key) >= 0 ? 'redefine property' : 'add to an object that is not extensible';
  throw new $TypeError(`Cannot ${problem}: ${$describe(key)}`);
}

const dataDescriptor = value => ({ __proto__: null, value, writable: true, enumerable: true, configurable: true });

function $createDataProperty(object, key, value) {
  if (!$putElement(object, key, value)) $defineProperty(object, key, dataDescriptor(value));
}

function $tryCreate(object, key, value) {
  return $tryDefine(object, key, dataDescriptor(value));
}

function $isEnumerable(object, key) {
  const attributes = $ownAttributes(object, key);
  return attributes >= 0 && (attributes & ENUMERABLE) !== 0;
}

// The parts of assignment that the VM leaves to the library.

function $refuseSet(key, throwing) {
  if (throwing) throw new $TypeError(`Cannot assign to property '${$describe(key)}'`);
  return false;
}

function $callSetter(setter, receiver, value) {
  $call(setter, receiver, value);
  return true;
}

function $setOnReceiver(object, key, value, receiver, throwing) {
  const current = $getOwnProperty(receiver, key);
  const done = current === undefined ? $tryCreate(receiver, key, value)
    : current.writable === true && $tryDefine(receiver, key, { __proto__: null, value });
  return done || $refuseSet(key, throwing);
}

function $setArrayLength(array, key, value, receiver, throwing) {
  return defineLength(array, { __proto__: null, value }) || $refuseSet(key, throwing);
}
