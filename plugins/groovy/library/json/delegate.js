// provides: $jsonContent $jsonContents
// The closures that describe JSON objects.
'use strict';

const Delegate = $newClass('groovy.json.JsonDelegate', $ObjectClass, [], undefined, false);

// Gives the map of the calls that a closure makes.
function $jsonContent(closure, ...args) {
  const delegate = $new(Delegate);
  delegate.content = {};
  $apply($withDelegate(closure, delegate), undefined, args);
  return delegate.content;
}

const isSequence = value => $isInstance(value, $Iterable) || $isInstance(value, $JavaArray);

function $jsonContents(items, closure) { return isSequence(items) ? $listOf(items).collect$1(item => $jsonContent(closure, item)) : $refuseArgument(items); }

$methods(Delegate, {
  takesAnyMethod$: true,
  invokeMissing$(name, args) {
    if ($isObjectMethod(name)) $refuseMethod('JsonDelegate', name, args);
    const isEach = args.length === 2 && typeof args[1] === 'function' && isSequence(args[0]);
    const value = args.length === 1 ? args[0] : isEach ? $jsonContents(args[0], args[1]) : args;
    this.content.put$2(name, value);
    return value;
  },
  getContent$0() { return this.content; },
});
