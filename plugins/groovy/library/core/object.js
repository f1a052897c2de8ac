// The methods of every value, of null, of booleans and of classes.
'use strict';

$statics($ObjectClass, { new$0() { return $new($ObjectClass); } });

let identities = 0;

$methods($ObjectClass, {
  invokeMissing$(name, args) { return $invokeSeldom(this, $typeName(this), name, args); },
  // A constant can be read through an instance, as in calendar.YEAR.
  readMissing$(name) {
    const type = $classOf(this);
    return !type.isDeclared && name.matches$1('[A-Z][A-Z\\d_]*') ? $getProperty(type, name) : $refuse(`The property ${$typeName(this)}.${name}`);
  },
  writeMissing$(value, name) { $refuse(`Assigning the property ${$typeName(this)}.${name}`); },
  hasProperty$(name) { return $hasMember(this, name); },
  show$() { return $show(this.toString$0()); },
  javaText$() { return $show(this.toString$0()); },
  // Java's equals, which Groovy hides from scripts behind a looser one for collections.
  same$(other) { return this.equals$1(other); },
  equalsLoosely$(other) { return this.equals$1(other); },
  // What JsonOutput writes in its place: null, a boolean, a number, a text, a record or an ArrayList.
  json$() { $refuse(`Writing a ${$typeName(this)} as JSON`); },

  getClass$0() { return $classOf(this); },
  toString$0() {
    if (!$isObject(this)) return $show(this);
    if (!$classOf(this).isDeclared) $refuse(`The text of a ${$typeName(this)}`);
    return `${$classOf(this).name}@${$Integer.toHexString$1(this.hashCode$0())}`;
  },
  equals$1(other) { return $isObject(this) ? this === other : $same(this, other); },
  // An identity's hash is as arbitrary as the JVM's. A class of the library with its own equals would have its own hash.
  hashCode$0() {
    if ($method(this, 'equals$1') !== $ObjectClass.prototype.equals$1 && !$classOf(this).isDeclared && !$isJavaArray(this)) $refuse(`The hash of a ${$typeName(this)}`);
    return this.identity ??= $Math.imul(++identities, 0x61C88647) >>> 1;
  },
  is$1(other) { return $is(this, other); },
  isCase$1(value) { return $same(this, value); },
  asBoolean$0() { return $isObject(this) || $truth(this); },
  asType$1(type) { return $isInstance(this, $argument(type, $Class).boxed ?? type) ? this : $convertTo(this, type, $BY_AS); },
  getAt$1(name) { return $isText(name) && $truth(name) ? $getProperty(this, $show(name)) : this.invokeMissing$('getAt', [name]); },
  putAt$2(name, value) { return $isText(name) ? $setProperty(this, $show(name), value) : this.invokeMissing$('putAt', [name, value]); },
  with$1(closure) { return $withDelegate($closureArgument(closure), this)(this); },
  with$2(returnsSelf, closure) { return $booleanArgument(returnsSelf) ? this.tap$1(closure) : this.with$1(closure); },
  tap$1(closure) {
    this.with$1(closure);
    return this;
  },
  sleep$1(millis) { $sleep(millis); },
  use$2(category, closure) { return $use(category, closure); },
  print$1(value) { $print($show(value)); },
  println$0() { $printLine(''); },
  println$1(value) { $printLine($show(value)); },
});

const onNull = what => $raise('NullPointerException', `Cannot ${what} on null object`);

// A loop over null gives the object that stands in for null, which JsonOutput writes as {}.
let standIn;

const isNull = value => $plainNull(value) == null;

const loopOverNull = closure => {
  $closureArgument(closure);
  if (standIn !== undefined) return standIn;
  standIn = $new($NullObject);
  $define(standIn, { getClass$0: $refuseClass, json$: () => ({}), toString$0: () => 'null', asBoolean$0: () => false, equals$1: isNull, is$1: isNull });
  return standIn;
};

function $plainNull(value) { return value === standIn ? null : value; }

