// The classes that a script declares, from the descriptions that its lowering makes.
'use strict';

// The parts of a field's description, and its flags.
const NAME = 0, KEY = 1, TYPE = 2, FLAGS = 3, ZERO = 4, KIND = 5;
const STATIC = 1, FINAL = 2, PROPERTY = 4, PUBLIC = 8, HIDDEN_SETTER = 16;
const ACCESSOR = 8, CONFIGURABLE = 4;
const NULL_REJECTED = 'Cannot assign null to a property of type';

// Declares a class. As in Java, its static initializer runs when it is first used.
function $declareClass(description) {
  const type = $buildClass(description), initializer = description.staticInitializer;
  if (initializer === null) return $publish(type);
  $putOwn($globalThis, type.name, ACCESSOR | CONFIGURABLE, () => {
    try {
      $publish(type);
      $call(initializer, type);
    } catch (e) {
      $refuse(`An exception in the static initializer of ${type.name} (${$typeName($caught(e))})`);
    }
    return type;
  }, undefined);
}

// A @Singleton is made after the static fields have their values, and before the static blocks run.
function $startSingleton(type) {
  if (type.isEager) type.getInstance$0();
}

function $newAnonymous(description, args) {
  const type = $buildClass(description);
  type.inheritsConstructors = true;
  $statics(type, anonymousStatics);
  return $instantiate(type, args);
}

// Each object of an anonymous class has its own copy of the class, whose methods hold its variables.
const anonymousStatics = {
  equals$1(other) { return $classOf(other) === $Class && other.name === this.name; },
  hashCode$0() { return $hash(this.name); },
  isInstance$1(value) { return this.equals$1($classOf(value)); },
};

function $buildClass(description) {
  const interfaces = [], keyword = description.keyword;
  for (const name of description.interfaces) interfaces.push($type(name));
  const base = $type(description.parent);
  for (const other of interfaces) if (!other.isInterface && !other.isDeclared && other !== $ObjectClass) $refuse(`Extending ${other.name}`);
  const type = $newClass(description.name, base, interfaces, undefined, keyword === 'interface' || keyword === 'trait');
  type.isTrait = keyword === 'trait';
  type.abstracts = description.abstracts;
  type.isDeclared = true;
  type.isAbstract = description.isAbstract || type.isInterface || description.isInner; // which all lack a plain constructor
  type.wrapsClosures = type.isInterface && $isFunctional(type);
  type.fields = description.fields;
  type.getters = description.getters; // the names of the properties that its own methods read
  type.initializer = description.initializer;
  type.constructors = description.constructors;
  type.staticNames = [];
  type.variants = $create(base.variants ?? null);
  type.isException = base.prototype.initialize$ !== undefined;
  if (keyword !== 'script') {
    if (!base.isDeclared) $methods(type, $declaredMethods);
    if ($distance(base, $HashMap) >= 0) $extendMap(type, description.methods);
    for (const other of interfaces) inheritDefaults(type, other);
    overrideWithDefaults(type, interfaces, []);
    if (interfaces.length > 0 && interfaces.any$1(other => other.isTrait)) $applyTraits(type);
    if (keyword === 'enum') $makeEnum(type);
    else $statics(type, declaredStatics);
  }
  for (const field of type.fields) addField(type, field);
  if ((keyword === 'class' || keyword === 'record') && description.annotations.InheritConstructors === undefined) addShortcuts(type);
  if (keyword === 'record' || description.annotations.size$0() > 0) $transform(type, keyword, description.annotations);
  if (description.hasHooks || base.hasHooks || type.traits?.any$1(trait => trait.hasHooks)) type.hasHooks = true;
  addMethods(type, description.methods);
  for (const name of description.predicates) preferPredicate(type.prototype, name);
  if (type.hasHooks) $addHooks(type);
  return type;
}

