// provides: $XmlUtil
// Escaping for XML that a script writes as text.
'use strict';

const $XmlUtil = $defineClass('groovy.xml.XmlUtil');

$statics($XmlUtil, {
  escapeXml$1(text) {
    return $textArgument(text).replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;').replaceAll('"', '&quot;').replaceAll("'", '&apos;');
  },
});
