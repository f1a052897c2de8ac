// Calls and properties that the VM does not find, and the choice among overloads.
'use strict';

// The VM calls this for any method that a value lacks.
function $missingMethod(key, ...args) {
  const cut = key.lastIndexOf('$');
  if (cut <= 0 || cut === key.length - 1) $refuse(`This operation on a ${$typeName(this)}`);
  return invokeUnlisted(this, key.slice(0, cut), args);
}

const invokeUnlisted = (target, name, args) => {
  const method = $method(target, `${name}$any`);
  return method === undefined ? target.invokeMissing$(name, args) : $apply(method, target, args);
};

function $invoke(target, name, args) {
  const method = $method(target, `${name}$${args.length}`);
  return method === undefined ? invokeUnlisted(target, name, args) : $apply(method, target, args);
}

function $responds(target, name, count) {
  return ($method(target, `${name}$${count}`) ?? $method(target, `${name}$any`)) !== undefined;
}

// A class of the library has the statics of the classes above it.
function $staticHolder(type, key) {
  for (let at = type; at !== null && !at.isInterface && !at.isDeclared; at = at.parent) if ($ownAttributes(at, key) >= 0) return at;
}

function $staticMethodHolder(type, name, count) {
  return name === 'new' ? undefined : $staticHolder(type, `${name}$${count}`) ?? $staticHolder(type, `${name}$any`);
}

function $invokeSuper(parent, self, name, args) {
  if (parent === $ObjectClass && name === 'clone' && args.length === 0) return $shallowCopy(self);
  const method = parent.prototype[`${name}$${args.length}`] ?? parent.prototype[`${name}$any`];
  if (parent.privates?.includes(name)) $refusePrivate(parent, name);
  const variants = parent.variants?.[name];
  if (variants !== undefined && (args.length > 0 || variants.length > 1 || variants[0][1].length > 0)) {
    const chosen = $chooseVariant(variants, args) ?? $refuseMethod(parent.name, name, args);
    if (chosen.args.includes($omitted) && $classOf(self).variants[name] !== variants) $refuse(`Leaving out an argument of super.${name}(), which Groovy passes back to the override,`);
    return $apply(chosen.method, self, chosen.args);
  }
  const wouldRecur = method === $declaredMethods[`${name}$${args.length}`]; // such as getProperty
  return method === undefined || wouldRecur ? $refuseMethod(parent.name, name, args) : $apply(method, self, args);
}

// Reads super.name.
function $readSuper(parent, self, name) {
  const getter = parent.prototype[`get${$capitalized(name)}$0`] ?? parent.prototype[`is${$capitalized(name)}$0`];
  return getter === undefined || parent.privates?.includes(`get${$capitalized(name)}`) ? $refuse(`The property super.${name}`) : $call(getter, self, name);
}

function $typeNames(args) {
  let names = '';
  for (const arg of args) names += names === '' ? $typeName(arg) : `, ${$typeName(arg)}`;
  return names;
}

function $refuseMethod(owner, name, args) {
  $refuse(name === 'new' ? `new ${owner}(${$typeNames(args)})` : `The method ${owner}.${name}(${$typeNames(args)})`);
}

// For a method that Groovy is sure to lack too.
function $noSuchMethod(owner, name, args) {
  $raiseRoughly('MissingMethodException', `No signature of method: ${owner}.${name}() is applicable for argument types: (${$typeNames(args)})`);
}

// A property's name as its accessors have it. That of aB is getaB.
function $capitalized(name) { return name[1] >= 'A' && name[1] <= 'Z' ? name : name.slice(0, 1).toUpperCase() + name.slice(1); }

// Reports whether a value that is no map has a field or a getter of that name.
function $hasMember(target, name) {
  return $isObject(target) && target[`$${name}`] !== undefined || $findField($classOf(target), name) !== undefined ||
    $responds(target, `get${$capitalized(name)}`, 0) || $responds(target, `is${$capitalized(name)}`, 0) || $staticGetter($classOf(target), name) !== undefined;
}

function $spreadProperty(items, name) {
  if (items == null) return null;
  const results = [];
  for (const item of items) results.push(item == null ? null : $getProperty(item, name));
  return results;
}