const inheritDefaults = (type, from) => {
  for (let source = from; source !== $ObjectClass; source = source.parent) {
    for (const key of $ownKeys(source.prototype, 1)) {
      const present = type.prototype[key];
      if (present === $ObjectClass.prototype[key] && (source.isDeclared || !' toString$0 equals$1 hashCode$0 show$ javaText$ '.includes(` ${key} `))) {
        type.prototype[key] = source.prototype[key];
      }
    }
    for (const other of source.interfaces) inheritDefaults(type, other);
  }
};

// Groovy makes a trait of a script's interface with default methods: the last one wins, also over the parent class.
const overrideWithDefaults = (type, interfaces, seen) => {
  for (const source of interfaces) {
    if (!source.isDeclared || source.isTrait) continue;
    const isRepeated = seen.includes(source) || $distance(type.parent, source) >= 0;
    seen.push(source);
    overrideWithDefaults(type, source.interfaces, seen);
    for (const key of $ownKeys(source.prototype, 1)) {
      if ($ownAttributes(source.variants, key.slice(0, key.lastIndexOf('$'))) < 0 || type.prototype[key] === source.prototype[key]) continue;
      if (isRepeated) $refuse(`Inheriting an overridden default method of ${source.name} twice`);
      type.prototype[key] = source.prototype[key];
    }
    for (const name of $ownKeys(source.variants, 1)) {
      const own = source.variants[name], others = type.variants[name]?.findAll$1(old => !own.any$1(variant => sameTypes(variant, old))) ?? [];
      type.variants[name] = [...own, ...others];
      type.variants = $create(type.variants); // for its own
    }
  }
};

// Groovy assigns a property by reflection, which has its own exception for a null in place of a number.
function $checkAssignable(value, typeName) {
  if (value == null && typeName !== '' && typeName !== 'boolean' && $type(typeName).boxed !== undefined) $raiseRoughly('IllegalArgumentException', `${NULL_REJECTED} ${typeName}`);
  return value;
}

// Holds if an assignment threw because the property is read-only or takes no null.
function $isRejection(thrown, name, value) {
  if ($typeName(thrown) === 'ReadOnlyPropertyException') return thrown.message?.includes(`: ${name} for `);
  return value == null && thrown.roughMessage?.startsWith(NULL_REJECTED);
}

const converted = (value, field) => field[TYPE] === '' ? value : $cast(value ?? $checkAssignable(value, field[TYPE]), field[KIND], field[TYPE]);

// The VM finds the setter of name for Name too, which Groovy does not.
const refuseSpelling = property => $refuse(`Assigning ${property} by the setter of ${beanName(property)}`);

const addField = (type, field) => {
  const key = field[KEY], flags = field[FLAGS], home = flags & STATIC ? type : type.prototype;
  if (flags & STATIC) type[key] = field[ZERO];
  if (!(flags & PROPERTY)) return;
  const name = $capitalized(field[NAME]), get = function () { return this[key]; };
  home[`get${name}$0`] = get;
  if (field[TYPE] === 'boolean') home[`is${name}$0`] = get;
  if (flags & FINAL) return;
  const misspelling = name === field[NAME] ? null : name;
  home[`set${name}$1`] = function (value, property) {
    if (property === misspelling) refuseSpelling(property);
    this[key] = property !== undefined || field[TYPE] === '' ? converted(value, field) : $convert(value, field[TYPE], $BY_CALL);
  };
};

const sameTypes = (a, b) => a[1].join() === b[1].join();

