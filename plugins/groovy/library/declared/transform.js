// provides: $transform $inRecord
// Records, and the annotations that add methods to a class. A class's own methods replace these.
'use strict';

function $transform(type, keyword, annotations) {
  const names = $propertyNames(type, false), isImmutable = annotations.containsKey$1('Immutable');
  const shared = annotations.Canonical ?? annotations.Immutable;
  if (keyword === 'record') addRecordMethods(type, names);
  for (const [name, add, known] of [
    ['ToString', addToString, 'includeNames includePackage ignoreNulls includes excludes includeFields includeSuper includeSuperProperties cache'],
    ['EqualsAndHashCode', addEquality, 'includes excludes includeFields callSuper cache'],
    ['TupleConstructor', addTupleConstructor, 'includes excludes includeSuperProperties'],
    ['MapConstructor', addMapConstructor, ''],
    ['Sortable', addOrder, 'includes excludes reversed'],
    ['Singleton', addInstance, 'lazy strict'],
    ['Builder', addBuilder, 'includes excludes'],
    ['AutoClone', addClone, ''],
  ]) {
    const isShared = add === addToString || add === addEquality || add === addTupleConstructor;
    if ((annotations[name] ?? (isShared ? shared : undefined)) === undefined) continue;
    const options = isShared ? (shared ?? {}).plus$1(annotations[name] ?? {}) : annotations[name];
    for (const option of options.keys$()) {
      const isAnothers = annotations[name]?.[option] === undefined && ['includeNames', 'includePackage', 'ignoreNulls', ...isImmutable ? ['copyWith', 'knownImmutableClasses', 'knownImmutables'] : []].includes(option);
      if (option === 'cache' && !isImmutable || !known.split(' ').includes(option) && !isAnothers) $refuse(`The option ${option} of @${name}`);
    }
    if (type.prototype.readKey$ !== undefined) $refuse(`@${name} on a class that has its own getProperty`);
    if (type.parent.isDeclared && name === 'TupleConstructor' && isImmutable) $refuse('@Immutable on a subclass');
    const inherited = options.includeSuperProperties ? inheritedNames(type.parent, add === addToString) : [];
    const fields = options.includeFields ? type.fields.findAll$1(field => !field.isStatic && !field.isProperty).collect$1(field => field.name) : [];
    const ofTraits = add === addToString ? type.traits?.slice().reverse().collectMany$1(trait => [...$propertyNames(trait, false), ...trait.getters]) ?? [] : [];
    if (add === addToString && fields.length + ofTraits.length + inherited.length > 0 && (type.getters.length > 0 || fields.length > 0 && inherited.length + ofTraits.length > 0)) {
      $refuse('@ToString on this mix of getters, fields and inherited properties');
    }
    if (add === addToString && options.includes === undefined && type.hidden.any$1(own => !names.includes(own) && !type.getters.includes(own))) {
      $refuse('@ToString beside an accessor that is not public');
    }
    const added = add === addToString ? ['toString'] : add === addEquality ? ['equals', 'hashCode'] : [];
    if (type.traits?.any$1(trait => added.any$1(method => trait.variants[method] !== undefined))) $refuse(`@${name} beside a trait that has its method`);
    if (add === addEquality && keyword === 'record') $refuse('@EqualsAndHashCode on a record');
    const all = add === addTupleConstructor ? [...inherited, ...names] : [...names, ...ofTraits, ...fields, ...inherited], picked = chosen(all, options);
    add(type, add === addEquality ? all.findAll$1(own => picked.includes(own)) : picked, options, isImmutable);
  }
  type.inheritsConstructors = annotations.containsKey$1('InheritConstructors');
  if (isImmutable) makeImmutable(type, names);
  if (isImmutable && shared.copyWith) {
    type.prototype.copyWith$1 = function (changes) {
      const values = names.collect$1(name => $mapArgument(changes).containsKey$1(name) ? changes.get$1(name) : $getProperty(this, name));
      return $equals(values, valuesOf(this, type, names)) ? this : $instantiate(type, [[names, values].transpose$0().collectEntries$0()]);
    };
  }
}

