// provides: $tree
// A red-black tree that takes the very shape that Java's does. Scripts give it orders that
// contradict themselves, such as { a, b -> a == b ? 0 : 1 }, and then the shape decides what is found.
'use strict';

const Node = $newClass('java.util.TreeMap$Entry', $MapEntry, [], undefined, false);

const newNode = (key, value, parent, isRed) => {
  const node = $new(Node);
  node.key = key;
  node.value = value;
  node.left = node.right = null;
  node.parent = parent;
  node.isRed = isRed;
  return node;
};

const isRed = node => node !== null && node.isRed;
const child = (node, isRight) => isRight ? node.right : node.left;

const attach = (parent, isRight, node) => {
  if (isRight) parent.right = node;
  else parent.left = node;
  if (node !== null) node.parent = parent;
};

const replace = (tree, old, node) => {
  if (old.parent !== null) return attach(old.parent, old.parent.right === old, node);
  tree.root = node;
  if (node !== null) node.parent = null;
};

// Rotates a node into its parent's place.
const lift = (tree, node) => {
  const parent = node.parent, isRight = parent.right === node;
  replace(tree, parent, node);
  attach(parent, isRight, child(node, !isRight));
  attach(node, !isRight, parent);
};

const mendDoubleRed = (tree, node) => {
  while (isRed(node.parent) && node.parent.parent !== null) {
    const parent = node.parent, top = parent.parent, isRight = top.right === parent, uncle = child(top, !isRight);
    top.isRed = true;
    if (!isRed(uncle)) {
      const middle = child(parent, isRight) === node ? parent : node;
      if (middle === node) lift(tree, node);
      lift(tree, middle);
      middle.isRed = false;
      break;
    }
    parent.isRed = uncle.isRed = false;
    node = top;
  }
  tree.root.isRed = false;
};

// Makes up for the black node that the paths through this one are to lose.
const mendShortPath = (tree, node) => {
  for (; node.parent !== null && !node.isRed; node = node.parent) {
    const parent = node.parent, far = parent.left === node;
    let sibling = child(parent, far);
    if (sibling.isRed) {
      sibling.isRed = false;
      parent.isRed = true;
      lift(tree, sibling);
      sibling = child(parent, far);
    }
    if (isRed(sibling.left) || isRed(sibling.right)) {
      if (!isRed(child(sibling, far))) lift(tree, sibling = child(sibling, !far));
      sibling.isRed = parent.isRed;
      parent.isRed = child(sibling, far).isRed = false;
      return lift(tree, sibling);
    }
    sibling.isRed = true;
  }
  node.isRed = false;
};

const outermost = (node, isLast) => {
  for (let next = node; next !== null; next = isLast ? next.right : next.left) node = next;
  return node;
};

const neighbour = (node, isAfter) => {
  const below = isAfter ? node.right : node.left;
  if (below !== null) return outermost(below, !isAfter);
  while (node.parent !== null && (node.parent.right === node) === isAfter) node = node.parent;
  return node.parent;
};

// Only the lowest level is red, and only if it is not full.
const balanced = (entries, from, to, blackLevels) => {
  if (from === to) return null;
  const middle = from + to - 1 >> 1, node = newNode(entries[middle].key, entries[middle].value, null, blackLevels === 0);
  attach(node, false, balanced(entries, from, middle, blackLevels - 1));
  attach(node, true, balanced(entries, middle + 1, to, blackLevels - 1));
  return node;
};

const Tree = $privateClass('Tree', $ObjectClass, {
  end(isLast) { return outermost(this.root, isLast); },
  neighbour,

  // The node of a key, or null. Then last and side tell where the search ended, until the next one.
  find(key) {
    const comparison = this.comparison;
    let node = this.root, last = null, side = 0;
    while (node !== null && (side = comparison(key, node.key)) !== 0) {
      last = node;
      node = side < 0 ? node.left : node.right;
    }
    this.last = last;
    this.side = side;
    return node;
  },

  // The nearest node after or before a key. A search for what is beyond the key goes on past its own node.
  nearest(key, isAfter, includesKey) {
    let best = null;
    for (let node = this.root; node !== null;) {
      const side = this.comparison(key, node.key), isBeyond = isAfter ? side < 0 : side > 0;
      if (side === 0 && includesKey) return node;
      if (isBeyond) best = node;
      node = isBeyond === isAfter ? node.left : node.right;
    }
    return best;
  },

  // Adds a key where a search for it ended.
  insert(key, value, last, side) {
    if (last === null) this.comparison(key, key);
    const node = newNode(key, value, last, true);
    if (last === null) this.root = node;
    else attach(last, side > 0, node);
    mendDoubleRed(this, node);
    this.size++;
    this.revision++;
  },

  // A node with two children stays, and takes the key and the value of the next, which goes. Gives the node that went.
  remove(node) {
    if (node.left !== null && node.right !== null) {
      const next = outermost(node.right, false);
      node.key = next.key;
      node.value = next.value;
      node = next;
    }
    const heir = node.left ?? node.right;
    if (heir !== null) heir.isRed = false;
    else if (!node.isRed) mendShortPath(this, node);
    replace(this, node, heir);
    this.size--;
    this.revision++;
    return node;
  },

  // Replaces all with entries that are in order, and compares nothing.
  fill(entries) {
    this.root = balanced(entries, 0, entries.length, 31 - $Math.clz32(entries.length + 1));
    this.size = entries.length;
    this.revision++;
  },
});

function $tree(comparison) {
  const tree = $new(Tree);
  tree.comparison = comparison;
  tree.root = tree.last = null;
  tree.size = tree.revision = tree.side = 0;
  return tree;
}
