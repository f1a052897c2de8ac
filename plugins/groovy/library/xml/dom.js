// provides: $dom $DomNode $DomElement $DomAttribute $DomText $DomSection $DomComment $DomInstruction $DomDocument $domNode $domList $descendants $setDomAttribute
// The nodes of the W3C's DOM. A node has a kind, a name, a value and links to those around it.
// Its uri is undefined if it was made without namespaces, and empty if it is in none.
'use strict';

// What is worked out from a tree holds for as long as this count stays the same.
const $dom = $create(null);
$dom.changes = 0;

const $DomNode = $defineInterface('org.w3c.dom.Node'), CharacterData = $defineInterface('org.w3c.dom.CharacterData', $DomNode);
const $DomElement = $defineInterface('org.w3c.dom.Element', $DomNode), $DomAttribute = $defineInterface('org.w3c.dom.Attr', $DomNode);
const $DomText = $defineInterface('org.w3c.dom.Text', CharacterData), $DomSection = $defineInterface('org.w3c.dom.CDATASection', $DomText);
const $DomComment = $defineInterface('org.w3c.dom.Comment', CharacterData), $DomInstruction = $defineInterface('org.w3c.dom.ProcessingInstruction', $DomNode);
const $DomDocument = $defineInterface('org.w3c.dom.Document', $DomNode);
const NodeList = $defineInterface('org.w3c.dom.NodeList'), NamedNodeMap = $defineInterface('org.w3c.dom.NamedNodeMap');
const DomException = $defineException('org.w3c.dom.DOMException', $type('java.lang.RuntimeException'));

$statics($DomNode, {
  $ELEMENT_NODE: $toKind(1, $SHORT), $ATTRIBUTE_NODE: $toKind(2, $SHORT), $TEXT_NODE: $toKind(3, $SHORT), $CDATA_SECTION_NODE: $toKind(4, $SHORT),
  $PROCESSING_INSTRUCTION_NODE: $toKind(7, $SHORT), $COMMENT_NODE: $toKind(8, $SHORT), $DOCUMENT_NODE: $toKind(9, $SHORT),
});

for (const [type, code] of [[$DomElement, 1], [$DomAttribute, 2], [$DomText, 3], [$DomSection, 4], [$DomInstruction, 7], [$DomComment, 8], [$DomDocument, 9]]) {
  $methods(type, { kind: type, getNodeType$0: () => $toKind(code, $SHORT) });
}
for (const type of [$DomNode, NodeList, NamedNodeMap]) $methods(type, { getClass$0() { $refuse('Asking for the class of a part of a DOM'); } });
$DomText.prototype.isText = true;
NodeList.isUntracked = true; // the JDK's elements are lists too

const fail = (code, message) => {
  const thrown = $newException(DomException, message);
  thrown.$code = $toKind(code, $SHORT);
  throw thrown;
};

function $domNode(type, document, name, value, uri) {
  const node = $new(type);
  node.document = document ?? node;
  node.name = name;
  node.value = value;
  node.uri = uri;
  if (type === $DomElement) node.attributes = [];
  return node;
}

// In the order of the document.
function $descendants(root) {
  const found = [];
  for (let node = root.first; node !== undefined;) {
    found.push(node);
    if (node.first !== undefined) {
      node = node.first;
    } else {
      while (node !== root && node.next === undefined) node = node.parent;
      node = node === root ? undefined : node.next;
    }
  }
  return found;
}

// A list is live: find gives its nodes anew after any change.
function $domList(find, type = NodeList) {
  const list = $new(type);
  list.find = find;
  return list;
}

const nodesOf = list => {
  if (list.changes !== $dom.changes) list.nodes = $call(list.find, undefined);
  list.changes = $dom.changes;
  return list.nodes;
};

for (const type of [NodeList, NamedNodeMap]) {
  $methods(type, {
    getLength$0() { return nodesOf(this).length; },
    item$1(index) { return $intArgument(index) < 0 ? $refuse('A negative index in a list of nodes') : nodesOf(this)[index | 0]; },
  });
}

$methods(NodeList, {
  iterator$0() {
    let at = 0;
    return $iterator(() => at < nodesOf(this).length, () => nodesOf(this)[at++], $unsupported);
  },
});

$methods(NamedNodeMap, { getNamedItem$1(name) { return nodesOf(this).find$1(node => node.name === $stringArgument(name)); } });

const join = (parent, left, right) => {
  if (left === undefined) parent.first = right;
  else left.next = right;
  if (right === undefined) parent.last = left;
  else right.previous = left;
  $dom.changes++;
};

const detach = node => {
  if (node.parent !== undefined) join(node.parent, node.previous, node.next);
  node.parent = node.previous = node.next = undefined;
  return node;
};

const ownChild = (parent, node) => $argument(node, $DomNode).parent === parent ? node :
  fail(8, 'NOT_FOUND_ERR: An attempt is made to reference a node in a context where it does not exist.');

