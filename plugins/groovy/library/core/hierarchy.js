// The classes of the values that the VM makes itself. Their methods are in other files.
'use strict';

const $ObjectClass = $defineClass('java.lang.Object', null);
const $Class = $defineClass('java.lang.Class', $ObjectClass, [], $ClassPrototype);
const $Comparable = $defineInterface('java.lang.Comparable');
$setPrototypeOf($ErrorPrototype, $ObjectClass.prototype);

const $Number = $defineClass('java.lang.Number');
const $Integer = $defineClass('java.lang.Integer', $Number, [$Comparable], $kindPrototypes[$INTEGER]);
const $Long = $defineClass('java.lang.Long', $Number, [$Comparable], $kindPrototypes[$LONG]);
const $BigInteger = $defineClass('java.math.BigInteger', $Number, [$Comparable], $kindPrototypes[$BIG_INTEGER]);
const $BigDecimal = $defineClass('java.math.BigDecimal', $Number, [$Comparable], $kindPrototypes[$BIG_DECIMAL]);
const $Double = $defineClass('java.lang.Double', $Number, [$Comparable], $kindPrototypes[$DOUBLE]);
const $Float = $defineClass('java.lang.Float', $Number, [$Comparable], $kindPrototypes[$FLOAT]);
const $Short = $defineClass('java.lang.Short', $Number, [$Comparable], $kindPrototypes[$SHORT]);
const $Byte = $defineClass('java.lang.Byte', $Number, [$Comparable], $kindPrototypes[$BYTE]);
const $Character = $defineClass('java.lang.Character', $ObjectClass, [$Comparable], $kindPrototypes[$CHARACTER]);
const $Boolean = $defineClass('java.lang.Boolean', $ObjectClass, [$Comparable], $kindPrototypes[$BOOLEAN]);
const $NullObject = $defineClass('org.codehaus.groovy.runtime.NullObject', $ObjectClass, [], $kindPrototypes[$NULL]);

function $definePrimitive(name, boxed, kind, letter) {
  const type = $defineClass(name, null);
  type.boxed = boxed;
  type.letter = letter;
  type.kind = boxed.kind = kind;
}

$definePrimitive('int', $Integer, $INTEGER, 'I');
$definePrimitive('long', $Long, $LONG, 'J');
$definePrimitive('double', $Double, $DOUBLE, 'D');
$definePrimitive('float', $Float, $FLOAT, 'F');
$definePrimitive('short', $Short, $SHORT, 'S');
$definePrimitive('byte', $Byte, $BYTE, 'B');
$definePrimitive('char', $Character, $CHARACTER, 'C');
$definePrimitive('boolean', $Boolean, $BOOLEAN, 'Z');
$BigInteger.kind = $BIG_INTEGER;
$BigDecimal.kind = $BIG_DECIMAL;

const $CharSequence = $defineInterface('java.lang.CharSequence');
const $String = $defineClass('java.lang.String', $CharSequence, [$Comparable], $StringPrototype);
const $GString = $defineClass('groovy.lang.GString', $CharSequence, [$Comparable]);
$defineClass('org.codehaus.groovy.runtime.GStringImpl', $GString, [], $kindPrototypes[$GSTRING]);

const $Closure = $defineClass('groovy.lang.Closure', $ObjectClass, [], $FunctionPrototype);

const $Iterator = $defineInterface('java.util.Iterator');
const $Iterable = $defineInterface('java.lang.Iterable');
const $Collection = $defineInterface('java.util.Collection', $Iterable);
const $List = $defineInterface('java.util.List', $Collection);
const $Set = $defineInterface('java.util.Set', $Collection);
const $ArrayList = $defineClass('java.util.ArrayList', $List, [], $ArrayPrototype);
const $Range = $defineInterface('groovy.lang.Range', $List);
const $IntRange = $defineClass('groovy.lang.IntRange', $Range, [], $IntRangePrototype);

// The parent of every array's class. Scripts never see it.
const $JavaArray = $newClass('array', $ObjectClass, [], $JavaArrayPrototype, false);

// A plain object is a record: a LinkedHashMap for as long as all its keys are strings.
const $Map = $defineInterface('java.util.Map');
const $MapEntry = $defineInterface('java.util.Map$Entry');
const $HashMap = $defineClass('java.util.HashMap', $Map);
const $LinkedHashMap = $defineClass('java.util.LinkedHashMap', $HashMap);
const $Record = $newClass('record', $Map, [], $ObjectPrototype, false);
$ObjectPrototype.class$ = $LinkedHashMap;
const $LazyMap = $defineClass('org.apache.groovy.json.internal.LazyMap', $Record, [], $LazyMapPrototype);

const $Enum = $defineClass('java.lang.Enum', $ObjectClass, [$Comparable]);
