// provides: $rootPath $cursorIterator
// GPathResult: a path into what XmlSlurper read, which is followed anew each time it is used.
//
// A cursor is a function that gives the next item, and at last undefined. Each path has
// nodes$, a cursor of its elements, and items$, one of what a loop over it sees, from an index on.
'use strict';

const Path = $defineClass('groovy.xml.slurpersupport.GPathResult', $Iterable, [$type('groovy.lang.Writable')]);
const Child = $defineClass('groovy.xml.slurpersupport.NodeChild', Path);
const Children = $defineClass('groovy.xml.slurpersupport.NodeChildren', Path);
const Filtered = $defineClass('groovy.xml.slurpersupport.FilteredNodeChildren', Children);
const Parents = $defineClass('groovy.xml.slurpersupport.NodeParents', Children);
const Attributes = $defineClass('groovy.xml.slurpersupport.Attributes', Children);
const FilteredAttributes = $defineClass('groovy.xml.slurpersupport.FilteredAttributes', Attributes);
const Attribute = $defineClass('groovy.xml.slurpersupport.Attribute', Path);
const Nothing = $defineClass('groovy.xml.slurpersupport.NoChildren', Path);

// The subject is a child's element, an attribute's value, or a filter's closure.
const step = (type, parent, name, prefix, subject) => {
  const path = $new(type);
  path.parent = parent;
  path.name = name;
  path.prefix = prefix;
  path.subject = subject;
  path.namespaces = parent.namespaces;
  path.hints = parent.hints;
  return path;
};

const child = (element, parent) => step(Child, parent, element.name, '*', element);

function $rootPath(element) {
  const root = child(element, element);
  root.namespaces = $hashMap(undefined);
  root.namespaces.put$2('xml', $XML_NAMESPACE);
  return root.parent = root;
}

const none = () => {};

const once = item => () => {
  const first = item;
  item = undefined;
  return first;
};

// Gives what a function makes of each item, unless that is undefined.
const mapped = (next, make) => () => {
  for (let item; (item = next()) !== undefined;) {
    const made = make(item);
    if (made !== undefined) return made;
  }
};

// Groovy's filters are one item ahead, which shows if they have side effects.
const ahead = next => {
  let coming = null;
  return () => {
    const item = coming === null ? next() : coming;
    if (item !== undefined) coming = next();
    return item;
  };
};

const skipped = (next, count) => {
  while (count-- > 0 && next() !== undefined);
  return next;
};

const drained = next => {
  const items = [];
  for (let item; (item = next()) !== undefined;) items.push(item);
  return items;
};

function $cursorIterator(next) {
  let coming = null;
  const hasNext = () => (coming === null ? coming = next() : coming) !== undefined;
  return $iterator(hasNext, () => {
    const item = hasNext() ? coming : $refuse('Reading past the end of this iterator');
    coming = null;
    return item;
  });
}

const elementOf = node => $classOf(node) === $XmlElement ? node : $refuse('This step from an XML attribute');
const numberOf = (path, method) => path.text$0() === '' ? null : $invoke(path.text$0(), method, []);

const named = (type, parent, mark, name) => {
  const colon = name.indexOf(':');
  return colon < 0 || parent.hints.size$0() === 0 ? step(type, parent, mark + name, '*') : step(type, parent, mark + name.slice(colon + 1), name.slice(0, colon));
};

const change = (path, action) => {
  for (const item of path) {
    if ($classOf(item) === Child) action(item.subject, item);
    else if ($classOf(path) !== Attribute) $refuse('Changing an XML attribute as if it were an element');
  }
};

const assign = (path, value) => typeof value === 'function' ? path.replaceNode$1(value) : path.replaceBody$1(value);

// Methods that scripts call on a result when they mean its text, or its one element.
const mistakes = 'attributes endsWith equalsIgnoreCase isInteger isNumber length padLeft replace replaceAll startsWith substring toLowerCase toUpperCase trim value'.split(' ');

