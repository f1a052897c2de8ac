// provides: $applyTraits $initializeTraits $invokeNextTrait $isFunctional $implement
// Traits, and the closures and maps that stand for a script's own interfaces.
'use strict';

// Gives a class the members of its traits, of which the last wins. They also win over its parent's.
function $applyTraits(type) {
  const traits = [], mentions = [];
  if (hasDefaultMethods(type)) $refuse('A trait beside an interface with default methods');
  for (const own of type.interfaces) {
    for (const trait of own.isTrait ? [...own.traits ?? [], own] : []) {
      if ($distance(type.parent, trait) >= 0) $refuse(`The trait ${trait.name} on both a class and its parent`);
      if (!traits.includes(trait)) traits.push(trait);
      mentions.push(trait);
    }
  }
  const names = [];
  for (const trait of type.traits = traits) {
    for (const { name } of trait.fields) {
      if (names.includes(name)) $refuse(`Two traits with the field ${name}`);
      names.push(name);
    }
  }
  for (const trait of mentions) {
    for (const name of $ownKeys(trait.variants, 1)) {
      const variants = trait.variants[name], others = type.variants[name]?.findAll$1(old => !variants.any$1(own => $sameTypes(own, old))) ?? [];
      if (variants.length > 1 && variants.any$1(own => own[2].length > 0)) $refuse(`Overloading ${name}, which has default arguments, in a trait`);
      if (others.any$1(old => variants.any$1(own => own[1].length === old[1].length))) $refuse(`Overloading ${name} across traits`);
      type.variants[name] = [...variants, ...others];
    }
    for (const key of $ownKeys(trait.prototype, 1)) {
      const method = trait.prototype[key];
      if (key !== 'class$' && method !== $declaredMethods[key] && !isInherited(trait, key)) type.prototype[key] = method;
    }
  }
  for (const trait of traits) $withholdPrivates(type, trait);
}

const hasDefaultMethods = type => type.interfaces.any$1(other => other.isDeclared && (!other.isTrait && $ownKeys(other.variants, 1).length > 0 || hasDefaultMethods(other)));

const isInherited = (trait, key) => trait.interfaces.any$1(other => other.prototype[key] === trait.prototype[key]);

function $initializeTraits(type, object) {
  for (const trait of type.traits) {
    if (trait.initializer !== null) $call(trait.initializer, object);
  }
}

// What super calls in a trait: one that it extends, the trait before it, or else the parent. In a class that has traits it is the parent.
function $invokeNextTrait(from, self, name, args) {
  let type = from.isTrait ? $classOf(self) : from;
  while (from.isTrait && !type.traits?.includes(from)) type = type.parent;
  const before = from.isTrait ? [...type.traits.slice(0, type.traits.indexOf(from)), ...from.traits ?? []] : type.traits.slice();
  const next = before.reverse().find$1(trait => trait.variants[name] !== undefined);
  const key = `${name}$${args.length}`, inherited = type.parent.prototype[key];
  if (inherited !== $ObjectClass.prototype[key] && $ObjectClass.prototype[key] !== undefined || !from.isTrait && next !== undefined) $refuse(`super.${name}() beside a trait`);
  return $invokeSuper(next ?? type.parent, self, name, args);
}

const OBJECTS_OWN = ' toString$0 equals$1 hashCode$0 ';

// Each is a name, a count of parameters and the type that it returns.
const abstractsOf = type => [...type.abstracts ?? [], ...type.interfaces.collectMany$1(abstractsOf)].findAll$1(([name, count]) => !OBJECTS_OWN.includes(` ${name}$${count} `));

function $isFunctional(type) { return !type.isTrait && $hasOnlyOwnInterfaces(type) && abstractsOf(type).length === 1; }

// Java's proxies convert nothing.
const returned = (value, typeName) => {
  if (typeName === '' || typeName === 'void') return typeName === '' ? value : null;
  const type = $type(typeName);
  if (value == null ? type.boxed === undefined : $isInstance(value, type.boxed ?? type)) return value;
  $raiseRoughly(value == null ? 'NullPointerException' : 'ClassCastException', `A closure gave a ${$typeName(value)}, and its interface returns ${typeName}`);
};

function $implement(type, source, how) {
  const isMap = $isMap(source);
  if (type.isTrait || type.traits !== undefined || how === $BY_AS && $classOf(source).isDeclared) $refuse(`Converting a ${$typeName(source)} to ${type.name}`);
  if (!isMap && typeof source !== 'function' || !$hasOnlyOwnInterfaces(type) || how !== $BY_AS && (isMap || !type.wrapsClosures)) return undefined;
  const proxy = $new($privateClass(type.name, type, {}));
  for (const [name, count, returns] of abstractsOf(type)) {
    proxy[`${name}$${count}`] = (...args) => {
      const closure = isMap ? source.get$1(name) ?? $raise('UnsupportedOperationException') : source;
      return returned($callAsProxy($closureArgument(closure), args.slice(0, count)), returns);
    };
  }
  if ($ownKeys(type.variants, 1).any$1(name => isMap ? source.containsKey$1(name) : !type.wrapsClosures)) $refuse(`Replacing a default method of ${type.name} with a closure`);
  $define(proxy, { json$: $ObjectClass.prototype.json$, invokeMissing$: $ObjectClass.prototype.invokeMissing$, readMissing$: $ObjectClass.prototype.readMissing$ });
  return proxy;
}
