// Listing the properties of a script's object, as JsonOutput and getProperties do, and asking for one.
'use strict';

// Groovy lists a class's own fields in their order, and then all other properties by name.
function $propertiesOf(object, isForJSON) {
  const own = $classOf(object), properties = {}, others = isForJSON ? [] : ['class'], hidden = [];
  const refuse = () => $refuse(`Listing the properties of ${own.name}`);
  if (own.prototype.readKey$ !== undefined || !isForJSON && own.argumentsByName !== undefined) refuse();
  for (let type = own; type.isDeclared; type = type.parent) {
    if (type.isException || type !== own && $propertyNames(type, true).length > $propertyNames(type, false).length) refuse();
    for (const source of [type, ...type.traits ?? []]) {
      const names = $propertyNames(source, false);
      if (!isForJSON && (source.hidden.length > 0 || source.fields.any$1(field => isOdd(field, source, own)) || source.staticNames.any$1(name => name.startsWith('get') || name.startsWith('is')))) refuse();
      for (const name of source.hidden) hidden.push(source.isTrait || own.variants[`set${$capitalized(name)}`] !== source.variants[`set${$capitalized(name)}`] && others.includes(name) ? refuse() : name);
      others.push(...$propertyNames(source, !source.isTrait).collect$1(name => names.includes(name) ? $beanName(name) : name), ...source.getters);
      for (const field of source.fields) {
        if (field.isFinal && field.hasSetter) refuse();
        if (!field.isStatic && field.hasSetter && !others.includes(field.name) && !hidden.includes(field.name)) others.push(source === own ? field.name : refuse()); // a setter makes a property of a private field
      }
    }
  }
  for (const type of own.interfaces) {
    const hasTraitConstants = type.isDeclared && !type.isTrait && type.fields.length > 0 && $ownKeys(type.variants, 1).length > 0;
    if (hasTraitConstants || type.getters?.any$1(name => !others.includes(name))) refuse();
  }
  for (const field of own.fields) {
    if (!isForJSON || others.includes(field.name)) properties.put$2(field.name, null);
  }
  for (const name of others.sort$0()) properties.put$2(name, null);
  for (const name of hidden) properties.remove$1(name);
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
}

// Holds for a field that getProperties treats in a way of its own.
const isOdd = (field, source, own) =>
  field.isStatic || source !== own && (source.isTrait || !field.isProperty) || field.name[0] === '$' || field.isProperty && $beanName(field.name) !== field.name;

// What hasProperty gives, which scripts test for its truth.
const MetaProperty = $newClass('groovy.lang.MetaBeanProperty', $ObjectClass, [], undefined, false);

function $metaProperty(object, name) {
  let type = $classOf(object);
  const found = $findField(type, name);
  if (found !== undefined) return found.field.isPrivate && found.type !== type ? $refusePrivate(found.type, name) : $new(MetaProperty);
  while (type.isDeclared && type.interfaces.length === 0) type = type.parent;
  const suffix = $capitalized(name), mayBeOne = type !== $ObjectClass || name === '' || object.hasProperty$(name) || $responds(object, `set${suffix}`, 1) ||
    $isObjectMethod(`get${suffix}`) || $classOf(object).staticNames.length > 0 || $classOf(object).parent.isDeclared;
  return mayBeOne ? $refuse(`Asking whether a ${$typeName(object)} has the property ${name}`) : null;
}
