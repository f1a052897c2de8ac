// Function and its prototype, and the calls that the VM leaves to the library.
'use strict';

const refuseToCompile = name => {
  throw new $EvalError(`${name} is not available: a script cannot compile text`);
};

const $Function = $globalConstructor(function Function(source) { refuseToCompile('The Function constructor'); }, $FunctionPrototype);

$define($globalThis, { eval(source) { refuseToCompile('eval'); } });

function $restricted() {
  throw new $TypeError("'caller', 'callee', and 'arguments' properties may not be accessed on strict mode functions or their arguments");
}
$putOwn($restricted, 'name', 0, '');
$freeze($restricted);
$putOwn($FunctionPrototype, 'arguments', 12, $restricted, $restricted);
$putOwn($FunctionPrototype, 'caller', 12, $restricted, $restricted);

$define($FunctionPrototype, {
  bind(self, ...args) {
    const bound = $bind($requireFunction(this), self, args), prototype = $getPrototypeOf(this);
    if (prototype !== $FunctionPrototype) $setPrototypeOf(bound, prototype);
    let length = $ownAttributes(this, 'length') < 0 ? 0 : this.length;
    length = typeof length === 'number' ? $toInteger(length) - args.length : 0;
    $putOwn(bound, 'length', 4, length > 0 ? length : 0);
    const name = this.name;
    $putOwn(bound, 'name', 4, typeof name === 'string' ? `bound ${name}` : 'bound ');
    return bound;
  },
  toString() {
    const id = $functionID($requireFunction(this));
    const name = $className(this) === 'Function' && $ownAttributes(this, 'name') === 4 ? $ownValue(this, 'name') : '';
    return (id === undefined ? id : $host('source', id)) ?? `function ${typeof name === 'string' ? name : ''}() { [native code] }`;
  },
});

const hasInstance = (f, value) => {
  if (typeof f !== 'function') return false;
  if ($className(f) === 'Bound') return value instanceof $unwrap(f);
  if (!$isObject(value)) return false;
  const prototype = f.prototype;
  if (!$isObject(prototype)) throw new $TypeError(`Function has non-object prototype '${$describe(prototype)}' in instanceof check`);
  return $inherits(value, prototype);
};

$defineConstants($FunctionPrototype, { [$Symbol.hasInstance](value) { return hasInstance(this, value); } });

function $instanceOf(value, f) {
  const test = f[$Symbol.hasInstance];
  if (test != null) return !!$call(test, f, value);
  if (typeof f !== 'function') throw new $TypeError("Right-hand side of 'instanceof' is not callable");
  return hasInstance(f, value);
}

function $listFrom(arrayLike) {
  const list = [], length = $toLength($requireObject(arrayLike, 'CreateListFromArrayLike').length);
  if (length > 1 << 17) throw new $RangeError('Maximum call stack size exceeded');
  for (let i = 0; i < length; i++) $append(list, arrayLike[i]);
  return list;
}

function $applyArrayLike(f, self, arrayLike) {
  return $apply($requireFunction(f), self, $listFrom(arrayLike));
}

function $constructSlowly(f, args, newTarget) {
  const prototype = newTarget.prototype;
  if (!$isObject(prototype)) $isArray(newTarget); // which throws for a revoked proxy
  return $construct(f, args, newTarget, prototype);
}

function $speciesConstructor(object, fallback) {
  const constructor = object.constructor;
  if (constructor === undefined) return fallback;
  if (!$isObject(constructor)) throw new $TypeError('The .constructor property is not an object');
  const species = constructor[$Symbol.species];
  if (species == null) return fallback;
  if ($isConstructor(species)) return species;
  throw new $TypeError('object.constructor[Symbol.species] is not a constructor');
}
