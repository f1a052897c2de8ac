// provides: $unmodifiableSorted
// Views of sorted maps and sets that cannot be changed, and are sorted themselves.
'use strict';

// It borrows from the tree's class the methods that build a sorted result.
const sortedView = (kind, plain, borrowed, methods) => {
  const type = $privateClass(`UnmodifiableSorted${kind}`, $classOf($unmodifiable(plain)), methods, [$type(`java.util.Sorted${kind}`)]);
  const tree = $type(`java.util.Tree${kind}`).prototype;
  for (const key of `asImmutable$0 asUnmodifiable$0 sort$0 toSorted$0 minus$1 ${borrowed}`.split(' ')) type.prototype[key] = tree[key];
  for (const key of `head${kind}$1 tail${kind}$1 sub${kind}$2`.split(' ')) {
    type.prototype[key] = function (...bounds) { return $unmodifiableSorted($apply(this.source[key], this.source, bounds)); };
  }
  $methods(type, {
    tree$() { return this.source.tree$(); },
    comparator$0() { return this.source.comparator$0(); },
  });
  return type;
};

const SortedMapView = sortedView('Map', {}, 'blank$', {
  copy$() { return $treeMap(null).leftShift$1(this); }, // in the natural order, as for any view
  firstKey$0() { return this.source.firstKey$0(); },
  lastKey$0() { return this.source.lastKey$0(); },
});

const SortedSetView = sortedView('Set', $linkedSetOf([]), 'like$ copy$ findAll$1 grep$1 split$1 multiply$1 inject$1', {
  first$0() { return this.source.first$0(); },
  last$0() { return this.source.last$0(); },
});

function $unmodifiableSorted(source) {
  const view = $new($isMap(source) ? SortedMapView : SortedSetView);
  view.source = source;
  return view;
}
