// provides: $xpath
// What the parts of an XPath expression do. A value is a text, a number, a boolean, or an array of nodes in the order of their document.
'use strict';

const NOT_A_NUMBER = 0 / 0;

const parentOf = node => node.parent ?? node.owner;
const chain = (node, next) => {
  const found = [];
  for (; node !== undefined; node = next(node)) found.push(node);
  return found;
};
const rootOf = node => chain(node, parentOf).at(-1);

// To XPath, a run of texts and CDATA sections is one node.
const textOf = node => node.isText ? chain(node, ({ next }) => next?.isText ? next : undefined).collect$1(part => part.value).join('') : node.text$();
const isSeen = node => node.kind === $DomAttribute ? node.name !== 'xmlns' && !node.name.startsWith('xmlns:') : !node.isText || !node.previous?.isText;

const nodes = value => $isArray(value) ? value : $refuse('An XPath value that should be a set of nodes');
const boolean = value => $isArray(value) ? value.length > 0 : !!value;

const string = value => {
  if ($isArray(value)) return value.length === 0 ? '' : textOf(value[0]);
  if (typeof value !== 'number') return $show(value);
  const text = $show($double(value));
  return value - value === 0 ? $BigDecimal.new$1(text).stripTrailingZeros$0().toPlainString$0() : text;
};

const number = value => {
  if (typeof value === 'number' || typeof value === 'boolean') return +value;
  const digits = $matchesWhole($regex('\\s*+(-?(?:\\d++\\.?\\d*+|\\.\\d++))\\s*+'), string(value))?.[1];
  return digits === undefined ? NOT_A_NUMBER : $Double.parseDouble$1(digits);
};

const inOrder = found => {
  if (found.length < 2) return found;
  const root = rootOf(found[0]);
  if (root.numbered !== $dom.changes) {
    let order = 0;
    for (const node of [root, ...$descendants(root)]) {
      node.order = order++;
      for (const attribute of node.attributes ?? []) attribute.order = order++;
    }
    root.numbered = $dom.changes;
  }
  let last;
  return found.sort$1(node => node.order).findAll$1(node => node !== last && (last = node) === node);
};

const axes = {
  self: node => [node],
  child: node => chain(node.first, ({ next }) => next),
  attribute: node => node.attributes ?? [],
  parent: node => parentOf(node) === undefined ? [] : [parentOf(node)],
  descendant: $descendants,
  'descendant-or-self': node => [node, ...$descendants(node)],
  ancestor: node => chain(parentOf(node), parentOf),
  'ancestor-or-self': node => chain(node, parentOf),
  'following-sibling': node => chain(node.next, ({ next }) => next),
  'preceding-sibling': node => chain(node.previous, ({ previous }) => previous),
};

const kindTests = {
  'node()': () => true, 'text()': node => node.isText === true, 'comment()': node => node.kind === $DomComment, 'processing-instruction()': node => node.kind === $DomInstruction,
  // The JDK misses CDATA sections when it looks for texts at any depth.
  'deep text()': node => node.kind === $DomSection ? $refuse('Finding a CDATA section by //text()') : node.kind === $DomText,
};

const refuseWithoutNamespaces = () => $refuse('XPath with namespaces, on a DOM that was made without them,');

const nameTest = (name, uri, kind) => {
  const local = $localName(name);
  return node => {
    if (node.kind !== kind || local !== '*' && $localName(node.name) !== local) return false;
    if (name === '*') return true;
    return node.uri === undefined && (uri !== '' || node.name.includes(':')) ? refuseWithoutNamespaces() : (node.uri ?? '') === uri;
  };
};

const filtered = (found, predicates) => {
  for (const predicate of predicates) {
    const count = found.length;
    let position = 0;
    found = found.findAll$1(node => {
      const value = predicate(node, ++position, count);
      if (typeof value !== 'number') return boolean(value);
      return value % 1 === 0 ? value === position : $refuse('An XPath position that is not whole');
    });
  }
  return found;
};

const relations = { '=': (a, b) => a === b, '!=': (a, b) => a !== b, '<': (a, b) => a < b, '<=': (a, b) => a <= b, '>': (a, b) => a > b, '>=': (a, b) => a >= b };
const arithmetic = { '+': (a, b) => a + b, '-': (a, b) => a - b, '*': (a, b) => a * b, div: (a, b) => a / b, mod: (a, b) => a % b };

// A set of nodes compares as any one of its texts does.
const compare = (operator, left, right) => {
  const has = type => typeof left === type || typeof right === type, relation = relations.get$1(operator);
  const convert = operator[0] === '<' || operator[0] === '>' ? number : has('boolean') ? boolean : has('number') ? number : string;
  const sides = value => !$isArray(value) ? [convert(value)] : has('boolean') ? [convert(boolean(value))] : value.collect$1(node => convert(textOf(node)));
  const others = sides(right);
  return sides(left).any$1(a => others.any$1(b => relation(a, b)));
};