const addMethods = (type, methods) => {
  const statics = type.staticVariants = $create(null), names = [];
  for (const [name, isStatic, variant] of methods) {
    const table = isStatic ? statics : type.variants, variants = [variant];
    if ($ownAttributes(table, name) < 0) (isStatic ? type.staticNames : names).push(name);
    for (const other of table[name] ?? []) {
      if (!sameTypes(other, variant)) variants.push(other);
      else if (other[2].length > variant[2].length) $refuse(`Overriding ${name}, which has default arguments,`);
    }
    table[name] = variants;
  }
  for (const name of names) install(type.prototype, name, type.variants[name], type.hasHooks);
  for (const name of type.staticNames) {
    if (type.variants[name]?.any$1(own => statics[name].any$1(other => other[1].length === own[1].length))) $refuse(`Overloading ${name} with a static method and another`);
    inheritStatics(type, name, statics[name]);
    install(type, name, statics[name]);
  }
  for (const name of names) if (type.variants[name].any$1(variant => variant[1].includes('') || $isVariadic(variant[1])) && hasLibraryRival(type, name)) $preferLibrary(type, name);
  // The VM reads the property x by isX(), but Groovy does only if that returns a boolean.
  for (const name of names) {
    if (name.startsWith('is') && name[2] < 'a' && !type.getters.any$1(getter => $capitalized(getter) === name.slice(2))) {
      type.prototype[`get${name.slice(2)}$0`] ??= () => $refuse(`Reading a property by ${name}(), which is not declared boolean,`);
    }
  }
};

// A call that no static method of a class takes goes to its ancestor's.
const inheritStatics = (type, name, variants) => {
  let owner = type.parent;
  while (owner.isDeclared && !owner.staticNames.includes(name)) owner = owner.parent;
  if (!owner.isDeclared) return;
  const takesNull = ([, types, optional]) => types.length - optional.length === 1 && (types[0] === '' || $type(types[0]).boxed === undefined);
  if (variants.any$1(variant => variant[1].length - variant[2].length === 1) && !variants.any$1(variant => $isVariadic(variant[1]))) {
    type[`${name}$0`] = () => variants.any$1(takesNull) ? $refuse(`Calling ${name}() where Groovy would pass null to that of ${type.name}`) : $invoke(owner, name, []);
  }
  for (const [, types] of variants) type[`${name}$${types.length}`] = (...args) => $invoke(owner, name, args);
};

const hasLibraryRival = (type, name) => $isObjectMethod(name) || type.interfaces.length > 0 && $distance(type, $Iterable) >= 0;

// Where a class has both, the property x is a boolean isX() and not getX().
const preferPredicate = (home, name) => {
  const key = `get${name.slice(2)}$0`, getter = home[key];
  if (getter === undefined || home[`${name}$0`] === undefined) return;
  home[key] = function (property) { return $call(property === undefined ? getter : this[`${name}$0`], this); };
};

const methodMissing = (target, owner, name, args) => target.methodMissing$ === undefined ? $noSuchMethod(owner, name, args) : target.methodMissing$(name, args);

// Holds if a count of arguments leaves no overload to choose but this one, which checks their types itself.
const standsAlone = (variants, variant) => {
  for (const other of variants) {
    if (other[2].length > 0 || $isVariadic(other[1]) || other !== variant && other[1].length === variant[1].length) return false;
  }
  return true;
};

// Installs a method under each count of arguments that its variants take.
const install = (home, name, variants, hasHooks) => {
  const dispatcher = (inherited, count) => function (...args) {
    if (args.length > count) args.pop(); // the VM also hands any getter or setter the property's name
    const chosen = $chooseVariant(variants, args);
    if (chosen !== undefined) return $apply(chosen.method, this, chosen.args);
    return inherited === undefined ? methodMissing(this, $typeName(this), name, args) : $apply(inherited, this, args);
  };
  for (const variant of variants) {
    const types = variant[1], optional = variant[2], key = `${name}$${types.length}`;
    if (standsAlone(variants, variant) && (home[key] === undefined && !hasHooks || types.join('') === '')) {
      home[key] = variant[0];
      continue;
    }
    if ($isVariadic(types)) home[`${name}$any`] = dispatcher();
    for (let count = types.length - optional.length; count <= types.length; count++) home[`${name}$${count}`] = dispatcher(home[`${name}$${count}`], count);
  }
  if (name.startsWith('set')) convertAssignments(home, name, variants);
};