$methods(Path, {
  hasProperty$() { return true; },
  readKey$(name) {
    if (name[0] === '@') return named(Attributes, this, '@', name.slice(1));
    return name === '*' ? this.children$0() : name === '**' ? this.depthFirst$0() : name === '..' ? this.parent$0() : named(Children, this, '', name);
  },
  writeKey$(value, name) {
    if (name[0] === '@') return this.writeAttribute$(value, name.slice(1));
    const children = step(Children, this, name, '*');
    if ($isMap(value)) value.each$1(entry => children.writeAttribute$(entry.getValue$0(), $javaText(entry.getKey$0())));
    else assign(children, value);
  },
  readAttribute$(name) { return named(Attributes, this, '@', name); },
  // Groovy ignores any value but a text.
  writeAttribute$(value, name) { if ($isText(value)) change(this, element => element.setAttribute$(name, value)); },
  // A result holds itself, so JsonOutput never gets to the bottom of it.
  json$() { return this.isEmpty$0() ? [] : $raise('StackOverflowError', null); },
  // A GString leaves out what replaceNode is to replace, and toString does not.
  show$() { return this.hints.hasReplacements && this.writeTo$() !== this.text$0() ? $refuse('The text of an element that has been replaced') : this.text$0(); },
  equalText$() { return this.text$0(); },
  invokeMissing$(name, args) { return (mistakes.includes(name) ? $noSuchMethod : $refuseMethod)($typeName(this), name, args); },
  items$(start) { return skipped(this.nodes$(), start); },
  childCursor$(name) {
    const nextParent = this.nodes$();
    let next = none;
    return () => {
      for (let found, parent; ; next = elementOf(parent).cursor$(name)) {
        if ((found = next()) !== undefined || (parent = nextParent()) === undefined) return found;
      }
    };
  },
  writeTo$() { return drained(this.nodes$()).collect$1(element => element.writeTo$()).join(''); },
  build$(document) { for (const element of $cursorIterator(this.nodes$())) element.buildWith$(document, this.namespaces); },

  writeTo$1(writer) { return $writerArgument(writer).leftShift$1(this); },
  getProperty$1(name) { return this.readKey$($stringArgument(name)); },
  setProperty$2(name, value) { this.writeKey$(value, $stringArgument(name)); },
  name$0() { return this.name; },
  pop$0() { return this.parent; },
  parent$0() { return step(Parents, this, this.parent.name, '*'); },
  children$0() { return step(Children, this, '*', '*'); },
  childNodes$0() { return $cursorIterator(this.childCursor$('*')); },
  nodeIterator$0() { return $cursorIterator(this.nodes$()); },
  iterator$0() { return $cursorIterator(this.items$()); },
  list$0() { return $morph(drained(mapped(this.nodes$(), node => child(elementOf(node), this.parent))), $type('java.util.LinkedList').prototype); },
  size$0() { return this.size ??= drained(this.items$()).length; },
  isEmpty$0() { return this.size$0() === 0; },
  text$0() {
    let text = '';
    for (let next = this.nodes$(), node; (node = next()) !== undefined;) text += node.text$0();
    return text;
  },
  toString$0() { return this.text$0(); },
  hashCode$0() { return $hash(this.text$0()); },
  equals$1(other) { return other != null && this.text$0() === $javaText(other); },
  isCase$1(value) { return this.equals$1(value); },
  asType$1(type) {
    if (type.kind !== undefined && type.kind < $CHARACTER) $raise('GroovyCastException', `Cannot cast object '${this.text$0()}' with class '${$classOf(this).name}' to class '${type.name}'`);
    if (type === $List || type === $Set || type === $Collection || type.element === $String || type.element === $ObjectClass) return $listOf(this).asType$1(type);
    return $call($ObjectClass.prototype.asType$1, this, type);
  },
  toInteger$0() { return numberOf(this, 'toInteger'); },
  toLong$0() { return numberOf(this, 'toLong'); },
  toFloat$0() { return numberOf(this, 'toFloat'); },
  toDouble$0() { return numberOf(this, 'toDouble'); },
  toBigDecimal$0() { return numberOf(this, 'toBigDecimal'); },
  toBigInteger$0() { return numberOf(this, 'toBigInteger'); },
  toBoolean$0() { return this.text$0().toBoolean$0(); },
  declareNamespace$1(namespaces) {
    this.namespaces = this.namespaces.clone$0().leftShift$1($mapArgument(namespaces));
    return this;
  },
  lookupNamespace$1(prefix) {
    const uri = this.namespaces.get$1($stringArgument(prefix));
    return uri != null ? $javaText(uri) : this.hints.size$0() === 0 ? $show(prefix) : this.hints.get$1($show(prefix));
  },
  getAt$1(index) {
    if ($isText(index)) return this.readKey$($show(index));
    if ($classOf(index) === $IntRange) return this.list$0().getAt$1(index);
    return this.item$($intArgument(index));
  },
  item$(index) {
    return (index < 0 ? $listOf(this.list$0()).at(index) : this.items$(index)()) ?? step(Nothing, this, this.name, '*');
  },
  putAt$2(index, value) { return $isText(index) ? this.writeKey$(value, $show(index)) : assign($argument(this.item$($intArgument(index)), Path), value); },
  find$1(test) { return $call($ObjectClass.prototype.find$1, this, test) ?? step(Nothing, this, this.name, '*'); },
  depthFirst$0() {
    const cursors = [this.items$()];
    return $cursorIterator(() => {
      for (let item; cursors.length > 0; cursors.pop()) {
        if ((item = cursors[cursors.length - 1]()) !== undefined) return cursors.push(item.children$0().items$()), item;
      }
    });
  },
  breadthFirst$0() {
    const items = drained(this.items$());
    for (let i = 0; i < items.length; i++) items.addAll$1(drained(items[i].children$0().items$()));
    return items.iterator$0();
  },
  replaceNode$1(closure) { change(this, (element, item) => element.replaceNode$($closureArgument(closure), item)); },
  replaceBody$1(value) { change(this, element => element.replaceBody$(value)); },
  appendNode$1(value) { change(this, (element, item) => element.appendNode$(value, item)); },
  leftShift$1(value) {
    this.appendNode$1(value);
    return this;
  },
  plus$1(value) {
    if ($isInstance(value, $Iterable)) return $call($Iterable.prototype.plus$1, this, value);
    change(this, (element, item) => element.replaceNode$([item, value], item));
    return this;
  },
});