const checkChild = (parent, child, replaced) => {
  const misplace = () => fail(3, 'HIERARCHY_REQUEST_ERR: An attempt was made to insert a node where it is not permitted.');
  const { kind } = $argument(child, $DomNode), isTop = parent.kind === $DomDocument;
  if (!isTop && parent.kind !== $DomElement || kind === $DomDocument) $refuse('Inserting this node here');
  if (isTop && kind === $DomElement && (parent.getDocumentElement$0() ?? replaced) !== replaced) misplace();
  if (child.document !== parent.document) fail(4, 'WRONG_DOCUMENT_ERR: A node is used in a different document than the one that created it.');
  if (kind === $DomAttribute || isTop && child.isText || child === parent) misplace();
  for (let above = child.first && parent; above !== undefined; above = above.parent) {
    if (above === child) misplace();
  }
};

const copyOf = (node, document, isDeep) => {
  const copy = $domNode(node.kind, document, node.name, node.value, node.uri);
  for (const attribute of node.attributes ?? []) $setDomAttribute(copy, attribute.name, attribute.value, attribute.uri);
  for (let child = node.first; isDeep && child !== undefined; child = child.next) copy.insert$(copyOf(child, copy.document, true));
  return copy;
};

const children = parent => {
  const found = [];
  for (let node = parent.kind === $DomAttribute ? $refuse('The children of an attribute') : parent.first; node !== undefined; node = node.next) found.push(node);
  return found;
};

const hasValue = node => node.kind !== $DomElement && node.kind !== $DomDocument;

$methods($DomNode, {
  insert$(child, before) {
    join(this, before === undefined ? this.last : before.previous, child);
    join(this, child, before);
    child.parent = this;
    return child;
  },
  text$() { return this.value ?? $descendants(this).findAll$1(node => node.isText === true).collect$1(node => node.value).join(''); },
  toString$0() { return `[${this.name}: ${this.value ?? 'null'}]`; },
  getNodeName$0() { return this.name; },
  getNodeValue$0() { return this.value; },
  setNodeValue$1(value) { if (hasValue(this)) this.value = $stringArgument(value); },
  getLocalName$0() { return this.uri === undefined ? null : $localName(this.name); },
  getPrefix$0() { return this.uri !== undefined && this.name.includes(':') ? this.name.split(':')[0] : null; },
  getNamespaceURI$0() { return this.uri || null; },
  getOwnerDocument$0() { return this.document === this ? null : this.document; },
  getParentNode$0() { return this.parent; },
  getFirstChild$0() { return this.kind === $DomAttribute ? children(this) : this.first; },
  getLastChild$0() { return this.getFirstChild$0() && this.last; },
  getNextSibling$0() { return this.next; },
  getPreviousSibling$0() { return this.previous; },
  getChildNodes$0() { return $domList(() => children(this)); },
  hasChildNodes$0() { return this.getFirstChild$0() !== undefined; },
  getAttributes$0() { return this.attributes && $domList(() => this.attributes, NamedNodeMap); },
  hasAttributes$0() { return this.attributes?.length > 0; },
  isSameNode$1(other) { return this === other; },
  getTextContent$0() { return this.kind === $DomDocument ? null : this.text$(); },
  setTextContent$1(text) {
    if (this.kind !== $DomElement) return this.setNodeValue$1(text);
    while (this.first !== undefined) detach(this.first);
    if ($stringArgument(text ?? '') !== '') this.insert$(this.document.createTextNode$1(text));
  },
  appendChild$1(child) { return this.insertBefore$2(child, null); },
  insertBefore$2(child, before) {
    checkChild(this, child);
    const next = before == null ? undefined : ownChild(this, before) === child ? child.next : before;
    return this.insert$(detach(child), next);
  },
  removeChild$1(child) { return detach(ownChild(this, child)); },
  replaceChild$2(child, old) {
    checkChild(this, child, old);
    if (ownChild(this, old) === child) return old;
    this.insert$(detach(child), old);
    return detach(old);
  },
  cloneNode$1(isDeep) { return copyOf(this, this.getOwnerDocument$0() ?? $refuse('Cloning a Document'), $booleanArgument(isDeep)); },
  normalize$0() {
    for (const node of $descendants(this)) {
      if (node.kind === $DomText && node.previous?.kind === $DomText) node.previous.value += node.value;
      if (node.kind === $DomText && (node.value === '' || node.previous?.kind === $DomText)) detach(node);
    }
  },
});

$methods(CharacterData, { getData$0: $DomNode.prototype.getNodeValue$0, setData$1: $DomNode.prototype.setNodeValue$1 });

$methods($DomAttribute, {
  toString$0() { return `${this.name}="${this.value}"`; },
  getName$0() { return this.name; },
  getValue$0() { return this.value; },
  setValue$1(value) { this.setNodeValue$1(value); },
  getOwnerElement$0() { return this.owner; },
});

