// provides: $optional
// Optional, and its kin for primitives.
'use strict';

const Base = $newClass('Optional', $ObjectClass, [], undefined, false);
const Optional = $defineClass('java.util.Optional', Base);
const byKind = [$defineClass('java.util.OptionalInt', Base), $defineClass('java.util.OptionalLong', Base), null, null, $defineClass('java.util.OptionalDouble', Base)];

const holding = (type, value) => {
  const optional = $new(type);
  optional.value = value ?? null;
  return optional;
};

// With the kind of a primitive, it gives an OptionalInt, OptionalLong or OptionalDouble.
function $optional(value, kind) { return holding(kind === undefined ? Optional : byKind[kind], value); }

function present() { return this.value ?? $raise('NoSuchElementException', 'No value present'); }

$methods(Base, {
  isPresent$0() { return this.value !== null; },
  isEmpty$0() { return this.value === null; },
  ifPresent$1(action) { this.ifPresentOrElse$2(action, () => {}); },
  ifPresentOrElse$2(action, otherwise) {
    $closureArgument(action);
    $closureArgument(otherwise);
    if (this.value !== null) action(this.value);
    else otherwise();
  },
  get$0: present,
  orElse$1(other) {
    const kind = $classOf(this).valueKind, fallback = kind === undefined ? other : $widen(other, kind);
    return this.value ?? fallback;
  },
  orElseGet$1(supplier) {
    const kind = $classOf(this).valueKind;
    $closureArgument(supplier);
    return this.value ?? (kind === undefined ? supplier() : $returned(supplier(), kind));
  },
  orElseThrow$0: present,
  orElseThrow$1(supplier) {
    if ($closureArgument(supplier) && this.value === null) throw $argument(supplier(), $type('java.lang.Throwable'));
    return this.value;
  },
  stream$0() { return $streamOf(this.value === null ? [] : [this.value], $classOf(this).valueKind); },
  equals$1(other) { return other != null && $classOf(other) === $classOf(this) && $same(this.value, other.value); },
  hashCode$0() { return $hash(this.value); },
  toString$0() { return $typeName(this) + (this.value === null ? '.empty' : `[${$javaText(this.value)}]`); },
});

$methods(Optional, {
  asBoolean$0() { return this.value !== null; },
  map$1(closure) { return $closureArgument(closure) && this.value === null ? this : $optional(closure(this.value)); },
  flatMap$1(closure) { return $closureArgument(closure) && this.value === null ? this : $argument(closure(this.value), Optional); },
  filter$1(test) { return $closureArgument(test) && this.value === null || $predicate(test)(this.value) ? this : $optional(null); },
  or$1(supplier) { return $closureArgument(supplier) && this.value === null ? $argument(supplier(), Optional) : this; },
  collect$1(closure) { return this.map$1(closure); },
});

$statics(Optional, {
  empty$0() { return $optional(null); },
  of$1(value) { return $optional($nonNull(value)); },
  ofNullable$1(value) { return $optional(value); },
});

for (const [kind, getter] of [[$INTEGER, 'getAsInt$0'], [$LONG, 'getAsLong$0'], [$DOUBLE, 'getAsDouble$0']]) {
  byKind[kind].prototype[getter] = present;
  $statics(byKind[kind], {
    valueKind: kind,
    empty$0() { return holding(this, null); },
    of$1(value) { return holding(this, $widen(value, kind)); },
  });
}