// For the results that are one thing: the closure's argument is not always the result itself.
const findInOne = (path, test, argument) => $truth($closureArgument(test)(argument)) ? path : step(Nothing, path, '', '*');

$methods(Child, {
  nodes$() { return once(this.subject); },
  items$() { return once(this); },
  childCursor$(name) { return this.subject.cursor$(name); },
  item$(index) { return index === 0 ? this.subject : $raise('ArrayIndexOutOfBoundsException', `Array index out of range: ${index}`); },
  parent$0() { return this.subject.parent === null ? this : child(this.subject.parent, this); },
  size$0() { return 1; },
  text$0() { return this.subject.text$0(); },
  localText$0() { return this.subject.localText$0(); },
  namespaceURI$0() { return this.subject.uri; },
  attributes$0() { return this.subject.attributes$0(); },
  find$1(test) { return findInOne(this, test, this.subject); },
  findAll$1(test) { return this.find$1(test); },
});

$methods(Children, {
  nodes$() {
    const next = this.parent.childCursor$(this.name), prefix = this.prefix;
    if (prefix === '*' || this.name === '*') return next;
    return mapped(next, element => prefix === '' && element.uri === '' || element.uri === this.namespaces.get$1(prefix) ? element : undefined);
  },
  items$(start) {
    const parent = this.pop$0();
    return mapped(skipped(this.nodes$(), start), element => child(element, parent));
  },
  findAll$1(test) { return step(Filtered, this, this.name, '*', $closureArgument(test)); },
});

$methods(Filtered, {
  nodes$() {
    const test = this.subject;
    return ahead(mapped(this.parent.nodes$(), element => $truth(test(child(element, this.parent))) ? element : undefined));
  },
  pop$0() { return this.parent.parent; },
});

$methods(Parents, {
  nodes$() {
    let last = null;
    return mapped(this.parent.nodes$(), node => elementOf(node).parent === null || node.parent === last ? undefined : last = node.parent);
  },
});

const attributeMethods = {
  childCursor$() { $refuse('The children of an XML attribute'); },
  writeTo$() { return this.text$0(); },
  build$(document) { document.yield$(this.text$0()); },
  name$0() { return this.name.slice(1); },
};

$methods(Attributes, attributeMethods);
$methods(Attributes, {
  nodes$() { return this.parent.nodes$(); },
  items$(start) {
    const prefix = this.prefix === '*' ? '' : this.prefix, uri = prefix && this.lookupNamespace$1(prefix);
    const key = uri ? `{${uri}}${this.name.slice(1)}` : this.name.slice(1);
    return skipped(mapped(this.nodes$(), node => {
      if ($classOf(node) === Attribute) return node;
      const value = node.attribute$(key);
      return value == null ? undefined : step(Attribute, child(node, this.parent.parent), this.name, prefix, value);
    }), start);
  },
  text$0() {
    let text = '';
    for (let next = this.items$(), item; (item = next()) !== undefined;) text += item.subject;
    return text;
  },
  list$0() { return drained(this.items$()); },
  findAll$1(test) { return step(FilteredAttributes, this, this.name, '*', $closureArgument(test)); },
});

$methods(FilteredAttributes, {
  nodes$() {
    const test = this.subject;
    return ahead(mapped(this.parent.items$(), item => $truth(test(item)) ? item : undefined));
  },
});

$methods(Attribute, attributeMethods);
$methods(Attribute, {
  nodes$() { return once(this); },
  text$0() { return this.subject; },
  namespaceURI$0() { return this.prefix && (this.hints.get$1(this.prefix) ?? ''); },
  find$1(test) { return findInOne(this, test, this); },
  findAll$1(test) { return this.find$1(test); },
});

$methods(Nothing, {
  nodes$() { return none; },
  asBoolean$0() { return false; },
  find$1(test) { return $closureArgument(test) && this; },
  findAll$1(test) { return this.find$1(test); },
});
