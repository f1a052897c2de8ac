// provides: $transform
// Records, and the annotations that add methods to a class. A class's own methods replace these.
'use strict';

const KEY = 1, TYPE = 2, FLAGS = 3, FINAL = 2;

function $transform(type, keyword, annotations) {
  const names = $propertyNames(type, false), isImmutable = annotations.containsKey$1('Immutable');
  const shared = annotations.Canonical ?? annotations.Immutable;
  for (const [name, add, known] of [
    ['ToString', addToString, 'includeNames includePackage ignoreNulls includes excludes'],
    ['EqualsAndHashCode', addEquality, 'includes excludes'],
    ['TupleConstructor', addTupleConstructor, 'includes excludes'],
  ]) {
    const options = annotations[name] ?? shared;
    if (options === undefined) continue;
    for (const option of options.keys$()) {
      if (!known.split(' ').includes(option)) $refuse(`The option ${option} of @${name}`);
    }
    if (type.parent.isDeclared && name === 'TupleConstructor' && isImmutable) $refuse('@Immutable on a subclass');
    add(type, chosen(names, options), options, isImmutable);
  }
  type.inheritsConstructors = annotations.containsKey$1('InheritConstructors');
  if (keyword === 'record') addRecordMethods(type, names);
  if (isImmutable) makeImmutable(type, names);
}

const nameList = value => $isText(value) ? $show(value).replaceAll(' ', '').split(',') : value;

const chosen = (names, { includes, excludes }) => {
  const result = [];
  for (const name of includes === undefined ? names : nameList(includes)) {
    if (excludes === undefined || !nameList(excludes).includes(name)) result.push(name);
  }
  return result;
};

const valuesOf = (object, names) => {
  const values = [];
  for (const name of names) values.push($getProperty(object, name));
  return values;
};

const fieldOf = (type, name) => $findField(type, name).field;

const addToString = (type, names, options) => $methods(type, {
  toString$0() {
    const parts = [];
    for (const name of options.includes === undefined ? [...names, ...chosen(type.getters, options)] : names) {
      const value = $getProperty(this, name);
      if (value != null || !options.ignoreNulls) parts.push(`${options.includeNames ? `${name}:` : ''}${value === this ? '(this)' : $show(value)}`);
    }
    return `${type.name}(${parts.join(', ')})`;
  },
});

const addEquality = (type, names) => $methods(type, {
  equals$1(other) { return this === other || $isInstance(other, type) && $equals(valuesOf(this, names), valuesOf(other, names)); },
  hashCode$0() {
    let hash = 127;
    for (const value of valuesOf(this, names)) {
      if (typeof value === 'boolean' || $isInstance(value, $JavaArray)) hash = $Math.imul(hash, 59) + (typeof value === 'boolean' ? value ? 79 : 97 : $hash($listOf(value))) | 0;
      else hash = $Math.imul(hash, 59) + $hash(value) | 0;
    }
    return hash;
  },
});

const addTupleConstructor = (type, names, options, isImmutable) => {
  if (type.constructors.length > 0) return;
  const types = [], optional = [];
  for (const name of names) {
    if (!isImmutable) optional.push(types.length);
    types.push(fieldOf(type, name)[TYPE]);
  }
  const construct = function (...args) {
    $constructSuper(type, this, []);
    for (let i = 0; i < args.length; i++) {
      if (args[i] === $omitted) continue;
      const value = types[i] === '' ? args[i] : $convert(args[i], types[i], $BY_ASSIGNMENT);
      this[fieldOf(type, names[i])[KEY]] = isImmutable && ($isInstance(value, $Collection) || $isInstance(value, $Map)) ? value.clone$0().asImmutable$0() : value;
    }
  };
  if (isImmutable) type.constructors.push([construct, [], []]);
  type.constructors.push([construct, types, optional]);
  if (types[0] === '') type.constructors.push([function (map) { constructByName(this, map); }, ['java.util.LinkedHashMap'], []]);
  const constructByName = (object, map) => {
    $call(construct, object);
    for (const key of map.keys$()) $setProperty(object, key, map.get$1(key));
  };
  if (isImmutable) type.constructors.push([function (map) { $apply(construct, this, byName(type, names, map, $omitted)); }, ['java.util.Map'], []]);
};

const byName = (type, names, map, fallback) => {
  for (const key of map.keys$()) {
    if (!names.includes(key)) $refuse(`The unknown named argument ${key} of ${type.name}`);
  }
  const args = [];
  for (const name of names) args.push(map.containsKey$1(name) ? map.get$1(name) : fallback ?? $refuse(`Leaving out the named argument ${name}`));
  return args;
};

const makeImmutable = (type, names) => {
  for (const name of names) {
    fieldOf(type, name)[FLAGS] |= FINAL;
    delete type.prototype[`set${$capitalized(name)}$1`];
  }
};

const addRecordMethods = (type, names) => {
  for (const name of names) {
    const key = fieldOf(type, name)[KEY];
    type.prototype[`${name}$0`] = function () { return this[key]; };
  }
  type.argumentsByName = map => byName(type, names, map, undefined);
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
      for (const value of valuesOf(this, names)) hash = $Math.imul(hash, 31) + $hash(value) | 0;
      return hash;
    },
    getAt$1(index) { return $isText(index) ? $getProperty(this, $show(index)) : valuesOf(this, names)[$intArgument(index)] ?? $refuseArgument(index); },
    size$0() { return names.length; },
    toList$0() { return valuesOf(this, names); },
    toMap$0() {
      const map = {};
      for (const name of names) map.put$2(name, $getProperty(this, name));
      return map;
    },
  });
};
