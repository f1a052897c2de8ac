// provides: $AtomicBoolean
// The atomic holders, which scripts use as counters and flags that a closure can change.
'use strict';

const holder = (type, zero, check, isSame = $same) => {
  $statics(type, {
    new$0() { return this.new$1(zero); },
    new$1(value) {
      const made = $new(this);
      made.value = check(value);
      return made;
    },
  });
  $methods(type, {
    get$0() { return this.value; },
    set$1(value) { this.value = check(value); },
    getAndSet$1(value) {
      const old = this.value;
      this.set$1(value);
      return old;
    },
    lazySet$1(value) { this.set$1(value); },
    compareAndSet$2(expected, value) {
      const next = check(value), isExpected = isSame(this.value, check(expected));
      if (isExpected) this.value = next;
      return isExpected;
    },
    toString$0() { return $javaText(this.value); },
    asBoolean$0() { $refuse(`The truth of an ${$typeName(this)}`); },
    equalsLoosely$() { $refuse(`Comparing an ${$typeName(this)}`); },
  });
};

const updating = (type, cast) => $methods(type, {
  updateAndGet$1(closure) { return this.value = cast($closureArgument(closure)(this.value)); },
  getAndUpdate$1(closure) { return this.getAndSet$1(cast($closureArgument(closure)(this.value))); },
  accumulateAndGet$2(value, closure) { return this.updateAndGet$1(old => $closureArgument(closure)(old, cast(value))); },
  getAndAccumulate$2(value, closure) { return this.getAndUpdate$1(old => $closureArgument(closure)(old, cast(value))); },
});

// Java's counters are Numbers too, but arithmetic on one is refused.
const counter = (type, check) => {
  holder(type, 0, check);
  updating(type, check);
  $methods(type, {
    json$() { return this.value; },
    asBoolean$0() { return $truth(this.value); },
    isCase$1() { $refuseCounter(this); },
    addAndGet$1(step) { return this.value = $plus(this.value, check(step)); },
    getAndAdd$1(step) { return this.getAndSet$1($plus(this.value, check(step))); },
    incrementAndGet$0() { return this.addAndGet$1(1); },
    decrementAndGet$0() { return this.addAndGet$1(-1); },
    getAndIncrement$0() { return this.getAndAdd$1(1); },
    getAndDecrement$0() { return this.getAndAdd$1(-1); },
    intValue$0() { return $toKind(this.value, $INTEGER); },
    doubleValue$0() { return $double(this.value); },
    longValue$0() { return $long(this.value); },
  });
  type.parent = $Number;
  type.isCounter = true;
};

const $AtomicBoolean = $defineClass('java.util.concurrent.atomic.AtomicBoolean'), Reference = $defineClass('java.util.concurrent.atomic.AtomicReference');

holder($AtomicBoolean, false, $booleanArgument);
holder(Reference, null, $identity, $is);
updating(Reference, $identity);
counter($defineClass('java.util.concurrent.atomic.AtomicInteger'), $intArgument);
counter($defineClass('java.util.concurrent.atomic.AtomicLong'), $longArgument);

const LongAdder = $defineClass('java.util.concurrent.atomic.LongAdder');

counter(LongAdder, $longArgument);
$methods(LongAdder, {
  add$1(step) { this.addAndGet$1(step); },
  increment$0() { this.add$1(1); },
  decrement$0() { this.add$1(-1); },
  sum$0() { return this.value; },
  reset$0() { this.set$1(0); },
  sumThenReset$0() { return this.getAndSet$1(0); },
});
