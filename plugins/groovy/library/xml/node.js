// provides: $Node
// XmlParser, and the tree of Node and NodeList that it and NodeBuilder make.
'use strict';

const $Node = $defineClass('groovy.util.Node'), NodeList = $defineClass('groovy.util.NodeList', $ArrayList);

const nodeList = items => $morph(items, NodeList.prototype);
const isNode = value => $classOf(value) === $Node;

// The list to add a child to.
const contentOf = node => $isList(node.value) ? node.value : node.value = nodeList([node.value]);

const newNode = (parent, name, attributes, value) => {
  const node = $new($Node);
  node.parent = parent;
  node.name = name;
  node.attributes = attributes;
  node.value = value;
  if (parent != null) contentOf(parent).add$1(node);
  return node;
};

const ignore = () => {};
const qualified = (name, uri) => uri === '' ? name : $QName.new$3(uri, $localName(name), name.includes(':') ? name.split(':')[0] : '');

$methods($xmlParser($defineClass('groovy.xml.XmlParser')), {
  isNamespaceAware$0() { return this.hasNamespaces; },
  isTrimWhitespace$0() { return this.trims === true; },
  setTrimWhitespace$1(trims) { this.trims = $booleanArgument(trims); },
  read$(source) {
    const trims = this.trims, keepsAll = this.keepsSpace && !trims;
    let current = null, text = '';
    const characters = more => { text += more; };
    const settle = () => {
      if (current !== null && (keepsAll || text !== '' && text.trim$0() !== '')) current.value.push(trims ? text.trim$0() : text);
      text = '';
    };
    const open = (name, uri, given) => {
      const attributes = {};
      settle();
      for (let i = 0; i < given.length; i += 3) {
        if (given[i + 1] !== $XMLNS_NAMESPACE) attributes.put$2(qualified(given[i], given[i + 1]), given[i + 2]);
      }
      current = newNode(current, qualified(name, uri), attributes, nodeList([]));
    };
    const close = () => {
      settle();
      current = current.parent ?? current;
    };
    $readXml(source, this.hasNamespaces, this.allowsDoctype, { open, close, characters, section: characters, aside: ignore });
    return current;
  },
});

$statics($Node, {
  new$2(parent, name) { return this.new$3(parent, name, nodeList([])); },
  new$3(parent, name, content) {
    return $isMap(content) ? this.new$4(parent, name, content, nodeList([])) : this.new$4(parent, name, $hashMap(undefined), content);
  },
  new$4(parent, name, attributes, value) { return newNode(parent == null ? null : $argument(parent, $Node), name, $mapArgument(attributes), value); },
});

const textOf = items => {
  let text = '';
  for (const item of items) text += typeof item === 'string' ? item : isNode(item) ? item.text$0() : '';
  return text;
};

const childrenWhere = (node, test) => nodeList($filtered(node.children$0(), child => isNode(child) && test(child.name)));
const numberOf = (node, method) => node.text$0() === '' ? null : $invoke(node.text$0(), method, []);

// Walks see the nodes and strings in a value, and so each character of a value that is a text.
const walkable = node => $filtered(node.value, child => typeof child === 'string' || isNode(child));

// Walks leave out a text that stands alone in a node, unless they start at that node.
const walkableBelow = node => {
  const children = walkable(node);
  return children.length === 1 && typeof children[0] === 'string' ? [] : children;
};

const addDepthFirst = (found, children, isPreorder) => {
  for (const child of children) {
    if (isPreorder) found.push(child);
    if (isNode(child)) addDepthFirst(found, walkableBelow(child), isPreorder);
    if (!isPreorder) found.push(child);
  }
  return found;
};

const visit = (node, closure, level) => {
  if ($arity(closure) === 2) closure(node, level);
  else closure(node);
  for (const child of node.value) {
    if (isNode(child)) visit(child, closure, level + 1);
  }
};

// Puts copies of some nodes after a node.
const insertAfter = (node, nodes, action) => {
  if (node.parent == null) $raise('UnsupportedOperationException', `${action} the root node is not supported`);
  const siblings = contentOf(node.parent), copies = $listOf(nodes()).collect$1(model => {
    const copy = newNode(null, $argument(model, $Node).name, model.attributes, model.value);
    copy.parent = node.parent;
    return copy;
  });
  siblings.addAll$2(siblings.indexOf$1(node) + 1, copies);
};

const builtBy = closure => $type('groovy.util.NodeBuilder').new$0().invokeMissing$('dummyNode', [$closureArgument(closure)]).children$0();

