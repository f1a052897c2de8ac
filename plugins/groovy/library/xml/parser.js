// provides: $xmlParser $localName $xmlText $setXmlFeature
// What XmlSlurper and XmlParser share: their options and their sources. Each has read$(text).
'use strict';

const FEATURES = 'http://apache.org/xml/features/';

// Without a DTD, these change nothing.
const idleFeatures = [
  `${FEATURES}nonvalidating/load-external-dtd`, `${FEATURES}nonvalidating/load-dtd-grammar`,
  'http://xml.org/sax/features/external-general-entities', 'http://xml.org/sax/features/external-parameter-entities',
];

function $localName(name) { return name.slice(name.indexOf(':') + 1); }

const decoded = stream => {
  const bytes = $binary(stream.readAllBytes$0()), hasMark = bytes.startsWith('\xEF\xBB\xBF');
  const charset = $search($regex(`\\A(?:\\xEF\\xBB\\xBF)?<\\?xml[^>]*?encoding\\s*=\\s*["']([^"']*)`), bytes, 0)?.[1].toUpperCase() ?? 'UTF-8';
  if (charset !== 'UTF-8' && (charset !== 'ISO-8859-1' || hasMark) || bytes.slice(0, 4).includes('\0')) $refuse('Bytes of XML in another encoding than UTF-8 and ISO-8859-1');
  const text = $host('decode', hasMark ? bytes.slice(3) : bytes, charset);
  return text.includes('\uFFFD') ? $refuse('XML with malformed UTF-8') : text;
};

const InputSource = $defineClass('org.xml.sax.InputSource');

$methods(InputSource, { setCharacterStream$1(reader) { this.source = $argument(reader, $type('java.io.Reader')); } });
$statics(InputSource, {
  new$0() { return $new(this); },
  new$1(source) {
    const input = $new(this);
    input.source = $isText(source) ? $refuse('Reading XML from an address') : source;
    return input;
  },
});

function $xmlText(source) {
  if ($classOf(source) === InputSource) return $xmlText(source.source);
  return $isInstance(source, $type('java.io.InputStream')) ? decoded(source) : $argument(source, $type('java.io.Reader')).getText$0();
}

function $setXmlFeature(parser, name, isOn) {
  $booleanArgument(isOn);
  if ($stringArgument(name) === `${FEATURES}disallow-doctype-decl`) parser.allowsDoctype = !isOn;
  else if (!idleFeatures.includes($show(name))) $refuse(`The feature ${$show(name)}`);
}

function $xmlParser(type) {
  $statics(type, {
    new$0() { return this.new$3(false, true, false); },
    new$1(properties) { return $withProperties(this.new$0(), properties); },
    new$2(validates, hasNamespaces) { return this.new$3(validates, hasNamespaces, false); },
    new$3(validates, hasNamespaces, allowsDoctype) {
      const parser = $booleanArgument(validates) ? $refuse('Validating XML') : $new(this);
      parser.hasNamespaces = $booleanArgument(hasNamespaces);
      parser.allowsDoctype = $booleanArgument(allowsDoctype);
      parser.keepsSpace = false;
      return parser;
    },
  });
  $methods(type, {
    parseText$1(text) { return text == null ? $raise('NullPointerException', 'Cannot invoke "String.length()" because "s" is null') : this.read$($stringArgument(text)); },
    parse$1(source) { return this.read$($xmlText(source)); },
    isKeepIgnorableWhitespace$0() { return this.keepsSpace; },
    setKeepIgnorableWhitespace$1(keeps) { this.keepsSpace = $booleanArgument(keeps); },
    setFeature$2(name, isOn) { $setXmlFeature(this, name, isOn); },
  });
  return type;
}