const inheritedNames = (type, isNearestFirst) => {
  if (!type.isDeclared) return [];
  if (type.getters.length > 0 && isNearestFirst || type.traits !== undefined) $refuse(`includeSuperProperties with the getters of ${type.name}`);
  const own = $propertyNames(type, false), above = inheritedNames(type.parent, isNearestFirst);
  return isNearestFirst ? [...own, ...above] : [...above, ...own];
};

const nameList = value => $isText(value) ? $show(value).replaceAll(' ', '').split(',') : value;

const chosen = (names, { includes, excludes }) => {
  const result = [];
  for (const name of includes === undefined ? names : nameList(includes)) {
    if (!name.includes('$') && (excludes === undefined || !nameList(excludes).includes(name))) result.push(name);
  }
  return result;
};

// A field that is no property is read directly, though for equality only if it has no getter.
const valueOf = (object, type, name, isForText) => {
  const field = $findField(type, name)?.field;
  if (field === undefined && !$hasMember(object, name)) $refuse(`Including ${name}, which is no property of ${type.name},`);
  return field?.isProperty === false && !field.isStatic && (isForText || !field.hasGetter) ? object[field.key] : $getProperty(object, name);
};

const valuesOf = (object, type, names) => {
  const values = [];
  for (const name of names) values.push(valueOf(object, type, name));
  return values.includes(object) ? $refuse(`Comparing or hashing a ${type.name} that holds itself`) : values;
};

const fieldOf = (type, name) => $findField(type, name).field;

const addToString = (type, names, options) => $methods(type, {
  toString$0() {
    const parts = [];
    for (const name of options.includes === undefined ? [...names, ...chosen(type.getters, options).minus$1($propertyNames(type, false))] : names) {
      const value = valueOf(this, type, name, true);
      if (value != null || !options.ignoreNulls) parts.push(`${options.includeNames ? `${name}:` : ''}${value === this ? '(this)' : type.argumentsByName === undefined ? $show(value) : $javaText(value)}`);
    }
    if (options.includeSuper) parts.push(`${options.includeNames ? 'super:' : ''}${$invokeSuper(type.parent, this, 'toString', [])}`);
    return `${options.includePackage === false ? type.name.slice(type.name.lastIndexOf('.') + 1) : type.name}(${parts.join(', ')})`;
  },
});

const addEquality = (type, names, { callSuper }) => $methods(type, {
  canEqual$1(other) { return $isInstance(other, type); },
  equals$1(other) {
    return this === other || $isInstance(other, type) && $truth(other.canEqual$1(this)) &&
      $equals(valuesOf(this, type, names), valuesOf(other, type, names)) && (!callSuper || $invokeSuper(type.parent, this, 'equals', [other]));
  },
  hashCode$0() {
    let hash = 127;
    for (const value of valuesOf(this, type, names)) {
      if (typeof value === 'boolean' || $isInstance(value, $JavaArray)) hash = $Math.imul(hash, 59) + (typeof value === 'boolean' ? value ? 79 : 97 : $hash($listOf(value))) | 0;
      else hash = $Math.imul(hash, 59) + $hash(value) | 0;
    }
    return callSuper ? $Math.imul(hash, 59) + $invokeSuper(type.parent, this, 'hashCode', []) | 0 : hash;
  },
});

const assigned = (value, field) => field.type === '' ? value : $cast(value, field.kind, field.type);

const isCopiedOut = value => $isJavaArray(value) || $isObject(value) && $classOf(value).name === 'java.util.Date';

// What an @Immutable class keeps of a value.
const frozen = (value, name, { knownImmutables, knownImmutableClasses }) => {
  if ($isInstance(value, $Collection) || $isInstance(value, $Map)) return value.asImmutable$0();
  const type = $classOf(value), isKnown = knownImmutables !== undefined || knownImmutableClasses !== undefined;
  if (type.isDeclared && !type.isImmutable && !$isInstance(value, $Enum) && !isKnown) $refuse(`A ${type.name} as the property ${name} of an @Immutable class, which Groovy rejects,`);
  return isCopiedOut(value) ? value.clone$0() : value;
};

