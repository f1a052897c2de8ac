// Making the objects of a script's classes.
'use strict';

function $clearFields(type, object) {
  if (type.parent.isDeclared) $clearFields(type.parent, object);
  if (type.traits !== undefined && !type.isTrait) for (const trait of type.traits) $clearFields(trait, object);
  for (const field of type.fields) {
    if (!field.isStatic) object[field.key] = field.zero;
  }
}

function $allocate(type) {
  const object = type.isException ? $error(type.prototype) : $new(type);
  $clearFields(type, object);
  return object;
}

const noSuchConstructor = (type, args) => $raiseRoughly('GroovyRuntimeException', `Could not find matching constructor for: ${type.name}(${$typeNames(args)})`);

// A constructor that is called on its class makes its own object. One argument may be a map of properties instead.
function $addShortcuts(type) {
  if (type.isAbstract || type.isException) return;
  type.blank = $allocate(type);
  for (const variant of type.constructors) {
    const construct = variant[0], count = variant[1].length;
    if (!$standsAlone(type.constructors, variant)) continue;
    type[`new$${count}`] = count !== 1 ? construct : value => $isMap(value) ? $instantiate(type, [value]) : $call(construct, type, value);
  }
}

function $instantiate(type, args) {
  if (type.isDeclared) type.ready ?? $initialize(type);
  if (type.isDeclared && !type.isAbstract && type.constants === undefined) return $constructAs(type, type.blank === undefined ? $allocate(type) : $copyBlank(type), args);
  if (type.isDeclared || type.prototype.initialize$ === undefined) return $invokeSeldom(type, $simpleName(type), 'new', args);
  return $constructAs(type, $newException(type), args);
}

function $newInner(type, outer, args) {
  const object = $allocate(type.ready ?? $initialize(type));
  object.outer = outer;
  return $constructAs(type, object, args);
}

function $enumConstant(type, body, name, args) {
  const own = body === null ? type : $buildClass(body);
  if (args.any$1(arg => $isJavaArray(arg) && (type.constructors.length > 1 || $classOf(arg).element.boxed !== undefined)) ||
    args.at(-1) === null && type.constructors.any$1(variant => $isVariadic(variant[1]))) $refuse(`This argument for an array in the constant ${name}`);
  if (type.initializer !== null && type.constructors.length === 0 && args.length > 0) $refuse('Named arguments for an enum whose fields have initial values');
  own.isEnumBody = own.inheritsConstructors = body !== null;
  type.isConstructing = true;
  const constant = $constructAs(own, $addConstant(type, $allocate(own), name), args);
  type.isConstructing = false;
  return constant;
}

// Runs the constructor of a class that takes the arguments.
function $constructAs(type, object, args) {
  const constructors = type.constructors;
  if (constructors === undefined) {
    if (type.prototype.initialize$ !== undefined) object.initialize$(args);
    else if (object.construct$ !== undefined) object.construct$(args);
    else if (args.length > 0) $refuseMethod(type.name, 'new', args);
    return object;
  }
  if (type.argumentsByName !== undefined && args.length === 1 && (args[0] == null || $kind(args[0]) === $RECORD && constructors.any$1(variant => $chooseVariant([variant], args) !== undefined))) {
    $refuse(`A map or null as the one argument of ${type.name}, which has two constructors for it,`);
  }
  const only = constructors.length === 1 && !type.inheritsConstructors ? constructors[0] : undefined;
  if (only?.[1].length === args.length && !(args.length === 1 && $kind(args[0]) === $RECORD) && !$isVariadic(only[1])) {
    $apply(only[0], object, args);
    return object;
  }
  const chosen = constructors.length === 0 ? undefined : $chooseVariant(constructors, args);
  if (chosen !== undefined && type.inheritsConstructors && (chosen.isPacked || chosen.types.includes(''))) $refuse(`A call that may fit an inherited constructor of ${type.name} better than its own`);
  if (chosen !== undefined) $apply(chosen.method, object, chosen.args);
  else if (type.inheritsConstructors || constructors.length === 0 && args.length === 0) $constructSuper(type, object, args);
  else if (args.length === 1 && $isInstance(args[0], $Map)) constructFromMap(type, object, args[0]);
  else if (args.length === 0) $refuse(`Leaving out the arguments of the constructor of ${type.name}`);
  else noSuchConstructor(type, args);
  return object;
}

