// provides: Proxy
// Proxies. The VM and the rest of the library call the $proxy functions when they
// meet one, so this file has run by then.
'use strict';

const STRINGS = 1, SYMBOLS = 2, ENUMERABLE_ONLY = 4; // the filters of $ownKeys
const WRITABLE = 1, ENUMERABLE = 2, CONFIGURABLE = 4, ACCESSOR = 8;

const newProxy = (target, handler) => {
  if (!$isObject(target) || !$isObject(handler)) throw new $TypeError('Cannot create proxy with a non-object as target or handler');
  return $proxy(target, { target, handler });
};

const Proxy = $bind(function (target, handler) { // bound, as it has no prototype property
  if (new.target === undefined) throw new $TypeError("Constructor Proxy requires 'new'");
  return newProxy(target, handler);
}, undefined, []);
$putOwn(Proxy, 'length', CONFIGURABLE, 2);
$putOwn(Proxy, 'name', CONFIGURABLE, 'Proxy');
$define($globalThis, { Proxy });
$define(Proxy, {
  revocable(target, handler) {
    const proxy = newProxy(target, handler), state = $unwrap(proxy);
    return { proxy, revoke: (0, () => { state.target = state.handler = null; }) };
  },
});

const stateOf = (proxy, operation) => {
  const state = $unwrap(proxy);
  if (state.handler === null) throw new $TypeError(`Cannot perform '${operation}' on a proxy that has been revoked`);
  return state;
};

const trapOf = (handler, name) => {
  const trap = handler[name];
  return trap == null ? undefined : $requireFunction(trap);
};

const violation = (name, problem) => new $TypeError(`'${name}' on proxy: trap ${problem}`);
const quoted = key => `property '${$describe(key)}'`;

// Gives the descriptor of a property that is not configurable, and so binds the traps.
const fixedProperty = (target, key) => {
  if (!$isProxy(target) && $ownAttributes(target, key) & CONFIGURABLE) return undefined;
  const d = $getOwnProperty(target, key);
  return d?.configurable ? undefined : d;
};

// A trap may deny a property only if the target could lose it and gain it again.
const checkDenial = (name, target, key, d) => {
  if (d !== undefined && (!d.configurable || !$isExtensible(target))) {
    throw violation(name, `denied ${quoted(key)}, which is non-configurable or belongs to a non-extensible proxy target`);
  }
};

function $proxyTarget(proxy) {
  return stateOf(proxy, 'IsArray').target;
}

function $proxyGet(proxy, key, receiver) {
  const { target, handler } = stateOf(proxy, 'get'), trap = trapOf(handler, 'get');
  if (trap === undefined) return $get(target, key, receiver);
  const value = $call(trap, handler, target, key, receiver), d = fixedProperty(target, key);
  if (d !== undefined && ('get' in d ? d.get === undefined && value !== undefined : !d.writable && !$sameValue(value, d.value))) {
    throw violation('get', `did not return the actual value of ${quoted(key)}, which is non-configurable on the proxy target`);
  }
  return value;
}

function $proxySet(proxy, key, value, receiver, throwing) {
  const { target, handler } = stateOf(proxy, 'set'), trap = trapOf(handler, 'set');
  if (trap === undefined) return $set(target, key, value, receiver) || $refuseSet(key, throwing);
  if (!$call(trap, handler, target, key, value, receiver)) {
    if (throwing) throw violation('set', `returned falsish for ${quoted(key)}`);
    return false;
  }
  const d = fixedProperty(target, key);
  if (d !== undefined && ('set' in d ? d.set === undefined : !d.writable && !$sameValue(value, d.value))) {
    throw violation('set', `returned truish for ${quoted(key)}, which is read-only and non-configurable on the proxy target`);
  }
  return true;
}

function $proxyHas(proxy, key) {
  const { target, handler } = stateOf(proxy, 'has'), trap = trapOf(handler, 'has');
  if (trap === undefined) return key in target;
  if ($call(trap, handler, target, key)) return true;
  checkDenial('has', target, key, $getOwnProperty(target, key));
  return false;
}