const addTupleConstructor = (type, names, options, isImmutable) => {
  if (type.constructors.length > 0) return;
  const fields = names.collect$1(name => fieldOf(type, name)), types = [], optional = [];
  for (const field of fields) {
    if (!isImmutable) optional.push(types.length);
    types.push(field.type);
  }
  const defaults = fields.collect$1(field => field.computed), hasDefaults = defaults.any$1(code => code != null);
  if (isImmutable && type.fields.any$1(field => field.computed != null && !names.includes(field.name))) $refuse('Leaving a property with a computed value out of an @Immutable constructor');
  const construct = function (...args) {
    for (let i = 0; !isImmutable && i < args.length; i++) { // as the only constructor, it is called unchecked
      if (args[i] === $omitted || types[i] === '' || $kind(args[i]) === fields[i].kind) continue;
      args[i] = types[i].endsWith('[]') && args[i] != null && !$isInstance(args[i], $type(types[i])) ? $refuseArgument(args[i]) : $convert(args[i], types[i], $BY_CONSTRUCTION);
    }
    for (let i = 0; hasDefaults && i < names.length; i++) {
      if (i === args.length) args.push($omitted);
      if (args[i] === $omitted && defaults[i] != null) args[i] = $call(defaults[i], this);
    }
    $constructSuper(type, this, []);
    for (let i = 0; i < args.length; i++) {
      if (args[i] !== $omitted) this[fields[i].key] = assigned(args[i], fields[i]);
    }
    for (let i = 0; isImmutable && i < names.length; i++) {
      const key = fields[i].key, given = args[i];
      if (given == null || given === $omitted || given === this[key]) this[key] = frozen(this[key], names[i], options); // a conversion comes last, and thaws it
    }
  };
  if (isImmutable) type.constructors.push([construct, [], []]);
  type.constructors.push([construct, types, optional]);
  const takesMap = types[0] === '' || types.length > 1 && ['java.util.Map', 'java.util.HashMap', 'java.util.AbstractMap'].includes(types[0]);
  if (takesMap && !isImmutable) type.constructors.push([function (map) { constructByName(this, map); }, ['java.util.LinkedHashMap'], []]);
  const constructByName = (object, map) => {
    $call(construct, object);
    for (const key of map.keys$()) {
      const field = $findField(type, key)?.field;
      if (field?.isFinal && names.includes(key)) object[field.key] = assigned(map.get$1(key), field);
      else $setProperty(object, key, map.get$1(key));
    }
  };
  if (isImmutable) type.constructors.push([function (map) { $apply(construct, this, byName(type, names, map, () => true)); }, ['java.util.Map'], []]);
};

const addMapConstructor = (type, names) => {
  if (type.constructors.any$1(variant => variant[1].length === 1 && variant[1][0].endsWith('Map'))) $refuse('@MapConstructor beside another constructor that takes a map');
  type.constructors.push([function (map) {
    $constructSuper(type, this, []);
    for (const key of map?.keys$() ?? []) {
      if (!names.includes(key)) $refuse(`The unknown named argument ${key} of ${type.name}`);
    }
    for (const name of names) {
      const field = fieldOf(type, name);
      if (map?.containsKey$1(name)) this[field.key] = assigned(map.get$1(name), field);
    }
  }, ['java.util.Map'], []]);
};

const addOrder = (type, names, { reversed }) => {
  if (type.traits?.any$1(trait => trait.fields.length > 0)) $refuse('@Sortable beside a trait with fields');
  const by = name => (a, b) => $compare($getProperty(reversed ? b : a, name), $getProperty(reversed ? a : b, name));
  type.interfaces.push($Comparable);
  type.prototype.compareTo$1 = function (other) {
    $argument(other, type);
    return names.findResult$2(0, name => by(name)(this, other) || null);
  };
  for (const name of names) type[`comparatorBy${name.capitalize$0()}$0`] = () => $asComparator(by(name));
};

const addInstance = (type, names, { lazy, strict }) => {
  if (type.constructors.length > 0 && strict !== false) $refuse('A constructor in a @Singleton');
  if (type.constructors.length > 0 && !lazy) $refuse('A constructor in a @Singleton that is not lazy');
  let instance;
  type.getInstance$0 = () => instance ??= $instantiate(type, []);
  type.isEager = !lazy;
  type.new$0 = () => {
    if (lazy) $refuse('Constructing a lazy @Singleton');
    $raise('RuntimeException', `Can't instantiate singleton ${type.name}. Use ${type.name}.instance`);
  };
};

