// Strings and GStrings.
'use strict';

$methods($CharSequence, {
  json$() { return $show(this); },
  asBoolean$0() { return $show(this) !== ''; },
  length$0() { return $show(this).length; },
  size$0() { return $show(this).length; },
});

$methods($String, {
  plus$1(other) { return this + $show(other); },
  isCase$1(value) { return value != null && this === $javaText(value); },
  compareTo$1(other) { return $compareText(this, $textArgument(other)); },
  hashCode$0() { return $hash(this); },
});

$methods($GString, {
  invokeMissing$(name, args) { return $invoke($show(this), name, args); },
  readMissing$(name) { return $getProperty($show(this), name); },
  toString$0() {
    const content = $gstringContent(this);
    if (typeof content === 'string') return content;
    let text = '';
    for (const part of content) text += $show(typeof part !== 'function' ? part : $arity(part) === 0 ? part() : $refuse('A closure with a parameter in a GString'));
    return text;
  },
  plus$1(other) { return $gstring(this, $isText(other) ? other : $show(other)); },
  isCase$1(value) { return $show(this).isCase$1(value); },
  equals$1(other) { return $kind(other) === $GSTRING && $show(this) === $show(other); },
  hashCode$0() { return $hash($show(this)) + 37 | 0; },
});

$methods($Character, {
  compareTo$1(other) { return $compare(this, $argument(other, $Character)); },
  hashCode$0() { return $toKind(this, $INTEGER); },
});
