// Closures. One is a function of the VM, which the library calls directly, with just
// the arguments that Groovy would pass.
'use strict';

const OWNER_FIRST = 0, DELEGATE_FIRST = 1, OWNER_ONLY = 2, DELEGATE_ONLY = 3;

// Sets what $arity gives for a function that takes its arguments as a rest. That is rough for one with variable
// arguments, and for a pointer to a method of the library, which may lack some of Java's overloads.
function $withArity(arity, closure, isRough) {
  closure.arity = arity;
  closure.isRough = isRough;
  return closure;
}

// Only in a script that seems to need it do closures look their free names up as they run.
let mayDelegate = false;

function $allowDelegates() { mayDelegate = true; }

function $ownedBy(owner, closure, usesThis) {
  closure.usesThis = usesThis;
  closure.owner = closure.delegate = owner;
  closure.strategy = OWNER_FIRST;
  return closure;
}

const delegating = closure => mayDelegate && closure.owner !== undefined ? closure : $refuse('Giving this closure a delegate');

// Gives a copy of a closure that looks in the delegate first.
function $withDelegate(closure, delegate) {
  if (mayDelegate && closure.owner === undefined) return closure; // one of the library's, which has no free names
  const copy = delegating(closure).clone$0();
  copy.delegate = delegate;
  copy.strategy = DELEGATE_FIRST;
  return copy;
}

// Finds the first of a closure's owners and delegates for which the test holds.
const resolve = (closure, test) => {
  const { owner, delegate, strategy } = closure;
  const first = strategy === DELEGATE_FIRST || strategy === DELEGATE_ONLY ? delegate : owner, second = first === owner ? delegate : owner;
  const within = target => typeof target === 'function' ? resolve(target, test) : target != null && test(target) ? target : undefined;
  return within(first) ?? (strategy >= OWNER_ONLY || first === second ? undefined : within(second));
};

const outermostOwner = closure => typeof closure.owner === 'function' ? outermostOwner(closure.owner) : closure.owner;

// A closure has the this of the code around it, unless rehydrate gave it another.
const thisOf = closure => closure.self !== undefined ? closure.self : typeof closure.owner === 'function' ? thisOf(closure.owner) : closure.owner;

// Holds if a closure, or one around it, passes the test.
const anyAround = (closure, test) => typeof closure === 'function' && closure.owner !== undefined && (test(closure) || anyAround(closure.owner, test));

// What takes a name that nothing has: it throws, or for a script makes a variable.
const lastResort = (closure, name) => {
  if (closure.strategy === DELEGATE_ONLY && $classOf(closure.delegate).isDeclared) return closure.delegate;
  return anyAround(closure, one => one.strategy === DELEGATE_ONLY) ? $refuse(`The name ${name}, which a closure's delegate lacks,`) : outermostOwner(closure);
};

// Such as YEAR, for a Calendar.
const constantOf = (target, name) => $classOf(target).isDeclared ? undefined : $classOf(target)[`$${name}`] ?? $classOf(target).parent?.[`$${name}`];

// A collection, even an empty one, has the properties that all of its items have.
const isInEach = (target, name) => $isCollection(target) && target.every$1(item => item == null || item.hasProperty$(name));

function $readFree(closure, name) {
  if (name === 'delegate' || name === 'owner') return closure[name];
  if (name === 'resolveStrategy') return closure.strategy;
  if (name === 'thisObject') return thisOf(closure);
  const target = resolve(closure, target => target.hasProperty$(name) || constantOf(target, name) !== undefined || isInEach(target, name)) ?? lastResort(closure, name);
  if (!target.hasProperty$(name)) return constantOf(target, name) ?? $getProperty(target, name);
  try {
    return $getProperty(target, name);
  } catch (error) {
    const isPassedOn = $isInstance($caught(error), $type('groovy.lang.MissingPropertyException')) && resolve(closure, other => other !== target && other.hasProperty$(name)) !== undefined;
    throw isPassedOn ? $refuse(`A getter for ${name} that misses a property, so that Groovy would look further,`) : error;
  }
}