function $proxyDelete(proxy, key, throwing) {
  const { target, handler } = stateOf(proxy, 'deleteProperty'), trap = trapOf(handler, 'deleteProperty');
  if (trap === undefined) return throwing ? delete target[key] : $delete(target, key);
  if (!$call(trap, handler, target, key)) {
    if (throwing) throw violation('deleteProperty', `returned falsish for ${quoted(key)}`);
    return false;
  }
  checkDenial('deleteProperty', target, key, $getOwnProperty(target, key));
  return true;
}

function $proxyApply(proxy, self, args) {
  const { target, handler } = stateOf(proxy, 'apply'), trap = trapOf(handler, 'apply');
  return trap === undefined ? $apply(target, self, args) : $call(trap, handler, target, self, args);
}

function $proxyConstruct(proxy, args, newTarget) {
  const { target, handler } = stateOf(proxy, 'construct'), trap = trapOf(handler, 'construct');
  if (trap === undefined) return $construct(target, args, newTarget);
  const object = $call(trap, handler, target, args, newTarget);
  if (!$isObject(object)) throw new $TypeError('proxy [[Construct]] must return an object');
  return object;
}

function $proxyGetPrototypeOf(proxy) {
  const { target, handler } = stateOf(proxy, 'getPrototypeOf'), trap = trapOf(handler, 'getPrototypeOf');
  if (trap === undefined) return $getPrototypeOf(target);
  const prototype = $call(trap, handler, target);
  if (prototype !== null && !$isObject(prototype)) throw violation('getPrototypeOf', 'returned neither object nor null');
  checkPrototype('getPrototypeOf', target, prototype);
  return prototype;
}

function $proxySetPrototypeOf(proxy, prototype) {
  const { target, handler } = stateOf(proxy, 'setPrototypeOf'), trap = trapOf(handler, 'setPrototypeOf');
  if (trap === undefined) return $setPrototypeOf(target, prototype);
  if (!$call(trap, handler, target, prototype)) return false;
  checkPrototype('setPrototypeOf', target, prototype);
  return true;
}

const checkPrototype = (name, target, prototype) => {
  if (!$isExtensible(target) && prototype !== $getPrototypeOf(target)) {
    throw violation(name, 'disagrees with the prototype of the non-extensible proxy target');
  }
};

function $proxyIsExtensible(proxy) {
  const { target, handler } = stateOf(proxy, 'isExtensible'), trap = trapOf(handler, 'isExtensible');
  if (trap === undefined) return $isExtensible(target);
  const extensible = !!$call(trap, handler, target);
  if (extensible !== $isExtensible(target)) throw violation('isExtensible', 'result does not reflect extensibility of proxy target');
  return extensible;
}

function $proxyPreventExtensions(proxy) {
  const { target, handler } = stateOf(proxy, 'preventExtensions'), trap = trapOf(handler, 'preventExtensions');
  if (trap === undefined) return $preventExtensions(target);
  const done = !!$call(trap, handler, target);
  if (done && $isExtensible(target)) throw violation('preventExtensions', 'returned truish but the proxy target is extensible');
  return done;
}

function $proxyGetOwnProperty(proxy, key) {
  const name = 'getOwnPropertyDescriptor', { target, handler } = stateOf(proxy, name), trap = trapOf(handler, name);
  if (trap === undefined) return $getOwnProperty(target, key);
  const result = $call(trap, handler, target, key = $toKey(key));
  if (result !== undefined && !$isObject(result)) throw violation(name, `returned neither object nor undefined for ${quoted(key)}`);
  const current = $getOwnProperty(target, key);
  if (result === undefined) return checkDenial(name, target, key, current);
  const extensible = $isExtensible(target), d = complete($toDescriptor(result));
  checkDescriptor(name, key, extensible, d, current);
  return d;
}

const complete = d => {
  const { value, writable = false, get, set, enumerable = false, configurable = false } = d;
  if ('get' in d || 'set' in d) return { __proto__: null, get, set, enumerable, configurable };
  return { __proto__: null, value, writable, enumerable, configurable };
};

