// provides: $StringEscapeUtils
// The escapes of Java's and JavaScript's string literals.
'use strict';

const $StringEscapeUtils = $defineClass('groovy.json.StringEscapeUtils');

const ESCAPE = '(?s)\\\\(?:u.{0,4}|.)';

const escapeJava = text => $toJSON(text).slice(1, -1).replaceAll$2(ESCAPE, escape => escape.slice(0, 2) + escape.slice(2).toUpperCase());
const escapeJavaScript = text => escapeJava(text).replaceAll("'", "\\'").replaceAll('/', '\\/');

const unitOf = digits => {
  try {
    return $type('java.lang.Integer').parseInt$2(digits, 16) & 0xFFFF;
  } catch (error) {
    $raise('RuntimeException', `Unable to parse unicode value: ${digits}`, $caught(error));
  }
};

// An unknown escape loses its backslash, and a \u that the end cuts short is dropped.
const unescape = text => text.replaceAll$2(ESCAPE, escape => {
  if (escape[1] === 'u') return escape.length < 6 ? '' : $fromCharCode(unitOf(escape.slice(2)));
  const control = 'bfnrt'.indexOf(escape[1]);
  return control < 0 ? escape.slice(1) : '\b\f\n\r\t'[control];
});

const defineConversion = (name, convert) => {
  $StringEscapeUtils[`${name}$1`] = text => text == null ? null : convert($stringArgument(text));
  $StringEscapeUtils[`${name}$2`] = (writer, text) => {
    $writerArgument(writer);
    if (text != null) writer.write$1(convert($stringArgument(text)));
  };
};

defineConversion('escapeJava', escapeJava);
defineConversion('escapeJavaScript', escapeJavaScript);
defineConversion('unescapeJava', unescape);
defineConversion('unescapeJavaScript', unescape);