// An object of the library may lack a setter that Java's has, so a name that is new to the script goes to it, to be set or refused.
const mayHaveSetter = (target, closure, name) => $responds(target, `set${$capitalized(name)}`, 1) ||
  $staticAccessor($homeOf(target), `set${$capitalized(name)}`, 1) !== undefined ||
  $isObject(target) && !$classOf(target).isDeclared && !$isCollection(target) && !outermostOwner(closure).hasProperty$(name) &&
  $classOf(target).name.matches$1('(java\\.(text|util|sql)|javax|groovy\\.json)\\..*') && !isBuilder(target);

const assignee = (closure, name, passed) =>
  resolve(closure, target => target !== passed && ($isInstance(target, $Script) || target.hasProperty$(name) || mayHaveSetter(target, closure, name)));

const hasNullOrCollectionDelegate = closure => closure.delegate == null || $isCollection(closure.delegate);

function $writeFree(closure, name, value) {
  let target = name === 'delegate' || name === 'resolveStrategy' ? closure : assignee(closure, name, undefined);
  if (target === undefined && anyAround(closure, hasNullOrCollectionDelegate)) refuseRejected(name);
  target ??= lastResort(closure, name);
  try {
    $setProperty(target, name, value);
  } catch (error) {
    if (!$isRejection($caught(error)) || !passOn(closure, name, value, target)) throw error;
  }
  return value;
}

// What one object rejects goes to the next. If there is none, Groovy throws what the first of all did.
const passOn = (closure, name, value, rejecter) => {
  const next = assignee(closure, name, rejecter);
  if (next === undefined) return resolve(closure, () => true) === rejecter && !anyAround(closure, hasNullOrCollectionDelegate) ? false : refuseRejected(name);
  try {
    $setProperty(next, name, value);
  } catch (error) {
    refuseRejected(name);
  }
  return true;
};

const refuseRejected = name => $refuse(`Assigning ${name}, which both a closure's delegate and its owner reject,`);

// A delegate that takes any method, as a builder does, says so with takesAnyMethod$.
const isBuilder = target => $method(target, 'takesAnyMethod$') !== undefined;

const takesCallsOddly = ({ strategy, delegate }) => strategy === DELEGATE_ONLY && $isMap(delegate) || delegate == null && (strategy === DELEGATE_FIRST || strategy === DELEGATE_ONLY);

// A map, an Expando, a script or an object of its classes calls the closure that it has under a name.
const holdsClosure = (target, name) => {
  const field = $findField($classOf(target), name)?.field;
  if (field !== undefined) return !field.isStatic && typeof target[field.key] === 'function';
  const map = $isInstance(target, $Script) ? target.variables : $classOf(target).name === 'groovy.util.Expando' ? target.map : target;
  return $isMap(map) && typeof map.get$1(name) === 'function';
};

const staticsOf = (type, name) => type.staticVariants === undefined ? [] : [...type.staticVariants[name] ?? [], ...staticsOf(type.parent, name)];

// A call passes over an object whose methods of that name are the script's, and take other arguments.
const declines = (target, name, args) => {
  const type = $homeOf(target), variants = [...type !== target && type.variants?.[name] || [], ...staticsOf(type, name)];
  return args.length > 0 && variants.length > 0 && variants.every$1(variant => $chooseVariant([variant], args) === undefined);
};