const NAME = '[A-Za-z_][\\w.-]*';

const checkedName = value => {
  const name = $stringArgument(value);
  if ($matchesWhole($regex(`${NAME}(?::${NAME})?`), name) !== null) return name;
  if ($search($regex('[^\\x00-\\x7F]|:'), name, 0) !== null) $refuse(`The XML name ${name}`);
  fail(5, 'INVALID_CHARACTER_ERR: An invalid or illegal XML character is specified.');
};

const checkedUri = (value, name) => {
  const uri = $stringArgument(value ?? ''), declares = name === 'xmlns' || name.startsWith('xmlns:');
  const isPlain = declares === (uri === $XMLNS_NAMESPACE) && name.startsWith('xml:') === (uri === $XML_NAMESPACE) && (uri !== '' || !name.includes(':'));
  return isPlain ? uri : $refuse(`The name ${name} in this namespace`);
};

// The JDK keeps attributes in the order of their names. This gives the place of one, or where it belongs.
const placeOf = ({ attributes }, name) => {
  let low = 0;
  for (let high = attributes.length; low < high;) {
    const middle = low + high >> 1;
    if (attributes[middle].name < name) low = middle + 1;
    else high = middle;
  }
  return low;
};

function $setDomAttribute(element, name, value, uri) {
  const attribute = element.getAttributeNode$1(name) ?? $domNode($DomAttribute, element.document, name, value, uri);
  if (attribute.owner === undefined) element.attributes.splice(placeOf(element, name), 0, attribute);
  attribute.owner = element;
  attribute.value = value;
  $dom.changes++;
}

const isNamed = (node, uri, local) => (uri === '*' || (node.uri ?? '') === $stringArgument(uri ?? '')) && (local === '*' || node.getLocalName$0() === local);
const attributeIn = (element, uri, local) => element.attributes.find$1(node => node.uri === undefined ? $refuse('Finding an attribute by its namespace, among some that were made without') : isNamed(node, uri, local));

$methods($DomElement, {
  toString$0() { return $type('groovy.xml.XmlUtil').serialize$1(this); },
  javaText$: $DomNode.prototype.toString$0,
  getTagName$0() { return this.name; },
  getAttributeNode$1(name) {
    const found = this.attributes[placeOf(this, $stringArgument(name))];
    return found?.name === $show(name) ? found : null;
  },
  getAttribute$1(name) { return this.getAttributeNode$1(name)?.value ?? ''; },
  getAttributeNS$2(uri, local) { return attributeIn(this, uri, $stringArgument(local))?.value ?? ''; },
  hasAttribute$1(name) { return this.getAttributeNode$1(name) !== null; },
  setAttribute$2(name, value) { $setDomAttribute(this, checkedName(name), $stringArgument(value)); },
  setAttributeNS$3(namespace, given, value) {
    const name = checkedName(given), uri = checkedUri(namespace, name);
    const clashes = node => (node.name === name) !== (node.uri === uri && $localName(node.name) === $localName(name));
    if (this.attributes.any$1(clashes)) $refuse(`Setting the attribute ${name} beside one like it`);
    $setDomAttribute(this, name, $stringArgument(value), uri);
  },
  removeAttribute$1(name) {
    if (this.hasAttribute$1(name)) this.attributes.splice(placeOf(this, $show(name)), 1)[0].owner = undefined;
    $dom.changes++;
  },
});

const elements = (root, test) => $domList(() => $descendants(root).findAll$1(node => node.kind === $DomElement && test(node)));

for (const type of [$DomElement, $DomDocument]) {
  $methods(type, {
    getElementsByTagName$1(name) { return elements(this, node => $stringArgument(name) === '*' || node.name === $show(name)); },
    getElementsByTagNameNS$2(uri, local) { return elements(this, node => isNamed(node, uri, $stringArgument(local))); },
  });
}

$methods($DomDocument, {
  getDocumentElement$0() { return children(this).find$1(node => node.kind === $DomElement); },
  setXmlStandalone$1(isStandalone) { this.isStandalone = $booleanArgument(isStandalone); },
  createElement$1(name) { return $domNode($DomElement, this, checkedName(name)); },
  createElementNS$2(uri, name) { return $domNode($DomElement, this, checkedName(name), undefined, checkedUri(uri, $show(name))); },
  createTextNode$1(text) { return $domNode($DomText, this, '#text', $stringArgument(text)); },
  createCDATASection$1(text) { return $domNode($DomSection, this, '#cdata-section', $stringArgument(text)); },
  createComment$1(text) { return $domNode($DomComment, this, '#comment', $stringArgument(text)); },
  importNode$2(node, isDeep) { return copyOf($argument(node, $DomNode).kind === $DomDocument ? $refuseArgument(node) : node, this, $booleanArgument(isDeep)); },
});