$methods($Node, {
  hasProperty$() { return true; },
  readKey$(name) { return this.get$1(name); },
  writeKey$(value, name) {
    if (name[0] === '@') this.writeAttribute$(value, name.slice(1));
    else if (name === 'value') this.value = value;
    else if (name === 'name') $raise('ReadOnlyPropertyException', 'Cannot set readonly property: name for class: groovy.util.Node');
    else if (['parent', 'attributes', 'class'].includes(name)) this.writeMissing$(value, name);
    else $raiseRoughly('MissingPropertyException', `No such property: ${name} for class: groovy.util.Node`);
  },
  json$() { return { value: this.value }; },
  readAttribute$(name) { return this.attributes.get$1(name); },
  writeAttribute$(value, name) { this.attributes.put$2(name, value); },

  get$1(key) {
    const name = $stringArgument(key) || $refuseArgument(key);
    if (name[0] === '@') return this.attributes.get$1(name.slice(1));
    if (name === '*' || name === '**' || name === '..') return name === '*' ? this.children$0() : name === '**' ? this.depthFirst$0() : this.parent;
    return childrenWhere(this, own => own === name || typeof own !== 'string' && $classOf(own) === $QName && own.matches$1(name));
  },
  getAt$1(key) { return $isText(key) ? this.get$1(key) : $argument(key, $QName) && childrenWhere(this, own => key.matches$1(own)); },
  print$1() { $refuse('Node.print'); },
  name$0() { return this.name; },
  value$0() { return this.value; },
  setValue$1(value) { this.value = value; },
  parent$0() { return this.parent; },
  attributes$0() { return this.attributes; },
  attribute$1(key) { return this.attributes.get$1(key); },
  children$0() { return $isList(this.value) ? this.value : nodeList(this.value == null ? [] : [this.value]); },
  iterator$0() { return this.children$0().iterator$0(); },
  text$0() { return $isCollection(this.value) ? textOf(this.value) : $javaText(this.value); },
  localText$0() { return $filtered(this.value, child => !isNode(child)).collect$1($javaText); },
  toString$0() { return `${$javaText(this.name)}[attributes=${$javaText(this.attributes)}; value=${$javaText(this.value)}]`; },
  toInteger$0() { return numberOf(this, 'toInteger'); },
  toLong$0() { return numberOf(this, 'toLong'); },
  toFloat$0() { return numberOf(this, 'toFloat'); },
  toDouble$0() { return numberOf(this, 'toDouble'); },
  toBigDecimal$0() { return numberOf(this, 'toBigDecimal'); },
  toBigInteger$0() { return numberOf(this, 'toBigInteger'); },
  clone$0() { return newNode(null, this.name, $HashMap.new$1(this.attributes), $classOf(this.value) === NodeList ? this.value.clone$0() : this.value); },
  depthFirst$0() { return this.depthFirst$1(true); },
  depthFirst$1(how) {
    if (typeof how === 'function') return visit(this, how, 1);
    const found = addDepthFirst($booleanArgument(how) ? [this] : [], walkable(this), how);
    return nodeList(how ? found : found.leftShift$1(this));
  },
  breadthFirst$0() {
    const found = [this, ...walkable(this)];
    for (let i = 1; i < found.length; i++) {
      if (isNode(found[i])) found.addAll$1(walkableBelow(found[i]));
    }
    return nodeList(found);
  },
  append$1(child) {
    $argument(child, $Node).parent = this;
    return contentOf(this).add$1(child);
  },
  remove$1(child) {
    $argument(child, $Node).parent = null;
    return contentOf(this).removeElement$1(child);
  },
  appendNode$1(name) { return $Node.new$2(this, name); },
  appendNode$2(name, content) { return $Node.new$3(this, name, content); },
  appendNode$3(name, attributes, value) { return $Node.new$4(this, name, attributes, value); },
  plus$1(closure) { insertAfter(this, $closureArgument(closure) && (() => builtBy(closure)), 'Adding sibling nodes to'); },
  replaceNode$1(other) {
    if (!isNode(other)) $closureArgument(other);
    insertAfter(this, () => isNode(other) ? [other] : builtBy(other), 'Replacing');
    this.parent.remove$1(this);
    return this;
  },
});

const gathered = (nodes, key) => {
  const found = [];
  for (const node of nodes) {
    if (!isNode(node)) continue;
    const value = node.getAt$1(key);
    if ($isCollection(value)) found.addAll$1(value);
    else found.push(value);
  }
  return nodeList(found);
};

$statics(NodeList, {
  new$0() { return nodeList([]); },
  new$1(items) { return nodeList($listOf($collectionArgument(items))); },
});

$methods(NodeList, {
  readKey$(name) { return gathered(this, name); },
  writeKey$(value, name) { $refuse(`Assigning the property NodeList.${name}`); },
  readAttribute$(name) { return this.collect$1(node => $argument(node, $Node).readAttribute$(name)); },
  writeAttribute$(value, name) { for (const node of this) $argument(node, $Node).writeAttribute$(value, name); },
  getAt$1(key) { return $isText(key) || $classOf(key) === $QName ? gathered(this, key) : $call($List.prototype.getAt$1, this, key); },
  text$0() { return textOf(this); },
  clone$0() { return nodeList(this.collect$1(item => isNode(item) ? item.clone$0() : item)); },
  plus$1(other) {
    if (typeof other !== 'function') return $call($List.prototype.plus$1, this, other);
    for (const node of this) $argument(node, $Node).plus$1(other);
  },
  replaceNode$1(closure) {
    if (this.length !== 1) $raise('GroovyRuntimeException', `replaceNode() can only be used to replace a single node, but was applied to ${this.length} nodes`);
    return $argument(this[0], $Node).replaceNode$1($closureArgument(closure));
  },
});