function $spreadCall(items, name, args) {
  if (items == null) return null;
  const results = [];
  for (const item of items) results.push(item == null ? null : $invoke(item, name, args));
  return results;
}

function $spreadable(value) {
  if ($kind(value) === $ARRAY_LIST) return value;
  return $isInstance(value, $List) || $isInstance(value, $JavaArray) ? $listOf(value) : $refuse(`Spreading a ${$typeName(value)}`);
}

// A new ArrayList of what a loop over the value would see.
function $listOf(items) {
  if ($kind(items) === $ARRAY_LIST) return items.slice();
  const list = [];
  for (const item of items) list.push(item);
  return list;
}

function $stepIterator(iterator) {
  if (!iterator.hasNext$0()) $redo(undefined, true);
  $redo(iterator.next$0(), false);
}

// Static imports with a star. The classes are names with spaces between them.

const importedClasses = names => names.split(' ');

const imported = name => $type(name).isDeclared ? $type(name).ready ?? $initializeEarly($type(name)) : $type(name);

// Gives a list of the value, which may be null, or nothing if no class has the name.
function $importedValue(classes, name) {
  const getter = `get${$capitalized(name)}$0`, predicate = `is${$capitalized(name)}$0`;
  for (const each of importedClasses(classes)) {
    const type = imported(each);
    if (type[getter] !== $ClassPrototype[getter] || type[predicate] !== $ClassPrototype[predicate]) return [$getProperty(type, name)];
    if (type[`$${name}`] !== undefined) return [type[`$${name}`]];
  }
}

function $importedReceiver(classes, name, count, self) {
  for (const type of importedClasses(classes)) {
    if (($type(type)[`${name}$${count}`] ?? $type(type)[`${name}$any`]) !== $ClassPrototype[`${name}$${count}`]) return imported(type);
  }
  return self;
}

// An import comes before a closure's owner and delegate.
function $invokeImportedOrFree(classes, closure, name, args) {
  const type = $importedReceiver(classes, name, args.length, undefined);
  return type === undefined ? $invokeFree(closure, name, args) : $invoke(type, name, args);
}

// A variant is one overload: its function, the names of its parameters' types, and
// the indexes of those that have defaults.

// Groovy's scale: any interface is nearer than a wider number, and that than a parent class.
const WIDENING = 64, CLASS_STEP = 4 * WIDENING, PARENT = 21 * CLASS_STEP, PACKING = 1 << 20, EXACT = -PACKING;
const CLOSURE_INTERFACES = ' java.lang.Runnable java.util.concurrent.Callable ';
const COPYING_DISTANCE = PARENT + 16 * CLASS_STEP;

// For each kind of number, the types that take it, the nearest first. A dash stands for a step that none has.
const widenings = [
  'Integer int long Long BigInteger float Float double Double BigDecimal Number Object', 'Long long BigInteger float Float double Double BigDecimal Number Object',
  'BigInteger Number Object - - int Integer - - - - BigDecimal double Double float Float', 'BigDecimal Number Object double Double float Float', 'Double double BigDecimal Number Object',
  'Float float double Double BigDecimal Number Object', 'Short short int Integer long Long BigInteger float Float double Double BigDecimal Number Object',
  'Byte byte short Short int Integer long Long BigInteger float Float double Double BigDecimal Number Object',
];
const rungs = []; // each of those as a list, once it is needed

// The longest way from a class up to an interface that it has.
const interfaceDistance = (type, target) => {
  let longest = 0;
  for (const above of [type.parent, ...type.interfaces]) {
    if (type !== target && above !== null && $distance(above, target) >= 0) longest = $Math.max(longest, 1 + interfaceDistance(above, target));
  }
  return longest;
};

// How many classes lie between one and Object in Java, where some have abstract parents that the library lacks.
const depth = type => {
  if (type === $ObjectClass || type.element !== undefined) return type === $ObjectClass ? 0 : 1;
  if (!type.parent.isInterface) return depth(type.parent) + (type === $Closure ? 2 : 1);
  return $distance(type, $Collection) >= 0 ? 3 : type === $String || type.parent === $Comparable ? 1 : 2;
};