// Assigning a property converts the value for its setter, which calling the setter does not.
const convertAssignments = (home, name, variants) => {
  const setters = variants.findAll$1(variant => variant[1].length === 1), setter = home[`${name}$1`];
  if (setters.every$1(variant => variant[1][0] === '')) return;
  const suffix = name.slice(3), misspelling = suffix === '' || beanName(suffix) === suffix ? null : suffix;
  home[`${name}$1`] = function (value, property) {
    if (property === undefined) return $call(setter, this, value);
    if (property === misspelling) refuseSpelling(property);
    if (setters.length === 1) return $call(setter, this, $convertElement($checkAssignable(value, setters[0][1][0]), $type(setters[0][1][0]), $BY_ASSIGNMENT));
    return $chooseVariant(setters, [value]) === undefined ? $refuse(`Assigning a ${$typeName(value)} by an overloaded setter`) : $call(setter, this, value);
  };
};

// Objects.

function $clearFields(type, object) {
  if (type.parent.isDeclared) $clearFields(type.parent, object);
  if (type.traits !== undefined && !type.isTrait) for (const trait of type.traits) $clearFields(trait, object);
  for (const field of type.fields) {
    if (!(field[FLAGS] & STATIC)) object[field[KEY]] = field[ZERO];
  }
}

function $allocate(type) {
  const object = type.isException ? $error(type.prototype) : $new(type);
  $clearFields(type, object);
  return object;
}

const noSuchConstructor = (type, args) => $raiseRoughly('GroovyRuntimeException', `Could not find matching constructor for: ${type.name}(${$typeNames(args)})`);

// A constructor that is called on its class makes its own object. One argument may be a map of properties instead.
const addShortcuts = type => {
  if (type.isAbstract || type.isException) return;
  type.blank = $allocate(type);
  for (const variant of type.constructors) {
    const construct = variant[0], count = variant[1].length;
    if (!standsAlone(type.constructors, variant)) continue;
    type[`new$${count}`] = count !== 1 ? construct : value => $isMap(value) ? $instantiate(type, [value]) : $call(construct, type, value);
  }
};

function $instantiate(type, args) {
  if (type.isDeclared && !type.isAbstract && type.constants === undefined) return $constructAs(type, type.blank === undefined ? $allocate(type) : $copyBlank(type), args);
  if (type.isDeclared || type.prototype.initialize$ === undefined) return $invokeSeldom(type, type.getSimpleName$0(), 'new', args);
  return $constructAs(type, $newException(type), args);
}

function $newInner(type, outer, args) {
  const object = $allocate(type);
  object.outer = outer;
  return $constructAs(type, object, args);
}

function $enumConstant(type, body, name, args) {
  const own = body === null ? type : $buildClass(body);
  own.isEnumBody = own.inheritsConstructors = body !== null;
  return $constructAs(own, $addConstant(type, $allocate(own), name), args);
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
  if (type.argumentsByName !== undefined && args.length === 1 && $kind(args[0]) === $RECORD && constructors.any$1(variant => variant[1].length === 1 && variant[1][0] === '')) {
    $refuse(`A map as the one untyped argument of ${type.name}`);
  }
  const only = constructors.length === 1 && !type.inheritsConstructors ? constructors[0] : undefined;
  if (only?.[1].length === args.length && !(args.length === 1 && $kind(args[0]) === $RECORD) && !$isVariadic(only[1])) {
    $apply(only[0], object, args);
    return object;
  }
  const chosen = constructors.length === 0 ? undefined : $chooseVariant(constructors, args);
  if (chosen !== undefined) $apply(chosen.method, object, chosen.args);
  else if (type.inheritsConstructors || constructors.length === 0 && args.length === 0) $constructSuper(type, object, args);
  else if (args.length === 1 && $isInstance(args[0], $Map)) constructFromMap(type, object, args[0]);
  else if (args.length === 0 && only?.[1].length === 1) $refuse(`Leaving out the one argument of the constructor of ${type.name}`);
  else noSuchConstructor(type, args);
  return object;
}

