// The operators, where the VM leaves them to the library.
'use strict';

function $truthSlowly(value) { return value.asBoolean$0(); }
function $redoTruth(value) { $redo(value.asBoolean$0()); }
function $redoEquals(left, right) { $redo($equalsSlowly(left, right)); }
function $redoCompare(left, right) { $redo($compareSlowly(left, right)); }

// The text that Groovy shows for an object, as in a GString.
function $showSlowly(value) { return value.show$(); }

// The text that Java's own code gets from toString, as in String.valueOf.
function $javaText(value) { return $isObject(value) ? value.javaText$() : $show(value); }

// The same as one of those, but null where a class's own toString returns null.
function $textOrNull(value, textOf) {
  if (!$isObject(value) || !$classOf(value).isDeclared || value.show$ !== $ObjectClass.prototype.show$) return textOf(value);
  const text = value.toString$0();
  return text == null ? null : $show(text);
}

function $coerceLeft(left, right) { $redo($show(left), right); }
function $coerceRight(left, right) { $redo(left, $show(right)); }

// The unit of a text of one, which compares with numbers and characters.
const asUnit = value => $isText(value) && $show(value).length === 1 ? $show(value).charCodeAt(0) : undefined;

// An AtomicInteger or AtomicLong is a Number that the VM cannot compute with.
function $refuseCounter(value) {
  if ($isObject(value) && $classOf(value).isCounter) $refuse(`Using an ${$typeName(value)} as a number without get()`);
}

// Orders two values that are not null, or gives undefined if Groovy would not.
const order = (left, right) => {
  $refuseCounter(right);
  if ($kind(left) === $CHARACTER && $isText(right) || $isText(left) && $kind(right) === $CHARACTER) return $compare($show(left), $show(right));
  if ($kind(left) <= $CHARACTER) return asUnit(right) === undefined ? undefined : $compare(left, asUnit(right));
  if ($kind(right) <= $CHARACTER && asUnit(left) !== undefined) return $compare(asUnit(left), right);
  if ($isText(left)) return $isText(right) || $kind(left) === $GSTRING ? $compare($show(left), $javaText(right)) : undefined;
  const own = $classOf(left), other = $classOf(right);
  const isRelated = $distance(other, own) >= 0 || $distance(own, other) >= 0 || own.isEnumBody || own.isDeclared && own.parent === other.parent && own.parent.isDeclared;
  return isRelated ? left.compareTo$1(right) : undefined;
};

function $equalsSlowly(left, right) {
  if ($isInstance(left, $Enum)) return left === right;
  if ($kind(left) === $GSTRING && !$isInstance(right, $Comparable)) return false;
  if ($isInstance(left, $Comparable)) return order(left, right) === 0;
  if ($isJavaArray(right) && !$isArray(left) && !$isList(left)) $refuse(`Comparing a ${$typeName(left)} with an array`); // Groovy spreads it over equals
  return left.equalsLoosely$(right);
}

function $compareSlowly(left, right) {
  if ($isObject(left) && left === right) return 0;
  $refuseCounter(left);
  const result = $isInstance(left, $Comparable) ? order(left, right) : undefined;
  if (result !== undefined) return $compare(result, 0);
  if ($classOf(left).isDeclared && $isInstance(left, $Comparable)) $refuse(`Comparing a ${$typeName(left)} with a ${$typeName(right)}`);
  const about = value => `${$classOf(value).name} with value '${$javaText(value)}'`;
  $raise('IllegalArgumentException', `Cannot compare ${about(left)} and ${about(right)}`);
}

// The JVM shares only some equal numbers and strings, and the VM does not know which.
function $is(left, right) {
  if (left == null || right == null) return left == null && right == null;
  if ($isObject(left) || typeof left === 'boolean') return left === right;
  if (!$same(left, right)) return false;
  return $kind(left) === $INTEGER && left >= -128 && left < 128 || $refuse(`Asking whether two equal values of type ${$typeName(left)} are identical`);
}

function $positive(value) { return $isNumber(value) ? value : value.positive$0(); }

function $isIn(value, test) { return $truth(test.isCase$1(value)); }

const operatorNames = 'plus minus multiply div mod and or xor leftShift rightShift rightShiftUnsigned';

function $notIntegral(operator, left, right) {
  if (operator >= 8 && $kind(right) === $BIG_INTEGER) $refuse('Shifting by a BigInteger');
  const isShift = operator >= 8, culprit = isShift && $kind(left) <= $BIG_INTEGER && $kind(right) > $LONG ? right : left;
  const about = `${$classOf(culprit).name} with value: ${$show(culprit)}`;
  if (culprit === right && isShift) $raiseRoughly('UnsupportedOperationException', `Shift distance must be an integral type, but it is ${about}`);
  $raise('UnsupportedOperationException', `Cannot use ${operatorNames.split(' ')[operator]}() on this number type: ${about}`);
}

function $modulus(n, modulus) {
  if (modulus <= 0n) $raise('ArithmeticException', 'BigInteger: modulus not positive');
  return (n % modulus + modulus) % modulus;
}

// Finishes a map literal. A key of $omitted spreads its value.
function $fillMap(map, keysAndValues) {
  for (let i = 0; i < keysAndValues.length; i += 2) {
    if (keysAndValues[i] === $omitted) map.putAll$1($argument(keysAndValues[i + 1], $Map));
    else map.put$2(keysAndValues[i], keysAndValues[i + 1]);
  }
  return map;
}
