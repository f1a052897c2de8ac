// provides: $MessageFormat
// java.text.MessageFormat.
'use strict';

const $MessageFormat = $defineClass('java.text.MessageFormat');
const PART = "(?:'[^']*'?)+|\\{(?:\\d{1,4}(?:,choice,(?:[^{}']|\\{[^{}']*\\})*|,[^{}']*)?\\})?";

// Gives the text of the last limit that a number reaches, or else of the first.
const chosen = (style, number) => {
  const choices = style.split('|').collect$1(choice => $matchesWhole($regex('(?s) *(-?\\d+(?:\\.\\d+)?) *([#<])([^#<\u2264]*)'), choice) ?? $refuse(`The choice ${choice}`));
  const reaches = parts => $compare($doubleArgument(number), parts[1].toDouble$0()) >= (parts[2] === '<' ? 1 : 0);
  return choices[$Math.max(choices.takeWhile$1(parts => reaches(parts)).length - 1, 0) | 0][3];
};

const formatOf = (type, style) => {
  const numbers = $type('java.text.NumberFormat'), word = style.trim$0().toLowerCase();
  if (type === 'number' && ['', 'integer', 'percent', 'currency'].includes(word)) return $invoke(numbers, `get${$capitalized(word)}Instance`, []);
  if (type === 'number') return $type('java.text.DecimalFormat').new$1(style);
  const isPattern = (type === 'date' || type === 'time') && !['', 'short', 'medium', 'long', 'full'].includes(word);
  return isPattern ? $type('java.text.SimpleDateFormat').new$1(style) : $refuse(`The format ${type},${style} in a message pattern`);
};

const plainText = value => {
  if ($isNumber(value)) return formatOf('number', '').format$1(value);
  return $kind(value) <= $RECORD ? $javaText(value) : $refuseArgument(value);
};

const formatted = (pattern, args) => pattern.replaceAll$2(PART, part => {
  if (part[0] === "'") return $unquoted(part);
  const [digits, type, ...style] = part === '{' ? $refuse(`The message pattern ${pattern}`) : part.slice(1, -1).split(',');
  if (type === 'choice' && args[+digits] != null) return formatted(chosen(style.join(','), args[+digits]), args);
  const index = +digits, format = type === undefined || type === 'choice' ? undefined : formatOf(type.trim$0().toLowerCase(), style.join(','));
  if (index >= args.length) return `{${index}}`;
  return format === undefined || args[index] == null ? plainText(args[index]) : format.format$1(args[index]);
});

const arrayArgument = value => $argument(value, $arrayClass($ObjectClass));

$statics($MessageFormat, {
  new$1(pattern) {
    const format = $new(this);
    formatted(format.pattern = $stringArgument(pattern), []);
    return format;
  },
  format$any(pattern, ...given) {
    return formatted($stringArgument(pattern), given.length === 1 && $isInstance(given[0] ?? $refuseArgument(null), $JavaArray) ? arrayArgument(given[0]) : given);
  },
});

$methods($MessageFormat, {
  equals$1() { $refuse('Comparing message formats'); },
  format$1(args) { return formatted(this.pattern, arrayArgument(args)); },
});