function $invokeFree(closure, name, args) {
  if (name === 'call') return $apply(closure, undefined, args);
  if (name === 'getProperty' && args.length === 1) return $readFree(closure, $textArgument(args[0]));
  if (name === 'setProperty' && args.length === 2) return void $writeFree(closure, $textArgument(args[0]), args[1]);
  if (name === 'getDelegate' || name === 'setDelegate' || name === 'getOwner' || name === 'getThisObject' || name === 'getResolveStrategy') return $invoke(closure, name, args);
  if (name === 'print' || name === 'println' || name === 'printf') return $invoke(outermostOwner(closure), name, args);
  if (anyAround(closure, takesCallsOddly)) $refuse(`Calling ${name}() in a closure whose delegate is null, or is a map and the only one asked,`);
  const owner = outermostOwner(closure), isOwners = resolve(closure, isBuilder) === undefined ? undefined : $ownerTakes(owner, name, args);
  const responds = target => target === owner && isOwners !== undefined ? isOwners : $responds(target, name, args.length) || isBuilder(target) ||
    ($staticOwner($homeOf(target), name) ?? $staticOwner($homeOf(target), name, `${name}$${args.length}`)) !== undefined ||
    $staticMethodHolder($classOf(target), name, args.length) !== undefined || holdsClosure(target, name) ||
    args.length === 0 && $classOf(target).variants?.[name]?.any$1(variant => $chooseVariant([variant], [null]) !== undefined);
  let target = resolve(closure, responds) ?? resolve(closure, target => $isInstance(target, $Script) && target.hasProperty$(name));
  const next = target === undefined ? undefined : resolve(closure, other => other !== target && responds(other));
  if (next !== undefined && declines(target, name, args)) target = next;
  if (owner.methodMissing$ !== undefined && $isInstance(owner, $Script) && target !== owner && anyAround(closure, one => one.delegate !== one.owner && one.strategy === OWNER_FIRST)) {
    $refuse(`Calling a delegate's ${name}() in a script that has a methodMissing`);
  }
  return target === undefined ? $refuseMethod('Closure', name, args) : $invoke(target, name, args);
}

// A pointer to an instance method of a class takes the receiver first.
function $methodPointer(target, name) {
  const isClass = $isInstance(target, $Class);
  if (target === $ObjectClass && name !== 'toString' && $isObjectMethod(name)) $refuse(`The method reference Object::${name}`);
  const type = $homeOf(target), variants = [...type.variants?.[name] ?? [], ...staticsOf(type, name)];
  let arity = 0;
  for (const variant of variants) arity = $Math.max(arity, variant[1].length + (isClass && !staticsOf(type, name).includes(variant) ? 1 : 0));
  const isRough = variants.length === 0 || variants.any$1(variant => $isVariadic(variant[1]));
  return wrapper(variants.length > 0 ? arity : roughArity(target, name, isClass), isRough, args => {
    if (isClass && target.isDeclared) target.ready ?? $initialize(target);
    const isStatic = !isClass || name === 'new' || $ownAttributes(target, `${name}$${args.length}`) >= 0 || $ownAttributes(target, `${name}$any`) >= 0;
    return isStatic ? $invoke(target, name, args) : $invoke($argument(args[0], target), name, args.slice(1));
  });
}

const roughArity = (target, name, isClass) => {
  let arity = 4;
  while (arity > 1 && !(isClass ? target.prototype[`${name}$${arity - 1}`] ?? target[`${name}$${arity}`] : $method(target, `${name}$${arity}`))) arity--;
  return target === $String && name === 'valueOf' ? 3 : arity; // its overload for a part of an array loads late
};

// Makes a closure that calls others. Groovy would take a lone array of objects for its arguments.
const wrapper = (arity, isRough, call) => {
  const closure = $withArity(arity, (...args) => call(unspread(args)), isRough);
  closure.isWrapper = true;
  return closure;
};

const isObjectArray = value => $isJavaArray(value) && $classOf(value).element.boxed === undefined;

const unspread = args => args.length === 1 && isObjectArray(args[0]) ? $refuse('An array as the one argument of this closure') : args;

const curried = (closure, values, place) => {
  const rest = $arity(closure) - unspread(values).length;
  if (rest < 0 || place > rest || closure.isRough && place !== 0) $refuse('Currying these arguments of this closure');
  return wrapper(rest, closure.isRough, args => {
    if (place > args.length || place < 0 && args.length < rest && closure.arity === undefined) $refuse('Leaving out an argument before a curried one');
    const at = place < 0 ? args.length : place;
    return $apply(closure, undefined, [...args.slice(0, at), ...values, ...args.slice(at)]);
  });
};

const composed = (first, second) => wrapper($arity(first), first.isRough, args => {
  const result = $apply(first, undefined, args);
  if (second.isRough && $isInstance(result, $List)) $refuse('Passing a list on to a closure that may take any number of arguments');
  return isObjectArray(result) || $arity(second) > 1 && $isInstance(result, $List) ? $apply(second, undefined, $listOf(result)) : second(result);
});

