// The classes that a script declares, from the descriptions that its lowering makes.
'use strict';

function $declareClass(description) { $awaitInitialization($publish($buildClass(description))); }

// Each object of an anonymous class has its own copy of the class, whose methods hold its variables. Scripts see only the first copy.
const firstCopies = $create(null);

function $newAnonymous(description, args) {
  const type = $buildClass(description);
  type.inheritsConstructors = true;
  type.prototype.getClass$0 = firstCopy;
  $statics(firstCopies[type.name] ??= type, anonymousStatics);
  return $instantiate(type, args);
}

function firstCopy() { return firstCopies[$classOf(this).name]; }

const refuseName = () => $refuse('The name of an anonymous class');

const anonymousStatics = {
  isInstance$1(value) { return $classOf(value).name === this.name; },
  isCase$1(value) { return value === this || this.isInstance$1(value); },
  getName$0: refuseName,
  getSimpleName$0: refuseName,
  toString$0: refuseName,
};

function $buildClass(description) {
  const interfaces = [], keyword = description.keyword;
  for (const name of description.interfaces) interfaces.push($type(name));
  if (description.listField != null) interfaces.push($List);
  const base = $type(description.parent);
  for (const other of interfaces) if (!other.isInterface && !other.isDeclared && other !== $ObjectClass) $refuse(`Extending ${other.name}`);
  const type = $newClass(description.name, base, interfaces, undefined, keyword === 'interface' || keyword === 'trait');
  type.ready = undefined;
  type.isTrait = keyword === 'trait';
  type.abstracts = description.abstracts;
  type.isDeclared = true;
  type.isAbstract = description.isAbstract || type.isInterface || description.isInner; // which all lack a plain constructor
  type.wrapsClosures = type.isInterface && $isFunctional(type);
  type.fields = description.fields;
  type.getters = description.getters; // the names of the properties that its own public methods read
  type.hidden = description.hidden; // of those with an accessor that is not public
  type.privates = description.privates; // of its private methods, if it has subclasses
  type.initializer = description.initializer;
  type.staticInitializer = description.staticInitializer;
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
    if (base.privates?.length > 0) $withholdPrivates(type, base);
    if (keyword === 'enum') $makeEnum(type);
    else $statics(type, $declaredStatics);
    if (description.listField != null) $delegateToList(type, description);
  }
  for (const field of type.fields) $addField(type, field);
  if ((keyword === 'class' || keyword === 'record') && description.annotations.InheritConstructors === undefined) $addShortcuts(type);
  if (keyword === 'record' || description.annotations.size$0() > 0) $transform(type, keyword, description.annotations);
  if (description.hasHooks || base.hasHooks || type.traits?.any$1(trait => trait.hasHooks)) type.hasHooks = true;
  $addMethods(type, description.methods, description.predicates);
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
      const own = source.variants[name], others = type.variants[name]?.findAll$1(old => !own.any$1(variant => $sameTypes(variant, old))) ?? [];
      type.variants[name] = [...own, ...others];
      type.variants = $create(type.variants); // for its own
    }
  }
};

function $hasOnlyOwnInterfaces(type) { return type.interfaces.every$1(other => other.isUntracked && !other.isFunctional || other.isDeclared && $hasOnlyOwnInterfaces(other)); }

const $declaredMethods = {
  hasProperty$(name) { return $hasMember(this, name) || hasGenericGetter(this) && $refuse(`The name ${name} in a delegate that has get(String)`); },
  readAttribute$(name) { return $readAttribute(this, name); },
  writeAttribute$(value, name) { $writeAttribute(this, name, value); },
  getProperty$1(name) { return $getProperty(this, $textArgument(name)); },
  setProperty$2(name, value) { $setProperty(this, $textArgument(name), value); },
  invokeMethod$2(name, args) { return $invoke(this, $textArgument(name), $isJavaArray(args) ? $listOf(args) : args == null || $isList(args) ? $refuseArgument(args) : [args]); },
  respondsTo$1(name) { return $respondsTo(this, $textArgument(name)); },
  withCloseable$1(closure) { return $isInstance(this, $type('java.lang.AutoCloseable')) ? $call($type('java.io.Reader').prototype.withCloseable$1, this, closure) : this.invokeMissing$('withCloseable', [closure]); },
  hasProperty$1(name) { return $metaProperty(this, $textArgument(name)); },
  invokeMissing$(name, args) { return $invokeDeclared(this, name, args); },
  readMissing$(name) { return hasGenericGetter(this) && $findField($classOf(this), name) === undefined ? this.get$1(name) : $readField(this, name); },
  writeMissing$(value, name) {
    if (this.set$2 !== undefined && $findField($classOf(this), name) === undefined) $refuse(`Assigning the property ${name} through set()`);
    $writeField(this, name, value);
  },
  json$() { return this.constantName ?? ($isInstance(this, $Iterable) || $isInstance(this, $type('java.util.Iterator')) ? $listOf(this) : $propertiesOf(this, true)); },
  getProperties$0() { return this.constantName === undefined && this.outer === undefined ? $propertiesOf(this, false) : $refuse(`Listing the properties of ${$typeName(this)}`); },
};

// A get(String) answers for the properties that its class lacks.
const hasGenericGetter = object => $classOf(object).variants.get?.any$1(variant => variant[1][0] === 'java.lang.String' && $fewest(variant) <= 1) ?? false;

$defineClass('java.lang.Record');
