// The methods of a script's classes: installing them, and what a call falls back on.
'use strict';

function $sameTypes(a, b) { return a[1].length === b[1].length && a[1].join() === b[1].join(); }

function $fewest(variant) { return variant[1].length - variant[2].length; }

const shareACount = (a, b) => $fewest(a) <= b[1].length && $fewest(b) <= a[1].length;

// Each method is its name, whether it is static, its variant, and whether it overrides one whose parameter has a generic type.
function $addMethods(type, methods, predicates) {
  const statics = type.staticVariants = $create(null), names = [];
  for (const [name, isStatic, variant, isBridged] of methods) {
    const table = isStatic ? statics : type.variants, variants = [variant], isFirst = $ownAttributes(table, name) < 0;
    if (isFirst) (isStatic ? type.staticNames : names).push(name);
    for (const other of table[name] ?? []) {
      if (!$sameTypes(other, variant)) variants.push(isBridged && other[1].length === variant[1].length && type.parent.variants?.[name]?.includes(other) ? [refuseBridge, other[1], other[2]] : other);
      else if (other[2].length > variant[2].length) $refuse(`Overriding ${name}, which has default arguments,`);
    }
    table[name] = variants;
  }
  for (const name of names) {
    install(type.prototype, name, type.variants[name], type.hasHooks);
    if (type.privates.includes(name)) install(type.prototype, `${type.name}#${name}`, type.variants[name]); // as its own code calls it
  }
  if (names.includes('equals')) keepJavaEquals(type);
  for (const name of type.staticNames) {
    if (type.variants[name]?.any$1(own => statics[name].any$1(other => shareACount(own, other)))) $refuse(`Overloading ${name} with a static method and another`);
    inheritStatics(type, name, statics[name]);
    install(type, name, statics[name]);
    if ($isObjectMethod(name) || type.constants !== undefined) rivalObjects(type, name, statics[name]);
  }
  for (const name of names) {
    if (type.variants[name].any$1(variant => variant[1].includes('') || $isVariadic(variant[1])) && hasLibraryRival(type, name)) $preferLibrary(type, name);
    if (!predicates.includes(name)) guardPredicate(type.prototype, name);
  }
  for (const name of type.staticNames) if (!predicates.includes(name)) guardPredicate(type, name);
  for (const name of predicates) preferPredicate(type.staticNames.includes(name) ? type : type.prototype, name);
}

// Java's own code, as in a HashSet, calls only the equals that takes an Object, where == chooses among them all.
const keepJavaEquals = type => {
  const variants = type.variants.equals, plain = variants.find$1(variant => variant[1].length === 1 && variant[1][0] === '');
  if (variants.length === 1 && plain != null) return;
  if (variants.any$1(variant => $isVariadic(variant[1])) || type.parent !== $ObjectClass || type.traits !== undefined || type.isInterface || type.prototype.canEqual$1 !== undefined) $refuse(`An equals that does not take an Object, in ${type.name},`);
  type.prototype.same$ = plain == null ? $ObjectClass.prototype.equals$1 : plain[0];
};

// On an object, a static method competes with the library's of the same name.
const rivalObjects = (type, name, variants) => {
  for (const [, types] of variants) {
    const key = `${name}$${types.length}`, inherited = type.prototype[key];
    if (inherited === undefined) continue;
    type.prototype[key] = function (...args) {
      return $chooseVariant(variants, args) === undefined ? $apply(inherited, this, args) : $refuse(`Calling the static ${name}() on an object`);
    };
  }
};

const refuseNoArgument = name => $refuse(`Calling ${name}() with no argument, where each overload has one,`);

const refuseBridge = () => $refuse('An argument that does not fit a type parameter');

// Groovy finds a private method only in an object of exactly its class, unless that class's own code calls it.
function $withholdPrivates(type, from) {
  for (const key of $ownKeys(from.prototype, 1)) {
    const name = key.slice(0, key.lastIndexOf('$'));
    if (!from.privates.includes(name)) continue;
    type.prototype[key] = () => $refusePrivate(from, name);
    type.variants[name] = undefined;
  }
  type.variants = $create(type.variants); // for its own
}

function $refusePrivate(owner, name) { $refuse(`Reaching the private ${name} of ${owner.name} through a subclass`); }

// The class, from this one up, that has a static method. Its key is a name and a count, or a name alone for any count.
function $staticOwner(type, name, key) {
  for (let owner = type; owner.isDeclared; owner = owner.parent) {
    if (key === undefined ? !owner.staticNames.includes(name) : owner[key] === $ClassPrototype[key]) continue;
    return owner !== type && owner.privates.includes(name) ? $refusePrivate(owner, name) : owner;
  }
}

// A call that no static method of a class takes goes to its ancestor's.
const inheritStatics = (type, name, variants) => {
  let owner = type.parent;
  while (owner.isDeclared && !owner.staticNames.includes(name)) owner = owner.parent;
  if (!owner.isDeclared || owner.privates.includes(name)) return;
  const takesNull = variant => $fewest(variant) === 1 && (variant[1][0] === '' || $type(variant[1][0]).boxed === undefined);
  if (variants.any$1(variant => $fewest(variant) === 1) && !variants.any$1(variant => $isVariadic(variant[1]))) {
    type[`${name}$0`] = () => variants.any$1(takesNull) ? $refuse(`Calling ${name}() where Groovy would pass null to that of ${type.name}`) : $invoke(owner, name, []);
  }
  for (const [, types] of variants) type[`${name}$${types.length}`] = (...args) => $invoke(owner, name, args);
};

