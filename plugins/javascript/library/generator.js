// Generators. The VM runs them, and the compiler's coroutine.go says how yield* uses this file.
'use strict';

const NEXT = 0, THROW = 1, RETURN = 2; // how $resumeGenerator goes on

// Hands a request on to the iterator of a yield*, and gives its result. The first two
// arguments are the VM's registers for it: a record and undefined, a generator and
// false, or else something built in that has only a next method.
function $forward(source, state, how, value) {
  if (how === NEXT) return $checkIteratorResult($call(source.next, source.iterator, value));
  const iterator = state === undefined ? source.iterator : state === false ? source : $create(null);
  const method = how === THROW ? iterator.throw : iterator.return;
  if (method != null) return $checkIteratorResult($call(method, iterator, value));
  if (how === RETURN) return { value, done: true };
  $callReturn(iterator, false);
  throw new $TypeError("The iterator does not provide a 'throw' method.");
}

function $passOn(generator, result) {
  return $passesResult(generator) ? result : result.value;
}

$setPrototypeOf($GeneratorPrototype, $IteratorPrototype);
$defineFunctionKind(function GeneratorFunction(source) { $Function(source); }, $GeneratorFunctionPrototype, $GeneratorPrototype);
$define($GeneratorPrototype, {
  next(value) { return $resumeGenerator(this, NEXT, value); },
  return(value) { return $resumeGenerator(this, RETURN, value); },
  throw(error) { return $resumeGenerator(this, THROW, error); },
  [$Symbol.toStringTag]: 'Generator',
});
$watch($GeneratorPrototype, 'next');
$watch($GeneratorPrototype, 'return');