// How far a value is from a parameter's type, or -1 if that does not take it.
function $argumentDistance(value, typeName) {
  const type = typeName === '' ? $ObjectClass : $type(typeName), kind = $kind(value);
  if (value == null) return type.boxed !== undefined ? -1 : type.isInterface ? 1 : 2 * CLASS_STEP * depth(type);
  if (kind === type.kind && type.boxed !== undefined) return WIDENING;
  if (kind < $CHARACTER && (type.kind < $CHARACTER || type === $ObjectClass || type === $Number)) {
    const rung = (rungs[kind] ??= widenings[kind].split(' ')).indexOf(type.getSimpleName$0());
    return rung < 0 ? rung : rung * WIDENING;
  }
  if (kind === $GSTRING && type === $String) return PARENT + 5 * CLASS_STEP;
  if (kind === $CLOSURE && type.wrapsClosures && value.isWrapper) $refuse(`Passing a method pointer or a derived closure as ${type.name}, at which Groovy fails,`);
  if (kind === $CLOSURE && (type.isFunctional || type.wrapsClosures)) return CLOSURE_INTERFACES.includes(` ${type.name} `) ? 2 : PARENT + 8 * CLASS_STEP;
  if (kind === $CLOSURE && (type === $CharSequence || $distance(type, $Map) >= 0 || $distance(type, $Collection) >= 0)) return -1;
  if (kind === $CHARACTER && type.kind < $CHARACTER || kind === $CLOSURE && (type.isInterface || type.isAbstract || type === $GString)) $refuse(`Passing a ${$typeName(value)} as ${type.name}`);
  const steps = $distance($classOf(value), type.boxed ?? type);
  if (steps < 0 && type.isUntracked && !type.isFunctional && !$classOf(value).isDeclared) $refuse(`Passing a ${$typeName(value)} as ${type.name}`);
  if (steps < 0 && type.element !== undefined && $classOf(value).element !== undefined) return arrayDistance($classOf(value).element, type.element);
  if (steps < 0 || steps === 0 && kind !== $GSTRING && kind !== $CLOSURE) return steps;
  if (type.isInterface) return $classOf(value).isDeclared ? interfaceDistance($classOf(value), type) : steps;
  if (kind === $GSTRING || kind === $CLOSURE) return PARENT + (type === $ObjectClass ? 9 : 3) * CLASS_STEP; // each has a class of its own, below these
  return PARENT + (3 * (depth($classOf(value)) - depth(type.boxed ?? type)) + ($isJavaArray(value) && type === $ObjectClass ? 4 : 0)) * CLASS_STEP;
}

// Groovy copies an array to box or unbox its elements.
const arrayDistance = (from, to) => {
  if (to === $ObjectClass || (from.boxed ?? from) === (to.boxed ?? to)) return COPYING_DISTANCE;
  if (from.boxed !== undefined && to.isInterface) return -1;
  return from.kind < $CHARACTER && (to.kind === undefined ? $distance(from.boxed ?? from, to) >= 0 : widenings[from.kind].split(' ').includes(to.getSimpleName$0())) ? COPYING_DISTANCE + 1 : -1;
};

// It does so only for the last parameter.
function $innerArray(value, type) { return $isJavaArray(value) && !$isInstance(value, type) ? $refuseArgument(value) : value; }

function $isVariadic(types) { return types.length > 0 && types[types.length - 1].endsWith('[]'); }

// Gives the arguments as a variant takes them, with their distance, or undefined.
const fit = (variant, given) => {
  const types = variant[1];
  let fitted = fitLacking(variant, given, types.length - given.length, false);
  if (fitted !== undefined) return fitted;
  for (const i of variant[2]) if (types[i - 1]?.endsWith('[]') && given.length >= i - variant[2].length) $refuse('Packing arguments into an array that a default argument follows');
  if (!$isVariadic(types)) return fitted;
  for (let lacking = $Math.max(types.length - 1 - given.length, 0); fitted === undefined && lacking <= variant[2].length; lacking++) {
    fitted = fitLacking(variant, given, lacking, true);
  }
  return fitted;
};

