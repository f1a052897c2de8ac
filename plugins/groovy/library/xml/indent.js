// provides: $indentedXml $writtenAttribute $writtenCharacters
// XML as the JDK's Transformer indents it, which is what XmlUtil.serialize gives.
'use strict';

const IN_TEXT = '[\\r\\x7F-\\x9F\\x{10000}-\\x{10FFFF}]', IN_VALUES = '[\\t\\n\\r\\x{10000}-\\x{10FFFF}]';

const reference = found => `&#${found.codePointAt(0)};`;
const withReferences = (text, pattern) => $search($regex(pattern), text, 0) === null ? text : text.replaceAll$2(pattern, reference);

function $writtenAttribute(name, value) { return ` ${name}="${withReferences($escapeText(value).replaceAll('"', '&quot;'), IN_VALUES)}"`; }
function $writtenCharacters(text) { return withReferences($escapeText(text), IN_TEXT); }

// New declarations of namespaces come first, unless the element follows a text.
const attributesText = (attributes, uris, keepsOrder) => {
  let declarations = '', others = '';
  for (let i = 0; i < attributes.length; i += 3) {
    const name = attributes[i], value = attributes[i + 2], text = $writtenAttribute(name, value);
    if (!keepsOrder && attributes[i + 1] === $XMLNS_NAMESPACE && (uris[name] ?? '') !== value && !name.startsWith('xmlns:xml')) declarations += text;
    else others += text;
  }
  return declarations + others;
};

// Gives no declaration. The attributes in the text of a DOM are in their order already.
function $indentedXml(source, width, isDom) {
  const around = [];
  // Of the open element: its name, how many nodes it has so far, and its namespaces.
  let name = '', count = 0, uris = $create(null);
  let out = '', text = '', isTagOpen = false, followsText = false;

  const indent = depth => { if (around.length > 0) out += `\n${' '.repeat(width * depth)}`; };
  const endTag = () => {
    if (isTagOpen) out += '>';
    isTagOpen = false;
  };
  // Text goes on a line of its own unless it is the element's first node.
  const settle = weight => {
    if (text === '') return;
    let start = 0;
    if ((count += weight) > 1) {
      indent(around.length);
      while (text[start] === '\n') start++;
    }
    out += $writtenCharacters(text.slice(start));
    followsText ||= start < text.length;
    text = '';
  };
  const startNode = () => {
    count++;
    settle(1);
    endTag();
    indent(around.length);
  };

  const open = (element, uri, attributes) => {
    const tag = `<${element}${attributesText(attributes, uris, isDom || text !== '')}`;
    startNode();
    out += tag;
    around.push([name, count, uris]);
    for (let i = 0; i < attributes.length; i += 3) {
      if (attributes[i] === 'xml:space') $refuse('Serializing XML that has xml:space');
      if (attributes[i + 1] === $XMLNS_NAMESPACE) (uris = uris === around.at(-1)[2] ? $create(uris) : uris)[attributes[i]] = attributes[i + 2];
    }
    name = element;
    count = 0;
    isTagOpen = true;
    followsText = false;
  };
  const close = () => {
    settle(1);
    if (!isTagOpen && (count > 1 || !followsText)) indent(around.length - 1);
    out += isTagOpen ? '/>' : `</${name}>`;
    [name, count, uris] = around.pop();
    isTagOpen = followsText = false;
  };
  const characters = more => {
    if (more !== '') endTag();
    text += more;
  };
  const section = data => {
    settle(0);
    if (data === '') return;
    if ($search($regex('[\\x{10000}-\\x{10FFFF}]'), data, 0) !== null) $refuse('Serializing a CDATA section that has characters beyond U+FFFF');
    endTag();
    if (count > 1) indent(around.length);
    out += `<![CDATA[${data}]]>`;
    followsText = true;
  };
  const aside = markup => {
    startNode();
    out += markup;
  };

  try {
    $readXml(source, true, true, { open, close, characters, section, aside });
  } catch (error) {
    const thrown = $caught(error);
    $raiseRoughly('GroovyRuntimeException', `org.xml.sax.SAXParseException: ${thrown.roughMessage ?? thrown.message}`);
  }
  return `${out}\n`;
}
