// Builds a trie of past searches and suggests the most frequent completions of each prefix.
class TrieNode {
  children = new Map();
  count = 0;
}

class Trie {
  root = new TrieNode();
  size = 1;

  insert(phrase) {
    let node = this.root;
    for (const char of phrase) {
      if (!node.children.has(char)) {
        node.children.set(char, new TrieNode());
        this.size++;
      }
      node = node.children.get(char);
    }
    node.count++;
  }

  completions(prefix) {
    const start = prefix.split('').reduce((node, char) => node?.children.get(char), this.root);
    const found = [];
    const stack = start ? [[start, prefix]] : [];
    while (stack.length) {
      const [node, phrase] = stack.pop();
      if (node.count) found.push({ phrase, count: node.count });
      for (const [char, child] of node.children) stack.push([child, phrase + char]);
    }
    return found;
  }
}

const trie = new Trie();
input.searches.forEach(search => trie.insert(search.trim().toLowerCase()));

const suggestions = {};
for (const prefix of input.prefixes) {
  suggestions[prefix] = trie.completions(prefix)
    .sort((a, b) => b.count - a.count || (a.phrase < b.phrase ? -1 : 1))
    .slice(0, 5)
    .map(({ phrase }) => phrase);
}
return { nodes: trie.size, suggestions };