// A script's closure has an interface's method only once it has been converted. The library's stand for one already.
const callAsInterface = (closure, args) =>
  closure.standsForInterface || closure.arity !== undefined ? $callAsProxy(closure, args) : $refuse("Calling an interface's method on a closure that was not converted to it");

$statics($Closure, { $OWNER_FIRST: OWNER_FIRST, $DELEGATE_FIRST: DELEGATE_FIRST, $OWNER_ONLY: OWNER_ONLY, $DELEGATE_ONLY: DELEGATE_ONLY, $IDENTITY: value => value });

$methods($Closure, {
  call$0() { return this(); },
  call$1(a) { return this(a); },
  call$2(a, b) { return this(a, b); },
  call$any(...args) { return $apply(this, undefined, args); },
  isCase$1(value) { return $truth(this(value)); },
  getMaximumNumberOfParameters$0() { return this.isRough ? $refuse('Counting the parameters of this closure') : $arity(this); },
  clone$0() {
    const copy = $cloneClosure(this);
    if (this.arity !== undefined) $withArity(this.arity, copy, this.isRough);
    if (this.owner !== undefined) {
      $ownedBy(this.owner, copy, this.usesThis).delegate = this.delegate;
      copy.strategy = this.strategy;
      if (this.self !== undefined) copy.self = this.self;
    }
    return copy;
  },
  rehydrate$3(delegate, owner, self) {
    const copy = delegating(this).clone$0();
    if (this.usesThis && self !== thisOf(this)) $refuse('Giving a closure another this');
    copy.self = self ?? null;
    copy.owner = owner ?? $refuseArgument(owner);
    copy.delegate = delegate;
    return copy;
  },
  getThisObject$0() { return thisOf(delegating(this)); },
  getOwner$0() { return delegating(this).owner; },
  getDelegate$0() { return delegating(this).delegate; },
  setDelegate$1(delegate) { delegating(this).delegate = delegate; },
  getResolveStrategy$0() { return delegating(this).strategy; },
  setResolveStrategy$1(strategy) { delegating(this).strategy = $intArgument(strategy) >>> 0 <= DELEGATE_ONLY ? strategy : $refuse('This strategy'); },
  curry$any(...values) { return curried(this, values, 0); },
  rcurry$any(...values) { return curried(this, values, -1); },
  ncurry$any(place, ...values) { return curried(this, values, $intArgument(place) < 0 ? $refuseArgument(place) : place); },
  rightShift$1(next) { return composed(this, $closureArgument(next)); },
  leftShift$1(value) { return typeof value === 'function' ? composed(value, this) : this(value); },
  andThen$1(next) { return this.rightShift$1(next); },
  compose$1(first) { return composed($closureArgument(first), this); },
  memoize$0() {
    const results = {};
    return wrapper($arity(this), this.isRough, args => {
      const key = args.length === 1 && !$isInstance(args[0], $List) ? args[0] : args;
      if (!results.containsKey$1(key)) results.put$2(key, $apply(this, undefined, args));
      return results.get$1(key);
    });
  },

  // A closure stands as it is for any functional interface, so it has their methods.
  run$0() { this(); },
  get$0() { return callAsInterface(this, []); },
  apply$1(a) { return callAsInterface(this, [a]); },
  apply$2(a, b) { return callAsInterface(this, [a, b]); },
  accept$1(a) { callAsInterface(this, [a]); },
  accept$2(a, b) { callAsInterface(this, [a, b]); },
  test$1(a) { return $truth(callAsInterface(this, [a])); },
  test$2(a, b) { return $truth(callAsInterface(this, [a, b])); },
  negate$0() { return $withArity($arity(this), (...args) => !$truth($apply(this, undefined, args))); },
  and$1(other) { return $closureArgument(other) && $withArity($arity(this), (...args) => $invoke(this, 'test', args) && $invoke(other, 'test', args)); },
  or$1(other) { return $closureArgument(other) && $withArity($arity(this), (...args) => $invoke(this, 'test', args) || $invoke(other, 'test', args)); },
});
