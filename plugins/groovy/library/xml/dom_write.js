// provides: $domText
// The Transformer that has no stylesheet, which writes a DOM or indents a text.
'use strict';

const INDENT_AMOUNT = '{http://xml.apache.org/xslt}indent-amount';
const UNWRITABLE = '[^\\t\\n\\r\\x20-\\uD7FF\\uE000-\\uFFFD\\x{10000}-\\x{10FFFF}]';

const prefixOf = name => name.includes(':') ? name.split(':')[0] : '';

// Gives the attributes as the JDK writes them, and adds what they declare to the uris.
// It holds back the first tag until an attribute comes, unless it was told the method.
const attributesOf = (element, uris, isHeldBack) => {
  const parts = [], own = prefixOf(element.name);
  const declare = (prefix, uri) => {
    if (uris[prefix] === uri || prefix === 'xml') return;
    if (prefix.startsWith('xml') || $ownAttributes(uris, prefix) >= 0) $refuse(`Writing this declaration of the prefix "${prefix}"`);
    uris[prefix] = uri;
    parts.splice(isHeldBack && prefix === own ? 0 : parts.length, 0, $writtenAttribute(prefix === '' ? 'xmlns' : `xmlns:${prefix}`, uri));
  };
  const checkPrefix = name => prefixOf(name) === '' || uris[prefixOf(name)] || $refuse(`Writing ${name}, whose prefix is not declared,`);
  const [declarations, others] = element.attributes.split$1(({ name }) => name.startsWith('xmlns'));
  for (const { name, value } of declarations) declare(name === 'xmlns' || name[5] === ':' ? name.slice(6) : $refuse(`Writing the attribute ${name}`), value);
  for (const { name, value, uri } of others) {
    if (uri) declare(prefixOf(name) || $refuse('Writing an attribute that has a namespace and no prefix'), uri);
    checkPrefix(name);
    parts.push($writtenAttribute(name, value));
    isHeldBack = false;
  }
  if (element.uri !== undefined) declare(own, element.uri);
  checkPrefix(element.name);
  return parts.join('');
};

const enclosed = (start, { value }, end, forbidden) => {
  return $search($regex(`${forbidden}|[\\r\\x7F-\\x9F\\x{10000}-\\x{10FFFF}]`), value, 0) === null ? start + value + end : $refuse(`Writing this text after ${start}`);
};

const written = (node, around, isHeldBack) => {
  if (node.kind === $DomText) return $writtenCharacters(node.value);
  if (node.kind === $DomSection) return enclosed('<![CDATA[', node, ']]>', ']]>|\\A\\z');
  if (node.kind === $DomComment) return enclosed('<!--', node, '-->', '--|-\\z');
  if (node.kind === $DomInstruction) return enclosed(`<?${node.name}${node.value && ' '}`, node, '?>', '\\?>|\\A\\s');
  const isElement = node.kind === $DomElement, uris = node.uri !== undefined || node.hasAttributes$0() ? $create(around) : around;
  const start = isElement ? `<${node.name}${attributesOf(node, uris, isHeldBack)}` : '', parts = [];
  for (let child = node.first; child !== undefined; child = child.next) parts.push(written(child, uris, isHeldBack && !isElement));
  const content = parts.join('');
  return !isElement ? content : content === '' ? `${start}/>` : `${start}>${content}</${node.name}>`;
};

// Writes an element or a document, with no declaration.
function $domText(node, hasMethod) {
  const root = node.kind === $DomDocument ? node.getDocumentElement$0() : node, uris = $create(null);
  if (root?.kind !== $DomElement || !hasMethod && root.name.toLowerCase() === 'html') $refuse('Writing this node of a DOM');
  uris[''] = '';
  uris.xml = $XML_NAMESPACE;
  const text = written(node, uris, !hasMethod);
  return $search($regex(UNWRITABLE), text, 0) === null ? text : $refuse('Writing a character that XML does not allow');
}

const Source = $defineInterface('javax.xml.transform.Source'), Result = $defineInterface('javax.xml.transform.Result');
const DomSource = $defineClass('javax.xml.transform.dom.DOMSource', Source), StreamSource = $defineClass('javax.xml.transform.stream.StreamSource', Source);
const StreamResult = $defineClass('javax.xml.transform.stream.StreamResult', Result), Transformer = $defineClass('javax.xml.transform.Transformer');
$defineException('javax.xml.transform.TransformerConfigurationException', $defineException('javax.xml.transform.TransformerException', $type('java.lang.Exception')));

for (const type of [DomSource, StreamSource, StreamResult]) {
  $statics(type, {
    new$1(content) {
      const holder = $new(this);
      holder.content = $isText(content) ? $refuse('XML at an address') : content;
      return holder;
    },
  });
}

$methods(StreamResult, { getWriter$0() { return $isInstance(this.content, $type('java.io.Writer')) ? this.content : null; } });

$statics($defineClass('javax.xml.transform.OutputKeys'), {
  $ENCODING: 'encoding', $INDENT: 'indent', $METHOD: 'method', $OMIT_XML_DECLARATION: 'omit-xml-declaration', $STANDALONE: 'standalone', $VERSION: 'version',
});

$methods($xmlFactory($defineClass('javax.xml.transform.TransformerFactory')), {
  newTransformer$0() {
    const transformer = $new(Transformer);
    transformer.options = $create(null);
    return transformer;
  },
});

const allowed = {
  encoding: '(?i)UTF-8', indent: 'yes|no', method: 'xml', 'omit-xml-declaration': 'yes|no', standalone: 'yes|no', version: '1\\.0', [INDENT_AMOUNT]: '\\d',
};

// What a document says of itself comes before the options.
const declarationOf = (options, document) => {
  const encoding = document?.encoding ?? options.encoding ?? 'UTF-8', standalone = document !== undefined && !document.isStandalone ? 'no' : options.standalone;
  if (encoding.toUpperCase() !== 'UTF-8') $refuse(`Writing XML in ${encoding}`);
  if (options['omit-xml-declaration'] === 'yes') return '';
  if (standalone === undefined) return `<?xml version="1.0" encoding="${encoding}"?>`;
  return `<?xml version="1.0" encoding="${encoding}" standalone="${standalone}"?>${options.indent === 'yes' ? '\n' : ''}`;
};

$methods(Transformer, {
  setOutputProperty$2(name, value) {
    const pattern = allowed.get$1($stringArgument(name));
    if (pattern == null || $matchesWhole($regex(pattern), $stringArgument(value)) === null) $refuse(`The output property ${$show(name)}=${$show(value)}`);
    this.options[$show(name)] = $show(value);
  },
  transform$2(source, result) {
    const { options } = this, { content } = $argument(source, Source), isDom = $classOf(source) === DomSource, indents = options.indent === 'yes';
    const text = isDom ? $domText($argument(content, $DomNode), options.method !== undefined) : $xmlText(content);
    if (!isDom && (!indents || $search($regex('(?i)<html|<\\?xml\\s[^>]*encoding\\s*=\\s*.(?!utf-8)'), text, 0) !== null)) $refuse('Transforming this StreamSource');
    const declaration = declarationOf(options, isDom && content.kind === $DomDocument ? content : undefined);
    $writeXml(declaration + (indents ? $indentedXml(text, +(options[INDENT_AMOUNT] ?? 4), isDom) : text), $argument(result, StreamResult).content);
  },
});