const hasLibraryRival = (type, name) => $isObjectMethod(name) || type.interfaces.length > 0 && $distance(type, $Iterable) >= 0;

// The VM reads the property x by isX(), but Groovy does only if that returns a boolean.
const guardPredicate = (home, name) => {
  if (!name.startsWith('is') || !(name[2] < 'a') || home[`${name}$0`] === undefined) return;
  home[`get${name.slice(2)}$0`] ??= () => $refuse(`Reading a property by ${name}(), which is not declared boolean,`);
};

// Where a class has both, the property x is a boolean isX() and not getX().
const preferPredicate = (home, name) => {
  const key = `get${name.slice(2)}$0`, getter = home[key];
  if (getter === undefined || home[`${name}$0`] === undefined) return;
  home[key] = function (property) { return $call(property === undefined ? getter : this[`${name}$0`], this); };
};

const methodMissing = (target, owner, name, args) => target.methodMissing$ === undefined ? $noSuchMethod(owner, name, args) : target.methodMissing$(name, args);

// Holds if a count of arguments leaves no overload to choose but this one, which checks their types itself.
function $standsAlone(variants, variant) {
  for (const other of variants) {
    if (other[2].length > 0 || $isVariadic(other[1]) || other !== variant && other[1].length === variant[1].length) return false;
  }
  return true;
}

// A null goes to these methods of the library sooner than to an overload with a type.
const TAKE_ANY_OBJECT = ' equals grep is isCase print println ';

// Installs a method under each count of arguments that its variants take.
const install = (home, name, variants, hasHooks) => {
  const dispatcher = (inherited, count) => function (...args) {
    if (args.length > count) args.pop(); // the VM also hands any getter or setter the property's name
    const chosen = $chooseVariant(variants, args);
    if (count === 1 && args[0] == null && chosen?.types[0] !== '' && TAKE_ANY_OBJECT.includes(` ${name} `) && inherited !== undefined) return $apply(inherited, this, args);
    if (chosen !== undefined) return $apply(chosen.method, this, chosen.args);
    if (args.length === 0 && inherited === undefined) refuseNoArgument(name);
    return inherited === undefined ? methodMissing(this, $typeName(this), name, args) : $apply(inherited, this, args);
  };
  for (const variant of variants) {
    const types = variant[1], optional = variant[2], key = `${name}$${types.length}`;
    if ($standsAlone(variants, variant) && (home[key] === undefined && !hasHooks || types.join('') === '')) {
      home[key] = variant[0];
      continue;
    }
    if ($isVariadic(types)) home[`${name}$any`] = dispatcher();
    for (let count = types.length - optional.length; count <= types.length; count++) home[`${name}$${count}`] = dispatcher(home[`${name}$${count}`], count);
  }
  if (name.startsWith('set')) $convertAssignments(home, name, variants);
};

// What a method falls back on: a static one, one that takes a null, or a property that holds a closure.
function $invokeDeclared(target, name, args) {
  const type = $classOf(target), owner = $staticOwner(type, name) ?? $staticOwner(type, name, isAccessor(name) ? `${name}$${args.length}` : undefined);
  if (owner !== undefined) return $invoke(owner, name, args);
  if ((name === 'values' || name === 'valueOf') && $isInstance(target, $Enum)) return $invoke(target.enumType, name, args);
  const variants = type.variants?.[name];
  for (let above = type.parent; above.isDeclared; above = above.parent) if (above.privates.includes(name)) $refusePrivate(above, name);
  if (args.length === 0 && variants !== undefined) {
    if (variants.length > 1 || variants[0][2].length > 0 || type.traits !== undefined || $isObjectMethod(name)) refuseNoArgument(name);
    if ($responds(target, name, 1)) return $invoke(target, name, [null]);
  }
  if (args.length === 1 && variants !== undefined && $isInstance(args[0], $List)) $refuse(`Spreading a list over the parameters of ${name}`);
  if (type.hasHooks && type.parent !== $Script ? $hasMember(target, name) : target.hasProperty$(name)) return callProperty($getProperty(target, name), name, args);
  let root = type;
  while (root.isDeclared && $hasOnlyOwnInterfaces(root)) root = root.parent;
  const mayBeGenerated = name[0] === '_' || name.includes('#') || type.parent === $Script && isAccessor(name) && type.fields.any$1(field => name.endsWith(field.suffix));
  const isSure = (root === $ObjectClass || root === $Script || type.parent === $Script) && !$isObjectMethod(name) && name !== 'equals' && !mayBeGenerated && (!$isNested(type) || type.hasHooks);
  return isSure ? methodMissing(target, type.name, name, args) : $refuseMethod(type.name, name, args);
}

const isAccessor = name => name.startsWith('get') || name.startsWith('set') || name.startsWith('is');

const callProperty = (value, name, args) =>
  value == null || $classOf(value).isDeclared && !$responds(value, 'call', args.length) ? $refuse(`Calling the property ${name}, which has no call method,`) : $invoke(value, 'call', args);

// An object of a nested class passes what it lacks on to the class around it.
function $isNested(type) { return type.isDeclared && (type.name.includes('$') || $isNested(type.parent)); }