function $constructSuper(type, object, args) {
  if (type.isException && !type.parent.isDeclared && args.length === 1 && args[0] == null) $refuse('super(null) in an exception, which Groovy finds ambiguous,');
  if (args.length === 1 && !type.inheritsConstructors && $isMap(args[0]) && type.parent.isDeclared && !type.parent.inheritsConstructors && $chooseVariant(type.parent.constructors, args) === undefined) {
    $refuse(`Passing a map to super, where ${type.parent.name} has no constructor for one,`);
  }
  if (type.parent !== $ObjectClass || args.length > 0) $constructAs(type.parent, object, args);
  if (type.initializer !== null) $call(type.initializer, object);
  if (type.traits !== undefined) $initializeTraits(type, object);
}

const constructFromMap = (type, object, map) => {
  if (type.argumentsByName !== undefined) return $constructAs(type, object, type.argumentsByName(map));
  $constructAs(type, object, []);
  const values = map.values$();
  let i = 0;
  for (const key of map.keys$()) $setProperty(object, $show(key), values[i++]);
};

function $findField(type, name) {
  for (; type.isDeclared; type = type.parent) {
    for (const field of type.fields) {
      if (field[NAME] === name) return { field, type };
    }
    for (const other of type.interfaces) {
      const found = $findField(other, name);
      if (found !== undefined) return found;
    }
  }
}

// An object of a nested class passes what it lacks on to the class around it.
const isNested = type => type.name.includes('$');

const locate = (target, name) => {
  const isClass = $classOf(target) === $Class, type = isClass ? target : $classOf(target), found = $findField(type, name);
  if (found !== undefined && (found.field[FLAGS] & STATIC || !isClass)) return found;
  if (name === 'properties' || isClass || isNested(type) || type.isException || type.prototype.ordinal$0 !== undefined) $refuse(`The property ${type.name}.${name}`);
  $raiseRoughly('MissingPropertyException', `No such property: ${name} for class: ${type.name}`);
};

const holderOf = (target, name) => $findField($classOf(target), name) === undefined ? $refuse(`The field ${$typeName(target)}.@${name}`) : target;

function $readField(target, name) {
  const { field, type } = locate(target, name);
  if (!(field[FLAGS] & STATIC)) return target[field[KEY]];
  const getter = `get${$capitalized(name)}`;
  return type.staticNames.includes(getter) && type[`${getter}$0`] !== undefined ? $invoke(type, getter, []) : type[field[KEY]];
}

const readOnly = (type, name) => $raise('ReadOnlyPropertyException', `Cannot set readonly property: ${name} for class: ${type.name}`);

function $writeField(target, name, value) {
  const { field, type } = locate(target, name);
  if (field[FLAGS] & FINAL) readOnly(type, name);
  (field[FLAGS] & STATIC ? type : target)[field[KEY]] = converted(value, field);
}

// The names of a class's own properties, and if asked of its public fields.
function $propertyNames(type, withPublic) {
  const names = [];
  for (const field of type.fields) {
    if (!(field[FLAGS] & STATIC) && field[FLAGS] & (withPublic ? PROPERTY | PUBLIC : PROPERTY)) names.push(field[NAME]);
  }
  return names;
}

// A property is listed under the name that its getter gives: Name as name, but URL as URL.
const beanName = name => name.length > 1 && name[1] !== name[1].toLowerCase() ? name : name[0].toLowerCase() + name.slice(1);