$methods($NullObject, {
  // Groovy lets null have the methods of Object, and some of them may be missing here.
  invokeMissing$(name, args) { return $isObjectMethod(name) ? $refuseMethod('null', name, args) : onNull(`invoke method ${name}()`); },
  readKey$(name) { onNull(`get property '${name}'`); },
  writeKey$(value, name) { onNull(`set property '${name}'`); },
  getAt$1(index) { return $isList(index) && index.isEmpty$0() ? $refuseArgument(index) : onNull('invoke method getAt()'); },
  putAt$2() { onNull('invoke method putAt()'); },
  hashCode$0() { onNull('invoke method hashCode()'); },
  asType$1(type) { return $argument(type, $Class) && null; },
  iterator$0() { return [].iterator$0(); },
  each$1(closure) { return loopOverNull(closure); },
  eachWithIndex$1(closure) { return loopOverNull(closure); },
  plus$1(other) { return $isText(other) ? `null${other}` : $raise('NullPointerException', `Cannot execute null+${$javaText(other)}`); },
  with$1(closure) { return $withDelegate($closureArgument(closure), null)(null); },
});

function $isObjectMethod(name) {
  return ` addShutdownHook any asBoolean asType clone collect dump each eachWithIndex every find findAll findIndexOf findIndexValues
    findLastIndexOf findResult getAt getMetaClass getMetaPropertyValues getProperties getProperty grep hasProperty identity inject inspect
    invokeMethod is isCase isNotCase iterator metaClass notify notifyAll print printf println putAt respondsTo setMetaClass setProperty sleep
    split sprintf stream tap toString use wait with withCloseable withTraits `.replaceAll('\n', ' ').includes(` ${name} `);
}

$methods($Boolean, {
  and$1(other) { return $booleanArgument(other) && this; },
  or$1(other) { return $booleanArgument(other) || this; },
  xor$1(other) { return $booleanArgument(other) !== this; },
  implies$1(other) { return $booleanArgument(other) || !this; },
  booleanValue$0() { return this; },
  toBoolean$0() { return this; },
  compareTo$1(other) { return $booleanArgument(other) === this ? 0 : this ? 1 : -1; },
  hashCode$0() { return this ? 1231 : 1237; },
});

$statics($Boolean, {
  $TRUE: true,
  $FALSE: false,
  parseBoolean$1(text) { return text != null && $textArgument(text).length === 4 && $show(text).toLowerCase() === 'true'; },
  valueOf$1(value) { return typeof value === 'boolean' ? value : this.parseBoolean$1(value); },
  toString$1(value) { return $show($booleanArgument(value)); },
  compare$2(a, b) { return $booleanArgument(a).compareTo$1(b); },
});

$methods($Class, {
  invokeMissing$(name, args) {
    if (name === 'new') return this.element !== undefined && args.length === 1 ? $arrayOfSize(this, args, 0) : $instantiate(this, args);
    const owner = this.isDeclared ? $staticOwner(this.parent, name) ?? $staticOwner(this.parent, name, `${name}$${args.length}`) : undefined;
    if (owner === undefined) return $invokeSeldom(this, $simpleName(this), name, args);
    return owner.privates.includes(name) ? $refusePrivate(owner, name) : $invoke(owner, name, args);
  },
  readMissing$(name) { return this.isDeclared ? $readField(this, name) : $readSeldom(this, name); },
  writeMissing$(value, name) { return this.isDeclared ? $writeField(this, name, value) : $refuse(`Assigning ${this.getSimpleName$0()}.${name}`); },
  hasProperty$(name) { return this.isDeclared && ($findField(this, name)?.field.isStatic || $staticGetter(this, name) !== undefined); },
  json$() { $refuse('Writing a class as JSON'); },

  getName$0() { return this === $Closure ? $refuse("The name of a closure's class") : this.name; },
  getSimpleName$0() { return this === $Closure ? this.getName$0() : $simpleName(this); },
  getCanonicalName$0() { return this.element === undefined ? this.getName$0().replaceAll('$', '.') : `${this.element.getCanonicalName$0()}[]`; },
  toString$0() { return this.boxed !== undefined ? this.name : `${this.isInterface ? 'interface' : 'class'} ${this.isDeclared ? this.name : this.getName$0()}`; },
  isCase$1(value) { return $isInstance(value, $Class) ? this.isAssignableFrom$1(value) : $isInstance(value, this); },
  isInstance$1(value) { return $isInstance(value, this); },
  isAssignableFrom$1(type) { return $distance($argument(type, $Class), this) >= 0; },
  isArray$0() { return this.element !== undefined; },
  isEnum$0() { return this.constants !== undefined; },
  isInterface$0() { return this.isInterface; },
});
