// The fields and properties of a script's classes.
'use strict';

// A property is listed under the name that its getter gives: Name as name, but URL as URL.
function $beanName(name) { return name.length > 1 && name[1] !== name[1].toLowerCase() ? name : name.slice(0, 1).toLowerCase() + name.slice(1); }

// An assignment that an object rejects goes on to a closure's next owner or delegate.
function $isRejection(thrown) { return thrown === nullRejection || $isInstance(thrown, $type('groovy.lang.GroovyRuntimeException')); }

let nullRejection; // the last one thrown

const readOnly = (type, name) => $raise('ReadOnlyPropertyException', `Cannot set readonly property: ${name} for class: ${type.name}`);

// Groovy assigns a property by reflection, which has its own exception for a null in place of a number.
function $checkAssignable(value, typeName) {
  if (value != null || typeName === '' || typeName === 'boolean' || $type(typeName).boxed === undefined) return value;
  nullRejection = $newException($type('java.lang.IllegalArgumentException'));
  nullRejection.roughMessage = `Cannot assign null to a property of type ${typeName}`;
  throw nullRejection;
}

const converted = (value, field) => field.type === '' ? value : $cast(value ?? $checkAssignable(value, field.type), field.kind, field.type);

// The VM finds the setter of name for Name too, which Groovy does not.
const refuseSpelling = property => $refuse(`Using ${property} for the property ${$beanName(property)}`);

function $addField(type, field) {
  const key = field.key, home = field.isStatic ? type : type.prototype;
  if (field.isStatic) type[key] = field.zero;
  if (!field.isProperty) return;
  const name = field.suffix, misspelling = name === field.name ? null : name;
  if (!field.hasGetter) {
    home[`get${name}$0`] = function () { return this[key]; };
    if (field.type === 'boolean') home[`is${name}$0`] = home[`get${name}$0`];
  }
  if (field.isFinal || field.hasSetter) return;
  home[`set${name}$1`] = function (value, property) {
    if (property === misspelling) refuseSpelling(property);
    this[key] = property !== undefined || field.type === '' ? converted(value, field) : $convert(value, field.type, $BY_CALL);
  };
}

// Assigning a property converts the value for its setter, which calling the setter does not.
function $convertAssignments(home, name, variants) {
  const setters = variants.findAll$1(variant => $fewest(variant) <= 1 && variant[1].length > 0), setter = home[`${name}$1`];
  if (setters.length === 0) return;
  const suffix = name.slice(3), misspelling = $beanName(suffix) === suffix ? null : suffix, typeName = setters[0][1][0];
  home[`${name}$1`] = function (value, property) {
    if (property === undefined) return $call(setter, this, value);
    if (property === misspelling) refuseSpelling(property);
    if (setters.length === 1) return $call(setter, this, typeName === '' ? value : $convertElement($checkAssignable(value, typeName), $type(typeName), $BY_ASSIGNMENT));
    return $chooseVariant(setters, [value]) === undefined ? $refuse(`Assigning a ${$typeName(value)} by an overloaded setter`) : $call(setter, this, value);
  };
}

function $findField(type, name) {
  if (!type.isDeclared) return undefined;
  for (const field of type.fields) {
    if (field.name === name) return { field, type };
  }
  let found = $findField(type.parent, name);
  for (const other of type.interfaces) {
    const rival = $findField(other, name);
    if (found === undefined || rival !== undefined && $distance(rival.type, found.type) > 0) found = rival;
    else if (rival !== undefined && $distance(found.type, rival.type) < 0) $refuse(`The field ${name}, which ${type.name} inherits twice,`);
  }
  return found;
}

// The class that has the members of an object or of a class.
function $homeOf(target) { return $classOf(target) === $Class ? target : $classOf(target); }