const addBuilder = (type, names) => {
  const Builder = $privateClass(`${type.name}Builder`, $ObjectClass, {
    build$0() {
      const object = $instantiate(type, []);
      for (const name of names) $setProperty(object, name, this.values.containsKey$1(name) ? this.values.get$1(name) : fieldOf(type, name).zero);
      return object;
    },
  });
  for (const name of names) {
    Builder.prototype[`${name}$1`] = function (value) {
      const typeName = fieldOf(type, name).type;
      this.values.put$2(name, typeName === '' ? value : $convert(value, typeName, $BY_CALL));
      return this;
    };
  }
  type.builder$0 = () => {
    const builder = $new(Builder);
    builder.values = {};
    return builder;
  };
};

const addClone = (type, names) => {
  if (type.parent.isDeclared || type.traits !== undefined) $refuse('@AutoClone on a class that inherits fields');
  type.interfaces.push($type('java.lang.Cloneable'));
  type.prototype.clone$0 = function () {
    const copy = $new($classOf(this) === type ? type : $refuse('Cloning a subclass'));
    for (const field of type.fields) {
      const value = this[field.key];
      if (!field.isStatic) copy[field.key] = names.includes(field.name) && $isObject(value) && $responds(value, 'clone', 0) ? value.clone$0() : value;
    }
    return copy;
  };
};

const byName = (type, names, map, isOptional) => {
  for (const key of map.keys$()) {
    if (!names.includes(key)) $refuse(`The unknown named argument ${key} of ${type.name}`);
  }
  const args = [];
  for (const name of names) args.push(map.containsKey$1(name) ? map.get$1(name) : isOptional(args.length) ? $omitted : $refuse(`Leaving out the named argument ${name}`));
  return args;
};

const makeImmutable = (type, names) => {
  if (type.fields.any$1(field => !field.isStatic && !field.isFinal && !field.isProperty && field.name[0] !== '$')) $refuse('A field of an @Immutable class that is neither a property nor final');
  type.isImmutable = true;
  for (const name of names) {
    const key = fieldOf(type, name).key;
    type.prototype[`get${$capitalized(name)}$0`] = function () { return isCopiedOut(this[key]) ? this[key].clone$0() : this[key]; };
    fieldOf(type, name).isFinal = true;
    delete type.prototype[`set${$capitalized(name)}$1`];
  }
};

// Groovy compiles a record's code statically, where a collection's toString may be Java's.
function $inRecord(value) { return $isMap(value) || $isCollection(value) ? $refuse(`Calling toString() on a ${$typeName(value)} in a record`) : value; }

const addRecordMethods = (type, names) => {
  for (const name of names) {
    if (name === 'size' || type.getters.includes(name)) $refuse(`A record's component ${name}, for which it has another method,`);
    const key = fieldOf(type, name).key;
    type.prototype[`${name}$0`] = function () { return this[key]; };
  }
  type.isImmutable = true;
  type.argumentsByName = map => {
    const args = byName(type, names, map, index => type.constructors.length === 1 && type.constructors[0][2].includes(index));
    for (let i = 0; i < args.length; i++) if (args[i] !== $omitted) args[i] = assigned(args[i], fieldOf(type, names[i]));
    return args;
  };
  $methods(type, {
    toString$0() {
      const parts = [];
      for (const name of names) parts.push(`${name}=${$javaText($getProperty(this, name))}`);
      return `${type.getSimpleName$0()}[${parts.join(', ')}]`;
    },
    equals$1(other) {
      if (!$isInstance(other, type)) return false;
      for (const name of names) {
        if (!$same($getProperty(this, name), $getProperty(other, name))) return false;
      }
      return true;
    },
    hashCode$0() {
      let hash = 0;
      for (const value of valuesOf(this, type, names)) hash = $Math.imul(hash, 31) + $hash(value) | 0;
      return hash;
    },
    getAt$1(index) { return $isText(index) ? $getProperty(this, $show(index)) : valuesOf(this, type, names)[$intArgument(index)] ?? $refuseArgument(index); },
    size$0() { return names.length; },
    toList$0() { return valuesOf(this, type, names); },
    toMap$0() {
      const map = {};
      for (const name of names) map.put$2(name, $getProperty(this, name));
      return map;
    },
  });
};
