// provides: $addHooks $preferLibrary $respondsTo $memoized $shallowCopy
// The methods by which a class of the script takes over its own calls and properties.
'use strict';

function $addHooks(type) {
  const isHook = (name, types) => name === 'propertyMissing' || types[0] === 'java.lang.String';
  const declares = (name, count) => type.variants[name]?.any$1(variant => variant[1].length === count && isHook(name, variant[1])), hooks = {};
  const onMissing = declares('methodMissing', 2) ? 'methodMissing' : declares('invokeMethod', 2) ? 'invokeMethod' : undefined;
  if (onMissing !== undefined) {
    if (type.variants[onMissing].any$1(variant => variant[1][1] !== '')) $refuse(`A type for the arguments of ${onMissing}`);
    hooks.methodMissing$ = function (name, args) { return $invoke(this, onMissing, [name, $javaArray($ObjectClass, args.slice())]); };
    if (type.parent !== $Script) hooks.takesAnyMethod$ = true;
  }
  if (type.variants.propertyMissing?.any$1(([, types]) => types[0] !== '' && types[0] !== 'java.lang.String')) $refuse('A propertyMissing that takes no String');
  if (declares('propertyMissing', 1)) {
    hooks.readMissing$ = function (name) { return $findField(type, name) === undefined ? this.propertyMissing$1(name) : $readField(this, name); };
  }
  if (declares('propertyMissing', 2)) {
    hooks.writeMissing$ = function (value, name) {
      if ($findField(type, name) !== undefined) $writeField(this, name, value);
      else if ($hasMember(this, name)) $refuse(`Assigning the property ${name}, which has only a getter,`);
      else this.propertyMissing$2(name, value);
    };
  }
  if (declares('getProperty', 1)) hooks.readKey$ = function (name) { return this.getProperty$1(name); };
  if (declares('setProperty', 2)) hooks.writeKey$ = function (value, name) { this.setProperty$2(name, value); };
  if (declares('propertyMissing', 1) || declares('getProperty', 1)) hooks.hasProperty$ = () => true;
  else if (declares('propertyMissing', 2)) hooks.hasProperty$ = function (name) { return $hasMember(this, name) || $refuse(`The name ${name} in a delegate that can only set it`); };
  $methods(type, hooks);
}

const isClosure = value => typeof value === 'function', isInt = value => $kind(value) === $INTEGER, isIterable = value => $isInstance(value, $Iterable);

// What the library's method of that name takes as its last argument, or for putAt as its first.
const libraryTest = (name, onIterable) => {
  if (name === 'getAt' || name === 'putAt') return value => $isText(value) || onIterable && name === 'getAt' && isInt(value);
  if (' getProperty setProperty invokeMethod hasProperty respondsTo '.includes(` ${name} `)) return () => $refuse(`Calling a ${name} that does not take a String`);
  if (name === 'asType') return value => $isInstance(value, $Class);
  if (name === 'sleep') return value => isInt(value) || $kind(value) === $LONG;
  if (' any collect each eachWithIndex every find findAll findIndexOf findIndexValues findLastIndexOf findResult identity inject split tap with '.includes(` ${name} `)) return isClosure;
  if (!onIterable) return undefined;
  if (name === 'join') return $isText;
  if (' take drop takeRight dropRight collate '.includes(` ${name} `)) return isInt;
  if (' plus minus intersect disjoint '.includes(` ${name} `)) return isIterable;
  return ' collectEntries collectMany count countBy dropWhile findResults groupBy max min sort sum takeWhile toSorted toUnique '.includes(` ${name} `) ? isClosure : undefined;
};

// The library's methods are overloads like any other, so one with a type wins over a class's own that takes any Object,
// and any of them over one that would pack its arguments.
function $preferLibrary(type, name) {
  const onIterable = $distance(type, $Iterable) >= 0, takes = libraryTest(name, onIterable);
  const variants = type.variants[name], isVariadic = variants.any$1(variant => $isVariadic(variant[1]));
  const divert = (count, isLibrarys) => {
    const key = `${name}$${count}`, library = (onIterable ? $Iterable : $ObjectClass).prototype[key];
    const own = type.prototype[key] === library ? type.prototype[`${name}$any`] : type.prototype[key];
    type.prototype[key] = function (...args) {
      if (!isLibrarys(args)) return $apply(own, this, args);
      return library === undefined ? $invokeSeldom(this, type.name, name, args) : $apply(library, this, args);
    };
  };
  const wouldPack = args => $chooseVariant(variants, args)?.isPacked ?? true;
  if (isVariadic && ' any asBoolean collect dump every find findAll grep inspect iterator println '.includes(` ${name} `)) divert(0, wouldPack);
  if (isVariadic && ' grep is isCase print println '.includes(` ${name} `)) divert(1, wouldPack);
  if (isVariadic && (name === 'printf' || name === 'sprintf')) divert(2, args => $isText(args[0]) && wouldPack(args));
  if (takes === undefined) return;
  for (const count of name === 'inject' ? [1, 2] : name === 'putAt' ? [2] : [1]) {
    const at = name === 'putAt' ? 0 : count - 1;
    const types = variants.findAll$1(variant => variant[1].length === count).collect$1(variant => variant[1][at]);
    const hasTypedFit = value => types.any$1(typeName => typeName !== '' && $argumentDistance(value, typeName) >= 0);
    if (types.includes('')) divert(count, args => takes(args[at]) && !hasTypedFit(args[at]));
    else if (isVariadic) divert(count, args => takes(args[at]) && wouldPack(args));
  }
}

// What respondsTo gives, which scripts test for its truth.
const MetaMethods = $privateClass('List', $ObjectClass, { asBoolean$0() { return true; } });

function $respondsTo(object, name) {
  let type = $classOf(object);
  if (type.variants[name] !== undefined) return $new(MetaMethods);
  while (type.isDeclared && $hasOnlyOwnInterfaces(type) && !type.staticNames.includes(name)) type = type.parent;
  const mayHaveIt = type !== $ObjectClass || $isObjectMethod(name) || [0, 1, 2].any$1(count => $responds(object, name, count));
  return mayHaveIt ? $refuse(`Asking whether a ${$typeName(object)} responds to ${name}`) : [];
}

// A method with @Memoized. Each object has its own results.
function $memoized(method, count) {
  const key = $symbol('results');
  return function (...given) {
    const args = given.slice(0, count);
    if (args.includes($omitted)) $refuse('Leaving out an argument of a @Memoized method');
    const results = this[key] ??= {};
    if (!results.containsKey$1(args)) results.put$2(args, $apply(method, this, args));
    return results.get$1(args);
  };
}

// Object's clone.
function $shallowCopy(object) {
  if ($distance($classOf(object), $type('java.lang.Cloneable')) < 0) $raise('java.lang.CloneNotSupportedException', $classOf(object).name);
  const copy = $new($classOf(object));
  for (const key of $ownKeys(object, 1)) {
    if (key !== 'identity') copy[key] = object[key];
  }
  return copy;
}
