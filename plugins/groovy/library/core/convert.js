// Casts, the as operator, and what else changes a value's type. A class may have the
// static from$(value, how), which gives undefined for what it does not convert.
'use strict';

function $convert(value, name, how) {
  if (name === '()') return (...args) => value != null && $kind(value) <= $ARRAY_LIST ? $noSuchMethod($classOf(value).name, 'call', args) : $invoke(value, 'call', args);
  const type = $type(name);
  if (how >= $BY_CALL && $argumentDistance(value, name) < 0) {
    if ($isInstance(value, $List) && (value.size$0() === 0 || value.size$0() === 1 && $argumentDistance(value.get$1(0), name) >= 0)) $refuse('Spreading a list over one parameter');
    if (how === $BY_BRIDGE) $refuse('An argument that does not fit a type parameter');
    if (how === $BY_CONSTRUCTION) $raiseRoughly('GroovyRuntimeException', `Could not find matching constructor that takes a ${$typeName(value)} for its parameter of type ${type.name}`);
    $raiseRoughly('MissingMethodException', `No signature of method takes a ${$typeName(value)} for its parameter of type ${type.name}`);
  }
  if (value == null) return type.boxed === undefined ? null : nullAsPrimitive(type, how);
  if (how === $BY_AS && type.isInterface && !type.isDeclared && $kind(value) === $RECORD && (type.isFunctional || type.wrapsClosures)) return $convert($onlyClosure(value, type), name, how);
  if (type.isFunctional && typeof value === 'function') value.standsForInterface = true;
  if (type.isFunctional && typeof value === 'function' || $isInstance(value, type.boxed ?? type)) return value;
  return how === $BY_AS ? value.asType$1(type) : $convertTo(value, type, how);
}

// These two have the type already, but as makes another of them.
function $copiedByAs(value, type) {
  if (type === $CharSequence) return $isText(value) || !$isInstance(value, type) || $classOf(value).isDeclared ? value : $show(value);
  return $classOf(value).name === 'java.util.LinkedHashSet' ? type.new$1(value) : value;
}

const nullAsPrimitive = (type, how) => {
  if (type.kind === $BOOLEAN) return false;
  if (how === $BY_AS || type.kind === $CHARACTER) $refuse(`Converting null to ${type.name}`);
  $raise('GroovyCastException', `Cannot cast object 'null' with class 'null' to class '${type.name}'. Try '${type.boxed.name}' instead`);
};

// Converts a value that is neither null nor of the type.
function $convertTo(value, type, how) {
  const kind = $kind(value);
  if (type === $String) return how === $BY_AS || kind !== $RECORD ? $isObject(value) ? $textOrNull(value, $show) : $show(value) : $refuse('Casting a map to String');
  if (type.kind === $BOOLEAN) return how === $BY_AS && $isText(value) ? $show(value) !== '' : $truth(value);
  if (type.kind !== undefined) return toNumber(value, type, how);
  if (kind === $CLOSURE && type.isFunctional) return $convert(value, type.name, how);
  const result = type.from$ === undefined ? undefined : type.from$(value, how);
  if (result !== undefined) return result;
  // Groovy may make a proxy for an interface, an array of one value, or a class of its name.
  const isSure = $classOf(value).isDeclared ? !$isInstance(value, $Iterable) && type.element === undefined && !(how === $BY_AS && isContainer(type)) :
    kind < $STRING ? !(how === $BY_AS && type.isInterface) : how !== $BY_AS && $isText(value) && type.element === undefined && type !== $Class;
  return isSure ? $cannotCast(value, type) : $refuse(`Converting a ${$typeName(value)} to ${type.getSimpleName$0()}`);
}

const isContainer = type => $distance(type, $Iterable) >= 0 || $distance(type, $Map) >= 0;

function $cannotCast(value, type) {
  const message = `Cannot cast object '${$javaText(value)}' with class '${$classOf(value).name}' to class '${type.name}'`;
  ($isObject(value) && !$isText(value) ? $raiseRoughly : $raise)('GroovyCastException', message);
}

const toNumber = (value, type, how) => {
  if (how === $BY_AS && type.kind === $DOUBLE && $isNumber(value)) return value.toDouble$0();
  if ($kind(value) <= $CHARACTER) return $toKind(value, type.kind);
  if ($isText(value)) {
    const text = $show(value);
    if (how === $BY_AS && type.kind !== $CHARACTER) return $parseNumber(text.trim$0(), type.kind);
    if (text.length === 1) return $toKind(text.charCodeAt(0), type.kind);
  }
  $refuseCounter(value);
  if (type.kind === $CHARACTER && $isObject(value) && !$isText(value)) $refuse(`Converting a ${$typeName(value)} to a character`);
  return $cannotCast(value, type);
};

// Arrays. One is a dense array of the VM, with its class's prototype.

function $arrayClass(element) {
  if (element.arrayClass === undefined) {
    const type = $newClass(`[${element.letter ?? (element.element === undefined ? `L${element.name};` : element.name)}`, $JavaArray, [], undefined, false);
    type.element = element;
    type.from$ = arrayFrom;
    element.arrayClass = type;
    if (element.boxed !== undefined) $restrictArrayClass(type);
  }
  return element.arrayClass;
}

// Makes an ArrayList, whose values all have the type, into an array.
function $javaArray(element, list) { return $morph(list, $arrayClass(element).prototype); }

function $convertElement(value, element, how) {
  if (value == null) return element.boxed === undefined ? null : nullAsPrimitive(element, how);
  if ($isInstance(value, element.boxed ?? element)) return value;
  return how === $BY_AS ? value.asType$1(element) : $convertTo(value, element, how);
}

function arrayFrom(value, how) {
  if ($kind(value) >= $STRING && !$isConvertible(value)) return undefined;
  const list = [], element = this.element, isByAs = how === $BY_AS && $isCollection(value);
  for (const item of value) {
    if (item != null && (!isByAs || $kind(item) === $FLOAT && element.boxed !== undefined)) list.push($convertElement(item, element, $BY_ASSIGNMENT));
    else list.push($convertElement(isByAs && $isObject(item) && $isInstance(item, $CharSequence) ? $show(item) : item, element, $BY_AS));
  }
  return $javaArray(element, list);
}

function $arrayOfSize(type, sizes, depth) {
  const size = $convertElement(sizes[depth], $type('int'), $BY_ASSIGNMENT), element = type.element;
  if (size < 0) $raise('NegativeArraySizeException', `${size}`);
  const zero = element.boxed === undefined ? null : $convertElement(0, element, $BY_ASSIGNMENT), list = [];
  for (let i = 0; i < size; i++) list[i] = depth + 1 < sizes.length ? $arrayOfSize(element, sizes, depth + 1) : zero;
  return $javaArray(element, list);
}