// Groovy lists a class's own fields in their order, and then all other properties by name.
const propertiesOf = (object, isForJSON) => {
  const own = $classOf(object), properties = {}, others = isForJSON ? [] : ['class'];
  if (own.prototype.readKey$ !== undefined) $refuse(`Listing the properties of ${own.name}`);
  for (let type = own; type.isDeclared; type = type.parent) {
    if (type.isException || type !== own && $propertyNames(type, true).length > $propertyNames(type, false).length) $refuse(`Listing the properties of ${own.name}`);
    for (const source of [type, ...type.traits ?? []]) {
      const isOdd = field => field[FLAGS] & STATIC || source !== own && (source.isTrait || !(field[FLAGS] & PROPERTY)) || field[NAME][0] === '$';
      if (!isForJSON && (source.fields.any$1(isOdd) || source.staticNames.any$1(name => name.startsWith('get')))) $refuse(`Listing the properties of ${own.name}`);
      const names = $propertyNames(source, false);
      if (!isForJSON && names.any$1(name => beanName(name) !== name)) $refuse(`Listing the properties of ${own.name}`);
      others.push(...$propertyNames(source, !source.isTrait).collect$1(name => names.includes(name) ? beanName(name) : name), ...source.getters);
      for (const field of source.fields) {
        if (field[FLAGS] & (STATIC | HIDDEN_SETTER) || !source.variants[`set${$capitalized(field[NAME])}`]?.any$1(variant => variant[1].length === 1) || others.includes(field[NAME])) continue;
        others.push(source === own ? field[NAME] : $refuse(`Listing the properties of ${own.name}`)); // a setter makes a property of a private field
      }
    }
  }
  for (const type of own.interfaces) {
    const hasTraitConstants = type.isDeclared && !type.isTrait && type.fields.length > 0 && $ownKeys(type.variants, 1).length > 0;
    if (hasTraitConstants || type.getters?.any$1(name => !others.includes(name))) $refuse(`Listing the properties of ${own.name}`);
  }
  for (const field of own.fields) {
    if (!isForJSON || others.includes(field[NAME])) properties.put$2(field[NAME], null);
  }
  for (const name of others.sort$0()) properties.put$2(name, null);
  if (isForJSON) properties.remove$1('declaringClass');
  for (const name of properties.keys$()) {
    try {
      properties.put$2(name, $getProperty(object, name));
    } catch (e) {
      if (isForJSON || !$isInstance($caught(e), $type('java.lang.Exception'))) throw e;
      properties.remove$1(name); // getProperties leaves out what fails
    }
  }
  return properties;
};

function $hasOnlyOwnInterfaces(type) { return type.interfaces.every$1(other => other.isUntracked && !other.isFunctional || other.isDeclared && $hasOnlyOwnInterfaces(other)); }

// What a method falls back on: a static one, one that takes a null, or a property that holds a closure.
function $invokeDeclared(target, name, args) {
  const type = $classOf(target);
  for (let owner = type; owner.isDeclared; owner = owner.parent) {
    if (owner.staticNames.includes(name)) return $invoke(owner, name, args);
    const accessed = owner.fields.find$1(field => field[FLAGS] & STATIC && field[FLAGS] & PROPERTY && ['get', 'set', 'is'].any$1(verb => verb + $capitalized(field[NAME]) === name));
    if (accessed != null) return $findField(owner.parent, accessed[NAME]) === undefined ? $invoke(owner, name, args) : $refuse(`Calling ${name}(), whose field hides another,`);
  }
  if ((name === 'values' || name === 'valueOf') && $isInstance(target, $Enum)) return $invoke(target.enumType, name, args);
  if (args.length === 0 && type.variants?.[name] !== undefined && $responds(target, name, 1)) return $invoke(target, name, [null]);
  if (args.length === 1 && type.variants?.[name] !== undefined && $isInstance(args[0], $List)) $refuse(`Spreading a list over the parameters of ${name}`);
  if (type.hasHooks && type.parent !== $Script ? $hasMember(target, name) : target.hasProperty$(name)) return $invoke($getProperty(target, name), 'call', args);
  let root = type;
  while (root.isDeclared && $hasOnlyOwnInterfaces(root)) root = root.parent;
  const isSure = (root === $ObjectClass || root === $Script || type.parent === $Script) && !$isObjectMethod(name) && (!isNested(type) || type.hasHooks);
  return isSure ? methodMissing(target, type.name, name, args) : $refuseMethod(type.name, name, args);
}

// What hasProperty gives, which scripts test for its truth.
const MetaProperty = $newClass('groovy.lang.MetaBeanProperty', $ObjectClass, [], undefined, false);

