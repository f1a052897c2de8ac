// provides: $closeResource $onlyClosure
// Interfaces that have no methods of their own here.
'use strict';

// A closure can stand for these.
for (const type of [
  $defineInterface('java.lang.Runnable'),
  $defineInterface('java.util.concurrent.Callable'),
  $defineInterface('java.util.function.BiConsumer'),
  $defineInterface('java.util.function.BiFunction'),
  $defineInterface('java.util.function.BinaryOperator'),
  $defineInterface('java.util.function.BiPredicate'),
  $defineInterface('java.util.function.Consumer'),
  $defineInterface('java.util.function.Function'),
  $defineInterface('java.util.function.Predicate'),
  $defineInterface('java.util.function.Supplier'),
  $defineInterface('java.util.function.UnaryOperator'),
]) type.isFunctional = type.isUntracked = true;

$statics($type('java.util.function.Function'), { identity$0() { return $withArity(1, value => value); } });
$statics($type('java.util.function.Predicate'), { not$1(predicate) { return predicate.negate$0(); } });

// The library does not record which of its classes have these.
for (const type of [
  $defineInterface('java.io.Serializable'),
  $defineInterface('java.lang.Cloneable'),
  $defineInterface('groovy.lang.Writable'),
  $defineInterface('java.io.Closeable', $defineInterface('java.lang.AutoCloseable')),
  $type('java.lang.AutoCloseable'),
]) type.isUntracked = true;

// The closure of a map that stands for an interface with one method.
function $onlyClosure(map, type) {
  const name = { Runnable: 'run', Callable: 'call', Comparator: 'compare', Function: 'apply', Predicate: 'test', Supplier: 'get', Consumer: 'accept' }[type.getSimpleName$0()];
  return map.size$0() === 1 && typeof map.get$1(name) === 'function' ? map.get$1(name) : $refuse(`Converting this map to ${type.name}`);
}

function $closeResource(resource, failure) {
  try {
    resource?.close$0();
  } catch (error) {
    const thrown = $caught(error);
    if (failure === null) throw thrown;
    failure.addSuppressed$1(thrown);
  }
}