// Fits with so many of the last defaults, and perhaps with the last arguments packed into an array.
const fitLacking = (variant, given, lacking, packs) => {
  const types = variant[1], optional = variant[2], last = types.length - 1;
  if (lacking < 0 || lacking > optional.length) return undefined;
  const args = [];
  let distance = 0, next = 0;
  for (let i = 0; i < types.length; i++) {
    if (lacking > 0 && optional.indexOf(i) >= optional.length - lacking) {
      args.push($omitted);
      continue;
    }
    const isRest = packs && i === last, type = isRest ? types[i].slice(0, -2) : types[i], first = next;
    for (const end = isRest ? given.length : next + 1; next < end; next++) {
      const steps = $argumentDistance(given[next], type === 'java.lang.Object' ? '' : type);
      if (steps < 0) return undefined;
      distance += given[next] == null && steps === 1 ? -1 : steps; // Groovy puts null a step before any interface
    }
    args.push(isRest ? $convert(given.slice(first), types[i], $BY_ASSIGNMENT) : given[first]);
  }
  return next !== given.length ? undefined : { method: variant[0], args, isPacked: packs, types, distance: packs ? distance + PACKING * $Math.max(2 + given.length - types.length + lacking, 1) : distance || EXACT };
};

// Groovy tries the items of a lone list as the arguments, where the list itself does not fit.
const fitSpread = (variant, args) => args.length === 1 && $isInstance(args[0], $List) ? fit(variant, $listOf(args[0])) : undefined;

const refuseSpreading = (variant, args) => {
  if (fitSpread(variant, args) !== undefined) $refuse('Spreading a list over these parameters');
};

// Gives the method and the arguments of the variant that fits best, or undefined.
function $chooseVariant(variants, args) {
  let best, isTied = false;
  for (const variant of variants) {
    const fitted = fit(variant, args);
    if (fitted === undefined || fitted.distance > best?.distance) continue;
    isTied = fitted.distance === best?.distance;
    best = fitted;
  }
  if (best === undefined) for (const variant of variants) refuseSpreading(variant, args);
  if (isTied) $refuse(`A call that fits several overloads equally well (${$typeNames(args)})`);
  return best;
}

// Groovy chooses an overload by the type that an argument is cast to, and the library by its value. They agree if no other
// of the parameters' types takes the value, or for a lone argument only Object does. The names have spaces between them.
function $castArgument(value, cast, rivals, isLone) {
  let fits = 0;
  for (const name of rivals.split(' ')) {
    if (value != null && (name === '' ? isLone : $argumentDistance(value, name) < 0)) continue;
    if (value == null || ++fits > 1 || name !== '' && $distance(cast, $type(name)) < 0) $refuse('A cast that chooses among overloads');
  }
  return value;
}

// Calls a closure that has defaults, or takes any number of arguments.
function $callVariant(variant, args) {
  let fitted = fit(variant, args);
  if (fitted === undefined) {
    fitted = ($isVariadic(variant[1]) ? refuseSpreading : fitSpread)(variant, args) ?? $noSuchMethod('Closure', 'call', args);
    for (let i = 0; i < fitted.args.length; i++) if (fitted.args[i] !== $omitted && fitted.types[i] !== '') $checkSpreadItem(fitted.args[i], fitted.types[i]);
  }
  return $apply(fitted.method, undefined, fitted.args);
}

// Groovy passes the items of a spread list by reflection, which widens only Java's primitives.
function $checkSpreadItem(value, typeName) {
  const type = $type(typeName), kind = $kind(value);
  if (value == null || $isInstance(value, type.boxed ?? type) || type.boxed !== undefined && kind !== $BIG_INTEGER && kind !== $BIG_DECIMAL) return;
  if ($argumentDistance(value, typeName) >= 0) $refuse(`Spreading a list with a ${$typeName(value)} over a parameter of type ${$simpleName(type)}, at which Groovy fails,`);
}

// The VM calls this when a closure gets other arguments than it has parameters.
function $redoArguments(args, count) {
  if (args.length !== 1 || !$isInstance(args[0], $List) || args[0].size$0() !== count) $noSuchMethod('Closure', 'call', args);
  $redo($listOf(args[0]));
}
