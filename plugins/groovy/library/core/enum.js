// Enums, both the library's and those that a script declares.
'use strict';

// Gives a class the statics of an enum. $addConstant then adds to it.
function $makeEnum(type) {
  type.constants = [];
  $statics(type, enumStatics);
  return type;
}

function $addConstant(type, constant, name) {
  constant.constantName = name;
  constant.ordinal = type.constants.length;
  constant.enumType = type;
  type.constants.push(constant);
  return constant;
}

// Defines an enum of the library. Its constants are names with spaces between them.
function $defineEnum(name, constants, interfaces = []) {
  const type = $makeEnum($defineClass(name, $Enum, interfaces));
  for (const constant of constants.split(' ')) type[`$${constant}`] = $addConstant(type, $new(type), constant);
  return type;
}

const allOf = type => type.isConstructing ? $refuse(`Listing the constants of ${type.name} in its constructor`) : type.constants.slice();

const enumStatics = {
  from$(value) { return $isText(value) ? (this.isDeclared ? $initialize(this) : this).valueOf$1(value) : undefined; },
  getMIN_VALUE$0() { return this.isDeclared && this.constants.length > 0 ? this.constants[0] : $readSeldom(this, 'MIN_VALUE'); },
  getMAX_VALUE$0() { return this.isDeclared && this.constants.length > 0 ? this.constants.at(-1) : $readSeldom(this, 'MAX_VALUE'); },
  values$0() { return $javaArray(this, allOf(this)); },
  iterator$0() { return allOf(this).iterator$0(); },
  valueOf$1(name) {
    if (name == null) $raise('NullPointerException', 'Name is null');
    for (const constant of this.constants) {
      if (constant.constantName === $textArgument(name)) return constant;
    }
    $raise('IllegalArgumentException', `No enum constant ${this.getCanonicalName$0()}.${name}`);
  },
};

const neighbour = (constant, by) => {
  const all = constant.enumType.constants;
  return all[(constant.ordinal + by + all.length) % all.length];
};

$methods($Enum, {
  json$() { return this.constantName; },
  name$0() { return this.constantName; },
  ordinal$0() { return this.ordinal; },
  toString$0() { return this.constantName; },
  compareTo$1(other) { return this.ordinal - $argument(other, this.enumType).ordinal; },
  getDeclaringClass$0() { return this.enumType; },
  next$0() { return neighbour(this, 1); },
  previous$0() { return neighbour(this, -1); },
});