const checkDescriptor = (name, key, extensible, d, current) => {
  if (!$isCompatible(extensible, d, current)) throw violation(name, `accepted a descriptor for ${quoted(key)} that is incompatible with the proxy target`);
  if (d.configurable === false && current?.configurable !== false) {
    throw violation(name, `reported non-configurability for ${quoted(key)}, which is either non-existent or configurable in the proxy target`);
  }
  if (d.writable === false && current?.writable && !current.configurable) {
    throw violation(name, `reported ${quoted(key)} as read-only, but it is non-configurable and writable in the proxy target`);
  }
};

function $proxyOwnAttributes(proxy, key) {
  const d = $proxyGetOwnProperty(proxy, key);
  if (d === undefined) return -1;
  return (d.writable ? WRITABLE : 0) | (d.enumerable ? ENUMERABLE : 0) | (d.configurable ? CONFIGURABLE : 0) | ('get' in d ? ACCESSOR : 0);
}

function $proxyDefine(proxy, key, d) {
  const { target, handler } = stateOf(proxy, 'defineProperty'), trap = trapOf(handler, 'defineProperty');
  if (trap === undefined) return $tryDefine(target, key, d);
  if (!$call(trap, handler, target, key = $toKey(key), $fromDescriptor(d))) return false;
  const current = $getOwnProperty(target, key);
  checkDescriptor('defineProperty', key, $isExtensible(target), d, current);
  return true;
}

function $proxyOwnKeys(proxy, filter) {
  const keys = [];
  for (let all = allKeys(proxy), i = 0; i < all.length; i++) {
    const key = all[i];
    if (filter & (typeof key === 'string' ? STRINGS : SYMBOLS) && (!(filter & ENUMERABLE_ONLY) || $isEnumerable(proxy, key))) $append(keys, key);
  }
  return keys;
}

const allKeys = proxy => {
  const { target, handler } = stateOf(proxy, 'ownKeys'), trap = trapOf(handler, 'ownKeys');
  if (trap === undefined) return $ownKeys(target, STRINGS | SYMBOLS);
  const result = $requireObject($call(trap, handler, target), 'CreateListFromArrayLike');
  const keys = [], listed = $create(null);
  for (let length = $toLength(result.length), i = 0; i < length; i++) {
    const key = result[i];
    if (typeof key !== 'string' && typeof key !== 'symbol') throw new $TypeError(`${$describe(key)} is not a valid property name`);
    $append(keys, key);
  }
  for (let i = 0; i < keys.length; i++) {
    if (listed[keys[i]]) throw violation('ownKeys', `returned duplicate entries for ${quoted(keys[i])}`);
    listed[keys[i]] = true;
  }
  const extensible = $isExtensible(target), actual = $ownKeys(target, STRINGS | SYMBOLS);
  let missing;
  for (let i = 0; i < actual.length; i++) {
    if ((fixedProperty(target, actual[i]) !== undefined || !extensible) && !listed[actual[i]]) missing ??= actual[i];
  }
  if (missing !== undefined) throw violation('ownKeys', `result did not include '${$describe(missing)}'`);
  if (!extensible && keys.length > actual.length) throw violation('ownKeys', 'returned extra keys but proxy target is non-extensible');
  return keys;
};

// Proxies can make a chain of prototypes endless.
const MAX_PROTOTYPES = 100000;

// Lists what for-in visits.
function $enumerateProxy(object) {
  const keys = [], seen = $create(null);
  for (let depth = 0; object !== null; object = $getPrototypeOf(object)) {
    if (++depth > MAX_PROTOTYPES) throw new $RangeError('Maximum call stack size exceeded');
    for (let own = $ownKeys(object, STRINGS), i = 0; i < own.length; i++) {
      const attributes = seen[own[i]] ? -1 : $ownAttributes(object, own[i]);
      if (attributes < 0) continue;
      seen[own[i]] = true;
      if (attributes & ENUMERABLE) $append(keys, own[i]);
    }
  }
  return keys;
}