const metaProperty = (object, name) => {
  let type = $classOf(object);
  if ($findField(type, name) !== undefined) return $new(MetaProperty);
  while (type.isDeclared && type.interfaces.length === 0) type = type.parent;
  const suffix = $capitalized(name), mayBeOne = type !== $ObjectClass || name === '' || object.hasProperty$(name) || $responds(object, `set${suffix}`, 1) ||
    $isObjectMethod(`get${suffix}`) || $classOf(object).staticNames.length > 0 || $classOf(object).parent.isDeclared;
  return mayBeOne ? $refuse(`Asking whether a ${$typeName(object)} has the property ${name}`) : null;
};

// A get(String) answers for the properties that its class lacks.
const hasGenericGetter = object => $classOf(object).variants.get?.any$1(variant => variant[1][0] === 'java.lang.String' && variant[1].length - variant[2].length <= 1) ?? false;

const $declaredMethods = {
  hasProperty$(name) { return $hasMember(this, name) || hasGenericGetter(this) && $refuse(`The name ${name} in a delegate that has get(String)`); },
  readAttribute$(name) { return $readField(holderOf(this, name), name); },
  writeAttribute$(value, name) { $writeField(holderOf(this, name), name, value); },
  getProperty$1(name) { return $getProperty(this, $textArgument(name)); },
  setProperty$2(name, value) { $setProperty(this, $textArgument(name), value); },
  invokeMethod$2(name, args) { return $invoke(this, $textArgument(name), $isJavaArray(args) ? $listOf(args) : args == null || $isList(args) ? $refuseArgument(args) : [args]); },
  respondsTo$1(name) { return $respondsTo(this, $textArgument(name)); },
  withCloseable$1(closure) { return $isInstance(this, $type('java.lang.AutoCloseable')) ? $call($type('java.io.Reader').prototype.withCloseable$1, this, closure) : this.invokeMissing$('withCloseable', [closure]); },
  hasProperty$1(name) { return metaProperty(this, $textArgument(name)); },
  invokeMissing$(name, args) { return $invokeDeclared(this, name, args); },
  readMissing$(name) { return hasGenericGetter(this) && $findField($classOf(this), name) === undefined ? this.get$1(name) : $readField(this, name); },
  writeMissing$(value, name) {
    const found = $findField($classOf(this), name);
    if (found === undefined && this.set$2 !== undefined) $refuse(`Assigning the property ${name} through set()`);
    if (found === undefined && $hasMember(this, name)) readOnly($classOf(this), name);
    if (found !== undefined && found.field[FLAGS] & STATIC) $setProperty(found.type, name, value); // which may have a setter
    else $writeField(this, name, value);
  },
  json$() { return this.constantName ?? ($isInstance(this, $Iterable) || $isInstance(this, $type('java.util.Iterator')) ? $listOf(this) : propertiesOf(this, true)); },
  getProperties$0() { return this.constantName === undefined && this.outer === undefined ? propertiesOf(this, false) : $refuse(`Listing the properties of ${$typeName(this)}`); },
};

// Where a map does not fit its class, as would make a proxy of it.
const constructByCast = (type, value, how) => {
  const isMap = $isInstance(value, $Map);
  try {
    return $instantiate(type, isMap ? [value] : value);
  } catch (e) {
    const thrown = $caught(e), name = $typeName(thrown);
    if (!$isInstance(thrown, $type('java.lang.Exception'))) throw e;
    if (isMap && how === $BY_AS) $refuse(`Converting a map that does not fit ${type.name} (${name})`);
    $raiseRoughly('GroovyCastException', `Cannot cast a ${$typeName(value)} to class '${type.name}' due to a ${name}`);
  }
};

const declaredStatics = {
  from$(value, how) {
    if (this.isInterface) return $implement(this, value, how);
    if (this.isAbstract) return undefined;
    return $isInstance(value, $Map) || $kind(value) === $ARRAY_LIST ? constructByCast(this, value, how) : undefined;
  },
  new$0() { return $instantiate(this, []); },
  new$1(a) { return $instantiate(this, [a]); },
  new$2(a, b) { return $instantiate(this, [a, b]); },
  new$3(a, b, c) { return $instantiate(this, [a, b, c]); },
};

$defineClass('java.lang.Record');
