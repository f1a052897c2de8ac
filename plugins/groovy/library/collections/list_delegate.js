// provides: $delegateToList
// A script's class with @Delegate on a List, which makes a list of it.
'use strict';

const FORWARDED = 'size$0 get$1 set$2 add$1 add$2 addAll$2 removeAt$1 removeElement$1 removeIf$1 clear$0 contains$1 indexOf$1 iterator$0 subList$2 splice$ revision$';

const refuse = what => $refuse(`${what} in a class with @Delegate to a List`);

// The library's methods call each other where Java's do not, so none may be overridden.
const check = (type, field, description) => {
  if (field.isStatic) refuse('A static list');
  if (description.hasHooks) refuse('A hook such as methodMissing');
  if ($findField(type, 'empty') !== undefined) refuse('The field empty');
  for (const [name] of description.methods) {
    if (name !== 'toString' && [0, 1, 2, 'any'].any$1(count => $List.prototype[`${name}$${count}`] !== undefined)) refuse(`The method ${name}`);
  }
};

function $delegateToList(type, description) {
  const field = $findField(type, description.listField).field;
  check(type, field, description);
  for (const key of FORWARDED.split(' ')) {
    type.prototype[key] = function (...args) {
      const list = this[field.key] ?? refuse('A list that is null');
      return $apply(list[key], list, args);
    };
  }
  $methods(type, {
    equals$1: $List.prototype.equals$1,
    same$(other) { return this === other; },
    show$: $List.prototype.show$,
    toString$0() { refuse('The default toString'); },
    getProperties$0() { refuse('Listing the properties'); },
    getAt$1(index) { return $isText(index) ? $refuseArgument(index) : $call($List.prototype.getAt$1, this, index); },
    copy$() { return $listOf(this); },
    readMissing$(name) {
      return ($findField(type, name) ?? $staticGetter(type, name)) === undefined ? $call($List.prototype.readMissing$, this, name) : $readField(this, name);
    },
  });
  $statics(type, { from$() { refuse('Converting a value'); } });
}
