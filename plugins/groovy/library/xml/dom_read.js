// provides: $readDom $xmlFactory
// DocumentBuilder, which reads XML into a DOM.
'use strict';

const SECURE_PROCESSING = 'http://javax.xml.XMLConstants/feature/secure-processing';
const ACCESS = 'http://javax.xml.XMLConstants/property/accessExternal';

$statics($defineClass('javax.xml.XMLConstants'), {
  $FEATURE_SECURE_PROCESSING: SECURE_PROCESSING, $ACCESS_EXTERNAL_DTD: `${ACCESS}DTD`, $ACCESS_EXTERNAL_SCHEMA: `${ACCESS}Schema`, $ACCESS_EXTERNAL_STYLESHEET: `${ACCESS}Stylesheet`,
  $XMLNS_ATTRIBUTE_NS_URI: $XMLNS_NAMESPACE, $XML_NS_URI: $XML_NAMESPACE, $NULL_NS_URI: '',
});

$defineException('javax.xml.parsers.ParserConfigurationException', $type('java.lang.Exception'));

// Nothing here reads from outside, so the settings that forbid it change nothing.
function $xmlFactory(type) {
  $statics(type, { newInstance$0() { return $new(this); } });
  $methods(type, {
    getClass$0() { $refuse('Asking for the class of a factory'); },
    setFeature$2(name, isOn) { if (name !== SECURE_PROCESSING || isOn !== true) $refuse(`The feature ${$show(name)}`); },
    setAttribute$2(name, value) { if (!$stringArgument(name).startsWith(ACCESS) || value !== '') $refuse(`The attribute ${$show(name)}`); },
  });
  return type;
}

const newDocument = () => $domNode($DomDocument, undefined, '#document');

function $readDom(text, hasNamespaces, allowsDoctype) {
  const document = newDocument(), declared = name => $search($regex(`\\A<\\?xml\\s[^>]*?${name}\\s*=\\s*["']([^"']*)`), text, 0)?.[1];
  let parent = document;
  document.encoding = declared('encoding');
  document.isStandalone = declared('standalone') === 'yes';
  $readXml(text, hasNamespaces, allowsDoctype, {
    open: (name, uri, attributes) => {
      parent = parent.insert$($domNode($DomElement, document, name, undefined, hasNamespaces ? uri : undefined));
      for (let i = 0; i < attributes.length; i += 3) $setDomAttribute(parent, attributes[i], attributes[i + 2], hasNamespaces ? attributes[i + 1] : undefined);
    },
    close: () => { parent = parent.parent; },
    characters: run => run === '' || parent.insert$(document.createTextNode$1(run)),
    section: data => parent.insert$(document.createCDATASection$1(data)),
    aside: markup => {
      if (markup[1] === '!') return parent.insert$(document.createComment$1(markup.slice(4, -3)));
      const body = markup.slice(2, -2), target = body.split(' ', 1)[0];
      parent.insert$($domNode($DomInstruction, document, target, body.slice(target.length + 1)));
    },
  });
  return document;
}

const Factory = $xmlFactory($defineClass('javax.xml.parsers.DocumentBuilderFactory')), Builder = $defineClass('javax.xml.parsers.DocumentBuilder');

$flags(Factory, { namespaceAware: false, validating: false, XIncludeAware: false, expandEntityReferences: true });
$methods(Factory, {
  allowsDoctype: true,
  setFeature$2(name, isOn) { if (name !== SECURE_PROCESSING || isOn !== true) $setXmlFeature(this, name, isOn); },
  newDocumentBuilder$0() {
    const builder = this.validating || this.XIncludeAware ? $refuse('Validating XML, or including more') : $new(Builder);
    builder.hasNamespaces = this.namespaceAware;
    builder.allowsDoctype = this.allowsDoctype;
    return builder;
  },
});

$methods(Builder, {
  newDocument$0() { return newDocument(); },
  parse$1(source) { return $readDom($xmlText(source), this.hasNamespaces, this.allowsDoctype); },
});
