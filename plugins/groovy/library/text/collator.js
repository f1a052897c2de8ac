// provides:
// Collator, for the letters of western Europe in the locales that sort them as English does.
'use strict';

const Collator = $defineClass('java.text.Collator', $type('java.util.Comparator'));

// Java's rules, in rising order. What is in MINOR counts only once the rest is equal.
const MAJOR = '_,;:!?/.`^~\'"()[]{}@$*\\&#%+<=>|0123456789abcdefghijklmnopqrstuvwxyz';
const MINOR = ' \u0301\u0300\u0306\u0302\u030C\u030A\u0308\u030B\u0303\u0307\u0304\u0327\u0328-';

// Each element is a major, a minor and a case weight.
const elementsOf = text => $host('normalize', text.replaceAll('ß', 'ẞẞ'), 0).split('').collect$1(unit => {
  if (unit === 'ẞ') return [MAJOR.indexOf('s') + 1, 0, 2];
  const lower = unit.toLowerCase(), major = MAJOR.indexOf(lower) + 1, minor = MINOR.indexOf(unit) + 1;
  return major + minor === 0 ? $refuse(`Collating the character ${unit}`) : [major, minor, lower === unit ? 0 : 1];
});

const compare = (left, right, strength) => {
  let i = 0, j = 0, minor = 0, byCase = 0;
  while (i < left.length || j < right.length) {
    const a = left[i] ?? null, b = right[j] ?? null;
    if (a !== null && b !== null && a[0] === b[0]) {
      minor ||= a[1] - b[1];
      byCase ||= a[2] - b[2];
      i++;
      j++;
    } else if (a?.[0] === 0) {
      minor ||= 1;
      i++;
    } else if (b?.[0] === 0) {
      minor ||= -1;
      j++;
    } else {
      return (a?.[0] ?? 0) < (b?.[0] ?? 0) ? -1 : 1;
    }
  }
  return $Math.sign(strength > 0 && minor || strength > 1 && byCase || 0) | 0;
};

$statics(Collator, {
  $PRIMARY: 0, $SECONDARY: 1, $TERTIARY: 2,
  getInstance$0() {
    const collator = $new(this);
    collator.strength = this.$TERTIARY;
    return collator;
  },
  getInstance$1(locale) { return ['', 'en', 'de', 'it', 'nl', 'pt'].includes($localeArgument(locale).language) ? this.getInstance$0() : $refuse(`Collating in the locale ${$show(locale)}`); },
});

$methods(Collator, {
  getClass$0: $refuseClass,
  equals$1() { $refuse('Comparing collators'); },
  equals$2(a, b) { return this.compare$2(a, b) === 0; },
  getStrength$0() { return this.strength; },
  setStrength$1(strength) { this.strength = [0, 1, 2].includes(strength) ? strength : $refuse(`The strength ${$show(strength)}`); },
  compare$2(a, b) { return compare(elementsOf($stringArgument(a)), elementsOf($stringArgument(b)), this.strength); },
});