// Runs this(...) or super(...), where Groovy casts the arguments if only one constructor takes so many.
function $chainConstructor(type, object, args) {
  if (args.length === 0 || !type.isDeclared || type.inheritsConstructors) return $constructAs(type, object, args);
  let only, count = 0, hasVariadic = false;
  for (const variant of type.constructors) {
    hasVariadic ||= $isVariadic(variant[1]);
    if (variant[1].length >= args.length && $fewest(variant) <= args.length) only = count++ === 0 ? variant : undefined;
  }
  if (only?.[1].length === args.length && !hasVariadic) {
    for (let i = 0; i < args.length; i++) if (only[1][i] !== '') args[i] = $convert(args[i], only[1][i], $BY_ASSIGNMENT);
    return $apply(only[0], object, args);
  }
  const chosen = $chooseVariant(type.constructors, args);
  if (chosen === undefined || only !== undefined && only[0] !== chosen.method) $refuse(`Calling this or super with these arguments for a constructor of ${type.name}`);
  $apply(chosen.method, object, chosen.args);
}

function $constructSuper(type, object, args) {
  if (type.isException && !type.parent.isDeclared && args.length === 1 && args[0] == null) $refuse('super(null) in an exception, which Groovy finds ambiguous,');
  if (type.parent !== $ObjectClass || args.length > 0) (type.inheritsConstructors ? $constructAs : $chainConstructor)(type.parent, object, args);
  if (type.initializer !== null) $call(type.initializer, object);
  if (type.traits !== undefined) $initializeTraits(type, object);
}

const constructFromMap = (type, object, map) => {
  if (type.argumentsByName !== undefined) return $constructAs(type, object, type.argumentsByName(map));
  if (type.constructors.any$1(variant => $isVariadic(variant[1]))) $refuse(`Named arguments for ${type.name}, whose constructor has variable arguments,`);
  $constructAs(type, object, []);
  const values = map.values$();
  let i = 0;
  for (const key of map.keys$()) $setProperty(object, $show(key), values[i++]);
};

// Where a map does not fit its class, as would make a proxy of it.
const constructByCast = (type, value, how) => {
  const isMap = $isInstance(value, $Map);
  const takesWhole = ([, types, optional]) => types.length > 0 && types.length - optional.length <= 1 && $argumentDistance(value, types[0]) >= 0;
  if (!isMap && how === $BY_AS && type.constructors.any$1(takesWhole)) $refuse(`Converting a list to ${type.name}, which has a constructor for a whole list,`);
  try {
    return $instantiate(type, isMap ? [value] : value);
  } catch (e) {
    const thrown = $caught(e), name = $typeName(thrown);
    if (!$isInstance(thrown, $type('java.lang.Exception'))) throw e;
    if (isMap && how === $BY_AS) $refuse(`Converting a map that does not fit ${type.name} (${name})`);
    $raiseRoughly('GroovyCastException', `Cannot cast a ${$typeName(value)} to class '${type.name}' due to a ${name}`);
  }
};

const $declaredStatics = {
  from$(value, how) {
    if (this.isInterface) return $implement(this, value, how);
    if (this.isAbstract) return typeof value === 'function' || $isMap(value) ? $refuse(`Converting a ${$typeName(value)} to the abstract ${this.name}`) : undefined;
    return $isInstance(value, $Map) || $kind(value) === $ARRAY_LIST ? constructByCast(this, value, how) : undefined;
  },
  new$0() { return $instantiate(this, []); },
  new$1(a) { return $instantiate(this, [a]); },
  new$2(a, b) { return $instantiate(this, [a, b]); },
  new$3(a, b, c) { return $instantiate(this, [a, b, c]); },
};