// Gives the field of an object or a class, and the object that holds its value.
const locate = (target, name, isHidden) => {
  const type = $homeOf(target), found = $findField(type, name);
  if (found === undefined || !found.field.isStatic && target === type) return noSuchProperty(target, name);
  if (found.type !== type && isHidden(found.field)) $refusePrivate(found.type, name);
  found.holder = found.field.isStatic ? found.type.ready ?? $initialize(found.type) : target;
  return found;
};

const isPrivate = field => field.isPrivate;

const noSuchProperty = (target, name) => {
  const type = $homeOf(target);
  if ($beanName(name) !== name && $hasMember(target, $beanName(name))) refuseSpelling(name);
  if (name === 'properties' || type === target || $isNested(type) || type.isException || type.prototype.ordinal$0 !== undefined) $refuse(`The property ${type.name}.${name}`);
  $raiseRoughly('MissingPropertyException', `No such property: ${name} for class: ${type.name}`);
};

// A static accessor of a class or of its ancestor, bound to that class.
function $staticAccessor(type, name, count) {
  const key = `${name}$${count}`, owner = $staticOwner(type, name, key);
  return owner === undefined ? undefined : (...args) => $apply(owner[key], owner.ready ?? $initialize(owner), args);
}

function $staticGetter(type, name) { return $staticAccessor(type, `get${$capitalized(name)}`, 0) ?? $staticAccessor(type, `is${$capitalized(name)}`, 0); }

// These two serve a property for which the VM finds no field and no accessor.

function $readField(target, name) {
  const getter = $staticGetter($homeOf(target), name);
  if (getter !== undefined) return getter(name);
  const { field, holder } = locate(target, name, isPrivate);
  return holder[field.key];
}

function $writeField(target, name, value) {
  const type = $homeOf(target), setter = $staticAccessor(type, `set${$capitalized(name)}`, 1);
  if (setter !== undefined) return setter(value, name);
  if ($findField(type, name) === undefined && $hasMember(target, name)) {
    return hasPublicGetter(type, name) && !$isNested(type) ? readOnly(type, name) : $refuse(`Assigning the property ${name}, which has no setter,`);
  }
  const found = locate(target, name, isPrivate);
  if (found.field.isFinal) readOnly(found.type, name);
  found.holder[found.field.key] = converted(value, found.field);
}

const hasPublicGetter = (type, name) => type.isDeclared && (type.getters.includes(name) || [type.parent, ...type.interfaces].any$1(above => hasPublicGetter(above, name)));

// The operator .@, for which the field behind a property is private too.
const locateAttribute = (target, name) => {
  const found = $findField($classOf(target), name);
  if (found === undefined || $findField(found.type.parent, name) !== undefined) $refuse(`The field ${$typeName(target)}.@${name}`);
  return locate(target, name, field => field.isPrivate || field.isProperty);
};

function $readAttribute(target, name) {
  const { field, holder } = locateAttribute(target, name);
  return holder[field.key];
}

function $writeAttribute(target, name, value) {
  const { field, type, holder } = locateAttribute(target, name);
  holder[field.key] = field.isFinal || type.variants[`set${field.suffix}`]?.length > 1 ? $refuse(`Assigning the field ${name} with .@`) : converted(value, field);
}

// A class's own code reads its private field in any of its objects.
function $readPrivate(target, type, name) { return $isInstance(target, type) ? target[`#${name}`] : $getProperty(target, name); }

// Its closures and inner classes do only in an object of exactly that class.
function $exactly(object, type, name) { return $classOf(object) === type ? object : $refusePrivate(type, name); }

// A trait assigns its own field by a call in some forms, and by a cast in others.
function $checkTraitValue(value, typeName) { return $argumentDistance(value, typeName) < 0 ? $refuse(`Assigning a ${$typeName(value)} to a trait's field of type ${typeName}`) : value; }

// The names of a class's own properties, and if asked of its public fields.
function $propertyNames(type, withPublic) {
  const names = [];
  for (const field of type.fields) {
    if (!field.isStatic && (field.isProperty || withPublic && field.isPublic)) names.push(field.name);
  }
  return names;
}