const round = x => x < 0 && x >= -0.5 || x === 0 ? x * 0 : $Math.floor(x + 0.5);
const nameOf = value => nodes(value).length === 0 || value[0].name[0] === '#' ? '' : value[0].name;

const substring = (value, start, length) => {
  const text = string(value), from = round(number(start)), to = length === undefined ? text.length + 1 : from + round(number(length));
  if (from - from !== 0 || to - to !== 0 || length !== undefined && to < from) $refuse('These bounds of an XPath substring');
  return text.slice($Math.max(from - 1, 0), $Math.max(to - 1, 0));
};

const around = (value, mark, part) => string(value).includes(string(mark)) ? part(string(value), string(value).indexOf(string(mark)), string(mark).length) : '';

// Each has the least and the most arguments. One that may have none then takes the current node.
const functions = {
  true: [0, 0, () => true],
  false: [0, 0, () => false],
  not: [1, 1, value => !boolean(value)],
  boolean: [1, 1, boolean],
  number: [0, 1, number],
  string: [0, 1, string],
  count: [1, 1, value => nodes(value).length],
  sum: [1, 1, value => nodes(value).inject$2(0, (sum, node) => sum + number([node]))],
  floor: [1, 1, value => $Math.floor(number(value))],
  ceiling: [1, 1, value => -$Math.floor(-number(value))],
  round: [1, 1, value => round(number(value))],
  name: [0, 1, nameOf],
  'local-name': [0, 1, value => nodes(value)[0]?.name[0] === '#' ? $refuse('The local-name of this node') : $localName(nameOf(value))],
  'namespace-uri': [0, 1, value => nameOf(value) && (value[0].uri ?? refuseWithoutNamespaces())],
  concat: [2, 100, (...values) => values.collect$1(string).join('')],
  contains: [2, 2, (value, part) => string(value).includes(string(part))],
  'starts-with': [2, 2, (value, part) => string(value).startsWith(string(part))],
  substring: [2, 3, substring],
  'substring-before': [2, 2, (value, mark) => around(value, mark, (text, at) => text.slice(0, at))],
  'substring-after': [2, 2, (value, mark) => around(value, mark, (text, at, length) => text.slice(at + length))],
  'string-length': [0, 1, value => $search($regex('[\\x{10000}-\\x{10FFFF}]'), string(value), 0) === null ? string(value).length : $refuse('The string-length of characters beyond U+FFFF')],
  'normalize-space': [0, 1, value => $tokenize(string(value), ' \t\r\n').join(' ')],
  translate: [3, 3, (value, from, to) => string(value).split('').collect$1(c => string(from).includes(c) ? string(to)[string(from).indexOf(c)] ?? '' : c).join('')],
};

const $xpath = $create(null);

$define($xpath, {
  nodes, boolean, string, number,
  root: node => rootOf(node).kind === $DomDocument ? [rootOf(node)] : $refuse('An absolute path from a node that is in no document'),
  step(axis, name, predicates, uri) {
    const along = axes.get$1(axis) ?? $refuse(`The XPath axis ${axis}`), isReverse = axis.startsWith('ancestor') || axis.startsWith('preceding');
    const test = kindTests.get$1(name) ?? nameTest(name, uri, axis === 'attribute' ? $DomAttribute : $DomElement);
    return node => {
      const found = filtered(along(node).findAll$1(other => isSeen(other) && test(other)), predicates);
      return isReverse ? found.reverse() : found;
    };
  },
  path: (start, step) => (node, position, count) => {
    const from = nodes(start(node, position, count));
    return from.length === 1 ? step(from[0]) : inOrder(from.collectMany$1(step));
  },
  filter: (start, predicates) => predicates.length === 0 ? start : (node, position, count) => filtered(nodes(start(node, position, count)), predicates),
  operation: (operator, left, right) => (node, position, count) => {
    const a = left(node, position, count), b = () => right(node, position, count);
    if (operator === 'or') return boolean(a) || boolean(b());
    if (operator === 'and') return boolean(a) && boolean(b());
    if (operator === '|') return inOrder([...nodes(a), ...nodes(b())]);
    return relations.containsKey$1(operator) ? compare(operator, a, b()) : arithmetic.get$1(operator)(number(a), number(b()));
  },
  call(name, args) {
    if (args.length === 0 && (name === 'position' || name === 'last')) {
      return (node, position, count) => (name === 'last' ? count : position) ?? $refuse(`${name}() outside a predicate`);
    }
    const [least, most, run] = functions.get$1(name) ?? $refuse(`The XPath function ${name}`);
    if (args.length < least || args.length > most) $refuse(`The XPath function ${name} with ${args.length} arguments`);
    return (node, position, count) => $apply(run, undefined, args.length === 0 ? [[node]] : args.collect$1(argument => argument(node, position, count)));
  },
});
