// provides: $escapeText $escapeInQuotes $writeXml
// Escaping XML, and XmlUtil.
'use strict';

function $escapeText(text) { return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;'); }

// What the builders escape besides in the value of an attribute.
function $escapeInQuotes(text, quote) {
  return text.replaceAll('\n', '&#10;').replaceAll('\r', '&#13;').replaceAll('\t', '&#09;').replaceAll(quote, quote === '"' ? '&quot;' : '&apos;');
}

function $writeXml(text, out) {
  if ($isInstance(out, $type('java.io.OutputStream'))) return out.write$1($encode(text, 'UTF-8'));
  $writerArgument(out).write$1(text);
  out.flush$0();
}

const sourceOf = value => {
  if ($classOf(value).name === 'groovy.util.Node') {
    const writer = $type('java.io.StringWriter').new$0(), printer = $XmlNodePrinter.new$1($IndentPrinter.new$1(writer));
    printer.preserveWhitespace = true;
    printer.print$1(value);
    return writer.text;
  }
  if (typeof value === 'string') return value;
  if ($method(value, 'nodes$') === undefined) return $writtenText($isObject(value) ? value : $refuseArgument(value));
  try {
    return $streamedXml(value);
  } catch (error) {
    const thrown = $caught(error);
    if (!$isInstance(thrown, $type('java.lang.Exception'))) throw thrown;
    return "Couldn't convert node to string"; // which Groovy goes on to parse
  }
};

$statics($defineClass('groovy.xml.XmlUtil'), {
  new$0() { return $new(this); },
  escapeXml$1(text) { return $escapeText($textArgument(text)).replaceAll('"', '&quot;').replaceAll("'", '&apos;'); },
  escapeControlCharacters$1(text) { return $stringArgument(text).replaceAll$2('[\\x00-\\x1F]', control => `&#${control.charCodeAt(0)};`); },
  serialize$1(value) {
    const isDom = $classOf(value).name === 'org.w3c.dom.Element';
    return `<?xml version="1.0" encoding="UTF-8"?>${$indentedXml(isDom ? $domText(value, true) : sourceOf(value), 2, isDom)}`;
  },
  serialize$2(value, out) { $writeXml(this.serialize$1(value), out); },
});
