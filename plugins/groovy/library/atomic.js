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
    compareAndSet$2(expected, value) {
      const isExpected = isSame(this.value, check(expected));
      if (isExpected) this.set$1(value);
      return isExpected;
    },
    toString$0() { return $javaText(this.value); },
    asBoolean$0() { $refuse(`The truth of an ${$typeName(this)}`); },
    equalsLoosely$() { $refuse(`Comparing an ${$typeName(this)}`); },
  });
};

// Java's counters are Numbers too, but arithmetic on one is refused.
const counter = (type, check) => {
  holder(type, 0, check);
  $methods(type, {
    addAndGet$1(step) { return this.value = $plus(this.value, check(step)); },
    getAndAdd$1(step) { return this.getAndSet$1($plus(this.value, check(step))); },
    incrementAndGet$0() { return this.addAndGet$1(1); },
    decrementAndGet$0() { return this.addAndGet$1(-1); },
    getAndIncrement$0() { return this.getAndAdd$1(1); },
    getAndDecrement$0() { return this.getAndAdd$1(-1); },
    intValue$0() { return $toKind(this.value, $INTEGER); },
    longValue$0() { return $long(this.value); },
  });
  type.parent = $Number;
  type.isCounter = true;
};

const $AtomicBoolean = $defineClass('java.util.concurrent.atomic.AtomicBoolean');

holder($AtomicBoolean, false, $booleanArgument);
holder($defineClass('java.util.concurrent.atomic.AtomicReference'), null, value => value, $is);
counter($defineClass('java.util.concurrent.atomic.AtomicInteger'), $intArgument);
counter($defineClass('java.util.concurrent.atomic.AtomicLong'), $longArgument);
